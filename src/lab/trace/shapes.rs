//! Recognising the pieces of code that get a probe, in the trees of all the languages.

use std::ops::Range;

use regex::regex;

use super::variables::{ParsedFile, function_around, parts_of};
use crate::lab::source::Language;
use crate::lab::source::syntax::{Node, ancestors, children, field_text, last_name};

pub(super) const ASSIGNMENTS: [&str; 3] = [
    "assignment_expression",
    "assignment",
    "augmented_assignment",
];

/// A variable right under one of these is read, unless it is being assigned or declared.
const READERS: &str = "binary_expression unary_expression parenthesized_expression argument_list \
    subscript_argument_list conditional_expression ternary_expression return_statement \
    condition_clause cast_expression assignment_expression init_declarator variable_declarator \
    array_access dimensions_expr new_declarator initializer_list array_initializer for_statement \
    binary_operator comparison_operator boolean_operator not_operator unary_operator subscript \
    expression_list tuple list interpolation list_splat if_statement elif_clause while_statement \
    assignment augmented_assignment keyword_argument slice for_in_clause";

/// What is inside these must stay as it is: it is a constant, a type, or no value at all.
const UNTOUCHED: &str = "ERROR sizeof_expression array_declarator template_argument_list decltype \
    static_assert_declaration enumerator switch_label annotation parameter_list delete_statement \
    type case_pattern preproc_def preproc_function_def lambda_capture_specifier";

fn is_among(node: Node, kinds: &str) -> bool {
    kinds.split(' ').any(|kind| kind == node.kind())
}

fn is_field_of(node: Node, parent: Node, field: &str) -> bool {
    parent.child_by_field_name(field) == Some(node)
}

pub(super) fn operator_of<'a>(file: &ParsedFile<'a>, node: Node) -> &'a str {
    field_text(node, "operator", file.text)
}

/// `x` for `((x))`.
pub(super) fn without_parentheses(mut node: Node<'_>) -> Node<'_> {
    while matches!(node.kind(), "parenthesized_expression" | "condition_clause")
        && let Some(&inner) = children(node).last()
    {
        node = inner;
    }
    node
}

/// `((x))` for `x`.
fn with_parentheses(mut node: Node<'_>) -> Node<'_> {
    while let Some(parent) = node.parent()
        && parent.kind() == "parenthesized_expression"
    {
        node = parent;
    }
    node
}

/// Whether a call may be put around `node`. `macros` are the names that the project `#define`s.
pub(super) fn may_be_probed(file: &ParsedFile, node: Node, macros: &[String]) -> bool {
    if file.language != Language::Python && function_around(node).is_none() {
        return false;
    }
    for above in ancestors(node) {
        let is_worked_out_early = file.language.is_c_or_cpp()
            && (file.has_modifier(above, &["constexpr"])
                || (above.kind() == "declaration"
                    && file.has_modifier(above, &["static", "const"])));
        let called = field_text(above, "function", file.text);
        let is_in_a_macro = macros.iter().any(|name| name == called);
        if is_among(above, UNTOUCHED) || is_worked_out_early || is_in_a_macro {
            return false;
        }
    }
    true
}

/// Whether `node` stands for a place to put a value in, or for its address.
pub(super) fn is_target(file: &ParsedFile, node: Node) -> bool {
    let node = with_parentheses(node);
    let Some(parent) = node.parent() else {
        return false;
    };
    match parent.kind() {
        "update_expression" | "pattern_list" | "tuple_pattern" => true,
        "pointer_expression" => operator_of(file, parent) == "&",
        "binary_expression" => {
            let is_input = file.language == Language::Cpp && operator_of(file, parent) == ">>";
            is_input && is_field_of(node, parent, "right")
        }
        "for_statement" | "for_in_clause" => is_field_of(node, parent, "left"),
        kind => ASSIGNMENTS.contains(&kind) && is_field_of(node, parent, "left"),
    }
}

/// Whether the variable that `node` names is read there.
pub(super) fn is_read(file: &ParsedFile, node: Node) -> bool {
    let Some(parent) = node.parent() else {
        return false;
    };
    let is_only_named = ["declarator", "name", "array"]
        .iter()
        .any(|field| is_field_of(node, parent, field));
    let is_indexed = parent.kind() == "subscript" && is_field_of(node, parent, "value");
    is_among(parent, READERS) && !is_only_named && !is_indexed && !is_target(file, node)
}

/// One step into an array: `[j]` in `a[i][j]`.
pub(super) struct Subscript<'tree> {
    /// `a[i]`.
    pub(super) container: Node<'tree>,
    /// There are two in numpy's `a[i, j]`.
    pub(super) indices: Vec<Range<usize>>,
}

/// The steps that lead to an element, from the array's name on. There are none if `node` is no
/// element.
pub(super) fn subscripts<'tree>(file: &ParsedFile, node: Node<'tree>) -> Vec<Subscript<'tree>> {
    let mut steps = Vec::new();
    let mut inner = node;
    while let Some(step) = last_subscript(file, inner) {
        inner = step.container;
        steps.insert(0, step);
    }
    // The array is named a second time in the copy, which must do nothing new.
    let name = file.text_of(inner);
    let is_plain = |c: char| c.is_alphanumeric() || "_.->".contains(c);
    // A map or a class of the student's own may have a `get` too.
    let goes_through_a_call = is_a_call(node) || steps.iter().any(|step| is_a_call(step.container));
    let is_no_list = goes_through_a_call && !is_declared_a_list(file, last_name(name));
    if !name.chars().all(is_plain) || is_no_list {
        steps.clear();
    }
    steps
}

