//! What the tests of several modules share.

use proptest::test_runner::{Config, RngSeed};

use crate::method::{MethodName, Orientation, Siamese};
use crate::square::{Cell, Order};

/// The same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1693),
        failure_persistence: None,
        ..Config::default()
    }
}

pub(crate) fn siamese(method: Orientation, n: usize) -> Siamese {
    Siamese::new(method, Order::new(n as i64).unwrap())
}

pub(crate) fn named(name: &str) -> MethodName {
    MethodName::named(name).unwrap()
}

/// A fault to put into the simulated program.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bug {
    StartsAt(i64, i64),
    Steps(i64, i64),
    Breaks(i64, i64),
    BreaksFromBlockedCell,
    NeverBreaks,
    WrapsAtCorner,
    Clamps,
    OneShort,
    CountsFromZero,
    Transposes,
}

/// The method as a student would write it, with an array. It shares nothing with the real code
/// but the method's name. Returns the array, and each step's cell and rule.
pub(crate) fn simulate(
    method: Orientation,
    n: usize,
    bug: Option<Bug>,
) -> (Vec<Vec<i64>>, Vec<(Cell, String)>) {
    let name = method.name().replace("siamese", "top-up-right");
    let words: Vec<&str> = name.split('-').collect();
    let (size, middle) = (n as i64, n as i64 / 2);
    let (mut at, mut back, back_name) = match words[0] {
        "top" => ((0, middle), (1, 0), "move-down"),
        "bottom" => ((size - 1, middle), (-1, 0), "move-up"),
        "left" => ((middle, 0), (0, 1), "move-right"),
        _ => ((middle, size - 1), (0, -1), "move-left"),
    };
    let mut step = (
        if words[1] == "up" { -1 } else { 1 },
        if words[2] == "left" { -1 } else { 1 },
    );
    match bug {
        Some(Bug::StartsAt(row, column)) => at = (row, column),
        Some(Bug::Steps(down, right)) => step = (down, right),
        Some(Bug::Breaks(down, right)) => back = (down, right),
        _ => {}
    }

    let has = |fault| bug == Some(fault);
    let wrap = |(row, column): (i64, i64)| (row.rem_euclid(size), column.rem_euclid(size));
    let mut array = vec![vec![None; n]; n];
    let mut steps = Vec::new();
    let mut rule = "start";
    for number in 1..=size * size - i64::from(has(Bug::OneShort)) {
        let cell = Cell::new(at.0 as usize, at.1 as usize);
        array[cell.row][cell.column] = Some(number - i64::from(has(Bug::CountsFromZero)));
        steps.push((
            if has(Bug::Transposes) {
                cell.transposed()
            } else {
                cell
            },
            rule.into(),
        ));

        let tried = (at.0 + step.0, at.1 + step.1);
        let clamped = (tried.0.clamp(0, size - 1), tried.1.clamp(0, size - 1));
        let ahead = if has(Bug::Clamps) {
            clamped
        } else {
            wrap(tried)
        };
        let is_filled = array[ahead.0 as usize][ahead.1 as usize].is_some();
        let is_corner = clamped.0 != tried.0 && clamped.1 != tried.1;
        rule = match tried {
            _ if is_corner => "corner",
            _ if is_filled => back_name,
            (..0, _) => "wrap-top",
            (_, ..0) => "wrap-left",
            (row, _) if row >= size => "wrap-bottom",
            (_, column) if column >= size => "wrap-right",
            _ => "diagonal",
        };
        let from = if has(Bug::BreaksFromBlockedCell) {
            ahead
        } else {
            at
        };
        let goes_on = !is_filled || has(Bug::NeverBreaks) || (is_corner && has(Bug::WrapsAtCorner));
        at = if goes_on {
            ahead
        } else {
            wrap((from.0 + back.0, from.1 + back.1))
        };
    }
    let number = |r: usize, c: usize| {
        if has(Bug::Transposes) {
            array[c][r]
        } else {
            array[r][c]
        }
    };
    (
        (0..n)
            .map(|r| (0..n).map(|c| number(r, c).unwrap_or(0)).collect())
            .collect(),
        steps,
    )
}
