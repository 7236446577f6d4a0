//! The ways in which a slip can alter a program's clauses.
//!
//! A slip names a job and a `Change`. `variants` applies the change to the clauses with that job,
//! and gives the edits for each wrong program that results. A change that does not suit a clause
//! leaves it alone.

use crate::method::Orientation;
use crate::pseudocode::{
    Base, Instruction, Operator, Printing, Purpose, Statement, Storage, Test, Value, Variable, Wrap,
};
use crate::square::Offset;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    /// Shifts a value or a bound by so many cells in the direction of the method's step.
    Along(i64),
    /// The same, in a program that has several clauses for one half of the step.
    InOneCase(i64),
    /// A move that is a cell or two off, in its row, its column or both.
    AnyMove,
    /// An index that people mistake for the start: 0, 1, n, one off the middle and so on.
    AnyIndex,
    /// A wrap that ends so many cells in from the edge that was crossed.
    StaysAtEdge(i64),
    /// Makes the break from the filled cell, not from the last number.
    FromBlockedCell,
    /// Takes the remainder in another way.
    Wraps(Wrap),
    /// Leaves out an assignment, or a whole test.
    Forgets,
    /// Leaves out the second half of an `and`.
    ForgetsHalf,
    UsesOr,
    AddsElse,
    DropsElse,
    /// Uses the column's variable for the row's, or the reverse.
    ReadsCrosswise,
    SetsCrosswise,
    /// Tests for a filled cell with the indices as they are before they wrap.
    BeforeWrapping,
    /// Tests for a filled cell by another comparison, with another number.
    Compares(Operator, i64),
    /// These two alter the test `k % n == 0`.
    Divisor(Value),
    Remainder(i64),
    /// Adds to the loop's first and last numbers.
    Bounds(i64, i64),
    /// Ends the loop at another number.
    EndsAt(Base),
    /// Adds to the number that is stored.
    Adds(i64),
    Stores(Storage),
    Prints(Printing),
}

/// Clauses that replace those at the same indices.
pub(super) type Edits = Vec<(usize, Instruction)>;

/// The wrong programs that `change` can make of the clauses with this `job`.
pub(super) fn variants(
    change: Change,
    job: Purpose,
    program: &[Statement],
    method: Orientation,
) -> Vec<Edits> {
    let clauses = || {
        program
            .iter()
            .enumerate()
            .filter(move |(_, statement)| statement.job == job)
    };
    let each = |alter: &dyn Fn(Instruction) -> Option<Instruction>| -> Edits {
        let altered =
            clauses().filter_map(|(index, statement)| Some((index, alter(statement.clause)?)));
        altered
            .filter(|&(index, clause)| clause != program[index].clause)
            .collect()
    };
    let step = method.diagonal();
    match change {
        Change::AnyMove => near_misses()
            .filter_map(|by| moved(program, job, by))
            .collect(),
        Change::AnyIndex => {
            let set_to = |value: &Value| each(&|clause| with_value(clause, |_, _| Some(*value)));
            MISTAKEN_INDICES
                .iter()
                .map(set_to)
                .flat_map(alone_and_together)
                .collect()
        }
        Change::FromBlockedCell => {
            // A program that looks ahead has the blocked cell in variables of its own.
            let from_next = |variable: Variable, value: Value| {
                Some(Value {
                    base: Base::Of(variable),
                    ..value
                })
            };
            let edits = Some(each(&|clause| with_value(clause, from_next)))
                .filter(|edits| !edits.is_empty());
            edits
                .or_else(|| moved(program, job, step))
                .into_iter()
                .collect()
        }
        Change::InOneCase(_) if clauses().count() <= 3 => Vec::new(),
        Change::InOneCase(_) => each(&|clause| alter(change, clause, step))
            .into_iter()
            .map(|edit| vec![edit])
            .collect(),
        Change::Adds(_) => vec![each(&|clause| alter(change, clause, step))],
        _ => alone_and_together(each(&|clause| alter(change, clause, step))),
    }
}

