//! The culprits whose value nothing reads. Such an assignment was meant to do something else.

use super::culprit::{Culprit, Weight, WrongValue};
use crate::lab::trace::copy::{LoggedVariable, Update};
use crate::lab::trace::log::{Moment, RunTimeline};
use crate::lab::trace::noticed::observation::{Observation, as_code};

/// Those that an `if` has let run since the last right number.
pub(super) fn unused_values(timeline: &RunTimeline, wrong: &WrongValue) -> Vec<Culprit> {
    let mut culprits = Vec::new();
    for moment in wrong.since..wrong.moment {
        let Some(id) = timeline.probe(moment).variable_set() else {
            continue;
        };
        let variable = &timeline.map.variables[id];
        let may_be_read_elsewhere = variable.is_alias() || variable.scope.is_none();
        if !may_be_read_elsewhere
            && is_a_chosen_number(timeline, moment)
            && !is_ever_read(timeline, moment)
            && !is_set_again(timeline, moment, wrong.moment)
        {
            culprits.push(unused_value(timeline, moment, variable));
        }
    }
    culprits
}

/// `if (taken) row = old_row + 1;`
fn is_a_chosen_number(timeline: &RunTimeline, assignment: Moment) -> bool {
    let is_under_an_if = timeline
        .map
        .branch_around(timeline.probe_id(assignment))
        .is_some();
    let is_an_argument = timeline.probe(assignment).update() == Some(Update::Argument);
    is_under_an_if && !is_an_argument && timeline.whole(assignment).is_some()
}

/// Whether anything reads what this line assigns, this time or at any other.
fn is_ever_read(timeline: &RunTimeline, assignment: Moment) -> bool {
    let probe = timeline.probe_id(assignment);
    for moment in timeline.moments() {
        if timeline
            .inputs(moment)
            .iter()
            .any(|&input| timeline.probe_id(input) == probe)
        {
            return true;
        }
    }
    false
}

fn is_set_again(timeline: &RunTimeline, assignment: Moment, end: Moment) -> bool {
    let variable = timeline.probe(assignment).variable_set();
    (assignment + 1..end).any(|later| timeline.probe(later).variable_set() == variable)
}

fn unused_value(timeline: &RunTimeline, assignment: Moment, variable: &LoggedVariable) -> Culprit {
    let probe = timeline.probe(assignment);
    let fact = format!(
        "Line {} sets {} to {}, but the move does not use that value.",
        probe.span.line,
        as_code(&probe.name),
        timeline.value(assignment)
    );
    let reason = passed_by_value(timeline, assignment, variable, &fact)
        .or_else(|| declared_again(timeline, assignment, variable, &fact));
    match reason {
        Some(observation) => Culprit {
            observation,
            weight: Weight::Decisive,
        },
        None => Culprit {
            observation: Observation::step(fact, timeline.mark(assignment)),
            weight: Weight::Untried,
        },
    }
}

/// `void wrap(int row) { if (row < 0) row = n - 1; }`
fn passed_by_value(
    timeline: &RunTimeline,
    assignment: Moment,
    variable: &LoggedVariable,
    fact: &str,
) -> Option<Observation> {
    let parameter = variable.parameter.as_ref()?;
    let text = format!(
        "{fact} {} is only a copy of what {} was given, so the caller's variable stays as it was.",
        as_code(&timeline.probe(assignment).name),
        as_code(&parameter.function)
    );
    let declaration = timeline.mark_on(&variable.declared, "a copy");
    Some(Observation::step(text, declaration).with([timeline.mark(assignment)]))
}

/// `if (row < 0) { int row = n - 1; }`
fn declared_again(
    timeline: &RunTimeline,
    assignment: Moment,
    variable: &LoggedVariable,
    fact: &str,
) -> Option<Observation> {
    let probe = timeline.probe(assignment);
    let is_its_declaration = variable.declared == probe.span;
    if !is_its_declaration || !timeline.map.is_second_of_its_name(variable) {
        return None;
    }
    let text = format!(
        "{fact} With a type before it, this is a new {}, which ends with its block.",
        as_code(&probe.name)
    );
    Some(Observation::step(text, timeline.mark(assignment)))
}
