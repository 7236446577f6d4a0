//! Finding the compilers and interpreters, and running them.
//!
//! They are looked for along `PATH`, which starts no process and so costs a class next to nothing.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::BuildFailure;
use super::machine::{broken_tool, cannot_start};
use crate::lab::process::{ToolOutput, run_tool};

const BUILD_TIMEOUT: Duration = Duration::from_secs(120);

pub(super) struct Tool {
    /// The environment variable by which a user chooses another.
    variable: Option<&'static str>,
    /// The first of these that is installed is taken.
    pub(super) names: &'static [&'static str],
    pub(super) how_to_install: &'static str,
}

pub(super) const C_COMPILER: Tool = Tool {
    variable: Some("CC"),
    names: &["cc", "gcc", "clang"],
    how_to_install: "install a C compiler: gcc on Linux, the Xcode command line tools on macOS, or MinGW on Windows",
};

pub(super) const CPP_COMPILER: Tool = Tool {
    variable: Some("CXX"),
    names: &["c++", "g++", "clang++"],
    how_to_install: "install a C++ compiler: g++ on Linux, the Xcode command line tools on macOS, or MinGW on Windows",
};

pub(super) const JAVA_COMPILER: Tool = Tool {
    variable: None,
    names: &["javac"],
    how_to_install: "install a Java Development Kit, such as default-jdk",
};

pub(super) const JAVA: Tool = Tool {
    names: &["java"],
    ..JAVA_COMPILER
};

pub(super) const PYTHON: Tool = Tool {
    variable: None,
    names: if cfg!(windows) {
        &["python", "py", "python3"]
    } else {
        &["python3", "python"]
    },
    how_to_install: "install Python 3",
};

pub(super) const TOOLS: [Tool; 5] = [C_COMPILER, CPP_COMPILER, JAVA_COMPILER, JAVA, PYTHON];

impl Tool {
    /// The words that start it. If none is installed they name the usual one, which then fails.
    pub(super) fn words(&self) -> Vec<OsString> {
        if let Some(chosen) = self.chosen_by_the_user() {
            return chosen;
        }
        let installed = self.names.iter().find(|name| is_installed(name));
        vec![installed.unwrap_or(&self.names[0]).into()]
    }

    /// The variable holds a path, which may have spaces, or a command such as `ccache gcc`.
    fn chosen_by_the_user(&self) -> Option<Vec<OsString>> {
        let value = env::var(self.variable?).ok()?;
        let mut words: Vec<OsString> = value.split_whitespace().map(OsString::from).collect();
        if Path::new(&value).is_file() {
            words = vec![value.into()];
        }
        // It runs in a scratch folder, from which a relative path leads nowhere.
        if Path::new(words.first()?).components().count() > 1 {
            words[0] = std::path::absolute(&words[0]).ok()?.into();
        }
        Some(words)
    }

    /// The error is a tool that is missing or cannot work. One that refuses a program is no error.
    pub(super) fn run(
        &self,
        arguments: &[OsString],
        folder: &Path,
    ) -> Result<ToolOutput, BuildFailure> {
        let words = self.words();
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .args(arguments)
            .current_dir(folder);
        // Its messages are searched for English words, with plain quotes.
        command
            .env("LC_MESSAGES", "C")
            .env("LANGUAGE", "C")
            .env_remove("LC_ALL");
        command.env("TMPDIR", folder);
        let mut output = run_tool(command, BUILD_TIMEOUT)
            .map_err(|error| BuildFailure::Trouble(cannot_start(&words[0], &error)))?;
        output.text = output.text.replace(['‘', '’'], "'");
        if !output.succeeded
            && let Some(trouble) = broken_tool(&output.text)
        {
            return Err(BuildFailure::Trouble(trouble));
        }
        Ok(output)
    }
}

fn is_installed(name: &str) -> bool {
    let file = format!("{name}{}", env::consts::EXE_SUFFIX);
    let folders: Vec<PathBuf> =
        env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    // Windows keeps a `python` there that only opens its store, so any other is better.
    folders
        .iter()
        .any(|folder| !folder.ends_with("WindowsApps") && folder.join(&file).is_file())
}
