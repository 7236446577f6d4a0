//! The one reader: squares out of text as people really save it.
//!
//! It is four iterators in a row, so it holds only a few blocks of rows at a time:
//!
//! | Stage | From | To |
//! |---|---|---|
//! | `decode` | bytes | lines, whatever their encoding and markup |
//! | `lex` | a line | facts about it: a row's label, cells and sum, or what a line of words says |
//! | `group` | lines | blocks of rows that stand together |
//! | `interpret` | blocks | squares, or errors |
//!
//! A silent misreading is the worst outcome and a refusal the second worst. So everything is decided
//! by shape, never by what comes out magic, and every number is accounted for: it is in a square,
//! or `interpret/roles.rs` gives it a role, or it is an error.

mod block;
mod decode;
mod error;
mod group;
mod interpret;
mod lex;
mod limits;
mod note;
mod reading;
mod row;
mod source;
#[cfg(test)]
mod tests;

use std::io::Read;

use block::{Block, Heading, Item, Lead, StatedOrder};
pub(crate) use error::Problem;
pub use error::ReadError;
pub(crate) use lex::crash_line;
use note::{Note, Notes, Skipped};
pub use reading::Reading;
use row::{Empties, Label, Row, Tail};
pub(crate) use source::Source;

/// Each square in `input` in turn, or the error that stands in its place. There is always at least one.
///
/// Where a layout can be read in two ways, `order` decides.
pub fn read<'a>(
    input: impl Read + 'a,
    order: Option<usize>,
) -> impl Iterator<Item = Result<Reading, ReadError>> + 'a {
    interpret::squares(group::blocks(lex::pieces(decode::Lines::new(input))), order)
}
