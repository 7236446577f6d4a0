//! The only reasons for which a line of numbers may be no part of a square.

use std::cell::OnceCell;
use std::collections::{HashSet, VecDeque};

use super::joins::is_continued;
use super::shape::{self, Shape, is_square};
use crate::check::Sums;
use crate::read::note::Note;
use crate::read::row::{Block, Label, Lead, Row, RowKind, counts_up, flat_order, is_end_mark};
use crate::square::{Grid, Line, Square, magic_constant};

/// An answer or two that a program echoed, an end mark and a size. More is a column of numbers.
const MOST_LONE_NUMBERS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// The order of the rows just below, which they must agree with.
    Size,
    /// What was typed for a program's question, or an end mark.
    Answer,
    /// The first of two lone 1s: the order, before the square of that order.
    Echo,
    /// Sums of the square before.
    Sums,
    /// The column numbers of the square below.
    Header,
    /// A sentence that happens to end in numbers.
    Prose,
}

impl Role {
    pub(super) fn note(self) -> Note {
        match self {
            Self::Size => Note::Size,
            Self::Answer | Self::Echo => Note::LoneNumber,
            Self::Sums => Note::Sums,
            Self::Header => Note::Header,
            Self::Prose => Note::Text,
        }
    }
}

pub(super) struct Context<'a> {
    pub(super) previous: Option<&'a Previous>,
    pub(super) ahead: &'a VecDeque<Block>,
    /// The order that a size line, `--order` or the text states.
    pub(super) stated: Option<usize>,
    pub(super) said: &'a Lead,
}

/// The last square that was read.
pub(super) struct Previous {
    square: Square,
    label: Option<String>,
    /// How many numbers each of its lines had, with any margins. It is 0 for squares on one line.
    width: usize,
    sums: OnceCell<HashSet<i128>>,
}

pub(super) fn role(block: &Block, context: &Context) -> Option<Role> {
    let (rows, first) = (&block.rows[..], &block.rows[0]);
    let is_continued = is_continued(block, context.ahead, context.stated);
    let below = context.ahead.front().filter(|next| !next.lead.is_gap && next.width() > 0);
    if context.previous.is_some_and(|previous| previous.explains(block, is_continued))
        && !(block.is_lone() && below.is_some_and(|next| is_square(&next.rows) && rows.len() == 1))
    {
        Some(Role::Sums)
    } else if block.is_lone() {
        lone_numbers(block, below, context)
    } else if rows.len() == 1
        && first.states_a_size()
        && (first.label.is_some()
            || context.ahead.front().is_none_or(|next| {
                next.lead.has_words
                    || next.rows.len() != 1
                    || next.width() != 2
                    || next.rows[0].label.is_some()
            }))
    {
        Some(if first.label.is_none() && below.is_some() { Role::Size } else { Role::Answer })
    } else if is_continued {
        None
    } else if first.label.is_some() {
        labelled_rows(block, context)
    } else {
        let heads =
            |next: &Block| next.rows.len() == first.width() && counts_up(first.numbers.to_vec());
        match first.kind {
            _ if rows.len() > 1 => None,
            RowKind::Addition | RowKind::Sketch => Some(Role::Prose),
            RowKind::Numbers if block.lead.announces_sums && context.previous.is_some() => {
                Some(Role::Sums)
            }
            RowKind::Numbers => context.ahead.front().is_some_and(heads).then_some(Role::Header),
        }
    }
}

