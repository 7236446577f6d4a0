//! Stage 5: paragraphs to blocks. A blank line or text ends a square only once it is complete.

use std::iter::Peekable;

use super::error::ReadError;
use super::limits::MAX_NUMBERS;
use super::margins;
use super::note::Note;
use super::row::{Beside, Block, Heading, Row, counts_up, flat_order};
use crate::square::Numbers;

pub(super) struct Blocks<I: Iterator<Item = Result<Block, ReadError>>>(pub(super) Peekable<I>);

impl<I: Iterator<Item = Result<Block, ReadError>>> Iterator for Blocks<I> {
    type Item = Result<Block, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut block = match self.0.next()? {
            Ok(block) => block,
            error => return Some(error),
        };
        join_columns(&mut block, &mut self.0);
        while let Some(Ok(next)) = self.0.peek_mut() {
            let is_taken = is_line_of_sums(next)
                || join_column_sums(&mut block, next)
                || join_rows(&mut block, next);
            if !is_taken {
                break;
            }
            block.notes.add_all(next.notes);
            self.0.next();
        }
        Some(Ok(block))
    }
}

fn is_line_of_sums(next: &Block) -> bool {
    next.heading == Some(Heading::Sums) && next.rows.len() == 1
}

/// More rows of a square that is not yet complete.
fn join_rows(block: &mut Block, next: &mut Block) -> bool {
    let (rows, last, first) = (block.rows.len(), &block.rows[block.rows.len() - 1], &next.rows[0]);
    let width = last.width().max(block.rows[0].width());
    let is_flat = |width: usize| flat_order(width).is_some_and(|order| order > 2);

    let is_complete = rows >= width
        || block.stated_order().is_some_and(|order| Some(order) == flat_order(width))
        || (rows + 1 == width
            && margins::readings(&block.rows).iter().any(|margins| {
                margins.row_sums || next.notes.has(Note::Text) || block.stated_order() == Some(rows)
            }));
    let stands_alone = next.stated_order().is_some()
        || next.rows.len() == first.width()
        || (first.before == Beside::Marked && !last.is_labelled());
    let is_alike = first.width() == width
        || (first.width() <= width + 2
            && !(is_flat(width) && is_flat(first.width()))
            && !(rows == 1 && last.is_labelled()));
    let total = rows + next.rows.len();
    let fits = total <= width.max(first.width()) && total.saturating_mul(width) <= 2 * MAX_NUMBERS;

    let joins = !is_complete && !stands_alone && is_alike && fits;
    if joins {
        block.rows.append(&mut next.rows);
        block.notes.add(Note::Gaps);
    }
    joins
}

/// The column sums, set a little apart from their square.
fn join_column_sums(block: &mut Block, next: &mut Block) -> bool {
    if next.rows.len() != 1 || next.stated_order().is_some() {
        return false;
    }
    block.rows.append(&mut next.rows);
    let joins = margins::readings(&block.rows).iter().any(|margins| margins.column_sums);
    if !joins {
        next.rows.extend(block.rows.pop());
    }
    joins
}

/// The further columns of a square that was too wide for the printer. Each block of them is under
/// a heading that says so, or has the same index again.
fn join_columns(
    block: &mut Block,
    rest: &mut Peekable<impl Iterator<Item = Result<Block, ReadError>>>,
) {
    let header = header_rows(&block.rows);
    let has_index =
        |rows: &[Row]| rows[0].width() > 1 && counts_up(rows.iter().map(|row| row.numbers.at(0)));
    let (n, is_indexed) = (block.rows.len() - header, has_index(&block.rows[header..]));
    let (mut width, mut parts) = (block.rows[header].width(), Vec::new());
    while let Some(Ok(next)) = rest.peek_mut() {
        let rows = &next.rows[header_rows(&next.rows)..];
        let index = usize::from(is_indexed && has_index(rows));
        width += rows[0].width() - index;
        if rows.len() != n
            || width - index > n
            || (index == 0 && next.heading != Some(Heading::MoreColumns))
        {
            break;
        }
        parts.push((next.rows.split_off(next.rows.len() - n), index));
        rest.next();
    }
    if parts.is_empty() {
        return;
    }
    block.rows.drain(..header);
    block.notes.add(Note::ColumnBlocks);
    for (at, row) in block.rows.iter_mut().enumerate() {
        let mut numbers = row.numbers.to_vec();
        for (part, index) in &parts {
            numbers.extend(&part[at].numbers.to_vec()[*index..]);
            row.fault = row.fault.take().or_else(|| part[at].fault.clone());
        }
        row.numbers = Numbers::new(&numbers);
    }
}

/// 1 if the first row numbers the columns of an indexed table, else 0.
fn header_rows(rows: &[Row]) -> usize {
    let [header, first, ..] = rows else { return 0 };
    let rises = |at: usize| header.numbers.at(at).checked_add(1) == Some(header.numbers.at(at + 1));
    usize::from(header.width() + 1 == first.width() && (0..header.width() - 1).all(rises))
}
