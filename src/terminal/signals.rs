//! Unix signals, and a window that is closed.
//!
//! Once the terminal is gone, waiting for a key never returns. So these threads end the process
//! themselves; the event loop would never get to look at a flag.

use std::{io, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Signal, kill_current_process_group};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::{emulate_default_handler, raise};

/// Calls `restore` before any signal ends the process.
pub(super) fn watch(restore: fn()) -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            // While this is held, no frame can be drawn over the restored screen.
            let _stdout = io::stdout().lock();
            restore();
            let _ = emulate_default_handler(signal);
        }
    });
    // A shell that ignores the hang-up does not pass it on, but the terminal itself reports it.
    thread::spawn(|| {
        let stdout = io::stdout();
        let mut terminal = [PollFd::new(&stdout, PollFlags::empty())];
        while poll(&mut terminal, None) == Err(rustix::io::Errno::INTR) {}
        if terminal[0].revents().contains(PollFlags::HUP) {
            let _ = raise(SIGHUP);
        }
    });
    Ok(())
}

/// Stops the whole job, as the terminal does for Ctrl-Z, and returns when it is continued.
pub(super) fn stop() -> io::Result<()> {
    Ok(kill_current_process_group(Signal::TSTP)?)
}
