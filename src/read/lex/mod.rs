//! Stage 2: each line to facts about it. No later stage needs to know how a line was written.
//!
//! A line means the same wherever it stands, so a large batch of lines is shared between threads.

mod classify;
mod keywords;
mod number;
mod plain;
mod split_rows;
mod tokens;

pub(crate) use self::keywords::crash_line;
use self::tokens::Token;
use super::decode::{self, Lines};
use super::error::{Problem, ReadError};
use super::note::{Note, Notes};
use super::row::{Item, Words};
use crate::parallel::halves;

/// An item, and the brackets around it. Those join a wrapped row, and end a matrix.
#[derive(Debug, PartialEq)]
pub(super) struct Piece {
    pub(super) item: Item,
    pub(super) part: Part,
    pub(super) brackets: Vec<Bracket>,
    pub(super) notes: Notes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bracket {
    Open,
    Close,
    RowEnd,
}

/// Which part of a row that is wrapped inside its brackets a piece could be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    First,
    Middle,
    /// A separator alone on its line, as an empty `<td></td>` is.
    EmptyCell,
    Last,
    None,
}

impl Piece {
    fn bare(item: Item, notes: Notes) -> Self {
        Self { item, part: Part::Middle, brackets: Vec::new(), notes }
    }
}

pub(super) struct Pieces<'a> {
    /// `None` once the input has ended or failed.
    lines: Option<Lines<'a>>,
    ready: std::vec::IntoIter<Piece>,
}

impl<'a> Pieces<'a> {
    pub(super) fn new(lines: Result<Lines<'a>, ReadError>) -> Self {
        match lines {
            Ok(lines) => Self { lines: Some(lines), ready: Vec::new().into_iter() },
            Err(error) => Self { lines: None, ready: vec![failure(error)].into_iter() },
        }
    }
}

impl Iterator for Pieces<'_> {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        while self.ready.len() == 0 {
            let lines = self.lines.as_mut()?;
            let notes = lines.notes;
            let pieces = lines
                .next_batch()
                .map_or_else(|error| vec![failure(error)], |batch| lex_batch(&batch, notes));
            if pieces.is_empty() || pieces.iter().any(|piece| matches!(piece.item, Item::Error(_)))
            {
                self.lines = None;
            }
            self.ready = pieces.into_iter();
        }
        self.ready.next()
    }
}

fn failure(error: ReadError) -> Piece {
    Piece::bare(Item::Error(error), Notes::default())
}

fn lex_batch(batch: &[(usize, &[u8])], notes: Notes) -> Vec<Piece> {
    let size = batch.iter().map(|(_, bytes)| bytes.len()).sum();
    let [mut first, second] = halves(size, batch.len(), |half| {
        let (mut pieces, mut numbers) = (Vec::with_capacity(half.len()), Vec::new());
        for &(line, bytes) in &batch[half] {
            if let Some(row) = plain::row(line, bytes, &mut numbers) {
                pieces.push(Piece::bare(Item::Row(Box::new(row)), notes));
            } else if let Err(problem) = lex_line(line, bytes, notes, &mut pieces) {
                pieces.push(failure(problem.at(line)));
                break;
            }
        }
        pieces
    });
    if !matches!(first.last(), Some(Piece { item: Item::Error(_), .. })) {
        first.extend(second);
    }
    first
}

fn lex_line(
    line: usize,
    bytes: &[u8],
    mut notes: Notes,
    out: &mut Vec<Piece>,
) -> Result<(), Problem> {
    let text = decode::text(bytes, &mut notes)?;
    if text.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '&')) {
        // A line of markup alone, such as \hline, is a border.
        let item = if notes.has(Note::Markup) { Item::Border } else { Item::Blank };
        let part = if text.trim() == "&" { Part::EmptyCell } else { Part::Middle };
        out.push(Piece { part, ..Piece::bare(item, notes) });
        return Ok(());
    }
    let words = || Words {
        line,
        has_numbers: text.contains(|c: char| c.is_ascii_digit()),
        says: keywords::says(&text),
    };
    if keywords::is_column_heading(&text) {
        out.push(Piece::bare(Item::Words(words()), notes));
        return Ok(());
    }

    let (mut prompt, rest) = keywords::split_prompt(&text);
    let tokens = split_rows::join_boxed_cells(tokens::split(rest, &mut notes)?);
    let pieces = split_rows::cut(&tokens);
    for &tokens in &pieces {
        let mut item = classify::classify(std::mem::take(&mut prompt), tokens, line);
        match &mut item {
            _ if pieces.len() > 1 => {}
            // `n = 5` states an order, but `n = 816` may be a row whose digits ran together.
            Item::Row(row)
                if row.width() == 1
                    && row.label.is_some()
                    && row.numbers.at(0) < 100
                    && words().says.is_some() =>
            {
                item = Item::Words(words())
            }
            Item::Row(row) => row.keep_text(&text),
            Item::Words(_) => item = Item::Words(words()),
            _ => {}
        }
        let brackets: Vec<Bracket> = tokens.iter().filter_map(Token::bracket).collect();
        notes.add_if(brackets.iter().any(|&bracket| bracket != Bracket::RowEnd), Note::Brackets);
        out.push(Piece { item, part: split_rows::part(tokens), brackets, notes });
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn the_fast_path_agrees_with_the_slow_one(line in r"[ ,\t]{0,2}(([0-9]{3} ){0,6}|[-+]?[0-9]{1,20}[ ,\t]{1,2}|[0-9]{7,9}[ ,]|[-.x/:é]){1,6}[0-9]{0,3}") {
            if let Some(fast) = plain::row(1, line.as_bytes(), &mut Vec::new()) {
                let mut slow = Vec::new();
                lex_line(1, line.as_bytes(), Notes::default(), &mut slow).unwrap();
                prop_assert_eq!(slow, [Piece::bare(Item::Row(Box::new(fast)), Notes::default())]);
            } else {
                let is_plain = line.split(' ').all(|word| word.is_empty() || word.parse::<i64>().is_ok());
                prop_assert!(!is_plain || line.trim().is_empty());
            }
        }
    }
}
