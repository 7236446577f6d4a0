//! What can be said when no program reproduces a square. All of it is worded as a guess.
//!
//! Some faults show in the numbers alone, as leftover memory does. Otherwise the rule at the first
//! mistake points to a part of the program. Where neither is clear, nothing is said.

use super::cause::Part;
use super::mistake::Mistake;
use super::observed::ObservedWalk;
use super::ranking::is_in_place;
use crate::check::NumberCounts;
use crate::method::Rule;
use crate::square::{Direction, Grid, Offset, Place};

/// What is left in memory is mostly far larger than any number that a person would mistype: at
/// least this, and at least so many times n².
const SMALLEST_GARBAGE: u64 = 10_000;
const GARBAGE_FACTOR: u64 = 20;
/// One huge number alone may be a slip of the finger.
const FEWEST_GARBAGE_CELLS: usize = 2;

/// A walk that is right again within so many numbers has a stray cell or two, not a wrong rule.
const RECOVERY: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Guess {
    NeverCleared,
    CirclesOnePath,
    SharesOneRow,
    WrongStart,
    WrongStep { seen: Offset, diagonal: Offset },
    WrongWrap { edge: Direction },
    EarlyWrap { edge: Direction },
    WrongAtCorner { when_blocked: Direction },
    WrongWhenBlocked { when_blocked: Direction },
    StopsEarly { after: u64, last: u64 },
}

impl Guess {
    pub(super) fn part(self) -> Part {
        match self {
            Self::NeverCleared | Self::SharesOneRow => Part::Array,
            Self::CirclesOnePath => Part::Filled,
            Self::WrongStart => Part::Start,
            Self::WrongStep { .. } => Part::Step,
            Self::WrongWrap { .. } | Self::EarlyWrap { .. } => Part::Wrap,
            Self::WrongAtCorner { .. } => Part::Corner,
            Self::WrongWhenBlocked { .. } => Part::Blocked,
            Self::StopsEarly { .. } => Part::Loop,
        }
    }

    pub(super) fn sentence(self) -> String {
        let text = match self {
            Self::NeverCleared => String::from(
                "the array is never cleared. Some cells hold huge numbers, as leftover memory \
                 does, and such cells also look filled to the walk. Set every cell to 0 before \
                 placing 1.",
            ),
            Self::CirclesOnePath => String::from(
                "the walk goes round and round one path, overwriting it, since only the last n \
                 numbers are left. Look at the test for a filled cell, and at the move that it \
                 should lead to.",
            ),
            Self::SharesOneRow => String::from(
                "every row is the same list. In Python, [[0] * n] * n makes one row and uses it n \
                 times. Write [[0] * n for _ in range(n)].",
            ),
            Self::WrongStart => String::from(
                "the walk starts in the wrong cell. Look at the row and the column that are set \
                 before the loop.",
            ),
            Self::WrongStep { seen, diagonal } => format!(
                "most steps go {seen}, but the method steps {diagonal}. Look at the lines that \
                 change the row and the column."
            ),
            Self::WrongWrap { edge } => format!(
                "the walk goes wrong when it first leaves by the {} edge. Look at the test for \
                 that edge, and at what is set after it.",
                edge.edge()
            ),
            Self::EarlyWrap { edge } => format!(
                "the walk wraps before it has left by the {} edge. Look at the test for that \
                 edge: counting from 0, the indices 0 to n - 1 are all inside.",
                edge.edge()
            ),
            Self::WrongAtCorner { when_blocked } => format!(
                "the walk goes wrong at the corner. A step that leaves by both edges at once must \
                 move {}, so test for that before wrapping.",
                when_blocked.word()
            ),
            Self::WrongWhenBlocked { when_blocked } => format!(
                "the walk goes wrong when it is first blocked. Look at the branch for a filled \
                 cell: it must move {} by one from the last number.",
                when_blocked.word()
            ),
            Self::StopsEarly { after, last } => {
                format!("the program stops after {after}. Its loop must run up to {last}.")
            }
        };
        format!("A guess: {text}")
    }
}

/// Faults that show in the numbers alone, wherever they stand.
pub(super) fn from_the_numbers(actual: &impl Grid, counts: &NumberCounts) -> Option<Guess> {
    let n = actual.order();
    if has_leftover_memory(n, counts) {
        Some(Guess::NeverCleared)
    } else if holds_only_the_last_run(n, counts) {
        Some(Guess::CirclesOnePath)
    } else if repeats_one_row(actual, counts) {
        Some(Guess::SharesOneRow)
    } else {
        None
    }
}

