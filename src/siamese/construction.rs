//! A square part-way through being built. Its sums and counts come from formulas, not from cells.

use super::{Direction, Placement, Rule, Siamese};
use crate::square::{Cell, Line};

/// The method's square with the numbers 1 to `step` placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Construction {
    pub(crate) square: Siamese,
    pub(crate) step: u64,
}

/// What a line holds so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Running {
    pub(crate) filled: u64,
    pub(crate) sum: i128,
}

impl Construction {
    pub(crate) fn new(square: Siamese) -> Self {
        Self { square, step: 0 }
    }

    pub(crate) fn at_step(self, step: u64) -> Self {
        Self { step: step.min(self.last_step()), ..self }
    }

    pub(crate) fn last_step(self) -> u64 {
        self.square.order.cells()
    }

    pub(crate) fn is_finished(self) -> bool {
        self.step == self.last_step()
    }

    pub(crate) fn latest(self) -> Option<Placement> {
        (self.step > 0).then(|| self.square.placement(self.step))
    }

    pub(crate) fn number_at(self, cell: Cell) -> Option<u64> {
        Some(self.square.number_at(cell)).filter(|&number| number <= self.step)
    }

    fn n(self) -> u64 {
        self.square.order.get() as u64
    }

    /// The running sum of `line`, in O(log n) steps.
    pub(crate) fn running(self, line: Line) -> Running {
        let (n, step) = (i128::from(self.n()), i128::from(self.step));
        let (filled, sum) = match self.crossing(line) {
            // The line is the middle run itself, so its numbers are consecutive.
            None => {
                let before = n / 2 * n;
                let filled = (step - before).clamp(0, n);
                (filled, filled * before + filled * (filled + 1) / 2)
            }
            // Run q puts the number qn + (aq + b) mod n + 1 on the line.
            Some((a, b)) => {
                let (a, b, whole_runs) = (i128::from(a), i128::from(b), step / n);
                let runs = whole_runs + i128::from((a * whole_runs + b) % n < step % n);
                let sum_of_q = runs * (runs - 1) / 2;
                let offsets = a * sum_of_q + b * runs - n * floor_sum(runs, a, b, n);
                (runs, n * sum_of_q + offsets + runs)
            }
        };
        Running { filled: filled as u64, sum }
    }

    /// Run q meets `line` at offset (aq + b) mod n. This gives a and b, or `None` for the one
    /// diagonal that lies along the runs.
    fn crossing(self, line: Line) -> Option<(u64, u64)> {
        let (n, size) = (self.n(), self.square.order.get());
        let (first_run, first) = self.square.run_and_offset(line.cell(0, size));
        let (second_run, second) = self.square.run_and_offset(line.cell(1 % size, size));
        // Neighbours on a line are ±1 or ±2 runs apart. Find how many cells make one run.
        let runs_per_cell = (second_run + n - first_run) % n;
        let cells_per_run = [1, n - 1, n.div_ceil(2), n / 2]
            .into_iter()
            .find(|cells| cells * runs_per_cell % n == 1)?;
        let a = cells_per_run * (second + n - first) % n;
        Some((a, (first + a * (n - first_run)) % n))
    }

    /// How many of the 2n + 2 lines are full.
    pub(crate) fn full_lines(self) -> u64 {
        // Each number of the last run fills one row and one column.
        let in_last_run = self.step.saturating_sub(self.last_step() - self.n());
        let full = |line: Line| u64::from(self.running(line).filled == self.n());
        2 * in_last_run + full(Line::Forward) + full(Line::Backward)
    }

    /// How many numbers `rule` has placed.
    pub(crate) fn uses(self, rule: Rule) -> u64 {
        let (n, method, moves) = (self.n(), self.square.method, self.step.saturating_sub(1));
        let corners = u64::from(moves >= (n / 2 + 1) * n);
        // Every number on an edge, but for the one in the corner, is followed by a wrap.
        let wraps = |edge: Direction| self.at_step(moves).running(self.edge(edge)).filled - corners;
        match rule {
            Rule::Start => self.step.min(1),
            Rule::Corner => corners,
            Rule::Blocked => moves / n - corners,
            Rule::WrapOutward => wraps(method.outward()),
            Rule::WrapSideways => wraps(method.sideways()),
            Rule::Diagonal => {
                moves - moves / n - wraps(method.outward()) - wraps(method.sideways())
            }
        }
    }

    fn edge(self, edge: Direction) -> Line {
        let last = self.square.order.get() - 1;
        edge.pick([Line::Row(0), Line::Row(last), Line::Column(0), Line::Column(last)])
    }

    /// The steps of this run and its neighbours that are not plain diagonals, in no order.
    pub(crate) fn turns_nearby(self) -> Vec<u64> {
        let (n, method) = (self.n(), self.square.method);
        let this_run = self.step.saturating_sub(1) / n;
        let mut turns = Vec::new();
        for run in this_run.saturating_sub(1)..=this_run + 1 {
            turns.push(run * n + 1);
            for edge in [method.outward(), method.sideways()] {
                let crossing = self.crossing(self.edge(edge));
                turns.extend(crossing.map(|(a, b)| run * n + (a * run + b) % n + 2));
            }
        }
        turns.retain(|&turn| turn <= self.last_step());
        turns
    }
}

/// The sum of (aq + b) div m for q from 0 to `terms` − 1.
///
/// That is the number of grid points under a straight line. Counting the same points along the
/// other axis swaps a and m, so the numbers shrink as they do in Euclid's algorithm.
fn floor_sum(terms: i128, a: i128, b: i128, m: i128) -> i128 {
    let whole = a / m * (terms * (terms - 1) / 2) + b / m * terms;
    let (a, b) = (a % m, b % m);
    let top = a * terms + b;
    if top < m { whole } else { whole + floor_sum(top / m, m, top % m, a) }
}
