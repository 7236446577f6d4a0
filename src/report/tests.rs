use proptest::prelude::*;

use super::*;
use crate::check::{NumberCounts, RowDifferences, Sums};
use crate::square::Cell;
use crate::support::testing::{Bug, named, seeded, siamese, simulate};

fn square(text: &str) -> Square {
    let row = |row: &str| {
        row.split(' ')
            .map(|k| k.parse().unwrap())
            .collect::<Vec<i64>>()
    };
    Square::from_rows(text.split('/').map(row)).unwrap()
}

fn against(orientation: Orientation, rows: &[Vec<i64>]) -> Report {
    Report::of(
        &Square::from_rows(rows).unwrap(),
        Requirements {
            method: Some(MethodName::Siamese(orientation)),
            ..Requirements::default()
        },
    )
}

#[test]
fn the_odd_line_out_is_blamed_even_when_it_is_the_first() {
    assert_eq!(
        check(&square("9 1 6/3 5 7/4 9 2")).reasons(),
        [
            "row 1 has sum 16, but the other rows have sum 15",
            "column 1 has sum 16, but the other columns have sum 15",
            "the forward diagonal has sum 16, but the backward diagonal has sum 15",
        ]
    );
}

#[test]
fn each_reason_is_true_as_written() {
    let first = |text| check(&square(text)).reasons().remove(0);
    assert_eq!(
        first("1 0 0/0 0 1/0 1 0"),
        "the forward diagonal has sum 1, but the backward diagonal has sum 0"
    );
    assert_eq!(
        first("0 1 0 0/1 0 0 0/0 0 0 1/0 0 1 0"),
        "the forward diagonal has sum 0, but row 1 has sum 1"
    );
    assert_eq!(
        first("17 24 1 8 15/23 0 7 14 6/4 6 13 20 12/10 12 19 21 0/11 18 15 2 9"),
        "row 2 has sum 50, but every line should have sum 65"
    );
    assert_eq!(
        first("1 2/3 4"),
        "row 1 has sum 3, but every line should have sum 5"
    );
    assert_eq!(
        first("1 20 300/4000 50000 6/70 800 9"),
        "row 2 has sum 54006, but row 1 has sum 321"
    );
    assert_eq!(
        first("16 3 2 13/10 5 11 8/9 6 7 12/4 15 14 1"),
        "column 1 has sum 39, but most of the other columns have sum 34"
    );
}

#[test]
fn at_most_ten_reasons_are_given() {
    let counting =
        Square::from_rows((0..8).map(|row| (1..=8).map(|k| row * 8 + k).collect::<Vec<_>>()));
    let reasons = check(&counting.unwrap()).reasons();
    assert_eq!((reasons.len(), &*reasons[10]), (11, "and 6 more reasons"));
}

#[test]
fn sums_are_exact_past_64_bits() {
    let report = check(&Square::from_rows([[i64::MAX; 3]; 3]).unwrap());
    assert_eq!(report.constant(), Some(27_670_116_110_564_327_421));
    assert!(
        !check(&Square::from_rows([[i64::MAX, i64::MAX, 2], [0; 3], [0; 3]]).unwrap()).is_magic()
    );
}

#[test]
fn the_verdict_says_how_a_square_is_not_normal() {
    assert_eq!(
        check(&square("5 5 5/5 5 5/5 5 5")).headline(),
        [
            "This is a magic square by its sums (every line has sum 15), but not a normal one: \
          5 appears 9 times; 1, 2, 3, 4, 6 and 3 more are missing."
        ]
    );
}

#[test]
fn properties() {
    let names = |text| {
        check(&square(text))
            .verdict
            .properties
            .iter()
            .map(|property| property.name())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        names("16 3 2 13/5 10 11 8/9 6 7 12/4 15 14 1"),
        ["associative"]
    );
    assert_eq!(
        names("7 12 1 14/2 13 8 11/16 3 10 5/9 6 15 4"),
        ["pandiagonal", "most-perfect"]
    );
    assert_eq!(
        names("1 7 13 19 25/14 20 21 2 8/22 3 9 15 16/10 11 17 23 4/18 24 5 6 12"),
        ["pandiagonal"]
    );
    assert_eq!(names("3 5 7/8 1 6/4 9 2"), ["semi-magic"]);
    assert_eq!(names("1 2 3/4 5 6/7 8 9"), [""; 0]);
}

