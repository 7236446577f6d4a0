//! Colour escapes, LaTeX, HTML and numpy's type names, rewritten as the plain text that they stand for.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use super::note::{Note, Notes};

/// Stands for LaTeX's `\\`. No line of the input can hold it.
pub(super) const ROW_END: char = '\n';

/// A pattern and what it becomes, in the order in which they apply.
const REWRITES: [(Note, &str, &str); 12] = [
    (Note::Escapes, r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(\x07|\x1b\\)|[()][0-9A-Z])", ""),
    (Note::Markup, r"\\\\(\[[0-9.]{1,5}[a-z]{2}\])?", "\n"),
    (
        Note::Markup,
        r"\\(begin|end|cline|cellcolor|color)\{[^}]*\}(\[[a-z!]*\])?(\{([^{}]|\{[^{}]*\})*\})?",
        " ",
    ),
    (Note::Markup, r"\\[cdlv]?dots", "..."),
    (Note::Markup, r"\\(text|math)[a-z]*\{([^{}]*)\}", "$2"),
    (Note::Markup, r"\\([A-Za-z]+|[\[\]()])", " "),
    (Note::Markup, r"(?i)<(table|tr)( [^>]*)?>", "["),
    (Note::Markup, r"(?i)</(table|tr)>", "]"),
    (Note::Markup, r"(?i)<br ?/?>", "\n"),
    (
        Note::Markup,
        r"(?i)</?(t[dh]|thead|tbody|b|i|em|strong|span|p|pre|code)( [^>]*)?>|&nbsp;",
        " ",
    ),
    (Note::Markup, r"&minus;", "-"),
    (Note::Types, r"np\.(?:u?int|float)[0-9]*\(([^()]*)\)", "$1"),
];

static PATTERNS: LazyLock<[Regex; REWRITES.len()]> =
    LazyLock::new(|| REWRITES.map(|(_, source, _)| pattern(source)));

/// Compiles a pattern that is written in the source code.
pub(super) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the tests use every pattern")
}

pub(super) fn remove<'a>(mut line: Cow<'a, str>, notes: &mut Notes) -> Cow<'a, str> {
    // Most lines can skip the patterns, each of which starts with one of these.
    if !["\x1b", "\\", "<", "&nbsp;", "&minus;", "np."].iter().any(|start| line.contains(start)) {
        return line;
    }
    for (pattern, (note, _, replacement)) in PATTERNS.iter().zip(REWRITES) {
        if let Cow::Owned(rewritten) = pattern.replace_all(&line, replacement) {
            notes.add(note);
            line = rewritten.into();
        }
    }
    line
}
