//! Slips of place: a statement comes too early or too late, or is just inside or outside a block.

use super::grammar::{
    bodies_of, is_block, is_declaration, is_loop, is_simple_statement, loop_around, next_statement,
};
use super::layout::{indent_at, is_on_one_line, start_of_line};
use super::view::CodeView;
use super::{COMMON, Offers, RARE, UNCOMMON};
use crate::lab::repair::draft::Splice;
use crate::lab::source::syntax::{Node, ancestors, children, descendants};

/// How many statements further down a loop may be, for a statement to be moved into it.
const FARTHEST_LOOP: usize = 3;

/// A statement that could be taken from where it is.
struct MovableStatement<'a> {
    code: &'a CodeView<'a>,
    node: Node<'a>,
    removal: Splice,
    /// Its text, as the one statement to put elsewhere.
    text: [String; 1],
}

impl<'a> MovableStatement<'a> {
    fn of(code: &'a CodeView<'a>, node: Node<'a>) -> Option<Self> {
        let is_movable =
            is_simple_statement(node) || is_declaration(node) || node.kind() == "if_statement";
        let leaves_a_loop =
            node.kind() == "return_statement" && node.parent()?.parent().is_some_and(is_loop);
        if !(is_movable || leaves_a_loop) || !is_on_one_line(node) {
            return None;
        }
        Some(Self {
            code,
            node,
            removal: code.removal_of(node)?,
            text: [code.text_of(node).into()],
        })
    }

    /// Offers to move it by `insertion`, if its variables are in scope there.
    fn offer(&self, doubt: usize, mut insertion: Vec<Splice>, place: &str, offers: &mut Offers) {
        let code = self.code;
        let destination = insertion[0].span.start;
        for part in descendants(self.node) {
            let name = code.text_of(part);
            if code.is_in_scope(name, self.node) && !code.is_in_scope_at(name, destination) {
                return;
            }
        }
        insertion.push(self.removal.clone());
        let shown = self.text[0].trim_end_matches(';');
        offers.add(doubt, insertion, format!("`{shown}` belongs {place}."));
    }

    /// Whether all the uses of what it declares, if anything, are inside `body`.
    fn is_needed_only_in(&self, body: Node) -> bool {
        let code = self.code;
        for declared in &code.declared {
            if !is_declaration(self.node)
                || !self.node.byte_range().contains(&declared.node.start_byte())
            {
                continue;
            }
            for &node in &code.nodes {
                let is_use = code.text_of(node) == declared.name
                    && declared.scope.contains(&node.start_byte());
                if is_use && !body.byte_range().contains(&node.start_byte()) {
                    return false;
                }
            }
        }
        true
    }
}

fn noun_for(statement: Node) -> &'static str {
    if is_loop(statement) { "loop" } else { "branch" }
}

