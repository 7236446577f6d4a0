//! Why input could not be read: the cause, the place and a way forward.

use std::{fmt, io};

use super::limits::{MAX_BYTES, MAX_DEPTH, MAX_ORDER};
use crate::text::{count, escape};

/// Input that is broken, ambiguous or past a limit. The message is safe to show in a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    line: Option<usize>,
    problem: Problem,
}

/// Tokens in here are already quoted and escaped. Rows count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Problem {
    NotFound,
    NoPermission,
    Folder,
    Io(String),
    Workbook,
    Document,
    Binary,
    TooManyBytes,
    TooManyNumbers,
    TooDeep,
    OrderTooLarge,
    Empty,
    NoSquare,
    NotANumber(String),
    NotWhole(String),
    NumberTooLarge(String),
    AmbiguousPoint(String),
    Elided(String),
    EmptyCell { row: usize },
    Ragged { row: usize, has: usize, others_have: usize, example: Option<usize> },
    SizeDisagrees { size: usize, rows: usize, width: usize },
    NotSquare { rows: usize, width: usize },
    TwoReadings([String; 2]),
    OneNumberPerLine,
}

impl Problem {
    pub(super) fn at(self, line: usize) -> ReadError {
        ReadError { line: Some(line), problem: self }
    }

    pub(super) fn nowhere(self) -> ReadError {
        ReadError { line: None, problem: self }
    }
}

impl ReadError {
    /// The line of the fault, counting from 1. `None` if the input could not be opened.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The message with its place: "a.txt, line 2: …".
    pub(crate) fn in_file(&self, name: &str) -> String {
        match self.line {
            Some(line) => format!("{}, line {line}: {self}", escape(name)),
            None => format!("{}: {self}", escape(name)),
        }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Problem::NotFound,
            io::ErrorKind::PermissionDenied => Problem::NoPermission,
            _ => Problem::Io(escape(&error.to_string())),
        }
        .nowhere()
    }
}

impl std::error::Error for ReadError {}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (cause, way_forward) = self.problem.words();
        write!(f, "{cause}; {way_forward}")
    }
}

impl Problem {
    /// The cause, and a way forward.
    fn words(&self) -> (String, String) {
        let both = |cause: &str, way_forward: &str| (cause.to_string(), way_forward.to_string());
        match self {
            Self::NotFound => both("no such file", "check the name and the folder"),
            Self::NoPermission => both("permission denied", "make it readable, or use a copy"),
            Self::Folder => both("this is a folder", "name the files in it, as in FOLDER/*.txt"),
            Self::Io(error) => {
                both(&format!("cannot be read: {error}"), "check the path and try again")
            }
            Self::Workbook => both(
                "this is a spreadsheet workbook or another archive, not text",
                "save the sheet as CSV, or unpack the archive",
            ),
            Self::Document => {
                both("this is a formatted document, not plain text", "save it as .txt")
            }
            Self::Binary => {
                both("this is binary data, not text", "give the program's output as a text file")
            }
            Self::TooManyBytes => both(
                &format!("the input is larger than the limit of {} MiB", MAX_BYTES >> 20),
                "split it, or look for a loop that never ends",
            ),
            Self::TooManyNumbers => both(
                &format!(
                    "too much follows without a break (the limit is a square of order {MAX_ORDER})"
                ),
                "put blank lines between squares",
            ),
            Self::TooDeep => both(
                &format!("brackets are nested more than {MAX_DEPTH} deep"),
                "a square needs only two levels",
            ),
            Self::OrderTooLarge => both(
                &format!("the square is too large: the limit is order {MAX_ORDER}"),
                "try a smaller order",
            ),
            Self::Empty => both("the input is empty", "check that the program printed its square"),
            Self::NoSquare => both(
                "no square found: no line is a row of numbers",
                "check that the program ran, and prints n rows of n numbers",
            ),
            Self::NotANumber(token) => {
                both(&format!("{token} is not a number"), "put a whole number there")
            }
            Self::NotWhole(token) => {
                both(&format!("{token} is not a whole number"), "a square holds only integers")
            }
            Self::NumberTooLarge(token) => {
                both(&format!("{token} is too large"), "a number must fit a signed 64-bit integer")
            }
            Self::AmbiguousPoint(token) => both(
                &format!("the point in {token} could mark thousands or decimals"),
                "save the numbers as plain digits",
            ),
            Self::Elided(token) => both(
                &format!("{token} stands for numbers that were left out"),
                "print the whole square (in numpy, use savetxt)",
            ),
            Self::EmptyCell { row } => both(&format!("row {row} has an empty cell"), "fill it in"),
            Self::Ragged { row, has, others_have, example } => {
                let others =
                    example.map_or("the other rows have".into(), |row| format!("row {row} has"));
                let cause =
                    format!("row {row} has {}, but {others} {others_have}", count(has, "number"));
                both(&cause, "every row needs the same count")
            }
            Self::SizeDisagrees { size, rows, width } => both(
                &format!(
                    "the size is given as {size}, but what follows is {}",
                    shape(*rows, *width)
                ),
                "correct the one or the other",
            ),
            Self::NotSquare { rows, width } => (
                format!("this is {}, which is not a square", shape(*rows, *width)),
                squaring(*rows, *width),
            ),
            Self::TwoReadings([one, other]) => both(
                &format!("this is a square without {one}, and also without {other}"),
                "remove the margin that does not belong",
            ),
            Self::OneNumberPerLine => both(
                "each line holds just one number",
                "print a whole row on a line, with spaces between its numbers",
            ),
        }
    }
}

fn shape(rows: usize, width: usize) -> String {
    format!("{} of {}", count(rows, "row"), count(width, "number"))
}

/// What would make a rectangle readable.
fn squaring(rows: usize, width: usize) -> String {
    let advice = format!("with {width} in a row it needs {}", count(width, "row"));
    match width.isqrt() {
        order if order * order == width && rows > 1 => {
            format!("{advice}, or --order {order} if each line is a whole square")
        }
        _ if rows.is_multiple_of(width) => {
            format!("{advice}, or --order {width} if these are several squares")
        }
        _ => advice,
    }
}
