//! A program's variables, and which of them a name means at a given place.

use super::parsed_file::SourceSpan;

pub(crate) type VariableId = usize;

#[derive(Clone, Debug)]
pub(crate) struct LoggedVariable {
    pub(crate) name: String,
    /// Its declarator, or in Python the first assignment to it.
    pub(crate) declared: SourceSpan,
    /// `None` for a field or a global, which any file may use.
    pub(crate) scope: Option<SourceSpan>,
    pub(crate) holds: Holding,
    pub(crate) parameter: Option<Parameter>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holding {
    Whole,
    /// A fraction, or whatever Python puts there.
    AnyNumber,
    /// `int &row`.
    Reference,
    /// `int *row`, which may also be an array.
    Pointer,
    /// An array of C or C++ that starts with whatever was in its memory.
    UnclearedArray,
    /// `vector<int> cells` as a parameter in C++.
    CopiedArgument,
    /// `const int MAX = 9;` or `#define MAX 9`.
    Constant(i64),
    Other,
}

#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub(crate) function: String,
    /// It counts from 0, and leaves out Python's `self`.
    pub(crate) position: usize,
}

impl LoggedVariable {
    pub(crate) fn is_number(&self) -> bool {
        matches!(
            self.holds,
            Holding::Whole | Holding::AnyNumber | Holding::Reference
        )
    }

    /// Whether a change to it changes another variable.
    pub(crate) fn is_alias(&self) -> bool {
        matches!(self.holds, Holding::Reference | Holding::Pointer)
    }
}

/// The variable that `name` means at `place`: the one of the innermost scope.
pub(super) fn resolve(
    variables: &[LoggedVariable],
    name: &str,
    place: &SourceSpan,
) -> Option<VariableId> {
    let mut best = resolve_field(variables, name);
    let mut smallest_scope = usize::MAX;
    for (id, variable) in variables.iter().enumerate() {
        if let Some(scope) = &variable.scope
            && variable.name == name
            && scope.contains(place)
            && scope.bytes.len() < smallest_scope
        {
            best = Some(id);
            smallest_scope = scope.bytes.len();
        }
    }
    best
}

/// The field or the global of that name.
pub(super) fn resolve_field(variables: &[LoggedVariable], name: &str) -> Option<VariableId> {
    variables
        .iter()
        .position(|variable| variable.scope.is_none() && variable.name == name)
}
