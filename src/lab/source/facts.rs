//! What the source says about how a program takes its input.
//!
//! These facts only say which ways of driving it are worth a try. So where the source leaves a
//! doubt, they lean towards yes.

use std::collections::BTreeSet;
use std::path::{Component, Path};

use itertools::Itertools;

use super::outline::names_in;
use super::syntax::{Node, children, descendants, field_text, last_name, parse, text_of};
use super::{Language, Project, c, java};

/// The functions and classes that are given a file's name.
const OPENERS: &str = "fopen fopen_s freopen open ifstream ofstream fstream \
    File FileReader FileWriter FileInputStream FileOutputStream PrintWriter PrintStream \
    RandomAccessFile Paths Path loadtxt genfromtxt savetxt read_csv to_csv";

/// The names by which a program gets at standard input.
fn keyboard_names(language: Language) -> &'static str {
    match language {
        Language::C | Language::Cpp => {
            "scanf scanf_s _tscanf wscanf cin wcin stdin STDIN_FILENO getchar gets gets_s \
             getch _getch getche _getche"
        }
        Language::Java => "in console readln",
        Language::Python => "input raw_input stdin fileinput",
    }
}

pub(super) fn names_the_keyboard(language: Language, names: &BTreeSet<String>) -> bool {
    has_any(names, keyboard_names(language))
}

fn has_any(names: &BTreeSet<String>, wanted: &str) -> bool {
    wanted.split_whitespace().any(|name| names.contains(name))
}

impl Project {
    pub(crate) fn reads_keyboard(&self) -> bool {
        names_the_keyboard(self.language, &self.names())
    }

    pub(crate) fn reads_arguments(&self) -> bool {
        if self.language == Language::Python {
            return has_any(
                &self.names(),
                "argv argparse optparse fileinput click typer",
            );
        }
        let text = &self.main_file().text;
        let tree = parse(self.language, text);
        let nodes = descendants(tree.root_node());
        let main = match self.language {
            Language::Java => java::main_method(&nodes, text),
            _ => nodes.iter().copied().find(|&node| is_main_of_c(node, text)),
        };
        main.is_some_and(|main| uses_a_parameter(main, text))
    }

    pub(crate) fn opens_files(&self) -> bool {
        has_any(&self.names(), OPENERS)
    }

    /// The fixed names of the files that it reads or writes, the surest first. A name that leads
    /// out of the folder in which the program runs is left out.
    pub(crate) fn opened_file_names(&self) -> Vec<String> {
        if !self.opens_files() {
            return Vec::new();
        }
        let mut sure = Vec::new();
        let mut likely = Vec::new();
        for file in &self.files {
            let tree = parse(self.language, &file.text);
            let nodes = descendants(tree.root_node());
            for &node in &nodes {
                if let Some(argument) = opened_by(node, &file.text) {
                    sure.extend(value_of(argument, &nodes, &file.text));
                }
                // The name may reach the opener through parameters, as in `read("square.txt")`.
                likely.extend(string_in(node, &file.text).filter(|name| looks_like_a_file(name)));
            }
        }
        sure.extend(likely);
        sure.into_iter()
            .filter(|name| stays_inside(name))
            .unique()
            .collect()
    }

    fn names(&self) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for file in &self.files {
            let tree = parse(self.language, &file.text);
            names.extend(names_in(&descendants(tree.root_node()), &file.text));
        }
        names
    }
}

fn is_main_of_c(node: Node, text: &str) -> bool {
    node.kind() == "function_definition" && c::NAMES_OF_MAIN.contains(&c::declared_name(node, text))
}

fn uses_a_parameter(function: Node, text: &str) -> bool {
    let header = function
        .child_by_field_name("declarator")
        .unwrap_or(function);
    let Some(parameters) = header.child_by_field_name("parameters") else {
        return false;
    };
    let Some(body) = function.child_by_field_name("body") else {
        return false;
    };
    let used = names_in(&descendants(body), text);
    let mut declared = names_in(&descendants(parameters), text);
    declared.remove("String");
    !declared.is_disjoint(&used)
}

/// The argument that names the file, if `node` opens one.
fn opened_by<'tree>(node: Node<'tree>, text: &str) -> Option<Node<'tree>> {
    let opener = match node.kind() {
        "call" | "call_expression" => field_text(node, "function", text),
        "object_creation_expression" | "declaration" => field_text(node, "type", text),
        "method_invocation" => field_text(node, "object", text),
        _ => return None,
    };
    let opener = last_name(opener);
    if !OPENERS.split_whitespace().any(|known| known == opener) {
        return None;
    }
    // `ifstream in(NAME);` is parsed as if it declared a function, with NAME as a parameter.
    let is_list = |part: &Node| {
        matches!(
            part.kind(),
            "argument_list" | "initializer_list" | "parameter_list"
        )
    };
    let arguments = match node.child_by_field_name("arguments") {
        Some(arguments) => arguments,
        None => descendants(node).into_iter().find(is_list)?,
    };
    let position = if opener == "fopen_s" { 1 } else { 0 };
    children(arguments).get(position).copied()
}

