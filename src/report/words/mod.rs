//! A report as sentences. Nothing is decided here, and no code reads these sentences back.
//!
//! `verdict` says whether the square passes and why not, `facts` what else is true of it, and
//! `advice` what to do about it.

mod advice;
mod facts;
mod verdict;

use super::Checked;

impl Checked {
    pub(crate) const IN_PROGRESS: &str = "It looks like one grid, printed after each step, so it \
        is not finished yet. To check only the finished grid, use --last.";

    /// Everything that there is to say about the square, a sentence or two at a time. The causes
    /// come last, after an empty line.
    pub(crate) fn sentences(&self) -> Vec<String> {
        let report = &self.report;
        let mut sentences = report.headline();
        for reason in report.reasons() {
            sentences.push(format!("  {reason}"));
        }
        sentences.extend(report.facts());
        sentences.extend(self.reading.how());
        if self.is_in_progress {
            sentences.push(Self::IN_PROGRESS.into());
        }
        if let Some(mistake) = report.mistake {
            sentences.push(mistake.sentence());
        }
        if let Some(fix) = report.advisable_fix() {
            sentences.push(fix.sentence());
        }
        if !report.causes().is_empty() {
            sentences.push(String::new());
            sentences.extend(report.cause_sentences());
        }
        sentences
    }
}
