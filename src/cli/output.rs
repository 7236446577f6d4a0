//! Where results and messages go, and the exit status.

use std::fmt::Display;
use std::io::{self, Write};

/// As with `diff`.
#[derive(Clone, Copy)]
pub(super) enum Status {
    Fine = 0,
    DoesNotPass = 1,
    Trouble = 2,
}

/// Unlike `eprintln!`, this does not panic when standard error is closed or full.
pub(super) fn complain(message: impl Display) {
    let _ = writeln!(io::stderr(), "magic-square: {message}");
}

/// Standard output without its line buffer, which would split every large write in two.
#[cfg(unix)]
pub(super) fn stdout() -> io::Result<impl Write> {
    use std::os::fd::AsFd;
    Ok(std::fs::File::from(io::stdout().as_fd().try_clone_to_owned()?))
}

#[cfg(not(unix))]
pub(super) fn stdout() -> io::Result<impl Write> {
    Ok(io::stdout().lock())
}

/// A reader that has seen enough, such as `head`, is no trouble. Any other failure to write is.
pub(super) fn finish(written: io::Result<()>) -> anyhow::Result<()> {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(anyhow::Error::new(error).context("cannot write the output, so it is incomplete"))
        }
        _ => Ok(()),
    }
}
