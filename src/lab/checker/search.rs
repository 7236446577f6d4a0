//! Finding the way that a checker takes its square.
//!
//! The first way is kept in which it tells a magic square from a wrong one. A checker with a bad
//! fault may do that in no way. It is then driven in the first way that gets a verdict at all.

use super::cases::{ALL_LINES_WRONG, CheckerCase, MAGIC, MIDDLE_LINES};
use super::judge::{reads_nothing, verdict_in};
use super::way::{CheckerWay, Delivery, FILE, NUMBERS, SizeLines, Spacing, SquareLayout};
use crate::lab::ending::ExceptionKind;
use crate::lab::process::Ending;
use crate::lab::questions::{MenuPath, paths_to_a_check};
use crate::lab::results::{Obstacle, Trouble};
use crate::lab::runner::Runner;
use crate::lab::source::Project;

/// A checker that cannot be driven gets about this many runs more than one that can, and as many
/// again for each path through its menu.
const MOST_WAYS: usize = 38;
/// So many are tried on a program that was not said to be a checker.
const WAYS_FOR_A_GUESS: usize = 3;

/// The likeliest first.
const FILE_SPACINGS: [Spacing; 4] = [
    Spacing::Aligned,
    Spacing::Commas,
    Spacing::OneSpace,
    Spacing::Tabs,
];
const TYPED_SPACINGS: [Spacing; 4] = [
    Spacing::Aligned,
    Spacing::OneNumberToALine,
    Spacing::AllOnOneLine,
    Spacing::Commas,
];

/// An order, and what stands above the square.
type SquareShape = (usize, SizeLines);
/// Order 9 comes before order 3, so that a checker that can take any size gets all the cases.
const USUAL_SHAPES: &[SquareShape] = &[
    (9, SizeLines::Absent),
    (9, SizeLines::Order),
    (3, SizeLines::Absent),
    (3, SizeLines::Order),
];
const RARE_SHAPES: &[SquareShape] = &[
    (9, SizeLines::RowsAndColumns),
    (3, SizeLines::RowsAndColumns),
    (4, SizeLines::Absent),
];
/// Which shapes are tried in turn, and with which of the spacings.
const ROUNDS: [(&[SquareShape], usize); 7] = [
    (USUAL_SHAPES, 0),
    (USUAL_SHAPES, 1),
    (RARE_SHAPES, 0),
    (USUAL_SHAPES, 2),
    (USUAL_SHAPES, 3),
    (RARE_SHAPES, 1),
    (RARE_SHAPES, 2),
];

/// How far a checker got in one way. Each is further than those above it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Insight {
    Nothing,
    /// A crash or a hang that is not about its input.
    Fault,
    CallsMagicWrong,
    CallsAllMagic,
    TellsThemApart,
}

/// The best way, and what stands in it if that does not lead to the program's logic.
pub(in crate::lab) fn find_way(runner: &Runner) -> Result<(CheckerWay, Option<Obstacle>), Trouble> {
    let plain_ways = ways_to_try(runner, &MenuPath::default());
    let mut best_way = plain_ways[0].clone();
    let mut ways = Vec::new();
    if !reads_nothing(runner) {
        ways = ways_through_its_menu(runner, &best_way)?;
        ways.extend(plain_ways);
    }
    let mut best = Insight::Nothing;
    for way in ways {
        let insight = insight(runner, &way)?;
        let is_busy = is_busy(runner, &way)?;
        if insight > best {
            best = insight;
            best_way = way;
        }
        if insight == Insight::TellsThemApart || is_busy {
            break;
        }
    }
    best_way.gives_verdicts = best > Insight::Fault;
    if best > Insight::Nothing {
        return Ok((best_way, None));
    }
    let has_no_entry = runner
        .project
        .is_some_and(|project| !project.has_entry_point());
    let obstacle = if has_no_entry {
        Obstacle::OnlyFunctions
    } else {
        Obstacle::NoVerdictInAnyWay
    };
    Ok((best_way, Some(obstacle)))
}

