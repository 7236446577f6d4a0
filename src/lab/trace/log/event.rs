//! One thing that a run did: a probe, the value that it logged, and where that value came from.

use std::fmt;

use crate::lab::trace::copy::ProbeId;

/// An event's position in the log.
pub(crate) type Moment = usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LoggedValue {
    Whole(i64),
    Fraction(f64),
    Truth(bool),
    /// A list, a string or an object.
    Unknown,
}

impl LoggedValue {
    pub(super) fn parse(word: &str) -> Self {
        if let Ok(whole) = word.parse::<i64>() {
            return Self::Whole(whole);
        }
        if let Ok(truth) = word.parse::<bool>() {
            return Self::Truth(truth);
        }
        match word.parse::<f64>() {
            Ok(fraction) if fraction.is_finite() => Self::Fraction(fraction),
            _ => Self::Unknown,
        }
    }

    pub(crate) fn is_truth(self) -> bool {
        matches!(self, Self::Truth(_))
    }

    /// A square of numpy's holds 8.0 for 8, and C takes true for 1.
    pub(crate) fn whole(self) -> Option<i64> {
        match self {
            Self::Whole(whole) => Some(whole),
            Self::Truth(truth) => Some(truth.into()),
            Self::Fraction(fraction) if fraction.fract() == 0.0 => Some(fraction as i64),
            Self::Fraction(_) | Self::Unknown => None,
        }
    }
}

impl fmt::Display for LoggedValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Whole(whole) => write!(f, "{whole}"),
            Self::Fraction(fraction) => write!(f, "{fraction:?}"),
            Self::Truth(truth) => write!(f, "{truth}"),
            Self::Unknown => write!(f, "?"),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct LoggedEvent {
    pub(crate) probe: ProbeId,
    pub(crate) value: LoggedValue,
    /// The earlier events that its value was made from.
    pub(crate) inputs: Vec<Moment>,
    /// For an index, itself. For an element, each of its indices.
    pub(crate) indices: Vec<UsedIndex>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct UsedIndex {
    pub(crate) moment: Moment,
    /// Python's −1 is given as the last index, which is what it means.
    pub(crate) position: i64,
    /// A pointer does not know its size.
    pub(crate) size: Option<i64>,
    /// The same for the same array or row, under whatever name.
    pub(crate) container: u64,
}

impl UsedIndex {
    pub(crate) fn is_outside(&self) -> bool {
        self.size
            .is_some_and(|size| !(0..size).contains(&self.position))
    }
}
