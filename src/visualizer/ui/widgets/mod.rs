//! The parts that screens are made of. A widget is given plain data, and knows no scene or method.

pub(super) mod boxes;
mod code;
mod list;
mod overview;
mod rules;
mod source;
mod square;
mod sums;
mod text;
mod window;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

pub(super) use code::CodePanel;
pub(super) use list::ListPanel;
pub(super) use overview::{Overview, OverviewSubject};
pub(super) use rules::{RuleLine, RulesPanel};
pub(super) use source::{Importance, ShownLine, SourcePanel};
pub(super) use square::{Geometry, Needs, SquareWidget};
pub(super) use sums::SumsPanel;
pub(super) use text::TextPanel;

/// No panel is narrower, so that a sidebar keeps its width from scene to scene.
const PANEL_WIDTH: u16 = 29;

/// A box that stands beside the square, or below it.
pub(super) enum Panel<'a> {
    Text(TextPanel),
    Sums(SumsPanel<'a>),
    Rules(RulesPanel),
    Code(CodePanel),
    List(ListPanel),
    Source(SourcePanel),
}

impl Panel<'_> {
    pub(super) fn width(&self) -> u16 {
        let needed = match self {
            Self::Text(_) | Self::List(_) | Self::Source(_) => 0,
            Self::Sums(sums) => sums.width(),
            Self::Rules(rules) => rules.width(),
            Self::Code(code) => code.width(),
        };
        needed.max(PANEL_WIDTH)
    }

    /// The height that shows all of it.
    pub(super) fn height(&self, width: u16) -> u16 {
        match self {
            Self::Text(text) => text.height(width),
            Self::Sums(sums) => sums.height(width),
            Self::Rules(rules) => rules.height(),
            Self::Code(code) => code.height(),
            Self::List(list) => list.height(),
            Self::Source(source) => source.height(),
        }
    }

    /// Any lower, and it is not worth showing.
    pub(super) fn least_height(&self, width: u16) -> u16 {
        let least = match self {
            Self::Text(_) => 4,
            Self::Sums(sums) => sums.least_height(width),
            Self::Code(_) | Self::List(_) | Self::Source(_) => 5,
            Self::Rules(rules) => rules.height(),
        };
        least.min(self.height(width))
    }
}

impl Widget for &Panel<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        match self {
            Panel::Text(text) => text.render(area, buffer),
            Panel::Sums(sums) => sums.render(area, buffer),
            Panel::Rules(rules) => rules.render(area, buffer),
            Panel::Code(code) => code.render(area, buffer),
            Panel::List(list) => list.render(area, buffer),
            Panel::Source(source) => source.render(area, buffer),
        }
    }
}
