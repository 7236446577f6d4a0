//! The methods by name, and a method at an order.

use std::sync::Arc;

use super::doubly_even::DoublyEven;
use super::strachey::Strachey;
use super::uniform::Uniform;
use super::{Orientation, Siamese, Steps, Walk, WalkRules};
use crate::square::{Cell, Grid, Order};

/// Every method but the Siamese keeps a number for each cell while it is stepped through.
pub(crate) const LARGEST_STEPPED: usize = 1002;

pub(crate) const NO_ORDER_2: &str = "No normal magic square of order 2 exists: the cell that shares a row with 1 and the cell that shares its column would need the same number.";

/// What `--method` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MethodName {
    Siamese(Orientation),
    Bachet,
    Knight,
    DoublyEven,
    Strachey,
    Auto,
}

impl MethodName {
    pub(crate) const USUAL: Self = Self::Siamese(Orientation::Siamese);
    pub(crate) const OTHERS: [Self; 4] =
        [Self::Bachet, Self::Knight, Self::DoublyEven, Self::Strachey];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Siamese(method) => method.name(),
            Self::Bachet => "bachet",
            Self::Knight => "knight",
            Self::DoublyEven => "doubly-even",
            Self::Strachey => "strachey",
            Self::Auto => "auto",
        }
    }

    /// The name as it stands before "method".
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Siamese(method) => method.title(),
            Self::Bachet => "Bachet",
            Self::Knight => "knight's-move",
            Self::Strachey => "Strachey",
            Self::DoublyEven | Self::Auto => self.name(),
        }
    }

    pub(crate) fn orders(self) -> &'static str {
        match self {
            Self::Siamese(_) | Self::Bachet | Self::Knight => "odd orders",
            Self::DoublyEven => "orders 4, 8, 12 and so on",
            Self::Strachey => "orders 6, 10, 14 and so on",
            Self::Auto => "orders other than 2",
        }
    }

    /// The recipe that `auto` stands for at order `n`.
    pub(crate) fn resolved(self, n: usize) -> Self {
        match (self, n % 4) {
            (Self::Auto, 0) => Self::DoublyEven,
            (Self::Auto, 2) => Self::Strachey,
            (Self::Auto, _) => Self::USUAL,
            _ => self,
        }
    }

    /// `None` if the method cannot build this order.
    pub(crate) fn at(self, n: usize) -> Option<BuiltSquare> {
        let odd = Order::new(n as i64).ok();
        match self.resolved(n) {
            Self::Siamese(method) => Some(BuiltSquare::Siamese(Siamese::new(method, odd?))),
            Self::Bachet | Self::Knight => odd
                .and(self.walk(n))
                .map(|rules| BuiltSquare::Uniform(Uniform::new(rules))),
            Self::DoublyEven => n
                .is_multiple_of(4)
                .then_some(BuiltSquare::DoublyEven(DoublyEven { n })),
            Self::Strachey | Self::Auto => Strachey::new(n).map(BuiltSquare::Strachey),
        }
    }

    /// The rules of a method that is a walk. They can be tried at any order.
    pub(crate) fn walk(self, n: usize) -> Option<WalkRules> {
        WalkRules::of(self.resolved(n), n)
    }
}

/// A method at an order. As a [`Grid`] it is the finished square, with 0 in any empty cell.
#[derive(Clone, Debug)]
pub(crate) enum BuiltSquare {
    Siamese(Siamese),
    Uniform(Uniform),
    DoublyEven(DoublyEven),
    Strachey(Strachey),
    Walk(Arc<Walk>),
}

impl BuiltSquare {
    pub(crate) fn of_walk(rules: WalkRules) -> Self {
        Self::Walk(Arc::new(Walk::new(rules)))
    }

    /// `None` for a walk of the user's own.
    pub(crate) fn recipe(&self) -> Option<MethodName> {
        match self {
            Self::Siamese(square) => Some(MethodName::Siamese(square.orientation)),
            Self::Uniform(uniform) => uniform.rules.recipe,
            Self::DoublyEven(_) => Some(MethodName::DoublyEven),
            Self::Strachey(_) => Some(MethodName::Strachey),
            Self::Walk(walk) => walk.rules.recipe,
        }
    }

    /// `None` if the order is too large to step through.
    pub(crate) fn steps(&self) -> Option<Arc<dyn Steps>> {
        Some(match self {
            Self::Siamese(square) => Arc::new(*square),
            _ if self.order() > LARGEST_STEPPED => return None,
            Self::Uniform(uniform) => Arc::new(Walk::new(uniform.rules)),
            Self::DoublyEven(square) => Arc::new(*square),
            Self::Strachey(square) => Arc::new(*square),
            Self::Walk(walk) => walk.clone(),
        })
    }

    fn grid(&self) -> &dyn Grid {
        match self {
            Self::Siamese(square) => square,
            Self::Uniform(square) => square,
            Self::DoublyEven(square) => square,
            Self::Strachey(square) => square,
            Self::Walk(walk) => &**walk,
        }
    }
}

impl Grid for BuiltSquare {
    fn order(&self) -> usize {
        self.grid().order()
    }

    fn at(&self, cell: Cell) -> i64 {
        self.grid().at(cell)
    }

    fn numbers_from(&self, first: Cell, length: usize) -> Vec<i64> {
        self.grid().numbers_from(first, length)
    }
}
