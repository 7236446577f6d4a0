//! Whether the next block holds more rows of the same square.
//!
//! A square comes in several blocks if blank lines or words stand between its rows, or if its
//! first row follows a prompt. Blocks are joined while the rows so far lack some, and the next
//! block is not plainly the start of something else.

use std::slice;

use super::context::Context;
use super::layouts::{is_full_set, is_square, lacks_rows, may_lack_rows, squares_in};
use crate::read::block::Block;
use crate::read::limits::MAX_NUMBERS;
use crate::read::row::Row;
use crate::square::magic_constant;

/// Each join judges all the rows again, which would be slow for thousands of short ones. So past
/// this many rows, the next must be at least half as wide.
const MOST_ROWS_OF_ANY_WIDTH: usize = 100;
/// An index and a sum make a row wider than the header above it.
const MOST_SIDE_MARGINS: usize = 2;
/// The values with which programs mark the end of their output.
const END_MARKS: [i64; 2] = [0, -1];

pub(super) fn is_continued(block: &Block, context: &Context) -> bool {
    let Some(next) = context.next_block() else {
        return false;
    };
    if is_labelled_line_on_bare_rows(block, next) {
        return is_first_row(block.first_row(), next);
    }
    have_room(block, next)
        && are_alike(block, next)
        && !starts_afresh(block, next, context)
        && needs_more_rows(block, next, context.order())
}

/// `Enter n: 8 1 6 / 3 5 7`, or just as well `Date: 2031 3 14 / 8 1 6`.
fn is_labelled_line_on_bare_rows(block: &Block, next: &Block) -> bool {
    let is_labelled_line = block.rows.len() == 1 && block.first_row().label.is_some();
    is_labelled_line && next.first_row().label.is_none() && !next.preface.is_gap
}

/// Whether such a `line` is a prompt and the first row. If the rows below are a square without it,
/// it is a row too many, unless it says what else it is.
fn is_first_row(line: &Row, below: &Block) -> bool {
    let is_aside = line.label.as_ref().is_some_and(|label| label.is_aside);
    let says_what_it_is = is_aside || line.is_addition || line.is_called_sums();
    if line.width() > 1 && line.width() == below.width() && !says_what_it_is {
        return true;
    }
    if is_square(&below.rows) {
        return false;
    }
    let widest = below.rows.iter().map(Row::width).max();
    if line.width() > 1 && widest == Some(below.rows.len() + 1) {
        return true;
    }
    // `Size? 816 / 357 / 492` shows its fields only when the whole square is there.
    is_square(&[slice::from_ref(line), &below.rows].concat())
}

/// The width of the square that a block starts. Its first row may be a header, which is narrower.
fn full_width(block: &Block) -> usize {
    block.width().max(block.last_row().width())
}

/// Whether the two blocks together could still be one square, by their sizes alone.
fn have_room(block: &Block, next: &Block) -> bool {
    let width = full_width(block);
    let height = block.rows.len() + next.rows.len();
    let is_past_the_limit = width > 2 * MAX_NUMBERS / height;
    if width == 1 || is_past_the_limit || height > width.max(next.width()) {
        return false;
    }
    let is_too_narrow = height > MOST_ROWS_OF_ANY_WIDTH && next.width() < width / 2;
    !is_too_narrow && next.width() <= width + MOST_SIDE_MARGINS
}

/// Whether the blocks are of one kind, neither is called sums, and their labels go together.
fn are_alike(block: &Block, next: &Block) -> bool {
    let last = block.last_row();
    let below = next.first_row();
    let is_announced_sums = next.preface.announces_sums() && next.rows.len() == 1;
    if is_announced_sums || last.is_called_sums() || below.is_called_sums() {
        return false;
    }
    last.is_addition == below.is_addition && labels_go_together(block, below)
}

fn labels_go_together(block: &Block, below: &Row) -> bool {
    let last = block.last_row();
    let is_as_wide = below.width() == last.width();
    match (&last.label, &below.label) {
        (None, None) => true,
        (Some(_), None) => is_as_wide || block.rows.len() > 1,
        (Some(upper), Some(lower)) => {
            let labels_a_row = lower.names_a_row() || lower.has_no_word();
            lower.goes_with(upper) || (is_as_wide && labels_a_row)
        }
        // Any other label is a prompt, which starts the output of another run.
        (None, Some(lower)) => lower.bare_word.is_some() || (is_as_wide && lower.names_a_row()),
    }
}

/// Whether the next block is the start of another square, or is the size above one.
fn starts_afresh(block: &Block, next: &Block, context: &Context) -> bool {
    let has_words = next.preface.has_words();
    let after = context.wide_block_after_next();
    if next.width() == 1 {
        return has_words || after.is_some_and(|after| is_size_between(block, next, after));
    }
    let has_enough_rows = next.rows.len() >= next.width() && !next.first_row().is_sketch;
    if next.preface.stated.is_some() || has_enough_rows {
        return true;
    }
    let is_double_spaced = after.is_some_and(|after| starts_double_spaced_rows(next, after));
    has_words && (is_double_spaced || is_square(&next.rows))
}

/// Whether the `lone` number is the size of the rows `after` it, and no short row of `block`.
fn is_size_between(block: &Block, lone: &Block, after: &Block) -> bool {
    if lone.first_row().label.is_some() {
        return false;
    }
    let size = lone.first_row().first();
    let width = after.width() as i64;
    let fits = width == size || width == size.saturating_pow(2);
    let completes_the_block = block.rows.len() + 1 + after.rows.len() == block.width();
    let touches_a_square = !after.preface.is_gap && is_square(&after.rows);
    (fits && !completes_the_block) || touches_a_square
}

/// Where only blank lines part the rows of a square, words part it from the square before.
fn starts_double_spaced_rows(next: &Block, after: &Block) -> bool {
    next.rows.len() == 1 && after.width() == next.width() && !after.preface.has_words()
}

/// Some rows are a square as they stand and also the start of a larger one: nine numbers on a line,
/// or three rows with an index. Then it depends on whether a fitting row is on offer.
fn needs_more_rows(block: &Block, next: &Block, order: Option<usize>) -> bool {
    let rows = &block.rows;
    if offers_a_row(block, next) && may_lack_rows(rows, order) {
        return true;
    }
    lacks_rows(rows) && squares_in(rows, order).is_none()
}

fn offers_a_row(block: &Block, next: &Block) -> bool {
    let is_as_wide = next.width() == full_width(block);
    let has_words = next.preface.has_words();
    match &block.rows[..] {
        [line] => is_as_wide || (!has_words && breaks_off_below(line, next.first_row())),
        _ => is_as_wide && !has_words,
    }
}

/// `16 2 3 13 / 7` is a square of order 4 that breaks off. But a line is a whole square if it is a
/// full set, or if an end mark, its sum or another such line follows.
fn breaks_off_below(line: &Row, below: &Row) -> bool {
    if below.width() == 1 {
        let constant = line.flat_order().map(magic_constant);
        if END_MARKS.contains(&below.first()) || constant == Some(below.first().into()) {
            return false;
        }
    }
    let is_another_square = matches!(below.flat_order(), Some(3..));
    !is_another_square && !is_full_set(line.cells())
}
