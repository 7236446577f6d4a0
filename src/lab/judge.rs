//! Making one run of a program that builds squares, and deciding its outcome.
//!
//! The program's output goes through the same reader and checker as a file does. If it holds a
//! square of the right order, that decides. If not, the way that the run ended does.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use super::build::{BuildFailure, Launch, cannot_start};
use super::ending::{Judgement, exception, failure};
use super::process::{Ending, Session, Transcript};
use super::{Case, Outcome, Request, Run, checker};
use crate::read::{ReadError, Reading, read};
use crate::report::{Checked, Report, Requirements};
use crate::support::text::shorten;

/// The error is trouble that is not the program's fault.
pub(super) fn run(
    built: &Result<Launch, BuildFailure>,
    case: Case,
    request: &Request,
    scratch: &Path,
) -> Result<Run, String> {
    let launch = match built {
        Ok(launch) => launch,
        Err(BuildFailure::Trouble(trouble)) => return Err(trouble.clone()),
        Err(BuildFailure::Compiler(error)) => {
            let mut message = format!("It does not compile: {}", error.lines[0]);
            if let Some(advice) = &error.advice {
                message = format!("{message}. {advice}");
            }
            return Ok(Run {
                case,
                outcome: Outcome::BuildError,
                message,
                typed: String::new(),
                printed: error.lines.clone(),
                square: None,
            });
        }
    };
    let folder = tempfile::tempdir_in(scratch)
        .map_err(|error| format!("cannot make a scratch folder: {error}"))?;
    let order = case.order().map(|n| n.to_string()).unwrap_or_default();
    // The program's own name may hold `{n}` too, and must stay as it is.
    let has_order = |index: usize| {
        request
            .command
            .as_ref()
            .is_some_and(|command| command[index].contains("{n}"))
    };
    let filled_in = |(index, word): (usize, &OsString)| {
        if has_order(index) {
            word.to_string_lossy().replace("{n}", &order).into()
        } else {
            word.clone()
        }
    };
    let mut words: Vec<OsString> = launch.words.iter().enumerate().map(filled_in).collect();
    if let Case::Checker(case) = case {
        words.extend(
            case.prepare(folder.path())
                .map_err(|error| format!("cannot write a scratch file: {error}"))?,
        );
    }
    let typed = request
        .input
        .replace("{n}", &order)
        .replace("{file}", checker::FILE_NAME);
    let passes = |output: &[u8]| {
        Printed::of(output, case)
            .checked(case, request)
            .is_some_and(|checked| checked.report.passes())
    };
    // A refusal is an answer too, except at an order that must give a square.
    let is_an_answer =
        |output: &[u8]| !matches!(case, Case::Order(_)) || Printed::of(output, case).has_rows();
    let mut session = Session {
        words: &words,
        folder: folder.path(),
        input: &typed,
        is_patient: false,
        timeout: request.timeout,
        is_enough: &passes,
        is_an_answer: &is_an_answer,
    };
    let start = |session: &Session| {
        session
            .run()
            .map_err(|error| cannot_start(&words[0], &error))
    };

    let mut transcript = start(&session)?;
    let mut printed = Printed::before_asking_again(&transcript, case);
    // A question that ends in a number runs into the first row, unless the answer stands between them.
    if printed.square.is_none()
        && printed.broken_rows.is_some()
        && matches!(transcript.ending, Ending::Exited(_) | Ending::Stopped)
    {
        session.is_patient = true;
        transcript = start(&session)?;
        printed = Printed::before_asking_again(&transcript, case);
    }
    let (square, text) = (
        printed.checked(case, request),
        String::from_utf8_lossy(&transcript.output).replace(&launch.home, ""),
    );
    let (outcome, message) = match (case, &square) {
        (Case::Checker(case), _) => checker::judge(case, &text, &transcript, request),
        (_, Some(checked)) => of_square(&checked.report),
        (_, None) => without_a_square(case, &printed, &text, &transcript, request),
    };
    let square = square.or_else(|| {
        Some(Checked::new(
            printed.other_order?,
            Requirements {
                order: case.order(),
                ..request.required
            },
        ))
    });
    Ok(Run {
        case,
        outcome,
        message,
        typed,
        printed: excerpt(&text),
        square: square.map(Arc::new),
    })
}

/// What the reader finds in a program's output.
#[derive(Default)]
struct Printed {
    /// The last square of the order that was asked for, and the last of any other.
    square: Option<Reading>,
    other_order: Option<Reading>,
    broken_rows: Option<ReadError>,
}

impl Printed {
    fn of(output: &[u8], case: Case) -> Self {
        let mut printed = Self::default();
        let Some(n) = case.order() else {
            return printed;
        };
        for result in read(output, (n == 1).then_some(1)) {
            match result {
                Ok(reading) if reading.square().order() == n => printed.square = Some(reading),
                Ok(reading) => printed.other_order = Some(reading),
                Err(error) if error.is_about_rows() => _ = printed.broken_rows.get_or_insert(error),
                Err(_) => {}
            }
        }
        printed
    }

