//! Numbers around a square that are not part of it: a header, an index, and sums.

use crate::read::note::{Note, Notes};
use crate::read::row::{Row, Tail, counts_up};
use crate::square::Numbers;
use crate::text::list;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Margins {
    pub(super) header: bool,
    pub(super) index: bool,
    pub(super) row_sums: bool,
    pub(super) column_sums: bool,
}

/// Every choice of margins that leaves a square. Having none comes first, if it is one of them.
pub(super) fn readings(rows: &[Row]) -> Vec<Margins> {
    let choice = |bits: u8| {
        let [header, index, row_sums, column_sums] = [1, 2, 4, 8].map(|bit| bits & bit != 0);
        Margins { header, index, row_sums, column_sums }
    };
    (0..16).map(choice).filter(|margins| margins.fit(rows)).collect()
}

impl Margins {
    pub(super) fn count(self) -> usize {
        self.each().count()
    }

    fn each(self) -> impl Iterator<Item = (Note, &'static str)> {
        let all = [
            (self.header, Note::Header, "its first row (a header)"),
            (self.index, Note::Index, "its first column (an index)"),
            (self.row_sums, Note::RowSums, "its last column (sums)"),
            (self.column_sums, Note::ColumnSums, "its last row (sums)"),
        ];
        all.into_iter().filter(|&(is_there, ..)| is_there).map(|(_, note, name)| (note, name))
    }

    pub(super) fn note(self, notes: &mut Notes) {
        self.each().for_each(|(note, _)| notes.add(note));
    }

    pub(super) fn describe(self) -> String {
        list(self.each().map(|(_, name)| name), 0)
    }

    /// The rows between the header and the column sums.
    pub(super) fn body(self, rows: &[Row]) -> &[Row] {
        rows.get(usize::from(self.header)..rows.len() - usize::from(self.column_sums))
            .unwrap_or_default()
    }

    /// A body row's cells between the index and the row sum.
    pub(super) fn cells(self, numbers: &Numbers) -> Vec<i64> {
        (usize::from(self.index)..numbers.len() - usize::from(self.row_sums))
            .map(|at| numbers.at(at))
            .collect()
    }

    fn fit(self, rows: &[Row]) -> bool {
        let body = self.body(rows);
        let (n, sides) = (body.len(), usize::from(self.index) + usize::from(self.row_sums));
        // Two rows of three are more likely a square with a row missing than one with a margin.
        let smallest = match self.count() {
            0 => 1,
            1 => 3,
            _ => 2,
        };
        n >= smallest
            && body.iter().all(|row| row.width() == n + sides)
            && (!self.header || self.is_header(&rows[0], n))
            && (!self.index || counts_up(body.iter().map(|row| row.numbers.at(0))))
            && (!self.row_sums || self.has_row_sums(body))
            && (!self.column_sums || self.has_column_sums(body, &rows[rows.len() - 1]))
    }

    fn is_header(self, row: &Row, n: usize) -> bool {
        let numbers = || row.numbers.to_vec().into_iter();
        match row.width().checked_sub(n) {
            Some(0) => counts_up(numbers()),
            // There is a number above the index or above the sums.
            Some(1) => {
                (self.index && counts_up(numbers().skip(1)))
                    || (self.row_sums && counts_up(numbers()))
            }
            _ => false,
        }
    }

    fn has_row_sums(self, body: &[Row]) -> bool {
        let stated = |row: &Row| i128::from(row.numbers.at(row.width() - 1));
        let sum = |row: &Row| self.cells(&row.numbers).into_iter().map(i128::from).sum::<i128>();
        body.iter().all(|row| stated(row) == sum(row)) && body.iter().any(|row| stated(row) != 0)
    }

    /// The last row may also have a diagonal's sum at either end.
    fn has_column_sums(self, body: &[Row], last: &Row) -> bool {
        let n = body.len();
        if !(n..=n + 2).contains(&last.width()) {
            return false;
        }
        // Where the rows' sums are marked, a rule above the last row alone marks it too.
        let is_marked = last.is_ruled_off
            && body[1..].iter().all(|row| !row.is_ruled_off && row.tail == Tail::Marked);
        let sum = |column: usize| -> i128 {
            body.iter()
                .map(|row| i128::from(row.numbers.at(usize::from(self.index) + column)))
                .sum()
        };
        let stated = |at: usize| i128::from(last.numbers.at(at));
        let are_sums_from = |first: usize| {
            (0..n).all(|column| stated(first + column) == sum(column))
                && (0..n).any(|column| stated(first + column) != 0)
        };
        is_marked || (0..=last.width() - n).any(are_sums_from)
    }
}

/// Whether a square's last row and column hold one number that is nowhere else, as when a program
/// prints the sum that it hoped for.
pub(super) fn look_like_stated_sums(rows: &[Row]) -> bool {
    let [inner @ .., last] = rows else { return false };
    let (n, sum) = (inner.len(), last.numbers.at(0));
    let ends_with_sum =
        |row: &Row| row.numbers.to_vec().iter().position(|&number| number == sum) == Some(n);
    n >= 3
        && sum != 0
        && (0..n).all(|at| last.numbers.at(at) == sum)
        && inner.iter().all(ends_with_sum)
}
