//! Which orientation of the method a walk is meant to be, though it may go wrong at its first move.

use super::blame::chain_of;
use crate::lab::trace::log::{Filling, RunTimeline};
use crate::method::{Orientation, Siamese};
use crate::square::{Offset, Order, Place};

const POINTS_FOR_THE_START: usize = 3;
/// There are three: up or down, left or right, and the break move.
const POINTS_FOR_A_DIRECTION: usize = 2;
/// One more right number is worth all the other points together.
const POINTS_FOR_A_NUMBER: usize = POINTS_FOR_THE_START + 3 * POINTS_FOR_A_DIRECTION;

/// The orientation that the walk is most like. `None` at an even order.
pub(crate) fn closest_method(timeline: &RunTimeline, filling: &Filling) -> Option<Siamese> {
    let order = Order::new(filling.n as i64).ok()?;
    let mut closest = None;
    let mut most_points = 0;
    // Of several that are equally like it, the first is kept, which is the more usual one.
    for orientation in Orientation::ALL {
        let method = Siamese::new(orientation, order);
        let points = likeness(timeline, filling, method);
        if closest.is_none() || points > most_points {
            closest = Some(method);
            most_points = points;
        }
    }
    closest
}

/// A right start alone says little, so the moves are weighed as well.
fn likeness(timeline: &RunTimeline, filling: &Filling, method: Siamese) -> usize {
    let starts_with_a_jump = is_first_move_a_jump(timeline, filling);
    let mut points = 0;

    // Right numbers count once they show a step.
    let numbers_to_the_first_step = if starts_with_a_jump { 3 } else { 2 };
    let right_puts = filling.right_puts(method);
    if right_puts >= numbers_to_the_first_step {
        points += POINTS_FOR_A_NUMBER * right_puts;
    }
    if filling.puts[0].place == Place::of(method.cell_of(1)) {
        points += POINTS_FOR_THE_START;
    }
    if !starts_with_a_jump && let Some(step) = move_after(filling, 1) {
        let diagonal = method.orientation.diagonal();
        if step.down == diagonal.down {
            points += POINTS_FOR_A_DIRECTION;
        }
        if step.right == diagonal.right {
            points += POINTS_FOR_A_DIRECTION;
        }
    }
    // The first break comes after n numbers.
    if move_after(filling, filling.n) == Some(method.orientation.when_blocked().offset()) {
        points += POINTS_FOR_A_DIRECTION;
    }
    points
}

/// At order 3, `column = 0` looks like a step to the left of the middle. But it is not worked out
/// from where the walk was, so it says nothing of the orientation.
fn is_first_move_a_jump(timeline: &RunTimeline, filling: &Filling) -> bool {
    let [first, second, ..] = filling.puts[..] else {
        return false;
    };
    let middle = filling.n as i64 / 2 + filling.first_index;
    let old_indices = timeline.indices(first.moment);
    let new_indices = timeline.indices(second.moment);
    for (old, new) in old_indices.iter().zip(new_indices) {
        let chain = chain_of(timeline, new.moment, first.moment);
        let is_made_afresh = !chain.is_empty() && chain.iter().all(|&set| set > first.moment);
        if old.position == middle && is_made_afresh {
            return true;
        }
    }
    false
}

/// The move that follows so many puts.
fn move_after(filling: &Filling, puts: usize) -> Option<Offset> {
    let from = filling.puts.get(puts - 1)?.place.wrapped(filling.n);
    let to = filling.puts.get(puts)?.place.wrapped(filling.n);
    Some(Offset::between(from, to, filling.n))
}
