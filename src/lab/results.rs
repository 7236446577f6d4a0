//! What came of testing a program, as data. `feedback` words it.

use std::io;
use std::process::ExitStatus;
use std::sync::Arc;

use super::cases::CheckerCase;
use super::request::{Case, Duty};
use crate::diagnose::Cause;
use crate::lab::findings::{Finding, FindingKind, MOST_FINDINGS, Traced};
use crate::lab::fix::NoFix;
use crate::recording::RunEnd;
use crate::report::Checked;
use crate::support::text::escape;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Outcome {
    Pass,
    Wrong,
    WrongOrder,
    NoSquare,
    Crash,
    Timeout,
    Flood,
    BuildError,
}

/// How a run ended badly.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    /// An uncaught exception or a failed assertion, with the line that names it, safe to show.
    Exception(String),
    BadMemory,
    DivisionByZero,
    Aborted,
    Killed(ExitStatus),
    /// With the sentence on that limit.
    OverALimit(String),
    Timeout,
    Flood,
    Repeating,
}

/// What a run showed. Any text in it is safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Observation {
    /// With the compiler's error.
    NotCompiled(String),
    Failed(Failure),
    WantsMoreInput,

    RightSquare,
    /// With what else went wrong after it.
    WrongSquare(Option<Failure>),
    /// It was stopped while it printed one wrong square after another.
    StillSearching(Failure),
    OtherOrder(usize),
    NumbersRunTogether,
    /// With the reader's message.
    Unreadable(String),
    NoSquare,
    RefusedAnEvenOrder,
    /// With its words.
    RefusedItsOrder(String),

    /// True if it said magic.
    RightVerdict(bool),
    WrongVerdict(bool),
    NoVerdict,
    Survived,
    DutyDone(Duty),
    /// With the first case in which it was not.
    DutyNotDone(Duty, CheckerCase),
}

/// One case, put to one program.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) case: Case,
    /// The order that was typed, or that of the squares that a checker was given.
    pub(crate) order: usize,
    pub(super) observation: Observation,
    pub(super) arguments: Vec<String>,
    pub(super) typed: String,
    /// The lines worth showing of what the program printed, safe to show.
    pub(super) printed: Vec<String>,
    pub(crate) square: Option<Arc<Checked>>,
}

impl Run {
    pub(super) fn new(case: Case, order: usize, observation: Observation) -> Self {
        Self {
            case,
            order,
            observation,
            arguments: Vec::new(),
            typed: String::new(),
            printed: Vec::new(),
            square: None,
        }
    }

    pub(crate) fn outcome(&self) -> Outcome {
        use Observation::*;
        match &self.observation {
            RightSquare | RefusedAnEvenOrder => Outcome::Pass,
            RightVerdict(_) | Survived | DutyDone(_) => Outcome::Pass,
            WrongSquare(_) | WrongVerdict(_) | NoVerdict | DutyNotDone(..) => Outcome::Wrong,
            OtherOrder(_) => Outcome::WrongOrder,
            NoSquare | NumbersRunTogether | Unreadable(_) => Outcome::NoSquare,
            WantsMoreInput | RefusedItsOrder(_) => Outcome::NoSquare,
            Failed(failure) | StillSearching(failure) => match failure {
                Failure::Timeout => Outcome::Timeout,
                Failure::Flood | Failure::Repeating => Outcome::Flood,
                _ => Outcome::Crash,
            },
            NotCompiled(_) => Outcome::BuildError,
        }
    }

    pub(crate) fn passes(&self) -> bool {
        self.outcome() == Outcome::Pass
    }

    pub(super) fn causes(&self) -> &[Cause] {
        match &self.square {
            Some(checked) => &checked.report.all_causes,
            None => &[],
        }
    }

    fn keep_causes(&mut self, keep: impl Fn(&Cause) -> bool) {
        if let Some(checked) = &mut self.square {
            Arc::make_mut(checked).report.all_causes.retain(keep);
        }
    }
}

