//! Squares and steps as text, written as they are worked out, in constant memory.

use std::io::{self, Write};

use crate::siamese::{Placement, Siamese};
use crate::text::digits;

/// How much is collected for one write: the size of a pipe on Linux.
const CHUNK: usize = 64 * 1024;
/// How many cells are formatted in one go.
const BATCH: usize = 512;

/// A way to write a square. [`read`](crate::read()) reads each of them back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Format {
    /// Numbers aligned in columns
    #[default]
    Text,
    /// Numbers between commas, with no header
    Csv,
    /// One array of rows
    Json,
    /// A table with an empty header
    Markdown,
    /// An array for math mode
    Latex,
}

/// A way to write a list of records: steps, or the results of `check`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum RecordFormat {
    /// For reading
    #[default]
    Text,
    /// A header and then a row each, for a spreadsheet
    Csv,
    /// JSON Lines: an object on each line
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
    let (mut text, mut done) = (Vec::new(), 0);
    for row in 0..n {
        out.write_all(row_start.as_bytes())?;
        let mut numbers = square.row_numbers(row);
        for first in (0..n).step_by(BATCH) {
            let batch = BATCH.min(n - first);
            let length = format_cells(&mut text, numbers.by_ref().take(batch), width, separator);
            let ends_row = first + batch == n;
            out.write_all(&text[..length - if ends_row { separator.len() } else { 0 }])?;
            done += batch as u64;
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

/// Puts up to `BATCH` numbers at the start of `text`, each as `format!("{number:width$}{separator}")`
/// would, and returns their length.
fn format_cells(
    text: &mut Vec<u8>,
    numbers: impl Iterator<Item = u64>,
    width: usize,
    separator: &str,
) -> usize {
    // Room for 20 digits and a separator a cell, and for the fixed-size copies to overshoot.
    text.resize(BATCH * 24 + 8, 0);
    let mut gap = [0; 4];
    gap[..separator.len()].copy_from_slice(separator.as_bytes());
    let mut end = 0;
    for number in numbers {
        if (1..100_000_000).contains(&number) && width <= 8 {
            let (field, length) = short_field(number, width);
            text[end..end + 8].copy_from_slice(&field);
            end += length;
        } else {
            end += long_field(&mut text[end..], number, width);
        }
        text[end..end + 4].copy_from_slice(&gap);
        end += separator.len();
    }
    end
}

/// The plain way, for any number.
fn long_field(text: &mut [u8], number: u64, width: usize) -> usize {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(number).as_bytes();
    let padding = width.saturating_sub(digits.len());
    text[..padding].fill(b' ');
    text[padding..][..digits.len()].copy_from_slice(digits);
    padding + digits.len()
}

/// The fast way, for 1 to 99,999,999: all eight digits at once, one in each byte of a `u64`.
fn short_field(number: u64, width: usize) -> ([u8; 8], usize) {
    /// The four digits of every number below 10,000, the first in the lowest byte.
    static DIGITS: [u32; 10_000] = {
        let mut table = [0; 10_000];
        let mut k = 0;
        while k < 10_000 {
            table[k as usize] =
                (k / 1000) | (k / 100 % 10) << 8 | (k / 10 % 10) << 16 | (k % 10) << 24;
            k += 1;
        }
        table
    };
    let (high, low) = (number as usize / 10_000, number as usize % 10_000);
    let digits = u64::from(DIGITS[high]) | u64::from(DIGITS[low]) << 32;
    let leading_zeros = digits.trailing_zeros() as usize / 8;
    // A space is 0x20 and the digit d is 0x30 + d, so real digits get 0x10 on top of a space.
    let ascii = digits | 0x2020_2020_2020_2020 | 0x1010_1010_1010_1010 << (8 * leading_zeros);
    let length = width.max(8 - leading_zeros);
    ((ascii >> (8 * (8 - length))).to_le_bytes(), length)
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
        RecordFormat::Csv => writeln!(out, "number,row,column,rule")?,
        RecordFormat::Json => {}
    }
    for Placement { number, cell, rule } in square.placements() {
        let (row, column, rule) = (cell.row + 1, cell.column + 1, rule.name(square.method));
        match format {
            RecordFormat::Text => writeln!(out, "{number:a$} {row:b$} {column:c$} {rule}")?,
            RecordFormat::Csv => writeln!(out, "{number},{row},{column},{rule}")?,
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn cells_come_out_as_the_standard_library_formats_them(
            numbers in prop::collection::vec((any::<u64>(), 0..64).prop_map(|(k, by)| k >> by), 0..=BATCH),
            width in 0..=18usize,
            separator in prop::sample::select(vec![" ", ",", " | "]),
        ) {
            let mut text = Vec::new();
            let length = format_cells(&mut text, numbers.iter().copied(), width, separator);
            let plain: String = numbers.iter().map(|k| format!("{k:width$}{separator}")).collect();
            prop_assert_eq!(&text[..length], plain.as_bytes());
        }
    }
}
