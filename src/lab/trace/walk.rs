//! Finding the square among a run's arrays, the numbers that are written into it, and the
//! orientation of the method that they are meant to follow.
//!
//! The square is the array whose writes count up.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::event::{Event, Trace};
use crate::lab::findings::right_writes;
use crate::lab::syntax::Node;
use crate::method::{Orientation, Siamese};
use crate::square::{Cell, Line, Offset, Order, Place};

/// A walk that starts a little wrong, at 0 or at 2, is still a walk.
const HIGHEST_FIRST_NUMBER: i64 = 2;
const POINTS_FOR_THE_START: usize = 3;
/// There are three: up or down, left or right, and the break move.
const POINTS_FOR_A_DIRECTION: usize = 2;
/// A walk must be like the method in two things, or it may be of another method altogether.
const FEWEST_POINTS: usize = 2 * POINTS_FOR_A_DIRECTION;

/// A number that is put into the square.
#[derive(Clone, Copy)]
pub(super) struct Write<'a> {
    pub(super) event: Event<'a>,
    pub(super) number: i64,
    pub(super) place: Place,
}

/// All that a run writes into its square, after clearing it.
pub(super) struct Walk<'a> {
    pub(super) n: usize,
    /// There is at least one.
    pub(super) writes: Vec<Write<'a>>,
    /// The index of the first row and column. Some programs leave 0 unused.
    pub(super) first_index: i64,
    address: u64,
    /// It is 1 if the square is kept row after row in a flat array.
    pub(super) dimensions: usize,
}

impl<'a> Walk<'a> {
    /// What comes before the `input` of the order is about another square.
    pub(super) fn find(input: Event<'a>, n: usize) -> Option<Self> {
        let mut stores_by_array: BTreeMap<_, Vec<Event>> = BTreeMap::new();
        for event in input.later() {
            let indices = event.indices();
            let may_be_a_cell = match indices[..] {
                [only] => only.size.is_none_or(|size| size >= (n * n) as i64),
                _ => indices.len() == 2,
            };
            if may_be_a_cell && event.assign().is_some() && event.whole().is_some() {
                let array = (indices[0].address, indices.len());
                stores_by_array.entry(array).or_default().push(event);
            }
        }
        let arrays = stores_by_array.values();
        let all = arrays.map(|stores| Self::of_stores(stores, n));
        let walks = all.filter(Self::is_a_walk);
        // A program may also fill squares of other orders, or mark the cells that it has been to.
        walks.max_by_key(|walk| {
            let fits = walk.writes.len() <= walk.cells() + 1;
            (walk.dimensions, walk.counts_up(), fits, walk.writes.len())
        })
    }

    fn of_stores(stores: &[Event<'a>], n: usize) -> Self {
        let mut walk = Self {
            n,
            writes: Vec::new(),
            first_index: 0,
            address: stores[0].indices()[0].address,
            dimensions: stores[0].indices().len(),
        };
        walk.first_index = i64::from(walk.counts_from_one(stores[0].trace));
        for (position, &event) in stores.iter().enumerate() {
            let (Some(number), Some(place)) = (event.whole(), walk.place_of(event)) else {
                continue;
            };
            let last = walk.writes.last();
            let drops_to_one = number <= 1 && last.is_some_and(|last| last.number > 1);
            if drops_to_one && walk.writes.len() >= walk.cells() && walk.counts_up() {
                break;
            }
            // A program that counts from 0 goes on to 1 with the same code. One that clears does not.
            let next = stores.get(position + 1);
            let goes_on =
                next.is_some_and(|next| next.probe() == event.probe() && next.whole() == Some(1));
            let is_clearing = number <= 0 && walk.writes.is_empty() && !goes_on;
            let is_repeated = last.is_some_and(|last| last.number == number && last.place == place);
            if !is_clearing && !is_repeated {
                walk.writes.push(Write {
                    event,
                    number,
                    place,
                });
            }
        }
        walk
    }

    fn is_a_walk(&self) -> bool {
        let Some(first) = self.writes.first() else {
            return false;
        };
        // A program that forgets `number++` still walks.
        let never_counts = self.writes.iter().all(|write| write.number == first.number);
        // That is how a program starts that goes on to exchange the numbers.
        let mut first_writes = self.writes.iter().zip(0..self.n as i64);
        let goes_row_by_row = self.writes.len() >= self.n
            && first_writes.all(|(write, column)| write.place == Place { row: 0, column });
        first.number <= HIGHEST_FIRST_NUMBER
            && (self.counts_up() || never_counts)
            && !goes_row_by_row
    }

    /// Whether at least half of the numbers are a little more than the number before.
    fn counts_up(&self) -> bool {
        let step_of = |pair: &[Write]| pair[1].number.saturating_sub(pair[0].number);
        let steps = self.writes.windows(2).map(step_of);
        let small_steps = steps.filter(|step| (1..=self.n as i64).contains(step));
        2 * small_steps.count() >= self.writes.len()
    }

    /// A program with `int square[n + 1][n + 1]` that counts from 1 uses index n more often than 0.
    /// To clear or print all of such an array shows nothing either way.
    fn counts_from_one(&self, trace: &Trace) -> bool {
        let n = self.n as i64;
        let mut lead_of_one = 0;
        let cells = trace.events().filter(|&event| self.is_cell(event));
        for index in cells.flat_map(Event::indices) {
            if index.position == 0 || index.size == Some(n) {
                lead_of_one -= 1;
            } else if index.position == n {
                lead_of_one += 1;
            }
        }
        self.dimensions == 2 && lead_of_one > 0
    }

    pub(super) fn cells(&self) -> usize {
        self.n * self.n
    }

    /// The event of the last write.
    pub(super) fn last(&self) -> Event<'a> {
        self.writes[self.writes.len() - 1].event
    }

