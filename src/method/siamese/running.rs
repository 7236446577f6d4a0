//! Sums and counts part-way through the walk. They come from formulas, not from cells.
//!
//! The walk is n runs of n diagonal steps. A run crosses each row and column once, at a place that
//! shifts by a fixed amount from one run to the next. So a line's sum so far needs no walk, at any
//! order.

use super::{Rule, Siamese};
use crate::square::{Direction, Line};

/// What a line holds after some step.
pub(super) struct Filling {
    pub(super) cells: u64,
    pub(super) sum: i128,
}

/// Run q meets a line at place (slope × q + first) mod n of that run.
struct Crossing {
    slope: u64,
    first: u64,
}

impl Siamese {
    fn n(self) -> u64 {
        self.order.get() as u64
    }

    /// It takes O(log n) steps.
    pub(super) fn filling(self, line: Line, step: u64) -> Filling {
        let (n, step) = (i128::from(self.n()), i128::from(step));
        let Some(Crossing { slope, first }) = self.crossing(line) else {
            // The line is the middle run itself, so its numbers are consecutive.
            let before = n / 2 * n;
            let cells = (step - before).clamp(0, n);
            return Filling {
                cells: cells as u64,
                sum: cells * before + cells * (cells + 1) / 2,
            };
        };
        // Run q puts the number qn + (aq + b) mod n + 1 on the line.
        let (a, b, whole_runs) = (i128::from(slope), i128::from(first), step / n);
        let runs = whole_runs + i128::from((a * whole_runs + b) % n < step % n);
        let sum_of_q = runs * (runs - 1) / 2;
        let sum_of_places = a * sum_of_q + b * runs - n * floor_sum(runs, a, b, n);
        Filling {
            cells: runs as u64,
            sum: n * sum_of_q + sum_of_places + runs,
        }
    }

    /// `None` for the one diagonal that lies along the runs.
    fn crossing(self, line: Line) -> Option<Crossing> {
        let (n, size) = (self.n(), self.order.get());
        let (first_run, first_place) = self.run_and_place(line.cell(0, size));
        let (second_run, second_place) = self.run_and_place(line.cell(1 % size, size));
        // Neighbours on a line are ±1 or ±2 runs apart. Find how many cells make one run.
        let runs_per_cell = (second_run + n - first_run) % n;
        let cells_per_run = [1, n - 1, n.div_ceil(2), n / 2]
            .into_iter()
            .find(|cells| cells * runs_per_cell % n == 1)?;
        let slope = cells_per_run * (second_place + n - first_place) % n;
        Some(Crossing {
            slope,
            first: (first_place + slope * (n - first_run)) % n,
        })
    }

    /// How many of the numbers up to `step` were placed by `rule`.
    pub(super) fn times_used(self, rule: Rule, step: u64) -> u64 {
        let (n, moves) = (self.n(), step.saturating_sub(1));
        let corners = u64::from(moves >= (n / 2 + 1) * n);
        // Every number on an edge, but for the one in the corner, is followed by a wrap.
        let wraps = |edge: Direction| self.filling(self.line_along(edge), moves).cells - corners;
        let (outward, sideways) = (self.orientation.outward(), self.orientation.sideways());
        match rule {
            Rule::Start => step.min(1),
            Rule::Corner => corners,
            Rule::Blocked => moves / n - corners,
            Rule::WrapOutward => wraps(outward),
            Rule::WrapSideways => wraps(sideways),
            Rule::Diagonal => moves - moves / n - wraps(outward) - wraps(sideways),
        }
    }

    fn line_along(self, edge: Direction) -> Line {
        let last = self.order.get() - 1;
        edge.pick([
            Line::Row(0),
            Line::Row(last),
            Line::Column(0),
            Line::Column(last),
        ])
    }

    /// The steps of this run and its neighbours that are not plain diagonals, in no order.
    pub(super) fn turns_near(self, step: u64) -> Vec<u64> {
        let n = self.n();
        let this_run = step.saturating_sub(1) / n;
        let mut turns = Vec::new();
        for run in this_run.saturating_sub(1)..=this_run + 1 {
            turns.push(run * n + 1);
            for edge in [self.orientation.outward(), self.orientation.sideways()] {
                if let Some(Crossing { slope, first }) = self.crossing(self.line_along(edge)) {
                    turns.push(run * n + (slope * run + first) % n + 2);
                }
            }
        }
        turns.retain(|&turn| turn <= self.order.cells());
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
    if top < m {
        whole
    } else {
        whole + floor_sum(top / m, m, top % m, a)
    }
}
