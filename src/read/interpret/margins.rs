//! Numbers around a square that are not part of it: a header, an index, and sums.

use itertools::Itertools;

use crate::read::{Note, Row, Tail};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Margins {
    header: bool,
    pub(super) index: bool,
    pub(super) row_sums: bool,
    pub(super) column_sums: bool,
}

/// Every choice of margins that leaves a square. Having none comes first, if it is one of them.
pub(super) fn possible(rows: &[Row]) -> Vec<Margins> {
    let choice = |bits: u8| {
        let [header, index, row_sums, column_sums] = [1, 2, 4, 8].map(|bit| bits & bit != 0);
        Margins {
            header,
            index,
            row_sums,
            column_sums,
        }
    };
    (0..16)
        .map(choice)
        .filter(|margins| margins.fit(rows))
        .collect()
}

/// Whether the numbers are 0, 1, 2, … or 1, 2, 3, …, as in a header or an index.
pub(super) fn counts_up(numbers: impl Iterator<Item = i64>) -> bool {
    let mut starts = numbers
        .zip(0..)
        .map(|(number, place)| number.checked_sub(place));
    matches!(starts.all_equal_value(), Ok(Some(0 | 1)))
}

pub(super) fn has_index(rows: &[Row]) -> bool {
    rows[0].width() > 1 && counts_up(rows.iter().map(Row::first))
}

/// The rows without a first one that numbers the columns of an indexed table.
pub(super) fn without_header(rows: &[Row]) -> &[Row] {
    let [header, first, ..] = rows else {
        return rows;
    };
    let rises = header
        .cells()
        .tuple_windows()
        .all(|(a, b)| a.checked_add(1) == Some(b));
    &rows[usize::from(rises && header.width() + 1 == first.width() && first.first() <= 1)..]
}

/// Whether a square's last row and column hold one number that is nowhere else, as when a program
/// prints the sum that it hoped for.
pub(super) fn look_like_sums(rows: &[Row]) -> bool {
    let (n, sum) = (rows.len() - 1, rows[rows.len() - 1].first());
    let ends_with_sum = |row: &Row| row.cells().position(|number| number == sum) == Some(n);
    n >= 3 && sum != 0 && rows[n].cells().take(n).all_equal() && rows[..n].iter().all(ends_with_sum)
}

impl Margins {
    pub(super) fn each(self) -> impl Iterator<Item = (Note, &'static str)> {
        let all = [
            self.header
                .then_some((Note::Header, "its first row (a header)")),
            self.index
                .then_some((Note::Index, "its first column (an index)")),
            self.row_sums
                .then_some((Note::RowSums, "its last column (sums)")),
            self.column_sums
                .then_some((Note::ColumnSums, "its last row (sums)")),
        ];
        all.into_iter().flatten()
    }

    /// The rows between the header and the column sums.
    pub(super) fn body(self, rows: &[Row]) -> &[Row] {
        let end = rows.len() - usize::from(self.column_sums);
        rows.get(usize::from(self.header)..end).unwrap_or_default()
    }

    /// A body row's cells between the index and the row sum.
    pub(super) fn cells(self, row: &Row) -> impl Iterator<Item = i64> {
        row.cells()
            .take(row.width() - usize::from(self.row_sums))
            .skip(usize::from(self.index))
    }

    fn fit(self, rows: &[Row]) -> bool {
        let body = self.body(rows);
        let (n, sides) = (
            body.len(),
            usize::from(self.index) + usize::from(self.row_sums),
        );
        // Two rows of three are more likely a square with a row missing than one with a margin.
        let smallest_order = match self.each().count() {
            0 => 1,
            1 => 3,
            _ => 2,
        };
        n >= smallest_order
            && body.iter().all(|row| row.width() == n + sides)
            && (!self.header || self.is_header(&rows[0], n))
            && (!self.index || has_index(body))
            && (!self.row_sums || self.has_row_sums(body))
            && (!self.column_sums || self.has_column_sums(body, &rows[rows.len() - 1]))
    }

    /// There may also be a number above the index or above the sums.
    fn is_header(self, row: &Row, n: usize) -> bool {
        let is_plain = row.width() == n || (row.width() == n + 1 && self.row_sums);
        let has_corner = row.width() == n + 1 && self.index;
        (is_plain && counts_up(row.cells())) || (has_corner && counts_up(row.cells().skip(1)))
    }

    fn has_row_sums(self, body: &[Row]) -> bool {
        let sum = |row: &Row| self.cells(row).map(i128::from).sum::<i128>();
        body.iter().all(|it| sum(it) == it.last().into()) && body.iter().any(|it| it.last() != 0)
    }

    /// The last row may also have a diagonal's sum at either end.
    fn has_column_sums(self, body: &[Row], last: &Row) -> bool {
        let (n, first) = (body.len(), usize::from(self.index));
        // Where the rows' sums are marked, a rule above the last row alone marks it too.
        let has_marked_sum = |row: &Row| !row.is_ruled_off && row.tail == Some(Tail::Marked);
        let is_marked = last.is_ruled_off && body[1..].iter().all(has_marked_sum);
        let sum = |at: usize| {
            body.iter()
                .map(|row| i128::from(row.numbers.at(at)))
                .sum::<i128>()
        };
        let are_sums = |stated: &[i64]| {
            let are_true = (first..first + n)
                .map(sum)
                .eq(stated.iter().map(|&sum| sum.into()));
            is_marked || (are_true && stated.iter().any(|&sum| sum != 0))
        };
        last.width() <= n + 2 && last.numbers.to_vec().windows(n).any(are_sums)
    }
}
