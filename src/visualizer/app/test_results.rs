//! The results of `test --show` as an open file, with a page for each run of each program.

use std::sync::Arc;

use super::file::{Excerpt, OpenFile, Origin, Page, PageContent, StudentRow, TracedProgram};
use super::keymap::{Action, key_for};
use crate::lab::batch::Graded;
use crate::lab::findings::{Finding, SourceLine};
use crate::lab::request::Request;
use crate::lab::results::{Outcome, Run, Tested};
use crate::recording::{Correction, LineId, Recording, RunEnd};
use crate::support::text::{capitalize, escape};

impl StudentRow {
    fn of(graded: &Graded) -> Self {
        Self {
            name: escape(&graded.student.name),
            is_late: graded.student.is_late == Some(true),
            passed: graded.tested.score(),
            total: graded.tested.runs.len(),
            needs_a_look: graded.needs_a_look(),
            feedback: graded.feedback(),
        }
    }
}

impl OpenFile {
    /// A program that has not been run. Its one page has its `lines`, and says which key runs it.
    pub(crate) fn of_program(
        request: Request,
        lines: Vec<(usize, String)>,
        warning: Option<&str>,
    ) -> Self {
        let origin = Origin::Program(Arc::new(request));
        let key = key_for(Action::Reload);
        let mut paragraphs = vec![format!(
            "Nothing has been run yet. Press {key} to build it, test it, and step through it."
        )];
        paragraphs.extend(warning.map(String::from));
        let excerpt = Excerpt {
            lines,
            ..Excerpt::default()
        };
        let content = PageContent::text("This is a program", false, paragraphs, Some(excerpt));
        Self::of_pages(origin, vec![Page::new(content)])
    }

    /// Named programs open at the first that fails, and a class at its first student.
    pub(crate) fn of_batch(request: Arc<Request>, results: Vec<Graded>) -> Self {
        Self::of_results(Origin::Tests(request, None), &results)
    }

    pub(crate) fn of_results(origin: Origin, results: &[Graded]) -> Self {
        let is_class = origin.request().is_some_and(|request| request.is_class);
        let mut pages = Vec::new();
        for (place, graded) in results.iter().enumerate() {
            let mut name = Origin::File(graded.student.name.clone().into()).name();
            if is_class {
                name = escape(&graded.student.name);
            }
            pages.extend(pages_of(place, &name, &graded.tested));
        }
        let mut file = Self::of_pages(origin, pages);
        if is_class && matches!(file.origin, Origin::Tests(_, None)) {
            file.students = results.iter().map(StudentRow::of).collect();
            return file.at_program(0, None);
        }
        let first_to_fail = results.iter().position(|graded| !graded.tested.passes());
        file.at_program(first_to_fail.unwrap_or(0), None)
    }
}

fn pages_of(program: usize, name: &str, tested: &Tested) -> Vec<Page> {
    let score = match tested.score() {
        Some(passed) => format!("{passed} of {} passed", tested.runs.len()),
        None => "no score".into(),
    };
    let mut pages = Vec::new();
    if let Some(content) = content_about_the_program(tested) {
        let mut title = vec![name.into(), score.clone()];
        if let PageContent::Traced(traced) = &content {
            title.insert(1, format!("order {}", traced.recording.order));
        }
        pages.push(Page {
            title,
            program,
            ..Page::new(content)
        });
    }
    for run in &tested.runs {
        let outcome = format!("{}: {}", run.case.name(), run.outcome());
        pages.push(Page {
            content: content_of(run),
            title: vec![name.into(), outcome, score.clone()],
            program,
            case: Some(run.case),
            has_passed: run.passes(),
        });
    }
    pages
}

/// The program's own run to step through, or else in words what no one run shows.
fn content_about_the_program(tested: &Tested) -> Option<PageContent> {
    if let Some(traced) = traced_program(tested) {
        return Some(PageContent::Traced(Arc::new(traced)));
    }
    let mut paragraphs = tested.advice();
    if tested.passes() {
        paragraphs.extend(tested.traced.why_not.clone());
        paragraphs.extend(tested.needs_a_look());
        paragraphs.dedup();
    }
    for finding in tested.findings() {
        paragraphs.push(String::new());
        paragraphs.extend(finding.excerpt());
    }
    let title = match tested.score() {
        None => "No score",
        Some(_) if tested.passes() && paragraphs.len() > 1 => "It passes",
        Some(_) if !tested.findings().is_empty() => "What its source shows",
        Some(_) => return None,
    };
    Some(PageContent::text(title, !tested.passes(), paragraphs, None))
}

fn traced_program(tested: &Tested) -> Option<TracedProgram> {
    let run = tested.traced.run.as_ref()?;
    let recording = run.recording.clone();
    // A program that works its numbers out as it prints them has no steps to show.
    if recording.writes().next().is_none() && recording.end == RunEnd::Finished {
        return None;
    }
    let is_of_its_order = |test: &&Run| test.case.order() == Some(recording.order);
    let test = tested.runs.iter().find(is_of_its_order)?;
    let mut corrections = Vec::new();
    let mut reasons_for_the_fix = Vec::new();
    for finding in &tested.fix {
        for edit in finding.edits() {
            let text = edit.after.clone();
            corrections
                .extend(line_in(&recording, &edit.place).map(|line| Correction { line, text }));
        }
        reasons_for_the_fix.push(cited(finding, &recording));
    }
    reasons_for_the_fix.extend(tested.shortfall());
    let mut verdict = vec![test.message()];
    if tested.passes() {
        verdict.extend(tested.note());
    }
    let finding = tested.traced.findings.first();
    Some(TracedProgram {
        method: run.method,
        is_right: test.passes(),
        verdict: verdict.join(" "),
        finding: finding.map(|finding| cited(finding, &recording)),
        blamed: finding.and_then(|finding| line_in(&recording, &finding.place)),
        corrections,
        reasons_for_the_fix,
        advice: tested.advice(),
        recording,
    })
}

fn line_in(recording: &Recording, place: &SourceLine) -> Option<LineId> {
    let files = &recording.files;
    let file = files.iter().position(|it| it.name == place.file)?;
    let number = place.line;
    Some(LineId { file, number })
}

/// The file is named only if there are several.
fn cited(finding: &Finding, recording: &Recording) -> String {
    let SourceLine { file, line } = &finding.place;
    if recording.files.len() == 1 {
        return format!("Line {line}: {}", finding.text());
    }
    format!("{}, line {line}: {}", escape(file), finding.text())
}

/// A run that crashed after it printed a square is shown for its crash.
fn content_of(run: &Run) -> PageContent {
    let is_about_the_square = matches!(
        run.outcome(),
        Outcome::Pass | Outcome::Wrong | Outcome::WrongOrder
    );
    if is_about_the_square && let Some(checked) = &run.square {
        return PageContent::Square(checked.clone());
    }
    let mut paragraphs = vec![run.message(), String::new()];
    paragraphs.extend(run.transcript());
    let title = capitalize(&run.case.name());
    PageContent::text(&title, !run.passes(), paragraphs, None)
}
