//! What kind of bug would lead to the walk that a square follows.

use super::census::Census;
use super::walk::{Walk, circles_first_run, counts_from_zero, in_place};
use crate::method::{Placement, Rule, Siamese};
use crate::square::Offset;
use crate::square::{Cell, Grid, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    CountsFromZero,
    Transposed,
    WrongStart(Cell),
    WrongStep(Offset),
    WrongBreak(Offset),
    BreaksFromBlockedCell,
    NeverBreaks,
    MissedCorner,
    NoWrap,
    Bounces,
    OneShort,
    StopsEarly,
}

/// The cause of the first mistake: the method makes the `expected` placement, and the square has
/// that number in `found`. `None` when nothing regular explains it.
pub(super) fn find(
    grid: &impl Grid,
    square: Siamese,
    census: &Census,
    expected: Placement,
    found: Option<Cell>,
) -> Option<Cause> {
    let (number, last) = (expected.number, square.order.cells());
    if counts_from_zero(grid, square) {
        return Some(Cause::CountsFromZero);
    }
    if is_transposed(grid, square) {
        return Some(Cause::Transposed);
    }
    if circles_first_run(grid, square) && last > 1 {
        return Some(Cause::NeverBreaks);
    }
    let holds_only_earlier = census.missing().total as u64 == last - number + 1
        && looks_unfilled(grid.at(expected.cell), last)
        && census.missing_before(number) == 0;
    if holds_only_earlier {
        return match expected.rule {
            Rule::Start => None,
            _ if number == last => Some(Cause::OneShort),
            Rule::WrapOutward | Rule::WrapSideways if is_first_wrap(square, expected) => {
                Some(Cause::NoWrap)
            }
            Rule::Corner => Some(Cause::MissedCorner),
            _ => Some(Cause::StopsEarly),
        };
    }
    // Wrapping at the corner lands on the opposite one, and overwrites it.
    let n = square.order.get();
    let opposite =
        || Place::of(square.cell_of(number - 1)).moved(square.method.diagonal()).wrapped(n);
    if expected.rule == Rule::Corner && grid.at(opposite()) != square.at(opposite()) {
        return Some(Cause::MissedCorner);
    }
    // A walk that is right again at the next number has a stray cell, not a wrong rule.
    let swapped_with_next =
        || grid.at(expected.cell) == number as i64 + 1 && found == Some(square.cell_of(number + 1));
    if number == last || in_place(grid, square, number + 1) || swapped_with_next() {
        return None;
    }
    wrong_move(&Walk::of(grid), square, expected, found)
}

/// Sets the move that the square makes beside the one that the method makes.
fn wrong_move(
    walk: &Walk,
    square: Siamese,
    expected: Placement,
    found: Option<Cell>,
) -> Option<Cause> {
    let (method, n) = (square.method, square.order.get());
    let (step, at_edge) =
        (walk.step_of_run(0), found.and_then(|found| wrong_wrap(square, expected, found)));
    match expected.rule {
        Rule::Start => step.and(found).map(Cause::WrongStart),
        // A walk that is stuck along an edge has a regular first run too, but no regular second one.
        _ if at_edge.is_some() && (step.is_none() || step != walk.step_of_run(1)) => at_edge,
        _ if step.is_some_and(|step| step != method.diagonal()) => step.map(Cause::WrongStep),
        Rule::Blocked if expected.number == n as u64 + 1 => match walk.first_break()? {
            // The diagonal step and then the retreat add up to one cell sideways.
            moved if moved == method.sideways().offset() => Some(Cause::BreaksFromBlockedCell),
            moved if moved == method.retreat().offset() => None,
            moved => (walk.move_after(n + 1) == Some(method.diagonal()))
                .then_some(Cause::WrongBreak(moved)),
        },
        Rule::Corner => Some(Cause::MissedCorner),
        _ => None,
    }
}

/// What a walk does at an edge in place of wrapping, if it puts the number in `found`.
pub(super) fn wrong_wrap(square: Siamese, expected: Placement, found: Cell) -> Option<Cause> {
    let (method, n) = (square.method, square.order.get());
    let edge = expected.rule.edge(method).filter(|_| is_first_wrap(square, expected))?;
    let from = square.cell_of(expected.number - 1);
    let along_edge = Place::of(from).moved(method.diagonal()).nearest_cell(n);
    if found == along_edge
        || found == Place::of(from).moved(method.retreat().offset()).nearest_cell(n)
    {
        return Some(Cause::NoWrap);
    }
    (found == Place::of(along_edge).moved(edge.opposite().offset()).nearest_cell(n))
        .then_some(Cause::Bounces)
}

/// 0, −1, or what was in memory before. Anything nearer to the square's numbers is a typing slip.
fn looks_unfilled(number: i64, last: u64) -> bool {
    matches!(number, 0 | -1) || number.unsigned_abs() > 20 * last
}

/// A program that cannot wrap shows it in the first run, which crosses both edges.
fn is_first_wrap(square: Siamese, expected: Placement) -> bool {
    expected.number <= square.order.get() as u64
}

fn is_transposed(grid: &impl Grid, square: Siamese) -> bool {
    let n = grid.order();
    let mut cells = (0..n).flat_map(|row| (0..n).map(move |column| Cell::new(row, column)));
    cells.all(|cell| grid.at(cell) == square.at(cell.transposed()))
}
