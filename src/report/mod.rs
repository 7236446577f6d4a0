//! Everything that is found out about a square, as data.
//!
//! A [`Report`] joins the verdict of `check`, the method whose square it is, what the user
//! required of it, and the findings of `diagnose`. `examination.rs` works those out. The sentences
//! come last, in `words/`, and serve the screen and every output format alike.

mod checked;
mod examination;
mod requirements;
#[cfg(test)]
mod tests;
mod whose_square;
mod words;

pub(crate) use checked::{Checked, checked_squares};
pub(crate) use requirements::Requirements;

use self::examination::Examination;
use self::requirements::Unmet;
use self::whose_square::WhoseSquare;
use crate::check::{Fix, Verdict};
use crate::diagnose::{Cause, Diagnosis, Mistake};
use crate::method::{MethodName, Orientation};
use crate::square::{Grid, Line, Square, magic_constant};

const MOST_CAUSES: usize = 3;

/// Everything that [`check`] found out about a square.
#[derive(Clone, Debug)]
pub struct Report {
    required: Requirements,
    pub(crate) verdict: Verdict,
    /// The sum that every line should have. It is kept, since each cell on screen asks for it.
    pub(crate) target: i128,
    whose: WhoseSquare,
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
        let examination = Examination::of(actual, required);
        let diagnosis = examination.diagnosis(actual);
        let target = target(&examination, &diagnosis);
        Self {
            required,
            fix: Fix::find(actual, &examination.verdict, target),
            verdict: examination.verdict,
            target,
            whose: examination.whose,
            mistake: diagnosis.mistake,
            all_causes: diagnosis.causes,
        }
    }

    /// The report on a square that this program has built, whose making needs no explaining.
    pub(crate) fn of_built(actual: &impl Grid) -> Self {
        let required = Requirements {
            normal: true,
            ..Requirements::default()
        };
        Self::without_diagnosis(actual, required)
    }

    fn without_diagnosis(actual: &impl Grid, required: Requirements) -> Self {
        let examination = Examination::of(actual, required);
        Self {
            required,
            target: target(&examination, &Diagnosis::default()),
            verdict: examination.verdict,
            whose: examination.whose,
            fix: None,
            mistake: None,
            all_causes: Vec::new(),
        }
    }

    /// Whether all rows, all columns and both diagonals have one sum.
    pub fn is_magic(&self) -> bool {
        self.verdict.is_magic()
    }

    /// Whether the square holds each of 1 to n² once.
    pub fn is_normal(&self) -> bool {
        self.verdict.counts.is_normal()
    }

    /// The sum of every line, if the square is magic.
    pub fn constant(&self) -> Option<i128> {
        self.verdict.sums.constant()
    }

    /// The orientation of the Siamese method whose square this is exactly.
    pub fn method(&self) -> Option<Orientation> {
        self.whose.orientation
    }

    /// The orientation of a Siamese square, if that is not the usual one and none was asked for.
    pub(crate) fn unasked_orientation(&self) -> Option<Orientation> {
        let orientation = self.whose.orientation?;
        if orientation == Orientation::Siamese || self.required.method.is_some() {
            return None;
        }
        Some(orientation)
    }

    /// The method whose square this has to be.
    pub(crate) fn required_method(&self) -> Option<MethodName> {
        self.required.method_at(self.order())
    }

    /// The method, Siamese or not, whose square this is exactly.
    pub(crate) fn exact_method(&self) -> Option<MethodName> {
        self.whose.exact_method()
    }

    /// The method, other than the Siamese, whose square this is when turned or mirrored.
    pub(crate) fn turned_from(&self) -> Option<MethodName> {
        self.whose.turned_from()
    }

    pub(crate) fn order(&self) -> usize {
        self.verdict.order()
    }

    /// The few that are worth naming.
    pub(crate) fn causes(&self) -> &[Cause] {
        let named = self.all_causes.len().min(MOST_CAUSES);
        &self.all_causes[..named]
    }

    fn unmet(&self) -> Vec<Unmet> {
        self.required.unmet(&self.verdict, &self.whose)
    }

    pub(crate) fn passes(&self) -> bool {
        self.required.are_met(&self.verdict, &self.whose)
    }

    pub(crate) fn sum(&self, line: Line) -> i128 {
        self.verdict.sums.line(line)
    }

    pub(crate) fn is_wrong(&self, line: Line) -> bool {
        self.sum(line) != self.target
    }

    /// The fix, unless it would only hide a slip that is known to be somewhere else.
    pub(crate) fn advisable_fix(&self) -> Option<Fix> {
        let fix = self.fix?;
        let is_slip_known = self.all_causes.iter().any(Cause::is_exact);
        let mends_the_mistake = self
            .mistake
            .is_some_and(|mistake| fix.touches(mistake.expected.cell));
        if is_slip_known && !mends_the_mistake {
            return None;
        }
        Some(fix)
    }
}

/// The sum that every line should have. It decides which lines are blamed, never the verdict.
fn target(examination: &Examination, diagnosis: &Diagnosis) -> i128 {
    let Examination {
        verdict, required, ..
    } = examination;
    // Whoever follows a method means to place 1 to n².
    let follows_a_method =
        required.method.is_some() || diagnosis.mistake.is_some() || !diagnosis.causes.is_empty();
    if !verdict.is_magic() && (required.normal || follows_a_method) {
        magic_constant(verdict.order())
    } else {
        verdict.likely_target()
    }
}
