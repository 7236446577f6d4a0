//! Squares and steps as text, written as they are worked out, in constant memory.

mod cells;
mod svg;

use std::io::{self, Write};

pub(crate) use self::svg::{Drawing, LARGEST_DRAWN};

use self::cells::Cells;
use crate::method::{Entry, Kind, Plan, Siamese};
use crate::square::{Cell, Grid};
use crate::text::digits;

/// How much is collected for one write: the size of a pipe on Linux.
const CHUNK: usize = 64 * 1024;
/// How many cells are formatted in one go.
const BATCH: usize = 1024;

/// A way to write a square. [`read`](crate::read()) reads each of them back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Numbers aligned in columns.
    #[default]
    Text,
    /// Numbers between commas, with no header.
    Csv,
    /// One array of rows.
    Json,
    /// A table with an empty header.
    Markdown,
    /// An array for math mode.
    Latex,
}

/// A way to write a list of records: steps, or the results of `check`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RecordFormat {
    /// For reading.
    Text,
    /// A header and then a row each, for a spreadsheet.
    Csv,
    /// The same after a byte-order mark.
    Excel,
    /// JSON Lines: an object on each line.
    Json,
}

/// Writes the method's square to `out`, in constant memory at any order.
pub fn write(out: impl Write, square: Siamese, format: Format) -> io::Result<()> {
    write_square(out, &square, format, Holes::None, |_| {})
}

/// Whether a square has empty cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Holes {
    None,
    /// Those of a walk that got stuck. They are written as 0.
    Zeros,
    /// Every number above this is left out. In a table its cell is blank, and elsewhere 0.
    Above(i64),
}

/// As `write`, and now and then tells `progress` how many cells are done.
pub(crate) fn write_square(
    out: impl Write,
    square: &impl Grid,
    format: Format,
    holes: Holes,
    mut progress: impl FnMut(u64),
) -> io::Result<()> {
    let (n, largest) = (square.order(), (square.order() as u64).pow(2));
    let mut out = io::BufWriter::with_capacity(CHUNK, out);
    // Padding makes small tables easy to read, but would push large ones past the reader's limit.
    let is_padded = match format {
        Format::Text => true,
        Format::Csv | Format::Json => false,
        Format::Markdown | Format::Latex => n < 100,
    };
    let width = if is_padded { digits(largest) } else { 0 };
    let (row_start, separator, row_end, last_row_end) = match format {
        Format::Text => ("", " ", "\n", "\n"),
        Format::Csv => ("", ",", "\n", "\n"),
        Format::Json => ("  [", ",", "],\n", "]\n]\n"),
        Format::Markdown => ("| ", " | ", " |\n", " |\n"),
        Format::Latex => ("", " & ", " \\\\\n", "\n\\end{array}\n"),
    };

    write_opening(&mut out, format, n, width)?;
    let (mut cells, mut done) = (Cells::new(largest, is_padded, separator), 0);
    for row in 0..n {
        out.write_all(row_start.as_bytes())?;
        for first in (0..n).step_by(BATCH) {
            let batch = square.numbers_from(Cell::new(row, first), BATCH.min(n - first));
            let text = match holes {
                Holes::None => cells.format(&batch),
                Holes::Zeros => cells.format_with_holes(&batch, i64::MAX, "0"),
                Holes::Above(last) => cells.format_with_holes(
                    &batch,
                    last,
                    if matches!(format, Format::Markdown | Format::Latex) { "" } else { "0" },
                ),
            };
            let ends_row = first + batch.len() == n;
            out.write_all(&text[..text.len() - if ends_row { separator.len() } else { 0 }])?;
            done += batch.len() as u64;
            progress(done);
        }
        out.write_all(if row + 1 < n { row_end } else { last_row_end }.as_bytes())?;
    }
    out.flush()
}

fn write_opening(out: &mut impl Write, format: Format, n: usize, width: usize) -> io::Result<()> {
    match format {
        Format::Text | Format::Csv => Ok(()),
        Format::Json => writeln!(out, "["),
        Format::Latex => writeln!(out, "\\begin{{array}}{{*{{{n}}}{{r}}}}"),
        Format::Markdown => {
            for cell in [format!("| {:width$} ", ""), format!("|{:-<width$}-:", "")] {
                (0..n).try_for_each(|_| out.write_all(cell.as_bytes()))?;
                writeln!(out, "|")?;
            }
            Ok(())
        }
    }
}

/// Writes every number that a step puts in a cell, and now and then tells `progress` how many steps are done.
pub(crate) fn write_steps(
    out: impl Write,
    plan: &dyn Plan,
    format: RecordFormat,
    mut progress: impl FnMut(u64),
) -> io::Result<()> {
    let mut out = io::BufWriter::with_capacity(CHUNK, out);
    let (wide, narrow) = (digits((plan.order() as u64).pow(2)), digits(plan.order() as u64));
    let (a, b, c) = (wide.max("number".len()), narrow.max("row".len()), narrow.max("column".len()));
    match format {
        RecordFormat::Text => {
            writeln!(out, "{:>a$} {:>b$} {:>c$} rule", "number", "row", "column")?
        }
        RecordFormat::Csv | RecordFormat::Excel => writeln!(out, "number,row,column,rule")?,
        RecordFormat::Json => {}
    }
    // What stands before, between and after the four fields.
    let (marks, widths) = match format {
        RecordFormat::Text => (["", " ", " ", " ", "\n"], [a, b, c]),
        RecordFormat::Csv | RecordFormat::Excel => (["", ",", ",", ",", "\n"], [0; 3]),
        RecordFormat::Json => {
            ([r#"{"number":"#, r#","row":"#, r#","column":"#, r#","rule":""#, "\"}\n"], [0; 3])
        }
    };
    let mut itoa = itoa::Buffer::new();
    let names: Vec<(Kind, String)> =
        plan.rules().into_iter().map(|rule| (rule.kind, rule.name.replace(' ', "-"))).collect();
    for step in 1..=plan.last_step() {
        for (cell, Entry { number, kind, .. }) in
            plan.written(step).into_iter().filter_map(|cell| Some((cell, plan.entry(cell, step)?)))
        {
            let rule = names.iter().find(|name| name.0 == kind).map_or("start", |name| &name.1);
            let numbers = [number, cell.row as i64 + 1, cell.column as i64 + 1];
            for ((number, before), width) in numbers.into_iter().zip(marks).zip(widths) {
                let number = itoa.format(number);
                out.write_all(before.as_bytes())?;
                (number.len()..width).try_for_each(|_| out.write_all(b" "))?;
                out.write_all(number.as_bytes())?;
            }
            [marks[3], rule, marks[4]]
                .iter()
                .try_for_each(|text| out.write_all(text.as_bytes()))?;
        }
        if step % BATCH as u64 == 0 {
            progress(step);
        }
    }
    out.flush()
}
