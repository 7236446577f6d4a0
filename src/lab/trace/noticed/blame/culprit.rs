//! A value that is wrong, and a line that may be to blame for it.

use crate::lab::trace::log::{Filling, Moment};
use crate::lab::trace::noticed::observation::Observation;

/// A value that is wrong.
pub(crate) struct WrongValue {
    /// The event that has it.
    pub(crate) moment: Moment,
    /// Up to here, all went well.
    pub(crate) since: Moment,
    /// What it should be, if that is known.
    pub(crate) right: Option<i64>,
    /// Whether it is an index that has left the square, and so lacks a wrap.
    pub(crate) is_outside: bool,
}

impl WrongValue {
    /// The index at `moment`, which is no row or column of the square.
    pub(crate) fn index_outside(moment: Moment, filling: Option<&Filling>) -> Self {
        let mut since = 0;
        if let Some(filling) = filling
            && let Some(last) = filling.last_put_before(moment)
        {
            since = last.moment;
        }
        Self {
            moment,
            since,
            right: None,
            is_outside: true,
        }
    }
}

/// A line that may be to blame.
pub(super) struct Culprit {
    pub(super) observation: Observation,
    pub(super) weight: Weight,
}

impl Culprit {
    pub(super) fn into_observation(self) -> Observation {
        if self.weight == Weight::Bystander {
            self.observation.minor()
        } else {
            self.observation
        }
    }
}

/// From the least likely to the likeliest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    /// It only hands the value on, or it ran long before.
    Bystander,
    /// A test that had a say in the value, or a copy that such a test chose.
    Test,
    /// It works the value out.
    Formula,
    /// It does so for the first time, or its own result is never used.
    Untried,
    /// It turned the right value into the wrong one, or should have brought it back inside.
    Decisive,
}