/// Why a program could not be tested, through no fault of its own. It is safe to show.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct Trouble(pub(super) String);

impl Trouble {
    pub(super) fn no_room(error: io::Error) -> Self {
        let cause = escape(&error.to_string());
        Self(format!("cannot write to a scratch folder: {cause}"))
    }
}

/// What keeps the cases from showing whether a program's logic is right.
#[derive(Clone, Debug)]
pub(super) enum Obstacle {
    /// No way was found to get a square from it.
    NoSquare,
    /// No way was found to get a verdict from it.
    NoVerdict,
    /// A checker crashes or hangs on a magic square, however that is laid out.
    FailsBeforeItsVerdict,
    AlwaysMagic,
    NeverMagic,
    /// It has functions, and nothing calls them.
    OnlyFunctions,
    /// It was tested as a program that builds squares, but it checks them.
    IsAChecker,
    /// It prints these squares, whatever order it is given.
    FixedOrders(Vec<Checked>),
    /// It is a checker that takes no input, so any square that it checks is in its source.
    FixedSquare,
}

impl Obstacle {
    /// Whether the program seems to take its input, so that its source may show what goes wrong.
    pub(super) fn may_be_a_slip(&self) -> bool {
        use Obstacle::*;
        matches!(self, FailsBeforeItsVerdict | AlwaysMagic | NeverMagic)
    }
}

/// All the runs of one program.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tested {
    pub(crate) runs: Vec<Run>,
    /// Why it could not be tested, through no fault of its own. Then there are no runs.
    pub(crate) trouble: Option<String>,
    /// A sentence for each thing in its building and driving that was not the default.
    pub(super) notes_on_the_way: Vec<String>,
    pub(super) obstacle: Option<Obstacle>,
    /// Whether the largest square that it gets right stands in its source, number for number.
    pub(super) has_a_square_written_out: bool,
    pub(crate) traced: Traced,
    /// The edits that make it pass.
    pub(crate) fix: Vec<Finding>,
    /// Why there is no fix, if one was wanted.
    pub(crate) no_fix: Option<NoFix>,
}