/// Whether a program that builds no square gives a verdict on one.
pub(in crate::lab) fn is_a_checker(runner: &Runner) -> Result<bool, Trouble> {
    let ways = ways_to_try(runner, &MenuPath::default());
    for way in ways.iter().take(WAYS_FOR_A_GUESS) {
        if verdict_on(MAGIC, runner, way)?.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

fn verdict_on(
    case: &CheckerCase,
    runner: &Runner,
    way: &CheckerWay,
) -> Result<Option<bool>, Trouble> {
    let response = runner.run(way.invocation(case, runner.request))?;
    Ok(verdict_in(&response))
}

fn insight(runner: &Runner, way: &CheckerWay) -> Result<Insight, Trouble> {
    let response = runner.run(way.invocation(MAGIC, runner.request))?;
    match verdict_in(&response) {
        Some(true) => {}
        Some(false) => return Ok(Insight::CallsMagicWrong),
        None => {
            let is_about_input = response.wanted_more_input()
                || response.exception_kind() == Some(ExceptionKind::OtherInputWanted);
            let ended_badly = response.bad_ending(runner.request.timeout).is_some();
            let has_a_fault = ended_badly && !is_about_input;
            return Ok(if has_a_fault {
                Insight::Fault
            } else {
                Insight::Nothing
            });
        }
    }
    for wrong in [MIDDLE_LINES, &ALL_LINES_WRONG] {
        if verdict_on(wrong, runner, way)? == Some(false) {
            return Ok(Insight::TellsThemApart);
        }
    }
    Ok(Insight::CallsAllMagic)
}

/// A program that is busy has read its input, and would take as long again in each other way.
fn is_busy(runner: &Runner, way: &CheckerWay) -> Result<bool, Trouble> {
    let response = runner.run(way.invocation(MAGIC, runner.request))?;
    Ok(matches!(response.ending, Ending::Timeout | Ending::Flood))
}

/// The likeliest first. There is always one.
fn ways_to_try(runner: &Runner, menu: &MenuPath) -> Vec<CheckerWay> {
    let deliveries = deliveries(runner);
    let mut ways = Vec::new();
    for (shapes, rank) in ROUNDS {
        for &(order, size_lines) in shapes {
            for delivery in &deliveries {
                let spacing = match delivery {
                    Delivery::Typed => TYPED_SPACINGS[rank],
                    _ => FILE_SPACINGS[rank],
                };
                ways.push(CheckerWay {
                    delivery: delivery.clone(),
                    layout: SquareLayout {
                        order,
                        size_lines,
                        spacing,
                    },
                    menu: menu.clone(),
                    gives_verdicts: false,
                });
            }
        }
    }
    ways.truncate(MOST_WAYS);
    ways
}

/// The ways through the menu that it shows when it is driven in the `first` way, if it shows one.
fn ways_through_its_menu(runner: &Runner, first: &CheckerWay) -> Result<Vec<CheckerWay>, Trouble> {
    let mut ways = Vec::new();
    if runner.request.input.is_some() || insight(runner, first)? == Insight::TellsThemApart {
        return Ok(ways);
    }
    let response = runner.run(first.invocation(MAGIC, runner.request))?;
    for path in paths_to_a_check(response.own_text()) {
        ways.extend(ways_to_try(runner, &path));
    }
    Ok(ways)
}

/// Those that the options or the source allow.
fn deliveries(runner: &Runner) -> Vec<Delivery> {
    let request = runner.request;
    if request
        .input
        .as_ref()
        .is_some_and(|input| input.contains(NUMBERS))
    {
        return vec![Delivery::Typed];
    }
    let names_the_file = request
        .arguments
        .iter()
        .flatten()
        .any(|word| word.contains(FILE));
    if names_the_file || request.command.is_some() {
        return vec![Delivery::Argument];
    }

    let mut deliveries = Vec::new();
    if runner.may_read_arguments() {
        deliveries.push(Delivery::Argument);
    }
    let fixed_names = runner
        .project
        .map_or(Vec::new(), Project::opened_file_names);
    if !fixed_names.is_empty() {
        deliveries.push(Delivery::FixedName(fixed_names));
    }
    match &request.input {
        // What is typed is settled, and `{file}` in it names the same file as the argument does.
        Some(input) if input.contains(FILE) => return vec![Delivery::Argument],
        Some(_) => {}
        None if runner.may_read_keyboard() => {
            if runner.project.is_none_or(Project::opens_files) {
                deliveries.push(Delivery::AskedName);
            }
            deliveries.push(Delivery::Typed);
        }
        None => {}
    }
    if deliveries.is_empty() {
        deliveries.push(Delivery::Argument);
    }
    deliveries
}
