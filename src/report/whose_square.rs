//! Which method's square this is, or nearly is.

use crate::check::RowDifferences;
use crate::diagnose::{OrientationRanking, OtherMethodMatch};
use crate::method::{MethodName, Orientation, Siamese};
use crate::square::Grid;

/// Up to this order, every normal magic square is a Siamese one.
const LARGEST_WITH_ONE_METHOD: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct WhoseSquare {
    /// The orientation of the Siamese method that gives this very square.
    pub(super) orientation: Option<Orientation>,
    /// How it compares with another method's square: one that it is close to, or was to be.
    pub(super) other_method: Option<OtherMethodMatch>,
}

/// How a square of odd order compares with the Siamese method.
pub(super) struct BesideSiamese {
    pub(super) ranking: OrientationRanking,
    /// Where it differs from the orientation that it follows best.
    pub(super) differences: RowDifferences<Siamese>,
}

impl BesideSiamese {
    /// `None` at an even order.
    pub(super) fn of(actual: &impl Grid) -> Option<Self> {
        let ranking = OrientationRanking::of(actual)?;
        let differences = RowDifferences::of(actual, ranking.closest());
        Some(Self {
            ranking,
            differences,
        })
    }
}

impl WhoseSquare {
    /// `wanted` is the method that `--method` asks for.
    pub(super) fn of(
        actual: &impl Grid,
        siamese: Option<&BesideSiamese>,
        wanted: Option<MethodName>,
    ) -> Self {
        Self {
            orientation: siamese.and_then(|siamese| exact_orientation(siamese, wanted)),
            other_method: other_method(actual, siamese, wanted),
        }
    }

    /// The method whose very square this is. If several give it, it is the one that was asked for.
    pub(super) fn exact_method(&self) -> Option<MethodName> {
        match &self.other_method {
            Some(other) if other.is_exact() && !other.is_turned => Some(other.method),
            _ => self.orientation.map(MethodName::Siamese),
        }
    }

    pub(super) fn turned_from(&self) -> Option<MethodName> {
        match &self.other_method {
            Some(other) if other.is_exact() && other.is_turned => Some(other.method),
            _ => None,
        }
    }
}

fn exact_orientation(siamese: &BesideSiamese, wanted: Option<MethodName>) -> Option<Orientation> {
    if !siamese.differences.differing_rows.is_empty() {
        return None;
    }
    let closest = siamese.differences.expected;
    // At order 1 the orientations are all one square, and the one asked for is the answer.
    if closest.order() == 1
        && let Some(MethodName::Siamese(wanted)) = wanted
    {
        return Some(wanted);
    }
    Some(closest.orientation)
}

/// The method other than the Siamese to compare the square with: one whose square it nearly is, or
/// else the one that was asked for, however far off the square is.
fn other_method(
    actual: &impl Grid,
    siamese: Option<&BesideSiamese>,
    wanted: Option<MethodName>,
) -> Option<OtherMethodMatch> {
    let is_nearly_siamese = siamese.is_some_and(|siamese| siamese.ranking.is_strong());
    let may_be_another = actual.order() > LARGEST_WITH_ONE_METHOD && !is_nearly_siamese;
    if may_be_another && let Some(found) = OtherMethodMatch::find(actual) {
        return Some(found);
    }
    match wanted? {
        MethodName::Siamese(_) => None,
        other => OtherMethodMatch::to(actual, other),
    }
}
