//! What if: choosing another method, or a start, step and break of one's own, with a preview.
//!
//! Each change builds the whole square again, so that its verdict is on show before it is stepped
//! through. The scene that the user came from is kept, for Esc.

use super::{Build, Outcome, Scene};
use crate::method::{BuiltSquare, MethodName, WalkRules};
use crate::square::{Direction, Offset, Place};
use crate::visualizer::app::keymap::Action;

#[derive(Clone, Debug)]
pub(crate) struct Chooser {
    /// The named methods at this order, and which of them was chosen last.
    pub(crate) recipes: Vec<MethodName>,
    chosen: usize,
    /// The chosen walk. For a method that is no walk, it is where a change would start from.
    pub(crate) rules: WalkRules,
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

const FIELDS: [Field; 4] = [Field::Method, Field::Start, Field::Step, Field::Blocked];

impl Chooser {
    /// It opens on `current` if that is a walk at this order. `None` if the order is too large.
    pub(crate) fn new(
        n: usize,
        current: Option<WalkRules>,
        scene_to_return_to: Scene,
    ) -> Option<Self> {
        let siamese = current
            .and_then(|rules| rules.recipe)
            .filter(|recipe| matches!(recipe, MethodName::Siamese(_)));
        let working = MethodName::Auto
            .at(n)
            .filter(|_| n.is_multiple_of(2))
            .and_then(|design| design.recipe());
        let recipes: Vec<MethodName> = working
            .into_iter()
            .chain([
                siamese.unwrap_or(MethodName::USUAL),
                MethodName::Bachet,
                MethodName::Knight,
            ])
            .collect();
        let chosen = recipes
            .iter()
            .position(|&recipe| Some(recipe) == current.and_then(|rules| rules.recipe))
            .unwrap_or(0);
        let (rules, preview) = match current {
            Some(rules) if rules.recipe.is_none() => {
                (rules, Build::new(BuiltSquare::of_walk(rules))?)
            }
            _ => named(recipes[chosen], n)?,
        };
        let (preview, scene_to_return_to) =
            (preview.at_step(u64::MAX), Box::new(scene_to_return_to));
        Some(Self {
            recipes,
            chosen,
            rules,
            field: Field::Method,
            preview,
            scene_to_return_to,
        })
    }

    pub(super) fn update(&mut self, action: Action) -> Outcome {
        match action {
            Action::Leave => return Outcome::Show(self.scene_to_return_to.clone()),
            Action::Confirm => return Scene::Build(self.preview.clone().at_step(0)).into(),
            Action::NextField => self.field = FIELDS[(self.field as usize + 1) % FIELDS.len()],
            Action::PreviousField => {
                self.field = FIELDS[(self.field as usize + FIELDS.len() - 1) % FIELDS.len()]
            }
            Action::Cursor(direction) => _ = self.change(direction),
            _ => {}
        }
        Outcome::Stay
    }

    fn change(&mut self, direction: Direction) -> Option<()> {
        let (n, by, mut rules) = (
            self.rules.n,
            direction.offset(),
            WalkRules {
                recipe: None,
                ..self.rules
            },
        );
        // A longer move would only go right round the square.
        let limit = (n as i64 - 1).max(1);
        let changed = |old: Offset| Offset {
            down: (old.down + by.down).clamp(-limit, limit),
            right: (old.right + by.right).clamp(-limit, limit),
        };
        match self.field {
            Field::Method => {
                self.chosen = (self.chosen as i64 + by.down + by.right)
                    .rem_euclid(self.recipes.len() as i64) as usize
            }
            Field::Start => rules.start = Place::of(rules.start).moved(by).wrapped(n),
            Field::Step => rules.step = changed(rules.step),
            Field::Blocked => rules.when_blocked = changed(rules.when_blocked),
        }
        let (rules, preview) = match self.field {
            Field::Method => named(self.recipes[self.chosen], n)?,
            _ => (rules, Build::new(BuiltSquare::of_walk(rules))?),
        };
        (self.rules, self.preview) = (rules, preview.at_step(u64::MAX));
        Some(())
    }
}

/// At an order that a walk cannot build, it is walked all the same, to show it fail.
fn named(recipe: MethodName, n: usize) -> Option<(WalkRules, Build)> {
    let rules = recipe
        .walk(n)
        .or(MethodName::USUAL.walk(n))
        .filter(|_| n <= crate::method::LARGEST_STEPPED)?;
    Some((
        rules,
        Build::new(recipe.at(n).unwrap_or_else(|| BuiltSquare::of_walk(rules)))?,
    ))
}
