//! What the hints say about a program's own source, as data. `feedback/findings.rs` words it.
//!
//! A finding is a fact about one run, or about the source itself. The text in it is the student's own,
//! and has yet to be escaped.

use std::ops::Range;
use std::sync::Arc;

use crate::diagnose::Part;
use crate::method::{Placement, Siamese};
use crate::recording::{Recording, RunEnd};
use crate::square::{Line, Place};

pub(crate) const MOST_FINDINGS: usize = 3;

/// A line of one of the program's files.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub(crate) struct SourceLine {
    /// The file's name, as its author knows it.
    pub(crate) file: String,
    /// It counts from 1.
    pub(crate) line: usize,
}

/// A change to one whole line of the original.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Edit {
    #[serde(flatten)]
    pub(crate) place: SourceLine,
    pub(crate) before: String,
    /// It may hold several lines, or be empty.
    pub(crate) after: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) place: SourceLine,
    pub(super) fact: Fact,
    /// What the line at `place` has to do with the fact, if that is not where the fact shows.
    pub(super) blame: Option<Blame>,
    /// The code to point at. The first is at `place`.
    pub(super) marks: Vec<Mark>,
}

#[derive(Clone, Debug)]
pub(super) enum Fact {
    /// A part of a fix: the sentence of a rewrite, and each line that it changes.
    Edits(String, Vec<Edit>),
    /// The lines of the compiler's first error, and any advice on it. Both are safe to show.
    CompilerError(Vec<String>, Option<String>),
    Lint(Lint),

    /// Java or Python stops with this diagnostic.
    Crash(String),
    /// C or C++ crashes as it uses this element.
    BadMemory(String),
    /// It crashes after this test has found that there is no file.
    GoesOnWithoutAFile,
    /// An index, its array or row, and the size of that unless it is a pointer.
    IndexOutside(Named, String, Option<i64>),
    FractionAsIndex(Named),
    /// An array or row, its size, and the order.
    ArrayTooSmall(String, i64, usize),
    /// Two rows that are one, and whether the language is Python.
    SharedRows([String; 2], bool),
    UnclearedCell(String),
    UnsetVariable(String),
    /// `==` or `!=` finds two `Integer`s to differ, though both hold this number.
    ComparesObjects(String, i64),

    /// These are what the loop's test reads.
    StuckLoop(Vec<String>),
    /// This code would change the test of a stuck loop, and stands outside that loop.
    CountsOutside(String),
    /// The loop ends after so many writes, with so many cells to fill.
    TooFewWrites(usize, usize),
    /// The loop goes on after so many cells are full.
    TooManyWrites(usize),
    /// The number that is written, and the right one.
    WrongNumber(i64, u64),
    /// The element that is written, and the right one.
    WrongCell([String; 2], Siamese, Placement),

    /// This array is right, but only zeros are printed. It may be a parameter that is a copy.
    PrintsZeros(String, bool),
    /// The array is right, but so many of its rows and columns are printed.
    PrintsOtherCells(usize, usize),
    /// The array is right, but the output is another square.
    PrintsOtherNumbers,
    PrintsNoSquare,