/// The loop or the `if` in whose body `statement` stands. Of a chain of `else if`, it is the first.
fn owner_of(statement: Node<'_>) -> Option<Node<'_>> {
    let block = statement.parent()?;
    let owner = ancestors(block).find(|outer| outer.parent().is_some_and(is_block))?;
    if bodies_of(owner).contains(&block) {
        Some(owner)
    } else {
        None
    }
}

fn statement_before(statement: Node<'_>) -> Option<Node<'_>> {
    let siblings = children(statement.parent()?);
    siblings
        .into_iter()
        .take_while(|&other| other != statement)
        .last()
}

/// In Python, a statement joins the block above it, or leaves its own, just by its indentation.
pub(super) fn indentation(code: &CodeView, node: Node, offers: &mut Offers) {
    let is_a_statement = node.parent().is_some_and(is_block) && node.kind().ends_with("statement");
    if !code.is_python() || !is_a_statement || !code.starts_its_line(node) {
        return;
    }
    if let Some(previous) = statement_before(node)
        && let Some(body) = bodies_of(previous).pop()
        && let Some(&first) = children(body).first()
    {
        let why = format!(
            "This belongs inside the {} above it, so it has to be indented further.",
            noun_for(previous)
        );
        offers.add(COMMON - 1, indented_like(code, node, first), why);
    }
    if let Some(owner) = owner_of(node)
        && bodies_of(owner).pop() == node.parent()
        && next_statement(node).is_none()
        && statement_before(node).is_some()
    {
        let why = format!(
            "This belongs after the {}, so it has to be indented less.",
            noun_for(owner)
        );
        offers.add(COMMON, indented_like(code, node, owner), why);
    }
}

fn indented_like(code: &CodeView, statement: Node, model: Node) -> Vec<Splice> {
    let old = indent_at(code.text, statement.start_byte());
    let new = indent_at(code.text, model.start_byte());
    let mut start = start_of_line(code.text, statement.start_byte());
    let mut splices = Vec::new();
    for line in code.text[start..statement.end_byte()].split('\n') {
        if line.starts_with(old) && !line.trim().is_empty() {
            splices.push(Splice::replace(start..start + old.len(), new));
        }
        start += line.len() + 1;
    }
    splices
}

pub(super) fn into_a_block(code: &CodeView, node: Node, offers: &mut Offers) {
    let Some(movable) = MovableStatement::of(code, node) else {
        return;
    };
    if let Some(previous) = statement_before(node) {
        let place = format!("inside the {} above it", noun_for(previous));
        for body in bodies_of(previous) {
            if is_block(body) && !is_declaration(node) {
                movable.offer(
                    COMMON + 1,
                    code.put_last_in(body, &movable.text),
                    &place,
                    offers,
                );
            }
        }
    }
    let later_statements =
        std::iter::successors(next_statement(node), |&later| next_statement(later));
    for later in later_statements.take(FARTHEST_LOOP) {
        for body in bodies_of(later) {
            if is_loop(later) && movable.is_needed_only_in(body) {
                let place = "inside the loop, to be done in every round";
                movable.offer(
                    COMMON + 1,
                    code.put_first_in(body, &movable.text),
                    place,
                    offers,
                );
            }
        }
    }
}

pub(super) fn out_of_a_block(code: &CodeView, node: Node, offers: &mut Offers) {
    let Some(movable) = MovableStatement::of(code, node) else {
        return;
    };
    let Some(owner) = owner_of(node) else {
        return;
    };
    if next_statement(node).is_none() {
        let place = format!("after the {}, and not inside it", noun_for(owner));
        movable.offer(
            COMMON + 1,
            code.put_after(owner, &movable.text),
            &place,
            offers,
        );
    }
    let is_near_the_top = statement_before(node).and_then(statement_before).is_none();
    if is_near_the_top && is_loop(owner) {
        let place = "before the loop, to be done only once";
        movable.offer(
            UNCOMMON,
            code.put_before(owner, &movable.text),
            place,
            offers,
        );
    }
}

pub(super) fn within_a_loop(code: &CodeView, node: Node, offers: &mut Offers) {
    let Some(movable) = MovableStatement::of(code, node) else {
        return;
    };
    if is_declaration(node) || node.kind() == "return_statement" || loop_around(node).is_none() {
        return;
    }
    let siblings = node.parent().map(children).unwrap_or_default();
    for &other in &siblings {
        let is_an_end = siblings.first() == Some(&other) || siblings.last() == Some(&other);
        let is_beside =
            next_statement(node) == Some(other) || statement_before(node) == Some(other);
        let doubt = if is_beside || is_an_end {
            UNCOMMON + 1
        } else {
            RARE + 1
        };
        if other.start_byte() < node.start_byte() {
            movable.offer(
                doubt,
                code.put_before(other, &movable.text),
                "earlier",
                offers,
            );
        } else if other != node {
            movable.offer(doubt, code.put_after(other, &movable.text), "later", offers);
        }
    }
}
