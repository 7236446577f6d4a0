//! A move as a shape of whole cells, so that it grows with the square.
//!
//! ```text
//!           ╭╍╍╍╍╮
//!           ╏  9 ╏    the ghost: where the number tried to go, outside the square
//!      ┏━━━ ↗ ╍▼╍╯    the badge: its diagonal step, or × if that was blocked
//!      ┃  8 ┃░░░░│
//!      ┗━━━━┛──▼─┤    the lane that it slides along, with an arrowhead on each wall
//!      │    │  9 │
//! ```
//!
//! A cell that blocks is shaded and framed. All of it is told by glyphs, so it needs no colour.

use ratatui::style::Style;

use super::axis::Stretch;
use super::canvas::{Canvas, centred, width_of};
use super::cells::draw_number;
use super::font::triangle;
use super::frames::{self, Stroke};
use super::geometry::{CellArea, Geometry};
use super::route::{self, Leg};
use crate::picture::{Movement, Picture};
use crate::square::{Cell, Direction, Place};
use crate::visualizer::ui::theme::{CROSS, SHADE, WRONG, move_style, spotlight};

/// A cell that is at least so high has a large arrowhead in it.
const HEIGHT_FOR_A_TRIANGLE: i32 = 3;

/// The cells that the number slides through.
pub(super) fn draw_lanes(canvas: &mut Canvas, movement: Movement, picture: &Picture) {
    let geometry = canvas.geometry;
    let style = move_style(movement.step.kind);
    for leg in route::legs(geometry, movement) {
        let Some(direction) = leg.direction() else {
            continue;
        };
        for area in leg.lane(geometry) {
            canvas.fill(area, SHADE, style);
            if has_room_for_a_triangle(geometry, area) && is_empty(geometry, picture, area) {
                draw_triangle(canvas, area, direction, style);
            }
        }
    }
}

pub(super) fn draw_blocker(canvas: &mut Canvas, movement: Movement) {
    let style = move_style(movement.step.kind);
    if let Some(blocker) = movement.blocker
        && let Some(area) = canvas.geometry.area_of(Place::of(blocker))
    {
        canvas.fill(area, SHADE, style);
        frames::draw(canvas, Place::of(blocker), Stroke::Solid, style.bold());
    }
}

fn has_room_for_a_triangle(geometry: &Geometry, area: CellArea) -> bool {
    area.y.size() >= HEIGHT_FOR_A_TRIANGLE && !geometry.needs.theme.is_ascii
}

/// Whether `area` is a cell of the square that holds no number.
fn is_empty(geometry: &Geometry, picture: &Picture, area: CellArea) -> bool {
    let Some(row) = geometry.rows.index_at(area.y) else {
        return false;
    };
    let Some(column) = geometry.columns.index_at(area.x) else {
        return false;
    };
    (picture.cell)(Cell::new(row, column)).number.is_none()
}

fn draw_triangle(canvas: &mut Canvas, area: CellArea, direction: Direction, style: Style) {
    // Its base is twice its length, and there are two pixels to a line.
    let length = if direction.is_vertical() {
        (2 * area.y.size() - 2).min(area.x.size() / 2 - 1)
    } else {
        area.y.size().min(area.x.size() / 2)
    };
    let lines = triangle(direction, length);
    let left = centred(area.x, width_of(&lines[0]));
    let top = centred(area.y, lines.len() as i32);
    for (y, line) in (top..).zip(&lines) {
        for (x, character) in (left..).zip(line.chars()) {
            if character != ' ' {
                canvas.put(x, y, character, style);
            }
        }
    }
}

/// The number as it would stand outside the square.
pub(super) fn draw_ghosts(canvas: &mut Canvas, movement: Movement) {
    let style = move_style(movement.step.kind);
    for place in movement.ghosts() {
        if let Some(area) = canvas.geometry.area_of(place) {
            // A faulty program may leave the number there.
            let has_landed = place == movement.step.place;
            let ink = if has_landed {
                spotlight(WRONG)
            } else {
                style.bold()
            };
            canvas.fill(area, ' ', ink);
            frames::draw(canvas, place, Stroke::Dashed, style);
            draw_number(canvas, area, movement.step.number, ink);
        }
    }
}

/// What stands on the walls: the arrowheads and the badges.
pub(super) fn draw_marks(canvas: &mut Canvas, movement: Movement) {
    let geometry = canvas.geometry;
    let style = move_style(movement.step.kind).bold();
    let legs = route::legs(geometry, movement);
    for leg in &legs {
        if let Some(direction) = leg.direction() {
            for area in leg.lane(geometry) {
                draw_arrowhead(canvas, area, direction, movement);
            }
        }
    }
    for &leg in &legs {
        if leg.direction().is_none() {
            draw_badge(canvas, leg, leg.heading.arrow(), style);
        }
    }
    if let Some(refused) = route::refused_leg(geometry, movement) {
        draw_badge(canvas, refused, CROSS, style);
    }
}

/// On the wall through which the number enters `area`.
fn draw_arrowhead(canvas: &mut Canvas, area: CellArea, direction: Direction, movement: Movement) {
    let style = move_style(movement.step.kind).bold();
    let is_destination = canvas.geometry.area_of(movement.step.place) == Some(area);
    let backward = direction.opposite().offset();
    let mut x = wall_towards(area.x, backward.right);
    let mut y = wall_towards(area.y, backward.down);
    if direction.is_vertical() && !canvas.geometry.has_grid_lines() {
        // The rows have no walls between them, so it stands beside the cell.
        x = area.x.wall_before();
        y = area.y.first;
    }
    // Here the wall is the lit cell's rim, in which a plain arrowhead would make a hole.
    let is_on_a_rim =
        is_destination && direction.is_vertical() && canvas.geometry.has_large_digits();
    let head = direction.arrowhead();
    if is_on_a_rim {
        canvas.text(x - 1, y, &format!(" {head} "), spotlight(style));
    } else {
        canvas.put(x, y, head, style);
    }
}

/// A lit mark on the corner through which `leg` leaves its cell.
fn draw_badge(canvas: &mut Canvas, leg: Leg, mark: char, style: Style) {
    let geometry = canvas.geometry;
    let x = wall_towards(leg.from.x, leg.heading.right);
    let y = wall_towards(leg.from.y, leg.heading.down);
    let lit = spotlight(style);
    if !geometry.has_grid_lines() {
        let beside = if leg.heading.right < 0 {
            leg.from.x.wall_before()
        } else {
            leg.from.x.wall_after()
        };
        canvas.put(beside, leg.from.y.first, mark, lit);
        return;
    }
    if leg.heading.down == 0 {
        // It is level with the numbers, so it keeps to the wall.
        canvas.put(x, y, mark, lit);
        return;
    }
    canvas.text(x - 1, y, &format!(" {mark} "), lit);
}

/// The wall that a move of `distance` goes through, or the middle if it does not move this way.
fn wall_towards(stretch: Stretch, distance: i64) -> i32 {
    match distance {
        ..0 => stretch.wall_before(),
        0 => centred(stretch, 1),
        1.. => stretch.wall_after(),
    }
}
