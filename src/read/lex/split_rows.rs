//! A line may hold several rows, or only a part of one. Its brackets show which.

use super::token::Token::{self, Close, Mark, Open, RowEnd, Run, SumWord, Word};
use crate::read::error::BadToken;

/// Where a piece would stand in a row that is wrapped over several lines inside its brackets.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::read) enum WrapPosition {
    /// `[3, 5,`
    First,
    /// `6, 7,`
    Middle,
    /// `"x",` in a list that has a cell on each line.
    BadCell(BadToken),
    /// `<td>` alone on its line.
    CellStart,
    /// `8, 9]`
    Last,
    /// It cannot be part of such a row.
    Outside,
}

impl WrapPosition {
    /// `text` is the line that the tokens come from, in which `<td>` has become `&`.
    pub(super) fn of(tokens: &[Token], text: &str) -> Self {
        if text.trim() == "&" {
            return Self::CellStart;
        }
        match tokens {
            [Close, ..] | [Run(_), Close, ..] => Self::Last,
            [.., Open] | [.., Open, Run(_)] => Self::First,
            [] | [Run(_)] => Self::Middle,
            [Word(word)] => Self::BadCell(BadToken::new(word)),
            _ => Self::Outside,
        }
    }
}

/// Cuts after each row end, as in `8 1; 3 5`, and where a bracket opens after a bracketed row has
/// closed, as in `[[8, 1], [3, 5]]`.
pub(super) fn cut_into_rows<'a, 'b>(tokens: &'a [Token<'b>]) -> Vec<&'a [Token<'b>]> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut has_closed_a_row = false;
    for (position, token) in tokens.iter().enumerate() {
        let so_far = &tokens[start..position];
        let starts_another_row =
            so_far.ends_with(&[RowEnd]) || (has_closed_a_row && *token == Open);
        if starts_another_row {
            let part = without_next_label(so_far);
            if part != [RowEnd] {
                parts.push(part);
            }
            start += part.len();
            has_closed_a_row = false;
        }
        if closes_a_row(&tokens[start..=position], tokens.get(position + 1)) {
            has_closed_a_row = true;
        }
    }
    parts.push(&tokens[start..]);
    parts
}

/// In `List(8, 1), List(3, 5)`, the second `List` belongs to the row after it.
fn without_next_label<'a, 'b>(mut tokens: &'a [Token<'b>]) -> &'a [Token<'b>] {
    while let [rest @ .., Word(_) | Mark | SumWord] = tokens {
        tokens = rest;
    }
    tokens
}

/// Whether the last of `tokens` is the bracket that ends a row.
fn closes_a_row(tokens: &[Token], next: Option<&Token>) -> bool {
    match tokens {
        [.., Run(run), Close] if run.numbers.len() > 1 => true,
        // A short or damaged row in a list of rows, but not a label such as `[INFO]` or `[1]`.
        [.., Run(_), Close] | [.., _, _, Word(_), Close] => next == Some(&Open),
        _ => false,
    }
}

/// `[8] [1] [6]` is one row with a box round each cell, and becomes `[8 1 6]`.
pub(super) fn join_boxed_cells(tokens: Vec<Token>) -> Vec<Token> {
    const TOKENS_IN_A_BOX: usize = 3;
    let mut joined = Vec::with_capacity(tokens.len());
    let mut is_joining = false;
    for token in tokens {
        joined.push(token);
        if let [.., Open, Run(row), Close, Open, Run(cell), Close] = &mut joined[..]
            && cell.numbers.len() == 1
            && (row.numbers.len() == 1 || is_joining)
        {
            row.numbers.append(&mut cell.numbers);
            row.placeholders_at_end = 0;
            if row.fault.is_none() {
                row.fault = cell.fault.take();
            }
            joined.truncate(joined.len() - TOKENS_IN_A_BOX);
            is_joining = true;
        } else if joined.last() == Some(&Close) {
            is_joining = false;
        }
    }
    joined
}
