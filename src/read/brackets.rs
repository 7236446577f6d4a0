//! Brackets across lines: they join a row that a printer wrapped, and they end a matrix.

use std::collections::VecDeque;

use super::error::Problem;
use super::limits::{MAX_DEPTH, MAX_NUMBERS, MAX_SIDE};
use super::note::Note;
use super::row::{Item, Row};
use super::tokens::Token;
use crate::text::quote;

/// Items are pushed in, and come out of `ready` once it is known what they belong to.
#[derive(Default)]
pub(super) struct Brackets {
    pub(super) ready: VecDeque<Item>,
    /// For each open bracket, whether it has held a whole row, which makes it a matrix.
    open: Vec<bool>,
    held: Option<Held>,
}

/// The lines since a bracket opened, which may turn out to be one wrapped row.
#[derive(Default)]
struct Held {
    lines: Vec<Row>,
    numbers: usize,
}

impl Brackets {
    pub(super) fn are_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Takes the `item` that was made of `piece`.
    pub(super) fn push_piece(
        &mut self,
        item: Item,
        piece: &[Token],
        line: usize,
    ) -> Result<(), Problem> {
        let is_row = matches!(item, Item::Row(_) | Item::Lone(_));
        match (piece, item) {
            // The end of a wrapped row.
            ([Token::Close, ..], _) if self.held.is_some() => self.join(),
            ([Token::Run(_), Token::Close, ..], item) if self.held.is_some() => {
                self.push(item);
                self.join();
            }
            // Perhaps the start of one.
            ([.., Token::Open, Token::Run(_)], item) if is_row => {
                self.release();
                self.held = Some(Held::default());
                self.push(item);
            }
            ([.., Token::Open], item) => {
                self.release();
                self.push(item);
                self.held = Some(Held::default());
            }
            // The middle of one, perhaps with a bad cell.
            ([] | [Token::Run(_)], item) => self.push(item),
            ([Token::Word(word)], Item::Text(_)) if self.open.len() > 1 && self.held.is_some() => {
                let fault = Some(Box::new(Problem::NotANumber(quote(word))));
                self.push(Item::Lone(Row { fault, ..Row::new(line, &[0]) }));
            }
            (_, item) => {
                self.release();
                self.push(item);
            }
        }
        self.follow(piece)
    }

    /// Takes an item that has no brackets in it.
    pub(super) fn push(&mut self, item: Item) {
        match (item, &mut self.held) {
            (Item::Row(row) | Item::Lone(row), Some(held))
                if held.lines.len() < MAX_SIDE && held.numbers + row.width() <= MAX_NUMBERS =>
            {
                held.numbers += row.width();
                held.lines.push(row);
            }
            (Item::Border, Some(_)) => {}
            (item, _) => {
                self.release();
                self.ready.push_back(item);
            }
        }
    }

    /// The held lines were no wrapped row: each is a row of its own.
    pub(super) fn release(&mut self) {
        self.ready.extend(self.held.take().into_iter().flat_map(|held| held.lines).map(Item::of));
    }

    /// The bracket has closed. Its lines are one row if it is inside another, or if they look
    /// wrapped. Otherwise it went round a whole matrix.
    fn join(&mut self) {
        if let Some(Held { lines, .. }) = &mut self.held
            && let [first, _, ..] = &lines[..]
            && (self.open.len() > 1 || looks_wrapped(lines))
        {
            let numbers: Vec<i64> = lines.iter().flat_map(|row| row.numbers.to_vec()).collect();
            let mut joined = Row::new(first.line, &numbers);
            joined.notes = first.notes;
            joined.before = first.before.clone();
            joined.fault = lines.iter().find_map(|row| row.fault.clone());
            joined.notes.add(Note::Wrapped);
            *lines = vec![joined];
        }
        self.release();
    }

    fn follow(&mut self, piece: &[Token]) -> Result<(), Problem> {
        for token in piece {
            match token {
                Token::Open if self.open.len() == MAX_DEPTH => return Err(Problem::TooDeep),
                Token::Open => self.open.push(false),
                // The end of a matrix parts it from the next as a blank line would.
                Token::Close if self.open.pop() == Some(true) => self.ready.push_back(Item::Blank),
                _ => {}
            }
            if let (Token::Close | Token::RowEnd, Some(has_rows)) = (token, self.open.last_mut()) {
                *has_rows = true;
            }
        }
        Ok(())
    }
}

/// A printer fills each line but the last, or gives every number a line.
fn looks_wrapped(lines: &[Row]) -> bool {
    let (first, last) = (lines[0].width(), lines[lines.len() - 1].width());
    // As many lines as numbers on the first is a matrix whose last row is short.
    lines.iter().all(|row| row.width() == 1) || (last < first && lines.len() != first)
}
