//! A checker whose array does not get the square that it was given.

use itertools::Itertools;

use crate::lab::trace::log::{Moment, RunTimeline};
use crate::lab::trace::noticed::observation::{Observation, as_code};
use crate::square::{Cell, Square};

/// `square[i][j] = numbers[j];`, which gives every row the numbers of the first.
pub(super) fn misread_square(timeline: &RunTimeline, square: &Square) -> Option<Observation> {
    let mut stores = Vec::new();
    let mut stored = Vec::new();
    for moment in timeline.moments() {
        if let Some(number) = number_put_into_a_cell(timeline, moment) {
            stores.push(moment);
            stored.push(number);
        }
    }
    let given = numbers_of(square);
    let is_by_one_line = stores
        .iter()
        .map(|&store| timeline.probe_id(store))
        .all_equal();
    let is_the_reading = is_by_one_line && stored.len() == given.len();
    // To read the square column by column does no harm.
    if !is_the_reading || are_the_same_numbers(&stored, &given) {
        return None;
    }
    let first_wrong = (0..given.len()).find(|&position| stored[position] != given[position])?;
    let store = stores[first_wrong];
    let text = format!(
        "The array does not get the square that it was given: {} becomes {}, where the square has {}.",
        as_code(&timeline.name_at(store)),
        timeline.value(store),
        given[first_wrong],
    );
    Some(Observation::step(text, timeline.mark(store)))
}

/// What `a[i][j] = number` stores. A 0 only clears the array.
fn number_put_into_a_cell(timeline: &RunTimeline, moment: Moment) -> Option<i64> {
    let number = timeline.whole(moment)?;
    let stores_a_cell = timeline.is_store(moment) && timeline.indices(moment).len() == 2;
    if stores_a_cell && number != 0 {
        Some(number)
    } else {
        None
    }
}

/// Row by row.
fn numbers_of(square: &Square) -> Vec<i64> {
    let mut numbers = Vec::new();
    for row in 0..square.order() {
        for column in 0..square.order() {
            numbers.extend(square.get(Cell::new(row, column)));
        }
    }
    numbers
}

/// In whatever order.
fn are_the_same_numbers(some: &[i64], others: &[i64]) -> bool {
    some.iter().sorted().eq(others.iter().sorted())
}
