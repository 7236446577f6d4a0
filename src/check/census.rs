//! Which of the numbers 1 to n² a square holds, and what it holds in place of the others.

use fixedbitset::FixedBitSet;

use crate::square::Grid;

#[derive(Clone, Debug)]
pub(crate) struct Census {
    /// Bit k − 1 is set if the square holds k.
    present: FixedBitSet,
    /// Every number outside 1 to n², and every further copy of one inside, sorted.
    /// Each stands where a missing number should.
    extras: Vec<i64>,
}

impl Census {
    pub(super) fn of(grid: &impl Grid) -> Self {
        let cells = grid.order().pow(2);
        let mut present = FixedBitSet::with_capacity(cells);
        let mut extras = Vec::new();
        for row in grid.rows() {
            for number in row {
                // Zero and negative numbers wrap round to huge ones, so one test covers both ends.
                let bit = (number as u64).wrapping_sub(1);
                if bit >= cells as u64 || present.put(bit as usize) {
                    extras.push(number);
                }
            }
        }
        extras.sort_unstable();
        Self { present, extras }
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

    pub(super) fn missing(&self) -> impl Iterator<Item = u64> {
        self.present.zeroes().map(|bit| bit as u64 + 1)
    }

    pub(super) fn missing_count(&self) -> usize {
        self.extras.len()
    }

    /// Each number that appears more than once, and how often.
    pub(super) fn repeated(&self) -> impl Iterator<Item = (i64, usize)> + Clone {
        let times = |copies: &[i64]| copies.len() + usize::from(self.in_range(copies[0]));
        let groups = self.extras.chunk_by(|a, b| a == b);
        groups.map(move |copies| (copies[0], times(copies))).filter(|&(_, times)| times > 1)
    }

    /// The different numbers that are not from 1 to n².
    pub(super) fn outside(&self) -> impl Iterator<Item = i64> + Clone {
        let different = self.extras.chunk_by(|a, b| a == b).map(|copies| copies[0]);
        different.filter(|&number| !self.in_range(number))
    }
}
