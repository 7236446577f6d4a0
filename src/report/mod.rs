//! Everything that is found out about a square: the verdict of `check`, and the findings of
//! `diagnose`. `words` turns them into the sentences of the screen and of every output format.

mod checked;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use checked::{Checked, checked_squares};

use crate::check::{Comparison, Fix, NumberCounts, Sums, Verdict};
use crate::diagnose::{Cause, Diagnosis, Likeness, Mistake, Patient};
use crate::method::Method;
use crate::parallel::both;
use crate::square::{Grid, Line, Square};

const MOST_CAUSES: usize = 3;

/// What a square must be, beyond magic, to pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Requirements {
    pub(crate) normal: bool,
    pub(crate) order: Option<usize>,
    pub(crate) method: Option<Method>,
    /// Only the last square of an input counts.
    pub(crate) last: bool,
}

/// Everything that [`check`] found out about a square.
#[derive(Clone, Debug)]
pub struct Report {
    required: Requirements,
    pub(crate) verdict: Verdict,
    /// The sum that every line should have. It is kept, since each cell on screen asks for it.
    pub(crate) target: i128,
    pub(crate) method: Option<Method>,
    pub(crate) fix: Option<Fix>,
    pub(crate) mistake: Option<Mistake>,
    /// All that fit, the likeliest first.
    pub(crate) all_causes: Vec<Cause>,
}

/// Checks a square, in time proportional to its number of cells.
pub fn check(square: &Square) -> Report {
    Report::of(square, Requirements::default())
}

impl Report {
    pub(crate) fn of(actual: &impl Grid, required: Requirements) -> Self {
        Self::new(actual, required, true)
    }

    /// The report on a square that is known to be unfinished, so that it needs no explaining.
    fn undiagnosed(actual: &impl Grid, required: Requirements) -> Self {
        Self::new(actual, required, false)
    }

    fn new(actual: &impl Grid, required: Requirements, wants_diagnosis: bool) -> Self {
        let likeness = Likeness::of(actual);
        let count_numbers = || {
            let comparison =
                likeness.as_ref().map(|likeness| Comparison::of(actual, likeness.closest()));
            let counts = comparison.as_ref().map_or_else(
                || NumberCounts::of(actual),
                |made| NumberCounts::by_differences(actual, made),
            );
            (comparison, counts)
        };
        let (sums, (comparison, counts)) =
            both(actual.order().pow(2), || Sums::of(actual), count_numbers);
        let verdict = Verdict::new(actual, sums, counts);

        let exact = comparison.as_ref().filter(|made| made.differing_rows.is_empty());
        // At order 1 the orientations are all one square, and the one asked for is the answer.
        let method = exact.map(|made| {
            required.method.filter(|_| actual.order() == 1).unwrap_or(made.expected.method)
        });
        let is_magic = verdict.sums.constant().is_some();
        let is_sound = is_magic
            && verdict.counts.is_normal()
            && required.method.is_none_or(|wanted| method == Some(wanted));

        let patient = Patient { actual, verdict: &verdict, method: required.method };
        let Diagnosis { mistake, causes } = match likeness.zip(comparison) {
            _ if is_sound || !wants_diagnosis => Diagnosis::default(),
            Some((likeness, comparison)) => patient.at_odd_order(&likeness, &comparison),
            None if is_magic && !required.normal && required.method.is_none() => {
                Diagnosis::default()
            }
            None => patient.at_even_order(),
        };
        let is_explained = mistake.is_some() || !causes.is_empty();
        let target = verdict.target(required.normal || required.method.is_some() || is_explained);
        let fix = Fix::find(actual, &verdict, target).filter(|_| wants_diagnosis);
        Self { required, verdict, target, method, fix, mistake, all_causes: causes }
    }

    /// Whether all rows, all columns and both diagonals have one sum.
    pub fn is_magic(&self) -> bool {
        self.constant().is_some()
    }

    /// Whether the square holds each of 1 to n² once.
    pub fn is_normal(&self) -> bool {
        self.verdict.counts.is_normal()
    }

    /// The sum of every line, if the square is magic.
    pub fn constant(&self) -> Option<i128> {
        self.verdict.sums.constant()
    }

    /// The orientation of the method whose square this is exactly.
    pub fn method(&self) -> Option<Method> {
        self.method
    }

    pub(crate) fn order(&self) -> usize {
        self.verdict.order()
    }

    pub(crate) fn causes(&self) -> &[Cause] {
        &self.all_causes[..self.all_causes.len().min(MOST_CAUSES)]
    }

    pub(crate) fn passes(&self) -> bool {
        self.is_magic() && self.unmet_requirements().is_empty()
    }

    pub(crate) fn sum(&self, line: Line) -> i128 {
        self.verdict.sums.line(line)
    }

    pub(crate) fn is_wrong(&self, line: Line) -> bool {
        self.sum(line) != self.target
    }
}
