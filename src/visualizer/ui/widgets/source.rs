//! A student's source, with line numbers, and values beside the lines that ran.
//!
//! A source is mostly longer than its panel. So the lines that matter are taken first, and then
//! those nearest to them for as long as there is room. A row of dots stands for what is left out.

use std::collections::BTreeSet;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use textwrap::core::display_width;

use super::boxes::{BORDERS, draw_box, draw_lines, fit};
use crate::visualizer::ui::theme::FAINT;

/// A long line that matters is wrapped, but takes no more rows than this.
const MOST_ROWS_OF_A_LINE: usize = 3;
/// The least room between a line and its values.
const SPACING: usize = 2;

pub(crate) struct SourcePanel {
    pub(crate) lines: Vec<ShownLine>,
    pub(crate) footnote: String,
}

/// Its texts are safe to show.
#[derive(Clone)]
pub(crate) struct ShownLine {
    pub(crate) file: String,
    /// `None` for a line that a fix would add.
    pub(crate) number: Option<usize>,
    pub(crate) mark: char,
    pub(crate) text: String,
    pub(crate) style: Style,
    pub(crate) values: Span<'static>,
    pub(crate) importance: Importance,
}

/// From the most down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Importance {
    /// The step is about this line.
    Chief,
    RanNow,
    /// It runs in other steps. While all such lines fit, the source stands still.
    RunsAtTimes,
    Other,
}

impl SourcePanel {
    pub(super) fn height(&self) -> u16 {
        self.lines.len().min(1000) as u16 + BORDERS
    }
}

impl Widget for &SourcePanel {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let numbers = self.lines.iter().filter_map(|line| line.number);
        let with_values = self.lines.iter().filter(|line| line.values.width() > 0);
        let widths = with_values.map(|line| display_width(&line.text));
        let widths_of_values = self.lines.iter().map(|line| line.values.width());
        let sheet = SourceSheet {
            longest_lit: widths.max().unwrap_or(0),
            widest_values: widths_of_values.max().unwrap_or(0),
            lines: &self.lines,
            number_width: numbers.max().unwrap_or(0).to_string().len(),
            width: area.width.saturating_sub(BORDERS + 1).into(),
            height: area.height.saturating_sub(BORDERS).into(),
        };
        let shown = sheet.lines_to_show();
        let title = match shown.first() {
            Some(&first) => self.lines[first].file.as_str(),
            None => "",
        };
        let inner = draw_box(buffer, area, title.into(), &self.footnote);
        draw_lines(buffer, inner, sheet.rows(&shown));
    }
}

/// The lines, and the room that there is for them.
struct SourceSheet<'a> {
    lines: &'a [ShownLine],
    number_width: usize,
    /// The width of the longest line that has values.
    longest_lit: usize,
    widest_values: usize,
    width: usize,
    height: usize,
}

