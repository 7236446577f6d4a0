//! Finding the square among a run's arrays, and the orientation in which it is being filled.
//!
//! The square is the array whose writes count up.

use std::collections::BTreeMap;

use super::blame::{WrongValue, chain_of};
use super::timeline::{Moment, RunTimeline, UsedIndex};
use crate::method::{Orientation, Siamese};
use crate::square::{Offset, Order, Place};

/// A number that is put into the square.
#[derive(Clone, Copy, Debug)]
pub(super) struct Put {
    pub(super) moment: Moment,
    pub(super) number: i64,
    pub(super) place: Place,
}

/// All that a run puts into its square, after clearing it.
pub(super) struct Filling {
    pub(super) n: usize,
    /// There is at least one.
    pub(super) puts: Vec<Put>,
    /// The index of the first row and column. Some programs leave 0 unused.
    pub(super) first_index: i64,
    /// Whether the square is kept row after row in an array of one dimension.
    pub(super) is_flat: bool,
    /// See `UsedIndex`.
    container: u64,
}

impl Filling {
    pub(super) fn find(timeline: &RunTimeline, n: usize) -> Option<Self> {
        let mut stores_by_array: BTreeMap<(u64, usize), Vec<Moment>> = BTreeMap::new();
        for moment in timeline.moments() {
            let indices = &timeline.events[moment].indices;
            if timeline.is_store(moment)
                && timeline.whole(moment).is_some()
                && may_be_a_cell(indices, n)
            {
                let array = (indices[0].container, indices.len());
                stores_by_array.entry(array).or_default().push(moment);
            }
        }
        let mut fillings = Vec::new();
        for stores in stores_by_array.values() {
            fillings.extend(Self::of_stores(timeline, stores, n));
        }
        fillings
            .into_iter()
            .max_by_key(|filling| (!filling.is_flat, filling.puts.len()))
    }

    /// `None` if they are no walk.
    fn of_stores(timeline: &RunTimeline, stores: &[Moment], n: usize) -> Option<Self> {
        let first_indices = &timeline.events[stores[0]].indices;
        let mut filling = Self {
            n,
            puts: Vec::new(),
            first_index: 0,
            is_flat: first_indices.len() == 1,
            container: first_indices[0].container,
        };
        filling.first_index = filling.likely_first_index(timeline);
        for (position, &moment) in stores.iter().enumerate() {
            let number = timeline.whole(moment)?;
            // A program that counts from 0 goes on to 1 in the same line.
            let counts_on = stores.get(position + 1).is_some_and(|&next| {
                timeline.events[next].probe == timeline.events[moment].probe
                    && timeline.whole(next) == Some(1)
            });
            let is_clearing = number <= 0 && filling.puts.is_empty() && !counts_on;
            let starts_again = number <= 1 && filling.puts.len() >= n * n && filling.counts_up();
            if starts_again {
                break;
            }
            let place = filling.place_at(timeline, moment)?;
            let repeats = |last: &Put| last.number == number && last.place == place;
            if !is_clearing && !filling.puts.last().is_some_and(repeats) {
                filling.puts.push(Put {
                    moment,
                    number,
                    place,
                });
            }
        }
        let first = filling.puts.first()?;
        let is_stuck = filling.puts.iter().all(|put| put.number == first.number);
        let is_a_walk = first.number <= 2 && (filling.counts_up() || is_stuck);
        if is_a_walk && !filling.goes_row_by_row() {
            Some(filling)
        } else {
            None
        }
    }

    fn counts_up(&self) -> bool {
        let pairs = self.puts.windows(2);
        let counted = pairs
            .filter(|pair| pair[1].number - 1 == pair[0].number)
            .count();
        2 * counted >= self.puts.len()
    }

    /// That is how a program starts that goes on to exchange the numbers.
    fn goes_row_by_row(&self) -> bool {
        let n = self.n as i64;
        let is_in_turn =
            |(index, put): (usize, &Put)| put.place.row * n + put.place.column == index as i64;
        self.puts.len() > 2
            && self
                .puts
                .iter()
                .take(self.n + 1)
                .enumerate()
                .all(is_in_turn)
    }

    /// A program that counts from 1 has room for index n, and uses it more often than 0.
    fn likely_first_index(&self, timeline: &RunTimeline) -> i64 {
        let n = self.n as i64;
        let mut lead_of_n = 0;
        for moment in timeline.moments() {
            if self.is_flat || !self.is_cell(timeline, moment) {
                continue;
            }
            for index in &timeline.events[moment].indices {
                if index.position == 0 || index.size == Some(n) {
                    lead_of_n -= 1;
                } else if index.position == n {
                    lead_of_n += 1;
                }
            }
        }
        // Clearing or printing all of an array of n + 1 shows nothing either way.
        i64::from(lead_of_n > 0)
    }

