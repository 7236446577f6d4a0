//! Practice: the student says where each number goes.
//!
//! Only the answers and the misses are kept. The question, the feedback and the score are worked
//! out from them.

use std::sync::Arc;

use super::{Build, Reaction, Scene};
use crate::method::{PartialSquare, Placement, Rule, Siamese};
use crate::square::{Cell, Direction, Grid, Place};
use crate::visualizer::app::keymap::Action;

#[derive(Clone, Debug)]
pub(crate) struct Practice {
    pub(crate) square: Siamese,
    pub(crate) partial: PartialSquare,
    pub(crate) cursor: Cell,
    /// The wrong answers for the number that is being asked for.
    misses: Vec<Cell>,
    /// Whether the last key confirmed the cell that the cursor starts on.
    has_confirmed_in_place: bool,
    answers: Vec<Answer>,
}

#[derive(Clone, Copy, Debug)]
struct Answer {
    rule: Rule,
    is_right_first_time: bool,
}

/// What the student is told about the number that is being asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feedback {
    None,
    MoveFirst,
    /// After one miss: why not in this cell.
    WhyNot(Cell),
    /// After more: that too, and the answer.
    Answer(Cell),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Score {
    pub(crate) right: usize,
    pub(crate) asked: usize,
}

impl Practice {
    /// Goes on from `step`, or starts again if that is the last.
    pub(super) fn new(square: Siamese, step: u64) -> Self {
        let step = step % square.order.cells();
        Self {
            square,
            partial: PartialSquare::new(Arc::new(square)).at_step(step),
            cursor: starting_cell(square, step),
            misses: Vec::new(),
            has_confirmed_in_place: false,
            answers: Vec::new(),
        }
    }

    /// The placement that is being asked for.
    pub(crate) fn question(&self) -> Option<Placement> {
        let partial = &self.partial;
        (!partial.is_finished()).then(|| self.square.placement(partial.step + 1))
    }

    pub(crate) fn feedback(&self) -> Feedback {
        match self.misses[..] {
            _ if self.has_confirmed_in_place => Feedback::MoveFirst,
            [] => Feedback::None,
            [only] => Feedback::WhyNot(only),
            [.., last] => Feedback::Answer(last),
        }
    }

    /// The score for one rule, or for all of them.
    pub(crate) fn score(&self, rule: Option<Rule>) -> Score {
        let answers = self
            .answers
            .iter()
            .filter(|answer| rule.is_none_or(|rule| rule == answer.rule));
        let right = answers
            .clone()
            .filter(|answer| answer.is_right_first_time)
            .count();
        Score {
            right,
            asked: answers.count(),
        }
    }

    pub(super) fn update(&mut self, action: Action) -> Reaction {
        self.has_confirmed_in_place = false;
        match action {
            Action::Cursor(direction) => self.move_cursor(direction, 1),
            Action::CursorFar(direction) => {
                self.move_cursor(direction, self.square.order().div_ceil(10))
            }
            Action::Confirm => self.confirm(),
            Action::Leave => {
                return Scene::Build(Build::siamese(self.square).at_step(self.partial.step)).into();
            }
            _ => {}
        }
        Reaction::Stay
    }

    /// The cursor wraps as the method does.
    fn move_cursor(&mut self, direction: Direction, cells: usize) {
        let moved = Place::of(self.cursor).moved(direction.offset().times(cells as i64));
        self.cursor = moved.wrapped(self.square.order());
    }

    fn confirm(&mut self) {
        let Some(question) = self.question() else {
            return;
        };
        if self.cursor == question.cell {
            let is_right_first_time = std::mem::take(&mut self.misses).is_empty();
            self.answers.push(Answer {
                rule: question.rule,
                is_right_first_time,
            });
            self.partial.step += 1;
        } else if self.cursor == starting_cell(self.square, self.partial.step) {
            // Space is pressed here out of habit, so it is no answer.
            self.has_confirmed_in_place = true;
        } else {
            self.misses.push(self.cursor);
        }
    }
}

/// Where the cursor is when a question is asked: on the last number, or in the centre before 1.
fn starting_cell(square: Siamese, step: u64) -> Cell {
    let middle = square.order() / 2;
    if step == 0 {
        Cell::new(middle, middle)
    } else {
        square.cell_of(step)
    }
}
