//! Any walk: a start, a step, and a break for when the step's cell is filled. Every move wraps.
//!
//! It is walked once, with an array, and then answers from what was recorded.

use super::walk_listing::walk_listing;
use super::{Entry, MethodName, RuleLabel, Step, StepKind, Steps, Travel};
use crate::pseudocode::{CodeLine, any_walk};
use crate::square::{Cell, Direction, Grid, Offset, Place};
use crate::support::text::{capitalize, list};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WalkRules {
    /// `None` once the user has changed a rule.
    pub(crate) recipe: Option<MethodName>,
    pub(crate) n: usize,
    pub(crate) start: Cell,
    pub(crate) step: Offset,
    pub(crate) when_blocked: Offset,
}

impl WalkRules {
    pub(super) fn of(recipe: MethodName, n: usize) -> Option<Self> {
        let (up, down, right) = (
            Direction::Up.offset(),
            Direction::Down.offset(),
            Direction::Right.offset(),
        );
        let centre = Place::of(Cell::new(n / 2, n / 2));
        let middle_of = |edge: Offset| centre.moved(edge.times(n as i64)).nearest_cell(n);
        let (start, step, when_blocked) = match recipe {
            MethodName::Siamese(method) => (
                middle_of(method.outward().offset()),
                method.diagonal(),
                method.when_blocked().offset(),
            ),
            MethodName::Bachet => (centre.moved(up).wrapped(n), up.plus(right), up.times(2)),
            MethodName::Knight => (middle_of(up), up.times(2).plus(right), down),
            MethodName::DoublyEven | MethodName::Strachey | MethodName::Auto => return None,
        };
        Some(Self {
            recipe: Some(recipe),
            n,
            start,
            step,
            when_blocked,
        })
    }
}

#[derive(Debug)]
pub(crate) struct Walk {
    pub(crate) rules: WalkRules,
    /// The number in each cell, row by row, or 0.
    numbers: Vec<u32>,
    /// For each number, from 1, the index of its cell and the rule that put it there.
    indices: Vec<u32>,
    kinds: Vec<StepKind>,
}

impl Walk {
    pub(super) fn new(rules: WalkRules) -> Self {
        let n = rules.n;
        let mut walk = Self {
            rules,
            numbers: vec![0; n * n],
            indices: Vec::new(),
            kinds: Vec::new(),
        };
        let mut next = Some((rules.start, StepKind::Start));
        while let Some((cell, kind)) = next {
            walk.indices.push((cell.row * n + cell.column) as u32);
            walk.kinds.push(kind);
            walk.numbers[cell.row * n + cell.column] = walk.indices.len() as u32;
            next = walk.next(Place::of(cell));
        }
        walk
    }

    /// The rules. `None` if both the step's cell and the break's are filled.
    fn next(&self, from: Place) -> Option<(Cell, StepKind)> {
        let n = self.rules.n;
        let ahead = from.moved(self.rules.step);
        let kind = match ahead.edges_passed(n).next() {
            None => StepKind::Plain,
            Some(edge) if edge.is_vertical() => StepKind::WrapOutward,
            Some(_) => StepKind::WrapSideways,
        };
        let choices = [
            (ahead.wrapped(n), kind),
            (
                from.moved(self.rules.when_blocked).wrapped(n),
                StepKind::Blocked,
            ),
        ];
        choices.into_iter().find(|&(cell, _)| self.at(cell) == 0)
    }

    fn place_of(&self, number: u64) -> Place {
        let index = self.indices[number as usize - 1] as usize;
        Place::of(Cell::new(index / self.rules.n, index % self.rules.n))
    }

    /// Where and why the walk ends, if that is before the square is full.
    pub(crate) fn stuck(&self) -> Option<String> {
        let (
            last,
            WalkRules {
                n,
                step,
                when_blocked,
                ..
            },
        ) = (self.last_step(), self.rules);
        let holder = |by: Offset| self.at(self.place_of(last).moved(by).wrapped(n));
        (self.indices.len() < n * n).then(|| {
            let cell = self.place_of(last).wrapped(n);
            format!("The walk is stuck at {last}, in {cell}: the step's cell holds {}, and the break's holds {}.", holder(step), holder(when_blocked))
        })
    }
}

impl Grid for Walk {
    fn order(&self) -> usize {
        self.rules.n
    }

