//! What a line is made of, once its spaces and separators have done their work.
//!
//! `Row 2: [3, 5, 7] sum = 15` is a word, a run of one number, a mark, an opening bracket, a run
//! of three numbers, a closing bracket, a sum word, a mark and another run of one.

use crate::read::Problem;
use crate::read::row::EmptyCells;

#[derive(Debug, PartialEq)]
pub(super) enum Token<'a> {
    Run(Box<NumberRun>),
    Word(&'a str),
    /// `:`, `=` or `->`, which sets a label or a sum apart from the numbers.
    Mark,
    /// A word such as "sum", which does the same.
    SumWord,
    Open,
    Close,
    /// LaTeX's `\\`, or MATLAB's `;`.
    RowEnd,
}

/// Cells with only separators between them. The fields mean what they do in a `Row`.
#[derive(Debug, Default, PartialEq)]
pub(super) struct NumberRun {
    pub(super) numbers: Vec<i64>,
    pub(super) fault: Option<Box<Problem>>,
    pub(super) placeholders_at_end: usize,
    pub(super) empties: EmptyCells,
    pub(super) is_addition: bool,
    /// How many cells stand before each of the first few bars.
    pub(super) bars: Vec<usize>,
    /// The same for each `|` that stands directly beside a bar of another style.
    pub(super) mixed_bars: Vec<usize>,
}

impl<'a> Token<'a> {
    pub(super) fn word(&self) -> Option<&'a str> {
        match self {
            Self::Word(word) => Some(word),
            _ => None,
        }
    }

    /// The numbers of a run. Other tokens have none.
    pub(super) fn numbers(&self) -> &[i64] {
        match self {
            Self::Run(run) => &run.numbers,
            _ => &[],
        }
    }

    pub(super) fn is_run(&self) -> bool {
        matches!(self, Self::Run(_))
    }

    pub(super) fn depth_change(&self) -> isize {
        match self {
            Self::Open => 1,
            Self::Close => -1,
            _ => 0,
        }
    }

    /// Whether it has letters or digits, which `+---+` has not.
    fn says_something(&self) -> bool {
        match self {
            Self::Run(_) | Self::SumWord => true,
            Self::Word(word) => word.contains(char::is_alphanumeric),
            _ => false,
        }
    }
}

pub(super) fn any_says_something(tokens: &[Token]) -> bool {
    tokens.iter().any(Token::says_something)
}

pub(super) fn count_words(tokens: &[Token]) -> usize {
    tokens.iter().filter_map(Token::word).count()
}

pub(super) fn count_numbers(tokens: &[Token]) -> usize {
    tokens.iter().map(|token| token.numbers().len()).sum()
}
