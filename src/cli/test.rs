//! `test`: from the options to a request, and from its results to a format.
//!
//! `run` does the building and the judging, and reports its progress. Each report is printed as it
//! comes, so a slow class shows its first results early.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::args::{TestArguments, TestFormat};
use super::output::{self, Status, complain, wrapped};
use super::{records, test_records};
use crate::lab::{self, CHECKER_CASES, Case, Progress, Request, Tested};
use crate::method::MethodName;
use crate::report::Requirements;
use crate::support::text::{count, escape, source_name};
use crate::visualizer::app::file::OpenFile;
use crate::visualizer::terminal::{self, Start};

pub(super) fn run(
    arguments: TestArguments,
    required: Requirements,
    is_ascii: bool,
) -> Result<Status> {
    let (format, shows) = (arguments.format, arguments.show);
    ensure!(
        !shows || terminal::is_available(),
        "--show needs a terminal that can draw; leave it out to get text"
    );
    let request = request(arguments, required)?;
    ensure!(
        format != TestFormat::Gradescope || request.programs.len() == 1,
        "--format gradescope describes one submission; give one PROGRAM, which may be a folder"
    );
    let mut printer = Printer {
        out: output::stdout()?,
        format,
        request: &request,
        bar: progress_bar(&request),
        status: Status::Fine,
        topics: BTreeMap::new(),
    };
    let mut kept = Vec::new();
    let printed = printer.print_header().and_then(|()| {
        lab::test(&request, |progress| {
            printer.print(&progress)?;
            if let (Progress::Finished(tested), true) = (progress, shows) {
                kept.push(tested);
            }
            Ok(())
        })
    });
    printer.bar.finish_and_clear();
    output::finish(printed.and_then(|()| printer.print_tally()))?;
    let status = printer.status;
    if shows {
        let shown = terminal::run(
            Start::Results(OpenFile::of_tests(request.into(), kept)),
            required,
            is_ascii,
        );
        // The user may quit while the programs are being run again.
        lab::end_all();
        shown?;
    }
    Ok(status)
}

fn request(arguments: TestArguments, required: Requirements) -> Result<Request> {
    let split = |line: &String| shlex::split(line).filter(|words| !words.is_empty());
    let command = arguments
        .run
        .as_ref()
        .map(|line| split(line).context("--run is empty, or has a quote that is not closed"))
        .transpose()?;
    let cases = match &arguments.orders[..] {
        _ if arguments.checker => CHECKER_CASES.iter().map(Case::Checker).collect(),
        [] => usual_cases(required.method),
        orders => orders.iter().copied().map(Case::Order).collect(),
    };
    let needs_no_typing =
        arguments.checker || arguments.run.is_some_and(|line| line.contains("{n}"));
    let mut input = arguments
        .input
        .unwrap_or(if needs_no_typing { "" } else { "{n}" }.into())
        .replace("\\n", "\n");
    ensure!(
        input.len() <= 2000,
        "--input is longer than a terminal holds; keep it to 2000 characters"
    );
    // A terminal hands over nothing until Enter is pressed.
    if !input.is_empty() && !input.ends_with('\n') {
        input.push('\n');
    }
    let jobs = arguments
        .jobs
        .or_else(|| std::thread::available_parallelism().ok())
        .map_or(1, usize::from);
    Ok(Request {
        programs: arguments.programs,
        cases,
        input,
        command,
        required,
        timeout: arguments.timeout,
        jobs,
    })
}

/// The orders that the method gives a magic square at, and for a walk a trial of one that it does not.
fn usual_cases(recipe: Option<MethodName>) -> Vec<Case> {
    let (orders, trial): (&[usize], _) = match recipe {
        None | Some(MethodName::Siamese(_) | MethodName::Bachet) => {
            (&[3, 5, 7, 9, 11, 15], Some(4))
        }
        Some(MethodName::Knight) => (&[5, 7, 11, 13], Some(4)),
        Some(MethodName::DoublyEven) => (&[4, 8, 12], None),
        Some(MethodName::Strachey) => (&[6, 10, 14], None),
        Some(MethodName::Auto) => (&[3, 4, 5, 6, 7, 8, 9, 10, 11, 15], None),
    };
    orders
        .iter()
        .copied()
        .map(Case::Order)
        .chain(trial.map(Case::Trial))
        .collect()
}

