//! The one judge of what some rows are, by the first layout that fits their shape.
//!
//! No layout looks at whether a square comes out magic: most that people check are wrong.

use itertools::Itertools;

use super::faults::{diagnose, first_fault, misshapen};
use super::margins::{self, Margins, counts_up};
use crate::read::limits::MAX_ORDER;
use crate::read::{Note, Notes, Problem, ReadError, Reading, Row, Skipped, StatedOrder, Tail};
use crate::square::{Numbers, Square};
use crate::support::text::list;

/// One square or several. A bad cell in one of several spoils only that one.
pub(super) type Outcome = Vec<Result<Reading, ReadError>>;

pub(super) enum Shape {
    Complete(Outcome),
    /// More rows could make them a square.
    Incomplete,
    Impossible,
}

/// `order` is any that was stated. If the rows `may_grow`, more are on offer, so they are complete
/// only if nothing else will do: nine numbers are then a row of order 9, not a square of order 3.
pub(super) fn judge(rows: &[Row], order: Option<usize>, may_grow: bool) -> Shape {
    let is_short = rows.len() < rows[0].width().max(rows[rows.len() - 1].width());
    let is_closed = |it: &Margins| it.row_sums || order == Some(it.body(rows).len());
    let is_open = || rows.len() < 3 || !margins::possible(rows).iter().any(is_closed);
    if is_short && may_grow && !has_flat_order(&rows[0], order) && is_open() {
        return Shape::Incomplete;
    }
    // Each layout returns `None` if the rows are not in it.
    let layouts = [grid, square_per_line, stacked_squares, fixed_width];
    let outcome = layouts.iter().find_map(|layout| layout(rows, order));
    outcome.map_or(
        if is_short {
            Shape::Incomplete
        } else {
            Shape::Impossible
        },
        Shape::Complete,
    )
}

/// The squares in rows that will get no more.
pub(super) fn squares_in(rows: &[Row], order: Option<usize>) -> Option<Outcome> {
    if let Shape::Complete(outcome) = judge(rows, order, false) {
        Some(outcome)
    } else {
        None
    }
}

/// Whether the rows are a square by themselves, with no order stated. One line is not enough.
pub(super) fn is_square(rows: &[Row]) -> bool {
    matches!(judge(rows, None, rows.len() == 1), Shape::Complete(_))
}

/// Whether k numbers are each of 1 to k once, or each of 0 to k − 1.
pub(super) fn is_full_set(numbers: impl IntoIterator<Item = i64>) -> bool {
    counts_up(numbers.into_iter().sorted_unstable())
}

fn has_flat_order(row: &Row, order: Option<usize>) -> bool {
    order.is_some() && row.flat_order() == order
}

/// n rows of n numbers, perhaps with margins.
fn grid(rows: &[Row], order: Option<usize>) -> Option<Outcome> {
    let mut choices = margins::possible(rows);
    choices.retain(|margins| first_fault(margins.body(rows)).is_none());
    let has_order = |margins: &Margins| Some(margins.body(rows).len()) == order;
    if choices.iter().any(has_order) || has_flat_order(&rows[rows.len() / 2], order) {
        choices.retain(has_order);
    }
    let mut notes = Notes::default();
    let margins = match choices[..] {
        [] => return None,
        [only] => only,
        // k rows of k numbers are one square, unless the margins can hardly be chance.
        [whole, other, ..] if whole == Margins::default() => {
            let inner = other.body(rows).iter().flat_map(|row| other.cells(row));
            let has_sums = other.row_sums || other.column_sums;
            let is_evident = rows.len() > 3 && (has_sums || is_full_set(inner));
            notes.add_if(!is_evident && !has_sums, Note::KeptMargins);
            if is_evident { other } else { whole }
        }
        [one, other, ..] => {
            let [one, other] = [one, other].map(|it| list(it.each().map(|(_, name)| name), 0));
            let cause = format!("this is a square without {one}, and also without {other}");
            let advice = "remove the margin that does not belong";
            return Some(vec![Err(misshapen(rows[0].line, &cause, advice))]);
        }
    };
    margins.each().for_each(|(note, _)| notes.add(note));
    notes.add_if(
        margins == Margins::default() && margins::look_like_sums(rows),
        Note::KeptSums,
    );
    let numbers = margins
        .body(rows)
        .iter()
        .map(|row| match margins.index || margins.row_sums {
            true => Numbers::new(&margins.cells(row).collect_vec()),
            false => row.numbers.clone(),
        });
    Some(vec![reading(margins.body(rows), numbers.collect(), notes)])
}

