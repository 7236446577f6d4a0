use proptest::prelude::*;

use super::candidates::Family;
use super::memory::Layout;
use super::slips::SLIPS;
use super::trial::Trials;
use super::*;
use crate::method::Steps;
use crate::pseudocode::ProgramStyle;
use crate::report::{Report, Requirements};
use crate::support::testing::{Bug, seeded, simulate};
use crate::{Square, check};

fn rows(text: &str) -> Vec<Vec<i64>> {
    text.split('/')
        .map(|row| row.split(' ').map(|k| k.parse().unwrap()).collect())
        .collect()
}

fn causes(rows: &[Vec<i64>]) -> Vec<Cause> {
    check(&Square::from_rows(rows).unwrap()).all_causes
}

#[track_caller]
fn assert_says(rows: &[Vec<i64>], part: Part, words: &str) {
    let causes = causes(rows);
    let says = |cause: &Cause| cause.part == part && cause.text.contains(words);
    assert!(
        causes.iter().take(3).any(says),
        "{:?}",
        causes.iter().map(|cause| &cause.text).collect::<Vec<_>>()
    );
}

fn printed(
    program: &crate::pseudocode::Program,
    n: usize,
    layout: Layout,
) -> Option<Vec<Vec<i64>>> {
    let mut trials = Trials::of_order(n, usize::MAX);
    trials.run(program, layout).ok()?;
    Some(trials.memory.rows().map(<[i64]>::to_vec).collect())
}

#[test]
fn every_shape_builds_the_methods_square_in_every_orientation() {
    for (method, shape) in Orientation::ALL
        .into_iter()
        .flat_map(|method| ProgramStyle::ALL.map(|shape| (method, shape)))
    {
        for n in [1, 3, 5, 9] {
            let program = Family::of(method).right(shape);
            assert_eq!(
                printed(program, n, Layout::Roomy),
                Some(simulate(method, n, None).0),
                "{method:?} {shape:?}"
            );
        }
    }
}

/// So no row is dead, and every sentence is whole.
#[test]
fn every_slip_in_the_table_is_named_for_some_square_that_it_prints() {
    let family = Family::of(Orientation::Siamese);
    for slip in SLIPS {
        let is_named = |rows: Vec<Vec<i64>>| {
            let is_this = |cause: &Cause| {
                cause
                    .reproduction
                    .as_ref()
                    .is_some_and(|found| found.slips[0].slip.does == slip.does)
            };
            let required = Requirements {
                method: Some(crate::method::MethodName::USUAL),
                ..Requirements::default()
            };
            Report::of(&Square::from_rows(rows).unwrap(), required)
                .all_causes
                .into_iter()
                .find(is_this)
        };
        let candidates = || {
            family
                .candidates
                .iter()
                .filter(|candidate| std::ptr::eq(candidate.slip, slip))
        };
        let named = [7, 17].into_iter().find_map(|n| {
            let outputs = candidates().flat_map(|candidate| {
                Layout::ALL.map(|layout| {
                    printed(&family.slipped(candidate.shape, &[candidate]), n, layout)
                })
            });
            outputs.flatten().find_map(is_named)
        });
        let text = named.unwrap_or_else(|| panic!("{slip:?}")).text;
        assert!(
            !text.contains(['{', '}']) && !text.contains("  ") && text.ends_with('.'),
            "{text}"
        );
    }
}

#[test]
fn bugs_of_an_independent_program_get_their_own_sentences() {
    let with = |bug| simulate(Orientation::Siamese, 7, Some(bug)).0;
    assert_says(
        &with(Bug::StartsAt(2, 5)),
        Part::Start,
        "puts 1 in row 3, column 6, not in the middle of the top row, prints exactly",
    );
    assert_says(
        &with(Bug::Steps(0, 2)),
        Part::Step,
        "steps 2 right in place of up and right prints exactly",
    );
    assert_says(
        &with(Bug::Breaks(-1, 0)),
        Part::Blocked,
        "moves up when it is blocked, in place of down,",
    );
    assert_says(
        &with(Bug::BreaksFromBlockedCell),
        Part::Blocked,
        "moves down from the blocked cell, not from the last number,",
    );
    assert_says(
        &with(Bug::NeverBreaks),
        Part::Filled,
        "never tests whether the next cell is filled",
    );
    assert_says(
        &with(Bug::WrapsAtCorner),
        Part::Corner,
        "of its diagonal step at the corner",
    );
    assert_says(
        &with(Bug::Clamps),
        Part::Wrap,
        "stops at the top edge and the right edge in place of wrapping",
    );
    assert_says(
        &with(Bug::OneShort),
        Part::Loop,
        "ends its loop one number early",
    );
    assert_says(
        &with(Bug::CountsFromZero),
        Part::Loop,
        "every number is one too small",
    );
    let turned = simulate(
        Orientation::BottomDownLeft,
        5,
        Some(Bug::BreaksFromBlockedCell),
    )
    .0;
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
    let mut square = simulate(Orientation::Siamese, 5, Some(Bug::BreaksFromBlockedCell)).0;
    square[0][1] = 0;
    let found: Vec<(Part, bool)> = causes(&square)
        .iter()
        .map(|cause| (cause.part, cause.is_exact))
        .collect();
    assert_eq!(found, [(Part::Blocked, false), (Part::Loop, false)]);
}

