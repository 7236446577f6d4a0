//! The replay screen: the student's square beside the right one.
//!
//! If a program was found that prints the square, its writes are shown landing, with the numbers that
//! it has yet to write faint in their cells, and the code panel has its lines.

use ratatui::text::Span;

use super::{build, checking, findings, with_details};
use crate::method::PartialSquare;
use crate::picture::{CellView, Picture, Role};
use crate::square::{Cell, Grid};
use crate::support::text::count;
use crate::visualizer::app::keymap::{Action, key_for};
use crate::visualizer::app::scenes::Replay;
use crate::visualizer::ui::theme::{CROSS, RIGHT, STRONG, TICK, WRONG, spotlight};
use crate::visualizer::ui::view::{Circumstances, SquarePanel, View};
use crate::visualizer::ui::widgets::{Panel, SumsPanel, TextPanel};

pub(super) fn view(replay: &Replay, now: Circumstances) -> View<'_> {
    let right = replay.right();
    let last = replay.timeline().last;
    let mut title = replay.file.page_name();
    title[0] = format!("Replay of {}", title[0]);
    title.push(right.steps.title());

    let theirs = match replay.theirs() {
        Some(walk) => SquarePanel::named("Such a program", walk_picture(replay, &walk)),
        None => SquarePanel::named("Your square", file_picture(replay)),
    };
    let panels = panels(replay, &theirs.picture, now);
    let mut squares = vec![
        theirs,
        SquarePanel::named("The right square", Picture::moving(&right)),
    ];
    // A walk that overwrites shows numbers on its way that the student's square does not have.
    if replay.overwrites {
        squares.push(SquarePanel::named("What it printed", file_picture(replay)));
    }
    let mut other_headlines = vec![sentence(replay, last)];
    other_headlines.extend(replay.first_wrong.map(|step| sentence(replay, step)));
    View {
        title,
        position: format!("step {} of {last}", replay.step),
        headline: with_details(sentence(replay, replay.step)),
        other_headlines,
        squares,
        panels,
        ..View::default()
    }
}

fn panels<'a>(replay: &Replay, theirs: &Picture<'a>, now: Circumstances) -> Vec<Panel<'a>> {
    let mut panels = Vec::new();
    if now.shows_code {
        panels.push(match replay.theirs() {
            Some(walk) => build::code("A program that prints this square", &walk),
            None => build::code("The method's code", &replay.right()),
        });
    }
    match cause(replay, now) {
        Some(cause) => panels.push(Panel::Text(cause)),
        None => panels.push(build::legend(&replay.right(), true)),
    }
    panels.push(Panel::Sums(SumsPanel::new("Your sums", theirs, now)));
    panels
}

/// The likeliest cause. Code with the slip marked in it says the same, and counts in its own way.
fn cause(replay: &Replay, now: Circumstances) -> Option<TextPanel> {
    if now.shows_code {
        return None;
    }
    let causes = findings::causes(&replay.checked.report);
    let mut panel = TextPanel::new("Cause", [causes.first()?.clone()]);
    if causes.len() > 1 {
        let more = count(causes.len() - 1, "more cause");
        panel
            .footnotes
            .push(format!("{} shows {more}", key_for(Action::Details)));
    }
    Some(panel)
}

fn printed_at(replay: &Replay, cell: Cell) -> i64 {
    replay.checked.reading.square().at(cell)
}

fn walk_picture<'a>(replay: &'a Replay, walk: &PartialSquare) -> Picture<'a> {
    let moving = Picture::moving(walk);
    let file = checking::plain_picture(&replay.checked);
    let written = moving.cell;
    let is_first_wrong = replay.first_wrong == Some(replay.step);
    let cell = move |cell: Cell| {
        let view = written(cell);
        if view.number.is_none() {
            return CellView::new(printed_at(replay, cell), Role::Faint);
        }
        if is_first_wrong && matches!(view.role, Role::Current(_)) {
            return view.with_role(Role::Suspect);
        }
        view
    };
    Picture {
        cell: Box::new(cell),
        widest: file.widest.max(moving.widest),
        sums: file.sums,
        ..moving
    }
}

fn file_picture(replay: &Replay) -> Picture<'_> {
    let right = replay.right();
    let mut picture = checking::plain_picture(&replay.checked);
    picture.focus = right.focus();
    picture.partner = misplaced(replay, right.step).or(Picture::moving(&right).partner);
    picture.cell = Box::new(move |cell| file_cell(replay, &right, cell));
    picture
}

/// The wrong cell that holds the number of `step`, if that is the first mistake.
fn misplaced(replay: &Replay, step: u64) -> Option<Cell> {
    let mistake = replay.mistake?;
    if mistake.expected.number == step {
        mistake.found
    } else {
        None
    }
}

/// Each number is ticked or crossed once the method has come to its cell.
fn file_cell(replay: &Replay, right: &PartialSquare, cell: Cell) -> CellView {
    let number = printed_at(replay, cell);
    if misplaced(replay, right.step) == Some(cell) {
        return CellView::new(number, Role::Suspect).marked(CROSS);
    }
    let Some(entry) = right.entry(cell) else {
        return CellView::new(number, Role::Faint);
    };
    let view = if entry.number == number {
        CellView::new(number, Role::Plain).marked(TICK)
    } else {
        CellView::new(number, Role::Wrong).marked(CROSS)
    };
    if entry.step == right.step {
        return view.with_role(Role::Current(entry.kind));
    }
    view
}

fn sentence(replay: &Replay, step: u64) -> TextPanel {
    if step == 0 {
        let text = "Your square and the right one are stepped through, a number at a time.";
        return TextPanel::new("Replay", [text]);
    }
    let right = replay.right().at_step(step);
    let theirs = match replay.theirs() {
        Some(walk) => what_the_program_does(replay, &walk, step),
        None => what_the_square_has(replay, &right),
    };
    let method = if right.step == step {
        right.steps.explain(step)
    } else {
        "it has ended.".into()
    };
    let title = match replay.first_wrong {
        Some(first) if step == first => {
            Span::styled(format!("{CROSS} The first mistake"), spotlight(WRONG))
        }
        Some(first) if step > first => Span::raw("After the first mistake"),
        _ => Span::styled(format!("{TICK} No mistake so far"), RIGHT),
    };
    let method = Span::raw(format!("The method: {method}"));
    TextPanel::new(title, [Span::styled(theirs, STRONG), method])
}

fn what_the_program_does(replay: &Replay, walk: &PartialSquare, step: u64) -> String {
    if step > walk.steps.last_step() {
        return "A program that prints this square has ended.".into();
    }
    let mut text = walk.steps.explain(step);
    let write = walk.steps.step(step);
    if let Some(cell) = write.place.inside(walk.order())
        && printed_at(replay, cell) != write.number
    {
        text += &format!(" Later it writes {} there.", printed_at(replay, cell));
    }
    text
}

fn what_the_square_has(replay: &Replay, right: &PartialSquare) -> String {
    let number = right.step;
    let theirs = printed_at(replay, right.focus());
    let is_in_place = theirs == right.at(right.focus());
    let is_elsewhere = misplaced(replay, number).is_some();
    if is_in_place && is_elsewhere {
        return format!("Your square has {number} where it belongs, but also in another cell.");
    }
    if is_in_place {
        return format!("Your square has {number} where it belongs.");
    }
    let found = format!("Your square has {theirs} where {number} belongs");
    if is_elsewhere {
        return format!("{found}, and {number} in another cell.");
    }
    if replay.first_wrong > Some(number) {
        return format!("{found}, and may have overwritten it.");
    }
    format!("{found}.")
}
