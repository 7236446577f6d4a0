//! What a handout shows: a picture of the square, the moves that led to it, and a key.

use crate::method::{BuiltSquare, PartialSquare, RuleLabel, StepKind, Steps};
use crate::picture::{Movement, Picture};
use crate::square::{Grid, magic_constant};

pub(crate) const LARGEST_DRAWN: usize = 101;
/// Above this order, an arrow for every move would hide the numbers.
const LARGEST_WITH_A_TRAIL: usize = 11;

pub(crate) struct Drawing {
    pub(super) title: String,
    pub(super) picture: Picture<'static>,
    /// Earlier moves to draw besides the picture's own.
    pub(super) trail: Vec<Movement>,
    /// The rules whose marks stand in the cells.
    pub(super) rules: Vec<RuleLabel>,
    /// `None` for the whole square, which is a worksheet's answer.
    pub(super) worksheet: Option<Worksheet>,
}

/// What a student needs in order to finish the square by hand.
pub(super) struct Worksheet {
    pub(super) instructions: Vec<String>,
    pub(super) legend: Vec<RuleLabel>,
}

impl Drawing {
    /// The square with its numbers `upto` some last one. `None` if it is too large to draw.
    pub(crate) fn of(square: &BuiltSquare, upto: Option<u64>) -> Option<Self> {
        let n = square.order();
        if n > LARGEST_DRAWN {
            return None;
        }
        let steps = square.steps()?;
        let title = format!("Order {n}, {}", steps.title());
        let last_number = upto.unwrap_or((n * n) as u64);
        let worksheet = upto.map(|given| Worksheet::new(steps.as_ref(), given));
        let mut rules = steps.rules();
        let empty = PartialSquare::new(steps);

        if square.walk_rules().is_none() {
            // Such a method does not place its numbers in turn, so they are taken from its end.
            let finished = Picture::of(&empty.at_step(u64::MAX));
            rules.retain(|rule| rule.kind == StepKind::Changed);
            return Some(Self {
                title,
                picture: finished.up_to(last_number as i64),
                trail: Vec::new(),
                rules,
                worksheet,
            });
        }
        let partial = empty.at_step(last_number);
        let picture = Picture::of(&partial);
        let trail = trail(&partial, &picture);
        if worksheet.is_some() {
            // Its legend has marks of its own, which stand for the moves and not for the cells.
            rules.clear();
        }
        Some(Self {
            title,
            picture,
            trail,
            rules,
            worksheet,
        })
    }

    /// The lines under the square.
    pub(super) fn key(&self) -> &[RuleLabel] {
        match &self.worksheet {
            Some(worksheet) => &worksheet.legend,
            None => &self.rules,
        }
    }
}

impl Worksheet {
    /// The numbers up to `given` are filled in already.
    fn new(steps: &dyn Steps, given: u64) -> Self {
        let n = steps.order();
        let last = (n * n) as u64;
        let task = match last - given {
            0 => "Add up every row, column and diagonal.".into(),
            1 => format!("Write in {last} by the rules below. Then add up every line."),
            _ => format!(
                "Write in {} to {last} by the rules below. Then add up every line.",
                given + 1
            ),
        };
        let target = format!(
            "Put each sum in its box. In a magic square, all are {}.",
            magic_constant(n)
        );
        let mut instructions = vec![task, target];
        if !steps.exits().is_empty() {
            instructions.push("To wrap is to come in again at the opposite edge.".into());
        }
        Self {
            instructions,
            legend: steps.legend(),
        }
    }
}

fn trail(partial: &PartialSquare, picture: &Picture) -> Vec<Movement> {
    if partial.order() > LARGEST_WITH_A_TRAIL {
        return Vec::new();
    }
    let last_step = match picture.movement {
        Some(_) => partial.step - 1,
        None => partial.step,
    };
    let mut trail = Vec::new();
    for step in 1..=last_step {
        trail.extend(Picture::moving(&partial.at_step(step)).movement);
    }
    trail
}
