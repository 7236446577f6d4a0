//! Boxes and lines of text. Nothing is cut without an ellipsis, so no number can read as another.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, LineGauge, Widget};
use textwrap::core::display_width;

use crate::visualizer::ui::theme::{FAINT, STRONG};

/// `text`, or as much as fits in `width` with an ellipsis.
pub(crate) fn fit(text: &str, width: usize) -> String {
    if display_width(text) <= width {
        return text.into();
    }
    let mut kept = text.to_string();
    while !kept.is_empty() && display_width(&kept) >= width {
        kept.pop();
    }
    if width > 0 { kept + "…" } else { kept }
}

/// Draws one line at the top of `area`, with an ellipsis if it does not fit.
pub(crate) fn draw_line(buffer: &mut Buffer, area: Rect, line: Line) {
    let is_cut = line.width() > usize::from(area.width);
    line.render(area, buffer);
    if is_cut && !area.is_empty() {
        buffer[(area.right() - 1, area.y)].set_char('…');
    }
}

/// Draws a box with a title, and returns the room inside it.
pub(crate) fn draw_box(buffer: &mut Buffer, area: Rect, title: Span, footnote: &str) -> Rect {
    if area.height < 3 {
        return Rect { height: 0, ..area };
    }
    let room = usize::from(area.width.saturating_sub(4));
    let caption = |text: &str| {
        if text.is_empty() {
            String::new()
        } else {
            format!(" {} ", fit(text, room))
        }
    };
    let title_style = STRONG.fg(ratatui::style::Color::Reset).patch(title.style);
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(FAINT)
        .title(Span::styled(caption(&title.content), title_style))
        .title_bottom(Line::styled(caption(footnote), Style::reset()).right_aligned());
    let inner = block.inner(area);
    Clear.render(area, buffer);
    block.render(area, buffer);
    inner
}

pub(crate) fn draw_lines<'a>(
    buffer: &mut Buffer,
    area: Rect,
    lines: impl IntoIterator<Item = Line<'a>>,
) {
    for (row, line) in area.rows().zip(lines) {
        draw_line(buffer, row, line);
    }
}

pub(crate) fn padded(area: Rect) -> Rect {
    area.inner(ratatui::layout::Margin::new(1, 0))
}

/// A label, and after it a bar that is filled to `ratio`.
pub(crate) fn gauge<'a>(label: impl Into<Line<'a>>, ratio: f64) -> LineGauge<'a> {
    LineGauge::default()
        .label(label)
        .ratio(ratio.clamp(0.0, 1.0))
        .filled_symbol("━")
        .unfilled_symbol("─")
        .unfilled_style(FAINT)
}
