//! From a PROGRAM to the words of the command that runs it. No shell ever sees a file's name.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Request;
use super::process::{Ending, Session};
use crate::text::{escape, quote_line};

const BUILD_TIMEOUT: Duration = Duration::from_secs(120);
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

pub(super) struct Launch {
    pub(super) words: Vec<OsString>,
    /// The folder of the source, which messages are shorter without.
    pub(super) home: String,
}

pub(super) enum BuildFailure {
    /// The compiler's first error, and the lines that show it.
    Compiler(Vec<String>),
    /// Nothing that is the program's fault.
    Trouble(String),
}

impl From<io::Error> for BuildFailure {
    fn from(error: io::Error) -> Self {
        Self::Trouble(escape(&error.to_string()))
    }
}

/// A folder with several sorts of source is taken for the first of these.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Language {
    Cpp,
    C,
    Java,
    Python,
}

fn language(path: &Path) -> Option<Language> {
    match path.extension()?.to_str()?.to_lowercase().as_str() {
        "cpp" | "cc" | "cxx" => Some(Language::Cpp),
        "c" => Some(Language::C),
        "java" => Some(Language::Java),
        "py" => Some(Language::Python),
        _ => None,
    }
}

pub(super) fn build(
    program: &Path,
    request: &Request,
    scratch: &Path,
) -> Result<Launch, BuildFailure> {
    let trouble = |message: &str| BuildFailure::Trouble(message.into());
    if !program.exists() {
        return Err(trouble("no such file; check the name and the folder"));
    }
    let program = std::path::absolute(program)?;
    let home = if program.is_dir() { &program } else { program.parent().unwrap_or(&program) };
    let home = home.join("").to_string_lossy().into_owned();
    if let Some(command) = &request.command {
        return Ok(Launch { words: custom_command(command, &program)?, home });
    }

    let mut sources = sources_in(&program, 0);
    sources.sort();
    let chosen = sources.iter().filter_map(|source| language(source)).min();
    sources.retain(|source| {
        language(source) == chosen
            || (chosen == Some(Language::Cpp) && language(source) == Some(Language::C))
    });
    let folder = tempfile::tempdir_in(scratch)?.keep();
    let words = match chosen {
        Some(Language::C) => native("cc", sources, &folder, &home)?,
        Some(Language::Cpp) => native("c++", sources, &folder, &home)?,
        Some(Language::Java) => java(&sources, &folder)?,
        Some(Language::Python) => vec![PYTHON.into(), main_script(&sources).into()],
        None if program.is_dir() => {
            return Err(trouble("this folder holds no .c, .cpp, .java or .py file"));
        }
        None if is_executable(&program) => vec![program.into()],
        None => {
            return Err(trouble(
                "this is neither C, C++, Java nor Python, nor an executable; say how to run it with --run",
            ));
        }
    };
    Ok(Launch { words, home })
}

/// The command runs in a scratch folder, so a path such as `./run.sh` is made absolute.
fn custom_command(command: &[String], program: &Path) -> io::Result<Vec<OsString>> {
    let filled_in = |word: &String| {
        word.split("{file}").map(OsString::from).collect::<Vec<_>>().join(program.as_os_str())
    };
    let mut words: Vec<OsString> = command.iter().map(filled_in).collect();
    if Path::new(&words[0]).components().count() > 1 {
        words[0] = std::path::absolute(&words[0])?.into();
    }
    Ok(words)
}

fn sources_in(path: &Path, depth: usize) -> Vec<PathBuf> {
    const DEEPEST: usize = 6;
    let is_hidden = path
        .file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX");
    match path.read_dir() {
        _ if depth > DEEPEST || (depth > 0 && is_hidden) => Vec::new(),
        Ok(entries) => {
            entries.flatten().flat_map(|entry| sources_in(&entry.path(), depth + 1)).collect()
        }
        Err(_) => Vec::from_iter((path.is_file() && language(path).is_some()).then(|| path.into())),
    }
}

fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    return path
        .metadata()
        .is_ok_and(|found| std::os::unix::fs::MetadataExt::mode(&found) & 0o111 != 0);
    #[cfg(not(unix))]
    return path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"));
}

fn text_of(source: &Path) -> String {
    String::from_utf8_lossy(&std::fs::read(source).unwrap_or_default()).into()
}

