//! The fast path for a line of nothing but plain numbers. A test holds it equal to `tokens`.

use super::limits::MAX_NUMBERS;
use super::note::Notes;
use super::row::Row;

/// The row for each plain line, which has yet to be given its line number.
pub(super) fn rows(lines: &[&[u8]]) -> Vec<Option<Row>> {
    let mut numbers = Vec::new();
    let row = |line: &&[u8]| {
        parse(line, &mut numbers)?;
        let mut row = Row::new(0, &numbers, Notes::default());
        row.keep_text(line);
        Some(row)
    };
    lines.iter().map(row).collect()
}

/// Puts the numbers of `line` into `numbers`. `None` if the line needs a closer look.
fn parse(line: &[u8], numbers: &mut Vec<i64>) -> Option<()> {
    numbers.clear();
    // Between tabs, a comma may be part of a number.
    let is_mixed = memchr::memchr(b'\t', line).is_some() && memchr::memchr(b',', line).is_some();
    if is_mixed || line.len() > 2 * MAX_NUMBERS {
        return None;
    }
    let is_separator = |byte: u8| matches!(byte, b' ' | b',' | b'\t');
    let mut rest = line;
    while let [first, after @ ..] = rest {
        if is_separator(*first) {
            rest = after;
            continue;
        }
        let (number, length) = short_number(rest).or_else(|| any_number(rest))?;
        numbers.push(number);
        rest = match &rest[length..] {
            [] => &[],
            [next, after @ ..] if is_separator(*next) => after,
            _ => return None,
        };
    }
    (!numbers.is_empty()).then_some(())
}

/// The number at the start of `text`, and its length.
fn any_number(text: &[u8]) -> Option<(i64, usize)> {
    let length = 1 + text[1..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    Some((std::str::from_utf8(&text[..length]).ok()?.parse().ok()?, length))
}

/// The same for one to eight digits, which are converted together as the bytes of a `u64`.
fn short_number(text: &[u8]) -> Option<(i64, usize)> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let (bytes, after) = text.split_first_chunk::<8>()?;
    // This turns the digits into 0 to 9. Any other byte is then 10 or more, so it has its top bit
    // set already, or after adding 118.
    let values = u64::from_le_bytes(*bytes) ^ (EACH_BYTE * u64::from(b'0'));
    let others = (values | values.wrapping_add(EACH_BYTE * 118)) & (EACH_BYTE * 128);
    let length = others.trailing_zeros() as usize / 8;
    if length == 0 || (length == 8 && after.first().is_some_and(u8::is_ascii_digit)) {
        return None;
    }
    // Shift in leading zeros, then combine neighbours: digits to pairs, to fours, to all eight.
    let digits = values << (64 - 8 * length);
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some((((fours & 0xffff) * 10_000 + (fours >> 32)) as i64, length))
}
