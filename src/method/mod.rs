//! The ways of building a square. Start with `siamese`, which has that method in a dozen lines.
//!
//! A [`Recipe`] is a method's name, and a [`Design`] is that method at an order. A design gives the
//! finished square, and a [`Plan`] for stepping through it.

mod design;
mod doubly_even;
mod plan;
mod siamese;
mod strachey;
#[cfg(test)]
mod tests;
mod uniform;
mod walk;
mod walk_listing;

pub(crate) use design::{Design, LARGEST_STEPPED, NO_ORDER_2, Recipe};
pub(crate) use doubly_even::DoublyEven;
pub(crate) use plan::{Construction, Entry, Kind, Plan, RuleLabel, Running, Step, Travel};
pub use siamese::{Method, Placement, Rule, Siamese};
pub(crate) use strachey::Strachey;
pub(crate) use walk::{Walk, WalkRules};
