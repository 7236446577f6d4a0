//! The squares of an input, each with its report: what `check` prints and the file view shows.

use std::io::Read;

use super::{Report, Requirements};
use crate::read::{ReadError, Reading, read};
use crate::square::{Grid, Square};

#[derive(Clone, Debug)]
pub(crate) struct Checked {
    pub(crate) reading: Reading,
    pub(crate) report: Report,
    /// Whether the next square is this one after one more step of the program that printed both.
    pub(crate) is_stage: bool,
}

pub(crate) fn checked_squares<'a>(
    input: impl Read + 'a,
    required: Requirements,
) -> impl Iterator<Item = Result<Checked, ReadError>> + 'a {
    let mut readings = read(input, required.order).peekable();
    let mut follows_a_stage = false;
    std::iter::from_fn(move || {
        let next = if required.last {
            readings.by_ref().last()
        } else {
            readings.next()
        };
        let after = readings.peek().and_then(|after| after.as_ref().ok());
        Some(next?.map(|reading| {
            let is_stage = after
                .is_some_and(|after| is_stage(reading.square(), after.square(), follows_a_stage));
            follows_a_stage = is_stage;
            let report = if is_stage {
                Report::undiagnosed
            } else {
                Report::of
            };
            Checked {
                report: report(reading.square(), required),
                reading,
                is_stage,
            }
        }))
    })
}

/// The first stage holds at most the number 1. Each stage after it has one new, larger number, or
/// none if that was written outside the grid.
fn is_stage(square: &Square, after: &Square, follows_a_stage: bool) -> bool {
    let numbers = || square.rows().flatten();
    if square.order() != after.order() || !(follows_a_stage || numbers().all(|number| number <= 1))
    {
        return false;
    }
    let mut changes = numbers()
        .zip(after.rows().flatten())
        .filter(|(old, new)| old != new);
    match (changes.next(), changes.next()) {
        (Some((_, new)), None) => {
            numbers().all(|number| number < new) && numbers().any(|number| number <= 0)
        }
        (None, _) => follows_a_stage,
        _ => false,
    }
}

impl Checked {
    pub(crate) const STAGE: &str = "It looks like one grid, printed after each step, so it is not finished yet. To check only the finished grid, use --last.";

    pub(crate) fn new(reading: Reading, required: Requirements) -> Self {
        Self {
            report: Report::of(reading.square(), required),
            reading,
            is_stage: false,
        }
    }

    /// Everything that there is to say about the square, a sentence or two at a time. The causes
    /// come last, after an empty line.
    pub(crate) fn sentences(&self) -> Vec<String> {
        let report = &self.report;
        let mut sentences = report.headline();
        sentences.extend(
            report
                .reasons()
                .into_iter()
                .map(|reason| format!("  {reason}")),
        );
        sentences.extend(report.facts());
        sentences.extend(self.reading.how());
        sentences.extend(self.is_stage.then(|| Self::STAGE.into()));
        sentences.extend(report.mistake.map(|mistake| mistake.sentence()));
        sentences.extend(report.advisable_fix().map(|fix| fix.sentence()));
        let causes = report.cause_sentences();
        sentences.extend((!causes.is_empty()).then(String::new));
        sentences.extend(causes);
        sentences
    }
}
