//! A student's square beside the right one, stepped through up to the first mistake.

use std::sync::Arc;

use super::{Outcome, Scene, Timeline};
use crate::app::file::OpenFile;
use crate::app::keymap::Action;
use crate::check::Mistake;
use crate::checked::Checked;
use crate::method::{Construction, Method, Siamese};
use crate::square::Order;

#[derive(Clone, Debug)]
pub(crate) struct Replay {
    pub(crate) file: OpenFile,
    pub(crate) checked: Arc<Checked>,
    pub(crate) square: Siamese,
    pub(crate) right: Construction,
    pub(crate) mistake: Option<Mistake>,
}

impl Replay {
    /// `None` for an even order, which the method cannot build.
    pub(super) fn new(file: OpenFile, checked: Arc<Checked>, method: Method) -> Option<Self> {
        let square = Siamese::new(method, Order::new(checked.report.order() as i64).ok()?);
        let mistake = checked.report.replay(checked.reading.square(), square);
        Some(Self { file, checked, square, right: Construction::new(Arc::new(square)), mistake })
    }

    pub(super) fn timeline(&self) -> Timeline {
        let pause = self.mistake.map(|mistake| mistake.expected.number);
        Timeline { step: self.right.step, last: self.right.plan.last_step(), pause }
    }

    pub(super) fn go_to(&mut self, step: u64) {
        self.right.step = step;
    }

    pub(super) fn update(&self, action: Action) -> Outcome {
        match action {
            Action::Leave => Scene::of_file(self.file.clone()).into(),
            Action::NextMethod => {
                let turned =
                    Self::new(self.file.clone(), self.checked.clone(), self.square.method.next());
                turned.map_or(Outcome::Stay, |replay| Scene::Replay(replay).into())
            }
            _ => Outcome::Stay,
        }
    }
}
