//! Building a Java program, which needs the names of its classes.
//!
//! They are found by the look of the source's lines, which is enough for a first-year lab.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::compile::{BuildFailure, compile, text_of};

/// A file must be named for its public class, but submissions are often renamed. So copies are built.
pub(super) fn build(sources: &[PathBuf], folder: &Path) -> Result<Vec<OsString>, BuildFailure> {
    let (mut words, mut main): (Vec<OsString>, _) = (
        ["javac", "-nowarn", "-encoding", "UTF-8", "-d", "."]
            .map(OsString::from)
            .into(),
        None,
    );
    for (index, source) in sources.iter().enumerate() {
        let text = text_of(source);
        let public = [
            "public class ",
            "public final class ",
            "public interface ",
            "public enum ",
            "public record ",
            "public abstract class ",
        ];
        let class = public
            .into_iter()
            .chain(["class "])
            .find_map(|keyword| name_after(&text, keyword));
        let class = class.map_or(format!("Source{index}"), String::from);
        std::fs::write(
            folder.join(format!("{class}.java")),
            text.trim_start_matches('\u{feff}'),
        )?;
        words.push(format!("{class}.java").into());
        if let Some((before_main, _)) = text.split_once("void main") {
            let class = last_outer_class(before_main).map_or(class, String::from);
            main.get_or_insert(
                name_after(&text, "package ")
                    .map_or(class.clone(), |package| format!("{package}.{class}")),
            );
        }
    }
    compile(&words, folder, "")?;
    let main = main.ok_or(BuildFailure::Compiler(vec![
        "error: no class has a main method".into(),
    ]))?;
    Ok(vec![
        "java".into(),
        "-XX:-UsePerfData".into(),
        "-cp".into(),
        folder.into(),
        main.into(),
    ])
}

/// The last of the least indented classes. A helper class may stand above the one with `main`.
fn last_outer_class(text: &str) -> Option<&str> {
    const MODIFIERS: [&str; 3] = ["public", "final", "abstract"];
    let declarations = text.lines().rev().filter_map(|line| {
        let (modifiers, name) = line.trim_start_matches('\u{feff}').split_once("class ")?;
        let is_declaration = modifiers
            .split_whitespace()
            .all(|word| MODIFIERS.contains(&word));
        is_declaration.then_some((line.len() - line.trim_start().len(), name))
    });
    name_after(declarations.min_by_key(|&(indent, _)| indent)?.1, "")
}

/// The name after `keyword` on the least indented line that starts with it.
fn name_after<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let lines = text
        .lines()
        .map(|line| line.trim_start_matches('\u{feff}'))
        .filter(|line| line.trim_start().starts_with(keyword));
    let rest = &lines
        .min_by_key(|line| line.len() - line.trim_start().len())?
        .trim_start()[keyword.len()..];
    rest.trim_start()
        .split(|c: char| !c.is_alphanumeric() && !"_$.".contains(c))
        .next()
}

#[cfg(test)]
mod tests {
    use super::last_outer_class;

    #[test]
    fn the_java_class_to_launch_is_the_one_around_main() {
        let before_main =
            "class Helper { }\nclass Lab{\n  class Inner { }\n// a class of 30\n  static ";
        assert_eq!(last_outer_class(before_main), Some("Lab"));
    }
}
