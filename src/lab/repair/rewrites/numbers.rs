//! Slips in a number: it is off by one, it does not wrap, or it is another variable's.

use super::grammar::{
    Assignment, Indexing, Operation, is_loop, is_simple_statement, loop_around, row_and_column,
};
use super::view::CodeView;
use super::{COMMON, Offers, RARE, SURE, UNCOMMON};
use crate::lab::repair::draft::Splice;
use crate::lab::source::syntax::{Node, ancestors, children, descendants};

/// What a whole expression is used as.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NumberUse {
    Stored,
    Compared,
    Index,
    Argument,
    /// The size of an array. To enlarge that often only hides an index that is too large.
    Size,
    /// A part of a larger sum.
    Operand,
}

fn use_of(code: &CodeView, node: Node) -> Option<NumberUse> {
    let parent = node.parent()?;
    let is_target = Assignment::of(parent).is_some_and(|assignment| assignment.target == node);
    if is_target || !code.is_number(node) {
        return None;
    }
    if let Some(operation) = Operation::of(parent) {
        if operation.is_comparison() {
            return Some(NumberUse::Compared);
        }
        return match operation.sign() {
            "<<" | ">>" => None,
            _ => Some(NumberUse::Operand),
        };
    }
    Some(match parent.kind() {
        "subscript_argument_list" | "array_access" | "subscript" => NumberUse::Index,
        "array_declarator" | "dimensions_expr" | "new_declarator" => NumberUse::Size,
        "argument_list" if code.field(parent.parent()?, "function") == "range" => {
            NumberUse::Compared
        }
        "argument_list" => NumberUse::Argument,
        "assignment_expression"
        | "assignment"
        | "augmented_assignment"
        | "init_declarator"
        | "variable_declarator"
        | "expression_list"
        | "return_statement"
        | "conditional_expression"
        | "ternary_expression"
        | "preproc_def" => NumberUse::Stored,
        "parenthesized_expression" => NumberUse::Operand,
        _ => return None,
    })
}

pub(super) fn off_by_one(code: &CodeView, node: Node, offers: &mut Offers) {
    let Some(usage) = use_of(code, node) else {
        return;
    };
    let text = code.text_of(node);
    let mut offer = |doubt: usize, new: &str| {
        offers.replace(
            doubt,
            node,
            new,
            format!("This is off by one: `{text}` should be `{new}`."),
        );
    };
    if let Some(number) = code.literal(node) {
        let doubt = match usage {
            NumberUse::Stored | NumberUse::Compared => COMMON,
            NumberUse::Size => RARE,
            _ => UNCOMMON,
        };
        offer(doubt + usize::from(number != 1), &(number - 1).to_string());
        offer(doubt + usize::from(number != 0), &(number + 1).to_string());
        return;
    }
    if let Some(operation) = Operation::of(node)
        && ["+", "-"].contains(&operation.sign())
        && code.literal(operation.right) == Some(1)
    {
        offer(COMMON, code.text_of(operation.left));
        return;
    }
    let is_size = code.sizes_at(node).contains(&text);
    let is_left_of_test = node.next_named_sibling().is_some()
        && usage == NumberUse::Compared
        && node.parent().and_then(Operation::of).is_some();
    let doubt = match usage {
        _ if is_left_of_test => RARE + 1,
        NumberUse::Stored | NumberUse::Compared if is_size || Operation::of(node).is_some() => {
            COMMON
        }
        NumberUse::Index if Operation::of(node).is_some() => COMMON,
        NumberUse::Stored => COMMON + 1,
        NumberUse::Compared => UNCOMMON,
        NumberUse::Index | NumberUse::Argument => UNCOMMON + 1,
        NumberUse::Size | NumberUse::Operand => RARE + 1,
    };
    for sign in ["-", "+"] {
        if usage == NumberUse::Operand {
            offer(doubt, &format!("({text} {sign} 1)"));
        } else {
            offer(doubt, &format!("{text} {sign} 1"));
        }
    }
}

/// A step that leaves the square, and a `%` that does not bring a negative number back.
pub(super) fn wrap_around(code: &CodeView, node: Node, offers: &mut Offers) {
    if let Some(remainder) = Operation::of(node).filter(|operation| operation.sign() == "%") {
        let dividend = code.text_of(remainder.left);
        let size = code.text_of(remainder.right);
        if !code.is_python() && dividend.contains('-') && !dividend.contains(size) {
            let inner = dividend
                .strip_prefix('(')
                .and_then(|rest| rest.strip_suffix(')'))
                .unwrap_or(dividend);
            let why = format!("`%` leaves a negative number negative, so add `{size}` first.");
            offers.replace(SURE, remainder.left, &format!("({inner} + {size})"), why);
        }
        return;
    }
    let Some(step) = step_in(code, node) else {
        return;
    };
    for (rank, size) in code.sizes_at(node).into_iter().enumerate() {
        let sum = &step.sum;
        let mut wrapped = format!("({sum}) % {size}");
        if sum.contains('-') && !code.is_python() {
            wrapped = format!("({sum} + {size}) % {size}");
        }
        let why = format!(
            "`{sum}` can lie outside the square, so it has to wrap around to the other side."
        );
        if !sum.contains(size) {
            offers.replace(
                COMMON + 1 + 2 * rank,
                node,
                &format!("{}{wrapped}", step.before),
                why,
            );
        }
    }
}

