//! From a PROGRAM to the words of the command that runs it. No shell ever sees a file's name.
//!
//! The language comes from the file names. Whatever is compiled goes into a scratch folder, so the
//! student's own is left as it was.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use super::compile::{BuildFailure, PYTHON, compile, text_of};
use super::{Request, java};

pub(super) struct Launch {
    pub(super) words: Vec<OsString>,
    /// The folder of the source, which messages are shorter without.
    pub(super) home: String,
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
    let home = if program.is_dir() {
        &program
    } else {
        program.parent().unwrap_or(&program)
    };
    let home = home.join("").to_string_lossy().into_owned();
    if let Some(command) = &request.command {
        return Ok(Launch {
            words: custom_command(command, &program)?,
            home,
        });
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
        Some(Language::Java) => java::build(&sources, &folder)?,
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
        word.split("{file}")
            .map(OsString::from)
            .collect::<Vec<_>>()
            .join(program.as_os_str())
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
        Ok(entries) => entries
            .flatten()
            .flat_map(|entry| sources_in(&entry.path(), depth + 1))
            .collect(),
        Err(_) => Vec::from_iter((path.is_file() && language(path).is_some()).then(|| path.into())),
    }
}

fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    return path
        .metadata()
        .is_ok_and(|found| std::os::unix::fs::MetadataExt::mode(&found) & 0o111 != 0);
    #[cfg(not(unix))]
    return path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("exe"));
}

/// The script that no other imports. If that leaves several, one that asks for input is likeliest.
fn main_script(sources: &[PathBuf]) -> &Path {
    let texts: Vec<String> = sources.iter().map(|source| text_of(source)).collect();
    let unlikeliness = |&index: &usize| {
        let name = sources[index]
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        let imports = |text: &String| {
            text.contains(&format!("import {name}")) || text.contains(&format!("from {name} "))
        };
        (
            name != "main",
            texts.iter().any(imports),
            !texts[index].contains("input("),
        )
    };
    &sources[(0..sources.len()).min_by_key(unlikeliness).unwrap_or(0)]
}

fn native(
    compiler: &str,
    sources: Vec<PathBuf>,
    folder: &Path,
    home: &str,
) -> Result<Vec<OsString>, BuildFailure> {
    let executable = folder
        .join("program")
        .with_extension(std::env::consts::EXE_EXTENSION);
    let sources = sources.into_iter().map(OsString::from);
    let options = [
        "-o".into(),
        executable.clone().into(),
        "-lm".into(),
        "-w".into(),
    ];
    compile(
        &Vec::from_iter([compiler.into()].into_iter().chain(sources).chain(options)),
        folder,
        home,
    )?;
    Ok(vec![executable.into()])
}
