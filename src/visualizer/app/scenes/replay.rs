//! A student's square beside the right one, stepped through up to the first mistake. If a program
//! was found that prints the square, that program's own walk is stepped through too.

use std::sync::Arc;

use super::{Reaction, Scene, Timeline};
use crate::check::RowDifferences;
use crate::diagnose::{Mistake, Trace};
use crate::method::{Orientation, PartialSquare, Siamese, Steps};
use crate::report::Checked;
use crate::square::Order;
use crate::visualizer::app::file::OpenFile;
use crate::visualizer::app::keymap::Action;

#[derive(Clone, Debug)]
pub(crate) struct Replay {
    pub(crate) file: OpenFile,
    pub(crate) checked: Arc<Checked>,
    pub(crate) square: Siamese,
    pub(crate) right: PartialSquare,
    pub(crate) mistake: Option<Mistake>,
    pub(crate) trace: Option<Arc<Trace>>,
    pub(crate) step: u64,
    /// The step at which the two walks part.
    pub(crate) first_wrong: Option<u64>,
}

impl Replay {
    /// `None` for an even order, which the method cannot build.
    pub(super) fn new(file: OpenFile, checked: Arc<Checked>, method: Orientation) -> Option<Self> {
        let (actual, report) = (checked.reading.square(), &checked.report);
        let square = Siamese::new(method, Order::new(report.order() as i64).ok()?);
        let mistake = Mistake::find(
            actual,
            &RowDifferences::of(actual, square),
            &report.verdict.counts,
        );
        let reproduction = report
            .causes()
            .first()
            .and_then(|cause| cause.reproduction());
        let trace = reproduction
            .filter(|found| found.method == method)
            .and_then(|found| Trace::of(found, report.order()));
        let first_wrong = trace
            .as_ref()
            .and_then(|trace| parting(trace, &square))
            .or(mistake.map(|mistake| mistake.expected.number));
        let (right, trace) = (PartialSquare::new(Arc::new(square)), trace.map(Arc::new));
        Some(Self {
            file,
            checked,
            square,
            right,
            mistake,
            trace,
            step: 0,
            first_wrong,
        })
    }

    /// The student's walk so far.
    pub(crate) fn walk(&self) -> Option<PartialSquare> {
        Some(PartialSquare::new(self.trace.clone()?).at_step(self.step))
    }

    pub(crate) fn timeline(&self) -> Timeline {
        let theirs = self.trace.as_ref().map_or(0, |trace| trace.last_step());
        Timeline {
            step: self.step,
            last: theirs.max(self.right.steps.last_step()),
            pause: self.first_wrong,
        }
    }

    pub(super) fn go_to(&mut self, step: u64) {
        (self.step, self.right) = (step, self.right.at_step(step));
    }

    pub(super) fn update(&self, action: Action) -> Reaction {
        match action {
            Action::Leave => Scene::of_file(self.file.clone()).into(),
            Action::NextMethod => {
                let turned = Self::new(
                    self.file.clone(),
                    self.checked.clone(),
                    self.square.orientation.next(),
                );
                turned.map_or(Reaction::Stay, |replay| Scene::Replay(replay).into())
            }
            _ => Reaction::Stay,
        }
    }
}

/// The first step that one walk takes and the other does not.
fn parting(one: &dyn Steps, other: &dyn Steps) -> Option<u64> {
    let taken = |steps: &dyn Steps, step: u64| {
        (step <= steps.last_step())
            .then(|| steps.step(step))
            .map(|step| (step.number, step.place))
    };
    (1..=one.last_step().max(other.last_step()))
        .find(|&step| taken(one, step) != taken(other, step))
}
