//! Running a faulty program against a student's square.
//!
//! Numbers only rise, so most trials are over in a few steps: a program is ruled out as soon as it
//! writes k where the square holds less, or anywhere but where the square holds k.

use super::memory::{Layout, Memory};
use crate::pseudocode::{Event, Halt, Machine, Statement, Storage, World};
use crate::square::{Grid, Place};

pub(super) struct Trials {
    n: usize,
    /// The student's numbers, row by row. It is empty when programs are only being run.
    pub(super) actual: Vec<i64>,
    /// Whether the square holds each number from 0 to n².
    holds: Vec<bool>,
    pub(super) memory: Memory,
    /// How many more numbers may be placed, over all trials. It counts work, so results repeat.
    pub(super) budget: usize,
    placed: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Reproduces(Layout),
    /// The square agreed with so many of the program's numbers before it ruled the program out.
    RuledOut {
        after: usize,
    },
}

impl Trials {
    pub(super) fn against(square: &impl Grid, budget: usize) -> Self {
        let mut trials = Self {
            actual: square.rows().flatten().collect(),
            ..Self::of_order(square.order(), budget)
        };
        // Some programs mark an empty cell with -1, and work just like those that use 0.
        let uses_minus_one =
            !trials.actual.contains(&0) && trials.actual.iter().all(|&number| number >= -1);
        for number in &mut trials.actual {
            *number = if uses_minus_one {
                (*number).max(0)
            } else {
                *number
            };
            if let Some(holds) = usize::try_from(*number)
                .ok()
                .and_then(|k| trials.holds.get_mut(k))
            {
                *holds = true;
            }
        }
        trials
    }

    pub(super) fn of_order(n: usize, budget: usize) -> Self {
        Self {
            n,
            actual: Vec::new(),
            holds: vec![false; n * n + 1],
            memory: Memory::new(n),
            budget,
            placed: 0,
        }
    }

    /// Runs `program` to its end, unless it crashes, hangs or is ruled out.
    pub(super) fn run(&mut self, program: &[Statement], layout: Layout) -> Result<(), Halt> {
        self.memory.reset(program, layout);
        self.placed = 0;
        Machine::new(self.n, Place::default()).run(program, self)
    }

    pub(super) fn try_program(&mut self, program: &[Statement]) -> Outcome {
        let mut furthest = 0;
        for layout in Layout::ALL {
            if self.run(program, layout).is_ok()
                && self.memory.rows().eq(self.actual.chunks(self.n))
            {
                return Outcome::Reproduces(layout);
            }
            furthest = furthest.max(self.placed);
            if !self.memory.has_strayed {
                break;
            }
        }
        Outcome::RuledOut { after: furthest }
    }
}

impl World for Trials {
    fn read(&mut self, place: Place) -> Result<i64, Halt> {
        self.memory.read(place)
    }

    fn write(&mut self, place: Place, number: i64) -> Result<(), Halt> {
        self.budget = self.budget.checked_sub(1).ok_or(Halt)?;
        let (cell, kept) = self.memory.write(place, number)?;
        let theirs = cell
            .and_then(|cell| self.actual.get(cell.row * self.n + cell.column))
            .copied();
        // Bytes go round, so that a later number may be a smaller one.
        let has_bytes = matches!(
            self.memory.storage,
            Storage::SignedBytes | Storage::UnsignedBytes
        );
        let numbers_rise = !has_bytes || self.n * self.n <= i8::MAX as usize;
        // 0 is also an empty cell, and some programs place 1 twice.
        let is_elsewhere =
            kept > 1 && theirs != Some(kept) && self.holds.get(kept as usize) == Some(&true);
        let is_too_late = theirs.is_some_and(|theirs| theirs < kept);
        if numbers_rise && (is_elsewhere || is_too_late) {
            return Err(Halt);
        }
        self.placed += 1;
        Ok(())
    }

    fn notice(&mut self, _: usize, _: Event) {}
}
