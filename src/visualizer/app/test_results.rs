//! The results of `test --show` as an open file, with a page for each run of each program.

use std::sync::Arc;

use super::file::{OpenFile, Origin, Page, PageContent, RunName};
use crate::lab::{Outcome, Request, Run, Tested};
use crate::support::text::capitalize;

impl OpenFile {
    /// It opens at the first failure that there is to look at.
    pub(crate) fn of_tests(request: Arc<Request>, results: Vec<Tested>) -> Self {
        let mut pages = Vec::new();
        let mut first_failure = None;
        for (program, tested) in results.iter().enumerate() {
            let failed_case = tested.first_failure().map(|failure| failure.case);
            for run in &tested.runs {
                if first_failure.is_none() && failed_case == Some(run.case) {
                    first_failure = Some(pages.len());
                }
                pages.push(page_of_a_run(program, tested, run));
            }
            if tested.trouble.is_some() {
                pages.push(page_of_trouble(program, tested));
            }
        }
        Self {
            origin: Origin::Tests(request),
            pages: pages.into(),
            index: first_failure.unwrap_or(0),
            is_cut_short: false,
        }
    }

    /// How many programs these are the results of. It is 0 for a file.
    pub(crate) fn programs(&self) -> usize {
        match &self.origin {
            Origin::Tests(request) => request.programs.len(),
            Origin::File(_) | Origin::Sample(_) => 0,
        }
    }

    /// The same results at the next program, or the one before, and at the same case if it has that.
    pub(super) fn turned_to_program(&self, step: isize) -> Self {
        let current = self.program_at(self.index);
        let programs = self.program_at(self.pages.len() - 1) + 1;
        let wanted = (current as isize + step).rem_euclid(programs as isize) as usize;

        let case = self.index - self.pages_of(current)[0];
        let pages = self.pages_of(wanted);
        let index = pages.get(case).or(pages.last());
        self.at_page(*index.unwrap_or(&self.index))
    }

    fn program_at(&self, index: usize) -> usize {
        match &self.pages[index].run {
            Some(run) => run.program,
            None => 0,
        }
    }

    fn pages_of(&self, program: usize) -> Vec<usize> {
        let all = 0..self.pages.len();
        all.filter(|&index| self.program_at(index) == program)
            .collect()
    }
}

fn name_of(tested: &Tested) -> String {
    Origin::File(tested.program.clone()).name()
}

fn page_of_a_run(program: usize, tested: &Tested, run: &Run) -> Page {
    let words = vec![
        name_of(tested),
        format!("{}: {}", run.case.name(), run.outcome.name()),
        format!("{} of {} passed", tested.passed(), tested.runs.len()),
    ];
    Page {
        content: content_of(run),
        run: Some(RunName { program, words }),
    }
}

fn page_of_trouble(program: usize, tested: &Tested) -> Page {
    let words = vec![name_of(tested)];
    Page {
        content: PageContent::Text {
            title: "Not tested".into(),
            is_trouble: true,
            paragraphs: tested.advice(),
        },
        run: Some(RunName { program, words }),
    }
}

/// A run that crashed after it printed a square is shown for its crash.
fn content_of(run: &Run) -> PageContent {
    let is_about_the_square = matches!(
        run.outcome,
        Outcome::Pass | Outcome::Wrong | Outcome::WrongOrder
    );
    if is_about_the_square && let Some(checked) = &run.square {
        return PageContent::Square(checked.clone());
    }
    let mut paragraphs = vec![run.message.clone(), String::new()];
    paragraphs.extend(run.transcript());
    PageContent::Text {
        title: capitalize(&run.case.name()),
        is_trouble: !run.passes(),
        paragraphs,
    }
}
