//! A square as it was found in some input.

use super::note::{Notes, Skipped};
use crate::square::Square;

/// A square, where it was found, and how it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub(super) square: Square,
    pub(super) line: usize,
    pub(super) notes: Notes,
    pub(super) skipped: Skipped,
    /// Another order that the text above states, and its line.
    pub(super) stated: Option<(usize, usize)>,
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
        let stated = self.stated.map(|(order, line)| {
            format!(
                "line {line} states order {order}, but the square has order {}",
                self.square.order()
            )
        });
        self.notes()
            .into_iter()
            .map(String::from)
            .chain(self.skipped.sentence())
            .chain(stated)
            .collect()
    }

    /// The notes as one sentence.
    pub(crate) fn how(&self) -> Option<String> {
        let notes = self.all_notes();
        (!notes.is_empty()).then(|| format!("How it was read: {}.", notes.join("; ")))
    }
}