/// Two or more huge numbers, beside signs that a program has counted: `32764 1 6 / 3 4196432 7`.
fn has_leftover_memory(n: usize, counts: &NumberCounts) -> bool {
    let last = (n * n) as i64;
    let holds = |number: i64| counts.times(number) > 0;
    let has_the_first_numbers = holds(1) && holds(2) && holds(3);
    let has_the_last_numbers = holds(last - 1) && holds(last);
    if !has_the_first_numbers && !has_the_last_numbers {
        return false;
    }
    let smallest_garbage = SMALLEST_GARBAGE.max(GARBAGE_FACTOR * last as u64);
    let mut garbage_cells = 0;
    for number in counts.extras() {
        if number.unsigned_abs() >= smallest_garbage {
            garbage_cells += 1;
        }
    }
    garbage_cells >= FEWEST_GARBAGE_CELLS
}

/// The last n numbers, and zeros: `0 7 0 / 9 0 0 / 0 0 8`.
fn holds_only_the_last_run(n: usize, counts: &NumberCounts) -> bool {
    let last = n * n;
    let before_the_last_run = last - n;
    if counts.times(0) != before_the_last_run {
        return false;
    }
    for number in before_the_last_run + 1..=last {
        if counts.times(number as i64) == 0 {
            return false;
        }
    }
    true
}

/// Equal rows that hold the last number once each: `9 4 6 / 9 4 6 / 9 4 6`.
fn repeats_one_row(actual: &impl Grid, counts: &NumberCounts) -> bool {
    let n = actual.order();
    counts.times((n * n) as i64) == n && (1..n).all(|row| actual.row(row) == actual.row(0))
}

/// The rule that applies at the first mistake points to a part of the program.
pub(super) fn from_the_mistake(
    actual: &impl Grid,
    mistake: &Mistake,
    counts: &NumberCounts,
    walk: &ObservedWalk,
) -> Option<Guess> {
    if !is_a_clear_turning_point(actual, mistake) {
        return None;
    }
    let number = mistake.expected.number;
    let n = mistake.square.order.get() as u64;
    let when_blocked = mistake.square.orientation.when_blocked();

    // The first run crosses both edges, and ends where the walk is first blocked. A rule that has
    // worked there is not likely to be at fault later.
    if number <= n {
        return in_the_first_run(mistake, walk);
    }
    if mistake.expected.rule == Rule::Corner {
        return Some(Guess::WrongAtCorner { when_blocked });
    }
    if number == n + 1 {
        return Some(Guess::WrongWhenBlocked { when_blocked });
    }

    let last = mistake.square.order.cells();
    let is_left_empty = mistake.holds == 0 || mistake.holds == -1;
    let lacks_all_the_rest = counts.extras().len() as u64 == last - number + 1;
    if is_left_empty && lacks_all_the_rest {
        let after = number - 1;
        return Some(Guess::StopsEarly { after, last });
    }
    None
}

/// Whether the walk is right just before the mistake, and stays wrong after it.
fn is_a_clear_turning_point(actual: &impl Grid, mistake: &Mistake) -> bool {
    let square = mistake.square;
    let number = mistake.expected.number;
    let is_right_before = number == 1 || is_in_place(actual, square, number - 1);
    if !is_right_before {
        return false;
    }
    let last_to_look_at = (number + RECOVERY).min(square.order.cells());
    for later in number + 1..=last_to_look_at {
        if is_in_place(actual, square, later) {
            return false;
        }
    }
    true
}

/// A guess at a mistake among the numbers 1 to n. No move is blocked so early, which leaves the
/// start, the step and the wraps. They are looked at in that order.
fn in_the_first_run(mistake: &Mistake, walk: &ObservedWalk) -> Option<Guess> {
    let orientation = mistake.square.orientation;
    let diagonal = orientation.diagonal();
    let rule = mistake.expected.rule;
    if rule == Rule::Start {
        let walks_rightly_from_elsewhere = mistake.found.is_some() && walk.step() == Some(diagonal);
        if walks_rightly_from_elsewhere {
            return Some(Guess::WrongStart);
        }
        return None;
    }
    if let Some(seen) = walk.step()
        && seen != diagonal
    {
        return Some(Guess::WrongStep { seen, diagonal });
    }
    if let Some(edge) = rule.edge(orientation) {
        return Some(Guess::WrongWrap { edge });
    }
    let edge = edge_wrapped_early(mistake)?;
    Some(Guess::EarlyWrap { edge })
}

/// The edge that the number belongs on, if it is found where a step beyond that edge would wrap to.
fn edge_wrapped_early(mistake: &Mistake) -> Option<Direction> {
    let n = mistake.square.order.get();
    let found = mistake.found?;
    for edge in mistake.square.orientation.diagonal().directions() {
        let beyond = Place::of(mistake.expected.cell).moved(edge.offset());
        if beyond.inside(n).is_none() && beyond.wrapped(n) == found {
            return Some(edge);
        }
    }
    None
}
