//! Brackets across lines: they join a row that a printer wrapped, and they end a matrix.
//!
//! ```text
//! [[8, 1,
//!   6],         one row, since its bracket stayed open
//!  [3, 5, 7],
//!  [4, 9, 2]]   the end of the matrix, which parts it from the next as a blank line would
//! ```

use std::collections::VecDeque;
use std::iter::Peekable;

use crate::read::Problem;
use crate::read::block::{Item, Preface};
use crate::read::error::BadToken;
use crate::read::lex::{Piece, Pieces, WrapPosition};
use crate::read::limits::{MAX_DEPTH, MAX_NUMBERS, MAX_SIDE};
use crate::read::note::{Note, Notes};
use crate::read::row::Row;
use crate::square::Numbers;

/// An HTML cell may take three lines.
const MOST_LINES_IN_A_ROW: usize = 3 * MAX_SIDE;

/// The items of all the pieces, with each wrapped row as one.
pub(super) struct UnwrappedItems<'a> {
    pieces: Peekable<Pieces<'a>>,
    /// How many brackets are open.
    depth: usize,
    ready: VecDeque<Item>,
}

impl Iterator for UnwrappedItems<'_> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        if self.ready.is_empty() {
            let piece = self.pieces.next()?;
            self.read_from(piece);
        }
        self.ready.pop_front()
    }
}

impl<'a> UnwrappedItems<'a> {
    pub(super) fn new(pieces: Pieces<'a>) -> Self {
        Self {
            pieces: pieces.peekable(),
            depth: 0,
            ready: VecDeque::new(),
        }
    }

    /// Makes ready the item of this piece, or those of all the lines of a bracket that it opens.
    fn read_from(&mut self, first: Piece) {
        self.depth = self.depth.saturating_add_signed(first.depth_change);
        if self.depth > MAX_DEPTH {
            self.push(Item::Failure(Problem::TooDeep.at(first.line)));
            return;
        }
        if first.position == WrapPosition::First {
            self.read_open_bracket(first);
            return;
        }
        let is_end_of_matrix = ends_a_matrix(&first);
        self.push(first.item);
        if is_end_of_matrix {
            self.push_end_of_matrix();
        }
    }

    /// `first` leaves a bracket open. The lines up to where it closes are either one row that was
    /// wrapped, or all the rows of a matrix.
    fn read_open_bracket(&mut self, first: Piece) {
        let mut lines = self.lines_inside_bracket(first);
        let closes_it = |piece: &Piece| piece.position == WrapPosition::Last;
        let Some(last) = self.pieces.next_if(closes_it) else {
            // Something else came first, such as the inner bracket of `[ / [8, 1, 6],`.
            self.push_each(lines);
            return;
        };
        // In `[[8, 1, / 6],` the outer bracket is the matrix, so the inner one can only be a row.
        let is_inner_bracket = self.depth > 1;
        // `2]]`
        let closes_the_matrix_too = last.depth_change < -1;
        self.depth = self.depth.saturating_add_signed(last.depth_change);
        lines.push(last);

        let is_one_row = is_inner_bracket || looks_wrapped(&lines);
        if is_one_row && let Some(row) = join(&lines) {
            self.push_words_before_bracket(lines);
            self.push(Item::Row(row));
            if closes_the_matrix_too {
                self.push_end_of_matrix();
            }
        } else {
            // `[8 1 6 / 3 5 7 / 4 9 2]`
            self.push_each(lines);
            self.push_end_of_matrix();
        }
    }

    /// The first line of `Square: [ / 8, / 1, / 6]` is no part of the row, but must not be lost.
    fn push_words_before_bracket(&mut self, lines: Vec<Piece>) {
        if let Some(first) = lines.into_iter().next()
            && first.item.row().is_none()
        {
            self.push(first.item);
        }
    }

    /// `first`, and the lines after it that have no bracket. No more is held than a square has.
    fn lines_inside_bracket(&mut self, first: Piece) -> Vec<Piece> {
        let mut lines = vec![first];
        let mut numbers = 0;
        while lines.len() <= MOST_LINES_IN_A_ROW
            && numbers <= MAX_NUMBERS
            && let Some(piece) = self.pieces.next_if(is_inside_a_row)
        {
            numbers += piece.item.row().map_or(0, Row::width);
            lines.push(piece);
        }
        lines
    }

    fn push(&mut self, item: Item) {
        if item.row().is_some_and(is_result_of_a_call) {
            let words = Preface::words(Notes::new());
            self.ready.push_back(Item::Between(words));
        } else {
            self.ready.push_back(item);
        }
    }

