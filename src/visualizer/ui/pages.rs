//! Pages to read: the help, and everything about a square.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::theme::{ACCENT, Theme};
use super::widgets::TextPanel;
use super::widgets::boxes::{BORDERS, draw_box, draw_lines, padded, text_width};
use super::{help, scenes};
use crate::visualizer::app::file::{OpenFile, PageContent};
use crate::visualizer::app::keymap::Mode;
use crate::visualizer::app::overlay::Topic;
use crate::visualizer::app::{App, WindowFit};

const WIDTH: u16 = 80;

pub(super) struct PageWidget {
    title: &'static str,
    lines: Vec<Line<'static>>,
    /// All of this is cleared, so that nothing else competes with the page.
    room: Rect,
    area: Rect,
}

impl PageWidget {
    /// The page, laid out in the middle of `room`.
    pub(super) fn new(topic: Topic, room: Rect, app: &App, fit: WindowFit, theme: Theme) -> Self {
        let width = WIDTH.min(room.width);
        let title = match topic {
            Topic::Help => "Help",
            Topic::Details if app.scene.mode() == Mode::Following => "About this program",
            Topic::Details => "About this square",
        };
        let lines = match topic {
            Topic::Help => help::lines(app, fit, text_width(width), theme),
            Topic::Details => TextPanel::new("", details(app)).lines(width),
        };
        let wanted_height = lines.len() + usize::from(BORDERS);
        let height = wanted_height.min(room.height.into()) as u16;
        let area = room.centered(Constraint::Length(width), Constraint::Length(height));
        Self {
            title,
            lines,
            room,
            area,
        }
    }

    pub(super) fn hidden_lines(&self) -> usize {
        let shown = self.area.height.saturating_sub(BORDERS);
        self.lines.len().saturating_sub(shown.into())
    }

    pub(super) fn render(&self, buffer: &mut Buffer, scroll: usize) {
        let scroll = scroll.min(self.hidden_lines());
        let has_more = scroll < self.hidden_lines();
        let footnote = if has_more { "↓ more" } else { "" };
        let title = Span::styled(self.title, ACCENT);
        Clear.render(self.room, buffer);
        let inner = draw_box(buffer, self.area, title, footnote);
        draw_lines(buffer, padded(inner), self.lines[scroll..].to_vec());
    }
}

fn details(app: &App) -> Vec<String> {
    match app.scene.file().map(OpenFile::content) {
        Some(PageContent::Square(checked)) => scenes::all_about(checked),
        Some(PageContent::Text { paragraphs, .. }) => paragraphs.clone(),
        Some(PageContent::Followed(program)) => program.advice.clone(),
        None => Vec::new(),
    }
}
