//! How much the reader takes. Together these keep it under 1 GB, whatever the input.

pub(crate) const MAX_BYTES: u64 = 256 * 1024 * 1024;
pub(super) const MAX_ORDER: usize = 5_001;
/// The largest square, with a header, an index and sums around it.
pub(super) const MAX_SIDE: usize = MAX_ORDER + 2;
/// Numbers on one line, or in rows with no break between them.
pub(super) const MAX_NUMBERS: usize = MAX_SIDE * MAX_SIDE;
/// Rows with no break between them, or words and brackets on one line.
pub(super) const MAX_PARTS: usize = 2_000_000;
pub(super) const MAX_DEPTH: usize = 10_000;
/// A line that is not UTF-8. Decoding can triple it, and nobody's title is this long.
pub(super) const MAX_OLD_LINE: usize = 1 << 20;
