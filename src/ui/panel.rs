//! Boxes and wrapped text. Nothing is cut without an ellipsis, so no number can read as another.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};
use textwrap::core::display_width;

use super::theme::{FAINT, STRONG};

/// `text`, or as much as fits in `width` with an ellipsis.
pub(super) fn fit(text: &str, width: usize) -> String {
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
pub(super) fn draw_line(buffer: &mut Buffer, area: Rect, line: Line) {
    let is_cut = line.width() > usize::from(area.width);
    line.render(area, buffer);
    if is_cut && !area.is_empty() {
        buffer[(area.right() - 1, area.y)].set_char('…');
    }
}

/// Draws a box with a title, and returns the room inside it.
pub(super) fn draw_box(buffer: &mut Buffer, area: Rect, title: Span, footnote: &str) -> Rect {
    let room = usize::from(area.width.saturating_sub(4));
    let caption =
        |text: &str| if text.is_empty() { String::new() } else { format!(" {} ", fit(text, room)) };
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

/// A box of paragraphs.
#[derive(Default)]
pub(super) struct TextPanel {
    pub(super) title: Span<'static>,
    pub(super) paragraphs: Vec<Span<'static>>,
    pub(super) footnote: String,
    /// Whether the last paragraph stays in sight when the others have to be cut.
    pub(super) keeps_last: bool,
}

impl TextPanel {
    pub(super) fn new(
        title: impl Into<Span<'static>>,
        paragraphs: impl IntoIterator<Item = impl Into<Span<'static>>>,
    ) -> Self {
        Self {
            title: title.into(),
            paragraphs: paragraphs.into_iter().map(Into::into).collect(),
            ..Self::default()
        }
    }

    /// The wrapped lines for a box that is `width` wide. A paragraph that starts with a bullet or
    /// with spaces keeps its indent.
    pub(super) fn lines(&self, width: u16) -> Vec<Line<'static>> {
        let width = usize::from(width.saturating_sub(4)).max(1);
        let wrap = |paragraph: &Span| {
            let indent = if paragraph.content.starts_with(['•', ' ']) { "  " } else { "" };
            // A number is never split over two lines, but a long path may be.
            let has_path = paragraph
                .content
                .split(' ')
                .any(|word| word.len() > width && word.contains(char::is_alphabetic));
            let options = textwrap::Options::new(width)
                .subsequent_indent(indent)
                .word_splitter(textwrap::WordSplitter::NoHyphenation)
                .break_words(has_path);
            let lines = textwrap::wrap(&paragraph.content, options);
            lines
                .into_iter()
                .map(|line| Line::styled(line.into_owned(), paragraph.style))
                .collect::<Vec<_>>()
        };
        self.paragraphs.iter().flat_map(wrap).collect()
    }

    pub(super) fn height(&self, width: u16) -> u16 {
        self.lines(width).len().min(1000) as u16 + 2
    }

    /// `when_cut` takes the footnote's place if some lines have no room.
    pub(super) fn draw(&self, buffer: &mut Buffer, area: Rect, when_cut: &str) {
        let (mut lines, room) =
            (self.lines(area.width), usize::from(area.height.saturating_sub(2)));
        let is_cut = lines.len() > room;
        if is_cut && self.keeps_last {
            let last = Self::new("", self.paragraphs.last().cloned()).lines(area.width).len();
            let first = room.saturating_sub(last).max(room.div_ceil(2)).min(lines.len() - last);
            if first + last < lines.len() {
                lines.splice(first.saturating_sub(1)..lines.len() - last, [Line::raw("…")]);
            }
        }
        let inner = draw_box(
            buffer,
            area,
            self.title.clone(),
            if is_cut { when_cut } else { &self.footnote },
        );
        draw_lines(buffer, padded(inner), lines);
    }
}

pub(super) fn draw_lines<'a>(
    buffer: &mut Buffer,
    area: Rect,
    lines: impl IntoIterator<Item = Line<'a>>,
) {
    for (row, line) in area.rows().zip(lines) {
        draw_line(buffer, row, line);
    }
}

pub(super) fn padded(area: Rect) -> Rect {
    area.inner(ratatui::layout::Margin::new(1, 0))
}

/// A bar `width` wide that is `part` of `whole` full.
pub(super) fn bar(part: i128, whole: i128, width: usize, style: Style) -> [Span<'static>; 2] {
    let full = (part * width as i128 / whole.max(1)).clamp(0, width as i128) as usize;
    [Span::styled("━".repeat(full), style), Span::styled("─".repeat(width - full), FAINT)]
}
