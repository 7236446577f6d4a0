//! A square from a file, with its verdict. Space adds up its lines one at a time.

use std::sync::Arc;

use super::{Reaction, Replay, Scene, Timeline};
use crate::method::Orientation;
use crate::report::Checked;
use crate::square::{Cell, Line};
use crate::visualizer::app::file::OpenFile;
use crate::visualizer::app::keymap::Action;

#[derive(Clone, Debug)]
pub(crate) struct Checking {
    pub(crate) file: OpenFile,
    pub(crate) checked: Arc<Checked>,
    /// At 0 the whole verdict is shown.
    pub(crate) lines_added: usize,
}

impl Checking {
    /// The line that was added up last.
    pub(crate) fn lit_line(&self) -> Option<Line> {
        Some(Line::nth(
            self.lines_added.checked_sub(1)?,
            self.checked.report.order(),
        ))
    }

    /// The cells that the student should look at first: those of the fix, or else the first
    /// number that is in a wrong place.
    pub(crate) fn suspects(&self) -> Vec<Cell> {
        let report = &self.checked.report;
        match (report.advisable_fix(), &report.mistake) {
            (Some(fix), _) => fix.changes().into_iter().map(|(cell, ..)| cell).collect(),
            (None, Some(mistake)) => vec![mistake.found.unwrap_or(mistake.expected.cell)],
            (None, None) => Vec::new(),
        }
    }

    pub(crate) fn focus(&self) -> Cell {
        let (report, n) = (&self.checked.report, self.checked.report.order());
        let first_wrong = |line: fn(usize) -> Line| {
            (0..n)
                .find(|&index| report.is_wrong(line(index)))
                .unwrap_or(0)
        };
        let crossing = || Cell::new(first_wrong(Line::Row), first_wrong(Line::Column));
        let suspect = self.suspects().first().copied().unwrap_or_else(crossing);
        match self.lit_line() {
            Some(line @ Line::Row(_)) => line.cell(suspect.column, n),
            Some(line) => line.cell(suspect.row, n),
            None => suspect,
        }
    }

    pub(super) fn timeline(&self) -> Timeline {
        Timeline::new(
            self.lines_added as u64,
            Line::count(self.checked.report.order()) as u64,
        )
    }

    /// The nearest step that adds up a wrong line.
    pub(super) fn wrong_line(&self, is_forward: bool) -> Option<u64> {
        let (report, Timeline { step, last, .. }) = (&self.checked.report, self.timeline());
        let is_wrong = |step: &u64| report.is_wrong(Line::nth(*step as usize - 1, report.order()));
        if is_forward {
            (step + 1..=last).find(is_wrong)
        } else {
            (1..step).rfind(is_wrong)
        }
    }

    pub(super) fn update(&self, action: Action, usual: Orientation) -> Reaction {
        if action != Action::Replay {
            return Reaction::Stay;
        }
        let report = &self.checked.report;
        let meant = report
            .mistake
            .map(|mistake| mistake.square.orientation)
            .or(report.method());
        match Replay::new(self.file.clone(), self.checked.clone(), meant.unwrap_or(usual)) {
            Some(replay) => Scene::Replay(replay).into(),
            None => Reaction::Say(
                "The Siamese method builds only odd orders, so there is nothing to replay. Type the order to see a method that works.".into(),
            ),
        }
    }
}
