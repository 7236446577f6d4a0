//! The only reasons for which a line of numbers may be no part of a square.

use itertools::Itertools;

use super::margins::{counts_up, has_index};
use super::{context::Context, joins::is_continued, shape::is_square};
use crate::read::{Block, Heading, Label, Row};

/// An answer or two that a program echoed, an end mark and a size. More is a column of numbers.
const MOST_LONE_NUMBERS: usize = 4;
/// These labels say nothing of what the numbers are.
const LOG_LEVELS: [&str; 4] = ["info", "debug", "trace", "log"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// The order of the rows just below, which they must agree with.
    Size,
    /// What was typed for a program's question, or an end mark.
    Answer,
    /// Sums of the square before.
    Sums,
    /// The column numbers of the square below.
    Header,
    /// A sentence that happens to end in numbers.
    Prose,
}

/// Whether the first row is one of a few lone numbers, each of which has a role of its own.
pub(super) fn starts_with_a_lone_number(block: &Block, context: &Context) -> bool {
    let (rows, lone) = (
        &block.rows,
        block.rows.iter().take_while(|row| row.width() == 1).count(),
    );
    let are_few = rows.len() > 1 && (1..=MOST_LONE_NUMBERS).contains(&lone);
    are_few && !is_square(rows) && !are_sums(block, context, false)
}

pub(super) fn role(block: &Block, context: &Context) -> Option<Role> {
    let (next, goes_on) = (context.next(), is_continued(block, context));
    // `3 3` is a size, unless the very next line makes it half of a square of order 2.
    let below = next
        .filter(|next| goes_on && !next.lead.has_words())
        .map(|next| &next.rows[0]);
    let is_half = below.is_some_and(|row| row.width() == 2 && row.label.is_none());
    let has_rows_below = goes_on && next.is_some_and(|next| next.width() > 1);
    let is_above_as_many = next.is_some_and(|next| next.rows.len() == block.width());
    match &block.rows[..] {
        _ if are_sums(block, context, has_rows_below) => Some(Role::Sums),
        [row] if row.width() == 1 && row.label.is_none() && is_a_cell(row, context) => None,
        [row] if row.width() == 1 && row.label.is_none() => Some(size_or_answer(block, context)),
        [row] if row.is_size_pair() && !is_half => Some(size_or_answer(block, context)),
        _ if goes_on => None,
        [first, ..] if first.label.is_some() => (!are_rows(block, context)).then_some(Role::Prose),
        [row] if row.is_addition || row.is_sketch => Some(Role::Prose),
        [row] => (counts_up(row.cells()) && is_above_as_many).then_some(Role::Header),
        _ => None,
    }
}

/// Whether the numbers are the sums of the square before, or words say that they are sums.
/// A single line that `goes_on` in the rows below is the start of a square instead.
fn are_sums(block: &Block, context: &Context, goes_on: bool) -> bool {
    let (rows, width) = (&block.rows[..], block.width());
    let Some(previous) = &context.previous else {
        return false;
    };
    let is_size = width == 1 && context.touching().is_some_and(|next| is_square(&next.rows));
    let is_repeated = width == 1 && rows.len() > 2 && rows.iter().map(|row| &row.text).all_equal();
    let is_announced = block.lead.heading == Some(Heading::Sums);
    let is_a_column = width == 1 && rows[0].first() != 1 && !(rows.len() > 1 && is_square(rows));
    let is_a_line = rows.len() == 1 && (2..=previous.square.order()).contains(&width) && !goes_on;
    let are_claimed = is_announced && (is_a_column || is_a_line);
    let is_added = |row: &Row| row.is_addition || row.label_is(|label| label.mentions_sums);
    let are_its_lines = rows
        .iter()
        .all(|row| is_added(row) && previous.has_line(row));

    // Another square may hold the same numbers by chance.
    let is_as_large = rows.len() == width && previous.has_rows_of(width) && !has_index(rows);
    let is_named = is_announced || rows[0].label_is(Label::names_sums);
    let are_true = (is_named || !is_as_large) && previous.has_sums(rows, is_named);
    !(is_size && rows.len() == 1) && (is_repeated || are_claimed || are_its_lines || are_true)
}

/// Whether a lone number is a square of order 1, or all that was printed of a larger one.
fn is_a_cell(row: &Row, context: &Context) -> bool {
    let is_last_cell = row.empties.before > row.empties.after && !row.empties.are_tabs;
    let more_are_due = context.previous.is_some() && context.order().is_some();
    let is_first_cell = row.first() == 1 && more_are_due && context.is_at_end();
    // Of two 1s, the first is the order and the second is the square.
    let is_above_1 = context
        .touching()
        .is_some_and(|next| next.rows[0].cells().eq([1]));
    let is_square = context.allows_order_1(row.first()) && !is_above_1;
    row.fault.is_some() || is_last_cell || is_first_cell || is_square
}

fn size_or_answer(block: &Block, context: &Context) -> Role {
    let is_bare = block.rows[0].label.is_none() && block.lead.heading.is_none();
    let is_above_rows = context.touching().is_some_and(|next| next.width() > 1);
    if is_bare && is_above_rows {
        Role::Size
    } else {
        Role::Answer
    }
}

/// Labelled lines are rows, and so an error if they are no square, when they number themselves as
/// rows, repeat the label of a square beside them, or stand together under one label.
fn are_rows(block: &Block, context: &Context) -> bool {
    let (rows, width, previous) = (&block.rows[..], block.width(), context.previous.as_ref());
    let labels = rows
        .iter()
        .filter_map(|row| row.label.as_deref())
        .collect_vec();
    let label = labels[labels.len() - 1];
    let next = context
        .next()
        .map(|next| &next.rows[0])
        .filter(|row| row.width() > 2);
    let neighbours = [previous.map(|previous| &previous.first_row), next];
    let repeats = neighbours
        .iter()
        .flatten()
        .any(|row| row.label_is(|l| l.name == label.name));
    let is_a_row = repeats || label.names_a_row() || LOG_LEVELS.contains(&label.name.as_str());
    let has_one_label = labels
        .iter()
        .all(|other| label.follows(other) || other.is_prompt);
    let is_as_wide = previous.is_some_and(|previous| previous.square.order() == width);
    let flat = rows[0].flat_order();
    match (rows.len(), width) {
        // `Row 1: 17`, and nothing more.
        (_, 1) => repeats && label.names_a_row() && label.number <= Some(1) && context.is_at_end(),
        // `Date: 2031 3 14`
        _ if label.is_aside => is_a_row || is_square(rows),
        // `Square: 8 1 6 3 5 7 4 9 2`
        (1, 9..) if flat.is_some() && (!is_as_wide || flat == context.order()) => true,
        // `Row 1 (sum 15): 8 1 6`, but not `Row sums: 15 15 15`.
        (2.., 3..) if label.mentions_sums && label.names_a_row() => true,
        _ if label.mentions_sums => has_one_label && !label.names_sums() && is_square(rows),
        // `Enter n: 17 24 1`, but not `Enter one of 3 5 7`.
        (1, 3..) if label.is_prompt && !rows[0].cells().is_sorted() => true,
        (1, _) => is_a_row || (width >= 8 && !is_as_wide),
        // Pairs are mostly positions, as in a trace of the moves: `Step 1: 0 2`.
        (4.., 2) => false,
        (_, 2) if label.number.is_some() && label.name.len() > 1 && !is_as_wide => is_a_row,
        (lines, _) => is_a_row || has_one_label || lines >= width.max(3),
    }
}
