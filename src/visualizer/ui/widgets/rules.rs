//! The rules, each with a count: how often it was used, or how often it was got right.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::Heights;
use super::boxes::{draw_box, draw_lines};
use crate::method::RuleLabel;
use crate::visualizer::ui::theme::{POINTER, kind_style};

pub(crate) struct RulesPanel {
    pub(crate) title: &'static str,
    pub(crate) rules: Vec<RuleCount>,
}

pub(crate) struct RuleCount {
    pub(crate) label: RuleLabel,
    pub(crate) count: String,
    pub(crate) is_current: bool,
}

impl RuleCount {
    fn line(&self, width: u16) -> Line<'static> {
        let pointer = if self.is_current { POINTER } else { ' ' };
        let label = format!("{pointer}{} {}", self.label.glyph, self.label.name);
        let room = usize::from(width).saturating_sub(label.chars().count() + 2);
        let line = Line::styled(
            format!("{label} {:>room$}", self.count),
            kind_style(self.label.kind),
        );
        if self.is_current { line.bold() } else { line }
    }
}

impl RulesPanel {
    /// It takes two columns where there is no room for one.
    pub(super) fn heights(&self, width: u16) -> Heights {
        let one_column = self.rules.len() as u16 + 2;
        let widest = self
            .rules
            .iter()
            .map(|rule| rule.line(0).width())
            .fold(0, usize::max);
        if usize::from(width) < 2 * (widest + 1) + 2 {
            return Heights::between(one_column, one_column);
        }
        Heights::between(self.rules.len().div_ceil(2) as u16 + 2, one_column)
    }
}

impl Widget for &RulesPanel {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let inner = draw_box(buffer, area, self.title.into(), "");
        let rows = usize::from(inner.height).max(1);
        let columns = vec![Constraint::Fill(1); self.rules.len().div_ceil(rows)];
        for (&area, rules) in Layout::horizontal(columns)
            .split(inner)
            .iter()
            .zip(self.rules.chunks(rows))
        {
            draw_lines(buffer, area, rules.iter().map(|rule| rule.line(area.width)));
        }
    }
}
