//! What a program's runs show, taken together, in words.
//!
//! The feedback can be sent to the program's author. What only the person at the command line can
//! act on, such as an option to try, is kept apart as *tips*.

mod findings;
mod fix;
mod obstacles;
mod omissions;
mod runs;
mod way;

use itertools::Itertools;

pub(super) use self::way::about_the_way;

use self::runs::{about_a_wrong_square, given};
use super::cases::{CheckerCase, USUAL_ORDER};
use super::request::{Case, Duty};
use super::results::{Failure, Observation, Outcome, Run, Tested};
use crate::lab::findings::{Finding, FindingKind};
use crate::support::text::{capitalize, escape, list};

pub(super) const NO_SOURCE: &str = "Its source is not at hand, so no line can be named.";
pub(super) const MAY_BE_A_CLASS: &str =
    "If these are the programs of a class, grade them with --class.";
const SHOULD_REFUSE: &str =
    "A program that cannot build an even order should say so, and stop or ask again.";

/// Of a checker's other failures, no more are described.
const MOST_FAILURES_NAMED: usize = 3;

impl Tested {
    /// How it was built and driven, if that was not the default way.
    pub(crate) fn driven_by(&self) -> Option<String> {
        Some(self.notes_on_the_way.join(" ")).filter(|text| !text.is_empty())
    }

    /// The feedback and then the tips, a paragraph at a time.
    pub(crate) fn advice(&self) -> Vec<String> {
        let mut paragraphs = self.feedback();
        paragraphs.extend(self.tip());
        paragraphs
    }

    /// What is wrong and what to do about it, for the program's author.
    pub(crate) fn feedback(&self) -> Vec<String> {
        let mut paragraphs = self.feedback_without_findings();
        for finding in self.findings() {
            // The compiler's own words name the line, and they are in the verdict.
            if finding.kind() != FindingKind::Build {
                paragraphs.push(format!("{}: {}", places_of(finding), finding.text()));
            }
        }
        paragraphs.extend(self.shortfall());
        paragraphs
    }

    /// What is still wrong after the edits that were found.
    pub(crate) fn shortfall(&self) -> Option<String> {
        if self.fix.is_empty() {
            return None;
        }
        Some(self.no_fix?.sentence().into())
    }

    /// The part of the feedback that comes from the runs alone.
    pub(crate) fn feedback_without_findings(&self) -> Vec<String> {
        if let Some(trouble) = &self.trouble {
            return vec![format!("It could not be tested: {trouble}.")];
        }
        let Some(failure) = self.first_failure() else {
            let mut paragraphs = vec!["Every run passes.".into()];
            paragraphs.extend(self.note());
            return paragraphs;
        };
        if let Some(obstacle) = &self.obstacle {
            let mut paragraphs = obstacle.feedback();
            if obstacle.may_be_a_slip() && matches!(failure.observation, Observation::Failed(_)) {
                paragraphs.insert(0, failure.headline());
            }
            return paragraphs;
        }
        let mut paragraphs = vec![failure.headline()];
        match failure.case {
            _ if failure.outcome() == Outcome::BuildError => {}
            Case::Order(_) => paragraphs.extend(self.about_an_order(failure)),
            Case::Trial(_) => {
                paragraphs.extend(likely_causes(failure));
                if failure.causes().is_empty() {
                    paragraphs.push(SHOULD_REFUSE.into());
                }
            }
            Case::Checker(_) | Case::Duty(_) => paragraphs.extend(self.about_a_checker(failure)),
        }
        paragraphs
    }

    /// What is worth knowing about a program that passes: it may still not be what the lab meant.
    pub(crate) fn note(&self) -> Option<String> {
        // Every method's square of order 3 is a Siamese one, so the largest order tells the most.
        let runs = self.runs.iter().filter(|run| note_on(run).is_some());
        note_on(runs.max_by_key(|run| run.order)?)
    }

