//! What the stages pass to each other: rows, the words between them, and blocks of rows.

use super::error::{Problem, ReadError};
use super::note::{Notes, Skipped};
use crate::square::Numbers;

/// The longest line of good numbers whose text is kept.
pub(super) const LONGEST_KEPT: usize = 8 * 1024;

/// A line, or a bracketed part of one.
#[derive(Debug, PartialEq)]
pub(super) enum Item {
    Row(Box<Row>),
    Words(Words),
    Border,
    Blank,
    Error(ReadError),
}

#[derive(Debug, PartialEq)]
pub(super) struct Row {
    pub(super) line: usize,
    /// A cell that is no whole number has a 0 here, and the first such is the `fault`.
    pub(super) numbers: Numbers,
    pub(super) fault: Option<Box<Problem>>,
    pub(super) empties: Empties,
    pub(super) label: Option<Box<Label>>,
    pub(super) tail: Tail,
    pub(super) kind: RowKind,
    /// The line as it was written, in case its fields ran together. It is empty for a long line of
    /// good numbers, so that a large file is not kept twice.
    pub(super) text: Box<str>,
    /// Whether a border runs just above the row.
    pub(super) is_ruled_off: bool,
    pub(super) notes: Notes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RowKind {
    Numbers,
    /// `8 + 1 + 6 = 15`.
    Addition,
    /// Half or more of its cells are stand-ins, as in `. 1 .` or `x y 7`.
    Sketch,
}

/// Where two separators have nothing between them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Empties {
    pub(super) before: usize,
    /// For each empty cell among the numbers, how many cells come before it.
    pub(super) inside: Vec<usize>,
    pub(super) after: usize,
    /// Tabs before a row may only be its indent.
    pub(super) are_tabs: bool,
}

/// What stands before a row's numbers: `Row 2:`, `[INFO]`, `Enter n:`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Label {
    /// Its letters alone, so that the labels of a square's rows are equal.
    pub(super) letters: String,
    /// Its last word, if no mark sets that apart from the numbers. It may be a damaged cell.
    pub(super) bare_word: Option<String>,
    /// Its last number.
    pub(super) number: Option<i64>,
    pub(super) mentions_sums: bool,
    /// Whether it asks the user for something.
    pub(super) is_prompt: bool,
}

impl Label {
    /// `Row 2`, `r2`, `[2,]`.
    pub(super) fn names_a_row(&self) -> bool {
        self.number.is_some() && ["", "r", "row", "line"].contains(&self.letters.as_str())
    }

    /// `[INFO]`, which says nothing of what the numbers are.
    pub(super) fn is_a_log_level(&self) -> bool {
        ["info", "debug", "trace", "log"].contains(&self.letters.as_str())
    }

    /// `Row sums:`, but not `Row 1 (sum 15):`.
    pub(super) fn names_sums(&self) -> bool {
        self.mentions_sums && self.number.is_none()
    }
}

/// What stands after a row's numbers.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Tail {
    Nothing,
    /// Something that a mark sets apart, such as `= 65`.
    Marked,
    /// A remark, or else a damaged cell.
    Word(Box<str>),
}

impl Row {
    pub(super) fn new(line: usize, numbers: &[i64]) -> Self {
        Self {
            line,
            numbers: Numbers::new(numbers),
            fault: None,
            empties: Empties::default(),
            label: None,
            tail: Tail::Nothing,
            kind: RowKind::Numbers,
            text: Box::default(),
            is_ruled_off: false,
            notes: Notes::default(),
        }
    }

    pub(super) fn keep_text(&mut self, line: &str) {
        let limit = if self.fault.is_some() { 64 * 1024 } else { LONGEST_KEPT };
        if line.len() <= limit {
            self.text = line.into();
        }
    }

    pub(super) fn width(&self) -> usize {
        self.numbers.len()
    }

    pub(super) fn label_is(&self, holds: impl Fn(&Label) -> bool) -> bool {
        self.label.as_deref().is_some_and(holds)
    }

    /// `3 3` or `3 x 3`.
    pub(super) fn states_a_size(&self) -> bool {
        let is_pair = self.width() == 2
            || (self.width() == 3 && self.fault.is_some() && self.text.contains(['x', 'X', '×']));
        is_pair && self.numbers.at(0) > 1 && self.numbers.at(0) == self.numbers.at(self.width() - 1)
    }

    /// A word before the numbers, which makes the row one wider if it is a damaged cell.
    pub(super) fn bare_word(&self) -> Option<&str> {
        self.label.as_ref()?.bare_word.as_deref()
    }

    pub(super) fn tail_word(&self) -> Option<&str> {
        if let Tail::Word(word) = &self.tail { Some(word) } else { None }
    }
}

/// A line that is mostly words.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Words {
    pub(super) line: usize,
    pub(super) has_numbers: bool,
    pub(super) says: Option<Says>,
}

/// The few things that the reader understands in a line of words.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Says {
    /// `n = 5`, `5 x 5`.
    Order(usize),
    /// The rows below go on from the right of those above.
    MoreColumns,
    /// `Row sums:`
    SumsFollow,
    /// The line, escaped, that says how a program died.
    Crash(String),
    SourceCode,
}

/// What lies between one block and the next.
#[derive(Debug, Default)]
pub(super) struct Lead {
    /// Whether there is a blank line or a line of words. Without either, the blocks touch.
    pub(super) is_gap: bool,
    pub(super) has_words: bool,
    /// The last order that was stated, and its line.
    pub(super) order: Option<(usize, usize)>,
    pub(super) announces_columns: bool,
    pub(super) announces_sums: bool,
    pub(super) crash: Option<String>,
    pub(super) is_source_code: bool,
    pub(super) skipped: Skipped,
    pub(super) notes: Notes,
}

/// Rows that stand together and are of one sort. Only the last block of an input has none.
#[derive(Debug, Default)]
pub(super) struct Block {
    pub(super) lead: Lead,
    pub(super) rows: Vec<Row>,
    /// The limit or the bad bytes that ended the block.
    pub(super) error: Option<ReadError>,
}

impl Block {
    pub(super) fn width(&self) -> usize {
        self.rows.first().map_or(0, Row::width)
    }

    /// Whether it is numbers alone on their lines.
    pub(super) fn is_lone(&self) -> bool {
        self.rows.iter().all(|row| row.width() == 1)
            && self.rows.last().is_some_and(|row| row.label.is_none())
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

/// What programs print, or are given, to say that there is no more.
pub(super) fn is_end_mark(number: i64) -> bool {
    matches!(number, 0 | -1)
}
