//! A square as it was found in some input.

use super::{Notes, Skipped, StatedOrder};
use crate::square::Square;

/// A square, where it was found, and how it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub(super) square: Square,
    pub(super) line: usize,
    pub(super) notes: Notes,
    pub(super) skipped: Skipped,
    /// The last order that the text above states.
    pub(super) stated: Option<StatedOrder>,
}

impl Reading {
    /// The numbers, without anything that stood around them.
    pub fn square(&self) -> &Square {
        &self.square
    }

    /// The line of the square's first row, counting from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What the reader did to get the square. Empty for a bare grid.
    pub fn notes(&self) -> Vec<&'static str> {
        self.notes.sentences()
    }

    /// The notes, and then those that name lines.
    pub(crate) fn all_notes(&self) -> Vec<String> {
        let actual = self.square.order();
        let mismatch = self
            .stated
            .filter(|stated| stated.order != actual)
            .map(|it| {
                format!(
                    "line {} states order {}, but the square has order {actual}",
                    it.line, it.order
                )
            });
        let notes = self.notes().into_iter().map(String::from);
        notes
            .chain(self.skipped.sentence())
            .chain(mismatch)
            .collect()
    }

    /// The notes as one sentence.
    pub(crate) fn how(&self) -> Option<String> {
        let notes = self.all_notes();
        (!notes.is_empty()).then(|| format!("How it was read: {}.", notes.join("; ")))
    }
}
