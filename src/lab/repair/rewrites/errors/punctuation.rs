//! Errors of punctuation and layout. The parse is of little use here, so lines are read as text.

use regex::Regex;

use super::complaint::Complaint;
use super::tables::TYPOS;
use crate::lab::repair::draft::Splice;
use crate::lab::repair::rewrites::layout::{end_of_line, indent_at, line_at, start_of_line};
use crate::lab::repair::rewrites::offers::{COMMON, Offers, SURE};
use crate::lab::repair::rewrites::view::CodeView;

const ONE_INDENT: &str = "    ";

fn is_about_syntax(complaint: &Complaint) -> bool {
    complaint.says("expected") || complaint.says("Syntax") || complaint.says("end of file")
}

/// Where the code of a line ends, before its comment.
pub(super) fn end_of_code(code: &CodeView, offset: usize) -> usize {
    let line = line_at(code.text, offset);
    let comment_sign = if code.is_python() { "#" } else { "//" };
    let without_comment = line.split(comment_sign).next().unwrap_or(line);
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

/// A compiler often notices only on the next line that one is not finished, so both are looked at.
pub(super) fn unfinished_line(code: &CodeView, complaint: &Complaint, offers: &mut Offers) {
    if !is_about_syntax(complaint) {
        return;
    }
    for start in [line_above(code, complaint.offset), complaint.offset] {
        let line = &code.text[start..end_of_code(code, start)];
        if line.matches('(').count() > line.matches(')').count() {
            unclosed_parenthesis(line, start, offers);
        } else if !code.is_python() {
            missing_semicolon(line, start, offers);
        }
    }
}

/// `if (row < 0 {` becomes `if (row < 0) {`.
fn unclosed_parenthesis(line: &str, start: usize, offers: &mut Offers) {
    let before_its_ending = line.trim_end_matches([';', '{', ':', ' ']);
    let why = "A `(` on this line is never closed.";
    offers.insert(SURE, start + before_its_ending.len(), ")", why);
}

/// `row++` becomes `row++;`.
fn missing_semicolon(line: &str, start: usize, offers: &mut Offers) {
    let is_for_the_preprocessor = line.trim().starts_with('#');
    if line.ends_with([';', '{']) || is_for_the_preprocessor {
        return;
    }
    // A class or a list of values needs one after its `}`, but a block does not.
    let doubt = if line.ends_with('}') { COMMON } else { SURE };
    let why = "This statement has to end with `;`.";
    offers.insert(doubt, start + line.len(), ";", why);
}

/// `if (taken) { row++;` becomes `if (taken) { row++; }`, with the `}` on a line of its own.
pub(super) fn unclosed_brace(code: &CodeView, complaint: &Complaint, offers: &mut Offers) {
    let has_too_few = code.text.matches('{').count() > code.text.matches('}').count();
    if !is_about_syntax(complaint) || code.is_python() || !has_too_few {
        return;
    }
    let why = "A `{` above is never closed.";
    for (brace, _) in code.text.match_indices("{\n") {
        if let Some(end) = end_if_unclosed(code.text, brace) {
            let inner_indent = indent_at(code.text, end);
            let indent = inner_indent.get(ONE_INDENT.len()..).unwrap_or_default();
            offers.insert(SURE, end, &format!("\n{indent}}}"), why);
        }
    }
    let end_of_file = code.text.trim_end().len();
    offers.insert(COMMON, end_of_file, "\n}", why);
}

/// Where the indentation says that the block of `brace` ends. `None` if a `}` says so too.
fn end_if_unclosed(text: &str, brace: usize) -> Option<usize> {
    let depth_of_head = indent_at(text, brace).len();
    let mut end_of_block = end_of_line(text, brace);
    for line in text[end_of_block + 1..].split('\n') {
        let depth = line.len() - line.trim_start().len();
        let is_inside = depth > depth_of_head || line.trim().is_empty();
        if !is_inside {
            let closes_it = depth == depth_of_head && line.trim_start().starts_with('}');
            return if closes_it { None } else { Some(end_of_block) };
        }
        end_of_block += line.len() + 1;
    }
    None
}

/// `row++ col--;` becomes `row++; col--;`. The parser makes up a token where that lets it go on.
pub(super) fn missing_token(code: &CodeView, complaint: &Complaint, offers: &mut Offers) {
    if !is_about_syntax(complaint) {
        return;
    }
    for &node in &code.nodes {
        for child in node.children(&mut node.walk()) {
            let is_punctuation = !child.is_named();
            if child.is_missing() && is_punctuation {
                let token = child.kind();
                let why = format!("A `{token}` is missing here.");
                offers.insert(COMMON, child.start_byte(), token, &why);
            }
        }
    }
}

/// `cin << n` becomes `cin >> n`, and likewise for each of the `TYPOS`.
pub(super) fn mistyped(code: &CodeView, complaint: &Complaint, offers: &mut Offers) {
    let line = line_at(code.text, complaint.offset);
    let span = complaint.offset..end_of_line(code.text, complaint.offset);
    for typo in TYPOS {
        let are_both_c = typo.language.is_c_or_cpp() && code.language.is_c_or_cpp();
        if typo.language != code.language && !are_both_c {
            continue;
        }
        let pattern = Regex::new(typo.pattern).expect("the patterns are sound");
        if pattern.is_match(line) {
            let meant = pattern.replace(line, typo.meant);
            offers.add(SURE, vec![Splice::replace(span.clone(), meant)], typo.why);
        }
    }
}

/// In Python, a line that starts with three spaces becomes one that starts with four, or with none.
pub(super) fn wrong_indentation(code: &CodeView, complaint: &Complaint, offers: &mut Offers) {
    if !complaint.message.to_lowercase().contains("indent") {
        return;
    }
    let own = indent_at(code.text, complaint.offset);
    let above = indent_at(code.text, line_above(code, complaint.offset));
    let why = "This line has to be indented like the rest of its block.";
    for indent in indents_possible_under(above) {
        if indent != own {
            let span = complaint.offset..complaint.offset + own.len();
            offers.add(SURE, vec![Splice::replace(span, indent)], why);
        }
    }
}

/// A line stays in the block of the line above, starts a new one, or goes back to an outer one.
fn indents_possible_under(above: &str) -> Vec<String> {
    let step = if above.contains('\t') {
        "\t"
    } else {
        ONE_INDENT
    };
    let mut indents = vec![above.to_string(), format!("{above}{step}")];
    let depth_above = above.len() / step.len();
    for depth in (0..depth_above).rev() {
        indents.push(step.repeat(depth));
    }
    indents
}
