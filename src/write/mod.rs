//! Squares and steps as text, written as they are worked out, in constant memory.
//!
//! A square is asked for a batch of cells at a time. The formats differ only in what stands around
//! the cells and the rows.

mod cells;
mod drawing;
mod steps;
mod svg;

use std::io::{self, Write};

pub(crate) use self::drawing::{Drawing, LARGEST_DRAWN};
pub(crate) use self::steps::{StepsFormat, write_steps};

use self::cells::Cells;
use crate::method::Siamese;
use crate::square::{Cell, Grid};
use crate::support::text::digits;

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
                    if matches!(format, Format::Markdown | Format::Latex) {
                        ""
                    } else {
                        "0"
                    },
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
