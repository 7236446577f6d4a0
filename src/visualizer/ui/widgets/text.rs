//! A box of wrapped paragraphs.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::boxes::{BORDERS, draw_box, draw_lines, padded, text_width};

const NO_BREAK: char = '\u{a0}';

#[derive(Clone, Default)]
pub(crate) struct TextPanel {
    pub(crate) title: Span<'static>,
    pub(crate) paragraphs: Vec<Span<'static>>,
    /// Short notes on the bottom border.
    pub(crate) footnotes: Vec<String>,
    /// One more, if some lines have no room.
    pub(crate) footnote_when_cut: String,
}

impl TextPanel {
    pub(crate) fn new(
        title: impl Into<Span<'static>>,
        paragraphs: impl IntoIterator<Item = impl Into<Span<'static>>>,
    ) -> Self {
        Self {
            title: title.into(),
            paragraphs: paragraphs.into_iter().map(Into::into).collect(),
            footnotes: Vec::new(),
            footnote_when_cut: "…".into(),
        }
    }

    /// The wrapped lines for a box that is `width` wide.
    pub(crate) fn lines(&self, width: u16) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        for paragraph in &self.paragraphs {
            for line in wrap(&paragraph.content, text_width(width).max(1)) {
                lines.push(Line::styled(line, paragraph.style));
            }
        }
        lines
    }

    pub(crate) fn height(&self, width: u16) -> u16 {
        self.lines(width).len().min(1000) as u16 + BORDERS
    }
}

impl Widget for &TextPanel {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let lines = self.lines(area.width);
        let mut footnotes = self.footnotes.clone();
        if lines.len() > area.height.saturating_sub(BORDERS).into() {
            footnotes.insert(0, self.footnote_when_cut.clone());
        }
        footnotes.retain(|footnote| !footnote.is_empty());
        let inner = draw_box(buffer, area, self.title.clone(), &footnotes.join(", "));
        draw_lines(buffer, padded(inner), lines);
    }
}

/// A paragraph that starts with a mark or a space keeps its indent.
fn wrap(text: &str, width: usize) -> Vec<String> {
    let starts_with_mark = text.starts_with(|c: char| c == ' ' || !c.is_ascii());
    let indent = if starts_with_mark { "  " } else { "" };
    // A number is never split over two lines, but a long path may be.
    let is_long_path = |word: &str| word.len() > width && word.contains(char::is_alphabetic);
    let options = textwrap::Options::new(width)
        .subsequent_indent(indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(text.split(' ').any(is_long_path));

    let mut lines = Vec::new();
    for line in textwrap::wrap(&bind_numbers(text), options) {
        lines.push(line.replace(NO_BREAK, " "));
    }
    lines
}

/// Keeps "row 5" and "column 5" on one line.
fn bind_numbers(text: &str) -> String {
    let mut bound = String::with_capacity(text.len());
    for word in text.split_inclusive(' ') {
        let follows_its_name = bound.ends_with("row ") || bound.ends_with("column ");
        if follows_its_name && word.starts_with(|c: char| c.is_ascii_digit()) {
            bound.pop();
            bound.push(NO_BREAK);
        }
        bound += word;
    }
    bound
}
