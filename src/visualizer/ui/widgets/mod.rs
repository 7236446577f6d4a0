//! The parts that screens are made of. A widget is given plain data, and knows no scene or method.

pub(super) mod boxes;
mod code;
mod overview;
mod rules;
mod square;
mod sums;
mod text;
mod window;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

pub(super) use code::CodePanel;
pub(super) use overview::{Overview, Subject};
pub(super) use rules::{RuleCount, RulesPanel};
pub(super) use square::{Geometry, Needs, SquareWidget};
pub(super) use sums::SumsPanel;
pub(super) use text::TextPanel;

use self::boxes::{draw_box, gauge, padded};

/// What can stand in the sidebar.
pub(super) enum Content<'a> {
    Text(TextPanel),
    Sums(SumsPanel<'a>),
    Rules(RulesPanel),
    Code(CodePanel),
    Progress {
        title: &'static str,
        label: String,
        ratio: f64,
    },
}

/// The heights that a panel can use, with its box.
#[derive(Clone)]
pub(super) struct Heights {
    pub(super) least: u16,
    pub(super) wanted: u16,
    /// Taller forms, from the lowest up, for when there is room to spare.
    pub(super) roomy: Vec<u16>,
}

impl Heights {
    pub(super) fn between(least: u16, wanted: u16) -> Self {
        Self {
            least: least.min(wanted),
            wanted,
            roomy: Vec::new(),
        }
    }
}

pub(super) struct Widths {
    pub(super) least: u16,
    pub(super) wanted: u16,
}

impl Content<'_> {
    pub(super) fn heights(&self, width: u16) -> Heights {
        match self {
            Self::Text(text) => text.heights(width),
            Self::Sums(sums) => sums.heights(width),
            Self::Rules(rules) => rules.heights(width),
            Self::Code(code) => code.heights(),
            Self::Progress { .. } => Heights::between(3, 3),
        }
    }

    pub(super) fn widths(&self) -> Widths {
        match self {
            Self::Sums(sums) => sums.widths(),
            Self::Code(code) => code.widths(),
            Self::Text(_) | Self::Rules(_) | Self::Progress { .. } => Widths {
                least: 0,
                wanted: 0,
            },
        }
    }
}

impl Widget for &Content<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        match self {
            _ if area.is_empty() => {}
            Content::Text(text) => text.render(area, buffer),
            Content::Sums(sums) => sums.render(area, buffer),
            Content::Rules(rules) => rules.render(area, buffer),
            Content::Code(code) => code.render(area, buffer),
            Content::Progress {
                title,
                label,
                ratio,
            } => {
                let inner = padded(draw_box(buffer, area, (*title).into(), ""));
                gauge(boxes::fit(label, inner.width.into()), *ratio).render(inner, buffer);
            }
        }
    }
}
