use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::candidates::{Candidate, right_program};
use super::catalogue::Catalogue;
use super::cause::Part;
use super::clues::{Clues, comes_too_late, first_needed_after};
use super::memory::{ArrayLayout, Memory};
use super::observed::ObservedWalk;
use super::slips::{SLIPS, Slip};
use super::trial::{TrialResult, Trials};
use super::{Cause, ReproducedSteps};
use crate::check::NumberCounts;
use crate::method::{MethodName, Orientation, Steps};
use crate::pseudocode::{ArrayWithLog, Machine, ProgramStyle, Purpose, Statement};
use crate::report::{Report, Requirements};
use crate::square::Cell;
use crate::support::testing::{Bug, seeded, siamese, simulate};
use crate::{Square, check};

type Rows = Vec<Vec<i64>>;

/// The rows of a square that is written as `8 1 6/3 5 7/4 9 2`.
fn rows(text: &str) -> Rows {
    let mut rows = Vec::new();
    for row in text.split('/') {
        rows.push(row.split(' ').map(|k| k.parse().unwrap()).collect());
    }
    rows
}

fn simulated(orientation: Orientation, n: usize, bug: Option<Bug>) -> Rows {
    simulate(orientation, n, bug).rows
}

fn with_bug(n: usize, bug: Bug) -> Rows {
    simulated(Orientation::Siamese, n, Some(bug))
}

fn report(rows: &Rows) -> Report {
    check(&Square::from_rows(rows).unwrap())
}

fn report_for_the_usual_method(rows: &Rows) -> Report {
    let required = Requirements {
        method: Some(MethodName::USUAL),
        ..Requirements::default()
    };
    Report::of(&Square::from_rows(rows).unwrap(), required)
}

fn causes(rows: &Rows) -> Vec<Cause> {
    report(rows).all_causes
}

fn sentences(rows: &Rows) -> Vec<String> {
    causes(rows).iter().map(Cause::sentence).collect()
}

#[track_caller]
fn assert_says(rows: &Rows, part: Part, words: &str) {
    let says = |cause: &Cause| cause.part() == part && cause.sentence().contains(words);
    assert!(
        causes(rows).iter().take(3).any(says),
        "{:?}",
        sentences(rows)
    );
}

/// `None` if the program crashes or hangs.
fn printed(program: &[Statement], n: usize, layout: ArrayLayout) -> Option<Rows> {
    let mut memory = Memory::new(n);
    memory.reset(program, layout);
    Machine::new(program, n).run(&mut memory).ok()?;
    Some(memory.printed().chunks(n).map(<[i64]>::to_vec).collect())
}

/// The squares that a candidate prints in the different layouts.
fn all_printed(candidate: &Candidate, n: usize) -> Vec<Rows> {
    let mut squares = Vec::new();
    for layout in ArrayLayout::ALL {
        squares.extend(printed(&candidate.program(), n, layout));
    }
    squares.dedup();
    squares
}

fn all_candidates(orientation: Orientation) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for slip in SLIPS {
        candidates.extend(Candidate::all(slip, orientation));
    }
    candidates
}

#[test]
fn every_style_builds_the_methods_square_in_every_orientation() {
    for orientation in Orientation::ALL {
        for style in ProgramStyle::ALL {
            for n in [1, 3, 5, 9] {
                assert_eq!(
                    printed(right_program(orientation, style), n, ArrayLayout::Roomy),
                    Some(simulated(orientation, n, None)),
                    "{orientation:?} {style:?}"
                );
            }
        }
    }
}

/// The cause that names the slip's fault, for the first of the slip's squares that gets one.
fn cause_that_names(slip: &'static Slip) -> Option<Cause> {
    // Some slips are harmless at order 5, and an unsigned byte is too small only from order 17 on.
    for n in [5, 7, 17] {
        for candidate in Candidate::all(slip, Orientation::Siamese) {
            for square in all_printed(&candidate, n) {
                for cause in report_for_the_usual_method(&square).all_causes {
                    if cause.fault() == Some(slip.fault) {
                        return Some(cause);
                    }
                }
            }
        }
    }
    None
}

/// So no row is dead, and every sentence is whole.
#[test]
fn every_slip_in_the_table_is_named_for_some_square_that_it_prints() {
    for slip in SLIPS {
        let Some(cause) = cause_that_names(slip) else {
            panic!("{slip:?} is never named");
        };
        let text = cause.sentence();
        assert!(!text.contains(['{', '}']), "{text}");
        assert!(!text.contains("  "), "{text}");
        assert!(text.ends_with('.'), "{text}");
    }
}

fn assert_no_candidate_is_ruled_out(slip: &'static Slip, orientation: Orientation, n: usize) {
    let expected = siamese(orientation, n);
    for candidate in Candidate::all(slip, orientation) {
        for rows in all_printed(&candidate, n) {
            let square = Square::from_rows(&rows).unwrap();
            let walk = ObservedWalk::of(&square);
            let clues = Clues::of(&square, expected.order, &NumberCounts::of(&square), &walk);
            let is_allowed = clues.allow(candidate.slip, expected);
            let mut trials = Trials::against(&square, usize::MAX);
            let is_in_time = match trials.run(right_program(orientation, candidate.style), None) {
                TrialResult::RuledOut { after } => !comes_too_late(candidate.slip, after, n),
                // A harmless slip prints the right square, which is never searched.
                TrialResult::Reproduces(_) => continue,
            };
            assert!(is_allowed && is_in_time, "{candidate:?} {rows:?}");
        }
    }
}

