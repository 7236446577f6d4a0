//! Why the square is magic: an argument that is gone through a point at a time.

use super::{Build, Reaction, Scene};
use crate::method::Siamese;
use crate::square::{Cell, Grid, Line};
use crate::visualizer::app::keymap::Action;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Why {
    pub(crate) square: Siamese,
    /// An index into `Point::ALL`.
    pub(crate) step: usize,
    pub(super) step_to_return_to: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Point {
    Runs,
    Digits,
    RunsInARow,
    PlacesInARow,
    SumOfARow,
    SumOfAColumn,
    DiagonalAlongTheRuns,
    DiagonalAcrossTheRuns,
    Formula,
}

impl Point {
    pub(crate) const ALL: [Self; 9] = [
        Self::Runs,
        Self::Digits,
        Self::RunsInARow,
        Self::PlacesInARow,
        Self::SumOfARow,
        Self::SumOfAColumn,
        Self::DiagonalAlongTheRuns,
        Self::DiagonalAcrossTheRuns,
        Self::Formula,
    ];
}

impl Why {
    pub(crate) fn point(self) -> Point {
        Point::ALL[self.step]
    }

    /// The line that a point is about.
    pub(crate) fn line(self, point: Point) -> Option<Line> {
        let step = self.square.orientation.diagonal();
        let (along, across) = match step.down == step.right {
            true => (Line::Forward, Line::Backward),
            false => (Line::Backward, Line::Forward),
        };
        match point {
            Point::Runs | Point::Digits | Point::Formula => None,
            Point::RunsInARow | Point::PlacesInARow | Point::SumOfARow => Some(Line::Row(0)),
            Point::SumOfAColumn => Some(Line::Column(0)),
            Point::DiagonalAlongTheRuns => Some(along),
            Point::DiagonalAcrossTheRuns => Some(across),
        }
    }

    pub(crate) fn focus(self) -> Cell {
        self.line(self.point())
            .map_or(Cell::default(), |line| line.cell(0, self.square.order()))
    }

    pub(super) fn update(self, action: Action) -> Reaction {
        match action {
            Action::Leave => {
                Scene::Build(Build::siamese(self.square).at_step(self.step_to_return_to)).into()
            }
            _ => Reaction::Stay,
        }
    }
}
