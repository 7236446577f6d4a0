//! A square being built, a step at a time. The program opens on this scene.

use std::sync::{Arc, OnceLock};

use super::{Chooser, Practice, Scene, Why};
use crate::method::{BuiltSquare, LARGEST_STEPPED, PartialSquare, Siamese};
use crate::report::Report;
use crate::square::Grid;
use crate::visualizer::app::keymap::Action;

#[derive(Clone, Debug)]
pub(crate) struct Build {
    pub(crate) square: BuiltSquare,
    pub(crate) partial: PartialSquare,
    /// Worked out when it is first needed, and then kept, since every frame shows it.
    report: Arc<OnceLock<Report>>,
}

impl Build {
    /// `None` if the order is too large to step through by this method.
    pub(crate) fn new(square: BuiltSquare) -> Option<Self> {
        Some(Self {
            partial: PartialSquare::new(square.steps()?),
            square,
            report: Arc::default(),
        })
    }

    pub(crate) fn siamese(square: Siamese) -> Self {
        Self {
            square: BuiltSquare::Siamese(square),
            partial: PartialSquare::new(Arc::new(square)),
            report: Arc::default(),
        }
    }

    pub(super) fn at_step(self, step: u64) -> Self {
        Self {
            partial: self.partial.at_step(step),
            ..self
        }
    }

    /// What the checker says of the finished square, unless that is too large to check without a wait.
    pub(crate) fn report(&self) -> Option<&Report> {
        if self.square.order() > LARGEST_STEPPED {
            return None;
        }
        Some(self.report.get_or_init(|| Report::of_built(&self.square)))
    }

    pub(super) fn update(&self, action: Action) -> Option<Scene> {
        if action == Action::WhatIf {
            let here = Scene::Build(self.clone());
            return Chooser::new(self.square.order(), Some(&self.square), here).map(Scene::Chooser);
        }
        let BuiltSquare::Siamese(square) = self.square else {
            return None;
        };
        let step = self.partial.step;
        match action {
            Action::NextMethod => {
                let turned = Siamese::new(square.orientation.next(), square.order);
                Some(Scene::Build(Self::siamese(turned).at_step(step)))
            }
            Action::Practise => Some(Scene::Practice(Practice::new(square, step))),
            Action::Why => Some(Scene::Why(Why::new(square, step))),
            _ => None,
        }
    }
}
