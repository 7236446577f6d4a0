//! A line as tokens: runs of numbers, words, marks and brackets. Separators end here.

use super::keywords::is_sum_word;
use super::number::{THOUSANDS, parse};
use crate::read::limits::{MAX_NUMBERS, MAX_PARTS};
use crate::read::{Empties, Note, Notes, Problem};
use crate::support::text::is_unprintable;

const MARKS: [char; 9] = [':', '=', '?', '>', '<', '#', '→', '←', '⇒'];

#[derive(Debug, PartialEq)]
pub(super) enum Token<'a> {
    Run(Box<Run>),
    Word(&'a str),
    /// A mark (`:`, `=`, `->`) or a word such as "sum" sets a label or a sum apart from the numbers.
    Mark,
    SumWord,
    Open,
    Close,
    RowEnd,
}

impl Token<'_> {
    pub(super) fn word(&self) -> Option<String> {
        if let Self::Word(word) = self {
            Some(word.to_string())
        } else {
            None
        }
    }

    pub(super) fn deepens(&self) -> isize {
        isize::from(*self == Self::Open) - isize::from(*self == Self::Close)
    }

    pub(super) fn says_something(&self) -> bool {
        let has_letters = matches!(self, Self::Word(word) if word.contains(char::is_alphanumeric));
        has_letters || matches!(self, Self::Run(_) | Self::SumWord)
    }
}

/// Cells with only separators between them.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Run {
    /// A cell that is no whole number has a 0 here, and the first such is the `fault`.
    pub(super) numbers: Vec<i64>,
    pub(super) fault: Option<Box<Problem>>,
    pub(super) empties: Empties,
    /// How many cells stand before each of the first few bars.
    pub(super) bars: Vec<usize>,
    pub(super) is_addition: bool,
    /// The last separator since the last cell, and how many times it has come.
    separator: (char, usize),
}

impl Run {
    fn separate(&mut self, c: char, is_bar: bool) {
        self.separator = (
            c,
            if self.separator.0 == c {
                self.separator.1 + 1
            } else {
                1
            },
        );
        let cells = self.numbers.len();
        if is_bar && self.bars.len() < 4 && cells > 0 && self.bars.last() != Some(&cells) {
            self.bars.push(cells);
        }
    }

    fn push(&mut self, cell: Result<i64, Problem>) {
        let ((separator, times), cells) = (std::mem::take(&mut self.separator), self.numbers.len());
        if cells == 0 {
            (self.empties.before, self.empties.are_tabs) = (times, separator == '\t');
        } else if times > 1 {
            self.empties
                .inside
                .extend(std::iter::repeat_n(cells, (times - 1).min(100)));
        }
        self.numbers.push(*cell.as_ref().unwrap_or(&0));
        self.fault = self.fault.take().or(cell.err().map(Box::new));
    }

    /// The run, if it has cells, and then the token that ends it.
    fn end<'a>(&mut self, token: Option<Token<'a>>, tokens: &mut Vec<Token<'a>>) {
        self.empties.after = self.separator.1;
        let run = Some(std::mem::take(self)).filter(|run| !run.numbers.is_empty());
        tokens.extend(run.map(Box::new).map(Token::Run).into_iter().chain(token));
    }
}

