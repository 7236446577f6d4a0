//! What a checker has left out, going by all its verdicts together.
//!
//! Each omission makes a checker take certain wrong squares for magic. Omissions are named only if,
//! between them, they account for just the squares that fooled this one.

use crate::lab::request::Case;
use crate::lab::results::Observation::{RightVerdict, WrongVerdict};
use crate::lab::results::Run;
use crate::square::Line::{self, Backward, Column, Forward, Row};
use crate::support::text::list;

/// With more, nearly any verdicts could be explained.
const MOST_OMISSIONS: usize = 3;
const REVERSED: &str = "It calls the wrong squares magic, and a magic one not. Look at the test \
    that chooses the message.";

/// Whether a square with just these wrong lines passes for magic. The number is the last line's.
type IsFooled = fn(&[Line], usize) -> bool;

/// The words read after "a checker that". An omission comes before those that it includes.
const OMISSIONS: [(&str, IsFooled); 12] = [
    ("only compares one diagonal with the other", |wrong, _| {
        !wrong[0].is_diagonal() || wrong == [Forward, Backward]
    }),
    ("checks only the diagonals", |wrong, _| {
        !wrong[0].is_diagonal()
    }),
    (
        "keeps only the last comparison of each loop",
        |wrong, last| {
            let is_earlier = |line: &Line| matches!(line, Row(at) | Column(at) if *at < last);
            wrong.iter().all(is_earlier)
        },
    ),
    (
        "compares each row only with the column of its number",
        |wrong, _| {
            matches!(wrong, [Row(row), Column(column)] if row == column)
                || wrong == [Forward, Backward]
        },
    ),
    ("does not check the rows", |wrong, _| {
        matches!(wrong, [Row(_), Row(_)])
    }),
    ("does not check the columns", |wrong, _| {
        matches!(wrong, [Column(_), Column(_)])
    }),
    ("does not check the diagonals", |wrong, _| {
        wrong[0].is_diagonal()
    }),
    (
        "does not check the diagonal from the top left",
        |wrong, _| wrong == [Forward],
    ),
    (
        "does not check the diagonal from the top right",
        |wrong, _| wrong == [Backward],
    ),
    ("compares the diagonals only with each other", |wrong, _| {
        wrong == [Forward, Backward]
    }),
    ("starts its loops one too late", |wrong, _| {
        wrong == [Row(0), Column(0)]
    }),
    ("ends its loops one too early", |wrong, last| {
        wrong == [Row(last), Column(last)]
    }),
];

/// `None` if every verdict is right, if one is missing, or if nothing fits them all.
pub(super) fn explanation(runs: &[Run]) -> Option<String> {
    // The wrong lines of each square that it finds wrong, and of each that fools it.
    let mut noticed = Vec::new();
    let mut missed = Vec::new();
    let mut rejects_a_magic_square = false;
    for run in runs {
        let Case::Checker(case) = run.case else {
            continue;
        };
        match (case.is_magic(false), &run.observation) {
            _ if case.is_about_other_numbers() => {}
            (None, _) | (Some(true), RightVerdict(_)) => {}
            (Some(true), WrongVerdict(_)) => rejects_a_magic_square = true,
            (Some(false), RightVerdict(_)) => noticed.push(case.wrong_lines(run.order)),
            (Some(false), WrongVerdict(_)) => missed.push(case.wrong_lines(run.order)),
            _ => return None,
        }
    }
    if rejects_a_magic_square && noticed.is_empty() {
        return Some(REVERSED.into());
    }

    let last = runs.first()?.order.checked_sub(1)?;
    let mut named = Vec::new();
    for (words, is_fooled) in OMISSIONS {
        let fools_it = |wrong: &Vec<Line>| is_fooled(wrong, last);
        if missed.iter().any(fools_it) && !noticed.iter().any(fools_it) {
            missed.retain(|wrong| !fools_it(wrong));
            named.push(words);
        }
    }
    let is_explained = missed.is_empty() && !rejects_a_magic_square;
    if !is_explained || !(1..=MOST_OMISSIONS).contains(&named.len()) {
        return None;
    }
    let does = list(named, 0);
    Some(format!(
        "Its verdicts are just those of a checker that {does}."
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::cases::CheckerCase;

    /// What is said of a checker that is wrong in just these cases.
    fn explained(failed: &str) -> String {
        let mut runs = Vec::new();
        for case in CheckerCase::scored() {
            let is_right = !failed.split(' ').any(|name| name == case.to_string());
            let says_magic = case.is_magic(false) == Some(is_right);
            let observation = if is_right {
                RightVerdict(says_magic)
            } else {
                WrongVerdict(says_magic)
            };
            runs.push(Run::new(Case::Checker(case), 9, observation));
        }
        explanation(&runs).unwrap_or_default()
    }

    #[test]
    fn each_omission_is_named_for_the_squares_that_it_lets_through() {
        let examples = [
            "middle-lines rows columns first-lines last-lines diagonals-agree",
            "middle-lines rows columns first-lines last-lines",
            "middle-lines rows columns first-lines",
            "first-lines last-lines diagonals-agree",
            "rows",
            "columns",
            "forward-diagonal backward-diagonal diagonals-agree",
            "forward-diagonal",
            "backward-diagonal",
            "diagonals-agree",
            "first-lines",
            "last-lines",
        ];
        for ((words, _), failed) in OMISSIONS.iter().zip(examples) {
            let said = explained(failed);
            assert!(
                said.ends_with(&format!("that {words}.")),
                "{failed}: {said}"
            );
        }
    }

    #[test]
    fn omissions_are_named_only_if_they_fit_every_case() {
        assert!(explained("rows backward-diagonal").contains("the rows and does not check"));
        for failed in [
            "",
            "middle-lines",
            "rows middle-lines",
            "rows another-method",
        ] {
            assert_eq!(explained(failed), "", "{failed}");
        }
    }
}
