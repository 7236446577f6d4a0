//! The replay screen: the student's square beside the right one.
//!
//! If a program was found that prints the student's square, its walk is shown, with the numbers
//! that it has yet to write faint in their cells, and the code panel has its slip.

use ratatui::text::Span;

use super::{build, checking, verdict};
use crate::method::PartialSquare;
use crate::picture::{CellView, Picture, Role};
use crate::square::{Cell, Grid};
use crate::visualizer::app::ViewOptions;
use crate::visualizer::app::scenes::Replay;
use crate::visualizer::ui::theme::{CROSS, RIGHT, STRONG, TICK, WRONG};
use crate::visualizer::ui::view::{Priority, SquarePanel, View};
use crate::visualizer::ui::widgets::{Content, SumsPanel, TextPanel};

pub(super) fn view(replay: &Replay, options: ViewOptions) -> View<'_> {
    let (right, report, walk) = (&replay.right, &replay.checked.report, replay.walk());
    let last = replay.timeline().last;
    let mut title = replay.file.page_name();
    title[0] = format!("Replay of {}", title[0]);
    title.push(right.steps.title());

    let theirs = match &walk {
        Some(walk) => SquarePanel::new("Your program", walk_picture(replay, walk)),
        None => SquarePanel::new("Your square", file_picture(replay)),
    };
    let sidebar = [
        Some(Priority::Essential.of(Content::Sums(SumsPanel::new(
            "Your sums",
            &theirs.picture,
            options.looking_at,
        )))),
        build::code(walk.as_ref().unwrap_or(right), options),
        Some(
            Priority::Useful.of(Content::Text(checking::with_details(verdict::of_report(
                report,
            )))),
        ),
    ];
    let mut squares = vec![
        theirs,
        SquarePanel::new("The right square", Picture::moving(right)),
    ];
    // A walk that overwrites shows numbers on its way that the student's square no longer has.
    if replay
        .trace
        .as_ref()
        .is_some_and(|trace| trace.overwrites())
    {
        squares.push(SquarePanel::new("What it printed", file_picture(replay)));
    }
    let causes = report.cause_sentences();
    View {
        title,
        position: format!("step {} of {last}", replay.step),
        sentence: checking::with_details(sentence(replay, replay.step)),
        other_sentences: [last]
            .into_iter()
            .chain(replay.first_wrong)
            .map(|step| sentence(replay, step))
            .collect(),
        squares,
        sidebar: sidebar.into_iter().flatten().collect(),
        below: (!causes.is_empty())
            .then(|| checking::with_details(TextPanel::new("Cause", causes))),
        can_zoom: true,
        ..View::default()
    }
}

fn walk_picture<'a>(replay: &'a Replay, walk: &PartialSquare) -> Picture<'a> {
    let (moving, file) = (
        Picture::moving(walk),
        checking::plain_picture(&replay.checked, None),
    );
    let (written, is_first_wrong) = (moving.cell, replay.first_wrong == Some(replay.step));
    let cell = move |cell: Cell| match written(cell) {
        CellView { number: None, .. } => {
            CellView::new(replay.checked.reading.square().at(cell), Role::Faint)
        }
        view @ CellView {
            role: Role::Current(_),
            ..
        } if is_first_wrong => CellView {
            role: Role::Suspect,
            ..view
        },
        view => view,
    };
    Picture {
        cell: Box::new(cell),
        widest: file.widest,
        sums: file.sums,
        ..moving
    }
}

/// Each number is ticked or crossed once the method has come to its cell.
fn file_picture(replay: &Replay) -> Picture<'_> {
    let right = &replay.right;
    let mistake = replay
        .mistake
        .filter(|mistake| mistake.expected.number == right.step);
    let misplaced = mistake.and_then(|mistake| mistake.found);
    let cell = move |cell: Cell| {
        let number = replay.checked.reading.square().at(cell);
        match right.entry(cell) {
            _ if misplaced == Some(cell) => CellView::new(number, Role::Suspect).marked(CROSS),
            None => CellView::new(number, Role::Faint),
            Some(entry) => {
                let (role, mark) = if entry.number == number {
                    (Role::Plain, TICK)
                } else {
                    (Role::Wrong, CROSS)
                };
                let role = if entry.step == right.step {
                    Role::Current(entry.kind)
                } else {
                    role
                };
                CellView::new(number, role).marked(mark)
            }
        }
    };
    let partner = misplaced.or(Picture::moving(right).partner);
    Picture {
        cell: Box::new(cell),
        focus: right.focus(),
        partner,
        ..checking::plain_picture(&replay.checked, None)
    }
}

fn sentence(replay: &Replay, step: u64) -> TextPanel {
    let right = replay.right.at_step(step);
    if step == 0 {
        return TextPanel::new(
            "Replay",
            ["Your square and the right one are stepped through, a number at a time."],
        );
    }
    let is_first_wrong = replay.first_wrong == Some(step);
    let panel = match (replay.walk(), replay.mistake) {
        (Some(walk), _) => both_walks(replay, &walk.at_step(step), &right, step),
        (None, Some(mistake)) if is_first_wrong => TextPanel::new("", [mistake.sentence()]),
        (None, _) => against_the_file(replay, &right),
    };
    let title = Span::styled(format!("{CROSS} The first mistake"), WRONG);
    if is_first_wrong {
        TextPanel { title, ..panel }
    } else {
        panel
    }
}

fn both_walks(
    replay: &Replay,
    walk: &PartialSquare,
    right: &PartialSquare,
    step: u64,
) -> TextPanel {
    let mut theirs = if walk.step == step {
        walk.steps.explain(step)
    } else {
        "Your program has ended.".into()
    };
    let lands_in = walk
        .latest()
        .and_then(|latest| latest.place.inside(walk.order()));
    let printed = lands_in.map(|cell| replay.checked.reading.square().at(cell));
    if let Some(printed) = printed.filter(|&printed| printed != walk.at(walk.focus())) {
        theirs += &format!(" Later it writes {printed} there.");
    }
    let method = if right.step == step {
        right.steps.explain(step)
    } else {
        "it has ended.".into()
    };
    let paragraphs = [
        Span::styled(theirs, STRONG),
        format!("The method: {method}").into(),
    ];
    match replay.first_wrong {
        Some(first_wrong) if step >= first_wrong => {
            TextPanel::new("After the first mistake", paragraphs)
        }
        _ => TextPanel::new(
            Span::styled(format!("{TICK} The same so far"), RIGHT),
            paragraphs,
        ),
    }
}

fn against_the_file(replay: &Replay, right: &PartialSquare) -> TextPanel {
    let mut panel = build::sentence(right);
    panel
        .paragraphs
        .push(match replay.checked.reading.square().at(right.focus()) {
            theirs if theirs == right.at(right.focus()) => {
                Span::styled(format!("{TICK} Your square has it there too."), RIGHT)
            }
            theirs if replay.first_wrong > Some(right.step) => {
                format!("Your square has {theirs} there, which may have overwritten it.").into()
            }
            theirs => Span::styled(format!("{CROSS} Your square has {theirs} there."), WRONG),
        });
    panel
}
