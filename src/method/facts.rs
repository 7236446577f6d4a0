//! What the rest of the program needs to know about a method other than the Siamese.
//!
//! The options, the checker, `test` and the screen all ask these facts, so none of them has a list
//! of methods of its own.

use std::sync::Arc;

use super::steps::Steps;
use super::walk::WalkRules;
use crate::square::SharedGrid;

pub(crate) const NO_ORDER_2: &str = "No normal magic square of order 2 exists: the cell that \
    shares a row with 1 and the cell that shares its column would need the same number.";

/// Each function here takes an order. `square` and `Working::InStages` are given only `orders`.
#[derive(Debug)]
pub(crate) struct MethodFacts {
    /// What `--method` takes.
    pub(super) name: &'static str,
    /// The name as it stands before the word "method".
    pub(super) title: &'static str,
    pub(super) orders: Orders,
    /// What `test` types into a program that is said to follow this method.
    pub(super) orders_to_test: &'static [usize],
    /// The finished square.
    pub(super) square: fn(usize) -> SharedGrid,
    pub(super) working: Working,
    /// Why the square is not magic, at an order where the method fails.
    pub(super) why_not_magic: fn(usize) -> Option<&'static str>,
}

/// No two methods have the same name.
impl PartialEq for MethodFacts {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for MethodFacts {}

/// How a method gets to its square.
#[derive(Debug)]
pub(super) enum Working {
    /// It places 1, 2, 3 and so on, by these rules.
    Walk(fn(usize) -> WalkRules),
    /// It lays all the numbers out, marks some, and changes those.
    InStages(fn(usize) -> Arc<dyn Steps>),
}

/// The orders that a method builds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Orders {
    Odd,
    /// Multiples of 4.
    DoublyEven,
    /// The other even orders, but for 2.
    SinglyEven,
    AllButTwo,
}

impl Orders {
    pub(crate) fn contains(self, n: usize) -> bool {
        match self {
            Self::Odd => n % 2 == 1,
            Self::DoublyEven => n.is_multiple_of(4),
            Self::SinglyEven => n % 4 == 2 && n != 2,
            Self::AllButTwo => n != 2,
        }
    }

    /// The one to show when the user names none.
    pub(crate) fn usual(self) -> usize {
        match self {
            Self::Odd | Self::AllButTwo => 5,
            Self::DoublyEven => 4,
            Self::SinglyEven => 6,
        }
    }

    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::Odd => "odd orders",
            Self::DoublyEven => "orders 4, 8, 12 and so on",
            Self::SinglyEven => "orders 6, 10, 14 and so on",
            Self::AllButTwo => "orders other than 2",
        }
    }
}
