//! What the tests of several modules share.

use proptest::test_runner::{Config, RngSeed};

use crate::method::{MethodName, Orientation, Siamese};
use crate::square::{Cell, Offset, Order, Place};

/// The same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1693),
        failure_persistence: None,
        ..Config::default()
    }
}

pub(crate) fn siamese(orientation: Orientation, n: usize) -> Siamese {
    Siamese::new(orientation, Order::new(n as i64).unwrap())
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

/// What a simulated program did.
pub(crate) struct Simulation {
    /// What it prints.
    pub(crate) rows: Vec<Vec<i64>>,
    /// The cell of each number in turn.
    pub(crate) cells: Vec<Cell>,
    /// The name of the rule that placed each number.
    pub(crate) rules: Vec<&'static str>,
}

struct SimulatedRules {
    start: Place,
    step: Offset,
    when_blocked: Offset,
    name_when_blocked: &'static str,
}

impl SimulatedRules {
    /// They are read off the orientation's name, so that they share nothing with the real code.
    fn of(orientation: Orientation, n: i64, bug: Option<Bug>) -> Self {
        let name = orientation.name().replace("siamese", "top-up-right");
        let words: Vec<&str> = name.split('-').collect();
        let place = |row, column| Place { row, column };
        let offset = |down, right| Offset { down, right };
        let (start, when_blocked, name_when_blocked) = match words[0] {
            "top" => (place(0, n / 2), offset(1, 0), "move-down"),
            "bottom" => (place(n - 1, n / 2), offset(-1, 0), "move-up"),
            "left" => (place(n / 2, 0), offset(0, 1), "move-right"),
            _ => (place(n / 2, n - 1), offset(0, -1), "move-left"),
        };
        let step = Offset {
            down: if words[1] == "up" { -1 } else { 1 },
            right: if words[2] == "left" { -1 } else { 1 },
        };
        let mut rules = Self {
            start,
            step,
            when_blocked,
            name_when_blocked,
        };
        match bug {
            Some(Bug::StartsAt(row, column)) => rules.start = place(row, column),
            Some(Bug::Steps(down, right)) => rules.step = offset(down, right),
            Some(Bug::Breaks(down, right)) => rules.when_blocked = offset(down, right),
            _ => {}
        }
        rules
    }
}

/// The method with an array, in any orientation, and perhaps with a fault.
pub(crate) fn simulate(orientation: Orientation, n: usize, bug: Option<Bug>) -> Simulation {
    let has = |fault| bug == Some(fault);
    let rules = SimulatedRules::of(orientation, n as i64, bug);
    let first_number = if has(Bug::CountsFromZero) { 0 } else { 1 };
    let numbers = if has(Bug::OneShort) { n * n - 1 } else { n * n };

    let mut done = Simulation {
        rows: vec![vec![0; n]; n],
        cells: Vec::new(),
        rules: Vec::new(),
    };
    let mut is_filled = vec![vec![false; n]; n];
    let mut cell = rules.start.wrapped(n);
    let mut rule = "start";
    for number in (first_number..).take(numbers) {
        is_filled[cell.row][cell.column] = true;
        let printed = if has(Bug::Transposes) {
            cell.transposed()
        } else {
            cell
        };
        done.rows[printed.row][printed.column] = number;
        done.cells.push(printed);
        done.rules.push(rule);

        let tried = Place::of(cell).moved(rules.step);
        let ahead = if has(Bug::Clamps) {
            tried.nearest_cell(n)
        } else {
            tried.wrapped(n)
        };
        let is_blocked = is_filled[ahead.row][ahead.column];
        let is_corner = tried.edges_passed(n).count() == 2;
        rule = if is_corner {
            "corner"
        } else if is_blocked {
            rules.name_when_blocked
        } else {
            name_of_step(tried, n as i64)
        };

        let ignores_block = has(Bug::NeverBreaks) || (is_corner && has(Bug::WrapsAtCorner));
        if !is_blocked || ignores_block {
            cell = ahead;
        } else {
            let from = if has(Bug::BreaksFromBlockedCell) {
                ahead
            } else {
                cell
            };
            cell = Place::of(from).moved(rules.when_blocked).wrapped(n);
        }
    }
    done
}

fn name_of_step(tried: Place, n: i64) -> &'static str {
    if tried.row < 0 {
        "wrap-top"
    } else if tried.column < 0 {
        "wrap-left"
    } else if tried.row >= n {
        "wrap-bottom"
    } else if tried.column >= n {
        "wrap-right"
    } else {
        "diagonal"
    }
}
