//! What every way of building a square can tell, and a square part-way through being built.
//!
//! The screen, the SVG and `steps` see only a [`Steps`], so none of them knows one method from
//! another. A plan answers for any step at once, so going back or seeking needs no history.

use std::fmt::Debug;
use std::sync::Arc;

use crate::pseudocode::CodeLine;
use crate::square::{Cell, Direction, Grid, Line, Offset, Place};

/// The sort of rule behind a step. It decides the step's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StepKind {
    Start,
    /// The ordinary step.
    Plain,
    WrapOutward,
    WrapSideways,
    /// The move that is made when the step is blocked.
    Blocked,
    Corner,
    /// The three stages of an even order: numbers are laid out, some are marked, and those are changed.
    Fill,
    Marked,
    Changed,
}

impl StepKind {
    /// Whether a number keeps a mark of this rule. The ordinary ones need none.
    pub(crate) fn is_marked(self) -> bool {
        !matches!(self, Self::Start | Self::Plain | Self::Fill)
    }

    /// How many of the steps up to `step` are of this kind, if the cells are marked at `marking_step`.
    pub(super) fn uses_in_three_stages(self, step: u64, marking_step: u64) -> u64 {
        match self {
            Self::Fill => step.min(marking_step - 1),
            Self::Marked => u64::from(step >= marking_step),
            _ => step.saturating_sub(marking_step),
        }
    }
}

/// One of a plan's rules, as the user reads it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RuleLabel {
    pub(crate) kind: StepKind,
    pub(crate) glyph: char,
    pub(crate) name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub(crate) number: i64,
    /// Where the number goes. Only a faulty program puts it outside the square.
    pub(crate) place: Place,
    pub(crate) kind: StepKind,
    /// `None` if the step comes from nowhere, as the first does.
    pub(crate) travel: Option<Travel>,
}

/// How a step gets to its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Travel {
    pub(crate) from: Place,
    /// The move that is made. If it does not end at the step's place, it wrapped.
    pub(crate) heading: Offset,
    /// The move that was tried first, and found blocked.
    pub(crate) refused: Option<Offset>,
}

/// What a cell holds, and how that came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) number: i64,
    pub(crate) kind: StepKind,
    /// The step that put the number there.
    pub(crate) step: u64,
    /// Whether the number is there to stay.
    pub(crate) is_final: bool,
}

/// What a line holds so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Running {
    pub(crate) sum: i128,
    /// Whether no later step is due to change it.
    pub(crate) is_complete: bool,
}

/// Steps count from 1. At step 0 the square is empty.
pub(crate) trait Steps: Debug + Send + Sync {
    /// "Siamese method".
    fn title(&self) -> String;
    fn order(&self) -> usize;
    fn last_step(&self) -> u64;
    fn step(&self, step: u64) -> Step;
    /// What `cell` holds after `step`.
    fn entry(&self, cell: Cell, step: u64) -> Option<Entry>;
    /// The sentence that says what happens at `step`, and why.
    fn explain(&self, step: u64) -> String;
    /// The pseudocode, with the lines that run for `step` lit.
    fn listing(&self, step: u64) -> Vec<CodeLine>;
    /// The rules that are worth counting.
    fn rules(&self) -> Vec<RuleLabel>;
    /// The method in a few lines, for the opening screen.
    fn summary(&self) -> Vec<(StepKind, String)>;
    /// The edges that a move may leave by.
    fn exits(&self) -> Vec<Direction>;

    /// The cells that `step` writes to.
    fn written(&self, step: u64) -> Vec<Cell> {
        self.step(step)
            .place
            .inside(self.order())
            .into_iter()
            .collect()
    }

    /// How many steps up to `step` follow a rule.
    fn uses(&self, kind: StepKind, step: u64) -> u64 {
        (1..=step)
            .filter(|&step| self.step(step).kind == kind)
            .count() as u64
    }

    fn running(&self, line: Line, step: u64) -> Running {
        let n = self.order();
        let entries = (0..n).filter_map(|position| self.entry(line.cell(position, n), step));
        let (filled, sum) = entries.fold((0, 0), |(filled, sum), entry| {
            (
                filled + usize::from(entry.is_final),
                sum + i128::from(entry.number),
            )
        });
        Running {
            sum,
            is_complete: filled == n,
        }
    }

    /// The nearest step after `step`, or before it, that is not a plain one.
    fn turn(&self, step: u64, is_forward: bool) -> Option<u64> {
        let is_turn = |step: &u64| self.step(*step).kind != StepKind::Plain;
        if is_forward {
            (step + 1..=self.last_step()).find(is_turn)
        } else {
            (1..step).rfind(is_turn)
        }
    }
}

/// A plan, and how far through it one is.
#[derive(Clone, Debug)]
pub(crate) struct PartialSquare {
    pub(crate) steps: Arc<dyn Steps>,
    pub(crate) step: u64,
}

impl PartialSquare {
    pub(crate) fn new(steps: Arc<dyn Steps>) -> Self {
        Self { steps, step: 0 }
    }

    pub(crate) fn at_step(&self, step: u64) -> Self {
        Self {
            steps: self.steps.clone(),
            step: step.min(self.steps.last_step()),
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.step == self.steps.last_step()
    }

    pub(crate) fn latest(&self) -> Option<Step> {
        (self.step > 0).then(|| self.steps.step(self.step))
    }

    pub(crate) fn entry(&self, cell: Cell) -> Option<Entry> {
        self.steps.entry(cell, self.step)
    }

    /// The cell of the latest step, or of the first before it is taken.
    pub(crate) fn focus(&self) -> Cell {
        self.steps
            .step(self.step.max(1))
            .place
            .nearest_cell(self.order())
    }
}

/// An empty cell counts as 0.
impl Grid for PartialSquare {
    fn order(&self) -> usize {
        self.steps.order()
    }

    fn at(&self, cell: Cell) -> i64 {
        self.entry(cell).map_or(0, |entry| entry.number)
    }
}
