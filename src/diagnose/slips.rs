//! The table of slips. To add one, add a row.
//!
//! A row names the clauses that it changes, by their job, and says how. It is tried on each such
//! clause of each shape of program. Likelier slips come first, and are named first.
//!
//! `does` completes "A program that … prints exactly this square". `words.rs` fills in the braces.

use super::Part;
use super::change::Change::{self, *};
use crate::pseudocode::{Base, Operator, Printing, Purpose, Storage, Wrap};

#[derive(Debug)]
pub(super) struct Slip {
    pub(super) part: Part,
    pub(super) job: Purpose,
    pub(super) change: Change,
    pub(super) does: &'static str,
    pub(super) advice: &'static str,
}

const fn slip(
    part: Part,
    job: Purpose,
    change: Change,
    does: &'static str,
    advice: &'static str,
) -> Slip {
    Slip {
        part,
        job,
        change,
        does,
        advice,
    }
}

const LAST_NUMBER: &str = "The loop's last number must be n * n itself: look for < where <= is meant, or for range(1, n * n).";
const FIRST_NUMBER: &str =
    "Look at the loop's first number, and at what it stores: the numbers run from 1 to n * n.";
const START: &str = "Look at the row and the column that are set before the loop. The middle is n / 2, rounded down, or (n + 1) / 2 if your indices start at 1.";
const STEP: &str = "Look at the lines that change the row and the column after each number. Up is row - 1, and right is column + 1.";
const EDGE_TEST: &str = "Look at the test for that edge. It must hold just when the index is outside 0 to n - 1 (or 1 to n, if yours start at 1).";
const EDGE_MOVE: &str = "Look at what is set after the test for that edge. The first index is 0 and the last is n - 1 (or 1 and n, if yours start at 1).";
const REMAINDER: &str = "To wrap an index i, use (i + n) % n.";
const FILLED: &str = "After wrapping, test whether the next cell is not 0. If so, it is filled.";
const BREAK: &str = "Look at the branch for a filled cell. It must move {when_blocked} by one, starting from the last number.";
const CORNER: &str = "When a step leaves by both edges at once, move {when_blocked} by one from the last number. Test for that before wrapping.";
const ELSE: &str =
    "Look at which tests are joined by else: in a chain, only the first that holds is taken.";
const MIXED_UP: &str =
    "Look for the row's variable where the column's is meant, or the other way round.";
const BYTES: &str = "Look at the array's type: char and byte are too small. Use int.";
const FROM_ONE: &str = "Use the same indices for filling and for printing: 0 to n - 1, or 1 to n.";

