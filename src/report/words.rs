//! A report as sentences. Scripts search for those of the verdict, so they must not change.

use super::Report;
use crate::check::{Fix, Reason, Witness};
use crate::diagnose::Cause;
use crate::method::{MethodName, NO_ORDER_2, Orientation};
use crate::square::Line;
use crate::support::text::{count, list};

const MOST_REASONS: usize = 10;

impl Report {
    /// Why the square does not pass: at most ten reasons, then how many more. Empty if it passes.
    pub fn reasons(&self) -> Vec<String> {
        let (wrong_sums, unmet) = (self.verdict.reasons(self.target), self.unmet_requirements());
        let total = wrong_sums.len() + unmet.len();
        let all = wrong_sums
            .into_iter()
            .map(|reason| self.word(reason))
            .chain(unmet);
        let more = (total > MOST_REASONS)
            .then(|| format!("and {}", count(total - MOST_REASONS, "more reason")));
        all.take(MOST_REASONS).chain(more).collect()
    }

    /// What `--normal`, `--order` and `--method` ask for in vain.
    pub(super) fn unmet_requirements(&self) -> Vec<String> {
        let (n, required) = (self.order(), self.required);
        let normal = required.normal.then(|| self.abnormality()).flatten();
        let normal =
            normal.map(|how| format!("--normal asks for each of 1 to {} once, but {how}", n * n));
        let order = required.order.filter(|&wanted| wanted != n);
        let order = order.map(|wanted| format!("it has order {n}, but --order asks for {wanted}"));
        let wanted = required
            .method
            .filter(|wanted| self.construction() != Some(wanted.resolved(n)));
        let method = wanted.map(|wanted| match (self.method, wanted.resolved(n), wanted.name()) {
            (_, _, name) if wanted.at(n).is_none() => {
                format!("it has order {n}, but --method {name} builds only {}", wanted.orders())
            }
            (Some(other), MethodName::Siamese(_), name) => {
                format!(
                    "it is right, but in another orientation: {}, where --method asks for {name}",
                    other.name()
                )
            }
            (_, _, name) => format!("it is not the square that --method {name} builds"),
        });
        [normal, order, method].into_iter().flatten().collect()
    }

    /// The verdict, up to where the reasons follow.
    pub(crate) fn headline(&self) -> Vec<String> {
        let Some(sum) = self.constant() else {
            return vec!["This is not a magic square, because".into()];
        };
        let mut lines = vec![match self.abnormality() {
            None => {
                format!("This is a magic square: every row, column and diagonal has sum {sum}.")
            }
            Some(how) => format!(
                "This is a magic square by its sums (every line has sum {sum}), but not a normal one: {how}."
            ),
        }];
        if !self.passes() {
            lines.push("It does not pass, because".into());
        }
        lines
    }

    /// What else is known about the square: whether it is normal, its properties and its method.
    pub(crate) fn facts(&self) -> Vec<String> {
        let normal = self.is_normal().then(|| match self.order().pow(2) {
            1 => "It is normal: it holds just 1.".into(),
            last => format!("It is normal: it holds each of 1 to {last} once."),
        });
        let names_a_diagonal = self
            .reasons()
            .iter()
            .any(|reason| reason.contains("ward diagonal"));
        let diagonals = names_a_diagonal.then(|| "The forward diagonal runs from the top left, and the backward one from the top right.".into());
        let no_order_2 =
            (self.order() == 2 && self.all_causes.is_empty()).then(|| NO_ORDER_2.into());
        let facts = [
            diagonals,
            normal,
            self.abnormal_fact(),
            self.properties_fact(),
            self.method_fact(),
            no_order_2,
            self.one_number_warning(),
        ];
        facts.into_iter().flatten().collect()
    }

    /// A square of one number has every property, and they say nothing about it.
    fn properties_fact(&self) -> Option<String> {
        let properties = &self.verdict.properties;
        let names = list(properties.iter().map(|property| property.name()), 0);
        let meanings: Vec<&str> = properties
            .iter()
            .map(|property| property.meaning())
            .collect();
        let is_worth_saying = !properties.is_empty() && self.one_number_warning().is_none();
        is_worth_saying.then(|| format!("It is {names}. That is, {}.", meanings.join("; ")))
    }

    pub(crate) fn one_number_warning(&self) -> Option<String> {
        let counts = &self.verdict.counts;
        let number = *counts
            .repeated
            .first
            .first()
            .filter(|&&number| counts.times(number) == self.order().pow(2))?;
        Some(format!(
            "Every cell holds {number}, so the program is likely wrong: it may print the array before filling it, or fill another one."
        ))
    }

