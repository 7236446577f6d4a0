//! Small helpers for putting words, and users' own text, into messages.

use std::fmt::Display;
use std::path::Path;

/// Whether a terminal would obey `c` instead of showing it.
pub(crate) fn is_unprintable(c: char) -> bool {
    let changes_direction = matches!(
        c,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    c.is_control() || changes_direction
}

/// `text` with every unprintable character spelled out, as in `\n` or `\u{1b}`.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unprintable(c) {
            escaped.extend(c.escape_default());
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// `-` stands for standard input.
pub(crate) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What to call an input in a message. It still has to be escaped.
pub(crate) fn source_name(path: &Path) -> String {
    if is_stdin(path) {
        "standard input".into()
    } else {
        path.to_string_lossy().into()
    }
}

/// A token for a message: escaped, in quotes, and shortened if it is long.
pub(crate) fn quote(token: &str) -> String {
    format!("'{}'", shorten(token, 40))
}

/// A user's line for a message: escaped, and shortened if it is long.
pub(crate) fn quote_line(line: &str) -> String {
    shorten(line.trim(), 160)
}

pub(crate) fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((cut, _)) => format!("{}...", escape(&text[..cut])),
        None => escape(text),
    }
}

/// "1 row", "2 rows".
pub(crate) fn count(how_many: impl Display, noun: &str) -> String {
    let how_many = how_many.to_string();
    let ending = if how_many == "1" { "" } else { "s" };
    format!("{how_many} {noun}{ending}")
}

/// "a", "a and b", "a, b and c", or "a, b and 7 more" when `items` are only the first of `total`.
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>, total: usize) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if total > items.len() {
        items.push(format!("{} more", total - items.len()));
    }
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// "8 + 1 + 6". If there are more than `most` terms, the middle is left out.
pub(crate) fn addition(terms: usize, most: usize, term: impl Fn(usize) -> i64) -> String {
    let term = |position: usize| match term(position) {
        negative @ ..0 => format!("({negative})"),
        number => number.to_string(),
    };
    let shown: Vec<String> = if terms <= most.max(4) {
        (0..terms).map(term).collect()
    } else {
        vec![term(0), term(1), "...".into(), term(terms - 1)]
    };
    shown.join(" + ")
}

/// `text` with a capital first letter.
pub(crate) fn capitalize(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().map(|c| c.to_ascii_uppercase());
    first.into_iter().chain(letters).collect()
}

/// How many digits `number` has.
pub(crate) fn digits(number: u64) -> usize {
    number.max(1).ilog10() as usize + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_what_a_terminal_would_obey() {
        assert_eq!(escape("é\x1b[2J\n\u{202e}"), r"é\u{1b}[2J\n\u{202e}");
    }

    #[test]
    fn lists_read_as_english() {
        assert_eq!(list([1], 1), "1");
        assert_eq!(list([1, 2, 3], 3), "1, 2 and 3");
        assert_eq!(list([1, 2], 9), "1, 2 and 7 more");
    }
}
