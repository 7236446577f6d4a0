//! Making the copy of a program that logs what it does.
//!
//! An expression is wrapped in a call that logs its value and gives it back, so `row = n - 1`
//! becomes `MS_VALUE(7, row = n - 1)`. Text is only added, and only within lines, so each line keeps
//! its number. The functions that are called are in `assets/follow`.

use std::ops::Range;

use super::probes::{Element, Probe, ProbeId, ProbeKind, ProbeMap, SourceSpan, Update};
use super::shapes::{
    ASSIGNMENTS, Subscript, called_name, is_loaded, is_printing, is_read, may_be_probed,
    operator_of, subscripts, value_set_by, without_parentheses,
};
use super::variables::{
    Holding, ParsedFile, VariableId, function_around, parts_of, resolve, resolve_field,
    variables_in,
};
use super::wrapping::{Wrapping, helper_call, wrapped_text};
use crate::lab::source::syntax::{Node, children, descendants, field_text, last_name, parse};
use crate::lab::source::{Language, Project};

/// A copy that logs, and what its log will mean.
pub(super) struct Instrumented {
    pub(super) project: Project,
    pub(super) map: ProbeMap,
}

pub(super) fn instrument(original: &Project) -> Instrumented {
    let mut map = ProbeMap::default();
    let mut macros = Vec::new();
    let mut files = Vec::new();
    for (index, source) in original.files.iter().enumerate() {
        let file = ParsedFile {
            language: original.language,
            index,
            text: &source.text,
            tree: parse(original.language, &source.text),
        };
        map.variables.extend(variables_in(&file));
        for node in descendants(file.tree.root_node()) {
            if node.kind() == "preproc_function_def" {
                macros.push(field_text(node, "name", file.text).to_string());
            }
        }
        files.push(file);
    }

    let mut project = original.clone();
    for file in &files {
        let mut prober = Prober {
            file,
            map: &mut map,
            wraps: Vec::new(),
            handled: Vec::new(),
        };
        for node in descendants(file.tree.root_node()) {
            if may_be_probed(file, node, &macros) {
                prober.visit(node);
            }
        }
        project.files[file.index].text = wrapped_text(file.text, &prober.wraps);
    }
    Instrumented { project, map }
}

/// It puts the probes into one file. Outer nodes are visited before inner ones.
struct Prober<'a> {
    file: &'a ParsedFile<'a>,
    map: &'a mut ProbeMap,
    wraps: Vec<Wrapping>,
    /// The elements and rows whose indices have their probes.
    handled: Vec<Range<usize>>,
}

/// What an assignment changes.
struct Destination {
    kind: ProbeKind,
    name: String,
    /// An expression that gives its value again, and does nothing else.
    again: String,
}

