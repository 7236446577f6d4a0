//! The one judge of what some rows are, by the first layout that fits their shape.
//!
//! No layout looks at whether a square comes out magic: most that people check are wrong.

use super::faults::first_fault;
use super::margins::{self, Margins};
use crate::read::error::{Problem, ReadError};
use crate::read::limits::MAX_ORDER;
use crate::read::note::{Note, Notes, Skipped};
use crate::read::reading::Reading;
use crate::read::row::{Row, Tail, counts_up, flat_order};
use crate::square::{Numbers, Square};

type Outcome = Vec<Result<Reading, ReadError>>;

pub(super) enum Shape {
    /// The rows are one square or several. A bad cell in one of several spoils only that one.
    Complete(Outcome),
    /// More rows could make them a square.
    Incomplete,
    Impossible,
}

/// A layout is given the rows and any stated order. It returns `None` if they are not in that layout.
type Layout = fn(&[Row], Option<usize>) -> Option<Outcome>;

const LAYOUTS: [Layout; 5] =
    [lines_of_stated_order, grid, square_per_line, stacked_squares, fixed_width];

/// With `may_grow`, more rows are on offer, so the rows are complete only if nothing else will do:
/// nine numbers are then the first row of a square of order 9, not a square of order 3.
pub(super) fn judge(rows: &[Row], stated: Option<usize>, may_grow: bool) -> Shape {
    let width = rows[0].width().max(rows[rows.len() - 1].width());
    let is_short = rows.len() < width;
    if may_grow && is_short {
        let is_flat = stated.is_some() && flat_order(width) == stated;
        let ends_in_a_margin = |margins: &Margins| margins.row_sums || stated == Some(rows.len());
        if !(is_flat
            || (rows.len() + 1 == width && margins::readings(rows).iter().any(ends_in_a_margin)))
        {
            return Shape::Incomplete;
        }
    }
    match LAYOUTS.iter().find_map(|layout| layout(rows, stated)) {
        Some(outcome) => Shape::Complete(outcome),
        None if is_short => Shape::Incomplete,
        None => Shape::Impossible,
    }
}

/// Whether the rows are a square by themselves, with no order stated.
pub(super) fn is_square(rows: &[Row]) -> bool {
    !rows.is_empty() && matches!(judge(rows, None, true), Shape::Complete(_))
}

/// Whether k numbers are each of 1 to k once, or each of 0 to k − 1.
fn is_full_set(mut numbers: Vec<i64>) -> bool {
    numbers.sort_unstable();
    counts_up(numbers)
}

/// Each line is a square, because the stated order says so. A bad line spoils only itself.
fn lines_of_stated_order(rows: &[Row], order: Option<usize>) -> Option<Outcome> {
    let fits = |row: &Row| order.is_some() && flat_order(row.width()) == order;
    let line = |row: &Row| match first_fault(std::slice::from_ref(row)) {
        Some(error) => Err(error),
        None if fits(row) => unfold(row),
        None => {
            Err(Problem::SizeDisagrees { size: order.unwrap_or(0), rows: 1, width: row.width() }
                .at(row.line))
        }
    };
    (2 * rows.iter().filter(|row| fits(row)).count() > rows.len())
        .then(|| rows.iter().map(line).collect())
}

/// n rows of n numbers, perhaps with margins.
fn grid(rows: &[Row], order: Option<usize>) -> Option<Outcome> {
    let mut readings = margins::readings(rows);
    readings.retain(|margins| first_fault(margins.body(rows)).is_none());
    let has_order = |margins: &Margins| Some(margins.body(rows).len()) == order;
    if readings.iter().any(has_order) {
        readings.retain(has_order);
    }
    let mut notes = Notes::default();
    let margins = match readings[..] {
        [] => return None,
        [only] => only,
        // k rows of k numbers are one square, unless the margins can hardly be chance.
        [whole, other, ..] if whole.count() == 0 => {
            let inner =
                || other.body(rows).iter().flat_map(|row| other.cells(&row.numbers)).collect();
            let has_sums = other.row_sums || other.column_sums;
            let is_evident = rows.len() > 3 && (has_sums || is_full_set(inner()));
            notes.add_if(!is_evident && !has_sums, Note::KeptMargins);
            if is_evident { other } else { whole }
        }
        [one, other, ..] => {
            return Some(vec![Err(
                Problem::TwoReadings([one, other].map(Margins::describe)).at(rows[0].line)
            )]);
        }
    };
    margins.note(&mut notes);
    notes.add_if(margins.count() == 0 && margins::look_like_stated_sums(rows), Note::KeptSums);
    let body = margins.body(rows);
    let numbers = body.iter().map(|row| match margins.index || margins.row_sums {
        true => Numbers::new(&margins.cells(&row.numbers)),
        false => row.numbers.clone(),
    });
    Some(vec![reading(body, numbers.collect(), notes)])
}