    fn push_each(&mut self, lines: Vec<Piece>) {
        for piece in lines {
            self.push(piece.item);
        }
    }

    fn push_end_of_matrix(&mut self) {
        self.push(Item::Between(Preface::blank_line()));
    }
}

/// `None`, `undefined` or `=> nil` alone on a line. Inside a wrapped row that is a bad cell.
/// Anywhere else it is a word: what a function gave back that only prints.
fn is_result_of_a_call(row: &Row) -> bool {
    row.width() == 1 && row.has_only_placeholders()
}

/// `[4, 9, 2]]`, but not `3) 4 9 2`, whose bracket is part of a label.
fn ends_a_matrix(piece: &Piece) -> bool {
    let is_labelled = piece.item.row().is_some_and(|row| row.label.is_some());
    piece.depth_change < 0 && !is_labelled
}

fn is_inside_a_row(piece: &Piece) -> bool {
    matches!(
        piece.position,
        WrapPosition::Middle | WrapPosition::BadCell(_) | WrapPosition::CellStart
    )
}

/// A printer fills each line but the last, or gives every number a line.
fn looks_wrapped(lines: &[Piece]) -> bool {
    let rows = lines.iter().filter_map(|piece| piece.item.row());
    let widths: Vec<usize> = rows.map(Row::width).collect();
    if widths.iter().all(|&width| width == 1) {
        return true;
    }
    let ends_short = widths[widths.len() - 1] < widths[0];
    // `[8 1 6 / 3 5 7 / 4 9]` is a matrix whose last row is short.
    let is_as_tall_as_wide = widths.len() == widths[0];
    ends_short && !is_as_tall_as_wide
}

/// The lines as one row, if they hold any numbers. It has the label and the line of the first.
fn join(lines: &[Piece]) -> Option<Row> {
    let first_line = lines.iter().find_map(|piece| piece.item.row())?;
    let mut wrapped = WrappedRow {
        row: first_line.clone(),
        numbers: Vec::new(),
        has_unfilled_cell: false,
    };
    for piece in lines {
        if starts_a_cell(piece) {
            wrapped.start_cell();
        }
        if let Some(more) = piece.item.row() {
            wrapped.add_cells(more);
        } else if let WrapPosition::BadCell(word) = &piece.position {
            wrapped.add_bad_cell(word, piece.line);
        }
    }
    Some(wrapped.finish())
}

/// `<td>` alone, or in front of a number.
fn starts_a_cell(piece: &Piece) -> bool {
    match piece.item.row() {
        Some(row) => row.empties.before > 0,
        None => piece.position == WrapPosition::CellStart,
    }
}

/// A row that is being put together from its lines.
struct WrappedRow {
    /// Its first line, to which the faults of the later ones are added.
    row: Row,
    /// The numbers of all its lines so far.
    numbers: Vec<i64>,
    /// Whether the last `<td>` has had no number yet.
    has_unfilled_cell: bool,
}

impl WrappedRow {
    /// In `<td>8 / <td> / <td>6`, the third `<td>` shows that the second cell stayed empty.
    fn start_cell(&mut self) {
        if self.has_unfilled_cell && !self.numbers.is_empty() {
            self.row.empties.inside.push(self.numbers.len());
            self.row.empties.are_visible = true;
        }
        self.has_unfilled_cell = true;
    }

    fn add_cells(&mut self, more: &Row) {
        if self.row.fault.is_none() {
            self.row.fault = more.fault.clone();
        }
        for place in &more.empties.inside {
            self.row.empties.inside.push(self.numbers.len() + place);
            self.row.empties.are_visible |= more.empties.are_visible;
        }
        self.numbers.extend(more.cells());
        self.has_unfilled_cell = false;
    }

    /// A 0 holds the place of the word, as in any row. The error is to name the word's own line.
    fn add_bad_cell(&mut self, word: &BadToken, line: usize) {
        self.row.line = line;
        self.row.fault = Some(Box::new(Problem::NotANumber(word.clone())));
        self.numbers.push(0);
    }

    /// The whole row, without the facts that were true of its first line alone.
    fn finish(self) -> Row {
        let mut row = self.row;
        if self.numbers.len() > row.width() {
            row.notes.insert(Note::Wrapped);
            row.placeholders_at_end = 0;
        }
        row.numbers = Numbers::new(&self.numbers);
        // The first `<td>` looked like a separator with nothing in front of it.
        row.empties.before = 0;
        row.text = Box::default();
        row
    }
}
