//! Two rewrites of one idea, made together.
//!
//! The row and the column are handled by lines that look alike, so a slip in one is often in both.
//! To mend `row > n` alone is of no use while `col > n` is still there.

use super::offers::{LESS_LIKELY, UNCOMMON};
use crate::lab::repair::draft::{Rewrite, Splice, row_of};

/// In lines.
const FARTHEST_TWIN: usize = 5;
const MOST_TWINS: usize = 150;

/// A likely rewrite of one place, which may have a twin.
struct Single<'a> {
    rewrite: &'a Rewrite,
    splice: &'a Splice,
    row: usize,
    /// Its reason, without the names in it.
    idea: String,
}

impl Single<'_> {
    fn has_as_twin(&self, other: &Single) -> bool {
        let is_after = other.splice.span.start > self.splice.span.end;
        let is_near = other.row.abs_diff(self.row) <= FARTHEST_TWIN;
        is_after && is_near && other.idea == self.idea
    }
}

/// Pairs each likely rewrite with the next one that differs from it only in its names.
pub(super) fn twins(rewrites: &[Rewrite], text: &str) -> Vec<Rewrite> {
    let mut singles = Vec::new();
    for rewrite in rewrites {
        let is_likely = rewrite.doubt < UNCOMMON;
        if is_likely && let [splice] = rewrite.splices.as_slice() {
            singles.push(Single {
                rewrite,
                splice,
                row: row_of(text, splice.span.start),
                idea: without_names(&rewrite.why),
            });
        }
    }
    let mut twins = Vec::new();
    for single in &singles {
        if let Some(twin) = singles.iter().find(|other| single.has_as_twin(other)) {
            twins.push(together(single.rewrite, twin.rewrite));
        }
    }
    twins.truncate(MOST_TWINS);
    twins
}

/// It has more doubt than either, so that each of the two is tried alone first.
fn together(first: &Rewrite, second: &Rewrite) -> Rewrite {
    let mut both = first.clone();
    both.splices.extend_from_slice(&second.splices);
    both.doubt = first.doubt.max(second.doubt) + LESS_LIKELY;
    if second.why != first.why {
        both.why = format!("{} {}", first.why, second.why);
    }
    both
}

/// The sentence without the names and numbers in the code that it quotes.
fn without_names(why: &str) -> String {
    let mut idea = String::new();
    let mut is_in_code = false;
    for character in why.chars() {
        if character == '`' {
            is_in_code = !is_in_code;
        } else if !is_in_code || character.is_ascii_punctuation() {
            idea.push(character);
        }
    }
    idea
}
