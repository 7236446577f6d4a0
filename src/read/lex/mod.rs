//! Stage 2: each line to facts about it. No later stage needs to know how a line was written.
//!
//! A line means the same wherever it stands, so a large batch of lines is shared between threads.

mod classify;
mod keywords;
mod number;
pub(super) mod plain;
mod split_rows;
mod tokens;

pub(crate) use self::keywords::crash_line;
pub(super) use self::split_rows::Part;
use self::tokens::Token;
use super::decode::{self, Lines};
use super::{Item, Lead, Note, Notes, Problem, ReadError, Row};
use crate::support::parallel::halves;

/// An item, and what its brackets do. Those join a wrapped row, and end a matrix.
#[derive(Debug, PartialEq)]
pub(super) struct Piece {
    pub(super) line: usize,
    pub(super) item: Item,
    pub(super) part: Part,
    /// How many more brackets it opens than it closes.
    pub(super) deepens: isize,
}

pub(super) type Pieces<'a> = std::iter::Peekable<Box<dyn Iterator<Item = Piece> + 'a>>;

pub(super) fn pieces(mut lines: Result<Lines, ReadError>) -> Pieces {
    let mut next_batch = move || -> Result<[Vec<Piece>; 2], ReadError> {
        let lines = lines.as_mut().map_err(|error| error.clone())?;
        let (notes, batch) = (lines.notes, lines.next_batch()?);
        let size = batch.iter().map(|(_, bytes)| bytes.len()).sum();
        Ok(halves(size, batch.len(), |half| {
            lex_lines(&batch[half], notes)
        }))
    };
    // Only the batch after the last has an empty second half, so an error goes in that half.
    let failure = |error: ReadError| [vec![], alone(0, Item::error(error))];
    let batches = std::iter::repeat_with(move || next_batch().unwrap_or_else(failure));
    let pieces = batches
        .take_while(|[_, second]| !second.is_empty())
        .flatten()
        .flatten();
    (Box::new(pieces) as Box<dyn Iterator<Item = Piece>>).peekable()
}

fn alone(line: usize, item: Item) -> Vec<Piece> {
    vec![Piece {
        line,
        item,
        part: Part::None,
        deepens: 0,
    }]
}

fn lex_lines(lines: &[(usize, &[u8])], notes: Notes) -> Vec<Piece> {
    let (mut pieces, mut numbers) = (Vec::with_capacity(lines.len()), Vec::new());
    for &(line, bytes) in lines {
        if let Some(row) = plain::row(line, bytes, &mut numbers) {
            let item = Item::Row(Row { notes, ..row });
            pieces.push(Piece {
                line,
                item,
                part: Part::Middle,
                deepens: 0,
            });
        } else {
            let failure = |problem: Problem| alone(line, Item::error(problem.at(line)));
            pieces.extend(lex_line(line, bytes, notes).unwrap_or_else(failure));
        }
    }
    pieces
}

pub(super) fn lex_line(line: usize, bytes: &[u8], mut notes: Notes) -> Result<Vec<Piece>, Problem> {
    let text = decode::text(bytes, &mut notes)?;
    let is_empty = text
        .chars()
        .all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '&'));
    if is_empty && !notes.has(Note::Markup) {
        return Ok(alone(line, Item::blank()));
    } else if keywords::is_column_heading(&text) {
        return Ok(alone(
            line,
            Item::Other(keywords::facts(&text, line, notes)),
        ));
    }
    let (mut prompt, rest) = keywords::split_prompt(&text);
    let tokens = split_rows::join_boxed_cells(tokens::split(rest, &mut notes)?);
    notes.add_if(
        tokens.iter().any(|token| token.deepens() != 0),
        Note::Brackets,
    );
    let (parts, starts_a_cell) = (split_rows::cut(&tokens), text.trim() == "&");
    let text = if parts.len() == 1 { &text } else { "" };
    let piece = |tokens: &&[Token]| Piece {
        line,
        item: item(std::mem::take(&mut prompt), tokens, text, line, notes),
        part: if starts_a_cell {
            Part::CellStart
        } else {
            split_rows::part(tokens)
        },
        deepens: tokens.iter().map(Token::deepens).sum(),
    };
    Ok(parts.iter().map(piece).collect())
}

/// A row, words or a border. `text` is the whole line, or empty if the line has several pieces.
fn item(prompt: &str, tokens: &[Token], text: &str, line: usize, mut notes: Notes) -> Item {
    let words = || keywords::facts(text, line, notes);
    if let Some(mut row) = classify::row(prompt, tokens, line) {
        // `n = 5` states an order, but `n = 816` may be a row whose digits ran together.
        let matters =
            |it: Lead| it.why_no_square.is_some() || (it.stated.is_some() && row.first() < 100);
        if row.width() > 1 || row.label.is_none() || !matters(words()) {
            row.keep_text(text.as_bytes());
            row.notes.add_all(notes);
            return Item::Row(row);
        }
    } else if prompt.is_empty() && !tokens.iter().any(Token::says_something) {
        notes.add_if(!notes.has(Note::Brackets), Note::Borders);
        return Item::Other(Lead {
            notes,
            ..Lead::default()
        });
    }
    Item::Other(words())
}
