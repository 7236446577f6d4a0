//! Why a checker gave the wrong verdict on a square.
//!
//! Its work is gone through in order: `reading` the square, `adding` the cells of each line, leaving
//! no line `forgotten`, and coming from the sums to a `verdict`. `sums` finds the sums in the log.
//!
//! Only what was seen is told. A sum that a library makes, as Python's `sum` does, is not seen, so
//! nothing is said to be missing unless every sum is made in the open.

mod adding;
mod forgotten;
mod reading;
mod sums;
mod verdict;

use self::adding::not_one_line;
use self::forgotten::forgotten_line;
use self::reading::misread_square;
use self::sums::{sums_in, wrong_lines_of};
use self::verdict::{first_refusal, overwritten_verdict, wrong_line_let_through};
use super::observation::Observation;
use crate::lab::trace::log::RunTimeline;
use crate::square::Square;

/// `square` is what the checker was given. The first stage that goes wrong explains the rest.
pub(crate) fn wrong_verdict(timeline: &RunTimeline, square: &Square) -> Vec<Observation> {
    if let Some(misread) = misread_square(timeline, square) {
        return vec![misread];
    }

    let n = square.order();
    let sums = sums_in(timeline, square);
    let mut observations = Vec::new();
    for sum in &sums {
        observations.extend(not_one_line(timeline, sum, n));
    }
    if !observations.is_empty() {
        return observations;
    }

    let wrong_lines = wrong_lines_of(square);
    if wrong_lines.is_empty() {
        return Vec::from_iter(first_refusal(timeline, &sums));
    }
    if let Some(overwritten) = overwritten_verdict(timeline) {
        return vec![overwritten];
    }
    for sum in &sums {
        if let Some(line) = sum.line(n)
            && wrong_lines.contains(&line)
        {
            observations.push(wrong_line_let_through(timeline, sum, line));
        }
    }
    observations.extend(forgotten_line(timeline, square, &sums, &wrong_lines));
    observations
}
