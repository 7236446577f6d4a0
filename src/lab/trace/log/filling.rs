//! Finding the square among a run's arrays, and the numbers that are put into it.
//!
//! The square is the array whose writes count up.

use std::collections::BTreeMap;

use super::event::{Moment, UsedIndex};
use super::timeline::RunTimeline;
use crate::method::Siamese;
use crate::square::Place;

/// A walk that starts a little wrong, at 0 or at 2, is still a walk.
const HIGHEST_FIRST_NUMBER: i64 = 2;

/// A number that is put into the square.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Put {
    pub(crate) moment: Moment,
    pub(crate) number: i64,
    pub(crate) place: Place,
}

/// All that a run puts into its square, after clearing it.
pub(crate) struct Filling {
    pub(crate) n: usize,
    /// There is at least one.
    pub(crate) puts: Vec<Put>,
    /// The index of the first row and column. Some programs leave 0 unused.
    pub(crate) first_index: i64,
    /// Whether the square is kept row after row in an array of one dimension.
    pub(crate) is_flat: bool,
    /// See `UsedIndex`.
    container: u64,
}

/// What tells one array of a run from another.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ArrayKey {
    container: u64,
    dimensions: usize,
}

impl Filling {
    pub(crate) fn find(timeline: &RunTimeline, n: usize) -> Option<Self> {
        let mut best: Option<Self> = None;
        for (array, stores) in stores_by_array(timeline, n) {
            let filling = Self::of_stores(timeline, &array, &stores, n);
            let is_outdone = best
                .as_ref()
                .is_some_and(|best| best.is_likelier_than(&filling));
            if filling.is_a_walk() && !is_outdone {
                best = Some(filling);
            }
        }
        best
    }

    /// An array with rows is likelier to be the square than a flat one. Of two of a kind, it is the
    /// one that gets more numbers.
    fn is_likelier_than(&self, other: &Self) -> bool {
        if self.is_flat != other.is_flat {
            return other.is_flat;
        }
        self.puts.len() > other.puts.len()
    }

    /// What one array gets, whether or not that is a walk.
    fn of_stores(timeline: &RunTimeline, array: &ArrayKey, stores: &[Moment], n: usize) -> Self {
        let mut filling = Self {
            n,
            puts: Vec::new(),
            first_index: 0,
            is_flat: array.dimensions == 1,
            container: array.container,
        };
        if filling.counts_from_one(timeline) {
            filling.first_index = 1;
        }
        for (position, &moment) in stores.iter().enumerate() {
            let Some(put) = filling.put_at(timeline, moment) else {
                continue;
            };
            if filling.starts_again_with(put) {
                break;
            }
            let is_clearing = put.number <= 0
                && filling.puts.is_empty()
                && !goes_on_to_one(timeline, &stores[position..]);
            if !is_clearing && !filling.ends_with(put) {
                filling.puts.push(put);
            }
        }
        filling
    }

    fn put_at(&self, timeline: &RunTimeline, store: Moment) -> Option<Put> {
        Some(Put {
            moment: store,
            number: timeline.whole(store)?,
            place: self.place_at(timeline, store)?,
        })
    }

    /// The square is full, and is cleared or filled for a second time.
    fn starts_again_with(&self, put: Put) -> bool {
        put.number <= 1 && self.puts.len() >= self.cells() && self.counts_up()
    }

    /// Whether the last put was of the same number in the same place.
    fn ends_with(&self, put: Put) -> bool {
        let last = self.puts.last();
        last.is_some_and(|last| last.number == put.number && last.place == put.place)
    }

    fn is_a_walk(&self) -> bool {
        let Some(first) = self.puts.first() else {
            return false;
        };
        // A program that forgets `number++` still walks.
        let never_counts = self.puts.iter().all(|put| put.number == first.number);
        first.number <= HIGHEST_FIRST_NUMBER
            && (self.counts_up() || never_counts)
            && !self.goes_row_by_row()
    }

    /// Whether at least half of the numbers are one more than the number before.
    fn counts_up(&self) -> bool {
        let mut counted = 0;
        for pair in self.puts.windows(2) {
            if pair[0].number.checked_add(1) == Some(pair[1].number) {
                counted += 1;
            }
        }
        2 * counted >= self.puts.len()
    }

    /// `square[i][j] = n * i + j + 1` in two loops. That is how a program starts that goes on to
    /// exchange the numbers.
    fn goes_row_by_row(&self) -> bool {
        const FEWEST_TO_TELL: usize = 3;
        let into_the_second_row = self.puts.iter().take(self.n + 1);
        for (position, put) in into_the_second_row.enumerate() {
            if self.flat_index(put.place) != position as i64 {
                return false;
            }
        }
        self.puts.len() >= FEWEST_TO_TELL
    }