fn is_a_call(node: Node) -> bool {
    node.kind() == "method_invocation"
}

/// True of `rows` after `List<List<Integer>> rows`.
fn is_declared_a_list(file: &ParsedFile, name: &str) -> bool {
    let mut lists = regex!(r"List *<[^;=(){}]*>[\[\] ]*([A-Za-z0-9_]+)").captures_iter(file.text);
    lists.any(|list| &list[1] == name)
}

/// The `v` in Java's `list.set(i, v)`. `None` for any other node.
pub(super) fn value_set_by<'tree>(file: &ParsedFile, node: Node<'tree>) -> Option<Node<'tree>> {
    if !is_a_call(node) || called_name(file, node) != Some("set") {
        return None;
    }
    match children(node.child_by_field_name("arguments")?)[..] {
        [_, value] => Some(value),
        _ => None,
    }
}

/// It knows `a[i]`, `a[i, j]`, `a.at(i)`, `*(a + i)`, and Java's `a.get(i)` and `a.set(i, v)`.
fn last_subscript<'tree>(file: &ParsedFile, node: Node<'tree>) -> Option<Subscript<'tree>> {
    let field = |name| node.child_by_field_name(name);
    let container;
    let mut indices = Vec::new();
    match node.kind() {
        "subscript_expression" => {
            container = field("argument")?;
            indices.push(field("indices")?.named_child(0)?);
        }
        "array_access" => {
            container = field("array")?;
            indices.push(field("index")?);
        }
        "subscript" => {
            container = field("value")?;
            for index in node.children_by_field_name("subscript", &mut node.walk()) {
                indices.extend(parts_of(index));
            }
        }
        "call_expression" if file.text_of(field("function")?).ends_with(".at") => {
            container = field("function")?.child_by_field_name("argument")?;
            indices.push(field("arguments")?.named_child(0)?);
        }
        "method_invocation" => {
            let arguments = children(field("arguments")?);
            let is_get = called_name(file, node) == Some("get") && arguments.len() == 1;
            if !is_get && value_set_by(file, node).is_none() {
                return None;
            }
            container = field("object")?;
            indices.push(arguments[0]);
        }
        "pointer_expression" if operator_of(file, node) == "*" => {
            return pointer_sum(file, without_parentheses(field("argument")?));
        }
        _ => return None,
    }
    let is_no_number = |index: &Node| index.kind() == "slice" || index.kind().contains("string");
    if indices.is_empty() || indices.iter().any(is_no_number) {
        return None;
    }
    Some(Subscript {
        container,
        indices: indices.iter().map(Node::byte_range).collect(),
    })
}

/// In `p + i * n + j`, all that follows the first `+` is the index.
fn pointer_sum<'tree>(file: &ParsedFile, sum: Node<'tree>) -> Option<Subscript<'tree>> {
    let is_sum = |node: Node| node.kind() == "binary_expression" && operator_of(file, node) == "+";
    if !is_sum(sum) {
        return None;
    }
    let mut first = sum;
    while is_sum(first.child_by_field_name("left")?) {
        first = first.child_by_field_name("left")?;
    }
    let index = first.child_by_field_name("right")?.start_byte()..sum.end_byte();
    Some(Subscript {
        container: first.child_by_field_name("left")?,
        indices: vec![index],
    })
}

/// Whether the element `node` is used as a value that can be handed through a function.
pub(super) fn is_loaded(file: &ParsedFile, node: Node, dimensions: usize) -> bool {
    let parent = node.parent().map_or("", |parent| parent.kind());
    // C++ cannot hand a row of `int a[n][n]` to a template.
    let may_be_a_row = file.language.is_c_or_cpp()
        && dimensions == 1
        && matches!(parent, "argument_list" | "for_range_loop");
    !is_target(file, node) && parent != "field_expression" && !may_be_a_row
}

/// The name of the function that `node` calls, if it is a call.
pub(super) fn called_name<'a>(file: &ParsedFile<'a>, node: Node) -> Option<&'a str> {
    let field = match node.kind() {
        "call_expression" | "call" => "function",
        "method_invocation" => "name",
        "object_creation_expression" => "type",
        _ => return None,
    };
    Some(last_name(field_text(node, field, file.text)))
}

pub(super) fn is_printing(file: &ParsedFile, node: Node) -> bool {
    if node.kind() == "expression_statement" {
        let text = file.text_of(node);
        return text.starts_with("cout") || text.starts_with("std::cout");
    }
    called_name(file, node)
        .is_some_and(|name| name.contains("print") && name.len() <= "println".len())
}
