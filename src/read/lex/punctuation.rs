//! What the signs in a line mean.
//!
//! Most mean the same everywhere. The comma, the semicolon and `#` depend on what else stands
//! between the line's numbers, so [`Punctuation`] looks at the whole line before it is cut up.

use crate::support::text::is_unprintable;

/// How many characters or gaps between digits are enough to tell how a line is written.
const GAPS_TO_LOOK_AT: usize = 400;

pub(super) struct Punctuation {
    /// `8 1 6; 3 5 7`
    pub(super) semicolons_end_rows: bool,
    /// `8;1;6`
    pub(super) semicolons_part_cells: bool,
    /// `1,000;8,0`. Tabs, semicolons or bars part the cells, so a comma may be inside a number.
    pub(super) commas_may_be_in_numbers: bool,
    /// `# 8 # 1 # 6 #`. A single `#` starts a comment instead.
    pub(super) hashes_are_bars: bool,
}

impl Punctuation {
    pub(super) fn of(line: &str) -> Self {
        // What stands before the first digit or after the last is a label or a remark.
        let among_numbers = line.trim_matches(|c: char| !c.is_ascii_digit());
        let has_brackets = memchr::memchr3(b'[', b'(', b'{', line.as_bytes()).is_some();
        // The commas of `[8,1;3,5]` part cells, but those of `8,0;1,0` are decimal commas.
        let cell_separators: &[char] = if has_brackets {
            &[' ', '\t', ',']
        } else {
            &[' ', '\t']
        };
        // If something else parts the cells, the semicolons are left to part the rows.
        let semicolons_end_rows =
            line.contains(';') && has_gap_without_semicolon(among_numbers, cell_separators);

        // Only a table formats its numbers for people. A program's own notation never does.
        let may_be_a_table = !has_brackets && !semicolons_end_rows;
        let parts_cells = |separator: char| may_be_a_table && among_numbers.contains(separator);
        Self {
            semicolons_end_rows,
            semicolons_part_cells: parts_cells(';'),
            commas_may_be_in_numbers: ['\t', ';', '|', '│'].into_iter().any(parts_cells),
            hashes_are_bars: among_numbers.matches('#').count() > 1,
        }
    }
}

/// Whether two numbers have one of `separators` between them, and no semicolon.
fn has_gap_without_semicolon(text: &str, separators: &[char]) -> bool {
    text.split(|c: char| c.is_ascii_digit())
        .take(GAPS_TO_LOOK_AT)
        .any(|gap| gap.contains(separators) && !gap.contains(';'))
}

pub(super) fn is_mark(c: char) -> bool {
    matches!(c, ':' | '=' | '?' | '>' | '<' | '#' | '→' | '←' | '⇒')
}

/// `->` and `//` are marks too, though their characters may also be part of a word.
pub(super) fn starts_with_long_mark(text: &str) -> bool {
    text.starts_with("->") || text.starts_with("//")
}

pub(super) fn is_bar(c: char) -> bool {
    let is_box_drawing = matches!(c, '\u{2500}'..='\u{259f}');
    let is_piece_of_tall_bracket = matches!(c, '\u{239b}'..='\u{23b3}');
    matches!(c, '|' | '¦') || is_box_drawing || is_piece_of_tall_bracket
}

pub(super) fn is_word_character(c: char) -> bool {
    if c.is_ascii_alphanumeric() {
        return true;
    }
    let is_separator = matches!(c, ',' | ';' | '&');
    let is_bracket = matches!(c, '(' | ')' | '[' | ']' | '{' | '}');
    let is_decoration = matches!(c, '"' | '\'' | '`' | '*' | '$' | '_' | '\\');
    let has_no_width = matches!(c, '\u{200b}' | '\u{feff}');
    let is_sign = is_separator || is_bracket || is_decoration || is_mark(c) || is_bar(c);
    !(is_sign || c.is_whitespace() || has_no_width || is_unprintable(c))
}
