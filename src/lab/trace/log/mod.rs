//! Reading the log that a copy has left.
//!
//! The `reader` turns its lines into a `timeline` of *events*, each of which knows the events that
//! it came from. `filling` finds the square among them, and `wording` puts an event into words.
//! Nothing here judges the program.

mod event;
mod filling;
mod reader;
mod timeline;
mod wording;

pub(super) use self::event::{LoggedValue, Moment, UsedIndex};
pub(super) use self::filling::{Filling, Put};
pub(super) use self::timeline::RunTimeline;
