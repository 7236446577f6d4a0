//! A program's variables and functions, and which of them a name means at a given place.

use super::probes::SourceSpan;
use crate::lab::source::Language;
use crate::lab::source::syntax::{
    Node, Tree, ancestors, children, descendants, field_text, last_name, text_of,
};

pub(super) type VariableId = usize;

const FUNCTIONS: [&str; 5] = [
    "function_definition",
    "method_declaration",
    "constructor_declaration",
    "lambda_expression",
    "lambda",
];
const BLOCKS: [&str; 8] = [
    "compound_statement",
    "block",
    "constructor_body",
    "for_statement",
    "for_range_loop",
    "enhanced_for_statement",
    "switch_block",
    "catch_clause",
];
const DECLARATIONS: [&str; 8] = [
    "declaration",
    "field_declaration",
    "parameter_declaration",
    "optional_parameter_declaration",
    "for_range_loop",
    "local_variable_declaration",
    "formal_parameter",
    "enhanced_for_statement",
];
const C_NUMBERS: [&str; 11] = [
    "int", "long", "short", "unsigned", "size_t", "bool", "double", "float", "int32_t", "int64_t",
    "signed",
];
/// Java would refuse a logged `int` as the value of a `byte` or a `short`.
const JAVA_NUMBERS: [&str; 4] = ["int", "long", "boolean", "double"];

#[derive(Clone, Debug)]
pub(super) struct LoggedVariable {
    pub(super) name: String,
    /// Its declarator, or in Python the first assignment to it.
    pub(super) declared: SourceSpan,
    /// `None` for a field or a global, which any file may use.
    pub(super) scope: Option<SourceSpan>,
    pub(super) holds: Holding,
    pub(super) parameter: Option<Parameter>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holding {
    Whole,
    /// A fraction, or whatever Python puts there.
    AnyNumber,
    /// `int &row`.
    Reference,
    /// `int *row`, which may also be an array.
    Pointer,
    /// An array of C or C++ that starts with whatever was in its memory.
    UnclearedArray,
    Other,
}

#[derive(Clone, Debug)]
pub(super) struct Parameter {
    pub(super) function: String,
    /// It counts from 0, and leaves out Python's `self`.
    pub(super) position: usize,
}

impl LoggedVariable {
    pub(super) fn is_number(&self) -> bool {
        matches!(
            self.holds,
            Holding::Whole | Holding::AnyNumber | Holding::Reference
        )
    }

    /// Whether a change to it changes another variable.
    pub(super) fn is_alias(&self) -> bool {
        matches!(self.holds, Holding::Reference | Holding::Pointer)
    }
}

/// One file, parsed.
pub(super) struct ParsedFile<'a> {
    pub(super) language: Language,
    /// Its position in the project.
    pub(super) index: usize,
    pub(super) text: &'a str,
    pub(super) tree: Tree,
}

impl<'a> ParsedFile<'a> {
    pub(super) fn stretch(&self, node: Node) -> SourceSpan {
        SourceSpan::of(node, self.index)
    }

    pub(super) fn text_of(&self, node: Node) -> &'a str {
        text_of(node, self.text)
    }

    /// Whether the `type` of a declaration or a function is a kind of number.
    pub(super) fn has_number_type(&self, node: Node) -> bool {
        let name = field_text(node, "type", self.text);
        match self.language {
            Language::Python => true,
            Language::Java => JAVA_NUMBERS.contains(&name),
            Language::C | Language::Cpp => {
                let first_word = name.split(' ').next().unwrap_or(name);
                !name.contains('<') && C_NUMBERS.contains(&last_name(first_word))
            }
        }
    }

    /// Whether `node` has one of `words`, such as `const`, among its modifiers.
    pub(super) fn has_modifier(&self, node: Node, words: &[&str]) -> bool {
        const MODIFIERS: [&str; 3] = ["type_qualifier", "storage_class_specifier", "modifiers"];
        for child in children(node) {
            let mut written = self.text_of(child).split_whitespace();
            if MODIFIERS.contains(&child.kind()) && written.any(|word| words.contains(&word)) {
                return true;
            }
        }
        false
    }
}

