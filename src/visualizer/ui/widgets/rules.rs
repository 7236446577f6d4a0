//! The rules, a line for each, with the current one lit.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;
use textwrap::core::display_width;

use super::boxes::{BORDERS, draw_box, draw_lines};
use crate::method::RuleLabel;
use crate::visualizer::ui::theme::{kind_style, move_style, spotlight};

pub(crate) struct RulesPanel {
    pub(crate) title: &'static str,
    pub(crate) rules: Vec<RuleLine>,
}

pub(crate) struct RuleLine {
    pub(crate) label: RuleLabel,
    /// What stands at the end of the line, such as a score. It may be empty.
    pub(crate) note: String,
    pub(crate) is_current: bool,
}

impl RuleLine {
    /// The line is filled with spaces up to `width`, so that a lit one is a whole bar.
    fn line(&self, width: u16) -> Line<'static> {
        let rule = format!(" {} {}", self.label.glyph, self.label.name);
        let room = usize::from(width).saturating_sub(display_width(&rule) + 1);
        let mut style = kind_style(self.label.kind);
        if self.is_current {
            style = spotlight(move_style(self.label.kind));
        }
        Line::styled(format!("{rule}{:>room$} ", self.note), style)
    }
}

impl RulesPanel {
    pub(super) fn height(&self) -> u16 {
        self.rules.len() as u16 + BORDERS
    }

    pub(super) fn width(&self) -> u16 {
        let widths = self.rules.iter().map(|rule| rule.line(0).width());
        widths.max().unwrap_or(0) as u16 + BORDERS
    }
}

impl Widget for &RulesPanel {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let inner = draw_box(buffer, area, self.title.into(), "");
        let lines = self.rules.iter().map(|rule| rule.line(inner.width));
        draw_lines(buffer, inner, lines);
    }
}
