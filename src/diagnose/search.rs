//! The search for a program that prints a student's square.
//!
//! There are three explanations for a square of odd order, from the simplest on: one slip of the
//! table; the very start and moves that the square shows; and two slips of the table.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::candidates::{Candidate, right_program};
use super::catalogue::Catalogue;
use super::change::{self, Change};
use super::clues::Clues;
use super::memory::ArrayLayout;
use super::observed::ObservedWalk;
use super::slips::SLIPS;
use super::trial::{TrialResult, Trials};
use crate::method::{Orientation, Siamese};
use crate::pseudocode::{Program, ProgramStyle, Purpose, Statement};
use crate::square::{Grid, Offset, Order, Place};

/// How many numbers a search may write in all: enough for every slip at the usual orders.
const BUDGET: usize = 12_000_000;
/// There are far more pairs of slips than could ever be tried. They get n times this many writes.
const BUDGET_FOR_PAIRS_PER_ROW: usize = 8_000;
/// At order 3, some two slips would print almost anything.
const ORDERS_FOR_PAIRS: RangeInclusive<usize> = 5..=11;
/// A walk whose start, step and move when blocked are all wrong is no attempt at the method.
const MOST_DEVIATIONS: usize = 2;

/// A program that prints the student's square.
#[derive(Clone, Debug)]
pub(crate) struct Reproduction {
    pub(super) n: usize,
    pub(crate) method: Orientation,
    pub(super) style: ProgramStyle,
    pub(super) layout: ArrayLayout,
    /// There is none if the program is right, and the order is one that it cannot build.
    pub(super) slips: Vec<Candidate>,
}

impl Reproduction {
    pub(super) fn program(&self) -> Program {
        let slips: Vec<&Candidate> = self.slips.iter().collect();
        program_with(self.method, self.style, &slips)
    }
}

/// A start or a move that ends `by` further on than the method's.
#[derive(Clone, Copy)]
struct Deviation {
    purpose: Purpose,
    by: Offset,
}

/// A slip that explains only part of the square, and how many of its writes the square agrees with.
struct PartialMatch<'a> {
    candidate: &'a Candidate,
    agreed: usize,
}

pub(super) struct Search {
    n: usize,
    trials: Trials,
}

impl Search {
    pub(super) fn new(actual: &impl Grid) -> Self {
        Self {
            n: actual.order(),
            trials: Trials::against(actual, BUDGET),
        }
    }

    /// Every single slip that prints the square, in the first of `orientations` that has any.
    pub(super) fn one_slip(
        &mut self,
        orientations: &[Orientation],
        clues: &Clues,
        order: Order,
    ) -> Vec<Reproduction> {
        let catalogue = Catalogue::for_search(self.n);
        let listed = catalogue.map(|catalogue| catalogue.look_up(self.trials.numbers()));
        for &orientation in orientations {
            let mut found = match listed {
                Some(listed) => self.try_listed(listed, orientation),
                None => self.try_allowed(clues, Siamese::new(orientation, order)),
            };
            if !found.is_empty() {
                found.sort_by_key(|found| found.slips[0].writes_a_negative_index());
                return found;
            }
        }
        Vec::new()
    }

    fn try_allowed(&mut self, clues: &Clues, expected: Siamese) -> Vec<Reproduction> {
        let orientation = expected.orientation;
        let mut found = Vec::new();
        for slip in SLIPS {
            if !clues.allow(slip.purpose, expected) {
                continue;
            }
            for candidate in Candidate::all(slip, orientation) {
                found.extend(self.try_program(orientation, candidate.style, &[&candidate]));
            }
        }
        found
    }

    fn try_listed(&mut self, listed: &[Candidate], orientation: Orientation) -> Vec<Reproduction> {
        let mut found = Vec::new();
        for candidate in listed {
            if candidate.orientation == orientation {
                found.extend(self.try_program(orientation, candidate.style, &[candidate]));
            }
        }
        found
    }

    /// A right program, run at an order that it cannot build. An edge of even length has two
    /// middles, and the program may start in either.
    pub(super) fn right_program_at_even_order(&mut self) -> Option<Reproduction> {
        for orientation in Orientation::ALL {
            let other_middle = to_the_other_middle(orientation);
            for style in ProgramStyle::ALL {
                if let Some(found) = self.try_program(orientation, style, &[]) {
                    return Some(found);
                }
                if let Some(found) = self.try_deviations(orientation, style, &[other_middle]) {
                    return Some(found);
                }
            }
        }
        None
    }

    /// A program with the square's own start and moves, however far off they are. The orientation
    /// that they deviate from least is tried first.
    pub(super) fn as_observed(
        &mut self,
        orientations: &[Orientation],
        walk: &ObservedWalk,
        order: Order,
    ) -> Option<Reproduction> {
        for count in 1..=MOST_DEVIATIONS {
            for &orientation in orientations {
                let deviations = deviations(walk, Siamese::new(orientation, order))?;
                if deviations.len() != count {
                    continue;
                }
                for style in ProgramStyle::ALL {
                    if let Some(found) = self.try_deviations(orientation, style, &deviations) {
                        return Some(found);
                    }
                }
            }
        }
        None
    }

