//! A square as it was found in some input.

use super::note::Notes;
use crate::square::Square;

/// A square, where it was found, and how it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub(super) square: Square,
    pub(super) line: usize,
    pub(super) notes: Notes,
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

    /// The notes as one sentence.
    pub(crate) fn how(&self) -> Option<String> {
        let notes = self.notes();
        (!notes.is_empty()).then(|| format!("How it was read: {}.", notes.join("; ")))
    }
}
