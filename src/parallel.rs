//! Sharing the work on a large square between two threads.

use std::ops::Range;

/// Below this many cells or bytes, starting a thread takes longer than it saves.
const WORTH_A_THREAD: usize = 250_000;

/// Does two jobs: side by side, if their `size` is worth it.
pub(crate) fn both<A: Send, B: Send>(
    size: usize,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    if size < WORTH_A_THREAD { (first(), second()) } else { rayon::join(first, second) }
}

/// Does one job on each half of `0..length`.
pub(crate) fn halves<T: Send>(
    size: usize,
    length: usize,
    job: impl Fn(Range<usize>) -> T + Sync,
) -> [T; 2] {
    both(size, || job(0..length / 2), || job(length / 2..length)).into()
}
