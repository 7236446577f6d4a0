//! The pseudocode of a checker, with the lines lit that add up the current line of the square.

use std::mem::discriminant;

use crate::pseudocode::{CodeLine, Ink};
use crate::square::Line;
use crate::support::text::digits;
use crate::visualizer::app::scenes::Checking;
use crate::visualizer::ui::theme::ACCENT;
use crate::visualizer::ui::widgets::CodePanel;

/// What the checker has worked out for the line that it has just added up.
#[derive(Clone, Copy)]
struct AddedLine {
    line: Line,
    sum: i128,
    is_wrong: bool,
}

pub(super) fn panel(checking: &Checking) -> CodePanel {
    let report = &checking.checked.report;
    let added = checking.lit_line().map(|line| AddedLine {
        line,
        sum: report.sum(line),
        is_wrong: report.is_wrong(line),
    });
    let flag = checking.wrong_so_far() == 0;

    let mut first = CodeLine::new(&format!("M = {}; magic = true", report.target), None);
    let mut last = CodeLine::new("print magic", None);
    if added.is_none() {
        first.ink = Ink::Ran;
    }
    if checking.lit_line() == Some(Line::Backward) {
        last.ink = Ink::Ran;
        last.values = flag.to_string();
    }
    let mut lines = vec![first];
    for sort in [Line::Row(0), Line::Column(0), Line::Forward, Line::Backward] {
        lines.extend(block(sort, added));
    }
    lines.push(last);

    let footnote = match added {
        Some(added) => format!("sum = {}, magic = {flag}", added.sum),
        None => format!("magic = {flag}"),
    };
    CodePanel {
        title: "A checker".into(),
        lines,
        lit: ACCENT,
        values_width: " yes".len() + digits(checking.order() as u64) - 1,
        footnote,
    }
}

/// The lines that check all the lines of the same `sort` as this one.
fn block(sort: Line, added: Option<AddedLine>) -> Vec<CodeLine> {
    let texts: &[&str] = match sort {
        Line::Row(_) => &[
            "for each r:",
            "  sum = 0",
            "  for each c: sum += a[r][c]",
            "  if sum != M: magic = false",
        ],
        Line::Column(_) => &[
            "for each c:",
            "  sum = 0",
            "  for each r: sum += a[r][c]",
            "  if sum != M: magic = false",
        ],
        Line::Forward => &[
            "sum = 0",
            "for each i: sum += a[i][i]",
            "if sum != M: magic = false",
        ],
        Line::Backward => &[
            "sum = 0",
            "for each i: sum += a[i][n-1-i]",
            "if sum != M: magic = false",
        ],
    };
    let mut values = Vec::new();
    if let Some(added) = added
        && discriminant(&added.line) == discriminant(&sort)
    {
        values = values_of(added);
    }
    let mut lines = Vec::new();
    for (index, text) in texts.iter().enumerate() {
        lines.push(CodeLine::new(text, values.get(index).cloned()));
    }
    // The test that finds a wrong sum is red.
    if let Some(test) = lines.last_mut()
        && test.ink == Ink::Ran
        && added.is_some_and(|added| added.is_wrong)
    {
        test.ink = Ink::Slip;
    }
    lines
}

/// One for each line of its block.
fn values_of(added: AddedLine) -> Vec<String> {
    let mut values = Vec::new();
    match added.line {
        Line::Row(row) => values.push(format!("r = {row}")),
        Line::Column(column) => values.push(format!("c = {column}")),
        Line::Forward | Line::Backward => {}
    }
    let answer = if added.is_wrong { "yes" } else { "no" };
    values.extend(["0".into(), added.sum.to_string(), answer.into()]);
    values
}
