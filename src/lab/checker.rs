//! Testing a program that checks 9×9 files. Each square fools a checker with one omission.
//!
//! The first case that fails therefore tells the program's author what was left out. The last few
//! cases give it no square at all, which it must survive.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use super::ending::{Judgement, failure};
use super::process::Transcript;
use super::verdict_words::says_magic;
use super::{Outcome, Request};

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct CheckerCase {
    pub(crate) name: &'static str,
    pub(crate) input: Input,
    /// What is special about the input, and so what a checker that gets it wrong has left out.
    lesson: &'static str,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Magic(&'static str),
    NotMagic(&'static str),
    Broken(&'static str),
    NoArgument,
    NoFile,
}

const fn case(name: &'static str, input: Input, lesson: &'static str) -> CheckerCase {
    CheckerCase {
        name,
        input,
        lesson,
    }
}

/// The name gives no verdict away.
pub(super) const FILE_NAME: &str = "input.txt";

macro_rules! asset {
    ($name:literal) => {
        include_str!(concat!("../../assets/", $name, ".txt"))
    };
}

/// A case comes before those that its omission would also fail, so the first failure names it.
#[rustfmt::skip]
pub(crate) static CHECKER_CASES: [CheckerCase; 16] = [
    case("magic", Input::Magic(asset!("nine-siamese")), "Every line has sum 369. Look at how the file is read, and at whether each sum starts again from 0."),
    case("another-method", Input::Magic(asset!("nine-composite")), "Every line has sum 369, though the Siamese method did not build it. Compare sums, not cells."),
    case("another-sum", Input::Magic(asset!("checker/another-sum")), "Every line has sum 459, so it may assume 369, or demand the numbers 1 to 81. Take the sum of one line, and compare the others with that."),
    case("middle-lines", Input::NotMagic(asset!("checker/middle-lines")), "Row 3 and column 4 are wrong, so it may keep only its last comparison. Once a sum is wrong, the answer must stay no."),
    case("rows", Input::NotMagic(asset!("nine-wrong-row")), "Only two rows are wrong, so it seems not to check the rows."),
    case("columns", Input::NotMagic(asset!("nine-wrong-column")), "Only two columns are wrong, so it seems not to check the columns."),
    case("first-lines", Input::NotMagic(asset!("checker/first-lines")), "Only the first row and column are wrong, so its loops seem to start one too late."),
    case("last-lines", Input::NotMagic(asset!("checker/last-lines")), "Only the last row and column are wrong, so its loops seem to end one too early."),
    case("forward-diagonal", Input::NotMagic(asset!("checker/forward-diagonal")), "Only the diagonal from the top left is wrong, so it seems not to check that diagonal."),
    case("backward-diagonal", Input::NotMagic(asset!("checker/backward-diagonal")), "Only the diagonal from the top right is wrong, so it seems not to check that diagonal."),
    case("diagonals-agree", Input::NotMagic(asset!("nine-diagonals-agree")), "The diagonals have one sum, but not that of the rows, so it seems to compare them only with each other."),
    case("no-argument", Input::NoArgument, "It was given no file name. Test for that, and print how to use the program."),
    case("no-file", Input::NoFile, "The file does not exist. Test whether it could be opened."),
    case("empty-file", Input::Broken(asset!("checker/empty")), "The file is empty. Test whether all 81 numbers could be read."),
    case("letter", Input::Broken(asset!("checker/letter")), "The file has a letter in place of a number. Test whether each number could be read."),
    case("too-few-numbers", Input::Broken(asset!("checker/too-few")), "The file has only 77 numbers. Test whether all 81 could be read."),
];

impl CheckerCase {
    pub(crate) fn text(&self) -> Option<&'static str> {
        match self.input {
            Input::Magic(text) | Input::NotMagic(text) | Input::Broken(text) => Some(text),
            Input::NoArgument | Input::NoFile => None,
        }
    }

    /// Writes the file, and returns the argument that names it.
    pub(super) fn prepare(&self, folder: &Path) -> io::Result<Option<OsString>> {
        if let Some(text) = self.text() {
            std::fs::write(folder.join(FILE_NAME), text)?;
        }
        Ok((self.input != Input::NoArgument).then(|| FILE_NAME.into()))
    }
}

pub(super) fn judge(
    case: &CheckerCase,
    text: &str,
    transcript: &Transcript,
    request: &Request,
) -> Judgement {
    let wrong = |said: &str| (Outcome::Wrong, format!("{said} {}", case.lesson));
    // A program may wait for Enter before it closes, and fail when none comes.
    let failure =
        failure(text, transcript, request).filter(|_| transcript.asked_again_at.is_none());
    match (&case.input, says_magic(text), failure) {
        (Input::Magic(_), Some(true), _) => (Outcome::Pass, "It rightly calls the square magic.".into()),
        (Input::NotMagic(_), Some(false), _) => (Outcome::Pass, "It rightly calls the square not magic.".into()),
        (Input::Magic(_), Some(false), _) => wrong("It calls a magic square not magic."),
        (Input::NotMagic(_), Some(true), _) => wrong("It calls a wrong square magic."),
        (Input::Magic(_) | Input::NotMagic(_), None, _) if transcript.asked_again_at.is_some() => {
            (Outcome::Wrong, "It asked for input, and gave no verdict. The file's name is its first argument; to have that typed too, use --input '{file}'.".into())
        }
        (Input::Magic(_) | Input::NotMagic(_), None, failure) => failure.unwrap_or_else(|| {
            (Outcome::Wrong, "It gives no verdict that can be read. Print \"is a magic square\" or \"is not a magic square\".".into())
        }),
        (_, _, Some((Outcome::BuildError, how))) => (Outcome::BuildError, how),
        (_, _, Some((outcome, how))) => (outcome, format!("{how} {}", case.lesson)),
        (_, Some(true), None) => wrong("It says magic, though there is no square."),
        (_, _, None) => (Outcome::Pass, "It survives the bad input.".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::square::Line::{self, Backward, Column, Forward, Row};

    #[test]
    fn each_square_is_wrong_in_just_the_lines_that_its_lesson_names() {
        let wrong_lines = |name: &str| {
            let text = CHECKER_CASES
                .iter()
                .find(|case| case.name == name)
                .unwrap()
                .text()
                .unwrap();
            let report = crate::check(
                crate::read(text.as_bytes(), None)
                    .next()
                    .unwrap()
                    .unwrap()
                    .square(),
            );
            (
                report.target,
                Line::all(9)
                    .filter(|&line| report.is_wrong(line))
                    .collect::<Vec<_>>(),
            )
        };
        assert_eq!(wrong_lines("another-sum"), (459, vec![]));
        assert_eq!(wrong_lines("middle-lines"), (369, vec![Row(2), Column(3)]));
        assert_eq!(wrong_lines("first-lines"), (369, vec![Row(0), Column(0)]));
        assert_eq!(wrong_lines("last-lines"), (369, vec![Row(8), Column(8)]));
        assert_eq!(wrong_lines("forward-diagonal"), (369, vec![Forward]));
        assert_eq!(wrong_lines("backward-diagonal"), (369, vec![Backward]));
        assert_eq!(
            wrong_lines("diagonals-agree"),
            (369, vec![Forward, Backward])
        );
        assert!(matches!(wrong_lines("rows").1[..], [Row(_), Row(_)]));
        assert!(matches!(
            wrong_lines("columns").1[..],
            [Column(_), Column(_)]
        ));
    }
}
