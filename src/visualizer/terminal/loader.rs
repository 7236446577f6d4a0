//! Reading files and folders for the visualizer. A large file is read on a thread of its own.
//!
//! The thread holds only a weak link to its progress. When the user cancels, the job is dropped,
//! the link breaks, and the next read fails.

use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};
use std::sync::{Arc, Weak};
use std::thread::{self, JoinHandle};

use crate::lab::{self, Progress, Request};
use crate::read::ReadError;
use crate::read::Source;
use crate::report::Requirements;
use crate::support::text::{is_stdin, source_name};
use crate::visualizer::app::file::{OpenFile, Origin};
use crate::visualizer::app::picker::{Picker, PickerEntry};

/// A file that is being read. Dropping this cancels it.
pub(super) struct Loader {
    pub(super) name: String,
    percent: Arc<AtomicU16>,
    /// An error where the system allows no more threads.
    thread: io::Result<JoinHandle<Result<OpenFile, String>>>,
}

impl Loader {
    pub(super) fn start(origin: Origin, required: Requirements) -> Self {
        let percent = Arc::new(AtomicU16::new(0));
        let (name, progress) = (origin.activity(), Arc::downgrade(&percent));
        let thread = thread::Builder::new().spawn(move || load(origin, required, progress));
        Self {
            name,
            percent,
            thread,
        }
    }

    pub(super) fn percent(&self) -> u16 {
        self.percent.load(Relaxed)
    }

    pub(super) fn is_finished(&self) -> bool {
        self.thread.as_ref().map_or(true, JoinHandle::is_finished)
    }

    /// Waits for the file, or for the message that says why it cannot be read.
    pub(super) fn finish(self) -> Result<OpenFile, String> {
        let thread = self
            .thread
            .map_err(|error| format!("cannot start a thread: {error}; try `check`"))?;
        thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

/// The size of an ordinary file. A pipe or a device has none, and may take for ever.
pub(super) fn size_of(origin: &Origin) -> Option<u64> {
    match origin {
        Origin::Sample(sample) => Some(sample.text.len() as u64),
        Origin::Tests(_) => None,
        Origin::File(path) if is_stdin(path) => None,
        // A file that is not there fails at once.
        Origin::File(path) => path
            .metadata()
            .map_or(Some(0), |found| found.is_file().then_some(found.len())),
    }
}

/// Whether reading this would take the keys away from the visualizer.
pub(super) fn is_terminal(path: &Path) -> bool {
    // Opening a named pipe would wait for its writer, so only devices are tried.
    path.canonicalize().is_ok_and(|path| {
        path.starts_with("/dev") && std::fs::File::open(path).is_ok_and(|file| file.is_terminal())
    })
}

fn load(
    origin: Origin,
    required: Requirements,
    percent: Weak<AtomicU16>,
) -> Result<OpenFile, String> {
    match origin.clone() {
        Origin::Tests(request) => {
            test_again(request, &percent).map_err(|error| format!("Cannot run the tests: {error}"))
        }
        Origin::Sample(sample) => OpenFile::new(origin, sample.text.as_bytes(), required)
            .map_err(|error| error.in_file(sample.name)),
        Origin::File(path) => Source::open(&path)
            .and_then(|source| {
                OpenFile::new(
                    origin,
                    Watched {
                        source,
                        done: 0,
                        percent,
                    },
                    required,
                )
            })
            .map_err(|error| error.in_file(&source_name(short(&path)))),
    }
}

fn test_again(request: Arc<Request>, percent: &Weak<AtomicU16>) -> io::Result<OpenFile> {
    let (mut results, mut done) = (Vec::new(), 0);
    lab::test(&request, |progress| {
        match progress {
            Progress::Started(_) | Progress::Judged(_) | Progress::Mending(_) => {}
            Progress::Ran(_) => done += 1,
            Progress::Finished(tested) => results.push(*tested),
        }
        let total = request.programs.len() * request.cases.len();
        percent
            .upgrade()
            .ok_or_else(|| io::Error::other("cancelled"))?
            .store((100 * done / total) as u16, Relaxed);
        Ok(())
    })?;
    Ok(OpenFile::of_tests(request, results))
}

/// The path from the current folder, if it is inside it.
fn short(path: &Path) -> &Path {
    std::env::current_dir()
        .ok()
        .and_then(|folder| path.strip_prefix(folder).ok())
        .unwrap_or(path)
}

/// Reports its progress, and fails once nobody is there to see it.
struct Watched {
    source: Source,
    done: u64,
    percent: Weak<AtomicU16>,
}

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let percent = self
            .percent
            .upgrade()
            .ok_or_else(|| io::Error::other("cancelled"))?;
        let length = self.source.bytes.read(buffer)?;
        self.done += length as u64;
        percent.store(
            (100 * self.done / self.source.size.max(1)).min(100) as u16,
            Relaxed,
        );
        Ok(length)
    }
}

/// A folder that cannot be listed still gives a picker, with the samples and the way back up.
pub(super) fn list(folder: &Path) -> Picker {
    let folder = folder.canonicalize().unwrap_or_else(|_| folder.into());
    let entry = |found: std::fs::DirEntry| match found.path().is_dir() {
        true => PickerEntry::Folder(found.file_name()),
        false => PickerEntry::File(found.file_name()),
    };
    match folder.read_dir() {
        Ok(entries) => Picker::new(folder, entries.flatten().map(entry).collect()),
        Err(error) => {
            let error = ReadError::from(error).in_file(&source_name(&folder));
            let mut picker = Picker::new(folder, Vec::new());
            picker.error = Some(error);
            picker
        }
    }
}
