//! The few things that the reader understands in a line of words.

use std::sync::LazyLock;

use regex::Regex;

use super::markup::pattern;
use super::row::Heading;

const SUM_WORDS: [&str; 15] = [
    "sum",
    "sums",
    "total",
    "totals",
    "constant",
    "diagonal",
    "diagonals",
    "summe",
    "summen",
    "somme",
    "sommes",
    "suma",
    "soma",
    "Σ",
    "∑",
];

pub(super) fn is_sum_word(word: &str) -> bool {
    SUM_WORDS.iter().any(|sum_word| word.eq_ignore_ascii_case(sum_word))
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '∑').filter(|word| !word.is_empty())
}

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// The line's opening words up to a colon or a question mark, and the rest. Numbers in a prompt,
/// as in `Order (3, 5, 7):`, are no row.
pub(super) fn split_prompt(line: &str) -> (&str, &str) {
    let Some(end) = line.find([':', '?']) else { return ("", line) };
    let (prompt, rest) = line.split_at(end + 1);
    let follows_a_row = prompt.contains("]]") || words(prompt).next_back().is_some_and(is_sum_word);
    let is_prompt = prompt.trim_start().starts_with(char::is_alphabetic) && !follows_a_row;
    if is_prompt { (prompt, rest) } else { ("", line) }
}

/// `Row sums: 15 15 15` and `8 + 1 + 6 = 15` look like rows, but are about the square.
pub(super) fn is_about_sums(line: &str) -> bool {
    let label = match split_prompt(line).0 {
        "" => line.split(|c: char| c.is_ascii_digit()).next().unwrap_or_default(),
        prompt => prompt,
    };
    let is_addition = line.split_once(" + ").is_some_and(|(a, b)| has_digit(a) && b.contains('='));
    let has_matrix = ["[[", "[ [", "((", "{{"].iter().any(|start| line.contains(start));
    is_addition || (!has_digit(label) && words(label).any(is_sum_word) && !has_matrix)
}

/// `Row 2`, `r2`, `B`, `[2,]`.
pub(super) fn starts_with_row_label(line: &str) -> bool {
    static ROW_LABEL: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i-u)^[ |\[]*([a-z]|[a-z]+[0-9]+|(row ?)?[0-9]+)\b"));
    ROW_LABEL.is_match(line)
}

/// The first column of a block, from the heading that R, Octave or MATLAB puts above it.
pub(super) fn first_column(line: &str) -> Option<usize> {
    static COLUMNS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^(?:Columns? ([0-9]+)(?: (?:through|and|to) [0-9]+)?:?$|\[,([0-9]+)\])")
    });
    let line = Some(line.trim()).filter(|line| line.starts_with(['C', '[']))?;
    let found = COLUMNS.captures(line)?;
    found.get(1).or(found.get(2))?.as_str().parse().ok()
}

/// What a line of text says about the rows after it.
pub(super) fn heading(line: &str) -> Option<Heading> {
    if let Some(first) = first_column(line) {
        return (first > 1).then_some(Heading::MoreColumns);
    }
    if !has_digit(line) {
        return (line.trim_end().ends_with(':') && is_about_sums(line)).then_some(Heading::Sums);
    }
    let mut last_words = words(line).rev();
    let (order, name) = (last_words.next()?.parse().ok()?, last_words.next()?);
    let names_order =
        ["n", "size", "order", "dimension"].iter().any(|word| name.eq_ignore_ascii_case(word));
    names_order.then_some(Heading::Order(order))
}
