//! Running a built program with some arguments, typing and files, in a fresh scratch folder.
//!
//! Each result is remembered. So a run that was made to find the way into a program costs nothing
//! when it is wanted again for a verdict.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use walkdir::WalkDir;

use super::build::{Launch, as_on_a_screen, cannot_start, machine_trouble};
use super::process::{self, Ending, MOST_OUTPUT};
use super::request::{Case, Request};
use super::results::{Judgement, Run, Trouble};
use super::source::{InputFacts, Project};
use super::workers;
use crate::report::Checked;
use crate::support::text::shorten;

/// No more of the files that a program writes are looked at.
const MOST_FILES_READ: usize = 8;
const FIRST_LINES_SHOWN: usize = 3;
const LAST_LINES_SHOWN: usize = 22;
const LONGEST_LINE_SHOWN: usize = 160;

/// All that a program is given for one run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Invocation {
    /// What `{n}` stands for in the words of `--run`.
    pub(super) order: Option<usize>,
    pub(super) arguments: Vec<String>,
    pub(super) typed: String,
    pub(super) files: Vec<DataFile>,
}

/// A file in a run's folder.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct DataFile {
    pub(super) name: String,
    pub(super) bytes: Vec<u8>,
}

/// All that a program did in one run.
#[derive(Debug)]
pub(super) struct Response {
    pub(super) invocation: Invocation,
    /// The bytes that it printed. The reader makes more of them than of `text`.
    pub(super) output: Vec<u8>,
    /// The same as text, without the names of scratch folders.
    pub(super) text: String,
    pub(super) ending: Ending,
    /// See `Transcript`.
    pub(super) read_the_end: bool,
    pub(super) files_written: Vec<DataFile>,
}

pub(super) struct Runner<'a> {
    launch: &'a Launch,
    /// `None` for a program whose source is not at hand.
    pub(super) project: Option<&'a Project>,
    pub(super) request: &'a Request,
    scratch: &'a Path,
    /// How many runs `run_ahead` may make at once.
    pub(super) workers: usize,
    facts: OnceLock<InputFacts>,
    responses: Mutex<HashMap<Invocation, Arc<Response>>>,
}

impl<'a> Runner<'a> {
    pub(super) fn new(
        launch: &'a Launch,
        project: Option<&'a Project>,
        request: &'a Request,
        scratch: &'a Path,
    ) -> Self {
        Self {
            launch,
            project,
            request,
            scratch,
            workers: 1,
            facts: OnceLock::new(),
            responses: Mutex::default(),
        }
    }

    pub(super) fn with_workers(self, workers: usize) -> Self {
        Self { workers, ..self }
    }

    /// Makes these runs side by side, so that `run` has their results at hand. That only saves time:
    /// a run that meets with trouble here is made again when it is wanted.
    pub(super) fn run_ahead(&self, invocations: &[Invocation]) {
        if self.workers == 1 {
            return;
        }
        let run = |invocation: &Invocation| self.run(invocation.clone());
        let forget = |_, _| io::Result::Ok(());
        let _ = workers::as_they_finish(invocations, self.workers, run, forget);
    }