    /// A cell, and the number that the square has there.
    MisreadSquare(Named, i64),
    /// A sum goes on after this line, to so many terms.
    SumNotReset(Named, Line, usize),
    /// A sum has only so many cells of this line.
    SumStopsShort(String, Line, usize),
    /// A value is compared with this sum of every line, and differs.
    NotTheSum(Named, i64),
    /// The line that is added up twice, and the wrong one that is not added up at all.
    LineAddedTwice(Line, Line),
    /// A loop returns as soon as one line has the right sum.
    ReturnsAtARightSum,
    /// This flag gets its old value back after a wrong sum has turned it.
    FlagOverwritten(Named),
    /// One comparison finds a wrong sum, and the one that this operator joins it to overrules it.
    DifferenceOverruled(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Lint {
    /// It holds the operator that was meant.
    AssignsInATest(&'static str),
    UnusedComparison,
    ChainedComparison,
    EmptyBody,
    MissingBraces,
    /// A loop counts with this variable, as does one around it.
    CounterReused(String),
    ReturnsInTheFirstRound,
    UnusedNamesake(String),
    CaretForPower,
    PlusAfterEquals,
    StepUndone,
    ReadsIntoACopy(String),
    NotCalled(String),
    ResultUnused(String),
    FallsThrough,
    /// An earlier test of the same `if`, which is this, holds whenever this one does.
    NeverReached(String),
}

/// Why a line is named for a wrong value that shows elsewhere.
#[derive(Clone, Debug)]
pub(super) enum Blame {
    Lint(Lint),
    Computed(Named),
    /// A test has this result, so this code runs.
    Decided(bool, String),
    /// A test has this result, so a step is taken in place of the break move.
    Steps(bool),
    /// Code that would have wrapped the index, and the test and result that kept it from running.
    Skipped(String, String, bool),
    /// The right value goes to a parameter, which nothing reads.
    SetsACopy(Named),
    /// The break move starts from a saved position, and not from this one of the last write.
    SavesAnother(Named, i64),
    /// The break move is one line, which leaves this index as the step made it.
    NotBroughtBack(Named),
    /// The row and the column of the write are both this.
    SameIndex(String),
    NoTest,
}

/// `row` and `2`, or `square[0][1]` and `1`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Named {
    pub(super) name: String,
    pub(super) value: String,
}

/// A piece of a line to point at, and what happened there.
#[derive(Clone, Debug)]
pub(super) struct Mark {
    pub(super) place: SourceLine,
    /// The text of that line.
    pub(super) line: String,
    /// `None` is for all of the line.
    pub(super) bytes: Option<Range<usize>>,
    pub(super) remark: Remark,
}

#[derive(Clone, Debug)]
pub(super) enum Remark {
    None,
    Is(String),
    /// The result of a test, and the values that it read.
    Tested(bool, Vec<Named>),
    /// What an assignment set, and the values that it read.
    Set(Named, Vec<Named>),
    MadeHere,
    NotRun,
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

impl Finding {
    /// There must be at least one mark.
    pub(super) fn new(fact: Fact, marks: Vec<Mark>) -> Self {
        Self {
            place: marks[0].place.clone(),
            fact,
            blame: None,
            marks,
        }
    }

    pub(super) fn without_marks(place: SourceLine, fact: Fact) -> Self {
        Self {
            place,
            fact,
            blame: None,
            marks: Vec::new(),
        }
    }

    pub(crate) fn edits(&self) -> &[Edit] {
        match &self.fact {
            Fact::Edits(_, edits) => edits,
            _ => &[],
        }
    }

    /// Only edits can have more than one.
    pub(crate) fn places(&self) -> Vec<&SourceLine> {
        let others = self.edits().iter().skip(1).map(|edit| &edit.place);
        [&self.place].into_iter().chain(others).collect()
    }

    /// Whether a right line can come to this through the fault of another.
    pub(super) fn is_a_symptom(&self) -> bool {
        use Fact::*;
        match self.fact {
            _ if self.blame.is_some() => false,
            Crash(_) | BadMemory(_) | IndexOutside(..) | PrintsOtherNumbers => true,
            StuckLoop(_) | TooFewWrites(..) | TooManyWrites(_) => true,
            PrintsZeros(_, is_a_copy) => !is_a_copy,
            _ => false,
        }
    }

    pub(super) fn has_a_lint(&self) -> bool {
        matches!(self.fact, Fact::Lint(_)) || matches!(self.blame, Some(Blame::Lint(_)))
    }

    pub(crate) fn kind(&self) -> FindingKind {
        use Fact::*;
        match self.fact {
            Edits(..) => FindingKind::Edit,
            CompilerError(..) => FindingKind::Build,
            Lint(_) => FindingKind::Warning,
            Crash(_) | BadMemory(_) | GoesOnWithoutAFile | ArrayTooSmall(..) => FindingKind::Crash,
            IndexOutside(..) | FractionAsIndex(_) => FindingKind::Crash,
            StuckLoop(_) | CountsOutside(_) => FindingKind::Loop,
            TooFewWrites(..) | TooManyWrites(_) => FindingKind::Loop,
            _ => FindingKind::Step,
        }
    }
}

/// What tracing a program has shown.
#[derive(Clone, Debug, Default)]
pub(crate) struct Traced {
    /// The surest first.
    pub(crate) findings: Vec<Finding>,
    /// The lines in which an edit is likeliest to help, the likeliest first.
    pub(crate) suspects: Vec<SourceLine>,
    /// Why the source could not be traced, as a sentence.
    pub(crate) why_not: Option<String>,
    /// The run that was traced, if the program builds squares.
    pub(crate) run: Option<TracedRun>,
}

#[derive(Clone, Debug)]
pub(crate) struct TracedRun {
    pub(crate) recording: Arc<Recording>,
    /// The orientation that it is closest to. `None` if it is not to be compared with any.
    pub(crate) method: Option<Siamese>,
}

impl TracedRun {
    /// Whether this run shows that there is no slip in `part`, whatever the square suggests.
    pub(super) fn clears(&self, part: Part) -> bool {
        let Some(method) = self.method else {
            return false;
        };
        let mut writes = self
            .recording
            .writes()
            .map(|write| (write.number, write.place));
        match part {
            Part::Start => writes.next() == right_writes(method).next(),
            Part::Array | Part::Print | Part::Order | Part::Swap => false,
            _ => writes.eq(right_writes(method)) && self.recording.end == RunEnd::Finished,
        }
    }
}

/// Each number of the method, and where it goes.
pub(super) fn right_writes(method: Siamese) -> impl Iterator<Item = (i64, Place)> {
    let placements = method.placements();
    placements.map(|right| (right.number as i64, Place::of(right.cell)))
}