    /// The square's array, as the last write names it.
    pub(super) fn array(&self) -> Option<Node<'a>> {
        Some(self.last().subject().element()?.array)
    }

    pub(super) fn writes_before(&self, id: usize) -> &[Write<'a>] {
        &self.writes[..self.writes.partition_point(|write| write.event.id < id)]
    }

    /// Whether the event reads or writes an element of the square's array.
    pub(super) fn is_cell(&self, event: Event) -> bool {
        let indices = event.indices();
        indices.len() == self.dimensions && indices[0].address == self.address
    }

    pub(super) fn place_of(&self, event: Event) -> Option<Place> {
        let n = self.n as i64;
        let (row, column) = match event.indices()[..] {
            _ if !self.is_cell(event) => return None,
            [only] => (only.position.div_euclid(n), only.position.rem_euclid(n)),
            [row, column] => (row.position, column.position),
            _ => return None,
        };
        Some(Place {
            row: row.saturating_sub(self.first_index),
            column: column.saturating_sub(self.first_index),
        })
    }

    /// The indices that the program has for a cell.
    pub(super) fn indices_of(&self, cell: Cell) -> Vec<i64> {
        if self.dimensions == 1 {
            return vec![(cell.row * self.n + cell.column) as i64];
        }
        vec![
            cell.row as i64 + self.first_index,
            cell.column as i64 + self.first_index,
        ]
    }

    /// `square[0][2]`, as the program would write it.
    pub(super) fn name_of(&self, cell: Cell) -> String {
        let array = self.array().map_or("", Node::text);
        format!("{array}[{}]", self.indices_of(cell).iter().join("]["))
    }

    /// Whether the writes make a magic square of 1, 2, 3 and so on, by whatever method.
    pub(super) fn is_magic(&self) -> bool {
        let mut numbers = BTreeMap::new();
        for (write, number) in self.writes.iter().zip(1..) {
            match write.place.inside(self.n) {
                Some(cell) if write.number == number => numbers.insert(cell, number),
                _ => return false,
            };
        }
        let total_of =
            |line: Line| -> i64 { (0..self.n).map(|at| numbers[&line.cell(at, self.n)]).sum() };
        let is_whole = self.writes.len() == self.cells() && numbers.len() == self.cells();
        is_whole && Line::all(self.n).map(total_of).all_equal()
    }

    /// How many numbers, from 1 on, go where `method` puts them.
    pub(super) fn right_writes(&self, method: Siamese) -> usize {
        let writes = self.writes.iter().map(|write| (write.number, write.place));
        let pairs = writes.zip(right_writes(method));
        pairs.take_while(|(write, right)| write == right).count()
    }

    /// The orientation that the walk is most like. Of several, it is the more usual one.
    pub(super) fn closest_method(&self) -> Option<Siamese> {
        let order = Order::new(self.n as i64).ok()?;
        let methods = Orientation::ALL.map(|orientation| Siamese::new(orientation, order));
        let closest = *methods
            .iter()
            .min_by_key(|&&method| Reverse(self.likeness(method)))?;
        let is_right_so_far = self.right_writes(closest) == self.writes.len();
        let never_moves = self.writes.iter().map(|write| write.place).all_equal();
        if self.likeness(closest) < FEWEST_POINTS && !is_right_so_far && !never_moves {
            return None;
        }
        Some(closest)
    }

    /// A right start alone says little, so the moves are weighed as well.
    fn likeness(&self, method: Siamese) -> usize {
        let n = self.n;
        let cells = self.writes.iter().map(|write| write.place.wrapped(n));
        let pairs = cells.tuple_windows().take(n);
        let moves = pairs
            .map(|(from, to)| Offset::between(from, to, n))
            .collect_vec();
        // The first break is due after n numbers, but may come sooner.
        let break_move = method.orientation.when_blocked().offset();
        let mut steps = moves[..moves.len().min(n - 1)].to_vec();
        steps.retain(|&step| step != break_move);
        let diagonal = method.orientation.diagonal();
        let downs = steps.iter().filter(|step| step.down == diagonal.down);
        let rights = steps.iter().filter(|step| step.right == diagonal.right);
        let directions = usize::from(2 * downs.count() > steps.len())
            + usize::from(2 * rights.count() > steps.len())
            + usize::from(moves.contains(&break_move));
        let starts_alike = self.writes[0].place == Place::of(method.cell_of(1));
        POINTS_FOR_THE_START * usize::from(starts_alike) + POINTS_FOR_A_DIRECTION * directions
    }
}
