//! Which lines a wrong value is owed to, and which of them is the likeliest to be wrong.
//!
//! The value is followed back through the `chain` of assignments that made it. The culprits are
//! the lines of that chain that `ran`, with the tests that let them run; the tests by which another
//! assignment was `skipped`; and the assignments whose value went `unused`. What ran before the last
//! right number is left out, since it did no harm then.

mod chain;
mod culprit;
mod ran;
mod skipped;
mod unused;

use std::cmp::Reverse;

pub(super) use self::chain::chain_of;
pub(super) use self::culprit::WrongValue;

use self::culprit::Culprit;
use super::observation::Observation;
use crate::lab::trace::log::RunTimeline;

/// An index such as `row - 1` is suspected after so many of the lines that set its variables.
const LINES_BEFORE_A_FORMULA: usize = 2;

/// Joins a fault to the line that is likeliest to be its cause. The other lines follow.
pub(super) fn explained(
    timeline: &RunTimeline,
    fault: Observation,
    wrong_values: &[WrongValue],
) -> Vec<Observation> {
    let mut culprits = culprits(timeline, wrong_values).into_iter();
    let Some(likeliest) = culprits.next() else {
        return vec![fault];
    };
    let mut observations = vec![joined(timeline, &fault, likeliest, wrong_values)];
    observations.extend(culprits.map(Culprit::into_observation));

    let text = "This line works out an index of its own.";
    let own_line = Observation::new(fault.kind, text, fault.marks[0].clone());
    if wrong_values
        .iter()
        .any(|wrong| is_a_formula(timeline, wrong))
    {
        observations.insert(observations.len().min(LINES_BEFORE_A_FORMULA), own_line);
    } else {
        observations.push(own_line.minor());
    }
    observations
}

/// The likeliest first.
fn culprits(timeline: &RunTimeline, wrong_values: &[WrongValue]) -> Vec<Culprit> {
    let mut culprits = Vec::new();
    for wrong in wrong_values {
        let chain = chain_of(timeline, wrong.moment, wrong.since);
        for &moment in &chain {
            culprits.push(ran::assignment(timeline, wrong, moment));
            culprits.extend(ran::enabling_test(timeline, wrong, moment));
        }
        culprits.extend(skipped::skipped_assignments(timeline, wrong, &chain));
        culprits.extend(unused::unused_values(timeline, wrong));
    }
    culprits.sort_by_key(|culprit| Reverse(culprit.weight));
    culprits
}

/// It tells the fault and then its cause. It points at the cause, at the line that last set each
/// wrong value, and at the fault.
fn joined(
    timeline: &RunTimeline,
    fault: &Observation,
    culprit: Culprit,
    wrong_values: &[WrongValue],
) -> Observation {
    let mut observation = culprit.observation;
    observation.kind = fault.kind;
    observation.text = format!("{} {}", fault.text, observation.text);
    for wrong in wrong_values {
        if let Some(&last_set) = chain_of(timeline, wrong.moment, wrong.since).first() {
            observation = observation.with([timeline.mark(last_set)]);
        }
    }
    observation.with(fault.marks.clone())
}

/// True of the index in `square[row - 1]`, and false of that in `square[row]`.
fn is_a_formula(timeline: &RunTimeline, wrong: &WrongValue) -> bool {
    timeline
        .probe(wrong.moment)
        .name
        .contains(['+', '-', '*', '%'])
}
