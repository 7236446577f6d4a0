//! The square itself: its cells, its labels, the sums at the ends of its lines, and the latest move.
//!
//! It is given a `Picture`, which says what each cell holds, and a `Geometry`, which says what
//! fits. It asks only for the cells in view, so a frame takes as long at any order.

mod arrows;
mod canvas;
mod font;
mod geometry;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::widgets::Widget;

pub(crate) use self::geometry::{Geometry, Needs};

use self::canvas::Canvas;
use super::sums::{sum_mark, sum_style};
use crate::picture::{CellView, Picture, Role, Standing};
use crate::square::{Cell, Direction, Line};
use crate::visualizer::ui::theme::{FAINT, STRONG, WRONG, role_style};

pub(crate) struct SquareWidget<'a> {
    pub(crate) picture: &'a Picture<'a>,
    pub(crate) geometry: &'a Geometry,
    /// The cell that the user has scrolled to.
    pub(crate) looking_at: Option<Cell>,
}

impl Widget for SquareWidget<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let mut canvas = Canvas::new(buffer, area, self.geometry);
        if self.geometry.is_boxed {
            draw_walls(&mut canvas);
        }
        if self.geometry.needs.has_labels {
            self.draw_labels(&mut canvas);
        }
        if self.geometry.margins.has_sums {
            self.draw_sums(&mut canvas);
        }
        self.draw_cells(&mut canvas);
        if let Some(movement) = &self.picture.movement {
            arrows::draw(&mut canvas, movement);
        }
    }
}

/// The slots that are in view, each with its row or column.
fn in_view(slots: &[Option<usize>]) -> impl Iterator<Item = (usize, usize)> {
    slots
        .iter()
        .enumerate()
        .filter_map(|(slot, index)| Some((slot, (*index)?)))
}

fn draw_walls(canvas: &mut Canvas) {
    let geometry = canvas.geometry;
    let line = |[first, fill, joint, last]: [&str; 4]| {
        let middle = vec![fill.repeat(geometry.across - 1); geometry.columns.len()].join(joint);
        format!("{first}{middle}{last}")
    };
    let [top, bottom, between, inside] = [
        ["┌", "─", "┬", "┐"],
        ["└", "─", "┴", "┘"],
        ["├", "─", "┼", "┤"],
        ["│", " ", "│", "│"],
    ]
    .map(line);
    let (_, height) = geometry.grid_size();
    for y in 0..height {
        let text = match y {
            0 => &top,
            _ if y + 1 == height => &bottom,
            _ if y % geometry.down == 0 => &between,
            _ => &inside,
        };
        canvas.text(0, y as isize, text, FAINT);
    }
}

