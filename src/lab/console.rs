//! What a program is run in: a pseudo-terminal where there is one, and pipes elsewhere.
//!
//! Some programs need a terminal. One also keeps what a C program printed before it crashed, which
//! a pipe loses, and shows whether the program is reading.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// Python is kept from writing `__pycache__` beside the source, and programs from printing colours.
const ENVIRONMENT: [(&str, &str); 3] = [
    ("PYTHONDONTWRITEBYTECODE", "1"),
    ("NO_COLOR", "1"),
    ("TERM", "dumb"),
];

pub(super) struct Console {
    pub(super) keyboard: Keyboard,
    /// Standard output and standard error together.
    pub(super) screen: Box<dyn Read + Send>,
}

pub(super) enum Keyboard {
    #[cfg(unix)]
    Terminal {
        ours: std::fs::File,
        theirs: std::os::fd::OwnedFd,
    },
    /// `None` once it is closed.
    Pipe(Option<std::process::ChildStdin>),
}

pub(super) fn start(words: &[OsString], folder: &Path) -> io::Result<(Child, Console)> {
    #[cfg(unix)]
    if let Ok((ours, theirs)) = pty_process::blocking::open() {
        return in_a_terminal(words, folder, ours, theirs);
    }
    let mut command = Command::new(&words[0]);
    command
        .args(&words[1..])
        .envs(ENVIRONMENT)
        .env("TMPDIR", folder)
        .current_dir(folder);
    in_pipes(command)
}

pub(super) fn in_pipes(mut command: Command) -> io::Result<(Child, Console)> {
    let (screen, writer) = io::pipe()?;
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(writer.try_clone()?)
        .stderr(writer)
        .spawn()?;
    let keyboard = Keyboard::Pipe(child.stdin.take());
    Ok((
        child,
        Console {
            keyboard,
            screen: Box::new(screen),
        },
    ))
}

#[cfg(unix)]
fn in_a_terminal(
    words: &[OsString],
    folder: &Path,
    ours: pty_process::blocking::Pty,
    theirs: pty_process::blocking::Pts,
) -> io::Result<(Child, Console)> {
    use rustix::termios::{LocalModes, OptionalActions, OutputModes, tcgetattr, tcsetattr};

    // Typing comes before the program asks, so an echo of it would stand in the wrong place.
    let mut modes = tcgetattr(&theirs)?;
    modes.local_modes -= LocalModes::ECHO;
    modes.output_modes -= OutputModes::OPOST;
    tcsetattr(&theirs, OptionalActions::Now, &modes)?;
    let _ = ours.resize(pty_process::Size::new(50, 250));

    // A copy of the program's end is kept, to see there whether it has read its input.
    let kept = std::os::fd::AsFd::as_fd(&theirs).try_clone_to_owned()?;
    let command = pty_process::blocking::Command::new(&words[0]).args(&words[1..]);
    let child = command
        .envs(ENVIRONMENT)
        .env("TMPDIR", folder)
        .current_dir(folder)
        .spawn(theirs)
        .map_err(|error| match error {
            pty_process::Error::Io(error) => error,
            other => io::Error::other(other),
        })?;
    let ours = std::fs::File::from(std::os::fd::OwnedFd::from(ours));
    let screen = Box::new(ours.try_clone()?);
    Ok((
        child,
        Console {
            keyboard: Keyboard::Terminal { ours, theirs: kept },
            screen,
        },
    ))
}

impl Keyboard {
    /// A program that has ended cannot be typed to, and that is no trouble.
    pub(super) fn type_text(&mut self, text: &str) {
        let _ = match self {
            #[cfg(unix)]
            Self::Terminal { ours, .. } => ours.write_all(text.as_bytes()),
            Self::Pipe(pipe) => pipe
                .as_mut()
                .map_or(Ok(()), |pipe| pipe.write_all(text.as_bytes())),
        };
    }

    pub(super) fn end_input(&mut self) {
        match self {
            #[cfg(unix)]
            Self::Terminal { .. } => self.type_text("\x04"),
            Self::Pipe(pipe) => *pipe = None,
        }
    }

    /// Whether the program has read all that was typed. A pipe cannot tell.
    pub(super) fn is_all_read(&self) -> Option<bool> {
        match self {
            #[cfg(unix)]
            Self::Terminal { theirs, .. } => {
                use rustix::event::{PollFd, PollFlags, Timespec, poll};
                let mut watched = [PollFd::new(theirs, PollFlags::IN)];
                let waiting = poll(&mut watched, Some(&Timespec::default())).ok()?;
                // macOS may refuse to poll a terminal, and then it cannot tell either.
                let is_refused = watched[0].revents().contains(PollFlags::NVAL);
                (!is_refused).then_some(waiting == 0)
            }
            Self::Pipe(_) => None,
        }
    }
}
