//! What is wrong with rows that are no square.

use itertools::Itertools;

use super::margins::without_header;
use crate::read::{Note, Problem, ReadError, Row, StatedOrder, limits::MAX_SIDE};
use crate::support::text::{count, quote};

pub(super) fn misshapen(line: usize, cause: &str, advice: &str) -> ReadError {
    Problem::Shape {
        cause: cause.into(),
        advice: advice.into(),
    }
    .at(line)
}

/// `size` is what a size line above the rows gives.
pub(super) fn diagnose(rows: &[Row], size: Option<StatedOrder>) -> ReadError {
    let rows = if rows.len() > 2 {
        without_header(rows)
    } else {
        rows
    };
    let (line, width) = (rows[0].line, rows[0].width());
    let shape = format!("{} of {}", count(rows.len(), "row"), count(width, "number"));
    if let Some(error) = first_fault(rows).or_else(|| ragged(rows)) {
        error
    } else if let Some(StatedOrder { order, line, .. }) = size {
        let cause = format!("the size is given as {order}, but what follows is {shape}");
        misshapen(line, &cause, "correct the one or the other")
    } else if width > MAX_SIDE {
        Problem::OrderTooLarge.at(line)
    } else if width == 1 && rows.len() == 1 {
        let cause = "this number stands alone, and is no size, sum or answer";
        misshapen(
            line,
            cause,
            "finish the square that it starts, or remove it",
        )
    } else if width == 1 {
        let advice = "print a whole row on a line, with spaces between its numbers";
        misshapen(line, "each line holds just one number", advice)
    } else {
        let or_else = match rows[0].flat_order() {
            _ if rows.len() == 1 => String::new(),
            Some(order) => format!(", or --order {order} if each line is a whole square"),
            None if !rows.len().is_multiple_of(width) => String::new(),
            None => format!(", or --order {width} if these are several squares"),
        };
        let advice = format!("with {width} in a row it needs {width} rows{or_else}");
        misshapen(
            line,
            &format!("this is {shape}, which is not a square"),
            &advice,
        )
    }
}

/// The first cell that is empty or is no whole number. A word beside the numbers is one too, unless
/// every row has such a word, or it is a prompt before the first row or a message after the last.
pub(super) fn first_fault(rows: &[Row]) -> Option<ReadError> {
    if let Some(index) = first_hole(rows) {
        let cause = format!("row {} has an empty cell", index + 1);
        return Some(misshapen(rows[index].line, &cause, "fill it in"));
    }
    let all_labelled = rows.iter().all(|row| row.label.is_some());
    let all_have_tails = rows.iter().all(|row| row.tail.is_some());
    let is_message = |word: &str| word.chars().count() > 1 && !word.contains(char::is_numeric);
    rows.iter().enumerate().find_map(|(index, row)| {
        let (is_top, is_last) = (index == 0, index + 1 == rows.len());
        let before = row
            .bare_word()
            .filter(|word| !(all_labelled || is_top && is_message(word)));
        let after = row
            .tail_word()
            .filter(|word| !(all_have_tails || is_last && is_message(word)));
        let bad = |word: &str| Problem::NotANumber(quote(word));
        Some(
            before
                .map(bad)
                .or(row.fault.as_deref().cloned())
                .or(after.map(bad))?
                .at(row.line),
        )
    })
}

/// An empty column only spaces a sheet out. Empty cells in different places are holes.
fn first_hole(rows: &[Row]) -> Option<usize> {
    let usual = &rows
        .iter()
        .find(|row| row.label.is_none())
        .or(rows.first())?
        .empties;
    let has_hole = |Row {
                        empties,
                        label,
                        notes,
                        ..
                    }: &Row| {
        let has_as_many_fields = empties.before + empties.after == usual.before + usual.after;
        let may_be_indent = notes.has(Note::Brackets) || empties.are_tabs || usual.are_tabs;
        let is_shifted = label.is_none() && empties.before != usual.before;
        empties.inside != usual.inside || (is_shifted && (has_as_many_fields || !may_be_indent))
    };
    let odd_one = rows.iter().position(has_hole)?;
    Some(
        rows.iter()
            .position(|row| !row.empties.inside.is_empty())
            .unwrap_or(odd_one),
    )
}

/// The first row that has not the commonest width above 1. In a tie, the width of a square wins.
fn ragged(rows: &[Row]) -> Option<ReadError> {
    let counts = rows
        .iter()
        .map(Row::width)
        .filter(|&width| width > 1)
        .counts()
        .into_iter();
    let (usual, agreeing) = counts.max_by_key(|&(width, n)| (n, width == rows.len(), width))?;
    let (index, row) = rows.iter().find_position(|row| row.width() != usual)?;
    let lost_a_cell = row.width() < usual && !rows.iter().all(|row| row.bare_word().is_some());
    if let Some(word) = row.bare_word().or(row.tail_word()).filter(|_| lost_a_cell) {
        return Some(Problem::NotANumber(quote(word)).at(row.line));
    }
    let others = match agreeing > 1 && agreeing + 1 == rows.len() {
        true => "the other rows have".into(),
        false => format!(
            "row {} has",
            rows.iter().position(|row| row.width() == usual)? + 1
        ),
    };
    let has = count(row.width(), "number");
    let cause = format!("row {} has {has}, but {others} {usual}", index + 1);
    Some(misshapen(
        row.line,
        &cause,
        "every row needs the same count",
    ))
}
