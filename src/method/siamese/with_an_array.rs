//! The Siamese method as a student would write it. Read this file first.
//!
//! The program itself stores no array, so that order 999,999,999 is as quick as order 3. It gets
//! the same numbers from the formulas beside this file, and the test below holds the two equal.

/// The magic square of order `n`, which must be odd.
fn magic_square(n: usize) -> Vec<Vec<usize>> {
    // 0 stands for an empty cell.
    let mut square = vec![vec![0; n]; n];

    // 1 goes in the middle of the top row.
    let mut row = 0;
    let mut column = n / 2;

    for number in 1..=n * n {
        square[row][column] = number;

        // Wrap top: above the top row comes the bottom row.
        let row_above = if row == 0 { n - 1 } else { row - 1 };
        // Wrap right: after the last column comes the first.
        let next_column = if column == n - 1 { 0 } else { column + 1 };

        if square[row_above][next_column] == 0 {
            row = row_above;
            column = next_column;
        } else {
            // Move down: the cell up and to the right is taken.
            row += 1;
        }
    }
    square
}

#[test]
fn the_formulas_give_the_same_square() {
    use super::{Orientation, Siamese};
    use crate::square::{Cell, Order};

    for n in (1..=31).step_by(2) {
        let formulas = Siamese::new(Orientation::Siamese, Order::new(n as i64).unwrap());
        for (row, numbers) in magic_square(n).into_iter().enumerate() {
            for (column, number) in numbers.into_iter().enumerate() {
                assert_eq!(formulas.number_at(Cell::new(row, column)), number as u64);
            }
        }
    }
}
