//! Which lines a wrong value is owed to, and which of them is the likeliest to be wrong.
//!
//! The value is followed back through the assignments that made it. To those are added the tests
//! that let them run, and the tests that kept another assignment from running. What ran before the
//! last right number is left out, since it did no harm then.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::observation::{Observation, as_code};
use super::probes::{ProbeId, ProbeKind, Update};
use super::timeline::{LoggedValue, Moment, RunTimeline};
use super::variables::VariableId;

/// A line further back than this has too little to do with the value.
const LONGEST_CHAIN: usize = 12;

/// A value that is wrong.
pub(super) struct WrongValue {
    /// The event that has it.
    pub(super) moment: Moment,
    /// Up to here, all went well.
    pub(super) since: Moment,
    /// What it should be, if that is known.
    pub(super) right: Option<i64>,
    /// Whether it is an index that has left the square, and so lacks a wrap.
    pub(super) is_outside: bool,
}

/// A line that may be to blame.
pub(super) struct Culprit {
    pub(super) observation: Observation,
    pub(super) weight: Weight,
}

impl Culprit {
    pub(super) fn into_observation(self) -> Observation {
        if self.weight == Weight::Bystander {
            self.observation.minor()
        } else {
            self.observation
        }
    }
}

/// From the least likely to the likeliest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    /// It only hands the value on, or it ran long before.
    Bystander,
    /// A test that had a say in the value, or a copy that such a test chose.
    Test,
    /// It works the value out.
    Formula,
    /// It does so for the first time, or its own result is never used.
    Untried,
    /// It turned the right value into the wrong one, or should have brought it back inside.
    Decisive,
}

/// The likeliest first.
pub(super) fn culprits(timeline: &RunTimeline, wrong_values: &[WrongValue]) -> Vec<Culprit> {
    let mut culprits = Vec::new();
    for wrong in wrong_values {
        let chain = chain_of(timeline, wrong);
        for &moment in &chain {
            culprits.push(assignment(timeline, wrong, moment));
            culprits.extend(enabling_test(timeline, wrong, moment));
        }
        culprits.extend(missed_assignments(timeline, wrong, &chain));
        culprits.extend(unused_values(timeline, wrong));
    }
    culprits.sort_by_key(|culprit| Reverse(culprit.weight));
    culprits
}

/// The assignments that made a value, the latest first. Of those before `since`, only the ones that
/// lead straight to it are kept.
pub(super) fn chain_of(timeline: &RunTimeline, wrong: &WrongValue) -> Vec<Moment> {
    let mut chain = Vec::new();
    let mut waiting = BTreeSet::from_iter(timeline.events[wrong.moment].inputs.iter().copied());
    while let Some(moment) = waiting.pop_last()
        && chain.len() < LONGEST_CHAIN
    {
        let kind = &timeline.probe(moment).kind;
        let is_assignment = matches!(kind, ProbeKind::Set(..) | ProbeKind::Return);
        if is_assignment && timeline.events[moment].value != LoggedValue::Unknown {
            chain.push(moment);
        }
        if (is_assignment || matches!(kind, ProbeKind::Get(_))) && moment >= wrong.since {
            waiting.extend(&timeline.events[moment].inputs);
        }
    }
    // What was typed in, or only handed on from there, is the order.
    chain.retain(|&moment| !is_the_order(timeline, moment));
    chain
}

fn is_the_order(timeline: &RunTimeline, moment: Moment) -> bool {
    let source = timeline
        .source_of(&timeline.probe(moment).formula)
        .to_lowercase();
    let reads = ["input", "next", "argv", "args", "read", "parse"];
    if reads.iter().any(|word| source.contains(word))
        && source.contains('(')
        && timeline.values_read(moment).is_empty()
    {
        return true;
    }
    let is_copy = matches!(
        timeline.probe(moment).update(),
        Some(Update::Copy | Update::Argument)
    );
    let [read] = timeline.events[moment].inputs[..] else {
        return false;
    };
    let mut origins = timeline.events[read].inputs.iter();
    is_copy
        && timeline.whole(read) == timeline.whole(moment)
        && origins.all(|&origin| is_the_order(timeline, origin))
}

fn is_first_time(timeline: &RunTimeline, probe: ProbeId, wrong: &WrongValue) -> bool {
    wrong.since > 0 && timeline.last_run(probe, wrong.since).is_none()
}

