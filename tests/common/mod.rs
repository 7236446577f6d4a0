//! What the tests of students' programs share.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

/// Where this is set, a missing compiler fails a test instead of skipping it.
const NO_SKIPS: &str = "MAGIC_SQUARE_NO_SKIPS";

/// Whether `tool`, such as `c++`, `javac` or `python3`, works here. If not, it says that the test is
/// skipped, and the test should return.
pub(crate) fn has_tool(tool: &str) -> bool {
    let option = if tool.starts_with("java") {
        "-version"
    } else {
        "--version"
    };
    let status = Command::new(tool)
        .arg(option)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status();
    if status.is_ok_and(|status| status.success()) {
        return true;
    }
    assert!(std::env::var_os(NO_SKIPS).is_none(), "{tool} is missing");
    let thread = std::thread::current();
    let test = thread.name().unwrap_or("a test");
    // `eprintln!` would be hidden, as all output of a test that passes is.
    let mut terminal = std::io::stderr();
    writeln!(terminal, "skipped {test}: {tool} is missing").unwrap();
    false
}

/// The command that runs the program under test.
pub(crate) fn magic_square() -> Command {
    static PATH: LazyLock<OsString> = LazyLock::new(path_with_python_first);
    let mut command = Command::new(env!("CARGO_BIN_EXE_magic-square"));
    command.env("PATH", &*PATH);
    command
}

/// A version manager's `python3` takes several times as long to start as the Python behind it.
fn path_with_python_first() -> OsString {
    let script = "import os, sys; print(os.path.dirname(sys.executable))";
    let mut folders = Vec::new();
    if let Ok(output) = Command::new("python3").args(["-c", script]).output()
        && output.status.success()
    {
        folders.push(PathBuf::from(
            String::from_utf8_lossy(&output.stdout).trim(),
        ));
    }
    folders.extend(std::env::split_paths(
        &std::env::var_os("PATH").unwrap_or_default(),
    ));
    std::env::join_paths(folders).unwrap()
}
