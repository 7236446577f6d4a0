//! What a slip does, as the student is told it, with advice on where to look.

use super::candidates::Candidate;
use super::details;
use crate::pseudocode::Purpose;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    EndsOneEarly,
    EndsTwoEarly,
    EndsOneLate,
    LoopsFromZero,
    CountsFromZero,
    StartsTooLow,
    StartsTooHigh,
    StoresTooMuch,
    LoopsToN,
    SharesOneRow,
    KeepsSignedBytes,
    KeepsUnsignedBytes,
    FillsFromOne,
    PrintsFromOne,
    Transposes,
    StartsElsewhere,
    NeverWraps,
    WrapsToWrongIndex,
    TestsEdgeTooLate,
    TestsEdgeTooEarly,
    TakesNegativeRemainder,
    StopsAtEdge,
    TurnsBackAtEdge,
    WrapsModuloOneLess,
    WrapsModuloOneMore,
    SkipsEdgeTest,
    TakesTwoCases,
    TestsWrongIndex,
    WrapsWrongIndex,
    NeverTestsFilled,
    TestsFilledBeforeWrapping,
    BlockedByEmptyCell,
    BlockedEveryThird,
    BlockedEveryFifth,
    BlockedAtRemainderOne,
    BlockedTooOften,
    BlockedTooSeldom,
    BlockedByAllButOne,
    NotBlockedByOne,
    BlockedOnlyByOne,
    SkipsFilledTest,
    TestsTransposedCell,
    MovesFromBlockedCell,
    WrongMoveWhenBlocked,
    HalfAMoveWhenBlocked,
    WrongIndexWhenBlocked,
    NoWrapWhenBlocked,
    MissesCorner,
    HalfAMoveAtCorner,
    WrongMoveAtCorner,
    TakesNeighbourForCorner,
    TakesEitherEdgeForCorner,
    TestsOneEdgeForCorner,
    WrongIndexAtCorner,
    WrongStep,
    NeverAdvances,
    StepsFromWrongIndex,
    StandsStillInOneCase,
    StepsBackInOneCase,
    StepsTwiceInOneCase,
}

/// The pieces of "A program that `does`, `aside`, prints exactly this square. `advice`".
pub(super) struct Wording {
    pub(super) does: String,
    pub(super) aside: Option<String>,
    pub(super) advice: String,
}

impl Wording {
    fn new(does: &str, advice: &str) -> Self {
        Self {
            does: does.to_string(),
            aside: None,
            advice: advice.to_string(),
        }
    }

    fn with_aside(does: &str, aside: &str, advice: &str) -> Self {
        let mut wording = Self::new(does, advice);
        wording.aside = Some(aside.to_string());
        wording
    }
}

// Advice that several faults share.
const LAST_NUMBER: &str = "\
    The loop's last number must be n * n itself: look for < where <= is meant, or for \
    range(1, n * n).";
const FIRST_NUMBER: &str = "\
    Look at the loop's first number, and at what it stores: the numbers run from 1 to n * n.";
const START: &str = "\
    Look at the row and the column that are set before the loop. The middle is n / 2, \
    rounded down, or (n + 1) / 2 if your indices start at 1.";
const STEP: &str = "\
    Look at the lines that change the row and the column after each number. Up is row - \
    1, and right is column + 1.";
const EDGE_TEST: &str = "\
    Look at the test for that edge. It must hold just when the index is outside 0 to n - \
    1 (or 1 to n, if yours start at 1).";
const EDGE_MOVE: &str = "\
    Look at what is set after the test for that edge. The first index is 0 and the last \
    is n - 1 (or 1 and n, if yours start at 1).";
const REMAINDER: &str = "To wrap an index i, use (i + n) % n.";
const FILLED: &str = "After wrapping, test whether the next cell is not 0. If so, it is filled.";
const ELSE: &str = "\
    Look at which tests are joined by else: in a chain, only the first that holds is taken.";
const MIXED_UP: &str = "\
    Look for the row's variable where the column's is meant, or the other way round.";
const BYTES: &str = "Look at the array's type: char and byte are too small. Use int.";
const FROM_ONE: &str = "Use the same indices for filling and for printing: 0 to n - 1, or 1 to n.";

