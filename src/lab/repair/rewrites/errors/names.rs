//! Errors about a name: it is not imported, not declared, misspelt, or out of scope.

use regex::regex;

use super::Complaint;
use super::punctuation::end_of_code;
use super::tables::IMPORTS;
use crate::lab::repair::draft::Splice;
use crate::lab::repair::rewrites::declarations::similar_names;
use crate::lab::repair::rewrites::grammar::{is_block, is_declaration, is_function, is_loop};
use crate::lab::repair::rewrites::view::CodeView;
use crate::lab::repair::rewrites::{COMMON, Offers, SURE, UNCOMMON};
use crate::lab::source::Language;
use crate::lab::source::syntax::{Node, ancestors, line_of};

pub(super) fn missing_import(code: &CodeView, complaint: &Complaint, offers: &mut Offers) {
    let name = complaint.name;
    let last_import = regex!(r"(?m)^(?:#include|import |package ).*$")
        .find_iter(code.text)
        .last();
    let at_the_top = |line: &str| match last_import {
        Some(last) => Splice::insert(last.end(), format!("\n{line}")),
        None => Splice::insert(0, format!("{line}\n")),
    };
    for import in IMPORTS
        .iter()
        .filter(|import| import.language == code.language)
    {
        let mut names = import.names.split(' ');
        let is_incomplete = complaint.error.message.contains("incomplete type");
        if !names.any(|known| {
            known == name || (is_incomplete && complaint.error.message.contains(known))
        }) {
            continue;
        }
        if !code.text.contains(import.line) {
            let why = format!(
                "The compiler does not know this name without `{}`.",
                import.line
            );
            offers.add(
                SURE,
                vec![at_the_top(import.line)],
                why.replace("this name", &format!("`{name}`")),
            );
        }
        if code.language == Language::Cpp && !code.text.contains("using namespace std") {
            let why = format!("The full name of `{name}` is `std::{name}`.");
            offers.add(SURE, vec![at_the_top("using namespace std;")], why);
        }
    }
}

/// The first use of the complaint's name on its line.
fn use_complained_of<'a>(code: &CodeView<'a>, complaint: &Complaint) -> Option<Node<'a>> {
    let is_it = |node: &Node| {
        node.kind().ends_with("identifier")
            && Some(line_of(*node)) == complaint.error.line
            && code.text_of(*node) == complaint.name
    };
    code.nodes.iter().copied().find(is_it)
}

/// A variable that is declared inside a block, and used after it.
pub(super) fn narrow_scope(code: &CodeView, complaint: &Complaint, offers: &mut Offers) {
    let name = complaint.name;
    let Some(used) =
        use_complained_of(code, complaint).filter(|&used| !code.is_in_scope(name, used))
    else {
        return;
    };
    let function = ancestors(used).find(|&outer| is_function(outer));
    let mut splices = Vec::new();
    let mut widened = None;
    let mut type_name = "";
    for declared in code.declared.iter().rev() {
        let is_earlier = declared.node.start_byte() < used.start_byte()
            && ancestors(declared.node).any(|outer| Some(outer) == function);
        let Some(declaration) = ancestors(declared.node).find(|&outer| is_declaration(outer))
        else {
            continue;
        };
        let holds_the_use =
            |block: Node| is_block(block) && block.byte_range().contains(&used.start_byte());
        let statement =
            ancestors(declaration).find(|outer| outer.parent().is_some_and(holds_the_use));
        // Each branch of one `if` may declare it.
        if declared.name == name
            && is_earlier
            && widened.is_none_or(|earlier| statement == Some(earlier))
        {
            splices.push(Splice::replace(
                declaration.start_byte()..declared.node.start_byte(),
                "",
            ));
            widened = statement;
            type_name = code.field(declaration, "type");
        }
    }
    if let Some(statement) = widened {
        let value = if type_name.ends_with(']') {
            "null"
        } else if type_name.starts_with("bool") {
            "false"
        } else {
            "0"
        };
        let why = format!(
            "`{name}` ends with the block in which it is declared, so it has to be declared before that block."
        );
        splices.extend(code.put_before(statement, &[format!("{type_name} {name} = {value};")]));
        offers.add(SURE, splices, why);
    }
}

