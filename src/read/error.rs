//! Why input could not be read: the cause, the place and a way forward.

use std::{fmt, io};

use super::limits::{MAX_BYTES, MAX_DEPTH, MAX_NUMBERS, MAX_OLD_LINE, MAX_ORDER, MAX_PARTS};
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
    TooManyRows,
    TooManyWords,
    LongOldLine,
    TooDeep,
    OrderTooLarge,
    Empty,
    NoSquare,
    Crashed(String),
    SourceCode,
    SideBySide,
    StrayNumber,
    WordInRow,
    EmptyElement,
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

    /// Whether there were rows, which are no square. Otherwise there were none at all.
    pub(crate) fn is_about_rows(&self) -> bool {
        use Problem::{Crashed, Empty, NoSquare, SourceCode};
        !matches!(self.problem, Empty | NoSquare | Crashed(_) | SourceCode)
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

/// The cause, and after a semicolon a way forward.
impl fmt::Display for ReadError {
    #[rustfmt::skip]
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        use Problem::*;
        match &self.problem {
            NotFound => write!(f, "no such file; check the name and the folder"),
            NoPermission => write!(f, "permission denied; make it readable, or use a copy"),
            Folder => write!(f, "this is a folder; name the files in it, as in FOLDER/*.txt"),
            Io(error) => write!(f, "cannot be read: {error}; check the path and try again"),
            Workbook => write!(f, "this is a spreadsheet workbook or another archive, not text; save the sheet as CSV, or unpack the archive"),
            Document => write!(f, "this is a formatted document, not plain text; save it as .txt"),
            Binary => write!(f, "this is binary data, not text; give the program's output as a text file"),
            TooManyBytes => write!(f, "the input is larger than the limit of {} MiB; split it, or look for a loop that never ends", MAX_BYTES >> 20),
            TooManyNumbers => write!(f, "more than {MAX_NUMBERS} numbers follow without a break (the limit is a square of order {MAX_ORDER}); put blank lines between squares"),
            TooManyRows => write!(f, "more than {MAX_PARTS} rows follow without a break; put blank lines between squares"),
            TooManyWords => write!(f, "the line has more than {MAX_PARTS} words and brackets; put each square on a line of its own"),
            LongOldLine => write!(f, "the line is not UTF-8, and is longer than the limit of {} MiB for such a line; save the file as UTF-8", MAX_OLD_LINE >> 20),
            TooDeep => write!(f, "brackets are nested more than {MAX_DEPTH} deep; a square needs only two levels"),
            OrderTooLarge => write!(f, "the square is too large: the limit is order {MAX_ORDER}; try a smaller order"),
            Empty => write!(f, "the input is empty; check that the program printed its square"),
            NoSquare => write!(f, "no square found: no line is a row of numbers; check that the program ran, and prints n rows of n numbers"),
            Crashed(how) => write!(f, "no square found, because the program crashed: {how}; mend that first"),
            SourceCode => write!(f, "no square found, because this is a program's source code; check what it prints, or run it with `magic-square test`"),
            StrayNumber => write!(f, "this number stands alone, and is no size, sum or answer; finish the square that it starts, or remove it"),
            SideBySide => write!(f, "the line has two rows side by side; put one square under the other"),
            WordInRow => write!(f, "a cell of this row is not a number; put a whole number there"),
            NotANumber(token) => write!(f, "{token} is not a number; put a whole number there"),
            NotWhole(token) => write!(f, "{token} is not a whole number; a square holds only integers"),
            NumberTooLarge(token) => write!(f, "{token} is too large; a number must fit a signed 64-bit integer"),
            AmbiguousPoint(token) => write!(f, "the point in {token} could mark thousands or decimals; save the numbers as plain digits"),
            Elided(token) => write!(f, "{token} stands for numbers that were left out; print the whole square (in numpy, use savetxt)"),
            EmptyCell { row } => write!(f, "row {row} has an empty cell; fill it in"),
            EmptyElement => write!(f, "the row that starts here has an empty cell; fill it in"),
            Ragged { row, has, others_have, example } => {
                let others = example.map_or("the other rows have".into(), |row| format!("row {row} has"));
                write!(f, "row {row} has {}, but {others} {others_have}; every row needs the same count", count(has, "number"))
            }
            SizeDisagrees { size, rows, width } => write!(f, "the size is given as {size}, but what follows is {}; correct the one or the other", shape(*rows, *width)),
            NotSquare { rows, width } => write!(f, "this is {}, which is not a square; {}", shape(*rows, *width), squaring(*rows, *width)),
            TwoReadings([one, other]) => write!(f, "this is a square without {one}, and also without {other}; remove the margin that does not belong"),
            OneNumberPerLine => write!(f, "each line holds just one number; print a whole row on a line, with spaces between its numbers"),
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