    fn about_an_order(&self, failure: &Run) -> Vec<String> {
        let right_orders = list(self.right_orders(), 0);
        if self.may_be_slow() {
            return vec![format!(
                "It is right at n = {right_orders}, so it may only be slow. To try arrangements \
                 until one is magic takes far too long at larger orders; the Siamese method places \
                 each number once. If that is what it does, look for a loop that never ends."
            )];
        }
        let mut paragraphs = Vec::new();
        if !right_orders.is_empty() {
            paragraphs.push(format!("It is right at n = {right_orders}."));
        }
        match self.stuck_loop() {
            _ if self.is_fault_seen() => {}
            Some((file, line)) => paragraphs.push(format!(
                "It goes round a loop for ever ({}, line {line}). Look inside that loop, for a \
                 round that brings it no nearer to its end.",
                escape(file)
            )),
            None => paragraphs.extend(likely_causes(failure)),
        }
        paragraphs
    }

    fn about_a_checker(&self, failure: &Run) -> Vec<String> {
        let mut inputs = Vec::new();
        let mut duties = Vec::new();
        let mut paragraphs = Vec::new();
        for run in &self.runs {
            match run.case {
                case if run.passes() || case == failure.case => {}
                Case::Checker(case) => inputs.push(given(case, run.order)),
                _ => duties.push(run.message()),
            }
        }
        if !inputs.is_empty() {
            let mut named = inputs.iter().take(MOST_FAILURES_NAMED).join("; ");
            if inputs.len() > MOST_FAILURES_NAMED {
                named += &format!("; and {} more", inputs.len() - MOST_FAILURES_NAMED);
            }
            paragraphs.push(format!("It also fails when it is given {named}."));
        }
        if !self.is_fault_seen() {
            paragraphs.extend(omissions::explanation(&self.runs));
        }
        paragraphs.extend(duties);
        paragraphs
    }

    /// What the person who ran `test` should know, or could try next.
    pub(crate) fn tip(&self) -> Option<String> {
        let failure = self.first_failure()?;
        let next_step = match (failure.case, &self.obstacle) {
            _ if failure.outcome() == Outcome::BuildError => None,
            (_, Some(obstacle)) => obstacle.tip(),
            _ if self.may_be_slow() => Some("To give it longer, use --timeout.".into()),
            (Case::Trial(_), _) => Some(format!(
                "If the lab does not ask for that, leave the even order out with --orders {}.",
                self.right_orders().iter().join(",")
            )),
            (Case::Checker(_), _) if failure.order == USUAL_ORDER => {
                Some("`magic-square samples FOLDER` writes the files out.".into())
            }
            _ => None,
        };
        let tips = self.traced.why_not.iter().chain(&next_step).join(" ");
        Some(tips).filter(|text| !text.is_empty())
    }

    /// Why there is no score, or why the score may not be what its author deserves.
    pub(crate) fn needs_a_look(&self) -> Option<String> {
        if let Some(trouble) = &self.trouble {
            return Some(format!("It could not be tested: {trouble}."));
        }
        if let Some(obstacle) = &self.obstacle {
            return Some(format!("{}.", capitalize(obstacle.topic())));
        }
        if self.has_a_square_written_out {
            return Some("The square that it prints is written out in its source.".into());
        }
        let failure = self.first_failure()?;
        match &failure.observation {
            Observation::RefusedItsOrder(words) => Some(format!(
                "It refuses order {}, which the lab may allow: \"{words}\"",
                failure.order
            )),
            _ if self.may_be_slow() => {
                Some("It is right until it runs out of time, so it may only be slow.".into())
            }
            Observation::Unreadable(_) => Some("Its rows could not be read as a square.".into()),
            Observation::Failed(Failure::OverALimit(sentence)) => Some(sentence.clone()),
            _ => None,
        }
    }

