//! The screen for a square from a file: where to look, what went wrong, and the verdict.

use std::rc::Rc;

use ratatui::text::Span;

use super::verdict;
use crate::picture::{CellView, LineSum, LineSums, Picture, Role, Standing};
use crate::report::Checked;
use crate::report::Report;
use crate::square::{Cell, Grid, Line};
use crate::support::text::{addition, capitalize, count};
use crate::visualizer::app::ViewOptions;
use crate::visualizer::app::keymap::{Action, key_for};
use crate::visualizer::app::scenes::Checking;
use crate::visualizer::ui::theme::{CROSS, FAINT, RIGHT, STRONG, TICK, WRONG};
use crate::visualizer::ui::view::{Priority, SquarePanel, View};
use crate::visualizer::ui::widgets::{Content, Subject, SumsPanel, TextPanel};

/// So many characters of an addition fit in two lines.
const LONGEST_ADDITION: usize = 70;

pub(super) fn view(checking: &Checking, options: ViewOptions) -> View<'_> {
    let (checked, picture) = (&checking.checked, picture(checking));
    let (n, lit) = (checked.report.order(), checking.lit_line());
    View {
        title: checking.file.page_name(),
        position: lit.map_or(String::new(), |_| {
            format!("line {} of {}", checking.lines_added, Line::count(n))
        }),
        sentence: with_details(
            lit.map_or_else(|| findings(checked), |line| added_up(checked, line)),
        ),
        other_sentences: vec![findings(checked), added_up(checked, Line::Forward)],
        sidebar: vec![
            Priority::Essential.of(Content::Sums(SumsPanel::new(
                "Sums",
                &picture,
                options.looking_at,
            ))),
            Priority::Essential.of(Content::Text(with_details(verdict::of_report(
                &checked.report,
            )))),
        ],
        squares: vec![SquarePanel {
            overview: Subject::WrongLines,
            ..SquarePanel::new("Square", picture)
        }],
        can_zoom: true,
        ..View::default()
    }
}

pub(super) fn with_details(panel: TextPanel) -> TextPanel {
    TextPanel {
        footnote_when_cut: format!("{} shows more", key_for(Action::Details)),
        ..panel
    }
}

/// Wrong lines are worth pointing at only while most cells are on none of them.
fn has_few_wrong_lines(report: &Report) -> bool {
    let n = report.order();
    let right = |line: fn(usize) -> Line| {
        (0..n)
            .filter(|&index| !report.is_wrong(line(index)))
            .count()
    };
    2 * right(Line::Row) * right(Line::Column) >= n * n
}

/// A file's square with nothing marked in its cells.
pub(super) fn plain_picture(checked: &Checked, lit: Option<Line>) -> Picture<'_> {
    let (report, n) = (&checked.report, checked.report.order());
    let wrong = if has_few_wrong_lines(report) {
        Standing::Wrong
    } else {
        Standing::WrongLikeMost
    };
    let line = move |line: Line| {
        let standing = if report.is_wrong(line) {
            wrong
        } else {
            Standing::Right
        };
        LineSum {
            sum: report.sum(line),
            standing,
            is_current: lit == Some(line),
        }
    };
    let sums = Line::all(n).map(|line| report.sum(line));
    let extremes = [sums.clone().min(), sums.max()].into_iter().flatten();
    let widest = extremes
        .map(|sum| sum.to_string().len())
        .fold(1, usize::max);
    Picture {
        order: n,
        widest: report.verdict.counts.widest(),
        cell: Box::new(|cell| CellView::new(checked.reading.square().at(cell), Role::Plain)),
        sums: LineSums {
            target: report.target,
            widest,
            line: Rc::new(line),
        },
        movement: None,
        exits: Vec::new(),
        focus: Cell::default(),
        partner: None,
    }
}

fn picture(checking: &Checking) -> Picture<'_> {
    let (
        Checked {
            reading, report, ..
        },
        lit,
    ) = (&*checking.checked, checking.lit_line());
    let (n, suspects, marks_lines) = (
        report.order(),
        checking.suspects(),
        has_few_wrong_lines(report),
    );
    let partner = suspects.last().copied().filter(|_| lit.is_none());
    let cell = move |cell: Cell| {
        let number = reading.square().at(cell);
        let is_on_a_wrong_line = || Line::through(cell, n).any(|line| report.is_wrong(line));
        let role = match lit {
            Some(line) if line.contains(cell, n) => Role::Selected,
            Some(_) => Role::Plain,
            None if suspects.contains(&cell) => Role::Suspect,
            None if marks_lines && is_on_a_wrong_line() => Role::Wrong,
            // Most likely nothing was ever put there, so the numbers around it are the ones to read.
            None if number == 0 && !report.is_magic() => Role::Faint,
            None => Role::Plain,
        };
        let is_repeated = report.verdict.counts.times(number) > 1 && number != 0;
        CellView {
            number: Some(number),
            mark: is_repeated.then_some('*'),
            role,
        }
    };
    Picture {
        cell: Box::new(cell),
        focus: checking.focus(),
        partner,
        ..plain_picture(&checking.checked, lit)
    }
}

fn added_up(
    Checked {
        reading, report, ..
    }: &Checked,
    line: Line,
) -> TextPanel {
    let (n, sum, target) = (report.order(), report.sum(line), report.target);
    let most_terms = LONGEST_ADDITION / (report.verdict.counts.widest() + " + ".len());
    let terms = addition(n, most_terms, |position| {
        reading.square().at(line.cell(position, n))
    });
    let judgement = match sum - target {
        0 => Span::styled(format!("{TICK} That is the target."), RIGHT),
        by @ 1.. => Span::styled(format!("{CROSS} That is {by} more than {target}."), WRONG),
        by => Span::styled(
            format!("{CROSS} That is {} less than {target}.", -by),
            WRONG,
        ),
    };
    TextPanel::new(
        capitalize(&line.to_string()),
        [Span::styled(format!("{terms} = {sum}"), STRONG), judgement],
    )
}

/// The cause comes first, since it is what the student came for, and the rest may be cut.
fn findings(checked: &Checked) -> TextPanel {
    let report = &checked.report;
    let cause = report
        .cause_sentences()
        .into_iter()
        .next()
        .or(report.one_number_warning());
    let advice = cause
        .into_iter()
        .chain(report.advisable_fix().map(|fix| fix.sentence()))
        .map(|text| Span::styled(text, STRONG));
    let mistake = report
        .mistake
        .filter(|_| report.causes().is_empty())
        .map(|mistake| mistake.sentence());
    let mut paragraphs: Vec<Span> = advice.chain(mistake.map(Span::raw)).collect();
    let title = if paragraphs.is_empty() {
        "This square"
    } else {
        "What went wrong"
    };
    paragraphs.extend(report.method_fact().map(Span::raw));
    paragraphs.extend(
        checked
            .is_in_progress
            .then_some(Checked::IN_PROGRESS.into()),
    );
    if paragraphs.is_empty() {
        paragraphs.push(
            format!(
                "Press {} to add up one line at a time.",
                key_for(Action::Forward)
            )
            .into(),
        );
    }
    let how = checked.reading.how().map(|how| Span::styled(how, FAINT));
    let others = report.causes().len().saturating_sub(1);
    let footnote = format!(
        "{} shows {}",
        key_for(Action::Details),
        count(others, "more cause")
    );
    TextPanel {
        keeps_last: how.is_some(),
        footnote: if others > 0 { footnote } else { String::new() },
        ..TextPanel::new(title, paragraphs.into_iter().chain(how))
    }
}
