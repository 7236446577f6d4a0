//! What stands around the square: the labels of its rows and columns, and the sums of its lines.

use ratatui::style::Style;

use super::axis::Stretch;
use super::canvas::{Canvas, centred, width_of};
use super::cells::last_digit_x;
use super::geometry::Geometry;
use super::needs::MARK_WIDTH;
use crate::picture::{LineSum, LineSums, Standing};
use crate::square::{Cell, Line};
use crate::visualizer::ui::theme::{FAINT, STRONG, sum_mark, sum_style};

/// The labels of the cell that the user is `looking_at` stand out.
pub(super) fn draw_labels(canvas: &mut Canvas, looking_at: Option<Cell>) {
    let geometry = canvas.geometry;
    let Some(counting) = geometry.needs.labels else {
        return;
    };
    for track in &geometry.rows.tracks {
        if let Some(row) = track.index {
            let label = counting.label(row);
            let style = label_style(row, looking_at.map(|cell| cell.row));
            canvas.text(-1 - width_of(&label), track.stretch.middle(), &label, style);
        }
    }
    for track in &geometry.columns.tracks {
        if let Some(column) = track.index {
            let label = counting.label(column);
            let style = label_style(column, looking_at.map(|cell| cell.column));
            let x = in_line_with_the_numbers(geometry, track.stretch, width_of(&label));
            canvas.text(x, -1, &label, style);
        }
    }
}

fn label_style(index: usize, looked_at: Option<usize>) -> Style {
    if looked_at == Some(index) {
        STRONG
    } else {
        FAINT
    }
}

/// Where text starts that is above or below a column.
fn in_line_with_the_numbers(geometry: &Geometry, column: Stretch, width: i32) -> i32 {
    if geometry.has_large_digits() || width > geometry.needs.digits as i32 {
        return centred(column, width);
    }
    last_digit_x(geometry, column) + 1 - width
}

/// Rows end on the right, columns at the foot, and each diagonal at the corner that it points to.
pub(super) fn draw_sums(canvas: &mut Canvas, sums: &LineSums) {
    let geometry = canvas.geometry;
    if !geometry.has_sums() {
        return;
    }
    let digits = geometry.needs.sum_digits as i32;
    let right = geometry.columns.size() + geometry.columns.ghosts.after + 1;
    let foot = geometry.rows.size() + geometry.rows.ghosts.after;
    for track in &geometry.rows.tracks {
        if let Some(row) = track.index {
            draw_marked_sum(
                canvas,
                right,
                track.stretch.middle(),
                (sums.line)(Line::Row(row)),
            );
        }
    }
    for track in &geometry.columns.tracks {
        if let Some(column) = track.index {
            draw_column_sum(
                canvas,
                track.stretch,
                foot,
                (sums.line)(Line::Column(column)),
            );
        }
    }
    if !geometry.is_whole() {
        return;
    }
    let forward = (sums.line)(Line::Forward);
    if forward.standing != Standing::Unknown {
        canvas.put(right - 1, foot, '╲', FAINT);
        draw_marked_sum(canvas, right, foot, forward);
    }
    let backward = (sums.line)(Line::Backward);
    if backward.standing != Standing::Unknown {
        canvas.put(-1, foot, '╱', FAINT);
        draw_marked_sum(canvas, -1 - MARK_WIDTH - digits, foot, backward);
    }
}

fn draw_column_sum(canvas: &mut Canvas, column: Stretch, y: i32, sum: LineSum) {
    let geometry = canvas.geometry;
    let digits = geometry.needs.sum_digits as i32;
    if geometry.needs.has_marks_beside_sums(column.size()) {
        let x = in_line_with_the_numbers(geometry, column, digits);
        let last_start = column.wall_after() - digits - MARK_WIDTH;
        draw_marked_sum(canvas, x.min(last_start), y, sum);
        return;
    }
    let x = in_line_with_the_numbers(geometry, column, digits);
    draw_sum(canvas, x, y, sum);
    let mark = sum_mark(sum.standing);
    canvas.text(x + digits - 1, y + 1, &mark.content, mark.style);
}

fn draw_marked_sum(canvas: &mut Canvas, x: i32, y: i32, sum: LineSum) {
    draw_sum(canvas, x, y, sum);
    let digits = canvas.geometry.needs.sum_digits as i32;
    let mark = sum_mark(sum.standing);
    canvas.text(x + digits + 1, y, &mark.content, mark.style);
}

fn draw_sum(canvas: &mut Canvas, x: i32, y: i32, sum: LineSum) {
    let style = match sum.standing {
        Standing::Unknown => return,
        Standing::Incomplete if !sum.is_current => FAINT,
        _ => sum_style(sum),
    };
    let text = format!("{:1$}", sum.sum, canvas.geometry.needs.sum_digits);
    canvas.text(x, y, &text, style);
}
