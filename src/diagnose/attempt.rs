//! Which orientation of the method a square comes closest to, and whether it is an attempt at all.
//!
//! Only the first numbers are compared, since a faulty walk is right for a while and then goes
//! astray. A square that is no attempt at the method gets no first mistake, which would be a false
//! one.

use std::cmp::Reverse;

use super::observed::Observed;
use crate::check::NumberCounts;
use crate::method::{Orientation, Siamese};
use crate::square::{Grid, Order};

/// Enough numbers to tell the orientations apart, so that large squares are not compared 8 times.
const SAMPLE: u64 = 400;

/// How well a square agrees with one orientation. Earlier fields count for more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Agreement {
    /// Three quarters of the sample are in place, so a stray cell or two do not matter.
    pub(super) mostly: bool,
    /// How many numbers are in place before the first that is not.
    leading: u64,
    in_first_run: usize,
    in_sample: u64,
}

/// Every orientation, the one that the square follows best first. The usual one wins a tie.
pub(super) fn ranked(actual: &impl Grid, order: Order) -> [(Siamese, Agreement); 8] {
    let sample = SAMPLE.min(order.cells());
    let measure = |method: Orientation| {
        let expected = Siamese::new(method, order);
        let (mut leading, mut in_first_run, mut in_sample) = (0, 0, 0);
        for number in (1..=sample).filter(|&number| in_place(actual, expected, number)) {
            in_sample += 1;
            let none_was_missed = in_sample == number;
            leading += u64::from(none_was_missed);
            in_first_run += usize::from(number <= order.get() as u64);
        }
        // The first run of a large square goes on past the sample.
        let rest_of_run = sample + 1..=order.get() as u64;
        in_first_run += rest_of_run
            .filter(|&number| in_place(actual, expected, number))
            .count();
        let mostly = 4 * in_sample >= 3 * sample;
        (
            expected,
            Agreement {
                mostly,
                leading,
                in_first_run,
                in_sample,
            },
        )
    };
    let mut all = Orientation::ALL.map(measure);
    all.sort_by_key(|&(_, agreement)| Reverse(agreement));
    all
}

/// The orientation that a square was an attempt at, when no program reproduces it.
pub(super) fn attempted(
    ranked: &[(Siamese, Agreement); 8],
    counts: &NumberCounts,
    observed: &Observed,
) -> Option<Siamese> {
    let (closest, agreement) = ranked[0];
    let order = closest.order;
    // Cells that were never filled are a sign in themselves: the more, the less else is needed.
    let needed = match counts.times(0) as u64 {
        empty if 2 * empty > order.cells() && counts.extras().len() as u64 == empty => 1,
        1.. if counts.times(order.cells() as i64) > 0 => 2,
        _ => (order.get() / 2 + 1).max(3),
    };
    if agreement.in_first_run >= needed {
        return Some(closest);
    }
    Orientation::ALL
        .into_iter()
        .map(|method| Siamese::new(method, order))
        .find(|&expected| observed.resembles(expected))
}

/// Whether `number` is in the cell where the method puts it.
pub(super) fn in_place(actual: &impl Grid, expected: Siamese, number: u64) -> bool {
    actual.at(expected.cell_of(number)) == number as i64
}
