//! Lines of code, with those that ran for this step lit and their values beside them.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Widget;
use textwrap::core::display_width;

use super::boxes::{BORDERS, draw_box, draw_lines};
use super::window::window;
use crate::pseudocode::{CodeLine, Ink};
use crate::visualizer::ui::theme::{CROSS, FAINT, PLAIN, POINTER, RIGHT, TICK, WRONG};

/// The mark before a line, and the space after that mark.
const MARK_WIDTH: usize = 2;

pub(crate) struct CodePanel {
    pub(crate) title: String,
    pub(crate) lines: Vec<CodeLine>,
    /// The style of the lines that ran.
    pub(crate) lit: Style,
    /// The room to keep beside the longest line. It is the same at every step, so that the panel
    /// keeps its width.
    pub(crate) values_width: usize,
    pub(crate) footnote: String,
}

impl CodePanel {
    pub(super) fn height(&self) -> u16 {
        self.lines.len().min(1000) as u16 + BORDERS
    }

    pub(super) fn width(&self) -> u16 {
        let widths = self.lines.iter().map(|line| display_width(&line.text));
        let longest = widths.max().unwrap_or(0);
        let for_the_lines = MARK_WIDTH + longest + self.values_width;
        // The title has a space on each side.
        let for_the_title = display_width(&self.title) + 2;
        for_the_lines.max(for_the_title).min(1000) as u16 + BORDERS
    }

    fn last_with(&self, ink: Ink) -> Option<usize> {
        self.lines.iter().rposition(|line| line.ink == ink)
    }

    fn style(&self, ink: Ink) -> Style {
        match ink {
            Ink::Idle if self.last_with(Ink::Ran).is_some() => FAINT,
            Ink::Idle => PLAIN,
            Ink::Ran => self.lit.bold(),
            Ink::Slip => WRONG.bold(),
            Ink::Correction => RIGHT.bold(),
        }
    }

    fn line(&self, line: &CodeLine, width: u16) -> Line<'static> {
        let mark = match line.ink {
            Ink::Idle => ' ',
            Ink::Ran => POINTER,
            Ink::Slip => CROSS,
            Ink::Correction => TICK,
        };
        let code = format!("{mark} {}", line.text);
        // There is a space before the values, and one after them if it fits.
        let room = usize::from(width).saturating_sub(display_width(&code) + 2);
        let text = format!("{code} {:>room$}", line.values);
        Line::styled(text.trim_end().to_string(), self.style(line.ink))
    }
}

impl Widget for &CodePanel {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let inner = draw_box(buffer, area, self.title.as_str().into(), &self.footnote);
        let focus = self.last_with(Ink::Slip).or(self.last_with(Ink::Ran));
        let shown = window(
            self.lines.len(),
            inner.height.into(),
            focus.unwrap_or(0),
            None,
        );
        let mut lines = Vec::new();
        for index in shown.into_iter().flatten() {
            lines.push(self.line(&self.lines[index], inner.width));
        }
        draw_lines(buffer, inner, lines);
    }
}
