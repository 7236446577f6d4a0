//! What the stages pass to each other: rows of numbers, what lies between them, and blocks of them.

use super::error::{Problem, ReadError};
use super::note::Notes;
use crate::square::Numbers;

#[derive(Debug, PartialEq)]
pub(super) struct Row {
    pub(super) line: usize,
    pub(super) numbers: Numbers,
    pub(super) before: Beside,
    pub(super) after: Beside,
    /// The first cell that is no whole number. `numbers` has a 0 in its place.
    pub(super) fault: Option<Box<Problem>>,
    /// The line as it was written, in case it has to be cut into fields. Empty for a long line
    /// of good numbers, so that a large file is not kept twice.
    pub(super) text: Box<str>,
    /// Whether a border runs just above the row.
    pub(super) is_ruled_off: bool,
    pub(super) notes: Notes,
}

/// What stands on the same line, to one side of a row's numbers.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Beside {
    Nothing,
    /// Something that a mark or a bracket sets apart: `Row 2:`, `= 65`.
    Marked,
    /// A word with nothing to set it apart. It is a label or else a damaged cell.
    Word(Box<str>),
}

impl Row {
    pub(super) fn new(line: usize, numbers: &[i64]) -> Self {
        Self {
            line,
            numbers: Numbers::new(numbers),
            before: Beside::Nothing,
            after: Beside::Nothing,
            fault: None,
            text: Box::default(),
            is_ruled_off: false,
            notes: Notes::default(),
        }
    }

    pub(super) fn keep_text(&mut self, line: &[u8]) {
        let limit = if self.fault.is_some() { 64 * 1024 } else { 8 * 1024 };
        if line.len() <= limit {
            self.text = String::from_utf8_lossy(line).into();
        }
    }

    pub(super) fn width(&self) -> usize {
        self.numbers.len()
    }

    pub(super) fn is_labelled(&self) -> bool {
        self.before != Beside::Nothing
    }
}

#[derive(Debug, PartialEq)]
pub(super) enum Item {
    Row(Row),
    /// A number alone on its line.
    Lone(Row),
    /// A line that is no row, unless its neighbours show otherwise. The row is the best guess.
    Text(Option<Row>),
    Heading(Heading),
    /// A lone number that turned out to be neither a row nor a size.
    Skipped,
    Border,
    Blank,
    /// A fault that is already plain.
    Error(ReadError),
}

impl Item {
    /// The item for a line of numbers alone.
    pub(super) fn of(row: Row) -> Self {
        if row.width() == 1 { Self::Lone(row) } else { Self::Row(row) }
    }
}

/// What is said, above some rows, about those rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    /// A lone number directly above, which the rows must agree with.
    Size { order: usize, line: usize },
    /// `n = 5`, or a lone number further up. It decides between readings and no more.
    Order(usize),
    /// The rows go on from the right of those before.
    MoreColumns,
    /// `Row sums:`
    Sums,
}

/// Rows that belong together. It has at least one.
#[derive(Debug, Default)]
pub(super) struct Block {
    pub(super) rows: Vec<Row>,
    pub(super) heading: Option<Heading>,
    pub(super) notes: Notes,
}

impl Block {
    pub(super) fn stated_order(&self) -> Option<usize> {
        match self.heading? {
            Heading::Size { order, .. } | Heading::Order(order) => Some(order),
            Heading::MoreColumns | Heading::Sums => None,
        }
    }
}

/// Whether the numbers are 0, 1, 2, … or 1, 2, 3, …, as in a header or an index.
pub(super) fn counts_up(numbers: impl IntoIterator<Item = i64>) -> bool {
    let mut numbers = numbers.into_iter().peekable();
    match numbers.peek() {
        Some(&first @ (0 | 1)) => numbers.zip(first..).all(|(number, expected)| number == expected),
        _ => false,
    }
}

/// The order of the square that `width` numbers would fill, from 2 up.
pub(super) fn flat_order(width: usize) -> Option<usize> {
    Some(width.isqrt()).filter(|&order| order > 1 && order * order == width)
}

/// Whether k numbers are each of 1 to k once, or each of 0 to k − 1.
pub(super) fn is_full_set(mut numbers: Vec<i64>) -> bool {
    numbers.sort_unstable();
    counts_up(numbers)
}
