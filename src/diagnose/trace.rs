//! A reproduced program as a [`Steps`], so that the screen can step through the student's own walk.
//!
//! The program is run once, and each write is recorded with what led to it. Any step is then looked
//! up in that record.

use std::collections::HashMap;

use super::candidates::Family;
use super::memory::Memory;
use super::search::Reproduction;
use crate::method::{Entry, Orientation, RuleLabel, Step, StepKind, Steps, Travel};
use crate::pseudocode::{
    Base, CodeLine, Event, Halt, Instruction, Machine, Program, Purpose, Storage, World, listing,
};
use crate::square::{Cell, Direction, Offset, Place};
use crate::support::text::list;

#[derive(Debug)]
pub(crate) struct Trace {
    n: usize,
    method: Orientation,
    program: Program,
    right: &'static Program,
    shares_rows: bool,
    writes: Vec<Write>,
    /// For each printed cell, the steps that write to it.
    history: HashMap<(usize, usize), Vec<u64>>,
}

#[derive(Debug)]
struct Write {
    /// Where the program means to write, and the printed cell that this turns out to be.
    place: Place,
    cell: Option<Cell>,
    number: i64,
    /// What the program did since the write before.
    events: Vec<(usize, Event)>,
}

struct Recorder {
    memory: Memory,
    writes: Vec<Write>,
    events: Vec<(usize, Event)>,
}

impl World for Recorder {
    fn read(&mut self, place: Place) -> Result<i64, Halt> {
        self.memory.read(place)
    }

    fn write(&mut self, place: Place, number: i64) -> Result<(), Halt> {
        let (cell, number) = self.memory.write(place, number)?;
        self.writes.push(Write {
            place: self.memory.on_page(place),
            cell,
            number,
            events: Vec::new(),
        });
        Ok(())
    }

    fn notice(&mut self, index: usize, event: Event) {
        self.events.push((index, event));
        if let (Event::Stored(..), Some(write)) = (event, self.writes.last_mut()) {
            write.events = std::mem::take(&mut self.events);
        }
    }
}

impl Trace {
    /// `None` if the program places no number at all.
    pub(crate) fn of(reproduction: &Reproduction, n: usize) -> Option<Self> {
        let (program, method) = (reproduction.program(), reproduction.method);
        let mut recorder = Recorder {
            memory: Memory::new(n),
            writes: Vec::new(),
            events: Vec::new(),
        };
        recorder.memory.reset(&program, reproduction.layout);
        Machine::new(n, Place::default())
            .run(&program, &mut recorder)
            .ok()?;

        let mut history: HashMap<(usize, usize), Vec<u64>> = HashMap::new();
        for (step, write) in (1..).zip(&recorder.writes) {
            write.cell.into_iter().for_each(|cell| {
                history
                    .entry((cell.row, cell.column))
                    .or_default()
                    .push(step)
            });
        }
        let (right, writes) = (
            Family::of(method).right(reproduction.shape),
            recorder.writes,
        );
        let shares_rows = recorder.memory.storage == Storage::SharedRows;
        (!writes.is_empty()).then_some(Self {
            n,
            method,
            program,
            right,
            shares_rows,
            writes,
            history,
        })
    }

    /// Whether some number that the walk shows on its way is not in the printed square.
    pub(crate) fn overwrites(&self) -> bool {
        self.history.values().any(|steps| steps.len() > 1)
    }

    fn write(&self, step: u64) -> &Write {
        &self.writes[step as usize - 1]
    }

    fn did(&self, step: u64, job: Purpose) -> bool {
        let sets = |&(index, event): &(usize, Event)| {
            matches!(event, Event::Set(..)) && self.program[index].job == job
        };
        self.write(step).events.iter().any(sets)
    }

