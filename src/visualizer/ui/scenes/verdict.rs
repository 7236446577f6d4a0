//! The verdict as a headline. The wrong lines of one sort share a sentence.

use ratatui::text::Span;

use crate::report::Report;
use crate::square::Line;
use crate::support::text::{capitalize, count, list};
use crate::visualizer::ui::counting::Counting;
use crate::visualizer::ui::theme::{CROSS, RIGHT, STRONG, TICK, WRONG, spotlight};
use crate::visualizer::ui::widgets::TextPanel;

/// A headline names at most so many wrong lines, and else counts them.
const MOST_NAMED_IN_A_HEADLINE: usize = 4;
/// The details name at most so many wrong rows, and as many columns.
const MOST_NAMED: usize = 10;

/// There is no report on a square that is too large to check.
pub(super) fn of_built(report: Option<&Report>, counting: Counting) -> TextPanel {
    match report {
        Some(report) => of_report(report, counting),
        None => TextPanel::new(
            passed("Magic by the method"),
            ["It is not checked cell by cell: only the sums shown were worked out, by formula."],
        ),
    }
}

pub(super) fn of_report(report: &Report, counting: Counting) -> TextPanel {
    let title = if !report.is_magic() {
        failed("This is not a magic square")
    } else if !report.passes() {
        failed("It does not pass")
    } else if !report.is_normal() {
        passed("Magic by its sums")
    } else {
        passed("This is a magic square")
    };
    TextPanel::new(title, [Span::styled(reason(report, counting), STRONG)])
}

pub(super) fn short_title(is_magic: bool) -> Span<'static> {
    if is_magic {
        passed("Magic")
    } else {
        failed("Not magic")
    }
}

fn passed(words: &str) -> Span<'static> {
    Span::styled(format!("{TICK} {words}"), spotlight(RIGHT))
}

fn failed(words: &str) -> Span<'static> {
    Span::styled(format!("{CROSS} {words}"), spotlight(WRONG))
}

fn reason(report: &Report, counting: Counting) -> String {
    let target = report.target;
    if report.is_magic() && report.is_normal() && report.passes() {
        return format!("Every row, column and diagonal has sum {target}.");
    }
    if report.is_magic() {
        return on_a_magic_square(report);
    }
    let wrong = WrongLines::of(report);
    if wrong.total() > MOST_NAMED_IN_A_HEADLINE {
        return format!("{} do not have the sum {target}.", wrong.counted());
    }
    wrong.named(report, counting)
}

/// The sums are right, but the numbers or what the user required may not be.
fn on_a_magic_square(report: &Report) -> String {
    let headline = report.headline().join(" ");
    if report.passes() {
        return headline;
    }
    format!("{headline} {}.", report.unmet_reasons().join("; "))
}

/// The verdict at length, for the details.
pub(super) fn paragraphs(report: &Report) -> Vec<String> {
    if report.is_magic() {
        return vec![on_a_magic_square(report)];
    }
    let wrong_sums = WrongLines::of(report).named(report, Counting::FromOne);
    let mut paragraphs = vec![format!("This is not a magic square. {wrong_sums}")];
    for reason in report.unmet_reasons() {
        paragraphs.push(format!("Also, {reason}."));
    }
    paragraphs
}

struct WrongLines {
    rows: Vec<usize>,
    columns: Vec<usize>,
    diagonals: Vec<Line>,
}

impl WrongLines {
    fn of(report: &Report) -> Self {
        let mut wrong = Self {
            rows: Vec::new(),
            columns: Vec::new(),
            diagonals: Vec::new(),
        };
        for line in Line::all(report.order()).filter(|&line| report.is_wrong(line)) {
            match line {
                Line::Row(row) => wrong.rows.push(row),
                Line::Column(column) => wrong.columns.push(column),
                Line::Forward | Line::Backward => wrong.diagonals.push(line),
            }
        }
        wrong
    }

    fn total(&self) -> usize {
        self.rows.len() + self.columns.len() + self.diagonals.len()
    }

    /// "4 rows, 5 columns and 1 diagonal".
    fn counted(&self) -> String {
        let mut parts = Vec::new();
        if !self.rows.is_empty() {
            parts.push(count(self.rows.len(), "row"));
        }
        if !self.columns.is_empty() {
            parts.push(count(self.columns.len(), "column"));
        }
        if !self.diagonals.is_empty() {
            parts.push(count(self.diagonals.len(), "diagonal"));
        }
        list(parts, 0)
    }

    /// "Rows 3 and 7 have sums 409 and 329. Every line should have 369."
    fn named(&self, report: &Report, counting: Counting) -> String {
        let mut sentences = Vec::new();
        sentences.extend(parallels(report, "row", &self.rows, Line::Row, counting));
        sentences.extend(parallels(
            report,
            "column",
            &self.columns,
            Line::Column,
            counting,
        ));
        match self.diagonals[..] {
            [line] => sentences.push(format!(
                "{} has sum {}.",
                counting.name(line),
                report.sum(line)
            )),
            [one, other] => sentences.push(format!(
                "The diagonals have sums {} and {}.",
                report.sum(one),
                report.sum(other)
            )),
            _ => {}
        }
        sentences.push(format!("Every line should have {}.", report.target));
        sentences.join(" ")
    }
}

/// The sentence on some wrong rows, or on some wrong columns. `None` if there are none.
fn parallels(
    report: &Report,
    noun: &str,
    indices: &[usize],
    line: fn(usize) -> Line,
    counting: Counting,
) -> Option<String> {
    let mut labels = Vec::new();
    let mut sums = Vec::new();
    for &index in indices.iter().take(MOST_NAMED) {
        labels.push(counting.label(index));
        sums.push(report.sum(line(index)));
    }
    let first_sum = *sums.first()?;
    let noun = capitalize(noun);
    let labels = list(labels, 0);
    let mut sentence = if indices.len() == 1 {
        format!("{noun} {labels} has sum {first_sum}")
    } else if sums.iter().all(|&sum| sum == first_sum) {
        format!("{noun}s {labels} have sum {first_sum}")
    } else {
        format!("{noun}s {labels} have sums {}", list(sums, 0))
    };
    if indices.len() > MOST_NAMED {
        sentence += &format!(", and so on for {} more", indices.len() - MOST_NAMED);
    }
    Some(sentence + ".")
}
