//! Practice: the student says where each number goes.

use crate::siamese::{Construction, Placement, Rule};
use crate::square::Cell;

#[derive(Clone, Debug)]
pub(crate) struct Practice {
    pub(crate) construction: Construction,
    pub(crate) cursor: Cell,
    /// The last wrong answer for the number that is being asked for.
    pub(crate) wrong_answer: Option<Cell>,
    /// The rule of each number placed, and whether the first try was right.
    answers: Vec<(Rule, bool)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Score {
    pub(crate) right: usize,
    pub(crate) asked: usize,
}

impl Practice {
    /// Goes on from the numbers that are placed, or starts again if they all are.
    pub(super) fn new(construction: Construction) -> Self {
        let construction =
            if construction.is_finished() { construction.at_step(0) } else { construction };
        let middle = construction.square.order.get() / 2;
        let cursor = construction.latest().map_or(Cell::new(middle, middle), |latest| latest.cell);
        Self { construction, cursor, wrong_answer: None, answers: Vec::new() }
    }

    /// The placement that is being asked for.
    pub(crate) fn question(&self) -> Option<Placement> {
        let construction = self.construction;
        (!construction.is_finished()).then(|| construction.square.placement(construction.step + 1))
    }

    pub(super) fn confirm(&mut self) {
        let Some(question) = self.question() else { return };
        if self.cursor == question.cell {
            self.answers.push((question.rule, self.wrong_answer.take().is_none()));
            self.construction.step += 1;
        } else {
            self.wrong_answer = Some(self.cursor);
        }
    }

    /// The score for one rule, or for all of them.
    pub(crate) fn score(&self, rule: Option<Rule>) -> Score {
        let answers =
            self.answers.iter().filter(|(asked, _)| rule.is_none_or(|rule| rule == *asked));
        Score {
            right: answers.clone().filter(|(_, is_right)| *is_right).count(),
            asked: answers.count(),
        }
    }
}