    /// The diagonal step, as this program takes it.
    fn heading(&self) -> Offset {
        let mut heading = Offset::default();
        for statement in self
            .program
            .iter()
            .filter(|statement| statement.job == Purpose::Step)
        {
            if let Instruction::Do(variable, value) | Instruction::Then(variable, value) =
                statement.clause
                && matches!(value.base, Base::Of(from) if from.is_row() == variable.is_row())
            {
                *(if variable.is_row() {
                    &mut heading.down
                } else {
                    &mut heading.right
                }) = value.plus;
            }
        }
        heading
    }
}

impl Steps for Trace {
    fn title(&self) -> String {
        "your program".into()
    }

    fn order(&self) -> usize {
        self.n
    }

    fn last_step(&self) -> u64 {
        self.writes.len() as u64
    }

    fn step(&self, step: u64) -> Step {
        let Write { place, number, .. } = *self.write(step);
        if step == 1 {
            return Step {
                number,
                place,
                kind: StepKind::Start,
                travel: None,
            };
        }
        let (from, heading) = (self.write(step - 1).place, self.heading());
        let edge = from
            .moved(heading)
            .edges_passed(self.n)
            .next()
            .filter(|_| from.moved(heading) != place);
        let kind = match edge {
            _ if self.did(step, Purpose::BlockedMove) => StepKind::Blocked,
            _ if self.did(step, Purpose::CornerMove) => StepKind::Corner,
            Some(edge) if edge.is_vertical() == self.method.outward().is_vertical() => {
                StepKind::WrapOutward
            }
            Some(_) => StepKind::WrapSideways,
            None => StepKind::Plain,
        };
        let straight = Travel {
            from,
            heading: from.offset_to(place),
            refused: None,
        };
        let travel = match kind {
            StepKind::Blocked | StepKind::Corner => Travel {
                refused: Some(heading),
                ..straight
            },
            StepKind::WrapOutward | StepKind::WrapSideways => Travel {
                heading,
                ..straight
            },
            _ => straight,
        };
        Step {
            number,
            place,
            kind,
            travel: Some(travel),
        }
    }

    fn entry(&self, cell: Cell, step: u64) -> Option<Entry> {
        let steps = self
            .history
            .get(&(if self.shares_rows { 0 } else { cell.row }, cell.column))?;
        let step = *steps[..steps.partition_point(|&written| written <= step)].last()?;
        Some(Entry {
            number: self.write(step).number,
            kind: self.step(step).kind,
            step,
            is_final: true,
        })
    }

    fn explain(&self, step: u64) -> String {
        let Write {
            place,
            cell,
            number,
            ..
        } = *self.write(step);
        let beyond = list(place.edges_passed(self.n).map(Direction::beyond), 0);
        let Some(cell) = cell else {
            return format!("Your program writes {number} {beyond}, where it is never printed.");
        };
        let target = match place.inside(self.n) {
            _ if self.shares_rows => format!("in column {} of every row", cell.column + 1),
            Some(_) => format!("in {cell}"),
            None => format!("{beyond}, which in memory is {cell}"),
        };
        let lost = self
            .entry(cell, step - 1)
            .map_or(String::new(), |old| format!(", over {}", old.number));
        format!("Your program writes {number} {target}{lost}.")
    }

    fn listing(&self, step: u64) -> Vec<CodeLine> {
        listing(
            &self.program,
            self.right,
            if step == 0 {
                &[]
            } else {
                &self.write(step).events
            },
        )
    }

    fn rules(&self) -> Vec<RuleLabel> {
        Vec::new()
    }

    fn summary(&self) -> Vec<(StepKind, String)> {
        Vec::new()
    }

    fn exits(&self) -> Vec<Direction> {
        let outside = self
            .writes
            .iter()
            .flat_map(|write| write.place.edges_passed(self.n));
        let mut exits: Vec<Direction> = self.method.diagonal().directions().collect();
        outside.for_each(|edge| exits.extend((!exits.contains(&edge)).then_some(edge)));
        exits
    }
}
