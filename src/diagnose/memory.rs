//! A real program's array, with what happens when an index is out of range.
//!
//! The same slip prints different squares in C and in Python, because a bad index lands in
//! different places. So a faulty program is run with each `Layout` in turn.

use std::collections::HashMap;

use crate::pseudocode::{Halt, Instruction, Printing, Statement, Storage};
use crate::square::{Cell, Offset, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// `int a[99][99]`: a place outside the square exists, but is never printed.
    Roomy,
    /// `int a[n][n]`: a place past the end of a row is the start of the next.
    Packed,
    /// Python: a negative index counts from the end, and any other bad one is a crash.
    Lists,
}

impl Layout {
    pub(super) const ALL: [Self; 3] = [Self::Roomy, Self::Packed, Self::Lists];
}

#[derive(Debug)]
pub(super) struct Memory {
    n: usize,
    layout: Layout,
    pub(super) storage: Storage,
    printing: Printing,
    /// The cells that are printed, and which of them have been written, so that clearing is quick.
    printed: Vec<i64>,
    written: Vec<usize>,
    unseen: HashMap<Place, i64>,
    /// Until an index is out of range, every layout behaves alike.
    pub(super) has_strayed: bool,
}

impl Memory {
    pub(super) fn new(n: usize) -> Self {
        Self {
            n,
            layout: Layout::Roomy,
            storage: Storage::Cleared,
            printing: Printing::AsStored,
            printed: vec![0; n * n],
            written: Vec::new(),
            unseen: HashMap::new(),
            has_strayed: false,
        }
    }

    /// Makes it the empty array of `program`.
    pub(super) fn reset(&mut self, program: &[Statement], layout: Layout) {
        self.written
            .drain(..)
            .for_each(|index| self.printed[index] = 0);
        self.unseen.clear();
        (self.layout, self.has_strayed) = (layout, false);
        if let [
            Statement {
                clause: Instruction::Declare(storage),
                ..
            },
            ..,
            Statement {
                clause: Instruction::Print(printing),
                ..
            },
        ] = *program
        {
            (self.storage, self.printing) = (storage, printing);
        }
    }

    /// Where an index into the array is on the printed page, which may be off it.
    pub(super) fn on_page(&self, place: Place) -> Place {
        match self.printing {
            Printing::AsStored => place,
            Printing::Transposed => Place {
                row: place.column,
                column: place.row,
            },
            Printing::FilledFromOne => place.moved(Offset { down: 1, right: 1 }),
            Printing::PrintedFromOne => place.moved(Offset {
                down: -1,
                right: -1,
            }),
        }
    }

    /// The place on the page that the program really reaches when it uses `place`.
    fn resolve(&mut self, place: Place) -> Result<Place, Halt> {
        let n = self.n as i64;
        let is_outside = place.inside(self.n).is_none();
        self.has_strayed |= is_outside;
        let real = match self.layout {
            _ if !is_outside => place,
            Layout::Roomy => place,
            Layout::Packed => Place {
                row: place.row + place.column.div_euclid(n),
                column: place.column.rem_euclid(n),
            },
            Layout::Lists if (-n..n).contains(&place.row) && (-n..n).contains(&place.column) => {
                Place::of(place.wrapped(self.n))
            }
            Layout::Lists => return Err(Halt),
        };
        Ok(self.on_page(if self.storage == Storage::SharedRows {
            Place { row: 0, ..real }
        } else {
            real
        }))
    }

    pub(super) fn read(&mut self, place: Place) -> Result<i64, Halt> {
        let place = self.resolve(place)?;
        Ok(match place.inside(self.n) {
            Some(cell) => self.printed[cell.row * self.n + cell.column],
            None => self.unseen.get(&place).copied().unwrap_or(0),
        })
    }

    /// Returns the printed cell that the number lands in, if any, and the number as it is kept.
    pub(super) fn write(&mut self, place: Place, number: i64) -> Result<(Option<Cell>, i64), Halt> {
        let place = self.resolve(place)?;
        let kept = match self.storage {
            Storage::SignedBytes => i64::from(number as i8),
            Storage::UnsignedBytes => i64::from(number as u8),
            Storage::Cleared | Storage::SharedRows => number,
        };
        let cell = place.inside(self.n);
        if let Some(cell) = cell {
            self.printed[cell.row * self.n + cell.column] = kept;
            self.written.push(cell.row * self.n + cell.column);
        } else {
            self.unseen.insert(place, kept);
        }
        Ok((cell, kept))
    }

    /// The rows that the program would print now.
    pub(super) fn rows(&self) -> impl Iterator<Item = &[i64]> {
        let row = |row: usize| {
            if self.storage == Storage::SharedRows {
                0
            } else {
                row
            }
        };
        (0..self.n).map(move |index| &self.printed[row(index) * self.n..][..self.n])
    }
}
