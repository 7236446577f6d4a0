//! The one checker, for files and for the finished construction.
//!
//! Its findings are data; `words` turns them into sentences.

mod attempt;
mod cause;
mod census;
mod comparison;
mod fix;
mod mistake;
mod properties;
mod reasons;
mod sums;
#[cfg(test)]
mod tests;
mod walk;
mod words;

pub(crate) use fix::Fix;
pub(crate) use mistake::Mistake;

use self::census::Census;
use self::comparison::Comparison;
use self::properties::Property;
use self::sums::Sums;
use crate::method::{Method, Siamese};
use crate::parallel::both;
use crate::square::Order;
use crate::square::{Grid, Line, Square, magic_constant};

/// What a square must be, beyond magic, to pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Requirements {
    pub(crate) normal: bool,
    pub(crate) order: Option<usize>,
    pub(crate) method: Option<Method>,
}

/// Everything that [`check`] found out about a square.
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) required: Requirements,
    pub(crate) sums: Sums,
    /// The sum that every line should have. Kept, since each cell on screen asks for it.
    pub(crate) target: i128,
    pub(crate) census: Census,
    pub(crate) properties: Vec<Property>,
    pub(crate) method: Option<Method>,
    pub(crate) fix: Option<Fix>,
    pub(crate) mistake: Option<Mistake>,
}

/// Checks a square, in time proportional to its number of cells.
pub fn check(square: &Square) -> Report {
    Report::of(square, Requirements::default())
}

impl Report {
    pub(crate) fn of(grid: &impl Grid, required: Requirements) -> Self {
        // The method has nothing to say about a square of even order.
        let closest =
            Order::new(grid.order() as i64).ok().map(|order| attempt::closest(grid, order));
        let count_numbers = || {
            let Some((square, _)) = closest else { return (None, Census::of(grid)) };
            let comparison = Comparison::of(grid, square);
            let census = Census::by_differences(grid, &comparison);
            (Some(comparison), census)
        };
        let (sums, (comparison, census)) =
            both(grid.order().pow(2), || Sums::of(grid), count_numbers);

        let is_magic = sums.constant().is_some();
        let replayed = closest.and_then(|closest| match required.method {
            Some(method) => Some(Siamese::new(method, closest.0.order)),
            None if is_magic && census.is_normal() => None,
            None => attempt::attempted(grid, closest, &census, is_magic),
        });
        let mistake = replayed.and_then(|square| match &comparison {
            Some(made) if made.square == square => Mistake::find(grid, made, &census),
            _ => Mistake::find(grid, &Comparison::of(grid, square), &census),
        });
        // At order 1 the orientations are all one square, and the one asked for is the answer.
        let exact =
            comparison.filter(|made| made.differing_rows.is_empty()).map(|made| made.square);
        let method = replayed.filter(|_| mistake.is_none()).or(exact).map(|square| square.method);
        let (properties, fix) = (Property::of(grid, &sums), Fix::find(grid, &sums));
        let target =
            if census.is_normal() { magic_constant(grid.order()) } else { sums.commonest() };
        Self { required, sums, target, census, properties, method, fix, mistake }
    }

    /// The first mistake of the checked `grid`, taken as an attempt at `square`.
    pub(crate) fn replay(&self, grid: &impl Grid, square: Siamese) -> Option<Mistake> {
        Mistake::find(grid, &Comparison::of(grid, square), &self.census)
    }

    /// Whether all rows, all columns and both diagonals have one sum.
    pub fn is_magic(&self) -> bool {
        self.constant().is_some()
    }

    /// Whether the square holds each of 1 to n² once.
    pub fn is_normal(&self) -> bool {
        self.census.is_normal()
    }

    /// The sum of every line, if the square is magic.
    pub fn constant(&self) -> Option<i128> {
        self.sums.constant()
    }

    /// The orientation of the method whose square this is exactly.
    pub fn method(&self) -> Option<Method> {
        self.method
    }

    pub(crate) fn order(&self) -> usize {
        self.sums.rows.len()
    }

    pub(crate) fn passes(&self) -> bool {
        reasons::of(self).is_empty()
    }

    pub(crate) fn is_wrong(&self, line: Line) -> bool {
        self.sums.line(line) != self.target
    }
}
