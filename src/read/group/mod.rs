//! Stage 3: lines to blocks. A block is rows that touch and are of one sort: bare rows, labelled
//! rows of one width, or numbers alone on their lines. No row is left out here.

mod brackets;

use std::iter::Peekable;

use self::brackets::Unwrapped;
use super::error::Problem;
use super::lex::Piece;
use super::limits::{MAX_NUMBERS, MAX_PARTS, MAX_SIDE};
use super::note::Note;
use super::row::{Block, Item, Label, Lead, Row, RowKind, Says, Words};

pub(super) struct Blocks<I: Iterator<Item = Piece>> {
    items: Peekable<Unwrapped<I>>,
    has_ended: bool,
}

impl<I: Iterator<Item = Piece>> Blocks<I> {
    pub(super) fn new(pieces: I) -> Self {
        Self { items: Unwrapped::new(pieces).peekable(), has_ended: false }
    }
}

impl<I: Iterator<Item = Piece>> Iterator for Blocks<I> {
    type Item = Block;

    fn next(&mut self) -> Option<Block> {
        let (mut block, mut numbers, mut is_ruled_off) = (Block::default(), 0, false);
        while let Some((item, notes)) = self.items.next_if(|(item, _)| belongs(item, &block.rows)) {
            block.lead.notes.add_all(notes);
            match item {
                Item::Row(row) => {
                    numbers += row.width();
                    // Past a limit, the rest of the block is only gone through.
                    match limit_reached(&block.rows, numbers) {
                        Some(problem) => {
                            block.error = Some(problem.at(block.rows.first().unwrap_or(&row).line))
                        }
                        None => block
                            .rows
                            .push(Row { is_ruled_off: std::mem::take(&mut is_ruled_off), ..*row }),
                    }
                }
                Item::Border => {
                    is_ruled_off = true;
                    block.lead.notes.add_if(
                        block.rows.last().is_some_and(|row| !row.notes.has(Note::Brackets))
                            && !notes.has(Note::Brackets),
                        Note::Borders,
                    );
                }
                Item::Blank => block.lead.is_gap = true,
                Item::Words(words) => block.lead.hear(words),
                Item::Error(error) => return Some(Block { error: Some(error), ..block }),
            }
        }
        // The last block has no rows, and carries what was said after them.
        let has_ended = block.rows.is_empty()
            && block.error.is_none()
            && std::mem::replace(&mut self.has_ended, true);
        (!has_ended).then_some(block)
    }
}

fn limit_reached(rows: &[Row], numbers: usize) -> Option<Problem> {
    match rows.len() {
        _ if numbers > MAX_NUMBERS => Some(Problem::TooManyNumbers),
        MAX_SIDE.. if rows[0].width() == 1 && rows[1].width() == 1 => {
            Some(Problem::OneNumberPerLine)
        }
        MAX_PARTS.. => Some(Problem::TooManyRows),
        _ => None,
    }
}

fn belongs(item: &Item, rows: &[Row]) -> bool {
    let (Some(last), Item::Row(row)) = (rows.last(), item) else {
        return rows.is_empty() || *item == Item::Border;
    };
    // Fields that ran together may leave a row with one number.
    let is_as_long = row.text.len() == last.text.len() && row.text.trim().len() > 4;
    // pandas puts the number of a single column above an index and that column.
    let is_a_header = rows.len() == 1
        && last.width() == 1
        && row.width() == 2
        && row.numbers.at(0) == 0
        && last.text.starts_with("  ");
    // Additions come as rows, then columns, then diagonals, with no break between them.
    let ends_additions = row.kind == RowKind::Addition && rows.len() >= row.width();
    let is_of_its_kind =
        (row.kind == RowKind::Addition) == (last.kind == RowKind::Addition) && !ends_additions;
    is_of_its_kind
        && match (&last.label, &row.label) {
            (None, None) if [last.kind, row.kind].contains(&RowKind::Sketch) => {
                row.width() == last.width()
            }
            (None, None) if rows.len() == 1 && last.states_a_size() && row.width() > 2 => false,
            (None, None)
                if rows.len() >= last.width() && row.states_a_size() && last.width() > 2 =>
            {
                false
            }
            (None, None) => (row.width() == 1) == (last.width() == 1) || is_as_long || is_a_header,
            (Some(above), Some(label)) => {
                row.width() == last.width()
                    && (row.width() > 1 || (above.names_a_row() && label.names_a_row()))
                    && above.names_sums() == label.names_sums()
            }
            // A word in place of a row's first number is a damaged cell.
            (None, Some(label)) => {
                label.bare_word.is_some() && row.width() + 1 == last.width() && row.width() > 1
            }
            (Some(_), None) => {
                rows.len() > 1
                    && rows[0].label.is_none()
                    && row.width() > 1
                    && !last.label_is(Label::names_sums)
            }
        }
}

impl Lead {
    fn hear(&mut self, words: Words) {
        (self.is_gap, self.has_words, self.announces_sums) = (true, true, false);
        self.notes.add(Note::Text);
        if words.has_numbers {
            self.skipped.add(words.line);
        }
        match words.says {
            Some(Says::Order(order)) => self.order = Some((order, words.line)),
            Some(Says::MoreColumns) => self.announces_columns = true,
            Some(Says::SumsFollow) => self.announces_sums = true,
            Some(Says::Crash(how)) => self.crash = Some(how),
            Some(Says::SourceCode) => self.is_source_code = true,
            None => {}
        }
    }
}
