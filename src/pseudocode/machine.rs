//! Runs the clauses of a program.
//!
//! The machine holds the variables. The array belongs to a [`World`], because the code panel
//! answers from formulas, and the search for a cause from a model of a real program's memory.

use std::ops::Range;

use super::{Base, Instruction, Operator, Statement, Test, Value, Variable, Wrap};
use crate::square::Place;

pub(crate) trait World {
    fn read(&mut self, place: Place) -> Result<i64, Halt>;
    fn write(&mut self, place: Place, number: i64) -> Result<(), Halt>;
    /// Hears what the clause at `index` did.
    fn notice(&mut self, index: usize, event: Event);
}

/// The run is over: the program crashed or hangs, or the world has seen enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Halt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Counted(i64),
    Tested(bool),
    Set(Variable, i64),
    Stored(Place, i64),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Machine {
    n: i64,
    k: i64,
    variables: [i64; 4],
}

impl Machine {
    /// A machine whose row and column are those of `place`.
    pub(crate) fn new(n: usize, place: Place) -> Self {
        Self {
            n: n as i64,
            k: 0,
            variables: [place.row, place.column, place.row, place.column],
        }
    }

    /// The index of the program's `For`.
    pub(crate) fn loop_index(program: &[Statement]) -> usize {
        let is_loop = |statement: &Statement| matches!(statement.clause, Instruction::For { .. });
        program.iter().position(is_loop).unwrap_or(0)
    }

    pub(crate) fn run(
        &mut self,
        program: &[Statement],
        world: &mut impl World,
    ) -> Result<(), Halt> {
        let at = Self::loop_index(program);
        self.run_clauses(program, 0..at, world)?;
        if let Instruction::For { first, last } = program[at].clause {
            for k in first..=self.value(last) {
                self.run_pass(program, at, k, world)?;
            }
        }
        Ok(())
    }

    /// Goes once through the loop that starts at `loop_index`.
    pub(crate) fn run_pass(
        &mut self,
        program: &[Statement],
        loop_index: usize,
        k: i64,
        world: &mut impl World,
    ) -> Result<(), Halt> {
        self.k = k;
        world.notice(loop_index, Event::Counted(k));
        self.run_clauses(program, loop_index + 1..program.len(), world)
    }

    pub(crate) fn run_clauses(
        &mut self,
        program: &[Statement],
        indices: Range<usize>,
        world: &mut impl World,
    ) -> Result<(), Halt> {
        // Whether this branch is being taken, and whether an earlier one of its chain was.
        let (mut is_taken, mut is_settled) = (false, false);
        let (mut index, mut retries) = (indices.start, 0);
        while index < indices.end {
            let clause = program[index].clause;
            match clause {
                Instruction::If(_) => (is_taken, is_settled) = (false, false),
                Instruction::ElseIf(_) | Instruction::Else => {
                    (is_taken, is_settled) = (false, is_settled || is_taken);
                }
                _ => {}
            }
            match clause {
                Instruction::If(test) | Instruction::ElseIf(test) | Instruction::Or(test)
                    if !is_settled && !is_taken =>
                {
                    is_taken = self.test(test, index, world)?;
                }
                Instruction::And(test) if is_taken => is_taken = self.test(test, index, world)?,
                Instruction::Else if !is_settled => {
                    is_taken = true;
                    world.notice(index, Event::Tested(true));
                }
                Instruction::Do(variable, value) => self.set(variable, value, index, world),
                Instruction::Then(variable, value) if is_taken => {
                    self.set(variable, value, index, world)
                }
                Instruction::ThenRetry if is_taken && retries > 2 * self.n => return Err(Halt),
                Instruction::ThenRetry if is_taken => {
                    (index, retries) = (indices.start, retries + 1);
                    continue;
                }
                Instruction::Store(value) => {
                    let [row, column, ..] = self.variables;
                    let (place, number) = (Place { row, column }, self.value(value));
                    world.write(place, number)?;
                    world.notice(index, Event::Stored(place, number));
                }
                _ => {}
            }
            index += 1;
        }
        Ok(())
    }

    fn set(&mut self, variable: Variable, value: Value, index: usize, world: &mut impl World) {
        let number = self.value(value);
        self.variables[variable as usize] = number;
        world.notice(index, Event::Set(variable, number));
    }

    fn test(&self, test: Test, index: usize, world: &mut impl World) -> Result<bool, Halt> {
        let holds = match test {
            Test::Index(variable, comparison, bound) => {
                comparison.holds(self.variables[variable as usize], self.value(bound))
            }
            Test::Holds {
                row,
                column,
                comparison,
                number,
            } => {
                let place = Place {
                    row: self.value(row),
                    column: self.value(column),
                };
                comparison.holds(world.read(place)?, number)
            }
            Test::Count { divisor, remainder } => {
                self.k.checked_rem(self.value(divisor)).ok_or(Halt)? == remainder
            }
            Test::Never => false,
        };
        world.notice(index, Event::Tested(holds));
        Ok(holds)
    }

    pub(crate) fn value(&self, value: Value) -> i64 {
        let base = match value.base {
            Base::Zero => 0,
            Base::Order => self.n,
            Base::HalfOrder => self.n / 2,
            Base::OrderSquared => self.n * self.n,
            Base::Count => self.k,
            Base::Of(variable) => self.variables[variable as usize],
        };
        let sum = base + value.plus;
        match value.wrap {
            Wrap::No => sum,
            Wrap::Modulo => sum.rem_euclid(self.n),
            Wrap::Remainder => sum % self.n,
            Wrap::OneEarly => sum.rem_euclid((self.n - 1).max(1)),
            Wrap::OneLate => sum.rem_euclid(self.n + 1),
        }
    }
}

impl Operator {
    fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Less => left < right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
            Self::Equal => left == right,
            Self::NotEqual => left != right,
        }
    }
}
