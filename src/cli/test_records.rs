//! The results of one program as CSV, JSON, or Gradescope's `results.json`.

use std::io::{self, Write};

use serde::Serialize;

use super::records::{SquareRecord, csv_row, json_line, square_record};
use crate::lab::{Case, Request, Run, Tested};
use crate::support::text::escape;

pub(super) fn csv_header(out: &mut impl Write, request: &Request) -> io::Result<()> {
    let runs = request.cases.iter().map(|case| case.name());
    csv_row(
        out,
        ["program", "passed", "total"]
            .map(String::from)
            .into_iter()
            .chain(runs)
            .chain(["feedback".into()]),
    )
}

pub(super) fn csv(out: &mut impl Write, tested: &Tested, request: &Request) -> io::Result<()> {
    let first = [
        escape(&tested.program.to_string_lossy()),
        tested.passed().to_string(),
        request.cases.len().to_string(),
    ];
    let outcome = |index: usize| {
        tested
            .runs
            .get(index)
            .map_or(String::new(), |run| run.outcome.name().into())
    };
    csv_row(
        out,
        first
            .into_iter()
            .chain((0..request.cases.len()).map(outcome))
            .chain([tested.advice().join(" ")]),
    )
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

pub(super) fn json(out: &mut impl Write, tested: &Tested) -> io::Result<()> {
    let program = tested.program.to_string_lossy();
    let runs = tested.runs.iter().map(|run| RunRecord {
        order: run.case.order(),
        case: matches!(run.case, Case::Checker(_)).then(|| run.case.name()),
        outcome: run.outcome.name(),
        message: &run.message,
        square: run
            .square
            .as_ref()
            .map(|checked| square_record(&program, checked)),
    });
    let record = ProgramRecord {
        program: &program,
        pass: tested.passes(),
        passed: tested.passed(),
        total: tested.runs.len(),
        runs: runs.collect(),
        feedback: tested.advice().join(" "),
        error: tested.trouble.as_deref(),
    };
    json_line(out, &record)
}

#[derive(Serialize)]
struct GradescopeResults {
    score: usize,
    output: String,
    tests: Vec<GradescopeTest>,
}

#[derive(Serialize)]
struct GradescopeTest {
    name: String,
    score: usize,
    max_score: usize,
    output: String,
}

/// Each run is worth one point.
pub(super) fn gradescope(out: &mut impl Write, tested: &Tested) -> io::Result<()> {
    let test = |run: &Run| {
        let details = if run.passes() {
            Vec::new()
        } else {
            run.transcript()
        };
        let output = [vec![run.message.clone()], details].concat().join("\n");
        GradescopeTest {
            name: run.case.name(),
            score: run.passes().into(),
            max_score: 1,
            output,
        }
    };
    let tests = tested.runs.iter().map(test).collect();
    json_line(
        out,
        &GradescopeResults {
            score: tested.passed(),
            output: tested.advice().join("\n"),
            tests,
        },
    )
}
