//! The parts of a parse, under one name whatever the language.
//!
//! The three grammars have their own names for much the same things. Those names stand here, so that
//! a kind of edit can ask "is this a loop?" or "what does this assign?".

use crate::lab::source::syntax::{Node, ancestors, children};

/// Two operands and the operator between them, as in `a + b`, `a < b` or `a and b`.
#[derive(Clone, Copy)]
pub(super) struct Operation<'a> {
    pub(super) left: Node<'a>,
    pub(super) operator: Node<'a>,
    pub(super) right: Node<'a>,
}

impl<'a> Operation<'a> {
    pub(super) fn of(node: Node<'a>) -> Option<Self> {
        let kinds = [
            "binary_expression",
            "binary_operator",
            "comparison_operator",
            "boolean_operator",
        ];
        if !kinds.contains(&node.kind()) || node.child_count() != 3 {
            return None;
        }
        Some(Self {
            left: node.child(0)?,
            operator: node.child(1)?,
            right: node.child(2)?,
        })
    }

    pub(super) fn sign(&self) -> &'a str {
        self.operator.kind()
    }

    pub(super) fn is_comparison(&self) -> bool {
        ["<", "<=", ">", ">=", "==", "!="].contains(&self.sign())
    }
}

/// `a = b` or `a += b`.
#[derive(Clone, Copy)]
pub(super) struct Assignment<'a> {
    pub(super) target: Node<'a>,
    pub(super) operator: Node<'a>,
    pub(super) value: Node<'a>,
}

impl<'a> Assignment<'a> {
    pub(super) fn of(node: Node<'a>) -> Option<Self> {
        if !matches!(
            node.kind(),
            "assignment_expression" | "assignment" | "augmented_assignment"
        ) {
            return None;
        }
        let value = node.child_by_field_name("right")?;
        Some(Self {
            target: node.child_by_field_name("left")?,
            operator: value.prev_sibling()?,
            value,
        })
    }

    pub(super) fn sign(&self) -> &'a str {
        self.operator.kind()
    }
}

/// `array[index]`.
pub(super) struct Indexing<'a> {
    pub(super) array: Node<'a>,
    pub(super) index: Node<'a>,
}

impl<'a> Indexing<'a> {
    pub(super) fn of(node: Node<'a>) -> Option<Self> {
        if !matches!(
            node.kind(),
            "subscript_expression" | "array_access" | "subscript"
        ) {
            return None;
        }
        let parts = children(node);
        let mut index = *parts.last()?;
        if index.kind() == "subscript_argument_list" {
            index = *children(index).first()?;
        }
        Some(Self {
            array: parts[0],
            index,
        })
    }
}

/// The two indices of `a[row][column]`, or of numpy's `a[row, column]`.
pub(super) fn row_and_column(node: Node<'_>) -> Option<[Node<'_>; 2]> {
    let outer = Indexing::of(node)?;
    if let [_, row, column] = children(node)[..] {
        return Some([row, column]);
    }
    Some([Indexing::of(outer.array)?.index, outer.index])
}

pub(super) fn is_part_of_a_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// `b` in `a.b`, `b(1)` or `f(b=1)`.
pub(super) fn is_member_name(node: Node) -> bool {
    let Some(parent) = node.parent() else {
        return false;
    };
    let is_field = |field| parent.child_by_field_name(field) == Some(node);
    let names_a_part = matches!(parent.kind(), "method_invocation" | "keyword_argument");
    is_field("attribute") || is_field("field") || (names_a_part && is_field("name"))
}

pub(super) fn is_block(node: Node) -> bool {
    matches!(
        node.kind(),
        "compound_statement"
            | "block"
            | "constructor_body"
            | "module"
            | "case_statement"
            | "switch_block_statement_group"
    )
}

pub(super) fn is_loop(node: Node) -> bool {
    matches!(
        node.kind(),
        "for_statement"
            | "while_statement"
            | "do_statement"
            | "enhanced_for_statement"
            | "for_range_loop"
    )
}

pub(super) fn is_function(node: Node) -> bool {
    matches!(
        node.kind(),
        "function_definition" | "method_declaration" | "constructor_declaration"
    )
}

pub(super) fn is_declaration(node: Node) -> bool {
    matches!(node.kind(), "declaration" | "local_variable_declaration")
}

pub(super) fn is_simple_statement(node: Node) -> bool {
    node.kind() == "expression_statement"
}

pub(super) fn is_scope(node: Node) -> bool {
    let is_outermost = matches!(
        node.kind(),
        "class_body" | "field_declaration_list" | "translation_unit" | "program"
    );
    // The parameters of a prototype are in scope nowhere else.
    let is_prototype = node.kind() == "function_declarator"
        && !ancestors(node).any(|outer| outer.kind() == "function_definition");
    is_outermost || is_prototype || is_block(node) || is_loop(node) || is_function(node)
}

pub(super) fn loop_around(node: Node<'_>) -> Option<Node<'_>> {
    ancestors(node).find(|&outer| is_loop(outer))
}

/// The statements of a block, or the one statement that stands in place of a block.
pub(super) fn statements_of(body: Node<'_>) -> Vec<Node<'_>> {
    if is_block(body) {
        children(body)
    } else {
        vec![body]
    }
}

/// The statement after `statement` in its block.
pub(super) fn next_statement(statement: Node<'_>) -> Option<Node<'_>> {
    let block = statement.parent().filter(|&outer| is_block(outer))?;
    let mut from_here = children(block)
        .into_iter()
        .skip_while(|&other| other != statement);
    from_here.nth(1)
}

/// What an `if` does when its test fails. In Python an `elif` counts as that.
pub(super) fn else_part(statement: Node<'_>) -> Option<Node<'_>> {
    let part = statement.child_by_field_name("alternative")?;
    if part.kind() == "else_clause" {
        return children(part).pop();
    }
    Some(part)
}

/// The body of a loop, or each branch of an `if`.
pub(super) fn bodies_of(statement: Node<'_>) -> Vec<Node<'_>> {
    if is_loop(statement) {
        return Vec::from_iter(statement.child_by_field_name("body"));
    }
    let mut bodies = Vec::new();
    if matches!(statement.kind(), "if_statement" | "elif_clause") {
        bodies.extend(statement.child_by_field_name("consequence"));
        if let Some(other) = else_part(statement) {
            match other.kind() {
                "if_statement" | "elif_clause" => bodies.extend(bodies_of(other)),
                _ => bodies.push(other),
            }
        }
    }
    bodies
}
