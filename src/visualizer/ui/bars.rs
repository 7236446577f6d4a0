//! The title line above the panels and the key hints below them.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::theme::{ACCENT, STRONG, Theme};
use super::widgets::boxes::{draw_line, fit};
use crate::method::BuiltSquare;
use crate::visualizer::app::App;
use crate::visualizer::app::file::Origin;
use crate::visualizer::app::keymap::{self, Action, Binding, Mode};
use crate::visualizer::app::scenes::{Build, Scene};

/// `parts` are a name and then details, of which as many are shown as fit.
pub(super) fn draw_title(buffer: &mut Buffer, area: Rect, parts: &[String], position: &str) {
    let Some((name, details)) = parts.split_first() else {
        return;
    };
    let room = usize::from(area.width).saturating_sub(position.len() + 2);
    // A long name leaves half of a wide line to the details.
    let mut title = fit(name, room.min(room.max(48) / 2));
    for detail in details {
        let longer = format!("{title}, {detail}");
        if Span::raw(&longer).width() <= room {
            title = longer;
        }
    }
    draw_line(buffer, area, Line::styled(title, STRONG));
    let width = area.width.min(position.len() as u16);
    draw_line(
        buffer,
        Rect {
            x: area.right() - width,
            width,
            ..area
        },
        Line::styled(position, STRONG),
    );
}

/// As many hints as fit, but always the last two, such as help and quit.
pub(super) fn draw_footer(
    buffer: &mut Buffer,
    area: Rect,
    app: &App,
    is_whole: bool,
    theme: Theme,
) {
    let hint = |binding: &Binding| {
        Some((
            theme.key_name(binding.keys[0].0),
            word(binding, app, is_whole)?,
        ))
    };
    let mut hints: Vec<(&str, &str)> = keymap::bindings(app.mode()).filter_map(hint).collect();
    let line = |hints: &[(&str, &str)]| -> Line {
        let spans = hints.iter().flat_map(|(key, word)| {
            [
                Span::styled(key.to_string(), ACCENT),
                format!(" {word}").into(),
                "  ".into(),
            ]
        });
        spans.take((3 * hints.len()).saturating_sub(1)).collect()
    };
    while hints.len() > 2 && line(&hints).width() > area.width.into() {
        hints.remove(hints.len() - 3);
    }
    Clear.render(area, buffer);
    draw_line(buffer, area, line(&hints));
}

/// Only keys that would be of use now are worth the room.
fn word(binding: &Binding, app: &App, is_whole: bool) -> Option<&'static str> {
    let programs = match app.scene.file().map(|file| &file.origin) {
        Some(Origin::Tests(request)) => request.programs.len(),
        _ => 0,
    };
    let is_useful = match binding.keys[0].1 {
        Action::Reload if programs > 0 => return Some("run again"),
        Action::NextProgram => programs > 1,
        Action::Play if app.playing().is_some() => return Some("pause"),
        Action::Overview if app.view.shows_overview => return Some("numbers"),
        Action::Overview => !is_whole,
        Action::Practise | Action::Why => {
            is_whole
                && matches!(
                    &app.scene,
                    Scene::Build(Build {
                        square: BuiltSquare::Siamese(_),
                        ..
                    })
                )
        }
        Action::WhatIf | Action::Zoom => is_whole,
        Action::NextSquare => app.scene.file().is_some_and(|file| file.pages.len() > 1),
        Action::Back => app.mode() != Mode::Checking || app.scene.timeline().step > 0,
        _ => true,
    };
    binding.hint.filter(|_| is_useful)
}
