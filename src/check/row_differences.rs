//! Where a square differs from the one that was expected. Most large squares hardly do, which saves
//! the search for a mistake from looking at the other rows.

use crate::square::Grid;

pub(crate) struct RowDifferences<G: Grid> {
    pub(crate) expected: G,
    pub(crate) differing_rows: Vec<usize>,
}

impl<G: Grid> RowDifferences<G> {
    /// Both must have the same order.
    pub(crate) fn of(actual: &impl Grid, expected: G) -> Self {
        let differs = |&row: &usize| actual.row(row) != expected.row(row);
        let differing_rows = (0..actual.order()).filter(differs).collect();
        Self {
            expected,
            differing_rows,
        }
    }
}
