//! An open file: its pages, and which of them is shown. A page is one square, or the reason why
//! there is none in its place.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::read::ReadError;
use crate::report::Requirements;
use crate::report::{Checked, checked_squares};
use crate::samples::Sample;
use crate::text::{escape, source_name};

/// Nobody pages through more, and keeping them all could take gigabytes.
const MOST_SQUARES: usize = 100_000;
/// No further square is read once so many cells are kept. Any one square is within the limit.
const MOST_CELLS: usize = 10_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// A path, or `-` for standard input.
    File(PathBuf),
    Sample(Sample),
}

impl Origin {
    pub(crate) fn name(&self) -> String {
        match self {
            Self::File(path) => escape(&source_name(path.file_name().map_or(path, Path::new))),
            Self::Sample(sample) => sample.name.into(),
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
pub(crate) enum Page {
    Square(Arc<Checked>),
    Trouble { title: String, paragraphs: Vec<String> },
}

impl OpenFile {
    /// Reads and checks `input`. It fails only if not one square can be read.
    pub(crate) fn new(
        origin: Origin,
        input: impl Read,
        required: Requirements,
    ) -> Result<Self, ReadError> {
        let mut readings = checked_squares(input, required).peekable();
        let first_error = readings.peek().and_then(|first| first.as_ref().err().cloned());
        let (mut pages, mut cells) = (Vec::new(), 0);
        while pages.len() < MOST_SQUARES && cells < MOST_CELLS {
            pages.push(match readings.next() {
                Some(Ok(checked)) => {
                    cells += checked.report.order().pow(2);
                    Page::Square(Arc::new(checked))
                }
                Some(Err(error)) => Page::Trouble {
                    title: "This square cannot be read".into(),
                    paragraphs: vec![error.in_file(&origin.name())],
                },
                None => break,
            });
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
        Self { index: index as usize, ..self.clone() }
    }

    /// "lab.txt, square 2 of 3".
    pub(crate) fn page_name(&self) -> Vec<String> {
        let position = format!("square {} of {}", self.index + 1, self.pages.len());
        [self.origin.name()].into_iter().chain((self.pages.len() > 1).then_some(position)).collect()
    }
}
