//! The whole square in half-block pixels, two to a character, with the view's place marked.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::geometry::Geometry;
use super::theme::{FAINT, MARKED_PIXEL, STRIPES, STRONG};
use crate::app::scene::Scene;
use crate::square::{Cell, Line};

pub(super) fn draw(buffer: &mut Buffer, area: Rect, scene: &Scene, view: &Geometry) {
    let n = scene.order();
    // One row and one column are kept for the marks.
    let room = usize::from(
        area.width.saturating_sub(2).min(area.height.saturating_sub(1).saturating_mul(2)),
    );
    let side = if n <= room { room / n * n } else { room };
    if side == 0 {
        return;
    }
    let left = area.x + 2 + (area.width - 2 - side as u16) / 2;
    let top = area.y + 1 + (area.height - 1 - side.div_ceil(2) as u16) / 2;

    // The rows or columns that a pixel stands for.
    let span = |pixel: usize| {
        let first = |pixel: usize| (pixel as u64 * n as u64 / side as u64) as usize;
        first(pixel)..first(pixel + 1).max(first(pixel) + 1)
    };
    let marked = |is_marked: &dyn Fn(Range<usize>) -> bool| {
        (0..side).map(|pixel| is_marked(span(pixel))).collect::<Vec<_>>()
    };
    let in_view = |slots: &[Option<usize>]| {
        marked(&|span| slots.iter().flatten().any(|index| span.contains(index)))
    };
    let (view_rows, view_columns) = (in_view(&view.rows), in_view(&view.columns));
    let report = scene.report();
    let wrong = |line: fn(usize) -> Line| {
        marked(&|mut span| {
            report.is_some_and(|report| span.any(|index| report.is_wrong(line(index))))
        })
    };
    let (wrong_rows, wrong_columns) = (wrong(Line::Row), wrong(Line::Column));

    let focus = scene.focus();
    let pixel = |y: usize, x: usize| {
        if y == side {
            return None;
        }
        let (rows, columns) = (span(y), span(x));
        let Some(construction) = scene.construction() else {
            return (wrong_rows[y] || wrong_columns[x]).then_some(MARKED_PIXEL);
        };
        if construction.step > 0 && rows.contains(&focus.row) && columns.contains(&focus.column) {
            return Some(MARKED_PIXEL);
        }
        // A stripe is a run while runs can be told apart, and a band of runs after that.
        let run = (construction.number_at(Cell::new(rows.start, columns.start))? - 1) / n as u64;
        let stripe = if n <= side { run } else { run * (side as u64 / 3).max(1) / n as u64 };
        Some(STRIPES[stripe as usize % 2])
    };

    for y in (0..side).step_by(2) {
        let (line, row_in_view) =
            (top + y as u16 / 2, view_rows[y] || view_rows.get(y + 1) == Some(&true));
        for x in 0..side {
            let is_in_view = row_in_view && view_columns[x] && !view.is_whole();
            let cell = &mut buffer[(left + x as u16, line)];
            match (pixel(y, x), pixel(y + 1, x)) {
                (None, None) if is_in_view => cell.set_char('▒'),
                (None, None) => cell.set_char('·').set_style(FAINT),
                (Some(colour), None) => cell.set_char('▀').set_fg(colour),
                (None, Some(colour)) => cell.set_char('▄').set_fg(colour),
                (Some(upper), Some(lower)) if upper == lower => cell.set_char('█').set_fg(upper),
                (Some(upper), Some(lower)) => cell.set_char('▀').set_fg(upper).set_bg(lower),
            };
            if is_in_view {
                buffer[(left + x as u16, top - 1)].set_char('▼').set_style(STRONG);
                buffer[(left - 2, line)].set_char('▶').set_style(STRONG);
            }
        }
    }
}
