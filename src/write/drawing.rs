//! What a handout shows: a picture of the square, the moves that led to it, and a key.

use crate::method::{BuiltSquare, PartialSquare, RuleLabel, StepKind};
use crate::picture::{Movement, Picture};
use crate::square::Grid;

pub(crate) const LARGEST_DRAWN: usize = 101;
/// Above this order, an arrow for every move would hide the numbers.
const LARGEST_WITH_A_TRAIL: usize = 11;

pub(crate) struct Drawing {
    pub(super) title: String,
    pub(super) picture: Picture<'static>,
    /// Earlier moves to draw besides the picture's own.
    pub(super) trail: Vec<Movement>,
    pub(super) rules: Vec<RuleLabel>,
}

impl Drawing {
    /// The square with its numbers `upto` some last one. `None` if it is too large to draw.
    pub(crate) fn of(square: &BuiltSquare, upto: Option<u64>) -> Option<Self> {
        let n = square.order();
        if n > LARGEST_DRAWN {
            return None;
        }
        let steps = square.steps()?;
        let title = format!("Order {n}, {}", steps.title());
        let last_number = upto.unwrap_or((n * n) as u64);
        let mut rules = steps.rules();
        let empty = PartialSquare::new(steps);

        if square.walk_rules().is_none() {
            // Such a method does not place its numbers in turn, so they are taken from its end.
            let finished = Picture::of(&empty.at_step(u64::MAX));
            rules.retain(|rule| rule.kind == StepKind::Changed);
            return Some(Self {
                title,
                picture: finished.up_to(last_number as i64),
                trail: Vec::new(),
                rules,
            });
        }
        let partial = empty.at_step(last_number);
        let picture = Picture::of(&partial);
        Some(Self {
            title,
            trail: trail(&partial, &picture),
            picture,
            rules,
        })
    }
}

fn trail(partial: &PartialSquare, picture: &Picture) -> Vec<Movement> {
    if partial.order() > LARGEST_WITH_A_TRAIL {
        return Vec::new();
    }
    let last_step = match picture.movement {
        Some(_) => partial.step - 1,
        None => partial.step,
    };
    let mut trail = Vec::new();
    for step in 1..=last_step {
        trail.extend(Picture::moving(&partial.at_step(step)).movement);
    }
    trail
}
