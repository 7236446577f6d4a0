//! Screening: which candidates may be a fix, and how near the others come.

use std::collections::HashMap;
use std::io;
use std::iter::repeat;
use std::sync::Arc;

use itertools::Itertools;

use super::candidate::Splices;
use super::copies::Copies;
use crate::lab::build::Extras;
use crate::lab::drive::driver::Driver;
use crate::lab::drive::runner::{Invocation, Response};
use crate::lab::failing::FailingProgram;
use crate::lab::process::Ending;
use crate::lab::request::Case;
use crate::lab::syntax::Language;
use crate::lab::workers;
use crate::report::Report;
use crate::square::{Cell, Line, Offset, Square, magic_constant};

/// At order 3, many wrong edits pass by chance, and a wrong square says little.
const SMALLEST_TELLING_ORDER: usize = 5;

/// How an edited copy did.
#[derive(Clone, Default)]
pub(super) struct Score {
    pub(super) was_run: bool,
    pub(super) was_stopped: bool,
    pub(super) passes: bool,
    /// The more, the nearer it is to a fix.
    pub(super) points: usize,
    /// Copies that print the same are alike as the start of a fix.
    pub(super) printed: String,
}

/// Of a generator's, the two smallest telling orders that fail. Of a checker's, a magic square and
/// a wrong one, and of each sort the first and the last that fail, which may be due to two slips.
pub(super) fn first_cases(program: &FailingProgram) -> Vec<Case> {
    let mut orders = program.request.orders();
    orders.retain(|&n| !program.passes(Case::Order(n)));
    orders.sort_by_key(|&n| n < SMALLEST_TELLING_ORDER);
    let mut cases = orders.into_iter().take(2).map(Case::Order).collect_vec();
    for verdict in [true, false] {
        let mut squares = program.request.cases.clone();
        squares.retain(
            |case| matches!(case, Case::Checker(it) if it.is_magic(false) == Some(verdict)),
        );
        cases.extend(squares.first());
        squares.retain(|case| !program.passes(*case) && !cases.contains(case));
        cases.extend(squares.first().into_iter().chain(squares.last()).dedup());
    }
    cases
}

pub(super) struct Screen<'a> {
    pub(super) program: &'a FailingProgram<'a>,
    driver: &'a Driver,
    pub(super) copies: Copies<'a>,
}

impl<'a> Screen<'a> {
    pub(super) fn of(program: &'a FailingProgram<'a>, driver: &'a Driver) -> io::Result<Self> {
        let mut screen = Self {
            program,
            driver,
            copies: Copies::of(program),
        };
        // A program that has a bad index even in a case that it passes cannot be held to good ones.
        let is_telling = |case: &Case| case.is_a_test_of_logic() && program.passes(*case);
        if program.project.language.is_c_or_cpp()
            && let Some(case) = program.request.cases.iter().copied().find(is_telling)
        {
            let unedited = vec![Vec::new(); program.project.files.len()];
            if screen.scores(&[unedited], &[case])?[0].was_stopped {
                screen.copies.extras = Extras::default();
            }
        }
        Ok(screen)
    }

    /// Batches do not depend on the number of workers, since a copy can bring down its host.
    pub(super) fn scores(&self, copies: &[Splices], cases: &[Case]) -> io::Result<Vec<Score>> {
        // For fewer copies, a second host costs more than it saves.
        let smallest_batch = match self.program.project.language {
            Language::Java => 40,
            _ => 12,
        };
        let batch_size = copies.len().div_ceil(2).max(smallest_batch);
        let batches = copies.chunks(batch_size).collect_vec();
        let mut scores = Vec::new();
        let (cases, invocations) = self.invocations(cases);
        let run = |batch: &&[Splices]| self.copies.run(batch, &invocations);
        workers::in_order(&batches, self.program.workers, run, |copies| {
            for responses in copies {
                scores.push(self.score(&cases, responses));
            }
            io::Result::Ok(())
        })?;
        Ok(scores)
    }

    /// A checker that looks at too few lines may find the wrong ones of each case by chance.
    pub(super) fn fails_other_squares(&self, copy: Splices, cases: &[Case]) -> bool {
        let others = |&case| repeat(case).zip(self.driver.others_like(case));
        let (cases, invocations): (Vec<_>, Vec<_>) = cases.iter().flat_map(others).unzip();
        if cases.is_empty() {
            return false;
        }
        let responses = self.copies.run(&[copy], &invocations).concat();
        let score = self.score(&cases, responses);
        score.was_run && !score.passes
    }

    /// The cases that have a run of their own, and what the program is given in each.
    pub(super) fn invocations(&self, cases: &[Case]) -> (Vec<Case>, Vec<Invocation>) {
        let with_invocation = |&case| Some((case, self.driver.invocation(case)?));
        cases.iter().filter_map(with_invocation).unzip()
    }

    /// `responses` are those to the first so many of the cases.
    pub(super) fn score(&self, cases: &[Case], responses: Vec<Arc<Response>>) -> Score {
        let mut score = Score {
            was_run: !responses.is_empty(),
            passes: !responses.is_empty(),
            ..Score::default()
        };
        let mut others = Vec::new();
        for (case, response) in cases.iter().copied().zip(responses) {
            score.printed += &response.text;
            score.was_stopped |= response.ending == Ending::Repeating;
            let n = match case {
                Case::Order(n) => n,
                // To judge a refusal takes further runs, which are made when a fix is confirmed.
                Case::Trial(_) => continue,
                _ => {
                    others.push((case, response));
                    continue;
                }
            };
            // The judge would also look for the cause of a wrong square, which takes far longer.
            let Some(square) = self.driver.square_in(&response, n) else {
                score.passes = false;
                continue;
            };
            let report = Report::of_built(&square);
            // Many a change to a right line gives a magic square of some other kind, by chance.
            let is_as_meant =
                report.is_of_a_known_method() || n % 2 == 0 || self.program.passes(case);
            score.passes &= report.passes() && is_as_meant;
            score.points += likeness_to_the_method(&square, &report);
        }
        let runs = self.driver.judge(&others, self.program.request);
        score.passes &= runs.iter().all(|run| run.passes());
        // A checker that rejects every square passes most cases, and yet is no nearer.
        let accepts_a_magic_square = runs.first().is_some_and(|run| run.passes());
        score.points += runs.iter().filter(|run| run.passes()).count();
        score.points += usize::from(accepts_a_magic_square) * runs.len();
        score
    }
}

/// A square gets points for three signs of the method, in any orientation: numbers that are there,
/// steps that are the same diagonal one, and lines that have the right sum.
fn likeness_to_the_method(square: &Square, report: &Report) -> usize {
    let n = square.order();
    let mut cell_of = HashMap::new();
    for (row, column) in (0..n).cartesian_product(0..n) {
        let cell = Cell { row, column };
        cell_of.insert(square.get(cell), cell);
    }
    let cells = (1..=n * n).map(|number| cell_of.get(&Some(number as i64)));
    let mut steps = Vec::new();
    for pair in cells.clone().tuple_windows() {
        if let (Some(&from), Some(&to)) = pair {
            steps.push(Offset::between(from, to, n));
        }
    }
    steps.retain(|step| step.directions().count() == 2);
    let commonest_step = steps.into_iter().counts().into_values().max().unwrap_or(0);
    let right_lines = Line::all(n).filter(|&line| report.sum(line) == magic_constant(n));
    1 + cells.flatten().count() + commonest_step + right_lines.count() * n / 2
}
