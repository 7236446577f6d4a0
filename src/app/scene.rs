//! What is on show, and the steps that it has.

use super::file::{OpenFile, Replay, Stage};
use super::keymap::Mode;
use super::practice::Practice;
use crate::check::Report;
use crate::checked::Checked;
use crate::siamese::Construction;
use crate::square::{Cell, Line};

#[derive(Clone, Debug)]
pub(crate) enum Scene {
    Build(Construction),
    Practice(Practice),
    File(Box<OpenFile>),
}

impl Scene {
    pub(crate) fn mode(&self) -> Mode {
        match self {
            Self::Build(_) => Mode::Building,
            Self::Practice(_) => Mode::Practising,
            Self::File(file) if file.current().is_err() => Mode::Unreadable,
            Self::File(_) if self.construction().is_some() => Mode::Replaying,
            Self::File(_) => Mode::Checking,
        }
    }

    /// The method's square, in the scenes that walk through one.
    pub(crate) fn construction(&self) -> Option<Construction> {
        match self {
            Self::Build(construction) => Some(*construction),
            Self::Practice(practice) => Some(practice.construction),
            Self::File(_) => self.replay().map(|replay| replay.construction),
        }
    }

    pub(crate) fn file(&self) -> Option<&OpenFile> {
        if let Self::File(file) = self { Some(file) } else { None }
    }

    pub(crate) fn replay(&self) -> Option<Replay> {
        if let Stage::Replay(replay) = self.file()?.stage { Some(replay) } else { None }
    }

    /// The report whose lines are on show: a file's, unless the method is being replayed over it.
    pub(crate) fn report(&self) -> Option<&Report> {
        Some(&self.checked().filter(|_| self.replay().is_none())?.report)
    }

    /// The square from a file, if one is on show.
    pub(crate) fn checked(&self) -> Option<&Checked> {
        self.file()?.current().ok()
    }

    /// 1 where there is no square at all.
    pub(crate) fn order(&self) -> usize {
        let built = self.construction().map(|construction| construction.square.order.get());
        built.or(self.checked().map(|checked| checked.report.order())).unwrap_or(1)
    }

    pub(crate) fn step(&self) -> u64 {
        match self.file().map(|file| file.stage) {
            Some(Stage::Adding(lines)) => lines as u64,
            _ => self.construction().map_or(0, |construction| construction.step),
        }
    }

    pub(crate) fn last_step(&self) -> u64 {
        self.construction().map_or(Line::count(self.order()) as u64, Construction::last_step)
    }

    /// The step at which going forward stops next: a replay's mistake, or else the end.
    pub(super) fn next_stop(&self) -> u64 {
        self.replay().and_then(Replay::mistake_ahead).unwrap_or(self.last_step())
    }

    pub(super) fn go_to(&mut self, step: u64) {
        let step = step.min(self.last_step());
        match self {
            Self::Build(construction) => construction.step = step,
            Self::Practice(_) => {}
            Self::File(file) => match &mut file.stage {
                Stage::Adding(lines) => *lines = step as usize,
                Stage::Replay(replay) => replay.construction.step = step,
            },
        }
    }

    /// The steps worth jumping to from here: wraps and moves down, or lines with a wrong sum.
    pub(super) fn turns(&self) -> Vec<u64> {
        match (self.construction(), self.checked()) {
            (Some(construction), _) => construction.turns_nearby(),
            (None, Some(Checked { report, .. })) => {
                let lines = (1..).zip(Line::all(report.order()));
                lines.filter(|&(_, line)| report.is_wrong(line)).map(|(step, _)| step).collect()
            }
            (None, None) => Vec::new(),
        }
    }

    /// The cell that the view follows.
    pub(crate) fn focus(&self) -> Cell {
        if let Self::Practice(practice) = self {
            return practice.cursor;
        }
        if let Some(construction) = self.construction() {
            return construction.square.cell_of(construction.step.max(1));
        }
        let Some(Checked { report, .. }) = self.checked() else { return Cell::default() };
        let n = report.order();
        let first_wrong = |line: fn(usize) -> Line| {
            (0..n).find(|&index| report.is_wrong(line(index))).unwrap_or(0)
        };
        let suspect = report
            .fix
            .map_or(Cell::new(first_wrong(Line::Row), first_wrong(Line::Column)), |fix| {
                fix.changes()[0].0
            });
        match self.file().and_then(OpenFile::lit_line) {
            Some(line @ Line::Row(_)) => line.cell(suspect.column, n),
            Some(line) => line.cell(suspect.row, n),
            None => suspect,
        }
    }
}