    fn has_rows(&self) -> bool {
        self.square.is_some() || self.other_order.is_some() || self.broken_rows.is_some()
    }

    fn before_asking_again(transcript: &Transcript, case: Case) -> Self {
        let output = &transcript.output[..];
        // A program that was stopped may have been in the middle of a number.
        let whole_lines = || {
            output
                .iter()
                .rposition(|&byte| byte == b'\n')
                .map_or(0, |end| end + 1)
        };
        let is_cut = transcript.ending == Ending::Flood
            || (transcript.ending == Ending::Stopped && transcript.asked_again_at.is_some());
        let early = transcript
            .asked_again_at
            .map(|length| Self::of(&output[..length], case));
        early.filter(Self::has_rows).unwrap_or_else(|| {
            Self::of(
                &output[..if is_cut { whole_lines() } else { output.len() }],
                case,
            )
        })
    }

    fn checked(&self, case: Case, request: &Request) -> Option<Checked> {
        let method = request
            .required
            .method
            .filter(|method| !matches!(case, Case::Trial(n) if method.at(n).is_none()));
        Some(Checked::new(
            self.square.clone()?,
            Requirements {
                normal: true,
                method,
                ..request.required
            },
        ))
    }
}

fn of_square(report: &Report) -> Judgement {
    match report.reasons().first() {
        None => (Outcome::Pass, "It printed a normal magic square.".into()),
        Some(reason) if !report.is_magic() => (
            Outcome::Wrong,
            format!("The square is not magic: {reason}."),
        ),
        Some(_) if !report.is_normal() => (
            Outcome::Wrong,
            format!(
                "The square's sums agree, but it does not hold each of 1 to {} once.",
                report.order().pow(2)
            ),
        ),
        Some(reason) => (
            Outcome::Wrong,
            format!("The square is magic, but {reason}."),
        ),
    }
}

fn without_a_square(
    case: Case,
    printed: &Printed,
    text: &str,
    transcript: &Transcript,
    request: &Request,
) -> Judgement {
    let (failure, asked_again) = (
        failure(text, transcript, request),
        transcript.asked_again_at.is_some(),
    );
    let has_rows = printed.has_rows();
    let is_refusal = match (&failure, transcript.ending) {
        (Some((Outcome::BuildError, _)), _) => false,
        _ if asked_again || exception(text, transcript).is_some() => true,
        (None, Ending::Exited(status)) => !status.success() || !text.trim().is_empty(),
        _ => false,
    };
    const MORE_INPUT: &str = "It asked for more input than it was given. If it has a menu, say what to type, as in --input '1\\n{n}\\n'.";
    match (failure, &printed.other_order, &printed.broken_rows) {
        _ if matches!(case, Case::Trial(_)) && is_refusal && !has_rows => {
            (Outcome::Pass, "It refused the even order.".into())
        }
        (Some((Outcome::Crash, how)), ..) if asked_again && !has_rows => {
            (Outcome::Crash, format!("{how} {MORE_INPUT}"))
        }
        (Some(failure @ (Outcome::Crash | Outcome::BuildError, _)), ..) if !asked_again => failure,
        (_, Some(other), None) => (
            Outcome::WrongOrder,
            format!("It printed a square of order {}.", other.square().order()),
        ),
        (Some(failure), ..) if !asked_again => failure,
        _ if has_rows_without_spaces(text) => (
            Outcome::NoSquare,
            "Its numbers run together. Print a space after each.".into(),
        ),
        (_, _, Some(error)) => (
            Outcome::NoSquare,
            format!(
                "It printed no square that can be read. {}.",
                error.in_file("In its output")
            ),
        ),
        _ if asked_again => (
            Outcome::NoSquare,
            format!("It printed no square. {MORE_INPUT}"),
        ),
        _ => (
            Outcome::NoSquare,
            "It ended without printing a square.".into(),
        ),
    }
}

fn has_rows_without_spaces(text: &str) -> bool {
    text.lines()
        .filter(|line| line.len() > 3 && line.bytes().all(|byte| byte.is_ascii_digit()))
        .count()
        > 1
}

/// The start and the end of a long output. A traceback and the last square are both at the end.
fn excerpt(text: &str) -> Vec<String> {
    const FIRST: usize = 3;
    const LAST: usize = 22;
    let total = text.trim_end().lines().count();
    let shown = |line: &str| shorten(&line.replace('\t', "  "), 160);
    let left_out = total.saturating_sub(FIRST + LAST);
    let gap = (left_out > 0).then(|| format!("({left_out} more lines)"));
    let lines = || text.trim_end().lines();
    lines()
        .take(FIRST)
        .map(shown)
        .chain(gap)
        .chain(lines().skip(FIRST + left_out).map(shown))
        .collect()
}