/// `row--` is the sum `row - 1` with `row = ` before it.
struct WrittenStep {
    before: String,
    sum: String,
}

fn step_in(code: &CodeView, node: Node) -> Option<WrittenStep> {
    if let Some(operation) = Operation::of(node) {
        let is_step =
            ["+", "-"].contains(&operation.sign()) && code.is_number_variable(operation.left);
        let is_whole = matches!(use_of(code, node)?, NumberUse::Stored | NumberUse::Index);
        if !is_step || !is_whole {
            return None;
        }
        return Some(WrittenStep {
            before: String::new(),
            sum: code.text_of(node).into(),
        });
    }
    let variable = code.changed_by(node)?;
    if !is_simple_statement(node.parent()?) || !code.is_number_variable(variable) {
        return None;
    }
    let name = code.text_of(variable);
    let sum = match Assignment::of(node) {
        Some(assignment) => {
            let sign = assignment
                .sign()
                .strip_suffix('=')
                .filter(|sign| ["+", "-"].contains(sign))?;
            format!("{name} {sign} {}", code.literal(assignment.value)?)
        }
        None if code.text_of(node).contains("++") => format!("{name} + 1"),
        None => format!("{name} - 1"),
    };
    Some(WrittenStep {
        before: format!("{name} = "),
        sum,
    })
}

pub(super) fn other_variable(code: &CodeView, node: Node, offers: &mut Offers) {
    if !code.is_number_variable(node) {
        return;
    }
    let name = code.text_of(node);
    let sizes = code.sizes_at(node);
    let test = node
        .parent()
        .and_then(Operation::of)
        .filter(Operation::is_comparison);
    for other in code.numbers_at(node) {
        // To compare a variable with itself is to remove the test.
        let is_in_the_test = test.is_some_and(|test| {
            [test.left, test.right]
                .iter()
                .any(|&side| code.text_of(side) == other)
        });
        let is_being_declared = ancestors(node).any(|outer| {
            outer.kind().ends_with("declarator")
                && code.text_of(outer).split([' ', '=']).next() == Some(other)
        });
        if other == name || is_in_the_test || is_being_declared {
            continue;
        }
        let are_alike = sizes.contains(&name) == sizes.contains(&other)
            && code.is_an_index(name) == code.is_an_index(other);
        let is_in_header = ancestors(node).take(2).any(is_loop);
        let is_own_counter = is_in_header && counter_of(code, loop_around(node)) == Some(other);
        let mut doubt = if are_alike { UNCOMMON } else { RARE + 1 };
        if is_own_counter && are_alike {
            doubt = SURE;
        } else if is_in_header {
            doubt += 2;
        } else if strsim::levenshtein(name, other) > name.len().max(other.len()) / 2 + 1 {
            doubt += 1;
        }
        offers.replace(
            doubt,
            node,
            other,
            format!("This is the wrong variable: `{name}` should be `{other}`."),
        );
    }
}

/// The variable that a `for` counts with.
fn counter_of<'a>(code: &CodeView<'a>, statement: Option<Node>) -> Option<&'a str> {
    let start = *children(statement.filter(|node| node.kind() == "for_statement")?).first()?;
    let name = descendants(start)
        .into_iter()
        .find(|node| node.kind() == "identifier")?;
    Some(code.text_of(name))
}

/// An inner loop that counts with the variable of the loop around it.
pub(super) fn other_loop_variable(code: &CodeView, node: Node, offers: &mut Offers) {
    let Some(counter) = counter_of(code, Some(node)) else {
        return;
    };
    let Some(body) = node.child_by_field_name("body") else {
        return;
    };
    if counter_of(code, loop_around(node)) != Some(counter) {
        return;
    }
    let mut names: Vec<&str> = descendants(body)
        .into_iter()
        .filter(|name| name.kind() == "identifier")
        .map(|name| code.text_of(name))
        .collect();
    names.retain(|&name| name != counter && code.is_an_index(name));
    for other in names {
        let mut splices = Vec::new();
        for part in descendants(node) {
            if part.end_byte() <= body.start_byte()
                && part.kind() == "identifier"
                && code.text_of(part) == counter
            {
                splices.push(Splice::replace(part.byte_range(), other));
            }
        }
        offers.add(
            SURE,
            splices,
            format!(
                "Both loops count with `{counter}`. The inner one has to count with `{other}`."
            ),
        );
    }
}

