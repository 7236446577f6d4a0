//! Pages to read: the help, and everything about a square.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::StatefulWidget;

use super::theme::{ACCENT, Theme};
use super::widgets::TextPanel;
use super::widgets::boxes::{draw_box, draw_lines, padded};
use crate::visualizer::app::file::{Content, OpenFile};
use crate::visualizer::app::keymap::{self, Mode};
use crate::visualizer::app::overlay::Page;
use crate::visualizer::app::scenes::Scene;

const WIDTH: u16 = 80;

pub(super) struct PageWidget<'a> {
    pub(super) page: Page,
    pub(super) scene: &'a Scene,
    pub(super) theme: Theme,
}

/// The state is how many lines are scrolled off. It is cut back to what the page has.
impl StatefulWidget for PageWidget<'_> {
    type State = usize;

    fn render(self, area: Rect, buffer: &mut Buffer, scroll: &mut usize) {
        let width = WIDTH.min(area.width);
        let (title, lines) = match self.page {
            Page::Help => ("Help", help(self.scene.mode(), width, self.theme)),
            Page::Details => ("About this square", wrapped(details(self.scene), width)),
        };
        let height = area.height.min(lines.len().min(1000) as u16 + 2);
        let area = area.centered(Constraint::Length(width), Constraint::Length(height));
        let hidden = lines
            .len()
            .saturating_sub(usize::from(height.saturating_sub(2)));
        *scroll = hidden.min(*scroll);
        let footnote = if *scroll < hidden { "↓ more" } else { "" };
        let inner = draw_box(buffer, area, Span::styled(title, ACCENT), footnote);
        draw_lines(buffer, padded(inner), lines.into_iter().skip(*scroll));
    }
}

fn wrapped(paragraphs: Vec<String>, width: u16) -> Vec<Line<'static>> {
    TextPanel::new("", paragraphs).lines(width)
}

fn details(scene: &Scene) -> Vec<String> {
    match scene.file().map(OpenFile::content) {
        Some(Content::Square(checked)) => checked.sentences(),
        Some(Content::Text { paragraphs, .. }) => paragraphs.clone(),
        None => Vec::new(),
    }
}

fn help(mode: Mode, width: u16, theme: Theme) -> Vec<Line<'static>> {
    // On a narrow screen the keys get a line of their own.
    let key_width = if width >= 60 { 22 } else { 0 };
    let mut lines = wrapped(legend(mode).map(String::from).into_iter().collect(), width);
    for binding in keymap::bindings(mode) {
        let keys: Vec<&str> = binding.names().map(|name| theme.key_name(name)).collect();
        let keys = format!("{:1$}", keys.join(" "), key_width.into());
        let first = lines.len();
        lines.extend((key_width == 0).then(Line::default));
        lines.extend(wrapped(vec![binding.help.into()], width - key_width));
        for (index, line) in lines[first..].iter_mut().enumerate() {
            let lead = if index == 0 {
                keys.clone()
            } else {
                " ".repeat(key_width.into())
            };
            line.spans.insert(0, Span::styled(lead, ACCENT));
        }
    }
    lines
}

fn legend(mode: Mode) -> Option<&'static str> {
    match mode {
        Mode::Building => Some("The lit number has just landed. × marks a step that was blocked."),
        Mode::Practising => Some("The lit cell is your cursor, and the last number is underlined."),
        Mode::Checking => {
            Some("× marks a wrong sum, * a repeated number. Look first at a lit cell.")
        }
        Mode::Replaying => Some("✓ marks a number in its right cell, and × one that is not."),
        _ => None,
    }
}
