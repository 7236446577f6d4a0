//! A checker whose sums are right, and which still comes to the wrong verdict.

use std::collections::HashSet;

use itertools::Itertools;

use super::sums::{SeenSum, is_addition};
use crate::lab::trace::copy::VariableId;
use crate::lab::trace::log::{Moment, RunTimeline};
use crate::lab::trace::noticed::observation::{Observation, as_code};
use crate::square::Line;

/// The tests that a value reaches, through whatever it is copied to.
fn tests_reached(timeline: &RunTimeline, value: Moment) -> Vec<Moment> {
    let mut reached = HashSet::from([value]);
    let mut tests = Vec::new();
    for moment in value + 1..timeline.end() {
        let comes_from_it = timeline
            .inputs(moment)
            .iter()
            .any(|input| reached.contains(input));
        // What it is added to is another sum.
        if !comes_from_it || is_addition(timeline, moment) {
            continue;
        }
        reached.insert(moment);
        // `ok = sum == target` is a test as well, but to read `ok` afterwards is none.
        if timeline.value(moment).is_truth() && !timeline.is_get(moment) {
            tests.push(moment);
        }
    }
    tests
}

/// `if (sum != 15)` at order 9. In a magic square all sums are alike, so a test that finds a sum to
/// differ has compared it with something else.
pub(super) fn first_refusal(timeline: &RunTimeline, sums: &[SeenSum]) -> Option<Observation> {
    for sum in sums {
        for test in tests_reached(timeline, sum.last()) {
            if !compares_two_that_differ(timeline, test) {
                continue;
            }
            let text = "Every line of this square has the same sum, but the two numbers that this test compares differ.";
            let mut observation = Observation::step(text, timeline.mark(test));
            for read in timeline.values_read(test) {
                observation = observation.with(timeline.marks_of_inputs(read));
            }
            return Some(observation);
        }
    }
    None
}

/// `sum != target`, with two different numbers. In `sum * n != total` they are meant to differ.
fn compares_two_that_differ(timeline: &RunTimeline, test: Moment) -> bool {
    let [one, other] = timeline.values_read(test)[..] else {
        return false;
    };
    let are_numbers = !timeline.value(one).is_truth() && !timeline.value(other).is_truth();
    let is_scaled = timeline.probe(test).name.contains(['*', '/', '%']);
    are_numbers && !is_scaled && timeline.whole(one) != timeline.whole(other)
}

/// `is_magic = sum == target;` for each line, so that only the last line counts.
pub(super) fn overwritten_verdict(timeline: &RunTimeline) -> Option<Observation> {
    for variable in 0..timeline.map.variables.len() {
        if let Some(observation) = overwritten_flag(timeline, variable) {
            return Some(observation);
        }
    }
    None
}

/// A flag that starts one way, is turned, and is turned back before anything has looked at it.
fn overwritten_flag(timeline: &RunTimeline, variable: VariableId) -> Option<Observation> {
    let mut sets: Vec<Moment> = timeline.moments().collect();
    sets.retain(|&moment| timeline.probe(moment).variable_set() == Some(variable));
    if !sets.iter().all(|&set| sets_a_flag(timeline, set)) {
        return None;
    }
    // The first assignment is only the start, and turns nothing.
    let mut latest_first = sets.get(1..)?.iter().rev().copied().tuple_windows();
    let (turned_back, turned) =
        latest_first.find(|&(later, earlier)| timeline.whole(later) != timeline.whole(earlier))?;

    let is_declared_anew =
        timeline.probe(turned_back).span == timeline.map.variables[variable].declared;
    if is_declared_anew || is_looked_at(timeline, turned, turned_back) {
        return None;
    }
    let text = format!(
        "{} became {} in line {}, and this line makes it {} again. So what was found before is lost.",
        as_code(&timeline.probe(turned).name),
        timeline.value(turned),
        timeline.line_of(turned).line,
        timeline.value(turned_back),
    );
    Some(Observation::step(text, timeline.mark(turned_back)).with([timeline.mark(turned)]))
}

/// `ok = false;`, or C's `ok = 0;`.
fn sets_a_flag(timeline: &RunTimeline, set: Moment) -> bool {
    timeline.value(set).is_truth() || matches!(timeline.formula_of(set), "0" | "1")
}

/// Whether what was `set` is read for its own sake before `end`.
fn is_looked_at(timeline: &RunTimeline, set: Moment, end: Moment) -> bool {
    for moment in set..end {
        if timeline.inputs(moment).contains(&set) && !is_read_beside_a_sum(timeline, moment) {
            return true;
        }
    }
    false
}

/// As in `sum != target && isMagic`, where the flag is read only to report one fault and no more.
fn is_read_beside_a_sum(timeline: &RunTimeline, read: Moment) -> bool {
    let flag = &timeline.probe(read).span;
    let longest_test_of_it_alone = "not ".len() + flag.bytes.len();
    let tests = timeline.map.tests_containing(flag);
    tests
        .iter()
        .any(|test| test.span.bytes.len() > longest_test_of_it_alone)
}

/// `if (down != target && up != target)`, which lets one wrong diagonal through, or no test at all.
pub(super) fn wrong_line_let_through(
    timeline: &RunTimeline,
    sum: &SeenSum,
    line: Line,
) -> Observation {
    let total = timeline.value(sum.last());
    let Some(&test) = tests_reached(timeline, sum.last()).first() else {
        let text = format!(
            "This line adds up {line}, whose sum of {total} is wrong, but no test was seen to look at that sum."
        );
        return Observation::step(text, timeline.mark(sum.last()));
    };
    let text = format!(
        "The sum of {line} is {total}, which is wrong. This is the test that looks at it, and still the square is called magic."
    );
    Observation::step(text, timeline.mark(test))
}
