//! Tracing a run of the student's own program, to point at the line that is wrong.
//!
//! 1. `instrument` makes a copy that logs its tests, assignments and indices at each `probe`.
//! 2. The copy is run on the first case that fails, and its log is read into `event`s.
//! 3. The `analysis` asks what they prove of the program's `memory`, of its `walk` and who is to
//!    `blame` for it, of a `checker`'s sums, and of its `ending`.
//! 4. A finding is told only if the program got its input, and if a run that passes does not have
//!    it too. `lints` that bear on it are added.
//!
//! Nothing here changes a verdict.

mod analysis;
mod blame;
mod checker;
mod copy;
mod ending;
mod event;
mod generator;
mod instrument;
mod last_move;
mod lints;
mod memory;
mod probe;
mod quote;
mod record;
mod walk;

use std::mem::discriminant;

use itertools::Itertools;

use self::analysis::Analysis;
use self::copy::InstrumentedCopy;
use self::probe::Names;
use super::build::CompilerError;
use super::drive::driver::Driver;
use super::failing::FailingProgram;
use super::findings::{Blame, Fact, Finding, Lint, MOST_FINDINGS, Mark, SourceLine, Traced};
use super::request::Case;
use super::results::{Run, Tested};
use super::syntax::Node;

/// At this order every rule of the method comes up, and the square still fits any screen.
const TELLING_ORDER: usize = 5;
const NO_WALK: &str = "it was not seen to put 1, 2, 3 and so on into an array";

/// Traces the first failure. If there is none and a run is to be shown, a right one is traced.
pub(super) fn trace(program: &FailingProgram) -> Traced {
    let driver = match program.driver {
        Ok(driver) => driver,
        Err(error) => return about_a_compiler_error(error),
    };
    let tested = program.tested;
    let mut run = failure_to_trace(tested);
    if run.is_none() && program.request.shows_a_run {
        run = passing_run(tested, None);
    }
    let Some(run) = run else {
        return Traced::default();
    };
    trace_run(program, driver, run).unwrap_or_else(|reason| Traced {
        why_not: Some(format!("Its source could not be traced: {reason}.")),
        ..Traced::default()
    })
}

fn about_a_compiler_error(error: &CompilerError) -> Traced {
    let mut traced = Traced::default();
    if let Some(line) = error.line {
        let file = error.file.clone();
        let place = SourceLine { file, line };
        let fact = Fact::CompilerError(error.lines.clone(), error.advice.clone());
        traced.suspects.push(place.clone());
        traced.findings.push(Finding::without_marks(place, fact));
    }
    traced
}

/// No line is wrong in a program that only lacks a test for an even order. A checker that expects
/// the usual sum may do so on purpose, so any other failure tells more.
fn failure_to_trace(tested: &Tested) -> Option<&Run> {
    let mut failures: Vec<&Run> = tested.runs.iter().filter(|run| !run.passes()).collect();
    failures.retain(|run| match run.case {
        Case::Order(n) => tested.fixed_order().is_none_or(|fixed| fixed == n),
        case => matches!(case, Case::Checker(_)),
    });
    failures.into_iter().min_by_key(|run| match run.case {
        Case::Checker(case) => usize::from(case.is_about_other_numbers()),
        _ => run.order,
    })
}

/// A run that passes and is fit to be set beside `failure`: another order, or another magic square.
fn passing_run<'a>(tested: &'a Tested, failure: Option<&Run>) -> Option<&'a Run> {
    let is_magic =
        |run: &Run| matches!(run.case, Case::Checker(case) if case.is_magic(true) == Some(true));
    let is_fit = |run: &&Run| match run.case {
        Case::Order(n) => n > 1,
        _ => is_magic(run) && failure.is_some_and(is_magic),
    };
    let runs = tested.runs.iter().filter(|run| run.passes()).filter(is_fit);
    runs.min_by_key(|run| (run.order < TELLING_ORDER, run.order))
}

