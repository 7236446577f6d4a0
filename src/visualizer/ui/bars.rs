//! The title line at the top of the screen, and the key hints at its foot.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};
use textwrap::core::display_width;

use super::theme::{ACCENT, STRONG, Theme};
use super::widgets::boxes::{draw_line, fit, padded};
use crate::square::Direction::Down;
use crate::visualizer::app::file::Origin;
use crate::visualizer::app::keymap::{Action, Mode, key_in};
use crate::visualizer::app::{App, WindowFit};

/// A long name takes only half of the title line, or this much if that is more.
const ROOM_FOR_A_NAME: usize = 24;

/// The footer has hints for these, in this order, as far as they fit.
const HINTED: [Action; 23] = [
    Action::Forward,
    Action::Back,
    Action::Scroll(Down),
    Action::Cursor(Down),
    Action::NextField,
    Action::Confirm,
    Action::Leave,
    Action::NextSquare,
    Action::NextProgram,
    Action::Replay,
    Action::Play,
    Action::Code,
    Action::Reload,
    Action::AskOrder,
    Action::Open,
    Action::Details,
    Action::Overview,
    Action::Practise,
    Action::Why,
    Action::WhatIf,
    Action::Zoom,
    Action::Help,
    Action::Quit,
];

struct KeyHint {
    key: &'static str,
    word: &'static str,
}

/// `parts` are a name and then details, of which as many are shown as fit.
pub(super) fn draw_title(buffer: &mut Buffer, area: Rect, parts: &[String], position: &str) {
    let Some((name, details)) = parts.split_first() else {
        return;
    };
    let area = padded(area);
    let room = usize::from(area.width).saturating_sub(position.len() + 2);
    let room_for_name = (room / 2).max(ROOM_FOR_A_NAME).min(room);
    let mut title = fit(name, room_for_name);
    for detail in details {
        let longer = format!("{title}, {detail}");
        if display_width(&longer) <= room {
            title = longer;
        }
    }
    draw_line(buffer, area, Line::styled(title, STRONG));
    let position = Span::styled(fit(position, area.width.into()), STRONG);
    draw_line(buffer, area, Line::from(position).right_aligned());
}

/// As many hints as fit, but always the last two, such as help and quit.
pub(super) fn draw_footer(
    buffer: &mut Buffer,
    area: Rect,
    app: &App,
    fit: WindowFit,
    theme: Theme,
) {
    let mut hints = Vec::new();
    for action in HINTED {
        if let Some(key) = key_in(app.mode(), action)
            && let Some(word) = word(action, app, fit)
        {
            let key = theme.key_name(key);
            hints.push(KeyHint { key, word });
        }
    }
    Clear.render(area, buffer);
    let area = padded(area);
    while hints.len() > 2 && footer(&hints).width() > area.width.into() {
        hints.remove(hints.len() - 3);
    }
    draw_line(buffer, area, footer(&hints));
}

fn footer(hints: &[KeyHint]) -> Line<'static> {
    let mut line = Line::default();
    for hint in hints {
        if !line.spans.is_empty() {
            line.push_span("  ");
        }
        line.push_span(Span::styled(hint.key, ACCENT));
        line.push_span(format!(" {}", hint.word));
    }
    line
}

/// `None` for a key that is not worth the room just now.
fn word(action: Action, app: &App, fit: WindowFit) -> Option<&'static str> {
    let mode = app.mode();
    let is_in_a_file = app.scene.file().is_some();
    let is_tested = app.scene.file().is_some_and(|file| file.programs() > 0);
    let origin = app.scene.file().map(|file| &file.origin);
    let is_untested = matches!(origin, Some(Origin::Program(_)));
    let is_in_a_class = app.scene.file().is_some_and(|file| file.is_a_class());
    // These two keep their places at both ends of a walk, so that the footer does not jump.
    let always_shown = mode != Mode::Checking && matches!(action, Action::Forward | Action::Back);
    if app.overlay.is_none() && !always_shown && app.why_not(action).is_some() {
        return None;
    }
    let word = match action {
        Action::Forward if mode == Mode::Checking => "add up",
        Action::Forward if mode == Mode::Proving => "next",
        Action::Forward => "step",
        Action::Back => "back",
        Action::Scroll(_) if mode == Mode::Picking => "down",
        Action::Cursor(_) if mode == Mode::Choosing => "change",
        Action::Cursor(_) if mode == Mode::Listing => "next",
        Action::Confirm if mode == Mode::Listing => "open",
        Action::NextSquare if mode == Mode::Following => "runs",
        Action::NextField => "next rule",
        Action::Confirm if mode == Mode::Practising => "place it here",
        Action::Confirm if mode == Mode::Choosing => "start",
        Action::Confirm => "confirm",
        Action::Leave if mode == Mode::Reading => "close",
        Action::Leave if app.overlay.is_some() => "cancel",
        Action::Leave if app.meaning_of(action) == Action::CloseCode => "close",
        Action::Leave if is_in_a_class && mode != Mode::Replaying => "class",
        Action::Leave => "leave",
        Action::NextSquare => "next",
        Action::NextProgram if is_in_a_class => "student",
        Action::NextProgram => "program",
        Action::Replay => "replay",
        Action::Play if app.playing().is_some() => "pause",
        Action::Play if !matches!(mode, Mode::Checking | Mode::Following) => "play",
        Action::Reload if is_untested => "build and run",
        Action::Reload if is_in_a_class => "grade again",
        Action::Reload if is_tested => "run again",
        Action::Reload => "reload",
        Action::AskOrder if !is_in_a_file => "order",
        Action::Open if matches!(mode, Mode::Building | Mode::Checking | Mode::Noticing) => "open",
        Action::Code => "code",
        Action::Details if !is_untested => "details",
        Action::Overview if app.view.shows_overview => "numbers",
        Action::Overview if fit.is_square_cut => "overview",
        Action::Practise => "try it",
        Action::Why => "why",
        Action::WhatIf => "what if",
        Action::Zoom => "zoom",
        Action::Help => "help",
        Action::Quit => "quit",
        _ => return None,
    };
    Some(word)
}
