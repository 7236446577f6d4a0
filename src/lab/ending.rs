//! What it means when a run ends badly: a crash, an exception, a hang or a flood.
//!
//! This is the same for a program that builds squares and for one that checks them.

use super::process::{Ending, MOST_OUTPUT, Transcript};
use super::{Outcome, Request};
use crate::read::crash_line;

/// An outcome, and the sentence that explains it.
pub(super) type Judgement = (Outcome, String);

/// The line that names the uncaught exception, or failed assertion, that ended the program.
pub(super) fn exception(text: &str, transcript: &Transcript) -> Option<String> {
    let has_failed = matches!(transcript.ending, Ending::Exited(status) if !status.success());
    let is_thrown = |line: &String| !line.contains("stack smashing");
    text.lines()
        .rev()
        .take(2000)
        .find_map(crash_line)
        .filter(is_thrown)
        .filter(|_| has_failed)
}

/// How the run ended, if that was badly.
pub(super) fn failure(text: &str, transcript: &Transcript, request: &Request) -> Option<Judgement> {
    let is_syntax_error = |line: &str| {
        ["SyntaxError", "IndentationError", "TabError"]
            .iter()
            .any(|name| line.starts_with(name))
    };
    Some(match (transcript.ending, exception(text, transcript)) {
        (_, Some(line)) if is_syntax_error(&line) => {
            (Outcome::BuildError, format!("It does not compile: {line}"))
        }
        (_, Some(line)) => (
            Outcome::Crash,
            format!(
                "It ended on an uncaught exception: {}.",
                line.trim_end_matches('.')
            ),
        ),
        (Ending::Exited(status), None) => (
            Outcome::Crash,
            format!("It crashed: {}.", signal_in_words(status)?),
        ),
        (Ending::Stopped, None) => return None,
        (Ending::Timeout, None) => (
            Outcome::Timeout,
            format!(
                "It was still running after {} s. Look for a loop that never ends.",
                request.timeout.as_secs_f64()
            ),
        ),
        (Ending::Flood, None) => (
            Outcome::Flood,
            format!(
                "It printed more than {} MiB. Look for a loop that never ends.",
                MOST_OUTPUT >> 20
            ),
        ),
    })
}

fn signal_in_words(status: std::process::ExitStatus) -> Option<String> {
    const BAD_MEMORY: &str = "it used memory that is not its own (a segmentation fault). Look for an index outside the array, an array too small for this order, or scanf without &";
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGABRT, SIGBUS, SIGFPE, SIGKILL, SIGSEGV};
        Some(
            match std::os::unix::process::ExitStatusExt::signal(&status)? {
                SIGSEGV | SIGBUS => BAD_MEMORY.into(),
                SIGFPE => "it divided by zero, or took % 0".into(),
                SIGABRT => {
                    "it was aborted, as happens after a write past the end of an array".into()
                }
                SIGKILL => "the system killed it, most likely for using too much memory".into(),
                signal => format!("signal {signal} killed it"),
            },
        )
    }
    // Windows reports a crash as a status with its top two bits set.
    #[cfg(not(unix))]
    match status.code()? as u32 {
        0xc000_0005 => Some(BAD_MEMORY.into()),
        code => (code >> 30 == 3).then(|| format!("Windows ended it with status {code:#x}")),
    }
}
