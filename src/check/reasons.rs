//! Why a square is not magic: which lines to blame, and what to compare each with.

use super::Verdict;
use crate::square::{Line, magic_constant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    WrongSum(Line, Witness),
    DiagonalsDiffer,
}

impl Reason {
    pub(crate) fn names_a_diagonal(self) -> bool {
        match self {
            Self::DiagonalsDiffer => true,
            Self::WrongSum(line, Witness::One(other)) => line.is_diagonal() || other.is_diagonal(),
            Self::WrongSum(line, _) => line.is_diagonal(),
        }
    }
}

/// What shows that a line's sum is wrong, by having the target sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Witness {
    /// All the other rows, or all the other columns.
    AllOthers,
    MostOthers,
    One(Line),
    /// The formula for a square of 1 to n².
    Formula,
}

impl Verdict {
    /// There are none if the square is magic.
    pub(crate) fn reasons(&self, target: i128) -> Vec<Reason> {
        let mut reasons = self.wrong_parallels(Line::Row, target);
        reasons.extend(self.wrong_parallels(Line::Column, target));
        if self.sums.forward != self.sums.backward {
            reasons.push(Reason::DiagonalsDiffer);
        } else if self.sums.forward != target {
            let witness = self.any_witness(target);
            reasons.extend(
                [Line::Forward, Line::Backward].map(|line| Reason::WrongSum(line, witness)),
            );
        }
        reasons
    }

    /// A reason for each wrong row, or for each wrong column: `line_at` is `Line::Row` or
    /// `Line::Column`. They share a witness, which is the most convincing one that there is.
    fn wrong_parallels(&self, line_at: fn(usize) -> Line, target: i128) -> Vec<Reason> {
        let mut right = Vec::new();
        let mut wrong = Vec::new();
        for index in 0..self.order() {
            let line = line_at(index);
            if self.sums.line(line) == target {
                right.push(line);
            } else {
                wrong.push(line);
            }
        }
        let witness = if right.len() >= 2 && wrong.len() == 1 {
            Witness::AllOthers
        } else if right.len() >= 2 && right.len() >= wrong.len() {
            Witness::MostOthers
        } else if target == magic_constant(self.order()) {
            Witness::Formula
        } else if let Some(&line) = right.first() {
            Witness::One(line)
        } else {
            self.any_witness(target)
        };
        wrong
            .into_iter()
            .map(|line| Reason::WrongSum(line, witness))
            .collect()
    }

    fn any_witness(&self, target: i128) -> Witness {
        Line::all(self.order())
            .find(|&line| self.sums.line(line) == target)
            .map_or(Witness::Formula, Witness::One)
    }
}
