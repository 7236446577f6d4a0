//! Printing the results of `test` as they come, and keeping the tally of a class.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use indicatif::ProgressBar;

use super::args::TestFormat;
use super::output::{Status, complain, wrapped};
use super::records::BYTE_ORDER_MARK;
use super::{progress, test_records};
use crate::lab::{Progress, Request, Tested};
use crate::support::text::{count, escape, source_name};

pub(super) struct ProgramPrinter<'a, W: Write> {
    out: W,
    format: TestFormat,
    request: &'a Request,
    bar: ProgressBar,
    status: Status,
    /// How many programs failed in each way.
    topics: BTreeMap<String, usize>,
}

impl<'a, W: Write> ProgramPrinter<'a, W> {
    pub(super) fn new(out: W, format: TestFormat, request: &'a Request) -> Self {
        let bar = match request.programs.len() {
            1 => ProgressBar::hidden(),
            programs => progress::bar(
                programs as u64,
                "{wide_bar} {pos} of {len} programs, {eta} to go",
            ),
        };
        Self {
            out,
            format,
            request,
            bar,
            status: Status::Fine,
            topics: BTreeMap::new(),
        }
    }

    pub(super) fn status(&self) -> Status {
        self.status
    }

    fn is_one_program(&self) -> bool {
        self.request.programs.len() == 1
    }

    pub(super) fn print_header(&mut self) -> io::Result<()> {
        if self.format == TestFormat::Excel {
            self.out.write_all(BYTE_ORDER_MARK)?;
        }
        if matches!(self.format, TestFormat::Csv | TestFormat::Excel) {
            test_records::csv_header(&mut self.out, self.request)?;
        }
        Ok(())
    }

    pub(super) fn print(&mut self, progress: &Progress) -> io::Result<()> {
        // The bar is taken off the screen while anything else is written there.
        let bar = self.bar.clone();
        if let Progress::Finished(tested) = progress {
            bar.inc(1);
            bar.suspend(|| self.count(tested));
        }
        bar.suspend(|| self.write(progress))
    }

    fn count(&mut self, tested: &Tested) {
        if let Some(trouble) = &tested.trouble {
            let name = escape(&source_name(&tested.program));
            complain(format_args!("{name}: {trouble}"));
            self.status = Status::Trouble;
        } else if !tested.passes() {
            self.status = self.status.max(Status::DoesNotPass);
        }
        if let Some(topic) = tested.topic() {
            *self.topics.entry(topic).or_default() += 1;
        }
    }

    /// Only text says anything before a program is finished.
    fn write(&mut self, progress: &Progress) -> io::Result<()> {
        match (self.format, progress) {
            (TestFormat::Text, _) => self.write_text(progress),
            (_, Progress::Started(_) | Progress::Ran(_)) => Ok(()),
            (TestFormat::Csv | TestFormat::Excel, Progress::Finished(tested)) => {
                test_records::csv(&mut self.out, tested, self.request)
            }
            (TestFormat::Json, Progress::Finished(tested)) => {
                test_records::json(&mut self.out, tested)
            }
            (TestFormat::Gradescope, Progress::Finished(tested)) => {
                test_records::gradescope(&mut self.out, tested)
            }
        }
    }

    fn write_text(&mut self, progress: &Progress) -> io::Result<()> {
        match progress {
            Progress::Started(program) => {
                writeln!(self.out, "{}", escape(&program.to_string_lossy()))
            }
            Progress::Ran(run) => {
                let names = self.request.cases.iter().map(|case| case.name().len());
                let width = names.max().unwrap_or(0);
                let case = run.case.name();
                writeln!(self.out, "  {case:width$}  {}", run.outcome.name())
            }
            Progress::Finished(tested) => {
                if tested.trouble.is_none() {
                    let total = tested.runs.len();
                    writeln!(self.out, "Passed {} of {total}.", tested.passed())?;
                }
                if let Some(driven_by) = &tested.driven_by {
                    writeln!(self.out, "{}", wrapped(driven_by))?;
                }
                if tested.passes()
                    && let Some(note) = tested.orientation_note()
                {
                    writeln!(self.out, "{}", wrapped(&note))?;
                }
                if self.is_one_program() {
                    self.write_first_failure(tested)
                } else {
                    self.write_advice_alone(tested)
                }
            }
        }
    }

    fn write_first_failure(&mut self, tested: &Tested) -> io::Result<()> {
        let Some(failure) = tested.first_failure() else {
            return Ok(());
        };
        writeln!(
            self.out,
            "\nThe first that fails is {}.",
            failure.case.name()
        )?;
        writeln!(self.out, "{}\n", failure.transcript().join("\n"))?;
        writeln!(self.out, "{}", wrapped(&tested.advice().join("\n\n")))
    }

    /// A class's report leaves out what each program printed, which would bury the rest.
    fn write_advice_alone(&mut self, tested: &Tested) -> io::Result<()> {
        if tested.first_failure().is_some() {
            writeln!(self.out, "{}", wrapped(&tested.advice().join("\n")))?;
        }
        writeln!(self.out)
    }

    /// Takes the bar away, and ends a class's text with its tally.
    pub(super) fn finish(mut self) -> io::Result<()> {
        self.bar.finish_and_clear();
        if self.format != TestFormat::Text || self.is_one_program() {
            return Ok(());
        }
        let programs = self.request.programs.len();
        let failed: usize = self.topics.values().sum();
        writeln!(
            self.out,
            "Tested {}: {} passed, {failed} did not.",
            count(programs, "program"),
            programs - failed
        )?;
        if failed > 0 {
            writeln!(self.out, "The commonest causes:")?;
        }
        let mut topics = Vec::from_iter(self.topics);
        topics.sort_by_key(|&(_, times)| Reverse(times));
        for (topic, times) in topics {
            writeln!(self.out, "{times:4}  {topic}")?;
        }
        Ok(())
    }
}
