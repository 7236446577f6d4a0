//! The replay screen: the student's square, always with its own numbers, beside the right one.

use ratatui::text::Span;

use super::{build, checking, verdict};
use crate::app::ViewOptions;
use crate::app::scenes::Replay;
use crate::check::Mistake;
use crate::picture::{CellView, Picture, Role};
use crate::square::{Cell, Grid};
use crate::ui::theme::{CROSS, RIGHT, TICK, WRONG};
use crate::ui::view::{Priority, SquarePanel, View};
use crate::ui::widgets::{Content, SumsPanel, TextPanel};

pub(super) fn view(replay: &Replay, options: ViewOptions) -> View<'_> {
    let (right, theirs) = (&replay.right, file_picture(replay));
    let mut title = replay.file.page_name();
    title[0] = format!("Replay of {}", title[0]);
    title.extend([format!("order {}", right.order()), right.plan.title()]);
    let verdict = checking::with_details(verdict::of_report(&replay.checked.report));
    let sidebar = [
        Some(Priority::Essential.of(Content::Sums(SumsPanel::new(
            "Your sums",
            &theirs,
            options.looking_at,
        )))),
        build::code(right, options),
        Some(Priority::Useful.of(Content::Text(verdict))),
    ];
    let samples = [sentence(replay, right.plan.last_step())].into_iter();
    View {
        title,
        position: build::position(right),
        sentence: checking::with_details(sentence(replay, right.step)),
        other_sentences: samples.chain(replay.mistake.map(at_the_mistake)).collect(),
        squares: vec![
            SquarePanel::new("Your square", theirs),
            SquarePanel::new("The right square", Picture::moving(right)),
        ],
        sidebar: sidebar.into_iter().flatten().collect(),
        can_zoom: true,
        ..View::default()
    }
}

/// Each number is ticked or crossed once the method has come to its cell.
fn file_picture(replay: &Replay) -> Picture<'_> {
    let right = &replay.right;
    let mistake = replay.mistake.filter(|mistake| mistake.expected.number == right.step);
    let misplaced = mistake.and_then(|mistake| mistake.found);
    let cell = move |cell: Cell| {
        let number = replay.checked.reading.square().at(cell);
        match right.entry(cell) {
            _ if misplaced == Some(cell) => CellView::new(number, Role::Suspect).marked(CROSS),
            None => CellView::new(number, Role::Faint),
            Some(entry) => {
                let (role, mark) =
                    if entry.number == number { (Role::Plain, TICK) } else { (Role::Wrong, CROSS) };
                let role = if entry.step == right.step { Role::Current(entry.kind) } else { role };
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

fn at_the_mistake(mistake: Mistake) -> TextPanel {
    TextPanel::new(Span::styled(format!("{CROSS} The first mistake"), WRONG), mistake.sentences())
}

fn sentence(replay: &Replay, step: u64) -> TextPanel {
    let right = replay.right.at_step(step);
    let Some(latest) = right.latest() else {
        return TextPanel::new(
            "Replay",
            ["The method is stepped through beside your square, a number at a time."],
        );
    };
    let first_wrong = replay.mistake.map(|mistake| mistake.expected.number);
    if let Some(mistake) = replay.mistake.filter(|_| first_wrong == Some(step)) {
        return at_the_mistake(mistake);
    }
    let mut panel = build::sentence(&right);
    panel.paragraphs.push(match replay.checked.reading.square().at(right.focus()) {
        theirs if theirs == latest.number => {
            Span::styled(format!("{TICK} Your square has it there too."), RIGHT)
        }
        theirs if first_wrong > Some(step) => {
            format!("Your square has {theirs} there, which may have overwritten it.").into()
        }
        theirs => Span::styled(format!("{CROSS} Your square has {theirs} there."), WRONG),
    });
    panel
}
