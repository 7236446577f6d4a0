//! `test`: building students' programs, running them, and judging each run.
//!
//! For each program, `source` finds its files and `build` compiles them. A `Driver` then finds the
//! way to give it its input, and runs each case: `generator` knows programs that build squares, and
//! `checker` those that check them. The `results` are data, and `feedback` words them.
//!
//! This is no sandbox. A program runs with the user's own rights, in a scratch folder, and is only
//! kept from hanging, flooding or outliving its run.

mod build;
mod checker;
mod class;
mod driver;
mod ending;
mod excerpt;
mod failing;
mod feedback;
mod findings;
mod generator;
mod process;
mod program;
mod questions;
mod repair;
mod request;
mod results;
mod runner;
mod source;
mod trace;
mod workers;

use std::io;
use std::path::{Path, PathBuf};

pub(crate) use self::checker::CHECKER_CASES;
pub(crate) use self::class::{Class, Graded};
pub(crate) use self::findings::{Edit, Finding, FindingKind, Mend, SourceLine};
pub(crate) use self::process::end_all;
pub(crate) use self::request::{Case, Hints, Request};
pub(crate) use self::results::{Outcome, Progress, Run, Tested};
pub(crate) use self::source::Language;
pub(crate) use self::trace::{FollowedRun, FollowedWrite, LineAction, LineEffect, RunEnd};
#[cfg(test)]
pub(crate) use self::{source::SourceFile, trace::NamedValue};

use self::class::test_own_download;
use self::program::ProgramTest;

/// An error from `report` ends the testing.
pub(crate) fn test(
    request: &Request,
    mut report: impl FnMut(Progress) -> io::Result<()>,
) -> io::Result<()> {
    let scratch = process::scratch_folder()?;
    // Programs are tested side by side. Jobs that are left over go to the cases of each.
    let workers = (request.jobs / request.programs.len()).max(1);
    let test_of = |program| ProgramTest {
        program,
        request,
        scratch: scratch.path(),
        workers,
    };
    if let [program] = request.programs.as_slice() {
        report(Progress::Started(program))?;
        let tested = test_own_download(&test_of(program), &mut report)?;
        return report(Progress::Finished(Box::new(tested)));
    }
    let programs: Vec<&Path> = request.programs.iter().map(PathBuf::as_path).collect();
    let test_quietly = |&program: &_| test_own_download(&test_of(program), &mut |_| Ok(()));
    workers::in_order(&programs, request.jobs, test_quietly, |tested| {
        let tested = tested?;
        report(Progress::Started(&tested.program))?;
        for run in &tested.runs {
            report(Progress::Ran(run))?;
        }
        report(Progress::Judged(&tested))?;
        report(Progress::Finished(Box::new(tested)))
    })
}
