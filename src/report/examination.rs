//! The first look at a square, which every square gets, and the choice of which to diagnose.

use super::requirements::Requirements;
use super::whose_square::{BesideSiamese, WhoseSquare};
use crate::check::{NumberCounts, Sums, Verdict};
use crate::diagnose::{Cause, Diagnosis, WrongSquare};
use crate::method::MethodName;
use crate::square::Grid;
use crate::support::parallel::both;

pub(super) struct Examination {
    pub(super) required: Requirements,
    pub(super) verdict: Verdict,
    pub(super) whose: WhoseSquare,
    /// `None` at an even order.
    siamese: Option<BesideSiamese>,
}

impl Examination {
    pub(super) fn of(actual: &impl Grid, required: Requirements) -> Self {
        let n = actual.order();
        // Two jobs run side by side. Counting the numbers is one, since it takes about as long as
        // adding up the lines and comparing with the Siamese method together.
        let count = || NumberCounts::of(actual);
        let add_and_compare = || (Sums::of(actual), BesideSiamese::of(actual));
        let (counts, sums_and_siamese) = both(n * n, count, add_and_compare);
        let (sums, siamese) = sums_and_siamese;
        Self {
            required,
            verdict: Verdict::new(actual, sums, counts),
            whose: WhoseSquare::of(actual, siamese.as_ref(), required.method_at(n)),
            siamese,
        }
    }

    /// The first mistake and its causes. It is empty if there is nothing to explain.
    pub(super) fn diagnosis(&self, actual: &impl Grid) -> Diagnosis {
        if !self.needs_explaining() {
            return Diagnosis::default();
        }
        let wanted = self.required.method_at(actual.order());
        let wrong = WrongSquare {
            actual,
            verdict: &self.verdict,
            orientation: wanted.and_then(MethodName::orientation),
        };
        let Some(siamese) = &self.siamese else {
            return wrong.at_even_order();
        };
        let diagnosis = wrong.at_odd_order(&siamese.ranking, &siamese.differences);

        // A square that is nearly another method's has made no wrong Siamese step.
        let is_another_methods = self.whose.other_method.is_some() && wrong.orientation.is_none();
        let is_reproduced = diagnosis.causes.iter().any(Cause::is_exact);
        if is_another_methods && !is_reproduced {
            return Diagnosis::default();
        }
        diagnosis
    }

    fn needs_explaining(&self) -> bool {
        let n = self.verdict.order();
        let passes = self.required.are_met(&self.verdict, &self.whose);
        if n.is_multiple_of(2) {
            return !passes;
        }
        // At an odd order only the Siamese method's slips are known. A square that passes by its
        // sums may still show one, as when it counts from 0.
        let is_normal = self.verdict.counts.is_normal();
        match self.required.method_at(n) {
            Some(MethodName::Siamese(_)) => !(passes && is_normal),
            Some(_) => false,
            None => !(self.verdict.is_magic() && is_normal),
        }
    }
}
