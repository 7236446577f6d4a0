//! A square as a drawing, for handouts. It maps the same roles to looks as the screen does.
//!
//! Whatever a colour says, a mark or a dash says too, so that it reads well printed in grey.

use std::io::{self, Write};

use super::Drawing;
use crate::method::StepKind;
use crate::picture::{Arrow, Colour, Role};
use crate::square::{Cell, Line, Place};

const INK: &str = "#000000";
const FAINT: &str = "#666666";
const LINE_HEIGHT: f64 = 22.0;

/// Where things are on the sheet. Around the square is a margin one cell wide.
#[derive(Clone, Copy)]
struct Sheet {
    n: usize,
    cell: f64,
}

impl Sheet {
    /// The middle of a place. One that is far outside is drawn just outside.
    fn centre(self, place: Place) -> (f64, f64) {
        let along = |index: i64| (index.clamp(-1, self.n as i64) as f64 + 2.0) * self.cell;
        (along(place.column), along(place.row) + LINE_HEIGHT)
    }
}

fn colour(kind: StepKind) -> String {
    Colour::of_kind(kind)
        .map(Colour::rgb)
        .map_or(INK.into(), |[red, green, blue]| {
            format!("#{red:02x}{green:02x}{blue:02x}")
        })
}

fn text(
    out: &mut impl Write,
    (x, y): (f64, f64),
    size: f64,
    attributes: &str,
    words: &str,
) -> io::Result<()> {
    writeln!(
        out,
        r#"<text x="{x:.1}" y="{:.1}" font-size="{size}" {attributes}>{words}</text>"#,
        y + 0.35 * size
    )
}

