//! Slips of omission: a statement that the method needs is not there.

use itertools::Itertools;

use super::grammar::{
    Assignment, Operation, bodies_of, is_block, is_function, is_loop, is_simple_statement,
    loop_around, row_and_column, statements_of,
};
use super::statements::blanking;
use super::view::CodeView;
use super::{COMMON, Offers, RARE, SURE, UNCOMMON};
use crate::lab::repair::draft::Splice;
use crate::lab::source::syntax::{Node, children, descendants};

/// A total that is not set back to 0 for the next line of the square.
pub(super) fn reset_total(code: &CodeView, node: Node, offers: &mut Offers) {
    let Some(assignment) = Assignment::of(node) else {
        return;
    };
    let total = code.text_of(assignment.target);
    let value = code.text_of(assignment.value);
    let adds = assignment.sign() == "+="
        || value.starts_with(&format!("{total} +"))
        || value.starts_with(&format!("{total}+"));
    let Some(inner) = loop_around(node) else {
        return;
    };
    if !adds
        || !code.is_number_variable(assignment.target)
        || code.literal(assignment.value).is_some()
    {
        return;
    }
    let reset = [code.statement(&format!("{total} = 0"))];
    let why = format!("`{total}` still holds the last sum, so it has to start again from 0.");
    for body in loop_around(inner).map(bodies_of).unwrap_or_default() {
        if code.is_in_scope(total, body) {
            offers.add(COMMON - 1, code.put_first_in(body, &reset), &why);
        }
    }
    offers.add(COMMON, code.put_before(inner, &reset), why);
}

/// A counter that is never stepped, or never set back, or a move that lacks a part.
pub(super) fn missing_step(code: &CodeView, node: Node, offers: &mut Offers) {
    let bodies = bodies_of(node);
    if bodies.is_empty() {
        return;
    }
    let step = |name: &str, sign: &str| {
        if code.is_python() {
            [format!("{name} {sign}= 1")]
        } else {
            [format!("{name}{sign}{sign};")]
        }
    };
    let sizes = code.sizes_at(node);
    let mut names = code.numbers_at(node);
    names.retain(|name| !sizes.contains(name));
    for name in names {
        let is_named_in = |part: Node| {
            descendants(part)
                .iter()
                .any(|&word| code.text_of(word) == name)
        };
        let is_tested = node
            .child_by_field_name("condition")
            .is_some_and(is_named_in);
        let is_stepped = descendants(node)
            .into_iter()
            .filter_map(|part| code.changed_by(part))
            .any(is_named_in);
        let why = format!("`{name}` has to move on by one here.");
        if is_loop(node) && is_named_in(node) && !is_stepped {
            let doubt = if is_tested { SURE } else { UNCOMMON };
            offers.add(doubt, code.put_last_in(bodies[0], &step(name, "+")), &why);
            if code.is_an_index(name) {
                offers.add(UNCOMMON, code.put_after(node, &step(name, "+")), &why);
            }
        }
        if is_loop(node) && is_tested && is_stepped && node.kind() == "while_statement" {
            let why = format!(
                "`{name}` is still where an earlier loop left it, so it has to start again from 0."
            );
            offers.add(
                COMMON + 1,
                code.put_before(node, &[code.statement(&format!("{name} = 0"))]),
                why,
            );
        }
        if !is_loop(node)
            && loop_around(node).is_some()
            && is_named_in(loop_around(node).unwrap_or(node))
        {
            let doubt = if code.is_an_index(name) {
                UNCOMMON + 1
            } else {
                RARE + 1
            };
            for (&body, sign) in bodies.iter().cartesian_product(["+", "-"]) {
                offers.add(doubt, code.put_last_in(body, &step(name, sign)), &why);
            }
        }
    }
}

/// A variable whose value comes from another, as `oldRow` does from `row`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Derivation<'a> {
    copy: &'a str,
    source: &'a str,
}

