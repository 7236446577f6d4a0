//! What is wrong with rows that are no square.

use std::collections::HashMap;

use super::joins::without_header;
use crate::read::error::{Problem, ReadError};
use crate::read::limits::MAX_SIDE;
use crate::read::row::{Row, Tail};
use crate::text::quote;

/// The first cell that is empty or is no whole number.
///
/// A word beside the numbers counts as one too, unless every row has such a word, or it is a
/// prompt before the first row or a message after the last.
pub(super) fn first_fault(rows: &[Row]) -> Option<ReadError> {
    if let Some(index) = first_hole(rows) {
        return Some(Problem::EmptyCell { row: index + 1 }.at(rows[index].line));
    }
    let all_labelled = rows.iter().all(|row| row.label.is_some());
    let all_have_tails = rows.iter().all(|row| row.tail != Tail::Nothing);
    let stray = |word: Option<&str>, is_usual: bool, is_outermost: bool| {
        let is_message = |word: &str| {
            is_outermost && word.chars().count() > 1 && !word.contains(|c: char| c.is_ascii_digit())
        };
        word.filter(|word| !is_usual && !is_message(word))
            .map(|word| Problem::NotANumber(quote(word)))
    };
    rows.iter().enumerate().find_map(|(index, row)| {
        let problem = stray(row.bare_word(), all_labelled, index == 0)
            .or_else(|| row.fault.as_deref().cloned())
            .or_else(|| stray(row.tail_word(), all_have_tails, index + 1 == rows.len()))?;
        Some(problem.at(row.line))
    })
}

/// An empty column only spaces a sheet out. Empty cells in different places are holes.
fn first_hole(rows: &[Row]) -> Option<usize> {
    let usual = &rows.iter().find(|row| row.label.is_none()).or(rows.first())?.empties;
    let is_shifted = |row: &Row| {
        let (empties, is_in_brackets) =
            (&row.empties, row.notes.has(crate::read::note::Note::Brackets));
        let has_as_many_fields = empties.before + empties.after == usual.before + usual.after;
        empties.before != usual.before
            && row.label.is_none()
            && (has_as_many_fields || !(is_in_brackets || empties.are_tabs || usual.are_tabs))
    };
    let odd_one =
        rows.iter().position(|row| row.empties.inside != usual.inside || is_shifted(row))?;
    Some(rows.iter().position(|row| !row.empties.inside.is_empty()).unwrap_or(odd_one))
}

/// `size` is what a size line above the rows gives, and that line.
pub(super) fn diagnose(rows: &[Row], size: Option<(usize, usize)>) -> ReadError {
    let rows = if rows.len() > 2 { without_header(rows) } else { rows };
    first_fault(rows).or_else(|| ragged(rows)).unwrap_or_else(|| {
        let (line, width) = (rows[0].line, rows[0].width());
        match size {
            Some((size, line)) => Problem::SizeDisagrees { size, rows: rows.len(), width }.at(line),
            _ if width > MAX_SIDE => Problem::OrderTooLarge.at(line),
            _ if width == 1 => Problem::OneNumberPerLine.at(line),
            _ => Problem::NotSquare { rows: rows.len(), width }.at(line),
        }
    })
}

/// The first row that has not the commonest width. In a tie, the width of a square wins.
fn ragged(rows: &[Row]) -> Option<ReadError> {
    let mut counts: HashMap<usize, usize> = HashMap::new();
    for row in rows {
        *counts.entry(row.width()).or_default() += 1;
    }
    let (&usual, &agreeing) =
        counts.iter().max_by_key(|&(&width, &count)| (count, width == rows.len(), width))?;
    let (index, row) = rows.iter().enumerate().find(|(_, row)| row.width() != usual)?;
    let all_have_words = rows.iter().all(|row| row.bare_word().is_some());
    let problem = match row.bare_word().or(row.tail_word()) {
        Some(word) if row.width() < usual && !all_have_words => Problem::NotANumber(quote(word)),
        _ => {
            let example = rows.iter().position(|row| row.width() == usual).map(|index| index + 1);
            let example = example.filter(|_| agreeing + 1 < rows.len() || agreeing == 1);
            Problem::Ragged { row: index + 1, has: row.width(), others_have: usual, example }
        }
    };
    Some(problem.at(row.line))
}