/// Whether the variable had the right value until this assignment.
fn spoils(timeline: &RunTimeline, wrong: &WrongValue, moment: Moment) -> bool {
    let variable = timeline.probe(moment).variable_set();
    let mut earlier = (wrong.since..moment).rev();
    let before = earlier.find(|&other| timeline.probe(other).variable_set() == variable);
    variable.is_some()
        && timeline.whole(moment) == timeline.whole(wrong.moment)
        && before.is_some_and(|before| timeline.whole(before) == wrong.right)
}

fn assignment(timeline: &RunTimeline, wrong: &WrongValue, moment: Moment) -> Culprit {
    let id = timeline.events[moment].probe;
    let probe = timeline.probe(moment);
    let is_chosen = timeline.map.branch_around(id).is_some();
    let only_hands_on = match probe.update() {
        Some(Update::Copy) => !is_chosen,
        Some(Update::Argument) | None => timeline
            .source_of(&probe.formula)
            .chars()
            .all(char::is_alphanumeric),
        Some(Update::Formula) => is_given_back(timeline, moment),
        Some(_) => false,
    };
    let weight = if moment < wrong.since || only_hands_on {
        Weight::Bystander
    } else if copies_a_new_value(timeline, wrong, moment) {
        Weight::Test
    } else if is_first_time(timeline, id, wrong) {
        Weight::Untried
    } else {
        Weight::Formula
    };
    let value = timeline.events[moment].value;
    let text = if probe.kind == ProbeKind::Return {
        format!("This line gives back {value}.")
    } else if moment < wrong.since {
        format!(
            "{} still holds the {value} that it got here.",
            as_code(&probe.name)
        )
    } else {
        format!("This line sets {} to {value}.", as_code(&probe.name))
    };
    Culprit {
        observation: Observation::step(text, timeline.mark(moment)),
        weight,
    }
}

/// In `row = above(row)`, the value is made in the function.
fn is_given_back(timeline: &RunTimeline, moment: Moment) -> bool {
    let mut inputs = timeline.events[moment].inputs.iter();
    let formula = timeline.source_of(&timeline.probe(moment).formula);
    formula.ends_with(')') && inputs.any(|&input| timeline.probe(input).kind == ProbeKind::Return)
}

/// The test that let an assignment run.
fn enabling_test(timeline: &RunTimeline, wrong: &WrongValue, moment: Moment) -> Option<Culprit> {
    let branch = timeline.map.branch_around(timeline.events[moment].probe)?;
    let test = timeline.last_run(branch, moment)?;
    if test < wrong.since {
        return None;
    }
    let text = format!(
        "The test {} is {}, so {} runs.",
        as_code(&timeline.probe(test).name),
        timeline.events[test].value,
        as_code(timeline.source_of(&timeline.probe(moment).stretch)),
    );
    Some(Culprit {
        observation: Observation::step(text, timeline.mark(test)).with([timeline.mark(moment)]),
        weight: if spoils(timeline, wrong, moment) {
            Weight::Decisive
        } else {
            Weight::Test
        },
    })
}

/// The assignments to the same variables that an `if` kept from running.
fn missed_assignments(
    timeline: &RunTimeline,
    wrong: &WrongValue,
    chain: &[Moment],
) -> Vec<Culprit> {
    let variables: Vec<VariableId> = chain
        .iter()
        .filter_map(|&moment| timeline.probe(moment).variable_set())
        .collect();
    let run_lately = |probe| {
        timeline
            .last_run(probe, wrong.moment)
            .filter(|&at| at >= wrong.since)
    };
    let mut culprits = Vec::new();
    for (id, probe) in timeline.map.probes.iter().enumerate() {
        let sets_one_of_them = probe
            .variable_set()
            .is_some_and(|set| variables.contains(&set));
        if !sets_one_of_them || probe.update() == Some(Update::Argument) || run_lately(id).is_some()
        {
            continue;
        }
        let Some(branch) = timeline.map.branch_around(id) else {
            continue;
        };
        let Some(test) = timeline
            .map
            .tests_around(id)
            .into_iter()
            .find_map(run_lately)
        else {
            continue;
        };
        if !timeline.probe(test).is_branch() {
            continue;
        }
        let condition = &timeline.map.probes[branch].name;
        let skipped = as_code(timeline.source_of(&probe.stretch));
        let result = timeline.events[test].value;
        let observation = if timeline.events[test].probe == branch {
            let text = format!(
                "The test {} is {result}, so {skipped} does not run.",
                as_code(condition)
            );
            Observation::step(text, timeline.mark(test))
        } else {
            let text = format!(
                "The test {} is not made, since {} is {result}. So {skipped} does not run.",
                as_code(condition),
                as_code(&timeline.probe(test).name),
            );
            Observation::step(text, timeline.mark_probe(branch, "skipped"))
                .with([timeline.mark(test)])
        };
        let mut words = condition.split(|c: char| !c.is_alphanumeric() && c != '_');
        let is_a_wrap = !condition.contains('[')
            && words.any(|word| probe.name.ends_with(word) && !word.is_empty());
        culprits.push(Culprit {
            observation,
            weight: if wrong.is_outside
                && is_a_wrap
                && is_for_that_edge(condition, timeline.whole(wrong.moment))
            {
                Weight::Decisive
            } else {
                Weight::Test
            },
        });
    }
    culprits
}

