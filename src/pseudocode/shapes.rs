//! The ways in which people write the method. All build the same square, but they fail
//! differently, so each is a program of its own. The comments are for the usual orientation.

use super::Instruction::{And, Do, Else, ElseIf, If, Store, Then, ThenRetry};
use super::Purpose::{
    Advance, BlockedMove, CornerMove, CornerTest, EdgeMove, EdgeTest, FilledTest, Start, Step,
};
use super::{
    Base, Instruction, Operator, Program, Purpose, Statement, Test, Value, Variable, Wrap,
};
use crate::square::{Cell, Direction, Offset};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProgramStyle {
    /// Place k, work out the next cell with `if`s, and go down in its stead if it is filled.
    LookAhead,
    /// The same, but the move down wraps too.
    LookAheadWrappingDown,
    /// The same, wrapping with `%`.
    LookAheadModulo,
    /// The same, with a test of its own for the corner.
    CornerFirst,
    /// Go down after every nth number, and wrap with `%`.
    Counting,
    /// The same, but the move down wraps too.
    CountingWrappingDown,
    /// The same, wrapping with `if`s.
    CountingWithTests,
    /// Step at once, and take the step back if it was a bad one.
    Undo,
    /// The same, but test the new cell again.
    UndoAndRetry,
    /// The same, with one chain of `else if`.
    UndoInOneChain,
    /// The same, wrapping with `%`.
    UndoModulo,
    /// A case for each rule, chosen before moving.
    Cases,
    /// Place 1, and then move before placing each number. The code panel teaches this one.
    MoveFirst,
}

type Clauses = Vec<(Purpose, Instruction)>;

const STORE: (Purpose, Instruction) = (Purpose::Store, Store(Base::Count.plus(0)));
const STORE_ONE: (Purpose, Instruction) = (Purpose::Store, Store(Base::Zero.plus(1)));
const EVERY_NTH: Test = Test::Count {
    divisor: Base::Order.plus(0),
    remainder: 0,
};
const ADVANCE: [(Purpose, Instruction); 2] = [
    (
        Advance,
        Do(Variable::Row, Base::Of(Variable::NextRow).plus(0)),
    ),
    (
        Advance,
        Do(Variable::Column, Base::Of(Variable::NextColumn).plus(0)),
    ),
];

impl ProgramStyle {
    pub(crate) const ALL: [Self; 13] = [
        Self::LookAhead,
        Self::LookAheadWrappingDown,
        Self::LookAheadModulo,
        Self::CornerFirst,
        Self::Counting,
        Self::CountingWrappingDown,
        Self::CountingWithTests,
        Self::Undo,
        Self::UndoAndRetry,
        Self::UndoInOneChain,
        Self::UndoModulo,
        Self::Cases,
        Self::MoveFirst,
    ];

    /// The program that starts at the `outward` edge and steps outward and `sideways`.
    pub(crate) fn program(self, outward: Direction, sideways: Direction) -> Program {
        let (up, right) = (Way(outward), Way(sideways));
        let start = vec![
            (Start, Do(up.index(), up.near_edge())),
            (Start, Do(right.index(), Base::HalfOrder.plus(0))),
        ];
        let body = match self {
            Self::LookAhead => look_ahead(up, right, Wrap::No),
            Self::LookAheadWrappingDown => look_ahead(up, right, Wrap::Modulo),
            Self::LookAheadModulo => look_ahead_modulo(up, right),
            Self::CornerFirst => corner_first(up, right),
            Self::Counting => counting(up, right, Wrap::Modulo, Wrap::No),
            Self::CountingWrappingDown => counting(up, right, Wrap::Modulo, Wrap::Modulo),
            Self::CountingWithTests => {
                let wraps = [up.wrap(If, up.index()), right.wrap(If, right.index())];
                [counting(up, right, Wrap::No, Wrap::No), wraps.concat()].concat()
            }
            Self::Undo => undo(up, right, If, None),
            Self::UndoAndRetry => undo(up, right, If, Some((BlockedMove, ThenRetry))),
            Self::UndoInOneChain => undo(up, right, ElseIf, None),
            Self::UndoModulo => undo_modulo(up, right),
            Self::Cases => cases(up, right),
            Self::MoveFirst => {
                return assemble([start, vec![STORE_ONE]].concat(), 2, move_first(up, right));
            }
        };
        assemble(start, 1, body)
    }
}

