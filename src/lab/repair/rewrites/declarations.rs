//! Slips in how a variable is made: it hides another, is never cleared, is too small, or is a copy.

use itertools::Itertools;

use super::grammar::{Assignment, Operation, is_declaration, is_function, is_member_name};
use super::view::CodeView;
use super::{COMMON, Offers, RARE, SURE, UNCOMMON};
use crate::lab::repair::draft::Splice;
use crate::lab::source::Language;
use crate::lab::source::syntax::{Node, ancestors, children, descendants};

/// `int row = 0;` where the `row` outside is meant, and `n = n;` for `this.n = n;`.
pub(super) fn hidden_variable(code: &CodeView, node: Node, offers: &mut Offers) {
    if let Some(assignment) = Assignment::of(node)
        && code.text_of(assignment.target) == code.text_of(assignment.value)
    {
        let name = code.text_of(assignment.target);
        let why = format!("Both sides are the parameter `{name}`, so the field is never set.");
        offers.replace(SURE, assignment.target, &field_of_this(code, name), why);
    }
    if !is_declaration(node) || !code.text_of(node).contains('=') {
        return;
    }
    let mut declared_here = code
        .declared
        .iter()
        .filter(|declared| node.byte_range().contains(&declared.node.start_byte()));
    if let Some(declared) = declared_here.next()
        && code.is_in_scope(declared.name, node)
    {
        let name = declared.name;
        let splice = Splice::replace(node.start_byte()..declared.node.start_byte(), "");
        let why = format!(
            "With a type before it, this is a new `{name}`, and the `{name}` outside is never set."
        );
        offers.add(SURE, vec![splice], why);
    }
}

fn field_of_this(code: &CodeView, name: &str) -> String {
    match code.language {
        Language::C | Language::Cpp => format!("this->{name}"),
        Language::Java => format!("this.{name}"),
        Language::Python => format!("self.{name}"),
    }
}

/// A constructor that does not keep what it is given.
pub(super) fn unstored_parameter(code: &CodeView, node: Node, offers: &mut Offers) {
    if !is_function(node) || code.is_python() {
        return;
    }
    let Some(body) = node.child_by_field_name("body") else {
        return;
    };
    let has_no_type = node.child_by_field_name("type").is_none();
    let head = node.start_byte()..body.start_byte();
    for parameter in code
        .declared
        .iter()
        .filter(|declared| head.contains(&declared.node.start_byte()))
    {
        let name = parameter.name;
        let field = field_of_this(code, name);
        if has_no_type && code.is_in_scope(name, node) && !code.text_of(body).contains(&field) {
            let why = format!("The parameter `{name}` is never stored in the field of that name.");
            offers.add(
                SURE,
                code.put_first_in(body, &[format!("{field} = {name};")]),
                why,
            );
        }
    }
}

/// A Python function that sets a variable of the module.
pub(super) fn missing_global(code: &CodeView, node: Node, offers: &mut Offers) {
    if !is_function(node) || !code.is_python() {
        return;
    }
    let Some(body) = node.child_by_field_name("body") else {
        return;
    };
    let targets = descendants(body)
        .into_iter()
        .filter_map(|part| code.changed_by(part));
    let mut names = Vec::new();
    for target in targets.filter(|target| matches!(target.kind(), "identifier" | "pattern_list")) {
        names.extend(code.text_of(target).split(',').map(str::trim));
    }
    let is_of_module = |name: &str| {
        code.declared
            .iter()
            .any(|declared| declared.name == name && !ancestors(declared.node).any(is_function))
    };
    names.retain(|name| is_of_module(name));
    if !names.is_empty() {
        let names = names.into_iter().unique().join(", ");
        let why = format!("Without `global`, the function sets a `{names}` of its own.");
        offers.add(
            COMMON - 1,
            code.put_first_in(body, &[format!("global {names}")]),
            why,
        );
    }
}

