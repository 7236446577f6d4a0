//! The results of one program as CSV, JSON, or Gradescope's `results.json`.

use std::io::{self, Write};

use serde::Serialize;

use super::records::{csv_row, json_line};
use super::square_records::SquareRecord;
use crate::lab::{Case, Edit, Finding, Request, Run, Tested};
use crate::support::text::escape;

pub(super) fn csv_header(out: &mut impl Write, request: &Request) -> io::Result<()> {
    let mut columns: Vec<String> = vec!["program".into(), "passed".into(), "total".into()];
    for case in &request.cases {
        columns.push(case.name());
    }
    columns.push("feedback".into());
    columns.push("needs_a_look".into());
    csv_row(out, &columns)
}

pub(super) fn csv(out: &mut impl Write, tested: &Tested, request: &Request) -> io::Result<()> {
    let total = match tested.trouble {
        Some(_) => request.cases.len(),
        None => tested.runs.len(),
    };
    let mut fields = vec![
        escape(&tested.program.to_string_lossy()),
        tested.passed().to_string(),
        total.to_string(),
    ];
    for &case in &request.cases {
        match tested.run_of(case) {
            Some(run) => fields.push(run.outcome.name().into()),
            None => fields.push(String::new()),
        }
    }
    fields.push(tested.advice().join(" "));
    fields.push(tested.needs_a_look().unwrap_or_default());
    csv_row(out, &fields)
}

#[derive(Serialize)]
struct ProgramRecord<'a> {
    program: &'a str,
    pass: bool,
    passed: usize,
    total: usize,
    runs: Vec<RunRecord<'a>>,
    feedback: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    driven_by: Option<&'a str>,
    needs_a_look: Option<String>,
    findings: Vec<FindingRecord<'a>>,
    edits: Vec<EditRecord<'a>>,
}

#[derive(Serialize)]
struct FindingRecord<'a> {
    file: &'a str,
    line: usize,
    kind: &'static str,
    text: &'a str,
}

impl<'a> FindingRecord<'a> {
    fn of(finding: &'a Finding) -> Self {
        Self {
            file: &finding.place.file,
            line: finding.place.line,
            kind: finding.kind.into(),
            text: &finding.text,
        }
    }
}

#[derive(Serialize)]
struct EditRecord<'a> {
    file: &'a str,
    line: usize,
    before: &'a str,
    after: &'a str,
}

impl<'a> EditRecord<'a> {
    fn of(edit: &'a Edit) -> Self {
        Self {
            file: &edit.place.file,
            line: edit.place.line,
            before: &edit.before,
            after: &edit.after,
        }
    }
}

#[derive(Serialize)]
struct RunRecord<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    case: Option<String>,
    outcome: &'a str,
    message: &'a str,
    square: Option<SquareRecord<'a>>,
}

impl<'a> RunRecord<'a> {
    fn of(program: &'a str, run: &'a Run) -> Self {
        let case = match run.case {
            Case::Checker(_) => Some(run.case.name()),
            Case::Order(_) | Case::Trial(_) => None,
        };
        let square = run.square.as_ref();
        Self {
            order: run.case.order(),
            case,
            outcome: run.outcome.name(),
            message: &run.message,
            square: square.map(|checked| SquareRecord::of(program, checked)),
        }
    }
}

pub(super) fn json(out: &mut impl Write, tested: &Tested) -> io::Result<()> {
    let program = tested.program.to_string_lossy();
    let runs = tested.runs.iter().map(|run| RunRecord::of(&program, run));
    let edits = tested.mend.iter().flat_map(|mend| &mend.edits);
    let record = ProgramRecord {
        program: &program,
        pass: tested.passes(),
        passed: tested.passed(),
        total: tested.runs.len(),
        runs: runs.collect(),
        feedback: tested.advice().join(" "),
        error: tested.trouble.as_deref(),
        driven_by: tested.driven_by.as_deref(),
        needs_a_look: tested.needs_a_look(),
        findings: tested
            .findings()
            .into_iter()
            .map(FindingRecord::of)
            .collect(),
        edits: edits.map(EditRecord::of).collect(),
    };
    json_line(out, &record)
}

#[derive(Serialize)]
struct GradescopeResults {
    /// Without one, Gradescope records no grade.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<usize>,
    output: String,
    tests: Vec<GradescopeTest>,
    /// Without it, Gradescope shows `output` as HTML.
    output_format: &'static str,
}

#[derive(Serialize)]
struct GradescopeTest {
    name: String,
    score: usize,
    max_score: usize,
    output: String,
}

impl GradescopeTest {
    /// Each run is worth one point.
    fn of(run: &Run) -> Self {
        let mut lines = vec![run.message.clone()];
        if !run.passes() {
            lines.extend(run.transcript());
        }
        Self {
            name: run.case.name(),
            score: usize::from(run.passes()),
            max_score: 1,
            output: lines.join("\n"),
        }
    }
}

pub(super) fn gradescope(out: &mut impl Write, tested: &Tested) -> io::Result<()> {
    let score = match tested.trouble {
        Some(_) => None,
        None => Some(tested.passed()),
    };
    // Students read this, so it has no tips on options.
    let results = GradescopeResults {
        score,
        output: tested.feedback().join("\n"),
        tests: tested.runs.iter().map(GradescopeTest::of).collect(),
        output_format: "text",
    };
    json_line(out, &results)
}
