//! Mistakes and causes as sentences.

use super::candidates::{Candidate, Family};
use super::change::variable_of;
use super::search::Reproduction;
use super::{Cause, Mistake, Part};
use crate::method::{Orientation, Rule};
use crate::pseudocode::{Instruction, Machine, Purpose, Variable};
use crate::square::{Offset, Place};
use crate::support::text::{count, list};

impl Reproduction {
    /// A cause for each slip. It is exact only if there is no other.
    pub(super) fn causes(&self, n: usize) -> Vec<Cause> {
        let does = |slip: &Candidate| self.filled_in(slip.slip.does, slip, n);
        let cause = |(index, slip): (usize, &Candidate)| {
            let advice = self.filled_in(slip.slip.advice, slip, n);
            let text = match (index, self.slips.len()) {
                (_, 1) => {
                    format!(
                        "A program that {} prints exactly this square. {advice}",
                        does(slip)
                    )
                }
                (0, _) => format!(
                    "A program with two slips prints exactly this square. First, it {}. {advice}",
                    does(slip).trim_end_matches(',')
                ),
                _ => format!("Second, it {}. {advice}", does(slip).trim_end_matches(',')),
            };
            Cause {
                part: slip.slip.part,
                is_exact: self.slips.len() == 1,
                text,
                reproduction: Some(self.clone()),
            }
        };
        self.slips.iter().enumerate().map(cause).collect()
    }

    pub(super) fn even_order(self, n: usize) -> Cause {
        let text = format!(
            "The Siamese method, run at order {n}, prints exactly this square. That method works only for odd orders, so test n % 2 first, and refuse an even one."
        );
        Cause {
            part: Part::Order,
            is_exact: true,
            text,
            reproduction: Some(self),
        }
    }

    fn filled_in(&self, template: &str, slip: &Candidate, n: usize) -> String {
        let (method, right) = (self.method, Family::of(self.method).right(self.shape));
        let variables: Vec<Variable> = slip
            .edits
            .iter()
            .filter_map(|edit| variable_of(right[edit.0].clause))
            .collect();
        let has = |is_row: bool| variables.iter().any(|variable| variable.is_row() == is_row);
        let edges = method
            .diagonal()
            .directions()
            .filter(|way| has(way.is_vertical()));
        let lines = [(has(true), "row"), (has(false), "column")]
            .into_iter()
            .filter(|line| line.0);
        let (mut wrong_values, mut right_values) = (Vec::new(), Vec::new());
        // How far the edited clauses end from where the right ones do.
        let (mut error, machine) = (Offset::default(), Machine::new(n, Place::default()));
        for &(index, clause) in &slip.edits {
            if let (
                Instruction::Do(variable, new) | Instruction::Then(variable, new),
                Instruction::Do(_, old) | Instruction::Then(_, old),
            ) = (clause, right[index].clause)
            {
                let (name, by) = if variable.is_row() {
                    ("row", &mut error.down)
                } else {
                    ("column", &mut error.right)
                };
                *by =
                    machine.value(new.base.plus(new.plus)) - machine.value(old.base.plus(old.plus));
                wrong_values.push(format!("{name} {new}"));
                right_values.push(old);
            }
        }
        let right_move = if slip.slip.job == Purpose::Step {
            method.diagonal()
        } else {
            method.when_blocked().offset()
        };
        let fields = [
            // "the top edge", and "row" or "column": those of the indices that the slip alters.
            (
                "{edge}",
                list(edges.map(|edge| format!("the {} edge", edge.edge())), 0),
            ),
            ("{line}", list(lines.map(|line| line.1), 0)),
            // The values that the slip sets, and those that it should.
            ("{wrong}", list(wrong_values, 0)),
            ("{right}", list(right_values, 0)),
            // Where the faulty program moves and starts, and then the method's own moves.
            ("{move}", right_move.plus(error).to_string()),
            ("{start}", start(method, error, n)),
            ("{diagonal}", method.diagonal().to_string()),
            ("{when_blocked}", method.when_blocked().word().into()),
        ];
        fields.iter().fold(template.into(), |text, (field, words)| {
            text.replace(field, words)
        })
    }
}

/// Where a walk starts that is `error` off the method's start.
fn start(method: Orientation, error: Offset, n: usize) -> String {
    let middle = Place {
        row: n as i64 / 2,
        column: n as i64 / 2,
    };
    let place = middle
        .moved(method.outward().offset().times(n as i64 / 2))
        .moved(error);
    let wrong = match place.inside(n) {
        Some(cell) => format!("in {cell}"),
        None => list(place.edges_passed(n).map(|edge| edge.beyond()), 0),
    };
    format!(
        "{wrong}, not in the middle of the {},",
        method.outward().last_line()
    )
}

impl Mistake {
    pub(crate) fn sentence(&self) -> String {
        let doubt = match self.is_orientation_guessed
            && self.square.orientation != Orientation::Siamese
        {
            true => format!(
                "It looks most like the {} method, but that is a guess; --method says which is meant. ",
                self.square.orientation.title()
            ),
            false => String::new(),
        };
        format!(
            "{doubt}{} {}; {}.",
            self.lead(),
            self.belongs(),
            self.whereabouts()
        )
    }

    fn lead(&self) -> String {
        let (number, method) = (self.expected.number, self.square.orientation.title());
        match (number, self.unconfirmed) {
            (1, _) => format!("In the {method} method,"),
            (2, 0) => format!("1 is where the {method} method puts it."),
            (3, 0) => format!("Numbers 1 and 2 follow the {method} method."),
            (_, 0) => format!("Numbers 1 to {} follow the {method} method.", number - 1),
            (_, lost) => format!(
                "The square leaves the {method} method at {number} or earlier ({} before it {} to be overwritten, so cannot be confirmed).",
                count(lost, "number"),
                if lost == 1 { "seems" } else { "seem" }
            ),
        }
    }

    fn belongs(&self) -> String {
        let (square, expected) = (self.square, self.expected);
        let (number, cell, diagonal) = (
            expected.number,
            expected.cell,
            square.orientation.diagonal(),
        );
        let ways: Vec<&str> = diagonal.directions().map(|way| way.word()).collect();
        let ahead = ways.join(" and to the ");
        let (destination, obstacle, last) = (
            square.destination(expected),
            square.obstacle(expected),
            number - 1,
        );
        let why = match expected.rule {
            Rule::Start => destination,
            Rule::Diagonal => format!("{ahead} of {last}"),
            Rule::WrapOutward | Rule::WrapSideways => {
                format!("because the cell {ahead} of {last} {obstacle}, so it wraps {destination}")
            }
            Rule::Blocked | Rule::Corner => {
                format!("{destination}, because the cell {ahead} {obstacle}")
            }
        };
        format!("{number} belongs in {cell}, {why}")
    }

    fn whereabouts(&self) -> String {
        let number = self.expected.number;
        match self.found {
            Some(cell) if self.holds == number as i64 => format!("it is there, but also in {cell}"),
            Some(cell) => format!("it is in {cell}"),
            None => format!("it is missing, and {} is in its place", self.holds),
        }
    }
}
