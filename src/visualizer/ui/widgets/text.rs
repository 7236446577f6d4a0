//! A box of wrapped paragraphs.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::Heights;
use super::boxes::{draw_box, draw_lines, padded};

/// In the sidebar, a text gets more lines than this only when there is room to spare.
const USUAL_HEIGHT: u16 = 10;
const NO_BREAK: char = '\u{a0}';

#[derive(Clone, Default)]
pub(crate) struct TextPanel {
    pub(crate) title: Span<'static>,
    pub(crate) paragraphs: Vec<Span<'static>>,
    pub(crate) footnote: String,
    /// It takes the footnote's place if some lines have no room.
    pub(crate) footnote_when_cut: String,
    /// Whether the last paragraph stays in sight when the others have to be cut.
    pub(crate) keeps_last: bool,
    /// Whether to leave the panel out rather than cut it.
    pub(crate) is_all_or_nothing: bool,
}

impl TextPanel {
    pub(crate) fn new(
        title: impl Into<Span<'static>>,
        paragraphs: impl IntoIterator<Item = impl Into<Span<'static>>>,
    ) -> Self {
        Self {
            title: title.into(),
            paragraphs: paragraphs.into_iter().map(Into::into).collect(),
            footnote_when_cut: "…".into(),
            ..Self::default()
        }
    }

    /// The wrapped lines for a box that is `width` wide.
    pub(crate) fn lines(&self, width: u16) -> Vec<Line<'static>> {
        self.paragraphs
            .iter()
            .flat_map(|paragraph| wrap(paragraph, width))
            .collect()
    }

    pub(crate) fn height(&self, width: u16) -> u16 {
        self.lines(width).len().min(1000) as u16 + 2
    }

    pub(super) fn heights(&self, width: u16) -> Heights {
        let whole = self.height(width);
        if self.is_all_or_nothing {
            return Heights::between(whole, whole);
        }
        Heights {
            roomy: (USUAL_HEIGHT..=whole).collect(),
            ..Heights::between(4, whole.min(USUAL_HEIGHT))
        }
    }
}

impl Widget for &TextPanel {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (mut lines, room) = (
            self.lines(area.width),
            usize::from(area.height.saturating_sub(2)),
        );
        let is_cut = lines.len() > room;
        if let Some(last) = self.paragraphs.last().filter(|_| is_cut && self.keeps_last) {
            let last_starts = lines.len() - wrap(last, area.width).len();
            let kept = room
                .saturating_sub(lines.len() - last_starts)
                .max(room.div_ceil(2));
            if kept < last_starts {
                lines.splice(kept.saturating_sub(1)..last_starts, [Line::raw("…")]);
            }
        }
        let footnote = if is_cut {
            &self.footnote_when_cut
        } else {
            &self.footnote
        };
        let inner = draw_box(buffer, area, self.title.clone(), footnote);
        draw_lines(buffer, padded(inner), lines);
    }
}

/// A paragraph that starts with a bullet, another mark or spaces keeps its indent.
fn wrap(paragraph: &Span, box_width: u16) -> Vec<Line<'static>> {
    let (text, width) = (
        &paragraph.content,
        usize::from(box_width.saturating_sub(4)).max(1),
    );
    let starts_with_mark = text.starts_with(|c: char| c == ' ' || !c.is_ascii());
    // A number is never split over two lines, but a long path may be.
    let has_path = text
        .split(' ')
        .any(|word| word.len() > width && word.contains(char::is_alphabetic));
    let options = textwrap::Options::new(width)
        .subsequent_indent(if starts_with_mark { "  " } else { "" })
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(has_path);
    let styled = |line: &str| Line::styled(line.replace(NO_BREAK, " "), paragraph.style);
    textwrap::wrap(&bind_numbers(text), options)
        .iter()
        .map(|line| styled(line))
        .collect()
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