fn derivations<'a>(code: &CodeView<'a>) -> Vec<Derivation<'a>> {
    let mut found = Vec::new();
    for &node in &code.nodes {
        let sides = match Assignment::of(node) {
            Some(assignment) => [Some(assignment.target), Some(assignment.value)],
            None if node.kind().ends_with("declarator") => [
                children(node).first().copied(),
                node.child_by_field_name("value"),
            ],
            None => continue,
        };
        let [Some(targets), Some(values)] = sides else {
            continue;
        };
        let parts = |side: Node<'a>| {
            if side.kind().ends_with("_list") {
                children(side)
            } else {
                vec![side]
            }
        };
        for (target, value) in parts(targets).into_iter().zip(parts(values)) {
            let source = descendants(value)
                .into_iter()
                .find(|&part| code.is_number_variable(part));
            if let Some(source) = source
                && code.is_number(value)
            {
                found.push(Derivation {
                    copy: code.text_of(target),
                    source: code.text_of(source),
                });
            }
        }
    }
    found.retain(|each| {
        each.copy != each.source && (code.is_an_index(each.copy) || code.is_an_index(each.source))
    });
    found.into_iter().unique().collect()
}

/// The last position is not saved, or not gone back to, or the next one is never taken.
pub(super) fn save_or_restore(code: &CodeView, node: Node, offers: &mut Offers) {
    if !is_loop(node) && loop_around(node).is_none() {
        return;
    }
    for body in bodies_of(node) {
        let last = statements_of(body).pop().unwrap_or(body);
        for copies in copies_possible_at(code, node, body) {
            offer_copies(
                code,
                body,
                &copies,
                |new| code.put_first_in(body, new),
                offers,
            );
        }
        for copies in copies_possible_at(code, node, last) {
            offer_copies(
                code,
                body,
                &copies,
                |new| code.put_last_in(body, new),
                offers,
            );
        }
    }
}

/// The assignments that could stand at `place` in `statement`: those that save, and those that restore.
fn copies_possible_at(code: &CodeView, statement: Node, place: Node) -> [Vec<String>; 2] {
    let sizes = code.sizes_at(place);
    let is_usable = |name: &str| code.is_in_scope(name, place) && !sizes.contains(&name);
    let text = code.text_of(statement);
    let mut saving = Vec::new();
    let mut restoring = Vec::new();
    for Derivation { copy, source } in derivations(code) {
        if is_usable(copy) && is_usable(source) && (text.contains(copy) || text.contains(source)) {
            saving.push(format!("{copy} = {source}"));
            restoring.push(format!("{source} = {copy}"));
        }
    }
    [saving, restoring]
}

fn offer_copies(
    code: &CodeView,
    body: Node,
    copies: &[String],
    put: impl Fn(&[String]) -> Vec<Splice>,
    offers: &mut Offers,
) {
    // The row and the column come one after the other, and are often forgotten together.
    for group in copies.chunks(1).chain(copies.windows(2)) {
        let new: Vec<String> = group.iter().map(|copy| code.statement(copy)).collect();
        let why = format!(
            "The position has to be carried over here, by `{}`.",
            group.join("` and `")
        );
        let is_there = code.text_of(body).contains(&group[0]);
        offers.add(if is_there { RARE + 1 } else { UNCOMMON }, put(&new), why);
    }
}

