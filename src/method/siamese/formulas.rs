//! Where a number is, and what a cell holds, without walking there.
//!
//! The walk is n *runs* of n diagonal steps, with a move down between them. So the number
//! qn + t + 1 is at place t of run q. In the usual orientation, with m = n div 2, that is
//! row (2q − t) mod n and column (m − q + t) mod n.

use super::Siamese;
use crate::square::{Cell, Grid};

impl Siamese {
    /// The cell of `number`, which is from 1 to n².
    pub(crate) fn cell_of(self, number: u64) -> Cell {
        let n = self.order.get() as u64;
        let (run, place) = ((number - 1) / n, (number - 1) % n);
        let row = (2 * run + n - place) % n;
        let column = (n / 2 + n - run + place) % n;
        self.orientation
            .turn(Cell::new(row as usize, column as usize), n as usize)
    }

    pub(crate) fn number_at(self, cell: Cell) -> u64 {
        let (run, place) = self.run_and_place(cell);
        run * self.order.get() as u64 + place + 1
    }

    /// The run that `cell` is in, and its place in that run. Both count from 0.
    pub(crate) fn run_and_place(self, cell: Cell) -> (u64, u64) {
        let usual = self.orientation.turn_back(cell, self.order.get());
        let (n, row, column) = (
            self.order.get() as u64,
            usual.row as u64,
            usual.column as u64,
        );
        let run = (row + column + n - n / 2) % n;
        (run, (2 * run + n - row) % n)
    }
}

impl Grid for Siamese {
    fn order(&self) -> usize {
        self.order.get()
    }

    fn at(&self, cell: Cell) -> i64 {
        self.number_at(cell) as i64
    }

    /// A fast path that equals `number_at` for each cell.
    ///
    /// From one cell to the next, run and place each change by 1 or 2. Until either wraps round,
    /// which is at most three times in a row, the numbers change by a fixed step.
    fn numbers_from(&self, first: Cell, length: usize) -> Vec<i64> {
        let n = self.order.get() as i64;
        let digits_at = |column: usize| {
            let (run, place) = self.run_and_place(Cell::new(first.row, column % n as usize));
            (run as i64, place as i64)
        };
        let change = |from: i64, to: i64| (to - from + n / 2).rem_euclid(n) - n / 2;
        let ((run_0, place_0), (run_1, place_1)) = (digits_at(0), digits_at(1));
        let (run_step, place_step) = (change(run_0, run_1), change(place_0, place_1));
        let cells_left =
            |at: i64, step: i64| 1 + if step > 0 { n - 1 - at } else { at } / step.abs().max(1);

        let mut numbers = Vec::with_capacity(length);
        while numbers.len() < length {
            let (run, place) = digits_at(first.column + numbers.len());
            let cells = cells_left(run, run_step).min(cells_left(place, place_step)) as usize;
            let (start, step) = (run * n + place + 1, run_step * n + place_step);
            numbers.extend(
                (0..cells.min(length - numbers.len())).map(|index| start + index as i64 * step),
            );
        }
        numbers
    }
}
