//! Where results and messages go, and the exit status.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::LazyLock;

/// As with `diff`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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
    Ok(std::fs::File::from(
        io::stdout().as_fd().try_clone_to_owned()?,
    ))
}

#[cfg(not(unix))]
pub(super) fn stdout() -> io::Result<impl Write> {
    Ok(io::stdout().lock())
}

/// Wraps each line to the width of the terminal. Output to a file or a pipe keeps its long lines,
/// so that a script finds a sentence on one.
pub(super) fn wrapped(text: &str) -> Cow<'_, str> {
    /// Longer lines are hard to read, however wide the window is.
    const WIDEST: usize = 100;
    static WIDTH: LazyLock<Option<usize>> = LazyLock::new(|| {
        let (columns, _) = io::stdout()
            .is_terminal()
            .then(crossterm::terminal::size)?
            .ok()?;
        Some(usize::from(columns).min(WIDEST)).filter(|&width| width > 0)
    });
    let Some(width) = *WIDTH else {
        return text.into();
    };
    let wrap = |line: &str| {
        let indent = if line.starts_with(' ') { "    " } else { "" };
        let options = textwrap::Options::new(width)
            .subsequent_indent(indent)
            .break_words(false);
        textwrap::fill(
            line,
            options.word_splitter(textwrap::WordSplitter::NoHyphenation),
        )
    };
    text.split('\n')
        .map(wrap)
        .collect::<Vec<String>>()
        .join("\n")
        .into()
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
