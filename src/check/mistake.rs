//! The first placement that a square proves wrong.
//!
//! A number is confirmed if it is in its cell and nowhere else. If it is absent and a later number
//! is in its cell, it may have been placed correctly and then overwritten, so it is not blamed.

use super::cause::{self, Cause};
use super::census::Census;
use super::walk::in_place;
use crate::siamese::{Placement, Siamese};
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
    pub(crate) cause: Option<Cause>,
}

impl Mistake {
    /// `None` if the grid is exactly `square`. Both must have the same order.
    pub(super) fn find(grid: &impl Grid, square: Siamese, census: &Census) -> Option<Self> {
        let (number, found) = first_wrong(grid, square, census)?;
        let expected = square.placement(number);
        let unconfirmed = census.missing().take_while(|&missing| missing < number).count();
        let cause = cause::find(grid, square, census, expected, found);
        Some(Self { square, expected, holds: grid.at(expected.cell), found, unconfirmed, cause })
    }
}

/// The smallest number that some cell proves wrong, and the first wrong cell that holds it.
/// Going through the cells, not the numbers, needs no table of where each number is.
fn first_wrong(grid: &impl Grid, square: Siamese, census: &Census) -> Option<(u64, Option<Cell>)> {
    let mut first_stray: Option<(u64, Cell)> = None;
    let mut first_displaced: Option<u64> = None;
    for (row, (actual, right)) in grid.rows().zip(square.rows()).enumerate() {
        if actual == right {
            continue;
        }
        for column in (0..actual.len()).filter(|&column| actual[column] != right[column]) {
            let (cell, held, owner) =
                (Cell::new(row, column), actual[column] as u64, right[column] as u64);
            let is_stray =
                census.in_range(actual[column]) && !is_slip(grid, square, cell, held, owner);
            if is_stray && first_stray.is_none_or(|(first, _)| held < first) {
                first_stray = Some((held, cell));
            }
            let may_be_overwritten = is_stray && held > owner;
            if !may_be_overwritten && first_displaced.is_none_or(|first| owner < first) {
                first_displaced = Some(owner);
            }
        }
    }
    let number = first_stray.map(|(number, _)| number).into_iter().chain(first_displaced).min()?;
    Some((number, first_stray.filter(|&(stray, _)| stray == number).map(|(_, cell)| cell)))
}

/// Whether `cell` is merely mistyped: `held` is also in its own cell, did not bump into this one,
/// and the walk is right on both sides of `owner`. Then `owner` is at fault, not `held`.
fn is_slip(grid: &impl Grid, square: Siamese, cell: Cell, held: u64, owner: u64) -> bool {
    let neighbours = [owner - 1, owner + 1].into_iter();
    let mut neighbours = neighbours.filter(|number| (1..=square.order.cells()).contains(number));
    in_place(grid, square, held)
        && square.blocked_cell(held) != Some(cell)
        && neighbours.all(|number| in_place(grid, square, number))
}
