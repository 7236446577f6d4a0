//! Stage 2: lines to rows. Brackets can put several rows on a line, or one row on several.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use super::classify::classify;
use super::error::{Problem, ReadError};
use super::limits::{MAX_DEPTH, MAX_NUMBERS, MAX_SIDE};
use super::lines::{self, Lines};
use super::note::{Note, Notes};
use super::row::{Item, Row};
use super::tokens::{self, Token};
use super::{markup, phrases, plain};
use crate::parallel::halves;

pub(super) struct Scanner<'a> {
    /// `None` once the input has ended or failed.
    lines: Option<Lines<'a>>,
    rows: Rows,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(lines: Result<Lines<'a>, ReadError>) -> Self {
        let mut rows = Rows::default();
        let lines = lines.map_err(|error| rows.ready.push_back(Item::Error(error))).ok();
        Self { lines, rows }
    }
}

impl Iterator for Scanner<'_> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        while self.rows.ready.is_empty() {
            let outcome = self.rows.scan_batch(self.lines.as_mut()?);
            if outcome != Ok(ControlFlow::Continue(())) {
                self.lines = None;
                self.rows.release();
                self.rows.ready.extend(outcome.err().map(Item::Error));
            }
        }
        self.rows.ready.pop_front()
    }
}

#[derive(Default)]
pub(super) struct Rows {
    pub(super) ready: VecDeque<Item>,
    /// For each open bracket, whether it has held a whole row, which makes it a matrix.
    brackets: Vec<bool>,
    /// The lines since a bracket opened, which may turn out to be one wrapped row.
    held: Option<Vec<Row>>,
    /// Notes from lines without numbers, for the next row to carry.
    notes: Notes,
    /// The number of the line being scanned.
    line: usize,
}

