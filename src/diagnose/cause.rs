//! Why a square is wrong. A cause is data, and becomes text only when `sentence` is called.

use super::candidates::Candidate;
use super::exchanges::WrongChanges;
use super::fault::Fault;
use super::guess::Guess;
use super::search::Reproduction;
use crate::method::NO_ORDER_2;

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
    /// The name in JSON and CSV.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Step => "step",
            Self::Wrap => "wrap",
            Self::Filled => "filled",
            Self::Blocked => "break",
            Self::Corner => "corner",
            Self::Loop => "loop",
            Self::Array => "array",
            Self::Print => "print",
            Self::Order => "order",
            Self::Swap => "swap",
        }
    }

    /// It reads after "a slip in".
    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Self::Start => "the cell where 1 goes",
            Self::Step => "the diagonal step",
            Self::Wrap => "wrapping at an edge",
            Self::Filled => "the test for a filled cell",
            Self::Blocked => "the move when blocked",
            Self::Corner => "the corner",
            Self::Loop => "the loop's first or last number",
            Self::Array => "the array",
            Self::Print => "the printing",
            Self::Order => "refusing an even order",
            Self::Swap => "the exchanges of an even-order method",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Cause {
    /// A program with this one slip prints the square.
    OnlySlip(Reproduction),
    /// A program with two slips prints the square, and each is a cause.
    FirstSlip(Reproduction),
    SecondSlip(Reproduction),
    /// A Siamese program prints the square, when it is run at an even order.
    EvenOrder(Reproduction),
    /// The square is of order 2, which no program can get right.
    OrderTwo,
    /// A method for even orders prints the square, if it changes the wrong cells.
    WrongChanges(WrongChanges),
    Guess(Guess),
}

impl Cause {
    pub(crate) fn part(&self) -> Part {
        match self {
            Self::OnlySlip(found) | Self::FirstSlip(found) => found.slips[0].slip.part,
            Self::SecondSlip(found) => found.slips[1].slip.part,
            Self::EvenOrder(_) | Self::OrderTwo => Part::Order,
            Self::WrongChanges(_) => Part::Swap,
            Self::Guess(guess) => guess.part(),
        }
    }

    /// Whether a program with just this slip prints this very square.
    pub(crate) fn is_exact(&self) -> bool {
        matches!(
            self,
            Self::OnlySlip(_) | Self::EvenOrder(_) | Self::WrongChanges(_)
        )
    }

    /// The Siamese program that stands behind this cause, if there is one.
    pub(crate) fn reproduction(&self) -> Option<&Reproduction> {
        match self {
            Self::OnlySlip(found) | Self::EvenOrder(found) => Some(found),
            Self::FirstSlip(found) | Self::SecondSlip(found) => Some(found),
            Self::OrderTwo | Self::WrongChanges(_) | Self::Guess(_) => None,
        }
    }

    /// Whether both name one slip, if for different styles of program or at different orders.
    pub(crate) fn is_same_slip(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::OnlySlip(_), Self::OnlySlip(_))
            | (Self::FirstSlip(_), Self::FirstSlip(_))
            | (Self::SecondSlip(_), Self::SecondSlip(_)) => self.fault() == other.fault(),
            (Self::EvenOrder(_), Self::EvenOrder(_))
            | (Self::OrderTwo, Self::OrderTwo)
            | (Self::WrongChanges(_), Self::WrongChanges(_)) => true,
            (Self::Guess(guess), Self::Guess(other_guess)) => guess == other_guess,
            _ => false,
        }
    }

    /// The fault, if the cause is a slip of the table.
    pub(super) fn fault(&self) -> Option<Fault> {
        match self {
            Self::OnlySlip(found) | Self::FirstSlip(found) => Some(found.slips[0].slip.fault),
            Self::SecondSlip(found) => Some(found.slips[1].slip.fault),
            _ => None,
        }
    }

    pub(crate) fn sentence(&self) -> String {
        match self {
            Self::OnlySlip(found) => only_slip(&found.slips[0], found.n),
            Self::FirstSlip(found) => format!(
                "A program with two slips prints exactly this square. First, {}",
                one_of_two_slips(&found.slips[0], found.n)
            ),
            Self::SecondSlip(found) => {
                format!("Second, {}", one_of_two_slips(&found.slips[1], found.n))
            }
            Self::EvenOrder(found) => format!(
                "The Siamese method, run at order {}, prints exactly this square. That method \
                 works only for odd orders, so test n % 2 first, and refuse an even one.",
                found.n
            ),
            Self::OrderTwo => format!("{NO_ORDER_2} A program should refuse that order."),
            Self::WrongChanges(changes) => changes.sentence(),
            Self::Guess(guess) => guess.sentence(),
        }
    }
}

fn only_slip(candidate: &Candidate, n: usize) -> String {
    let wording = candidate.slip.fault.wording(candidate, n);
    let does = match wording.aside {
        Some(aside) => format!("{}, {aside},", wording.does),
        None => wording.does,
    };
    let advice = wording.advice;
    format!("A program that {does} prints exactly this square. {advice}")
}

fn one_of_two_slips(candidate: &Candidate, n: usize) -> String {
    let wording = candidate.slip.fault.wording(candidate, n);
    match wording.aside {
        Some(aside) => format!("it {}, {aside}. {}", wording.does, wording.advice),
        None => format!("it {}. {}", wording.does, wording.advice),
    }
}

/// The causes that some programs stand for, each once.
pub(super) fn causes_of(reproductions: Vec<Reproduction>) -> Vec<Cause> {
    let mut causes: Vec<Cause> = Vec::new();
    for found in reproductions {
        if found.slips.len() == 2 {
            causes.push(Cause::FirstSlip(found.clone()));
            causes.push(Cause::SecondSlip(found));
            continue;
        }
        let cause = Cause::OnlySlip(found);
        if !causes.iter().any(|known| known.is_same_slip(&cause)) {
            causes.push(cause);
        }
    }
    with_parts_taking_turns(causes)
}

/// Only the first few causes are shown, and they should be unlike each other. So the first of each
/// part comes before the second of any: wrap, wrap, corner becomes wrap, corner, wrap.
fn with_parts_taking_turns(causes: Vec<Cause>) -> Vec<Cause> {
    let mut ordered = Vec::new();
    let mut waiting = causes;
    while !waiting.is_empty() {
        let mut parts_this_round = Vec::new();
        let mut for_a_later_round = Vec::new();
        for cause in waiting {
            if parts_this_round.contains(&cause.part()) {
                for_a_later_round.push(cause);
            } else {
                parts_this_round.push(cause.part());
                ordered.push(cause);
            }
        }
        waiting = for_a_later_round;
    }
    ordered
}
