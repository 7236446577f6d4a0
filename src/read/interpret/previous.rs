//! The last square that was read, and whether the numbers after it are its sums.

use std::{cell::OnceCell, collections::HashSet};

use super::shape::squares_in;
use crate::check::Sums;
use crate::read::{Reading, Row};
use crate::square::{Grid, Line, Square, magic_constant};

pub(super) struct Previous {
    pub(super) square: Square,
    /// Its first row as it was written, with any label and margins.
    pub(super) first_row: Row,
    /// Every sum that it has or should have. Most squares are never asked.
    sums: OnceCell<HashSet<i128>>,
}

/// How many of the rows are a square, if they are no square together, and the rest are its sums.
pub(super) fn rows_above_sums(rows: &[Row], order: Option<usize>) -> Option<usize> {
    let is_above_sums = |&n: &usize| {
        let mut found = squares_in(&rows[..n], order).into_iter().flatten().flatten();
        found.any(|reading| Previous::new(&reading, rows).has_sums(&rows[n..]))
    };
    let sizes = [rows[0].width(), rows[0].width() - 1].into_iter();
    let n = sizes.filter(|n| (3..rows.len()).contains(n)).find(is_above_sums)?;
    squares_in(rows, order).is_none().then_some(n)
}

impl Previous {
    pub(super) fn new(reading: &Reading, rows: &[Row]) -> Self {
        Self { square: reading.square.clone(), first_row: rows[0].clone(), sums: OnceCell::new() }
    }

    /// Whether a row of this width could be one more of its rows, with or without margins.
    pub(super) fn has_rows_of(&self, width: usize) -> bool {
        let (n, written) = (self.square.order(), self.first_row.width());
        width == n || (width == written && width <= n + 2 && n > 2)
    }

    /// Whether the row holds the very numbers of one of the square's lines, from either end.
    pub(super) fn has_line(&self, row: &Row) -> bool {
        let n = self.square.order();
        let cells = |line: Line| (0..n).map(move |at| self.square.at(line.cell(at, n)));
        Line::all(n).any(|line| row.cells().eq(cells(line)) || row.cells().eq(cells(line).rev()))
    }

    /// Whether each number is a sum that the square has or should have, or the index before one.
    pub(super) fn has_sums(&self, rows: &[Row]) -> bool {
        let (n, lines) = (self.square.order(), Line::count(self.square.order()));
        let all_sums = || {
            let sums = Sums::of(&self.square);
            let others = [magic_constant(n), sums.rows.iter().sum()];
            Line::all(n).map(|line| sums.line(line)).chain(others).collect()
        };
        let is_sum = |number: i64| self.sums.get_or_init(all_sums).contains(&number.into());
        let is_explained = |row: &Row, at: usize| {
            let is_index = (0..=lines as i64).contains(&row.numbers.at(at)) && at + 1 < row.width();
            is_sum(row.numbers.at(at)) || (is_index && is_sum(row.numbers.at(at + 1)))
        };
        let are_sums = |row: &Row| (0..row.width()).all(|at| is_explained(row, at));
        let fits = |row: &Row| row.fault.is_none() && row.width() <= lines;
        n > 1 && rows.len() <= 2 * lines && rows.iter().all(|row| fits(row) && are_sums(row))
    }
}
