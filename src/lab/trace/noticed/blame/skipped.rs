//! The culprits that kept an assignment from running.

use super::culprit::{Culprit, Weight, WrongValue};
use crate::lab::trace::copy::{Probe, ProbeId, Update};
use crate::lab::trace::log::{Moment, RunTimeline};
use crate::lab::trace::noticed::observation::{Observation, as_code};

/// The assignments to the variables of `chain` that an `if` kept from running.
pub(super) fn skipped_assignments(
    timeline: &RunTimeline,
    wrong: &WrongValue,
    chain: &[Moment],
) -> Vec<Culprit> {
    let mut variables = Vec::new();
    for &moment in chain {
        variables.extend(timeline.probe(moment).variable_set());
    }
    let mut culprits = Vec::new();
    for (id, probe) in timeline.map.probes.iter().enumerate() {
        if let Some(variable) = probe.variable_set()
            && variables.contains(&variable)
            && probe.update() != Some(Update::Argument)
            && run_in_this_move(timeline, wrong, id).is_none()
        {
            culprits.extend(skipping_test(timeline, wrong, id));
        }
    }
    culprits
}

/// The last time that `probe` ran between the last right number and the wrong value.
fn run_in_this_move(timeline: &RunTimeline, wrong: &WrongValue, probe: ProbeId) -> Option<Moment> {
    let moment = timeline.last_run(probe, wrong.moment)?;
    if moment < wrong.since {
        return None;
    }
    Some(moment)
}

/// `None` if it was no `if` that kept the assignment from running.
fn skipping_test(
    timeline: &RunTimeline,
    wrong: &WrongValue,
    assignment: ProbeId,
) -> Option<Culprit> {
    let branch = timeline.map.branch_around(assignment)?;
    let mut inside_out = timeline.map.tests_around(assignment).into_iter();
    let deciding_test = inside_out.find_map(|test| run_in_this_move(timeline, wrong, test))?;
    if !timeline.probe(deciding_test).is_branch() {
        return None;
    }
    let skipped = &timeline.map.probes[assignment];
    let observation = if timeline.probe_id(deciding_test) == branch {
        own_test_fails(timeline, skipped, deciding_test)
    } else {
        own_test_is_not_made(timeline, skipped, branch, deciding_test)
    };
    let condition = &timeline.map.probes[branch].name;
    let should_have_wrapped = wrong.is_outside
        && is_a_wrap(condition, &skipped.name)
        && is_for_that_edge(condition, timeline.whole(wrong.moment));
    let weight = if should_have_wrapped {
        Weight::Decisive
    } else {
        Weight::Test
    };
    Some(Culprit {
        observation,
        weight,
    })
}

/// `if (column > n) column = 0;`, when `column` is `n`.
fn own_test_fails(timeline: &RunTimeline, skipped: &Probe, test: Moment) -> Observation {
    let text = format!(
        "The test {} is {}, so {} does not run.",
        as_code(&timeline.probe(test).name),
        timeline.value(test),
        as_code(timeline.source_of(&skipped.span)),
    );
    Observation::step(text, timeline.mark(test))
}

/// At the corner, where both are needed:
///
/// ```text
/// if (row < 0) row = n - 1;
/// else if (column == n) column = 0;
/// ```
fn own_test_is_not_made(
    timeline: &RunTimeline,
    skipped: &Probe,
    own_test: ProbeId,
    outer_test: Moment,
) -> Observation {
    let text = format!(
        "The test {} is not made, since {} is {}. So {} does not run.",
        as_code(&timeline.map.probes[own_test].name),
        as_code(&timeline.probe(outer_test).name),
        timeline.value(outer_test),
        as_code(timeline.source_of(&skipped.span)),
    );
    Observation::step(text, timeline.mark_probe(own_test, "skipped"))
        .with([timeline.mark(outer_test)])
}

/// `if (row < 0) row = n - 1;` tests the very variable that it sets, and no cell.
fn is_a_wrap(condition: &str, variable: &str) -> bool {
    let tests_a_cell = condition.contains('[');
    let mut words = condition.split(|c: char| !c.is_alphanumeric() && c != '_');
    // The variable may be written `this.row` or `*row`.
    let tests_the_variable = words.any(|word| !word.is_empty() && variable.ends_with(word));
    tests_the_variable && !tests_a_cell
}

/// `row < 0` is no test for an index that is too large, and `row == n` none for one too small.
fn is_for_that_edge(condition: &str, index: Option<i64>) -> bool {
    const SIGNS_OF_THE_LOW_EDGE: [&str; 3] = ["<", "==-1", "==0"];
    let condition = condition.replace(' ', "");
    let is_for_the_low_edge = SIGNS_OF_THE_LOW_EDGE
        .iter()
        .any(|sign| condition.contains(sign));
    let is_too_small = index.is_none_or(|index| index <= 0);
    is_for_the_low_edge == is_too_small
}
