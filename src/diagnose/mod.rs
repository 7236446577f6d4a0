//! The first mistake in a square, and the slip in a program that would cause it.
//!
//! A cause is found by reproducing it. `code` has the right programs that students write, as data.
//! `slips` is a table of small changes to them, and `search` runs each changed program and keeps
//! those that print the student's very square. Only if none does is there a `guess`, worded as one.

mod attempt;
mod candidates;
mod change;
mod exchanges;
mod guess;
mod memory;
mod mistake;
mod observed;
mod resemblance;
mod search;
mod slips;
#[cfg(test)]
mod tests;
mod trace;
mod trial;
mod words;

pub(crate) use mistake::Mistake;
pub(crate) use resemblance::OtherMethodMatch;
pub(crate) use trace::Trace;

use self::attempt::Agreement;
use self::observed::Observed;
use self::search::{Reproduction, Search};
use crate::check::{RowDifferences, Verdict};
use crate::method::{NO_ORDER_2, Orientation, Siamese};
use crate::square::{Cell, Grid, Order};

/// A trial takes time in proportion to the square, so above this order there are only guesses.
const LARGEST_SEARCHED: usize = 101;

/// Where in a program a slip is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Start,
    Step,
    Wrap,
    Filled,
    Blocked,
    Corner,
    Loop,
    Array,
    Print,
    Order,
    Swap,
}

