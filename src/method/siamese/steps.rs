//! The Siamese method as a [`Steps`]. Every answer comes from formulas, so any order is as quick
//! as order 3.

use super::{Rule, Siamese};
use crate::method::walk_listing::walk_listing;
use crate::method::{Entry, RuleLabel, Running, Step, StepKind, Steps, Travel};
use crate::pseudocode::{CodeLine, ProgramStyle};
use crate::square::{Cell, Direction, Line, Place};

impl Rule {
    pub(crate) fn kind(self) -> StepKind {
        match self {
            Self::Start => StepKind::Start,
            Self::Diagonal => StepKind::Plain,
            Self::WrapOutward => StepKind::WrapOutward,
            Self::WrapSideways => StepKind::WrapSideways,
            Self::Blocked => StepKind::Blocked,
            Self::Corner => StepKind::Corner,
        }
    }
}

impl Siamese {
    pub(crate) fn label(self, rule: Rule) -> RuleLabel {
        let method = self.orientation;
        let glyph = match rule {
            Rule::Start => '•',
            Rule::Diagonal => method.diagonal().arrow(),
            Rule::WrapOutward => method.outward().offset().arrow(),
            Rule::WrapSideways => method.sideways().offset().arrow(),
            Rule::Blocked => method.when_blocked().offset().arrow(),
            Rule::Corner => method.when_blocked().pick(['▲', '▼', '◄', '►']),
        };
        RuleLabel {
            kind: rule.kind(),
            glyph,
            name: rule.name(method).replace('-', " "),
        }
    }
}

impl Steps for Siamese {
    fn title(&self) -> String {
        format!("{} method", self.orientation.title())
    }

    fn order(&self) -> usize {
        self.order.get()
    }

    fn last_step(&self) -> u64 {
        self.order.cells()
    }

    fn step(&self, step: u64) -> Step {
        let (placement, diagonal) = (self.placement(step), self.orientation.diagonal());
        let travel = |heading, refused| {
            Some(Travel {
                from: Place::of(self.cell_of(step - 1)),
                heading,
                refused,
            })
        };
        let travel = match placement.rule {
            Rule::Start => None,
            Rule::Diagonal | Rule::WrapOutward | Rule::WrapSideways => travel(diagonal, None),
            Rule::Blocked | Rule::Corner => {
                travel(self.orientation.when_blocked().offset(), Some(diagonal))
            }
        };
        let (place, kind) = (Place::of(placement.cell), placement.rule.kind());
        Step {
            number: step as i64,
            place,
            kind,
            travel,
        }
    }

    fn entry(&self, cell: Cell, step: u64) -> Option<Entry> {
        let number = Some(self.number_at(cell)).filter(|&number| number <= step)?;
        Some(Entry {
            number: number as i64,
            kind: self.placement(number).rule.kind(),
            step: number,
            is_final: true,
        })
    }

    fn explain(&self, step: u64) -> String {
        let placement = self.placement(step);
        format!("{}: {}.", self.reason(placement), placement.cell)
    }

    fn listing(&self, step: u64) -> Vec<CodeLine> {
        let program = ProgramStyle::MoveFirst
            .program(self.orientation.outward(), self.orientation.sideways());
        walk_listing(self, &program, step)
    }

    fn rules(&self) -> Vec<RuleLabel> {
        Rule::MOVES.map(|rule| self.label(rule)).into()
    }

    fn uses(&self, kind: StepKind, step: u64) -> u64 {
        let rule = Rule::MOVES.into_iter().find(|rule| rule.kind() == kind);
        rule.map_or(step.min(1), |rule| self.times_used(rule, step))
    }

    fn summary(&self) -> Vec<(StepKind, String)> {
        let method = self.orientation;
        let lines = [
            (Rule::Diagonal, format!("Step {}.", method.diagonal())),
            (
                Rule::WrapOutward,
                "Off an edge? Come in again at the opposite edge.".into(),
            ),
            (
                Rule::Blocked,
                format!("Blocked? Move {} instead.", method.when_blocked().word()),
            ),
        ];
        lines
            .map(|(rule, text)| (rule.kind(), format!("{} {text}", self.label(rule).glyph)))
            .into()
    }

    fn exits(&self) -> Vec<Direction> {
        vec![self.orientation.outward(), self.orientation.sideways()]
    }

    fn running(&self, line: Line, step: u64) -> Running {
        let filling = self.filling(line, step);
        Running {
            sum: filling.sum,
            is_complete: filling.cells == self.order.get() as u64,
        }
    }

    fn turn(&self, step: u64, is_forward: bool) -> Option<u64> {
        let turns = self.turns_near(step).into_iter();
        if is_forward {
            turns.filter(|&turn| turn > step).min()
        } else {
            turns.filter(|&turn| turn < step).max()
        }
    }
}
