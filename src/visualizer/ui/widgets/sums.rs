//! The sum of every row, column and diagonal, against the target.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{self, Span};
use ratatui::widgets::Widget;

use super::boxes::{draw_box, draw_line, gauge};
use super::window::window;
use super::{Heights, Widths};
use crate::picture::{LineSum, LineSums, Picture, Standing};
use crate::square::{Cell, Line};
use crate::support::text::digits;
use crate::visualizer::ui::theme::{CROSS, FAINT, PLAIN, POINTER, RIGHT, STRONG, TICK, WRONG};

/// Above this order, a few sums around the focus do, and the rest give way to other panels.
const LARGEST_LISTED_WHOLE: usize = 15;
const A_FEW_LINES: usize = 5;
const SHORTEST_BAR: usize = 2;
/// A complete line has its mark, and gets a bar too only to fill a wide panel.
const SHORTEST_BAR_AFTER_A_MARK: usize = 8;

pub(crate) struct SumsPanel<'a> {
    title: &'static str,
    order: usize,
    sums: LineSums<'a>,
    focus: Cell,
}

impl<'a> SumsPanel<'a> {
    pub(crate) fn new(
        title: &'static str,
        picture: &Picture<'a>,
        looking_at: Option<Cell>,
    ) -> Self {
        let focus = looking_at.unwrap_or(picture.focus);
        Self {
            title,
            order: picture.order,
            sums: picture.sums.clone(),
            focus,
        }
    }

    fn label_width(&self) -> usize {
        "row ".len() + digits(self.order as u64).max(2)
    }

    /// The pointer, the label, the sum and the tick, without a bar.
    fn entry_width(&self) -> u16 {
        (1 + self.label_width() + 1 + self.sums.widest + 2) as u16
    }

    pub(super) fn widths(&self) -> Widths {
        Widths {
            least: self.entry_width() + 2,
            wanted: 2 * self.entry_width() + 2,
        }
    }

    /// The height of the box with so many rows, and as many columns, in one or two `lists`.
    fn height(&self, lines: usize, lists: u16) -> u16 {
        2 + (lines.min(self.order).min(1000) as u16 + 1) * 2 / lists
    }

    pub(super) fn heights(&self, width: u16) -> Heights {
        let lists = if width >= self.widths().wanted { 2 } else { 1 };
        let wanted = if self.order <= LARGEST_LISTED_WHOLE {
            self.order
        } else {
            A_FEW_LINES
        };
        let more = (wanted..=self.order.min(100)).map(|lines| self.height(lines, lists));
        Heights {
            least: self.height(1, lists),
            wanted: self.height(wanted, lists),
            roomy: more.chain([self.height(self.order, 1)]).collect(),
        }
    }

    fn draw_entry(&self, buffer: &mut Buffer, area: Rect, line: Line) {
        let line_sum = (self.sums.line)(line);
        let (sum, style) = (line_sum.sum, sum_style(line_sum));
        let label = match line {
            Line::Row(row) => format!("row {}", row + 1),
            Line::Column(column) => format!("col {}", column + 1),
            Line::Forward => "diag ╲".into(),
            Line::Backward => "diag ╱".into(),
        };
        let mut spans = vec![
            Span::styled(
                if line_sum.is_current { POINTER } else { ' ' }.to_string(),
                STRONG,
            ),
            Span::styled(
                format!("{label:0$} ", self.label_width()),
                if style == PLAIN { FAINT } else { style },
            ),
            Span::styled(format!("{sum:0$}", self.sums.widest), style),
        ];
        let room = area.width.saturating_sub(self.entry_width());
        let is_complete = line_sum.standing != Standing::Incomplete;
        if is_complete {
            // The difference takes the cross's place, since "39 × -26" would read as a product.
            let difference = format!("({:+})", sum - self.sums.target);
            let room = usize::from(room) + 1;
            let mark = match line_sum.standing {
                Standing::Wrong | Standing::WrongLikeMost if difference.len() <= room => {
                    Span::styled(difference, style)
                }
                standing => sum_mark(standing),
            };
            // Padding lines the bars up.
            let padding = (self.sums.widest + 3)
                .min(room)
                .saturating_sub(mark.width());
            spans.extend([" ".into(), mark, " ".repeat(padding).into()]);
        }
        let text = text::Line::from(spans);
        let shortest_bar = if is_complete {
            SHORTEST_BAR_AFTER_A_MARK
        } else {
            SHORTEST_BAR
        };
        if text.width() + shortest_bar + 2 <= area.width.into() {
            let ratio = sum as f64 / self.sums.target.max(1) as f64;
            let bar_style = if line_sum.standing == Standing::Right {
                RIGHT
            } else {
                style
            };
            gauge(text, ratio).filled_style(bar_style).render(
                Rect {
                    width: area.width - 1,
                    ..area
                },
                buffer,
            );
        } else {
            draw_line(buffer, area, text);
        }
    }
}

impl Widget for &SumsPanel<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let title = format!("{}, target {}", self.title, self.sums.target);
        let lists = if area.width < self.widths().wanted {
            1
        } else {
            2
        };
        let is_cut = area.height < self.height(self.order, lists);
        let inner = draw_box(
            buffer,
            area,
            title.into(),
            if is_cut { "in part" } else { "" },
        );
        let is_one_list =
            area.width < self.widths().wanted || area.height >= self.height(self.order, 1);
        let halves = [Constraint::Fill(1); 2];
        let layout = if is_one_list {
            Layout::vertical(halves)
        } else {
            Layout::horizontal(halves)
        };
        let [first, second] = layout.areas(inner);

        let mut draw_list = |area: Rect, line: fn(usize) -> Line, focus: usize, diagonal: Line| {
            let shown = window(
                self.order,
                usize::from(area.height.saturating_sub(1).max(1)),
                focus,
                None,
            );
            let lines = shown.into_iter().flatten().map(line).chain([diagonal]);
            area.rows()
                .zip(lines)
                .for_each(|(row, line)| self.draw_entry(buffer, row, line));
        };
        draw_list(first, Line::Row, self.focus.row, Line::Forward);
        draw_list(second, Line::Column, self.focus.column, Line::Backward);
    }
}

pub(super) fn sum_style(line: LineSum) -> Style {
    let weight = if line.is_current { STRONG } else { PLAIN };
    if line.standing == Standing::Wrong {
        WRONG.patch(weight)
    } else {
        weight
    }
}

pub(super) fn sum_mark(standing: Standing) -> Span<'static> {
    match standing {
        Standing::Incomplete => " ".into(),
        Standing::Right => Span::styled(TICK.to_string(), RIGHT),
        Standing::Wrong => Span::styled(CROSS.to_string(), WRONG),
        Standing::WrongLikeMost => Span::styled(CROSS.to_string(), FAINT),
    }
}