impl Prober<'_> {
    /// `None` only means that there is no more to do for this node.
    fn visit(&mut self, node: Node) -> Option<()> {
        if is_printing(self.file, node) {
            self.map.prints.push(self.file.stretch(node));
        }
        if let Some(value) = value_set_by(self.file, node)
            && let Some(element) = self.destination(node, self.update_by("=", node, value))
        {
            let stretch = self.file.stretch(node);
            let probe = self.add(
                element.kind,
                &element.name,
                stretch,
                self.file.stretch(value),
            );
            self.wrap(value.byte_range(), "value", probe);
            return Some(());
        }
        let is_python = self.file.language == Language::Python;
        match node.kind() {
            "if_statement" | "elif_clause" | "conditional_expression" | "ternary_expression" => {
                self.probe_branch(node)
            }
            "for_statement" if is_python => self.probe_python_for(node),
            "for_statement" | "while_statement" | "do_statement" => self.probe_loop(node),
            "init_declarator" | "variable_declarator" => self.probe_declaration(node),
            "update_expression" => self.probe_step(node),
            "return_statement" => self.probe_return(node),
            kind if ASSIGNMENTS.contains(&kind) => self.probe_assignment(node),
            _ => {
                self.probe_load(node);
                self.probe_arguments(node);
                self.probe_get(node)
            }
        }
    }

    fn add(
        &mut self,
        kind: ProbeKind,
        name: &str,
        stretch: SourceSpan,
        formula: SourceSpan,
    ) -> ProbeId {
        self.map.probes.push(Probe {
            kind,
            stretch,
            formula,
            name: name.split_whitespace().collect::<Vec<_>>().join(" "),
        });
        self.map.probes.len() - 1
    }

    /// Adds a probe that is about `node` alone.
    fn add_at(&mut self, kind: ProbeKind, node: Node) -> ProbeId {
        let stretch = self.file.stretch(node);
        self.add(kind, self.file.text_of(node), stretch.clone(), stretch)
    }

    fn wrap(&mut self, bytes: Range<usize>, function: &str, probe: ProbeId) {
        let before = helper_call(self.file.language, function, probe);
        self.wraps.push(Wrapping::new(bytes, before, ")"));
    }

    fn probe_branch(&mut self, node: Node) -> Option<()> {
        // Python's `a if test else b` gives its parts no names.
        let unnamed = children(node).get(1).copied();
        let test = without_parentheses(node.child_by_field_name("condition").or(unnamed)?);
        if test.kind() == "declaration" || self.file.text_of(test).contains("instanceof") {
            return None;
        }
        let governs = self.file.stretch(node);
        let probe = self.add_at(ProbeKind::Branch { governs }, test);
        self.wrap(test.byte_range(), "test", probe);
        Some(())
    }

    fn probe_loop(&mut self, node: Node) -> Option<()> {
        let governs = self.file.stretch(node);
        let test = node
            .child_by_field_name("condition")
            .map(without_parentheses);
        if let Some(test) = test {
            let is_endless_java = self.file.language == Language::Java && test.kind() == "true";
            if !is_endless_java && test.kind() != "declaration" {
                let probe = self.add_at(ProbeKind::Loop { governs }, test);
                self.wrap(test.byte_range(), "test", probe);
                return Some(());
            }
        }
        // Java must still see that `while (true)` never ends, and `for (;;)` has no test to wrap.
        let body = node.child_by_field_name("body")?;
        let mut heading = governs.clone();
        heading.bytes.end = body.start_byte();
        let probe = self.add(
            ProbeKind::Loop { governs },
            "true",
            heading.clone(),
            heading,
        );
        let call = helper_call(self.file.language, "test", probe);
        let before = format!("{{ {call}1 == 1); ");
        self.wraps
            .push(Wrapping::new(body.byte_range(), before, " }"));
        Some(())
    }

    fn probe_python_for(&mut self, node: Node) -> Option<()> {
        let left = node.child_by_field_name("left")?;
        let items = node.child_by_field_name("right")?;
        let governs = self.file.stretch(node);
        let mut heading = self.file.stretch(left);
        heading.bytes.end = items.end_byte();
        let name = &self.file.text[heading.bytes.clone()];
        let formula = self.file.stretch(items);
        let test = self.add(
            ProbeKind::Loop { governs },
            name,
            heading.clone(),
            formula.clone(),
        );
        let mut set = "None".to_string();
        if let Some(variable) = self.variable_named(left) {
            let kind = ProbeKind::Set(variable, Update::Formula);
            set = self
                .add(kind, self.file.text_of(left), heading, formula)
                .to_string();
        }
        let before = format!("{}{set}, (", helper_call(Language::Python, "each", test));
        self.wraps
            .push(Wrapping::new(items.byte_range(), before, "))"));
        Some(())
    }

    /// The variable that `node` names, if it holds a number: `row`, `this.row` or `*row`.
    fn variable_named(&self, node: Node) -> Option<VariableId> {
        let variables = &self.map.variables;
        let text = self.file.text_of(node);
        let place = self.file.stretch(node);
        let id = match node.kind() {
            "identifier" => resolve(variables, text, &place)?,
            "field_expression" | "field_access" | "attribute" if !text.contains(['(', '[']) => {
                resolve_field(variables, last_name(text))?
            }
            "pointer_expression" => {
                let id = resolve(variables, text.strip_prefix('*')?, &place)?;
                let is_pointer = variables[id].holds == Holding::Pointer;
                return if is_pointer { Some(id) } else { None };
            }
            _ => return None,
        };
        if variables[id].is_number() {
            Some(id)
        } else {
            None
        }
    }

    fn probe_get(&mut self, node: Node) -> Option<()> {
        let variable = self.variable_named(node)?;
        if is_read(self.file, node) {
            let probe = self.add_at(ProbeKind::Get(variable), node);
            self.wrap(node.byte_range(), "value", probe);
        }
        Some(())
    }

    fn probe_declaration(&mut self, node: Node) -> Option<()> {
        let value = node.child_by_field_name("value")?;
        let name = node.named_child(0)?;
        let variable = self.variable_named(name)?;
        if value.kind().ends_with("_list") {
            return None;
        }
        let kind = ProbeKind::Set(variable, self.update_by("=", name, value));
        let stretch = self.file.stretch(node);
        let probe = self.add(
            kind,
            self.file.text_of(name),
            stretch,
            self.file.stretch(value),
        );
        self.wrap(value.byte_range(), "value", probe);
        Some(())
    }

    fn update_by(&self, operator: &str, target: Node, value: Node) -> Update {
        let target = self.file.text_of(target);
        let adds_to_itself = operator_of(self.file, value) == "+"
            && children(value)
                .iter()
                .any(|&term| self.file.text_of(term) == target);
        match operator {
            "+=" => Update::Addition,
            "=" | "" if adds_to_itself => Update::Addition,
            "=" | "" if self.variable_named(value).is_some() => Update::Copy,
            "=" | "" => Update::Formula,
            _ => Update::Change,
        }
    }

    /// If `target` is an element, its indices get their probes.
    fn destination(&mut self, target: Node, update: Update) -> Option<Destination> {
        let target = without_parentheses(target);
        if let Some(variable) = self.variable_named(target) {
            let name = self.file.text_of(target);
            return Some(Destination {
                kind: ProbeKind::Set(variable, update),
                name: name.into(),
                again: name.into(),
            });
        }
        let steps = subscripts(self.file, target);
        let name = self.file.text_of(steps.first()?.container);
        self.handled.push(target.byte_range());
        let (element, again) = self.probe_indices(&steps);
        Some(Destination {
            kind: ProbeKind::Store(element, update),
            name: name.into(),
            again,
        })
    }

    fn probe_assignment(&mut self, node: Node) -> Option<()> {
        let targets = parts_of(node.child_by_field_name("left")?);
        let right = node.child_by_field_name("right")?;
        let mut values = parts_of(right);
        if values.len() != targets.len() {
            values = vec![right; targets.len()];
        }
        // In Python an assignment is no expression, so the logging follows it as a statement.
        let mut statement = node;
        while let Some(outer) = statement.parent()
            && outer.kind() == "assignment"
        {
            statement = outer;
        }
        let mut sequel = String::new();
        for (target, value) in targets.into_iter().zip(values) {
            let update = self.update_by(operator_of(self.file, node), target, value);
            let Some(destination) = self.destination(target, update) else {
                continue;
            };
            let stretch = self.file.stretch(node);
            let formula = self.file.stretch(value);
            let probe = self.add(destination.kind, &destination.name, stretch, formula);
            if self.file.language == Language::Python {
                let call = helper_call(Language::Python, "value", probe);
                sequel += &format!("; {call}{})", destination.again);
            } else {
                self.wrap(node.byte_range(), "value", probe);
            }
        }
        self.wraps
            .push(Wrapping::new(statement.byte_range(), "", sequel));
        Some(())
    }

    /// `row++` and `--row`.
    fn probe_step(&mut self, node: Node) -> Option<()> {
        let text = self.file.text_of(node);
        let update = if text.ends_with("++") {
            Update::Afterwards(1)
        } else if text.ends_with("--") {
            Update::Afterwards(-1)
        } else {
            Update::Change
        };
        let destination = self.destination(node.named_child(0)?, update)?;
        let stretch = self.file.stretch(node);
        let probe = self.add(
            destination.kind,
            &destination.name,
            stretch.clone(),
            stretch,
        );
        self.wrap(node.byte_range(), "value", probe);
        Some(())
    }

    fn probe_return(&mut self, node: Node) -> Option<()> {
        let function = function_around(node)?;
        let gives_a_pointer = field_text(function, "declarator", self.file.text).starts_with('*');
        if !self.file.has_number_type(function) || gives_a_pointer {
            return None;
        }
        for value in parts_of(*children(node).first()?) {
            if !value.kind().ends_with("_list") && value.kind() != "list_splat" {
                let probe = self.add_at(ProbeKind::Return, value);
                self.wrap(value.byte_range(), "value", probe);
            }
        }
        Some(())
    }

    /// An argument sets a parameter of one of the program's own functions.
    fn probe_arguments(&mut self, node: Node) -> Option<()> {
        let function = called_name(self.file, node)?;
        let list = node.child_by_field_name("arguments")?;
        if list.kind() != "argument_list" {
            return None;
        }
        for (position, argument) in children(list).into_iter().enumerate() {
            let kind = argument.kind();
            if kind.ends_with("_splat") || kind.ends_with("_list") || kind == "keyword_argument" {
                break;
            }
            if let Some(variable) = self.only_parameter(function, position) {
                let name = self.map.variables[variable].name.clone();
                let stretch = self.file.stretch(argument);
                let kind = ProbeKind::Set(variable, Update::Argument);
                let probe = self.add(kind, &name, stretch.clone(), stretch);
                self.wrap(argument.byte_range(), "value", probe);
            }
        }
        Some(())
    }

    /// `None` if it is no number, or if two functions have that name.
    fn only_parameter(&self, function: &str, position: usize) -> Option<VariableId> {
        let mut found = Vec::new();
        for (id, variable) in self.map.variables.iter().enumerate() {
            if let Some(parameter) = &variable.parameter
                && parameter.function == function
                && parameter.position == position
            {
                found.push(id);
            }
        }
        match found[..] {
            [only] if self.map.variables[only].is_number() => Some(only),
            _ => None,
        }
    }

    fn probe_load(&mut self, node: Node) -> Option<()> {
        let steps = subscripts(self.file, node);
        let array = steps.first()?.container;
        // `&a[n]` is a sound way to name the end of an array.
        let is_address = node.parent().is_some_and(|parent| {
            parent.kind() == "pointer_expression" && operator_of(self.file, parent) == "&"
        });
        if is_address || self.handled.contains(&node.byte_range()) {
            return None;
        }
        let (element, _) = self.probe_indices(&steps);
        if is_loaded(self.file, node, element.indices.len()) {
            let stretch = self.file.stretch(node);
            let name = self.file.text_of(array);
            let probe = self.add(ProbeKind::Load(element), name, stretch.clone(), stretch);
            self.wrap(node.byte_range(), "value", probe);
        }
        Some(())
    }

    /// The text names the same element again, by the indices that were last logged.
    fn probe_indices(&mut self, steps: &[Subscript]) -> (Element, String) {
        let language = self.file.language;
        let array = steps[0].container;
        let name = self.file.text_of(array);
        let variables = &self.map.variables;
        let mut element = Element {
            array: match array.kind() {
                "identifier" => resolve(variables, name, &self.file.stretch(array)),
                _ => resolve_field(variables, last_name(name)),
            },
            indices: Vec::new(),
        };
        let mut again = name.to_string();
        for step in steps {
            self.handled.push(step.container.byte_range());
            let mut last_indices = Vec::new();
            for (dimension, bytes) in step.indices.iter().enumerate() {
                let size = self.add_at(ProbeKind::Size, step.container);
                let mut stretch = self.file.stretch(step.container);
                stretch.bytes = bytes.clone();
                let text = &self.file.text[bytes.clone()];
                let index = self.add(ProbeKind::Index { size }, text, stretch.clone(), stretch);
                element.indices.push(index);

                let call = helper_call(language, "size", size);
                let container = step.container.byte_range();
                self.wraps.push(match language {
                    Language::Java => Wrapping::new(container, call, ")"),
                    Language::Python => Wrapping::new(container, call, format!(", {dimension})")),
                    // An array of C cannot be handed through a function.
                    _ => Wrapping::new(bytes.clone(), format!("({call}{again}), "), ")"),
                });
                self.wrap(bytes.clone(), "value", index);
                last_indices.push(match language {
                    Language::Python => format!("ms_follow.last[{index}]"),
                    _ => format!("ms_last({index})"),
                });
            }
            again += &format!("[{}]", last_indices.join(", "));
        }
        (element, again)
    }
}