    /// That the square is not normal, unless the verdict or a reason says so already.
    pub(crate) fn abnormal_fact(&self) -> Option<String> {
        let how = self
            .abnormality()
            .filter(|_| !self.is_magic() && !self.required.normal)?;
        Some(format!("It is not normal: {how}."))
    }

    /// Whose square it is, or nearly is, unless a reason or a cause says so already.
    pub(crate) fn method_fact(&self) -> Option<String> {
        if let Some(resemblance) = &self.resemblance {
            return (resemblance.is_exact() || self.all_causes.is_empty())
                .then(|| resemblance.sentence());
        }
        let is_as_wanted = |&method: &Orientation| {
            self.required
                .method
                .is_none_or(|wanted| wanted.resolved(self.order()) == MethodName::Siamese(method))
        };
        Some(format!(
            "It is exactly the square of the {} method.",
            self.method.filter(is_as_wanted)?.title()
        ))
    }

    /// A fix away from the first mistake would only hide the slip that is known to have caused it.
    pub(crate) fn advisable_fix(&self) -> Option<Fix> {
        let mends_the_mistake = |fix: &Fix| {
            let mistaken = self.mistake.map(|mistake| mistake.expected.cell);
            fix.changes()
                .iter()
                .any(|&(cell, ..)| Some(cell) == mistaken)
        };
        self.fix.filter(|fix| {
            mends_the_mistake(fix) || !self.all_causes.iter().any(|cause| cause.is_exact())
        })
    }

    /// A paragraph for each cause. The first is the likeliest, and the others could be it instead.
    pub(crate) fn cause_sentences(&self) -> Vec<String> {
        let lead = |index: usize, cause: &Cause| match index {
            0 if cause.is_exact() || cause.reproduction().is_some() => "Likely cause: ",
            1.. if cause.is_exact() => "Or: ",
            _ => "",
        };
        let causes = self.causes().iter().enumerate();
        causes
            .map(|(index, cause)| format!("{}{}", lead(index, cause), cause.sentence()))
            .collect()
    }

    /// How the numbers differ from 1 to n², if they do.
    fn abnormality(&self) -> Option<String> {
        let counts = &self.verdict.counts;
        let are = |how_many: usize| if how_many == 1 { "is" } else { "are" };
        let mut parts: Vec<String> = Vec::new();

        let named = &counts.repeated.first[..counts.repeated.first.len().min(3)];
        parts.extend(named.iter().map(|&number| match counts.times(number) {
            2 => format!("{number} appears twice"),
            times => format!("{number} appears {times} times"),
        }));
        if let more @ 1.. = counts.repeated.total - named.len() {
            parts.push(format!(
                "{} {} repeated",
                count(more, "more number"),
                are(more)
            ));
        }
        let outside = format!("outside 1 to {}", self.order().pow(2));
        for (numbers, what) in [(&counts.outside, &*outside), (&counts.missing(), "missing")] {
            if numbers.total > 0 {
                parts.push(format!(
                    "{} {} {what}",
                    list(&numbers.first, numbers.total),
                    are(numbers.total)
                ));
            }
        }
        (!parts.is_empty()).then(|| parts.join("; "))
    }

    fn word(&self, reason: Reason) -> String {
        let target = self.target;
        let has = |line: Line| format!("{line} has sum {}", self.sum(line));
        match reason {
            Reason::WrongSum(line, witness) => {
                let others = if matches!(line, Line::Row(_)) {
                    "rows"
                } else {
                    "columns"
                };
                let but = match witness {
                    Witness::AllOthers => format!("the other {others} have sum {target}"),
                    Witness::MostOthers => format!("most of the other {others} have sum {target}"),
                    Witness::One(other) => has(other),
                    Witness::Formula => format!("every line should have sum {target}"),
                };
                format!("{}, but {but}", has(line))
            }
            Reason::DiagonalsDiffer => {
                let both_wrong = self.is_wrong(Line::Forward) && self.is_wrong(Line::Backward);
                let neither = if both_wrong {
                    format!(", and neither is {target}")
                } else {
                    String::new()
                };
                format!(
                    "{}, but {}{neither}",
                    has(Line::Forward),
                    has(Line::Backward)
                )
            }
        }
    }
}

impl Fix {
    pub(crate) fn sentence(self) -> String {
        match self {
            Self::Change { cell, from, to } => {
                format!("To make it magic, change {cell} from {from} to {to}.")
            }
            Self::Swap([(a, in_a), (b, in_b)]) => {
                format!("To make it magic, swap {in_a} in {a} with {in_b} in {b}.")
            }
        }
    }
}