impl SourceSheet<'_> {
    fn at_least(&self, importance: Importance) -> BTreeSet<usize> {
        let all = 0..self.lines.len();
        all.filter(|&index| self.lines[index].importance <= importance)
            .collect()
    }

    fn fits(&self, shown: &BTreeSet<usize>) -> bool {
        shown.len() <= self.height && self.rows(shown).len() <= self.height
    }

    fn lines_to_show(&self) -> BTreeSet<usize> {
        let mut shown = self.at_least(Importance::RunsAtTimes);
        if !self.fits(&shown) {
            shown = self.those_that_ran();
        }
        if shown.is_empty() && !self.lines.is_empty() {
            shown.insert(0);
        }
        while let Some(neighbour) = self.next_neighbour(&shown) {
            shown.insert(neighbour);
        }
        shown
    }

    /// The chief lines, and then as many as fit of those that ran, the nearest to them first.
    fn those_that_ran(&self) -> BTreeSet<usize> {
        let chief = self.at_least(Importance::Chief);
        let mut wanted = Vec::from_iter(self.at_least(Importance::RanNow));
        if wanted.is_empty() {
            wanted.extend(self.at_least(Importance::RunsAtTimes).first());
        }
        wanted.sort_by_key(|&index| distance(index, &chief));
        let mut shown = BTreeSet::new();
        for index in wanted {
            shown.insert(index);
            if shown.len() > 1 && !self.fits(&shown) {
                shown.remove(&index);
            }
        }
        shown
    }

    /// A line next to those shown that still fits. Gaps are closed first, the smallest first, and
    /// then the lines above and below are taken in turn.
    fn next_neighbour(&self, shown: &BTreeSet<usize>) -> Option<usize> {
        let first = *shown.first()?;
        let last = *shown.last()?;
        let mut gaps = Vec::new();
        for (&above, &below) in shown.iter().zip(shown.iter().skip(1)) {
            if below > above + 1 {
                gaps.push(above + 1..below);
            }
        }
        gaps.sort_by_key(|gap| gap.len());
        let mut candidates = Vec::new();
        for gap in gaps {
            let is_from_above = gap.len().is_multiple_of(2);
            candidates.push(if is_from_above {
                gap.start
            } else {
                gap.end - 1
            });
        }
        let mut ends = [first.checked_sub(1), Some(last + 1)];
        if shown.len().is_multiple_of(2) {
            ends.reverse();
        }
        candidates.extend(ends.into_iter().flatten());

        for candidate in candidates {
            let mut more = shown.clone();
            more.insert(candidate);
            if candidate < self.lines.len() && self.fits(&more) {
                return Some(candidate);
            }
        }
        None
    }

    fn rows(&self, shown: &BTreeSet<usize>) -> Vec<Line<'static>> {
        let dots = format!("{:>1$}", "┊", self.number_width + 2);
        let mut rows = Vec::new();
        let mut previous: Option<usize> = None;
        for &index in shown {
            let line = &self.lines[index];
            if let Some(previous) = previous {
                if self.lines[previous].file != line.file {
                    rows.push(Line::styled(format!("{dots} {}", line.file), FAINT));
                } else if index == previous + 2 {
                    // One line takes no more room than the dots would.
                    rows.extend(self.rows_of(&self.lines[previous + 1]));
                } else if index > previous + 2 {
                    rows.push(Line::styled(dots.clone(), FAINT));
                }
            }
            rows.extend(self.rows_of(line));
            previous = Some(index);
        }
        rows
    }

    /// The values stand after the last row, or else in a row of their own. They all start in one
    /// column, as far as there is room.
    fn rows_of(&self, line: &ShownLine) -> Vec<Line<'static>> {
        let blank_gutter = " ".repeat(self.number_width + 3);
        let room = self.width.saturating_sub(blank_gutter.len()).max(1);
        let mut rows = Vec::new();
        for text in parts(line, room) {
            let mut row = Line::raw(blank_gutter.clone());
            if rows.is_empty() {
                row = self.gutter(line);
            }
            row.push_span(Span::styled(text, line.style));
            rows.push(row);
        }
        if line.values.content.is_empty() {
            return rows;
        }
        let values = Span::styled(fit(&line.values.content, room), line.values.style);
        let has_room = |row: &Line| row.width() + SPACING + values.width() <= self.width;
        if !rows.last().is_some_and(has_room) {
            rows.push(Line::default());
        }
        if let Some(row) = rows.last_mut() {
            let after_every_line = blank_gutter.len() + self.longest_lit + SPACING;
            let column = after_every_line.min(self.width.saturating_sub(self.widest_values));
            row.push_span(" ".repeat(column.saturating_sub(row.width()).max(SPACING)));
            row.push_span(values);
        }
        rows
    }

    fn gutter(&self, line: &ShownLine) -> Line<'static> {
        let number = line.number.map(|number| number.to_string());
        let number = format!(" {:>1$} ", number.unwrap_or_default(), self.number_width);
        let number_style = if line.mark == ' ' { FAINT } else { line.style };
        Line::from(vec![
            Span::styled(line.mark.to_string(), line.style),
            Span::styled(number, number_style),
        ])
    }
}

/// The line's text in rows of `room`. One that does not matter just now is cut short.
fn parts(line: &ShownLine, room: usize) -> Vec<String> {
    if line.importance > Importance::RanNow || display_width(&line.text) <= room {
        return vec![fit(&line.text, room)];
    }
    let indent = line.text.len() - line.text.trim_start().len();
    let hanging = " ".repeat((indent + 4).min(room / 2));
    let options = textwrap::Options::new(room)
        .subsequent_indent(&hanging)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let wrapped = textwrap::wrap(&line.text, options);
    let mut parts: Vec<String> = wrapped.into_iter().map(String::from).collect();
    if parts.len() > MOST_ROWS_OF_A_LINE {
        let rest = parts.split_off(MOST_ROWS_OF_A_LINE - 1);
        parts.push(fit(&format!("{} …", rest[0]), room));
    }
    parts
}

/// How far `index` is from the nearest of `others`.
fn distance(index: usize, others: &BTreeSet<usize>) -> usize {
    let distances = others.iter().map(|other| other.abs_diff(index));
    distances.min().unwrap_or(0)
}
