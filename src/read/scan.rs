//! Stage 2: lines to rows, and to what lies between rows.

use super::brackets::Brackets;
use super::classify::classify;
use super::error::{Problem, ReadError};
use super::lines::{self, Lines};
use super::note::{Note, Notes};
use super::row::{Item, Row};
use super::tokens::{self, Token};
use super::{markup, phrases, pieces, plain};
use crate::parallel::halves;

pub(super) struct Scanner<'a> {
    /// `None` once the input has ended or failed.
    lines: Option<Lines<'a>>,
    rows: Rows,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(lines: Result<Lines<'a>, ReadError>) -> Self {
        let mut rows = Rows::default();
        let lines = lines.map_err(|error| rows.out.push(Item::Error(error))).ok();
        Self { lines, rows }
    }
}

impl Iterator for Scanner<'_> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        while self.rows.out.ready.is_empty() {
            match self.rows.scan_batch(self.lines.as_mut()?) {
                Ok(0) => self.rows.out.release(),
                Ok(_) => continue,
                Err(error) => self.rows.out.push(Item::Error(error)),
            }
            self.lines = None;
        }
        self.rows.out.ready.pop_front()
    }
}

#[derive(Default)]
pub(super) struct Rows {
    pub(super) out: Brackets,
    /// The number of the line being scanned.
    line: usize,
    /// Notes from lines without numbers, for the next row to carry.
    carried: Notes,
}

impl Rows {
    /// Returns how many lines there were.
    fn scan_batch(&mut self, lines: &mut Lines) -> Result<usize, ReadError> {
        let notes = lines.notes;
        let batch = lines.next_batch()?;
        // A plain line means the same wherever it stands, so these can be done in any order.
        let size = batch.iter().map(|line| line.len()).sum();
        let plain_rows = halves(size, batch.len(), |half| plain::rows(&batch[half]));
        for (bytes, plain_row) in batch.iter().zip(plain_rows.into_iter().flatten()) {
            self.line += 1;
            match plain_row {
                Some(row) => {
                    let item = self.carry_notes(Item::of(Row { line: self.line, ..row }), notes);
                    self.out.push(item);
                }
                None => self.scan(bytes, notes).map_err(|problem| problem.at(self.line))?,
            }
        }
        Ok(batch.len())
    }

    pub(super) fn scan(&mut self, bytes: &[u8], mut notes: Notes) -> Result<(), Problem> {
        let text = markup::remove(lines::decode(bytes, &mut notes)?, &mut notes);
        if let Some(item) = without_a_row(&text, notes) {
            self.carried.add_all(notes);
            self.out.push(item);
            return Ok(());
        }

        let (mut prompt, rest) = phrases::split_prompt(&text);
        let tokens =
            pieces::join_boxed_cells(tokens::split(rest, self.out.are_open(), &mut notes)?);
        notes.add_if(
            tokens.iter().any(|token| matches!(token, Token::Open | Token::Close)),
            Note::Brackets,
        );
        let pieces = pieces::cut(&tokens);
        for &piece in &pieces {
            let mut item = classify(std::mem::take(&mut prompt), piece, self.line);
            match &mut item {
                _ if pieces.len() > 1 => {}
                Item::Row(row) | Item::Lone(row) => row.keep_text(text.as_bytes()),
                Item::Text(_) => item = phrases::heading(&text).map_or(item, Item::Heading),
                _ => {}
            }
            notes.add_if(matches!(item, Item::Heading(_)), Note::Text);
            let item = self.carry_notes(item, notes);
            self.out.push_piece(item, piece, self.line)?;
        }
        Ok(())
    }

    /// A row takes its line's notes and those carried so far. Any other item leaves them for one.
    fn carry_notes(&mut self, mut item: Item, notes: Notes) -> Item {
        self.carried.add_all(notes);
        if let Item::Row(row) | Item::Lone(row) = &mut item {
            row.notes.add_all(std::mem::take(&mut self.carried));
        }
        item
    }
}

/// The lines that hold no row whatever numbers they have: empty ones, headings and sums.
fn without_a_row(text: &str, notes: Notes) -> Option<Item> {
    if text.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"')) {
        // A line of markup alone, such as \hline, is a border.
        return Some(if notes.has(Note::Markup) { Item::Border } else { Item::Blank });
    }
    let is_text = phrases::first_column(text).is_some() || phrases::is_about_sums(text);
    is_text.then(|| phrases::heading(text).map_or(Item::Text(None), Item::Heading))
}