impl Fault {
    /// The words for this fault, as `candidate` has it in a square of order `n`.
    pub(super) fn wording(self, candidate: &Candidate, n: usize) -> Wording {
        let edges = details::edges(candidate);
        let lines = details::lines(candidate);
        let wrong_values = details::wrong_values(candidate);
        let right_values = details::right_values(candidate);
        let faulty_move = details::faulty_move(candidate, n);
        let start = details::faulty_start(candidate, n);
        let first_line = candidate.orientation.outward().last_line();
        let diagonal = candidate.orientation.diagonal();
        let when_blocked = candidate.orientation.when_blocked().word();
        let blocked_advice = format!(
            "Look at the branch for a filled cell. It must move {when_blocked} by one, \
             starting from the last number."
        );
        let corner_advice = format!(
            "When a step leaves by both edges at once, move {when_blocked} by one from the \
             last number. Test for that before wrapping."
        );

        match self {
            Self::EndsOneEarly => Wording::new("ends its loop one number early", LAST_NUMBER),
            Self::EndsTwoEarly => Wording::new("ends its loop two numbers early", LAST_NUMBER),
            Self::EndsOneLate => Wording::new(
                "goes through its loop once too often",
                "The loop's last number must be n * n.",
            ),
            Self::LoopsFromZero => Wording::new("runs its loop from 0 to n * n - 1", FIRST_NUMBER),
            Self::CountsFromZero => Wording::with_aside(
                "counts from 0",
                "so that every number is one too small",
                FIRST_NUMBER,
            ),
            Self::StartsTooLow => Wording::new("starts its loop one number too low", FIRST_NUMBER),
            Self::StartsTooHigh => {
                Wording::new("starts its loop one number too high", FIRST_NUMBER)
            }
            Self::StoresTooMuch => Wording::new("stores every number one too large", FIRST_NUMBER),
            Self::LoopsToN => Wording::new(
                "runs its loop only up to n",
                "There are n * n cells, so the loop must run up to n * n.",
            ),
            Self::SharesOneRow => Wording::new(
                "has one list standing for every row",
                "In Python, [[0] * n] * n makes one row and uses it n times. Write [[0] * \
                 n for _ in range(n)].",
            ),
            Self::KeepsSignedBytes => Wording::with_aside(
                "keeps each number in one byte",
                "which goes up to 127",
                BYTES,
            ),
            Self::KeepsUnsignedBytes => Wording::with_aside(
                "keeps each number in one byte",
                "which goes up to 255",
                BYTES,
            ),
            Self::FillsFromOne => Wording::new(
                "fills its array from index 1 but prints it from index 0",
                FROM_ONE,
            ),
            Self::PrintsFromOne => Wording::new(
                "fills its array from index 0 but prints it from index 1",
                FROM_ONE,
            ),
            Self::Transposes => Wording::new(
                "exchanges rows and columns",
                "Look for a[column][row] where a[row][column] is meant.",
            ),
            Self::StartsElsewhere => Wording::with_aside(
                &format!("puts 1 {start}"),
                &format!("not in the middle of the {first_line}"),
                START,
            ),
            Self::NeverWraps => Wording::new(
                &format!("never wraps at {edges}"),
                advice_on_wrapping(candidate.slip.purpose),
            ),
            Self::WrapsToWrongIndex => Wording::new(
                &format!("wraps to {wrong_values} in place of {right_values}"),
                EDGE_MOVE,
            ),
            Self::TestsEdgeTooLate => {
                Wording::new(&format!("tests for {edges} one cell too late"), EDGE_TEST)
            }
            Self::TestsEdgeTooEarly => {
                Wording::new(&format!("tests for {edges} one cell too early"), EDGE_TEST)
            }
            Self::TakesNegativeRemainder => Wording::new(
                "takes % of a negative index",
                "In C, C++ and Java, -1 % n is -1, not n - 1. To wrap an index i, use (i \
                 + n) % n.",
            ),
            Self::StopsAtEdge => {
                Wording::new(&format!("stops at {edges} in place of wrapping"), EDGE_MOVE)
            }
            Self::TurnsBackAtEdge => Wording::new(
                &format!("turns back at {edges} in place of wrapping"),
                "Look for abs, or a changed sign. To wrap an index i, use (i + n) % n.",
            ),
            Self::WrapsModuloOneLess => {
                Wording::new(&format!("wraps at {edges} with % (n - 1)"), REMAINDER)
            }
            Self::WrapsModuloOneMore => {
                Wording::new(&format!("wraps at {edges} with % (n + 1)"), REMAINDER)
            }
            Self::SkipsEdgeTest => Wording::new(
                &format!("skips the test for {edges} after an earlier test has held"),
                ELSE,
            ),
            Self::TakesTwoCases => Wording::new("can take two of its cases for one number", ELSE),
            Self::TestsWrongIndex => {
                Wording::new(&format!("tests the wrong index for {edges}"), MIXED_UP)
            }
            Self::WrapsWrongIndex => {
                Wording::new(&format!("wraps the wrong index at {edges}"), MIXED_UP)
            }
            Self::NeverTestsFilled => {
                Wording::new("never tests whether the next cell is filled", FILLED)
            }
            Self::TestsFilledBeforeWrapping => Wording::new(
                "tests whether the next cell is filled before it wraps",
                FILLED,
            ),
            Self::BlockedByEmptyCell => Wording::with_aside(
                &format!("moves {when_blocked} when the next cell is empty"),
                "not when it is filled",
                FILLED,
            ),
            Self::BlockedEveryThird => Wording::with_aside(
                &format!("moves {when_blocked} after every 3rd number"),
                "whatever the order",
                "That is right only at order 3. Test k % n, not k % 3.",
            ),
            Self::BlockedEveryFifth => Wording::with_aside(
                &format!("moves {when_blocked} after every 5th number"),
                "whatever the order",
                "That is right only at order 5. Test k % n, not k % 5.",
            ),
            Self::BlockedAtRemainderOne => Wording::new(
                &format!("moves {when_blocked} when k % n is 1"),
                &format!("Move {when_blocked} after placing n, 2n, 3n and so on: when k % n is 0."),
            ),
            Self::BlockedTooOften => Wording::new(
                &format!("moves {when_blocked} after every n - 1 numbers"),
                &format!("Move {when_blocked} when k % n is 0."),
            ),
            Self::BlockedTooSeldom => Wording::new(
                &format!("moves {when_blocked} after every n + 1 numbers"),
                &format!("Move {when_blocked} when k % n is 0."),
            ),
            Self::BlockedByAllButOne => {
                Wording::new("takes every cell for filled unless it holds 1", FILLED)
            }
            Self::NotBlockedByOne => {
                Wording::new("does not count the cell that holds 1 as filled", FILLED)
            }
            Self::BlockedOnlyByOne => {
                Wording::new("takes a cell for filled only if it holds 1", FILLED)
            }
            Self::SkipsFilledTest => Wording::new(
                "skips the test for a filled cell after an earlier test has held",
                ELSE,
            ),
            Self::TestsTransposedCell => {
                Wording::new("tests a[column][row] for the filled cell", MIXED_UP)
            }
            Self::MovesFromBlockedCell => Wording::with_aside(
                &format!("moves {when_blocked} from the blocked cell"),
                "not from the last number",
                &blocked_advice,
            ),
            Self::WrongMoveWhenBlocked => Wording::with_aside(
                &format!("moves {faulty_move} when it is blocked"),
                &format!("in place of {when_blocked}"),
                &blocked_advice,
            ),
            Self::HalfAMoveWhenBlocked => Wording::new(
                &format!("leaves the {lines} as the step made it when it is blocked"),
                &blocked_advice,
            ),
            Self::WrongIndexWhenBlocked => Wording::new(
                &format!("works out the {lines} from the wrong index when it is blocked"),
                MIXED_UP,
            ),
            Self::NoWrapWhenBlocked => Wording::new(
                "does not wrap the move that it makes when it is blocked",
                REMAINDER,
            ),
            Self::MissesCorner => Wording::new("misses the corner", &corner_advice),
            Self::HalfAMoveAtCorner => Wording::with_aside(
                &format!("keeps the {lines} of its diagonal step at the corner"),
                &format!("in place of moving {when_blocked}"),
                &corner_advice,
            ),
            Self::WrongMoveAtCorner => Wording::with_aside(
                &format!("moves {faulty_move} at the corner"),
                &format!("in place of {when_blocked}"),
                &corner_advice,
            ),
            Self::TakesNeighbourForCorner => Wording::new(
                "takes a cell beside the corner for the corner",
                &corner_advice,
            ),
            Self::TakesEitherEdgeForCorner => Wording::new(
                "takes either edge for the corner",
                "Look for or (||) where and (&&) is meant.",
            ),
            Self::TestsOneEdgeForCorner => {
                Wording::new("tests only one edge for the corner", &corner_advice)
            }
            Self::WrongIndexAtCorner => Wording::new(
                &format!("works out the {lines} from the wrong index at the corner"),
                MIXED_UP,
            ),
            Self::WrongStep => {
                Wording::new(&format!("steps {faulty_move} in place of {diagonal}"), STEP)
            }
            Self::NeverAdvances => Wording::new(
                &format!("works out the next {lines} but never moves to it"),
                STEP,
            ),
            Self::StepsFromWrongIndex => Wording::new(
                &format!("works out the next {lines} from the wrong index"),
                MIXED_UP,
            ),
            Self::StandsStillInOneCase => Wording::new(
                &format!("does not change the {lines} in one of its cases"),
                STEP,
            ),
            Self::StepsBackInOneCase => Wording::new(
                &format!("changes the {lines} the wrong way in one of its cases"),
                STEP,
            ),
            Self::StepsTwiceInOneCase => Wording::new(
                &format!("changes the {lines} by two in one of its cases"),
                STEP,
            ),
        }
    }
}

/// A wrap can be left out in three places. `purpose` is that of the statement that lacks it.
fn advice_on_wrapping(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::EdgeTest => {
            "After each step, test whether the row or the column has left the square, and \
             bring it in at the opposite edge."
        }
        Purpose::EdgeMove => EDGE_MOVE,
        _ => REMAINDER,
    }
}
