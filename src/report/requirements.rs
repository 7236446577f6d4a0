//! What a square must be, beyond magic, to pass: `--normal`, `--order` and `--method`.

use super::whose_square::WhoseSquare;
use crate::check::Verdict;
use crate::method::{MethodName, Orientation};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Requirements {
    pub(crate) normal: bool,
    pub(crate) order: Option<usize>,
    pub(crate) method: Option<MethodName>,
    /// Only the last square of an input counts.
    pub(crate) last: bool,
}

/// A requirement that a square does not meet. Each holds what was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unmet {
    Normal,
    Order(usize),
    /// The method builds no square of this order.
    OrderOfMethod(MethodName),
    /// The square is the Siamese method's, but in the orientation `found`.
    Orientation {
        wanted: MethodName,
        found: Orientation,
    },
    Method(MethodName),
}

impl Requirements {
    /// Whether a square passes.
    pub(super) fn are_met(self, verdict: &Verdict, whose: &WhoseSquare) -> bool {
        verdict.is_magic() && self.unmet(verdict, whose).is_empty()
    }

    pub(super) fn unmet(self, verdict: &Verdict, whose: &WhoseSquare) -> Vec<Unmet> {
        let n = verdict.order();
        let mut unmet = Vec::new();
        if self.normal && !verdict.counts.is_normal() {
            unmet.push(Unmet::Normal);
        }
        if let Some(wanted) = self.order
            && wanted != n
        {
            unmet.push(Unmet::Order(wanted));
        }
        if let Some(wanted) = self.method
            && whose.exact_method() != Some(wanted.resolved(n))
        {
            unmet.push(why_not_the_method(wanted, n, whose));
        }
        unmet
    }

    /// The method that is asked for at order `n`, with `auto` made definite.
    pub(super) fn method_at(self, n: usize) -> Option<MethodName> {
        self.method.map(|method| method.resolved(n))
    }
}

fn why_not_the_method(wanted: MethodName, n: usize, whose: &WhoseSquare) -> Unmet {
    if !wanted.orders().contains(n) {
        return Unmet::OrderOfMethod(wanted);
    }
    let wants_siamese = wanted.resolved(n).orientation().is_some();
    if wants_siamese && let Some(found) = whose.orientation {
        return Unmet::Orientation { wanted, found };
    }
    Unmet::Method(wanted)
}
