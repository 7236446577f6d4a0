//! The sum of every row, column and diagonal, against the target.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{self, Span};

use super::panel::{bar, draw_box, draw_lines};
use super::theme::{CROSS, FAINT, PLAIN, POINTER, RIGHT, STRONG, TICK, WRONG};
use super::window::window;
use crate::app::App;
use crate::app::scene::Scene;
use crate::square::{Line, magic_constant};
use crate::text::digits;

pub(super) struct Sums<'a> {
    app: &'a App,
    n: usize,
    target: i128,
    label_width: usize,
    sum_width: usize,
}

impl<'a> Sums<'a> {
    pub(super) fn new(app: &'a App) -> Self {
        let (scene, n) = (&app.scene, app.scene.order());
        let (target, widest) = match scene.report() {
            Some(report) => {
                let sums = Line::all(n).map(|line| report.sums.line(line));
                (report.target, [sums.clone().min(), sums.max()])
            }
            None => (magic_constant(n), [Some(magic_constant(n)), None]),
        };
        let sum_width =
            widest.into_iter().flatten().map(|sum| sum.to_string().len()).fold(1, usize::max);
        Self { app, n, target, label_width: "row ".len() + digits(n as u64).max(2), sum_width }
    }

    /// The pointer, the label, the sum and the tick, without a bar.
    pub(super) fn entry_width(&self) -> usize {
        1 + self.label_width + 1 + self.sum_width + 2
    }

    fn has_two_columns(&self, width: u16) -> bool {
        usize::from(width) >= 2 * self.entry_width() + 2
    }

    /// The height of the box that shows `lines` rows and as many columns.
    pub(super) fn height(&self, width: u16, lines: usize) -> u16 {
        let lines = lines.min(self.n).min(1000) as u16 + 1;
        2 + if self.has_two_columns(width) { lines } else { 2 * lines }
    }

    pub(super) fn draw(&self, buffer: &mut Buffer, area: Rect) {
        let whose = if self.app.scene.replay().is_some() { "The method's sums" } else { "Sums" };
        let inner = draw_box(buffer, area, format!("{whose}, target {}", self.target).into(), "");
        let halves = [Constraint::Fill(1); 2];
        let layout = if self.has_two_columns(area.width) {
            Layout::horizontal(halves)
        } else {
            Layout::vertical(halves)
        };
        let [first, second] = layout.areas(inner);
        let focus = self.app.focus();
        let sides = [
            (first, Line::Row as fn(usize) -> Line, focus.row, Line::Forward),
            (second, Line::Column, focus.column, Line::Backward),
        ];
        for (area, line, focus, diagonal) in sides {
            let shown =
                window(self.n, usize::from(area.height.saturating_sub(1).max(1)), focus, None);
            let lines = shown.into_iter().flatten().map(line).chain([diagonal]);
            draw_lines(buffer, area, lines.map(|line| self.entry(line, area.width.into())));
        }
    }

    fn entry(&self, line: Line, width: usize) -> text::Line<'static> {
        let Status { sum, is_right, is_current } = self.status(line);
        let (mark, colour) = match is_right {
            Some(true) => (TICK, RIGHT),
            Some(false) => (CROSS, WRONG),
            None => (' ', PLAIN),
        };
        let weight: Style = if is_current { STRONG } else { PLAIN };
        // Green is faint on white, so only the tick has it.
        let ink = if is_right == Some(false) { WRONG.patch(weight) } else { weight };
        let label = match line {
            Line::Row(row) => format!("row {}", row + 1),
            Line::Column(column) => format!("col {}", column + 1),
            Line::Forward => "diag ╲".into(),
            Line::Backward => "diag ╱".into(),
        };
        let mut spans = vec![
            Span::styled(if is_current { POINTER } else { ' ' }.to_string(), STRONG),
            Span::styled(
                format!("{label:0$} ", self.label_width),
                if is_current || is_right == Some(false) { ink } else { FAINT },
            ),
            Span::styled(format!("{sum:0$} ", self.sum_width), ink),
        ];
        let room = width.saturating_sub(self.entry_width());
        match (is_right, room) {
            (None, 3..) => spans.extend(bar(sum, self.target, room, weight)),
            _ => spans.push(Span::styled(mark.to_string(), colour)),
        }
        let difference = format!(" {:+}", sum - self.target);
        if is_right == Some(false) && difference.len() <= room {
            spans.push(Span::styled(difference, colour));
        }
        spans.into()
    }

    fn status(&self, line: Line) -> Status {
        let scene: &Scene = &self.app.scene;
        if let Some(construction) = scene.construction() {
            let running = construction.running(line);
            return Status {
                sum: running.sum,
                is_right: (running.filled == self.n as u64).then_some(running.sum == self.target),
                is_current: construction
                    .latest()
                    .is_some_and(|latest| line.contains(latest.cell, self.n)),
            };
        }
        let sum = scene.checked().map_or(0, |checked| checked.report.sums.line(line));
        let is_current = scene.file().and_then(|file| file.lit_line()) == Some(line);
        Status { sum, is_right: Some(sum == self.target), is_current }
    }
}

struct Status {
    sum: i128,
    /// `None` until the line is full.
    is_right: Option<bool>,
    /// Whether this step changed the line, or added it up.
    is_current: bool,
}
