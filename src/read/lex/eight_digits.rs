//! Converts all the digits of a number at once, as the eight bytes of a `u64`.
//!
//! This file is only for speed, and the reader gives the same results without it. Neighbours in a
//! large square mostly have the same length, so the place of each is known without searching.

const MOST_DIGITS: usize = 8;
/// Eight bytes are taken however short the number is, and its separator may be the ninth.
const BYTES_LOOKED_AT: usize = MOST_DIGITS + 1;
/// Times this, a byte is repeated eight times.
const IN_EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// Takes numbers from the start of `text`, for as long as each has `length` digits and the same
/// separator after it. Of `417 418 9 420 421`, it takes the first two.
///
/// Returns how many, which is 0 for long numbers and very near the end.
pub(super) fn push_equally_long(text: &[u8], length: usize, numbers: &mut Vec<i64>) -> usize {
    if length == 0 || length > MOST_DIGITS || text.len() < BYTES_LOOKED_AT {
        return 0;
    }
    let separator = text[length];
    let count_before = numbers.len();
    let mut rest = text;
    while let Some(bytes) = rest.first_chunk::<BYTES_LOOKED_AT>() {
        let digits = digit_values(bytes, length);
        if !are_all_digits(digits) || bytes[length] != separator {
            break;
        }
        numbers.push(number_of(digits));
        rest = &rest[length + 1..];
    }
    numbers.len() - count_before
}

/// The first `length` bytes with `0` to `9` turned into 0 to 9, and zeros shifted in ahead of them:
/// `417 418 ` becomes 0, 0, 0, 0, 0, 4, 1, 7. The first of those is the lowest byte.
fn digit_values(bytes: &[u8; BYTES_LOOKED_AT], length: usize) -> u64 {
    let [first_eight @ .., _ninth] = *bytes;
    let values = u64::from_le_bytes(first_eight) ^ (IN_EACH_BYTE * u64::from(b'0'));
    values << (8 * (MOST_DIGITS - length))
}

/// Whether all eight bytes are below 10. Adding 118 takes 10 to 128, which is a byte's top bit.
/// So a byte of 10 or more has that bit set, either before the addition or after it.
fn are_all_digits(values: u64) -> bool {
    const TOP_BIT: u64 = 128;
    let raised = values.wrapping_add(IN_EACH_BYTE * (TOP_BIT - 10));
    let top_bits = (values | raised) & (IN_EACH_BYTE * TOP_BIT);
    top_bits == 0
}

/// Each step joins neighbours: 1, 2, 3, 4, 5, 6, 7, 8 to 12, 34, 56, 78, those to 1234, 5678, and
/// those to 12345678.
fn number_of(digits: u64) -> i64 {
    const EVERY_OTHER_BYTE: u64 = 0x00ff_00ff_00ff_00ff;
    const EVERY_OTHER_TWO_BYTES: u64 = 0x0000_ffff_0000_ffff;
    // Joining gives 12, 23, 34, 45 and so on, of which only every other one is wanted.
    let pairs = join_neighbours(digits, 10, 8) & EVERY_OTHER_BYTE;
    let fours = join_neighbours(pairs, 100, 16) & EVERY_OTHER_TWO_BYTES;
    join_neighbours(fours, 10_000, 32) as i64
}

/// `fields` is several small numbers side by side, of `bits` bits each. Each becomes itself times
/// `scale`, plus the next: with a scale of 10, the fields 1, 2, 3 become 12, 23, and so on.
fn join_neighbours(fields: u64, scale: u64, bits: u32) -> u64 {
    // A copy in which each number is scaled, and has moved to the place of the next.
    let scaled_copy = fields.wrapping_mul(scale << bits);
    // Adding joins every number to the one before it, and the shift moves the sums back.
    fields.wrapping_add(scaled_copy) >> bits
}
