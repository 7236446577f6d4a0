//! What if: choosing another method, or a start, step and break of one's own, with a preview.
//!
//! Each change builds the whole square again, so that its verdict is on show before it is stepped
//! through. The scene that the user came from is kept, for Esc.

use super::{Build, Scene};
use crate::method::{BuiltSquare, LARGEST_STEPPED, MethodName, Orientation, WalkRules};
use crate::square::{Direction, Grid, Offset, Place};
use crate::visualizer::app::keymap::Action;

#[derive(Clone, Debug)]
pub(crate) struct Chooser {
    /// The named methods at this order, and which of them was chosen last.
    pub(crate) methods: Vec<MethodName>,
    chosen: usize,
    pub(crate) field: Field,
    /// The finished square.
    pub(crate) preview: Build,
    scene_to_return_to: Box<Scene>,
}

/// What the arrow keys change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Method,
    Start,
    Step,
    Blocked,
}

impl Field {
    fn next(self) -> Self {
        match self {
            Self::Method => Self::Start,
            Self::Start => Self::Step,
            Self::Step => Self::Blocked,
            Self::Blocked => Self::Method,
        }
    }

    fn previous(self) -> Self {
        match self {
            Self::Method => Self::Blocked,
            Self::Start => Self::Method,
            Self::Step => Self::Start,
            Self::Blocked => Self::Step,
        }
    }
}

impl Chooser {
    /// It opens on `current`, if there is one. `None` if the order is too large.
    pub(crate) fn new(
        n: usize,
        current: Option<&BuiltSquare>,
        scene_to_return_to: Scene,
    ) -> Option<Self> {
        if n > LARGEST_STEPPED {
            return None;
        }
        let current_method = current.and_then(BuiltSquare::method);
        let orientation = current_method.and_then(MethodName::orientation);
        let methods = methods_to_offer(n, orientation.unwrap_or_default());
        let chosen = methods
            .iter()
            .position(|&method| Some(method) == current_method)
            .unwrap_or(0);
        let square = match current {
            Some(square) => square.clone(),
            None => built_or_tried(methods[chosen], n)?,
        };
        Some(Self {
            methods,
            chosen,
            field: Field::Method,
            preview: Build::new(square)?.at_step(u64::MAX),
            scene_to_return_to: Box::new(scene_to_return_to),
        })
    }

    /// The chosen walk. For a method that is no walk, it is where a change would start from.
    pub(crate) fn rules(&self) -> WalkRules {
        let square = &self.preview.square;
        let usual = WalkRules::siamese(Orientation::default(), square.order());
        square.walk_rules().unwrap_or(usual)
    }

    pub(super) fn update(&mut self, action: Action) -> Option<Scene> {
        match action {
            Action::Leave => return Some(*self.scene_to_return_to.clone()),
            Action::Confirm => return Some(Scene::Build(self.preview.clone().at_step(0))),
            Action::NextField => self.field = self.field.next(),
            Action::PreviousField => self.field = self.field.previous(),
            Action::Cursor(direction) => self.change(direction),
            _ => {}
        }
        None
    }

    fn change(&mut self, direction: Direction) {
        let by = direction.offset();
        let mut rules = self.rules();
        let n = rules.n;
        match self.field {
            Field::Method => {
                let moved = self.chosen as i64 + by.down + by.right;
                self.chosen = moved.rem_euclid(self.methods.len() as i64) as usize;
            }
            Field::Start => rules.start = Place::of(rules.start).moved(by).wrapped(n),
            Field::Step => rules.step = shortened(rules.step.plus(by), n),
            Field::Blocked => rules.when_blocked = shortened(rules.when_blocked.plus(by), n),
        }
        let square = if self.field == Field::Method {
            built_or_tried(self.methods[self.chosen], n)
        } else {
            Some(BuiltSquare::try_walk(rules, None))
        };
        if let Some(build) = square.and_then(Build::new) {
            self.preview = build.at_step(u64::MAX);
        }
    }
}

/// Every walk, and before them any other method that builds order `n`.
fn methods_to_offer(n: usize, orientation: Orientation) -> Vec<MethodName> {
    let mut methods = Vec::new();
    let mut walks = vec![MethodName::Siamese(orientation)];
    for method in MethodName::OTHERS {
        if method.walk(n).is_some() {
            walks.push(method);
        } else if method.orders().contains(n) {
            methods.push(method);
        }
    }
    methods.extend(walks);
    methods
}

/// At an order that a walk cannot build, it is walked all the same, to show it fail.
fn built_or_tried(method: MethodName, n: usize) -> Option<BuiltSquare> {
    if let Some(square) = method.at(n) {
        return Some(square);
    }
    Some(BuiltSquare::try_walk(method.walk(n)?, Some(method)))
}

/// A move of n cells or more would only go right round the square.
fn shortened(offset: Offset, n: usize) -> Offset {
    let longest = (n as i64 - 1).max(1);
    Offset {
        down: offset.down.clamp(-longest, longest),
        right: offset.right.clamp(-longest, longest),
    }
}