fn lone_numbers(block: &Block, below: Option<&Block>, context: &Context) -> Option<Role> {
    let numbers: Vec<i64> = block.rows.iter().map(|row| row.numbers.at(0)).collect();
    let (last, next) = (numbers[numbers.len() - 1], context.ahead.front()?);
    let is_damaged =
        |row: &Row| row.fault.is_some() || (row.empties.before > 0 && !row.empties.are_tabs);
    let are_claimed_sums = block.lead.announces_sums
        || (context.previous.is_some()
            && numbers.len() > 2
            && numbers.iter().all(|&number| number == last));
    if are_claimed_sums && numbers != [1] {
        return Some(Role::Sums);
    }
    if numbers.len() > MOST_LONE_NUMBERS
        || block.rows.iter().any(is_damaged)
        || (numbers.len() > 1 && is_square(&block.rows))
    {
        return None;
    }
    let is_last = next.rows.is_empty() && !next.lead.has_words;
    // After a square it may be all that was printed of another, unless words introduce it.
    let is_unexplained =
        (!context.said.has_words && numbers.len() == 1) || (last == 1 && context.stated.is_some());
    match numbers[..] {
        [1, 1, ..] if context.stated.is_none_or(|order| order == 1) => Some(Role::Echo),
        _ if is_of_order_1(block, context) => None,
        _ if last > 0 && below.is_some_and(|next| next.width() > 1) => Some(Role::Size),
        _ if !is_end_mark(last) && context.previous.is_some() && is_last && is_unexplained => None,
        _ => Some(Role::Answer),
    }
}

/// A lone number is a square if the order is stated to be 1, or if nothing else could be meant.
pub(super) fn is_of_order_1(block: &Block, context: &Context) -> bool {
    let is_last = context
        .ahead
        .front()
        .is_some_and(|next| next.rows.is_empty() && next.error.is_none() && !next.lead.has_words);
    let (is_one, is_all_there_is) =
        (block.rows[0].numbers.at(0) == 1, context.previous.is_none() && is_last);
    block.rows.len() == 1
        && match context.stated {
            Some(1) => is_one || is_all_there_is,
            _ if context.said.order.is_some() => false,
            _ => is_all_there_is && (is_one || !context.said.has_words),
        }
}

/// Labelled lines are rows, and so an error if they are no square, when they repeat the label of a
/// square beside them, number themselves as rows, or stand together with one label.
fn labelled_rows(block: &Block, context: &Context) -> Option<Role> {
    let (rows, width, label) = (&block.rows[..], block.width(), block.rows[0].label.as_deref()?);
    let is_the_label = |letters: &String| *letters == label.letters;
    let next =
        context.ahead.front().and_then(|next| next.rows.first().filter(|row| row.width() > 2));
    let repeats =
        context.previous.and_then(|previous| previous.label.as_ref()).is_some_and(is_the_label)
            || next.is_some_and(|row| row.label_is(|other| is_the_label(&other.letters)));
    let has_one_label = rows.len() > 1
        && rows.iter().all(|row| {
            row.label_is(|other| is_the_label(&other.letters) || other.letters.len() == 1)
        });
    let is_as_wide_as_previous = context.previous.is_some_and(|previous| previous.order() == width);

    // A program may list the numbers that it has used, beside its square.
    let is_sorted_list = || {
        let numbers = rows[0].numbers.to_vec();
        let is_beside_a_square = context.previous.is_some() || next.is_some();
        is_beside_a_square && !repeats && numbers.is_sorted() && numbers[0] < numbers[width - 1]
    };

    let are_rows = match (rows.len(), width) {
        (_, 1) => label.names_a_row() && repeats,
        _ if label.is_a_log_level() => true,
        (1, 9..) if !is_as_wide_as_previous && !label.names_a_row() && is_sorted_list() => false,
        (1, 9..) if flat_order(width).is_some() => !is_as_wide_as_previous || !label.mentions_sums,
        _ if label.mentions_sums => {
            has_one_label && is_square(rows) && !label.names_sums() && width > 2
        }
        (4.., 2) => false,
        (2, 2) if rows[1].label_is(|label| label.letters.len() <= 1 || label.names_a_row()) => true,
        (1, _) => {
            repeats
                || label.names_a_row()
                || (width >= 8 && !is_as_wide_as_previous)
                || (is_as_wide_as_previous
                    && !block.lead.is_gap
                    && label.bare_word.is_none()
                    && label.letters.contains("row"))
        }
        (_, 2) => {
            repeats
                || label.names_a_row()
                || (has_one_label && (label.number.is_none() || is_as_wide_as_previous))
        }
        (lines, _) => repeats || has_one_label || lines >= width,
    };
    let role =
        if label.mentions_sums && context.previous.is_some() { Role::Sums } else { Role::Prose };
    (!are_rows).then_some(role)
}

