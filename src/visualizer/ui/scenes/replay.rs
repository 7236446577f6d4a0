//! The replay screen: a run's square beside the method's, its code, and why the two differ.

use std::sync::Arc;

use ratatui::text::Span;

use super::verdict::{failed, passed};
use super::{build, code};
use crate::method::{BuiltSquare, PartialSquare, Steps};
use crate::picture::{CellView, Picture, Role};
use crate::recording::RunEnd;
use crate::square::Grid;
use crate::support::text::escape;
use crate::visualizer::app::code::Code;
use crate::visualizer::app::file::PageContent;
use crate::visualizer::app::keymap::{Action, key_for};
use crate::visualizer::app::scenes::Replay;
use crate::visualizer::ui::counting::Counting;
use crate::visualizer::ui::theme::{CROSS, RIGHT, STRONG, TICK};
use crate::visualizer::ui::view::{Circumstances, SquarePanel, View};
use crate::visualizer::ui::widgets::{Panel, TextPanel};

pub(super) fn view<'a>(replay: &'a Replay, now: Circumstances) -> View<'a> {
    let mut title = replay.file.page_name();
    let mut caption = "Your program";
    if replay.program().is_none() {
        caption = "Your square";
        title[0] = format!("Replay of {}", title[0]);
        title.extend(replay.method.map(|it| BuiltSquare::Siamese(it).title()));
    }
    let labels = Some(counting(replay, now));
    let theirs = their_picture(replay, now);
    let mut squares = vec![SquarePanel::new(caption, theirs, labels)];
    if let Some(method) = replay.method {
        let mut picture = picture_of_a_walk(replay, &PartialSquare::new(Arc::new(method)), now);
        // The two are to look alike.
        picture.widest = squares[0].picture.widest;
        picture.exits.clone_from(&squares[0].picture.exits);
        squares.push(SquarePanel::new("The method", picture, labels));
    }

    let mut panels = Vec::new();
    panels.extend(now.code.map(|code| code_panel(replay, code)));
    let mut other_headlines = Vec::new();
    // Stock code with its slip marked says what the cause would, and single lines need the room.
    let is_at_their_fault = replay.shows_the_fault() && replay.program().is_some();
    if now.code.is_none() || is_at_their_fault && now.unfinished_code().is_none() {
        panels.extend(why(replay).map(Panel::Text));
    }
    // Beside code, the reason for a fault needs every line that the headline can spare.
    if panels.len() < 2 {
        let longest = [0, replay.fault.unwrap_or(0), replay.timeline().last];
        other_headlines.extend(longest.map(|step| headline(replay, step, now)));
    }
    let headline = match now.unfinished_code() {
        Some(code) => within_a_step(replay, code),
        None => headline(replay, replay.step, now),
    };
    View {
        title,
        headline: headline.with_details(),
        other_headlines,
        squares,
        panels,
        is_about_a_source: now.code.is_some(),
        ..View::default()
    }
}

fn code_panel(replay: &Replay, code: &Code) -> Panel<'static> {
    let mut wrong_lines = Vec::new();
    let mut corrections = &[][..];
    if replay.shows_the_fault() {
        corrections = &replay.corrections;
        // A fix that has been confirmed is surer than a finding.
        if corrections.is_empty()
            && let Some(program) = replay.program()
        {
            wrong_lines.extend(program.blamed);
        }
    }
    let recording = &replay.run.recording;
    if replay.timeline().is_at_the_ending() {
        wrong_lines.extend(recording.end.line());
    }
    let title = match &code.files[..] {
        [only] if only.name.is_empty() => format!("Stock code, with n = {}", recording.order),
        [only] => escape(&only.name),
        _ => "Your source".into(),
    };
    Panel::Code(code::panel(&title, code, &wrong_lines, corrections))
}

/// `walk` at the replay's step. It is at rest once it has ended, and while the step is under way.
fn picture_of_a_walk(
    replay: &Replay,
    walk: &PartialSquare,
    now: Circumstances,
) -> Picture<'static> {
    if now.unfinished_code().is_some() {
        return build::before_a_move(&walk.at_step(replay.step - 1));
    }
    let walk = walk.at_step(replay.step);
    if walk.step < replay.step {
        return Picture::at_rest(&walk);
    }
    Picture::moving(&walk)
}

/// Each number that a run has not put where the method does is marked. The numbers of a printed
/// square that it has yet to write are faint.
fn their_picture<'a>(replay: &'a Replay, now: Circumstances) -> Picture<'a> {
    let mut picture = picture_of_a_walk(replay, &replay.theirs(), now);
    if let Some(code) = now.unfinished_code() {
        picture = code::point_at(picture, code);
    }
    picture.widest = picture.widest.max(replay.run.widest);
    if let PageContent::Square(checked) = replay.file.content() {
        picture.widest = picture.widest.max(checked.report.verdict.counts.widest());
    }
    picture.with_cells(move |cell, view| match (view.step, replay.file.content()) {
        (Some(step), _) if replay.method.is_none() || replay.run.agrees(step) => view,
        (Some(step), _) if step == replay.step => view.with_role(Role::Suspect),
        (Some(_), _) => view.with_role(Role::Wrong).marked(CROSS),
        (None, PageContent::Square(checked)) => {
            CellView::new(checked.reading.square().at(cell), Role::Faint)
        }
        (None, _) => view,
    })
}

