//! What a program's runs show, taken together, in words that could be sent to its author.

use std::sync::Arc;

use super::{Case, Outcome, Run, Tested};
use crate::diagnose::Cause;
use crate::support::text::{escape, list};

impl Run {
    pub(crate) fn passes(&self) -> bool {
        self.outcome == Outcome::Pass
    }

    fn causes(&self) -> &[Cause] {
        self.square
            .as_ref()
            .map_or(&[], |checked| &checked.report.all_causes)
    }

    /// What was typed and printed, as lines.
    pub(crate) fn transcript(&self) -> Vec<String> {
        let typed = (!self.typed.is_empty()).then(|| {
            format!(
                "Typed: {}",
                escape(self.typed.trim_end()).replace("\\n", ", then ")
            )
        });
        let heading = match (self.outcome, self.printed.is_empty()) {
            (Outcome::BuildError, _) => "The first error:",
            (_, true) => "It printed nothing.",
            (_, false) => "It printed:",
        };
        let printed = self.printed.iter().map(|line| format!("  {line}"));
        typed
            .into_iter()
            .chain([heading.into()])
            .chain(printed)
            .collect()
    }
}

impl Tested {
    pub(crate) fn passed(&self) -> usize {
        self.runs.iter().filter(|run| run.passes()).count()
    }

    pub(crate) fn passes(&self) -> bool {
        self.trouble.is_none() && self.passed() == self.runs.len()
    }

    /// The smallest order that fails, or else the trial, or a checker's first case that does.
    pub(crate) fn first_failure(&self) -> Option<&Run> {
        let failures = self.runs.iter().filter(|run| !run.passes());
        failures.min_by_key(|run| (matches!(run.case, Case::Trial(_)), run.case.order()))
    }

    /// A slip is in the program at every order. So of those that fit one square, only the ones that
    /// fit the most of the other squares are kept.
    pub(super) fn weigh_causes(&mut self) {
        let found: Vec<Vec<Cause>> = self.runs.iter().map(|run| run.causes().to_vec()).collect();
        let support = |cause: &Cause| {
            found
                .iter()
                .filter(|causes| causes.iter().any(|other| other.is_same_slip(cause)))
                .count()
        };
        for checked in self.runs.iter_mut().filter_map(|run| run.square.as_mut()) {
            let causes = &mut Arc::make_mut(checked).report.all_causes;
            let most = causes
                .iter()
                .filter(|cause| cause.is_exact())
                .map(support)
                .max();
            causes.retain(|cause| !cause.is_exact() || Some(support(cause)) == most);
        }
    }

    /// The order that the program prints whatever is typed.
    fn fixed_order(&self) -> Option<usize> {
        let printed = |run: &Run| run.square.as_ref().map(|checked| checked.report.order());
        let first = printed(
            self.runs
                .iter()
                .find(|run| run.outcome == Outcome::WrongOrder)?,
        )?;
        self.runs
            .iter()
            .all(|run| printed(run) == Some(first))
            .then_some(first)
    }

    /// What is wrong and what to do about it, a paragraph at a time. The cause comes last.
    pub(crate) fn advice(&self) -> Vec<String> {
        let Some(failure) = self.first_failure() else {
            return vec![
                self.trouble
                    .as_ref()
                    .map_or("Every run passes.".into(), |trouble| {
                        format!("It could not be tested: {trouble}.")
                    }),
            ];
        };
        if let Some(n) = self.fixed_order() {
            return vec![format!(
                "It prints a square of order {n} whatever is typed, so the order seems to be in its source. Have it read the order, or test it as it is with --orders {n}."
            )];
        }
        let lead = match (failure.outcome, failure.case) {
            (Outcome::BuildError, _) => String::new(),
            (_, Case::Checker(case)) => format!("Case {}: ", case.name),
            (_, case) => format!("At {}: ", case.name()),
        };
        let mut advice = vec![format!("{lead}{}", failure.message)];
        if let Some(checked) = failure
            .square
            .as_ref()
            .filter(|_| failure.outcome == Outcome::Wrong)
        {
            let passing = self
                .runs
                .iter()
                .filter(|run| run.passes() && matches!(run.case, Case::Order(_)));
            let orders: Vec<usize> = passing.filter_map(|run| run.case.order()).collect();
            let is_exception = !orders.is_empty() && matches!(failure.case, Case::Order(_));
            advice.extend(is_exception.then(|| {
                format!(
                    "It is right at n = {}, so look for what differs at this order.",
                    list(orders, 0)
                )
            }));
            advice.extend(checked.report.one_number_warning());
            advice.extend(checked.report.method_fact());
            advice.extend(checked.report.mistake.map(|mistake| mistake.sentence()));
            advice.extend(checked.report.cause_sentences());
        }
        if let Case::Checker(_) = failure.case {
            let others = self.runs.iter().filter(|run| {
                !run.passes() && run.case != failure.case && run.outcome != Outcome::BuildError
            });
            let names: Vec<String> = others.map(|run| run.case.name()).collect();
            advice.extend((!names.is_empty()).then(|| {
                format!(
                    "It also fails {}. `magic-square samples FOLDER` writes the files out.",
                    list(names, 0)
                )
            }));
        }
        advice
    }

    /// What went wrong in a few words, for counting over a class.
    pub(crate) fn topic(&self) -> Option<String> {
        let failure = self.first_failure()?;
        Some(
            match (failure.outcome, failure.causes().first(), failure.case) {
                _ if self.fixed_order().is_some() => "the order is in the source".into(),
                (Outcome::Wrong, Some(cause), _) => format!("a slip in {}", cause.part().meaning()),
                (Outcome::Wrong, None, Case::Checker(case)) => {
                    format!("a wrong verdict in the case {}", case.name)
                }
                (Outcome::Pass | Outcome::Wrong, ..) => "a wrong square, for no known cause".into(),
                (Outcome::WrongOrder, ..) => "a square of another order".into(),
                (Outcome::NoSquare, ..) => "no square that can be read".into(),
                (Outcome::Crash, ..) => "a crash".into(),
                (Outcome::Timeout | Outcome::Flood, ..) => "a loop that never ends".into(),
                (Outcome::BuildError, ..) => "it does not compile".into(),
            },
        )
    }
}
