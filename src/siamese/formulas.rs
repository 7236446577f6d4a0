//! Where a number is, and what a cell holds, without walking there.
//!
//! The walk is n *runs* of n diagonal steps, with a move down between them. So the number
//! qn + t + 1 is at offset t of run q. In the usual orientation, with m = n div 2, that is
//! row (2q − t) mod n and column (m − q + t) mod n.

use super::Siamese;
use crate::square::{Cell, Grid};

impl Siamese {
    /// The cell of `number`, which is from 1 to n².
    pub(crate) fn cell_of(self, number: u64) -> Cell {
        let n = self.order.get() as u64;
        let (run, offset) = ((number - 1) / n, (number - 1) % n);
        let row = (2 * run + n - offset) % n;
        let column = (n / 2 + n - run + offset) % n;
        self.method.turn(Cell::new(row as usize, column as usize), n as usize)
    }

    pub(crate) fn number_at(self, cell: Cell) -> u64 {
        let (run, offset) = self.run_and_offset(cell);
        run * self.order.get() as u64 + offset + 1
    }

    pub(super) fn run_and_offset(self, cell: Cell) -> (u64, u64) {
        let usual = self.method.turn_back(cell, self.order.get());
        let (n, row, column) = (self.order.get() as u64, usual.row as u64, usual.column as u64);
        let run = (row + column + n - n / 2) % n;
        (run, (2 * run + n - row) % n)
    }

    /// The numbers of a row from left to right: a fast path that equals `number_at` for each cell.
    ///
    /// From one cell to the next, run and offset each change by a fixed amount modulo n. So two
    /// additions take the place of the divisions.
    pub(crate) fn row_numbers(self, row: usize) -> impl Iterator<Item = u64> {
        let n = self.order.get() as u64;
        let (run, mut offset) = self.run_and_offset(Cell::new(row, 0));
        let (next_run, next_offset) = self.run_and_offset(Cell::new(row, 1 % n as usize));
        let (base_step, offset_step) =
            ((next_run + n - run) % n * n, (next_offset + n - offset) % n);
        let mut base = run * n;
        let wrap = |sum: u64, limit: u64| if sum >= limit { sum - limit } else { sum };
        (0..n as usize).map(move |_| {
            let number = base + offset + 1;
            base = wrap(base + base_step, n * n);
            offset = wrap(offset + offset_step, n);
            number
        })
    }
}

impl Grid for Siamese {
    fn order(&self) -> usize {
        self.order.get()
    }

    fn at(&self, cell: Cell) -> i64 {
        self.number_at(cell) as i64
    }

    fn row(&self, row: usize) -> Vec<i64> {
        self.row_numbers(row).map(|number| number as i64).collect()
    }
}
