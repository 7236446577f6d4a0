//! Reports on chosen squares. `properties` tries generated ones.

mod properties;

use super::*;
use crate::check::{NumberCounts, Sums};
use crate::square::Cell;
use crate::support::testing::{Bug, named, siamese, simulate};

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
