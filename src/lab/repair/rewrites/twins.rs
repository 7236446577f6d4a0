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
    signs_before: String,
    signs_after: String,
}

impl Single<'_> {
    fn has_as_twin(&self, other: &Single) -> bool {
        let is_after = other.splice.span.start > self.splice.span.end;
        let is_near = other.row.abs_diff(self.row) <= FARTHEST_TWIN;
        let is_same_change = other.rewrite.kind == self.rewrite.kind
            && other.signs_before == self.signs_before
            && other.signs_after == self.signs_after;
        is_after && is_near && is_same_change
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
                signs_before: signs_in(&text[splice.span.clone()]),
                signs_after: signs_in(&splice.text),
            });
        }
    }
    let mut twins = Vec::new();
    for single in &singles {
        let mut alike: Vec<&Single> = singles.iter().collect();
        alike.retain(|other| single.has_as_twin(other));
        // In `(col + 1) % (n + 1)`, the twin of another `n + 1` is not `col + 1`.
        let identical = alike
            .iter()
            .find(|other| other.splice.text == single.splice.text);
        if let Some(twin) = identical.or(alike.first()) {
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

/// `(+)%` for `(col + 1) % n`.
fn signs_in(code: &str) -> String {
    let is_a_sign = |&c: &char| c.is_ascii_punctuation() && c != '_';
    code.chars().filter(is_a_sign).collect()
}