/// The program of a walk in which every move wraps.
pub(crate) fn any_walk(start: Cell, step: Offset, when_blocked: Offset) -> Program {
    use Variable::{Column, NextColumn, NextRow, Row};
    let moved = |from: Variable, by: i64| Value {
        wrap: Wrap::Modulo,
        ..Base::Of(from).plus(by)
    };
    let start = vec![
        (Start, Do(Row, Base::Zero.plus(start.row as i64))),
        (Start, Do(Column, Base::Zero.plus(start.column as i64))),
        STORE_ONE,
    ];
    let moves = vec![
        (Step, Do(NextRow, moved(Row, step.down))),
        (Step, Do(NextColumn, moved(Column, step.right))),
        (FilledTest, If(next_is_filled())),
        (BlockedMove, Then(NextRow, moved(Row, when_blocked.down))),
        (
            BlockedMove,
            Then(NextColumn, moved(Column, when_blocked.right)),
        ),
    ];
    assemble(start, 2, [moves, ADVANCE.into(), vec![STORE]].concat())
}

fn assemble(start: Clauses, first: i64, body: Clauses) -> Program {
    let each_number = (
        Purpose::Loop,
        Instruction::For {
            first,
            last: Base::OrderSquared.plus(0),
        },
    );
    let clauses = start.into_iter().chain([each_number]).chain(body);
    clauses
        .map(|(job, clause)| Statement { job, clause })
        .collect()
}

fn look_ahead(up: Way, right: Way, wrap_down: Wrap) -> Clauses {
    let look = vec![
        STORE,
        (Step, Do(up.next(), up.ahead(1))),
        (Step, Do(right.next(), right.ahead(1))),
    ];
    let wraps = [up.wrap(If, up.next()), right.wrap(If, right.next())].concat();
    [
        look,
        wraps,
        go_down_if_filled(up, right, wrap_down),
        ADVANCE.into(),
    ]
    .concat()
}

fn look_ahead_modulo(up: Way, right: Way) -> Clauses {
    let look = vec![
        STORE,
        (Step, Do(up.next(), up.ahead(1).with(Wrap::Modulo))),
        (Step, Do(right.next(), right.ahead(1).with(Wrap::Modulo))),
    ];
    [
        look,
        go_down_if_filled(up, right, Wrap::Modulo),
        ADVANCE.into(),
    ]
    .concat()
}

fn corner_first(up: Way, right: Way) -> Clauses {
    let clauses = vec![
        STORE,
        (Step, Do(up.next(), up.ahead(1).with(Wrap::Modulo))),
        (Step, Do(right.next(), right.ahead(1).with(Wrap::Modulo))),
        (CornerTest, If(up.is_at_edge())),
        (CornerTest, And(right.is_at_edge())),
        (CornerMove, Then(up.next(), up.ahead(-1))),
        (CornerMove, Then(right.next(), right.ahead(0))),
        (FilledTest, ElseIf(next_is_filled())),
        (
            BlockedMove,
            Then(up.next(), up.ahead(-1).with(Wrap::Modulo)),
        ),
        (BlockedMove, Then(right.next(), right.ahead(0))),
    ];
    [clauses, ADVANCE.into()].concat()
}

fn move_first(up: Way, right: Way) -> Clauses {
    let look = vec![
        (Step, Do(up.next(), up.ahead(1))),
        (Step, Do(right.next(), right.ahead(1))),
        (CornerTest, If(up.is_past(up.next()))),
        (CornerTest, And(right.is_past(right.next()))),
        (CornerMove, Then(up.next(), up.ahead(-1))),
        (CornerMove, Then(right.next(), right.ahead(0))),
    ];
    let wraps = [up.wrap(If, up.next()), right.wrap(If, right.next())].concat();
    [
        look,
        wraps,
        go_down_if_filled(up, right, Wrap::No),
        ADVANCE.into(),
        vec![STORE],
    ]
    .concat()
}

fn go_down_if_filled(up: Way, right: Way, wrap: Wrap) -> Clauses {
    vec![
        (FilledTest, If(next_is_filled())),
        (BlockedMove, Then(up.next(), up.ahead(-1).with(wrap))),
        (BlockedMove, Then(right.next(), right.ahead(0))),
    ]
}

fn counting(up: Way, right: Way, wrap: Wrap, wrap_down: Wrap) -> Clauses {
    vec![
        STORE,
        (FilledTest, If(EVERY_NTH)),
        (BlockedMove, Then(up.index(), up.ahead(-1).with(wrap_down))),
        (Step, Else),
        (Step, Then(up.index(), up.ahead(1).with(wrap))),
        (Step, Then(right.index(), right.ahead(1).with(wrap))),
    ]
}

