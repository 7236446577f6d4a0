//! Which slips are worth trying, given the walk that a square shows.
//!
//! There are some two thousand candidates in each of eight orientations, and most can be ruled out
//! unseen: a wrong step does not put 1 in another cell, and a wrong start does not change the step.
//! A test runs every candidate, to check that none is ruled out for a square that it prints.

use super::change::Change;
use super::observed::{ObservedWalk, rare_moves};
use super::ranking::is_in_place;
use super::slips::Slip;
use crate::check::NumberCounts;
use crate::method::{Orientation, Siamese};
use crate::pseudocode::Purpose;
use crate::square::{Cell, Grid, Offset, Order};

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
    /// The orientation that has most of the numbers 1 to n where the square has them.
    first_run: Option<Siamese>,
    /// Whether that orientation also has n + 1, the first number to be blocked, where it is.
    is_blocked_rightly: bool,
    /// Whether it also has the two numbers after the corner where they are. One is not enough, since
    /// an index past the end of a row can reach the right cell by way of the next row.
    leaves_the_corner_rightly: bool,
}

impl Clues {
    pub(super) fn of(
        actual: &impl Grid,
        order: Order,
        counts: &NumberCounts,
        walk: &ObservedWalk,
    ) -> Self {
        if actual.order() < SMALLEST_WITH_A_PATTERN {
            return Self::default();
        }
        let first_run = owner_of_the_first_run(actual, order);
        let mut is_blocked_rightly = false;
        let mut leaves_the_corner_rightly = false;
        if let Some(square) = first_run {
            let first_blocked = order.get() as u64 + 1;
            is_blocked_rightly = is_in_place(actual, square, first_blocked);
            let corner = number_in_the_corner(order.get()) as u64;
            leaves_the_corner_rightly =
                is_in_place(actual, square, corner + 1) && is_in_place(actual, square, corner + 2);
        }
        Self {
            cell_of_one: walk.cell_of(1),
            diagonal: diagonal_step(walk),
            is_erratic: counts.is_normal() && rare_moves(actual) > MOST_RARE_MOVES,
            first_run,
            is_blocked_rightly,
            leaves_the_corner_rightly,
        }
    }

    /// Whether a program for the `expected` square might print this one, if it has just this slip.
    pub(super) fn allow(&self, slip: &Slip, expected: Siamese) -> bool {
        self.moves_allow(slip.purpose, expected)
            && self.first_run_allows(slip.purpose, expected)
            && !self.would_have_shown(slip, expected)
    }

    /// Whether the square gets something right that this slip would have spoilt. It holds even if
    /// the program has a second slip, unless by a rare chance that one undoes the first.
    pub(super) fn would_have_shown(&self, slip: &Slip, expected: Siamese) -> bool {
        if self.first_run != Some(expected) {
            return false;
        }
        // A move that is some cells off shows the first time it is made. Other slips may hide.
        let is_cells_off = slip.change == Change::AnyMove;
        let steps_rightly = self.diagonal == Some(expected.orientation.diagonal());
        match slip.purpose {
            Purpose::Start => self.cell_of_one == Some(expected.cell_of(1)),
            // On its way to n + 1, the walk has stepped, and has wrapped at both edges.
            Purpose::Advance | Purpose::EdgeMove => self.is_blocked_rightly,
            Purpose::Step => self.is_blocked_rightly || (is_cells_off && steps_rightly),
            Purpose::BlockedMove => is_cells_off && self.is_blocked_rightly,
            Purpose::CornerMove => {
                is_cells_off && self.is_blocked_rightly && self.leaves_the_corner_rightly
            }
            _ => false,
        }
    }

    /// Few slips can give a program the first run of another orientation than its own.
    fn first_run_allows(&self, purpose: Purpose, expected: Siamese) -> bool {
        let Some(seen) = self.first_run else {
            return true;
        };
        if seen == expected {
            return true;
        }
        match purpose {
            // One slip can alter the start or the step, but then the other must be alike already.
            Purpose::Start => seen.orientation.diagonal() == expected.orientation.diagonal(),
            Purpose::Step => seen.cell_of(1) == expected.cell_of(1),
            // These move every number on its way to the page.
            Purpose::Array | Purpose::Print => true,
            _ => false,
        }
    }

    /// Whether a slip with this purpose fits where 1 is, and the moves from each number to the next.
    fn moves_allow(&self, purpose: Purpose, expected: Siamese) -> bool {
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

/// Whether the square, which agrees with only so many writes of the right program, leaves the method
/// before this slip's statements first run. Then the slip cannot be the reason.
pub(super) fn comes_too_late(slip: &Slip, agreed: usize, n: usize) -> bool {
    first_needed_after(slip.purpose, n).is_some_and(|number| agreed < number)
}

/// The number that a right program has placed when it first makes a move with this purpose. `None`
/// for the statements that take part from the beginning.
pub(super) fn first_needed_after(purpose: Purpose, n: usize) -> Option<usize> {
    match purpose {
        Purpose::BlockedMove => Some(n),
        Purpose::CornerMove => Some(number_in_the_corner(n)),
        _ => None,
    }
}

/// The middle run ends in the corner: with 15, at order 5.
fn number_in_the_corner(n: usize) -> usize {
    (n / 2 + 1) * n
}

/// The orientation that has more than half of the numbers 1 to n where the square has them.
fn owner_of_the_first_run(actual: &impl Grid, order: Order) -> Option<Siamese> {
    let n = order.get();
    for orientation in Orientation::ALL {
        let square = Siamese::new(orientation, order);
        let in_place = (1..=n as u64).filter(|&number| is_in_place(actual, square, number));
        if 2 * in_place.count() > n {
            return Some(square);
        }
    }
    None
}

/// The walk's usual step, if that goes to one of the four cells that touch by a corner.
fn diagonal_step(walk: &ObservedWalk) -> Option<Offset> {
    let step = walk.step()?;
    let is_diagonal = step.down.abs() == 1 && step.right.abs() == 1;
    if is_diagonal { Some(step) } else { None }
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
