//! A line may hold several rows. This cuts its tokens into a piece for each.

use super::Part;
use super::tokens::Token;

/// Cuts after each row end, and wherever a bracket opens after a bracketed row has closed.
pub(super) fn cut<'a, 'b>(tokens: &'a [Token<'b>]) -> Vec<&'a [Token<'b>]> {
    let (mut pieces, mut start, mut row_closed) = (Vec::new(), 0, false);
    for (at, token) in tokens.iter().enumerate() {
        if at > start && (tokens[at - 1] == Token::RowEnd || (row_closed && *token == Token::Open))
        {
            // Words in front of a bracket are its label.
            let is_label =
                |token: &&Token| matches!(token, Token::Word(_) | Token::Mark | Token::SumWord);
            let end = at - tokens[start..at].iter().rev().take_while(is_label).count();
            pieces.push(&tokens[start..end]);
            (start, row_closed) = (end, false);
        }
        row_closed |= match &tokens[start..=at] {
            [.., Token::Run(run), Token::Close] if run.numbers.len() > 1 => true,
            // A short or damaged row in a list of rows.
            [.., Token::Run(_) | Token::Word(_), Token::Close] => {
                tokens.get(at + 1) == Some(&Token::Open)
            }
            _ => false,
        };
    }
    pieces.push(&tokens[start..]);
    pieces
}

pub(super) fn part(tokens: &[Token]) -> Part {
    match tokens {
        [Token::Close, ..] | [Token::Run(_), Token::Close, ..] => Part::Last,
        [.., Token::Open] | [.., Token::Open, Token::Run(_)] => Part::First,
        [] | [Token::Run(_) | Token::Word(_)] => Part::Middle,
        _ => Part::None,
    }
}

/// `[8] [1] [6]` is one row with a box round each cell, not three rows.
pub(super) fn join_boxed_cells(tokens: Vec<Token>) -> Vec<Token> {
    let mut joined: Vec<Token> = Vec::with_capacity(tokens.len());
    let mut last_was_boxed = false;
    for token in tokens {
        joined.push(token);
        if let [
            ..,
            Token::Open,
            Token::Run(row),
            Token::Close,
            Token::Open,
            Token::Run(cell),
            Token::Close,
        ] = &mut joined[..]
            && cell.numbers.len() == 1
            && (row.numbers.len() == 1 || last_was_boxed)
        {
            row.numbers.append(&mut cell.numbers);
            row.fault = row.fault.take().or(cell.fault.take());
            joined.truncate(joined.len() - 3);
            last_was_boxed = true;
        } else if joined.last() == Some(&Token::Close) {
            last_was_boxed = false;
        }
    }
    joined
}
