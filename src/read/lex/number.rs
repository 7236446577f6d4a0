//! One word as a whole number, read exactly: `17`, `017`, `17.`, `1.7e+01`, `1,700`.

use crate::read::error::Problem;
use crate::read::note::{Note, Notes};
use crate::text::quote;

/// What programs print in a cell that has no number.
const PLACEHOLDERS: [&str; 8] = ["nan", "na", "none", "null", "nil", "undefined", "inf", "-inf"];

/// A comma, or one of the no-break spaces that some countries use for it.
pub(super) fn may_mark_thousands(c: char) -> bool {
    matches!(c, ',' | '\u{a0}' | '\u{202f}' | '\u{2009}')
}

/// `None` for an ordinary word. An error for something in a cell's place that is no whole number.
pub(super) fn parse(word: &str, notes: &mut Notes) -> Option<Result<i64, Problem>> {
    if let Ok(number) = word.parse() {
        return Some(Ok(number));
    }
    if matches!(word, ".." | "..." | "…" | "⋯" | "⋮" | "⋱") {
        return Some(Err(Problem::Elided(quote(word))));
    }
    if PLACEHOLDERS.iter().any(|placeholder| word.eq_ignore_ascii_case(placeholder)) {
        return Some(Err(Problem::NotANumber(quote(word))));
    }
    let unsigned = word.strip_prefix(['+', '-', '−', '–']).unwrap_or(word);
    if !unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        return None;
    }
    let is_negative = word.starts_with(['-', '−', '–']);
    let ungrouped = ungroup(unsigned);
    let Some((digits, exponent)) = decimal(ungrouped.as_deref().unwrap_or(unsigned)) else {
        // `10-12` may be two numbers that ran together, so it is a cell and not a word.
        let is_date = word.split('-').map(str::len).eq([4, 2, 2]);
        let ran_together = !is_date && unsigned.chars().all(|c| c.is_ascii_digit() || c == '-');
        return ran_together.then(|| Err(Problem::NotANumber(quote(word))));
    };
    notes.add_if(!word.is_ascii(), Note::Typography);
    notes.add_if(ungrouped.is_some(), Note::Thousands);
    notes.add_if(
        ungrouped.as_deref().unwrap_or(unsigned).contains(['.', ',', 'e', 'E']),
        Note::Decimals,
    );
    Some(whole(&digits, exponent, is_negative).map_err(|problem| problem(quote(word))))
}

/// `1,234,567.0` without its separators, if they stand between groups of three.
fn ungroup(text: &str) -> Option<String> {
    let mut groups = text.split('.').next()?.split(may_mark_thousands);
    let first = groups.next()?;
    let is_grouped = text.contains(may_mark_thousands)
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3);
    is_grouped.then(|| text.replace(may_mark_thousands, ""))
}

/// The digits of a decimal number, and the power of ten to multiply them by.
fn decimal(text: &str) -> Option<(String, i64)> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (before, after) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let exponent = i64::from(exponent.parse::<i32>().ok()?) - after.len() as i64;
    let mut digits = before.chars().chain(after.chars()).peekable();
    let is_number = digits.peek().is_some() && digits.all(|c| c.is_ascii_digit());
    is_number.then(|| ([before, after].concat(), exponent))
}

/// digits × 10^exponent, or the kind of problem that it is.
fn whole(digits: &str, exponent: i64, is_negative: bool) -> Result<i64, fn(String) -> Problem> {
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Ok(0);
    }
    let Ok(zeros) = u32::try_from(exponent + (digits.len() - significant.len()) as i64) else {
        return Err(Problem::NotWhole);
    };
    let value = || {
        let size = significant.parse::<i128>().ok()?.checked_mul(10_i128.checked_pow(zeros)?)?;
        i64::try_from(if is_negative { -size } else { size }).ok()
    };
    value().ok_or(Problem::NumberTooLarge)
}
