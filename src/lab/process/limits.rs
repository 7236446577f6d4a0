//! Tighter limits, for the copies of a program that are edited in search of a fix.
//!
//! Every run is limited in time and output. An edit can also make a loop that allocates, or writes
//! to a file, for ever. And the search may be called off while a compiler or a copy is running.
//!
//! The limits belong to a thread, and hold for each process that it starts. So copies are built and
//! run by the very code that builds and runs the original.

use std::cell::RefCell;
use std::process::Child;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

thread_local! {
    static OF_THIS_THREAD: RefCell<Option<Limits>> = const { RefCell::new(None) };
}

/// Its clones are called off together.
#[derive(Clone, Debug, Default)]
pub(in crate::lab) struct Limits {
    is_called_off: Arc<AtomicBool>,
}

impl Limits {
    /// They hold until the thread ends.
    pub(in crate::lab) fn impose_on_this_thread(&self) {
        OF_THIS_THREAD.set(Some(self.clone()));
    }

    /// Ends each process that runs under these limits, now or later.
    pub(in crate::lab) fn call_off(&self) {
        self.is_called_off.store(true, Ordering::Relaxed);
    }

    pub(in crate::lab) fn is_called_off(&self) -> bool {
        self.is_called_off.load(Ordering::Relaxed)
    }
}

pub(super) fn is_called_off() -> bool {
    OF_THIS_THREAD.with_borrow(|limits| limits.as_ref().is_some_and(Limits::is_called_off))
}

/// Caps the memory and the files of a program that has just been started.
pub(super) fn confine(child: &Child) {
    if OF_THIS_THREAD.with_borrow(Option::is_some) {
        cap_resources(child);
    }
}

#[cfg(target_os = "linux")]
fn cap_resources(child: &Child) {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};
    const MOST_MEMORY: u64 = 1 << 30;
    const LARGEST_FILE: u64 = 16 << 20;

    let caps = [
        (Resource::Data, MOST_MEMORY),
        (Resource::Fsize, LARGEST_FILE),
        (Resource::Core, 0),
    ];
    for (resource, most) in caps {
        let limit = Rlimit {
            current: Some(most),
            maximum: Some(most),
        };
        // This fails only if the process has ended, or has a lower limit already.
        let _ = prlimit(Some(Pid::from_child(child)), resource, limit);
    }
}

/// Only Linux lets one process cap another. Elsewhere the limit of time has to do.
#[cfg(not(target_os = "linux"))]
fn cap_resources(_: &Child) {}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::process::{Command, Stdio};

    use super::*;

    /// What a shell that is started now says of its memory, in KiB.
    fn memory_of_a_program() -> String {
        let mut shell = Command::new("sh");
        shell.args(["-c", "read line; ulimit -d"]);
        let child = shell
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        confine(&child);
        String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
    }

    #[test]
    fn only_a_program_under_limits_is_kept_to_a_gibibyte() {
        assert_ne!(memory_of_a_program(), "1048576\n");
        Limits::default().impose_on_this_thread();
        assert_eq!(memory_of_a_program(), "1048576\n");
    }
}
