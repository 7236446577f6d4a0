//! The search for a program that prints a student's square.
//!
//! It tries the simplest explanations first: one slip, in the usual orientation and then in the
//! others; then the very start, step and break that the square shows; then two slips.

use std::cmp::Reverse;

use super::candidates::{Candidate, Family, shortlist};
use super::change::{Change, moved};
use super::memory::Layout;
use super::observed::Observed;
use super::slips::SLIPS;
use super::trial::{Outcome, Trials};
use crate::method::{Orientation, Siamese};
use crate::pseudocode::{Program, ProgramStyle, Purpose};
use crate::square::{Grid, Offset, Order, Place};

/// How many numbers the search may place in all: enough for every slip at the orders that courses use.
const BUDGET: usize = 12_000_000;
/// The same for pairs of slips, of which there are far more than could ever be tried.
const BUDGET_FOR_PAIRS: usize = 40_000;
/// At order 3, some two slips would print almost anything.
const ORDERS_FOR_PAIRS: std::ops::RangeInclusive<usize> = 5..=11;

/// A program that prints the student's square.
#[derive(Clone, Debug)]
pub(crate) struct Reproduction {
    pub(crate) method: Orientation,
    pub(super) shape: ProgramStyle,
    pub(super) layout: Layout,
    /// There is none if the program is right, and the order is one that it cannot build.
    pub(super) slips: Vec<Candidate>,
}

impl Reproduction {
    pub(super) fn program(&self) -> Program {
        Family::of(self.method).slipped(self.shape, &Vec::from_iter(&self.slips))
    }
}

pub(super) struct Search {
    trials: Trials,
    n: usize,
}

impl Search {
    pub(super) fn new(actual: &impl Grid) -> Self {
        Self {
            trials: Trials::against(actual, BUDGET),
            n: actual.order(),
        }
    }

    fn attempt(
        &mut self,
        method: Orientation,
        shape: ProgramStyle,
        slips: &[&Candidate],
    ) -> Result<Reproduction, usize> {
        match self
            .trials
            .try_program(&Family::of(method).slipped(shape, slips))
        {
            Outcome::Reproduces(layout) => Ok(Reproduction {
                method,
                shape,
                layout,
                slips: slips.iter().map(|&slip| slip.clone()).collect(),
            }),
            Outcome::RuledOut { after } => Err(after),
        }
    }

    /// Every single slip that prints the square, in the first of `methods` that has any.
    pub(super) fn one_slip(&mut self, methods: &[Orientation]) -> Vec<Reproduction> {
        let shortlist = shortlist(self.n, &self.trials.actual);
        for &method in methods {
            let all = &Family::of(method).candidates;
            let candidates: Vec<&Candidate> = match shortlist {
                Some(listed) => listed
                    .iter()
                    .filter(|entry| entry.0 == method)
                    .map(|entry| &all[entry.1])
                    .collect(),
                None => all.iter().collect(),
            };
            let reproduces =
                |candidate: &Candidate| self.attempt(method, candidate.shape, &[candidate]).ok();
            let mut found: Vec<Reproduction> =
                candidates.into_iter().filter_map(reproduces).collect();
            found.sort_by_key(|found| found.slips.iter().any(Candidate::writes_a_negative_index));
            if !found.is_empty() {
                return found;
            }
        }
        Vec::new()
    }

    /// A right program, run at an order that it cannot build. Such a square has two middles.
    pub(super) fn no_slip(&mut self, methods: &[Orientation]) -> Option<Reproduction> {
        let programs = methods
            .iter()
            .flat_map(|&method| ProgramStyle::ALL.map(|shape| (method, shape)));
        programs.into_iter().find_map(|(method, shape)| {
            let other_middle = shifted(method, shape, Purpose::Start, across(method))?;
            let found = self
                .attempt(method, shape, &[])
                .or_else(|_| self.attempt(method, shape, &[&other_middle]));
            found.ok()
        })
    }

    /// The square's own start, step and break, however far off, if at most two differ from a method's.
    pub(super) fn as_observed(
        &mut self,
        methods: &[Orientation],
        observed: &Observed,
        order: Order,
    ) -> Option<Reproduction> {
        let (start, step) = (Place::of(observed.start()?), observed.step()?);
        let errors = |method: Orientation| {
            let minus = |seen: Offset, right: Offset| seen.plus(right.times(-1));
            let when_blocked = method.when_blocked().offset();
            let all = [
                (
                    Purpose::Start,
                    Place::of(Siamese::new(method, order).cell_of(1)).offset_to(start),
                ),
                (Purpose::Step, minus(step, method.diagonal())),
                (
                    Purpose::BlockedMove,
                    minus(observed.first_break().unwrap_or(when_blocked), when_blocked),
                ),
            ];
            Vec::from_iter(all.into_iter().filter(|&(_, by)| by != Offset::default()))
        };
        let mut fits: Vec<(Orientation, Vec<(Purpose, Offset)>)> = methods
            .iter()
            .map(|&method| (method, errors(method)))
            .collect();
        fits.retain(|(_, errors)| errors.len() <= 2);
        fits.sort_by_key(|(_, errors)| errors.len());
        fits.into_iter().find_map(|(method, errors)| {
            ProgramStyle::ALL.into_iter().find_map(|shape| {
                let slips: Option<Vec<Candidate>> = errors
                    .iter()
                    .map(|&(job, by)| shifted(method, shape, job, by))
                    .collect();
                self.attempt(method, shape, &Vec::from_iter(&slips?)).ok()
            })
        })
    }

    /// The first slip must get further than the right program does, so few are worth a second.
    pub(super) fn two_slips(&mut self, method: Orientation) -> Option<Reproduction> {
        if !ORDERS_FOR_PAIRS.contains(&self.n) {
            return None;
        }
        let family = Family::of(method);
        let reach =
            ProgramStyle::ALL.map(|shape| self.attempt(method, shape, &[]).err().unwrap_or(0));
        let gets_further = |candidate: &'static Candidate| {
            let after = self.attempt(method, candidate.shape, &[candidate]).err()?;
            (after > reach[candidate.shape as usize]).then_some((after, candidate))
        };
        let mut firsts: Vec<(usize, &Candidate)> =
            family.candidates.iter().filter_map(gets_further).collect();
        firsts.sort_by_key(|&(after, _)| Reverse(after));

        self.trials.budget = BUDGET_FOR_PAIRS * self.n / 5;
        for (_, first) in firsts {
            let goes_with = |second: &&Candidate| {
                let is_edited = |index: usize| first.edits.iter().any(|edit| edit.0 == index);
                second.shape == first.shape && !second.edits.iter().any(|edit| is_edited(edit.0))
            };
            let mut seconds = family.candidates.iter().filter(goes_with);
            let found =
                seconds.find_map(|second| self.attempt(method, first.shape, &[first, second]).ok());
            if found.is_some() || self.trials.budget == 0 {
                return found;
            }
        }
        None
    }
}

/// One cell back along the edge where the walk starts.
fn across(method: Orientation) -> Offset {
    if method.outward().is_vertical() {
        Offset { down: 0, right: -1 }
    } else {
        Offset { down: -1, right: 0 }
    }
}

/// The slip that makes the start or a move end `by` further on.
fn shifted(
    method: Orientation,
    shape: ProgramStyle,
    job: Purpose,
    by: Offset,
) -> Option<Candidate> {
    let slip = SLIPS.iter().find(|slip| {
        slip.job == job && matches!(slip.change, Change::AnyMove | Change::AnyIndex)
    })?;
    Some(Candidate {
        slip,
        shape,
        edits: moved(Family::of(method).right(shape), job, by)?,
    })
}
