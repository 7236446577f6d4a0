//! A checker's sum that is not the sum of one line: it has too many cells, too few, or the wrong ones.

use std::cmp::Ordering;

use super::sums::{SeenSum, line_through, loop_over_the_lines, whole_line};
use crate::lab::trace::log::RunTimeline;
use crate::lab::trace::noticed::observation::{Observation, as_code};
use crate::support::text::{count, list};

const MOST_CELLS_NAMED: usize = 2;

pub(super) fn not_one_line(timeline: &RunTimeline, sum: &SeenSum, n: usize) -> Option<Observation> {
    if !sum.is_all_cells() || sum.line(n).is_some() {
        return None;
    }
    match sum.cells.len().cmp(&n) {
        Ordering::Greater => not_reset(timeline, sum, n),
        Ordering::Less => stops_short(timeline, sum, n),
        Ordering::Equal => Some(of_no_line(timeline, sum)),
    }
}

/// ```text
/// total = 0
/// for i in range(n):
///     for j in range(n):
///         total += square[i][j]
/// ```
fn not_reset(timeline: &RunTimeline, sum: &SeenSum, n: usize) -> Option<Observation> {
    let first_line = whole_line(&sum.cells[..n], n)?;
    let name = &timeline.probe(sum.last()).name;
    if is_divided(timeline, name) {
        return None;
    }
    let text = format!(
        "{} is not set back to 0 after {first_line}, so the next line is added on top of it. It ends as {}, the sum of {} cells.",
        as_code(name),
        timeline.value(sum.last()),
        sum.cells.len()
    );
    let one_too_many = sum.additions[n];
    let addition = timeline.mark(one_too_many);
    let is_by_the_same_code =
        timeline.probe_id(one_too_many) == timeline.probe_id(sum.additions[0]);
    if is_by_the_same_code && let Some(outer) = loop_over_the_lines(timeline, one_too_many) {
        let round = timeline.mark_probe(outer, "each round goes on from the last sum");
        return Some(Observation::step(text, round).with([addition]));
    }
    Some(Observation::step(text, addition))
}

/// `target = total / n`. The total of the whole square is a sound way to the sum of a line.
fn is_divided(timeline: &RunTimeline, name: &str) -> bool {
    for probe in &timeline.map.probes {
        let formula = timeline.source_of(&probe.formula);
        if formula.contains('/') && formula.contains(name) {
            return true;
        }
    }
    false
}

/// `for (i = 0; i < n - 1; i++) sum += square[i][i];`
fn stops_short(timeline: &RunTimeline, sum: &SeenSum, n: usize) -> Option<Observation> {
    // One cell alone is on several lines.
    if sum.cells.len() <= 1 {
        return None;
    }
    let line = line_through(&sum.cells, n)?;
    let mut missed = Vec::new();
    for position in 0..n {
        let cell = line.cell(position, n);
        if !sum.cells.contains(&cell) && missed.len() < MOST_CELLS_NAMED {
            missed.push(cell);
        }
    }
    let text = format!(
        "{} adds only {} of {line}. It leaves out {}.",
        as_code(&timeline.probe(sum.last()).name),
        count(sum.cells.len(), "cell"),
        list(missed, n - sum.cells.len())
    );
    Some(at_the_end_of(timeline, sum, text))
}

/// `sum += square[i][(n - i) % n];`
fn of_no_line(timeline: &RunTimeline, sum: &SeenSum) -> Observation {
    let name = as_code(&timeline.probe(sum.last()).name);
    let text = format!("The cells that {name} adds are no row, column or diagonal.");
    at_the_end_of(timeline, sum, text)
}

/// Points at the test that ended a sum's loop, and at its last addition.
fn at_the_end_of(timeline: &RunTimeline, sum: &SeenSum, text: String) -> Observation {
    let addition = timeline.mark(sum.last());
    if let Some(&around) = timeline.loops_around(sum.last()).first()
        && let Some(test) = timeline.next_run(around, sum.last())
    {
        return Observation::step(text, timeline.mark(test)).with([addition]);
    }
    Observation::step(text, addition)
}
