//! The whole square in pixels, two to a character, with a legend and the view's place marked.
//!
//! Its colours are used for nothing else on the screen, but for red, which is always "wrong".

use std::ops::Range;

use ratatui::buffer::{self, Buffer};
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{self, Span};
use ratatui::widgets::Widget;

use super::Geometry;
use super::boxes::{bottom_of, draw_lines};
use crate::picture::{Colour, Picture, Standing};
use crate::square::{Cell, Line};
use crate::visualizer::ui::theme::{FAINT, STRONG, Theme, ink};

const LEGEND_HEIGHT: u16 = 2;
/// The room at the left and at the top for the marks of the part in view.
const MARKS_WIDTH: u16 = 2;
const MARKS_HEIGHT: u16 = 1;

/// What the pixels stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OverviewSubject {
    Numbers,
    WrongLines,
}

pub(crate) struct Overview<'a> {
    pub(crate) picture: &'a Picture<'a>,
    pub(crate) subject: OverviewSubject,
    /// The rows and columns that the numbers would be shown of.
    pub(crate) in_view: &'a Geometry,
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
    /// The largest that fits. A small square has the same number of pixels for each cell.
    fn fitting(order: usize, most_pixels: usize) -> Self {
        let mut side = most_pixels;
        if order <= most_pixels {
            side -= most_pixels % order;
        }
        Self { order, side }
    }

    /// The rows or columns that a pixel stands for.
    fn span(self, pixel: usize) -> Range<usize> {
        let first = self.first_index(pixel);
        first..self.first_index(pixel + 1).max(first + 1)
    }

    fn first_index(self, pixel: usize) -> usize {
        (pixel as u64 * self.order as u64 / self.side as u64) as usize
    }

    /// The pixels that stand for any of `indices`.
    fn pixels_of(self, indices: &[usize]) -> Vec<u16> {
        let mut pixels = Vec::new();
        for pixel in 0..self.side {
            let span = self.span(pixel);
            if indices.iter().any(|index| span.contains(index)) {
                pixels.push(pixel as u16);
            }
        }
        pixels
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

    /// For each pixel along a side, whether it stands for a wrong row, or for a wrong column.
    fn wrong_pixels(&self, scale: Scale, line: fn(usize) -> Line) -> Vec<bool> {
        if self.subject != OverviewSubject::WrongLines {
            return vec![false; scale.side];
        }
        let sum_of = &self.picture.sums.line;
        let is_wrong = |index: usize| sum_of(line(index)).standing == Standing::Wrong;
        let mut wrong = Vec::new();
        for pixel in 0..scale.side {
            wrong.push(scale.span(pixel).any(is_wrong));
        }
        wrong
    }

    fn pixels(&self, scale: Scale) -> Vec<Vec<Pixel>> {
        let wrong_rows = self.wrong_pixels(scale, Line::Row);
        let wrong_columns = self.wrong_pixels(scale, Line::Column);
        let focus = self.picture.focus;
        let mut pixels = vec![Vec::new(); scale.side];
        for (y, &is_row_wrong) in wrong_rows.iter().enumerate() {
            let rows = scale.span(y);
            for (x, &is_column_wrong) in wrong_columns.iter().enumerate() {
                let columns = scale.span(x);
                let pixel = if rows.contains(&focus.row) && columns.contains(&focus.column) {
                    Pixel::Focus
                } else if is_row_wrong || is_column_wrong {
                    Pixel::WrongLine
                } else {
                    self.band_of(Cell::new(rows.start, columns.start), scale)
                };
                pixels[y].push(pixel);
            }
        }
        pixels
    }

    fn band_of(&self, cell: Cell, scale: Scale) -> Pixel {
        if self.subject != OverviewSubject::Numbers {
            return Pixel::Empty;
        }
        let Some(number) = (self.picture.cell)(cell).number else {
            return Pixel::Empty;
        };
        let band = number.saturating_sub(1).unsigned_abs() / scale.band();
        if band.is_multiple_of(2) {
            Pixel::EvenBand
        } else {
            Pixel::OddBand
        }
    }

    /// One character shows two pixels, if it can, and else the one that matters more.
    fn draw_pair(&self, character: &mut buffer::Cell, upper: Pixel, lower: Pixel) {
        let stronger = upper.max(lower);
        if !self.has_half_blocks() || matches!(stronger, Pixel::Empty | Pixel::Focus) {
            character
                .set_char(stronger.shade())
                .set_style(stronger.style());
        } else if lower == Pixel::Empty {
            character.set_char('▀').set_style(upper.style());
        } else if upper == Pixel::Empty {
            character.set_char('▄').set_style(lower.style());
        } else if upper == lower {
            character.set_char('█').set_style(upper.style());
        } else {
            let ground = lower.style().fg.unwrap_or(Color::Reset);
            character.set_char('▀').set_style(upper.style().bg(ground));
        }
    }

    fn sample(&self, pixel: Pixel) -> Span<'static> {
        let is_solid = self.has_half_blocks() && pixel == Pixel::OddBand;
        let character = if is_solid { '█' } else { pixel.shade() };
        Span::styled(character.to_string(), pixel.style())
    }

    fn legend(&self, scale: Scale) -> [text::Line<'static>; LEGEND_HEIGHT as usize] {
        let mut colours = text::Line::default();
        let mut marks = text::Line::from(self.sample(Pixel::Focus));
        match self.subject {
            OverviewSubject::Numbers => {
                colours.push_span(self.sample(Pixel::EvenBand));
                colours.push_span(self.sample(Pixel::OddBand));
                colours.push_span(format!(" bands of {} numbers", scale.band()));
                marks.push_span(" current cell");
            }
            OverviewSubject::WrongLines => {
                colours.push_span(self.sample(Pixel::WrongLine));
                colours.push_span(" a line with a wrong sum");
                marks.push_span(" look here");
            }
        }
        if !self.in_view.is_whole() {
            marks.push_span("  → ↓ the part in view");
        }
        [colours.centered(), marks.centered()]
    }
}

impl Widget for Overview<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let width = area.width.saturating_sub(MARKS_WIDTH);
        let height = area.height.saturating_sub(MARKS_HEIGHT + LEGEND_HEIGHT);
        let most_pixels = width.min(height.saturating_mul(2));
        if most_pixels == 0 {
            return;
        }
        let scale = Scale::fitting(self.picture.order, most_pixels.into());
        let side = scale.side as u16;
        let left = area.x + MARKS_WIDTH + (width - side) / 2;
        let top = area.y + MARKS_HEIGHT + (height - side.div_ceil(2)) / 2;

        let pixels = self.pixels(scale);
        for y in (0..scale.side).step_by(2) {
            for (x, &upper) in pixels[y].iter().enumerate() {
                let lower = match pixels.get(y + 1) {
                    Some(row) => row[x],
                    None => Pixel::Empty,
                };
                let character = &mut buffer[(left + x as u16, top + y as u16 / 2)];
                self.draw_pair(character, upper, lower);
            }
        }
        if !self.in_view.is_whole() {
            for y in scale.pixels_of(&self.in_view.rows_in_view()) {
                buffer.set_string(left - MARKS_WIDTH, top + y / 2, "→", STRONG);
            }
            for x in scale.pixels_of(&self.in_view.columns_in_view()) {
                buffer.set_string(left + x, top - MARKS_HEIGHT, "↓", STRONG);
            }
        }
        draw_lines(buffer, bottom_of(area, LEGEND_HEIGHT), self.legend(scale));
    }
}