    fn try_deviations(
        &mut self,
        orientation: Orientation,
        style: ProgramStyle,
        deviations: &[Deviation],
    ) -> Option<Reproduction> {
        let mut candidates = Vec::new();
        for deviation in deviations {
            candidates.push(deviation.as_candidate(orientation, style)?);
        }
        let slips: Vec<&Candidate> = candidates.iter().collect();
        self.try_program(orientation, style, &slips)
    }

    /// Two slips of the table: a promising first one, with any second.
    pub(super) fn two_slips(&mut self, orientation: Orientation) -> Option<Reproduction> {
        if !ORDERS_FOR_PAIRS.contains(&self.n) {
            return None;
        }
        let mut candidates = Vec::new();
        for slip in SLIPS {
            candidates.extend(Candidate::all(slip, orientation));
        }
        let promising = self.promising(&candidates, orientation);

        self.trials.budget = BUDGET_FOR_PAIRS_PER_ROW * self.n;
        for partial in promising {
            let first = partial.candidate;
            for second in &candidates {
                if first.goes_with(second)
                    && let Some(found) =
                        self.try_program(orientation, first.style, &[first, second])
                {
                    return Some(found);
                }
            }
            if self.trials.budget == 0 {
                break;
            }
        }
        None
    }

    /// The candidates that get further than the right program of their style, the furthest first.
    fn promising<'a>(
        &mut self,
        candidates: &'a [Candidate],
        orientation: Orientation,
    ) -> Vec<PartialMatch<'a>> {
        let mut agreed_without_a_slip = Vec::new();
        for style in ProgramStyle::ALL {
            agreed_without_a_slip.push(self.writes_agreed(right_program(orientation, style)));
        }
        let mut promising = Vec::new();
        for candidate in candidates {
            let agreed = self.writes_agreed(&candidate.program());
            if agreed > agreed_without_a_slip[candidate.style as usize] {
                promising.push(PartialMatch { candidate, agreed });
            }
        }
        promising.sort_by_key(|partial| Reverse(partial.agreed));
        promising
    }

    fn writes_agreed(&mut self, program: &[Statement]) -> usize {
        match self.trials.run(program) {
            TrialResult::RuledOut { after } => after,
            TrialResult::Reproduces(_) => self.n * self.n,
        }
    }

    fn try_program(
        &mut self,
        orientation: Orientation,
        style: ProgramStyle,
        slips: &[&Candidate],
    ) -> Option<Reproduction> {
        let program = program_with(orientation, style, slips);
        let TrialResult::Reproduces(layout) = self.trials.run(&program) else {
            return None;
        };
        Some(Reproduction {
            n: self.n,
            method: orientation,
            style,
            layout,
            slips: slips.iter().map(|&slip| slip.clone()).collect(),
        })
    }
}

fn program_with(orientation: Orientation, style: ProgramStyle, slips: &[&Candidate]) -> Program {
    let mut program = right_program(orientation, style).to_vec();
    for slip in slips {
        slip.apply_to(&mut program);
    }
    program
}

impl Deviation {
    /// The slip that makes a program deviate so. `None` if its style has no statement to alter.
    fn as_candidate(self, orientation: Orientation, style: ProgramStyle) -> Option<Candidate> {
        let slip = SLIPS.iter().find(|slip| {
            slip.purpose == self.purpose
                && matches!(slip.change, Change::AnyMove | Change::AnyIndex)
        })?;
        let originals = change::originals(right_program(orientation, style), self.purpose);
        let edits = change::moved(&originals, self.by)?;
        Some(Candidate {
            slip,
            orientation,
            style,
            edits,
        })
    }
}

/// From `n / 2` to `n / 2 - 1`, along the edge where the walk starts.
fn to_the_other_middle(orientation: Orientation) -> Deviation {
    let by = if orientation.outward().is_vertical() {
        Offset { down: 0, right: -1 }
    } else {
        Offset { down: -1, right: 0 }
    };
    Deviation {
        purpose: Purpose::Start,
        by,
    }
}

/// Where a walk differs from the method. `None` if it shows no start or no step.
fn deviations(walk: &ObservedWalk, expected: Siamese) -> Option<Vec<Deviation>> {
    let right_start = Place::of(expected.cell_of(1));
    let right_step = expected.orientation.diagonal();
    let right_when_blocked = expected.orientation.when_blocked().offset();
    let when_blocked = walk.when_blocked().unwrap_or(right_when_blocked);
    let mut deviations = vec![
        Deviation {
            purpose: Purpose::Start,
            by: right_start.offset_to(Place::of(walk.start()?)),
        },
        Deviation {
            purpose: Purpose::Step,
            by: minus(walk.step()?, right_step),
        },
        Deviation {
            purpose: Purpose::BlockedMove,
            by: minus(when_blocked, right_when_blocked),
        },
    ];
    deviations.retain(|deviation| deviation.by != Offset::default());
    Some(deviations)
}

fn minus(offset: Offset, other: Offset) -> Offset {
    offset.plus(other.times(-1))
}
