//! What the compiler complains of: on which line, and about which name.

use regex::regex;

use crate::lab::build::CompilerError;

/// The compiler's error, and the place in the text to which it points.
pub(super) struct Complaint<'a> {
    pub(super) message: &'a str,
    /// It counts from 1.
    pub(super) line: usize,
    /// Where that line starts.
    pub(super) offset: usize,
    /// The name that the error is about. It is empty if there is none.
    pub(super) name: &'a str,
}

impl<'a> Complaint<'a> {
    /// `text` is that of the error's file. `None` if the error names no line.
    pub(super) fn of(error: &'a CompilerError, text: &str) -> Option<Self> {
        let line = error.line?;
        let lines_before = text.split_inclusive('\n').take(line.saturating_sub(1));
        Some(Self {
            message: &error.message,
            line,
            offset: lines_before.map(str::len).sum(),
            name: name_in(error),
        })
    }

    pub(super) fn says(&self, words: &str) -> bool {
        self.message.contains(words)
    }
}

/// gcc and clang quote the name in the message, and javac may give it on a line further down.
fn name_in(error: &CompilerError) -> &str {
    if let Some(name) = name_on_line(&error.message) {
        return name;
    }
    for line in &error.lines {
        if let Some(name) = name_on_line(line) {
            return name;
        }
    }
    ""
}

/// As in `'std::setw'`, `symbol: method check(int)`, `variable sum might` or `package Sytem does`.
fn name_on_line(line: &str) -> Option<&str> {
    let naming = regex!(
        r"(?:'(?:std::)?|symbol: +[a-z]+ |variable |package )(?<name>[A-Za-z_][A-Za-z0-9_]*)(?:'|\(| might| is| does|$)"
    );
    let name = naming.captures(line)?.name("name")?;
    Some(name.as_str())
}
