//! The screen for a square from a file: the verdict, where to look, and what went wrong.
//!
//! Space goes through it again as a checker does. The sums are then hidden, and each comes back as
//! its line is added up.

use std::rc::Rc;

use ratatui::text::Span;

use super::{checker_code, findings, verdict, with_details};
use crate::picture::{CellView, LineSum, LineSums, Picture, Role, Standing};
use crate::report::{Checked, Report};
use crate::square::{Cell, Grid, Line};
use crate::support::text::addition;
use crate::visualizer::app::keymap::{Action, key_for};
use crate::visualizer::app::scenes::Checking;
use crate::visualizer::ui::theme::{CROSS, RIGHT, STRONG, TICK, WRONG};
use crate::visualizer::ui::view::{Circumstances, SquarePanel, SumsPlace, View};
use crate::visualizer::ui::widgets::{OverviewSubject, Panel, SumsPanel, TextPanel};

/// So many characters of an addition fit in two lines.
const LONGEST_ADDITION: usize = 70;
/// The running sum is shown after so many cells, and after the last.
const MOST_STAGES: usize = 8;
const REPEATED: char = '*';

pub(super) fn view(checking: &Checking, now: Circumstances) -> View<'_> {
    let checked = &checking.checked;
    let is_adding_up = checking.lit_line().is_some() || now.shows_code;
    let picture = if is_adding_up {
        picture_of_the_adding(checking)
    } else {
        picture_of_the_verdict(checking)
    };
    let first_panel = if now.shows_code {
        Panel::Code(checker_code::panel(checking))
    } else {
        Panel::Text(findings::panel(checked))
    };
    let sums = Panel::Sums(SumsPanel::new("Sums", &picture, now));

    let verdict = with_details(verdict::of_report(&checked.report, now.counting()));
    let mut position = String::new();
    let mut headline = verdict.clone();
    if let Some(line) = checking.lit_line() {
        position = format!(
            "line {} of {}",
            checking.lines_added,
            Line::count(checking.order())
        );
        headline = added_up(checked, line, now);
    } else if now.shows_code {
        headline = before_adding_up(&checked.report);
    }
    let mut square = SquarePanel::new(picture);
    square.overview = OverviewSubject::WrongLines;
    View {
        title: checking.file.page_name(),
        position,
        headline,
        other_headlines: vec![verdict, added_up(checked, Line::Backward, now)],
        squares: vec![square],
        panels: vec![first_panel, sums],
        sums_place: SumsPlace::AtLineEnds,
        ..View::default()
    }
}

/// A file's square with all its sums, and nothing marked in its cells.
pub(super) fn plain_picture(checked: &Checked) -> Picture<'_> {
    let report = &checked.report;
    Picture {
        order: report.order(),
        widest: report.verdict.counts.widest(),
        cell: Box::new(|cell| CellView::new(checked.reading.square().at(cell), Role::Plain)),
        sums: LineSums {
            target: report.target,
            widest: widest_sum(report),
            line: Rc::new(|line| line_sum(report, line)),
        },
        movement: None,
        framed: None,
        exits: Vec::new(),
        focus: Cell::default(),
        partner: None,
    }
}

fn line_sum(report: &Report, line: Line) -> LineSum {
    let is_wrong = report.is_wrong(line);
    LineSum {
        sum: report.sum(line),
        standing: if is_wrong {
            Standing::Wrong
        } else {
            Standing::Right
        },
        is_current: false,
    }
}

/// The longest sum is the largest, or the one furthest below zero.
fn widest_sum(report: &Report) -> usize {
    let mut lowest = 0;
    let mut highest = 0;
    for line in Line::all(report.order()) {
        lowest = report.sum(line).min(lowest);
        highest = report.sum(line).max(highest);
    }
    lowest.to_string().len().max(highest.to_string().len())
}