/// The break move is made from the cell that is taken, and not from the last number.
pub(super) fn step_back_when_blocked(code: &CodeView, node: Node, offers: &mut Offers) {
    let Some(test) = node.child_by_field_name("condition") else {
        return;
    };
    let Some(indices) = descendants(test).into_iter().find_map(row_and_column) else {
        return;
    };
    let Some(&size) = code.sizes_at(node).first() else {
        return;
    };
    if is_loop(node) || !indices.iter().all(|&index| code.is_number_variable(index)) {
        return;
    }
    let [row, column] = indices.map(|index| code.text_of(index));
    let moved = |name: &str, by: i32| match by {
        ..0 => code.statement(&format!("{name} = ({name} + {size} - {}) % {size}", -by)),
        _ => code.statement(&format!("{name} = ({name} + {by}) % {size}")),
    };
    let why = format!(
        "`{row}` and `{column}` are already on the cell that is taken. The move has to undo that step first, and wrap around."
    );
    for body in bodies_of(node) {
        let statements = statements_of(body);
        let is_a_move = |&statement: &Node| {
            is_simple_statement(statement) && !code.text_of(statement).contains('[')
        };
        let Some(first) = statements.first() else {
            continue;
        };
        let last = statements.last().unwrap_or(first);
        if !statements.iter().all(is_a_move) {
            continue;
        }
        for (down, right) in [
            (2, -1),
            (2, 1),
            (-2, -1),
            (-2, 1),
            (1, -2),
            (-1, 2),
            (1, 2),
            (-1, -2),
        ] {
            let new = [moved(row, down), moved(column, right)];
            let mut splices = blanking(code, first.start_byte(), last.end_byte());
            splices[0].text = if !is_block(body) {
                format!("{{ {} }}", new.join(" "))
            } else if code.starts_its_line(*first) {
                new.join(&format!(
                    "\n{}",
                    super::layout::indent_at(code.text, first.start_byte())
                ))
            } else {
                new.join(if code.is_python() { "; " } else { " " })
            };
            offers.add(if down == 2 { UNCOMMON } else { RARE }, splices, &why);
        }
    }
}

/// A `break` or a `continue` that is not there.
pub(super) fn missing_jump(code: &CodeView, node: Node, offers: &mut Offers) {
    let is_case = matches!(
        node.kind(),
        "case_statement" | "switch_block_statement_group"
    );
    if is_case && !code.text_of(node).contains("break") {
        offers.add(
            COMMON,
            code.put_last_in(node, &["break;".into()]),
            "Without `break`, this case runs on into the next.",
        );
    }
    if node.kind() == "if_statement" && loop_around(node).is_some() {
        for body in bodies_of(node).into_iter().take(1) {
            let why = "The rest of this round has to be skipped here.";
            offers.add(
                RARE,
                code.put_last_in(body, &[code.statement("continue")]),
                why,
            );
        }
    }
}

/// A function that builds something, and does not return it.
pub(super) fn missing_return(code: &CodeView, node: Node, offers: &mut Offers) {
    let Some(body) = node.child_by_field_name("body") else {
        return;
    };
    let may_return = code.is_python() || !["", "void"].contains(&code.field(node, "type"));
    if !is_function(node) || !may_return || code.text_of(node).contains("return") {
        return;
    }
    for declared in &code.declared {
        if body.byte_range().contains(&declared.node.start_byte()) && !declared.is_number {
            let why = format!(
                "The function has to give `{}` back to its caller.",
                declared.name
            );
            let new = [code.statement(&format!("return {}", declared.name))];
            offers.add(COMMON, code.put_last_in(body, &new), why);
        }
    }
}

/// `row + 1;` or `wrap(row, n);`, with nothing that takes the result.
pub(super) fn unused_result(code: &CodeView, node: Node, offers: &mut Offers) {
    if !node.parent().is_some_and(is_simple_statement) {
        return;
    }
    let first_part = match Operation::of(node) {
        Some(operation) => Some(operation.left),
        None => node
            .child_by_field_name("arguments")
            .and_then(|arguments| arguments.named_child(0)),
    };
    let Some(variable) = first_part else {
        return;
    };
    let name = code.text_of(variable);
    if code.is_number_variable(variable) && code.is_an_index(name) {
        let why = format!("The result is thrown away. It has to be stored in `{name}`.");
        offers.add(
            COMMON,
            vec![Splice::insert(node.start_byte(), format!("{name} = "))],
            why,
        );
    }
}
