//! The walk that a square really follows, whatever its author meant.

use crate::method::Siamese;
use crate::square::Offset;
use crate::square::{Cell, Grid};

/// Where the numbers of the first two runs, 1 to 2n, are.
pub(super) struct Walk {
    n: usize,
    cells: Vec<Option<Cell>>,
}

impl Walk {
    pub(super) fn of(grid: &impl Grid) -> Self {
        let n = grid.order();
        let mut cells = vec![None; 2 * n + 1];
        for (row, numbers) in grid.rows().enumerate() {
            for (column, number) in numbers.into_iter().enumerate() {
                if let Some(slot) = usize::try_from(number).ok().and_then(|k| cells.get_mut(k)) {
                    slot.get_or_insert(Cell::new(row, column));
                }
            }
        }
        Self { n, cells }
    }

    /// The cell of a `number` from 1 to 2n, if the square holds it.
    pub(super) fn cell_of(&self, number: usize) -> Option<Cell> {
        *self.cells.get(number)?
    }

    /// The move from `number` to the next, if the square holds both.
    pub(super) fn move_after(&self, number: usize) -> Option<Offset> {
        Some(Offset::between(self.cell_of(number)?, self.cell_of(number + 1)?, self.n))
    }

    /// The one step that all of the first run (0) or the second (1) takes, if there is one.
    pub(super) fn step_of_run(&self, run: usize) -> Option<Offset> {
        let first = run * self.n + 1;
        let step = self.move_after(first)?;
        (first..first + self.n - 1)
            .all(|number| self.move_after(number) == Some(step))
            .then_some(step)
    }

    /// The move between the first two runs, where the walk is first blocked.
    pub(super) fn first_break(&self) -> Option<Offset> {
        self.move_after(self.n)
    }

    /// Whether the walk is regular, and shares two of start, step and break with the method.
    pub(super) fn resembles(&self, square: Siamese) -> bool {
        let step = self.step_of_run(0);
        let shared = [
            self.cell_of(1) == Some(square.cell_of(1)),
            step == Some(square.method.diagonal()),
            self.first_break() == Some(square.method.retreat().offset()),
        ];
        step.is_some()
            && step == self.step_of_run(1)
            && shared.iter().filter(|&&same| same).count() >= 2
    }
}

/// Whether `number` is in the cell where the method puts it.
pub(super) fn in_place(grid: &impl Grid, square: Siamese, number: u64) -> bool {
    grid.at(square.cell_of(number)) == number as i64
}

/// Whether every cell holds one less than it should.
pub(super) fn counts_from_zero(grid: &impl Grid, square: Siamese) -> bool {
    let one_less = |row: usize| square.row(row).into_iter().map(|number| number - 1);
    (0..grid.order()).all(|row| one_less(row).eq(grid.row(row)))
}

/// Whether the last n numbers lie on the first run, as they do when a walk never leaves it.
pub(super) fn circles_first_run(grid: &impl Grid, square: Siamese) -> bool {
    let n = grid.order() as u64;
    (1..=n).all(|number| grid.at(square.cell_of(number)) == (n * n - n + number) as i64)
}
