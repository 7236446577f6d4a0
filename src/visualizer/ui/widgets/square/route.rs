//! The way that a number takes across the screen, and where on that way it is.
//!
//! A route is made of *legs*. A leg goes to a diagonal neighbour, or along a row or a column. A move
//! that does neither, such as a knight's, goes along its column first and then along its row.

use super::axis::Stretch;
use super::geometry::{CellArea, Geometry};
use crate::picture::Movement;
use crate::square::{Direction, Offset, Place};

#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub(super) from: CellArea,
    pub(super) to: CellArea,
    pub(super) heading: Offset,
}

impl Leg {
    /// `None` if either end is out of view.
    fn between(geometry: &Geometry, from: Place, to: Place) -> Option<Self> {
        Some(Self {
            from: geometry.area_of(from)?,
            to: geometry.area_of(to)?,
            heading: from.offset_to(to),
        })
    }

    /// `None` for a diagonal leg.
    pub(super) fn direction(self) -> Option<Direction> {
        let directions: Vec<Direction> = self.heading.directions().collect();
        match directions[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// The cells that a straight leg enters, its last one included.
    pub(super) fn lane(self, geometry: &Geometry) -> Vec<CellArea> {
        let mut lane = Vec::new();
        if self.heading.right == 0 {
            for y in geometry.rows.way(self.from.y, self.to.y) {
                lane.push(CellArea { y, ..self.to });
            }
        } else {
            for x in geometry.columns.way(self.from.x, self.to.x) {
                lane.push(CellArea { x, ..self.to });
            }
        }
        lane
    }

    /// As the eye sees it: a character is about twice as high as it is wide.
    fn length(self) -> f64 {
        let across = self.to.x.middle() - self.from.x.middle();
        let down = self.to.y.middle() - self.from.y.middle();
        f64::from(across).hypot(f64::from(2 * down))
    }
}

/// The legs from the last number to the new one.
pub(super) fn legs(geometry: &Geometry, movement: Movement) -> Vec<Leg> {
    let Some(origin) = movement.origin() else {
        return Vec::new();
    };
    let mut legs = legs_between(geometry, origin, movement.ahead());
    legs.extend(legs_between(
        geometry,
        movement.ahead(),
        movement.step.place,
    ));
    legs
}

/// The straight way from the last number to the place that it tried, if its step was blocked.
pub(super) fn refused_leg(geometry: &Geometry, movement: Movement) -> Option<Leg> {
    Leg::between(geometry, movement.origin()?, movement.tried()?)
}

fn legs_between(geometry: &Geometry, from: Place, to: Place) -> Vec<Leg> {
    let from = at_most_just_outside(from, geometry.needs.order);
    let to = at_most_just_outside(to, geometry.needs.order);
    let heading = from.offset_to(to);
    let is_diagonal = heading.down.abs() == 1 && heading.right.abs() == 1;
    let turn = Place {
        row: to.row,
        column: from.column,
    };
    let mut stops = if is_diagonal {
        vec![from, to]
    } else {
        vec![from, turn, to]
    };
    stops.dedup();

    let mut legs = Vec::new();
    for pair in stops.windows(2) {
        legs.extend(Leg::between(geometry, pair[0], pair[1]));
    }
    legs
}

/// A place that is far outside the square is drawn next to its edge.
fn at_most_just_outside(place: Place, n: usize) -> Place {
    Place {
        row: place.row.clamp(-1, n as i64),
        column: place.column.clamp(-1, n as i64),
    }
}

/// Where the number is when it has come so far, from 0 to 1. `None` if it has no way in view.
pub(super) fn position(geometry: &Geometry, movement: Movement, progress: f64) -> Option<CellArea> {
    let mut journey = Vec::new();
    if let Some(there) = refused_leg(geometry, movement) {
        // It bounces off the place that it tried.
        let bounce = point_on(there, 0.5, geometry);
        journey.push(Leg {
            to: bounce,
            ..there
        });
        journey.push(Leg {
            from: bounce,
            to: there.from,
            heading: there.heading.times(-1),
        });
    }
    journey.extend(legs(geometry, movement));

    let whole_length: f64 = journey.iter().map(|leg| leg.length()).sum();
    let mut distance = progress * whole_length;
    for leg in journey {
        if distance < leg.length() {
            return Some(point_on(leg, distance / leg.length(), geometry));
        }
        distance -= leg.length();
    }
    None
}

/// A cell of the square's own size, so far along `leg`.
fn point_on(leg: Leg, fraction: f64, geometry: &Geometry) -> CellArea {
    CellArea {
        x: between(leg.from.x, leg.to.x, fraction, geometry.cell.width),
        y: between(leg.from.y, leg.to.y, fraction, geometry.cell.height),
    }
}

fn between(from: Stretch, to: Stretch, fraction: f64, size: i32) -> Stretch {
    let moved = f64::from(to.middle() - from.middle()) * fraction;
    let middle = from.middle() + moved.round() as i32;
    Stretch::starting_at(middle - (size - 1) / 2, size)
}

impl CellArea {
    /// The same area, pushed inside `bounds`. A ghost may be smaller than the number that visits it.
    pub(super) fn kept_within(self, bounds: CellArea) -> Self {
        Self {
            x: pushed_inside(self.x, bounds.x),
            y: pushed_inside(self.y, bounds.y),
        }
    }
}

fn pushed_inside(stretch: Stretch, bounds: Stretch) -> Stretch {
    let last_start = bounds.wall_after() - stretch.size();
    Stretch::starting_at(
        stretch.first.min(last_start).max(bounds.first),
        stretch.size(),
    )
}
