//! A square being built, a step at a time. The program opens on this scene.

use std::sync::{Arc, OnceLock};

use super::{Outcome, Practice, Scene, Why};
use crate::app::keymap::Action;
use crate::method::{Construction, Siamese};
use crate::report::{Report, Requirements};
use crate::square::Grid;

/// Up to this order, every cell of the finished square is checked without a wait.
const LARGEST_CHECKED: usize = 1002;

#[derive(Clone, Debug)]
pub(crate) struct Build {
    pub(crate) square: Siamese,
    pub(crate) construction: Construction,
    /// Worked out when it is first needed, and then kept, since every frame shows it.
    report: OnceLock<Arc<Report>>,
}

impl Build {
    pub(crate) fn new(square: Siamese) -> Self {
        Self { square, construction: Construction::new(Arc::new(square)), report: OnceLock::new() }
    }

    pub(super) fn at_step(self, step: u64) -> Self {
        Self { construction: self.construction.at_step(step), ..self }
    }

    /// What the checker says of the finished square, unless that is too large to check.
    pub(crate) fn report(&self) -> Option<&Report> {
        let check = || Arc::new(Report::of(&self.square, Requirements::default()));
        (self.construction.order() <= LARGEST_CHECKED).then(|| &**self.report.get_or_init(check))
    }

    pub(super) fn update(&self, action: Action) -> Outcome {
        let (square, step) = (self.square, self.construction.step);
        match action {
            Action::NextMethod => {
                let turned = Siamese::new(square.method.next(), square.order);
                Scene::Build(Self::new(turned).at_step(step)).into()
            }
            Action::Practise => Scene::Practice(Practice::new(square, step)).into(),
            Action::Why => Scene::Why(Why { square, step: 0, step_to_return_to: step }).into(),
            _ => Outcome::Stay,
        }
    }
}
