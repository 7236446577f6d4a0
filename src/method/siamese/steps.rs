//! The Siamese method as a [`Plan`]. Every answer comes from formulas, so any order is as quick
//! as order 3.

use super::{Rule, Siamese};
use crate::method::walk_listing::walk_listing;
use crate::method::{Entry, Kind, Plan, RuleLabel, Running, Step, Travel};
use crate::pseudocode::{CodeLine, Shape};
use crate::square::{Cell, Direction, Line, Place};

impl Rule {
    pub(crate) fn kind(self) -> Kind {
        match self {
            Self::Start => Kind::Start,
            Self::Diagonal => Kind::Plain,
            Self::WrapOutward => Kind::WrapOutward,
            Self::WrapSideways => Kind::WrapSideways,
            Self::Blocked => Kind::Break,
            Self::Corner => Kind::Corner,
        }
    }
}

impl Siamese {
    pub(crate) fn label(self, rule: Rule) -> RuleLabel {
        let method = self.method;
        let glyph = match rule {
            Rule::Start => '•',
            Rule::Diagonal => method.diagonal().arrow(),
            Rule::WrapOutward => method.outward().offset().arrow(),
            Rule::WrapSideways => method.sideways().offset().arrow(),
            Rule::Blocked => method.retreat().offset().arrow(),
            Rule::Corner => method.retreat().pick(['▲', '▼', '◄', '►']),
        };
        RuleLabel { kind: rule.kind(), glyph, name: rule.name(method).replace('-', " ") }
    }
}

impl Plan for Siamese {
    fn title(&self) -> String {
        format!("{} method", self.method.title())
    }

    fn order(&self) -> usize {
        self.order.get()
    }

    fn last_step(&self) -> u64 {
        self.order.cells()
    }

    fn step(&self, step: u64) -> Step {
        let (placement, diagonal) = (self.placement(step), self.method.diagonal());
        let travel = |heading, refused| {
            Some(Travel { from: Place::of(self.cell_of(step - 1)), heading, refused })
        };
        let travel = match placement.rule {
            Rule::Start => None,
            Rule::Diagonal | Rule::WrapOutward | Rule::WrapSideways => travel(diagonal, None),
            Rule::Blocked | Rule::Corner => travel(self.method.retreat().offset(), Some(diagonal)),
        };
        let (place, kind) = (Place::of(placement.cell), placement.rule.kind());
        Step { number: step as i64, place, kind, travel }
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
        let program = Shape::MoveFirst.program(self.method.outward(), self.method.sideways());
        walk_listing(self, &program, step)
    }

    fn rules(&self) -> Vec<RuleLabel> {
        Rule::MOVES.map(|rule| self.label(rule)).into()
    }

    fn uses(&self, kind: Kind, step: u64) -> u64 {
        let rule = Rule::MOVES.into_iter().find(|rule| rule.kind() == kind);
        rule.map_or(step.min(1), |rule| self.times_used(rule, step))
    }

    fn summary(&self) -> Vec<(Kind, String)> {
        let method = self.method;
        let lines = [
            (Rule::Diagonal, format!("Step {}.", method.diagonal())),
            (Rule::WrapOutward, "Off an edge? Come in again at the opposite edge.".into()),
            (Rule::Blocked, format!("Blocked? Move {} instead.", method.retreat().word())),
        ];
        lines.map(|(rule, text)| (rule.kind(), format!("{} {text}", self.label(rule).glyph))).into()
    }

    fn exits(&self) -> Vec<Direction> {
        vec![self.method.outward(), self.method.sideways()]
    }

    fn running(&self, line: Line, step: u64) -> Running {
        let filling = self.filling(line, step);
        Running { sum: filling.sum, is_complete: filling.cells == self.order.get() as u64 }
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