fn picture_of_the_verdict(checking: &Checking) -> Picture<'_> {
    let checked = &*checking.checked;
    let report = &checked.report;
    let suspects = checking.suspects();
    let partner = suspects.last().copied();
    let marks_lines = has_few_wrong_lines(report);
    let cell = move |cell: Cell| {
        let number = checked.reading.square().at(cell);
        let role = if suspects.contains(&cell) {
            Role::Suspect
        } else if marks_lines && is_on_a_wrong_line(report, cell) {
            Role::Wrong
        } else if number == 0 && !report.is_magic() {
            // Most likely nothing was ever put there, so the numbers around it are the ones to read.
            Role::Faint
        } else {
            Role::Plain
        };
        let view = CellView::new(number, role);
        let is_repeated = number != 0 && report.verdict.counts.times(number) > 1;
        if is_repeated {
            view.marked(REPEATED)
        } else {
            view
        }
    };
    Picture {
        cell: Box::new(cell),
        focus: checking.focus(),
        partner,
        ..plain_picture(checked)
    }
}

/// The cells of wrong lines are worth pointing at only while most cells are on none of them.
fn has_few_wrong_lines(report: &Report) -> bool {
    let n = report.order();
    let right_rows = (0..n)
        .filter(|&row| !report.is_wrong(Line::Row(row)))
        .count();
    let right_columns = (0..n)
        .filter(|&column| !report.is_wrong(Line::Column(column)))
        .count();
    2 * right_rows * right_columns >= n * n
}

fn is_on_a_wrong_line(report: &Report, cell: Cell) -> bool {
    Line::through(cell, report.order()).any(|line| report.is_wrong(line))
}

fn picture_of_the_adding(checking: &Checking) -> Picture<'_> {
    let checked = &*checking.checked;
    let n = checking.order();
    let lit = checking.lit_line();
    let cell = move |cell: Cell| {
        let is_lit = lit.is_some_and(|line| line.contains(cell, n));
        let role = if is_lit { Role::Selected } else { Role::Plain };
        CellView::new(checked.reading.square().at(cell), role)
    };
    let line = move |line: Line| {
        let mut sum = line_sum(&checked.report, line);
        sum.is_current = lit == Some(line);
        if !checking.has_added(line) {
            sum.standing = Standing::Unknown;
        }
        sum
    };
    let mut picture = plain_picture(checked);
    picture.cell = Box::new(cell);
    picture.sums.line = Rc::new(line);
    picture.focus = checking.focus();
    picture
}

fn before_adding_up(report: &Report) -> TextPanel {
    let title = format!("Press {} to add up a line", key_for(Action::Forward));
    let text = format!(
        "A checker compares each line's sum with M, which is {}. One that differs makes magic false for good.",
        report.target
    );
    TextPanel::new(title, [Span::styled(text, STRONG)])
}

fn added_up(checked: &Checked, line: Line, now: Circumstances) -> TextPanel {
    let report = &checked.report;
    let n = report.order();
    let most_terms = LONGEST_ADDITION / (report.verdict.counts.widest() + " + ".len());
    let term = |position: usize| checked.reading.square().at(line.cell(position, n));
    let sum = format!("{} = {}", addition(n, most_terms, term), report.sum(line));

    let mut panel = TextPanel::new(
        now.counting().name(line),
        [Span::styled(sum, STRONG), judgement(report, line)],
    );
    if now.shows_code {
        panel
            .paragraphs
            .insert(1, running_sum(checked, line).into());
    }
    if line == Line::Backward {
        let verdict = if report.is_magic() {
            "magic"
        } else {
            "not magic"
        };
        panel.footnotes.push(format!("all added up: {verdict}"));
    }
    panel
}

/// "sum goes 0, 8, 9, 15": what the checker's variable holds, a cell at a time.
fn running_sum(checked: &Checked, line: Line) -> String {
    let n = checked.report.order();
    let mut sum = 0;
    let mut stages = vec![sum.to_string()];
    for position in 0..n {
        sum += i128::from(checked.reading.square().at(line.cell(position, n)));
        if position < MOST_STAGES || position == n - 1 {
            stages.push(sum.to_string());
        } else if position == MOST_STAGES {
            stages.push("...".into());
        }
    }
    format!("sum goes {}", stages.join(", "))
}

fn judgement(report: &Report, line: Line) -> Span<'static> {
    let target = report.target;
    let excess = report.sum(line) - target;
    if excess == 0 {
        return Span::styled(format!("{TICK} That is the target."), RIGHT);
    }
    let way = if excess > 0 { "more" } else { "less" };
    let text = format!("{CROSS} That is {} {way} than {target}.", excess.abs());
    Span::styled(text, WRONG)
}
