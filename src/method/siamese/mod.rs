//! The Siamese method. This file has its rules; read it first.
//!
//! Put 1 in the middle of the top row. Step up and to the right for each next number, wrapping at
//! the edges. If that cell is filled, move down instead. The files beside this one get the same
//! answers from formulas.

mod explain;
mod formulas;
mod orientation;
mod running;
mod steps;
#[cfg(test)]
mod tests;

pub use orientation::Orientation;

use crate::square::{Cell, Direction, Order, Place};

/// The square that one orientation of the method builds at one order.
///
/// It stores no numbers, so it is as small at order 999,999,999 as at order 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Siamese {
    pub(crate) orientation: Orientation,
    pub(crate) order: Order,
}

/// Why a number goes where it does. The directions given are those of the usual orientation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// 1 goes in the middle of the top row.
    Start,
    /// The cell up and to the right is free.
    Diagonal,
    /// That cell is above the top row, so go to the bottom of its column.
    WrapOutward,
    /// That cell is past the right edge, so go to the left end of its row.
    WrapSideways,
    /// That cell is filled, so move down.
    Blocked,
    /// That cell is past both edges, so move down.
    Corner,
}

/// One step of the method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// The number placed, from 1 to n².
    pub number: u64,
    /// Where it goes.
    pub cell: Cell,
    /// Why it goes there.
    pub rule: Rule,
}

impl Siamese {
    /// The square of `method` at `order`.
    pub fn new(orientation: Orientation, order: Order) -> Self {
        Self { orientation, order }
    }

    /// Every placement in turn, from 1 to n².
    pub fn placements(self) -> impl Iterator<Item = Placement> {
        std::iter::successors(Some(self.placement(1)), move |last| {
            (last.number < self.order.cells()).then(|| self.next(last.number, last.cell))
        })
    }

    /// The placement of `number`, which is from 1 to n².
    pub(crate) fn placement(self, number: u64) -> Placement {
        match number {
            1 => Placement {
                number,
                cell: self.cell_of(1),
                rule: Rule::Start,
            },
            _ => self.next(number - 1, self.cell_of(number - 1)),
        }
    }

    /// The rules: where the next number goes, when the `last` one went in the cell `from`.
    fn next(self, last: u64, from: Cell) -> Placement {
        let (method, n) = (self.orientation, self.order.get());
        let from = Place::of(from);
        let leaves = |direction: Direction| from.moved(direction.offset()).inside(n).is_none();
        let ahead = from.moved(method.diagonal()).wrapped(n);
        let below = from.moved(method.when_blocked().offset()).wrapped(n);

        let (rule, cell) = match (leaves(method.outward()), leaves(method.sideways())) {
            (true, true) => (Rule::Corner, below),
            (true, false) => (Rule::WrapOutward, ahead),
            (false, true) => (Rule::WrapSideways, ahead),
            (false, false) if self.number_at(ahead) <= last => (Rule::Blocked, below),
            (false, false) => (Rule::Diagonal, ahead),
        };
        Placement {
            number: last + 1,
            cell,
            rule,
        }
    }

    /// The cell that `number` tried first and found filled, if it was blocked.
    pub(crate) fn blocked_cell(self, number: u64) -> Option<Cell> {
        (self.placement(number).rule == Rule::Blocked).then(|| {
            Place::of(self.cell_of(number - 1))
                .moved(self.orientation.diagonal())
                .wrapped(self.order.get())
        })
    }
}

impl Rule {
    /// The rules that lead from one number to the next.
    pub(crate) const MOVES: [Self; 5] = [
        Self::Diagonal,
        Self::WrapOutward,
        Self::WrapSideways,
        Self::Blocked,
        Self::Corner,
    ];

    /// The edge that a wrap goes out across.
    pub(crate) fn edge(self, method: Orientation) -> Option<Direction> {
        match self {
            Self::WrapOutward => Some(method.outward()),
            Self::WrapSideways => Some(method.sideways()),
            _ => None,
        }
    }

    /// The rule's name in `method`'s own directions, such as `wrap-top` or `move-left`.
    pub fn name(self, method: Orientation) -> &'static str {
        const WRAPS: [&str; 4] = ["wrap-top", "wrap-bottom", "wrap-left", "wrap-right"];
        const MOVES: [&str; 4] = ["move-up", "move-down", "move-left", "move-right"];
        match self {
            Self::Start => "start",
            Self::Diagonal => "diagonal",
            Self::WrapOutward => method.outward().pick(WRAPS),
            Self::WrapSideways => method.sideways().pick(WRAPS),
            Self::Blocked => method.when_blocked().pick(MOVES),
            Self::Corner => "corner",
        }
    }
}
