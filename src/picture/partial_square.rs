//! The picture of a square that is being built.

use std::rc::Rc;

use super::{CellView, LineSum, LineSums, Movement, Picture, Role, Standing};
use crate::method::{PartialSquare, RuleLabel};
use crate::square::{Cell, Grid, Line, magic_constant};
use crate::support::text::digits;

impl Picture<'static> {
    /// The square with its latest move. A finished square is shown clean.
    pub(crate) fn of(partial: &PartialSquare) -> Self {
        if partial.is_finished() {
            Self::at_rest(partial)
        } else {
            Self::moving(partial)
        }
    }

    /// Each number has the colour of the rule that placed it, and nothing else is marked.
    pub(crate) fn at_rest(partial: &PartialSquare) -> Self {
        let n = partial.order();
        let so_far = partial.clone();
        let cell = move |cell: Cell| match so_far.entry(cell) {
            Some(entry) => CellView::new(entry.number, Role::Placed(entry.kind)),
            None => CellView::EMPTY,
        };
        Self {
            order: n,
            widest: digits((n as u64).pow(2)),
            cell: Box::new(cell),
            sums: running_sums(partial, Vec::new()),
            movement: None,
            framed: None,
            exits: partial.steps.exits(),
            focus: partial.focus(),
            partner: None,
        }
    }

    /// The square with its latest move, even if that is the last.
    pub(crate) fn moving(partial: &PartialSquare) -> Self {
        let at_rest = Self::at_rest(partial);
        let Some(movement) = Movement::latest(partial) else {
            return at_rest;
        };
        let n = partial.order();
        let came_from = movement.origin().and_then(|place| place.inside(n));

        // An exchange changes the cell that it comes from as well.
        let mut changed = Vec::new();
        changed.extend(movement.step.place.inside(n));
        changed.extend(came_from);
        changed.retain(|&cell| is_just_written(partial, cell));

        let so_far = partial.clone();
        let rules = partial.steps.rules();
        Self {
            cell: Box::new(move |cell| marked_cell(&so_far, &rules, cell)),
            sums: running_sums(partial, changed),
            movement: Some(movement),
            framed: movement.origin(),
            partner: came_from,
            ..at_rest
        }
    }

    /// The same picture with only the numbers up to `last`, as a puzzle to finish.
    pub(crate) fn up_to(self, last: i64) -> Self {
        let whole = self.cell;
        let cell = move |cell: Cell| {
            let view = whole(cell);
            if view.number.is_some_and(|number| number > last) {
                return CellView::EMPTY;
            }
            view
        };
        Self {
            cell: Box::new(cell),
            ..self
        }
    }
}

fn is_just_written(partial: &PartialSquare, cell: Cell) -> bool {
    let entry = partial.entry(cell);
    entry.is_some_and(|entry| entry.step == partial.step)
}

/// A new number is lit, and an older one has the mark of the rule that placed it.
fn marked_cell(partial: &PartialSquare, rules: &[RuleLabel], cell: Cell) -> CellView {
    let Some(entry) = partial.entry(cell) else {
        return CellView::EMPTY;
    };
    if entry.step == partial.step {
        return CellView::new(entry.number, Role::Current(entry.kind));
    }
    let view = CellView::new(entry.number, Role::Placed(entry.kind));
    match rules.iter().find(|rule| rule.kind == entry.kind) {
        Some(rule) if rule.kind.is_marked() => view.marked(rule.glyph),
        _ => view,
    }
}

/// The lines through the `changed` cells are the current ones.
fn running_sums(partial: &PartialSquare, changed: Vec<Cell>) -> LineSums<'static> {
    let so_far = partial.clone();
    let n = partial.order();
    let target = magic_constant(n);
    let line = move |line: Line| {
        let running = so_far.steps.running(line, so_far.step);
        let standing = if !running.is_complete && !so_far.is_finished() {
            Standing::Incomplete
        } else if running.sum == target {
            Standing::Right
        } else {
            Standing::Wrong
        };
        LineSum {
            sum: running.sum,
            standing,
            is_current: changed.iter().any(|&cell| line.contains(cell, n)),
        }
    };
    LineSums {
        target,
        widest: target.to_string().len(),
        line: Rc::new(line),
    }
}
