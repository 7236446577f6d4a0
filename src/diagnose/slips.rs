//! The table of slips. To add one, add a row.
//!
//! A row picks statements by their purpose, and says how to change them. It is tried on each such
//! statement of each style of program. Likelier slips come first, and are named first.

use super::cause::Part;
use super::change::Change;
use super::fault::Fault;
use crate::pseudocode::{Base, Operator, Printing, Purpose, Storage, Value, Wrap};

#[derive(Debug, PartialEq)]
pub(super) struct Slip {
    /// What the student is told. Slips that look alike from outside share a fault.
    pub(super) fault: Fault,
    pub(super) part: Part,
    /// Which statements are changed.
    pub(super) purpose: Purpose,
    pub(super) change: Change,
}

pub(super) static SLIPS: &[Slip] = &[
    // The loop.
    Slip {
        fault: Fault::EndsOneEarly,
        part: Part::Loop,
        purpose: Purpose::Loop,
        change: Change::ShiftsLoop { first: 0, last: -1 },
    },
    Slip {
        fault: Fault::EndsTwoEarly,
        part: Part::Loop,
        purpose: Purpose::Loop,
        change: Change::ShiftsLoop { first: 0, last: -2 },
    },
    Slip {
        fault: Fault::EndsOneLate,
        part: Part::Loop,
        purpose: Purpose::Loop,
        change: Change::ShiftsLoop { first: 0, last: 1 },
    },
    Slip {
        fault: Fault::LoopsFromZero,
        part: Part::Loop,
        purpose: Purpose::Loop,
        change: Change::ShiftsLoop {
            first: -1,
            last: -1,
        },
    },
    Slip {
        fault: Fault::CountsFromZero,
        part: Part::Loop,
        purpose: Purpose::Store,
        change: Change::Adds(-1),
    },
    Slip {
        fault: Fault::StartsTooLow,
        part: Part::Loop,
        purpose: Purpose::Loop,
        change: Change::ShiftsLoop { first: -1, last: 0 },
    },
    Slip {
        fault: Fault::StartsTooHigh,
        part: Part::Loop,
        purpose: Purpose::Loop,
        change: Change::ShiftsLoop { first: 1, last: 0 },
    },
    Slip {
        fault: Fault::StoresTooMuch,
        part: Part::Loop,
        purpose: Purpose::Store,
        change: Change::Adds(1),
    },
    Slip {
        fault: Fault::LoopsToN,
        part: Part::Loop,
        purpose: Purpose::Loop,
        change: Change::EndsAt(Base::Order),
    },
    // The array.
    Slip {
        fault: Fault::SharesOneRow,
        part: Part::Array,
        purpose: Purpose::Array,
        change: Change::Stores(Storage::SharedRows),
    },
    Slip {
        fault: Fault::KeepsSignedBytes,
        part: Part::Array,
        purpose: Purpose::Array,
        change: Change::Stores(Storage::SignedBytes),
    },
    Slip {
        fault: Fault::KeepsUnsignedBytes,
        part: Part::Array,
        purpose: Purpose::Array,
        change: Change::Stores(Storage::UnsignedBytes),
    },
    // The printing.
    Slip {
        fault: Fault::FillsFromOne,
        part: Part::Print,
        purpose: Purpose::Print,
        change: Change::Prints(Printing::FilledFromOne),
    },
    Slip {
        fault: Fault::PrintsFromOne,
        part: Part::Print,
        purpose: Purpose::Print,
        change: Change::Prints(Printing::PrintedFromOne),
    },
    Slip {
        fault: Fault::Transposes,
        part: Part::Print,
        purpose: Purpose::Print,
        change: Change::Prints(Printing::Transposed),
    },
    // The start.
    Slip {
        fault: Fault::StartsElsewhere,
        part: Part::Start,
        purpose: Purpose::Start,
        change: Change::AnyIndex,
    },
    // Wrapping at an edge.
    Slip {
        fault: Fault::NeverWraps,
        part: Part::Wrap,
        purpose: Purpose::EdgeTest,
        change: Change::Forgets,
    },
    Slip {
        fault: Fault::WrapsToWrongIndex,
        part: Part::Wrap,
        purpose: Purpose::EdgeMove,
        change: Change::Along(-1),
    },
    Slip {
        fault: Fault::TestsEdgeTooLate,
        part: Part::Wrap,
        purpose: Purpose::EdgeTest,
        change: Change::Along(1),
    },
    Slip {
        fault: Fault::TestsEdgeTooEarly,
        part: Part::Wrap,
        purpose: Purpose::EdgeTest,
        change: Change::Along(-1),
    },
    Slip {
        fault: Fault::TakesNegativeRemainder,
        part: Part::Wrap,
        purpose: Purpose::Step,
        change: Change::Wraps(Wrap::Remainder),
    },
    Slip {
        fault: Fault::WrapsToWrongIndex,
        part: Part::Wrap,
        purpose: Purpose::EdgeMove,
        change: Change::Along(1),
    },
    Slip {
        fault: Fault::WrapsToWrongIndex,
        part: Part::Wrap,
        purpose: Purpose::EdgeMove,
        change: Change::Along(-2),
    },
    Slip {
        fault: Fault::NeverWraps,
        part: Part::Wrap,
        purpose: Purpose::EdgeMove,
        change: Change::Forgets,
    },
    Slip {
        fault: Fault::NeverWraps,
        part: Part::Wrap,
        purpose: Purpose::Step,
        change: Change::Wraps(Wrap::No),
    },
    Slip {
        fault: Fault::StopsAtEdge,
        part: Part::Wrap,
        purpose: Purpose::EdgeMove,
        change: Change::StaysAtEdge(0),
    },
    Slip {
        fault: Fault::TurnsBackAtEdge,
        part: Part::Wrap,
        purpose: Purpose::EdgeMove,
        change: Change::StaysAtEdge(1),
    },
    Slip {
        fault: Fault::WrapsModuloOneLess,
        part: Part::Wrap,
        purpose: Purpose::Step,
        change: Change::Wraps(Wrap::OneEarly),
    },
    Slip {
        fault: Fault::WrapsModuloOneMore,
        part: Part::Wrap,
        purpose: Purpose::Step,
        change: Change::Wraps(Wrap::OneLate),
    },
    Slip {
        fault: Fault::SkipsEdgeTest,
        part: Part::Wrap,
        purpose: Purpose::EdgeTest,
        change: Change::AddsElse,
    },
    Slip {
        fault: Fault::TakesTwoCases,
        part: Part::Wrap,
        purpose: Purpose::EdgeTest,
        change: Change::DropsElse,
    },
    Slip {
        fault: Fault::TestsWrongIndex,
        part: Part::Wrap,
        purpose: Purpose::EdgeTest,
        change: Change::ReadsCrosswise,
    },
    Slip {
        fault: Fault::WrapsWrongIndex,
        part: Part::Wrap,
        purpose: Purpose::EdgeMove,
        change: Change::SetsCrosswise,
    },
    // The test for a filled cell.
    Slip {
        fault: Fault::NeverTestsFilled,
        part: Part::Filled,
        purpose: Purpose::FilledTest,
        change: Change::Forgets,
    },
    Slip {
        fault: Fault::TestsFilledBeforeWrapping,
        part: Part::Filled,
        purpose: Purpose::FilledTest,
        change: Change::BeforeWrapping,
    },
    Slip {
        fault: Fault::BlockedByEmptyCell,
        part: Part::Filled,
        purpose: Purpose::FilledTest,
        change: Change::Compares(Operator::Equal, 0),
    },
    Slip {
        fault: Fault::BlockedEveryThird,
        part: Part::Filled,
        purpose: Purpose::FilledTest,
        change: Change::Divisor(Value::number(3)),
    },
    Slip {
        fault: Fault::BlockedEveryFifth,
        part: Part::Filled,
        purpose: Purpose::FilledTest,
        change: Change::Divisor(Value::number(5)),
    },
    Slip {
        fault: Fault::BlockedAtRemainderOne,
        part: Part::Filled,
        purpose: Purpose::FilledTest,
        change: Change::Remainder(1),
    },
    Slip {
        fault: Fault::BlockedTooOften,
        part: Part::Filled,
        purpose: Purpose::FilledTest,
        change: Change::Divisor(Base::Order.plus(-1)),
    },
    Slip {
        fault: Fault::BlockedTooSeldom,
        part: Part::Filled,
        purpose: Purpose::FilledTest,
        change: Change::Divisor(Base::Order.plus(1)),
    },
    Slip {
        fault: Fault::BlockedByAllButOne,
        part: Part::Filled,
        purpose: Purpose::FilledTest,
        change: Change::Compares(Operator::NotEqual, 1),
    },
    Slip {
        fault: Fault::NotBlockedByOne,
        part: Part::Filled,
        purpose: Purpose::FilledTest,
        change: Change::Compares(Operator::Greater, 1),
    },
    Slip {
        fault: Fault::BlockedOnlyByOne,
        part: Part::Filled,
        purpose: Purpose::FilledTest,
        change: Change::Compares(Operator::Equal, 1),
    },
    Slip {
        fault: Fault::SkipsFilledTest,
        part: Part::Filled,
        purpose: Purpose::FilledTest,
        change: Change::AddsElse,
    },
    Slip {
        fault: Fault::TakesTwoCases,
        part: Part::Filled,
        purpose: Purpose::FilledTest,
        change: Change::DropsElse,
    },
    Slip {
        fault: Fault::TestsTransposedCell,
        part: Part::Filled,
        purpose: Purpose::FilledTest,
        change: Change::ReadsCrosswise,
    },
    // The move when blocked.
    Slip {
        fault: Fault::MovesFromBlockedCell,
        part: Part::Blocked,
        purpose: Purpose::BlockedMove,
        change: Change::FromBlockedCell,
    },
    Slip {
        fault: Fault::WrongMoveWhenBlocked,
        part: Part::Blocked,
        purpose: Purpose::BlockedMove,
        change: Change::AnyMove,
    },
    Slip {
        fault: Fault::HalfAMoveWhenBlocked,
        part: Part::Blocked,
        purpose: Purpose::BlockedMove,
        change: Change::Forgets,
    },
    Slip {
        fault: Fault::WrongIndexWhenBlocked,
        part: Part::Blocked,
        purpose: Purpose::BlockedMove,
        change: Change::ReadsCrosswise,
    },
    Slip {
        fault: Fault::NoWrapWhenBlocked,
        part: Part::Blocked,
        purpose: Purpose::BlockedMove,
        change: Change::Wraps(Wrap::No),
    },
    // The corner.
    Slip {
        fault: Fault::MissesCorner,
        part: Part::Corner,
        purpose: Purpose::CornerTest,
        change: Change::Forgets,
    },
    Slip {
        fault: Fault::HalfAMoveAtCorner,
        part: Part::Corner,
        purpose: Purpose::CornerMove,
        change: Change::Forgets,
    },
    Slip {
        fault: Fault::WrongMoveAtCorner,
        part: Part::Corner,
        purpose: Purpose::CornerMove,
        change: Change::AnyMove,
    },
    Slip {
        fault: Fault::MissesCorner,
        part: Part::Corner,
        purpose: Purpose::CornerTest,
        change: Change::Along(1),
    },
    Slip {
        fault: Fault::TakesNeighbourForCorner,
        part: Part::Corner,
        purpose: Purpose::CornerTest,
        change: Change::Along(-1),
    },
    Slip {
        fault: Fault::TakesEitherEdgeForCorner,
        part: Part::Corner,
        purpose: Purpose::CornerTest,
        change: Change::UsesOr,
    },
    Slip {
        fault: Fault::TestsOneEdgeForCorner,
        part: Part::Corner,
        purpose: Purpose::CornerTest,
        change: Change::ForgetsHalf,
    },
    Slip {
        fault: Fault::WrongIndexAtCorner,
        part: Part::Corner,
        purpose: Purpose::CornerMove,
        change: Change::ReadsCrosswise,
    },
    // The diagonal step.
    Slip {
        fault: Fault::WrongStep,
        part: Part::Step,
        purpose: Purpose::Step,
        change: Change::AnyMove,
    },
    Slip {
        fault: Fault::NeverAdvances,
        part: Part::Step,
        purpose: Purpose::Advance,
        change: Change::Forgets,
    },
    Slip {
        fault: Fault::StepsFromWrongIndex,
        part: Part::Step,
        purpose: Purpose::Step,
        change: Change::ReadsCrosswise,
    },
    Slip {
        fault: Fault::StepsFromWrongIndex,
        part: Part::Step,
        purpose: Purpose::Advance,
        change: Change::ReadsCrosswise,
    },
    Slip {
        fault: Fault::StandsStillInOneCase,
        part: Part::Step,
        purpose: Purpose::Step,
        change: Change::InOneCase(-1),
    },
    Slip {
        fault: Fault::StepsBackInOneCase,
        part: Part::Step,
        purpose: Purpose::Step,
        change: Change::InOneCase(-2),
    },
    Slip {
        fault: Fault::StepsTwiceInOneCase,
        part: Part::Step,
        purpose: Purpose::Step,
        change: Change::InOneCase(1),
    },
];
