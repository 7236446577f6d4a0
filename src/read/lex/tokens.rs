//! A line as tokens: runs of numbers, words, marks and brackets. Separators end here.

use super::Bracket;
use super::keywords::is_sum_word;
use super::number::{self, may_mark_thousands};
use crate::read::decode::ROW_END;
use crate::read::error::Problem;
use crate::read::limits::{MAX_NUMBERS, MAX_PARTS};
use crate::read::note::{Note, Notes};
use crate::read::row::Empties;
use crate::text::{is_unprintable, quote};

#[derive(Debug, PartialEq)]
pub(super) enum Token<'a> {
    Run(Box<Run>),
    Word(&'a str),
    /// It sets a label or a sum apart from the numbers: `:`, `=`, `->`.
    Mark,
    /// It does the same.
    SumWord,
    Open,
    Close,
    RowEnd,
}

impl Token<'_> {
    pub(super) fn bracket(&self) -> Option<Bracket> {
        match self {
            Self::Open => Some(Bracket::Open),
            Self::Close => Some(Bracket::Close),
            Self::RowEnd => Some(Bracket::RowEnd),
            _ => None,
        }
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
}

fn is_bar(c: char) -> bool {
    // Box drawing, and the pieces of tall brackets.
    matches!(c, '|' | '¦' | '\u{2500}'..='\u{259f}' | '\u{239b}'..='\u{23b3}')
}

fn is_mark(c: char) -> bool {
    matches!(c, ':' | '=' | '?' | '>' | '<' | '#' | '→' | '←' | '⇒')
}

fn ends_word(c: char) -> bool {
    let is_punctuation = matches!(c, ',' | ';' | '&' | '"' | '\'' | '`' | '*' | '$' | '_' | '\\');
    let is_space =
        || c.is_whitespace() || is_unprintable(c) || matches!(c, '\u{200b}' | '\u{feff}');
    !c.is_ascii_alphanumeric()
        && (is_punctuation || "()[]{}".contains(c) || is_bar(c) || is_mark(c) || is_space())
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
    fn of(line: &str) -> Self {
        let is_digit = |c: char| c.is_ascii_digit();
        let between = line.trim_matches(|c: char| !is_digit(c));
        let in_brackets = memchr::memchr3(b'[', b'(', b'{', line.as_bytes()).is_some();
        // What stands between two digits shows whether something else separates the cells.
        let separates = |gap: &[u8]| {
            !gap.contains(&b';')
                && gap
                    .iter()
                    .any(|&byte| matches!(byte, b' ' | b'\t') || (in_brackets && byte == b','))
        };
        let semicolon_ends_row = line.contains(';')
            && between.as_bytes().split(u8::is_ascii_digit).take(400).any(separates);
        let is_delimited = !in_brackets
            && !semicolon_ends_row
            && ['\t', ';', '|', '│'].iter().any(|&c| between.contains(c));
        let hashes_are_bars = between.matches('#').nth(1).is_some();
        Self {
            is_delimited,
            semicolon_ends_row,
            has_semicolons: between.contains(';'),
            hashes_are_bars,
        }
    }
}

struct Lexer<'a, 'n> {
    tokens: Vec<Token<'a>>,
    /// The cells since the last token.
    run: Run,
    /// The last separator since the last cell, and how many times it has come.
    separator: (char, usize),
    dialect: Dialect,
    notes: &'n mut Notes,
}

pub(super) fn split<'a>(line: &'a str, notes: &mut Notes) -> Result<Vec<Token<'a>>, Problem> {
    let mut lexer = Lexer {
        tokens: Vec::new(),
        run: Run::default(),
        separator: (' ', 0),
        dialect: Dialect::of(line),
        notes,
    };
    let (mut rest, mut in_quotes, mut cells) = (line, false, 0);
    while let Some(c) = rest.chars().next() {
        let mut length = c.len_utf8();
        match c {
            ' ' => {}
            '0'..='9' => {
                length = lexer.push_number(rest, in_quotes);
                cells += 1;
            }
            ';' if lexer.dialect.semicolon_ends_row => {
                lexer.notes.add(Note::Semicolons);
                lexer.push(Token::RowEnd);
            }
            ',' | ';' | '\t' | '&' => lexer.separate(c),
            '(' | '[' | '{' => lexer.push(Token::Open),
            ')' | ']' | '}' => lexer.push(Token::Close),
            ROW_END => lexer.push(Token::RowEnd),
            '"' => in_quotes = !in_quotes,
            '#' if lexer.dialect.hashes_are_bars => lexer.push_bar(c),
            '+' if rest.starts_with("+ ") && !lexer.run.numbers.is_empty() => {
                lexer.run.is_addition = true
            }
            _ if is_bar(c) => lexer.push_bar(c),
            _ if is_mark(c) || rest.starts_with("->") || rest.starts_with("//") => {
                lexer.push(Token::Mark)
            }
            _ if ends_word(c) => lexer.notes.add_if(!c.is_ascii(), Note::Typography),
            _ => length = lexer.push_word(rest, in_quotes),
        }
        if cells > MAX_NUMBERS || lexer.run.numbers.len() > MAX_NUMBERS {
            return Err(Problem::TooManyNumbers);
        } else if lexer.tokens.len() > MAX_PARTS {
            return Err(Problem::TooManyWords);
        }
        rest = &rest[length..];
    }
    lexer.end_run();
    Ok(lexer.tokens)
}

