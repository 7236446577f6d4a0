//! `test`: from the options to a request, and from its results to a format.
//!
//! `lab` does the building and the judging, and reports its progress. Each report is printed as it
//! comes, so a slow class shows its first results early.

use std::num::NonZeroUsize;

use anyhow::{Result, bail, ensure};

use super::args::{TestArguments, TestFormat};
use super::output::{self, Status};
use super::test_printer::ProgramPrinter;
use crate::lab::{self, CHECKER_CASES, Case, Progress, Request, Tested};
use crate::method::{MethodName, Orders};
use crate::report::Requirements;
use crate::visualizer::app::file::OpenFile;
use crate::visualizer::terminal::{self, ScreenSettings, Start};

/// A terminal holds only so much typing that has not been read yet.
const LONGEST_INPUT: usize = 2000;
/// The even order that a program for odd orders may solve or refuse.
const TRIAL_ORDER: usize = 4;

pub(super) fn run(
    arguments: TestArguments,
    required: Requirements,
    settings: ScreenSettings,
) -> Result<Status> {
    ensure!(
        !arguments.show || terminal::is_available(),
        "--show needs a terminal that can draw; leave it out to get text"
    );
    let request = request(&arguments, required)?;
    ensure!(
        arguments.format != TestFormat::Gradescope || request.programs.len() == 1,
        "--format gradescope describes one submission; give one PROGRAM, which may be a folder"
    );

    let mut printer = ProgramPrinter::new(output::stdout()?, arguments.format, &request);
    let mut to_show = Vec::new();
    let mut printed = printer.print_header();
    if printed.is_ok() {
        printed = lab::test(&request, |progress| {
            printer.print(&progress)?;
            if arguments.show
                && let Progress::Finished(tested) = progress
            {
                to_show.push(tested);
            }
            Ok(())
        });
    }
    let status = printer.status();
    output::finish(printed.and_then(|()| printer.finish()))?;

    if arguments.show {
        show(request, to_show, settings)?;
    }
    Ok(status)
}

fn show(request: Request, results: Vec<Tested>, settings: ScreenSettings) -> Result<()> {
    let required = request.required;
    let start = Start::Results(OpenFile::of_tests(request.into(), results));
    let shown = terminal::run(start, required, settings);
    // The user may quit while the programs are being run again.
    lab::end_all();
    shown
}

fn request(arguments: &TestArguments, required: Requirements) -> Result<Request> {
    let command = match &arguments.run {
        Some(line) => Some(words_of(line)?),
        None => None,
    };
    let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    Ok(Request {
        programs: arguments.programs.clone(),
        cases: cases(arguments, required.method.unwrap_or(MethodName::USUAL)),
        input: typed_input(arguments)?,
        command,
        required,
        timeout: arguments.timeout,
        jobs: arguments.jobs.unwrap_or(cores).get(),
    })
}

fn words_of(command: &str) -> Result<Vec<String>> {
    match shlex::split(command) {
        Some(words) if !words.is_empty() => Ok(words),
        _ => bail!("--run is empty, or has a quote that is not closed"),
    }
}

fn cases(arguments: &TestArguments, method: MethodName) -> Vec<Case> {
    if arguments.checker {
        return CHECKER_CASES.iter().map(Case::Checker).collect();
    }
    if !arguments.orders.is_empty() {
        return arguments.orders.iter().copied().map(Case::Order).collect();
    }
    let usual = method.orders_to_test();
    let mut cases: Vec<Case> = usual.iter().copied().map(Case::Order).collect();
    if method.orders() == Orders::Odd {
        cases.push(Case::Trial(TRIAL_ORDER));
    }
    cases
}

fn typed_input(arguments: &TestArguments) -> Result<String> {
    let gets_order_as_argument = arguments
        .run
        .as_ref()
        .is_some_and(|line| line.contains("{n}"));
    let mut input = match &arguments.input {
        Some(input) => input.replace("\\n", "\n"),
        None if arguments.checker || gets_order_as_argument => String::new(),
        None => "{n}".into(),
    };
    ensure!(
        input.len() <= LONGEST_INPUT,
        "--input is longer than a terminal holds; keep it to {LONGEST_INPUT} characters"
    );
    // A terminal hands over nothing until Enter is pressed.
    if !input.is_empty() && !input.ends_with('\n') {
        input.push('\n');
    }
    Ok(input)
}
