//! Slips in the shape of the code: a statement is in the wrong branch, or is one too many.

use super::grammar::{
    Assignment, bodies_of, else_part, is_block, is_declaration, is_loop, is_simple_statement,
    next_statement,
};
use super::view::CodeView;
use super::{COMMON, Offers, RARE, SURE, UNCOMMON};
use crate::lab::repair::draft::Splice;
use crate::lab::source::syntax::{Node, children};

/// How many statements a pair of braces is tried around.
const FARTHEST_REACH: usize = 3;

/// `if (taken);`
pub(super) fn stray_semicolon(code: &CodeView, node: Node, offers: &mut Offers) {
    for body in bodies_of(node) {
        if code.text_of(body) == ";" {
            let keyword = if is_loop(node) { "loop" } else { "`if`" };
            let why =
                format!("This `;` ends the {keyword}, so what comes after it is no part of it.");
            offers.replace(SURE, body, "", why);
        }
    }
}

/// An `else` too many, or too few.
pub(super) fn chain_or_unchain(code: &CodeView, node: Node, offers: &mut Offers) {
    let both_can_hold =
        "Both tests can hold at once, and `else` skips this one whenever the first holds.";
    let start = node.start_byte();
    if node.kind() == "elif_clause" {
        offers.add(
            COMMON - 1,
            vec![Splice::replace(start..start + "el".len(), "")],
            both_can_hold,
        );
    }
    if node.kind() != "if_statement" {
        return;
    }
    if let Some(other) = else_part(node) {
        let before = code.text[..other.start_byte()].trim_end();
        if let Some(before_else) = before.strip_suffix("else") {
            let gap = &code.text[before.len()..other.start_byte()];
            let end = if gap.contains('\n') {
                before.len()
            } else {
                other.start_byte()
            };
            let splices = vec![Splice::replace(before_else.len()..end, "")];
            if other.kind() == "if_statement" {
                offers.add(COMMON - 1, splices, both_can_hold);
            } else {
                offers.add(
                    RARE,
                    splices,
                    "This has to be done in either case, so it needs no `else`.",
                );
            }
        }
    }
    let mut last = node;
    while let Some(other) = else_part(last) {
        last = other;
    }
    let has_no_else = matches!(last.kind(), "if_statement" | "elif_clause");
    if let Some(next) = next_statement(node).filter(|&next| has_no_else && !is_declaration(next)) {
        let is_an_if = next.kind() == "if_statement";
        let keyword = match (code.is_python(), is_an_if) {
            (true, true) => "el",
            (true, false) => "else: ",
            (false, _) => "else ",
        };
        let why = "This must not happen when the test before it holds, so it needs an `else`.";
        offers.add(
            COMMON + 1,
            vec![Splice::insert(next.start_byte(), keyword)],
            why,
        );
    }
}

/// Statements that look as if they belonged to an `if` or a loop, which has no braces.
pub(super) fn missing_braces(code: &CodeView, node: Node, offers: &mut Offers) {
    let Some(body) = bodies_of(node).pop().filter(|&body| !is_block(body)) else {
        return;
    };
    let after_head = code.text[..body.start_byte()].trim_end().len();
    let mut last = node;
    for reach in 0..FARTHEST_REACH {
        let Some(next) = next_statement(last) else {
            return;
        };
        if is_declaration(next) || code.text_of(body).starts_with("return") {
            return;
        }
        last = next;
        let is_indented = next.start_position().column > node.start_position().column;
        let closing = if next.start_position().row == node.start_position().row {
            " }".to_string()
        } else {
            format!(
                "\n{}}}",
                super::layout::indent_at(code.text, node.start_byte())
            )
        };
        let splices = vec![
            Splice::insert(after_head, " {"),
            Splice::insert(next.end_byte(), closing),
        ];
        let why = "Without braces, only the first statement belongs to the `if`, `else` or loop.";
        offers.add(
            if is_indented {
                SURE
            } else {
                UNCOMMON + 2 * reach
            },
            splices,
            why,
        );
    }
}

/// `old = row` where `row = old` is meant.
pub(super) fn reverse_assignment(code: &CodeView, node: Node, offers: &mut Offers) {
    let Some(assignment) = Assignment::of(node).filter(|assignment| assignment.sign() == "=")
    else {
        return;
    };
    let target = code.text_of(assignment.target);
    let value = code.text_of(assignment.value);
    let is_variable = |side: Node| {
        matches!(
            side.kind(),
            "identifier"
                | "field_access"
                | "attribute"
                | "pattern_list"
                | "expression_list"
                | "field_expression"
        )
    };
    if is_variable(assignment.target)
        && is_variable(assignment.value)
        && !value.contains(['+', '-'])
    {
        let why = format!("This copies the wrong way: it is `{value}` that has to be set.");
        offers.replace(COMMON, node, &format!("{value} = {target}"), why);
    }
}

/// Only a step, a jump or the setting of a variable is dropped. A test never is, nor what a test
/// has found: that would hide a fault.
pub(super) fn drop_statement(code: &CodeView, node: Node, offers: &mut Offers) {
    let text = code.text_of(node).trim_end_matches(';');
    let is_jump = matches!(node.kind(), "break_statement" | "continue_statement");
    let changes_a_variable = is_simple_statement(node)
        && children(node)
            .first()
            .is_some_and(|&inner| code.changed_by(inner).is_some());
    let records_a_fault = text.to_lowercase().ends_with("false");
    if !(is_jump || changes_a_variable) || records_a_fault {
        return;
    }
    let why = format!("`{text}` undoes or repeats what other lines do, so it has to go.");
    let whole_branch = node
        .parent()
        .filter(|&outer| is_block(outer) && children(outer).len() == 1)
        .unwrap_or(node);
    let before = code.text[..whole_branch.start_byte()]
        .trim_end()
        .trim_end_matches(':');
    if let Some(before_else) = before.strip_suffix("else") {
        let why = format!("`{text}` overwrites what was found earlier, so this `else` has to go.");
        offers.add(
            COMMON,
            blanking(code, before_else.len(), whole_branch.end_byte()),
            why,
        );
    } else if let Some(removal) = code.removal_of(node) {
        let why = if is_jump {
            format!("`{text}` leaves out work that has to be done.")
        } else {
            why
        };
        offers.add(UNCOMMON, vec![removal], why);
    }
}

/// Removes the text from `start` to `end`, a line at a time.
pub(super) fn blanking(code: &CodeView, mut start: usize, end: usize) -> Vec<Splice> {
    let mut splices = Vec::new();
    for line in code.text[start..end].split('\n') {
        splices.push(Splice::replace(start..start + line.len(), ""));
        start += line.len() + 1;
    }
    splices
}
