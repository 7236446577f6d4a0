//! What is noticed in a run, or in the source.
//!
//! Each thing that can be noticed is a function, whose comment shows the student's code that it is
//! for. It gives an `Observation`: a sentence, and the code to point at. None of them knows of the
//! others' results. It is the inquiry that chooses which to ask, and in what order.

pub(super) mod arrays;
pub(super) mod blame;
pub(super) mod checker;
pub(super) mod compiler;
pub(super) mod crash;
pub(super) mod hang;
mod lints;
mod observation;
pub(super) mod orientation;
pub(super) mod printing;
pub(super) mod stray_index;
pub(super) mod walking;

pub(super) use self::observation::Observation;
