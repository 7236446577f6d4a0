//! Squares and steps as text, written as they are worked out, in constant memory.

mod cells;

use std::io::{self, Write};

use self::cells::Cells;
use crate::square::Cell;

use crate::method::{Placement, Siamese};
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
    write_square(out, square, format, |_| {})
}

/// As `write`, and now and then tells `progress` how many cells are done.
pub(crate) fn write_square(
    out: impl Write,
    square: Siamese,
    format: Format,
    mut progress: impl FnMut(u64),
) -> io::Result<()> {
    let n = square.order.get();
    let mut out = io::BufWriter::with_capacity(CHUNK, out);
    // Padding makes small tables easy to read, but would push large ones past the reader's limit.
    let is_padded = match format {
        Format::Text => true,
        Format::Csv | Format::Json => false,
        Format::Markdown | Format::Latex => n < 100,
    };
    let width = if is_padded { digits(square.order.cells()) } else { 0 };
    let (row_start, separator, row_end, last_row_end) = match format {
        Format::Text => ("", " ", "\n", "\n"),
        Format::Csv => ("", ",", "\n", "\n"),
        Format::Json => ("  [", ",", "],\n", "]\n]\n"),
        Format::Markdown => ("| ", " | ", " |\n", " |\n"),
        Format::Latex => ("", " & ", " \\\\\n", "\n\\end{array}\n"),
    };

    write_opening(&mut out, format, n, width)?;
    let (mut cells, mut done) = (Cells::new(square.order.cells(), is_padded, separator), 0);
    for row in 0..n {
        out.write_all(row_start.as_bytes())?;
        for first in (0..n).step_by(BATCH) {
            let batch = square.numbers_from(Cell::new(row, first), BATCH.min(n - first));
            let text = cells.format(&batch);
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

/// Writes every placement, and now and then tells `progress` how many are done.
pub(crate) fn write_steps(
    out: impl Write,
    square: Siamese,
    format: RecordFormat,
    mut progress: impl FnMut(u64),
) -> io::Result<()> {
    let mut out = io::BufWriter::with_capacity(CHUNK, out);
    let (wide, narrow) = (digits(square.order.cells()), digits(square.order.get() as u64));
    let (a, b, c) = (wide.max("number".len()), narrow.max("row".len()), narrow.max("column".len()));
    match format {
        RecordFormat::Text => {
            writeln!(out, "{:>a$} {:>b$} {:>c$} rule", "number", "row", "column")?
        }
        RecordFormat::Csv | RecordFormat::Excel => writeln!(out, "number,row,column,rule")?,
        RecordFormat::Json => {}
    }
    for Placement { number, cell, rule } in square.placements() {
        let (row, column, rule) = (cell.row + 1, cell.column + 1, rule.name(square.method));
        match format {
            RecordFormat::Text => writeln!(out, "{number:a$} {row:b$} {column:c$} {rule}")?,
            RecordFormat::Csv | RecordFormat::Excel => {
                writeln!(out, "{number},{row},{column},{rule}")?
            }
            RecordFormat::Json => {
                writeln!(
                    out,
                    r#"{{"number":{number},"row":{row},"column":{column},"rule":"{rule}"}}"#
                )?;
            }
        }
        if number % BATCH as u64 == 0 {
            progress(number);
        }
    }
    out.flush()
}
