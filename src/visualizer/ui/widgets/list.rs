//! A list with one line chosen. It scrolls so as to keep that line in view.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::boxes::{BORDERS, draw_box, draw_lines};
use super::window::window;

pub(crate) struct ListPanel {
    pub(crate) title: String,
    pub(crate) lines: Vec<Line<'static>>,
    pub(crate) chosen: usize,
}

impl ListPanel {
    pub(super) fn height(&self) -> u16 {
        self.lines.len().min(1000) as u16 + BORDERS
    }
}

impl Widget for &ListPanel {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let room = area.height.saturating_sub(BORDERS).into();
        let slots = window(self.lines.len(), room, self.chosen, None);
        let shown: Vec<usize> = slots.into_iter().flatten().collect();
        let below = shown.last().map_or(0, |last| self.lines.len() - last - 1);
        let footnote = match below {
            0 => String::new(),
            _ => format!("↓ {below} more"),
        };
        let inner = draw_box(buffer, area, self.title.as_str().into(), &footnote);
        let lines = shown.iter().map(|&index| self.lines[index].clone());
        draw_lines(buffer, inner, lines);
    }
}
