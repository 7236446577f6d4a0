//! Building the copy that logs, and running it on one case.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use super::instrument::instrument;
use super::timeline::RunTimeline;
use crate::lab::build::{Extras, build_with};
use crate::lab::driver::Driver;
use crate::lab::request::{Case, Request};
use crate::lab::results::Run;
use crate::lab::runner::{Response, Runner};
use crate::lab::source::{Language, Project, SourceFile};

/// A larger program is not followed. It is about 2,000 lines.
pub(super) const MOST_SOURCE_BYTES: usize = 64 << 10;
/// A copy ends itself when it has logged so much. That is also what cuts a hang short.
pub(super) const MOST_EVENTS: usize = 50_000;
/// Each run has a folder of its own, inside the one that gets the log.
const LOG_NAME: &str = "follow.log";

macro_rules! asset {
    ($name:literal) => {
        include_str!(concat!("../../../assets/follow/", $name))
    };
}

/// A program, and the way to run it.
#[derive(Clone, Copy)]
pub(super) struct Runnable<'a> {
    pub(super) project: &'a Project,
    pub(super) request: &'a Request,
    pub(super) driver: &'a Driver,
    /// The folder to make scratch folders in.
    pub(super) scratch: &'a Path,
}

/// One run of a copy.
pub(super) struct CopyRun {
    pub(super) run: Run,
    pub(super) response: Arc<Response>,
    pub(super) log: String,
}

/// Why a program is not followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unfollowable {
    TooLarge,
    CopyDoesNotBuild,
    CopyDoesNotRun,
    CopyDiffers,
    NoWalk,
    /// It ran out of time, and may be searching for a square.
    MayBeSlow,
}

impl Unfollowable {
    pub(super) fn sentence(self) -> String {
        let reason = match self {
            Self::TooLarge => &format!("it is longer than {} KiB", MOST_SOURCE_BYTES >> 10),
            Self::CopyDoesNotBuild => "a copy that logs its steps did not build",
            Self::CopyDoesNotRun => "a copy that logs its steps could not be run",
            Self::CopyDiffers => "a copy that logs its steps ended in another way",
            Self::NoWalk => "it was not seen to put 1, 2, 3 and so on into an array",
            Self::MayBeSlow => "it was not seen to start the walk of the Siamese method",
        };
        format!("Its source could not be followed: {reason}.")
    }
}

impl<'a> Runnable<'a> {
    pub(super) fn is_too_large(&self) -> bool {
        self.project.size() > MOST_SOURCE_BYTES
    }

    pub(super) fn record(&self, case: Case) -> Result<(RunTimeline<'a>, CopyRun), Unfollowable> {
        let copy = instrument(self.project);
        let extras = helpers(self.project.language, copy.map.probes.len());
        let copy_run = self.run_copy(&copy.project, &extras, case)?;
        let timeline = RunTimeline::read(self.project, copy.map, &copy_run.log);
        Ok((timeline, copy_run))
    }

    pub(super) fn run_copy(
        &self,
        copy: &Project,
        extras: &Extras,
        case: Case,
    ) -> Result<CopyRun, Unfollowable> {
        let folder = tempfile::tempdir_in(self.scratch).or(Err(Unfollowable::CopyDoesNotRun))?;
        let launch =
            build_with(copy, extras, folder.path()).or(Err(Unfollowable::CopyDoesNotBuild))?;
        let runner = Runner::new(&launch, Some(self.project), self.request, folder.path());
        let invocation = match (self.driver, case) {
            (Driver::Generator(way), Case::Order(n) | Case::Trial(n)) => way.invocation(n),
            (Driver::Checker(way), Case::Checker(case)) => way.invocation(case, self.request),
            _ => return Err(Unfollowable::CopyDoesNotRun),
        };
        let response = runner
            .run(invocation)
            .or(Err(Unfollowable::CopyDoesNotRun))?;
        // The log is read before the judging, which may run another order.
        let log = fs::read(folder.path().join(LOG_NAME)).unwrap_or_default();
        let Ok(Some(run)) = self.driver.run(&runner, case) else {
            return Err(Unfollowable::CopyDoesNotRun);
        };
        Ok(CopyRun {
            run,
            response,
            log: String::from_utf8_lossy(&log).into(),
        })
    }
}

/// The logging functions of a language.
fn helpers(language: Language, probes: usize) -> Extras {
    let filled_in = |text: &str| {
        text.replace("LOG_PATH", &format!("../{LOG_NAME}"))
            .replace("MOST_EVENTS", &MOST_EVENTS.to_string())
            .replace("MOST_PROBES", &(probes + 1).to_string())
    };
    let file = |name: &str, text: &str| SourceFile {
        name: name.into(),
        text: filled_in(text),
        is_included: name.ends_with(".h"),
    };
    match language {
        Language::C | Language::Cpp => Extras {
            options: vec!["-include".into(), "ms_follow.h".into()],
            files: vec![file("ms_follow.h", asset!("ms_follow.h"))],
        },
        Language::Java => Extras {
            options: Vec::new(),
            files: vec![file("Log.java", asset!("Log.java"))],
        },
        Language::Python => Extras {
            options: vec!["-c".into(), filled_in(asset!("follow.py")).into()],
            files: Vec::new(),
        },
    }
}
