//! A line as tokens: runs of numbers, words, marks and brackets. Separators end here.

use super::error::Problem;
use super::limits::{MAX_NUMBERS, MAX_PARTS};
use super::markup::ROW_END;
use super::note::{Note, Notes};
use super::number::{self, may_mark_thousands};
use super::phrases::is_sum_word;
use crate::text::{is_unprintable, quote};

#[derive(Debug, PartialEq)]
pub(super) enum Token<'a> {
    Run(Run),
    Word(&'a str),
    /// Sets a label or a sum apart from the numbers: `:`, `=`, `->`, `sum`.
    Mark,
    Open,
    Close,
    RowEnd,
}

/// Cells with only separators between them.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Run {
    /// A cell that is no whole number has a 0 here, and the first such is the `fault`.
    pub(super) numbers: Vec<i64>,
    pub(super) fault: Option<Box<Problem>>,
    /// How many cells stand before each of the first few bars.
    pub(super) bars: Vec<usize>,
}

fn is_bar(c: char) -> bool {
    // Box drawing, and the pieces of tall brackets.
    matches!(c, '|' | '¦' | '\u{2500}'..='\u{259f}' | '\u{239b}'..='\u{23b3}')
}

fn is_mark(c: char) -> bool {
    matches!(c, ':' | '=' | '?' | '>' | '<' | '#' | '→' | '←' | '⇒')
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || is_unprintable(c) || matches!(c, '\u{200b}' | '\u{feff}')
}

fn ends_word(c: char) -> bool {
    let is_punctuation = matches!(c, ',' | ';' | '&' | '"' | '\'' | '`' | '*' | '$' | '_' | '\\');
    let is_bracket = matches!(c, '(' | ')' | '[' | ']' | '{' | '}');
    !c.is_ascii_alphanumeric()
        && (is_punctuation || is_bracket || is_space(c) || is_bar(c) || is_mark(c))
}

/// What commas, semicolons and hashes mean on a line.
struct Dialect {
    /// Tabs, semicolons or bars stand between the cells, so a comma may be inside a number.
    is_delimited: bool,
    semicolon_ends_row: bool,
    has_semicolons: bool,
    /// One `#` starts a comment, but several draw a border.
    hashes_are_bars: bool,
}

impl Dialect {
    fn of(line: &str, in_brackets: bool) -> Self {
        let is_digit = |c: char| c.is_ascii_digit();
        let between = line.trim_matches(|c: char| !is_digit(c));
        let has_semicolons = between.contains(';');
        let in_brackets = in_brackets || line.contains(['[', '(', '{']);
        // What stands between two digits shows whether something else separates the cells.
        let other_separator = |gap: &str| {
            !gap.contains(';') && (gap.contains([' ', '\t']) || (in_brackets && gap.contains(',')))
        };
        let semicolon_ends_row = line.contains(';') && between.split(is_digit).any(other_separator);
        let is_delimited =
            !in_brackets && !semicolon_ends_row && between.contains(['\t', ';', '|', '│']);
        let hashes_are_bars = between.matches('#').nth(1).is_some();
        Self { is_delimited, semicolon_ends_row, has_semicolons, hashes_are_bars }
    }
}

pub(super) fn split<'a>(
    line: &'a str,
    in_brackets: bool,
    notes: &mut Notes,
) -> Result<Vec<Token<'a>>, Problem> {
    let dialect = Dialect::of(line, in_brackets);
    let mut tokens = Vec::new();
    let (mut rest, mut in_quotes, mut cells) = (line, false, 0);
    while let Some(c) = rest.chars().next() {
        let mut length = c.len_utf8();
        match c {
            '(' | '[' | '{' => tokens.push(Token::Open),
            ')' | ']' | '}' => tokens.push(Token::Close),
            ROW_END => tokens.push(Token::RowEnd),
            ';' if dialect.semicolon_ends_row => {
                notes.add(Note::Semicolons);
                tokens.push(Token::RowEnd);
            }
            '"' => in_quotes = !in_quotes,
            '#' if dialect.hashes_are_bars => notes.add(Note::Borders),
            _ if is_mark(c) || rest.starts_with("->") || rest.starts_with("//") => {
                tokens.push(Token::Mark)
            }
            _ if is_bar(c) => {
                notes.add(Note::Borders);
                if let Some(Token::Run(run)) = tokens.last_mut()
                    && run.bars.len() < 4
                    && run.bars.last() != Some(&run.numbers.len())
                {
                    run.bars.push(run.numbers.len());
                }
            }
            _ if ends_word(c) => notes.add_if(!c.is_ascii(), Note::Typography),
            _ => {
                let word = next_word(rest, in_quotes || dialect.is_delimited);
                push_word(&mut tokens, word, &dialect, notes);
                length = word.len();
                cells += 1;
            }
        }
        if cells > MAX_NUMBERS || tokens.len() > MAX_PARTS {
            return Err(Problem::TooManyNumbers);
        }
        rest = &rest[length..];
    }
    Ok(tokens)
}

/// The word at the start of `text`. With `may_group`, `1,000` and `8,0` are one word.
fn next_word(text: &str, may_group: bool) -> &str {
    let is_digit = |c: char| c.is_ascii_digit();
    // A colon between digits is a time of day.
    let joins = |c: char| c == ':' || (may_group && may_mark_thousands(c));
    let mut ends = text.char_indices().skip(1).filter(|&(at, c)| {
        let is_inside = || {
            joins(c)
                && text[..at].ends_with(is_digit)
                && text[at + c.len_utf8()..].starts_with(is_digit)
        };
        (ends_word(c) && !is_inside()) || (c == '-' && text[at..].starts_with("->"))
    });
    &text[..ends.next().map_or(text.len(), |(at, _)| at)]
}

fn push_word<'a>(tokens: &mut Vec<Token<'a>>, word: &'a str, dialect: &Dialect, notes: &mut Notes) {
    let mut cell = match number::parse(word, notes) {
        Some(cell) => cell,
        // These are no thousands after all, as in "8,1,6", so the commas separate.
        None if word.contains(may_mark_thousands) => {
            return word
                .split(may_mark_thousands)
                .take(MAX_NUMBERS)
                .for_each(|part| push_word(tokens, part, dialect, notes));
        }
        None => {
            return tokens.push(if is_sum_word(word) { Token::Mark } else { Token::Word(word) });
        }
    };
    // Where cells are saved between semicolons, 1.000 is often a thousand.
    if dialect.has_semicolons
        && dialect.is_delimited
        && word.split_once('.').is_some_and(|(_, end)| end.len() == 3)
    {
        cell = Err(Problem::AmbiguousPoint(quote(word)));
    }
    if !matches!(tokens.last(), Some(Token::Run(_))) {
        tokens.push(Token::Run(Run::default()));
    }
    if let Some(Token::Run(run)) = tokens.last_mut() {
        run.numbers.push(*cell.as_ref().unwrap_or(&0));
        run.fault = run.fault.take().or(cell.err().map(Box::new));
    }
}