const MISTAKEN_INDICES: [Value; 8] = [
    Base::HalfOrder.plus(1),
    Base::Zero.plus(1),
    Base::Zero.plus(0),
    Base::HalfOrder.plus(-1),
    Base::HalfOrder.plus(0),
    Base::Order.plus(-1),
    Base::Order.plus(0),
    Base::Zero.plus(-1),
];

/// People often make the same slip for the row and for the column.
fn alone_and_together(edits: Edits) -> Vec<Edits> {
    let mut variants: Vec<Edits> = edits.iter().map(|&edit| vec![edit]).collect();
    variants.extend((edits.len() > 1).then_some(edits));
    variants
}

fn near_misses() -> impl Iterator<Item = Offset> {
    const ERRORS: [i64; 9] = [0, 1, -1, 2, -2, 3, -3, 4, -4];
    let all = ERRORS
        .into_iter()
        .flat_map(|down| ERRORS.map(|right| Offset { down, right }));
    all.filter(|&by| {
        let is_near = by.down == 0 || by.right == 0 || by.down.abs().max(by.right.abs()) <= 2;
        is_near && by != Offset::default()
    })
}

/// The move with this `job`, ending `by` further on. `None` if the program has no clause to alter.
pub(super) fn moved(program: &[Statement], job: Purpose, by: Offset) -> Option<Edits> {
    let shift = |variable: Variable, value: Value| {
        Some(Value {
            plus: value.plus + component(by, variable),
            ..value
        })
        .filter(|&new| new != value)
    };
    let clauses = program
        .iter()
        .enumerate()
        .filter(|(_, statement)| statement.job == job);
    let edits: Edits = clauses
        .filter_map(|(index, statement)| Some((index, with_value(statement.clause, shift)?)))
        .collect();
    let alters = |is_row: bool| {
        edits
            .iter()
            .any(|&(_, clause)| variable_of(clause).map(Variable::is_row) == Some(is_row))
    };
    (alters(true) == (by.down != 0) && alters(false) == (by.right != 0) && !edits.is_empty())
        .then_some(edits)
}

fn component(offset: Offset, variable: Variable) -> i64 {
    if variable.is_row() {
        offset.down
    } else {
        offset.right
    }
}

/// The variable that a clause sets or tests.
pub(super) fn variable_of(clause: Instruction) -> Option<Variable> {
    match (clause, test_of(clause)) {
        (Instruction::Do(variable, _) | Instruction::Then(variable, _), _)
        | (_, Some(Test::Index(variable, ..))) => Some(variable),
        _ => None,
    }
}

fn test_of(clause: Instruction) -> Option<Test> {
    match clause {
        Instruction::If(test) | Instruction::ElseIf(test) | Instruction::And(test) => Some(test),
        _ => None,
    }
}

fn with_value(
    clause: Instruction,
    new: impl Fn(Variable, Value) -> Option<Value>,
) -> Option<Instruction> {
    match clause {
        Instruction::Do(variable, value) => Some(Instruction::Do(variable, new(variable, value)?)),
        Instruction::Then(variable, value) => {
            Some(Instruction::Then(variable, new(variable, value)?))
        }
        _ => None,
    }
}

