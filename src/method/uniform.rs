//! Bachet's and the knight's square by formula, at any odd order.
//!
//! Both walks break after every n numbers. So the number qn + t + 1 is at start + t × step +
//! q × shift, where the shift leads from the start of one run to the start of the next. Solving
//! those two equations, one for the row and one for the column, gives q and t for a cell.

use super::WalkRules;
use crate::square::{Cell, Grid, Offset, Place};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Uniform {
    pub(super) rules: WalkRules,
    shift: Offset,
    /// Multiplying by this divides by the equations' determinant, mod n.
    inverse: i64,
}

impl Uniform {
    /// The determinant must be ±1 or ±2, as it is for both walks.
    pub(super) fn new(rules: WalkRules) -> Self {
        let shift = rules.when_blocked.plus(rules.step.times(-1));
        let determinant = rules.step.down * shift.right - rules.step.right * shift.down;
        let half = (rules.n as i64 + 1) / 2;
        Self {
            rules,
            shift,
            inverse: determinant.signum() * if determinant.abs() == 2 { half } else { 1 },
        }
    }

    /// How many runs and how many steps make up a move.
    fn run_and_place(&self, by: Offset) -> (i64, i64) {
        let (n, step, shift) = (self.rules.n as i64, self.rules.step, self.shift);
        let divided = |number: i64| (number.rem_euclid(n) * self.inverse).rem_euclid(n);
        (
            divided(step.down * by.right - step.right * by.down),
            divided(by.down * shift.right - by.right * shift.down),
        )
    }
}

impl Grid for Uniform {
    fn order(&self) -> usize {
        self.rules.n
    }

    fn at(&self, cell: Cell) -> i64 {
        self.numbers_from(cell, 1)[0]
    }

    fn numbers_from(&self, first: Cell, length: usize) -> Vec<i64> {
        let n = self.rules.n as i64;
        let (mut run, mut place) =
            self.run_and_place(Place::of(self.rules.start).offset_to(Place::of(first)));
        let (more_runs, more_places) = self.run_and_place(Offset { down: 0, right: 1 });
        let wrapped = |sum: i64| if sum >= n { sum - n } else { sum };
        let next = |_| {
            let number = run * n + place + 1;
            (run, place) = (wrapped(run + more_runs), wrapped(place + more_places));
            number
        };
        (0..length).map(next).collect()
    }
}
