//! Edits for a program that does not compile. The compiler's first error says where to look.
//!
//! The parse of such a program is not to be trusted, so most of these work on the lines as text.

use regex::regex;

use super::declarations::similar_names;
use super::error_tables::{IMPORTS, TYPOS};
use super::grammar::{is_block, is_declaration, is_function, is_loop};
use super::layout::{end_of_line, indent_at, line_at, start_of_line};
use super::view::CodeView;
use super::{COMMON, Offers, SURE, UNCOMMON, offers_in, ranked};
use crate::lab::build::CompilerError;
use crate::lab::repair::draft::{Draft, Rewrite, Splice, row_of};
use crate::lab::request::Request;
use crate::lab::source::Language;
use crate::lab::source::syntax::{Node, ancestors, line_of, parse};

/// Each costs a build of its own.
const MOST_EDITS: usize = 10;
/// An error may show only so many lines after its cause, as a stray `;` does at the `else`.
const LINES_SEARCHED_BACK: usize = 8;

/// The compiler's error, and the place in the text to which it points.
struct Complaint<'a> {
    error: &'a CompilerError,
    /// Where the error's line starts.
    offset: usize,
    /// The name that the error is about, if there is one.
    name: &'a str,
}

/// The edits that may get a draft past `error`, the likeliest first.
pub(in crate::lab::repair) fn for_error(
    draft: &Draft,
    error: &CompilerError,
    request: &Request,
) -> Vec<Rewrite> {
    let files = &draft.project.files;
    let Some(file) = files.iter().position(|file| file.name == error.file) else {
        return Vec::new();
    };
    let Some(line) = error.line else {
        return Vec::new();
    };
    let text = &files[file].text;
    let tree = parse(draft.project.language, text);
    let code = CodeView::of(draft.project.language, text, &tree, request);
    let lines_before = text.split_inclusive('\n').take(line.saturating_sub(1));
    let complaint = Complaint {
        error,
        offset: lines_before.map(str::len).sum(),
        name: name_in(error),
    };

    let mut offers = Offers {
        file,
        rewrites: Vec::new(),
    };
    let kinds = [
        missing_punctuation,
        missing_import,
        mistyped,
        wrong_indentation,
        narrow_scope,
        undeclared,
        java_demands,
        used_before_declared,
    ];
    for kind in kinds {
        kind(&code, &complaint, &mut offers);
    }
    let error_row = row_of(text, complaint.offset);
    for mut rewrite in offers_in(&code, file) {
        let rows = rewrite
            .splices
            .iter()
            .map(|splice| row_of(text, splice.span.start));
        let is_near = rows
            .min()
            .is_some_and(|row| row <= error_row && error_row - row <= LINES_SEARCHED_BACK);
        if rewrite.doubt == SURE && is_near {
            rewrite.doubt = COMMON;
            offers.rewrites.push(rewrite);
        }
    }
    let mut rewrites = ranked(offers.rewrites, draft);
    rewrites.truncate(MOST_EDITS);
    rewrites
}

/// gcc and clang quote the name, and javac gives it on a line of its own.
fn name_in(error: &CompilerError) -> &str {
    let naming = regex!(
        r"(?:'(?:std::)?|symbol: +[a-z]+ |variable |package )([A-Za-z_][A-Za-z0-9_]*)(?:'|\(| might| is| does|$)"
    );
    let mut lines = std::iter::once(&error.message).chain(&error.lines);
    let found = lines.find_map(|line| naming.captures(line)?.get(1));
    found.map_or("", |name| name.as_str())
}

