//! Why input could not be read: the cause, the place and a way forward.

use std::io;

use super::limits::{MAX_BYTES, MAX_DEPTH, MAX_NUMBERS, MAX_OLD_LINE, MAX_ORDER, MAX_PARTS};
use crate::support::text::escape;

/// Input that is broken, ambiguous or past a limit. The message is safe to show in a terminal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
pub struct ReadError {
    line: Option<usize>,
    problem: Problem,
}

/// The cause, and after a semicolon a way forward. Tokens in here are already quoted and escaped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[rustfmt::skip]
pub(crate) enum Problem {
    #[error("no such file; check the name and the folder")]
    NotFound,
    #[error("permission denied; make it readable, or use a copy")]
    NoPermission,
    #[error("this is a folder; name the files in it, as in FOLDER/*.txt")]
    Folder,
    #[error("cannot be read: {0}; check the path and try again")]
    Io(String),
    #[error("this is a spreadsheet workbook or another archive, not text; save the sheet as CSV, or unpack the archive")]
    Workbook,
    #[error("this is a formatted document, not plain text; save it as .txt")]
    Document,
    #[error("this is binary data, not text; give the program's output as a text file")]
    Binary,
    #[error("the input is larger than the limit of {} MiB; split it, or look for a loop that never ends", MAX_BYTES >> 20)]
    TooManyBytes,
    #[error("more than {MAX_NUMBERS} numbers follow without a break (the limit is a square of order {MAX_ORDER}); put blank lines between squares")]
    TooManyNumbers,
    #[error("more than {MAX_PARTS} rows follow without a break; put blank lines between squares")]
    TooManyRows,
    #[error("the line has more than {MAX_PARTS} words and brackets; put each square on a line of its own")]
    TooManyWords,
    #[error("the line is not UTF-8, and is longer than the limit of {} MiB for such a line; save the file as UTF-8", MAX_OLD_LINE >> 20)]
    LongOldLine,
    #[error("brackets are nested more than {MAX_DEPTH} deep; a square needs only two levels")]
    TooDeep,
    #[error("the square is too large: the limit is order {MAX_ORDER}; try a smaller order")]
    OrderTooLarge,
    #[error("the input is empty; check that the program printed its square")]
    Empty,
    #[error("no square found: no line is a row of numbers; check that the program ran, and prints n rows of n numbers")]
    NoSquare,
    #[error("no square found, because the program crashed: {0}; mend that first")]
    Crashed(String),
    #[error("no square found, because this is a program's source code; check what it prints, or run it with `magic-square test`")]
    SourceCode,
    #[error("the line has two rows side by side; put one square under the other")]
    SideBySide,
    #[error("{0} is not a number; put a whole number there")]
    NotANumber(String),
    #[error("{0} is not a whole number; a square holds only integers")]
    NotWhole(String),
    #[error("{0} is too large; a number must fit a signed 64-bit integer")]
    NumberTooLarge(String),
    #[error("the point in {0} could mark thousands or decimals; save the numbers as plain digits")]
    AmbiguousPoint(String),
    #[error("{0} stands for numbers that were left out; print the whole square (in numpy, use savetxt)")]
    Elided(String),
    /// Rows that make no square. `interpret/faults.rs` finds the words.
    #[error("{cause}; {advice}")]
    Shape { cause: String, advice: String },
}

impl Problem {
    pub(super) fn at(self, line: usize) -> ReadError {
        ReadError {
            line: Some(line),
            problem: self,
        }
    }

    pub(crate) fn nowhere(self) -> ReadError {
        ReadError {
            line: None,
            problem: self,
        }
    }
}

impl ReadError {
    /// The line of the fault, counting from 1. `None` if the input could not be opened.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// Whether there were rows, which are no square. Otherwise there were none at all.
    pub(crate) fn is_about_rows(&self) -> bool {
        use Problem::{Crashed, Empty, NoSquare, SourceCode};
        !matches!(self.problem, Empty | NoSquare | Crashed(_) | SourceCode)
    }

    /// The message with its place: "a.txt, line 2: …".
    pub(crate) fn in_file(&self, name: &str) -> String {
        let place = self
            .line
            .map(|line| format!(", line {line}"))
            .unwrap_or_default();
        format!("{}{place}: {self}", escape(name))
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Problem::NotFound.nowhere(),
            io::ErrorKind::PermissionDenied => Problem::NoPermission.nowhere(),
            _ => Problem::Io(escape(&error.to_string())).nowhere(),
        }
    }
}