#[test]
fn a_right_square_is_named_and_passes_only_as_its_own_orientation() {
    for orientation in Orientation::ALL {
        let rows = simulate(orientation, 7, None).rows;
        assert_eq!(
            check(&Square::from_rows(&rows).unwrap()).method(),
            Some(orientation)
        );
        assert!(against(orientation, &rows).passes());
        assert!(against(orientation.next(), &rows).reasons()[0].contains(orientation.name()));
        assert!(against(orientation, &[vec![1]]).passes());
    }
}

#[test]
fn the_target_is_the_formula_unless_most_lines_agree_on_another_sum() {
    let target = |text| check(&square(text)).target;
    assert_eq!(target("1 14 14 4/11 7 6 9/8 10 10 5/13 2 3 16"), 33);
    assert_eq!(target("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 0"), 34);
    assert_eq!(target("80 10 60/30 50 70/40 90 21"), 150);
    let normal = Requirements {
        normal: true,
        ..Requirements::default()
    };
    assert_eq!(
        Report::of(&square("80 10 60/30 50 70/40 90 21"), normal).target,
        15
    );
}

#[test]
fn no_advice_makes_a_square_worse_and_one_number_is_called_wrong() {
    assert_eq!(check(&square("0 1 0/0 0 0/0 0 0")).fix, None);
    assert_eq!(check(&square("5 5 5/5 5 5/5 5 4")).fix, None);
    assert!(
        check(&square("0 0 0/0 0 0/0 0 0")).facts()[0]
            .starts_with("Every cell holds 0, so the program is likely wrong")
    );
}

fn built(method: MethodName, n: usize) -> Vec<Vec<i64>> {
    method.at(n).unwrap().rows().collect()
}

#[test]
fn other_methods_are_named_also_when_turned_or_mistyped() {
    for (method, n) in [
        (named("bachet"), 5),
        (named("knight"), 7),
        (named("doubly-even"), 8),
        (named("strachey"), 18),
    ] {
        let mut rows = built(method, n);
        let title = method.title();
        let report = |rows: &[Vec<i64>]| check(&Square::from_rows(rows).unwrap());
        assert_eq!(report(&rows).exact_method(), Some(method));
        rows.reverse();
        assert_eq!(
            report(&rows).method_fact().unwrap(),
            format!("It is the square of the {title} method, turned or mirrored.")
        );
        assert_eq!(report(&rows).exact_method(), None);
        rows.reverse();
        rows[1][2] += 1;
        let report = report(&rows);
        assert!(report.mistake.is_none() && report.causes().is_empty() && report.fix.is_some());
        let start = format!(
            "It differs in 1 cell from the square of the {title} method. \
             The difference is that row 2, column 3"
        );
        assert!(report.method_fact().unwrap().starts_with(&start));
    }
}

#[test]
fn wrong_exchanges_are_listed() {
    let cause = |exchanges: &[(usize, usize)]| {
        let mut rows = built(named("strachey"), 6);
        for &(row, column) in exchanges {
            (rows[row][column], rows[row + 3][column]) = (rows[row + 3][column], rows[row][column]);
        }
        check(&Square::from_rows(rows).unwrap()).causes()[0].sentence()
    };
    assert!(cause(&[(1, 0), (1, 1)]).contains(
        "Missing exchanges: (row 2, column 2). Extra exchanges: (row 2, column 1). \
         The middle row is not shifted."
    ));
    assert!(
        cause(&[(0, 5), (1, 5), (2, 5)])
            .contains("Extra exchanges: all of column 6. There is one right column too many.")
    );
    let mut rows = built(named("doubly-even"), 4);
    rows[0][3] = 4;
    assert!(
        check(&Square::from_rows(rows).unwrap()).causes()[0]
            .sentence()
            .contains("Missing complements: (row 1, column 4).")
    );
}

#[test]
fn only_a_grid_printed_after_each_step_is_in_progress() {
    let stages = |text: &str| -> Vec<bool> {
        let text = text.replace('/', "\n");
        checked_squares(text.as_bytes(), Requirements::default())
            .map(|checked| checked.unwrap().is_in_progress)
            .collect()
    };
    assert_eq!(
        stages("0 1 0/0 0 0/0 0 0//0 1 0/0 0 0/0 0 2//0 1 0/3 0 0/0 0 2"),
        [true, true, false]
    );
    assert_eq!(
        stages("8 1 6/3 5 7/4 0 2//8 1 6/3 5 7/4 9 2"),
        [false, false]
    );
    assert_eq!(
        stages("0 1 0/0 0 0/0 0 0//0 1 0/0 0 0/0 0 0"),
        [false, false]
    );
}

