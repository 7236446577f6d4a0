//! One changed cell, or one swap, that makes a square magic.
//!
//! A changed cell spoils one row and one column, and a swap at most two of each. So the wrong sums
//! show where to look, and no search of the whole square is needed.

use super::{Sums, Verdict};
use crate::square::{Cell, Grid, Line};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fix {
    Change {
        cell: Cell,
        from: i64,
        to: i64,
    },
    /// Two cells in reading order, each with the number that it holds now.
    Swap([(Cell, i64); 2]),
}

impl Fix {
    /// The lines with a wrong sum say where to look, so at most n candidates are tried. A fix that
    /// leads away from the target, or to a square of one number, would make things worse.
    pub(crate) fn find(grid: &impl Grid, verdict: &Verdict, target: i128) -> Option<Self> {
        let leaves_one_number = |fix: &Self| match *fix {
            Self::Change { to, .. } => verdict.counts.times(to) + 1 == grid.order().pow(2),
            Self::Swap(_) => false,
        };
        let mut all = candidates(grid, &verdict.sums, target).into_iter();
        all.find(|fix| fix.reaches(target, &verdict.sums) && !leaves_one_number(fix))
    }

    /// Each cell that the fix alters, with its old and its new number.
    pub(crate) fn changes(self) -> Vec<(Cell, i64, i64)> {
        match self {
            Self::Change { cell, from, to } => vec![(cell, from, to)],
            Self::Swap([(a, in_a), (b, in_b)]) => vec![(a, in_a, in_b), (b, in_b, in_a)],
        }
    }

    fn reaches(self, target: i128, sums: &Sums) -> bool {
        let (n, changes) = (sums.rows.len(), self.changes());
        let after = |line: Line| {
            let on_line = changes.iter().filter(|(cell, ..)| line.contains(*cell, n));
            let gain: i128 = on_line
                .map(|&(_, old, new)| i128::from(new) - i128::from(old))
                .sum();
            sums.line(line) + gain
        };
        // Every wrong row and column passes through a candidate's cells, so no other can be off.
        let touched = changes
            .iter()
            .flat_map(|&(cell, ..)| Line::through(cell, n));
        touched
            .chain([Line::Forward, Line::Backward])
            .all(|line| after(line) == target)
    }
}

fn candidates(grid: &impl Grid, sums: &Sums, target: i128) -> Vec<Fix> {
    let n = grid.order();
    let wrong = |sums: &[i128]| {
        (0..n)
            .filter(|&index| sums[index] != target)
            .collect::<Vec<_>>()
    };
    let swap = |a: (usize, usize), b: (usize, usize)| {
        Fix::Swap(
            [a, b]
                .map(|(row, column)| Cell::new(row, column))
                .map(|cell| (cell, grid.at(cell))),
        )
    };
    match (&wrong(&sums.rows)[..], &wrong(&sums.columns)[..]) {
        (&[row], &[column]) => {
            let cell = Cell::new(row, column);
            let from = grid.at(cell);
            let to = i64::try_from(i128::from(from) + target - sums.rows[row]);
            to.into_iter()
                .map(|to| Fix::Change { cell, from, to })
                .collect()
        }
        (&[top, bottom], &[left, right]) => {
            vec![
                swap((top, left), (bottom, right)),
                swap((top, right), (bottom, left)),
            ]
        }
        (&[], &[left, right]) => (0..n).map(|row| swap((row, left), (row, right))).collect(),
        (&[top, bottom], &[]) => (0..n)
            .map(|column| swap((top, column), (bottom, column)))
            .collect(),
        _ => Vec::new(),
    }
}