impl Part {
    pub(crate) fn name(self) -> &'static str {
        self.words().0
    }

    /// It reads after "a slip in".
    pub(crate) fn meaning(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Start => ("start", "the cell where 1 goes"),
            Self::Step => ("step", "the diagonal step"),
            Self::Wrap => ("wrap", "wrapping at an edge"),
            Self::Filled => ("filled", "the test for a filled cell"),
            Self::Blocked => ("break", "the move when blocked"),
            Self::Corner => ("corner", "the corner"),
            Self::Loop => ("loop", "the loop's first or last number"),
            Self::Array => ("array", "the array"),
            Self::Print => ("print", "the printing"),
            Self::Swap => ("swap", "the exchanges of an even-order method"),
            Self::Order => ("order", "refusing an even order"),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Cause {
    part: Part,
    is_exact: bool,
    text: String,
    reproduction: Option<Reproduction>,
}

impl Cause {
    pub(crate) fn part(&self) -> Part {
        self.part
    }

    /// Whether a program with just this slip prints this very square.
    pub(crate) fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// The faulty program that stands behind this cause, if it is no guess.
    pub(crate) fn reproduction(&self) -> Option<&Reproduction> {
        self.reproduction.as_ref()
    }

    pub(crate) fn sentence(&self) -> String {
        self.text.clone()
    }

    /// Whether both name one slip, if for different shapes of program or at different orders.
    pub(crate) fn is_same_slip(&self, other: &Self) -> bool {
        let row = |cause: &Self| Some(cause.reproduction.as_ref()?.slips.first()?.slip.does);
        if self.is_exact && other.is_exact && self.part == other.part {
            row(self) == row(other)
        } else {
            self.text == other.text
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Diagnosis {
    pub(crate) mistake: Option<Mistake>,
    /// The likeliest first.
    pub(crate) causes: Vec<Cause>,
}

/// The orientations, with how closely a square of odd order follows each.
pub(crate) struct OrientationRanking([(Siamese, Agreement); 8]);

impl OrientationRanking {
    /// `None` at an even order.
    pub(crate) fn of(actual: &impl Grid) -> Option<Self> {
        Some(Self(attempt::ranked(
            actual,
            Order::new(actual.order() as i64).ok()?,
        )))
    }

    pub(crate) fn closest(&self) -> Siamese {
        self.0[0].0
    }

    /// Whether the square is the closest orientation's, but for a few cells.
    pub(crate) fn is_strong(&self) -> bool {
        self.0[0].1.mostly
    }
}

/// A square that is not what it should be, and what is known of it already.
pub(crate) struct WrongSquare<'a, G: Grid> {
    pub(crate) actual: &'a G,
    pub(crate) verdict: &'a Verdict,
    /// The orientation that the user says it should follow.
    pub(crate) orientation: Option<Orientation>,
}

impl<G: Grid> WrongSquare<'_, G> {
    /// `comparison` is with the closest orientation. It is slow to make, so it is used again if it can be.
    pub(crate) fn at_odd_order(
        &self,
        likeness: &OrientationRanking,
        comparison: &RowDifferences<Siamese>,
    ) -> Diagnosis {
        let (actual, counts) = (self.actual, &self.verdict.counts);
        let (closest, agreement) = likeness.0[0];
        let in_orientation = |method: Orientation| Siamese::new(method, closest.order);
        // A square with a stray cell or two shows no walk but the method's, and may be very large.
        let observed =
            (!agreement.mostly || actual.order() <= LARGEST_SEARCHED).then(|| Observed::of(actual));
        let found = observed.as_ref().map_or(Vec::new(), |observed| {
            self.reproductions(likeness, observed)
        });

        let certain = self
            .orientation
            .or(found.first().map(|found| found.method))
            .map(in_orientation);
        let certain = certain.or(agreement.mostly.then_some(closest));
        // Any other square with the right sums was most likely built that way on purpose.
        let is_magic = self.verdict.sums.constant().is_some();
        let guessed = || {
            attempt::attempted(
                &likeness.0,
                counts,
                observed.as_ref().filter(|_| !is_magic)?,
            )
        };
        let mistake = certain
            .or_else(guessed)
            .and_then(|expected| match expected == closest {
                true => Mistake::find(actual, comparison, counts),
                false => Mistake::find(actual, &RowDifferences::of(actual, expected), counts),
            });
        let mistake = mistake.map(|mistake| Mistake {
            is_orientation_guessed: certain.is_none(),
            ..mistake
        });

        let mut causes = distinct(found.iter().flat_map(|found| found.causes(actual.order())));
        if causes.is_empty() && !is_magic {
            let from_the_mistake =
                || guess::from_the_mistake(actual, mistake.as_ref()?, counts, observed.as_ref());
            causes.extend(guess::from_the_numbers(actual, counts).or_else(from_the_mistake));
        }
        Diagnosis { mistake, causes }
    }

    pub(crate) fn at_even_order(&self) -> Diagnosis {
        let (actual, n) = (self.actual, self.actual.order());
        let cause = if n == 2 {
            let text = format!("{NO_ORDER_2} A program should refuse that order.");
            Some(Cause {
                part: Part::Order,
                is_exact: false,
                text,
                reproduction: None,
            })
        } else {
            let walk = (n <= LARGEST_SEARCHED)
                .then(|| Search::new(actual).no_slip(&Orientation::ALL))
                .flatten();
            exchanges::wrong_changes(actual)
                .or(walk.map(|walk| walk.even_order(n)))
                .or_else(|| guess::from_the_numbers(actual, &self.verdict.counts))
        };
        Diagnosis {
            mistake: None,
            causes: cause.into_iter().collect(),
        }
    }

    fn reproductions(
        &self,
        likeness: &OrientationRanking,
        observed: &Observed,
    ) -> Vec<Reproduction> {
        let (actual, n) = (self.actual, self.actual.order());
        let (closest, agreement) = likeness.0[0];
        // Far too many faults give a square of one number for any of them to be worth naming.
        let is_one_number = self.verdict.counts.times(actual.at(Cell::default())) == n * n;
        if n > LARGEST_SEARCHED || is_one_number {
            return Vec::new();
        }
        let others = likeness
            .0
            .iter()
            .map(|(expected, _)| expected.orientation)
            .filter(|&method| method != Orientation::Siamese);
        let methods: Vec<Orientation> = match self.orientation {
            Some(method) => vec![method],
            None => [Orientation::Siamese].into_iter().chain(others).collect(),
        };
        let mut search = Search::new(actual);
        let found = search.one_slip(&methods);
        let is_far_off = !agreement.mostly && self.verdict.sums.constant().is_none();
        if !found.is_empty() || !is_far_off || observed.step().is_none() {
            return found;
        }
        let likeliest = self.orientation.unwrap_or(closest.orientation);
        let found = search.as_observed(&methods, observed, closest.order);
        found
            .or_else(|| search.two_slips(likeliest))
            .into_iter()
            .collect()
    }
}

/// Each cause once. The first of each part comes before the second of any.
fn distinct(causes: impl Iterator<Item = Cause>) -> Vec<Cause> {
    let mut kept: Vec<(usize, Cause)> = Vec::new();
    for cause in causes {
        if !kept.iter().any(|(_, known)| known.is_same_slip(&cause)) {
            let earlier_of_its_part = kept
                .iter()
                .filter(|(_, known)| known.part == cause.part)
                .count();
            kept.push((earlier_of_its_part, cause));
        }
    }
    kept.sort_by_key(|&(earlier_of_its_part, _)| earlier_of_its_part);
    kept.into_iter().map(|(_, cause)| cause).collect()
}