fn progress_bar(request: &Request) -> ProgressBar {
    if request.programs.len() == 1 || !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} programs, {eta} to go");
    ProgressBar::new(request.programs.len() as u64)
        .with_style(style.unwrap_or(ProgressStyle::default_bar()))
}

struct Printer<'a, W: Write> {
    out: W,
    format: TestFormat,
    request: &'a Request,
    bar: ProgressBar,
    status: Status,
    /// How many programs failed in each way.
    topics: BTreeMap<String, usize>,
}

impl<W: Write> Printer<'_, W> {
    fn print_header(&mut self) -> io::Result<()> {
        if self.format == TestFormat::Excel {
            self.out.write_all(records::BYTE_ORDER_MARK)?;
        }
        match self.format {
            TestFormat::Csv | TestFormat::Excel => {
                test_records::csv_header(&mut self.out, self.request)
            }
            TestFormat::Text | TestFormat::Json | TestFormat::Gradescope => Ok(()),
        }
    }

    fn print(&mut self, progress: &Progress) -> io::Result<()> {
        if let Progress::Finished(tested) = progress {
            self.count(tested);
        }
        let (out, request) = (&mut self.out, self.request);
        let name_width = request
            .cases
            .iter()
            .map(|case| case.name().len())
            .fold(0, usize::max);
        self.bar.suspend(|| match (progress, self.format) {
            (Progress::Started(program), TestFormat::Text) => {
                writeln!(out, "{}", escape(&program.to_string_lossy()))
            }
            (Progress::Ran(run), TestFormat::Text) => {
                writeln!(
                    out,
                    "  {:name_width$}  {}",
                    run.case.name(),
                    run.outcome.name()
                )
            }
            (Progress::Finished(tested), TestFormat::Text) => {
                print_details(out, tested, request.programs.len() == 1)
            }
            (Progress::Finished(tested), TestFormat::Csv | TestFormat::Excel) => {
                test_records::csv(out, tested, request)
            }
            (Progress::Finished(tested), TestFormat::Json) => test_records::json(out, tested),
            (Progress::Finished(tested), TestFormat::Gradescope) => {
                test_records::gradescope(out, tested)
            }
            (Progress::Started(_) | Progress::Ran(_), _) => Ok(()),
        })
    }

    fn count(&mut self, tested: &Tested) {
        self.bar.inc(1);
        if let Some(trouble) = &tested.trouble {
            self.bar.suspend(|| {
                complain(format_args!(
                    "{}: {trouble}",
                    escape(&source_name(&tested.program))
                ))
            });
            self.status = Status::Trouble;
        } else if !tested.passes() {
            self.status = self.status.max(Status::DoesNotPass);
        }
        let topic = tested
            .trouble
            .as_ref()
            .map(|_| "it could not be tested".into())
            .or_else(|| tested.topic());
        topic
            .into_iter()
            .for_each(|topic| *self.topics.entry(topic).or_default() += 1);
    }

    fn print_tally(&mut self) -> io::Result<()> {
        let (programs, failed) = (
            self.request.programs.len(),
            self.topics.values().sum::<usize>(),
        );
        if self.format != TestFormat::Text || programs == 1 {
            return Ok(());
        }
        writeln!(
            self.out,
            "Tested {}: {} passed, {failed} did not.",
            count(programs, "program"),
            programs - failed
        )?;
        let mut topics: Vec<(&String, &usize)> = self.topics.iter().collect();
        topics.sort_by_key(|&(_, times)| std::cmp::Reverse(times));
        if failed > 0 {
            writeln!(self.out, "The commonest causes:")?;
        }
        topics
            .into_iter()
            .try_for_each(|(topic, times)| writeln!(self.out, "{times:4}  {topic}"))
    }
}

/// A class's report leaves out what each program printed, which would bury the rest.
fn print_details(out: &mut impl Write, tested: &Tested, is_alone: bool) -> io::Result<()> {
    if tested.trouble.is_none() {
        writeln!(out, "Passed {} of {}.", tested.passed(), tested.runs.len())?;
    }
    if let Some(failure) = tested.first_failure() {
        if is_alone {
            writeln!(
                out,
                "\nThe first that fails is {}.\n{}\n",
                failure.case.name(),
                failure.transcript().join("\n")
            )?;
        }
        writeln!(
            out,
            "{}",
            wrapped(&tested.advice().join(if is_alone { "\n\n" } else { "\n" }))
        )?;
    }
    if is_alone { Ok(()) } else { writeln!(out) }
}
