//! Stage 3: items to blocks.
//!
//! A block is rows that touch and are of one sort: bare rows, labelled rows of one width, or
//! numbers alone on their lines. `brackets` first joins the rows that were wrapped, and `sorts`
//! says whether a row is like those above it. Cutting too often does no harm, since `interpret`
//! can join blocks again. No number is left out here.

mod brackets;
mod sorts;

use std::iter::Peekable;

use self::brackets::UnwrappedItems;
use super::Problem;
use super::block::{Block, Item};
use super::lex::Pieces;
use super::limits::{MAX_NUMBERS, MAX_ROWS};
use super::row::Row;

/// All the blocks of an input. The last has no rows, so that the next stage sees the end.
pub(super) struct Blocks<'a> {
    items: Peekable<UnwrappedItems<'a>>,
    /// Whether the last item was a border. It may have ended the block before.
    is_below_a_border: bool,
    is_finished: bool,
}

impl<'a> Blocks<'a> {
    pub(super) fn new(pieces: Pieces<'a>) -> Self {
        Self {
            items: UnwrappedItems::new(pieces).peekable(),
            is_below_a_border: false,
            is_finished: false,
        }
    }

    /// Takes items until one belongs to another block: first the preface, then the rows.
    fn next_block(&mut self) -> Block {
        let mut block = Block::default();
        let mut numbers = 0;
        while let Some(item) = self.items.next_if(|item| belongs(item, &block.rows)) {
            match item {
                Item::Failure(error) => {
                    block.error = Some(error);
                    break;
                }
                Item::Between(preface) => {
                    self.is_below_a_border = !preface.is_gap;
                    block.preface.absorb(&preface);
                }
                Item::Row(mut row) => {
                    row.is_ruled_off = self.is_below_a_border;
                    self.is_below_a_border = false;
                    numbers += row.width();
                    // Past a limit, the rest of the block is taken but not kept, to save memory.
                    // One row too many is kept, which shows below that the limit was passed.
                    let has_room = numbers <= MAX_NUMBERS && block.rows.len() <= MAX_ROWS;
                    if has_room {
                        block.rows.push(row);
                    }
                }
            }
        }
        // Any item belongs to a block without rows, so only the end or a failure leaves it so.
        self.is_finished = block.rows.is_empty();
        if block.rows.len() > MAX_ROWS {
            refuse(&mut block, Problem::TooManyRows);
        } else if numbers > MAX_NUMBERS {
            refuse(&mut block, Problem::TooManyNumbers);
        }
        block
    }
}

impl Iterator for Blocks<'_> {
    type Item = Block;

    fn next(&mut self) -> Option<Block> {
        if self.is_finished {
            return None;
        }
        Some(self.next_block())
    }
}

/// Whether `item` is more of the block that has these `rows` so far.
fn belongs(item: &Item, rows: &[Row]) -> bool {
    if rows.is_empty() {
        return true;
    }
    match item {
        Item::Row(row) => sorts::is_like_those_above(row, rows),
        Item::Between(preface) => !preface.is_gap,
        Item::Failure(_) => false,
    }
}

/// Puts an error in the place of the block's rows.
fn refuse(block: &mut Block, problem: Problem) {
    let line = block.rows.first().map_or(1, |row| row.line);
    block.error = Some(problem.at(line));
    block.rows = Vec::new();
}