    pub(super) fn run(&self, invocation: Invocation) -> Result<Arc<Response>, Trouble> {
        let responses = || {
            self.responses
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        if let Some(response) = responses().get(&invocation) {
            return Ok(response.clone());
        }
        let response = Arc::new(self.run_afresh(invocation.clone())?);
        responses().insert(invocation, response.clone());
        Ok(response)
    }

    fn run_afresh(&self, invocation: Invocation) -> Result<Response, Trouble> {
        let folder = tempfile::tempdir_in(self.scratch).map_err(Trouble::no_room)?;
        for file in &invocation.files {
            write_file(folder.path(), file).map_err(Trouble::no_room)?;
        }
        let words = self.words(&invocation);
        let timeout = self.request.timeout;
        let transcript = process::run_program(&words, folder.path(), &invocation.typed, timeout)
            .map_err(|error| Trouble(cannot_start(&words[0], &error)))?;

        let output = as_on_a_screen(&transcript.output).into_owned();
        let text = String::from_utf8_lossy(&output).replace(&self.launch.home, "");
        let has_failed = matches!(transcript.ending, Ending::Exited(status) if !status.success());
        if has_failed && let Some(trouble) = machine_trouble(&text, self.project) {
            return Err(Trouble(trouble));
        }
        Ok(Response {
            files_written: files_written(folder.path(), &invocation.files),
            invocation,
            output,
            text,
            ending: transcript.ending,
            read_the_end: transcript.read_the_end,
        })
    }

    /// No shell ever sees them.
    fn words(&self, invocation: &Invocation) -> Vec<OsString> {
        let mut words = match &self.request.command {
            Some(command) => command_words(command, &self.launch.words[0], invocation.order),
            None => self.launch.words.clone(),
        };
        words.extend(invocation.arguments.iter().map(OsString::from));
        words
    }

    /// The source is parsed for them once, and only if they are wanted.
    pub(super) fn facts(&self) -> &InputFacts {
        self.facts.get_or_init(|| match self.project {
            Some(project) => InputFacts::of(project),
            None => InputFacts::unknown(),
        })
    }

    /// Whether it is known to be a file of functions that nothing calls.
    pub(super) fn has_only_functions(&self) -> bool {
        self.project
            .is_some_and(|project| !project.has_entry_point())
    }
}

/// The words of `--run`, with `{n}` and `{file}` filled in.
fn command_words(command: &[String], program: &OsString, order: Option<usize>) -> Vec<OsString> {
    let order = order.map_or(String::new(), |n| n.to_string());
    let mut words = Vec::new();
    for word in command {
        // The order goes in first, since the program's own name may hold `{n}` too.
        let word = word.replace("{n}", &order);
        let pieces: Vec<OsString> = word.split("{file}").map(OsString::from).collect();
        words.push(pieces.join(program.as_os_str()));
    }
    // The command runs in a scratch folder, where a path such as `./run.sh` would lead nowhere.
    let is_path = Path::new(&words[0]).components().count() > 1;
    if is_path && let Ok(absolute) = std::path::absolute(&words[0]) {
        words[0] = absolute.into();
    }
    words
}

/// The name may have folders in it, as `data/square.txt` has.
pub(super) fn write_file(folder: &Path, file: &DataFile) -> io::Result<()> {
    let path = folder.join(&file.name);
    if let Some(parent) = path.parent() {
        fs::create_dir_all(parent)?;
    }
    fs::write(path, &file.bytes)
}

fn files_written(folder: &Path, given: &[DataFile]) -> Vec<DataFile> {
    let mut files = Vec::new();
    let walk = WalkDir::new(folder).max_depth(2).sort_by_file_name();
    for entry in walk.into_iter().flatten() {
        let path = entry.path();
        let name = path.strip_prefix(folder).unwrap_or(path);
        let was_given = given.iter().any(|file| Path::new(&file.name) == name);
        let is_small = entry
            .metadata()
            .is_ok_and(|found| found.len() <= MOST_OUTPUT as u64);
        if entry.file_type().is_file()
            && is_small
            && !was_given
            && let Ok(bytes) = fs::read(path)
        {
            let name = name.to_string_lossy().into();
            files.push(DataFile { name, bytes });
        }
        if files.len() == MOST_FILES_READ {
            break;
        }
    }
    files
}

impl Response {
    pub(super) fn as_run(&self, case: Case, judgement: Judgement, square: Option<Checked>) -> Run {
        Run {
            case,
            outcome: judgement.outcome,
            message: judgement.message,
            arguments: self.invocation.arguments.clone(),
            typed: self.invocation.typed.clone(),
            printed: excerpt(&self.text),
            square: square.map(Arc::new),
        }
    }
}

/// The start and the end of a long output. A traceback and the last square are both at the end.
fn excerpt(text: &str) -> Vec<String> {
    let text = text.trim_end();
    let total = text.lines().count();
    let left_out = total.saturating_sub(FIRST_LINES_SHOWN + LAST_LINES_SHOWN);
    let gap = FIRST_LINES_SHOWN..FIRST_LINES_SHOWN + left_out;
    let mut lines = Vec::new();
    for (index, line) in text.lines().enumerate() {
        if !gap.contains(&index) {
            lines.push(shorten(&line.replace('\t', "  "), LONGEST_LINE_SHOWN));
        } else if index == gap.start {
            lines.push(format!("({left_out} more lines)"));
        }
    }
    lines
}
