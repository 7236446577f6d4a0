//! The first placement that a square proves wrong.
//!
//! A number is confirmed if it is in its cell and nowhere else. If it is absent and a later number
//! is in its cell, it may have been placed correctly and then overwritten, so it is not blamed.

use super::attempt::in_place;
use crate::check::{NumberCounts, RowDifferences};
use crate::method::{Placement, Siamese};
use crate::square::{Cell, Grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    pub(crate) square: Siamese,
    /// What the method does with the number.
    pub(crate) expected: Placement,
    /// What the square has in that cell.
    pub(crate) holds: i64,
    /// The first wrong cell that holds the number.
    pub(crate) found: Option<Cell>,
    /// How many earlier numbers were overwritten.
    pub(crate) unconfirmed: usize,
    /// Whether the orientation is only the one that the square is least unlike.
    pub(crate) is_orientation_guessed: bool,
}

impl Mistake {
    /// `None` if the square does not differ from the method's square.
    pub(crate) fn find(
        actual: &impl Grid,
        comparison: &RowDifferences<Siamese>,
        counts: &NumberCounts,
    ) -> Option<Self> {
        let square = comparison.expected;
        let (number, found) = first_wrong(actual, comparison, counts)?;
        let expected = square.placement(number);
        let unconfirmed = counts.missing_before(number);
        Some(Self {
            square,
            expected,
            holds: actual.at(expected.cell),
            found,
            unconfirmed,
            is_orientation_guessed: false,
        })
    }
}

/// A number that is proved wrong, and the wrong cell that holds it, if that is the proof.
type Proof = (u64, Option<Cell>);

/// The proof for the smallest number. Going through the cells, not the numbers, needs no table of
/// where each number is.
fn first_wrong(
    actual: &impl Grid,
    comparison: &RowDifferences<Siamese>,
    counts: &NumberCounts,
) -> Option<Proof> {
    let square = comparison.expected;
    let mut first: Option<Proof> = None;
    for &row in &comparison.differing_rows {
        let (theirs, right) = (actual.row(row), square.row(row));
        for column in (0..theirs.len()).filter(|&column| theirs[column] != right[column]) {
            let (cell, held, owner) = (
                Cell::new(row, column),
                theirs[column] as u64,
                right[column] as u64,
            );
            if first.is_some_and(|(number, _)| number < held.min(owner)) {
                continue;
            }
            let is_stray =
                counts.in_range(theirs[column]) && !is_mistyped(actual, square, cell, held, owner);
            let may_be_overwritten = is_stray && held > owner;
            let proofs = [
                is_stray.then_some((held, Some(cell))),
                (!may_be_overwritten).then_some((owner, None)),
            ];
            // For one number, a wrong cell that holds it says more than its own cell does.
            let proofs = first.into_iter().chain(proofs.into_iter().flatten());
            first = proofs.min_by_key(|&(number, found)| (number, found.is_none()));
        }
    }
    first
}

/// Whether `cell` is merely mistyped: `held` is also in its own cell, did not bump into this one,
/// and the walk is right on both sides of `owner`. Then `owner` is at fault, not `held`.
fn is_mistyped(actual: &impl Grid, square: Siamese, cell: Cell, held: u64, owner: u64) -> bool {
    let neighbours = [owner - 1, owner + 1].into_iter();
    let mut neighbours = neighbours.filter(|number| (1..=square.order.cells()).contains(number));
    in_place(actual, square, held)
        && square.blocked_cell(held) != Some(cell)
        && neighbours.all(|number| in_place(actual, square, number))
}