impl<'a> Lexer<'a, '_> {
    fn end_run(&mut self) {
        let (_, separators) = std::mem::take(&mut self.separator);
        if !self.run.numbers.is_empty() {
            self.run.empties.after = separators;
            self.tokens.push(Token::Run(Box::new(std::mem::take(&mut self.run))));
        }
    }

    fn push(&mut self, token: Token<'a>) {
        self.end_run();
        self.tokens.push(token);
    }

    fn separate(&mut self, c: char) {
        self.separator = (c, if self.separator.0 == c { self.separator.1 + 1 } else { 1 });
    }

    fn push_bar(&mut self, c: char) {
        self.notes.add(Note::Borders);
        self.separate(c);
        let (cells, bars) = (self.run.numbers.len(), &mut self.run.bars);
        if bars.len() < 4 && cells > 0 && bars.last() != Some(&cells) {
            bars.push(cells);
        }
    }

    fn push_cell(&mut self, cell: Result<i64, Problem>) {
        let ((separator, times), run) = (std::mem::take(&mut self.separator), &mut self.run);
        if run.numbers.is_empty() {
            (run.empties.before, run.empties.are_tabs) = (times, separator == '\t' && times > 0);
        } else if times > 1 {
            run.empties.inside.extend(std::iter::repeat_n(run.numbers.len(), (times - 1).min(100)));
        }
        run.numbers.push(*cell.as_ref().unwrap_or(&0));
        if let (Err(problem), None) = (cell, &run.fault) {
            run.fault = Some(Box::new(problem));
        }
    }

    /// A fast path for `17` and `17.`, before a plain separator. Both return how many bytes they took.
    fn push_number(&mut self, text: &'a str, in_quotes: bool) -> usize {
        let (mut number, mut digits) = (0, 0);
        for byte in text.bytes().take(18).take_while(u8::is_ascii_digit) {
            (number, digits) = (10 * number + i64::from(byte - b'0'), digits + 1);
        }
        let has_point = text.as_bytes().get(digits) == Some(&b'.');
        let length = digits + usize::from(has_point);
        match text.as_bytes().get(length) {
            Some(b',') if in_quotes || self.dialect.is_delimited => {
                return self.push_word(text, in_quotes);
            }
            None | Some(b' ' | b',' | b';' | b'\t' | b'|' | b']' | b'"' | b'&') => {}
            _ if text[length..].starts_with('│') => {}
            _ => return self.push_word(text, in_quotes),
        }
        self.notes.add_if(has_point, Note::Decimals);
        self.push_cell(Ok(number));
        length
    }

    fn push_word(&mut self, text: &'a str, in_quotes: bool) -> usize {
        let grouped = next_word(text, in_quotes || self.dialect.is_delimited);
        let (word, cell) = match number::parse(grouped, self.notes) {
            // These are no thousands after all, as in "8,1,6", so the commas separate.
            None if grouped.contains(may_mark_thousands) => {
                for word in grouped.split(may_mark_thousands).take(MAX_NUMBERS + 1) {
                    self.push_word(word, false);
                }
                return grouped.len();
            }
            cell => (grouped, cell),
        };
        // Where cells are saved between semicolons, 1.000 is often a thousand.
        let is_ambiguous = || {
            self.dialect.has_semicolons
                && self.dialect.is_delimited
                && word.split_once('.').is_some_and(|(_, end)| end.len() == 3)
        };
        match cell {
            Some(_) if is_ambiguous() => self.push_cell(Err(Problem::AmbiguousPoint(quote(word)))),
            Some(cell) => self.push_cell(cell),
            None => self.push(if is_sum_word(word) { Token::SumWord } else { Token::Word(word) }),
        }
        word.len()
    }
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
