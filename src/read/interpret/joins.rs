//! Blocks that are parts of one square: more of its rows, or more of its columns.

use super::context::Context;
use super::margins::{has_index, without_header};
use super::shape::{Shape, is_full_set, is_square, judge};
use crate::read::{Block, Heading, Label, Note, Row, limits::MAX_NUMBERS};
use crate::square::magic_constant;

/// Whether the next block holds more rows of `block`.
pub(super) fn is_continued(block: &Block, context: &Context) -> bool {
    let Some(next) = context.next() else {
        return false;
    };
    let (rows, last, below) = (
        &block.rows[..],
        &block.rows[block.rows.len() - 1],
        &next.rows[0],
    );
    if rows.len() == 1 && last.label.is_some() && below.label.is_none() && !next.lead.is_gap {
        return is_first_row(last, next);
    }
    let (width, total) = (
        block.width().max(last.width()),
        rows.len() + next.rows.len(),
    );
    let (is_as_wide, has_words) = (below.width() == width, next.lead.has_words());
    // Each join judges all the rows again, which would be slow for thousands of short ones.
    let narrowest = if total > 100 { width / 2 } else { 1 };
    let fits = (2..=2 * MAX_NUMBERS / total).contains(&width)
        && (narrowest..=width + 2).contains(&below.width())
        && total <= width.max(below.width());
    // A square with an index is also a larger one short of a row, if just such a row follows.
    let may_grow = match rows.len() {
        1 => is_as_wide || !(has_words || is_whole_square(last, below)),
        _ => is_as_wide && !has_words,
    };
    let may_join = fits && are_alike(block, next) && !starts_afresh(block, next, context);
    may_join && matches!(judge(rows, context.order(), may_grow), Shape::Incomplete)
}

/// Whether a labelled line just above bare rows is a prompt and their first row. If they are
/// a square without it, it is a row too many, unless it says what else it is.
fn is_first_row(line: &Row, below: &Block) -> bool {
    let is_aside = line.is_addition || line.label_is(|label| label.is_aside || label.names_sums());
    let is_alike = line.width() > 1 && line.width() == below.width() && !is_aside;
    let widest = below.rows.iter().map(Row::width).fold(0, usize::max);
    let lacks_a_row = line.width() > 1 && below.rows.len() + 1 == widest;
    // Fields that ran together show only when the whole square is there.
    let completes = || is_square(&[std::slice::from_ref(line), &below.rows].concat());
    is_alike || (!is_square(&below.rows) && (lacks_a_row || completes()))
}

/// Whether the blocks are of one kind, neither is called sums, and their labels go together.
fn are_alike(block: &Block, next: &Block) -> bool {
    let (last, below) = (&block.rows[block.rows.len() - 1], &next.rows[0]);
    let is_as_wide = below.width() == last.width();
    let is_row_label = |label: &Label| label.names_a_row() || label.name.len() <= 1;
    let labels_agree = match (&last.label, &below.label) {
        (None, None) => true,
        (Some(_), None) => is_as_wide || block.rows.len() > 1,
        (Some(above), Some(label)) => label.follows(above) || (is_as_wide && is_row_label(label)),
        // A prompt in front of a row starts the output of another run.
        (None, Some(label)) => label.bare_word.is_some() || (is_as_wide && label.names_a_row()),
    };
    let is_announced = next.lead.heading == Some(Heading::Sums) && next.rows.len() == 1;
    let are_sums = is_announced
        || [last, below]
            .iter()
            .any(|row| row.label_is(Label::names_sums));
    labels_agree && !are_sums && last.is_addition == below.is_addition
}

/// A line of 4, 9, 16, … numbers is a whole square, or the first row of one that breaks off in the
/// row below. It is whole if it is a full set, or if an end mark, its sum or a like line follows.
fn is_whole_square(line: &Row, below: &Row) -> bool {
    let afterwords = [Some(0), Some(-1), line.flat_order().map(magic_constant)];
    let is_afterword = below.width() == 1 && afterwords.contains(&Some(below.first().into()));
    is_afterword || below.flat_order() > Some(2) || is_full_set(line.cells())
}

/// Whether the next block is the start of another square, or is the size above one.
fn starts_afresh(block: &Block, next: &Block, context: &Context) -> bool {
    let (below, size, has_words) = (&next.rows[0], next.rows[0].first(), next.lead.has_words());
    let after = context.ahead.get(1).filter(|after| after.width() > 1);
    if next.width() == 1 {
        let is_size = |after: &Block| {
            let fits = [size, size.saturating_pow(2)].contains(&(after.width() as i64));
            let ends_this_square = block.rows.len() + 1 + after.rows.len() == block.width();
            (fits && !ends_this_square) || (!after.lead.is_gap && is_square(&after.rows))
        };
        return has_words || (below.label.is_none() && after.is_some_and(is_size));
    }
    // Where blank lines part the rows of a square, words part it from the next.
    let is_spaced = |after: &Block| after.width() == next.width() && !after.lead.has_words();
    let is_spaced = next.rows.len() == 1 && after.is_some_and(is_spaced);
    let is_whole = next.rows.len() >= next.width() && !below.is_sketch;
    next.lead.stated.is_some() || is_whole || (has_words && (is_spaced || is_square(&next.rows)))
}

/// Whether the next block is the further columns of a square that was too wide for the printer.
/// They are under a heading that says so, or have the same index again. `more` is those so far.
pub(super) fn has_more_columns(block: &Block, more: &[Vec<i64>], context: &Context) -> bool {
    let Some(next) = context.next() else {
        return false;
    };
    let (left, right) = (without_header(&block.rows), without_header(&next.rows));
    let index = usize::from(left.len() == right.len() && has_index(left) && has_index(right));
    let width = left[0].width() + more.first().map_or(0, Vec::len) + right[0].width() - 2 * index;
    let is_marked = index == 1 || next.lead.heading == Some(Heading::MoreColumns);
    is_marked && left.len() == right.len() && width <= left.len()
}

/// Adds the cells of `next` to `more`, which has a list for each row of `block`.
pub(super) fn add_columns(block: &mut Block, more: &mut Vec<Vec<i64>>, next: &Block) {
    let right = without_header(&next.rows);
    block.rows.drain(..block.rows.len() - right.len());
    more.resize(right.len(), Vec::new());
    let index = usize::from(has_index(&block.rows) && has_index(right));
    for ((row, more), part) in block.rows.iter_mut().zip(more).zip(right) {
        more.extend(part.cells().skip(index));
        row.fault = row.fault.take().or_else(|| part.fault.clone());
        row.notes.add(Note::ColumnBlocks);
    }
}