/// What a report would blame, without its search for a cause, which takes far longer.
fn first_mistake(orientation: Orientation, rows: &[Vec<i64>]) -> Option<Mistake> {
    let square = Square::from_rows(rows).unwrap();
    let differences = RowDifferences::of(&square, siamese(orientation, rows.len()));
    Mistake::find(&square, &differences, &NumberCounts::of(&square))
}

/// One bug at a time, of each kind, in every orientation at several orders.
#[test]
fn injected_bugs_are_never_blamed_on_an_earlier_number() {
    use proptest::strategy::ValueTree;
    let mut runner = proptest::test_runner::TestRunner::new(seeded(1));
    let mut squares = 0;
    let mut named_exactly = 0;
    for (orientation, n) in Orientation::ALL
        .into_iter()
        .flat_map(|orientation| [3, 5, 7, 9, 11, 15].map(|n| (orientation, n)))
    {
        let right = simulate(orientation, n, None);
        for _ in 0..3 {
            let choices = (
                0..n as i64,
                0..n as i64,
                [-1..=1i64, -1..=1, -1..=1, -1..=1],
            );
            let (row, column, [a, b, c, d]) = choices.new_tree(&mut runner).unwrap().current();
            let bugs = [
                Bug::StartsAt(row, column),
                Bug::Steps(a, b),
                Bug::Breaks(c, d),
                Bug::BreaksFromBlockedCell,
                Bug::NeverBreaks,
                Bug::WrapsAtCorner,
                Bug::Clamps,
                Bug::OneShort,
                Bug::CountsFromZero,
                Bug::Transposes,
            ];
            for bug in bugs {
                let faulty = simulate(orientation, n, Some(bug));
                let mistake = first_mistake(orientation, &faulty.rows);
                assert_eq!(mistake.is_none(), faulty.rows == right.rows);
                let Some(mistake) = mistake else { continue };
                let pairs = faulty.cells.iter().zip(&right.cells);
                let correct = pairs.take_while(|(a, b)| a == b).count() as u64;
                let truth = if bug == Bug::CountsFromZero {
                    1
                } else {
                    correct + 1
                };
                let blamed = mistake.expected.number;
                assert!(blamed >= truth, "{bug:?} {orientation:?} {n}");
                assert!(
                    blamed == truth || mistake.unconfirmed > 0,
                    "{bug:?} {orientation:?} {n}"
                );
                squares += 1;
                named_exactly += usize::from(blamed == truth);
            }
        }
    }
    println!("{named_exactly} of {squares} named exactly");
    assert!(squares > 1000 && named_exactly * 10 >= squares * 9);
}

#[test]
fn a_square_that_is_shared_between_threads_gets_the_right_findings() {
    let mut rows: Vec<Vec<i64>> = siamese(Orientation::LeftUpLeft, 501).rows().collect();
    assert_eq!(
        check(&Square::from_rows(&rows).unwrap()).method(),
        Some(Orientation::LeftUpLeft)
    );
    let number = std::mem::replace(&mut rows[400][7], 0);
    let square = Square::from_rows(&rows).unwrap();
    let report = check(&square);
    assert_eq!(
        (&report.verdict.sums, &report.verdict.counts),
        (&Sums::of(&square), &NumberCounts::of(&square))
    );
    assert_eq!(
        report.fix,
        Some(Fix::Change {
            cell: Cell::new(400, 7),
            from: 0,
            to: number
        })
    );
    assert_eq!(report.mistake.unwrap().expected.number, number as u64);
}

fn apply(fix: Fix, square: &Square) -> Square {
    let mut rows: Vec<Vec<i64>> = square.rows().collect();
    for (cell, _, new) in fix.changes() {
        rows[cell.row][cell.column] = new;
    }
    Square::from_rows(rows).unwrap()
}

fn square_of(numbers: &[i64]) -> Square {
    Square::from_rows(numbers.chunks(numbers.len().isqrt())).unwrap()
}

fn is_magic(numbers: &[i64]) -> bool {
    Sums::of(&square_of(numbers)).constant().is_some()
}

/// Tries every swap, and every small number in every cell.
fn can_be_fixed(numbers: &[i64]) -> bool {
    for a in 0..numbers.len() {
        for b in 0..a {
            let mut swapped = numbers.to_vec();
            swapped.swap(a, b);
            if is_magic(&swapped) {
                return true;
            }
        }
        for number in -8..9 {
            let mut changed = numbers.to_vec();
            changed[a] = number;
            if is_magic(&changed) {
                return true;
            }
        }
    }
    false
}

