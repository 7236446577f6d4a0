//! `test`: building students' programs, running them, and judging each run.
//!
//! This is no sandbox. A program runs with the user's own rights, in a scratch folder, and is only
//! kept from hanging, flooding or outliving its run.

#[allow(dead_code, unused_imports)]
mod build;
mod checker;
mod children;
mod console;
mod ending;
mod feedback;
mod judge;
mod process;
#[allow(dead_code)]
mod source;
mod verdict_words;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock, mpsc};
use std::time::Duration;

pub(crate) use self::checker::CHECKER_CASES;
pub(crate) use self::children::end_all;

use self::build::{BuildFailure, Launch};
use self::checker::CheckerCase;
use self::source::{OpenError, Project};
use crate::report::{Checked, Requirements};

/// What the user asked `test` to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Request {
    pub(crate) programs: Vec<PathBuf>,
    pub(crate) cases: Vec<Case>,
    /// What is typed, with `{n}` for the order.
    pub(crate) input: String,
    /// The words of `--run`.
    pub(crate) command: Option<Vec<String>>,
    pub(crate) required: Requirements,
    pub(crate) timeout: Duration,
    pub(crate) jobs: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Case {
    Order(usize),
    /// An even order, which the program may refuse.
    Trial(usize),
    Checker(&'static CheckerCase),
}

impl Case {
    pub(crate) fn order(self) -> Option<usize> {
        match self {
            Self::Order(n) | Self::Trial(n) => Some(n),
            Self::Checker(_) => None,
        }
    }

    pub(crate) fn name(self) -> String {
        match self {
            Self::Order(n) | Self::Trial(n) => format!("order {n}"),
            Self::Checker(case) => case.name.into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

impl Outcome {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Wrong => "wrong",
            Self::WrongOrder => "wrong-order",
            Self::NoSquare => "no-square",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::Flood => "flood",
            Self::BuildError => "build-error",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) case: Case,
    pub(crate) outcome: Outcome,
    /// A sentence or two, safe to show.
    pub(crate) message: String,
    pub(crate) typed: String,
    /// The lines worth showing of what the program printed, safe to show.
    pub(crate) printed: Vec<String>,
    pub(crate) square: Option<Arc<Checked>>,
}

/// All the runs of one program.
#[derive(Clone, Debug)]
pub(crate) struct Tested {
    pub(crate) program: PathBuf,
    pub(crate) runs: Vec<Run>,
    /// Why it could not be tested, through no fault of its own. Then there are no runs.
    pub(crate) trouble: Option<String>,
}

/// Results are reported in the order in which they were asked for, each as soon as it can be.
pub(crate) enum Progress<'a> {
    Started(&'a Path),
    Ran(&'a Run),
    Finished(Tested),
}

#[derive(Clone, Copy)]
enum Task {
    Build(usize),
    Run { program: usize, case: usize },
}

/// An error from `report` ends the testing.
pub(crate) fn test(
    request: &Request,
    mut report: impl FnMut(Progress) -> io::Result<()>,
) -> io::Result<()> {
    let scratch = children::scratch_folder()?;
    let (tasks, next_task) = (tasks(request), AtomicUsize::new(0));
    let builds: Vec<OnceLock<Result<Launch, BuildFailure>>> =
        request.programs.iter().map(|_| OnceLock::new()).collect();
    let built = |program: usize| {
        builds[program].get_or_init(|| prepare(&request.programs[program], request, scratch.path()))
    };
    let (sender, results) = mpsc::channel();
    let work = |sender: mpsc::Sender<_>| {
        while let Some(&task) = tasks.get(next_task.fetch_add(1, Ordering::Relaxed)) {
            match task {
                Task::Build(program) => _ = built(program),
                Task::Run { program, case } => {
                    let run =
                        judge::run(built(program), request.cases[case], request, scratch.path());
                    let _ = sender.send(((program, case), run));
                }
            }
        }
    };
    std::thread::scope(|scope| {
        let worker = |_| {
            let sender = sender.clone();
            std::thread::Builder::new().spawn_scoped(scope, || work(sender))
        };
        // As long as one worker starts, the work gets done.
        (0..request.jobs.min(tasks.len()))
            .map(worker)
            .reduce(|one, other| one.or(other))
            .transpose()?;
        drop(sender);
        let reported = report_in_order(request, &results, &mut report);
        next_task.store(tasks.len(), Ordering::Relaxed);
        reported
    })
}

fn prepare(program: &Path, request: &Request, scratch: &Path) -> Result<Launch, BuildFailure> {
    let trouble = |error: OpenError| BuildFailure::Trouble(error.to_string());
    if let Some(command) = &request.command
        && program.exists()
    {
        return Ok(build::launch_command(command, program)?);
    }
    match Project::open(program) {
        Ok(project) => build::build(&project, &tempfile::tempdir_in(scratch)?.keep()),
        Err(OpenError::NotSource) => {
            build::launch_executable(program).ok_or(trouble(OpenError::NotSource))
        }
        Err(error) => Err(trouble(error)),
    }
}

/// Each program is built while the one before it runs, so that no worker waits for a compiler.
fn tasks(request: &Request) -> Vec<Task> {
    let programs = request.programs.len();
    let of_program = |program: usize| {
        let runs = (0..request.cases.len()).map(move |case| Task::Run { program, case });
        (program + 1 < programs)
            .then_some(Task::Build(program + 1))
            .into_iter()
            .chain(runs)
    };
    (0..programs).flat_map(of_program).collect()
}

/// A run, or the trouble that kept it from being made, under its program and its case.
type Finding = ((usize, usize), Result<Run, String>);

fn report_in_order(
    request: &Request,
    results: &mpsc::Receiver<Finding>,
    report: &mut impl FnMut(Progress) -> io::Result<()>,
) -> io::Result<()> {
    let mut early = BTreeMap::new();
    for (index, program) in request.programs.iter().enumerate() {
        report(Progress::Started(program))?;
        let mut tested = Tested {
            program: program.clone(),
            runs: Vec::new(),
            trouble: None,
        };
        for case in 0..request.cases.len() {
            while !early.contains_key(&(index, case)) {
                early.extend([results.recv().map_err(io::Error::other)?]);
            }
            match early.remove(&(index, case)) {
                Some(Ok(run)) => {
                    report(Progress::Ran(&run))?;
                    tested.runs.push(run);
                }
                trouble => tested.trouble = trouble.and_then(Result::err),
            }
        }
        tested.weigh_causes();
        report(Progress::Finished(tested))?;
    }
    Ok(())
}
