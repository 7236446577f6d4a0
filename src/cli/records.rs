//! One row of CSV or one line of JSON, written so that users' text in it stays text.

use std::io::{self, Write};

use serde::Serialize;

use crate::support::text::is_unprintable;

/// Without it, Excel takes a CSV file for ANSI and garbles accents.
pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub(super) fn json_line(out: &mut impl Write, record: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_string(record)?;
    // JSON allows some characters that a terminal would obey. As \u escapes they mean the same.
    while let Some(c) = line.chars().find(|&c| is_unprintable(c)) {
        line = line.replace(c, &format!("\\u{:04x}", u32::from(c)));
    }
    writeln!(out, "{line}")
}

pub(super) fn csv_row(out: &mut impl Write, fields: &[impl AsRef<str>]) -> io::Result<()> {
    let mut row = csv::Writer::from_writer(Vec::new());
    row.write_record(fields.iter().map(|field| never_a_formula(field.as_ref())))?;
    row.flush()?;
    out.write_all(row.get_ref())
}

/// An apostrophe in front makes a spreadsheet take a cell as text. Where the list separator is a
/// semicolon, one of those starts a cell too.
fn never_a_formula(field: &str) -> String {
    let mut cells = Vec::new();
    for cell in field.split(';') {
        if cell.trim_start().starts_with(['=', '+', '-', '@']) {
            cells.push(format!("'{cell}"));
        } else {
            cells.push(cell.into());
        }
    }
    cells.join(";")
}
