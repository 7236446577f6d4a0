//! A small program that builds a square, as data.
//!
//! One model serves three ends. It is printed as the pseudocode of the code panel (`listing`). It
//! is run, which gives that panel its values (`machine`). And one clause of it is changed to see
//! whether the result prints a student's wrong square (`diagnose`).
//!
//! A program is a flat list of clauses. Those before `For` run once, and the others run for each
//! number k. Nothing nests: a `Then` belongs to the `If`, `ElseIf` or `Else` before it.

mod listing;
mod machine;
mod shapes;

pub(crate) use listing::{CodeLine, Ink, listing};
pub(crate) use machine::{Event, Halt, Machine, World};
pub(crate) use shapes::{ProgramStyle, any_walk};

pub(crate) type Program = Vec<Statement>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Statement {
    pub(crate) job: Purpose,
    pub(crate) clause: Instruction,
}

/// What a clause is there for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Array,
    Start,
    Loop,
    Store,
    Step,
    /// Makes the next cell, which was only looked at so far, the current one.
    Advance,
    EdgeTest,
    EdgeMove,
    FilledTest,
    BlockedMove,
    CornerTest,
    CornerMove,
    Print,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Instruction {
    Declare(Storage),
    For {
        first: i64,
        last: Value,
    },
    /// Puts the value into `a[r][c]`.
    Store(Value),
    Do(Variable, Value),
    If(Test),
    ElseIf(Test),
    And(Test),
    Or(Test),
    Else,
    Then(Variable, Value),
    /// Goes back to the top of the loop with the same k, as `continue` does in a `while` loop.
    ThenRetry,
    Print(Printing),
    /// A clause that the author forgot.
    Missing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variable {
    Row,
    Column,
    NextRow,
    NextColumn,
}

impl Variable {
    pub(crate) fn is_row(self) -> bool {
        matches!(self, Self::Row | Self::NextRow)
    }

    /// The column for a row, and the row for a column.
    pub(crate) fn crosswise(self) -> Self {
        match self {
            Self::Row => Self::Column,
            Self::Column => Self::Row,
            Self::NextRow => Self::NextColumn,
            Self::NextColumn => Self::NextRow,
        }
    }
}

/// `base + plus`, perhaps brought back into the square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Value {
    pub(crate) base: Base,
    pub(crate) plus: i64,
    pub(crate) wrap: Wrap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Base {
    Zero,
    Order,
    HalfOrder,
    OrderSquared,
    /// The loop's number, k.
    Count,
    Of(Variable),
}

impl Base {
    pub(crate) const fn plus(self, plus: i64) -> Value {
        Value {
            base: self,
            plus,
            wrap: Wrap::No,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wrap {
    No,
    /// The result is always from 0 to n − 1.
    Modulo,
    /// The `%` of C and Java, which leaves a negative number negative.
    Remainder,
    /// `% (n − 1)`.
    OneEarly,
    /// `% (n + 1)`.
    OneLate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    Index(Variable, Operator, Value),
    /// Compares `a[row][column]` with a number.
    Holds {
        row: Value,
        column: Value,
        comparison: Operator,
        number: i64,
    },
    /// `k % divisor == remainder`.
    Count {
        divisor: Value,
        remainder: i64,
    },
    /// A test that the author forgot, so that what depends on it never runs.
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Less,
    Greater,
    AtLeast,
    Equal,
    NotEqual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Storage {
    Cleared,
    /// Python's `[[0] * n] * n`.
    SharedRows,
    SignedBytes,
    UnsignedBytes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Printing {
    AsStored,
    Transposed,
    /// The array is filled from index 1 and printed from index 0.
    FilledFromOne,
    /// The array is filled from index 0 and printed from index 1.
    PrintedFromOne,
}
