//! What the tests of students' programs share.

use std::io::Write;
use std::process::{Command, Stdio};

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
