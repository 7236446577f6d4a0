//! Drawing by places on the square, so that no mark ever touches a number.
//!
//! Places count from the top left wall, so the margins have negative ones. Numbers are drawn first,
//! and each reserves a space on both sides. A mark that would fall on reserved ground is left out.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::Geometry;

pub(super) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    area: Rect,
    origin: (isize, isize),
    is_reserved: Vec<bool>,
    pub(super) geometry: &'a Geometry,
}

impl<'a> Canvas<'a> {
    /// The square is centred in `area`.
    pub(super) fn new(buffer: &'a mut Buffer, area: Rect, geometry: &'a Geometry) -> Self {
        let (margins, (width, _)) = (geometry.margins, geometry.grid_size());
        let spare = |room: u16, used: usize| usize::from(room).saturating_sub(used) / 2;
        let x = spare(area.width, margins.left + width + margins.right) + margins.left;
        let y = spare(area.height, geometry.height()) + margins.top;
        let is_reserved = vec![false; area.area() as usize];
        Self {
            buffer,
            area,
            origin: (x as isize, y as isize),
            is_reserved,
            geometry,
        }
    }

    /// The column and the line within the area, if the place is inside it.
    fn position(&self, x: isize, y: isize) -> Option<(u16, u16)> {
        let (x, y) = (
            u16::try_from(self.origin.0 + x).ok()?,
            u16::try_from(self.origin.1 + y).ok()?,
        );
        (x < self.area.width && y < self.area.height).then_some((x, y))
    }

    fn index(&self, x: isize, y: isize) -> Option<usize> {
        self.position(x, y)
            .map(|(x, y)| usize::from(y) * usize::from(self.area.width) + usize::from(x))
    }

    /// Text is drawn whole or not at all.
    pub(super) fn text(&mut self, x: isize, y: isize, text: &str, style: Style) {
        let last = x + text.chars().count() as isize - 1;
        let Some(((left, line), _)) = self.position(x, y).zip(self.position(last, y)) else {
            return;
        };
        for (column, c) in (self.area.x + left..).zip(text.chars()) {
            self.buffer[(column, self.area.y + line)]
                .set_char(c)
                .set_style(Style::reset().patch(style));
        }
    }

    /// Text that marks have to keep away from.
    pub(super) fn number(&mut self, x: isize, y: isize, text: &str, style: Style) {
        self.text(x, y, text, style);
        for x in x - 1..=x + text.chars().count() as isize {
            if let Some(index) = self.index(x, y) {
                self.is_reserved[index] = true;
            }
        }
    }

    pub(super) fn is_free(&self, x: isize, y: isize) -> bool {
        self.index(x, y)
            .is_some_and(|index| !self.is_reserved[index])
    }

    /// A mark on a lit cell takes that cell's colours, so that it makes no hole in it.
    pub(super) fn mark(&mut self, x: isize, y: isize, mark: char, style: Style) {
        let Some((column, line)) = self.position(x, y).filter(|_| self.is_free(x, y)) else {
            return;
        };
        let cell = &mut self.buffer[(self.area.x + column, self.area.y + line)];
        if !cell.modifier.contains(ratatui::style::Modifier::REVERSED) {
            cell.set_style(Style::reset().patch(style));
        }
        cell.set_char(mark);
    }

    /// The places between the walls of a column's slot.
    pub(super) fn inside_x(&self, slot: usize) -> Range<isize> {
        self.geometry.wall_x(slot) as isize + 1..self.geometry.wall_x(slot + 1) as isize
    }

    /// The lines between the walls of a row's slot.
    pub(super) fn inside_y(&self, slot: usize) -> Range<isize> {
        let (down, top) = (
            self.geometry.down as isize,
            (slot * self.geometry.down) as isize,
        );
        if down == 1 {
            top..top + 1
        } else {
            top + 1..top + down
        }
    }

    pub(super) fn middle_y(&self, slot: usize) -> isize {
        let lines = self.inside_y(slot);
        (lines.start + lines.end - 1) / 2
    }

    /// Where text `width` wide starts, to line up with the small numbers of a column.
    pub(super) fn aligned_x(&self, slot: usize, width: usize) -> isize {
        let (places, geometry) = (self.inside_x(slot), self.geometry);
        let field = if geometry.font.is_some() {
            width
        } else {
            geometry.text_width.max(width)
        };
        places.start
            + (places.len() as isize - field as isize + 1).div_euclid(2)
            + (field - width) as isize
    }
}
