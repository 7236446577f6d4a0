//! The grid lines. Where the square goes on out of view, the lines are left open, so that a closed
//! side is always a real edge.

use super::axis::Axis;
use super::canvas::Canvas;
use super::cells::last_digit_x;
use crate::visualizer::ui::theme::FAINT;

pub(super) fn draw(canvas: &mut Canvas) {
    let geometry = canvas.geometry;
    let right = geometry.columns.last_wall;
    let bottom = geometry.rows.last_wall;
    let mut upright = edges(&geometry.columns);
    let mut level = edges(&geometry.rows);
    if geometry.has_grid_lines() {
        upright.extend(inner_walls(&geometry.columns));
        level.extend(inner_walls(&geometry.rows));
    }
    for &x in &upright {
        for y in 0..=bottom {
            canvas.put(x, y, '│', FAINT);
        }
    }
    for &y in &level {
        for x in 0..=right {
            canvas.put(x, y, '─', FAINT);
        }
        for &x in &upright {
            canvas.put(x, y, joint(x, y, right, bottom), FAINT);
        }
    }
    draw_dots(canvas);
}

fn edges(axis: &Axis) -> Vec<i32> {
    let mut edges = Vec::new();
    if axis.starts_at_the_edge() {
        edges.push(0);
    }
    if axis.ends_at_the_edge() {
        edges.push(axis.last_wall);
    }
    edges
}

fn inner_walls(axis: &Axis) -> Vec<i32> {
    let all_but_the_first = axis.tracks.iter().skip(1);
    all_but_the_first
        .map(|track| track.stretch.wall_before())
        .collect()
}

/// What stands where two lines meet.
fn joint(x: i32, y: i32, right: i32, bottom: i32) -> char {
    let [at_the_left, between, at_the_right] = if y == 0 {
        ['┌', '┬', '┐']
    } else if y == bottom {
        ['└', '┴', '┘']
    } else {
        ['├', '┼', '┤']
    };
    if x == 0 {
        at_the_left
    } else if x == right {
        at_the_right
    } else {
        between
    }
}

/// Dots stand for the rows and columns that a split view leaves out, and for empty cells.
fn draw_dots(canvas: &mut Canvas) {
    let geometry = canvas.geometry;
    for row in &geometry.rows.tracks {
        for column in &geometry.columns.tracks {
            let x = column.stretch.middle();
            let y = row.stretch.middle();
            if column.index.is_none() {
                canvas.put(x, y, '…', FAINT);
            } else if row.index.is_none() {
                canvas.put(x, y, '┊', FAINT);
            } else if !geometry.has_grid_lines() {
                // Without lines, a dot shows where an empty cell is. A number will cover it.
                canvas.put(last_digit_x(geometry, column.stretch), y, '·', FAINT);
            }
        }
    }
}
