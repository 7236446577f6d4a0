//! Bachet's method: start just above the centre, step up and right, and go two up when blocked.

use std::sync::Arc;

use super::facts::{MethodFacts, Orders, Working};
use super::regular_walk::RegularWalk;
use super::walk::WalkRules;
use crate::square::{Cell, Direction, Offset, Place};

pub(super) static FACTS: MethodFacts = MethodFacts {
    name: "bachet",
    title: "Bachet",
    orders: Orders::Odd,
    orders_to_test: &[3, 5, 7, 9, 11, 15],
    square: |n| Arc::new(RegularWalk::new(rules(n))),
    working: Working::Walk(rules),
    why_not_magic: |_| None,
};

fn rules(n: usize) -> WalkRules {
    let centre = Place::of(Cell::new(n / 2, n / 2));
    WalkRules {
        n,
        start: centre.moved(Direction::Up.offset()).wrapped(n),
        step: Offset { down: -1, right: 1 },
        when_blocked: Offset { down: -2, right: 0 },
    }
}
