//! Running one process to its end, confined, and keeping what it prints.
//!
//! All that is to be typed is typed at the start, followed by the end of input. Then nothing is
//! decided until the process has ended or reached a limit. So a busy machine changes how long a run
//! takes, and not what comes of it.

#[cfg(target_os = "linux")]
mod confinement;
mod console;
#[cfg_attr(unix, path = "family_unix.rs")]
#[cfg_attr(windows, path = "family_windows.rs")]
mod family;
mod limits;
mod repetition;
mod scratch;
mod start;
#[cfg(unix)]
mod terminal;

use std::io;
use std::process::ExitStatus;
use std::sync::mpsc::RecvTimeoutError;
use std::thread;
use std::time::{Duration, Instant};

pub(super) use self::console::uses_pipes;
pub(super) use self::limits::{Limit, Limits, MOST_OUTPUT};
pub(crate) use self::scratch::end_all;
pub(super) use self::scratch::{has_users_rights, make_folder, scratch_folder, write_file};
pub(super) use self::start::{Job, Runnable, cannot_confine, is_confined};

use self::console::Console;

/// How often a process that prints nothing is asked whether it has ended, at first.
const TICK: Duration = Duration::from_millis(1);
/// How often what it uses is measured.
const MEASURING_TICK: Duration = Duration::from_millis(20);
/// A program that asks for ever is looked for each time that it has printed this much more.
const CHECKPOINT: usize = 32 << 10;

/// What a process printed, and how it ended.
#[derive(Debug)]
pub(super) struct Transcript {
    /// If it went on repeating itself, only the first few rounds of that are here.
    pub(super) output: Vec<u8>,
    pub(super) ending: Ending,
    /// Whether it read all that was typed and then tried for more. Only a terminal can tell, so
    /// this may choose the words of a message, but no score.
    pub(super) read_the_end: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Exited(ExitStatus),
    Timeout,
    /// It printed more than `MOST_OUTPUT`.
    Flood,
    /// It printed the same text over and over, until it was stopped.
    Repeating,
    Over(Limit),
}

impl Ending {
    pub(super) fn was_stopped(self) -> bool {
        !matches!(self, Self::Exited(_))
    }

    pub(super) fn has_failure_status(self) -> bool {
        matches!(self, Self::Exited(status) if !status.success())
    }
}

/// A job in a scratch folder that has the user's rights gets them too, whatever its limits.
pub(super) fn run(mut job: Job) -> io::Result<Transcript> {
    if has_users_rights(job.home) {
        job.limits = None;
    }
    let size_at_the_start = limits::size_of(job.home);
    let mut console = Console::start(&job)?;
    // The files that it was given do not count against the limit on its folder.
    if let Some(limits) = &mut job.limits {
        limits.written += size_at_the_start;
    }
    let mut output = Vec::new();
    let mut ending = watch(&job, &mut console, &mut output)?;
    let read_the_end = console.repeat_the_end();
    let the_rest = console.close();
    // A run that was ended from outside says nothing about the program.
    drop(scratch::lock_for(job.home)?);

    // The channel closes when all has come, unless a child of the process got away and holds it open.
    let deadline = Instant::now() + job.timeout;
    let time_left = || deadline.saturating_duration_since(Instant::now());
    while output.len() <= MOST_OUTPUT
        && let Ok(bytes) = the_rest.recv_timeout(time_left())
    {
        output.extend(bytes);
    }
    if let Some(error) = failure_to_start(ending, &output) {
        return Err(error);
    }
    let was_endless = matches!(ending, Ending::Timeout | Ending::Flood | Ending::Repeating);
    if was_endless && repetition::cut_short(&mut output) {
        ending = Ending::Repeating;
    }
    Ok(Transcript {
        output,
        ending,
        read_the_end,
    })
}

/// Adds to `output` until the process ends, or has to be stopped.
fn watch(job: &Job, console: &mut Console, output: &mut Vec<u8>) -> io::Result<Ending> {
    let began = Instant::now();
    let mut next_checkpoint = CHECKPOINT;
    let mut next_measuring = began + MEASURING_TICK;
    loop {
        // Each look takes a core from it, and the end of a long run need not be noticed so soon.
        let tick = (began.elapsed() / 32).clamp(TICK, MEASURING_TICK);
        match console.printed.recv_timeout(tick) {
            Ok(bytes) => output.extend(bytes),
            Err(RecvTimeoutError::Timeout) => {}
            // It has closed its output, but may still be running.
            Err(RecvTimeoutError::Disconnected) => thread::sleep(TICK),
        }
        let status = console.running.child.try_wait()?;
        if status.is_some() || Instant::now() > next_measuring {
            let elapsed = began.elapsed();
            let usage = console.running.family.usage();
            if let Some(limits) = job.limits
                && let Some(limit) = limits.passed_by(usage, limits::size_of(job.home))
            {
                return Ok(Ending::Over(limit));
            }
            if let Some(status) = status {
                return Ok(Ending::Exited(status));
            }
            if usage.has_had_its_time(elapsed, job.timeout) {
                return Ok(Ending::Timeout);
            }
            next_measuring = Instant::now() + MEASURING_TICK;
        }
        if output.len() > MOST_OUTPUT {
            return Ok(Ending::Flood);
        }
        let has_read_the_end = console.repeat_the_end();
        if output.len() >= next_checkpoint {
            // It asks again and again, and would only go on like that up to the limit.
            if has_read_the_end && repetition::is_repeating(&output[..next_checkpoint]) {
                return Ok(Ending::Repeating);
            }
            next_checkpoint += CHECKPOINT;
        }
    }
}

/// Shells end with 127 if there is no such program, and with 126 if it cannot be run.
fn failure_to_start(ending: Ending, output: &[u8]) -> Option<io::Error> {
    let Ending::Exited(status) = ending else {
        return None;
    };
    let complaint = output.strip_prefix(start::SHELL_NAME.as_bytes())?;
    let complaint = String::from_utf8_lossy(complaint);
    let (_, cause) = complaint.trim_end().rsplit_once(": ")?;
    match status.code()? {
        127 => Some(io::ErrorKind::NotFound.into()),
        126 => Some(io::Error::other(cause)),
        _ => None,
    }
}
