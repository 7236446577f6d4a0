//! The culprits that ran: an assignment that made a wrong value, and the test that let it run.

use super::culprit::{Culprit, Weight, WrongValue};
use crate::lab::trace::copy::{ProbeKind, Update};
use crate::lab::trace::log::{Moment, RunTimeline};
use crate::lab::trace::noticed::observation::{Observation, as_code};

/// `row = row + 1;`, where the wrong value comes from that.
pub(super) fn assignment(timeline: &RunTimeline, wrong: &WrongValue, moment: Moment) -> Culprit {
    let probe = timeline.probe(moment);
    let name = as_code(&probe.name);
    let value = timeline.value(moment);
    let text = if probe.kind == ProbeKind::Return {
        format!("This line gives back {value}.")
    } else if moment < wrong.since {
        format!("{name} still holds the {value} that it got here.")
    } else {
        format!("This line sets {name} to {value}.")
    };
    Culprit {
        observation: Observation::step(text, timeline.mark(moment)),
        weight: weight_of(timeline, wrong, moment),
    }
}

fn weight_of(timeline: &RunTimeline, wrong: &WrongValue, moment: Moment) -> Weight {
    if moment < wrong.since || only_hands_on(timeline, moment) {
        Weight::Bystander
    } else if copies_a_new_value(timeline, wrong, moment) {
        Weight::Test
    } else if runs_for_the_first_time(timeline, wrong, moment) {
        Weight::Untried
    } else {
        Weight::Formula
    }
}

/// `row = next;` under no `if`, `put(row)`, `return row;` and `row = above(row);` decide nothing.
fn only_hands_on(timeline: &RunTimeline, moment: Moment) -> bool {
    let is_under_an_if = timeline
        .map
        .branch_around(timeline.probe_id(moment))
        .is_some();
    let is_one_word = timeline
        .formula_of(moment)
        .chars()
        .all(char::is_alphanumeric);
    // Of the events in a chain, only a `return` updates nothing.
    let Some(update) = timeline.probe(moment).update() else {
        return is_one_word;
    };
    match update {
        Update::Copy => !is_under_an_if,
        Update::Argument => is_one_word,
        Update::Formula => is_given_back(timeline, moment),
        Update::Addition | Update::Change | Update::Afterwards(_) => false,
    }
}

/// In `row = above(row)`, the value is made in the function.
fn is_given_back(timeline: &RunTimeline, moment: Moment) -> bool {
    let ends_with_a_call = timeline.formula_of(moment).ends_with(')');
    let is_a_return = |&input: &Moment| timeline.probe(input).kind == ProbeKind::Return;
    ends_with_a_call && timeline.inputs(moment).iter().any(is_a_return)
}

/// In `row = next`, the line that has just worked `next` out is the likelier to be wrong.
fn copies_a_new_value(timeline: &RunTimeline, wrong: &WrongValue, moment: Moment) -> bool {
    if timeline.probe(moment).update() != Some(Update::Copy) {
        return false;
    }
    for read in timeline.values_read(moment) {
        if timeline
            .inputs(read)
            .iter()
            .any(|&origin| origin > wrong.since)
        {
            return true;
        }
    }
    false
}

/// The right numbers did without this line, as they do without the break move until the first break.
fn runs_for_the_first_time(timeline: &RunTimeline, wrong: &WrongValue, moment: Moment) -> bool {
    let some_were_right = wrong.since > 0;
    some_were_right
        && timeline
            .last_run(timeline.probe_id(moment), wrong.since)
            .is_none()
}

/// `if (row <= 0) row = n - 1;`, where the test is true and the wrong value comes from that.
pub(super) fn enabling_test(
    timeline: &RunTimeline,
    wrong: &WrongValue,
    assignment: Moment,
) -> Option<Culprit> {
    let branch = timeline.map.branch_around(timeline.probe_id(assignment))?;
    let test = timeline.last_run(branch, assignment)?;
    if test < wrong.since {
        return None;
    }
    let text = format!(
        "The test {} is {}, so {} runs.",
        as_code(&timeline.probe(test).name),
        timeline.value(test),
        as_code(timeline.source_of(&timeline.probe(assignment).span)),
    );
    let observation =
        Observation::step(text, timeline.mark(test)).with([timeline.mark(assignment)]);
    let weight = if spoils(timeline, wrong, assignment) {
        Weight::Decisive
    } else {
        Weight::Test
    };
    Some(Culprit {
        observation,
        weight,
    })
}

/// Whether the variable had the right value until this assignment gave it the wrong one.
fn spoils(timeline: &RunTimeline, wrong: &WrongValue, assignment: Moment) -> bool {
    let Some(variable) = timeline.probe(assignment).variable_set() else {
        return false;
    };
    if timeline.whole(assignment) != timeline.whole(wrong.moment) {
        return false;
    }
    for earlier in (wrong.since..assignment).rev() {
        if timeline.probe(earlier).variable_set() == Some(variable) {
            return timeline.whole(earlier) == wrong.right;
        }
    }
    false
}
