//! A checker that never adds up the line that is wrong.

use std::mem::discriminant;

use super::sums::{SeenSum, loop_over_the_lines, total_of};
use crate::lab::trace::log::{Moment, RunTimeline};
use crate::lab::trace::noticed::observation::Observation;
use crate::square::{Line, Square};

/// The additions that these make are not in the log.
const LIBRARY_SUMS: [&str; 5] = ["sum(", "accumulate", "reduce(", "trace(", "stream("];

/// `None` if the checker may have added up any of the `wrong_lines`.
pub(super) fn forgotten_line(
    timeline: &RunTimeline,
    square: &Square,
    sums: &[SeenSum],
    wrong_lines: &[Line],
) -> Option<Observation> {
    let n = square.order();
    for &line in wrong_lines {
        let is_added = sums.iter().any(|sum| sum.line(n) == Some(line));
        if is_added || turns_up(timeline, sums, total_of(square, line)) {
            return None;
        }
    }
    let wrong = *wrong_lines.first()?;
    let name = wrong.with_direction();
    if timeline.source_has_any(&LIBRARY_SUMS) {
        let fact = format!("None of its own loops adds up {name}, which is wrong in this square.");
        return added_twice(timeline, sums, &fact, n);
    }
    let fact = format!("It never adds up {name}, which is wrong in this square.");
    added_twice(timeline, sums, &fact, n).or_else(|| last_added(timeline, sums, &fact, wrong, n))
}

/// Whether the run had a line's total anywhere. If so, it has added that line in some unseen way.
fn turns_up(timeline: &RunTimeline, sums: &[SeenSum], total: i64) -> bool {
    for moment in timeline.moments() {
        if timeline.whole(moment) == Some(total) && !is_a_partial_sum(sums, moment) {
            return true;
        }
    }
    false
}

fn is_a_partial_sum(sums: &[SeenSum], moment: Moment) -> bool {
    sums.iter()
        .any(|sum| sum.additions.contains(&moment) && sum.last() != moment)
}

/// `square[n - 1 - i][n - 1 - i]` for the second diagonal, which is the first one again.
fn added_twice(
    timeline: &RunTimeline,
    sums: &[SeenSum],
    fact: &str,
    n: usize,
) -> Option<Observation> {
    // The first sum of all is left out. It is mostly the target, and is made again on purpose.
    let sums = sums.get(1..)?;
    for (position, sum) in sums.iter().enumerate().rev() {
        let Some(line) = sum.line(n) else {
            continue;
        };
        if sums[..position]
            .iter()
            .any(|earlier| earlier.line(n) == Some(line))
        {
            let text = format!(
                "{fact} This adds up {} a second time.",
                line.with_direction()
            );
            return Some(Observation::step(text, timeline.mark(sum.last())));
        }
    }
    None
}

/// `for (i = 0; i < n - 1; i++)` over the rows, or no code at all for the diagonals. It points at
/// where the adding stops, if possible among the lines of the same kind as the `wrong` one.
fn last_added(
    timeline: &RunTimeline,
    sums: &[SeenSum],
    fact: &str,
    wrong: Line,
    n: usize,
) -> Option<Observation> {
    let mut last = sums.last()?;
    for sum in sums {
        if let Some(line) = sum.line(n)
            && are_of_one_kind(line, wrong)
        {
            last = sum;
        }
    }
    let text = format!(
        "{fact} The last line that is added up here is {}.",
        last.line(n)?
    );
    let addition = timeline.mark(last.last());
    if let Some(outer) = loop_over_the_lines(timeline, last.last()) {
        return Some(Observation::step(text, timeline.mark_probe(outer, "")).with([addition]));
    }
    Some(Observation::step(text, addition))
}

/// True of two rows, and of two columns.
fn are_of_one_kind(one: Line, other: Line) -> bool {
    discriminant(&one) == discriminant(&other)
}
