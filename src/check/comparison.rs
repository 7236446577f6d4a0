//! Where a square differs from the method's. Most large squares hardly do, which saves the census
//! and the search for a mistake from looking at the other rows.

use crate::method::Siamese;
use crate::square::Grid;

pub(super) struct Comparison {
    pub(super) square: Siamese,
    pub(super) differing_rows: Vec<usize>,
}

impl Comparison {
    /// `grid` and `square` must have the same order.
    pub(super) fn of(grid: &impl Grid, square: Siamese) -> Self {
        let differs = |&row: &usize| grid.row(row) != square.row(row);
        Self { square, differing_rows: (0..grid.order()).filter(differs).collect() }
    }
}
