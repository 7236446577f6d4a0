//! Pages to read: the help, and everything about a square.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};

use super::panel::{TextPanel, draw_box, draw_lines, padded};
use super::theme::ACCENT;
use crate::app::keymap::{self, Mode};
use crate::app::overlay::Page;
use crate::app::scene::Scene;

const WIDTH: u16 = 80;

pub(super) fn draw(buffer: &mut Buffer, area: Rect, scene: &Scene, page: Page, scroll: usize) {
    let lines = lines(area, scene, page);
    let height = area.height.min(lines.len().min(1000) as u16 + 2);
    let area = area.centered(Constraint::Length(WIDTH.min(area.width)), Constraint::Length(height));
    let hidden = lines.len().saturating_sub(usize::from(height.saturating_sub(2)));
    let title = Span::styled(if page == Page::Help { "Help" } else { "About this square" }, ACCENT);
    let inner = draw_box(buffer, area, title, if scroll < hidden { "↓ more" } else { "" });
    draw_lines(buffer, padded(inner), lines.into_iter().skip(scroll.min(hidden)));
}

/// How far the page can scroll in `area`.
pub(super) fn overflow(area: Rect, scene: &Scene, page: Page) -> usize {
    (lines(area, scene, page).len() + 2).saturating_sub(area.height.into())
}

fn lines(area: Rect, scene: &Scene, page: Page) -> Vec<Line<'static>> {
    let width = WIDTH.min(area.width);
    let wrapped = |paragraphs: Vec<String>, width: u16| TextPanel::new("", paragraphs).lines(width);
    if page == Page::Details {
        let sentences = scene.file().map(|file| match file.current() {
            Ok(checked) => checked.sentences(),
            Err(error) => vec![error.in_file(&file.origin.name())],
        });
        return wrapped(sentences.unwrap_or_default(), width);
    }

    let key_width = if width >= 60 { 16 } else { 0 };
    let mut lines = wrapped(vec![legend(scene.mode()).into()], width);
    for binding in keymap::bindings(scene.mode()) {
        let keys = binding.names().collect::<Vec<_>>().join(" ");
        let first = lines.len();
        // On a narrow screen the keys get a line of their own.
        lines.extend((key_width == 0).then(Line::default));
        lines.extend(wrapped(vec![binding.help.into()], width - key_width));
        lines[first].spans.insert(0, Span::styled(format!("{keys:0$}", key_width.into()), ACCENT));
    }
    lines
}

fn legend(mode: Mode) -> &'static str {
    match mode {
        Mode::Building => "In the grid, [9] has just landed, (9) is where it tried to go first.",
        Mode::Practising => "In the grid, [?] is your cursor and the last number is underlined.",
        Mode::Checking | Mode::Unreadable => {
            "In the grid, ✗ marks a wrong sum, * a repeated number, [9] a cell to fix."
        }
        Mode::Replaying => {
            "In the grid, ✓ is confirmed, [6] is where 6 belongs, ✗6✗ is where it is."
        }
    }
}
