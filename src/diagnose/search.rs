//! The search for a program that prints a student's square.
//!
//! There are three explanations for a square of odd order, from the simplest on: one slip of the
//! table; the very start and moves that the square shows; and two slips of the table.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::candidates::{Candidate, right_program};
use super::catalogue::Catalogue;
use super::change::{self, Change};
use super::clues::{Clues, comes_too_late, first_needed_after};
use super::memory::ArrayLayout;
use super::observed::ObservedWalk;
use super::slips::{SLIPS, Slip};
use super::trial::{HeadStart, TrialResult, Trials};
use crate::method::{Orientation, Siamese};
use crate::pseudocode::{Program, ProgramStyle, Purpose};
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
    pub(crate) orientation: Orientation,
    pub(super) style: ProgramStyle,
    pub(super) layout: ArrayLayout,
    /// There is none if the program is right, and the order is one that it cannot build.
    pub(super) slips: Vec<Candidate>,
}

impl Reproduction {
    pub(super) fn program(&self) -> Program {
        let mut program = right_program(self.orientation, self.style).to_vec();
        for slip in &self.slips {
            slip.apply_to(&mut program);
        }
        program
    }
}

/// A start or a move that ends `by` further on than the method's.
#[derive(Clone, Copy)]
struct Deviation {
    purpose: Purpose,
    by: Offset,
}

/// A slip that explains only part of the square, and how many of its writes the square agrees with.
struct PartialMatch {
    candidate: Candidate,
    agreed: usize,
}

/// A slip that has been tried in one orientation.
struct TriedSlip {
    slip: &'static Slip,
    orientation: Orientation,
    candidates: Vec<Candidate>,
    /// What became of each of the candidates.
    results: Vec<TrialResult>,
}

pub(super) struct Search {
    n: usize,
    trials: Trials,
    /// The program on trial. One list serves them all, since making thousands takes time.
    program: Program,
    /// The search for two slips starts from these results, and need not run them all again.
    tried: Vec<TriedSlip>,
}