    /// A program with `int square[n + 1][n + 1]` that counts from 1 uses index n more often than 0.
    /// To clear or print all of such an array shows nothing either way.
    fn counts_from_one(&self, timeline: &RunTimeline) -> bool {
        if self.is_flat {
            return false;
        }
        let n = self.n as i64;
        let mut signs_of_zero = 0;
        let mut signs_of_one = 0;
        for moment in timeline.moments() {
            if !self.is_cell(timeline, moment) {
                continue;
            }
            for index in timeline.indices(moment) {
                let has_no_room_for_n = index.size == Some(n);
                if index.position == 0 || has_no_room_for_n {
                    signs_of_zero += 1;
                } else if index.position == n {
                    signs_of_one += 1;
                }
            }
        }
        signs_of_one > signs_of_zero
    }

    pub(crate) fn cells(&self) -> usize {
        self.n * self.n
    }

    /// Whether there are as many puts as cells.
    pub(crate) fn is_complete(&self) -> bool {
        self.puts.len() == self.cells()
    }

    pub(crate) fn last_put(&self) -> Put {
        self.puts[self.puts.len() - 1]
    }

    pub(crate) fn last_put_before(&self, moment: Moment) -> Option<Put> {
        self.puts.iter().rfind(|put| put.moment < moment).copied()
    }

    /// Whether the event reads or writes a cell of the square.
    pub(crate) fn is_cell(&self, timeline: &RunTimeline, moment: Moment) -> bool {
        let indices = timeline.indices(moment);
        let dimensions = if self.is_flat { 1 } else { 2 };
        timeline.probe(moment).element().is_some()
            && indices.len() == dimensions
            && self.is_indexed_by(&indices[0])
    }

    /// Whether `index` chooses a row of the square, or a cell of a flat one.
    pub(crate) fn is_indexed_by(&self, index: &UsedIndex) -> bool {
        index.container == self.container
    }

    pub(crate) fn place_at(&self, timeline: &RunTimeline, moment: Moment) -> Option<Place> {
        let n = self.n as i64;
        match timeline.indices(moment) {
            [only] => Some(Place {
                row: only.position.div_euclid(n),
                column: only.position.rem_euclid(n),
            }),
            [row, column] => Some(Place {
                row: row.position.saturating_sub(self.first_index),
                column: column.position.saturating_sub(self.first_index),
            }),
            _ => None,
        }
    }

    /// The indices that the program has for a place.
    pub(crate) fn indices_of(&self, place: Place) -> Vec<i64> {
        if self.is_flat {
            return vec![self.flat_index(place)];
        }
        vec![
            place.row + self.first_index,
            place.column + self.first_index,
        ]
    }

    /// A wrong program's row may be any number at all, so this must not overflow.
    fn flat_index(&self, place: Place) -> i64 {
        let row_start = place.row.wrapping_mul(self.n as i64);
        row_start.wrapping_add(place.column)
    }

    /// `square[0][2]`, as the program would write it.
    pub(crate) fn name_of(&self, timeline: &RunTimeline, place: Place) -> String {
        let mut name = timeline.probe(self.puts[0].moment).name.clone();
        for index in self.indices_of(place) {
            name += &format!("[{index}]");
        }
        name
    }

    /// How many numbers, from 1 on, go where `method` puts them.
    pub(crate) fn right_puts(&self, method: Siamese) -> usize {
        let mut right_puts = 0;
        for (put, placement) in self.puts.iter().zip(method.placements()) {
            if put.number != placement.number as i64 || put.place != Place::of(placement.cell) {
                break;
            }
            right_puts += 1;
        }
        right_puts
    }
}

/// The stores of whole numbers into each array that could hold a square of order `n`.
fn stores_by_array(timeline: &RunTimeline, n: usize) -> BTreeMap<ArrayKey, Vec<Moment>> {
    let mut stores: BTreeMap<ArrayKey, Vec<Moment>> = BTreeMap::new();
    for moment in timeline.moments() {
        let indices = timeline.indices(moment);
        let stores_a_number = timeline.is_store(moment) && timeline.whole(moment).is_some();
        if stores_a_number && may_be_a_cell(indices, n) {
            let array = ArrayKey {
                container: indices[0].container,
                dimensions: indices.len(),
            };
            stores.entry(array).or_default().push(moment);
        }
    }
    stores
}

/// True of `a[i][j]`, and of `a[k]` unless `a` is too short.
fn may_be_a_cell(indices: &[UsedIndex], n: usize) -> bool {
    match indices {
        [only] => only.size.is_none_or(|size| size >= (n * n) as i64),
        [_, _] => true,
        _ => false,
    }
}

/// Whether the first of `stores` is followed by a 1 from the same code. A program that counts from 0
/// does that, and one that clears its square does not.
fn goes_on_to_one(timeline: &RunTimeline, stores: &[Moment]) -> bool {
    let [store, next, ..] = *stores else {
        return false;
    };
    timeline.probe_id(next) == timeline.probe_id(store) && timeline.whole(next) == Some(1)
}
