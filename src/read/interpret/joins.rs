//! Blocks that are parts of one square: more of its rows, or more of its columns.

use std::collections::VecDeque;

use super::shape::{Shape, is_square, judge};
use crate::read::limits::MAX_NUMBERS;
use crate::read::note::Note;
use crate::read::row::{Block, Label, Row, RowKind, counts_up, flat_order, is_end_mark};
use crate::square::{Numbers, magic_constant};

/// Whether the first of the blocks `ahead` holds more rows of `block`.
pub(super) fn is_continued(block: &Block, ahead: &VecDeque<Block>, stated: Option<usize>) -> bool {
    let Some(next) = ahead.front().filter(|next| !next.rows.is_empty() && next.error.is_none())
    else {
        return false;
    };
    let (first, below) = (&block.rows[0], &next.rows[0]);
    let are_sums = (next.lead.announces_sums && next.rows.len() == 1)
        || [first, below].iter().any(|row| row.label_is(Label::names_sums));
    if are_sums || (first.kind == RowKind::Addition) != (below.kind == RowKind::Addition) {
        return false;
    }
    let is_after_a_prompt = block.rows.len() == 1
        && first.label.is_some()
        && below.label.is_none()
        && !next.lead.is_gap;
    if is_after_a_prompt
        && ((first.width() > 1 && below.width() == first.width()) || ran_together(first, next))
    {
        true
    } else if first.width() == 1 || block.rows.len() >= widest(block) || next.lead.order.is_some() {
        false
    } else if next.is_lone() {
        // A lone number is a short row, unless it is the size of a square that follows.
        let size = usize::try_from(below.numbers.at(0)).ok();
        let is_sized = |after: &Block| match after.width() > 1 && is_square(&after.rows) {
            true => !after.lead.is_gap || Some(after.width()) == size,
            false => size.is_some() && flat_order(after.width()) == size,
        };
        let is_size = ahead.get(1).is_some_and(is_sized);
        !is_size && !is_after_a_prompt && is_short_row(block, next, stated)
    } else {
        has_more_rows(block, next, stated)
    }
}

fn widest(block: &Block) -> usize {
    block.width().max(block.rows[block.rows.len() - 1].width())
}

/// Whether the numbers after a prompt are as long as each line below, and those lack one row.
fn ran_together(first: &Row, next: &Block) -> bool {
    let (length, rows) = (next.rows[0].text.len(), next.rows.len() + 1);
    let is_as_long = first.width() > 1 || first.numbers.at(0).to_string().len() == length;
    rows > 2
        && length > 0
        && length.is_multiple_of(rows)
        && is_as_long
        && next.rows.iter().all(|row| row.text.len() == length && row.width() < rows)
}

fn is_short_row(block: &Block, next: &Block, stated: Option<usize>) -> bool {
    let number = next.rows[0].numbers.at(0);
    let ends_a_square = block.rows.len() > 1
        || is_end_mark(number)
        || flat_order(block.width()).map(magic_constant) == Some(number.into());
    let is_complete = matches!(judge(&block.rows, stated, !ends_a_square), Shape::Complete(_));
    !next.lead.has_words && next.rows.len() == 1 && !block.lead.announces_sums && !is_complete
}

fn has_more_rows(block: &Block, next: &Block, stated: Option<usize>) -> bool {
    let (rows, width, last, below) =
        (block.rows.len(), widest(block), &block.rows[block.rows.len() - 1], &next.rows[0]);
    let (total, is_as_wide) = (rows + next.rows.len(), below.width() == width);
    let is_flat = |width: usize| flat_order(width).is_some_and(|order| order > 2);
    let is_alike = match (&last.label, &below.label) {
        (Some(above), Some(label)) if above.letters != label.letters => {
            is_as_wide
                && (label.letters.len() <= 1
                    || above.is_prompt
                    || above.letters.ends_with(&label.letters)
                    || label.names_a_row())
        }
        // A prompt in front of a row starts the output of another run.
        (None, Some(label)) if label.bare_word.is_none() && !label.names_a_row() => false,
        // So does a first row after words.
        (None, Some(label)) if matches!(label.number, Some(0 | 1)) && next.lead.has_words => false,
        _ if rows == 1
            && next.lead.is_gap
            && (last.label.is_some() || flat_order(width).is_some()) =>
        {
            // Four numbers are more likely a row that was cut short than a square of order 2.
            is_as_wide || (is_flat(width) && below.width() == 4)
        }
        _ => {
            is_as_wide
                || (below.width() <= width + 2 && !(is_flat(width) && is_flat(below.width())))
        }
    };
    let stands_alone = next.rows.len() >= below.width() && below.kind != RowKind::Sketch;
    let fits = total <= width.max(below.width()) && total.saturating_mul(width) <= 2 * MAX_NUMBERS;
    // A square with an index is also a larger one short of a row, if just such a row follows.
    let may_grow = rows == 1 || rows + 2 < width || (is_as_wide && !next.lead.has_words);
    is_alike
        && !stands_alone
        && fits
        && matches!(judge(&block.rows, stated, may_grow), Shape::Incomplete)
}

/// Whether `next` is the further columns of a square that was too wide for the printer. They are
/// under a heading that says so, or have the same index again.
pub(super) fn has_more_columns(block: &Block, next: &Block) -> bool {
    let (left, right) = (without_header(&block.rows), without_header(&next.rows));
    let index = usize::from(left.len() == right.len() && has_index(left) && has_index(right));
    left.len() == right.len()
        && (index == 1 || next.lead.announces_columns)
        && left[0].width() + right[0].width() - 2 * index <= left.len()
}

pub(super) fn add_columns(block: &mut Block, next: &Block) {
    let right = without_header(&next.rows);
    block.rows.drain(..block.rows.len() - right.len());
    let index = usize::from(has_index(&block.rows) && has_index(right));
    for (row, more) in block.rows.iter_mut().zip(right) {
        row.numbers =
            Numbers::new(&[&row.numbers.to_vec(), &more.numbers.to_vec()[index..]].concat());
        row.fault = row.fault.take().or_else(|| more.fault.clone());
        row.notes.add(Note::ColumnBlocks);
    }
}

fn has_index(rows: &[Row]) -> bool {
    rows[0].width() > 1 && counts_up(rows.iter().map(|row| row.numbers.at(0)))
}

/// The rows without a first one that numbers the columns of an indexed table.
pub(super) fn without_header(rows: &[Row]) -> &[Row] {
    let [header, first, ..] = rows else { return rows };
    let rises = |at: usize| header.numbers.at(at).checked_add(1) == Some(header.numbers.at(at + 1));
    let is_header = header.width() + 1 == first.width()
        && first.numbers.at(0) <= 1
        && (0..header.width() - 1).all(rises);
    &rows[usize::from(is_header)..]
}
