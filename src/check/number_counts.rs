//! Which of the numbers 1 to n² a square holds, and what it holds in place of the others.
//!
//! A bit for each number says whether it is there, and a sorted list holds the rest. A right square
//! has an empty list, so even a large one takes little memory.

use fixedbitset::FixedBitSet;

use super::row_differences::RowDifferences;
use crate::square::Grid;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NumberCounts {
    /// Bit k − 1 is set if the square holds k.
    present: FixedBitSet,
    /// Every number outside 1 to n², and every further copy of one inside, sorted.
    /// Each stands where a missing number should.
    extras: Vec<i64>,
    /// Kept, because every frame names a few and there may be millions to look through.
    pub(crate) repeated: Selection,
    pub(crate) outside: Selection,
}

/// The smallest few of some numbers, and how many there are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Selection {
    pub(crate) first: Vec<i64>,
    pub(crate) total: usize,
}

impl Selection {
    const SIZE: usize = 5;

    fn of(mut numbers: impl Iterator<Item = i64>) -> Self {
        let first: Vec<i64> = numbers.by_ref().take(Self::SIZE).collect();
        Self {
            total: first.len() + numbers.count(),
            first,
        }
    }
}

impl NumberCounts {
    pub(crate) fn of(actual: &impl Grid) -> Self {
        Self::adding(
            FixedBitSet::with_capacity(actual.order().pow(2)),
            actual.rows(),
        )
    }

    /// A fast path that equals `of`. The expected square must hold every number, so it is enough to
    /// take out its rows that differ and put in the actual ones.
    pub(crate) fn by_differences(
        actual: &impl Grid,
        comparison: &RowDifferences<impl Grid>,
    ) -> Self {
        let rows = &comparison.differing_rows;
        if rows.len() > actual.order() / 2 {
            return Self::of(actual);
        }
        let mut present = FixedBitSet::with_capacity(actual.order().pow(2));
        present.insert_range(..);
        for number in rows.iter().flat_map(|&row| comparison.expected.row(row)) {
            present.remove(number as usize - 1);
        }
        Self::adding(present, rows.iter().map(|&row| actual.row(row)))
    }

    fn adding(mut present: FixedBitSet, rows: impl Iterator<Item = Vec<i64>>) -> Self {
        let cells = present.len() as i64;
        let in_range = |number: i64| (1..=cells).contains(&number);
        let mut extras = Vec::new();
        for row in rows {
            extras.extend(
                row.into_iter()
                    .filter(|&number| !in_range(number) || present.put(number as usize - 1)),
            );
        }
        extras.sort_unstable();

        let groups = || extras.chunk_by(|a, b| a == b);
        let repeated = groups().filter(|copies| copies.len() > 1 || in_range(copies[0]));
        let repeated = Selection::of(repeated.map(|copies| copies[0]));
        let outside = Selection::of(
            groups()
                .map(|copies| copies[0])
                .filter(|&number| !in_range(number)),
        );
        Self {
            present,
            extras,
            repeated,
            outside,
        }
    }

    pub(crate) fn extras(&self) -> &[i64] {
        &self.extras
    }

    pub(crate) fn is_normal(&self) -> bool {
        self.extras.is_empty()
    }

    pub(crate) fn in_range(&self, number: i64) -> bool {
        (1..=self.present.len() as i64).contains(&number)
    }

    /// How many cells hold `number`.
    pub(crate) fn times(&self, number: i64) -> usize {
        let extra = self.extras.partition_point(|&other| other <= number)
            - self.extras.partition_point(|&other| other < number);
        extra + usize::from(self.in_range(number) && self.present[number as usize - 1])
    }

    /// How many characters any of the square's numbers, or any of 1 to n², needs.
    pub(crate) fn widest(&self) -> usize {
        let ends = self
            .extras
            .first()
            .into_iter()
            .chain(self.extras.last())
            .copied();
        ends.chain([self.present.len() as i64])
            .map(|number| number.to_string().len())
            .fold(1, usize::max)
    }

    pub(crate) fn missing(&self) -> Selection {
        let first = self
            .present
            .zeroes()
            .take(Selection::SIZE)
            .map(|bit| bit as i64 + 1)
            .collect();
        Selection {
            first,
            total: self.extras.len(),
        }
    }

    /// How many of the numbers before `number`, which is from 1 to n², are missing.
    pub(crate) fn missing_before(&self, number: u64) -> usize {
        self.present.count_zeroes(..number as usize - 1)
    }
}