/// `link` joins each test to the one before, and `last` ends the branch for a filled cell.
fn undo(
    up: Way,
    right: Way,
    link: fn(Test) -> Instruction,
    last: Option<(Purpose, Instruction)>,
) -> Clauses {
    let mut clauses = vec![
        (CornerTest, If(up.is_past(up.index()))),
        (CornerTest, And(right.is_past(right.index()))),
        (CornerMove, Then(up.index(), up.ahead(-2))),
        (CornerMove, Then(right.index(), right.ahead(-1))),
    ];
    clauses.extend(right.wrap(link, right.index()));
    clauses.extend(up.wrap(link, up.index()));
    clauses.extend([
        (FilledTest, link(is_filled(up, up.ahead(0), right.ahead(0)))),
        (BlockedMove, Then(up.index(), up.ahead(-2))),
        (BlockedMove, Then(right.index(), right.ahead(-1))),
    ]);
    clauses.extend(last);
    clauses.extend([
        STORE,
        (Step, Do(up.index(), up.ahead(1))),
        (Step, Do(right.index(), right.ahead(1))),
    ]);
    clauses
}

fn undo_modulo(up: Way, right: Way) -> Clauses {
    vec![
        STORE,
        (Step, Do(up.index(), up.ahead(1).with(Wrap::Modulo))),
        (Step, Do(right.index(), right.ahead(1).with(Wrap::Modulo))),
        (FilledTest, If(is_filled(up, up.ahead(0), right.ahead(0)))),
        (
            BlockedMove,
            Then(up.index(), up.ahead(-2).with(Wrap::Modulo)),
        ),
        (
            BlockedMove,
            Then(right.index(), right.ahead(-1).with(Wrap::Modulo)),
        ),
    ]
}

fn cases(up: Way, right: Way) -> Clauses {
    vec![
        STORE,
        (CornerTest, If(up.is_at_edge())),
        (CornerTest, And(right.is_at_edge())),
        (CornerMove, Then(up.index(), up.ahead(-1))),
        (EdgeTest, ElseIf(up.is_at_edge())),
        (EdgeMove, Then(up.index(), up.far_edge())),
        (Step, Then(right.index(), right.ahead(1))),
        (EdgeTest, ElseIf(right.is_at_edge())),
        (Step, Then(up.index(), up.ahead(1))),
        (EdgeMove, Then(right.index(), right.far_edge())),
        (
            FilledTest,
            ElseIf(is_filled(up, up.ahead(1), right.ahead(1))),
        ),
        (BlockedMove, Then(up.index(), up.ahead(-1))),
        (Step, Else),
        (Step, Then(up.index(), up.ahead(1))),
        (Step, Then(right.index(), right.ahead(1))),
    ]
}

/// `along` is the index for the way `up`, and `across` is the other one.
fn is_filled(up: Way, along: Value, across: Value) -> Test {
    let (row, column) = if up.0.is_vertical() {
        (along, across)
    } else {
        (across, along)
    };
    Test::Holds {
        row,
        column,
        comparison: Operator::NotEqual,
        number: 0,
    }
}

fn next_is_filled() -> Test {
    let [row, column] = [Variable::NextRow, Variable::NextColumn].map(|v| Base::Of(v).plus(0));
    is_filled(Way(Direction::Up), row, column)
}

impl Value {
    fn with(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }
}

/// One half of the diagonal step, as code sees it.
#[derive(Clone, Copy)]
struct Way(Direction);

impl Way {
    fn index(self) -> Variable {
        if self.0.is_vertical() {
            Variable::Row
        } else {
            Variable::Column
        }
    }

    fn next(self) -> Variable {
        if self.0.is_vertical() {
            Variable::NextRow
        } else {
            Variable::NextColumn
        }
    }

    fn counts_down(self) -> bool {
        matches!(self.0, Direction::Up | Direction::Left)
    }

    /// The index that lies so many cells this way.
    fn ahead(self, cells: i64) -> Value {
        Base::Of(self.index()).plus(if self.counts_down() { -cells } else { cells })
    }

    /// The last index this way.
    fn near_edge(self) -> Value {
        if self.counts_down() {
            Base::Zero.plus(0)
        } else {
            Base::Order.plus(-1)
        }
    }

    fn far_edge(self) -> Value {
        Self(self.0.opposite()).near_edge()
    }

    fn is_at_edge(self) -> Test {
        Test::Index(self.index(), Operator::Equal, self.near_edge())
    }

    fn is_past(self, variable: Variable) -> Test {
        if self.counts_down() {
            Test::Index(variable, Operator::Less, Base::Zero.plus(0))
        } else {
            Test::Index(variable, Operator::AtLeast, Base::Order.plus(0))
        }
    }

    fn wrap(self, link: fn(Test) -> Instruction, variable: Variable) -> Clauses {
        vec![
            (EdgeTest, link(self.is_past(variable))),
            (EdgeMove, Then(variable, self.far_edge())),
        ]
    }
}
