//! Running a faulty program against a student's square.
//!
//! Most trials are over in a few steps, because a program is stopped at the first write that the
//! square rules out. A slip that comes into play late, as one in the corner does, would first repeat
//! much of the right program's walk. So such slips share a [`HeadStart`], which is walked once.

use std::cmp::Ordering;

use super::memory::{ArrayLayout, Memory, index_of};
use crate::pseudocode::{Array, Halt, Machine, Pause, Statement, Storage};
use crate::square::{Grid, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TrialResult {
    Reproduces(ArrayLayout),
    /// The square agreed with so many of the program's writes before it ruled the program out.
    RuledOut {
        after: usize,
    },
}

/// The right program, paused part-way, with the array as it is by then.
pub(super) struct HeadStart {
    pause: Pause,
    memory: Memory,
    agreed: usize,
}

/// An array that compares each write with the student's square.
pub(super) struct Trials {
    n: usize,
    /// The student's numbers, row by row.
    numbers: Vec<i64>,
    /// Whether the square holds each number from 0 to n².
    is_present: Vec<bool>,
    largest: i64,
    memory: Memory,
    /// How many more numbers may be written, over all trials. Unlike a clock, this gives the same
    /// result on every machine.
    pub(super) budget: usize,
    /// How many writes of the current run the square has agreed with.
    agreed: usize,
}

impl Trials {
    pub(super) fn against(square: &impl Grid, budget: usize) -> Self {
        let n = square.order();
        let numbers = with_zero_for_empty(square);
        let mut is_present = vec![false; n * n + 1];
        for &number in &numbers {
            if (0..=(n * n) as i64).contains(&number) {
                is_present[number as usize] = true;
            }
        }
        let largest = numbers.iter().copied().max().unwrap_or(0);
        Self {
            n,
            numbers,
            is_present,
            largest,
            memory: Memory::new(n),
            budget,
            agreed: 0,
        }
    }

    pub(super) fn numbers(&self) -> &[i64] {
        &self.numbers
    }

    /// Runs a right program up to its pass for `next_k`. `None` if it is ruled out before.
    pub(super) fn head_start(&mut self, program: &[Statement], next_k: usize) -> Option<HeadStart> {
        // A right program keeps its indices in range, so any layout will do.
        self.memory.reset(program, ArrayLayout::Roomy);
        self.agreed = 0;
        let pause = Machine::new(program, self.n)
            .run_until(next_k as i64, self)
            .ok()?;
        Some(HeadStart {
            pause,
            memory: self.memory.clone(),
            agreed: self.agreed,
        })
    }

    /// Whether `program` prints the square in any layout, or else how far it gets in its best one.
    /// With a `head_start`, the program must be one that would have got there by itself.
    pub(super) fn run(
        &mut self,
        program: &[Statement],
        head_start: Option<&HeadStart>,
    ) -> TrialResult {
        let mut furthest = 0;
        for layout in ArrayLayout::ALL {
            let mut machine = Machine::new(program, self.n);
            let ending = match head_start {
                Some(start) => {
                    self.memory = start.memory.in_layout(layout);
                    self.agreed = start.agreed;
                    machine.resume(start.pause, self)
                }
                None => {
                    self.memory.reset(program, layout);
                    self.agreed = 0;
                    machine.run(self)
                }
            };
            if ending.is_ok() && self.memory.printed() == self.numbers {
                return TrialResult::Reproduces(layout);
            }
            furthest = furthest.max(self.agreed);
            // The layouts differ only in where a bad index lands. Without one, all end like this.
            if !self.memory.has_strayed() {
                break;
            }
        }
        TrialResult::RuledOut { after: furthest }
    }

    /// Whether a program that puts `number` at this place on the page cannot print the square.
    ///
    /// It is not enough that the square has another number there, since the program may yet
    /// overwrite this one. But then the square must have a larger one there, and lack this one.
    #[inline(always)]
    fn rules_out(&self, place: Place, number: i64) -> bool {
        if self.overflows_its_bytes() {
            // The numbers go round, so any of them may come again. But none is larger than a byte.
            return self.largest > i64::from(u8::MAX);
        }
        let Some(cell) = place.inside(self.n) else {
            return self.cannot_be_lost(number);
        };
        let held = self.numbers[index_of(cell, self.n)];
        match held.cmp(&number) {
            Ordering::Equal => false,
            // The numbers rise, so no later write can make the cell smaller.
            Ordering::Less => true,
            Ordering::Greater => self.cannot_be_lost(number),
        }
    }

    /// A number that the square shows was neither overwritten nor put off the page. That proves
    /// nothing of 0, which is also an empty cell, or of 1, which some programs place twice.
    fn cannot_be_lost(&self, number: i64) -> bool {
        number > 1 && self.is_present.get(number as usize) == Some(&true)
    }

    fn overflows_its_bytes(&self) -> bool {
        let storage = self.memory.storage();
        let has_bytes = matches!(storage, Storage::SignedBytes | Storage::UnsignedBytes);
        has_bytes && self.n * self.n > i8::MAX as usize
    }
}

impl Array for Trials {
    #[inline(always)]
    fn read(&mut self, place: Place) -> Result<i64, Halt> {
        self.memory.read(place)
    }

    #[inline(always)]
    fn write(&mut self, place: Place, number: i64) -> Result<(), Halt> {
        if self.budget == 0 {
            return Err(Halt);
        }
        self.budget -= 1;

        let located = self.memory.locate(place)?;
        let kept = self.memory.as_kept(number);
        if self.rules_out(located, kept) {
            return Err(Halt);
        }
        self.memory.put(located, kept);
        self.agreed += 1;
        Ok(())
    }
}

/// Some programs mark an empty cell with -1, and work just like those that use 0.
fn with_zero_for_empty(square: &impl Grid) -> Vec<i64> {
    let mut numbers: Vec<i64> = square.rows().flatten().collect();
    let uses_minus_one = numbers.iter().all(|&number| number > 0 || number == -1);
    if uses_minus_one {
        for number in &mut numbers {
            if *number == -1 {
                *number = 0;
            }
        }
    }
    numbers
}
