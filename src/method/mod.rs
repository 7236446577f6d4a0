//! The ways of building a square. Start with `siamese`, which has that method in a dozen lines.
//!
//! A [`MethodName`] is a method's name, and a [`BuiltSquare`] is that method at an order. A design gives the
//! finished square, and a [`Steps`] for stepping through it.

mod design;
mod doubly_even;
mod siamese;
mod steps;
mod strachey;
#[cfg(test)]
mod tests;
mod uniform;
mod walk;
mod walk_listing;

pub(crate) use design::{BuiltSquare, LARGEST_STEPPED, MethodName, NO_ORDER_2};
pub(crate) use doubly_even::DoublyEven;
pub use siamese::{Orientation, Placement, Rule, Siamese};
pub(crate) use steps::{Entry, PartialSquare, RuleLabel, Running, Step, StepKind, Steps, Travel};
pub(crate) use strachey::Strachey;
pub(crate) use walk::{Walk, WalkRules};