/// A name that is misspelt, or is set without ever being declared.
pub(super) fn undeclared(code: &CodeView, complaint: &Complaint, offers: &mut Offers) {
    let name = complaint.name;
    let Some(used) =
        use_complained_of(code, complaint).filter(|&used| !code.is_in_scope(name, used))
    else {
        return;
    };
    if let Some(assignment) = used
        .parent()
        .filter(|&parent| code.changed_by(parent) == Some(used))
    {
        let doubt = if assignment.parent().is_some_and(is_loop) {
            SURE
        } else {
            COMMON
        };
        offers.add(
            doubt,
            vec![Splice::insert(used.start_byte(), "int ")],
            format!("`{name}` has to be declared, with its type."),
        );
    }
    for meant in similar_names(code, name) {
        offers.replace(
            SURE + 1,
            used,
            meant,
            format!("`{name}` is a slip for `{meant}`."),
        );
    }
    for size in code.sizes_at(used) {
        offers.replace(
            UNCOMMON,
            used,
            size,
            format!("There is no `{name}` here. The order is called `{size}`."),
        );
    }
}

/// What javac asks for in so many words.
pub(super) fn java_demands(code: &CodeView, complaint: &Complaint, offers: &mut Offers) {
    let message = &complaint.error.message;
    let name = complaint.name;
    let holds_the_error = |node: &Node| {
        is_function(*node)
            && node
                .byte_range()
                .contains(&end_of_code(code, complaint.offset).saturating_sub(1))
    };
    let body = code
        .nodes
        .iter()
        .copied()
        .find(holds_the_error)
        .and_then(|function| function.child_by_field_name("body"));
    if let Some(body) = body {
        if let Some(parts) = regex!(r"unreported exception ([A-Za-z]+)").captures(message) {
            let end_of_head = code.text[..body.start_byte()].trim_end().len();
            let why = format!(
                "The method has to catch `{}`, or say that it throws it.",
                &parts[1]
            );
            offers.add(
                SURE,
                vec![Splice::insert(
                    end_of_head,
                    format!(" throws {}", &parts[1]),
                )],
                why,
            );
        }
        if message.contains("missing return") {
            let why = "The method has to return something when it gets to its end.";
            offers.add(SURE, code.put_last_in(body, &["return true;".into()]), why);
        }
    }
    for declared in code
        .declared
        .iter()
        .filter(|declared| declared.name == name)
    {
        if message.contains("might not have been initialized") {
            for value in ["0", "true", "null"] {
                offers.add(
                    SURE,
                    vec![Splice::insert(
                        declared.node.end_byte(),
                        format!(" = {value}"),
                    )],
                    format!("`{name}` needs a value to start with."),
                );
            }
        }
    }
    if let Some(parts) = regex!(r"non-static [a-z]+ ([A-Za-z0-9_]+)").captures(message) {
        for &node in &code.nodes {
            let member = if node.kind() == "variable_declarator" {
                node.parent().unwrap_or(node)
            } else {
                node
            };
            if let Some(type_name) = member.child_by_field_name("type")
                && code.field(node, "name") == &parts[1]
            {
                let why = format!(
                    "`{}` is used by a static method, so it has to be static too.",
                    &parts[1]
                );
                offers.add(
                    SURE,
                    vec![Splice::insert(type_name.start_byte(), "static ")],
                    why,
                );
            }
        }
    }
}

/// A C or C++ function that is called above its definition.
pub(super) fn used_before_declared(code: &CodeView, complaint: &Complaint, offers: &mut Offers) {
    let mut functions = code
        .nodes
        .iter()
        .filter(|node| node.kind() == "function_definition" && !code.is_python());
    let Some(first) = functions.clone().next() else {
        return;
    };
    let is_named = |function: &&Node| {
        code.field(**function, "declarator")
            .trim_start_matches('*')
            .starts_with(&format!("{}(", complaint.name))
    };
    if let Some(&function) = functions.find(is_named)
        && let Some(body) = function.child_by_field_name("body")
    {
        let head = code.text[function.start_byte()..body.start_byte()].trim();
        let why = format!(
            "`{}` is called before the compiler has seen it, so it needs a prototype.",
            complaint.name
        );
        offers.add(
            SURE,
            vec![Splice::insert(first.start_byte(), format!("{head};\n"))],
            why,
        );
    }
}
