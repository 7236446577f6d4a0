//! An open file: its pages, and which of them is shown. A page is one square, or the reason why
//! there is none in its place.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::lab::{Outcome, Request, Run, Tested};
use crate::read::ReadError;
use crate::report::Requirements;
use crate::report::{Checked, checked_squares};
use crate::square::samples::Sample;
use crate::support::text::{capitalize, escape, source_name};

/// Nobody pages through more, and keeping them all could take gigabytes.
const MOST_SQUARES: usize = 100_000;
/// No further square is read once so many cells are kept. Any one square is within the limit.
const MOST_CELLS: usize = 10_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// A path, or `-` for standard input.
    File(PathBuf),
    Sample(Sample),
    /// The programs that `test --show` was given. Nothing else is ever run.
    Tests(Arc<Request>),
}

impl Origin {
    pub(crate) fn name(&self) -> String {
        match self {
            Self::File(path) => escape(&source_name(path.file_name().map_or(path, Path::new))),
            Self::Sample(sample) => sample.name.into(),
            Self::Tests(_) => "the programs".into(),
        }
    }

    /// What to call the wait for it.
    pub(crate) fn activity(&self) -> String {
        match self {
            Self::File(_) | Self::Sample(_) => format!("Reading {}", self.name()),
            Self::Tests(_) => "Building and running".into(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct OpenFile {
    pub(crate) origin: Origin,
    /// There is at least one.
    pub(crate) pages: Arc<[Page]>,
    pub(crate) index: usize,
    /// Whether the file goes on past the pages that were kept.
    pub(crate) is_cut_short: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Page {
    pub(crate) content: PageContent,
    /// The program and the run, if the page is a result of `test`.
    run: Option<RunName>,
}

#[derive(Clone, Debug)]
pub(crate) enum PageContent {
    Square(Arc<Checked>),
    Text {
        title: String,
        is_trouble: bool,
        paragraphs: Vec<String>,
    },
}

#[derive(Clone, Debug)]
struct RunName {
    program: usize,
    words: Vec<String>,
}

impl OpenFile {
    /// Reads and checks `input`. It fails only if not one square can be read.
    pub(crate) fn new(
        origin: Origin,
        input: impl Read,
        required: Requirements,
    ) -> Result<Self, ReadError> {
        let mut readings = checked_squares(input, required).peekable();
        let first_error = readings
            .peek()
            .and_then(|first| first.as_ref().err().cloned());
        let (mut pages, mut cells) = (Vec::new(), 0);
        while pages.len() < MOST_SQUARES && cells < MOST_CELLS {
            let content = match readings.next() {
                Some(Ok(checked)) => {
                    cells += checked.report.order().pow(2);
                    PageContent::Square(Arc::new(checked))
                }
                Some(Err(error)) => PageContent::Text {
                    title: "This square cannot be read".into(),
                    is_trouble: true,
                    paragraphs: vec![error.in_file(&origin.name())],
                },
                None => break,
            };
            pages.push(Page { content, run: None });
        }
        match first_error {
            Some(error) if cells == 0 => Err(error),
            _ => Ok(Self {
                origin,
                pages: pages.into(),
                index: 0,
                is_cut_short: readings.peek().is_some(),
            }),
        }
    }

    /// The same file, so many pages further on. After the last page comes the first.
    pub(super) fn turned(&self, pages: isize) -> Self {
        let index = (self.index as isize + pages).rem_euclid(self.pages.len() as isize);
        Self {
            index: index as usize,
            ..self.clone()
        }
    }

    /// A page for each run. It opens at the first failure that there is to look at.
    pub(crate) fn of_tests(request: Arc<Request>, results: Vec<Tested>) -> Self {
        let (mut pages, mut first_failure) = (Vec::new(), None);
        for (program, tested) in results.iter().enumerate() {
            let name = Origin::File(tested.program.clone()).name();
            let score = format!("{} of {} passed", tested.passed(), tested.runs.len());
            for run in &tested.runs {
                if tested
                    .first_failure()
                    .is_some_and(|failure| failure.case == run.case)
                {
                    first_failure.get_or_insert(pages.len());
                }
                let words = vec![
                    name.clone(),
                    format!("{}: {}", run.case.name(), run.outcome.name()),
                    score.clone(),
                ];
                pages.push(Page {
                    content: content_of(run),
                    run: Some(RunName { program, words }),
                });
            }
            if tested.trouble.is_some() {
                let content = PageContent::Text {
                    title: "Not tested".into(),
                    is_trouble: true,
                    paragraphs: tested.advice(),
                };
                pages.push(Page {
                    content,
                    run: Some(RunName {
                        program,
                        words: vec![name],
                    }),
                });
            }
        }
        Self {
            origin: Origin::Tests(request),
            pages: pages.into(),
            index: first_failure.unwrap_or(0),
            is_cut_short: false,
        }
    }

    /// The same results at the next program, or the one before, and at the same case if it has that.
    pub(super) fn turned_to_program(&self, step: isize) -> Self {
        let program_at = |index: usize| self.pages[index].run.as_ref().map_or(0, |run| run.program);
        let pages_of = |program: usize| {
            (0..self.pages.len()).filter(move |&index| program_at(index) == program)
        };
        let (programs, current) = (program_at(self.pages.len() - 1) + 1, program_at(self.index));
        let wanted = (current as isize + step).rem_euclid(programs as isize) as usize;
        let case = pages_of(current)
            .take_while(|&index| index < self.index)
            .count();
        Self {
            index: pages_of(wanted).take(case + 1).last().unwrap_or(self.index),
            ..self.clone()
        }
    }

    /// How many programs these are the results of. It is 0 for a file.
    pub(crate) fn programs(&self) -> usize {
        match &self.origin {
            Origin::Tests(request) => request.programs.len(),
            Origin::File(_) | Origin::Sample(_) => 0,
        }
    }

    pub(crate) fn content(&self) -> &PageContent {
        &self.pages[self.index].content
    }

    /// The parts of the page's title, such as "lab.txt", "square 2 of 3" and "order 5".
    pub(crate) fn page_name(&self) -> Vec<String> {
        if let Some(run) = &self.pages[self.index].run {
            return run.words.clone();
        }
        let position = (self.pages.len() > 1)
            .then(|| format!("square {} of {}", self.index + 1, self.pages.len()));
        let order = match self.content() {
            PageContent::Square(checked) => Some(format!("order {}", checked.report.order())),
            PageContent::Text { .. } => None,
        };
        [Some(self.origin.name()), position, order]
            .into_iter()
            .flatten()
            .collect()
    }
}

fn content_of(run: &Run) -> PageContent {
    match &run.square {
        Some(checked)
            if matches!(
                run.outcome,
                Outcome::Pass | Outcome::Wrong | Outcome::WrongOrder
            ) =>
        {
            PageContent::Square(checked.clone())
        }
        _ => PageContent::Text {
            title: capitalize(&run.case.name()),
            is_trouble: !run.passes(),
            paragraphs: [vec![run.message.clone(), String::new()], run.transcript()].concat(),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_more_squares_are_kept_once_the_cells_reach_their_limit() {
        let square = format!("{}\n", format!("{}\n", "0 ".repeat(2000)).repeat(2000));
        let origin = Origin::File("many.txt".into());
        let file = OpenFile::new(origin, square.repeat(4).as_bytes(), Requirements::default());
        assert!(file.is_ok_and(|file| file.pages.len() == 3 && file.is_cut_short));
    }
}
