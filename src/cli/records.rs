//! One result of `check` as text, JSON or CSV.

use std::io::{self, Write};

use serde::Serialize;

use crate::check::Fix;
use crate::checked::Checked;
use crate::read::ReadError;
use crate::square::{Cell, Grid};
use crate::text::{escape, is_unprintable};

const LARGEST_SHOWN: usize = 31;

pub(super) fn text(out: &mut impl Write, checked: &Checked) -> io::Result<()> {
    let square = checked.reading.square();
    if square.order() > LARGEST_SHOWN {
        writeln!(out, "(The square has order {}, so it is left out here.)", square.order())?;
    } else {
        let width =
            square.rows().flatten().map(|number| number.to_string().len()).max().unwrap_or(0);
        for row in square.rows() {
            let cells: Vec<String> = row.iter().map(|number| format!("{number:width$}")).collect();
            writeln!(out, "{}", cells.join(" "))?;
        }
    }
    writeln!(out, "\n{}", checked.sentences().join("\n"))
}

#[derive(Serialize)]
struct SquareRecord<'a> {
    file: &'a str,
    line: usize,
    order: usize,
    pass: bool,
    magic: bool,
    constant: Option<i128>,
    normal: bool,
    rows: &'a [i128],
    columns: &'a [i128],
    forward: i128,
    backward: i128,
    reasons: Vec<String>,
    notes: Vec<&'a str>,
    properties: Vec<&'a str>,
    method: Option<&'a str>,
    fix: Option<FixRecord>,
    mistake: Option<MistakeRecord<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum FixRecord {
    Change { cell: [usize; 2], value: i64 },
    Swap { swap: [[usize; 2]; 2] },
}

#[derive(Serialize)]
struct MistakeRecord<'a> {
    method: &'a str,
    number: u64,
    rule: &'a str,
    expected: [usize; 2],
    found: Option<[usize; 2]>,
    unconfirmed: usize,
}

#[derive(Serialize)]
struct ErrorRecord<'a> {
    file: &'a str,
    line: Option<usize>,
    error: String,
}

fn square_record<'a>(file: &'a str, Checked { reading, report }: &'a Checked) -> SquareRecord<'a> {
    let pair = |cell: Cell| [cell.row + 1, cell.column + 1];
    SquareRecord {
        file,
        line: reading.line(),
        order: report.order(),
        pass: report.passes(),
        magic: report.is_magic(),
        constant: report.constant(),
        normal: report.is_normal(),
        rows: &report.sums.rows,
        columns: &report.sums.columns,
        forward: report.sums.forward,
        backward: report.sums.backward,
        reasons: report.reasons(),
        notes: reading.notes(),
        properties: report.properties.iter().map(|property| property.name()).collect(),
        method: report.method.map(|method| method.name()),
        fix: report.fix.map(|fix| match fix {
            Fix::Change { cell, to, .. } => FixRecord::Change { cell: pair(cell), value: to },
            Fix::Swap(cells) => FixRecord::Swap { swap: cells.map(|(cell, _)| pair(cell)) },
        }),
        mistake: report.mistake.map(|mistake| MistakeRecord {
            method: mistake.square.method.name(),
            number: mistake.expected.number,
            rule: mistake.expected.rule.name(mistake.square.method),
            expected: pair(mistake.expected.cell),
            found: mistake.found.map(pair),
            unconfirmed: mistake.unconfirmed,
        }),
    }
}

pub(super) fn json(
    out: &mut impl Write,
    file: &str,
    result: &Result<Checked, ReadError>,
) -> io::Result<()> {
    let mut record = match result {
        Ok(checked) => serde_json::to_string(&square_record(file, checked)),
        Err(error) => serde_json::to_string(&ErrorRecord {
            file,
            line: error.line(),
            error: error.to_string(),
        }),
    }?;
    // JSON allows some characters that a terminal would obey. As \u escapes they mean the same.
    for c in file.chars().filter(|&c| is_unprintable(c)) {
        record = record.replace(c, &format!("\\u{:04x}", u32::from(c)));
    }
    writeln!(out, "{record}")
}

pub(super) fn csv_header(out: &mut impl Write) -> io::Result<()> {
    csv_row(out, ["file", "order", "verdict", "reason", "pass", "line"].map(String::from))
}

pub(super) fn csv(
    out: &mut impl Write,
    file: &str,
    result: &Result<Checked, ReadError>,
) -> io::Result<()> {
    let (order, verdict, reason, passes, line) = match result {
        Ok(Checked { reading, report }) => {
            let verdict = match (report.is_magic(), report.is_normal()) {
                (true, true) => "magic",
                (true, false) => "magic but not normal",
                (false, _) => "not magic",
            };
            let reason = report.reasons().into_iter().next().unwrap_or_default();
            (Some(report.order()), verdict, reason, report.passes(), Some(reading.line()))
        }
        Err(error) => (None, "unreadable", error.to_string(), false, error.line()),
    };
    let number =
        |number: Option<usize>| number.map(|number| number.to_string()).unwrap_or_default();
    csv_row(
        out,
        [escape(file), number(order), verdict.into(), reason, passes.to_string(), number(line)],
    )
}

fn csv_row(out: &mut impl Write, fields: [String; 6]) -> io::Result<()> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    writer.write_record(fields.map(never_a_formula))?;
    out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
}

/// An apostrophe in front makes a spreadsheet take a cell as text. Where the list separator is a
/// semicolon, one of those starts a cell too.
fn never_a_formula(field: String) -> String {
    let guard = |cell: &str| {
        let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
        format!("{}{cell}", if is_formula { "'" } else { "" })
    };
    field.split(';').map(guard).collect::<Vec<_>>().join(";")
}
