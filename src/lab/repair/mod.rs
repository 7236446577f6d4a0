//! Searching for the smallest edit that makes a program pass.
//!
//! `rewrites` knows the slips that students make, and lists the edits that would undo them, the
//! likeliest first. Each gives a `draft`. `search` has the drafts built and run by the `batch`, and
//! `screening` says which may be a fix. Only a fix that `confirm` has then built on its own, and run
//! on every case, is offered. A program with `hazards` is not edited at all.

mod batch;
mod confirm;
mod draft;
mod hazards;
mod rewrites;
mod screening;
mod search;

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use self::draft::ExplainedEdit;
use self::search::{Mender, SearchEnd};
use super::failing::FailingProgram;
use super::findings::{Edit, Finding, FindingKind, Mend, MendingProgress, SourceLine};
use super::process::Limits;
use crate::support::text::escape;

const LONGEST_SEARCH: Duration = Duration::from_secs(29);
const TIME_BETWEEN_REPORTS: Duration = Duration::from_millis(50);
/// In bytes. Of a larger program, too few edits could be tried in the time.
const LARGEST_SOURCE: usize = 32 << 10;

/// An error from `report` ends the search.
pub(super) fn mend(
    program: &FailingProgram,
    suspects: &[SourceLine],
    report: &mut dyn FnMut(MendingProgress) -> io::Result<()>,
) -> io::Result<Option<Mend>> {
    let project = program.project;
    let size: usize = project.files.iter().map(|file| file.text.len()).sum();
    if size > LARGEST_SOURCE || !project.has_entry_point() || hazards::has_hazard(project) {
        return Ok(None);
    }
    let mender = Mender {
        program,
        suspects,
        limits: Limits::default(),
        edits_tried: AtomicUsize::new(0),
    };
    let deadline = Instant::now() + LONGEST_SEARCH;
    // The search has a thread of its own, so that this one is always free to report and to stop it.
    thread::scope(|scope| {
        let searching = thread::Builder::new().spawn_scoped(scope, || mender.search())?;
        let mut reported = Ok(());
        while reported.is_ok() && !searching.is_finished() && Instant::now() < deadline {
            let edits_tried = mender.edits_tried.load(Ordering::Relaxed);
            reported = report(MendingProgress { edits_tried });
            thread::sleep(TIME_BETWEEN_REPORTS);
        }
        mender.limits.call_off();
        let result = searching.join();
        reported?;
        match result {
            Ok(Err(SearchEnd::Found(edits))) => Ok(Some(mend_of(edits))),
            _ => Ok(None),
        }
    })
}

fn mend_of(explained: Vec<ExplainedEdit>) -> Mend {
    let mut edits = Vec::new();
    let mut findings = Vec::new();
    for ExplainedEdit { edit, why } in explained {
        findings.push(Finding {
            place: edit.place.clone(),
            kind: FindingKind::Edit,
            text: escape(&why),
            excerpt: excerpt_of(&edit),
        });
        edits.push(edit);
    }
    Mend { edits, findings }
}

fn excerpt_of(edit: &Edit) -> Vec<String> {
    let number = edit.place.line;
    let shown = |line: &str| escape(&line.replace('\t', "    "));
    let mut lines = vec![format!("  --> {}:{number}", escape(&edit.place.file))];
    lines.push(format!("{number:3} - {}", shown(&edit.before)));
    for line in edit.after.lines() {
        lines.push(format!("{number:3} + {}", shown(line)));
    }
    lines
}
