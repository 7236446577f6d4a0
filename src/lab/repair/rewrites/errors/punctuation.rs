//! Errors of punctuation and layout. The parse is of little use here, so lines are read as text.

use super::Complaint;
use super::tables::TYPOS;
use crate::lab::repair::draft::Splice;
use crate::lab::repair::rewrites::layout::{end_of_line, indent_at, line_at, start_of_line};
use crate::lab::repair::rewrites::view::CodeView;
use crate::lab::repair::rewrites::{COMMON, Offers, SURE};

/// Where the code of a line ends, before its comment.
pub(super) fn end_of_code(code: &CodeView, offset: usize) -> usize {
    let line = line_at(code.text, offset);
    let sign = if code.is_python() { "#" } else { "//" };
    let without_comment = line.split(sign).next().unwrap_or(line);
    start_of_line(code.text, offset) + without_comment.trim_end().len()
}

/// The start of the nearest line above that has any code.
fn line_above(code: &CodeView, offset: usize) -> usize {
    let mut start = start_of_line(code.text, offset);
    while start > 0 {
        start = start_of_line(code.text, start - 1);
        if end_of_code(code, start) > start {
            break;
        }
    }
    start
}

pub(super) fn missing_punctuation(code: &CodeView, complaint: &Complaint, offers: &mut Offers) {
    let message = &complaint.error.message;
    let is_syntax = message.contains("expected")
        || message.contains("Syntax")
        || message.contains("end of file");
    if !is_syntax {
        return;
    }
    for start in [line_above(code, complaint.offset), complaint.offset] {
        let end = end_of_code(code, start);
        let line = &code.text[start..end];
        let is_unclosed = line.matches('(').count() > line.matches(')').count();
        if is_unclosed {
            let before_ending = start + line.trim_end_matches([';', '{', ':', ' ']).len();
            offers.add(
                SURE,
                vec![Splice::insert(before_ending, ")")],
                "A `(` on this line is never closed.",
            );
        } else if !code.is_python() && !line.ends_with([';', '{']) && !line.trim().starts_with('#')
        {
            let doubt = if line.ends_with('}') { COMMON } else { SURE };
            offers.add(
                doubt,
                vec![Splice::insert(end, ";")],
                "This statement has to end with `;`.",
            );
        }
    }
    if !code.is_python() && code.text.matches('{').count() > code.text.matches('}').count() {
        let why = "A `{` above is never closed.";
        for end in ends_of_unclosed_blocks(code) {
            offers.add(
                SURE,
                vec![Splice::insert(
                    end,
                    format!(
                        "\n{}}}",
                        indent_at(code.text, end).get(4..).unwrap_or_default()
                    ),
                )],
                why,
            );
        }
        offers.add(
            COMMON,
            vec![Splice::insert(code.text.trim_end().len(), "\n}")],
            why,
        );
    }
    // The parser makes up a token where that lets it go on.
    for &node in &code.nodes {
        for child in node.children(&mut node.walk()) {
            if child.is_missing() && !child.is_named() {
                let why = format!("A `{}` is missing here.", child.kind());
                offers.add(
                    COMMON,
                    vec![Splice::insert(child.start_byte(), child.kind())],
                    why,
                );
            }
        }
    }
}

/// Where the indentation says that a block ends, and no `}` does.
fn ends_of_unclosed_blocks(code: &CodeView) -> Vec<usize> {
    let mut ends = Vec::new();
    for (brace, _) in code.text.match_indices("{\n") {
        let depth = indent_at(code.text, brace).len();
        let mut end = brace + 1;
        for line in code.text[end + 1..].split('\n') {
            let indent = line.len() - line.trim_start().len();
            if !line.trim().is_empty() && indent <= depth {
                if indent < depth || !line.trim_start().starts_with('}') {
                    ends.push(end);
                }
                break;
            }
            end += line.len() + 1;
        }
    }
    ends
}

pub(super) fn mistyped(code: &CodeView, complaint: &Complaint, offers: &mut Offers) {
    let line = line_at(code.text, complaint.offset);
    let span = complaint.offset..end_of_line(code.text, complaint.offset);
    for typo in TYPOS {
        let applies = typo.language == code.language
            || (typo.language.is_c_or_cpp() && code.language.is_c_or_cpp());
        let pattern = regex::Regex::new(typo.pattern).expect("the patterns are sound");
        if applies && pattern.is_match(line) {
            let meant = pattern.replace(line, typo.meant);
            offers.add(SURE, vec![Splice::replace(span.clone(), meant)], typo.why);
        }
    }
}

pub(super) fn wrong_indentation(code: &CodeView, complaint: &Complaint, offers: &mut Offers) {
    if !complaint.error.message.to_lowercase().contains("indent") {
        return;
    }
    let own = indent_at(code.text, complaint.offset);
    let above = indent_at(code.text, line_above(code, complaint.offset));
    let span = complaint.offset..complaint.offset + own.len();
    let step = if above.contains('\t') { "\t" } else { "    " };
    let mut indents = vec![above.to_string(), format!("{above}{step}")];
    indents.extend(
        (0..above.len() / step.len())
            .rev()
            .map(|depth| step.repeat(depth)),
    );
    for indent in indents.into_iter().filter(|indent| indent != own) {
        offers.add(
            SURE,
            vec![Splice::replace(span.clone(), indent)],
            "This line has to be indented like the rest of its block.",
        );
    }
}
