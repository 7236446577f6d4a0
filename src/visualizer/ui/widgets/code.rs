//! Pseudocode, with the lines that ran for this step lit and their values beside them.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::boxes::{draw_box, draw_lines};
use super::window::window;
use super::{Heights, Widths};
use crate::method::StepKind;
use crate::pseudocode::{CodeLine, Ink};
use crate::visualizer::ui::theme::{CROSS, FAINT, PLAIN, POINTER, RIGHT, TICK, WRONG, kind_style};

/// The box, the pointer and the spaces around the text.
const FRAME_WIDTH: u16 = 6;
const VALUES_WIDTH: u16 = "a[10][10]".len() as u16;

pub(crate) struct CodePanel {
    pub(crate) lines: Vec<CodeLine>,
    /// The rule of this step, whose colour the lit lines get.
    pub(crate) kind: StepKind,
}

impl CodePanel {
    pub(super) fn heights(&self) -> Heights {
        Heights::between(7, self.lines.len() as u16 + 2)
    }

    pub(super) fn widths(&self) -> Widths {
        let text = self
            .lines
            .iter()
            .map(|line| line.text.chars().count())
            .fold(0, usize::max) as u16;
        Widths {
            least: text + FRAME_WIDTH,
            wanted: text + FRAME_WIDTH + VALUES_WIDTH,
        }
    }

    fn line(&self, line: &CodeLine, width: u16) -> Line<'static> {
        let has_run = self.lines.iter().any(|line| line.ink == Ink::Ran);
        let (mark, style): (char, Style) = match line.ink {
            Ink::Idle => (' ', if has_run { FAINT } else { PLAIN }),
            Ink::Ran => (POINTER, kind_style(self.kind).bold()),
            Ink::Slip => (CROSS, WRONG.bold()),
            Ink::Correction => (TICK, RIGHT.bold()),
        };
        let text = format!("{mark} {}", line.text);
        let room = usize::from(width).saturating_sub(text.chars().count() + 2);
        let values = format!(" {:>room$}", line.values);
        Line::from(vec![
            Span::styled(text, style),
            Span::styled(values.trim_end().to_string(), style),
        ])
    }
}

impl Widget for &CodePanel {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let inner = draw_box(buffer, area, "Code".into(), "counts from 0");
        let last_with = |ink: Ink| self.lines.iter().rposition(|line| line.ink == ink);
        let focus = last_with(Ink::Slip).or(last_with(Ink::Ran)).unwrap_or(0);
        let shown = window(self.lines.len(), inner.height.into(), focus, None)
            .into_iter()
            .flatten();
        draw_lines(
            buffer,
            inner,
            shown.map(|index| self.line(&self.lines[index], inner.width)),
        );
    }
}
