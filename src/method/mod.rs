//! The ways of building a square. Start with `siamese`, which has the method in a dozen lines.

mod plan;
mod siamese;
mod walk_listing;

pub(crate) use plan::{Construction, Entry, Kind, Plan, RuleLabel, Running, Step, Travel};
pub use siamese::{Method, Placement, Rule, Siamese};