/// The script that no other imports. If that leaves several, one that asks for input is likeliest.
fn main_script(sources: &[PathBuf]) -> &Path {
    let texts: Vec<String> = sources.iter().map(|source| text_of(source)).collect();
    let unlikeliness = |&index: &usize| {
        let name = sources[index].file_stem().unwrap_or_default().to_string_lossy();
        let imports = |text: &String| {
            text.contains(&format!("import {name}")) || text.contains(&format!("from {name} "))
        };
        (name != "main", texts.iter().any(imports), !texts[index].contains("input("))
    };
    &sources[(0..sources.len()).min_by_key(unlikeliness).unwrap_or(0)]
}

fn native(
    compiler: &str,
    sources: Vec<PathBuf>,
    folder: &Path,
    home: &str,
) -> Result<Vec<OsString>, BuildFailure> {
    let executable = folder.join("program").with_extension(std::env::consts::EXE_EXTENSION);
    let sources = sources.into_iter().map(OsString::from);
    let options = ["-o".into(), executable.clone().into(), "-lm".into(), "-w".into()];
    compile(
        &Vec::from_iter([compiler.into()].into_iter().chain(sources).chain(options)),
        folder,
        home,
    )?;
    Ok(vec![executable.into()])
}

/// A file must be named for its public class, but submissions are often renamed. So copies are built.
fn java(sources: &[PathBuf], folder: &Path) -> Result<Vec<OsString>, BuildFailure> {
    let (mut words, mut main): (Vec<OsString>, _) =
        (["javac", "-nowarn", "-encoding", "UTF-8", "-d", "."].map(OsString::from).into(), None);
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
        let class =
            public.into_iter().chain(["class "]).find_map(|keyword| name_after(&text, keyword));
        let class = class.map_or(format!("Source{index}"), String::from);
        std::fs::write(folder.join(format!("{class}.java")), text.trim_start_matches('\u{feff}'))?;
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
    let main =
        main.ok_or(BuildFailure::Compiler(vec!["error: no class has a main method".into()]))?;
    Ok(vec!["java".into(), "-XX:-UsePerfData".into(), "-cp".into(), folder.into(), main.into()])
}

/// The last of the least indented classes. A helper class may stand above the one with `main`.
fn last_outer_class(text: &str) -> Option<&str> {
    const MODIFIERS: [&str; 3] = ["public", "final", "abstract"];
    let declarations = text.lines().rev().filter_map(|line| {
        let (modifiers, name) = line.trim_start_matches('\u{feff}').split_once("class ")?;
        let is_declaration = modifiers.split_whitespace().all(|word| MODIFIERS.contains(&word));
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
    let rest = &lines.min_by_key(|line| line.len() - line.trim_start().len())?.trim_start()
        [keyword.len()..];
    rest.trim_start().split(|c: char| !c.is_alphanumeric() && !"_$.".contains(c)).next()
}

fn compile(words: &[OsString], folder: &Path, home: &str) -> Result<(), BuildFailure> {
    const LINES_SHOWN: usize = 3;
    let session = Session {
        words,
        folder,
        input: "",
        is_patient: false,
        timeout: BUILD_TIMEOUT,
        is_enough: &|_| false,
        is_an_answer: &|_| true,
    };
    let transcript =
        session.run().map_err(|error| BuildFailure::Trouble(cannot_start(&words[0], &error)))?;
    if matches!(transcript.ending, Ending::Exited(status) if status.success()) {
        return Ok(());
    }
    let output = String::from_utf8_lossy(&transcript.output).replace(home, "");
    let is_error = |line: &&str| {
        line.contains("error")
            || line.contains("undefined reference")
            || line.contains("multiple definition")
    };
    let mut lines = output.lines().skip_while(|line| !is_error(line));
    let first = lines.next().unwrap_or("error: the compiler did not finish");
    let shown = lines
        .take_while(|line| !is_error(line))
        .take(LINES_SHOWN - 1)
        .map(|line| crate::text::shorten(&line.replace('\t', " "), 160));
    Err(BuildFailure::Compiler([quote_line(first)].into_iter().chain(shown).collect()))
}

pub(super) fn cannot_start(command: &OsString, error: &io::Error) -> String {
    let name = escape(&command.to_string_lossy());
    let advice = match name.as_str() {
        _ if error.kind() != io::ErrorKind::NotFound => {
            return format!("cannot run {name}: {error}");
        }
        "cc" => {
            "install a C compiler: gcc on Linux, the Xcode command line tools on macOS, or MinGW on Windows"
        }
        "c++" => {
            "install a C++ compiler: g++ on Linux, the Xcode command line tools on macOS, or MinGW on Windows"
        }
        "javac" | "java" => "install a Java Development Kit, such as default-jdk",
        PYTHON => "install Python 3",
        _ => "check its name, or give its full path",
    };
    format!("{name} was not found; {advice}")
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
