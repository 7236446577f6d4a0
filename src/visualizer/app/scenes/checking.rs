//! A square from a file, with its verdict. Space adds up its lines one at a time.

use std::sync::Arc;

use super::{Replay, Scene, Timeline};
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
        let index = self.lines_added.checked_sub(1)?;
        Some(Line::nth(index, self.order()))
    }

    pub(crate) fn order(&self) -> usize {
        self.checked.report.order()
    }

    /// The lines are added up in the order of `Line::nth`.
    pub(crate) fn has_added(&self, line: Line) -> bool {
        let n = self.order();
        let lines_before = match line {
            Line::Row(row) => row,
            Line::Column(column) => n + column,
            Line::Forward => 2 * n,
            Line::Backward => 2 * n + 1,
        };
        lines_before < self.lines_added
    }

    /// How many of the lines that have been added up are wrong.
    pub(crate) fn wrong_so_far(&self) -> usize {
        let steps = 1..=self.lines_added as u64;
        steps.filter(|&step| self.is_wrong_at(step)).count()
    }

    /// The cells that the student should look at first: those of the fix, or else the first
    /// number that is in a wrong place.
    pub(crate) fn suspects(&self) -> Vec<Cell> {
        let report = &self.checked.report;
        if let Some(fix) = report.advisable_fix() {
            return fix.changes().into_iter().map(|(cell, ..)| cell).collect();
        }
        match report.mistake {
            Some(mistake) => vec![mistake.found.unwrap_or(mistake.expected.cell)],
            None => Vec::new(),
        }
    }

    /// The first suspect, or the cell nearest to it on the line that is being added up.
    pub(crate) fn focus(&self) -> Cell {
        let suspect = match self.suspects().first() {
            Some(&cell) => cell,
            None => Cell::new(self.first_wrong(Line::Row), self.first_wrong(Line::Column)),
        };
        match self.lit_line() {
            Some(Line::Row(row)) => Cell::new(row, suspect.column),
            Some(line) => line.cell(suspect.row, self.order()),
            None => suspect,
        }
    }

    /// The index of the first wrong row, or of the first wrong column. It is 0 if none is wrong.
    fn first_wrong(&self, line: fn(usize) -> Line) -> usize {
        let report = &self.checked.report;
        let found = (0..self.order()).find(|&index| report.is_wrong(line(index)));
        found.unwrap_or(0)
    }

    pub(super) fn timeline(&self) -> Timeline {
        Timeline::new(self.lines_added as u64, Line::count(self.order()) as u64)
    }

    pub(super) fn next_wrong_line(&self) -> Option<u64> {
        let Timeline { step, last, .. } = self.timeline();
        (step + 1..=last).find(|&later| self.is_wrong_at(later))
    }

    pub(super) fn previous_wrong_line(&self) -> Option<u64> {
        (1..self.timeline().step).rfind(|&earlier| self.is_wrong_at(earlier))
    }

    /// Whether `step` adds up a wrong line.
    fn is_wrong_at(&self, step: u64) -> bool {
        let line = Line::nth(step as usize - 1, self.order());
        self.checked.report.is_wrong(line)
    }

    pub(super) fn update(&self, action: Action, usual: Orientation) -> Option<Scene> {
        if action != Action::Replay {
            return None;
        }
        let report = &self.checked.report;
        let meant = match report.mistake {
            Some(mistake) => mistake.square.orientation,
            None => report.method().unwrap_or(usual),
        };
        Replay::new(self.file.clone(), self.checked.clone(), meant).map(Scene::Replay)
    }
}