impl Rows {
    fn scan_batch(&mut self, lines: &mut Lines) -> Result<ControlFlow<()>, ReadError> {
        let notes = lines.notes;
        let batch = lines.next_batch()?;
        // A plain line means the same wherever it stands, so these can be done in any order.
        let size = batch.iter().map(|line| line.len()).sum();
        let plain_rows = halves(size, batch.len(), |half| plain::rows(&batch[half]));
        for (bytes, plain_row) in batch.iter().zip(plain_rows.into_iter().flatten()) {
            self.line += 1;
            match plain_row {
                Some(row) => self.push(Item::of(Row { line: self.line, notes, ..row })),
                None => self.scan(bytes, notes).map_err(|problem| problem.at(self.line))?,
            }
        }
        Ok(if batch.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    pub(super) fn scan(&mut self, bytes: &[u8], mut notes: Notes) -> Result<(), Problem> {
        let text = markup::remove(lines::decode(bytes, &mut notes)?, &mut notes);
        let is_empty_row = text.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
        if is_empty_row || phrases::first_column(&text).is_some() || phrases::is_about_sums(&text) {
            self.notes.add_all(notes);
            match phrases::heading(&text) {
                // A line of markup alone, such as \hline, is a border.
                _ if is_empty_row && notes.has(Note::Markup) => self.push(Item::Border),
                _ if is_empty_row => self.push(Item::Blank),
                heading => self.push(heading.map_or(Item::Text(None), Item::Heading)),
            }
            return Ok(());
        }

        let (mut prompt, rest) = phrases::split_prompt(&text);
        let tokens = join_boxed_cells(tokens::split(rest, !self.brackets.is_empty(), &mut notes)?);
        notes.add_if(
            tokens.iter().any(|token| matches!(token, Token::Open | Token::Close)),
            Note::Brackets,
        );
        let pieces = pieces(&tokens);
        for &piece in &pieces {
            let mut item = classify(std::mem::take(&mut prompt), piece, self.line, notes);
            match &mut item {
                Item::Row(row) | Item::Lone(row) if pieces.len() == 1 => {
                    row.keep_text(text.as_bytes())
                }
                Item::Row(_) | Item::Lone(_) => {}
                _ => self.notes.add_all(notes),
            }
            if let (Item::Text(_), Some(heading)) =
                (&item, (pieces.len() == 1).then(|| phrases::heading(&text)).flatten())
            {
                item = Item::Heading(heading);
            }
            self.push_piece(item, piece)?;
        }
        Ok(())
    }

    /// Passes on the `item` that was made of `piece`, and follows the piece's brackets.
    fn push_piece(&mut self, item: Item, piece: &[Token]) -> Result<(), Problem> {
        let is_bare = |item: &Item| matches!(item, Item::Row(_) | Item::Lone(_));
        match piece {
            // The end of a wrapped row.
            [Token::Run(_), Token::Close, ..] | [Token::Close, ..] if self.held.is_some() => {
                let is_last_part = is_bare(&item) && piece[0] != Token::Close;
                self.push(if is_last_part { item } else { Item::Border });
                self.join();
            }
            // Perhaps the start of one.
            [.., Token::Open] | [.., Token::Open, Token::Run(_)] => {
                self.release();
                let is_first_part = is_bare(&item) && piece.last() != Some(&Token::Open);
                let first_part = if is_first_part {
                    item
                } else {
                    self.push(item);
                    Item::Border
                };
                self.held = Some(Vec::new());
                self.push(first_part);
            }
            [] | [Token::Run(_)] => self.push(item),
            _ => {
                self.release();
                self.push(item);
            }
        }
        self.follow_brackets(piece)
    }

    fn follow_brackets(&mut self, piece: &[Token]) -> Result<(), Problem> {
        for token in piece {
            match token {
                Token::Open if self.brackets.len() == MAX_DEPTH => return Err(Problem::TooDeep),
                Token::Open => self.brackets.push(false),
                // The end of a matrix parts it from the next as a blank line would.
                Token::Close if self.brackets.pop() == Some(true) => {
                    self.ready.push_back(Item::Blank)
                }
                _ => {}
            }
            if let (Token::Close | Token::RowEnd, Some(has_rows)) =
                (token, self.brackets.last_mut())
            {
                *has_rows = true;
            }
        }
        Ok(())
    }

    fn push(&mut self, mut item: Item) {
        if let Item::Row(row) | Item::Lone(row) = &mut item {
            row.notes.add_all(std::mem::take(&mut self.notes));
        }
        match (item, &mut self.held) {
            (Item::Row(row) | Item::Lone(row), Some(held)) if held.len() < MAX_SIDE => {
                held.push(row)
            }
            (Item::Border, Some(_)) => {}
            (item, _) => {
                self.release();
                self.ready.push_back(item);
            }
        }
    }

    /// The held lines were no wrapped row: each is a row of its own.
    fn release(&mut self) {
        self.ready.extend(self.held.take().into_iter().flatten().map(Item::of));
    }

    /// The bracket has closed. Its lines are one row if it is inside another, or if they look
    /// wrapped. Otherwise it went round a whole matrix.
    fn join(&mut self) {
        if let Some(held) = &mut self.held
            && let [first, .., last] = &held[..]
            && (self.brackets.len() > 1 || looks_wrapped(held, first, last))
            && held.iter().map(Row::width).sum::<usize>() <= MAX_NUMBERS
        {
            let numbers: Vec<i64> = held.iter().flat_map(|row| row.numbers.to_vec()).collect();
            let mut joined =
                Row { before: first.before.clone(), ..Row::new(first.line, &numbers, first.notes) };
            joined.fault = held.iter().find_map(|row| row.fault.clone());
            joined.notes.add(Note::Wrapped);
            *held = vec![joined];
        }
        self.release();
    }
}

/// A printer fills each line but the last, or gives every number a line.
fn looks_wrapped(lines: &[Row], first: &Row, last: &Row) -> bool {
    let is_short_matrix = lines.len() == first.width();
    lines.iter().all(|row| row.width() == 1) || (last.width() < first.width() && !is_short_matrix)
}

/// Cuts a line after each row end, and wherever a bracket opens after a bracketed row has closed.
fn pieces<'a, 'b>(tokens: &'a [Token<'b>]) -> Vec<&'a [Token<'b>]> {
    let (mut pieces, mut start, mut row_closed) = (Vec::new(), 0, false);
    for (at, token) in tokens.iter().enumerate() {
        if at > start && (tokens[at - 1] == Token::RowEnd || (row_closed && *token == Token::Open))
        {
            // Words in front of a bracket are its label.
            let label = tokens[start..at]
                .iter()
                .rev()
                .take_while(|token| matches!(token, Token::Word(_) | Token::Mark));
            let cut = at - label.count();
            pieces.push(&tokens[start..cut]);
            (start, row_closed) = (cut, false);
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

/// `[8] [1] [6]` is one row with a box round each cell, not three rows.
fn join_boxed_cells(tokens: Vec<Token>) -> Vec<Token> {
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
