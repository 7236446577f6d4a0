//! Slips in printing a square that is right: its numbers run together, or its rows do.

use regex::regex;

use super::grammar::{bodies_of, is_loop, is_simple_statement, loop_around};
use super::view::CodeView;
use super::{COMMON, Offers, SURE};
use crate::lab::repair::draft::Splice;
use crate::lab::source::Language;
use crate::lab::source::syntax::{Node, children};

const RUN_TOGETHER: &str = "The numbers run together, so each needs a space after it.";

pub(super) fn prints(statement: &str) -> bool {
    statement.contains("print") || statement.contains("cout")
}

/// Offers to replace `old` with `new`, if `statement` has it.
fn exchange(code: &CodeView, statement: Node, old: &str, new: &str) -> Vec<Splice> {
    let Some(offset) = code.text_of(statement).rfind(old) else {
        return Vec::new();
    };
    let start = statement.start_byte() + offset;
    vec![Splice::replace(start..start + old.len(), new)]
}

fn is_printing_in_a_loop(code: &CodeView, node: Node) -> bool {
    is_simple_statement(node) && prints(code.text_of(node)) && loop_around(node).is_some()
}

pub(super) fn separator(code: &CodeView, node: Node, offers: &mut Offers) {
    if !is_printing_in_a_loop(code, node) {
        return;
    }
    let text = code.text_of(node);
    if let Some(parts) = regex!(r"([0-9]+)%d").captures(text) {
        let why = "The width goes after the `%`. Before it, it is printed as a digit.";
        offers.add(
            SURE,
            exchange(code, node, &parts[0], &format!("%{}d", &parts[1])),
            why,
        );
    }
    if let Some(format) = regex!(r"%-?[0-9]*[di]").find(text) {
        offers.add(
            COMMON,
            exchange(
                code,
                node,
                format.as_str(),
                &format!("{} ", format.as_str()),
            ),
            RUN_TOGETHER,
        );
    } else if text.contains("cout") {
        offers.add(
            COMMON,
            exchange(code, node, ";", " << \" \";"),
            RUN_TOGETHER,
        );
    } else if code.language == Language::Java && text.contains("print(") {
        offers.add(
            COMMON,
            exchange(code, node, ");", " + \" \");"),
            RUN_TOGETHER,
        );
    }
    if code.language == Language::Java {
        let why = "A number plus a character is a larger number. Text needs double quotes.";
        offers.add(SURE, exchange(code, node, "' '", "\" \""), why);
        offers.add(SURE, exchange(code, node, "'\\t'", "\"\\t\""), why);
    }
    for empty in ["\"\"", "''"] {
        offers.add(COMMON, exchange(code, node, empty, "\" \""), RUN_TOGETHER);
    }
    offers.add(
        SURE,
        exchange(code, node, "/n", "\\n"),
        "A new line is `\\n`, with a backslash.",
    );
    offers.add(
        SURE,
        exchange(code, node, "/t", "\\t"),
        "A tab is `\\t`, with a backslash.",
    );
}

/// A new line after every number, or after none.
pub(super) fn line_ends(code: &CodeView, node: Node, offers: &mut Offers) {
    if is_printing_in_a_loop(code, node) && loop_around(node).and_then(loop_around).is_some() {
        let why = "This starts a new line after every number, and only a whole row needs one.";
        for (old, new) in [
            ("println(", "print("),
            ("endl", "\" \""),
            ("\\n", " "),
            ("%n", " "),
        ] {
            offers.add(COMMON, exchange(code, node, old, new), why);
        }
        let has_arguments = children(node)
            .first()
            .is_some_and(|&call| code.field(call, "arguments").len() > "()".len());
        if code.is_python() && has_arguments && !code.text_of(node).contains("end") {
            offers.add(COMMON, exchange(code, node, ")", ", end=\" \")"), why);
        }
    }
    let is_innermost = bodies_of(node)
        .iter()
        .all(|&body| !children(body).into_iter().any(is_loop));
    if is_loop(node) && is_innermost && loop_around(node).is_some() && prints(code.text_of(node)) {
        let new_line = match code.language {
            Language::Python => "print()",
            Language::Java => "System.out.println();",
            Language::C | Language::Cpp if code.text.contains("cout") => "std::cout << std::endl;",
            Language::C | Language::Cpp => "printf(\"\\n\");",
        };
        offers.add(
            COMMON,
            code.put_after(node, &[new_line.into()]),
            "Each row has to end with a new line.",
        );
    }
}
