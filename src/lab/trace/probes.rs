//! The places in a program at which its copy logs a value, as data.
//!
//! A *probe* is one such place. Its number is its position in the list, and each line of the log
//! starts with that number.

use std::ops::Range;

use super::variables::{LoggedVariable, VariableId};
use crate::lab::source::syntax::{Node, line_of};

pub(super) type ProbeId = usize;

/// A stretch of one of the project's files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct SourceSpan {
    /// The file's position in the project.
    pub(super) file: usize,
    /// The line on which it starts.
    pub(super) line: usize,
    pub(super) bytes: Range<usize>,
}

impl SourceSpan {
    pub(super) fn of(node: Node, file: usize) -> Self {
        Self {
            file,
            line: line_of(node),
            bytes: node.byte_range(),
        }
    }

    pub(super) fn contains(&self, other: &Self) -> bool {
        self.file == other.file
            && self.bytes.start <= other.bytes.start
            && other.bytes.end <= self.bytes.end
    }
}

#[derive(Clone, Debug)]
pub(super) struct Probe {
    pub(super) kind: ProbeKind,
    /// What to point at.
    pub(super) stretch: SourceSpan,
    /// The expression that its value comes from.
    pub(super) formula: SourceSpan,
    /// What has the value, as the student wrote it: `row`, `row < 0`, or `square` for a cell.
    pub(super) name: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum ProbeKind {
    /// The test of an `if`. It *governs* the whole statement.
    Branch {
        governs: SourceSpan,
    },
    /// The test of a loop.
    Loop {
        governs: SourceSpan,
    },
    /// A variable is read.
    Get(VariableId),
    /// A variable gets a value.
    Set(VariableId, Update),
    Return,
    /// The size of the array or row that is about to be indexed.
    Size,
    Index {
        size: ProbeId,
    },
    /// An element is read.
    Load(Element),
    /// An element gets a value.
    Store(Element, Update),
}

/// How a variable or an element gets its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Update {
    /// `row = next`.
    Copy,
    /// `row = n - 1`.
    Formula,
    /// A parameter gets it from a call.
    Argument,
    /// `sum += cell` or `sum = sum + cell`.
    Addition,
    /// `row -= 2` or `--row`.
    Change,
    /// `row++` or `row--`. What is logged is the old value, to which this must be added.
    Afterwards(i64),
}

impl Update {
    pub(super) fn uses_old_value(self) -> bool {
        matches!(self, Self::Addition | Self::Change | Self::Afterwards(_))
    }
}

/// An element of an array, as the source names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Element {
    pub(super) array: Option<VariableId>,
    /// The row comes before the column.
    pub(super) indices: Vec<ProbeId>,
}

/// All that is known of a program before it runs.
#[derive(Debug, Default)]
pub(super) struct ProbeMap {
    pub(super) probes: Vec<Probe>,
    pub(super) variables: Vec<LoggedVariable>,
    /// The statements that print.
    pub(super) prints: Vec<SourceSpan>,
}

impl Probe {
    pub(super) fn governs(&self) -> Option<&SourceSpan> {
        match &self.kind {
            ProbeKind::Branch { governs } | ProbeKind::Loop { governs } => Some(governs),
            _ => None,
        }
    }

    pub(super) fn is_loop(&self) -> bool {
        matches!(self.kind, ProbeKind::Loop { .. })
    }

    pub(super) fn is_branch(&self) -> bool {
        matches!(self.kind, ProbeKind::Branch { .. })
    }

    pub(super) fn update(&self) -> Option<Update> {
        match self.kind {
            ProbeKind::Set(_, update) | ProbeKind::Store(_, update) => Some(update),
            _ => None,
        }
    }

    pub(super) fn variable_set(&self) -> Option<VariableId> {
        match self.kind {
            ProbeKind::Set(variable, _) => Some(variable),
            _ => None,
        }
    }

    pub(super) fn element(&self) -> Option<&Element> {
        match &self.kind {
            ProbeKind::Load(element) | ProbeKind::Store(element, _) => Some(element),
            _ => None,
        }
    }
}

impl ProbeMap {
    /// Whether another variable of the same name could be used where this one is declared.
    pub(super) fn is_second_of_its_name(&self, variable: &LoggedVariable) -> bool {
        self.variables.iter().any(|other| {
            let is_in_reach = other
                .scope
                .as_ref()
                .is_none_or(|scope| scope.contains(&variable.declared));
            other.name == variable.name && other.declared != variable.declared && is_in_reach
        })
    }

    /// The tests that decide whether `inner` runs, from the inside out.
    pub(super) fn tests_around(&self, inner: ProbeId) -> Vec<ProbeId> {
        let stretch = &self.probes[inner].stretch;
        let mut tests = Vec::new();
        for (id, probe) in self.probes.iter().enumerate() {
            let is_around = probe.governs().is_some_and(|all| all.contains(stretch));
            if is_around && !probe.stretch.contains(stretch) {
                tests.push(id);
            }
        }
        tests.sort_by_key(|&id| self.probes[id].governs().map(|all| all.bytes.len()));
        tests
    }

    /// The `if` that `inner` stands right in.
    pub(super) fn branch_around(&self, inner: ProbeId) -> Option<ProbeId> {
        let nearest = *self.tests_around(inner).first()?;
        if self.probes[nearest].is_branch() {
            Some(nearest)
        } else {
            None
        }
    }

    /// From the inside out.
    pub(super) fn loops_around(&self, inner: ProbeId) -> Vec<ProbeId> {
        let mut tests = self.tests_around(inner);
        tests.retain(|&test| self.probes[test].is_loop());
        tests
    }
}