/// Results are reported in the order in which they were asked for, each as soon as it can be.
pub(crate) enum Progress<'a> {
    Ran(&'a Run),
    /// All is known but the fix, which may take a while.
    Judged(&'a Tested),
    Mending {
        edits_tried: usize,
    },
}

impl Tested {
    pub(super) fn in_trouble(Trouble(trouble): Trouble) -> Self {
        Self {
            trouble: Some(trouble),
            ..Self::default()
        }
    }

    pub(crate) fn passes(&self) -> bool {
        self.score() == Some(self.runs.len())
    }

    /// How many runs pass. `None` if a number would say nothing true about the program.
    pub(crate) fn score(&self) -> Option<usize> {
        if self.trouble.is_some() || self.obstacle.is_some() {
            return None;
        }
        Some(self.runs.iter().filter(|run| run.passes()).count())
    }

    /// A program that did not get its input has shown nothing of its logic.
    pub(super) fn has_had_its_input(&self) -> bool {
        self.obstacle.as_ref().is_none_or(Obstacle::may_be_a_slip)
    }

    /// The order of the one square that it prints, whatever it is given.
    pub(super) fn fixed_order(&self) -> Option<usize> {
        match &self.obstacle {
            Some(Obstacle::FixedOrders(squares)) if squares.len() == 1 => {
                Some(squares[0].report.order())
            }
            _ => None,
        }
    }

    /// The surest first. An edit that has been confirmed is surer than anything else, and shows that
    /// other lines can stay as they are. A lint is true of its line all the same.
    pub(crate) fn findings(&self) -> Vec<&Finding> {
        let edited = Vec::from_iter(self.fix.iter().flat_map(Finding::places));
        let mut traced = Vec::from_iter(&self.traced.findings);
        traced.retain(|it| edited.is_empty() || edited.contains(&&it.place) || it.has_a_lint());
        let findings = self.fix.iter().chain(traced);
        findings.take(MOST_FINDINGS).collect()
    }

    /// Takes in what tracing has shown, and drops the causes that it rules out.
    pub(super) fn add_traced(&mut self, traced: Traced) {
        for run in &mut self.runs {
            if let Some(traced_run) = &traced.run
                && run.case == Case::Order(traced_run.recording.order)
            {
                run.keep_causes(|cause| !traced_run.clears(cause.part()));
            }
        }
        self.traced = traced;
    }

    /// `None` if that case cannot be put to this program.
    pub(crate) fn run_of(&self, case: Case) -> Option<&Run> {
        self.runs.iter().find(|run| run.case == case)
    }

    /// The orders that must give a square, and do.
    pub(super) fn right_orders(&self) -> Vec<usize> {
        let is_right = |run: &&Run| matches!(run.case, Case::Order(_)) && run.passes();
        let right_runs = self.runs.iter().filter(is_right);
        right_runs.map(|run| run.order).collect()
    }

    /// Whether the source has shown the fault, so that nothing need be guessed from the output. A
    /// warning alone may be about something else.
    pub(super) fn is_fault_seen(&self) -> bool {
        let mut findings = self.findings().into_iter();
        findings.any(|finding| finding.kind() != FindingKind::Warning)
    }

    /// Whether it is right at the smallest orders, runs out of time at all the others, and has not
    /// been seen to be stuck.
    pub(super) fn may_be_slow(&self) -> bool {
        let Some(largest_right) = self.right_orders().into_iter().max() else {
            return false;
        };
        let mut failures = Vec::from_iter(&self.runs);
        failures.retain(|run| matches!(run.case, Case::Order(_)) && !run.passes());
        let is_late = |run: &&Run| run.outcome() == Outcome::Timeout && run.order > largest_right;
        let is_explained = self.is_fault_seen() || self.stuck_loop().is_some();
        !failures.is_empty() && failures.iter().all(is_late) && !is_explained
    }

    /// The file and the line of a loop that the traced run never left.
    pub(super) fn stuck_loop(&self) -> Option<(&str, usize)> {
        let recording = &self.traced.run.as_ref()?.recording;
        let RunEnd::Stuck(line) = recording.end else {
            return None;
        };
        Some((&recording.files[line.file].name, line.number))
    }

    /// The smallest order that fails, or else the trial, or a checker's first case that does.
    pub(crate) fn first_failure(&self) -> Option<&Run> {
        let failures = self.runs.iter().filter(|run| !run.passes());
        failures.min_by_key(|run| match run.case {
            Case::Order(n) => n,
            Case::Trial(_) | Case::Checker(_) | Case::Duty(_) => usize::MAX,
        })
    }

    /// A slip is in the program at every order. So of those that fit one square, only the ones that
    /// fit the most of the other squares are kept. One that fits no other wrong square is dropped.
    pub(super) fn weigh_causes(&mut self) {
        let all: Vec<Vec<Cause>> = self.runs.iter().map(|run| run.causes().to_vec()).collect();
        let support = |cause: &Cause| {
            let fits = |causes: &&Vec<Cause>| causes.iter().any(|it| it.is_same_slip(cause));
            all.iter().filter(fits).count()
        };
        let is_wrong_order =
            |run: &Run| matches!(run.case, Case::Order(_)) && run.outcome() == Outcome::Wrong;
        let wrong_squares = self.runs.iter().filter(|run| is_wrong_order(run)).count();
        for run in &mut self.runs {
            let stands_alone = |it: &Cause| matches!(it, Cause::Slip(_)) && support(it) == 1;
            if wrong_squares > 1 && is_wrong_order(run) {
                run.keep_causes(|it| !stands_alone(it));
            }
            // Guesses are left as they are.
            let exact = run.causes().iter().filter(|it| it.is_exact());
            let most = exact.map(support).max();
            run.keep_causes(|it| !it.is_exact() || Some(support(it)) == most);
        }
    }
}
