//! The whole square in pixels, two to a character, with a legend and the view's place marked.
//!
//! Its colours are used for nothing else on the screen, but for red, which is always "wrong".

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{self, Span};
use ratatui::widgets::Widget;

use super::Geometry;
use super::boxes::draw_lines;
use crate::picture::{Colour, Picture, Standing};
use crate::square::{Cell, Line};
use crate::visualizer::ui::theme::{FAINT, STRONG, Theme, ink};

const LEGEND_HEIGHT: u16 = 2;

/// What the pixels stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    Numbers,
    WrongLines,
}

pub(crate) struct Overview<'a> {
    pub(crate) picture: &'a Picture<'a>,
    pub(crate) subject: Subject,
    pub(crate) view: &'a Geometry,
    pub(crate) theme: Theme,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pixel {
    Empty,
    EvenBand,
    OddBand,
    WrongLine,
    Focus,
}

impl Pixel {
    /// The character that stands for the pixel where colours cannot.
    fn shade(self) -> char {
        match self {
            Self::Empty => '·',
            Self::EvenBand | Self::WrongLine => '█',
            Self::OddBand => '▒',
            Self::Focus => '@',
        }
    }

    fn style(self) -> Style {
        match self {
            Self::Empty => FAINT,
            Self::EvenBand => ink(Colour::TEAL),
            Self::OddBand => ink(Colour::GOLD),
            Self::WrongLine => ink(Colour::RED),
            Self::Focus => STRONG,
        }
    }
}

/// How the square is cut into pixels.
#[derive(Clone, Copy)]
struct Scale {
    order: usize,
    side: usize,
}

impl Scale {
    /// The rows or columns that a pixel stands for.
    fn span(self, pixel: usize) -> Range<usize> {
        let first = |pixel: usize| (pixel as u64 * self.order as u64 / self.side as u64) as usize;
        first(pixel)..first(pixel + 1).max(first(pixel) + 1)
    }

    fn flags(self, holds: impl Fn(Range<usize>) -> bool) -> Vec<bool> {
        (0..self.side)
            .map(|pixel| holds(self.span(pixel)))
            .collect()
    }

    /// How many numbers make a band: n while that can be told apart, and more after that.
    fn band(self) -> u64 {
        let n = self.order as u64;
        if self.order <= self.side {
            n
        } else {
            n * n.div_ceil((self.side as u64 / 3).max(1))
        }
    }
}

impl Overview<'_> {
    fn has_half_blocks(&self) -> bool {
        self.theme.has_colour && !self.theme.is_ascii
    }

    fn pixels(&self, scale: Scale) -> Vec<Vec<Pixel>> {
        let picture = self.picture;
        let wrong = |line: fn(usize) -> Line| {
            let is_wrong =
                |index: usize| (picture.sums.line)(line(index)).standing != Standing::Right;
            scale.flags(|mut span| self.subject == Subject::WrongLines && span.any(is_wrong))
        };
        let (wrong_rows, wrong_columns) = (wrong(Line::Row), wrong(Line::Column));
        let pixel = |y: usize, x: usize| {
            let (rows, columns) = (scale.span(y), scale.span(x));
            let band = |number: i64| number.saturating_sub(1).unsigned_abs() / scale.band();
            match self.subject {
                _ if rows.contains(&picture.focus.row)
                    && columns.contains(&picture.focus.column) =>
                {
                    Pixel::Focus
                }
                Subject::WrongLines if wrong_rows[y] || wrong_columns[x] => Pixel::WrongLine,
                Subject::WrongLines => Pixel::Empty,
                Subject::Numbers => {
                    match (picture.cell)(Cell::new(rows.start, columns.start)).number {
                        None => Pixel::Empty,
                        Some(number) if band(number) % 2 == 0 => Pixel::EvenBand,
                        Some(_) => Pixel::OddBand,
                    }
                }
            }
        };
        (0..scale.side)
            .map(|y| (0..scale.side).map(|x| pixel(y, x)).collect())
            .collect()
    }

    fn draw_pair(&self, cell: &mut ratatui::buffer::Cell, upper: Pixel, lower: Pixel) {
        let stronger = upper.max(lower);
        match (upper, lower) {
            _ if !self.has_half_blocks() || matches!(stronger, Pixel::Empty | Pixel::Focus) => {
                cell.set_char(stronger.shade()).set_style(stronger.style())
            }
            (_, Pixel::Empty) => cell.set_char('▀').set_style(upper.style()),
            (Pixel::Empty, _) => cell.set_char('▄').set_style(lower.style()),
            _ if upper == lower => cell.set_char('█').set_style(upper.style()),
            _ => cell
                .set_char('▀')
                .set_style(upper.style())
                .set_bg(lower.style().fg.unwrap_or(Color::Reset)),
        };
    }

    fn legend(&self, scale: Scale) -> [text::Line<'static>; LEGEND_HEIGHT as usize] {
        let key = |pixel: Pixel| {
            let is_solid = self.has_half_blocks() && pixel == Pixel::OddBand;
            Span::styled(
                if is_solid { '█' } else { pixel.shade() }.to_string(),
                pixel.style(),
            )
        };
        let (colours, focus) = match self.subject {
            Subject::Numbers => {
                let bands = format!(" bands of {} numbers", scale.band());
                (
                    vec![key(Pixel::EvenBand), key(Pixel::OddBand), bands.into()],
                    " current cell",
                )
            }
            Subject::WrongLines => (
                vec![key(Pixel::WrongLine), " a line with a wrong sum".into()],
                " look here",
            ),
        };
        let view = if self.view.is_whole() {
            ""
        } else {
            "  → ↓ the part in view"
        };
        [
            colours.into(),
            vec![key(Pixel::Focus), focus.into(), view.into()].into(),
        ]
        .map(text::Line::centered)
    }
}

impl Widget for Overview<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        // One row and two columns are kept for the marks of the view.
        let (width, height) = (
            area.width.saturating_sub(2),
            area.height.saturating_sub(1 + LEGEND_HEIGHT),
        );
        let (order, room) = (
            self.picture.order,
            usize::from(width.min(height.saturating_mul(2))),
        );
        let side = if order <= room {
            room / order * order
        } else {
            room
        };
        if side == 0 {
            return;
        }
        let scale = Scale { order, side };
        let left = area.x + 2 + (width - side as u16) / 2;
        let top = area.y + 1 + (height - side.div_ceil(2) as u16) / 2;

        for (y, pair) in (top..).zip(self.pixels(scale).chunks(2)) {
            for x in 0..side {
                let lower = pair.get(1).map_or(Pixel::Empty, |row| row[x]);
                self.draw_pair(&mut buffer[(left + x as u16, y)], pair[0][x], lower);
            }
        }
        let in_view = |slots: &[Option<usize>]| {
            let flags =
                scale.flags(|span| slots.iter().flatten().any(|index| span.contains(index)));
            (0..side as u16)
                .filter(move |&pixel| flags[usize::from(pixel)] && !self.view.is_whole())
        };
        for y in in_view(&self.view.rows) {
            buffer[(left - 2, top + y / 2)]
                .set_char('→')
                .set_style(STRONG);
        }
        for x in in_view(&self.view.columns) {
            buffer[(left + x, top - 1)].set_char('↓').set_style(STRONG);
        }
        let legend_area = Rect {
            y: area.bottom() - LEGEND_HEIGHT,
            height: LEGEND_HEIGHT,
            ..area
        };
        draw_lines(buffer, legend_area, self.legend(scale));
    }
}