    /// Whether the event reads or writes a cell of the square.
    pub(super) fn is_cell(&self, timeline: &RunTimeline, moment: Moment) -> bool {
        let indices = &timeline.events[moment].indices;
        let dimensions = if self.is_flat { 1 } else { 2 };
        timeline.probe(moment).element().is_some()
            && indices.len() == dimensions
            && indices[0].container == self.container
    }

    pub(super) fn place_at(&self, timeline: &RunTimeline, moment: Moment) -> Option<Place> {
        let n = self.n as i64;
        match timeline.events[moment].indices[..] {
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

    /// `square[0][2]`, as the program would write it.
    pub(super) fn name_of(&self, timeline: &RunTimeline, place: Place) -> String {
        let array = &timeline.probe(self.puts[0].moment).name;
        if self.is_flat {
            return format!("{array}[{}]", place.row * self.n as i64 + place.column);
        }
        let row = place.row + self.first_index;
        let column = place.column + self.first_index;
        format!("{array}[{row}][{column}]")
    }

    /// How many numbers, from 1 on, go where `method` puts them.
    pub(super) fn right_puts(&self, method: Siamese) -> usize {
        let pairs = self.puts.iter().zip(method.placements());
        let right = pairs.take_while(|(put, placement)| {
            put.number == placement.number as i64 && put.place == Place::of(placement.cell)
        });
        right.count()
    }

    /// The orientation that it is most like. `None` at an even order.
    pub(super) fn closest_method(&self, timeline: &RunTimeline) -> Option<Siamese> {
        let order = Order::new(self.n as i64).ok()?;
        let methods = Orientation::ALL.map(|orientation| Siamese::new(orientation, order));
        // Of several that are equally like it, the last is taken, which is to be the usual one.
        methods
            .into_iter()
            .rev()
            .max_by_key(|&method| self.likeness(timeline, method))
    }

    /// A right start alone says little, so the moves are weighed as well.
    fn likeness(&self, timeline: &RunTimeline, method: Siamese) -> usize {
        const START: usize = 3;
        const EACH_MOVE: usize = 2;
        const ALL_OF_THOSE: usize = START + 3 * EACH_MOVE;
        let right_puts = self.right_puts(method);
        let is_first_move_a_jump = self.is_first_move_a_jump(timeline);
        let fewest_that_count = if is_first_move_a_jump { 3 } else { 2 };
        let mut likeness = if right_puts >= fewest_that_count {
            ALL_OF_THOSE * right_puts
        } else {
            0
        };
        if self.puts[0].place == Place::of(method.cell_of(1)) {
            likeness += START;
        }
        let diagonal = method.orientation.diagonal();
        if let Some(step) = self.move_after(1)
            && !is_first_move_a_jump
        {
            likeness += EACH_MOVE * usize::from(step.down == diagonal.down);
            likeness += EACH_MOVE * usize::from(step.right == diagonal.right);
        }
        if self.move_after(self.n) == Some(method.orientation.when_blocked().offset()) {
            likeness += EACH_MOVE;
        }
        likeness
    }

    /// At order 3, `column = 0` looks like a step to the left of the middle. But it is not worked out
    /// from where the walk was, so it says nothing of the orientation.
    fn is_first_move_a_jump(&self, timeline: &RunTimeline) -> bool {
        let [first, second, ..] = self.puts[..] else {
            return false;
        };
        let before = &timeline.events[first.moment].indices;
        let after = &timeline.events[second.moment].indices;
        let middle = self.n as i64 / 2 + self.first_index;
        before.iter().zip(after).any(|(before, after)| {
            let value = WrongValue {
                moment: after.moment,
                since: first.moment,
                right: None,
                is_outside: false,
            };
            let chain = chain_of(timeline, &value);
            before.position == middle
                && !chain.is_empty()
                && chain.iter().all(|&set| set > first.moment)
        })
    }

    /// Whether `index` chooses a row of the square, or a cell of a flat one.
    pub(super) fn is_indexed_by(&self, index: &UsedIndex) -> bool {
        index.container == self.container
    }

    fn move_after(&self, puts: usize) -> Option<Offset> {
        let from = self.puts.get(puts - 1)?.place.wrapped(self.n);
        let to = self.puts.get(puts)?.place.wrapped(self.n);
        Some(Offset::between(from, to, self.n))
    }
}

fn may_be_a_cell(indices: &[UsedIndex], n: usize) -> bool {
    match indices {
        [only] => only.size.is_none_or(|size| size >= (n * n) as i64),
        [_, _] => true,
        _ => false,
    }
}