/// In C and C++, a variable starts with whatever was in its memory.
pub(super) fn never_cleared(code: &CodeView, node: Node, offers: &mut Offers) {
    if !code.language.is_c_or_cpp() {
        return;
    }
    let text = code.text_of(node);
    let end = node.end_byte();
    if node.kind() == "new_expression" && text.ends_with(']') && !text.contains('*') {
        offers.add(
            SURE,
            vec![Splice::insert(end, "()")],
            "`new` does not clear the array unless `()` comes after it.",
        );
    }
    if node.kind() == "call_expression" && code.field(node, "function") == "malloc" {
        let why = "`malloc` does not clear the memory that it gives, and `calloc` does.";
        offers.replace(
            COMMON - 1,
            node,
            &text
                .replacen("malloc", "calloc", 1)
                .replacen('(', "(1, ", 1),
            why,
        );
    }
    let Some(declaration) = node
        .parent()
        .filter(|&parent| is_declaration(parent) || parent.kind() == "field_declaration")
    else {
        return;
    };
    let name = text.split('[').next().unwrap_or(text).trim();
    let why = format!(
        "`{name}` starts with whatever was in its memory, so it has to be given a value first."
    );
    if node.kind() == "identifier"
        && code
            .declared
            .iter()
            .any(|declared| declared.node == node && declared.is_number)
    {
        offers.add(COMMON, vec![Splice::insert(end, " = 0")], &why);
        offers.add(UNCOMMON, vec![Splice::insert(end, " = 1")], &why);
    }
    if node.kind() != "array_declarator" {
        return;
    }
    let sizes: Vec<&str> = text
        .split('[')
        .skip(1)
        .map(|size| size.trim_end_matches([']', ' ']))
        .collect();
    let is_fixed = |size: &&str| !size.contains(char::is_lowercase);
    if sizes.iter().all(is_fixed) {
        let zeros = format!(" = {}0{}", "{".repeat(sizes.len()), "}".repeat(sizes.len()));
        offers.add(SURE, vec![Splice::insert(end, zeros)], why);
        return;
    }
    // An array whose size is a variable can have no `= {0}`.
    let mut free_names = ["i", "j", "y", "x", "p", "q"]
        .into_iter()
        .filter(|free| !text.split(['[', ']', ' ']).contains(free));
    let mut loops = String::new();
    let mut cell = name.to_string();
    for (size, index) in sizes.iter().zip(&mut free_names) {
        loops += &format!("for (int {index} = 0; {index} < {size}; {index}++) ");
        cell += &format!("[{index}]");
    }
    offers.add(
        SURE,
        code.put_after(declaration, &[format!("{loops}{cell} = 0;")]),
        why,
    );
}

/// A fixed size that is less than the largest order. It is changed wherever it is an array's size.
pub(super) fn too_small(code: &CodeView, node: Node, offers: &mut Offers) {
    let Some(size) = code.literal(node).or_else(|| number_of_macro(code, node)) else {
        return;
    };
    let order = code.largest_order as i64;
    let is_a_size = |part: Node| {
        part.parent().is_some_and(|parent| {
            matches!(
                parent.kind(),
                "array_declarator" | "dimensions_expr" | "new_declarator"
            )
        })
    };
    let is_a_constant = ancestors(node).take(2).any(|outer| {
        let text = code.text_of(outer);
        outer.kind() == "preproc_def"
            || text.contains("const")
            || text.contains("final")
            || (code.is_python() && outer.kind() == "assignment")
    });
    let mut places = Vec::new();
    if is_a_size(node) {
        places.extend(
            code.nodes
                .iter()
                .filter(|&&other| is_a_size(other) && code.literal(other) == Some(size)),
        );
    } else if is_a_constant {
        places.push(node);
    }
    for needed in [order, order + 1, order * order + 1] {
        if size > 2 && size < needed {
            let larger = |place: &Node| {
                Splice::replace(
                    place.byte_range(),
                    code.text_of(*place)
                        .replace(&size.to_string(), &needed.to_string()),
                )
            };
            let why = format!("A size of {size} is too small for order {order}.");
            let doubt = if size < order && needed <= order + 1 {
                SURE
            } else {
                RARE
            };
            offers.add(doubt, places.iter().map(larger).collect(), why);
        }
    }
}

fn number_of_macro(code: &CodeView, node: Node) -> Option<i64> {
    if node.kind() != "preproc_arg" {
        return None;
    }
    code.text_of(node).split_whitespace().next()?.parse().ok()
}

/// A C++ function that changes its own copy of what it is given.
pub(super) fn passed_by_value(code: &CodeView, node: Node, offers: &mut Offers) {
    if !is_function(node) || code.language != Language::Cpp {
        return;
    }
    let Some(head) = node.child_by_field_name("declarator") else {
        return;
    };
    let mut changed = Vec::new();
    for part in descendants(node) {
        if let Some(target) = code.changed_by(part) {
            changed.extend(code.text_of(target).split(['[', '.']).next());
        }
    }
    let mut names = Vec::new();
    let mut splices = Vec::new();
    for (position, parameter) in parameters_of(head).into_iter().enumerate() {
        let name = code.field(parameter, "declarator");
        if changed.contains(&name) {
            names.push(name);
            splices.extend(by_reference(code, code.field(head, "declarator"), position));
        }
    }
    let names = names.join("` and `");
    let why = format!(
        "The function changes only its own copy of `{names}`. With `&` it changes the caller's."
    );
    offers.add(SURE, splices, why);
}

