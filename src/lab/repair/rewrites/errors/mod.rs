//! Edits for a program that does not compile. The compiler's first error says where to look.

mod names;
mod punctuation;
mod tables;

use regex::regex;

use super::view::CodeView;
use super::{COMMON, Offers, SURE, offers_in, ranked};
use crate::lab::build::CompilerError;
use crate::lab::repair::draft::{Draft, Rewrite, row_of};
use crate::lab::request::Request;
use crate::lab::source::syntax::parse;

/// Each costs a build of its own.
const MOST_EDITS: usize = 10;
/// An error may show only so many lines after its cause, as a stray `;` does at the `else`.
const LINES_SEARCHED_BACK: usize = 8;

/// The compiler's error, and the place in the text to which it points.
struct Complaint<'a> {
    error: &'a CompilerError,
    /// Where the error's line starts.
    offset: usize,
    /// The name that the error is about, if there is one.
    name: &'a str,
}

/// The edits that may get a draft past `error`, the likeliest first.
pub(in crate::lab::repair) fn for_error(
    draft: &Draft,
    error: &CompilerError,
    request: &Request,
) -> Vec<Rewrite> {
    let files = &draft.project.files;
    let Some(file) = files.iter().position(|file| file.name == error.file) else {
        return Vec::new();
    };
    let Some(line) = error.line else {
        return Vec::new();
    };
    let text = &files[file].text;
    let tree = parse(draft.project.language, text);
    let code = CodeView::of(draft.project.language, text, &tree, request);
    let lines_before = text.split_inclusive('\n').take(line.saturating_sub(1));
    let complaint = Complaint {
        error,
        offset: lines_before.map(str::len).sum(),
        name: name_in(error),
    };

    let mut offers = Offers {
        file,
        rewrites: Vec::new(),
    };
    let kinds = [
        punctuation::missing_punctuation,
        names::missing_import,
        punctuation::mistyped,
        punctuation::wrong_indentation,
        names::narrow_scope,
        names::undeclared,
        names::java_demands,
        names::used_before_declared,
    ];
    for kind in kinds {
        kind(&code, &complaint, &mut offers);
    }
    let error_row = row_of(text, complaint.offset);
    for mut rewrite in offers_in(&code, file) {
        let rows = rewrite
            .splices
            .iter()
            .map(|splice| row_of(text, splice.span.start));
        let is_near = rows
            .min()
            .is_some_and(|row| row <= error_row && error_row - row <= LINES_SEARCHED_BACK);
        if rewrite.doubt == SURE && is_near {
            rewrite.doubt = COMMON;
            offers.rewrites.push(rewrite);
        }
    }
    let mut rewrites = ranked(offers.rewrites, draft);
    rewrites.truncate(MOST_EDITS);
    rewrites
}

/// gcc and clang quote the name, and javac gives it on a line of its own.
fn name_in(error: &CompilerError) -> &str {
    let naming = regex!(
        r"(?:'(?:std::)?|symbol: +[a-z]+ |variable |package )([A-Za-z_][A-Za-z0-9_]*)(?:'|\(| might| is| does|$)"
    );
    let mut lines = std::iter::once(&error.message).chain(&error.lines);
    let found = lines.find_map(|line| naming.captures(line)?.get(1));
    found.map_or("", |name| name.as_str())
}