    /// What went wrong with a program that has a score, in a few words, for counting over a class.
    pub(crate) fn topic(&self) -> Option<String> {
        let failure = self.first_failure()?;
        if let Some(cause) = failure.causes().first()
            && failure.outcome() == Outcome::Wrong
        {
            return Some(format!("a slip in {}", cause.part().meaning()));
        }
        let topic = match (failure.outcome(), failure.case) {
            (Outcome::BuildError, _) => "it does not compile",
            (_, Case::Checker(case)) => &format!("it fails on {}", given(case, failure.order)),
            (_, Case::Duty(Duty::Display)) => "it does not print the square",
            (_, Case::Duty(Duty::Reason)) => "it gives no true reason",
            (_, Case::Duty(Duty::Message)) => "it has no message for bad input",
            (Outcome::Pass | Outcome::Wrong, _) => "a wrong square, for no known cause",
            (Outcome::WrongOrder, _) => "a square of another order",
            (Outcome::NoSquare, _) => "no square that can be read",
            (Outcome::Crash, _) => "a crash",
            (Outcome::Timeout, _) if self.may_be_slow() => "too slow at larger orders",
            (Outcome::Timeout | Outcome::Flood, _) => "a loop that never ends",
        };
        Some(topic.into())
    }
}

/// "lab.c, line 7", or "lab.c, lines 7 and 9".
fn places_of(finding: &Finding) -> String {
    let mut files = Vec::new();
    for places in finding.places().chunk_by(|one, next| one.file == next.file) {
        let noun = if places.len() == 1 { "line" } else { "lines" };
        let lines = list(places.iter().map(|place| place.line), 0);
        files.push(format!("{}, {noun} {lines}", escape(&places[0].file)));
    }
    files.join("; ")
}

fn note_on(run: &Run) -> Option<String> {
    if run.case == Case::Checker(CheckerCase::AnotherSum) {
        let view = match run.observation {
            Observation::RightVerdict(true) => "takes any numbers whose sums agree",
            _ => "demands the numbers 1 to n², or their sum",
        };
        return Some(format!("It {view}. Labs differ on that."));
    }
    let report = &run.square.as_ref()?.report;
    if let Some(orientation) = report.unasked_orientation() {
        return Some(format!(
            "Its squares are the Siamese method's in another orientation, {}: the usual ones, \
             turned or mirrored.",
            orientation.name()
        ));
    }
    let is_siamese = report.method().is_some();
    if is_siamese || run.order.is_multiple_of(2) || report.required_method().is_some() {
        return None;
    }
    let whose = match report.exact_method().or(report.turned_from()) {
        Some(method) => format!("the {} method's", method.title()),
        None => "another method's".into(),
    };
    let n = run.order;
    Some(format!(
        "Its square of order {n} is {whose}, and not the Siamese method's."
    ))
}

/// What the output alone suggests.
fn likely_causes(failure: &Run) -> Vec<String> {
    match (failure.outcome(), &failure.square) {
        (Outcome::Wrong, Some(checked)) => about_a_wrong_square(&checked.report),
        (Outcome::Timeout | Outcome::Flood, _) => vec!["Look for a loop that never ends.".into()],
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::findings::{Edit, Fact, SourceLine};

    #[test]
    fn the_lines_of_one_change_share_its_sentence() {
        let change = |places: &[(&str, usize)]| {
            let mut edits = Vec::new();
            for &(file, line) in places {
                let file = file.into();
                edits.push(Edit {
                    place: SourceLine { file, line },
                    before: "a".into(),
                    after: "b".into(),
                });
            }
            Finding::without_marks(edits[0].place.clone(), Fact::Edits("Why.".into(), edits))
        };
        let tested = Tested {
            fix: vec![
                change(&[("a.c", 7), ("a.c", 9), ("b.c", 2)]),
                change(&[("b.c", 5)]),
            ],
            ..Tested::default()
        };
        assert_eq!(
            tested.feedback()[1..],
            ["a.c, lines 7 and 9; b.c, line 2: Why.", "b.c, line 5: Why."]
        );
    }
}
