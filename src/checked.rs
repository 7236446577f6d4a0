//! A square from a file together with its report: what `check` prints and the file view shows.

use crate::check::{Report, Requirements};
use crate::read::Reading;

#[derive(Clone, Debug)]
pub(crate) struct Checked {
    pub(crate) reading: Reading,
    pub(crate) report: Report,
}

impl Checked {
    pub(crate) fn new(reading: Reading, required: Requirements) -> Self {
        Self { report: Report::of(reading.square(), required), reading }
    }

    /// Everything that there is to say about the square, a sentence or two at a time.
    pub(crate) fn sentences(&self) -> Vec<String> {
        let report = &self.report;
        let reasons = report.reasons().into_iter().map(|reason| format!("  {reason}")).collect();
        [
            report.verdict(),
            reasons,
            report.facts(),
            report.advice(),
            Vec::from_iter(self.reading.how()),
        ]
        .concat()
    }
}