impl Drawing {
    pub(crate) fn write(&self, out: impl Write) -> io::Result<()> {
        let (mut out, n) = (io::BufWriter::new(out), self.picture.order);
        let sheet = Sheet {
            n,
            cell: (16.0 + 12.0 * self.picture.widest as f64)
                .max(9.0 * self.picture.sums.widest as f64 + 8.0)
                .max(56.0),
        };
        let side = (n as f64 + 4.0) * sheet.cell;
        let (width, height) = (
            side.max(420.0),
            side + LINE_HEIGHT * (1 + self.rules.len()) as f64,
        );
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="DejaVu Sans, Verdana, sans-serif" text-anchor="middle">"#
        )?;
        writeln!(
            out,
            "<title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>",
            self.title
        )?;
        text(
            &mut out,
            (sheet.cell / 2.0, LINE_HEIGHT),
            15.0,
            r#"text-anchor="start" font-weight="bold""#,
            &self.title,
        )?;
        for cell in (0..n * n).map(|index| Cell::new(index / n, index % n)) {
            self.write_cell(&mut out, sheet, cell)?;
        }
        self.write_sums(&mut out, sheet)?;
        for movement in self.trail.iter().chain(&self.picture.movement) {
            let is_latest = Some(movement) == self.picture.movement.as_ref();
            for &arrow in movement
                .arrows
                .iter()
                .filter(|arrow| is_latest || !arrow.is_refused)
            {
                write_arrow(&mut out, sheet, arrow, movement.kind)?;
            }
            if let Some((place, number)) = movement.ghost.filter(|_| is_latest) {
                text(
                    &mut out,
                    sheet.centre(place),
                    15.0,
                    &format!(r#"fill="{}""#, colour(movement.kind)),
                    &format!("({number})"),
                )?;
            }
        }
        for (index, rule) in self.rules.iter().enumerate() {
            let (place, fill) = (
                (sheet.cell / 2.0, side + LINE_HEIGHT * index as f64),
                colour(rule.kind),
            );
            text(
                &mut out,
                place,
                14.0,
                &format!(r#"text-anchor="start" fill="{fill}""#),
                &format!("{} {}", rule.glyph, rule.name),
            )?;
        }
        writeln!(out, "</svg>")?;
        out.flush()
    }

    fn write_cell(&self, out: &mut impl Write, sheet: Sheet, cell: Cell) -> io::Result<()> {
        let (view, (x, y), side) = (
            (self.picture.cell)(cell),
            sheet.centre(Place::of(cell)),
            sheet.cell,
        );
        let (kind, paper) = match view.role {
            Role::Current(kind) => (kind, "#dddddd"),
            Role::Placed(kind) | Role::Involved(kind) => (kind, "#ffffff"),
            _ => (StepKind::Plain, "#ffffff"),
        };
        writeln!(
            out,
            r#"<rect x="{}" y="{}" width="{side}" height="{side}" fill="{paper}" stroke="{FAINT}"/>"#,
            x - side / 2.0,
            y - side / 2.0
        )?;
        let Some(number) = view.number else {
            return Ok(());
        };
        let fill = format!(r#"fill="{}""#, colour(kind));
        text(
            out,
            (x, y),
            18.0,
            &format!(r#"{fill} font-weight="bold""#),
            &number.to_string(),
        )?;
        match self
            .rules
            .iter()
            .find(|rule| rule.kind == kind && kind.is_marked())
        {
            Some(rule) => text(
                out,
                (x - side / 2.0 + 9.0, y - side / 2.0 + 10.0),
                12.0,
                &fill,
                &rule.glyph.to_string(),
            ),
            None => Ok(()),
        }
    }

    /// The sums stand beyond the margin, which the arrows of wraps need.
    fn write_sums(&self, out: &mut impl Write, sheet: Sheet) -> io::Result<()> {
        let (n, further) = (sheet.n as i64, 0.75 * sheet.cell);
        for line in Line::all(sheet.n) {
            let (row, column, right, down) = match line {
                Line::Row(row) => (row as i64, n, further, 0.0),
                Line::Column(column) => (n, column as i64, 0.0, further),
                Line::Forward => (n, n, further, further),
                Line::Backward => (n, -1, -further / 2.0, further),
            };
            let ((x, y), sum) = (
                sheet.centre(Place { row, column }),
                (self.picture.sums.line)(line).sum,
            );
            let words = match line {
                Line::Forward => format!("╲ {sum}"),
                Line::Backward => format!("{sum} ╱"),
                Line::Row(_) | Line::Column(_) => sum.to_string(),
            };
            text(
                out,
                (x + right, y + down),
                14.0,
                &format!(r#"fill="{FAINT}" font-style="italic""#),
                &words,
            )?;
        }
        Ok(())
    }
}

/// An arrow keeps clear of the numbers at both its ends.
fn write_arrow(out: &mut impl Write, sheet: Sheet, arrow: Arrow, kind: StepKind) -> io::Result<()> {
    let ((x1, y1), (x2, y2)) = (sheet.centre(arrow.from), sheet.centre(arrow.to));
    let length = (x2 - x1).hypot(y2 - y1);
    let clearance = if x1 == x2 { 0.25 } else { 0.42 } * sheet.cell;
    if length == 0.0 {
        return Ok(());
    }
    // A point so far along the arrow, and so far to the side of it.
    let point = |along: f64, aside: f64| {
        let (dx, dy) = ((x2 - x1) / length, (y2 - y1) / length);
        format!(
            "{:.1},{:.1}",
            x1 + along * dx - aside * dy,
            y1 + along * dy + aside * dx
        )
    };
    let (tip, ink) = (length - clearance, colour(kind));
    let (width, dashes) = match kind {
        _ if arrow.is_refused => (1.5, "2 2"),
        StepKind::WrapOutward | StepKind::WrapSideways => (2.0, "5 2"),
        StepKind::Blocked | StepKind::Corner => (3.0, "none"),
        _ => (1.2, "none"),
    };
    writeln!(
        out,
        r#"<path d="M{} L{}" stroke="{ink}" stroke-width="{width}" stroke-dasharray="{dashes}"/>"#,
        point(clearance, 0.0),
        point(tip - 6.0, 0.0)
    )?;
    if arrow.is_refused {
        writeln!(
            out,
            r#"<path d="M{} L{}" stroke="{ink}" stroke-width="3"/>"#,
            point(tip - 6.0, 7.0),
            point(tip - 6.0, -7.0)
        )
    } else {
        writeln!(
            out,
            r#"<path d="M{} L{} L{} Z" fill="{ink}"/>"#,
            point(tip, 0.0),
            point(tip - 9.0, 4.5),
            point(tip - 9.0, -4.5)
        )
    }
}