fn trace_run(program: &FailingProgram, driver: &Driver, run: &Run) -> Result<Traced, &'static str> {
    let names = Names::of(program.project);
    let copy = InstrumentedCopy::build(program, driver, &names)?;
    let copy_run = copy.run(run)?;
    let analysis = Analysis::of(&copy_run);
    let mut traced = Traced {
        run: analysis.traced_run(),
        ..Traced::default()
    };
    if run.passes() {
        traced.run.as_ref().ok_or(NO_WALK)?;
        return Ok(traced);
    }

    let mut facts = Vec::new();
    let mut lints = Vec::new();
    if analysis.got_its_input {
        facts = facts_of(&analysis, &copy, passing_run(program.tested, Some(run)))?;
    }
    // With no obstacle the way in is known, and a lint may be why the input did not arrive.
    if (analysis.got_its_input || program.tested.obstacle.is_none())
        && run.case.is_a_test_of_logic()
    {
        lints = lints::lints_of_a_run(&copy_run.trace);
    }
    if facts.is_empty()
        && let Some(crash) = analysis.crash()
    {
        // A run that passes shows that the way in is right, even if this one stopped before it read all.
        let shows_the_way = |other: &Run| other.passes() && other.case.is_a_test_of_logic();
        let is_driven_rightly =
            analysis.got_its_input || program.tested.runs.iter().any(shows_the_way);
        if is_driven_rightly || is_of_the_source(&crash.fact) {
            facts.push(crash);
        }
    }

    traced.findings = with_lints(facts, &lints, &analysis.suspects(), &names);
    let marks = traced.findings.iter().flat_map(|finding| &finding.marks);
    let mut suspects = marks.map(|mark| mark.place.clone()).collect_vec();
    suspects.extend(analysis.suspects());
    suspects.extend(lints.iter().map(|(node, _)| names.place_of(*node)));
    traced.suspects = suspects.into_iter().unique().collect();
    traced.findings.truncate(MOST_FINDINGS);
    Ok(traced)
}

/// What is so in the failing run, and not in the `passing` one.
fn facts_of(
    analysis: &Analysis,
    copy: &InstrumentedCopy,
    passing: Option<&Run>,
) -> Result<Vec<Finding>, &'static str> {
    if let Some(unset) = analysis.unset_memory() {
        return Ok(vec![unset]);
    }
    let mut facts = analysis.findings();
    if let Some((first, passing)) = facts.first().zip(passing) {
        let passing = copy.run(passing)?;
        let harmless = Analysis::of(&passing);
        let is_alike = |other: &Finding| discriminant(&other.fact) == discriminant(&first.fact);
        let is_about_the_method = matches!(first.fact, Fact::WrongCell(..) | Fact::WrongNumber(..));
        if harmless.findings().iter().any(is_alike)
            || (is_about_the_method && harmless.leaves_the_method())
        {
            facts.clear();
        }
    }
    Ok(facts)
}

/// Whether Python would have raised this error whatever its input was.
fn is_of_the_source(fact: &Fact) -> bool {
    let Fact::Crash(diagnostic) = fact else {
        return false;
    };
    let error = diagnostic.split(':').next();
    matches!(error, Some("NameError" | "UnboundLocalError" | "TypeError"))
}

/// A lint takes the blame for the first fact if it is about the same code, or if it is hardly ever
/// meant and is among the `suspects`. Any other of that sort says more than a symptom does.
fn with_lints(
    mut facts: Vec<Finding>,
    lints: &[(Node, Lint)],
    suspects: &[SourceLine],
    names: &Names,
) -> Vec<Finding> {
    let mut others = Vec::new();
    for (node, lint) in lints.iter().cloned() {
        let mark = names.point_at(node);
        let lines = lints::lines_governed_by(node);
        let is_governed =
            |other: &Mark| other.place.file == mark.place.file && lines.contains(&other.place.line);
        let may_be_meant = matches!(lint, Lint::MissingBraces | Lint::CounterReused(_));
        let is_a_suspect = !may_be_meant && suspects.contains(&mark.place);
        if let Some(fact) = facts.first_mut()
            && (is_a_suspect || fact.marks.iter().any(is_governed))
        {
            fact.place = mark.place.clone();
            fact.blame = Some(Blame::Lint(lint));
            fact.marks.insert(0, mark);
            return facts;
        }
        if !may_be_meant {
            others.push(Finding::new(Fact::Lint(lint), vec![mark]));
        }
    }
    facts.retain(|fact| others.is_empty() || !fact.is_a_symptom());
    facts.extend(others);
    facts
}
