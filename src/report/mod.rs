//! Everything that is found out about a square: the verdict of `check`, and the findings of
//! `diagnose`. `words` turns them into the sentences of the screen and of every output format.

mod checked;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use checked::{Checked, checked_squares};

use crate::check::{Fix, NumberCounts, RowDifferences, Sums, Verdict};
use crate::diagnose::{
    Cause, Diagnosis, Mistake, OrientationRanking, OtherMethodMatch, WrongSquare,
};
use crate::method::{MethodName, Orientation, Siamese};
use crate::square::{Grid, Line, Square};
use crate::support::parallel::both;

const MOST_CAUSES: usize = 3;

/// What a square must be, beyond magic, to pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Requirements {
    pub(crate) normal: bool,
    pub(crate) order: Option<usize>,
    pub(crate) method: Option<MethodName>,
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
    pub(crate) method: Option<Orientation>,
    /// How the square compares with that of another method: one that it is close to, or was to be.
    pub(crate) resemblance: Option<OtherMethodMatch>,
    pub(crate) fix: Option<Fix>,
    pub(crate) mistake: Option<Mistake>,
    /// All that fit, the likeliest first.
    pub(crate) all_causes: Vec<Cause>,
}

/// Checks a square, in time proportional to its number of cells.
pub fn check(square: &Square) -> Report {
    Report::of(square, Requirements::default())
}

/// `wanted` is a method other than the Siamese that `--method` asks for.
fn resemblance(
    actual: &impl Grid,
    likeness: Option<&OrientationRanking>,
    wanted: Option<MethodName>,
) -> Option<OtherMethodMatch> {
    // At order 3 every magic square is a Siamese one.
    let may_be_another = actual.order() > 3 && !likeness.is_some_and(OrientationRanking::is_strong);
    let found = may_be_another
        .then(|| OtherMethodMatch::find(actual))
        .flatten();
    found.or_else(|| OtherMethodMatch::to(actual, wanted?))
}

impl Report {
    pub(crate) fn of(actual: &impl Grid, required: Requirements) -> Self {
        Self::new(actual, required, true)
    }

    /// The report on a square that this program has built, whose making needs no explaining.
    pub(crate) fn of_construction(actual: &impl Grid) -> Self {
        Self::undiagnosed(
            actual,
            Requirements {
                normal: true,
                ..Requirements::default()
            },
        )
    }

    /// The report on a square that is known to be unfinished, so that it needs no explaining.
    fn undiagnosed(actual: &impl Grid, required: Requirements) -> Self {
        Self::new(actual, required, false)
    }

    fn new(actual: &impl Grid, required: Requirements, wants_diagnosis: bool) -> Self {
        let likeness = OrientationRanking::of(actual);
        let count_numbers = || {
            let comparison = likeness
                .as_ref()
                .map(|likeness| RowDifferences::of(actual, likeness.closest()));
            let counts = comparison.as_ref().map_or_else(
                || NumberCounts::of(actual),
                |made| NumberCounts::by_differences(actual, made),
            );
            (comparison, counts)
        };
        let (sums, (comparison, counts)) =
            both(actual.order().pow(2), || Sums::of(actual), count_numbers);
        let verdict = Verdict::new(actual, sums, counts);

        let n = actual.order();
        let wanted = required.method.map(|recipe| recipe.resolved(n));
        let orientation = if let Some(MethodName::Siamese(method)) = wanted {
            Some(method)
        } else {
            None
        };
        let exact = comparison
            .as_ref()
            .filter(|made| made.differing_rows.is_empty());
        // At order 1 the orientations are all one square, and the one asked for is the answer.
        let method = exact.map(|made| {
            orientation
                .filter(|_| n == 1)
                .unwrap_or(made.expected.orientation)
        });
        let resemblance = resemblance(
            actual,
            likeness.as_ref(),
            wanted.filter(|_| orientation.is_none()),
        );
        let mut report = Self {
            required,
            verdict,
            target: 0,
            method,
            resemblance,
            fix: None,
            mistake: None,
            all_causes: Vec::new(),
        };

        if wants_diagnosis {
            let Diagnosis { mistake, causes } =
                report.diagnosis(actual, likeness.zip(comparison), orientation);
            (report.mistake, report.all_causes) = (mistake, causes);
        }
        let is_explained = report.mistake.is_some() || !report.all_causes.is_empty();
        report.target = report
            .verdict
            .target(required.normal || wanted.is_some() || is_explained);
        report.fix = Fix::find(actual, &report.verdict, report.target).filter(|_| wants_diagnosis);
        report
    }

    /// `closest` is there at an odd order. `orientation` is the one that `--method` asks for.
    fn diagnosis(
        &self,
        actual: &impl Grid,
        closest: Option<(OrientationRanking, RowDifferences<Siamese>)>,
        orientation: Option<Orientation>,
    ) -> Diagnosis {
        let patient = WrongSquare {
            actual,
            verdict: &self.verdict,
            orientation,
        };
        let wants_another_method = self.required.method.is_some() && orientation.is_none();
        let diagnosis = match closest {
            _ if self.passes() && self.is_normal() => return Diagnosis::default(),
            None if self.passes() => return Diagnosis::default(),
            None => return patient.at_even_order(),
            Some(_)
                if wants_another_method
                    || (self.is_magic() && self.is_normal() && orientation.is_none()) =>
            {
                return Diagnosis::default();
            }
            Some((likeness, comparison)) => patient.at_odd_order(&likeness, &comparison),
        };
        // A square that is nearly another method's has made no wrong Siamese step.
        let is_reproduced = diagnosis.causes.iter().any(|cause| cause.is_exact());
        if self.resemblance.is_some() && orientation.is_none() && !is_reproduced {
            Diagnosis::default()
        } else {
            diagnosis
        }
    }

    /// The method whose very square this is. If several give it, it is the one that was asked for.
    pub(crate) fn construction(&self) -> Option<MethodName> {
        let other = self
            .resemblance
            .as_ref()
            .filter(|found| found.is_exact() && !found.is_turned);
        other
            .map(|found| found.method)
            .or(self.method.map(MethodName::Siamese))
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
    pub fn method(&self) -> Option<Orientation> {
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
