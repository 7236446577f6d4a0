//! `check`: every square of every file, carrying on past the bad ones.
//!
//! Each square is printed as soon as it is checked and then dropped, so memory does not grow with
//! the number of squares. Only a tally is kept, for the last line and the exit status.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::output::{self, Status, complain};
use super::records;
use crate::read::ReadError;
use crate::read::Source;
use crate::report::Requirements;
use crate::report::{Checked, checked_squares};
use crate::support::text::{count, escape, source_name};
use crate::write::RecordFormat;

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    unreadable: usize,
}

impl Tally {
    fn add(&mut self, result: &Result<Checked, ReadError>) {
        match result {
            Ok(checked) if checked.report.passes() => self.passed += 1,
            Ok(_) => self.failed += 1,
            Err(_) => self.unreadable += 1,
        }
    }
}

pub(super) fn run(
    files: &[PathBuf],
    required: Requirements,
    format: RecordFormat,
) -> Result<Status> {
    let mut printer = Printer {
        out: BufWriter::new(output::stdout()?),
        format,
        tally: Tally::default(),
    };
    output::finish(printer.print_all(files, required))?;
    Ok(match printer.tally {
        Tally {
            unreadable: 1.., ..
        } => Status::Trouble,
        Tally { failed: 1.., .. } => Status::DoesNotPass,
        _ => Status::Fine,
    })
}

struct Printer<W: Write> {
    out: W,
    format: RecordFormat,
    tally: Tally,
}

impl<W: Write> Printer<W> {
    fn print_all(&mut self, files: &[PathBuf], required: Requirements) -> io::Result<()> {
        if self.format == RecordFormat::Excel {
            self.out.write_all(records::BYTE_ORDER_MARK)?;
        }
        if matches!(self.format, RecordFormat::Csv | RecordFormat::Excel) {
            records::csv_header(&mut self.out)?;
        }
        for path in files {
            self.print_file(path, required, files.len() > 1)?;
        }
        let Tally {
            passed,
            failed,
            unreadable,
        } = self.tally;
        if self.format == RecordFormat::Text && passed + failed + unreadable > 1 {
            let (squares, files) = (count(passed + failed, "square"), count(files.len(), "file"));
            writeln!(
                self.out,
                "Checked {squares} in {files}: {passed} passed, {failed} failed, {unreadable} unreadable."
            )?;
        }
        self.out.flush()
    }

    fn print_file(
        &mut self,
        path: &Path,
        required: Requirements,
        mut is_one_of_many: bool,
    ) -> io::Result<()> {
        let mut squares = match Source::open(path) {
            Ok(source) => checked_squares(source.bytes, required).peekable(),
            Err(error) => return self.print(path, &Err(error), is_one_of_many),
        };
        while let Some(result) = squares.next() {
            is_one_of_many |= squares.peek().is_some();
            match result {
                // As text, the stages of one grid are reported together.
                Ok(first) if first.is_stage && self.format == RecordFormat::Text => {
                    let (line, mut stages) = (first.reading.line(), 1);
                    self.tally.add(&Ok(first));
                    while let Some(stage) =
                        squares.next_if(|next| next.as_ref().is_ok_and(|next| next.is_stage))
                    {
                        self.tally.add(&stage);
                        stages += 1;
                    }
                    writeln!(self.out, "{}, line {line}:", escape(&source_name(path)))?;
                    let text = format!(
                        "What starts here is {}, each with one more number. {}",
                        count(stages, "square"),
                        Checked::STAGE
                    );
                    writeln!(self.out, "{}\n", output::wrapped(&text))?;
                }
                result => self.print(path, &result, is_one_of_many)?,
            }
        }
        Ok(())
    }

    fn print(
        &mut self,
        path: &Path,
        result: &Result<Checked, ReadError>,
        is_one_of_many: bool,
    ) -> io::Result<()> {
        self.tally.add(result);
        match (self.format, result) {
            (RecordFormat::Json, _) => {
                records::json(&mut self.out, &path.to_string_lossy(), result)
            }
            (RecordFormat::Csv | RecordFormat::Excel, _) => {
                records::csv(&mut self.out, &path.to_string_lossy(), result)
            }
            (RecordFormat::Text, Ok(checked)) if is_one_of_many => {
                writeln!(
                    self.out,
                    "{}, line {}:",
                    escape(&source_name(path)),
                    checked.reading.line()
                )?;
                records::text(&mut self.out, checked)?;
                writeln!(self.out)
            }
            (RecordFormat::Text, Ok(checked)) => records::text(&mut self.out, checked),
            (RecordFormat::Text, Err(error)) => {
                // On a terminal, the message then stands in its place among the results.
                self.out.flush()?;
                complain(error.in_file(&source_name(path)));
                Ok(())
            }
        }
    }
}
