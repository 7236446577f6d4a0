//! Sharing the work on a large square between two threads.

use std::ops::Range;
use std::sync::Mutex;
use std::thread;

/// Below this many cells or bytes, starting a thread takes longer than it saves.
const WORTH_A_THREAD: usize = 250_000;

/// Does two jobs: side by side, if their `size` is worth it.
pub(crate) fn both<A: Send, B: Send>(
    size: usize,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    if size < WORTH_A_THREAD {
        return (first(), second());
    }
    // If no thread can be started, the job must still be here to be done on this one.
    let waiting = Mutex::new(Some(second));
    let take_and_do = || waiting.lock().ok().and_then(|mut job| job.take()).map(|job| job());
    thread::scope(|scope| {
        let helper = thread::Builder::new().spawn_scoped(scope, take_and_do);
        let mine = first();
        let theirs = match helper {
            Ok(helper) => helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => take_and_do(),
        };
        (mine, theirs.expect("the job is taken exactly once"))
    })
}

/// Does one job on each half of `0..length`.
pub(crate) fn halves<T: Send>(
    size: usize,
    length: usize,
    job: impl Fn(Range<usize>) -> T + Sync,
) -> [T; 2] {
    both(size, || job(0..length / 2), || job(length / 2..length)).into()
}