/// The clause after a change to it alone, if the change applies to such a clause.
fn alter(change: Change, clause: Instruction, step: Offset) -> Option<Instruction> {
    let altered_test = || alter_test(change, test_of(clause)?, step);
    match (change, clause) {
        (Change::Forgets, Instruction::Do(..) | Instruction::Then(..)) => {
            Some(Instruction::Missing)
        }
        (Change::Forgets, Instruction::And(_)) => None,
        (Change::ForgetsHalf, Instruction::And(_)) => Some(Instruction::Missing),
        (Change::UsesOr, Instruction::And(test)) => Some(Instruction::Or(test)),
        (Change::AddsElse, Instruction::If(test)) => Some(Instruction::ElseIf(test)),
        (Change::DropsElse, Instruction::ElseIf(test)) => Some(Instruction::If(test)),
        (Change::SetsCrosswise, Instruction::Then(variable, value)) => {
            Some(Instruction::Then(variable.crosswise(), value))
        }
        (Change::Bounds(to_first, to_last), Instruction::For { first, last }) => {
            Some(Instruction::For {
                first: first + to_first,
                last: last.base.plus(to_last),
            })
        }
        (Change::EndsAt(base), Instruction::For { first, .. }) => Some(Instruction::For {
            first,
            last: base.plus(0),
        }),
        (Change::Adds(more), Instruction::Store(value)) => {
            Some(Instruction::Store(value.base.plus(value.plus + more)))
        }
        (Change::Stores(storage), Instruction::Declare(_)) => Some(Instruction::Declare(storage)),
        (Change::Prints(printing), Instruction::Print(_)) => Some(Instruction::Print(printing)),
        (_, Instruction::If(_)) => altered_test().map(Instruction::If),
        (_, Instruction::ElseIf(_)) => altered_test().map(Instruction::ElseIf),
        (_, Instruction::And(_)) => altered_test().map(Instruction::And),
        _ => with_value(clause, |variable, value| {
            alter_value(change, value, component(step, variable))
        }),
    }
}

/// `forward` is 1 or −1: the way that the method's step changes this value's variable.
fn alter_value(change: Change, value: Value, forward: i64) -> Option<Value> {
    match (change, value.base) {
        (Change::Along(cells) | Change::InOneCase(cells), _) => Some(Value {
            plus: value.plus + cells * forward,
            ..value
        }),
        (Change::StaysAtEdge(cells), _) if forward < 0 => Some(Base::Zero.plus(cells)),
        (Change::StaysAtEdge(cells), _) => Some(Base::Order.plus(-1 - cells)),
        (Change::Wraps(Wrap::Remainder), _) if value.plus >= 0 => None,
        (Change::Wraps(wrap), _) if value.wrap == Wrap::Modulo => Some(Value { wrap, ..value }),
        (Change::ReadsCrosswise, Base::Of(variable)) => Some(Value {
            base: Base::Of(variable.crosswise()),
            ..value
        }),
        _ => None,
    }
}

fn alter_test(change: Change, test: Test, step: Offset) -> Option<Test> {
    match (change, test) {
        (Change::Forgets, _) => Some(Test::Never),
        (Change::Along(_), Test::Index(variable, comparison, bound)) => Some(Test::Index(
            variable,
            comparison,
            alter_value(change, bound, component(step, variable))?,
        )),
        (Change::ReadsCrosswise, Test::Index(variable, comparison, bound)) => {
            Some(Test::Index(variable.crosswise(), comparison, bound))
        }
        (
            Change::ReadsCrosswise,
            Test::Holds {
                row,
                column,
                comparison,
                number,
            },
        ) => Some(Test::Holds {
            row: column,
            column: row,
            comparison,
            number,
        }),
        (
            Change::BeforeWrapping,
            Test::Holds {
                row,
                comparison,
                number,
                ..
            },
        ) if row.base == Base::Of(Variable::NextRow) => {
            let (row, column) = (
                Base::Of(Variable::Row).plus(step.down),
                Base::Of(Variable::Column).plus(step.right),
            );
            Some(Test::Holds {
                row,
                column,
                comparison,
                number,
            })
        }
        (Change::Compares(comparison, number), Test::Holds { row, column, .. }) => {
            Some(Test::Holds {
                row,
                column,
                comparison,
                number,
            })
        }
        (Change::Divisor(divisor), Test::Count { remainder, .. }) => {
            Some(Test::Count { divisor, remainder })
        }
        (Change::Remainder(remainder), Test::Count { divisor, .. }) => {
            Some(Test::Count { divisor, remainder })
        }
        _ => None,
    }
}
