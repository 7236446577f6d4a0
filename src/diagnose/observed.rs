//! The walk that a square really follows, whatever its author meant.
//!
//! The moves from each number to the next are counted. If most are the same, that is the walk's
//! step, and its start and its break follow.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::method::Siamese;
use crate::square::{Cell, Grid, Offset, Place};

/// Enough numbers to show a walk, so that a large square needs no table of them all.
const FIRST_NUMBERS: usize = 400;

pub(super) struct Observed {
    n: usize,
    /// Where each of the first numbers is. Index 0 is unused.
    cells: Vec<Option<Cell>>,
    step: Option<Offset>,
}

impl Observed {
    pub(super) fn of(actual: &impl Grid) -> Self {
        let n = actual.order();
        let mut cells = vec![None; FIRST_NUMBERS.min(n * n).max(n + 1) + 1];
        for (row, numbers) in actual.rows().enumerate() {
            for (column, number) in numbers.into_iter().enumerate() {
                if let Some(slot) = usize::try_from(number).ok().and_then(|k| cells.get_mut(k)) {
                    slot.get_or_insert(Cell::new(row, column));
                }
            }
        }
        let observed = Self {
            n,
            cells,
            step: None,
        };
        Self {
            step: observed.usual_move(),
            ..observed
        }
    }

    fn usual_move(&self) -> Option<Offset> {
        const FEWEST_MOVES: usize = 3;
        let moves: Vec<Offset> = (1..self.cells.len())
            .filter_map(|number| self.move_after(number))
            .collect();
        let mut counts: HashMap<Offset, usize> = HashMap::new();
        moves
            .iter()
            .for_each(|&offset| *counts.entry(offset).or_default() += 1);
        let commonest = moves
            .iter()
            .copied()
            .min_by_key(|offset| Reverse(counts[offset]))?;
        (counts[&commonest] >= FEWEST_MOVES && 2 * counts[&commonest] > moves.len())
            .then_some(commonest)
    }

    fn cell_of(&self, number: usize) -> Option<Cell> {
        *self.cells.get(number)?
    }

    /// The move from `number` to the next, if the square holds both.
    pub(super) fn move_after(&self, number: usize) -> Option<Offset> {
        Some(Offset::between(
            self.cell_of(number)?,
            self.cell_of(number + 1)?,
            self.n,
        ))
    }

    /// The move that most numbers make to the next. A square without one shows no walk.
    pub(super) fn step(&self) -> Option<Offset> {
        self.step
    }

    /// The cell of 1. If that was overwritten, it is found by going back along the first run.
    pub(super) fn start(&self) -> Option<Cell> {
        let (number, cell) =
            (1..=self.n).find_map(|number| Some((number, self.cell_of(number)?)))?;
        Some(
            Place::of(cell)
                .moved(self.step?.times(1 - number as i64))
                .wrapped(self.n),
        )
    }

    /// The move between the first two runs, where the walk is first blocked.
    pub(super) fn first_break(&self) -> Option<Offset> {
        self.move_after(self.n)
    }

    /// Whether the walk is regular, and shares two of start, step and break with the method.
    pub(super) fn resembles(&self, expected: Siamese) -> bool {
        let shared = [
            self.cell_of(1) == Some(expected.cell_of(1)),
            self.step == Some(expected.orientation.diagonal()),
            self.first_break() == Some(expected.orientation.when_blocked().offset()),
        ];
        self.step.is_some() && shared.iter().filter(|&&same| same).count() >= 2
    }
}
