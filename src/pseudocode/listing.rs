//! A program as lines of pseudocode, each with what it did in one step.
//!
//! A line holds one or more clauses. The lines are broken where the right program's are, so that a
//! slip and its correction stand one above the other.

use std::fmt;
use std::ops::Range;

use super::{
    Base, Event, Instruction, Operator, Printing, Purpose, Statement, Storage, Test, Value,
    Variable, Wrap,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CodeLine {
    pub(crate) text: String,
    /// What the line worked out, such as `-1, 4`.
    pub(crate) values: String,
    pub(crate) ink: Ink,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    /// It did not run, or it is a test that did not hold.
    Idle,
    Ran,
    /// The student's program has this line, which is wrong.
    Slip,
    /// What belongs in place of the slip.
    Correction,
}

impl CodeLine {
    /// A line that ran if it has values.
    pub(crate) fn new(text: &str, values: Option<String>) -> Self {
        let ink = if values.is_some() {
            Ink::Ran
        } else {
            Ink::Idle
        };
        Self {
            text: text.into(),
            values: values.unwrap_or_default(),
            ink,
        }
    }
}

/// The lines of `program`, lit by the `events` of one step. Where it differs from the `right`
/// program, which has as many clauses, the right line follows the wrong one.
pub(crate) fn listing(
    program: &[Statement],
    right: &[Statement],
    events: &[(usize, Event)],
) -> Vec<CodeLine> {
    let mut lines = Vec::new();
    for (depth, clauses) in line_breaks(right) {
        let indent = "  ".repeat(depth);
        let on_this_line = events.iter().filter(|(index, _)| clauses.contains(index));
        let mut line = lit(on_this_line.map(|&(_, event)| event));
        line.text = format!("{indent}{}", text(&program[clauses.clone()]));
        if program[clauses.clone()] == right[clauses.clone()] {
            // The array and the printing are shown only if the slip is in them.
            let is_routine = matches!(right[clauses.start].job, Purpose::Array | Purpose::Print);
            lines.extend((!is_routine).then_some(line));
        } else {
            lines.push(CodeLine {
                ink: Ink::Slip,
                ..line
            });
            let text = format!("{indent}{}", text(&right[clauses]));
            lines.push(CodeLine {
                text,
                values: String::new(),
                ink: Ink::Correction,
            });
        }
    }
    lines
}

/// The depth of each line, and the clauses on it.
fn line_breaks(program: &[Statement]) -> Vec<(usize, Range<usize>)> {
    let is_then = |index: usize| {
        let clause = program.get(index).map(|statement| statement.clause);
        matches!(clause, Some(Instruction::Then(..) | Instruction::ThenRetry))
    };
    // Two moves that wrap would be too long for one line.
    let is_short = |value: Value| value.wrap == Wrap::No;
    let mut lines: Vec<(usize, Range<usize>)> = Vec::new();
    let mut depth = 0;
    for (index, statement) in program.iter().enumerate() {
        let before = program[index.saturating_sub(1)];
        let joins = match (before.clause, statement.clause) {
            (_, Instruction::And(_) | Instruction::Or(_)) => true,
            (Instruction::Do(_, first), Instruction::Do(..)) => {
                before.job == statement.job && is_short(first)
            }
            (Instruction::Then(_, first), Instruction::Then(..)) => is_short(first),
            (Instruction::If(_) | Instruction::ElseIf(_), Instruction::Then(..)) => {
                !is_then(index + 1)
            }
            _ => false,
        };
        match (lines.last_mut(), statement.job) {
            (Some((_, clauses)), _) if joins => clauses.end += 1,
            (_, Purpose::Print) => lines.push((0, index..index + 1)),
            _ => lines.push((depth + usize::from(is_then(index)), index..index + 1)),
        }
        depth += usize::from(statement.job == Purpose::Loop);
    }
    lines
}

fn text(statements: &[Statement]) -> String {
    let (mut condition, mut actions) = (String::new(), Vec::new());
    for statement in statements {
        match statement.clause {
            Instruction::If(Test::Never) | Instruction::ElseIf(Test::Never) => {
                return "(no such test)".into();
            }
            Instruction::If(test) => condition = format!("if {test}"),
            Instruction::ElseIf(test) => condition = format!("else if {test}"),
            Instruction::And(test) => condition += &format!(" and {test}"),
            Instruction::Or(test) => condition += &format!(" or {test}"),
            Instruction::Else => condition = "else".into(),
            Instruction::For { first, last } => condition = format!("for k = {first} to {last}"),
            Instruction::Do(variable, value) | Instruction::Then(variable, value) => {
                actions.push(format!("{variable} = {value}"));
            }
            Instruction::Store(value) => actions.push(format!("a[r][c] = {value}")),
            Instruction::ThenRetry => actions.push("test again".into()),
            Instruction::Declare(storage) => actions.push(storage.to_string()),
            Instruction::Print(printing) => actions.push(printing.to_string()),
            Instruction::Missing => {}
        }
    }
    match (condition.is_empty(), actions.join("; ")) {
        (true, actions) if actions.is_empty() => "(nothing)".into(),
        (true, actions) => actions,
        (false, actions) => format!("{condition}: {actions}").trim_end().into(),
    }
}

/// A line without its text, from the events on it.
fn lit(events: impl Iterator<Item = Event>) -> CodeLine {
    let (mut numbers, mut answer) = (Vec::new(), None);
    for event in events {
        match event {
            Event::Counted(k) => numbers.push(format!("k = {k}")),
            Event::Set(_, number) => numbers.push(number.to_string()),
            Event::Stored(place, _) => numbers.push(format!("a[{}][{}]", place.row, place.column)),
            Event::Tested(holds) => answer = Some(holds),
        }
    }
    let (values, ink) = match answer {
        _ if !numbers.is_empty() => (numbers.join(", "), Ink::Ran),
        Some(true) => ("yes".into(), Ink::Ran),
        Some(false) => ("no".into(), Ink::Idle),
        None => (String::new(), Ink::Idle),
    };
    CodeLine {
        text: String::new(),
        values,
        ink,
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Row => "r",
            Self::Column => "c",
            Self::NextRow => "nr",
            Self::NextColumn => "nc",
        })
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let base = match self.base {
            Base::Zero => return self.plus.fmt(f),
            Base::Order => "n".into(),
            Base::HalfOrder => "n / 2".into(),
            Base::OrderSquared => "n * n".into(),
            Base::Count => "k".into(),
            Base::Of(variable) => variable.to_string(),
        };
        let sum = match self.plus {
            0 => return f.write_str(&base),
            ..0 => format!("{base} - {}", -self.plus),
            1.. => format!("{base} + {}", self.plus),
        };
        match self.wrap {
            Wrap::No => f.write_str(&sum),
            Wrap::Modulo if self.plus < 0 => write!(f, "({sum} + n) % n"),
            Wrap::Modulo | Wrap::Remainder => write!(f, "({sum}) % n"),
            Wrap::OneEarly => write!(f, "({sum}) % (n - 1)"),
            Wrap::OneLate => write!(f, "({sum}) % (n + 1)"),
        }
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Index(variable, comparison, bound) => {
                write!(f, "{variable} {comparison} {bound}")
            }
            Self::Holds {
                row,
                column,
                comparison,
                number,
            } => match (comparison, number) {
                (Operator::NotEqual, 0) => write!(f, "a[{row}][{column}] is filled"),
                (Operator::Equal, 0) => write!(f, "a[{row}][{column}] is empty"),
                _ => write!(f, "a[{row}][{column}] {comparison} {number}"),
            },
            Self::Count { divisor, remainder }
                if divisor.base != Base::Zero && divisor.plus != 0 =>
            {
                write!(f, "k % ({divisor}) == {remainder}")
            }
            Self::Count { divisor, remainder } => write!(f, "k % {divisor} == {remainder}"),
            Self::Never => f.write_str("never"),
        }
    }
}

impl fmt::Display for Operator {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Less => "<",
            Self::Greater => ">",
            Self::AtLeast => ">=",
            Self::Equal => "==",
            Self::NotEqual => "!=",
        })
    }
}

impl fmt::Display for Storage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Cleared => "a = n rows of n zeros",
            Self::SharedRows => "a = one row, n times",
            Self::SignedBytes | Self::UnsignedBytes => "a = n rows of n bytes",
        })
    }
}

impl fmt::Display for Printing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::AsStored => "print each a[r][c]",
            Self::Transposed => "print each a[c][r]",
            Self::FilledFromOne => "print each a[r - 1][c - 1]",
            Self::PrintedFromOne => "print each a[r + 1][c + 1]",
        })
    }
}
