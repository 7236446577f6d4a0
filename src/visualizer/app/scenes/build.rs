//! A square being built, a step at a time. The program opens on this scene.

use std::sync::{Arc, OnceLock};

use super::{Chooser, Practice, Reaction, Scene, Why};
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
        (self.square.order() <= LARGEST_STEPPED)
            .then(|| self.report.get_or_init(|| Report::of_built(&self.square)))
    }

    pub(super) fn update(&self, action: Action) -> Reaction {
        let (n, step) = (self.square.order(), self.partial.step);
        match (action, &self.square) {
            (Action::WhatIf, square) => {
                let too_large = || {
                    Reaction::Say(format!(
                        "Other methods are shown up to order {LARGEST_STEPPED}. Type a smaller order first."
                    ))
                };
                Chooser::new(n, Some(square), Scene::Build(self.clone()))
                    .map_or_else(too_large, |chooser| Scene::Chooser(chooser).into())
            }
            (Action::NextMethod, BuiltSquare::Siamese(square)) => Scene::Build(
                Self::siamese(Siamese::new(square.orientation.next(), square.order)).at_step(step),
            )
            .into(),
            (Action::Practise, &BuiltSquare::Siamese(square)) => {
                Scene::Practice(Practice::new(square, step)).into()
            }
            (Action::Why, &BuiltSquare::Siamese(square)) => Scene::Why(Why {
                square,
                step: 0,
                step_to_return_to: step,
            })
            .into(),
            (Action::NextMethod | Action::Practise | Action::Why, _) => Reaction::Say(
                "That is for the Siamese method at an odd order. Press x to choose it.".into(),
            ),
            _ => Reaction::Stay,
        }
    }
}
