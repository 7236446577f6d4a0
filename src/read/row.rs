//! A line of numbers, with the facts about it that later stages need.

use super::{Notes, Problem};
use crate::square::Numbers;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Row {
    pub(super) line: usize,
    /// A cell that is no whole number has a 0 here, and the first such is the `fault`.
    pub(super) numbers: Numbers,
    pub(super) fault: Option<Box<Problem>>,
    pub(super) empties: Empties,
    pub(super) label: Option<Box<Label>>,
    pub(super) tail: Option<Tail>,
    /// `8 + 1 + 6 = 15`.
    pub(super) is_addition: bool,
    /// Half or more of its cells are stand-ins, as in `. 1 .` or `x y 7`.
    pub(super) is_sketch: bool,
    /// The line as it was written, in case its fields ran together. It is empty for a long line.
    pub(super) text: Box<str>,
    /// Whether a border runs just above the row.
    pub(super) is_ruled_off: bool,
    pub(super) notes: Notes,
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
    /// The letters of its last word, which the rows of one square have in common.
    pub(super) name: String,
    pub(super) number: Option<i64>,
    /// Its only word, if no mark sets that apart from the numbers. It may be a damaged cell.
    pub(super) bare_word: Option<String>,
    pub(super) mentions_sums: bool,
    pub(super) is_prompt: bool,
    /// The numbers look like a date, or like a list that the label introduces.
    pub(super) is_aside: bool,
}

impl Label {
    /// `Row 2`, `r2`, `[2,]`.
    pub(super) fn names_a_row(&self) -> bool {
        self.number.is_some() && ["", "r", "row", "line"].contains(&self.name.as_str())
    }

    /// `Row sums:`, but not `Row 1 (sum 15):`.
    pub(super) fn names_sums(&self) -> bool {
        self.mentions_sums && self.number.is_none()
    }

    /// Whether this could label the next row of one square. Rows may be lettered A, B, C.
    pub(super) fn follows(&self, above: &Self) -> bool {
        self.name == above.name || self.name.len().max(above.name.len()) <= 1
    }
}

/// What stands after a row's numbers.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Tail {
    /// Something that a mark sets apart, such as `= 65`.
    Marked,
    /// A remark, or else a damaged cell.
    Word(String),
}

impl Row {
    pub(super) fn new(line: usize, numbers: &[i64]) -> Self {
        Self {
            line,
            numbers: Numbers::new(numbers),
            ..Self::default()
        }
    }

    /// A large file must not be kept twice, but long fields that ran together make a fault.
    pub(super) fn keep_text(&mut self, line: &[u8]) {
        let longest = if self.fault.is_some() {
            64 * 1024
        } else {
            8 * 1024
        };
        if line.len() <= longest {
            self.text = std::str::from_utf8(line).unwrap_or_default().into();
        }
    }

    pub(super) fn width(&self) -> usize {
        self.numbers.len()
    }

    pub(super) fn first(&self) -> i64 {
        self.numbers.at(0)
    }

    pub(super) fn last(&self) -> i64 {
        self.numbers.at(self.width() - 1)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = i64> {
        (0..self.width()).map(|at| self.numbers.at(at))
    }

    pub(super) fn label_is(&self, holds: impl Fn(&Label) -> bool) -> bool {
        self.label.as_deref().is_some_and(holds)
    }

    /// `3 3` or `3 x 3`.
    pub(super) fn is_size_pair(&self) -> bool {
        let has_times = self.fault.is_some() && self.text.contains(['x', 'X', '×']);
        let is_pair = self.width() == 2 + usize::from(has_times);
        is_pair && self.first() > 1 && self.first() == self.last()
    }

    pub(super) fn bare_word(&self) -> Option<&str> {
        self.label.as_ref()?.bare_word.as_deref()
    }

    pub(super) fn tail_word(&self) -> Option<&str> {
        if let Some(Tail::Word(word)) = &self.tail {
            Some(word)
        } else {
            None
        }
    }

    /// The order of the square that the row's numbers would fill, from 2 up.
    pub(super) fn flat_order(&self) -> Option<usize> {
        Some(self.width().isqrt()).filter(|&order| order > 1 && order * order == self.width())
    }
}
