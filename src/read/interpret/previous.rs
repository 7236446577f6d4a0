//! The last square that was read, for comparing the lines after it with.

use std::cell::OnceCell;
use std::collections::HashSet;

use crate::check::Sums;
use crate::read::row::{Row, RowLabel};
use crate::square::{Grid, Line, Square, magic_constant};

pub(super) struct PreviousSquare {
    square: Square,
    /// The width of its first row as it was written, with any margins.
    written_width: usize,
    /// The label of that row.
    pub(super) label: Option<Box<RowLabel>>,
    /// They are worked out when they are first asked for, which for most squares is never.
    sums: OnceCell<KnownSums>,
}

struct KnownSums {
    of_lines: Sums,
    /// Those, the magic constant and the total.
    all: HashSet<i128>,
}

impl PreviousSquare {
    pub(super) fn new(square: &Square, first_row: &Row) -> Self {
        Self {
            square: square.clone(),
            written_width: first_row.width(),
            label: first_row.label.clone(),
            sums: OnceCell::new(),
        }
    }

    pub(super) fn order(&self) -> usize {
        self.square.order()
    }

    /// Whether a row of this width could be one more of its rows, with or without margins.
    pub(super) fn has_rows_of(&self, width: usize) -> bool {
        let n = self.order();
        // A square that was written on one line is far wider than an index and a sum make it.
        let was_written_in_rows = n > 2 && self.written_width <= n + 2;
        width == n || (was_written_in_rows && width == self.written_width)
    }

    /// Whether the row holds the very numbers of one of the square's lines, from either end.
    pub(super) fn has_line(&self, row: &Row) -> bool {
        let n = self.order();
        if row.width() != n {
            return false;
        }
        for line in Line::all(n) {
            let number_at = |place: usize| self.square.at(line.cell(place, n));
            let is_forwards = (0..n).all(|place| row.numbers.at(place) == number_at(place));
            let is_backwards =
                (0..n).all(|place| row.numbers.at(place) == number_at(n - 1 - place));
            if is_forwards || is_backwards {
                return true;
            }
        }
        false
    }

    /// Whether the square has this sum somewhere, or should have it.
    pub(super) fn has_sum(&self, number: i64) -> bool {
        self.sums().all.contains(&i128::from(number))
    }

    /// Whether the row ends in all the row sums or all the column sums, in order.
    pub(super) fn has_sums_in_order(&self, row: &Row) -> bool {
        let numbers: Vec<i128> = row.cells().map(i128::from).collect();
        let sums = &self.sums().of_lines;
        numbers.ends_with(&sums.rows) || numbers.ends_with(&sums.columns)
    }

    pub(super) fn column_sums(&self) -> &[i128] {
        &self.sums().of_lines.columns
    }

    fn sums(&self) -> &KnownSums {
        self.sums.get_or_init(|| KnownSums::of(&self.square))
    }
}

impl KnownSums {
    fn of(square: &Square) -> Self {
        let of_lines = Sums::of(square);
        let mut all = HashSet::new();
        for line in Line::all(square.order()) {
            all.insert(of_lines.line(line));
        }
        all.insert(magic_constant(square.order()));
        all.insert(of_lines.rows.iter().sum());
        Self { of_lines, all }
    }
}
