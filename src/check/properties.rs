//! What else is true of a square, for those who study them.

use super::sums::Sums;
use crate::square::{Cell, Grid};
use crate::support::parallel::halves;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Property {
    Associative,
    Pandiagonal,
    MostPerfect,
    SemiMagic,
}

impl Property {
    const ALL: [Self; 4] = [
        Self::Associative,
        Self::Pandiagonal,
        Self::MostPerfect,
        Self::SemiMagic,
    ];

    pub(super) fn of(grid: &impl Grid, sums: &Sums) -> Vec<Self> {
        let holds = |property: &Self| match (property, sums.constant()) {
            (Self::Associative, Some(_)) => is_associative(grid),
            (Self::Pandiagonal, Some(constant)) => is_pandiagonal(grid, constant),
            (Self::MostPerfect, Some(_)) => is_most_perfect(grid),
            (Self::SemiMagic, None) => all_equal(sums.rows.iter().chain(&sums.columns).copied()),
            _ => false,
        };
        Self::ALL.into_iter().filter(holds).collect()
    }

    /// It reads after "that is,".
    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Self::Associative => {
                "any two cells opposite each other through the centre have the same sum"
            }
            Self::Pandiagonal => "the diagonals that wrap round the edges have the magic sum too",
            Self::MostPerfect => {
                "every block of 2 by 2 has the same sum, as has every pair of cells half a diagonal apart"
            }
            Self::SemiMagic => "its rows and columns have one sum, but a diagonal does not",
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Associative => "associative",
            Self::Pandiagonal => "pandiagonal",
            Self::MostPerfect => "most-perfect",
            Self::SemiMagic => "semi-magic",
        }
    }
}

/// Every two cells opposite each other through the centre have the same sum.
fn is_associative(grid: &impl Grid) -> bool {
    let n = grid.order();
    let pair = sum_of(grid, [(0, 0), (n - 1, n - 1)]);
    let row_fits = |row: usize| {
        let opposite = grid.row(n - 1 - row).into_iter().rev();
        grid.row(row)
            .into_iter()
            .zip(opposite)
            .all(|(a, b)| i128::from(a) + i128::from(b) == pair)
    };
    halves(n * n, n.div_ceil(2), |mut rows| rows.all(row_fits)) == [true; 2]
}

/// The diagonals that wrap round the edges have the magic sum too.
fn is_pandiagonal(grid: &impl Grid, constant: i128) -> bool {
    let n = grid.order();
    (0..n).all(|start| {
        sum_of(grid, (0..n).map(|row| (row, start + row))) == constant
            && sum_of(grid, (0..n).map(|row| (row, start + n - row))) == constant
    })
}

/// Every 2×2 block has the same sum, and so has every pair of cells half a diagonal apart.
fn is_most_perfect(grid: &impl Grid) -> bool {
    let n = grid.order();
    let cells = || (0..n).flat_map(|row| (0..n).map(move |column| (row, column)));
    let block =
        |(r, c): (usize, usize)| sum_of(grid, [(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)]);
    let pair = |(r, c): (usize, usize)| sum_of(grid, [(r, c), (r + n / 2, c + n / 2)]);
    n.is_multiple_of(4) && all_equal(cells().map(block)) && all_equal(cells().map(pair))
}

/// The sum of the cells at these rows and columns, which wrap round the edges.
fn sum_of(grid: &impl Grid, places: impl IntoIterator<Item = (usize, usize)>) -> i128 {
    let n = grid.order();
    places
        .into_iter()
        .map(|(row, column)| i128::from(grid.at(Cell::new(row % n, column % n))))
        .sum()
}

fn all_equal(mut sums: impl Iterator<Item = i128>) -> bool {
    let first = sums.next();
    sums.all(|sum| Some(sum) == first)
}
