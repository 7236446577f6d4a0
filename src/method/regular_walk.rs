//! The square of a walk that is blocked after every n numbers, by formula, at any odd order.
//!
//! Such a walk is n *runs* of n numbers. Each run starts a fixed `shift` away from the one before.
//! So the number at some `place` in some `run`, both counted from 0, is `run × n + place + 1`, and
//! its cell is
//!
//! ```text
//! start + place × step + run × shift        (wrapping at the edges)
//! ```
//!
//! That is two equations, one for the row and one for the column. Solved for the run and the place
//! (by Cramer's rule), they give the number in the cell that is `offset` from the start:
//!
//! ```text
//! run   = cross_product(step, offset)  / determinant
//! place = cross_product(offset, shift) / determinant
//!
//! where determinant = cross_product(step, shift)
//! ```
//!
//! All of it is counted mod n, since the walk wraps.

use super::walk::WalkRules;
use crate::square::{Cell, Direction, Grid, Offset, Place};

#[derive(Clone, Copy, Debug)]
pub(super) struct RegularWalk {
    rules: WalkRules,
    shift: Offset,
    /// To multiply by this is to divide by the equations' determinant, when counting mod n.
    inverse: i64,
}

/// So many runs and so many places further on in the walk. Both are from 0 to n − 1.
#[derive(Clone, Copy)]
struct Distance {
    runs: i64,
    places: i64,
}

impl RegularWalk {
    pub(super) fn new(rules: WalkRules) -> Self {
        // The n − 1 steps of a run go as far as one step back, since n steps go right round.
        let shift = rules.when_blocked.plus(rules.step.times(-1));
        let determinant = cross_product(rules.step, shift);
        let inverse = inverse_of(determinant, rules.n as i64);
        Self {
            rules,
            shift,
            inverse,
        }
    }

    /// How far on in the walk a move by `offset` leads, by the formulas at the top of this file.
    fn distance(&self, offset: Offset) -> Distance {
        Distance {
            runs: self.divided_by_determinant(cross_product(self.rules.step, offset)),
            places: self.divided_by_determinant(cross_product(offset, self.shift)),
        }
    }

    fn divided_by_determinant(&self, number: i64) -> i64 {
        let n = self.rules.n as i64;
        (number.rem_euclid(n) * self.inverse).rem_euclid(n)
    }

    fn distance_from_start(&self, cell: Cell) -> Distance {
        self.distance(Place::of(self.rules.start).offset_to(Place::of(cell)))
    }

    fn number_at(&self, from_start: Distance) -> i64 {
        from_start.runs * self.rules.n as i64 + from_start.places + 1
    }
}

/// The number that gives 1 when multiplied by `determinant`, counting mod n. At order 5, it is 3
/// for 2, since 2 × 3 = 6 leaves 1.
///
/// The determinant must be ±1 or ±2. Those have such a number at every odd order.
fn inverse_of(determinant: i64, n: i64) -> i64 {
    match determinant {
        2 => (n + 1) / 2,
        -2 => -(n + 1) / 2,
        one_or_minus_one => one_or_minus_one,
    }
}

fn cross_product(a: Offset, b: Offset) -> i64 {
    a.down * b.right - a.right * b.down
}

/// `(a + b) % n` for two numbers below n, without the time that a division takes.
fn add_and_wrap(a: i64, b: i64, n: i64) -> i64 {
    if a + b >= n { a + b - n } else { a + b }
}

impl Grid for RegularWalk {
    fn order(&self) -> usize {
        self.rules.n
    }

    fn at(&self, cell: Cell) -> i64 {
        self.number_at(self.distance_from_start(cell))
    }

    /// A fast path that equals `at` for each cell. Each cell is the same distance on from the last.
    fn numbers_from(&self, first: Cell, length: usize) -> Vec<i64> {
        let n = self.rules.n as i64;
        let to_next_cell = self.distance(Direction::Right.offset());
        let mut here = self.distance_from_start(first);
        let mut numbers = vec![0; length];
        for number in &mut numbers {
            *number = self.number_at(here);
            here.runs = add_and_wrap(here.runs, to_next_cell.runs, n);
            here.places = add_and_wrap(here.places, to_next_cell.places, n);
        }
        numbers
    }
}
