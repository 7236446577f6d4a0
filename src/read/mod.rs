//! The one reader: squares out of text as people really save it.
//!
//! It is a pipeline of iterators, so it holds only a block or two of rows at a time:
//!
//! ```text
//! bytes → lines → scan → sizes → paragraphs → blocks → layouts → squares
//! ```
//!
//! A silent misreading is the worst outcome and a refusal the second worst. So every stage decides
//! by shape alone, and notes what it did.

mod blocks;
mod brackets;
mod classify;
mod error;
mod faults;
mod layouts;
mod limits;
mod lines;
mod margins;
mod markup;
mod note;
mod number;
mod paragraphs;
mod phrases;
mod pieces;
mod plain;
mod reading;
mod row;
mod scan;
mod sizes;
mod source;
#[cfg(test)]
mod tests;
mod tokens;

use std::io::Read;

pub use error::ReadError;
pub use reading::Reading;
pub(crate) use source::Source;

use self::blocks::Blocks;
use self::error::Problem;
use self::lines::Lines;
use self::paragraphs::Paragraphs;
use self::scan::Scanner;
use self::sizes::Sizes;

/// Each square in `input` in turn, or the error that stands in its place. There is always at least one.
///
/// Where a layout can be read in two ways, `order` decides.
pub fn read<'a>(
    input: impl Read + 'a,
    order: Option<usize>,
) -> impl Iterator<Item = Result<Reading, ReadError>> + 'a {
    let rows = Sizes::new(Scanner::new(Lines::new(input)));
    let blocks = Blocks(Paragraphs::new(rows).peekable());

    let mut previous = None;
    let mut squares = blocks
        .flat_map(move |block| {
            let outcome = block.map_or_else(
                |error| vec![Err(error)],
                |block| layouts::squares(&block, order, previous),
            );
            previous =
                outcome.iter().flatten().last().map(|reading| reading.square.order()).or(previous);
            outcome
        })
        .peekable();
    let nothing = squares.peek().is_none().then(|| Err(Problem::NoSquare.at(1)));
    squares.chain(nothing)
}