fn headline(replay: &Replay, step: u64, now: Circumstances) -> TextPanel {
    if step == 0 {
        let title = format!("Press {} to step through it", key_for(Action::Forward));
        let text = "Each step is one number that goes into the square.";
        return TextPanel::strong(title, text);
    }
    let title = match replay.fault {
        Some(fault) if step == fault => failed("The first difference"),
        Some(fault) if step > fault => Span::raw("After the first difference"),
        _ if replay.method.is_none() => Span::raw("Your program"),
        _ => Span::styled(format!("{TICK} As the method does"), RIGHT),
    };
    let (title, theirs) = if step > replay.run.last_step() {
        ending(replay)
    } else {
        (title, what_the_run_does(replay, step, now))
    };
    let mut paragraphs = vec![Span::styled(theirs, STRONG)];
    paragraphs.extend(what_the_method_does(replay, step, now).map(Span::raw));
    TextPanel::new(title, paragraphs)
}

fn within_a_step(replay: &Replay, code: &Code) -> TextPanel {
    let title = match code.latest().first() {
        Some(event) if replay.program().is_some() => format!("Line {}", event.line.number),
        _ => format!("On the way to step {}", replay.step),
    };
    code::headline(title, code, replay.run.order())
}

/// A student's program is spoken of in its own indices, even while its source is hidden.
fn counting(replay: &Replay, now: Circumstances) -> Counting {
    if now.code.is_some() || replay.program().is_some() {
        return Counting::AsCode(replay.run.recording.first_index);
    }
    Counting::FromOne
}

fn what_the_run_does(replay: &Replay, step: u64, now: Circumstances) -> String {
    let run = &replay.run;
    let write = &run.writes[step as usize - 1];
    let place = counting(replay, now).place(write.place);
    if !replay.has_code() {
        return format!("Your square has {} in {place}.", write.number);
    }
    // Stock code with a slip need not be what the student wrote.
    let mut writer = "A program that prints your square".to_string();
    if replay.program().is_some() {
        writer = format!("Line {}", run.line_of(step).number);
    }
    let number = write.number;
    let mut text = format!("{writer} writes {number} to {place}{}", run.explain(step));
    if let PageContent::Square(checked) = replay.file.content()
        && let Some(printed) = write.cell.map(|cell| checked.reading.square().at(cell))
        && printed != number
    {
        text += &format!(" Later it writes {printed} there.");
    }
    text
}

/// Once a run has ended, this is said only if stopping early is its first fault.
fn what_the_method_does(replay: &Replay, step: u64, now: Circumstances) -> Option<String> {
    let method = replay.method?;
    let has_ended = step > replay.run.last_step();
    if step > method.last_step() || has_ended && replay.fault != Some(step) {
        return None;
    }
    if replay.fault.is_none_or(|fault| step < fault) {
        return Some(method.explain(step));
    }
    let place = counting(replay, now).place(method.step(step).place);
    Some(format!("The method puts {step} in {place}."))
}

/// The title and the sentence for the step after the last write.
fn ending(replay: &Replay) -> (Span<'static>, String) {
    let end = &replay.run.recording.end;
    let line = end.line().map_or(0, |line| line.number);
    match replay.program() {
        Some(program) if program.is_right => return (passed("It passes"), program.verdict.clone()),
        None if replay.fault.is_none() => {
            return (passed("No difference"), "It is the method's square.".into());
        }
        None => return ("The end".into(), "No more numbers are written.".into()),
        Some(_) => {}
    }
    let title = match end {
        RunEnd::Finished => "It ends, and does not pass",
        RunEnd::IndexOutside { .. } => "An index leaves its array",
        RunEnd::Crashed(_) => "It crashes",
        RunEnd::Stuck(_) => "It never ends",
        RunEnd::CutShort => "It was traced no further",
    };
    let text = match end {
        RunEnd::Finished => "It writes no more numbers. Tab shows what it printed.".into(),
        RunEnd::IndexOutside {
            index, value, size, ..
        } => {
            format!("In line {line}, the index {index} is {value}, but the array's size is {size}.")
        }
        RunEnd::Crashed(Some(_)) => format!("It gets no further than line {line}."),
        RunEnd::Crashed(None) => "It gets no further than this.".into(),
        RunEnd::Stuck(_) => format!("The loop of line {line} goes round for ever."),
        RunEnd::CutShort => "It was still at work when its record was full.".into(),
    };
    (failed(title), escape(&text))
}

/// For a square, its likeliest cause. For a program, what was found and what mends it.
fn why(replay: &Replay) -> Option<TextPanel> {
    let program = match replay.file.content() {
        PageContent::Square(checked) => {
            let cause = checked.report.causes().first()?.sentence();
            return Some(TextPanel::new("Likely cause", [cause]).with_details());
        }
        PageContent::Traced(program) if !program.is_right => program,
        _ => return None,
    };
    let mut panel = TextPanel::new("Why", program.finding.clone()).with_details();
    for reason in &program.reasons_for_the_fix {
        panel.title = "Why, and a fix".into();
        let reason = Span::styled(format!("{TICK} {reason}"), RIGHT);
        panel.paragraphs.push(reason);
    }
    // The verdict on a square would count its rows in another way than the source does.
    if panel.paragraphs.is_empty() && program.recording.end == RunEnd::Finished {
        panel.paragraphs.push("No line was found to blame.".into());
    } else if panel.paragraphs.is_empty() {
        panel.paragraphs.push(program.verdict.clone().into());
    }
    panel.footnotes = vec![format!("edit, then {}", key_for(Action::Reload))];
    Some(panel)
}