/// An assignment that only runs now, and whose value nothing reads, was meant to do something else.
fn unused_values(timeline: &RunTimeline, wrong: &WrongValue) -> Vec<Culprit> {
    let mut culprits = Vec::new();
    for moment in wrong.since..wrong.moment {
        let id = timeline.events[moment].probe;
        let probe = timeline.probe(moment);
        let Some(variable) = probe.variable_set().map(|id| &timeline.map.variables[id]) else {
            continue;
        };
        let is_chosen = timeline.map.branch_around(id).is_some();
        let may_be_read_elsewhere = variable.is_alias() || variable.scope.is_none();
        if !is_chosen || may_be_read_elsewhere || probe.update() == Some(Update::Argument) {
            continue;
        }
        if timeline.whole(moment).is_none() || !is_lost(timeline, moment, wrong.moment) {
            continue;
        }
        let name = as_code(&probe.name);
        let mut text = format!(
            "Line {} sets {name} to {}, but the move does not use that value.",
            probe.stretch.line, timeline.events[moment].value
        );
        let mut marks = vec![timeline.mark(moment)];
        let mut weight = Weight::Untried;
        if let Some(parameter) = &variable.parameter {
            text += &format!(
                " {name} is only a copy of what {} was given, so the caller's variable stays as it was.",
                as_code(&parameter.function)
            );
            marks.insert(0, timeline.mark_on(&variable.declared, "a copy"));
            weight = Weight::Decisive;
        } else if variable.declared == probe.stretch && timeline.map.is_second_of_its_name(variable)
        {
            text += &format!(
                " With a type before it, this is a new {name}, which ends with its block."
            );
            weight = Weight::Decisive;
        }
        let observation = Observation::step(text, marks[0].clone()).with(marks);
        culprits.push(Culprit {
            observation,
            weight,
        });
    }
    culprits
}

/// Whether nothing reads what was assigned at `moment`: neither before `end`, nor at any other time
/// that this line runs.
fn is_lost(timeline: &RunTimeline, moment: Moment, end: Moment) -> bool {
    let probe = timeline.events[moment].probe;
    let variable = timeline.probe(moment).variable_set();
    let is_read = timeline.events.iter().any(|event| {
        event
            .inputs
            .iter()
            .any(|&input| timeline.events[input].probe == probe)
    });
    let is_set_again =
        (moment + 1..end).any(|later| timeline.probe(later).variable_set() == variable);
    !is_read && !is_set_again
}

/// `row < 0` is no test for an index that is too large, and `row == n` none for one too small.
fn is_for_that_edge(condition: &str, index: Option<i64>) -> bool {
    let condition = condition.replace(' ', "");
    let is_for_the_low_edge = ["<", "==-1", "==0"]
        .iter()
        .any(|sign| condition.contains(sign));
    is_for_the_low_edge == (index < Some(1))
}

/// In `row = next`, the line that has just worked `next` out is the likelier to be wrong.
fn copies_a_new_value(timeline: &RunTimeline, wrong: &WrongValue, moment: Moment) -> bool {
    let reads = timeline.values_read(moment);
    let mut origins = reads.iter().flat_map(|&read| &timeline.events[read].inputs);
    timeline.probe(moment).update() == Some(Update::Copy)
        && origins.any(|&origin| origin > wrong.since)
}