/// A square on each line: the order is stated, or each is a full set, or there is only one line.
fn square_per_line(rows: &[Row], order: Option<usize>) -> Option<Outcome> {
    let is_evident = |row: &Row| {
        // A row's number before it, or a sum after it, shows that the line is only a row.
        let is_numbered = row.label_is(|label| label.names_a_row() && !label.name.is_empty());
        let is_alone = rows.len() == 1 && !is_numbered && row.tail != Some(Tail::Marked);
        let could_be = row.flat_order().is_some() && Some(row.width()) != order;
        could_be && (is_alone || is_full_set(row.cells()))
    };
    let are_stated = 2 * rows.iter().filter(|row| has_flat_order(row, order)).count() > rows.len();
    let unfold = |line: &[Row]| {
        let (row, notes) = (&line[0], Notes::only(Note::OneLine));
        if first_fault(line).is_some() || (are_stated && !has_flat_order(row, order)) {
            let size = order.map(|order| StatedOrder {
                order,
                line: row.line,
                is_size_line: true,
            });
            return Err(diagnose(line, size));
        }
        let numbers = row.numbers.to_vec();
        reading(
            line,
            numbers
                .chunks(row.width().isqrt())
                .map(Numbers::new)
                .collect(),
            notes,
        )
    };
    let are_squares = are_stated || (first_fault(rows).is_none() && rows.iter().all(is_evident));
    are_squares.then(|| rows.chunks(1).map(unfold).collect())
}

/// Squares with no break between them. Each ends where the width changes, or has the stated
/// order, or holds a full set of numbers.
fn stacked_squares(rows: &[Row], order: Option<usize>) -> Option<Outcome> {
    let mut outcome = Vec::new();
    for same_width in rows.chunk_by(|a, b| a.width() == b.width()) {
        let n = same_width[0].width();
        for rows in same_width.chunks(n) {
            let is_given = same_width.len() == n || order == Some(n);
            let is_full = || is_full_set(rows.iter().flat_map(Row::cells));
            if n == 1 || rows.len() < n || !(is_given || is_full()) {
                return None;
            }
            let numbers = rows.iter().map(|row| row.numbers.clone()).collect();
            let found = reading(rows, numbers, Notes::only(Note::Stacked));
            outcome.push(first_fault(rows).map_or(found, Err));
        }
    }
    (outcome.len() > 1).then_some(outcome)
}

/// n lines of equal length that cut into n fields, though some ran together.
fn fixed_width(rows: &[Row], _: Option<usize>) -> Option<Outcome> {
    // The same number again and again is a list of sums.
    let is_repeated = rows
        .iter()
        .all(|row| row.width() == 1 && row.text == rows[0].text);
    let last = &rows
        .last()
        .filter(|_| rows.len() >= 3 && !is_repeated)?
        .text;
    let cut_all = |length: usize, pad_left: bool| -> Option<Vec<Numbers>> {
        rows.iter()
            .map(|row| cut_fields(row, length, rows.len(), pad_left))
            .collect()
    };
    let numbers = cut_all(last.trim_end().len(), true).or_else(|| cut_all(last.len(), false))?;
    Some(vec![reading(rows, numbers, Notes::only(Note::FixedWidth))])
}

/// The last `length` bytes of a row as n numbers, each with spaces on its left or on its right.
fn cut_fields(row: &Row, length: usize, n: usize, pad_left: bool) -> Option<Numbers> {
    let text = if pad_left {
        row.text.trim_end()
    } else {
        &row.text
    };
    let (label, fields) = text.split_at_checked(text.len().checked_sub(length)?)?;
    let is_label = label.is_empty() || (row.label.is_some() && !label.ends_with(char::is_numeric));
    let number = |index: usize| {
        let field = fields.get(index * length / n..(index + 1) * length / n)?;
        let digits = if pad_left {
            field.trim_start()
        } else {
            field.trim_end()
        };
        // Zeros in front, on a line padded with spaces, show a cut through a number.
        let is_cut = digits.len() > 1 && digits.starts_with('0') && fields.contains(' ');
        digits
            .parse()
            .ok()
            .filter(|_| !is_cut && is_label && length.is_multiple_of(n))
    };
    Some(Numbers::new(
        &(0..n).map(number).collect::<Option<Vec<i64>>>()?,
    ))
}

/// The square of `numbers`, which were taken from `rows`.
fn reading(rows: &[Row], numbers: Vec<Numbers>, mut notes: Notes) -> Result<Reading, ReadError> {
    rows.iter().for_each(|row| notes.add_all(row.notes));
    let square = Square::new(numbers).ok_or_else(|| diagnose(rows, None))?;
    if square.order() > MAX_ORDER {
        return Err(Problem::OrderTooLarge.at(rows[0].line));
    }
    Ok(Reading {
        square,
        line: rows[0].line,
        notes,
        skipped: Skipped::default(),
        stated: None,
    })
}
