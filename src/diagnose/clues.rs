//! Which slips are worth trying, given the walk that a square shows.
//!
//! There are some two thousand candidates in each of eight orientations, and most can be ruled out
//! unseen: a wrong step does not put 1 in another cell, and a wrong start does not change the step.
//! A test runs every candidate, to check that none is ruled out for a square that it prints.

use super::observed::{ObservedWalk, rare_moves};
use crate::check::NumberCounts;
use crate::method::Siamese;
use crate::pseudocode::Purpose;
use crate::square::{Cell, Grid, Offset};

/// A smaller square has so few moves that a pattern in them may be chance.
const SMALLEST_WITH_A_PATTERN: usize = 5;
/// A program repeats nearly all its moves. Each swap of two cells makes four rare ones.
const MOST_RARE_MOVES: usize = 4;

/// What a square shows of the program behind it. The default rules out nothing.
#[derive(Default)]
pub(super) struct Clues {
    cell_of_one: Option<Cell>,
    /// The usual step, if it is one of the four diagonal ones.
    diagonal: Option<Offset>,
    /// No number is lost, but many moves are rare ones, as when cells are swapped or shuffled.
    is_erratic: bool,
}

impl Clues {
    pub(super) fn of(actual: &impl Grid, counts: &NumberCounts, walk: &ObservedWalk) -> Self {
        if actual.order() < SMALLEST_WITH_A_PATTERN {
            return Self::default();
        }
        let is_diagonal = |step: &Offset| step.down.abs() == 1 && step.right.abs() == 1;
        Self {
            cell_of_one: walk.cell_of(1),
            diagonal: walk.step().filter(is_diagonal),
            is_erratic: counts.is_normal() && rare_moves(actual) > MOST_RARE_MOVES,
        }
    }

    /// Whether a program for the `expected` square might print this one, if it has one slip, in the
    /// statements with this purpose.
    pub(super) fn allow(&self, purpose: Purpose, expected: Siamese) -> bool {
        // A wrong move when blocked can meet filled cells in ever new ways. So can a wrong start,
        // but that leaves the diagonal step to be seen.
        let may_start_wrongly = purpose == Purpose::Start && self.diagonal.is_some();
        let can_be_erratic = purpose == Purpose::BlockedMove || may_start_wrongly;
        if self.is_erratic && !can_be_erratic {
            return false;
        }

        // Nothing moves before 1 is placed, unless a wrong test sets it off.
        let starts_elsewhere = self
            .cell_of_one
            .is_some_and(|cell| cell != expected.cell_of(1));
        if starts_elsewhere && is_a_move(purpose) {
            return false;
        }

        // Only a move can turn the step, or printing that exchanges rows and columns.
        let right_diagonal = expected.orientation.diagonal();
        let is_turned = self.diagonal.is_some_and(|seen| seen != right_diagonal);
        if is_turned && !is_a_move(purpose) && purpose != Purpose::Print {
            return false;
        }
        true
    }
}

fn is_a_move(purpose: Purpose) -> bool {
    matches!(
        purpose,
        Purpose::Step
            | Purpose::Advance
            | Purpose::EdgeMove
            | Purpose::BlockedMove
            | Purpose::CornerMove
    )
}
