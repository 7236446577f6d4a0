//! Pages to read: the help, and everything about a square.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};

use super::theme::{ACCENT, Theme};
use super::widgets::TextPanel;
use super::widgets::boxes::{draw_box, draw_lines, padded};
use crate::visualizer::app::file::{OpenFile, PageContent};
use crate::visualizer::app::keymap::{self, Mode};
use crate::visualizer::app::overlay::Topic;
use crate::visualizer::app::scenes::Scene;

const WIDTH: u16 = 80;
const BORDERS: u16 = 2;

pub(super) struct PageWidget {
    title: &'static str,
    lines: Vec<Line<'static>>,
    area: Rect,
}

impl PageWidget {
    /// The page, laid out in the middle of `room`.
    pub(super) fn new(page: Topic, scene: &Scene, room: Rect, theme: Theme) -> Self {
        let width = WIDTH.min(room.width);
        let (title, lines) = match page {
            Topic::Help => ("Help", help(scene.mode(), width, theme)),
            Topic::Details => ("About this square", wrapped(details(scene), width)),
        };
        let wanted_height = lines.len() + usize::from(BORDERS);
        let height = wanted_height.min(room.height.into()) as u16;
        let area = room.centered(Constraint::Length(width), Constraint::Length(height));
        Self { title, lines, area }
    }

    pub(super) fn hidden_lines(&self) -> usize {
        let shown = self.area.height.saturating_sub(BORDERS);
        self.lines.len().saturating_sub(shown.into())
    }

    pub(super) fn render(self, buffer: &mut Buffer, scroll: usize) {
        let footnote = if scroll < self.hidden_lines() {
            "↓ more"
        } else {
            ""
        };
        let inner = draw_box(
            buffer,
            self.area,
            Span::styled(self.title, ACCENT),
            footnote,
        );
        draw_lines(buffer, padded(inner), self.lines.into_iter().skip(scroll));
    }
}

fn wrapped(paragraphs: Vec<String>, width: u16) -> Vec<Line<'static>> {
    TextPanel::new("", paragraphs).lines(width)
}

fn details(scene: &Scene) -> Vec<String> {
    match scene.file().map(OpenFile::content) {
        Some(PageContent::Square(checked)) => checked.sentences(),
        Some(PageContent::Text { paragraphs, .. }) => paragraphs.clone(),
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
