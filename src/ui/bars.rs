//! The title line above the panels and the key hints below them.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::panel::{draw_line, fit};
use super::theme::{ACCENT, STRONG};
use crate::app::App;
use crate::app::keymap::{self, Action, Binding, Mode};
use crate::app::overlay::Overlay;
use crate::app::scene::Scene;

pub(super) fn draw_title(buffer: &mut Buffer, area: Rect, scene: &Scene) {
    let (step, last) = (scene.step(), scene.last_step());
    let position = match scene.mode() {
        Mode::Checking if step > 0 => format!("line {step} of {last}"),
        Mode::Checking | Mode::Unreadable => String::new(),
        Mode::Building | Mode::Practising | Mode::Replaying => format!("step {step} of {last}"),
    };
    let room = usize::from(area.width).saturating_sub(position.len() + 2);

    let name = match scene {
        Scene::Build(_) => "Magic square".into(),
        Scene::Practice(_) => "Practice".into(),
        Scene::File(file) if scene.mode() == Mode::Replaying => {
            format!("Replay of {}", file.origin.name())
        }
        Scene::File(file) => file.origin.name(),
    };
    let several = scene.file().filter(|file| file.squares.len() > 1);
    let details = [
        several.map(|file| format!("square {} of {}", file.index + 1, file.squares.len())),
        (scene.mode() != Mode::Unreadable).then(|| format!("order {}", scene.order())),
        scene.construction().map(|built| format!("{} method", built.square.method.title())),
    ];
    let mut title = fit(&name, room.min(room.max(48) / 2));
    for detail in details.into_iter().flatten() {
        if Span::raw(&title).width() + detail.len() + 2 <= room {
            title = format!("{title}, {detail}");
        }
    }
    draw_line(buffer, area, Line::styled(title, STRONG));
    let width = area.width.min(position.len() as u16);
    draw_line(
        buffer,
        Rect { x: area.right() - width, width, ..area },
        Line::styled(position, STRONG),
    );
}

/// As many hints as fit, but always the last two: help and quit.
pub(super) fn draw_footer(buffer: &mut Buffer, area: Rect, app: &App, is_whole: bool) {
    let mut hints: Vec<(&str, &str)> = match &app.overlay {
        Some(Overlay::Prompt(_)) => vec![("Enter", "confirm"), ("Esc", "cancel")],
        Some(Overlay::Picker(_)) => vec![("↑↓", "choose"), ("Enter", "open"), ("Esc", "cancel")],
        Some(Overlay::Loading { .. }) => vec![("Esc", "cancel"), ("q", "quit")],
        Some(Overlay::Page { .. }) => vec![("↑↓", "scroll"), ("Esc", "close")],
        None => keymap::bindings(app.scene.mode())
            .filter_map(|binding| hint(binding, app, is_whole))
            .collect(),
    };
    let line = |hints: &[(&str, &str)]| -> Line {
        let spans = hints.iter().flat_map(|(key, word)| {
            [Span::styled(key.to_string(), ACCENT), format!(" {word}").into(), "  ".into()]
        });
        spans.take((3 * hints.len()).saturating_sub(1)).collect()
    };
    while hints.len() > 2 && line(&hints).width() > area.width.into() {
        hints.remove(hints.len() - 3);
    }
    draw_line(buffer, area, line(&hints));
}

/// Only keys that would be of use now are worth the room.
fn hint(binding: &Binding, app: &App, is_whole: bool) -> Option<(&'static str, &'static str)> {
    let (key, action) = binding.keys[0];
    let word = binding.hint?;
    match action {
        Action::Play if app.playing().is_some() => Some((key, "pause")),
        Action::NextSquare => {
            app.scene.file().filter(|file| file.squares.len() > 1).map(|_| (key, word))
        }
        Action::Replay => (app.scene.order() % 2 == 1).then_some((key, word)),
        Action::Back if app.scene.mode() == Mode::Checking && app.scene.step() == 0 => None,
        Action::Practise => is_whole.then_some((key, word)),
        Action::Overview if app.shows_overview => Some((key, "numbers")),
        Action::Overview => (!is_whole).then_some((key, word)),
        _ => Some((key, word)),
    }
}
