//! The picture of a square that is being built.

use std::rc::Rc;

use super::{Arrow, CellView, LineSum, LineSums, Movement, Picture, Role, Standing};
use crate::method::{PartialSquare, Step};
use crate::square::{Cell, Grid, Line, Place, magic_constant};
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
            sums: sums(partial, Vec::new()),
            movement: None,
            exits: partial.steps.exits(),
            focus: partial.focus(),
            partner: None,
        }
    }

    /// The same picture with only the numbers up to `last`, as a puzzle to finish.
    pub(crate) fn up_to(self, last: i64) -> Self {
        let (n, whole) = (self.order, Rc::<dyn Fn(Cell) -> CellView>::from(self.cell));
        let cell = move |cell: Cell| {
            Some(whole(cell))
                .filter(|view| view.number <= Some(last))
                .unwrap_or(CellView::EMPTY)
        };
        let kept = cell.clone();
        let line = move |line: Line| {
            let sum = (0..n)
                .filter_map(|position| kept(line.cell(position, n)).number)
                .map(i128::from)
                .sum();
            LineSum {
                sum,
                standing: Standing::Incomplete,
                is_current: false,
            }
        };
        Self {
            cell: Box::new(cell),
            sums: LineSums {
                line: Rc::new(line),
                ..self.sums
            },
            ..self
        }
    }

    pub(crate) fn moving(partial: &PartialSquare) -> Self {
        let at_rest = Self::at_rest(partial);
        let Some(latest) = partial.latest() else {
            return at_rest;
        };
        let n = partial.order();
        let came_from = latest.travel.and_then(|travel| travel.from.inside(n));
        let obstacle = latest
            .travel
            .and_then(|travel| travel.from.moved(travel.refused?).inside(n));

        let is_changed = |cell: &Cell| {
            partial
                .entry(*cell)
                .is_some_and(|entry| entry.step == partial.step)
        };
        let changed = [latest.place.inside(n), came_from]
            .into_iter()
            .flatten()
            .filter(is_changed);
        let (so_far, rules) = (partial.clone(), partial.steps.rules());
        let cell = move |cell: Cell| {
            let Some(entry) = so_far.entry(cell) else {
                return CellView::EMPTY;
            };
            if entry.step == so_far.step {
                return CellView::new(entry.number, Role::Current(latest.kind));
            }
            if [came_from, obstacle].contains(&Some(cell)) {
                return CellView::new(entry.number, Role::Involved(entry.kind));
            }
            let rule = rules
                .iter()
                .find(|rule| rule.kind == entry.kind && rule.kind.is_marked());
            let mark = rule.map(|rule| rule.glyph);
            CellView {
                number: Some(entry.number),
                mark,
                role: Role::Placed(entry.kind),
            }
        };
        Self {
            cell: Box::new(cell),
            sums: sums(partial, changed.collect()),
            movement: movement(latest, n),
            partner: came_from,
            ..at_rest
        }
    }
}

fn sums(partial: &PartialSquare, changed: Vec<Cell>) -> LineSums<'static> {
    let (so_far, n) = (partial.clone(), partial.order());
    let target = magic_constant(n);
    // A few lines from each side are enough to show that most are wrong.
    let sample = (0..n.min(8)).flat_map(|index| [Line::Row(index), Line::Column(index)]);
    let is_wrong = |line: &Line| {
        so_far.is_finished() && so_far.steps.running(*line, so_far.step).sum != target
    };
    let wrong = if sample.filter(is_wrong).count() > n.min(8) {
        Standing::WrongLikeMost
    } else {
        Standing::Wrong
    };
    let line = move |line: Line| {
        let running = so_far.steps.running(line, so_far.step);
        let standing = match running.sum == target {
            _ if !running.is_complete && !so_far.is_finished() => Standing::Incomplete,
            true => Standing::Right,
            false => wrong,
        };
        let is_current = changed.iter().any(|&cell| line.contains(cell, n));
        LineSum {
            sum: running.sum,
            standing,
            is_current,
        }
    };
    LineSums {
        target,
        widest: target.to_string().len(),
        line: Rc::new(line),
    }
}

fn movement(step: Step, n: usize) -> Option<Movement> {
    let is_outside = |place: &Place| place.inside(n).is_none();
    let mut ghost = Some(step.place).filter(is_outside);
    let mut arrows = Vec::new();
    if let Some(travel) = step.travel {
        let from = travel.from;
        if let Some(refused) = travel.refused {
            arrows.push(Arrow {
                from,
                to: from.moved(refused),
                is_refused: true,
            });
        }
        let ahead = from.moved(travel.heading);
        arrows.push(Arrow {
            from,
            to: ahead,
            is_refused: false,
        });
        if ahead != step.place {
            let way_in = step.place.moved(travel.heading.times(-1));
            let arrow = Arrow {
                from: way_in,
                to: step.place,
                is_refused: false,
            };
            arrows.extend(step.place.inside(n).map(|_| arrow));
            ghost = ghost.or(Some(ahead).filter(is_outside));
        }
    }
    let ghost = ghost.map(|place| (place, step.number));
    Some(Movement {
        kind: step.kind,
        arrows,
        ghost,
    })
}
