//! Unix signals that concern the terminal itself: a window that is closed, and Ctrl-Z.

use std::{io, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Signal, kill_current_process_group};
use signal_hook::consts::SIGHUP;
use signal_hook::low_level::raise;

/// Once the terminal is gone, waiting for a key never returns, so a signal has to end the process.
pub(super) fn watch_for_hang_up() -> io::Result<()> {
    // A shell that ignores the hang-up does not pass it on, but the terminal itself reports it.
    thread::Builder::new().spawn(|| {
        let stdout = io::stdout();
        let mut terminal = [PollFd::new(&stdout, PollFlags::empty())];
        while poll(&mut terminal, None) == Err(rustix::io::Errno::INTR) {}
        if terminal[0].revents().contains(PollFlags::HUP) {
            let _ = raise(SIGHUP);
        }
    })?;
    Ok(())
}

/// Stops the whole job, as the terminal does for Ctrl-Z, and returns when it is continued.
pub(super) fn stop() -> io::Result<()> {
    Ok(kill_current_process_group(Signal::TSTP)?)
}
