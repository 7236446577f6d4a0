//! One parsed file, and what its variables are: which are in scope where, which hold whole numbers,
//! and which stands for the order of the square.

use std::ops::Range;

use itertools::Itertools;

use super::grammar::{Assignment, Operation, is_member_name, is_part_of_a_name, is_scope};
use crate::lab::request::Request;
use crate::lab::source::Language;
use crate::lab::source::syntax::{
    Node, Tree, ancestors, children, descendants, field_text, text_of,
};

const WHOLE_TYPES: [&str; 7] = ["int", "long", "short", "unsigned", "size_t", "auto", "var"];
const MOST_SIZES: usize = 2;

pub(super) struct CodeView<'a> {
    pub(super) language: Language,
    pub(super) text: &'a str,
    pub(super) nodes: Vec<Node<'a>>,
    pub(super) declared: Vec<DeclaredName<'a>>,
    /// The largest order that the program is given.
    pub(super) largest_order: usize,
    /// The expressions that bound its loops and divide its remainders.
    bounds: Vec<Node<'a>>,
}

/// A variable, a parameter or a constant. In Python it is each assignment to one.
pub(super) struct DeclaredName<'a> {
    pub(super) name: &'a str,
    /// The name where it is declared.
    pub(super) node: Node<'a>,
    pub(super) scope: Range<usize>,
    pub(super) is_number: bool,
}

impl<'a> CodeView<'a> {
    pub(super) fn of(language: Language, text: &'a str, tree: &'a Tree, request: &Request) -> Self {
        let mut code = Self {
            language,
            text,
            nodes: descendants(tree.root_node()),
            declared: Vec::new(),
            largest_order: request.orders().last().copied().unwrap_or(9),
            bounds: Vec::new(),
        };
        let nodes = code.nodes.iter();
        code.declared = nodes
            .filter_map(|&node| code.declaration_at(node))
            .collect();
        code.bounds = code
            .nodes
            .iter()
            .filter_map(|&node| code.bound_in(node))
            .collect();
        code
    }

    pub(super) fn is_python(&self) -> bool {
        self.language == Language::Python
    }

