//! Stage 3: lines to blocks. A block is rows that touch and are of one sort: bare rows, labelled
//! rows of one width, or numbers alone on their lines. No row is left out here.

mod brackets;

use itertools::Itertools;

use super::lex::Pieces;
use super::limits::{MAX_NUMBERS, MAX_PARTS};
use super::{Block, Item, Label, Problem, Row};

pub(super) fn blocks(pieces: Pieces) -> impl Iterator<Item = Block> {
    let mut depth = 0;
    let items = pieces.batching(move |pieces| brackets::next_items(pieces, &mut depth));
    // Nothing can be read after an error in the first two stages.
    let is_good = |item: &Item| !matches!(item, Item::Other(lead) if lead.error.is_some());
    let items = items.flatten().take_while_inclusive(is_good).peekable();
    // The last block has no rows, so that the next stage sees the end.
    items.batching(next_block).chain([Block::default()])
}

fn next_block(items: &mut std::iter::Peekable<impl Iterator<Item = Item>>) -> Option<Block> {
    items.peek()?;
    let (mut block, mut numbers, mut is_ruled_off) = (Block::default(), 0, false);
    while let Some(item) = items.next_if(|item| belongs(item, &block.rows)) {
        match item {
            Item::Other(lead) => {
                is_ruled_off = !lead.is_gap;
                block.lead.absorb(&lead);
            }
            Item::Row(mut row) => {
                numbers += row.width();
                row.is_ruled_off = std::mem::take(&mut is_ruled_off);
                // Past a limit, the rest of the block is only gone through.
                if numbers <= MAX_NUMBERS && block.rows.len() <= MAX_PARTS {
                    block.rows.push(row);
                }
            }
        }
    }
    let too_many_rows = (block.rows.len() > MAX_PARTS).then_some(Problem::TooManyRows);
    let too_many_numbers = (numbers > MAX_NUMBERS).then_some(Problem::TooManyNumbers);
    if let Some(problem) = too_many_rows.or(too_many_numbers) {
        let rows = std::mem::take(&mut block.rows);
        block.lead.error = Some(problem.at(rows.first().map_or(1, |row| row.line)));
    }
    Some(block)
}

fn belongs(item: &Item, rows: &[Row]) -> bool {
    let (last, row) = match (rows.last(), item) {
        (None, _) => return true,
        (_, Item::Other(lead)) => return !lead.is_gap,
        (Some(last), Item::Row(row)) => (last, row),
    };
    let is_as_wide = row.width() == last.width();
    // Additions come as rows, then columns, then diagonals, with no break between them.
    if row.is_addition != last.is_addition || (row.is_addition && rows.len() >= row.width()) {
        return false;
    }
    let is_numbered = |row: &Row| row.label_is(Label::names_a_row);
    match (&last.label, &row.label) {
        (None, None) if last.is_sketch || row.is_sketch => is_as_wide,
        (None, None) => are_of_one_sort(rows, last, row),
        _ if row.width() == 1 => is_as_wide && is_numbered(last) && is_numbered(row),
        (Some(above), Some(label)) => {
            is_as_wide
                && above.names_sums() == label.names_sums()
                && above.is_aside == label.is_aside
        }
        // A word in place of a row's first number is a damaged cell, and the rows go on below it.
        (None, Some(label)) => label.bare_word.is_some() && row.width() + 1 == last.width(),
        (Some(_), None) => rows[0].label.is_none() && !last.label_is(Label::names_sums),
    }
}

/// For rows without labels. A lone number or a size stands apart from wider rows.
fn are_of_one_sort(rows: &[Row], last: &Row, row: &Row) -> bool {
    let is_size_above = rows.len() == 1 && last.is_size_pair() && row.width() > 2;
    let is_size_below = rows.len() >= last.width() && row.is_size_pair() && last.width() > 2;
    // Fields that ran together may leave a row with one number.
    let is_as_long = row.text.len() == last.text.len() && row.text.trim().len() > 4;
    // pandas puts the number of a single column above an index and that column.
    let is_header = rows.len() == 1 && row.width() == 2 && row.first() == 0;
    let are_alike = (row.width() == 1) == (last.width() == 1) || is_as_long || is_header;
    are_alike && !is_size_above && !is_size_below
}
