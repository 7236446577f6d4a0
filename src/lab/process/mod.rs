//! Running one process to its end, and keeping what it prints.
//!
//! All that is to be typed is typed at the start, followed by the end of input. Then nothing is
//! decided until the process has ended. So a busy machine changes how long a run takes, and never
//! what comes of it. The one exception is the timeout.

mod children;
mod console;
mod limits;
mod repetition;
#[cfg(unix)]
mod terminal;

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

pub(crate) use self::children::end_all;
pub(super) use self::children::scratch_folder;
pub(super) use self::console::uses_pipes;
pub(super) use self::limits::Limits;

use self::console::{Console, Keyboard};

pub(super) const MOST_OUTPUT: usize = 8 << 20;
/// How often a process that prints nothing is asked whether it has ended.
const TICK: Duration = Duration::from_millis(1);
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
}

impl Ending {
    pub(super) fn was_stopped(self) -> bool {
        !matches!(self, Self::Exited(_))
    }
}

/// Runs a student's program in `folder`.
pub(super) fn run_program(
    words: &[OsString],
    folder: &Path,
    typed: &str,
    timeout: Duration,
) -> io::Result<Transcript> {
    let (child, mut console) = children::start(|| console::start(words, folder))?;
    limits::confine(&child);
    console.keyboard.type_all(typed);
    follow(child, console, timeout)
}

/// What a compiler or another tool printed, and whether it ended well.
pub(super) struct ToolOutput {
    pub(super) succeeded: bool,
    pub(super) text: String,
}

/// Runs a tool that needs no typing.
pub(super) fn run_tool(command: Command, timeout: Duration) -> io::Result<ToolOutput> {
    let (child, mut console) = children::start(|| console::in_pipes(command))?;
    console.keyboard.type_all("");
    let transcript = follow(child, console, timeout)?;
    Ok(ToolOutput {
        succeeded: matches!(transcript.ending, Ending::Exited(status) if status.success()),
        text: String::from_utf8_lossy(&transcript.output).into(),
    })
}

fn follow(mut child: Child, console: Console, timeout: Duration) -> io::Result<Transcript> {
    let Console {
        mut keyboard,
        screen,
    } = console;
    let (sender, printed) = mpsc::sync_channel(16);
    let mut output = Vec::new();
    let watched = match thread::Builder::new().spawn(move || forward(screen, &sender)) {
        Ok(_) => watch(&mut child, &mut keyboard, &printed, &mut output, timeout),
        Err(error) => Err(error),
    };
    let read_the_end = keyboard.repeat_the_end();
    children::end(child);
    drop(keyboard);

    let mut ending = watched?;
    collect_the_rest(&printed, &mut output, timeout);
    if ending.was_stopped() && repetition::cut_short(&mut output) {
        ending = Ending::Repeating;
    }
    Ok(Transcript {
        output,
        ending,
        read_the_end,
    })
}

/// Adds to `output` until the process ends, or has to be stopped.
fn watch(
    child: &mut Child,
    keyboard: &mut Keyboard,
    printed: &Receiver<Vec<u8>>,
    output: &mut Vec<u8>,
    timeout: Duration,
) -> io::Result<Ending> {
    let deadline = Instant::now() + timeout;
    let mut next_checkpoint = CHECKPOINT;
    loop {
        match printed.recv_timeout(TICK) {
            Ok(bytes) => output.extend(bytes),
            Err(RecvTimeoutError::Timeout) => {}
            // It has closed its output, but may still be running.
            Err(RecvTimeoutError::Disconnected) => thread::sleep(TICK),
        }
        if let Some(status) = child.try_wait()? {
            return Ok(Ending::Exited(status));
        }
        if limits::is_called_off() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        if output.len() > MOST_OUTPUT {
            return Ok(Ending::Flood);
        }
        if Instant::now() > deadline {
            return Ok(Ending::Timeout);
        }
        let has_read_the_end = keyboard.repeat_the_end();
        if output.len() >= next_checkpoint {
            // It asks again and again, and would only go on like that up to the limit.
            if has_read_the_end && repetition::is_repeating(&output[..next_checkpoint]) {
                return Ok(Ending::Repeating);
            }
            next_checkpoint += CHECKPOINT;
        }
    }
}

/// What the process printed last may still be on its way. The channel closes when all has come,
/// unless a child of the process got away and holds it open.
fn collect_the_rest(printed: &Receiver<Vec<u8>>, output: &mut Vec<u8>, timeout: Duration) {
    let deadline = Instant::now() + timeout;
    while output.len() <= MOST_OUTPUT {
        let time_left = deadline.saturating_duration_since(Instant::now());
        match printed.recv_timeout(time_left) {
            Ok(bytes) => output.extend(bytes),
            Err(_) => break,
        }
    }
}

fn forward(mut screen: Box<dyn Read + Send>, sender: &SyncSender<Vec<u8>>) {
    let mut buffer = vec![0; 1 << 16];
    // The end of a pseudo-terminal is reported as an error.
    while let Ok(length @ 1..) = screen.read(&mut buffer) {
        if sender.send(buffer[..length].to_vec()).is_err() {
            break;
        }
    }
}
