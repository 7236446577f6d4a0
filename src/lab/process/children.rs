//! Every process and scratch folder that `test` has made, so that none is left however it ends.
//!
//! A signal or a panic skips destructors. So everything is listed in one place when it is made, and
//! the same clean-up runs on every way out.

use std::io;
use std::path::PathBuf;
use std::process::Child;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempDir;

use crate::support::exit::on_abrupt_exit;

struct Made {
    processes: Vec<u32>,
    folders: Vec<PathBuf>,
    /// Children that we had from the start, as the `tee` in `> >(tee log)` is. They are left alone.
    inherited: Vec<u32>,
    has_ended: bool,
}

static MADE: Mutex<Made> = Mutex::new(Made {
    processes: Vec::new(),
    folders: Vec::new(),
    inherited: Vec::new(),
    has_ended: false,
});

fn made() -> MutexGuard<'static, Made> {
    MADE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(in crate::lab) fn scratch_folder() -> io::Result<TempDir> {
    if made().folders.is_empty() {
        made().inherited = our_children();
        // The lock is kept, so that no worker reports a run that was ended from outside.
        on_abrupt_exit(|| std::mem::forget(end_and_lock()))?;
    }
    // A process that leaves its group and loses its parent then becomes ours, and can be found.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    let folder = TempDir::with_prefix("magic-square-")?;
    made().folders.push(folder.path().into());
    Ok(folder)
}

/// The list is locked while the child starts, so that no signal can come between that and listing it.
pub(super) fn start<T>(spawn: impl FnOnce() -> io::Result<(Child, T)>) -> io::Result<(Child, T)> {
    let mut made = made();
    if made.has_ended {
        return Err(io::ErrorKind::Interrupted.into());
    }
    let started = spawn()?;
    made.processes.push(started.0.id());
    Ok(started)
}

/// Ends a process, and all that it has started.
///
/// Windows gives a process's id to another only once the last handle to it is closed. `child` is
/// such a handle, so it is kept until the id is off the list.
pub(super) fn end(mut child: Child) {
    let process = child.id();
    // On Unix its children may outlive it in its group. Windows finds them only while it runs.
    let is_running = matches!(child.try_wait(), Ok(None));
    if is_running || cfg!(unix) {
        kill(process);
    }
    let _ = child.kill();
    let _ = child.wait();

    let mut made = made();
    made.processes.retain(|&other| other != process);
    kill_strays(&made);
}

/// Ends every process, removes every folder, and starts no more.
pub(crate) fn end_all() {
    drop(end_and_lock());
}

fn end_and_lock() -> MutexGuard<'static, Made> {
    let mut made = made();
    made.has_ended = true;
    for process in made.processes.drain(..) {
        kill(process);
        // The children that left its group become ours only once it has ended.
        finish_off(process);
    }
    // Without a scratch folder nothing has been run, and no child is ours to end.
    if !made.folders.is_empty() {
        kill_strays(&made);
    }
    for folder in made.folders.drain(..) {
        let _ = std::fs::remove_dir_all(folder);
    }
    made
}

/// Kills the process and all that it has started.
#[cfg(unix)]
fn kill(process: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(group) = Pid::from_raw(process as i32) {
        let _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn kill(process: u32) {
    let _ = std::process::Command::new("taskkill")
        .args(["/T", "/F", "/PID", &process.to_string()])
        .output();
}

/// Kills one child, and waits until it is gone.
#[cfg(unix)]
fn finish_off(process: u32) {
    use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
    if let Some(child) = Pid::from_raw(process as i32)
        && kill_process(child, Signal::KILL).is_ok()
    {
        let _ = waitpid(Some(child), WaitOptions::empty());
    }
}

/// `taskkill` has seen to that.
#[cfg(not(unix))]
fn finish_off(_: u32) {}

/// Only Linux lists them in `/proc`. Elsewhere the result is empty.
fn our_children() -> Vec<u32> {
    let mut children = Vec::new();
    let Ok(threads) = std::fs::read_dir("/proc/self/task") else {
        return children;
    };
    for thread in threads.flatten() {
        let list = std::fs::read_to_string(thread.path().join("children")).unwrap_or_default();
        children.extend(list.split_whitespace().flat_map(str::parse::<u32>));
    }
    children
}

/// Kills each child that a program left behind. Their own children then become ours.
#[cfg(unix)]
fn kill_strays(made: &Made) {
    use rustix::process::{Pid, Signal, kill_process};
    const MOST_GENERATIONS: usize = 1000;

    for _ in 0..MOST_GENERATIONS {
        let mut killed = Vec::new();
        for child in our_children() {
            let is_stray = !made.processes.contains(&child) && !made.inherited.contains(&child);
            if is_stray
                && let Some(stray) = Pid::from_raw(child as i32)
                && kill_process(stray, Signal::KILL).is_ok()
            {
                killed.push(child);
            }
        }
        if killed.is_empty() {
            return;
        }
        for stray in killed {
            finish_off(stray);
        }
    }
}

#[cfg(not(unix))]
fn kill_strays(_: &Made) {}