/// How many of the rows are a square, if all those below them are its sums.
pub(super) fn square_above_sums(rows: &[Row], stated: Option<usize>) -> Option<(usize, Shape)> {
    let width = rows[0].width();
    [width, width - 1].into_iter().filter(|&n| n > 2 && n < rows.len()).find_map(|n| {
        let shape = shape::judge(&rows[..n], stated, false);
        let Shape::Complete(results) = &shape else { return None };
        let square = results.first()?.as_ref().ok()?.square.clone();
        Previous { square, label: None, width, sums: OnceCell::new() }
            .has_sums(&rows[n..])
            .then_some((n, shape))
    })
}

impl Previous {
    pub(super) fn new(square: Square, block: &Block) -> Self {
        let label = block.rows[0].label.as_ref().map(|label| label.letters.clone());
        let width = if block.rows.len() >= square.order() && block.width() <= square.order() + 2 {
            block.width()
        } else {
            0
        };
        Self { square, label, width, sums: OnceCell::new() }
    }

    /// One more row of this square is no square of its own, even if it has 4 or 9 numbers.
    pub(super) fn is_extended_by(&self, block: &Block) -> bool {
        block.rows.len() == 1
            && block.width() > 1
            && [self.order(), self.width].contains(&block.width())
    }

    fn order(&self) -> usize {
        self.square.order()
    }

    fn explains(&self, block: &Block, is_continued: bool) -> bool {
        let (rows, n) = (&block.rows[..], self.order());
        let is_about_sums =
            |row: &Row| row.kind == RowKind::Addition || row.label_is(|label| label.mentions_sums);
        let has_index = || counts_up(rows.iter().map(|row| row.numbers.at(0)));
        // In a square that is nearly empty, the sums are as small as its cells.
        let could_be_cells = || {
            let is_small = |number: i64| (0..=block.width().pow(2) as i64).contains(&number);
            (is_continued || rows.len() > 1)
                && block.width() > 1
                && rows.iter().flat_map(|row| row.numbers.to_vec()).all(is_small)
        };
        let is_another_square = rows.len() == n
            && block.width() == n
            && !rows[0].label_is(Label::names_sums)
            && !has_index();
        (rows.iter().all(is_about_sums) && self.has_lines(rows))
            || (!is_another_square && !could_be_cells() && self.has_sums(rows))
    }

    /// Whether each row holds the very numbers of one of the square's lines.
    fn has_lines(&self, rows: &[Row]) -> bool {
        let n = self.order();
        let is_line = |row: &Row, line: Line| {
            let is_read = |from: fn(usize, usize) -> usize| {
                (0..n).all(|at| row.numbers.at(from(at, n)) == self.square.at(line.cell(at, n)))
            };
            is_read(|at, _| at) || is_read(|at, n| n - 1 - at)
        };
        rows.iter().all(|row| row.width() == n && Line::all(n).any(|line| is_line(row, line)))
    }

    /// Whether each number is a sum that the square has or should have, or the index before one.
    fn has_sums(&self, rows: &[Row]) -> bool {
        let n = self.order();
        if n < 2
            || rows.len() > 2 * Line::count(n)
            || rows.iter().any(|row| row.fault.is_some() || row.width() > Line::count(n))
        {
            return false;
        }
        let sums = self.sums.get_or_init(|| {
            let sums = Sums::of(&self.square);
            Line::all(n)
                .map(|line| sums.line(line))
                .chain([magic_constant(n), sums.rows.iter().sum()])
                .collect()
        });
        let is_sum = |number: &i64| sums.contains(&i128::from(*number));
        rows.iter().map(|row| row.numbers.to_vec()).all(|row| {
            let is_index = |at: usize| {
                (0..=Line::count(n) as i64).contains(&row[at])
                    && row.get(at + 1).is_some_and(is_sum)
            };
            (0..row.len()).all(|at| is_sum(&row[at]) || is_index(at))
        })
    }
}
