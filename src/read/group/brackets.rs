//! Brackets across lines: they join a row that a printer wrapped, and they end a matrix.

use std::collections::VecDeque;

use crate::read::error::Problem;
use crate::read::lex::{Bracket, Part, Piece};
use crate::read::limits::{MAX_DEPTH, MAX_NUMBERS, MAX_SIDE};
use crate::read::note::{Note, Notes};
use crate::read::row::{Item, Row};

/// The items of some pieces, each with its notes, once it is known what they belong to.
pub(super) struct Unwrapped<I> {
    pieces: I,
    ready: VecDeque<(Item, Notes)>,
    /// For each open bracket, whether it has held a whole row, which makes it a matrix.
    open: Vec<bool>,
    /// The lines since a bracket opened, which may turn out to be one wrapped row.
    held: Option<Vec<Row>>,
    held_numbers: usize,
    line: usize,
}

impl<I: Iterator<Item = Piece>> Iterator for Unwrapped<I> {
    type Item = (Item, Notes);

    fn next(&mut self) -> Option<(Item, Notes)> {
        while self.ready.is_empty() && self.open.len() <= MAX_DEPTH {
            match self.pieces.next() {
                Some(piece) => self.take(piece),
                None if self.held.is_some() => self.release(),
                None => break,
            }
        }
        self.ready.pop_front()
    }
}

impl<I> Unwrapped<I> {
    pub(super) fn new(pieces: I) -> Self {
        Self {
            pieces,
            ready: VecDeque::new(),
            open: Vec::new(),
            held: None,
            held_numbers: 0,
            line: 1,
        }
    }

    fn take(&mut self, Piece { mut item, part, brackets, notes }: Piece) {
        let is_in_a_row = self.open.len() > 1 && self.held.is_some();
        match &item {
            Item::Row(row) => self.line = row.line,
            // A list with a number on each line has a bad or an empty cell.
            Item::Words(words) if is_in_a_row && part == Part::Middle => {
                item = bad_cell(words.line, Problem::WordInRow)
            }
            _ if is_in_a_row && part == Part::EmptyCell && self.held_numbers > 0 => {
                item = bad_cell(self.line, Problem::EmptyElement)
            }
            _ => {}
        }
        if part == Part::First || part == Part::None {
            self.release();
            self.held = (part == Part::First).then(Vec::new);
        }
        match (item, &mut self.held) {
            (Item::Row(mut row), Some(held))
                if held.len() < MAX_SIDE && self.held_numbers + row.width() <= MAX_NUMBERS =>
            {
                row.notes.add_all(notes);
                self.held_numbers += row.width();
                held.push(*row);
            }
            (Item::Border, Some(_)) => {}
            (item, _) => {
                // Words before an opening bracket are not in the row that it opens.
                if part != Part::First {
                    self.release();
                }
                self.ready.push_back((item, notes));
            }
        }
        if part == Part::Last {
            self.join();
        }
        brackets.into_iter().for_each(|bracket| self.follow(bracket));
    }

    /// The held lines were no wrapped row: each is a row of its own.
    fn release(&mut self) {
        self.held_numbers = 0;
        let rows = self.held.take().into_iter().flatten();
        self.ready.extend(rows.map(|row| (Item::Row(Box::new(row)), Notes::default())));
    }

    /// The bracket has closed. Its lines are one row if it is inside another, or if they look
    /// wrapped. Otherwise it went round a whole matrix.
    fn join(&mut self) {
        if let Some(lines) = self
            .held
            .as_mut()
            .filter(|lines| lines.len() > 1 && (self.open.len() > 1 || looks_wrapped(lines)))
        {
            let numbers: Vec<i64> = lines.iter().flat_map(|row| row.numbers.to_vec()).collect();
            let has_hole = lines
                .iter()
                .any(|row| !row.empties.inside.is_empty())
                .then(|| Box::new(Problem::EmptyElement));
            let fault = lines.iter().find_map(|row| row.fault.clone()).or(has_hole);
            let first = lines.swap_remove(0);
            *lines = vec![Row {
                fault,
                label: first.label,
                notes: first.notes,
                ..Row::new(first.line, &numbers)
            }];
            lines[0].notes.add(Note::Wrapped);
        }
        self.release();
    }

    fn follow(&mut self, bracket: Bracket) {
        match bracket {
            _ if self.open.len() > MAX_DEPTH => return,
            Bracket::Open => self.open.push(false),
            // The end of a matrix parts it from the next as a blank line would.
            Bracket::Close if self.open.pop() == Some(true) => {
                self.ready.push_back((Item::Blank, Notes::default()))
            }
            Bracket::Close | Bracket::RowEnd => {}
        }
        if let Some(has_rows) = self.open.last_mut() {
            *has_rows |= bracket != Bracket::Open;
        }
        if self.open.len() > MAX_DEPTH {
            self.ready.push_back((Item::Error(Problem::TooDeep.at(self.line)), Notes::default()));
        }
    }
}

fn bad_cell(line: usize, problem: Problem) -> Item {
    Item::Row(Box::new(Row { fault: Some(Box::new(problem)), ..Row::new(line, &[0]) }))
}

/// A printer fills each line but the last, or gives every number a line.
fn looks_wrapped(lines: &[Row]) -> bool {
    let (first, last) = (lines[0].width(), lines[lines.len() - 1].width());
    // As many lines as numbers on the first is a matrix whose last row is short.
    lines.iter().all(|row| row.width() == 1) || (last < first && lines.len() != first)
}