    fn at(&self, cell: Cell) -> i64 {
        self.numbers[cell.row * self.rules.n + cell.column].into()
    }
}

impl Steps for Walk {
    fn title(&self) -> String {
        self.rules.recipe.map_or("your own walk".into(), |recipe| {
            format!("{} method", recipe.title())
        })
    }

    fn order(&self) -> usize {
        self.rules.n
    }

    fn last_step(&self) -> u64 {
        self.indices.len() as u64
    }

    fn step(&self, step: u64) -> Step {
        let kind = self.kinds[step as usize - 1];
        let travel = |heading, refused| {
            Some(Travel {
                from: self.place_of(step - 1),
                heading,
                refused,
            })
        };
        let travel = match kind {
            StepKind::Start => None,
            StepKind::Blocked => travel(self.rules.when_blocked, Some(self.rules.step)),
            _ => travel(self.rules.step, None),
        };
        Step {
            number: step as i64,
            place: self.place_of(step),
            kind,
            travel,
        }
    }

    fn entry(&self, cell: Cell, step: u64) -> Option<Entry> {
        let number = Some(self.at(cell) as u64).filter(|number| (1..=step).contains(number))?;
        Some(Entry {
            number: number as i64,
            kind: self.kinds[number as usize - 1],
            step: number,
            is_final: true,
        })
    }

    fn explain(&self, step: u64) -> String {
        let (n, cell, last) = (
            self.rules.n,
            self.place_of(step).wrapped(self.rules.n),
            step - 1,
        );
        let ahead = || self.place_of(last).moved(self.rules.step);
        let lead = capitalize(&format!("{} from {last}", self.rules.step));
        let sentence = match self.kinds[last as usize] {
            StepKind::Start => format!("1 goes in {cell}."),
            StepKind::Plain => format!("{lead} is free, so {step} goes there: {cell}."),
            StepKind::Blocked => format!(
                "{lead} holds {}, so {step} goes {} from {last}: {cell}.",
                self.at(ahead().wrapped(n)),
                self.rules.when_blocked
            ),
            _ => format!(
                "{lead} is {}, so {step} wraps round to {cell}.",
                list(ahead().edges_passed(n).map(Direction::beyond), 0)
            ),
        };
        let ending = (step == self.last_step()).then(|| self.stuck()).flatten();
        ending.map_or(sentence.clone(), |stuck| format!("{sentence} {stuck}"))
    }

    fn listing(&self, step: u64) -> Vec<CodeLine> {
        walk_listing(
            self,
            &any_walk(self.rules.start, self.rules.step, self.rules.when_blocked),
            step,
        )
    }

    fn rules(&self) -> Vec<RuleLabel> {
        let label = |kind: StepKind, by: Offset, name: String| RuleLabel {
            kind,
            glyph: by.arrow(),
            name,
        };
        let wraps = self.rules.step.directions().map(|edge| {
            let kind = if edge.is_vertical() {
                StepKind::WrapOutward
            } else {
                StepKind::WrapSideways
            };
            label(kind, edge.offset(), format!("wrap {}", edge.edge()))
        });
        // The break may point the same way as a wrap, so it has a glyph of its own.
        let when_blocked = RuleLabel {
            kind: StepKind::Blocked,
            glyph: '◆',
            name: "break".into(),
        };
        [label(StepKind::Plain, self.rules.step, "step".into())]
            .into_iter()
            .chain(wraps)
            .chain([when_blocked])
            .collect()
    }

    fn uses(&self, kind: StepKind, step: u64) -> u64 {
        self.kinds[..step as usize]
            .iter()
            .filter(|&&other| other == kind)
            .count() as u64
    }

    fn summary(&self) -> Vec<(StepKind, String)> {
        vec![
            (
                StepKind::Plain,
                format!("{} Step {}.", self.rules.step.arrow(), self.rules.step),
            ),
            (
                StepKind::WrapOutward,
                "↑ Off an edge? Come in again at the opposite edge.".into(),
            ),
            (
                StepKind::Blocked,
                format!("◆ Blocked? Move {} instead.", self.rules.when_blocked),
            ),
        ]
    }

    fn exits(&self) -> Vec<Direction> {
        self.rules
            .step
            .directions()
            .chain(self.rules.when_blocked.directions())
            .collect()
    }
}
