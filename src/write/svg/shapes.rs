//! The SVG elements that a drawing is made of: text, boxes and arrows.

use std::io::{self, Write};

use crate::method::StepKind;
use crate::picture::Colour;

pub(super) const BLACK: &str = "#000000";
pub(super) const GREY: &str = "#666666";
pub(super) const WHITE: &str = "#ffffff";

/// A point on the paper, in pixels from its top left.
#[derive(Clone, Copy)]
pub(super) struct Dot {
    pub(super) x: f64,
    pub(super) y: f64,
}

impl Dot {
    pub(super) fn moved(self, right: f64, down: f64) -> Self {
        Self {
            x: self.x + right,
            y: self.y + down,
        }
    }
}

pub(super) fn colour(kind: StepKind) -> String {
    let Some(colour) = Colour::of_kind(kind) else {
        return BLACK.into();
    };
    let [red, green, blue] = colour.rgb();
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// `at` is level with the middle of the letters.
pub(super) fn write_text(
    out: &mut impl Write,
    at: Dot,
    size: f64,
    attributes: &str,
    words: &str,
) -> io::Result<()> {
    let x = at.x;
    let baseline = at.y + 0.35 * size;
    writeln!(
        out,
        r#"<text x="{x:.1}" y="{baseline:.1}" font-size="{size}" {attributes}>{words}</text>"#
    )
}

pub(super) fn write_box(
    out: &mut impl Write,
    centre: Dot,
    width: f64,
    height: f64,
    fill: &str,
) -> io::Result<()> {
    let Dot { x, y } = centre.moved(-width / 2.0, -height / 2.0);
    writeln!(
        out,
        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}" stroke="{GREY}"/>"#
    )
}

/// An arrow between the middles of two cells.
pub(super) struct Shaft {
    pub(super) from: Dot,
    pub(super) to: Dot,
    pub(super) kind: StepKind,
    pub(super) is_refused: bool,
}

impl Shaft {
    /// It keeps clear of the numbers at both its ends, in cells that are `cell` pixels wide.
    pub(super) fn write(&self, out: &mut impl Write, cell: f64) -> io::Result<()> {
        if self.length() == 0.0 {
            return Ok(());
        }
        let is_upright = self.from.x == self.to.x;
        let clearance = if is_upright { 0.25 * cell } else { 0.42 * cell };
        let tip = self.length() - clearance;
        let ink = colour(self.kind);
        writeln!(
            out,
            r#"<path d="M{} L{}" stroke="{ink}" {}/>"#,
            self.point(clearance, 0.0),
            self.point(tip - 6.0, 0.0),
            self.stroke()
        )?;
        if self.is_refused {
            // It ends at a bar, and has no head.
            return writeln!(
                out,
                r#"<path d="M{} L{}" stroke="{ink}" stroke-width="3"/>"#,
                self.point(tip - 6.0, 7.0),
                self.point(tip - 6.0, -7.0)
            );
        }
        writeln!(
            out,
            r#"<path d="M{} L{} L{} Z" fill="{ink}"/>"#,
            self.point(tip, 0.0),
            self.point(tip - 9.0, 4.5),
            self.point(tip - 9.0, -4.5)
        )
    }

    fn length(&self) -> f64 {
        (self.to.x - self.from.x).hypot(self.to.y - self.from.y)
    }

    /// The point so far along the arrow, and so far to the side of it.
    fn point(&self, along: f64, aside: f64) -> String {
        let right = (self.to.x - self.from.x) / self.length();
        let down = (self.to.y - self.from.y) / self.length();
        let x = self.from.x + along * right - aside * down;
        let y = self.from.y + along * down + aside * right;
        format!("{x:.1},{y:.1}")
    }

    fn stroke(&self) -> &'static str {
        if self.is_refused {
            return r#"stroke-width="1.5" stroke-dasharray="2 2""#;
        }
        match self.kind {
            StepKind::WrapOutward | StepKind::WrapSideways => {
                r#"stroke-width="2" stroke-dasharray="5 2""#
            }
            StepKind::Blocked | StepKind::Corner => r#"stroke-width="3" stroke-dasharray="none""#,
            _ => r#"stroke-width="1.2" stroke-dasharray="none""#,
        }
    }
}
