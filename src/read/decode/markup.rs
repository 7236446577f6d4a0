//! Colour escapes, LaTeX, HTML and numpy's type names, rewritten as the plain text that they stand for.
//! Where markup ends a row it becomes a line feed, which no line of the input can hold.

use std::borrow::Cow;

use regex::{Regex, regex};

use crate::read::note::{Note, Notes};

type Rules = Vec<(&'static Regex, &'static str)>;

pub(super) fn remove<'a>(mut line: Cow<'a, str>, notes: &mut Notes) -> Cow<'a, str> {
    if let Cow::Owned(plain) = html_escape::decode_html_entities(&line) {
        notes.add(Note::Markup);
        line = plain.into();
    }
    // Looking for one character is far quicker than trying the patterns that need it.
    for (sign, rules, note) in [
        ('\x1b', escapes as fn() -> Rules, Note::Escapes),
        ('<', html, Note::Markup),
        ('\\', latex, Note::Markup),
        ('(', numpy, Note::Types),
    ] {
        for (pattern, replacement) in if line.contains(sign) {
            rules()
        } else {
            Vec::new()
        } {
            if let Cow::Owned(plain) = pattern.replace_all(&line, replacement) {
                notes.add(note);
                line = plain.into();
            }
        }
    }
    line
}

/// A colour or a move of the cursor, a window's title, or a choice of characters.
fn escapes() -> Rules {
    vec![(
        regex!(r"\x1b(\[[ -?]*[@-~]|\][^\x07\x1b]*(\x07|\x1b\\)|[()].)"),
        "",
    )]
}

/// A table and its rows become brackets, and each cell starts with a separator.
fn html() -> Rules {
    vec![
        (regex!(r"(?i)<t[dh]( [^<>]*)?/?>"), "&"),
        (regex!(r"(?i)<(tr|table)( [^<>]*)?>"), "["),
        (regex!(r"(?i)</(tr|table)>"), "]"),
        (regex!(r"(?i)<br ?/?></"), "</"),
        (regex!(r"(?i)<br ?/?>"), "\n"),
        // Any other tag parts two numbers, but not a sign from its number.
        (regex!(r"[-−–](</?[A-Za-z][^<>]*>)+"), "-"),
        (regex!(r"<[/!]?[A-Za-z][^<>. ]*( [^<>]*)?>"), " "),
    ]
}

fn latex() -> Rules {
    vec![
        (regex!(r"\\\\ *%.*"), "\n"),
        (regex!(r"\\\\(\[[^\]\\]*[a-z]\])?"), "\n"),
        // A table's second argument describes its columns, and may hold numbers.
        (
            regex!(r"\\begin\{(array|[a-z]*tab[a-z*]*)\}(\[[a-z]\])?\{([^{}]|\{[^{}]*\})*\}"),
            " ",
        ),
        (
            regex!(r"\\(begin|end|cline|cellcolor|color)\{[^{}]*\}(\[[!a-zA-Z]*\])?"),
            " ",
        ),
        (regex!(r"\\textminus ?"), "-"),
        (regex!(r"\\[a-z]*dots"), "..."),
        (regex!(r"\\(?:text|math)[a-z]*\{([^{}]*)\}"), "$1"),
        (regex!(r"\\([A-Za-z]+|[\[\]()])?"), " "),
    ]
}

/// `np.int64(8)`.
fn numpy() -> Rules {
    vec![(regex!(r"np\.(?:u?int|float)[0-9a-z_]*\(([^()]*)\)"), "$1")]
}
