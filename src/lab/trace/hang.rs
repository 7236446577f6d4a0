//! The loop that a run is stuck in, and what does not change in it.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::observation::{Observation, as_code};
use super::probes::{ProbeId, ProbeKind};
use super::timeline::{LoggedValue, Moment, RunTimeline};
use crate::lab::findings::FindingKind;
use crate::support::text::list;

/// A loop whose test stayed true to the end of a full log.
pub(super) struct StuckLoop {
    pub(super) probe: ProbeId,
    /// The times that it was tested in the second half of the log.
    pub(super) tests: Vec<Moment>,
}

impl StuckLoop {
    /// A loop inside it may also be true each time, if it is left by `break`. So of all that are,
    /// the one that goes round least often is taken.
    pub(super) fn find(timeline: &RunTimeline) -> Option<Self> {
        const FEWEST_ROUNDS: usize = 10;
        if !timeline.is_cut_short() {
            return None;
        }
        let mut tests_by_loop: BTreeMap<ProbeId, Vec<Moment>> = BTreeMap::new();
        for moment in timeline.moments().skip(timeline.events.len() / 2) {
            if timeline.probe(moment).is_loop() {
                tests_by_loop
                    .entry(timeline.events[moment].probe)
                    .or_default()
                    .push(moment);
            }
        }
        let mut loops = Vec::new();
        for (probe, tests) in tests_by_loop {
            let stays_true = tests
                .iter()
                .all(|&test| timeline.events[test].value == LoggedValue::Truth(true));
            if stays_true && tests.len() >= FEWEST_ROUNDS {
                loops.push(Self { probe, tests });
            }
        }
        loops.into_iter().min_by_key(|found| found.tests.len())
    }

    fn last_test(&self) -> Moment {
        self.tests[self.tests.len() - 1]
    }

    /// Whether its test reads the same values each time.
    pub(super) fn stands_still(&self, timeline: &RunTimeline) -> bool {
        self.tests
            .iter()
            .map(|&test| timeline.with_values(test))
            .all_equal()
    }

    pub(super) fn observations(&self, timeline: &RunTimeline) -> Vec<Observation> {
        let last = self.last_test();
        let read = timeline.values_read(last);
        let names: Vec<String> = read
            .iter()
            .map(|&moment| as_code(&timeline.name_at(moment)))
            .unique()
            .collect();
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
        let mut observations = vec![Observation::new(
            FindingKind::Loop,
            text,
            timeline.mark(last),
        )];
        for moment in read {
            observations.extend(self.assignments_to(timeline, moment));
        }
        observations
    }

    /// The lines that could change a variable of the test.
    fn assignments_to(&self, timeline: &RunTimeline, read: Moment) -> Vec<Observation> {
        let ProbeKind::Get(variable) = timeline.probe(read).kind else {
            return Vec::new();
        };
        let test = &timeline.map.probes[self.probe];
        let mut observations = Vec::new();
        for (id, probe) in timeline.map.probes.iter().enumerate() {
            let is_further_down = probe.stretch.file == test.stretch.file
                && probe.stretch.bytes.start > test.stretch.bytes.start;
            let is_inside = test
                .governs()
                .is_some_and(|all| all.contains(&probe.stretch));
            if probe.variable_set() != Some(variable) || !(is_further_down || is_inside) {
                continue;
            }
            let name = as_code(&probe.name);
            let last_run = timeline
                .last_run(id, timeline.events.len())
                .filter(|&at| at > self.tests[0]);
            let branch = timeline.map.branch_around(id);
            let last_choice =
                branch.and_then(|branch| timeline.last_run(branch, timeline.events.len()));
            let observation = if let Some(moment) = last_run {
                Observation::new(
                    FindingKind::Loop,
                    format!("This line changes {name} in the loop."),
                    timeline.mark(moment),
                )
            } else if is_inside {
                let text =
                    format!("This line would change {name}, but it is not reached any more.");
                Observation::new(
                    FindingKind::Loop,
                    text,
                    timeline.mark_probe(id, "not reached"),
                )
                .with(last_choice.map(|moment| timeline.mark(moment)))
            } else if probe.update().is_some_and(|update| update.uses_old_value()) {
                let text =
                    format!("This line would change {name}, but it stands outside the loop.");
                Observation::new(
                    FindingKind::Loop,
                    text,
                    timeline.mark_probe(id, "after the loop"),
                )
            } else {
                continue;
            };
            observations.push(observation);
        }
        observations
    }
}