pub(super) fn function_around(node: Node<'_>) -> Option<Node<'_>> {
    ancestors(node).find(|above| FUNCTIONS.contains(&above.kind()))
}

/// The variable that `name` means at `place`: the one of the innermost scope.
pub(super) fn resolve(
    variables: &[LoggedVariable],
    name: &str,
    place: &SourceSpan,
) -> Option<VariableId> {
    let mut best = resolve_field(variables, name);
    let mut smallest_scope = usize::MAX;
    for (id, variable) in variables.iter().enumerate() {
        if let Some(scope) = &variable.scope
            && variable.name == name
            && scope.contains(place)
            && scope.bytes.len() < smallest_scope
        {
            best = Some(id);
            smallest_scope = scope.bytes.len();
        }
    }
    best
}

pub(super) fn resolve_field(variables: &[LoggedVariable], name: &str) -> Option<VariableId> {
    variables
        .iter()
        .position(|variable| variable.scope.is_none() && variable.name == name)
}

pub(super) fn variables_in(file: &ParsedFile) -> Vec<LoggedVariable> {
    let mut variables = Vec::new();
    for node in descendants(file.tree.root_node()) {
        if file.language == Language::Python {
            add_python_variables(file, node, &mut variables);
        } else if DECLARATIONS.contains(&node.kind()) {
            let mut declarators: Vec<Node> = node
                .children_by_field_name("declarator", &mut node.walk())
                .collect();
            declarators.extend(node.child_by_field_name("name"));
            for declarator in declarators {
                variables.extend(declared(file, node, declarator));
            }
        }
    }
    variables
}

/// `None` for a function, and for a parameter of one that has no body.
fn declared(file: &ParsedFile, declaration: Node, declarator: Node) -> Option<LoggedVariable> {
    let name = name_in(declarator)?;
    let is_parameter = declaration.kind().contains("parameter");
    let mut parameter = None;
    let mut scope = None;
    if is_parameter {
        let function = function_around(declaration)?;
        let siblings = children(declaration.parent()?);
        parameter = Some(Parameter {
            function: function_name(file, function),
            position: siblings.iter().position(|&other| other == declaration)?,
        });
        scope = Some(file.stretch(function));
    } else if declaration.kind() != "field_declaration" {
        let mut around = std::iter::once(declaration).chain(ancestors(declaration));
        if let Some(block) = around.find(|node| BLOCKS.contains(&node.kind())) {
            let mut stretch = file.stretch(block);
            stretch.bytes.start = declarator.start_byte();
            scope = Some(stretch);
        }
    }
    let is_local = scope.is_some() && !is_parameter;
    let mut holds = holding(file, declaration, declarator);
    if is_local && is_uncleared(file, declaration, declarator) {
        holds = Holding::UnclearedArray;
    }
    Some(LoggedVariable {
        name: file.text_of(name).into(),
        declared: file.stretch(declarator),
        scope,
        holds,
        parameter,
    })
}

/// The name at the heart of a declarator, such as `a` in `*a[9] = {0}`.
fn name_in(declarator: Node<'_>) -> Option<Node<'_>> {
    let mut node = declarator;
    while !node.kind().ends_with("identifier") {
        if node.kind() == "function_declarator" {
            return None;
        }
        node = node.named_child(0)?;
    }
    Some(node)
}

fn function_name(file: &ParsedFile, function: Node) -> String {
    let mut name = field_text(function, "name", file.text);
    if name.is_empty() {
        let declarator = field_text(function, "declarator", file.text);
        name = declarator.split('(').next().unwrap_or(declarator);
    }
    last_name(name).trim_start_matches(['*', '&', ' ']).into()
}

fn holding(file: &ParsedFile, declaration: Node, declarator: Node) -> Holding {
    // A constant must stay one, since it may be an array's size or a `case`.
    let is_constant = file.has_modifier(declaration, &["const", "constexpr", "final"]);
    if is_constant || !file.has_number_type(declaration) {
        return Holding::Other;
    }
    let written = file.text_of(declarator);
    let shape = written.split(['=', '{', '(']).next().unwrap_or(written);
    let is_fraction = matches!(
        field_text(declaration, "type", file.text),
        "double" | "float"
    );
    if shape.contains('[') || shape.contains("**") {
        Holding::Other
    } else if shape.contains('*') {
        Holding::Pointer
    } else if shape.contains('&') {
        Holding::Reference
    } else if is_fraction {
        Holding::AnyNumber
    } else {
        Holding::Whole
    }
}

/// True of `int a[9][9];`, and of rows from `malloc` or from `new int[n]` without `()`.
fn is_uncleared(file: &ParsedFile, declaration: Node, declarator: Node) -> bool {
    if !file.language.is_c_or_cpp() || file.has_modifier(declaration, &["static", "extern"]) {
        return false;
    }
    if declarator.kind() == "array_declarator" {
        return file.has_number_type(declaration);
    }
    let value = field_text(declarator, "value", file.text);
    let is_allocated =
        value.contains("malloc") || (value.starts_with("new") && value.ends_with(']'));
    let text: String = file.text.split_whitespace().collect();
    let some_memory_is_cleared = ["calloc", "]()", "]{"]
        .iter()
        .any(|sign| text.contains(sign));
    is_allocated && !some_memory_is_cleared
}

/// In Python, a name belongs to the function that assigns to it.
fn add_python_variables(file: &ParsedFile, node: Node, variables: &mut Vec<LoggedVariable>) {
    if node.kind() == "parameters" {
        add_python_parameters(file, node, variables);
    }
    let assigns = matches!(
        node.kind(),
        "assignment" | "for_statement" | "for_in_clause"
    );
    let Some(left) = node.child_by_field_name("left") else {
        return;
    };
    if !assigns {
        return;
    }
    for target in parts_of(left) {
        let name = last_name(file.text_of(target));
        let scope = match target.kind() {
            "attribute" => None,
            "identifier" => Some(python_scope(file, node, name)),
            _ => continue,
        };
        let is_known = variables
            .iter()
            .any(|known| known.name == name && known.scope == scope);
        if !is_known {
            variables.push(LoggedVariable {
                name: name.into(),
                declared: file.stretch(node),
                scope,
                holds: Holding::AnyNumber,
                parameter: None,
            });
        }
    }
}

fn python_scope(file: &ParsedFile, assignment: Node, name: &str) -> SourceSpan {
    if assignment.kind() == "for_in_clause"
        && let Some(comprehension) = assignment.parent()
    {
        return file.stretch(comprehension);
    }
    for function in ancestors(assignment) {
        if function.kind() == "function_definition" && !is_from_outside(file, function, name) {
            return file.stretch(function);
        }
    }
    file.stretch(file.tree.root_node())
}

fn is_from_outside(file: &ParsedFile, function: Node, name: &str) -> bool {
    let Some(body) = function.child_by_field_name("body") else {
        return false;
    };
    for statement in children(body) {
        let mut names = children(statement).into_iter();
        if matches!(statement.kind(), "global_statement" | "nonlocal_statement")
            && names.any(|other| file.text_of(other) == name)
        {
            return true;
        }
    }
    false
}

fn add_python_parameters(file: &ParsedFile, list: Node, variables: &mut Vec<LoggedVariable>) {
    let Some(function) = list.parent() else {
        return;
    };
    let mut names: Vec<Node> = children(list).into_iter().filter_map(name_in).collect();
    names.retain(|&name| !matches!(file.text_of(name), "self" | "cls"));
    for (position, name) in names.into_iter().enumerate() {
        variables.push(LoggedVariable {
            name: file.text_of(name).into(),
            declared: file.stretch(name),
            scope: Some(file.stretch(function)),
            holds: Holding::AnyNumber,
            parameter: Some(Parameter {
                function: function_name(file, function),
                position,
            }),
        });
    }
}

/// `a` and `b` for Python's `a, b`. Anything else is its own only part.
pub(super) fn parts_of(node: Node<'_>) -> Vec<Node<'_>> {
    const LISTS: [&str; 4] = ["pattern_list", "tuple_pattern", "expression_list", "tuple"];
    if LISTS.contains(&node.kind()) {
        children(node)
    } else {
        vec![node]
    }
}
