//! The loop that a run is stuck in, and what does not change in it.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::observation::{Observation, as_code};
use crate::lab::findings::FindingKind;
use crate::lab::trace::copy::{ProbeId, ProbeKind, Update};
use crate::lab::trace::log::{LoggedValue, Moment, RunTimeline};
use crate::support::text::list;

/// A loop that has gone round less often may only be slow.
const FEWEST_ROUNDS: usize = 10;

/// A loop whose test stayed true to the end of a full log.
pub(crate) struct StuckLoop {
    probe: ProbeId,
    /// The times that it was tested in the second half of the log.
    tests: Vec<Moment>,
}

impl StuckLoop {
    /// A loop inside it may also be true each time, if it is left by `break`. So of all that are,
    /// the one that goes round least often is taken.
    pub(crate) fn find(timeline: &RunTimeline) -> Option<Self> {
        if !timeline.is_cut_short() {
            return None;
        }
        let mut tests_by_loop: BTreeMap<ProbeId, Vec<Moment>> = BTreeMap::new();
        for moment in timeline.end() / 2..timeline.end() {
            if timeline.probe(moment).is_loop() {
                let probe = timeline.probe_id(moment);
                tests_by_loop.entry(probe).or_default().push(moment);
            }
        }
        let mut loops = Vec::new();
        for (probe, tests) in tests_by_loop {
            let stays_true = tests
                .iter()
                .all(|&test| timeline.value(test) == LoggedValue::Truth(true));
            if stays_true && tests.len() >= FEWEST_ROUNDS {
                loops.push(Self { probe, tests });
            }
        }
        loops.into_iter().min_by_key(|found| found.tests.len())
    }

    pub(crate) fn last_test(&self) -> Moment {
        self.tests[self.tests.len() - 1]
    }

    /// The loop itself, and then the lines that could end it.
    pub(crate) fn observations(&self, timeline: &RunTimeline) -> Vec<Observation> {
        let mut observations = vec![self.never_ends(timeline)];
        for read in timeline.values_read(self.last_test()) {
            observations.extend(self.assignments_to(timeline, read));
        }
        observations
    }

    /// `while (number <= n * n)`, with no `number++` in it.
    fn never_ends(&self, timeline: &RunTimeline) -> Observation {
        let mut names = Vec::new();
        for read in timeline.values_read(self.last_test()) {
            let name = as_code(&timeline.name_at(read));
            if !names.contains(&name) {
                names.push(name);
            }
        }
        let mut text = "It goes round this loop until it is stopped".to_string();
        if names.is_empty() {
            text += ". Nothing that runs in it ends it.";
        } else if self.stands_still(timeline) {
            let verb = if names.len() == 1 { "stays" } else { "stay" };
            text += &format!(
                ": {} {verb} the same, so its test stays true.",
                list(&names, 0)
            );
        } else {
            text += ". The values in its test change, but the test stays true.";
        }
        Observation::new(FindingKind::Loop, text, timeline.mark(self.last_test()))
    }

    /// Whether its test reads the same values each time.
    fn stands_still(&self, timeline: &RunTimeline) -> bool {
        self.tests
            .iter()
            .map(|&test| timeline.with_values(test))
            .all_equal()
    }

    /// The lines that could change a variable that the test reads.
    fn assignments_to(&self, timeline: &RunTimeline, read: Moment) -> Vec<Observation> {
        let ProbeKind::Get(variable) = timeline.probe(read).kind else {
            return Vec::new();
        };
        let mut observations = Vec::new();
        for (id, probe) in timeline.map.probes.iter().enumerate() {
            if probe.variable_set() == Some(variable) {
                observations.extend(self.about_an_assignment(timeline, id));
            }
        }
        observations
    }

    /// `None` for one that has nothing to do with the loop, such as `number = 1;` above it.
    fn about_an_assignment(&self, timeline: &RunTimeline, id: ProbeId) -> Option<Observation> {
        let test = &timeline.map.probes[self.probe];
        let assignment = &timeline.map.probes[id];
        let is_inside = test.is_around(&assignment.span);
        let is_further_down = assignment.span.file == test.span.file
            && assignment.span.bytes.start > test.span.bytes.start;
        if !is_inside && !is_further_down {
            return None;
        }
        if let Some(moment) = timeline.last_run(id, timeline.end())
            && moment > self.tests[0]
        {
            return Some(changes_in_vain(timeline, moment));
        }
        if is_inside {
            return Some(not_reached(timeline, id));
        }
        if assignment.update().is_some_and(Update::uses_old_value) {
            return Some(outside_the_loop(timeline, id));
        }
        None
    }
}

/// `number--;` in `while (number <= n * n)`.
fn changes_in_vain(timeline: &RunTimeline, assignment: Moment) -> Observation {
    let name = as_code(&timeline.probe(assignment).name);
    let text = format!("This line changes {name} in the loop.");
    Observation::new(FindingKind::Loop, text, timeline.mark(assignment))
}

/// `if (square[row][column] == 0) number++;`, once the walk meets only cells that are taken.
fn not_reached(timeline: &RunTimeline, assignment: ProbeId) -> Observation {
    let name = as_code(&timeline.map.probes[assignment].name);
    let text = format!("This line would change {name}, but it is not reached any more.");
    let mark = timeline.mark_probe(assignment, "not reached");
    let observation = Observation::new(FindingKind::Loop, text, mark);
    if let Some(branch) = timeline.map.branch_around(assignment)
        && let Some(test) = timeline.last_run(branch, timeline.end())
    {
        return observation.with([timeline.mark(test)]);
    }
    observation
}

/// ```text
/// while number <= n * n:
///     square[row][column] = number
/// number += 1
/// ```
fn outside_the_loop(timeline: &RunTimeline, assignment: ProbeId) -> Observation {
    let name = as_code(&timeline.map.probes[assignment].name);
    let text = format!("This line would change {name}, but it stands outside the loop.");
    let mark = timeline.mark_probe(assignment, "after the loop");
    Observation::new(FindingKind::Loop, text, mark)
}
