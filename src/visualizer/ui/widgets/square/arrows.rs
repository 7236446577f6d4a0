//! A move as arrows across the walls between cells.
//!
//! An arrow leaves its cell through a wall or a corner, follows the walls if it has far to go, and
//! enters the next cell the same way. Where it crosses an edge, that piece of the edge is lit, so a
//! wrap shows as two lit gates on opposite sides.

use std::ops::Range;

use ratatui::style::Style;

use super::canvas::Canvas;
use super::geometry::{HEAD, PARENTHESES};
use crate::picture::{Arrow, Movement};
use crate::square::{Offset, Place};
use crate::visualizer::ui::theme::{CROSS, kind_style, spotlight};

/// The room between the walls of a cell, or of a place just outside the square.
#[derive(Clone, PartialEq)]
struct Room {
    x: Range<isize>,
    y: Range<isize>,
}

pub(super) fn draw(canvas: &mut Canvas, movement: &Movement) {
    let style = kind_style(movement.kind).bold();
    if let Some((place, number)) = movement.ghost {
        draw_ghost(canvas, place, number, style);
    }
    // All gates come first, so that none is drawn over an arrow.
    for arrow in movement.arrows.iter().filter(|arrow| !arrow.is_refused) {
        // An arrow comes in through the edge of the very cell that it lands in.
        let outward =
            Place::of(arrow.from.nearest_cell(canvas.geometry.needs.order)).offset_to(arrow.from);
        light_gate(canvas, arrow.to.moved(outward), style);
        light_gate(canvas, arrow.to, style);
    }
    for &arrow in &movement.arrows {
        draw_arrow(canvas, arrow, style);
    }
}

/// `None` if the place is not in view.
fn room(canvas: &Canvas, place: Place) -> Option<Room> {
    let geometry = canvas.geometry;
    let (n, (width, height)) = (geometry.needs.order, geometry.grid_size());
    let nearest = place.nearest_cell(n);
    let slot =
        |slots: &[Option<usize>], index: usize| slots.iter().position(|&slot| slot == Some(index));
    let (row, column) = (
        slot(&geometry.rows, nearest.row)?,
        slot(&geometry.columns, nearest.column)?,
    );
    let (width, height, n) = (width as isize, height as isize, n as i64);
    let x = match place.column {
        ..0 => -1..0,
        column if column >= n => width..width + 1,
        _ => canvas.inside_x(column),
    };
    let y = match place.row {
        ..0 => -1..0,
        row if row >= n => height..height + 1,
        _ => canvas.inside_y(row),
    };
    Some(Room { x, y })
}

fn middle(range: &Range<isize>) -> isize {
    (range.start + range.end) / 2
}

/// The wall of `range` that lies in the direction of `sign`, or its middle for 0.
fn wall(range: &Range<isize>, sign: isize) -> isize {
    match sign {
        ..0 => range.start - 1,
        0 => middle(range),
        1.. => range.end,
    }
}

fn draw_ghost(canvas: &mut Canvas, place: Place, number: i64, style: Style) -> Option<()> {
    let (room, geometry) = (room(canvas, place)?, canvas.geometry);
    let is_beside = !(0..geometry.needs.order as i64).contains(&place.column);
    let space = if is_beside {
        geometry.margins.ghost.saturating_sub(HEAD)
    } else {
        room.x.len().saturating_sub(HEAD) + 1
    };
    let number = number.to_string();
    let text = match space.checked_sub(number.len()) {
        Some(PARENTHESES..) => format!("( {number} )"),
        None if is_beside => return None,
        _ => number,
    };
    let width = text.len() as isize;
    let x = match place.column {
        ..0 => -(HEAD as isize) - width,
        _ if is_beside => room.x.start + HEAD as isize,
        _ => room.x.start + (room.x.len() as isize - width + 1) / 2,
    };
    // A label or a sum matters more than a ghost.
    let y = (room.y.start + room.y.end - 1) / 2;
    (x..x + width)
        .all(|x| canvas.is_free(x, y))
        .then(|| canvas.number(x, y, &text, style))
}

/// If `place` is just outside one edge, lights the wall between it and the square.
fn light_gate(canvas: &mut Canvas, place: Place, style: Style) -> Option<()> {
    let room = room(canvas, place).filter(|_| canvas.geometry.is_boxed)?;
    let inward = place.offset_to(Place::of(place.nearest_cell(canvas.geometry.needs.order)));
    match (
        inward.down.signum() as isize,
        inward.right.signum() as isize,
    ) {
        (0, 0) => {}
        (down, 0) => room
            .x
            .for_each(|x| canvas.mark(x, wall(&room.y, down), '━', style)),
        (0, right) => room
            .y
            .for_each(|y| canvas.mark(wall(&room.x, right), y, '┃', style)),
        _ => {}
    }
    Some(())
}

fn draw_arrow(canvas: &mut Canvas, arrow: Arrow, style: Style) -> Option<()> {
    let (from, to) = (room(canvas, arrow.from)?, room(canvas, arrow.to)?);
    let sign = |from: &Range<isize>, to: &Range<isize>| (to.start - from.start).signum();
    let (right, down) = (sign(&from.x, &to.x), sign(&from.y, &to.y));
    let heading = Offset {
        down: down as i64,
        right: right as i64,
    };
    let head = if arrow.is_refused {
        CROSS
    } else {
        heading.arrow()
    };
    if from == to {
        return None;
    }
    if canvas.geometry.down == 1 {
        // Rows have no walls between them, so a single glyph stands in the gap beside the number.
        let is_inside = arrow.from.inside(canvas.geometry.needs.order).is_some();
        let (x, y) = match right {
            0 => (to.x.start - 1, to.y.start),
            _ if is_inside => (wall(&from.x, right), from.y.start),
            _ => (wall(&to.x, -right), to.y.start),
        };
        canvas.mark(x, y, head, style);
        return Some(());
    }

    let (exit, entry) = (
        (wall(&from.x, right), wall(&from.y, down)),
        (wall(&to.x, -right), wall(&to.y, -down)),
    );
    for x in exit.0.min(entry.0)..=exit.0.max(entry.0) {
        canvas.mark(x, exit.1, '━', style);
    }
    for y in exit.1.min(entry.1)..=exit.1.max(entry.1) {
        canvas.mark(entry.0, y, '┃', style);
    }
    let shaft = match (down, right) {
        (0, _) => '━',
        (_, 0) => '┃',
        _ if down == right => '╲',
        _ => '╱',
    };
    let (tail, tip) = (
        (exit.0 - right, exit.1 - down),
        (entry.0 + right, entry.1 + down),
    );
    for (x, y) in [tail, exit, entry] {
        canvas.mark(x, y, shaft, style);
    }
    if canvas.geometry.font.is_some() {
        // Beside large digits, one glyph would be lost from the back of a room.
        canvas.text(entry.0 - 1, entry.1, &format!(" {head} "), spotlight(style));
        return Some(());
    }
    let (x, y) = if canvas.is_free(tip.0, tip.1) && !arrow.is_refused {
        tip
    } else {
        entry
    };
    canvas.mark(x, y, head, style);
    Some(())
}
