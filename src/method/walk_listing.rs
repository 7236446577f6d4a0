//! The code panel for one step of a walk.
//!
//! The walk's program is really run, for just that step, so the lit lines and the values are the
//! program's own. It needs no array, because the plan says what each cell holds by then.

use super::Steps;
use crate::pseudocode::{CodeLine, Event, Halt, Machine, Statement, World, listing};
use crate::square::Place;

/// `program` places 1 before its loop, and each further number at the end of a pass.
pub(super) fn walk_listing(steps: &dyn Steps, program: &[Statement], step: u64) -> Vec<CodeLine> {
    let mut world = Recorder {
        steps,
        placed: step.saturating_sub(1),
        events: Vec::new(),
    };
    let loop_index = Machine::loop_index(program);
    // This world never halts a run.
    let _ = match step {
        0 => Ok(()),
        1 => Machine::new(steps.order(), Place::default()).run_clauses(
            program,
            0..loop_index,
            &mut world,
        ),
        _ => {
            let mut machine = Machine::new(steps.order(), steps.step(step - 1).place);
            machine.run_pass(program, loop_index, step as i64, &mut world)
        }
    };
    listing(program, program, &world.events)
}

struct Recorder<'a> {
    steps: &'a dyn Steps,
    placed: u64,
    events: Vec<(usize, Event)>,
}

impl World for Recorder<'_> {
    fn read(&mut self, place: Place) -> Result<i64, Halt> {
        let cell = place.inside(self.steps.order());
        Ok(cell
            .and_then(|cell| self.steps.entry(cell, self.placed))
            .map_or(0, |entry| entry.number))
    }

    fn write(&mut self, _: Place, _: i64) -> Result<(), Halt> {
        Ok(())
    }

    fn notice(&mut self, index: usize, event: Event) {
        self.events.push((index, event));
    }
}
