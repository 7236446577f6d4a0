//! An open file: its squares, which of them is shown, and how far through it the user is.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::samples::Sample;
use crate::check::{Mistake, Requirements};
use crate::checked::Checked;
use crate::order::Order;
use crate::read::{ReadError, read};
use crate::siamese::{Construction, Method, Siamese};
use crate::square::Line;
use crate::text::{escape, source_name};

/// Nobody pages through more, and keeping millions would take gigabytes.
pub(super) const MOST_SQUARES: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// A path, or `-` for standard input.
    File(PathBuf),
    Sample(Sample),
}

impl Origin {
    pub(crate) fn name(&self) -> String {
        match self {
            Self::File(path) => escape(&source_name(path.file_name().map_or(path, Path::new))),
            Self::Sample(sample) => sample.name.into(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct OpenFile {
    pub(crate) origin: Origin,
    /// At least one, and at least one that could be read.
    pub(crate) squares: Vec<Result<Checked, ReadError>>,
    pub(crate) index: usize,
    pub(crate) stage: Stage,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Stage {
    /// So many lines have been added up. At 0 the whole verdict is shown.
    Adding(usize),
    Replay(Replay),
}

/// The method, stepped over the student's own square.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Replay {
    pub(crate) construction: Construction,
    pub(crate) mistake: Option<Mistake>,
}

impl Replay {
    /// The mistake, while the replay stands at it.
    pub(crate) fn at_mistake(self) -> Option<Mistake> {
        self.mistake.filter(|mistake| mistake.expected.number == self.construction.step)
    }

    /// The step of the mistake, while that is still to come.
    pub(super) fn mistake_ahead(self) -> Option<u64> {
        Some(self.mistake?.expected.number).filter(|&number| number > self.construction.step)
    }
}

impl OpenFile {
    /// Reads and checks `input`. It fails only if not one square can be read.
    pub(crate) fn new(
        origin: Origin,
        input: impl Read,
        required: Requirements,
    ) -> Result<Self, ReadError> {
        let readings = read(input, required.order).take(MOST_SQUARES);
        let squares: Vec<_> =
            readings.map(|reading| Ok(Checked::new(reading?, required))).collect();
        match squares.first() {
            Some(Err(first)) if squares.iter().all(Result::is_err) => Err(ReadError::clone(first)),
            _ => Ok(Self { origin, squares, index: 0, stage: Stage::Adding(0) }),
        }
    }

    pub(crate) fn current(&self) -> Result<&Checked, &ReadError> {
        self.squares[self.index].as_ref()
    }

    pub(super) fn show(&mut self, index: usize) {
        (self.index, self.stage) = (index % self.squares.len(), Stage::Adding(0));
    }

    /// The line that was added up last.
    pub(crate) fn lit_line(&self) -> Option<Line> {
        match self.stage {
            Stage::Adding(lines @ 1..) => {
                Some(Line::nth(lines - 1, self.current().ok()?.report.order()))
            }
            _ => None,
        }
    }

    /// The orientation that the current square is, or was meant to be.
    pub(super) fn method(&self) -> Option<Method> {
        let report = &self.current().ok()?.report;
        report.mistake.map(|mistake| mistake.square.method).or(report.method)
    }

    /// `None` for an even order, which the method cannot build.
    pub(super) fn replay(&self, method: Method) -> Option<Replay> {
        let Checked { reading, report } = self.current().ok()?;
        let square = Siamese::new(method, Order::new(report.order() as i64).ok()?);
        Some(Replay {
            construction: Construction::new(square),
            mistake: report.replay(reading.square(), square),
        })
    }
}
