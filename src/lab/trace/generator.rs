//! What a trace proves of a program that builds a square: a write that differs from the method's,
//! too few or too many writes, or a right array that is not what is printed.

use std::cmp::Reverse;

use itertools::Itertools;

use super::blame::Culprit;
use super::event::Event;
use super::last_move::Move;
use super::probe::{Action, print_around};
use super::walk::{Walk, Write};
use crate::lab::findings::{Fact, Finding, right_writes};
use crate::lab::syntax::{Holds, Kind, Language, Node};
use crate::method::Siamese;
use crate::square::{Place, Square};

/// `write` is the first that differs from the method's, and `printed` is the square in the output.
pub(super) fn wrong_write(
    walk: &Walk,
    write: Write,
    method: Siamese,
    printed: Option<&Square>,
) -> Option<Finding> {
    let event = write.event;
    let writes_so_far = walk.writes_before(event.id);
    let placement = method.placements().nth(writes_so_far.len())?;
    let last_move = Move::up_to(event, Some(walk), walk.n);
    if write.number == placement.number as i64 {
        let culprit = last_move.blame_for_a_cell(walk, method, placement)?;
        let elements = [event.name(), walk.name_of(placement.cell)];
        return Some(culprit.of(Fact::WrongCell(elements, method, placement), event));
    }
    // A number that is in its own cell is right, and it is a write before it that is missing.
    if right_writes(method).contains(&(write.number, write.place)) {
        return None;
    }
    // A program may count from 0, and add 1 as it prints.
    let last = walk.writes.last()?;
    if shown(printed, last, walk.n) == last.number.checked_add(1) {
        return None;
    }
    let mut formulas = last_move.formulas_of(event);
    // In `square[row][column] = number++`, the last change to the number comes too late to count.
    formulas.retain(|line| !(line.is_postfix() && event.node().contains(line.node())));
    let only = formulas.into_iter().exactly_one().ok()?;
    if only.whole() != Some(write.number) {
        return None;
    }
    // A step that hides in the write before is likelier to be too many than one that stands alone.
    let before = writes_so_far.last();
    let is_hidden = |step: &Event| before.is_some_and(|it| it.event.node().contains(step.node()));
    let step = only.origin().filter(is_hidden).unwrap_or(only);
    let fact = Fact::WrongNumber(write.number, placement.number);
    Some(Culprit::computed(step).of(fact, event))
}

/// What the printed square has in the cell of `write`.
fn shown(printed: Option<&Square>, write: &Write, n: usize) -> Option<i64> {
    printed?.get(write.place.inside(n)?)
}

/// The last test, before the event `end`, of the loop that fills the square.
fn last_test_of_the_walk<'a>(walk: &Walk<'a>, end: usize) -> Option<Event<'a>> {
    let last = walk.writes_before(end).last()?.event;
    let during_the_walk = last.trace.between(walk.writes[0].event.id..last.id);
    let tested: Vec<Node> = during_the_walk.filter_map(Event::tested).collect();
    // Of two loops that go round during the walk, the outer one says when it is over.
    let loops = last.node().loops_around();
    let outermost = loops.iter().rfind(|statement| tested.contains(statement));
    let filling = *outermost.or(loops.first())?;
    let mut events = last.trace.between(0..end);
    events.rfind(|event| event.tested() == Some(filling))
}

/// `while (number <= n * n + 1)`, which is still going round at the event `end`.
pub(super) fn too_many_writes(walk: &Walk, end: usize) -> Option<Finding> {
    let last = walk.writes_before(end).get(walk.cells() - 1)?;
    let test = last_test_of_the_walk(walk, end)?;
    if !test.is_true() || test.id < last.event.id {
        return None;
    }
    Some(at_the_bound(walk, test, Fact::TooManyWrites(walk.cells())))
}

/// After `last = n * 2`, it is that line which is to blame, and not the `test` that reads it.
fn at_the_bound(walk: &Walk, test: Event, fact: Fact) -> Finding {
    let settings = Move::up_to(test, Some(walk), walk.n).settings_read_by(test);
    let is_wrong = |set: &Event| set.whole() != Some(walk.cells() as i64);
    match settings.into_iter().find(is_wrong) {
        Some(bound) => Culprit::computed(bound).of(fact, test),
        None => test.finding(fact),
    }
}

