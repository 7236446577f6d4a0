//! The fast path for a line of nothing but plain numbers. A test holds it equal to `tokens`.

use crate::read::{Row, limits::MAX_NUMBERS};

/// `numbers` is only room to work in. `None` if the line needs a closer look.
pub(in crate::read) fn row(line: usize, bytes: &[u8], numbers: &mut Vec<i64>) -> Option<Row> {
    let mut row = parse(bytes, numbers).map(|()| Row::new(line, numbers))?;
    row.keep_text(bytes);
    let last = bytes.iter().rfind(|&&byte| byte != b' ');
    row.empties.after = usize::from(matches!(last, Some(b',' | b'\t')));
    Some(row)
}

#[inline(never)] // Inlined, its loop runs out of registers.
fn parse(line: &[u8], numbers: &mut Vec<i64>) -> Option<()> {
    numbers.clear();
    // Between tabs, a comma may be part of a number.
    let is_mixed = memchr::memchr(b'\t', line).is_some() && memchr::memchr(b',', line).is_some();
    if is_mixed || line.len() > 2 * MAX_NUMBERS {
        return None;
    }
    let is_separator = |byte: &u8| matches!(byte, b' ' | b',' | b'\t');
    let mut rest = line;
    loop {
        let start = rest
            .iter()
            .position(|byte| !is_separator(byte))
            .unwrap_or(rest.len());
        // A second comma or tab, or one before the first number, is an empty cell.
        let most = usize::from(!numbers.is_empty());
        if start > most && rest[..start].iter().filter(|&&byte| byte != b' ').count() > most {
            return None;
        } else if start == rest.len() {
            return (!numbers.is_empty()).then_some(());
        }
        rest = &rest[start..];
        let length = rest.iter().position(is_separator).unwrap_or(rest.len());
        let before = numbers.len();
        numbers.extend(equally_long(rest, length));
        if numbers.len() == before {
            numbers.push(std::str::from_utf8(&rest[..length]).ok()?.parse().ok()?);
        }
        rest = &rest[(numbers.len() - before) * (length + 1) - 1..];
    }
}

/// The numbers at the start of `text`, for as long as each has `length` digits and the same
/// separator after it. It gives none for more than eight digits, or very near the end.
///
/// Neighbours in a square mostly have the same length. Knowing where each starts lets the processor
/// work on several at once, and the digits of each are converted together as the bytes of a `u64`.
fn equally_long(text: &[u8], length: usize) -> impl Iterator<Item = i64> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let windows = if length <= 8 { text } else { &[] }
        .windows(9)
        .step_by(length + 1);
    windows.map_while(move |window| {
        // Turn the digits into 0 to 9, and shift zeros in ahead of them. Any other byte is then 10
        // or more, so it has its top bit set already, or after adding 118.
        let digits =
            (u64::from_le_bytes(*window.first_chunk()?) ^ (EACH_BYTE * 0x30)) << (64 - 8 * length);
        let others = (digits | digits.wrapping_add(EACH_BYTE * 118)) & (EACH_BYTE * 128);
        // Each product joins neighbours: digits to pairs, pairs to fours, fours to all eight.
        let pairs = (digits.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_ffff_0000_ffff;
        let number = fours.wrapping_mul(1 + (10_000 << 32)) >> 32;
        (others == 0 && window[length] == text[length]).then_some(number as i64)
    })
}
