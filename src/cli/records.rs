//! One result of `check` as text, JSON or CSV.
//!
//! Scripts read these, so the fields and columns keep their names and their order. New ones go at
//! the end.

use std::io::{self, Write};

use serde::Serialize;

use super::output::wrapped;
use crate::check::Fix;
use crate::diagnose::Cause;
use crate::read::ReadError;
use crate::report::Checked;
use crate::square::{Cell, Grid};
use crate::support::text::{escape, is_unprintable};

/// Without it, Excel takes a CSV file for ANSI and garbles accents.
pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const LARGEST_SHOWN: usize = 31;

pub(super) fn text(out: &mut impl Write, checked: &Checked) -> io::Result<()> {
    let square = checked.reading.square();
    if square.order() > LARGEST_SHOWN {
        writeln!(
            out,
            "(The square has order {}, so it is left out here.)",
            square.order()
        )?;
    } else {
        let width = square
            .rows()
            .flatten()
            .map(|number| number.to_string().len())
            .max()
            .unwrap_or(0);
        for row in square.rows() {
            let cells: Vec<String> = row
                .iter()
                .map(|number| format!("{number:width$}"))
                .collect();
            writeln!(out, "{}", cells.join(" "))?;
        }
    }
    writeln!(out, "\n{}", wrapped(&checked.sentences().join("\n")))
}

#[derive(Serialize)]
pub(super) struct SquareRecord<'a> {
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
    notes: Vec<String>,
    properties: Vec<&'a str>,
    method: Option<&'a str>,
    fix: Option<FixRecord>,
    mistake: Option<MistakeRecord<'a>>,
    target: i128,
    causes: Vec<CauseRecord<'a>>,
    construction: Option<&'a str>,
    turned_from: Option<&'a str>,
}

#[derive(Serialize)]
struct CauseRecord<'a> {
    part: &'a str,
    exact: bool,
    text: String,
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

pub(super) fn square_record<'a>(file: &'a str, checked: &'a Checked) -> SquareRecord<'a> {
    let Checked {
        reading,
        report,
        is_stage,
    } = checked;
    let cause = |cause: &'a Cause| CauseRecord {
        part: cause.part().name(),
        exact: cause.is_exact(),
        text: cause.sentence(),
    };
    let pair = |cell: Cell| [cell.row + 1, cell.column + 1];
    SquareRecord {
        file,
        line: reading.line(),
        order: report.order(),
        pass: report.passes(),
        magic: report.is_magic(),
        constant: report.constant(),
        normal: report.is_normal(),
        rows: &report.verdict.sums.rows,
        columns: &report.verdict.sums.columns,
        forward: report.verdict.sums.forward,
        backward: report.verdict.sums.backward,
        reasons: report.reasons(),
        notes: reading
            .all_notes()
            .into_iter()
            .chain(is_stage.then(|| Checked::STAGE.into()))
            .collect(),
        properties: report
            .verdict
            .properties
            .iter()
            .map(|property| property.name())
            .collect(),
        method: report.method.map(|method| method.name()),
        fix: report.fix.map(|fix| match fix {
            Fix::Change { cell, to, .. } => FixRecord::Change {
                cell: pair(cell),
                value: to,
            },
            Fix::Swap(cells) => FixRecord::Swap {
                swap: cells.map(|(cell, _)| pair(cell)),
            },
        }),
        mistake: report.mistake.map(|mistake| MistakeRecord {
            method: mistake.square.orientation.name(),
            number: mistake.expected.number,
            rule: mistake.expected.rule.name(mistake.square.orientation),
            expected: pair(mistake.expected.cell),
            found: mistake.found.map(pair),
            unconfirmed: mistake.unconfirmed,
        }),
        target: report.target,
        causes: report.causes().iter().map(cause).collect(),
        construction: report.construction().map(|recipe| recipe.name()),
        turned_from: report
            .resemblance
            .as_ref()
            .filter(|found| found.is_exact() && found.is_turned)
            .map(|found| found.method.name()),
    }
}

pub(super) fn json(
    out: &mut impl Write,
    file: &str,
    result: &Result<Checked, ReadError>,
) -> io::Result<()> {
    match result {
        Ok(checked) => json_line(out, &square_record(file, checked)),
        Err(error) => json_line(
            out,
            &ErrorRecord {
                file,
                line: error.line(),
                error: error.to_string(),
            },
        ),
    }
}

pub(super) fn json_line(out: &mut impl Write, record: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_string(record)?;
    // JSON allows some characters that a terminal would obey. As \u escapes they mean the same.
    while let Some(c) = line.chars().find(|&c| is_unprintable(c)) {
        line = line.replace(c, &format!("\\u{:04x}", u32::from(c)));
    }
    writeln!(out, "{line}")
}

pub(super) fn csv_header(out: &mut impl Write) -> io::Result<()> {
    let columns = [
        "file", "order", "verdict", "reason", "pass", "line", "mistake", "cause",
    ];
    csv_row(out, columns.map(String::from))
}

pub(super) fn csv(
    out: &mut impl Write,
    file: &str,
    result: &Result<Checked, ReadError>,
) -> io::Result<()> {
    let file = escape(file);
    match result {
        Ok(Checked {
            reading,
            report,
            is_stage,
        }) => {
            let verdict = match (report.is_magic(), report.is_normal()) {
                (true, true) => "magic",
                (true, false) => "magic but not normal",
                (false, _) => "not magic",
            };
            let reason = report.reasons().into_iter().next().unwrap_or_default();
            let mistake = report
                .mistake
                .map(|mistake| mistake.sentence())
                .unwrap_or_default();
            let causes = report.cause_sentences().join(" ");
            let cause = if *is_stage {
                Checked::STAGE
            } else {
                causes.trim_start_matches("Likely cause: ")
            };
            let (order, passes, line) = (
                report.order().to_string(),
                report.passes().to_string(),
                reading.line().to_string(),
            );
            csv_row(
                out,
                [
                    file,
                    order,
                    verdict.into(),
                    reason,
                    passes,
                    line,
                    mistake,
                    cause.into(),
                ],
            )
        }
        Err(error) => {
            let (line, none) = (
                error
                    .line()
                    .map(|line| line.to_string())
                    .unwrap_or_default(),
                String::new,
            );
            csv_row(
                out,
                [
                    file,
                    none(),
                    "unreadable".into(),
                    error.to_string(),
                    false.to_string(),
                    line,
                    none(),
                    none(),
                ],
            )
        }
    }
}

pub(super) fn csv_row(
    out: &mut impl Write,
    fields: impl IntoIterator<Item = String>,
) -> io::Result<()> {
    let mut writer = csv::WriterBuilder::new()
        .buffer_capacity(256)
        .from_writer(Vec::new());
    writer.write_record(fields.into_iter().map(never_a_formula))?;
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
