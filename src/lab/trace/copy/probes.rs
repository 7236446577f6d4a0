//! The places in a program at which its copy logs a value, as data.
//!
//! A *probe* is one such place. Its number is its position in the list, and each line of the log
//! starts with that number.

use super::parsed_file::SourceSpan;
use super::variables::{LoggedVariable, VariableId, resolve};

pub(crate) type ProbeId = usize;

#[derive(Clone, Debug)]
pub(crate) struct Probe {
    pub(crate) kind: ProbeKind,
    /// What to point at.
    pub(crate) span: SourceSpan,
    /// The expression that its value comes from.
    pub(crate) formula: SourceSpan,
    /// What has the value, as the student wrote it: `row`, `row < 0`, or `square` for a cell.
    pub(crate) name: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ProbeKind {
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
pub(crate) enum Update {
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
    pub(crate) fn uses_old_value(self) -> bool {
        matches!(self, Self::Addition | Self::Change | Self::Afterwards(_))
    }
}

/// An element of an array, as the source names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Element {
    pub(crate) array: Option<VariableId>,
    /// The row comes before the column.
    pub(crate) indices: Vec<ProbeId>,
}

/// All that is known of a program before it runs.
#[derive(Debug, Default)]
pub(crate) struct ProbeMap {
    pub(crate) probes: Vec<Probe>,
    pub(crate) variables: Vec<LoggedVariable>,
    /// The statements that print.
    pub(crate) prints: Vec<SourceSpan>,
}

impl Probe {
    /// The `if` or the loop whose test this is.
    pub(crate) fn governs(&self) -> Option<&SourceSpan> {
        match &self.kind {
            ProbeKind::Branch { governs } | ProbeKind::Loop { governs } => Some(governs),
            _ => None,
        }
    }

    pub(crate) fn is_test(&self) -> bool {
        self.governs().is_some()
    }

    /// Whether it is the test of a statement that has `span` in it.
    pub(crate) fn is_around(&self, span: &SourceSpan) -> bool {
        self.governs()
            .is_some_and(|statement| statement.contains(span))
    }

    pub(crate) fn is_loop(&self) -> bool {
        matches!(self.kind, ProbeKind::Loop { .. })
    }

    pub(crate) fn is_branch(&self) -> bool {
        matches!(self.kind, ProbeKind::Branch { .. })
    }

    pub(crate) fn update(&self) -> Option<Update> {
        match self.kind {
            ProbeKind::Set(_, update) | ProbeKind::Store(_, update) => Some(update),
            _ => None,
        }
    }

    pub(crate) fn variable_set(&self) -> Option<VariableId> {
        match self.kind {
            ProbeKind::Set(variable, _) => Some(variable),
            _ => None,
        }
    }

    pub(crate) fn element(&self) -> Option<&Element> {
        match &self.kind {
            ProbeKind::Load(element) | ProbeKind::Store(element, _) => Some(element),
            _ => None,
        }
    }
}

impl ProbeMap {
    /// The variable that `name` means at `place`.
    pub(crate) fn variable_at(&self, name: &str, place: &SourceSpan) -> Option<&LoggedVariable> {
        Some(&self.variables[resolve(&self.variables, name, place)?])
    }

    /// Whether another variable of the same name could be used where this one is declared.
    pub(crate) fn is_second_of_its_name(&self, variable: &LoggedVariable) -> bool {
        for other in &self.variables {
            let is_a_namesake = other.name == variable.name && other.declared != variable.declared;
            let is_in_reach = match &other.scope {
                Some(scope) => scope.contains(&variable.declared),
                None => true,
            };
            if is_a_namesake && is_in_reach {
                return true;
            }
        }
        false
    }

    /// The tests that `span` is a part of, as `row` is of `row < 0`.
    pub(crate) fn tests_containing(&self, span: &SourceSpan) -> Vec<&Probe> {
        let mut tests = Vec::new();
        for probe in &self.probes {
            if probe.is_test() && probe.span.contains(span) {
                tests.push(probe);
            }
        }
        tests
    }

    /// The tests that decide whether `inner` runs, from the inside out.
    pub(crate) fn tests_around(&self, inner: ProbeId) -> Vec<ProbeId> {
        let span = &self.probes[inner].span;
        let mut tests = Vec::new();
        for (id, probe) in self.probes.iter().enumerate() {
            let is_part_of_the_test = probe.span.contains(span);
            if probe.is_around(span) && !is_part_of_the_test {
                tests.push(id);
            }
        }
        tests.sort_by_key(|&test| self.bytes_governed(test));
        tests
    }

    fn bytes_governed(&self, test: ProbeId) -> usize {
        match self.probes[test].governs() {
            Some(statement) => statement.bytes.len(),
            None => 0,
        }
    }

    /// The `if` that `inner` stands right in.
    pub(crate) fn branch_around(&self, inner: ProbeId) -> Option<ProbeId> {
        let nearest = *self.tests_around(inner).first()?;
        if self.probes[nearest].is_branch() {
            Some(nearest)
        } else {
            None
        }
    }

    /// From the inside out.
    pub(crate) fn loops_around(&self, inner: ProbeId) -> Vec<ProbeId> {
        let mut tests = self.tests_around(inner);
        tests.retain(|&test| self.probes[test].is_loop());
        tests
    }
}
