//! What the compiler says of a program: its first error, or the warnings that mean a slip.

use std::path::Path;

use regex::regex;

use super::crash::own_line;
use super::observation::{Observation, as_code};
use crate::lab::build::{CompilerError, warnings};
use crate::lab::excerpt::{SourceMark, line_at};
use crate::lab::findings::{FindingKind, SourceLine};
use crate::lab::source::Project;
use crate::lab::source::syntax::{descendants, field_text, line_of, parse};

/// The words of a warning, in gcc's way or in clang's, and what it means. `{}` is the name that it
/// quotes. Other warnings are about style, and are left out.
const MEANINGS: [(&str, &str); 17] = [
    ("assignment used as truth value", ASSIGNS),
    ("result of an assignment as a condition", ASSIGNS),
    ("-Wempty-body", EMPTY_BODY),
    (
        "-Wmisleading-indentation",
        "Without braces, only the first statement after this belongs to it, however the next is indented.",
    ),
    (
        "-Wdangling-else",
        "The `else` belongs to the nearest `if`, however it is indented. Add braces.",
    ),
    (
        "-Wuninitialized",
        "{} is used here before it has been given a value.",
    ),
    (
        "-Wunused-but-set-parameter",
        "{} is only a copy of the caller's variable, so to change it changes nothing there.",
    ),
    (
        "-Wunused-value",
        "This works a value out, and does nothing with it. To store one, use `=`.",
    ),
    (
        "-Wunused-comparison",
        "`==` only compares. To store a value, use `=`.",
    ),
    (
        "comparisons like",
        "A test such as `a < b < c` compares true or false with `c`. Write `a < b && b < c`.",
    ),
    ("in comparison is always", NEVER_NEGATIVE),
    ("unsigned expression in", NEVER_NEGATIVE),
    ("-Wreturn-type", "This function can end without a `return`."),
    (
        "-Wreturn-local-addr",
        "This gives back an array that is gone when the function ends.",
    ),
    (
        "-Wsequence-point",
        "This changes a variable and uses it again, and the language does not say which comes first.",
    ),
    (
        "-Wsizeof-array-argument",
        "`sizeof` of a parameter is the size of a pointer, and not of the array.",
    ),
    (
        "*', but argument",
        "`scanf` needs an address: put `&` before the variable.",
    ),
];
const EMPTY_BODY: &str =
    "The `;` ends this statement, so what follows it runs whatever the test gives.";
const ASSIGNS: &str =
    "`=` stores a value, so this test changes the variable. To compare, write `==`.";
const NEVER_NEGATIVE: &str =
    "An unsigned number is never below 0, so this test always gives the same.";

pub(super) fn about_the_error(project: &Project, error: &CompilerError) -> Option<Observation> {
    let mut place = SourceLine {
        file: error.file.clone(),
        line: error.line?,
    };
    let mut text = format!(
        "The compiler says: {}.",
        error.message.trim_end_matches('.')
    );
    // javac gives the name that it cannot find on a line of its own.
    if let Some(symbol) = error
        .lines
        .iter()
        .find_map(|line| line.trim().strip_prefix("symbol:"))
    {
        text = format!(
            "The compiler cannot find the {}. Check its spelling. A variable can be used only inside the braces in which it is declared.",
            symbol.trim()
        );
    }
    if let Some(advice) = &error.advice {
        text += &format!(" {advice}");
    }
    let mut marks = vec![SourceMark::whole_line(&place, "")];
    let line = line_at(project, &place).trim_start();
    let is_noticed_late = regex!(r"^expected .*';'.* before '([^']+)'")
        .captures(&error.message)
        .is_some_and(|found| line.starts_with(&found[1]));
    while is_noticed_late && place.line > 1 {
        place.line -= 1;
        let above = line_at(project, &place).trim();
        if !above.is_empty() && !above.starts_with("//") {
            if !above.ends_with([';', '{', '}']) {
                marks.insert(
                    0,
                    SourceMark::whole_line(&place, "a `;` may be missing after this"),
                );
            }
            break;
        }
    }
    Some(Observation::new(FindingKind::Build, text, marks[0].clone()).with(marks))
}

pub(super) fn about_the_warnings(project: &Project, scratch: &Path) -> Vec<Observation> {
    let Ok(folder) = tempfile::tempdir_in(scratch) else {
        return Vec::new();
    };
    let output = warnings(project, folder.path()).unwrap_or_default();
    output
        .lines()
        .filter_map(|line| about_a_warning(project, line))
        .collect()
}

fn about_a_warning(project: &Project, line: &str) -> Option<Observation> {
    let parts = regex!(r"^(.+?):([0-9]+):[0-9]+: warning: (.*)$").captures(line)?;
    let place = own_line(project, &parts[1], &parts[2])?;
    let message = &parts[3];
    let (_, meaning) = MEANINGS.iter().find(|(sign, _)| message.contains(sign))?;
    let is_about_printing =
        message.contains("-Wformat") && !line_at(project, &place).contains("scanf");
    if is_about_printing {
        return None;
    }
    let name = message.split('\'').nth(1).unwrap_or_default();
    let text = meaning.replace("{}", &as_code(name));
    Some(Observation::new(
        FindingKind::Warning,
        text,
        SourceMark::whole_line(&place, "the compiler warns of this"),
    ))
}

/// `if (row < 0);`. The parse shows it sooner than `javac` would.
pub(super) fn about_empty_bodies(project: &Project) -> Vec<Observation> {
    let mut observations = Vec::new();
    for file in &project.files {
        let tree = parse(project.language, &file.text);
        for node in descendants(tree.root_node()) {
            if field_text(node, "consequence", &file.text) == ";" {
                let place = SourceLine {
                    file: file.name.clone(),
                    line: line_of(node),
                };
                let mark = SourceMark::whole_line(&place, "");
                observations.push(Observation::new(FindingKind::Warning, EMPTY_BODY, mark));
            }
        }
    }
    observations
}
