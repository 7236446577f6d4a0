//! What a program is run in: a pseudo-terminal where there is one, and pipes elsewhere.
//!
//! Some programs need a terminal. One also shows whether the program tried to read more than was
//! typed.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};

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
    Terminal(super::terminal::TerminalKeyboard),
    /// `None` once it is closed.
    Pipe(Option<ChildStdin>),
}

/// The variable lets the way of Windows be tried on any system.
pub(in crate::lab) fn uses_pipes() -> bool {
    !cfg!(unix) || std::env::var_os("MAGIC_SQUARE_PIPES").is_some()
}

pub(super) fn start(words: &[OsString], folder: &Path) -> io::Result<(Child, Console)> {
    #[cfg(unix)]
    if !uses_pipes()
        && let Some(terminal) = super::terminal::PseudoTerminal::open()
    {
        let command = pty_process::blocking::Command::new(&words[0])
            .args(&words[1..])
            .envs(ENVIRONMENT)
            .env("TMPDIR", folder)
            .current_dir(folder);
        let (child, keyboard, screen) = terminal.start(command)?;
        let console = Console {
            keyboard: Keyboard::Terminal(keyboard),
            screen: Box::new(screen),
        };
        return Ok((child, console));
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
    // In a group of its own, it can be ended together with all that it starts.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(writer.try_clone()?)
        .stderr(writer)
        .spawn()?;
    let console = Console {
        keyboard: Keyboard::Pipe(child.stdin.take()),
        screen: Box::new(screen),
    };
    Ok((child, console))
}

impl Keyboard {
    /// Types `text`, and then ends the input.
    pub(super) fn type_all(&mut self, text: &str) {
        match self {
            #[cfg(unix)]
            Self::Terminal(terminal) => terminal.type_all(text),
            Self::Pipe(pipe) => {
                if let Some(mut pipe) = pipe.take() {
                    // A program that has ended cannot be typed to, and that is no trouble.
                    let _ = pipe.write_all(text.as_bytes());
                }
            }
        }
    }

    /// Keeps the input ended, and says whether the program is known to have read that end.
    pub(super) fn repeat_the_end(&mut self) -> bool {
        match self {
            #[cfg(unix)]
            Self::Terminal(terminal) => terminal.repeat_the_end(),
            Self::Pipe(_) => false,
        }
    }
}
