//! What is wrong with a block that no layout fits.

use std::collections::HashMap;

use super::error::{Problem, ReadError};
use super::limits::MAX_SIDE;
use super::row::{Beside, Block, Heading, Row, counts_up};
use crate::text::quote;

/// The first cell that is no whole number.
///
/// A word beside the numbers counts as one too, unless every row has such a word, or it is a
/// prompt before the first row or a message after the last.
pub(super) fn first_fault(rows: &[Row]) -> Option<ReadError> {
    let all_labelled = rows.iter().all(Row::is_labelled);
    let all_have_tails = rows.iter().all(|row| row.after != Beside::Nothing);
    let stray = |beside: &Beside, is_usual: bool, is_outermost: bool| match beside {
        Beside::Word(word) => {
            let is_message =
                is_outermost && word.len() > 1 && !word.contains(|c: char| c.is_ascii_digit());
            (!is_usual && !is_message).then(|| Problem::NotANumber(quote(word)))
        }
        _ => None,
    };
    // An empty column only spaces a sheet out. Empty cells in different places are holes.
    let has_holes = || rows.iter().any(|row| empty_cells(&row.text) != empty_cells(&rows[0].text));
    if let Some(index) = rows.iter().position(|row| !empty_cells(&row.text).is_empty())
        && has_holes()
    {
        return Some(Problem::EmptyCell { row: index + 1 }.at(rows[index].line));
    }
    rows.iter().enumerate().find_map(|(index, row)| {
        let problem = stray(&row.before, all_labelled, index == 0)
            .or_else(|| row.fault.as_deref().cloned())
            .or_else(|| stray(&row.after, all_have_tails, index + 1 == rows.len()))?;
        Some(problem.at(row.line))
    })
}

pub(super) fn diagnose(block: &Block) -> ReadError {
    let mut rows = &block.rows[..];
    // A header is shorter than the rows by right.
    if let [header, first, _, ..] = rows
        && header.width() + 1 == first.width()
        && first.numbers.at(0) <= 1
        && counts_up(header.numbers.to_vec())
    {
        rows = &rows[1..];
    }
    first_fault(rows).or_else(|| ragged(rows)).unwrap_or_else(|| {
        let (line, width) = (rows[0].line, rows[0].width());
        match block.heading {
            Some(Heading::Size { order, line }) => {
                Problem::SizeDisagrees { size: order, rows: rows.len(), width }.at(line)
            }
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
    let all_have_words = rows.iter().all(|row| matches!(row.before, Beside::Word(_)));
    let problem = match (&row.before, &row.after) {
        (Beside::Word(word), _) | (_, Beside::Word(word))
            if row.width() < usual && !all_have_words =>
        {
            Problem::NotANumber(quote(word))
        }
        _ => {
            let example = rows.iter().position(|row| row.width() == usual).map(|index| index + 1);
            let example = example.filter(|_| agreeing + 1 < rows.len() || agreeing == 1);
            Problem::Ragged { row: index + 1, has: row.width(), others_have: usual, example }
        }
    };
    Some(problem.at(row.line))
}

/// The places between a line's first and last number where two separators have nothing between them.
fn empty_cells(line: &str) -> Vec<usize> {
    if !line.contains(',') && !line.contains(';') {
        return Vec::new();
    }
    let cells = line.trim_matches(|c: char| !c.is_ascii_digit()).split_terminator([',', ';']);
    let is_empty = |cell: &str| cell.trim_matches([' ', '"']).is_empty();
    cells.enumerate().filter(|(_, cell)| is_empty(cell)).map(|(at, _)| at).collect()
}
