//! What stands around the numbers in each text format.

use std::io::{self, Write};

use super::{Format, Holes};
use crate::support::text::digits;

/// Padding makes small tables easy to read, but would push large ones past the reader's limit.
const LARGEST_PADDED_TABLE: usize = 99;

pub(super) struct TableStyle {
    format: Format,
    n: usize,
    /// A square to finish by hand needs lines around its empty cells.
    is_worksheet: bool,
}

impl TableStyle {
    pub(super) fn new(format: Format, n: usize, holes: Holes) -> Self {
        Self {
            format,
            n,
            is_worksheet: matches!(holes, Holes::Above(_)),
        }
    }

    pub(super) fn is_padded(&self) -> bool {
        match self.format {
            Format::Text => true,
            Format::Csv | Format::Json => false,
            Format::Markdown | Format::Latex => self.n <= LARGEST_PADDED_TABLE,
        }
    }

    /// What stands in place of a number that is left out.
    pub(super) fn blank(&self) -> &'static str {
        match self.format {
            Format::Text | Format::Csv | Format::Json => "0",
            Format::Markdown | Format::Latex => "",
        }
    }

    pub(super) fn row_start(&self) -> &'static str {
        match self.format {
            Format::Text | Format::Csv | Format::Latex => "",
            Format::Json => "  [",
            Format::Markdown => "| ",
        }
    }

    pub(super) fn separator(&self) -> &'static str {
        match self.format {
            Format::Text => " ",
            Format::Csv | Format::Json => ",",
            Format::Markdown => " | ",
            Format::Latex => " & ",
        }
    }

    /// The end of the last row also closes the table.
    pub(super) fn row_end(&self, row: usize) -> &'static str {
        let is_last = row + 1 == self.n;
        match self.format {
            Format::Text | Format::Csv => "\n",
            Format::Markdown => " |\n",
            Format::Json if is_last => "]\n]\n",
            Format::Json => "],\n",
            Format::Latex if self.is_worksheet && is_last => " \\\\ \\hline\n\\end{array}\n",
            Format::Latex if self.is_worksheet => " \\\\ \\hline\n",
            Format::Latex if is_last => "\n\\end{array}\n",
            Format::Latex => " \\\\\n",
        }
    }

    pub(super) fn write_opening(&self, out: &mut impl Write) -> io::Result<()> {
        let n = self.n;
        match self.format {
            Format::Text | Format::Csv => Ok(()),
            Format::Json => writeln!(out, "["),
            Format::Latex if self.is_worksheet => {
                writeln!(out, "\\begin{{array}}{{|*{{{n}}}{{c|}}}}\n\\hline")
            }
            Format::Latex => writeln!(out, "\\begin{{array}}{{*{{{n}}}{{r}}}}"),
            Format::Markdown => self.write_markdown_header(out),
        }
    }

    /// An empty row, and the line that aligns every column to the right.
    fn write_markdown_header(&self, out: &mut impl Write) -> io::Result<()> {
        let mut width = 0;
        if self.is_padded() {
            width = digits((self.n as u64).pow(2));
        }
        let heading = format!("| {} ", " ".repeat(width));
        let alignment = format!("|{}-:", "-".repeat(width));
        for cell in [heading, alignment] {
            for _ in 0..self.n {
                out.write_all(cell.as_bytes())?;
            }
            writeln!(out, "|")?;
        }
        Ok(())
    }
}
