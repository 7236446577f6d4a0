//! What the hints say about a program's own source, as data.

use std::sync::Arc;

use super::trace::FollowedRun;

pub(super) const MOST_FINDINGS: usize = 3;

/// A line of one of the program's files.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SourceLine {
    /// The file's name, as its author knows it.
    pub(crate) file: String,
    /// It counts from 1.
    pub(crate) line: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    pub(crate) place: SourceLine,
    pub(crate) kind: FindingKind,
    /// A sentence or two, safe to show.
    pub(crate) text: String,
    /// The lines of source that it is about, laid out with their marks and values, safe to show.
    pub(crate) excerpt: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum FindingKind {
    Edit,
    Build,
    Warning,
    Crash,
    Loop,
    Step,
}

/// A change to one whole line of the original.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Edit {
    pub(crate) place: SourceLine,
    pub(crate) before: String,
    /// It may hold several lines, or be empty.
    pub(crate) after: String,
}

/// What following a program has shown.
#[derive(Clone, Debug, Default)]
pub(crate) struct Followed {
    /// The surest first.
    pub(crate) findings: Vec<Finding>,
    /// The lines in which an edit is likeliest to help, the likeliest first.
    pub(crate) suspects: Vec<SourceLine>,
    /// Why the source could not be followed, as a sentence.
    pub(crate) why_not: Option<String>,
    /// The run that was followed, if the program builds squares.
    pub(crate) run: Option<Arc<FollowedRun>>,
}

/// Edits after which the program passes.
#[derive(Clone, Debug)]
pub(crate) struct Mend {
    pub(crate) edits: Vec<Edit>,
    /// One for each edit, which says why it is needed.
    pub(crate) findings: Vec<Finding>,
}

/// Why a program that fails gets no edit.
#[derive(Clone, Copy, Debug)]
pub(crate) enum NoFix {
    /// Every edit was tried.
    NoneFound,
    OutOfTime,
    TooLarge,
    /// It has a call that runs a command or deletes a file.
    Hazard,
}

/// In bytes. Of a larger program, too few edits could be tried in the time.
pub(super) const LARGEST_SOURCE_TO_MEND: usize = 32 << 10;

impl NoFix {
    pub(crate) fn sentence(self) -> String {
        match self {
            Self::NoneFound => "No edit or two was found that makes it pass.".into(),
            Self::OutOfTime => "The search for a fix ran out of time, and was given up.".into(),
            Self::TooLarge => format!(
                "No fix was looked for, since its source is longer than {} KiB.",
                LARGEST_SOURCE_TO_MEND >> 10
            ),
            Self::Hazard => "No fix was looked for, since it can run a command or delete a file, \
                 and an edited copy might do harm. Take that call out, and test it again."
                .into(),
        }
    }
}

/// How far the search for a mend has got.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MendingProgress {
    pub(crate) edits_tried: usize,
}
