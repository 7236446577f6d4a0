//! Running one program to its end, or until it is clear that it has nothing more to say.
//!
//! When the program has read its input and gone quiet, the input is ended. A program that reads
//! that end was asking again. It may then print for ever or spin, so once it has answered or prints
//! again it gets only a moment more. Until then it may just be slow.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::children;
use super::console::{self, Console, Keyboard};

pub(super) const MOST_OUTPUT: usize = 8 << 20;
const QUIET: Duration = Duration::from_millis(100);
const MOMENT: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(10);

pub(super) struct Session<'a> {
    pub(super) words: &'a [OsString],
    pub(super) folder: &'a Path,
    pub(super) input: &'a str,
    /// Whether to wait for each question and show the answer after it, as a person's terminal does.
    pub(super) is_patient: bool,
    pub(super) timeout: Duration,
    /// Whether this much output is all that is needed.
    pub(super) is_enough: &'a dyn Fn(&[u8]) -> bool,
    /// Whether this much output can be judged, be it right or wrong.
    pub(super) is_an_answer: &'a dyn Fn(&[u8]) -> bool,
}

pub(super) struct Transcript {
    pub(super) output: Vec<u8>,
    pub(super) ending: Ending,
    /// How much of the output came before the program asked for more input than it was given.
    pub(super) asked_again_at: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Exited(ExitStatus),
    /// It had printed enough, or was asking again.
    Stopped,
    Timeout,
    Flood,
}

/// How far a program has got with what is typed for it.
#[derive(Clone, Copy)]
enum Typing {
    Open,
    /// The end has been typed, and was still unread after this much output.
    Ended {
        unread_at: usize,
    },
    /// The program read the end after this much output, so it was asking again.
    EndRead {
        at: usize,
        had_answered: bool,
    },
}

enum ProcessEvent {
    Printed(Vec<u8>),
    Exited(io::Result<ExitStatus>),
}

impl Session<'_> {
    pub(super) fn run(&self) -> io::Result<Transcript> {
        let (child, console) = children::start(|| console::start(self.words, self.folder))?;
        self.follow(child, console)
    }

    fn follow(&self, mut child: Child, console: Console) -> io::Result<Transcript> {
        let Console {
            mut keyboard,
            screen,
        } = console;
        let (process, (sender, events)) = (child.id(), mpsc::sync_channel(16));
        let exit_sender = sender.clone();
        let waiter = thread::Builder::new()
            .spawn(move || _ = exit_sender.send(ProcessEvent::Exited(child.wait())));
        let reader = thread::Builder::new().spawn(move || forward(screen, &sender));
        let watched = reader
            .and(waiter)
            .and_then(|waiter| Ok((self.watch(&mut keyboard, &events)?, waiter)));

        children::kill(process);
        drop(keyboard);
        let (mut transcript, waiter) = watched.inspect_err(|_| children::forget(process))?;
        // What it printed last may still be on its way. A child that got away could hold that up.
        let deadline = Instant::now() + QUIET;
        while let Some(Ok(event)) = deadline
            .checked_duration_since(Instant::now())
            .map(|left| events.recv_timeout(left))
        {
            if let (ProcessEvent::Printed(bytes), true) =
                (event, transcript.output.len() < MOST_OUTPUT)
            {
                transcript.output.extend(bytes);
            }
        }
        drop(events);
        let _ = waiter.join();
        children::forget(process);
        Ok(transcript)
    }

    fn watch(
        &self,
        keyboard: &mut Keyboard,
        events: &Receiver<ProcessEvent>,
    ) -> io::Result<Transcript> {
        let mut untyped = self.input.split_inclusive('\n');
        if !self.is_patient {
            untyped.by_ref().for_each(|line| keyboard.type_text(line));
        }
        let (mut output, mut deadline) = (Vec::new(), Instant::now() + self.timeout);
        let (mut last_activity, mut judged_length) = (Instant::now(), 0);
        let mut input = Typing::Open;
        let ending = loop {
            match events.recv_timeout(TICK) {
                Ok(ProcessEvent::Printed(bytes)) => {
                    output.extend(bytes);
                    last_activity = Instant::now();
                }
                Ok(ProcessEvent::Exited(status)) => break Ending::Exited(status?),
                Err(_) => {}
            }
            let is_all_read = keyboard.is_all_read();
            if output.len() > MOST_OUTPUT {
                break Ending::Flood;
            } else if Instant::now() > deadline {
                let was_asking = matches!(input, Typing::EndRead { .. });
                break if was_asking {
                    Ending::Stopped
                } else {
                    Ending::Timeout
                };
            }
            input = match input {
                Typing::Ended { unread_at } if is_all_read == Some(true) => Typing::EndRead {
                    at: unread_at,
                    had_answered: (self.is_an_answer)(&output),
                },
                Typing::Ended { .. } => Typing::Ended {
                    unread_at: output.len(),
                },
                unchanged => unchanged,
            };
            if let Typing::EndRead { at, had_answered } = input
                && (had_answered || output.len() > at)
            {
                deadline = deadline.min(Instant::now() + MOMENT);
            }
            if last_activity.elapsed() < QUIET {
                continue;
            }
            let has_grown = output.len() > judged_length;
            judged_length = output.len();
            if has_grown && (self.is_enough)(&output) {
                break Ending::Stopped;
            }
            if is_all_read != Some(false) && matches!(input, Typing::Open) {
                if let Some(line) = untyped.next() {
                    keyboard.type_text(line);
                    output.extend(line.bytes());
                    last_activity = Instant::now();
                } else {
                    keyboard.end_input();
                    input = Typing::Ended {
                        unread_at: output.len(),
                    };
                }
            }
        };
        let asked_again_at = match input {
            Typing::Open => None,
            // It may have read the end and exited within one tick.
            Typing::Ended { unread_at } => {
                (keyboard.is_all_read() == Some(true)).then_some(unread_at)
            }
            Typing::EndRead { at, .. } => Some(at),
        };
        Ok(Transcript {
            output,
            ending,
            asked_again_at,
        })
    }
}

fn forward(mut screen: Box<dyn Read + Send>, sender: &SyncSender<ProcessEvent>) {
    let mut buffer = vec![0; 1 << 16];
    // The end of a pseudo-terminal is reported as an error.
    while let Ok(length @ 1..) = screen.read(&mut buffer) {
        if sender
            .send(ProcessEvent::Printed(buffer[..length].into()))
            .is_err()
        {
            break;
        }
    }
}

/// What a compiler or another tool printed, and whether it ended well.
pub(super) struct ToolOutput {
    pub(super) succeeded: bool,
    pub(super) text: String,
}

/// Runs a tool that needs no typing.
pub(super) fn run_tool(command: Command, timeout: Duration) -> io::Result<ToolOutput> {
    let (child, console) = children::start(|| console::in_pipes(command))?;
    let session = Session {
        words: &[],
        folder: Path::new(""),
        input: "",
        is_patient: false,
        timeout,
        is_enough: &|_| false,
        is_an_answer: &|_| true,
    };
    let transcript = session.follow(child, console)?;
    Ok(ToolOutput {
        succeeded: matches!(transcript.ending, Ending::Exited(status) if status.success()),
        text: String::from_utf8_lossy(&transcript.output).into(),
    })
}
