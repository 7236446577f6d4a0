//! Which orientation of the method, if any, a square was meant to follow.

use std::cmp::Reverse;

use super::cause::wrong_wrap;
use super::census::Census;
use super::walk::{Walk, circles_first_run, counts_from_zero, in_place};
use crate::square::Order;

use crate::method::{Method, Siamese};
use crate::square::Grid;

/// Enough numbers to tell the orientations apart, so that large squares are not compared 8 times.
const SAMPLE: u64 = 400;

/// How well a square agrees with one orientation. Earlier fields count for more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Agreement {
    /// Three quarters of the sample are in place, so a stray cell or two do not matter.
    mostly: bool,
    in_first_run: usize,
    in_sample: usize,
}

/// The orientation that the square follows best, and how well. The usual one wins a tie.
pub(super) fn closest(grid: &impl Grid, order: Order) -> (Siamese, Agreement) {
    let sample = SAMPLE.min(order.cells());
    let measure = |method: Method| {
        let square = Siamese::new(method, order);
        let count = |last: u64| (1..=last).filter(|&number| in_place(grid, square, number)).count();
        let (in_first_run, in_sample) = (count(order.get() as u64), count(sample));
        (square, Agreement { mostly: 4 * in_sample as u64 >= 3 * sample, in_first_run, in_sample })
    };
    let mut all = Method::ALL.map(measure);
    all.sort_by_key(|&(_, agreement)| Reverse(agreement));
    all[0]
}

/// The orientation that a wrong square was an attempt at, if it shows signs of being one.
pub(super) fn attempted(
    grid: &impl Grid,
    (square, agreement): (Siamese, Agreement),
    census: &Census,
    is_magic: bool,
) -> Option<Siamese> {
    let order = square.order;
    let mut all = Method::ALL.into_iter().map(|method| Siamese::new(method, order));
    if is_magic {
        // Any other square with the right sums was most likely built that way on purpose.
        return all.find(|&square| order.get() > 1 && counts_from_zero(grid, square));
    }

    // Cells that were never filled are a sign in themselves: the more, the less else is needed.
    let needed = match census.times(0) as u64 {
        empty if 2 * empty > order.cells() => 1,
        1.. if census.times(order.cells() as i64) > 0 => 2,
        _ => (order.get() / 2 + 1).max(3),
    };
    if agreement.mostly || agreement.in_first_run >= needed {
        return Some(square);
    }
    let walk = Walk::of(grid);
    all.find(|&square| {
        walk.resembles(square) || circles_first_run(grid, square) || fails_first_wrap(&walk, square)
    })
}

/// Whether the walk starts in the right cell, fails to wrap from it, and goes on regularly.
/// At order 3 that is too little to tell from chance.
fn fails_first_wrap(walk: &Walk, square: Siamese) -> bool {
    square.order.get() > 3
        && walk.cell_of(1) == Some(square.cell_of(1))
        && walk
            .cell_of(2)
            .and_then(|found| wrong_wrap(square, square.placement(2), found))
            .is_some()
        && [Some(square.method.diagonal()), walk.move_after(1)].contains(&walk.move_after(2))
}