/// Small squares that are mostly 1, so that many are a change or a swap away from magic.
fn nearly_even_numbers() -> impl Strategy<Value = Vec<i64>> {
    (2..5usize).prop_flat_map(|n| {
        let number = prop_oneof![5 => Just(1i64), 1 => 0..3i64];
        prop::collection::vec(number, n * n)
    })
}

/// A right square, in which `cell` holds `typed` in place of `number`.
#[derive(Debug)]
struct Mistyped {
    orientation: Orientation,
    rows: Vec<Vec<i64>>,
    cell: Cell,
    number: i64,
    typed: i64,
}

impl Mistyped {
    fn fix(&self) -> Fix {
        Fix::Change {
            cell: self.cell,
            from: self.typed,
            to: self.number,
        }
    }
}

fn small_odd_order() -> impl Strategy<Value = usize> {
    prop::sample::select(&[5, 7, 9, 11][..])
}

fn mistyped() -> impl Strategy<Value = Mistyped> {
    let orientation = prop::sample::select(&Orientation::ALL[..]);
    let choices = (orientation, small_odd_order(), any::<usize>(), -5..130i64);
    choices.prop_filter_map("a slip of the finger", |(orientation, n, at, typed)| {
        let mut rows = simulate(orientation, n, None).rows;
        let cell = Cell::new(at % n, at / n % n);
        let number = std::mem::replace(&mut rows[cell.row][cell.column], typed);
        // A number in the very cell that blocked it looks like a bug, not a slip.
        if typed == number || typed == number + n as i64 {
            return None;
        }
        Some(Mistyped {
            orientation,
            rows,
            cell,
            number,
            typed,
        })
    })
}

/// The usual square, with two of its cells swapped.
fn swapped() -> impl Strategy<Value = Square> {
    let choices = (small_odd_order(), any::<usize>(), any::<usize>());
    choices.prop_filter_map("two cells", |(n, a, b)| {
        let mut numbers = simulate(Orientation::Siamese, n, None).rows.concat();
        let a = a % numbers.len();
        let b = b % numbers.len();
        if a == b {
            return None;
        }
        numbers.swap(a, b);
        Some(square_of(&numbers))
    })
}

fn fix_for_a_normal_square(square: &Square) -> Option<Fix> {
    let verdict = Report::of_built(square).verdict;
    Fix::find(square, &verdict, magic_constant(verdict.order()))
}

// A whole report searches for a cause, which is slow without optimisation. So these get few cases,
// and the parts of a report that need no search get many, below.
proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn the_report_on_a_mistyped_cell_finds_its_orientation(case in mistyped()) {
        let report = check(&Square::from_rows(&case.rows).unwrap());
        prop_assert_eq!(report.fix, Some(case.fix()));
        let mistake = report.mistake.unwrap();
        prop_assert_eq!(mistake.square.orientation, case.orientation);
        prop_assert_eq!(mistake.expected.cell, case.cell);
    }

    #[test]
    fn a_swap_is_given_no_cause(square in swapped()) {
        let report = check(&square);
        prop_assert!(report.fix.is_some() && report.mistake.is_some());
        prop_assert!(report.causes().is_empty());
    }

    #[test]
    fn a_shuffled_square_is_no_attempt(numbers in Just(Vec::from_iter(1..=81)).prop_shuffle()) {
        prop_assert_eq!(check(&square_of(&numbers)).mistake, None);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_mistyped_cell_is_blamed_and_fixed(case in mistyped()) {
        let square = Square::from_rows(&case.rows).unwrap();
        prop_assert_eq!(fix_for_a_normal_square(&square), Some(case.fix()));
        let mistake = first_mistake(case.orientation, &case.rows).unwrap();
        prop_assert_eq!(mistake.expected.cell, case.cell);
    }

    #[test]
    fn any_swap_is_undone(square in swapped()) {
        let fix = fix_for_a_normal_square(&square).unwrap();
        prop_assert!(Sums::of(&apply(fix, &square)).constant().is_some());
    }

    #[test]
    fn a_fix_is_offered_exactly_when_a_search_finds_one(numbers in nearly_even_numbers()) {
        let square = square_of(&numbers);
        let verdict = Report::of_built(&square).verdict;
        // A change that leaves one number in every cell is not offered.
        if numbers.iter().any(|&number| verdict.counts.times(number) + 1 >= numbers.len()) {
            return Ok(());
        }
        let fix = (-20..20).find_map(|target| Fix::find(&square, &verdict, target));
        prop_assert_eq!(fix.is_some(), can_be_fixed(&numbers) && !is_magic(&numbers));
        prop_assert!(fix.is_none_or(|fix| check(&apply(fix, &square)).is_magic()));
    }
}