fn parameters_of(head: Node<'_>) -> Vec<Node<'_>> {
    head.child_by_field_name("parameters")
        .map(children)
        .unwrap_or_default()
}

/// Puts `&` into a parameter of a function, and of its prototype, where it may have no name.
fn by_reference(code: &CodeView, function: &str, position: usize) -> Vec<Splice> {
    let mut splices = Vec::new();
    for &head in &code.nodes {
        if head.kind() == "function_declarator"
            && code.field(head, "declarator") == function
            && let Some(&parameter) = parameters_of(head).get(position)
        {
            let name = code.field(parameter, "declarator");
            splices.push(Splice::insert(parameter.end_byte() - name.len(), "&"));
        }
    }
    splices
}

/// `[[0] * n] * n`.
pub(super) fn shared_rows(code: &CodeView, node: Node, offers: &mut Offers) {
    let why = "This puts the same list in every row. Each row needs a list of its own.";
    if let Some(product) = Operation::of(node).filter(|operation| operation.sign() == "*") {
        for (list, count) in [(product.left, product.right), (product.right, product.left)] {
            if let [row] = children(list)[..]
                && list.kind() == "list"
                && code.literal(row).is_none()
            {
                let copy = if row.kind() == "identifier" {
                    "[:]"
                } else {
                    ""
                };
                let rows = format!(
                    "[{}{copy} for _ in range({})]",
                    code.text_of(row),
                    code.text_of(count)
                );
                offers.replace(SURE, node, &rows, why);
            }
        }
    }
    if node.kind() == "call" && code.field(node, "function").ends_with(".append") {
        for row in node
            .child_by_field_name("arguments")
            .map(children)
            .unwrap_or_default()
        {
            if row.kind() == "identifier" && !code.is_number(row) {
                offers.add(COMMON, vec![Splice::insert(row.end_byte(), "[:]")], why);
            }
        }
    }
}

/// Text for a number, a number for its address, or a type that cannot hold the numbers.
pub(super) fn wrong_type(code: &CodeView, node: Node, offers: &mut Offers) {
    let text = code.text_of(node);
    let is_converted = ancestors(node)
        .take(2)
        .any(|outer| code.field(outer, "function") == "int");
    if node.kind() == "call" && !is_converted {
        let function = code.field(node, "function");
        if function == "input" {
            offers.replace(
                SURE,
                node,
                &format!("int({text})"),
                "`input` gives text. `int` makes a number of it.",
            );
        } else if function.ends_with(".split") {
            offers.replace(
                COMMON,
                node,
                &format!("[int(word) for word in {text}]"),
                "`split` gives words. `int` makes numbers of them.",
            );
        }
    }
    if node.kind() == "argument_list"
        && node
            .parent()
            .is_some_and(|call| code.field(call, "function").contains("scanf"))
    {
        for argument in arguments_after_format(node) {
            if !code.text_of(argument).starts_with('&') {
                offers.add(
                    SURE,
                    vec![Splice::insert(argument.start_byte(), "&")],
                    "`scanf` needs the address of the variable, which `&` gives.",
                );
            }
        }
    }
    if !is_declaration(node) {
        return;
    }
    let Some(type_name) = node.child_by_field_name("type") else {
        return;
    };
    let why = match code.text_of(type_name) {
        "unsigned" | "unsigned int" | "size_t" => {
            "cannot be negative, so one less than 0 is a huge number"
        }
        "char" | "byte" | "bool" => "cannot hold the larger numbers",
        "float" | "double" => "keeps fractions, and a whole number is needed",
        _ => return,
    };
    offers.replace(
        COMMON,
        type_name,
        "int",
        format!("`{}` {why}.", code.text_of(type_name)),
    );
}

fn arguments_after_format(arguments: Node<'_>) -> Vec<Node<'_>> {
    let all = children(arguments).into_iter();
    all.skip_while(|argument| argument.kind() != "string_literal")
        .skip(1)
        .collect()
}

/// Python finds a misspelt name only when it gets there, and never if the name is being set.
pub(super) fn misspelt_name(code: &CodeView, node: Node, offers: &mut Offers) {
    if !code.is_python() || node.kind() != "identifier" || is_member_name(node) {
        return;
    }
    let name = code.text_of(node);
    let uses = |wanted: &str| {
        code.nodes
            .iter()
            .filter(|other| other.kind() == "identifier" && code.text_of(**other) == wanted)
            .count()
    };
    if uses(name) > 1 {
        return;
    }
    for meant in similar_names(code, name) {
        offers.replace(
            COMMON - 1,
            node,
            meant,
            format!("`{name}` is a slip for `{meant}`."),
        );
    }
}

/// The names in the file, and a few of the language's own, that `name` may be a slip for.
pub(super) fn similar_names<'a>(code: &CodeView<'a>, name: &str) -> Vec<&'a str> {
    const USUAL: [&str; 16] = [
        "True", "False", "true", "false", "print", "range", "println", "printf", "System",
        "String", "Scanner", "length", "nextInt", "cout", "endl", "boolean",
    ];
    let names = code
        .nodes
        .iter()
        .filter(|node| node.kind().ends_with("identifier"));
    let mut similar: Vec<&str> = names
        .map(|&node| code.text_of(node))
        .chain(USUAL)
        .unique()
        .collect();
    let distance =
        |other: &str| strsim::damerau_levenshtein(&other.to_lowercase(), &name.to_lowercase());
    similar.retain(|&other| {
        other != name && distance(other) <= name.len().div_ceil(4) && distance(other) < name.len()
    });
    similar.sort_by_key(|other| distance(other));
    similar
}
