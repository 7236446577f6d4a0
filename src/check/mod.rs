//! The one checker, for files and for finished constructions. It knows no method.
//!
//! Its findings are data: the sums, which numbers are there, the properties, and a fix. `report`
//! adds what `diagnose` finds, and turns it all into sentences.

mod fix;
mod number_counts;
mod properties;
mod reasons;
mod row_differences;
mod sums;

pub(crate) use fix::Fix;
pub(crate) use number_counts::NumberCounts;
pub(crate) use properties::Property;
pub(crate) use reasons::{Reason, Witness};
pub(crate) use row_differences::RowDifferences;
pub(crate) use sums::Sums;

use crate::square::{Grid, Line, magic_constant};

#[derive(Clone, Debug)]
pub(crate) struct Verdict {
    pub(crate) sums: Sums,
    pub(crate) counts: NumberCounts,
    pub(crate) properties: Vec<Property>,
}

impl Verdict {
    /// The sums and the counts are passed in, since they can be worked out side by side.
    pub(crate) fn new(actual: &impl Grid, sums: Sums, counts: NumberCounts) -> Self {
        Self {
            properties: Property::of(actual, &sums),
            sums,
            counts,
        }
    }

    pub(crate) fn order(&self) -> usize {
        self.sums.rows.len()
    }

    /// The sum that every line should have. It decides which lines are blamed, never the verdict.
    pub(crate) fn target(&self, is_meant_to_be_normal: bool) -> i128 {
        if let Some(constant) = self.sums.constant() {
            return constant;
        }
        let (n, commonest) = (self.order(), self.sums.commonest());
        let agreeing = Line::all(n)
            .filter(|&line| self.sums.line(line) == commonest)
            .count();
        let different_in_range = n * n - self.counts.extras().len();
        let looks_normal = 2 * different_in_range > n * n - self.counts.times(0);
        let is_a_minority = 2 * agreeing <= Line::count(n);
        if is_meant_to_be_normal || (looks_normal && is_a_minority) {
            magic_constant(n)
        } else {
            commonest
        }
    }
}