#[test]
fn even_orders_and_guesses() {
    assert_says(
        &rows("3 1/2 4"),
        Part::Order,
        "No normal magic square of order 2 exists",
    );
    assert_says(
        &simulate(Orientation::Siamese, 6, None).0,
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
    let large = |bug| simulate(Orientation::Siamese, 103, Some(bug)).0;
    assert_says(
        &large(Bug::OneShort),
        Part::Loop,
        "A guess: the program stops after 10608.",
    );
    assert_says(
        &large(Bug::StartsAt(0, 0)),
        Part::Start,
        "A guess: the walk starts in the wrong cell.",
    );
    assert_says(
        &large(Bug::Breaks(2, 0)),
        Part::Blocked,
        "A guess: the walk goes wrong when it is first blocked.",
    );
    assert_says(
        &large(Bug::Steps(0, 2)),
        Part::Step,
        "A guess: most steps go 2 right",
    );
    assert_says(
        &large(Bug::NeverBreaks),
        Part::Filled,
        "A guess: the walk goes round and round",
    );
    assert!(causes(&rows("8 1 6/3 5 7/4 99 2")).is_empty());
}

#[test]
fn a_file_of_many_squares_gets_the_causes_that_each_would_get_alone() {
    let square = simulate(Orientation::TopUpLeft, 13, Some(Bug::Breaks(0, 1))).0;
    let texts = || {
        causes(&square)
            .into_iter()
            .map(|cause| cause.text)
            .collect::<Vec<_>>()
    };
    let first = texts();
    assert!(!first.is_empty() && (0..14).all(|_| texts() == first));
}

#[test]
fn random_arrangements_almost_never_get_a_cause() {
    use proptest::strategy::ValueTree;
    let mut runner = proptest::test_runner::TestRunner::new(seeded(1));
    for n in [5, 6, 7, 9] {
        let shuffles = Just((1..=n * n).collect::<Vec<i64>>()).prop_shuffle();
        let mut has_cause = || {
            let numbers = shuffles.new_tree(&mut runner).unwrap().current();
            !check(&Square::from_rows(numbers.chunks(n as usize)).unwrap())
                .all_causes
                .is_empty()
        };
        assert!((0..1000).filter(|_| has_cause()).count() < 10, "order {n}");
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    /// The cause's program is run again from nothing, by the recorder that the replay uses.
    #[test]
    fn every_exact_cause_prints_the_square(method in 0..8usize, half in 1..5usize, pick: usize, layout in 0..3usize) {
        let (method, n) = (Orientation::ALL[method], 2 * half + 1);
        let family = Family::of(method);
        let candidate = &family.candidates[pick % family.candidates.len()];
        let Some(square) = printed(&family.slipped(candidate.shape, &[candidate]), n, Layout::ALL[layout]) else { return Ok(()) };
        let report = check(&Square::from_rows(&square).unwrap());
        let is_plain_to_see = report.is_magic() && (report.is_normal() || report.one_number_warning().is_some());
        prop_assert_eq!(report.all_causes.first().is_some_and(|cause| cause.is_exact), !is_plain_to_see);
        for cause in report.all_causes {
            let trace = Trace::of(&cause.reproduction.unwrap(), n).unwrap();
            let number = |row, column| trace.entry(Cell::new(row, column), trace.last_step()).map_or(0, |entry| entry.number);
            let again: Vec<Vec<i64>> = (0..n).map(|row| (0..n).map(|column| number(row, column)).collect()).collect();
            prop_assert_eq!(&again, &square);
        }
    }
}
