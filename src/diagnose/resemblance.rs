//! Whether a square is that of a method other than the Siamese, perhaps turned, or nearly so.
//!
//! A sample of cells picks the method and the turn. Only then is the whole square compared.

use crate::check::RowDifferences;
use crate::method::{BuiltSquare, MethodName, Orientation};
use crate::square::{Cell, Grid};
use crate::support::text::count;

/// So many cells are enough to tell the squares apart.
const SAMPLE: usize = 200;

#[derive(Clone, Debug)]
pub(crate) struct OtherMethodMatch {
    pub(crate) method: MethodName,
    pub(crate) is_turned: bool,
    difference: Option<Difference>,
}

#[derive(Clone, Debug)]
struct Difference {
    cells: usize,
    first: Cell,
    holds: i64,
    should_hold: i64,
}

/// A design in one of the eight ways that a square can be turned or mirrored.
struct Turned {
    design: BuiltSquare,
    turn: Orientation,
}

impl Grid for Turned {
    fn order(&self) -> usize {
        self.design.order()
    }

    fn at(&self, cell: Cell) -> i64 {
        self.design.at(self.turn.turn_back(cell, self.order()))
    }

    fn row(&self, row: usize) -> Vec<i64> {
        if self.turn == Orientation::Siamese {
            self.design.row(row)
        } else {
            self.numbers_from(Cell::new(row, 0), self.order())
        }
    }
}

impl OtherMethodMatch {
    /// The first of the other methods that three quarters of a sample of cells agree with.
    pub(crate) fn find(actual: &impl Grid) -> Option<Self> {
        let n = actual.order();
        let (size, cells) = (SAMPLE.min(n * n), n * n);
        // A stride that is prime to the order visits every row and column alike.
        let stride = if size == cells { 1 } else { 1_000_003 };
        let sample = || {
            (0..size)
                .map(|index| index * stride % cells)
                .map(|index| Cell::new(index / n, index % n))
        };
        let designs = MethodName::OTHERS
            .into_iter()
            .filter_map(|method| Some((method, method.at(n)?)));
        let mut turned = designs.flat_map(|(method, design)| {
            Orientation::ALL.map(|turn| {
                (
                    method,
                    Turned {
                        design: design.clone(),
                        turn,
                    },
                )
            })
        });
        let is_close = |expected: &Turned| {
            sample()
                .filter(|&cell| actual.at(cell) != expected.at(cell))
                .nth(size / 4)
                .is_none()
        };
        turned
            .find(|(_, expected)| is_close(expected))
            .map(|(method, expected)| Self::measure(actual, method, expected))
    }

    /// How the square compares with the very square of `method`, if that can build its order.
    pub(crate) fn to(actual: &impl Grid, method: MethodName) -> Option<Self> {
        let expected = Turned {
            design: method.at(actual.order())?,
            turn: Orientation::Siamese,
        };
        Some(Self::measure(actual, method, expected))
    }

    fn measure(actual: &impl Grid, method: MethodName, expected: Turned) -> Self {
        let RowDifferences {
            expected,
            differing_rows,
        } = RowDifferences::of(actual, expected);
        let mut differing = differing_rows.into_iter().flat_map(|row| {
            let pairs = actual
                .row(row)
                .into_iter()
                .zip(expected.row(row))
                .enumerate();
            pairs
                .filter(|(_, (holds, should_hold))| holds != should_hold)
                .map(move |(column, pair)| (Cell::new(row, column), pair))
        });
        let difference = differing
            .next()
            .map(|(first, (holds, should_hold))| Difference {
                cells: 1 + differing.count(),
                first,
                holds,
                should_hold,
            });
        Self {
            method,
            is_turned: expected.turn != Orientation::Siamese,
            difference,
        }
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.difference.is_none()
    }

    pub(crate) fn sentence(&self) -> String {
        let square = format!(
            "the square of the {} method{}",
            self.method.title(),
            if self.is_turned {
                ", turned or mirrored"
            } else {
                ""
            }
        );
        match &self.difference {
            None if self.is_turned => format!("It is {square}."),
            None => format!("It is exactly {square}."),
            Some(Difference {
                cells,
                first,
                holds,
                should_hold,
            }) => {
                let which = if *cells > 1 { "first " } else { "" };
                format!(
                    "It differs in {} from {square}. The {which}difference is that {first} holds {holds}, not {should_hold}.",
                    count(cells, "cell")
                )
            }
        }
    }
}