/// The string that `argument` is, or that is given to the constant or variable of that name.
fn value_of(argument: Node, nodes: &[Node], text: &str) -> Option<String> {
    if let Some(literal) = string_in(argument, text) {
        return Some(literal);
    }
    let variable = text_of(argument, text).trim_end_matches(".c_str()");
    for &node in nodes {
        let name = match node.kind() {
            "init_declarator" => c::declared_name(node, text),
            "variable_declarator" | "preproc_def" => field_text(node, "name", text),
            "assignment" | "assignment_expression" => field_text(node, "left", text),
            _ => continue,
        };
        if name == variable
            && let Some(literal) = string_in(*children(node).last()?, text)
        {
            return Some(literal);
        }
    }
    None
}

/// What a string literal holds. `None` for any other node, and for an include or an f-string.
fn string_in(node: Node, text: &str) -> Option<String> {
    if !matches!(node.kind(), "string" | "string_literal" | "preproc_arg") {
        return None;
    }
    let is_include = node.parent()?.kind() == "preproc_include";
    let has_gaps = children(node)
        .iter()
        .any(|part| part.kind() == "interpolation");
    if is_include || has_gaps {
        return None;
    }
    let (_, after_quote) = text_of(node, text).split_once(['"', '\''])?;
    let (inside, _) = after_quote.rsplit_once(['"', '\''])?;
    Some(inside.replace("\\\\", "\\"))
}

fn looks_like_a_file(name: &str) -> bool {
    const EXTENSIONS: [&str; 7] = ["txt", "dat", "data", "csv", "tsv", "in", "out"];
    let Some((stem, extension)) = name.rsplit_once('.') else {
        return false;
    };
    let is_a_sentence_or_pattern = stem.is_empty() || stem.contains([' ', '%', '{', '*']);
    !is_a_sentence_or_pattern && EXTENSIONS.contains(&extension.to_lowercase().as_str())
}

fn stays_inside(name: &str) -> bool {
    let mut parts = Path::new(name).components();
    let goes_down = parts.all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    goes_down && Path::new(name).file_name().is_some()
}

#[cfg(test)]
mod tests {
    use super::Language::{C, Cpp, Java, Python};
    use super::*;
    use crate::lab::source::SourceFile;

    fn project(language: Language, text: &str) -> Project {
        let file = SourceFile {
            name: "lab".into(),
            text: text.into(),
            is_included: false,
        };
        Project {
            language,
            root: "".into(),
            files: vec![file],
            other_programs: Vec::new(),
        }
    }

    #[test]
    fn a_fixed_name_is_found_through_constants_and_variables() {
        for (language, text) in [
            (
                C,
                "#define NAME \"grid\"\nint main() { fopen(NAME, \"r\"); }",
            ),
            (
                C,
                "int main() { char name[] = \"grid\"; fopen_s(&f, name, \"r\"); }",
            ),
            (
                Cpp,
                "int main() { string name = \"grid\"; std::ifstream in(name); }",
            ),
            (Cpp, "int main() { ifstream in; in.open(\"grid\"); }"),
            (
                Java,
                "class A { String n = \"grid\"; File f = new File(n); }",
            ),
            (Java, "class A { Object p = Paths.get(\"grid\"); }"),
            (
                Python,
                "name = 'grid'\nopen(name)\nopen('../up.txt')\nopen(f'{name}.txt')",
            ),
        ] {
            assert_eq!(
                project(language, text).opened_file_names(),
                ["grid"],
                "{text}"
            );
        }
        let passed_on = "def read(name): open(name)\nread('m.txt')\nprint('I read m.txt')";
        assert_eq!(project(Python, passed_on).opened_file_names(), ["m.txt"]);
    }

    #[test]
    fn arguments_count_only_if_they_are_used() {
        for (language, text, is_used) in [
            (C, "int main(int c, char **v) { atoi(v[1]); }", true),
            (C, "int main(int argc, char *argv[]) { /* argv */ }", false),
            (
                Java,
                "class A { static void main(String[] a) { f(a[0]); } }",
                true,
            ),
            (
                Java,
                "class A { static void main(String[] a) { String s; } }",
                false,
            ),
            (Python, "import sys\nprint(sys.argv[1])", true),
        ] {
            assert_eq!(project(language, text).reads_arguments(), is_used, "{text}");
        }
    }

    #[test]
    fn comments_and_strings_are_not_code() {
        assert!(project(Java, "class A { Object s = new Scanner(System.in); }").reads_keyboard());
        assert!(!project(Python, "print('input')  # input()").reads_keyboard());
        assert!(!project(Python, "N = 3\ndef f():\n    print(N)\n# f()").has_entry_point());
        assert!(!project(C, "/* int main() {} */ void f() {}").has_entry_point());
    }
}
