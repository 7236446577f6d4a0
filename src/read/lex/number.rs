//! One word as a whole number, read exactly: `17`, `017`, `17.`, `1.7e+01`, `1,700`.

use regex::regex;

use crate::read::{Note, Notes, Problem};
use crate::support::text::quote;

/// What programs and spreadsheets put in a cell that has no number.
const PLACEHOLDERS: &str = "nan na none null nil undefined inf -inf n/a ref! value! num! div/0!";
const MINUS_SIGNS: [char; 4] = ['-', '−', '–', '‐'];
/// A comma, or one of the no-break spaces that some countries use for it.
pub(super) const THOUSANDS: [char; 4] = [',', '\u{a0}', '\u{202f}', '\u{2009}'];

/// A whole number, or what is wrong with something that stands in the place of one.
type Cell = Result<i64, Problem>;

/// `None` for an ordinary word. Where cells are saved between semicolons, 1.000 is often a thousand.
pub(super) fn parse(word: &str, by_semicolons: bool, notes: &mut Notes) -> Option<Cell> {
    let bad = |problem: fn(String) -> Problem| Some(Err(problem(quote(word))));
    if let Ok(number) = word.strip_suffix('.').unwrap_or(word).parse() {
        notes.add_if(word.ends_with('.'), Note::Decimals);
        return Some(Ok(number));
    } else if matches!(word, ".." | "..." | "…" | "⋯" | "⋮" | "⋱") {
        return bad(Problem::Elided);
    } else if PLACEHOLDERS
        .split(' ')
        .any(|known| word.eq_ignore_ascii_case(known))
    {
        return bad(Problem::NotANumber);
    } else if by_semicolons && regex!(r"^[^0-9]?[0-9]+\.[0-9]{3}$").is_match(word) {
        return bad(Problem::AmbiguousPoint);
    }
    let unsigned = word
        .strip_prefix(MINUS_SIGNS)
        .or(word.strip_prefix('+'))
        .unwrap_or(word);
    let is_grouped = unsigned.contains(THOUSANDS)
        && regex!(r"^[1-9][0-9]{0,2}([^0-9.e][0-9]{3})+(\.|$)").is_match(unsigned);
    let plain = if is_grouped {
        &unsigned.replace(THOUSANDS, "")
    } else {
        unsigned
    };
    let Some((digits, exponent)) = decimal(plain) else {
        // `10-12` may be two numbers that ran together, so it is a cell and not a word.
        let is_date = word.split('-').map(str::len).eq([4, 2, 2]);
        let ran_together = regex!("^[0-9][0-9-]*$").is_match(unsigned) && !is_date;
        return bad(Problem::NotANumber).filter(|_| ran_together);
    };
    notes.add_if(!word.is_ascii(), Note::Typography);
    notes.add_if(is_grouped, Note::Thousands);
    notes.add_if(plain.contains(['.', ',', 'e', 'E']), Note::Decimals);
    Some(whole(word, &digits, exponent))
}

/// The digits of a decimal number, and the power of ten to multiply them by.
fn decimal(text: &str) -> Option<(String, i64)> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (before, after) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let exponent = i64::from(exponent.parse::<i32>().ok()?) - after.len() as i64;
    let digits = [before, after].concat();
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then_some((digits, exponent))
}

/// digits × 10^exponent, with the sign of `word`.
fn whole(word: &str, digits: &str, exponent: i64) -> Cell {
    let significant = digits.trim_end_matches('0');
    let zeros = exponent + (digits.len() - significant.len()) as i64;
    let sign = if word.starts_with(MINUS_SIGNS) {
        "-"
    } else {
        ""
    };
    // Twenty zeros are already too many for the type.
    let spelled = format!(
        "{sign}0{significant}{}",
        "0".repeat(zeros.clamp(0, 20) as usize)
    );
    if zeros < 0 && !significant.is_empty() {
        return Err(Problem::NotWhole(quote(word)));
    }
    spelled
        .parse()
        .map_err(|_| Problem::NumberTooLarge(quote(word)))
}
