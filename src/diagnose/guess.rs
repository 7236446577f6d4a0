//! What can be said when no program reproduces a square. All of it is worded as a guess.
//!
//! Some faults show in the numbers alone, as leftover memory does. Otherwise the rule at the first
//! mistake points to a part of the program. Where neither is clear, nothing is said.

use super::attempt::in_place;
use super::observed::Observed;
use super::{Cause, Mistake, Part};
use crate::check::NumberCounts;
use crate::method::Rule;
use crate::square::{Cell, Direction, Grid, Place};

fn guess(part: Part, text: &str) -> Cause {
    Cause {
        part,
        is_exact: false,
        text: format!("A guess: {text}"),
        reproduction: None,
    }
}

/// Faults that show in the numbers alone, wherever they stand.
pub(super) fn from_the_numbers(actual: &impl Grid, counts: &NumberCounts) -> Option<Cause> {
    /// What is left in memory is mostly far larger than any number that a person would mistype.
    const GARBAGE: u64 = 10_000;
    let (n, last) = (actual.order(), actual.order().pow(2) as i64);
    let is_garbage = |number: &i64| number.unsigned_abs() >= GARBAGE.max(20 * last as u64);
    let holds = |number: i64| counts.times(number) > 0;
    let has_counted = (holds(last) && holds(last - 1)) || (1..=3).all(holds);
    if has_counted
        && counts
            .extras()
            .iter()
            .filter(|number| is_garbage(number))
            .count()
            >= 2
    {
        return Some(guess(
            Part::Array,
            "the array is never cleared. Some cells hold huge numbers, as leftover memory does, and such cells also look filled to the walk. Set every cell to 0 before placing 1.",
        ));
    }
    let holds_only_the_last_run =
        counts.times(0) == n * n - n && (last - n as i64 + 1..=last).all(holds);
    if n > 2 && holds_only_the_last_run {
        return Some(guess(
            Part::Filled,
            "the walk goes round and round one path, overwriting it, since only the last n numbers are left. Look at the test for a filled cell, and at the move that it should lead to.",
        ));
    }
    let rows_are_equal = || (1..n).all(|row| actual.row(row) == actual.row(0));
    let is_one_number = counts.times(actual.at(Cell::default())) == n * n;
    (n > 2 && counts.times(last) == n && !is_one_number && rows_are_equal()).then(|| {
        guess(
            Part::Array,
            "every row is the same list. In Python, [[0] * n] * n makes one row and uses it n times. Write [[0] * n for _ in range(n)].",
        )
    })
}

/// The rule that applies at the first mistake points to a part of the program.
pub(super) fn from_the_mistake(
    actual: &impl Grid,
    mistake: &Mistake,
    counts: &NumberCounts,
    observed: Option<&Observed>,
) -> Option<Cause> {
    let (expected, number) = (mistake.square, mistake.expected.number);
    let (method, n, last) = (
        expected.orientation,
        expected.order.get() as u64,
        expected.order.cells(),
    );
    let holds_only_earlier =
        counts.extras().len() as u64 == last - number + 1 && matches!(mistake.holds, 0 | -1);
    // A walk that is right again soon after has a stray cell or two, not a wrong rule.
    let goes_on_rightly =
        (number + 1..=last.min(number + 3)).any(|later| in_place(actual, expected, later));
    let is_last_move_known = number == 1 || in_place(actual, expected, number - 1);
    if !is_last_move_known || goes_on_rightly {
        return None;
    }
    let step = observed.and_then(Observed::step);
    let wrong_step = step.filter(|&step| step != method.diagonal());
    // The first run crosses both edges, and ends where the walk is first blocked.
    let (in_first_run, when_blocked) = (number <= n, method.when_blocked().word());
    let (part, text) = match (mistake.expected.rule, wrong_step) {
        (Rule::Start, None) if step.is_some() && mistake.found.is_some() => {
            (Part::Start, "the walk starts in the wrong cell. Look at the row and the column that are set before the loop.".into())
        }
        (Rule::Start, _) => return None,
        (_, Some(step)) if in_first_run => {
            (Part::Step, format!("most steps go {step}, but the method steps {}. Look at the lines that change the row and the column.", method.diagonal()))
        }
        (Rule::WrapOutward | Rule::WrapSideways, _) if in_first_run => {
            let edge = mistake.expected.rule.edge(method)?.edge();
            (Part::Wrap, format!("the walk goes wrong when it first leaves by the {edge} edge. Look at the test for that edge, and at what is set after it."))
        }
        (Rule::Diagonal, _) if in_first_run => {
            let edge = edge_wrapped_early(mistake)?.edge();
            (Part::Wrap, format!("the walk wraps before it has left by the {edge} edge. Look at the test for that edge: counting from 0, the indices 0 to n - 1 are all inside."))
        }
        (Rule::Corner, _) => {
            (Part::Corner, format!("the walk goes wrong at the corner. A step that leaves by both edges at once must move {when_blocked}, so test for that before wrapping."))
        }
        (Rule::Blocked, _) if number == n + 1 => {
            (Part::Blocked, format!("the walk goes wrong when it is first blocked. Look at the branch for a filled cell: it must move {when_blocked} by one from the last number."))
        }
        _ if holds_only_earlier => {
            (Part::Loop, format!("the program stops after {}. Its loop must run up to {last}.", number - 1))
        }
        _ => return None,
    };
    Some(guess(part, &text))
}

/// The edge that the number belongs on, if it is found where a step beyond that edge would wrap to.
fn edge_wrapped_early(mistake: &Mistake) -> Option<Direction> {
    let (n, belongs) = (mistake.square.order.get(), Place::of(mistake.expected.cell));
    mistake
        .square
        .orientation
        .diagonal()
        .directions()
        .find(|edge| {
            let beyond = belongs.moved(edge.offset());
            beyond.inside(n).is_none() && mistake.found == Some(beyond.wrapped(n))
        })
}
