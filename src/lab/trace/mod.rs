//! Following a run of the student's own program, to point at the line that is wrong.
//!
//! `instrument` makes a copy that logs its tests, assignments and indices, and `copy` runs it on the
//! first case that fails. The log becomes a `timeline`, in which each value knows where it came from.
//! The `inquiry` then asks each of the other modules what it sees there, and `blame` ranks the lines
//! behind a wrong value. Nothing here changes a verdict.

mod arrays;
mod blame;
mod compiler;
mod copy;
mod crash;
mod filling;
mod followed_run;
mod hang;
mod inquiry;
mod instrument;
mod observation;
mod printing;
mod probes;
mod shapes;
mod summing;
mod timeline;
mod variables;
mod walking;
mod wrapping;

use std::sync::Arc;
use std::thread;

use itertools::Itertools;

pub(super) use self::copy::Runnable;
#[cfg(test)]
pub(crate) use self::followed_run::NamedValue;
pub(crate) use self::followed_run::{FollowedRun, FollowedWrite, LineAction, LineEffect, RunEnd};

use self::copy::Unfollowable;
use self::inquiry::{Conclusion, Inquiry};
use self::observation::Observation;
use super::failing::FailingProgram;
use super::findings::{FindingKind, Followed, MOST_FINDINGS, SourceLine};
use super::request::Case;
use super::results::{Outcome, Run, Tested};
use super::source::{Language, Project};

/// At this order every rule of the method comes up, and the square still fits any screen.
const ORDER_TO_SHOW: usize = 5;

pub(super) fn follow(failing: &FailingProgram) -> Followed {
    let project = failing.project;
    let driver = match failing.driver {
        Ok(driver) => driver,
        Err(error) => {
            let findings = Vec::from_iter(compiler::about_the_error(project, error));
            let suspects = findings
                .iter()
                .map(|finding| finding.place.clone())
                .collect();
            return Followed {
                findings,
                suspects,
                ..Followed::default()
            };
        }
    };
    let Some(failure) = failure_to_follow(failing.tested) else {
        return Followed::default();
    };
    // In a log that is cut short, a long search looks just like a loop that is stuck.
    if failing.tested.may_be_slow() {
        return Followed::default();
    }
    // No line is wrong in a program that only lacks a test for an even order.
    let has_ended = !matches!(
        failure.outcome,
        Outcome::Crash | Outcome::Timeout | Outcome::Flood
    );
    if matches!(failure.case, Case::Trial(_)) && has_ended {
        return Followed::default();
    }
    let program = Runnable {
        project,
        request: failing.request,
        driver,
        scratch: failing.scratch,
    };
    // The copy's calls would hide the slips that the compiler warns of, so it reads the original.
    let mut warnings = Vec::new();
    let conclusion = thread::scope(|scope| {
        if project.language.is_c_or_cpp() && !program.is_too_large() {
            let find_warnings =
                || warnings = compiler::about_the_warnings(project, failing.scratch);
            thread::Builder::new()
                .spawn_scoped(scope, find_warnings)
                .ok();
        }
        inquire(program, failing.tested, failure)
    });
    if project.language == Language::Java {
        warnings = compiler::about_empty_bodies(project);
    }
    match conclusion {
        Ok(conclusion) => Followed {
            run: conclusion.run.map(Arc::new),
            ..summary(project, &with_warnings(conclusion.observations, warnings))
        },
        Err(reason) => Followed {
            why_not: Some(reason.sentence()),
            ..summary(project, &warnings)
        },
    }
}

/// Follows a program that builds its squares rightly, so that its run can be shown.
pub(super) fn follow_right_run(program: Runnable, tested: &Tested) -> Followed {
    let mut runs: Vec<&Run> = tested.runs.iter().collect();
    runs.retain(|run| run.passes() && matches!(run.case, Case::Order(_)));
    let distance = |run: &&Run| run.case.order().map(|n| n.abs_diff(ORDER_TO_SHOW));
    let mut followed = Followed::default();
    if let Some(run) = runs.into_iter().min_by_key(distance) {
        match inquire(program, tested, run) {
            Ok(conclusion) => followed.run = conclusion.run.map(Arc::new),
            Err(reason) => followed.why_not = Some(reason.sentence()),
        }
    }
    followed
}

/// A checker that expects the usual sum may do so on purpose. Any other failure tells more.
fn failure_to_follow(tested: &Tested) -> Option<&Run> {
    for run in &tested.runs {
        if let Case::Checker(case) = run.case
            && !run.passes()
            && !case.is_about_other_numbers()
        {
            return Some(run);
        }
    }
    tested.first_failure()
}

fn inquire(program: Runnable, tested: &Tested, run: &Run) -> Result<Conclusion, Unfollowable> {
    if program.is_too_large() {
        return Err(Unfollowable::TooLarge);
    }
    Inquiry::open(program, tested, run)?.conclude()
}

/// A warning bears on the fault if it is on a line that the run points to, or right above one. It
/// then comes second, after the fault itself. The others come last.
fn with_warnings(
    mut observations: Vec<Observation>,
    warnings: Vec<Observation>,
) -> Vec<Observation> {
    for warning in warnings
        .into_iter()
        .unique_by(|warning| warning.place().clone())
    {
        let warned = warning.place();
        let is_near = |place: &SourceLine| {
            place.file == warned.file && (warned.line..warned.line + 4).contains(&place.line)
        };
        let mut marks = observations
            .iter()
            .flat_map(|observation| &observation.marks);
        if marks.any(|mark| is_near(&mark.place)) {
            observations.insert(1, warning);
        } else {
            observations.push(warning);
        }
    }
    observations
}

fn summary(project: &Project, observations: &[Observation]) -> Followed {
    let is_warning = |observation: &Observation| observation.kind == FindingKind::Warning;
    let worth_telling = observations
        .iter()
        .filter(|observation| !observation.is_minor);
    let distinct =
        worth_telling.unique_by(|observation| (observation.place(), is_warning(observation)));
    let chief_lines = observations.iter().map(Observation::place);
    let marks = observations
        .iter()
        .flat_map(|observation| &observation.marks);
    Followed {
        findings: distinct
            .take(MOST_FINDINGS)
            .map(|observation| observation.finding(project))
            .collect(),
        suspects: chief_lines
            .chain(marks.map(|mark| &mark.place))
            .unique()
            .cloned()
            .collect(),
        ..Followed::default()
    }
}