#[test]
fn no_slip_is_ruled_out_unseen_for_a_square_that_it_prints() {
    // The other orientations are mirror images of the usual one, so they take turns.
    let others = Orientation::ALL[1..].iter().cycle();
    for (slip, &other) in SLIPS.iter().zip(others) {
        assert_no_candidate_is_ruled_out(slip, Orientation::Siamese, 5);
        assert_no_candidate_is_ruled_out(slip, other, 7);
        assert_no_candidate_is_ruled_out(slip, Orientation::Siamese, 9);
    }
}

/// A head start is sound only if it ends before any statement that the slip could have changed.
#[test]
fn no_right_program_makes_a_move_before_it_is_said_to_be_needed() {
    for style in ProgramStyle::ALL {
        let program = right_program(Orientation::Siamese, style);
        for n in [3, 5, 9] {
            for purpose in [Purpose::BlockedMove, Purpose::CornerMove] {
                let mut memory = Memory::new(n);
                let mut array = ArrayWithLog::new(&mut memory);
                let number = first_needed_after(purpose, n).unwrap() as i64;
                Machine::new(program, n)
                    .run_until(number, &mut array)
                    .unwrap();
                assert!(
                    array
                        .log
                        .iter()
                        .all(|logged| program[logged.index].purpose != purpose)
                );
                assert!(!memory.has_strayed(), "{style:?}");
            }
        }
    }
}

#[test]
fn a_head_start_changes_no_result() {
    let square = Square::from_rows(with_bug(5, Bug::WrapsAtCorner)).unwrap();
    let mut trials = Trials::against(&square, usize::MAX);
    let mut compared = 0;
    for candidate in all_candidates(Orientation::Siamese) {
        let Some(number) = first_needed_after(candidate.slip.purpose, 5) else {
            continue;
        };
        let right = right_program(candidate.orientation, candidate.style);
        let head_start = trials.head_start(right, number).unwrap();
        let program = candidate.program();
        assert_eq!(
            trials.run(&program, Some(&head_start)),
            trials.run(&program, None),
            "{candidate:?}"
        );
        compared += 1;
    }
    assert!(compared > 500);
}

#[test]
fn bugs_of_an_independent_program_get_their_own_sentences() {
    assert_says(
        &with_bug(7, Bug::StartsAt(2, 5)),
        Part::Start,
        "puts 1 in row 3, column 6, not in the middle of the top row, prints exactly",
    );
    assert_says(
        &with_bug(7, Bug::Steps(0, 2)),
        Part::Step,
        "steps 2 right in place of up and right prints exactly",
    );
    assert_says(
        &with_bug(7, Bug::Breaks(-1, 0)),
        Part::Blocked,
        "moves up when it is blocked, in place of down,",
    );
    assert_says(
        &with_bug(7, Bug::BreaksFromBlockedCell),
        Part::Blocked,
        "moves down from the blocked cell, not from the last number,",
    );
    assert_says(
        &with_bug(7, Bug::NeverBreaks),
        Part::Filled,
        "never tests whether the next cell is filled",
    );
    assert_says(
        &with_bug(7, Bug::WrapsAtCorner),
        Part::Corner,
        "of its diagonal step at the corner",
    );
    assert_says(
        &with_bug(7, Bug::Clamps),
        Part::Wrap,
        "stops at the top edge and the right edge in place of wrapping",
    );
    assert_says(
        &with_bug(7, Bug::OneShort),
        Part::Loop,
        "ends its loop one number early",
    );
    assert_says(
        &with_bug(7, Bug::CountsFromZero),
        Part::Loop,
        "every number is one too small",
    );
    let turned = simulated(
        Orientation::BottomDownLeft,
        5,
        Some(Bug::BreaksFromBlockedCell),
    );
    assert_says(&turned, Part::Blocked, "moves up from the blocked cell");
}

#[test]
fn two_slips_that_print_one_square_are_both_named() {
    let square = rows("9 1 5/0 4 8/3 7 0");
    assert_says(
        &square,
        Part::Wrap,
        "A program that wraps to row n in place of n - 1 prints exactly this square.",
    );
    assert_says(
        &square,
        Part::Wrap,
        "tests for the top edge one cell too late",
    );
}

#[test]
fn a_program_with_two_slips_has_neither_called_exact() {
    let mut square = simulated(Orientation::Siamese, 5, Some(Bug::BreaksFromBlockedCell));
    square[0][1] = 0;
    let causes = causes(&square);
    let parts: Vec<Part> = causes.iter().map(Cause::part).collect();
    assert_eq!(parts, [Part::Blocked, Part::Loop]);
    assert!(!causes.iter().any(Cause::is_exact));
}