pub(super) fn split<'a>(line: &'a str, notes: &mut Notes) -> Result<Vec<Token<'a>>, Problem> {
    let middle = line.trim_matches(|c: char| !c.is_ascii_digit());
    let in_brackets = memchr::memchr3(b'[', b'(', b'{', line.as_bytes()).is_some();
    // A semicolon ends a row if something else stands between cells, as in `8 1 6; 3 5 7`.
    let parts = |c: char| matches!(c, ' ' | '\t') || (in_brackets && c == ',');
    let mut gaps = middle.split(|c: char| c.is_ascii_digit()).take(400);
    let ends_rows = line.contains(';') && gaps.any(|gap| !gap.contains(';') && gap.contains(parts));
    notes.add_if(ends_rows, Note::Semicolons);
    // Between tabs, semicolons or bars, a comma may be inside a number.
    let is_delimiter = |c: char| !in_brackets && !ends_rows && middle.contains(c);
    let is_delimited = ['\t', ';', '|', '│'].into_iter().any(is_delimiter);
    let by_semicolons = is_delimiter(';');
    // One `#` starts a comment, but several draw a border.
    let hashes_are_bars = middle.matches('#').nth(1).is_some();

    let (mut tokens, mut run, mut rest) = (Vec::new(), Run::default(), line);
    let (mut in_quotes, mut cells) = (false, 0);
    while let Some(c) = rest.chars().next() {
        let mut length = c.len_utf8();
        let is_arrow = rest.starts_with("->") || rest.starts_with("//");
        match c {
            ' ' => {}
            '\n' => run.end(Some(Token::RowEnd), &mut tokens),
            ';' if ends_rows => run.end(Some(Token::RowEnd), &mut tokens),
            ',' | ';' | '\t' | '&' => run.separate(c, false),
            '(' | '[' | '{' => run.end(Some(Token::Open), &mut tokens),
            ')' | ']' | '}' => run.end(Some(Token::Close), &mut tokens),
            // A spreadsheet's error, such as `#REF!`, is a cell.
            '#' if run.separator.1 > 0 && rest[1..].starts_with(char::is_uppercase) => {}
            '"' => in_quotes = !in_quotes,
            '+' if rest.starts_with("+ ") => run.is_addition = !run.numbers.is_empty(),
            _ if !ends_word(c) && !is_arrow => {
                let word = next_word(rest, in_quotes || is_delimited);
                // If the word is no number, as "8,1,6" is not, its commas separate after all.
                let is_list = word.contains(THOUSANDS) && parse(word, false, notes).is_none();
                for word in word.splitn(if is_list { MAX_NUMBERS } else { 1 }, THOUSANDS) {
                    match parse(word, by_semicolons, notes) {
                        Some(cell) => run.push(cell),
                        None if is_sum_word(word) => run.end(Some(Token::SumWord), &mut tokens),
                        None => run.end(Some(Token::Word(word)), &mut tokens),
                    }
                    cells += 1;
                }
                length = word.len();
            }
            _ if is_bar(c) || (c == '#' && hashes_are_bars) => {
                notes.add(Note::Borders);
                run.separate(c, true);
            }
            _ if MARKS.contains(&c) || is_arrow => run.end(Some(Token::Mark), &mut tokens),
            _ => notes.add_if(!c.is_ascii(), Note::Typography),
        }
        if cells >= MAX_NUMBERS {
            return Err(Problem::TooManyNumbers);
        } else if tokens.len() > MAX_PARTS {
            return Err(Problem::TooManyWords);
        }
        rest = &rest[length..];
    }
    run.end(None, &mut tokens);
    Ok(tokens)
}

/// Box drawing, and the pieces of tall brackets, count as bars.
fn is_bar(c: char) -> bool {
    matches!(c, '|' | '¦' | '\u{2500}'..='\u{259f}' | '\u{239b}'..='\u{23b3}')
}

fn ends_word(c: char) -> bool {
    let is_sign = || MARKS.contains(&c) || ",;&\"'`*$_\\()[]{}\u{200b}\u{feff}".contains(c);
    let is_unseen = || c.is_whitespace() || is_unprintable(c);
    !c.is_ascii_alphanumeric() && (is_unseen() || is_bar(c) || is_sign())
}

/// The word at the start of `text`. With `may_group`, `1,000` and `8,0` are one word.
fn next_word(text: &str, may_group: bool) -> &str {
    let is_digit = |c: char| c.is_ascii_digit();
    let ends_at = |&(at, c): &(usize, char)| {
        // A colon between digits is a time of day.
        let is_inside_a_number = (c == ':' || (may_group && THOUSANDS.contains(&c)))
            && text[..at].ends_with(is_digit)
            && text[at + c.len_utf8()..].starts_with(is_digit);
        (ends_word(c) && !is_inside_a_number) || (c == '-' && text[at..].starts_with("->"))
    };
    // The commonest word by far is digits before a plain separator.
    let digits = text
        .bytes()
        .take_while(|byte| matches!(byte, b'.' | b'0'..=b'9'))
        .count();
    match text.as_bytes().get(digits) {
        Some(b' ' | b';' | b'|' | b'&') => &text[..digits],
        Some(b',') if !may_group => &text[..digits],
        _ => {
            &text[..text
                .char_indices()
                .skip(1)
                .find(ends_at)
                .map_or(text.len(), |(at, _)| at)]
        }
    }
}
