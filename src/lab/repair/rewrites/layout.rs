//! Adding and removing statements so that the lines look as their author would have typed them.

use super::grammar::{is_block, statements_of};
use super::view::CodeView;
use crate::lab::repair::draft::Splice;
use crate::lab::source::syntax::{Node, children};

pub(super) fn start_of_line(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |newline| newline + 1)
}

pub(super) fn end_of_line(text: &str, offset: usize) -> usize {
    text[offset..]
        .find('\n')
        .map_or(text.len(), |length| offset + length)
}

pub(super) fn line_at(text: &str, offset: usize) -> &str {
    &text[start_of_line(text, offset)..end_of_line(text, offset)]
}

/// The blanks at the start of the line that holds `offset`.
pub(super) fn indent_at(text: &str, offset: usize) -> &str {
    let line = line_at(text, offset);
    &line[..line.len() - line.trim_start().len()]
}

pub(super) fn is_on_one_line(node: Node) -> bool {
    node.start_position().row == node.end_position().row
}

fn is_in_a_block(statement: Node) -> bool {
    statement.parent().is_some_and(is_block)
}

impl CodeView<'_> {
    pub(super) fn starts_its_line(&self, node: Node) -> bool {
        let start = node.start_byte();
        self.text[start_of_line(self.text, start)..start]
            .trim()
            .is_empty()
    }

    /// Whether no more than a comment comes after `offset` on its line.
    fn is_at_end_of_line(&self, offset: usize) -> bool {
        let rest = self.text[offset..end_of_line(self.text, offset)].trim();
        rest.is_empty() || rest.starts_with("//") || rest.starts_with('#')
    }

    fn on_one_line(&self, statements: &[String]) -> String {
        statements.join(if self.is_python() { "; " } else { " " })
    }

    fn on_new_lines(&self, statements: &[String], offset: usize, indent: &str) -> Vec<Splice> {
        let mut text = String::new();
        for statement in statements {
            text += &format!("\n{indent}{statement}");
        }
        vec![Splice::insert(end_of_line(self.text, offset), text)]
    }

    /// A lone statement under an `if` or a loop gets braces, here and in `put_before`.
    pub(super) fn put_after(&self, statement: Node, new: &[String]) -> Vec<Splice> {
        let start = statement.start_byte();
        let end = statement.end_byte();
        let joined = self.on_one_line(new);
        if !is_in_a_block(statement) {
            return vec![
                Splice::insert(start, "{ "),
                Splice::insert(end, format!(" {joined} }}")),
            ];
        }
        if self.is_at_end_of_line(end) && self.starts_its_line(statement) {
            return self.on_new_lines(new, end, indent_at(self.text, start));
        }
        let gap = if self.is_python() { "; " } else { " " };
        vec![Splice::insert(end, format!("{gap}{joined}"))]
    }

    pub(super) fn put_before(&self, statement: Node, new: &[String]) -> Vec<Splice> {
        let start = statement.start_byte();
        let joined = self.on_one_line(new);
        if !is_in_a_block(statement) {
            return vec![
                Splice::insert(start, format!("{{ {joined} ")),
                Splice::insert(statement.end_byte(), " }"),
            ];
        }
        if self.starts_its_line(statement) {
            let gap = format!("\n{}", indent_at(self.text, start));
            return vec![Splice::insert(start, new.join(&gap) + &gap)];
        }
        let gap = if self.is_python() { "; " } else { " " };
        vec![Splice::insert(start, joined + gap)]
    }

    /// `body` is that of a loop, a branch or a function.
    pub(super) fn put_first_in(&self, body: Node, new: &[String]) -> Vec<Splice> {
        let after_brace = body.start_byte() + 1;
        let has_braces = self.text_of(body).starts_with('{') && !self.is_python();
        let Some(&first) = statements_of(body).first() else {
            return vec![Splice::insert(
                body.start_byte() + usize::from(has_braces),
                format!(" {}", self.on_one_line(new)),
            )];
        };
        if has_braces && self.is_at_end_of_line(after_brace) {
            return self.on_new_lines(new, after_brace, indent_at(self.text, first.start_byte()));
        }
        self.put_before(first, new)
    }

    pub(super) fn put_last_in(&self, body: Node, new: &[String]) -> Vec<Splice> {
        match statements_of(body).last() {
            Some(&last) => self.put_after(last, new),
            None => self.put_first_in(body, new),
        }
    }

    /// `None` if the code would not parse without it.
    pub(super) fn removal_of(&self, statement: Node) -> Option<Splice> {
        let block = statement.parent()?;
        let is_needed =
            self.is_python() && (children(block).len() == 1 || !self.starts_its_line(statement));
        if !is_block(block) || is_needed || !is_on_one_line(statement) {
            return None;
        }
        Some(Splice::replace(statement.byte_range(), ""))
    }
}
