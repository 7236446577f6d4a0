//! The knight's-move method: as the Siamese, but each step is two up and one right.

use std::sync::Arc;

use super::facts::{MethodFacts, Orders, Working};
use super::regular_walk::RegularWalk;
use super::walk::WalkRules;
use crate::square::{Cell, Offset};

pub(super) static FACTS: MethodFacts = MethodFacts {
    name: "knight",
    title: "knight's-move",
    orders: Orders::Odd,
    orders_to_test: &[5, 7, 11, 13],
    square: |n| Arc::new(RegularWalk::new(rules(n))),
    working: Working::Walk(rules),
    why_not_magic,
};

fn rules(n: usize) -> WalkRules {
    WalkRules {
        n,
        start: Cell::new(0, n / 2),
        step: Offset { down: -2, right: 1 },
        when_blocked: Offset { down: 1, right: 0 },
    }
}

fn why_not_magic(n: usize) -> Option<&'static str> {
    if n.is_multiple_of(3) {
        Some("the knight's move fails when 3 divides the order")
    } else {
        None
    }
}