/// `for (k = 1; k < n * n; k++)`, or a `return` in that loop, in a run that ended by itself.
pub(super) fn too_few_writes(walk: &Walk) -> Option<Finding> {
    let trace = walk.last().trace;
    let test = last_test_of_the_walk(walk, trace.len())?;
    let fact = Fact::TooFewWrites(walk.writes.len(), walk.cells());
    // A loop that has gone round again since the last write is not what keeps it from writing.
    let is_that_test = |event: &Event| event.probe() == test.probe();
    if walk.last().later().filter(is_that_test).count() > 1 {
        return None;
    }
    if !test.is_true() {
        // In `while not finished`, it is the test that has set the flag which ends the loop.
        let mut origins = test.reads().into_iter().filter_map(Event::origin);
        let flag = origins.find(|set| set.id > walk.last().id && set.sets_a_flag());
        let guard = flag.and_then(|set| set.earlier().find(|guard| guard.governs(set.node())));
        return Some(at_the_bound(walk, guard.unwrap_or(test), fact));
    }
    let is_an_exit = |part: &Node| matches!(part.kind(), Kind::Return | Kind::Break);
    let exits = test.tested()?.descendants().filter(is_an_exit);
    let exit = exits.exactly_one().ok()?;
    // An exit that depends on a test is as right as that test is.
    Some(match test.later().rfind(|guard| guard.governs(exit)) {
        Some(guard) => at_the_bound(walk, guard, fact),
        None => Finding::new(fact, vec![trace.names.point_at(exit)]),
    })
}

/// The walk is right and whole, and `printed` is the square in the output.
pub(super) fn wrong_output(walk: &Walk, printed: Option<&Square>) -> Option<Finding> {
    let last = walk.last();
    let names = last.trace.names;
    let printed = printed.filter(|square| square.order() == walk.n);
    let shown = |write| shown(printed, write, walk.n);
    let is_as_filled = walk.writes.iter().all(|it| shown(it) == Some(it.number));
    let changes_a_cell = |event: Event| event.assign().is_some() && walk.is_cell(event);
    if is_as_filled || last.later().any(changes_a_cell) {
        return None;
    }
    if walk.writes.iter().all(|write| shown(write) == Some(0)) {
        let array = names.variables.meant_by(walk.array()?)?;
        let is_bare = array.declarator() == array.declared && array.holds() == Holds::Other;
        let is_a_copy = is_bare && array.is_parameter() && names.project.language == Language::Cpp;
        let fact = Fact::PrintsZeros(array.name().into(), is_a_copy);
        return Some(Finding::new(fact, vec![names.point_at(array.declarator())]));
    }

    let print = busiest_print(walk)?;
    let mut marks = vec![names.point_at(print)];
    let in_the_print = last.later().filter(|event| print.contains(event.node()));
    let places: Vec<Place> = in_the_print
        .filter_map(|event| walk.place_of(event))
        .collect();
    if places.is_empty() || places.len() == walk.cells() {
        let fact = printed.map_or(Fact::PrintsNoSquare, |_| Fact::PrintsOtherNumbers);
        return Some(Finding::new(fact, marks));
    }
    // The loop over the rows, or that over the columns, goes round too often or too seldom.
    let rows = places.iter().map(|place| place.row).unique().count();
    let columns = places.iter().map(|place| place.column).unique().count();
    match print.loops_around()[..] {
        [over_the_columns, _, ..] if columns != walk.n => {
            marks.insert(0, names.point_at(over_the_columns.heading()))
        }
        [_, over_the_rows, ..] if rows != walk.n => {
            marks.insert(0, names.point_at(over_the_rows.heading()))
        }
        _ => return None,
    }
    Some(Finding::new(Fact::PrintsOtherCells(rows, columns), marks))
}

/// The statement that prints most values after the square is full, and at least a row's worth.
fn busiest_print<'a>(walk: &Walk<'a>) -> Option<Node<'a>> {
    let is_a_value = |event: &Event| matches!(event.action(), Action::Read(_) | Action::Load);
    let values = walk.last().later().filter(is_a_value);
    let mut times = values
        .filter_map(|event| print_around(event.node()))
        .counts();
    times.retain(|_, times| *times >= walk.n);
    let prints = times.keys().copied();
    prints.max_by_key(|print| (times[print], Reverse(print.bytes().start)))
}