/// A square on each line: there is only one line, or each holds a full set of numbers.
fn square_per_line(rows: &[Row], order: Option<usize>) -> Option<Outcome> {
    let is_square = |row: &Row| {
        flat_order(row.width()).is_some()
            && Some(row.width()) != order
            // A sum after it shows that the line is a row, unless it holds a whole square's numbers.
            && ((rows.len() == 1 && row.tail != Tail::Marked) || is_full_set(row.numbers.to_vec()))
    };
    (first_fault(rows).is_none() && rows.iter().all(is_square))
        .then(|| rows.iter().map(unfold).collect())
}

/// Squares with no break between them. Each ends where the width changes, or has the stated
/// order, or holds a full set of numbers.
fn stacked_squares(rows: &[Row], order: Option<usize>) -> Option<Outcome> {
    let mut outcome = Vec::new();
    for same_width in rows.chunk_by(|a, b| a.width() == b.width()) {
        let n = same_width[0].width();
        for rows in same_width.chunks(n) {
            let is_full =
                || is_full_set(rows.iter().flat_map(|row| row.numbers.to_vec()).collect());
            if n == 1 || rows.len() < n || !(same_width.len() == n || order == Some(n) || is_full())
            {
                return None;
            }
            let numbers = rows.iter().map(|row| row.numbers.clone()).collect();
            outcome.push(
                first_fault(rows).map_or_else(|| reading(rows, numbers, only(Note::Stacked)), Err),
            );
        }
    }
    (outcome.len() > 1).then_some(outcome)
}

/// n lines of equal length that cut into n fields, though some ran together.
fn fixed_width(rows: &[Row], _: Option<usize>) -> Option<Outcome> {
    let right_aligned = || cut_fields(rows, str::trim_end, str::trim_start);
    let left_aligned = || cut_fields(rows, |line| line, str::trim_end);
    Some(vec![reading(rows, right_aligned().or_else(left_aligned)?, only(Note::FixedWidth))])
}

/// `trim_line` and `trim_field` remove the spaces that one alignment allows.
fn cut_fields(
    rows: &[Row],
    trim_line: fn(&str) -> &str,
    trim_field: fn(&str) -> &str,
) -> Option<Vec<Numbers>> {
    let (n, length) = (rows.len(), trim_line(&rows[rows.len() - 1].text).len());
    // The same number again and again is a list of sums.
    let is_a_list = rows.iter().all(|row| row.width() == 1 && row.text == rows[0].text);
    if n < 3 || length == 0 || !length.is_multiple_of(n) || is_a_list {
        return None;
    }
    let cut = |row: &Row| {
        let text = trim_line(&row.text).as_bytes();
        let (label, fields) = text.split_at(text.len().checked_sub(length)?);
        let is_label = row.label.is_some() && !label.last().is_some_and(u8::is_ascii_digit);
        let number = |field: &[u8]| {
            let digits = trim_field(std::str::from_utf8(field).ok()?);
            // Zeros in front, on a line padded with spaces, show a cut through a number.
            let is_cut = digits.len() > 1 && digits.starts_with('0') && fields.contains(&b' ');
            digits.parse().ok().filter(|_| !is_cut)
        };
        let numbers: Vec<i64> = fields.chunks(length / n).map(number).collect::<Option<_>>()?;
        (label.is_empty() || is_label).then(|| Numbers::new(&numbers))
    };
    rows.iter().map(cut).collect()
}

fn unfold(row: &Row) -> Result<Reading, ReadError> {
    let rows = row.numbers.to_vec().chunks(row.width().isqrt()).map(Numbers::new).collect();
    reading(std::slice::from_ref(row), rows, only(Note::OneLine))
}

/// The square of `numbers`, which were taken from `rows`.
fn reading(rows: &[Row], numbers: Vec<Numbers>, mut notes: Notes) -> Result<Reading, ReadError> {
    let (line, order) = (rows[0].line, numbers.len());
    rows.iter().for_each(|row| notes.add_all(row.notes));
    match Square::new(numbers) {
        _ if order > MAX_ORDER => Err(Problem::OrderTooLarge.at(line)),
        Some(square) => {
            Ok(Reading { square, line, notes, skipped: Skipped::default(), stated: None })
        }
        None => Err(Problem::NotSquare { rows: order, width: rows[0].width() }.at(line)),
    }
}

fn only(note: Note) -> Notes {
    let mut notes = Notes::default();
    notes.add(note);
    notes
}
