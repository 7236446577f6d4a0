//! A line may hold several rows, or a part of one. Its brackets show which.

use super::tokens::Token::{self, Close, Mark, Open, RowEnd, Run, SumWord, Word};

/// Which part of a row that is wrapped inside its brackets a piece could be.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::read) enum Part {
    First,
    Middle,
    /// One word, quoted, as a bad cell in a list with a cell on each line.
    Word(String),
    /// A separator alone on its line, as `<td>` is.
    CellStart,
    Last,
    None,
}

pub(super) fn part(tokens: &[Token]) -> Part {
    match tokens {
        [Close, ..] | [Run(_), Close, ..] => Part::Last,
        [.., Open] | [.., Open, Run(_)] => Part::First,
        [] | [Run(_)] => Part::Middle,
        [Word(word)] => Part::Word(crate::support::text::quote(word)),
        _ => Part::None,
    }
}

/// Cuts after each row end, and wherever a bracket opens after a bracketed row has closed.
pub(super) fn cut<'a, 'b>(tokens: &'a [Token<'b>]) -> Vec<&'a [Token<'b>]> {
    let (mut pieces, mut start, mut row_closed) = (Vec::new(), 0, false);
    for (at, token) in tokens.iter().enumerate() {
        if at > start && (tokens[at - 1] == RowEnd || (row_closed && *token == Open)) {
            // Words in front of a bracket are its label.
            let is_label = |token: &&Token| matches!(token, Word(_) | Mark | SumWord);
            let end = at - tokens[start..at].iter().rev().take_while(is_label).count();
            pieces.extend(Some(&tokens[start..end]).filter(|&piece| piece != [RowEnd]));
            (start, row_closed) = (end, false);
        }
        row_closed |= match &tokens[start..=at] {
            [.., Run(run), Close] if run.numbers.len() > 1 => true,
            // A short or damaged row in a list of rows, but not a label such as `[INFO]`.
            [.., Run(_), Close] | [.., _, _, Word(_), Close] => tokens.get(at + 1) == Some(&Open),
            _ => false,
        };
    }
    pieces.push(&tokens[start..]);
    pieces
}

/// `[8] [1] [6]` is one row with a box round each cell, not three rows.
pub(super) fn join_boxed_cells(tokens: Vec<Token>) -> Vec<Token> {
    let (mut joined, mut last_was_boxed) = (Vec::with_capacity(tokens.len()), false);
    for token in tokens {
        joined.push(token);
        if let [.., Open, Run(row), Close, Open, Run(cell), Close] = &mut joined[..]
            && cell.numbers.len() == 1
            && (row.numbers.len() == 1 || last_was_boxed)
        {
            row.numbers.append(&mut cell.numbers);
            row.fault = row.fault.take().or(cell.fault.take());
            joined.truncate(joined.len() - 3);
            last_was_boxed = true;
        } else if joined.last() == Some(&Close) {
            last_was_boxed = false;
        }
    }
    joined
}