#[test]
fn even_orders_and_guesses() {
    assert_says(
        &rows("3 1/2 4"),
        Part::Order,
        "No normal magic square of order 2 exists",
    );
    assert_says(
        &simulated(Orientation::Siamese, 6, None),
        Part::Order,
        "works only for odd orders",
    );
    assert_says(
        &rows("32764 1 6/3 4196432 7/4 9 2"),
        Part::Array,
        "A guess: the array is never cleared",
    );
    assert_says(
        &rows("9 4 6/9 4 6/9 4 6"),
        Part::Array,
        "A guess: every row is the same list",
    );
    assert_says(
        &rows("0 1 0/3 0 0/0 0 2"),
        Part::Loop,
        "runs its loop only up to n",
    );
    // No program is tried at this order.
    assert_says(
        &with_bug(103, Bug::OneShort),
        Part::Loop,
        "A guess: the program stops after 10608.",
    );
    assert_says(
        &with_bug(103, Bug::StartsAt(0, 0)),
        Part::Start,
        "A guess: the walk starts in the wrong cell.",
    );
    assert_says(
        &with_bug(103, Bug::Breaks(2, 0)),
        Part::Blocked,
        "A guess: the walk goes wrong when it is first blocked.",
    );
    assert_says(
        &with_bug(103, Bug::Steps(0, 2)),
        Part::Step,
        "A guess: most steps go 2 right",
    );
    assert_says(
        &with_bug(103, Bug::NeverBreaks),
        Part::Filled,
        "A guess: the walk goes round and round",
    );
    assert!(causes(&rows("8 1 6/3 5 7/4 99 2")).is_empty());
}

#[test]
fn a_square_that_never_had_1_is_not_told_that_it_was_overwritten() {
    let from_two = rows("9 2 7/4 6 8/5 10 3");
    let from_four = rows("11 4 9/6 8 10/7 12 5");
    let doubled = rows("16 2 12/6 10 14/8 18 4");
    let from_two_and_not_magic = rows("9 2 7/4 6 8/10 5 3");
    for square in [&from_two, &from_four, &doubled, &from_two_and_not_magic] {
        let mistake = report_for_the_usual_method(square).mistake.unwrap();
        assert_eq!(mistake.expected.number, 1, "{square:?}");
        assert_eq!(mistake.unconfirmed, 0, "{square:?}");
    }
    assert_eq!(
        report(&from_two).mistake.unwrap().sentence(),
        "In the Siamese method, 1 belongs in row 1, column 2, in the middle of the top row; it is \
         missing, and 2 is in its place."
    );
}

#[test]
fn a_file_of_many_squares_gets_the_causes_that_each_would_get_alone() {
    let square = simulated(Orientation::TopUpLeft, 5, Some(Bug::Breaks(0, 1)));
    let alone = sentences(&square);
    assert!(!alone.is_empty());
    while Catalogue::for_search(5).is_none() {}
    assert_eq!(sentences(&square), alone);
}

#[test]
fn random_arrangements_almost_never_get_a_cause() {
    let mut runner = TestRunner::new(seeded(1));
    // The smaller the square, the likelier it is to fit a program by chance.
    for (n, squares) in [(5, 300), (6, 30), (7, 10), (9, 10)] {
        let in_order: Vec<i64> = (1..=n * n).collect();
        let shuffles = Just(in_order).prop_shuffle();
        let mut with_a_cause = 0;
        for _ in 0..squares {
            let numbers = shuffles.new_tree(&mut runner).unwrap().current();
            let square = Square::from_rows(numbers.chunks(n as usize)).unwrap();
            if !check(&square).all_causes.is_empty() {
                with_a_cause += 1;
            }
        }
        assert!(100 * with_a_cause < squares, "order {n}");
    }
}

/// What the replay of a cause shows after its last step.
fn replayed(cause: &Cause, n: usize) -> Rows {
    let trace = ReproducedSteps::of(cause.reproduction().unwrap(), n).unwrap();
    let mut rows = vec![vec![0; n]; n];
    for (row, numbers) in rows.iter_mut().enumerate() {
        for (column, number) in numbers.iter_mut().enumerate() {
            if let Some(entry) = trace.entry(Cell::new(row, column), trace.last_step()) {
                *number = entry.number;
            }
        }
    }
    rows
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn every_exact_cause_prints_the_square(
        orientation in prop::sample::select(&Orientation::ALL),
        n in prop::sample::select(&[3usize, 5, 7, 9]),
        layout in prop::sample::select(&ArrayLayout::ALL),
        pick: prop::sample::Index,
    ) {
        let candidates = all_candidates(orientation);
        let Some(square) = printed(&pick.get(&candidates).program(), n, layout) else {
            return Ok(());
        };
        let report = report(&square);
        let is_one_number = report.one_number_warning().is_some();
        let needs_no_cause = report.is_magic() && (report.is_normal() || is_one_number);
        let has_exact_cause = report.all_causes.first().is_some_and(Cause::is_exact);
        prop_assert_eq!(has_exact_cause, !needs_no_cause);
        for cause in &report.all_causes {
            prop_assert_eq!(&replayed(cause, n), &square);
        }
    }
}