/// The first row for the last or the middle one, and a fixed number for the order.
pub(super) fn other_end(code: &CodeView, node: Node, offers: &mut Offers) {
    let Some(usage) = use_of(code, node) else {
        return;
    };
    let text = code.text_of(node);
    let Some(&size) = code
        .sizes_at(node)
        .iter()
        .find(|&&size| size != text)
        .or(code.sizes_at(node).first())
    else {
        return;
    };
    let literal = code.literal(node);
    let half = if code.is_python() { "//" } else { "/" };
    let mut others = Vec::new();
    let mut doubt = UNCOMMON;
    if literal.is_some_and(|number| number > 2) && usage != NumberUse::Size {
        others.push(size.to_string());
        doubt = COMMON;
    }
    let is_in_header = ancestors(node)
        .take(3)
        .any(|outer| outer.kind() == "for_statement" && !code.is_python());
    let is_an_end = literal.is_some() || text.contains(size);
    if matches!(usage, NumberUse::Stored | NumberUse::Compared) && is_an_end && !is_in_header {
        others.extend([
            "0".into(),
            format!("{size} - 1"),
            format!("{size} {half} 2"),
        ]);
        if usage == NumberUse::Compared {
            others.extend([size.to_string(), format!("{size} * {size}")]);
            doubt += 1;
        }
    }
    if usage == NumberUse::Index && literal.is_some() {
        others.extend(
            code.numbers_at(node)
                .into_iter()
                .filter(|name| code.is_an_index(name))
                .map(String::from),
        );
    }
    for other in others.iter().filter(|&other| other != text) {
        offers.replace(
            doubt,
            node,
            other,
            format!("This is the wrong number: `{text}` should be `{other}`."),
        );
    }
}

/// `a[j][i]` for `a[i][j]`, and likewise two arguments of a call.
pub(super) fn exchange_indices(code: &CodeView, node: Node, offers: &mut Offers) {
    let mut pairs = Vec::from_iter(row_and_column(node));
    if matches!(node.kind(), "argument_list" | "expression_list") {
        let parts = children(node);
        pairs.extend(parts.windows(2).map(|pair| [pair[0], pair[1]]));
        pairs.retain(|pair| pair.iter().all(|&part| code.is_number(part)));
    }
    for [first, second] in pairs {
        let first_text = code.text_of(first);
        let second_text = code.text_of(second);
        if first_text != second_text {
            let splices = vec![
                Splice::replace(first.byte_range(), second_text),
                Splice::replace(second.byte_range(), first_text),
            ];
            offers.add(
                COMMON,
                splices,
                format!("`{first_text}` and `{second_text}` are in each other's places."),
            );
        }
    }
}

/// `a[row][col]` for `a[nextRow][nextCol]`. A row and its column are declared one after the other.
pub(super) fn other_cell(code: &CodeView, node: Node, offers: &mut Offers) {
    let Some([row, column]) = row_and_column(node) else {
        return;
    };
    let sizes = code.sizes_at(node);
    let written = [code.text_of(row), code.text_of(column)];
    for pair in code.numbers_at(node).windows(2) {
        if pair
            .iter()
            .any(|name| written.contains(name) || sizes.contains(name))
        {
            continue;
        }
        let splices = vec![
            Splice::replace(row.byte_range(), pair[0]),
            Splice::replace(column.byte_range(), pair[1]),
        ];
        let why = format!(
            "This is the wrong cell. The one in row `{}` and column `{}` is meant.",
            pair[0], pair[1]
        );
        offers.add(COMMON + 1, splices, why);
    }
}

/// `a[i][i]` for the other diagonal, and `flat[j]` for `flat[i * n + j]`.
pub(super) fn mirror_index(code: &CodeView, node: Node, offers: &mut Offers) {
    let Some(&size) = code.sizes_at(node).first() else {
        return;
    };
    if let Some([row, column]) = row_and_column(node) {
        if code.text_of(row) == code.text_of(column) {
            let last = match size.parse::<usize>() {
                Ok(number) => (number - 1).to_string(),
                Err(_) => format!("{size} - 1"),
            };
            let mirrored = match Operation::of(column) {
                Some(difference) => code.text_of(difference.right).to_string(),
                None => format!("{last} - {}", code.operand(column)),
            };
            let why = "With the same row and column, this is on the diagonal from the top left. The other diagonal is needed.";
            offers.replace(COMMON, column, &mirrored, why);
        }
        return;
    }
    let is_row_of_a_square = node.parent().and_then(row_and_column).is_some();
    let inner_loop = loop_around(node);
    if let Some(indexing) = Indexing::of(node)
        && !is_row_of_a_square
        && let Some(column) = counter_of(code, inner_loop)
        && let Some(row) = counter_of(code, inner_loop.and_then(loop_around))
    {
        let flat = format!("{row} * {size} + {column}");
        let why = format!("In one long list, row `{row}` and column `{column}` are at `{flat}`.");
        offers.replace(COMMON, indexing.index, &flat, why);
    }
}