    pub(super) fn text_of(&self, node: Node) -> &'a str {
        text_of(node, self.text)
    }

    pub(super) fn field(&self, node: Node, field: &str) -> &'a str {
        field_text(node, field, self.text)
    }

    /// `code` with the semicolon that the language wants after it.
    pub(super) fn statement(&self, code: &str) -> String {
        if self.is_python() {
            return code.into();
        }
        format!("{code};")
    }

    /// The text of `node`, in parentheses if an operator beside it would need them.
    pub(super) fn operand(&self, node: Node) -> String {
        let text = self.text_of(node);
        if Operation::of(node).is_some() || node.kind().starts_with("conditional") {
            return format!("({text})");
        }
        text.into()
    }

    /// The names of the whole numbers that are in scope at `node`.
    pub(super) fn numbers_at(&self, node: Node) -> Vec<&'a str> {
        let mut names = Vec::new();
        for declared in &self.declared {
            if declared.is_number && declared.scope.contains(&node.start_byte()) {
                names.push(declared.name);
            }
        }
        names.into_iter().unique().collect()
    }

    /// What most likely stands for the order of the square at `node`, such as `n` or `9`.
    pub(super) fn sizes_at(&self, node: Node) -> Vec<&'a str> {
        let in_scope = self.numbers_at(node);
        let mut sizes = Vec::new();
        for &bound in &self.bounds {
            let text = self.text_of(bound);
            let first_name = text.split('.').next().unwrap_or(text);
            let is_length = text.ends_with(".length") && self.is_in_scope(first_name, node);
            let is_order = text.parse().is_ok_and(|number: usize| number > 2);
            if in_scope.contains(&text) || is_length || is_order {
                sizes.push(text);
            }
        }
        let counts = sizes.iter().copied().counts();
        sizes.sort_by_key(|size| std::cmp::Reverse(counts[size]));
        sizes.into_iter().unique().take(MOST_SIZES).collect()
    }

    pub(super) fn is_in_scope(&self, name: &str, node: Node) -> bool {
        self.is_in_scope_at(name, node.start_byte())
    }

    pub(super) fn is_in_scope_at(&self, name: &str, offset: usize) -> bool {
        let mut all = self.declared.iter();
        all.any(|declared| declared.name == name && declared.scope.contains(&offset))
    }

    /// Whether `node` is the use of a variable that holds a whole number.
    pub(super) fn is_number_variable(&self, node: Node) -> bool {
        if !matches!(node.kind(), "identifier" | "attribute") || is_member_name(node) {
            return false;
        }
        let is_declared_here = self.declared.iter().any(|declared| declared.node == node);
        let is_use = self.is_python() || !is_declared_here;
        is_use && self.numbers_at(node).contains(&self.text_of(node))
    }

    /// Whether `node` is a whole number that does not come out of an array.
    pub(super) fn is_number(&self, node: Node) -> bool {
        if let Some(operation) = Operation::of(node) {
            let is_arithmetic = ["+", "-", "*", "/", "//", "%", "**"].contains(&operation.sign());
            return is_arithmetic
                && self.is_number(operation.left)
                && self.is_number(operation.right);
        }
        let text = self.text_of(node);
        if node.kind() == "parenthesized_expression" {
            return children(node)
                .into_iter()
                .all(|inner| self.is_number(inner));
        }
        let is_length =
            text.ends_with(".length") || text.ends_with(".size()") || text.starts_with("len(");
        is_length || self.literal(node).is_some() || self.is_number_variable(node)
    }

    pub(super) fn literal(&self, node: Node) -> Option<i64> {
        let number: i32 = self.text_of(node).parse().ok()?;
        let is_literal = node.child_count() == 0 || node.kind().starts_with("unary");
        if is_literal {
            Some(number.into())
        } else {
            None
        }
    }

    /// Whether a variable of this name is ever an index.
    pub(super) fn is_an_index(&self, name: &str) -> bool {
        self.text.contains(&format!("[{name}]")) || self.text.contains(&format!("[{name}, "))
    }

    /// The variable that `node` sets or steps, as `k` in `k = 1`, `k += 1` or `k++`.
    pub(super) fn changed_by(&self, node: Node<'a>) -> Option<Node<'a>> {
        if node.kind() == "update_expression" {
            return children(node).first().copied();
        }
        Some(Assignment::of(node)?.target)
    }

    fn bound_in(&self, node: Node<'a>) -> Option<Node<'a>> {
        if node.kind() == "call" && self.field(node, "function") == "range" {
            return children(node.child_by_field_name("arguments")?).pop();
        }
        let operation = Operation::of(node)?;
        let is_in_header = node.parent()?.kind() == "for_statement";
        if operation.sign() == "%" || operation.sign() == "/" || is_in_header {
            let is_halving = operation.sign() == "/";
            return Some(if is_halving {
                operation.left
            } else {
                operation.right
            });
        }
        None
    }

    fn declaration_at(&self, node: Node<'a>) -> Option<DeclaredName<'a>> {
        if !matches!(node.kind(), "identifier" | "field_identifier" | "attribute") {
            return None;
        }
        if self.is_python() {
            return self.binding_at(node);
        }
        let name = self.text_of(node);
        let mut outer = node.parent()?;
        let is_named = match outer.kind() {
            "reference_declarator" => true,
            "variable_declarator"
            | "formal_parameter"
            | "enhanced_for_statement"
            | "preproc_def" => outer.child_by_field_name("name") == Some(node),
            "function_declarator" => false,
            _ => outer
                .children_by_field_name("declarator", &mut outer.walk())
                .contains(&node),
        };
        if !is_named {
            return None;
        }
        let mut is_number = true;
        while outer.kind().ends_with("declarator") {
            let is_array = outer.child_by_field_name("dimensions").is_some();
            is_number &=
                !is_array && !matches!(outer.kind(), "array_declarator" | "pointer_declarator");
            outer = outer.parent()?;
        }
        let type_name = self.field(outer, "type");
        is_number &= outer.child_by_field_name("dimensions").is_none()
            && (type_name.split(' ').any(|word| WHOLE_TYPES.contains(&word))
                || self.field(outer, "value").trim().parse::<i32>().is_ok())
            && !self.is_used_as_object(name);

        let holder = ancestors(node).find(|&outer| is_scope(outer))?;
        let is_field = outer.kind() == "field_declaration";
        let start = if is_field {
            holder.start_byte()
        } else {
            node.end_byte()
        };
        Some(DeclaredName {
            name,
            node,
            scope: start..holder.end_byte(),
            is_number,
        })
    }

    /// Python declares nothing, so a name is taken for a number unless it is seen to be none.
    fn binding_at(&self, node: Node<'a>) -> Option<DeclaredName<'a>> {
        let name = self.text_of(node);
        let parent = node.parent()?;
        let is_target = parent.child_by_field_name("left") == Some(node)
            && matches!(
                parent.kind(),
                "assignment" | "for_statement" | "for_in_clause"
            );
        let is_listed = matches!(
            parent.kind(),
            "pattern_list" | "tuple_pattern" | "parameters" | "typed_parameter"
        );
        if !is_target && !is_listed {
            return None;
        }
        let value = self.field(parent, "right");
        let is_other =
            value.starts_with(['[', '"', '\'', '{']) || ["True", "False", "None"].contains(&value);
        let holder = ancestors(node).find(|outer| match outer.kind() {
            "class_definition" | "module" => true,
            "function_definition" | "list_comprehension" | "generator_expression" => {
                node.kind() != "attribute"
            }
            _ => false,
        })?;
        let is_number = !is_other && !self.is_used_as_object(name);
        Some(DeclaredName {
            name,
            node,
            scope: holder.byte_range(),
            is_number,
        })
    }

    fn is_used_as_object(&self, name: &str) -> bool {
        self.text.match_indices(name).any(|(start, _)| {
            let starts_word = !self.text[..start].ends_with(is_part_of_a_name);
            let rest = &self.text[start + name.len()..];
            let has_member = rest
                .strip_prefix('.')
                .is_some_and(|rest| rest.starts_with(char::is_lowercase));
            starts_word && (rest.starts_with('[') || has_member)
        })
    }
}
