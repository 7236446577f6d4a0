//! Programs that need no building: an executable, and the command of `--run`.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use super::{Launch, prefix_of};

/// `{file}` in a word stands for the program.
pub(crate) fn launch_command(command: &[String], program: &Path) -> io::Result<Launch> {
    let program = std::path::absolute(program)?;
    let mut words = Vec::new();
    for word in command {
        let pieces: Vec<OsString> = word.split("{file}").map(OsString::from).collect();
        words.push(pieces.join(program.as_os_str()));
    }
    // The command runs in a scratch folder, so a path such as `./run.sh` is made absolute.
    if Path::new(&words[0]).components().count() > 1 {
        words[0] = std::path::absolute(&words[0])?.into();
    }
    Ok(launch_of(words, &program))
}

/// `None` if `program` is no executable.
pub(crate) fn launch_executable(program: &Path) -> Option<Launch> {
    let program = std::path::absolute(program).ok()?;
    if !is_executable(&program) {
        return None;
    }
    Some(launch_of(vec![program.clone().into()], &program))
}

fn launch_of(words: Vec<OsString>, program: &Path) -> Launch {
    let folder = if program.is_dir() {
        program
    } else {
        program.parent().unwrap_or(program)
    };
    Launch {
        words,
        home: prefix_of(folder),
        notes: Vec::new(),
    }
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    path.metadata().is_ok_and(|found| found.mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("exe"))
}
