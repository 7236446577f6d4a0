//! The methods by name: the list of them, and what is true of each at any order.

use super::facts::{MethodFacts, Orders, Working};
use super::siamese::Orientation;
use super::walk::WalkRules;
use super::{bachet, doubly_even, knight, strachey};

/// What `--method` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MethodName {
    Siamese(Orientation),
    Other(&'static MethodFacts),
    /// Whichever method suits the order.
    Auto,
}

impl MethodName {
    pub(crate) const USUAL: Self = Self::Siamese(Orientation::Siamese);

    /// Every method but the Siamese. A new one needs only its line here.
    pub(crate) const OTHERS: [Self; 4] = [
        Self::Other(&bachet::FACTS),
        Self::Other(&knight::FACTS),
        Self::Other(&doubly_even::FACTS),
        Self::Other(&strachey::FACTS),
    ];

    pub(crate) fn all() -> Vec<Self> {
        let mut all = Vec::from(Orientation::ALL.map(Self::Siamese));
        all.extend(Self::OTHERS);
        all.push(Self::Auto);
        all
    }

    /// The method that `--method` means by `name`.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().into_iter().find(|method| method.name() == name)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Siamese(orientation) => orientation.name(),
            Self::Other(facts) => facts.name,
            Self::Auto => "auto",
        }
    }

    /// The name as it stands before the word "method".
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Siamese(orientation) => orientation.title(),
            Self::Other(facts) => facts.title,
            Self::Auto => "auto",
        }
    }

    pub(crate) fn orders(self) -> Orders {
        match self {
            Self::Siamese(_) => Orders::Odd,
            Self::Other(facts) => facts.orders,
            Self::Auto => Orders::AllButTwo,
        }
    }

    /// What `test` types into a program that is said to follow this method.
    pub(crate) fn orders_to_test(self) -> &'static [usize] {
        match self {
            Self::Siamese(_) => &[3, 5, 7, 9, 11, 15],
            Self::Other(facts) => facts.orders_to_test,
            Self::Auto => &[3, 4, 5, 6, 7, 8, 9, 10, 11, 15],
        }
    }

    /// `None` unless this is the Siamese method.
    pub(crate) fn orientation(self) -> Option<Orientation> {
        match self {
            Self::Siamese(orientation) => Some(orientation),
            Self::Other(_) | Self::Auto => None,
        }
    }

    /// The method that `auto` stands for at order `n`. Any other stands for itself.
    pub(crate) fn resolved(self, n: usize) -> Self {
        if self != Self::Auto {
            return self;
        }
        match n % 4 {
            0 => Self::Other(&doubly_even::FACTS),
            2 => Self::Other(&strachey::FACTS),
            _ => Self::USUAL,
        }
    }

    /// The rules of a method that is a walk. They can be tried at any order, if only to fail.
    pub(crate) fn walk(self, n: usize) -> Option<WalkRules> {
        match self {
            Self::Siamese(orientation) => Some(WalkRules::siamese(orientation, n)),
            Self::Other(facts) => match facts.working {
                Working::Walk(rules) => Some(rules(n)),
                Working::InStages(_) => None,
            },
            Self::Auto => self.resolved(n).walk(n),
        }
    }

    /// Why the method's square is not magic, at an order where it fails.
    pub(crate) fn why_not_magic(self, n: usize) -> Option<&'static str> {
        match self {
            Self::Other(facts) => (facts.why_not_magic)(n),
            Self::Siamese(_) | Self::Auto => None,
        }
    }
}
