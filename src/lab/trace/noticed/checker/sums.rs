//! The sums that a checker was seen to make, and those that its square really has.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;

use crate::lab::trace::copy::{ProbeId, Update};
use crate::lab::trace::log::{Moment, RunTimeline};
use crate::square::{Cell, Line, Place, Square};

/// A number that the checker makes by adding cells.
pub(super) struct SeenSum {
    /// Each addition, in turn. There is at least one.
    pub(super) additions: Vec<Moment>,
    /// Those of its terms that are known to be cells.
    pub(super) cells: Vec<Cell>,
}

impl SeenSum {
    /// The addition that completes it.
    pub(super) fn last(&self) -> Moment {
        self.additions[self.additions.len() - 1]
    }

    pub(super) fn is_all_cells(&self) -> bool {
        self.cells.len() == self.additions.len()
    }

    /// The row, column or diagonal that it is the sum of.
    pub(super) fn line(&self, n: usize) -> Option<Line> {
        whole_line(&self.cells, n)
    }
}

/// The line that has these cells, each once, and no others.
pub(super) fn whole_line(cells: &[Cell], n: usize) -> Option<Line> {
    let different_cells = BTreeSet::from_iter(cells);
    if cells.len() != n || different_cells.len() != n {
        return None;
    }
    line_through(cells, n)
}

/// The first line that all these cells are on.
pub(super) fn line_through(cells: &[Cell], n: usize) -> Option<Line> {
    Line::all(n).find(|&line| has_all(line, cells, n))
}

fn has_all(line: Line, cells: &[Cell], n: usize) -> bool {
    cells.iter().all(|&cell| line.contains(cell, n))
}

pub(super) fn total_of(square: &Square, line: Line) -> i64 {
    let n = square.order();
    let mut total = 0;
    for position in 0..n {
        total += square.get(line.cell(position, n)).unwrap_or(0);
    }
    total
}

/// The lines whose total is not the one that most lines have.
pub(super) fn wrong_lines_of(square: &Square) -> Vec<Line> {
    let mut lines: Vec<Line> = Line::all(square.order()).collect();
    let times_by_total = lines.iter().map(|&line| total_of(square, line)).counts();
    // Of two totals that are equally common, the larger is taken.
    let commonest = times_by_total
        .into_iter()
        .max_by_key(|&(total, times)| (times, total));
    if let Some((usual, _)) = commonest {
        lines.retain(|&line| total_of(square, line) != usual);
    }
    lines
}

/// Each sum of cells, as it stands when no more is added to it.
pub(super) fn sums_in(timeline: &RunTimeline, square: &Square) -> Vec<SeenSum> {
    let mut additions = Vec::new();
    let mut continued = HashSet::new();
    for moment in timeline.moments() {
        if is_addition(timeline, moment) {
            additions.push(moment);
            continued.extend(addition_before(timeline, moment));
        }
    }
    let mut sums = Vec::new();
    for addition in additions {
        if continued.contains(&addition) {
            continue;
        }
        let sum = sum_ending_with(timeline, addition, square);
        if !sum.cells.is_empty() {
            sums.push(sum);
        }
    }
    sums
}

fn sum_ending_with(timeline: &RunTimeline, last: Moment, square: &Square) -> SeenSum {
    let mut additions = vec![last];
    let mut earliest = last;
    while let Some(before) = addition_before(timeline, earliest) {
        additions.push(before);
        earliest = before;
    }
    additions.reverse();

    let mut cells = Vec::new();
    for &addition in &additions {
        cells.extend(cell_added(timeline, addition, square));
    }
    SeenSum { additions, cells }
}

pub(super) fn is_addition(timeline: &RunTimeline, moment: Moment) -> bool {
    timeline.probe(moment).update() == Some(Update::Addition)
}

/// The addition that this one goes on from. After `sum = 0;` there is none.
fn addition_before(timeline: &RunTimeline, moment: Moment) -> Option<Moment> {
    let &old_value = timeline.inputs(moment).last()?;
    if is_addition(timeline, old_value) {
        Some(old_value)
    } else {
        None
    }
}

/// The loop over the lines, which is around the loop over one line's cells.
pub(super) fn loop_over_the_lines(timeline: &RunTimeline, addition: Moment) -> Option<ProbeId> {
    timeline.loops_around(addition).get(1).copied()
}

/// The cell that `sum += square[i][j]` adds.
fn cell_added(timeline: &RunTimeline, addition: Moment, square: &Square) -> Option<Cell> {
    for read in timeline.values_read(addition) {
        if timeline.is_load(read)
            && let Some(cell) = cell_at(timeline, read, square)
        {
            return Some(cell);
        }
    }
    None
}

/// The cell that an element of an array is: one that its indices may mean, and that has its number.
fn cell_at(timeline: &RunTimeline, load: Moment, square: &Square) -> Option<Cell> {
    let number = timeline.whole(load)?;
    let n = square.order();
    for place in places_meant(timeline, load, n as i64) {
        if let Some(cell) = place.inside(n)
            && square.get(cell) == Some(number)
        {
            return Some(cell);
        }
    }
    None
}

fn places_meant(timeline: &RunTimeline, load: Moment, n: i64) -> Vec<Place> {
    let place = |row, column| Place { row, column };
    let mut places = Vec::new();
    if let [row, column] = timeline.indices(load) {
        // `square[i][j]`, counted from 0 or from 1.
        places.push(place(row.position, column.position));
        places.push(place(
            row.position.saturating_sub(1),
            column.position.saturating_sub(1),
        ));
    } else if let [only] = timeline.indices(load) {
        let may_hold_the_square = only.size.is_none_or(|size| size >= n * n);
        // An array of sums is written, and a row that was read from a file is not seen to be.
        let is_a_row = only.size == Some(n) && timeline.is_never_written(load);
        if may_hold_the_square {
            // `cells[i * n + j]`.
            places.push(place(only.position / n, only.position % n));
        } else if is_a_row {
            // In `for row in square: total += row[column]`, only the number tells which row it is.
            for row in 0..n {
                places.push(place(row, only.position));
            }
        }
    }
    places
}
