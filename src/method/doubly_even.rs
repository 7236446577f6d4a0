//! Orders 4, 8, 12 and so on: count along the rows, and then, on the diagonals of each 4×4 block,
//! write n² + 1 − k for k.
//!
//! The steps are one for each row, one that marks the pattern, and one for each complement.

use super::{Entry, RuleLabel, Step, StepKind, Steps};
use crate::pseudocode::CodeLine;
use crate::square::{Cell, Direction, Grid, Place};

#[derive(Clone, Copy, Debug)]
pub(crate) struct DoublyEven {
    pub(super) n: usize,
}

impl DoublyEven {
    pub(crate) fn is_on_the_pattern(cell: Cell) -> bool {
        let (row, column) = (cell.row % 4, cell.column % 4);
        row == column || row + column == 3
    }

    fn counted(self, cell: Cell) -> i64 {
        (cell.row * self.n + cell.column + 1) as i64
    }

    fn marking_step(self) -> u64 {
        self.n as u64 + 1
    }

    /// Each pair of cells in a row has one of the pattern, so the pairs number the complements.
    fn complement_step(self, cell: Cell) -> u64 {
        self.marking_step() + 1 + (cell.row * self.n + cell.column) as u64 / 2
    }

    fn complemented_at(self, step: u64) -> Cell {
        let index = 2 * (step - self.marking_step() - 1) as usize;
        let first = Cell::new(index / self.n, index % self.n);
        Cell::new(
            first.row,
            first.column + usize::from(!Self::is_on_the_pattern(first)),
        )
    }
}

impl Grid for DoublyEven {
    fn order(&self) -> usize {
        self.n
    }

    fn at(&self, cell: Cell) -> i64 {
        let (counted, last) = (self.counted(cell), (self.n * self.n) as i64);
        if Self::is_on_the_pattern(cell) {
            last + 1 - counted
        } else {
            counted
        }
    }
}

impl Steps for DoublyEven {
    fn title(&self) -> String {
        "doubly-even method".into()
    }

    fn order(&self) -> usize {
        self.n
    }

    fn last_step(&self) -> u64 {
        self.complement_step(Cell::new(self.n - 1, self.n - 1))
    }

    fn step(&self, step: u64) -> Step {
        let (cell, kind) = match step {
            _ if step < self.marking_step() => (Cell::new(step as usize - 1, 0), StepKind::Fill),
            _ if step == self.marking_step() => (Cell::default(), StepKind::Marked),
            _ => (self.complemented_at(step), StepKind::Changed),
        };
        let number = if kind == StepKind::Changed {
            self.at(cell)
        } else {
            self.counted(cell)
        };
        Step {
            number,
            place: Place::of(cell),
            kind,
            travel: None,
        }
    }

    fn written(&self, step: u64) -> Vec<Cell> {
        match self.step(step).kind {
            StepKind::Fill => (0..self.n)
                .map(|column| Cell::new(step as usize - 1, column))
                .collect(),
            StepKind::Changed => vec![self.complemented_at(step)],
            _ => Vec::new(),
        }
    }

    fn entry(&self, cell: Cell, step: u64) -> Option<Entry> {
        let is_on_the_pattern = Self::is_on_the_pattern(cell);
        let counted = Entry {
            number: self.counted(cell),
            kind: StepKind::Fill,
            step: cell.row as u64 + 1,
            is_final: !is_on_the_pattern,
        };
        match step {
            _ if step < counted.step => None,
            _ if step < self.marking_step() || !is_on_the_pattern => Some(counted),
            _ if step < self.complement_step(cell) => Some(Entry {
                kind: StepKind::Marked,
                step: self.marking_step(),
                ..counted
            }),
            _ => Some(Entry {
                number: self.at(cell),
                kind: StepKind::Changed,
                step: self.complement_step(cell),
                is_final: true,
            }),
        }
    }

    fn explain(&self, step: u64) -> String {
        let Step {
            number,
            place,
            kind,
            ..
        } = self.step(step);
        let (cell, total) = (place.wrapped(self.n), self.n * self.n + 1);
        match kind {
            StepKind::Fill => format!("Count along row {step}, from {number} to {}.", number + self.n as i64 - 1),
            StepKind::Marked => "The upper rows are too small, and the lower too large. Mark both diagonals of each 4×4 block.".into(),
            _ => format!("{0} is marked, so it becomes {total} - {0} = {number}: {cell}.", self.counted(cell)),
        }
    }

    fn listing(&self, step: u64) -> Vec<CodeLine> {
        let latest = (step > 0).then(|| self.step(step));
        let when = |kind: StepKind, values: &dyn Fn(Step) -> String| {
            latest.filter(|latest| latest.kind == kind).map(values)
        };
        vec![
            CodeLine::new(
                "for each row r:",
                when(StepKind::Fill, &|step| format!("r = {}", step.place.row)),
            ),
            CodeLine::new(
                "  a[r][c] = r * n + c + 1",
                when(StepKind::Fill, &|step| format!("{}, ...", step.number)),
            ),
            CodeLine::new(
                "mark where r % 4 == c % 4",
                when(StepKind::Marked, &|_| String::new()),
            ),
            CodeLine::new(
                "  or r % 4 + c % 4 == 3",
                when(StepKind::Marked, &|_| String::new()),
            ),
            CodeLine::new(
                "for each marked r, c:",
                when(StepKind::Changed, &|step| {
                    format!("{}, {}", step.place.row, step.place.column)
                }),
            ),
            CodeLine::new(
                "  k = a[r][c]",
                when(StepKind::Changed, &|step| {
                    self.counted(step.place.wrapped(self.n)).to_string()
                }),
            ),
            CodeLine::new(
                "  a[r][c] = n * n + 1 - k",
                when(StepKind::Changed, &|step| step.number.to_string()),
            ),
        ]
    }

    fn rules(&self) -> Vec<RuleLabel> {
        let rules = [
            (StepKind::Fill, '→', "count"),
            (StepKind::Marked, '◆', "mark"),
            (StepKind::Changed, '↕', "complement"),
        ];
        rules
            .map(|(kind, glyph, name)| RuleLabel {
                kind,
                glyph,
                name: name.into(),
            })
            .into()
    }

    fn uses(&self, kind: StepKind, step: u64) -> u64 {
        StepKind::uses_in_three_stages(kind, step, self.marking_step())
    }

    fn summary(&self) -> Vec<(StepKind, String)> {
        vec![
            (StepKind::Fill, "→ Count along the rows.".into()),
            (
                StepKind::Marked,
                "◆ Mark the diagonals of each 4×4 block.".into(),
            ),
            (
                StepKind::Changed,
                format!("↕ There, write {} - k for k.", self.n * self.n + 1),
            ),
        ]
    }

    fn exits(&self) -> Vec<Direction> {
        Vec::new()
    }
}
