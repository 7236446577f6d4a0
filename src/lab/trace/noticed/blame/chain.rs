//! Following a value back through the assignments that made it.

use std::collections::BTreeSet;

use crate::lab::trace::copy::{ProbeKind, Update};
use crate::lab::trace::log::{LoggedValue, Moment, RunTimeline};

/// A line further back than this has too little to do with the value.
const LONGEST_CHAIN: usize = 12;
/// One of these is in the name of each function that reads what was typed.
const SIGNS_OF_INPUT: [&str; 6] = ["input", "next", "argv", "args", "read", "parse"];

/// The assignments that made the value at `end`, the latest first. Of those before `since`, only the
/// ones that lead straight to it are kept.
pub(crate) fn chain_of(timeline: &RunTimeline, end: Moment, since: Moment) -> Vec<Moment> {
    let mut chain = Vec::new();
    let mut waiting: BTreeSet<Moment> = timeline.inputs(end).iter().copied().collect();
    while let Some(moment) = waiting.pop_last()
        && chain.len() < LONGEST_CHAIN
    {
        let kind = &timeline.probe(moment).kind;
        let is_assignment = matches!(kind, ProbeKind::Set(..) | ProbeKind::Return);
        if is_assignment && timeline.value(moment) != LoggedValue::Unknown {
            chain.push(moment);
        }
        if (is_assignment || timeline.is_get(moment)) && moment >= since {
            waiting.extend(timeline.inputs(moment));
        }
    }
    chain.retain(|&moment| !is_the_order(timeline, moment));
    chain
}

/// What was typed in, or only handed on from there, is the order. No line is to blame for it.
fn is_the_order(timeline: &RunTimeline, assignment: Moment) -> bool {
    if reads_the_input(timeline, assignment) {
        return true;
    }
    let Some(read) = value_copied(timeline, assignment) else {
        return false;
    };
    // After `cin >> n`, `n` has no origin at all.
    let origins = timeline.inputs(read);
    origins.iter().all(|&origin| is_the_order(timeline, origin))
}

/// `n = int(input())`, or `n = scanner.nextInt();`.
fn reads_the_input(timeline: &RunTimeline, assignment: Moment) -> bool {
    let formula = timeline.formula_of(assignment).to_lowercase();
    let has_a_sign = SIGNS_OF_INPUT.iter().any(|sign| formula.contains(sign));
    let is_a_call = formula.contains('(');
    has_a_sign && is_a_call && timeline.values_read(assignment).is_empty()
}

/// The read of `n` in `size = n`, or in `fill(n)`.
fn value_copied(timeline: &RunTimeline, assignment: Moment) -> Option<Moment> {
    let update = timeline.probe(assignment).update();
    let is_a_copy = matches!(update, Some(Update::Copy | Update::Argument));
    let &[read] = timeline.inputs(assignment) else {
        return None;
    };
    if is_a_copy && timeline.whole(read) == timeline.whole(assignment) {
        Some(read)
    } else {
        None
    }
}