impl SquareWidget<'_> {
    /// `r1` and `c1`. The letter keeps them from looking like a row of numbers.
    fn draw_labels(&self, canvas: &mut Canvas) {
        let (geometry, n) = (self.geometry, self.picture.order);
        let style = |line: Line| match self.looking_at {
            Some(cell) if line.contains(cell, n) => STRONG,
            _ if (self.picture.sums.line)(line).standing == Standing::Wrong => WRONG.bold(),
            _ => FAINT,
        };
        let width = geometry.needs.label_width();
        let ghost = if geometry.needs.exits.contains(&Direction::Left) {
            geometry.margins.ghost
        } else {
            0
        };
        let left = -((width + ghost + 2).min(geometry.margins.left) as isize);
        for (slot, row) in in_view(&geometry.rows) {
            let label = format!("{:>width$}", format!("r{}", row + 1));
            canvas.number(
                left,
                canvas.middle_y(slot),
                &label,
                style(Line::Row(row)).italic(),
            );
        }
        for (slot, column) in in_view(&geometry.columns) {
            let (label, top) = (format!("c{}", column + 1), -(geometry.margins.top as isize));
            canvas.number(
                canvas.aligned_x(slot, label.len()),
                top,
                &label,
                style(Line::Column(column)).italic(),
            );
        }
    }

    /// Rows end on the right, columns at the foot, and each diagonal at the corner that it points to.
    fn draw_sums(&self, canvas: &mut Canvas) {
        let geometry = self.geometry;
        let (width, height) = geometry.grid_size();
        let field = geometry.needs.sum_digits;
        let right = (width + geometry.margins.right - field - 2) as isize;
        let foot = (height + geometry.margins.bottom - 1) as isize;
        let draw =
            |canvas: &mut Canvas, line: Line, end: isize, y: isize, has_room_for_mark: bool| {
                let line_sum = (self.picture.sums.line)(line);
                let (text, mark) = (line_sum.sum.to_string(), sum_mark(line_sum.standing));
                let is_resting = line_sum.standing == Standing::Incomplete && !line_sum.is_current;
                canvas.number(
                    end - text.len() as isize,
                    y,
                    &text,
                    if is_resting {
                        FAINT
                    } else {
                        sum_style(line_sum)
                    },
                );
                if has_room_for_mark {
                    canvas.text(end + 1, y, &mark.content, mark.style);
                }
            };
        for (slot, row) in in_view(&geometry.rows) {
            draw(
                canvas,
                Line::Row(row),
                right + field as isize,
                canvas.middle_y(slot),
                true,
            );
        }
        for (slot, column) in in_view(&geometry.columns) {
            let end = canvas.aligned_x(slot, field) + field as isize;
            draw(
                canvas,
                Line::Column(column),
                end,
                foot,
                geometry.across > field + 3,
            );
        }
        if geometry.is_whole() {
            draw(canvas, Line::Forward, right + field as isize, foot, true);
            draw(canvas, Line::Backward, -3, foot, true);
            canvas.mark(width as isize, height as isize - 1, '╲', FAINT);
            canvas.mark(-1, height as isize - 1, '╱', FAINT);
        }
    }

    fn draw_cells(&self, canvas: &mut Canvas) {
        let mut marks = Vec::new();
        for (row_slot, row) in self.geometry.rows.iter().enumerate() {
            for (column_slot, column) in self.geometry.columns.iter().enumerate() {
                let y = canvas.middle_y(row_slot);
                let Some(cell) = row.zip(*column).map(|(row, column)| Cell::new(row, column))
                else {
                    let (x, dots) = match column {
                        Some(_) => (canvas.aligned_x(column_slot, 1), "┊"),
                        None => (canvas.inside_x(column_slot).start, "…"),
                    };
                    canvas.text(x, y, dots, FAINT);
                    continue;
                };
                let view = (self.picture.cell)(cell);
                let style = role_style(view.role);
                let style = if self.looking_at == Some(cell) {
                    style.underlined()
                } else {
                    style
                };
                let left = draw_cell(canvas, row_slot, column_slot, view, style);
                // With large digits a mark stands in the cell's corner, and else before the number.
                let (places, lines) = (canvas.inside_x(column_slot), canvas.inside_y(row_slot));
                let place = if lines.len() > 1 {
                    (places.start, lines.start)
                } else {
                    (left - 2, y)
                };
                let is_on_a_wall = self.geometry.is_boxed && place.0 < places.start;
                // Without walls, a rule's mark could be taken for the arrow of the move.
                let colour_suffices = matches!(view.role, Role::Placed(_))
                    && !self.geometry.is_boxed
                    && self.geometry.needs.theme.has_colour;
                let mark = view
                    .mark
                    .filter(|_| view.number.is_some() && !is_on_a_wall && !colour_suffices);
                marks.extend(mark.map(|mark| (place, mark, style)));
            }
        }
        for ((x, y), mark, style) in marks {
            canvas.mark(x, y, mark, style.not_underlined());
        }
    }
}

/// Returns where the cell's text starts.
fn draw_cell(
    canvas: &mut Canvas,
    row_slot: usize,
    column_slot: usize,
    view: CellView,
    style: Style,
) -> isize {
    let geometry = canvas.geometry;
    let (places, lines) = (canvas.inside_x(column_slot), canvas.inside_y(row_slot));
    // A whole lit box can be seen from the back of a room.
    if style.add_modifier.contains(Modifier::REVERSED) {
        let blank = " ".repeat(places.len());
        lines
            .clone()
            .for_each(|y| canvas.text(places.start, y, &blank, style));
        // Large digits reach the top of the box, and need a rim to stand out against.
        if geometry.font.is_some() {
            let rim = Style {
                fg: style.fg,
                ..Style::new()
            };
            canvas.text(
                places.start,
                lines.start - 1,
                &"▄".repeat(places.len()),
                rim,
            );
        }
    }
    let y = canvas.middle_y(row_slot);
    let Some(number) = view.number.map(|number| number.to_string()) else {
        let x = canvas.aligned_x(column_slot, 1);
        match view.mark {
            Some(mark) => canvas.text(x, y, &mark.to_string(), style),
            None if !geometry.is_boxed => canvas.text(x, y, "·", FAINT),
            None => {}
        }
        return x;
    };
    let Some(font) = geometry.font else {
        let x = canvas.aligned_x(column_slot, number.len());
        canvas.number(x, y, &number, style);
        return x;
    };
    let x = canvas.aligned_x(column_slot, font.width(number.len()));
    let top = lines.start + (lines.len() - font.height()).div_ceil(2) as isize;
    for (y, line) in (top..).zip(font.render(&number)) {
        canvas.number(x, y, &line, style.not_underlined());
    }
    x
}
