//! Running a compiler, and saying why it failed or could not be started.
//!
//! Only the first error is kept, since later ones mostly follow from it.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::time::Duration;

use super::process::run_tool;
use crate::support::text::{escape, quote_line};

const BUILD_TIMEOUT: Duration = Duration::from_secs(120);
pub(super) const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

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

pub(super) fn text_of(source: &Path) -> String {
    String::from_utf8_lossy(&std::fs::read(source).unwrap_or_default()).into()
}

pub(super) fn compile(words: &[OsString], folder: &Path, home: &str) -> Result<(), BuildFailure> {
    const LINES_SHOWN: usize = 3;
    let mut command = std::process::Command::new(&words[0]);
    command
        .args(&words[1..])
        .current_dir(folder)
        .env("TMPDIR", folder);
    let output = run_tool(command, BUILD_TIMEOUT)
        .map_err(|error| BuildFailure::Trouble(cannot_start(&words[0], &error)))?;
    if output.succeeded {
        return Ok(());
    }
    let output = output.text.replace(home, "");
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
        .map(|line| crate::support::text::shorten(&line.replace('\t', " "), 160));
    Err(BuildFailure::Compiler(
        [quote_line(first)].into_iter().chain(shown).collect(),
    ))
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