/// Where the code of a line ends, before its comment.
fn end_of_code(code: &CodeView, offset: usize) -> usize {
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

fn missing_punctuation(code: &CodeView, complaint: &Complaint, offers: &mut Offers) {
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

fn missing_import(code: &CodeView, complaint: &Complaint, offers: &mut Offers) {
    let name = complaint.name;
    let last_import = regex!(r"(?m)^(?:#include|import |package ).*$")
        .find_iter(code.text)
        .last();
    let at_the_top = |line: &str| match last_import {
        Some(last) => Splice::insert(last.end(), format!("\n{line}")),
        None => Splice::insert(0, format!("{line}\n")),
    };
    for import in IMPORTS
        .iter()
        .filter(|import| import.language == code.language)
    {
        let mut names = import.names.split(' ');
        let is_incomplete = complaint.error.message.contains("incomplete type");
        if !names.any(|known| {
            known == name || (is_incomplete && complaint.error.message.contains(known))
        }) {
            continue;
        }
        if !code.text.contains(import.line) {
            let why = format!(
                "The compiler does not know this name without `{}`.",
                import.line
            );
            offers.add(
                SURE,
                vec![at_the_top(import.line)],
                why.replace("this name", &format!("`{name}`")),
            );
        }
        if code.language == Language::Cpp && !code.text.contains("using namespace std") {
            let why = format!("The full name of `{name}` is `std::{name}`.");
            offers.add(SURE, vec![at_the_top("using namespace std;")], why);
        }
    }
}

fn mistyped(code: &CodeView, complaint: &Complaint, offers: &mut Offers) {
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

fn wrong_indentation(code: &CodeView, complaint: &Complaint, offers: &mut Offers) {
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

/// The first use of the complaint's name on its line.
fn use_complained_of<'a>(code: &CodeView<'a>, complaint: &Complaint) -> Option<Node<'a>> {
    let is_it = |node: &Node| {
        node.kind().ends_with("identifier")
            && Some(line_of(*node)) == complaint.error.line
            && code.text_of(*node) == complaint.name
    };
    code.nodes.iter().copied().find(is_it)
}

/// A variable that is declared inside a block, and used after it.
fn narrow_scope(code: &CodeView, complaint: &Complaint, offers: &mut Offers) {
    let name = complaint.name;
    let Some(used) =
        use_complained_of(code, complaint).filter(|&used| !code.is_in_scope(name, used))
    else {
        return;
    };
    let function = ancestors(used).find(|&outer| is_function(outer));
    let mut splices = Vec::new();
    let mut widened = None;
    for declared in code.declared.iter().rev() {
        let is_earlier = declared.node.start_byte() < used.start_byte()
            && ancestors(declared.node).any(|outer| Some(outer) == function);
        let Some(declaration) = ancestors(declared.node).find(|&outer| is_declaration(outer))
        else {
            continue;
        };
        let holds_the_use =
            |block: Node| is_block(block) && block.byte_range().contains(&used.start_byte());
        let statement =
            ancestors(declaration).find(|outer| outer.parent().is_some_and(holds_the_use));
        // Each branch of one `if` may declare it.
        if declared.name == name
            && is_earlier
            && widened.is_none_or(|(earlier, _)| statement == Some(earlier))
        {
            splices.push(Splice::replace(
                declaration.start_byte()..declared.node.start_byte(),
                "",
            ));
            widened = statement.map(|statement| (statement, code.field(declaration, "type")));
        }
    }
    if let Some((statement, type_name)) = widened {
        let value = if type_name.ends_with(']') {
            "null"
        } else if type_name.starts_with("bool") {
            "false"
        } else {
            "0"
        };
        let why = format!(
            "`{name}` ends with the block in which it is declared, so it has to be declared before that block."
        );
        splices.extend(code.put_before(statement, &[format!("{type_name} {name} = {value};")]));
        offers.add(SURE, splices, why);
    }
}

/// A name that is misspelt, or is set without ever being declared.
fn undeclared(code: &CodeView, complaint: &Complaint, offers: &mut Offers) {
    let name = complaint.name;
    let Some(used) =
        use_complained_of(code, complaint).filter(|&used| !code.is_in_scope(name, used))
    else {
        return;
    };
    if let Some(assignment) = used
        .parent()
        .filter(|&parent| code.changed_by(parent) == Some(used))
    {
        let doubt = if assignment.parent().is_some_and(is_loop) {
            SURE
        } else {
            COMMON
        };
        offers.add(
            doubt,
            vec![Splice::insert(used.start_byte(), "int ")],
            format!("`{name}` has to be declared, with its type."),
        );
    }
    for meant in similar_names(code, name) {
        offers.replace(
            SURE + 1,
            used,
            meant,
            format!("`{name}` is a slip for `{meant}`."),
        );
    }
    for size in code.sizes_at(used) {
        offers.replace(
            UNCOMMON,
            used,
            size,
            format!("There is no `{name}` here. The order is called `{size}`."),
        );
    }
}

/// What javac asks for in so many words.
fn java_demands(code: &CodeView, complaint: &Complaint, offers: &mut Offers) {
    let message = &complaint.error.message;
    let name = complaint.name;
    let holds_the_error = |node: &Node| {
        is_function(*node)
            && node
                .byte_range()
                .contains(&end_of_code(code, complaint.offset).saturating_sub(1))
    };
    let body = code
        .nodes
        .iter()
        .copied()
        .find(holds_the_error)
        .and_then(|function| function.child_by_field_name("body"));
    if let Some(body) = body {
        if let Some(parts) = regex!(r"unreported exception ([A-Za-z]+)").captures(message) {
            let end_of_head = code.text[..body.start_byte()].trim_end().len();
            let why = format!(
                "The method has to catch `{}`, or say that it throws it.",
                &parts[1]
            );
            offers.add(
                SURE,
                vec![Splice::insert(
                    end_of_head,
                    format!(" throws {}", &parts[1]),
                )],
                why,
            );
        }
        if message.contains("missing return") {
            let why = "The method has to return something when it gets to its end.";
            offers.add(SURE, code.put_last_in(body, &["return true;".into()]), why);
        }
    }
    for declared in code
        .declared
        .iter()
        .filter(|declared| declared.name == name)
    {
        if message.contains("might not have been initialized") {
            for value in ["0", "true", "null"] {
                offers.add(
                    SURE,
                    vec![Splice::insert(
                        declared.node.end_byte(),
                        format!(" = {value}"),
                    )],
                    format!("`{name}` needs a value to start with."),
                );
            }
        }
    }
    if let Some(parts) = regex!(r"non-static [a-z]+ ([A-Za-z0-9_]+)").captures(message) {
        for &node in &code.nodes {
            let member = if node.kind() == "variable_declarator" {
                node.parent().unwrap_or(node)
            } else {
                node
            };
            if let Some(type_name) = member.child_by_field_name("type")
                && code.field(node, "name") == &parts[1]
            {
                let why = format!(
                    "`{}` is used by a static method, so it has to be static too.",
                    &parts[1]
                );
                offers.add(
                    SURE,
                    vec![Splice::insert(type_name.start_byte(), "static ")],
                    why,
                );
            }
        }
    }
}

/// A C or C++ function that is called above its definition.
fn used_before_declared(code: &CodeView, complaint: &Complaint, offers: &mut Offers) {
    let mut functions = code
        .nodes
        .iter()
        .filter(|node| node.kind() == "function_definition" && !code.is_python());
    let Some(first) = functions.clone().next() else {
        return;
    };
    let is_named = |function: &&Node| {
        code.field(**function, "declarator")
            .trim_start_matches('*')
            .starts_with(&format!("{}(", complaint.name))
    };
    if let Some(&function) = functions.find(is_named)
        && let Some(body) = function.child_by_field_name("body")
    {
        let head = code.text[function.start_byte()..body.start_byte()].trim();
        let why = format!(
            "`{}` is called before the compiler has seen it, so it needs a prototype.",
            complaint.name
        );
        offers.add(
            SURE,
            vec![Splice::insert(first.start_byte(), format!("{head};\n"))],
            why,
        );
    }
}
