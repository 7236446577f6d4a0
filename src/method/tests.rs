use proptest::prelude::*;

use super::*;
use crate::square::{Cell, Grid, Line, Offset};
use crate::support::testing::{named, seeded};
use crate::{Square, check};

fn rows(grid: &impl Grid) -> Vec<Vec<i64>> {
    grid.rows().collect()
}

#[test]
fn auto_is_normal_and_magic_at_every_order_but_2() {
    assert!(MethodName::Auto.at(2).is_none());
    for n in (1..=102).filter(|&n| n != 2) {
        let square = MethodName::Auto.at(n).unwrap();
        let report = check(&Square::from_rows(rows(&square)).unwrap());
        assert!(report.is_magic() && report.is_normal(), "order {n}");
        assert_eq!(report.exact_method(), Some(MethodName::Auto.resolved(n)));
        // The fast rows hold what the cells do, from wherever they start.
        let cells = |row| {
            (n / 3..n)
                .map(|column| square.at(Cell::new(row, column)))
                .collect::<Vec<_>>()
        };
        assert!(
            (0..n).all(|row| square.numbers_from(Cell::new(row, n / 3), n - n / 3) == cells(row))
        );
    }
}

#[test]
fn the_smallest_even_squares_are_the_known_ones() {
    assert_eq!(
        rows(&MethodName::Auto.at(4).unwrap())[..2],
        [[16, 2, 3, 13], [5, 11, 10, 8]]
    );
    assert_eq!(
        rows(&MethodName::Auto.at(6).unwrap())[..2],
        [[35, 1, 6, 26, 19, 24], [3, 32, 7, 21, 23, 25]]
    );
}

#[test]
fn the_named_walks_equal_their_formulas_and_the_knight_fails_where_3_divides_the_order() {
    for (method, n) in [named("bachet"), named("knight")]
        .into_iter()
        .flat_map(|method| (1..30).step_by(2).map(move |n| (method, n)))
    {
        let square = rows(&method.at(n).unwrap());
        assert_eq!(
            square,
            rows(&BuiltSquare::try_walk(method.walk(n).unwrap(), None))
        );
        assert_eq!(
            check(&Square::from_rows(square).unwrap()).is_magic(),
            method == named("bachet") || n % 3 > 0
        );
    }
}

#[test]
fn an_even_plan_writes_its_way_to_its_square() {
    for n in [4, 6, 8, 10, 12, 14] {
        let square = MethodName::Auto.at(n).unwrap();
        let (start, mut array) = (
            PartialSquare::new(square.steps().unwrap()),
            vec![vec![0; n]; n],
        );
        for step in 1..=start.steps.last_step() {
            let now = start.at_step(step);
            now.steps
                .written(step)
                .into_iter()
                .for_each(|cell| array[cell.row][cell.column] = now.at(cell));
            assert_eq!(array, rows(&now));
            let complete = Line::all(n)
                .map(|line| now.steps.running(line, step))
                .filter(|line| line.is_complete);
            assert!(
                complete
                    .into_iter()
                    .all(|line| line.sum == crate::square::magic_constant(n))
            );
        }
        assert_eq!(array, rows(&square));
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_walk_agrees_with_a_literal_array(n in 1..10i64, start in (0..9i64, 0..9i64), step in (-3..4i64, -3..4i64), when_blocked in (-3..4i64, -3..4i64)) {
        let (size, offset) = (n as usize, |(down, right)| Offset { down, right });
        let mut at = (start.0 % n, start.1 % n);
        let rules = WalkRules { n: size, start: Cell::new(at.0 as usize, at.1 as usize), step: offset(step), when_blocked: offset(when_blocked) };
        let (walk, mut array) = (PartialSquare::new(BuiltSquare::try_walk(rules, None).steps().unwrap()), vec![vec![0; size]; size]);
        let sums = |array: &Vec<Vec<i64>>| Line::all(size).map(|line| (0..size).map(|i| line.cell(i, size)).map(|c| i128::from(array[c.row][c.column])).sum()).collect::<Vec<i128>>();
        for k in 1.. {
            array[at.0 as usize][at.1 as usize] = k;
            prop_assert_eq!(&rows(&walk.at_step(k as u64)), &array);
            prop_assert_eq!(Line::all(size).map(|line| walk.steps.running(line, k as u64).sum).collect::<Vec<_>>(), sums(&array));
            prop_assert!(walk.steps.listing(k as u64).iter().any(|line| line.values == format!("a[{}][{}]", at.0, at.1)), "the code disagrees");
            let moved = [step, when_blocked].map(|by| ((at.0 + by.0).rem_euclid(n), (at.1 + by.1).rem_euclid(n)));
            match moved.into_iter().find(|cell| array[cell.0 as usize][cell.1 as usize] == 0) {
                Some(free) => at = free,
                None => {
                    prop_assert_eq!(walk.steps.last_step(), k as u64);
                    prop_assert_eq!(walk.steps.explain(k as u64).contains("stuck"), k < n * n);
                    let is_magic = k == n * n && sums(&array).windows(2).all(|pair| pair[0] == pair[1]);
                    prop_assert_eq!(crate::report::Report::of_built(&walk.at_step(k as u64)).passes(), is_magic);
                    break;
                }
            }
        }
    }
}
