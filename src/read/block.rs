//! What the stages pass to each other: rows, what lies between them, and blocks of both.

use super::{Note, Notes, Problem, ReadError, Row, Skipped};

/// A line, or a bracketed part of one.
#[derive(Debug, PartialEq)]
pub(super) enum Item {
    Row(Row),
    Other(Lead),
}

/// What leads up to some rows: the facts from the words, blank lines and borders above them.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Lead {
    /// Whether there is a blank line or a line of words. A border alone does not part two rows.
    pub(super) is_gap: bool,
    pub(super) stated: Option<StatedOrder>,
    /// What the last line of words announces.
    pub(super) heading: Option<Heading>,
    /// Why there may be no square: the words are a crash, or source code.
    pub(super) why_no_square: Option<Problem>,
    /// The limit or the bad bytes that took the place of rows.
    pub(super) error: Option<ReadError>,
    pub(super) skipped: Skipped,
    pub(super) notes: Notes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct StatedOrder {
    pub(super) order: usize,
    pub(super) line: usize,
    /// Rows must agree with a size line just above them. Words such as `n = 5` are only a hint.
    pub(super) is_size_line: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    /// The rows below go on from the right of those above.
    MoreColumns,
    /// `Row sums:`
    Sums,
}

/// Rows that stand together and are of one sort. There are none at an error, and at the very end.
#[derive(Debug, Default)]
pub(super) struct Block {
    pub(super) lead: Lead,
    pub(super) rows: Vec<Row>,
}

impl Item {
    pub(super) fn blank() -> Self {
        Self::Other(Lead {
            is_gap: true,
            ..Lead::default()
        })
    }

    pub(super) fn error(error: ReadError) -> Self {
        Self::Other(Lead {
            is_gap: true,
            error: Some(error),
            ..Lead::default()
        })
    }
}

impl Lead {
    pub(super) fn has_words(&self) -> bool {
        self.notes.has(Note::Text)
    }

    pub(super) fn absorb(&mut self, later: &Self) {
        self.is_gap |= later.is_gap;
        self.stated = later.stated.or(self.stated);
        self.heading = if later.has_words() {
            later.heading
        } else {
            self.heading
        };
        // A traceback quotes source code, and is a crash all the same.
        let has_crashed = matches!(self.why_no_square, Some(Problem::Crashed(_)));
        let is_quoted = has_crashed && later.why_no_square == Some(Problem::SourceCode);
        if later.why_no_square.is_some() && !is_quoted {
            self.why_no_square.clone_from(&later.why_no_square);
        }
        self.error.clone_from(&later.error);
        self.skipped.add(later.skipped.0.iter().cloned());
        self.notes.add_all(later.notes);
    }
}

impl Block {
    pub(super) fn width(&self) -> usize {
        self.rows.first().map_or(0, Row::width)
    }
}
