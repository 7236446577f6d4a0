//! Testing one program: build it, find the way into it, and run every case.

use std::io;
use std::path::Path;

use super::build::{self, BuildFailure, BuildNote, CompilerError, Launch};
use super::checker::Explanation;
use super::driver::Driver;
use super::request::{Case, Request};
use super::results::{Obstacle, Outcome, Run, Tested, Trouble};
use super::runner::Runner;
use super::source::{OpenError, Project};
use super::workers;

/// What ends the testing of a program early.
enum Interruption {
    Trouble(Trouble),
    /// Its results cannot be written.
    Output(io::Error),
}

impl From<Trouble> for Interruption {
    fn from(trouble: Trouble) -> Self {
        Self::Trouble(trouble)
    }
}

impl From<io::Error> for Interruption {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

pub(super) struct ProgramTest<'a> {
    pub(super) program: &'a Path,
    pub(super) request: &'a Request,
    /// The folder to make its own scratch folder in.
    pub(super) scratch: &'a Path,
    /// How many of its cases may run at once.
    pub(super) workers: usize,
}

impl ProgramTest<'_> {
    /// `report` is told of each run as soon as it can be. Only its errors are returned.
    pub(super) fn run(&self, report: &mut dyn FnMut(&Run) -> io::Result<()>) -> io::Result<Tested> {
        match self.build_and_run(report) {
            Ok(tested) => Ok(tested),
            Err(Interruption::Trouble(trouble)) => Ok(Tested::in_trouble(self.program, trouble)),
            Err(Interruption::Output(error)) => Err(error),
        }
    }

    fn build_and_run(
        &self,
        report: &mut dyn FnMut(&Run) -> io::Result<()>,
    ) -> Result<Tested, Interruption> {
        let folder = tempfile::tempdir_in(self.scratch).map_err(Trouble::no_room)?;
        let project = self.open()?;
        let built = match &project {
            Some(project) => {
                let build_folder = folder.path().join("build");
                std::fs::create_dir(&build_folder).map_err(Trouble::no_room)?;
                build::build(project, &build_folder)
            }
            None => Ok(self.as_it_is()?),
        };
        match built {
            Ok(launch) => {
                let runner = Runner::new(&launch, project.as_ref(), self.request, folder.path());
                self.run_cases(&runner, &launch.notes, report)
            }
            Err(BuildFailure::Compiler(error)) => {
                let mut tested = self.not_compiled(&error);
                if project.is_some_and(|project| !project.has_entry_point()) {
                    tested.obstacle = Some(Obstacle::OnlyFunctions);
                }
                for run in &tested.runs {
                    report(run)?;
                }
                Ok(tested)
            }
            Err(BuildFailure::Trouble(trouble)) => Err(Trouble(trouble).into()),
        }
    }

    /// `None` for a program that needs no building: an executable, or one that `--run` starts.
    fn open(&self) -> Result<Option<Project>, Trouble> {
        if self.request.command.is_some() && self.program.exists() {
            return Ok(None);
        }
        match Project::open(self.program) {
            Ok(project) => Ok(Some(project)),
            Err(OpenError::NotSource) if is_executable(self.program) => Ok(None),
            Err(error) => Err(Trouble(error.to_string())),
        }
    }

    fn as_it_is(&self) -> Result<Launch, Trouble> {
        let Ok(program) = std::path::absolute(self.program) else {
            return Err(Trouble(OpenError::Missing.to_string()));
        };
        let home = match program.parent() {
            Some(parent) if !program.is_dir() => parent.join(""),
            _ => program.join(""),
        };
        Ok(Launch {
            words: vec![program.into()],
            home: home.to_string_lossy().into(),
            notes: Vec::new(),
        })
    }

    fn not_compiled(&self, error: &CompilerError) -> Tested {
        let mut message = format!("It does not compile: {}", error.lines[0]);
        if let Some(advice) = &error.advice {
            message += &format!(". {advice}");
        }
        let mut runs = Vec::new();
        for &case in &self.request.cases {
            runs.push(Run {
                case,
                outcome: Outcome::BuildError,
                message: message.clone(),
                arguments: Vec::new(),
                typed: String::new(),
                printed: error.lines.clone(),
                square: None,
            });
        }
        Tested::with_runs(self.program, runs)
    }

    fn run_cases(
        &self,
        runner: &Runner,
        build_notes: &[BuildNote],
        report: &mut dyn FnMut(&Run) -> io::Result<()>,
    ) -> Result<Tested, Interruption> {
        let (driver, obstacle) = Driver::find(runner)?;
        let mut runs = Vec::new();
        let run_case = |&case: &Case| driver.run(runner, case);
        workers::in_order(&self.request.cases, self.workers, run_case, |result| {
            if let Some(run) = result? {
                report(&run)?;
                runs.push(run);
            }
            Ok::<(), Interruption>(())
        })?;

        let mut tested = Tested::with_runs(self.program, runs);
        tested.weigh_causes();
        if !tested.passes() {
            tested.obstacle = obstacle;
        }
        if let Driver::Checker(way) = &driver {
            tested.explanation = Explanation::find(runner, way)?;
        }
        let mut sentences: Vec<String> = build_notes.iter().map(BuildNote::sentence).collect();
        sentences.extend(driver.sentences(self.request));
        if !sentences.is_empty() {
            tested.driven_by = Some(sentences.join(" "));
        }
        Ok(tested)
    }
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    const ANY_EXECUTE_BIT: u32 = 0o111;
    path.metadata()
        .is_ok_and(|found| found.mode() & ANY_EXECUTE_BIT != 0)
}

#[cfg(not(unix))]
fn is_executable(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("exe")
}
