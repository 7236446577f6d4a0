//! The last square that was read, and whether the numbers after it are its sums.

use std::{cell::OnceCell, collections::HashSet};

use itertools::Itertools;

use super::shape::squares_in;
use crate::check::Sums;
use crate::read::{Reading, Row};
use crate::square::{Grid, Line, Square, magic_constant};

pub(super) struct Previous {
    pub(super) square: Square,
    /// Its first row as it was written, with any label and margins.
    pub(super) first_row: Row,
    /// Its sums, and the set of all that it has or should have. Most squares are never asked.
    sums: OnceCell<(Sums, HashSet<i128>)>,
}

/// How many of the rows are a square, if they are no square together, and the rest are its sums.
pub(super) fn rows_above_sums(rows: &[Row], order: Option<usize>) -> Option<usize> {
    let is_above_sums = |&n: &usize| {
        let mut found = squares_in(&rows[..n], order)
            .into_iter()
            .flatten()
            .flatten();
        found.any(|reading| Previous::new(&reading, rows).has_sums(&rows[n..], false))
    };
    let sizes = [rows[0].width(), rows[0].width() - 1].into_iter();
    let n = sizes
        .filter(|n| (3..rows.len()).contains(n))
        .find(is_above_sums)?;
    squares_in(rows, order).is_none().then_some(n)
}

impl Previous {
    pub(super) fn new(reading: &Reading, rows: &[Row]) -> Self {
        Self {
            square: reading.square.clone(),
            first_row: rows[0].clone(),
            sums: OnceCell::new(),
        }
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
    /// Numbers as small as cells may be so by chance, so unless words name them they must be exact.
    pub(super) fn has_sums(&self, rows: &[Row], are_named: bool) -> bool {
        let (n, lines) = (self.square.order(), Line::count(self.square.order()));
        let fits = |row: &Row| row.fault.is_none() && row.width() <= lines;
        if n == 1 || rows.len() > 2 * lines || !rows.iter().all(fits) {
            return false;
        }
        let (sums, all) = self.sums.get_or_init(|| {
            let sums = Sums::of(&self.square);
            let others = [magic_constant(n), sums.rows.iter().sum()];
            let all = Line::all(n)
                .map(|line| sums.line(line))
                .chain(others)
                .collect();
            (sums, all)
        });
        let is_sum = |number: i64| all.contains(&number.into());
        let is_index = |number: i64| (0..=lines as i64).contains(&number);
        let is_explained = |(number, next)| is_sum(number) || (is_index(number) && is_sum(next));
        let are_sums = |it: &Row| is_sum(it.last()) && it.cells().tuple_windows().all(is_explained);
        let widened = |row: &Row| Vec::from_iter(row.cells().map(i128::from));
        let is_exact = |row: &Row| widened(row) == sums.rows || widened(row) == sums.columns;
        let cells = 0..=n.max(rows[0].width()).pow(2) as i64;
        let is_small = |row: &Row| row.cells().all(|number| cells.contains(&number));
        let is_chance = !are_named && rows.iter().all(is_small) && !rows.iter().all(is_exact);
        rows.iter().all(are_sums) && !is_chance
    }
}