impl Search {
    pub(super) fn new(actual: &impl Grid) -> Self {
        Self {
            n: actual.order(),
            trials: Trials::against(actual, BUDGET),
            program: Program::new(),
            tried: Vec::new(),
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
        let catalogued = catalogue.map(|catalogue| catalogue.look_up(self.trials.numbers()));
        for &orientation in orientations {
            // Both ways find the same slips. They differ in how they pass over the others.
            let mut found = match catalogued {
                Some(candidates) => self.try_catalogued(candidates, orientation),
                None => self.try_allowed(clues, Siamese::new(orientation, order)),
            };
            if !found.is_empty() {
                // `false` sorts first, so the unlikely slips go last.
                found.sort_by_key(|found| found.slips[0].writes_a_negative_index());
                return found;
            }
        }
        Vec::new()
    }

    /// Runs the candidates of every slip that the square does not rule out beforehand.
    fn try_allowed(&mut self, clues: &Clues, expected: Siamese) -> Vec<Reproduction> {
        let orientation = expected.orientation;
        let agreed = self.agreed_without_a_slip(orientation);
        let mut found = Vec::new();
        for slip in SLIPS {
            if !clues.allow(slip, expected) || comes_too_late(slip, agreed, self.n) {
                continue;
            }
            let tried = self.try_slip(slip, orientation);
            for (candidate, &result) in tried.candidates.iter().zip(&tried.results) {
                found.extend(self.reproduction(orientation, candidate.style, &[candidate], result));
            }
            self.tried.push(tried);
        }
        found
    }

    /// Runs those of the catalogue's candidates that are for this orientation.
    fn try_catalogued(
        &mut self,
        catalogued: &[Candidate],
        orientation: Orientation,
    ) -> Vec<Reproduction> {
        let mut found = Vec::new();
        for candidate in catalogued {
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

    /// Two slips of the table: a promising first one, with any second. A slip is promising if it
    /// gets further than the right program, and the furthest is tried first.
    pub(super) fn two_slips(&mut self, clues: &Clues, expected: Siamese) -> Option<Reproduction> {
        if !ORDERS_FOR_PAIRS.contains(&self.n) {
            return None;
        }
        let orientation = expected.orientation;
        let agreed_without_a_slip = self.agreed_without_a_slip(orientation);
        let mut promising = Vec::new();
        let mut second_slips = Vec::new();
        for slip in SLIPS {
            if clues.would_have_shown(slip, expected) {
                continue;
            }
            if comes_too_late(slip, agreed_without_a_slip, self.n) {
                // It cannot be the first slip, but the first may lead the walk on to it.
                second_slips.extend(Candidate::all(slip, orientation));
                continue;
            }
            let tried = self.take_or_try(slip, orientation);
            promising.extend(self.getting_past(agreed_without_a_slip, &tried));
            second_slips.extend(tried.candidates);
        }
        promising.sort_by_key(|partial| Reverse(partial.agreed));

        self.trials.budget = BUDGET_FOR_PAIRS_PER_ROW * self.n;
        for partial in &promising {
            if let Some(found) = self.try_pairs(&partial.candidate, &second_slips) {
                return Some(found);
            }
            if self.trials.budget == 0 {
                break;
            }
        }
        None
    }

    /// Tries the `first` slip with each of the `second_slips`, until a pair prints the square.
    fn try_pairs(&mut self, first: &Candidate, second_slips: &[Candidate]) -> Option<Reproduction> {
        for second in second_slips {
            if !first.goes_with(second) {
                continue;
            }
            if let Some(found) = self.try_program(first.orientation, first.style, &[first, second])
            {
                return Some(found);
            }
        }
        None
    }

    /// The candidates that the square agrees with for more than so many `writes`.
    fn getting_past(&self, writes: usize, tried: &TriedSlip) -> Vec<PartialMatch> {
        let mut matches = Vec::new();
        for (candidate, &result) in tried.candidates.iter().zip(&tried.results) {
            let agreed = self.writes_agreed(result);
            if agreed > writes {
                let candidate = candidate.clone();
                matches.push(PartialMatch { candidate, agreed });
            }
        }
        matches
    }

    /// Takes the slip out of those that have been tried, or else tries it.
    fn take_or_try(&mut self, slip: &'static Slip, orientation: Orientation) -> TriedSlip {
        let is_wanted = |tried: &TriedSlip| tried.slip == slip && tried.orientation == orientation;
        match self.tried.iter().position(is_wanted) {
            Some(index) => self.tried.swap_remove(index),
            None => self.try_slip(slip, orientation),
        }
    }

    /// Runs all the slip's candidates. Those of one style are the same program until the slip comes
    /// into play, so they share a head start.
    fn try_slip(&mut self, slip: &'static Slip, orientation: Orientation) -> TriedSlip {
        let candidates = Candidate::all(slip, orientation);
        let mut results = Vec::with_capacity(candidates.len());
        for of_one_style in candidates.chunk_by(|one, other| one.style == other.style) {
            let head_start = self.head_start(&of_one_style[0]);
            for candidate in of_one_style {
                self.load(orientation, candidate.style, &[candidate]);
                results.push(self.trials.run(&self.program, head_start.as_ref()));
            }
        }
        TriedSlip {
            slip,
            orientation,
            candidates,
            results,
        }
    }

    /// The right program's walk, up to where the candidate's slip first matters. `None` for a slip
    /// that may matter from the beginning.
    fn head_start(&mut self, candidate: &Candidate) -> Option<HeadStart> {
        let number = first_needed_after(candidate.slip.purpose, self.n)?;
        let program = right_program(candidate.orientation, candidate.style);
        self.trials.head_start(program, number)
    }

    /// The right programs all make the same writes, so any style will do.
    fn agreed_without_a_slip(&mut self, orientation: Orientation) -> usize {
        let result = self.run(orientation, ProgramStyle::Counting, &[]);
        self.writes_agreed(result)
    }

    /// How many of the program's writes come before the first that the square rules out.
    fn writes_agreed(&self, result: TrialResult) -> usize {
        match result {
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
        let result = self.run(orientation, style, slips);
        self.reproduction(orientation, style, slips, result)
    }

    /// The program with these slips, if its trial's `result` is that it prints the square.
    fn reproduction(
        &self,
        orientation: Orientation,
        style: ProgramStyle,
        slips: &[&Candidate],
        result: TrialResult,
    ) -> Option<Reproduction> {
        let TrialResult::Reproduces(layout) = result else {
            return None;
        };
        Some(Reproduction {
            n: self.n,
            orientation,
            style,
            layout,
            slips: slips.iter().map(|&slip| slip.clone()).collect(),
        })
    }

    fn run(
        &mut self,
        orientation: Orientation,
        style: ProgramStyle,
        slips: &[&Candidate],
    ) -> TrialResult {
        self.load(orientation, style, slips);
        self.trials.run(&self.program, None)
    }

    /// Makes the right program with these slips the one on trial.
    fn load(&mut self, orientation: Orientation, style: ProgramStyle, slips: &[&Candidate]) {
        self.program.clear();
        self.program
            .extend_from_slice(right_program(orientation, style));
        for slip in slips {
            slip.apply_to(&mut self.program);
        }
    }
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