/// `Along` counts cells in the direction of the method's step.
#[rustfmt::skip]
pub(super) static SLIPS: &[Slip] = &[
    slip(Part::Loop, Purpose::Loop, Bounds(0, -1), "ends its loop one number early", LAST_NUMBER),
    slip(Part::Loop, Purpose::Loop, Bounds(0, -2), "ends its loop two numbers early", LAST_NUMBER),
    slip(Part::Loop, Purpose::Loop, Bounds(0, 1), "goes through its loop once too often", "The loop's last number must be n * n."),
    slip(Part::Loop, Purpose::Loop, Bounds(-1, -1), "runs its loop from 0 to n * n - 1", FIRST_NUMBER),
    slip(Part::Loop, Purpose::Store, Adds(-1), "counts from 0, so that every number is one too small,", FIRST_NUMBER),
    slip(Part::Loop, Purpose::Loop, Bounds(-1, 0), "starts its loop one number too low", FIRST_NUMBER),
    slip(Part::Loop, Purpose::Loop, Bounds(1, 0), "starts its loop one number too high", FIRST_NUMBER),
    slip(Part::Loop, Purpose::Store, Adds(1), "stores every number one too large", FIRST_NUMBER),
    slip(Part::Loop, Purpose::Loop, EndsAt(Base::Order), "runs its loop only up to n", "There are n * n cells, so the loop must run up to n * n."),

    slip(Part::Array, Purpose::Array, Stores(Storage::SharedRows), "has one list standing for every row", "In Python, [[0] * n] * n makes one row and uses it n times. Write [[0] * n for _ in range(n)]."),
    slip(Part::Array, Purpose::Array, Stores(Storage::SignedBytes), "keeps each number in one byte, which goes up to 127,", BYTES),
    slip(Part::Array, Purpose::Array, Stores(Storage::UnsignedBytes), "keeps each number in one byte, which goes up to 255,", BYTES),
    slip(Part::Print, Purpose::Print, Prints(Printing::FilledFromOne), "fills its array from index 1 but prints it from index 0", FROM_ONE),
    slip(Part::Print, Purpose::Print, Prints(Printing::PrintedFromOne), "fills its array from index 0 but prints it from index 1", FROM_ONE),
    slip(Part::Print, Purpose::Print, Prints(Printing::Transposed), "exchanges rows and columns", "Look for a[column][row] where a[row][column] is meant."),

    slip(Part::Start, Purpose::Start, AnyIndex, "puts 1 {start}", START),

    slip(Part::Wrap, Purpose::EdgeTest, Forgets, "never wraps at {edge}", "After each step, test whether the row or the column has left the square, and bring it in at the opposite edge."),
    slip(Part::Wrap, Purpose::EdgeMove, Along(-1), "wraps to {wrong} in place of {right}", EDGE_MOVE),
    slip(Part::Wrap, Purpose::EdgeTest, Along(1), "tests for {edge} one cell too late", EDGE_TEST),
    slip(Part::Wrap, Purpose::EdgeTest, Along(-1), "tests for {edge} one cell too early", EDGE_TEST),
    slip(Part::Wrap, Purpose::Step, Wraps(Wrap::Remainder), "takes % of a negative index", "In C, C++ and Java, -1 % n is -1, not n - 1. To wrap an index i, use (i + n) % n."),
    slip(Part::Wrap, Purpose::EdgeMove, Along(1), "wraps to {wrong} in place of {right}", EDGE_MOVE),
    slip(Part::Wrap, Purpose::EdgeMove, Along(-2), "wraps to {wrong} in place of {right}", EDGE_MOVE),
    slip(Part::Wrap, Purpose::EdgeMove, Forgets, "never wraps at {edge}", EDGE_MOVE),
    slip(Part::Wrap, Purpose::Step, Wraps(Wrap::No), "never wraps at {edge}", REMAINDER),
    slip(Part::Wrap, Purpose::EdgeMove, StaysAtEdge(0), "stops at {edge} in place of wrapping", EDGE_MOVE),
    slip(Part::Wrap, Purpose::EdgeMove, StaysAtEdge(1), "turns back at {edge} in place of wrapping", "Look for abs, or a changed sign. To wrap an index i, use (i + n) % n."),
    slip(Part::Wrap, Purpose::Step, Wraps(Wrap::OneEarly), "wraps at {edge} with % (n - 1)", REMAINDER),
    slip(Part::Wrap, Purpose::Step, Wraps(Wrap::OneLate), "wraps at {edge} with % (n + 1)", REMAINDER),
    slip(Part::Wrap, Purpose::EdgeTest, AddsElse, "skips the test for {edge} after an earlier test has held", ELSE),
    slip(Part::Wrap, Purpose::EdgeTest, DropsElse, "can take two of its cases for one number", ELSE),
    slip(Part::Wrap, Purpose::EdgeTest, ReadsCrosswise, "tests the wrong index for {edge}", MIXED_UP),
    slip(Part::Wrap, Purpose::EdgeMove, SetsCrosswise, "wraps the wrong index at {edge}", MIXED_UP),

    slip(Part::Filled, Purpose::FilledTest, Forgets, "never tests whether the next cell is filled", FILLED),
    slip(Part::Filled, Purpose::FilledTest, BeforeWrapping, "tests whether the next cell is filled before it wraps", FILLED),
    slip(Part::Filled, Purpose::FilledTest, Compares(Operator::Equal, 0), "moves {when_blocked} when the next cell is empty, not when it is filled,", FILLED),
    slip(Part::Filled, Purpose::FilledTest, Divisor(Base::Zero.plus(3)), "moves {when_blocked} after every 3rd number, whatever the order,", "That is right only at order 3. Test k % n, not k % 3."),
    slip(Part::Filled, Purpose::FilledTest, Divisor(Base::Zero.plus(5)), "moves {when_blocked} after every 5th number, whatever the order,", "That is right only at order 5. Test k % n, not k % 5."),
    slip(Part::Filled, Purpose::FilledTest, Remainder(1), "moves {when_blocked} when k % n is 1", "Move {when_blocked} after placing n, 2n, 3n and so on: when k % n is 0."),
    slip(Part::Filled, Purpose::FilledTest, Divisor(Base::Order.plus(-1)), "moves {when_blocked} after every n - 1 numbers", "Move {when_blocked} when k % n is 0."),
    slip(Part::Filled, Purpose::FilledTest, Divisor(Base::Order.plus(1)), "moves {when_blocked} after every n + 1 numbers", "Move {when_blocked} when k % n is 0."),
    slip(Part::Filled, Purpose::FilledTest, Compares(Operator::NotEqual, 1), "takes every cell for filled unless it holds 1", FILLED),
    slip(Part::Filled, Purpose::FilledTest, Compares(Operator::Greater, 1), "does not count the cell that holds 1 as filled", FILLED),
    slip(Part::Filled, Purpose::FilledTest, Compares(Operator::Equal, 1), "takes a cell for filled only if it holds 1", FILLED),
    slip(Part::Filled, Purpose::FilledTest, AddsElse, "skips the test for a filled cell after an earlier test has held", ELSE),
    slip(Part::Filled, Purpose::FilledTest, DropsElse, "can take two of its cases for one number", ELSE),
    slip(Part::Filled, Purpose::FilledTest, ReadsCrosswise, "tests a[column][row] for the filled cell", MIXED_UP),

    slip(Part::Blocked, Purpose::BlockedMove, FromBlockedCell, "moves {when_blocked} from the blocked cell, not from the last number,", BREAK),
    slip(Part::Blocked, Purpose::BlockedMove, AnyMove, "moves {move} when it is blocked, in place of {when_blocked},", BREAK),
    slip(Part::Blocked, Purpose::BlockedMove, Forgets, "leaves the {line} as the step made it when it is blocked", BREAK),
    slip(Part::Blocked, Purpose::BlockedMove, ReadsCrosswise, "works out the {line} from the wrong index when it is blocked", MIXED_UP),
    slip(Part::Blocked, Purpose::BlockedMove, Wraps(Wrap::No), "does not wrap the move that it makes when it is blocked", REMAINDER),

    slip(Part::Corner, Purpose::CornerTest, Forgets, "misses the corner", CORNER),
    slip(Part::Corner, Purpose::CornerMove, Forgets, "keeps the {line} of its diagonal step at the corner, in place of moving {when_blocked},", CORNER),
    slip(Part::Corner, Purpose::CornerMove, AnyMove, "moves {move} at the corner, in place of {when_blocked},", CORNER),
    slip(Part::Corner, Purpose::CornerTest, Along(1), "misses the corner", CORNER),
    slip(Part::Corner, Purpose::CornerTest, Along(-1), "takes a cell beside the corner for the corner", CORNER),
    slip(Part::Corner, Purpose::CornerTest, UsesOr, "takes either edge for the corner", "Look for or (||) where and (&&) is meant."),
    slip(Part::Corner, Purpose::CornerTest, ForgetsHalf, "tests only one edge for the corner", CORNER),
    slip(Part::Corner, Purpose::CornerMove, ReadsCrosswise, "works out the {line} from the wrong index at the corner", MIXED_UP),

    slip(Part::Step, Purpose::Step, AnyMove, "steps {move} in place of {diagonal}", STEP),
    slip(Part::Step, Purpose::Advance, Forgets, "works out the next {line} but never moves to it", STEP),
    slip(Part::Step, Purpose::Step, ReadsCrosswise, "works out the next {line} from the wrong index", MIXED_UP),
    slip(Part::Step, Purpose::Advance, ReadsCrosswise, "works out the next {line} from the wrong index", MIXED_UP),
    slip(Part::Step, Purpose::Step, InOneCase(-1), "does not change the {line} in one of its cases", STEP),
    slip(Part::Step, Purpose::Step, InOneCase(-2), "changes the {line} the wrong way in one of its cases", STEP),
    slip(Part::Step, Purpose::Step, InOneCase(1), "changes the {line} by two in one of its cases", STEP),
];
