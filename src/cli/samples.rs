//! `samples`: the built-in squares, and those that `test --checker` uses, as files in a folder.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

use super::output;
use crate::lab::CHECKER_CASES;
use crate::square::samples::SAMPLES;
use crate::support::text::{count, escape};

/// Files that are there already are left as they are.
pub(super) fn write(folder: &Path) -> Result<()> {
    let place = || {
        format!(
            "cannot write to {}; choose another folder",
            escape(&folder.to_string_lossy())
        )
    };
    std::fs::create_dir_all(folder).with_context(place)?;
    let samples = SAMPLES.map(|sample| (sample.name.to_string(), sample.text));
    let cases = CHECKER_CASES
        .iter()
        .filter_map(|case| Some((format!("checker-{}", case.name), case.text()?)));
    let (mut written, mut kept) = (0, 0);
    for (name, text) in samples.into_iter().chain(cases) {
        match std::fs::File::create_new(folder.join(format!("{name}.txt"))) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => kept += 1,
            file => {
                file.and_then(|mut file| file.write_all(text.as_bytes()))
                    .with_context(place)?;
                written += 1;
            }
        }
    }
    let kept = if kept > 0 {
        format!(", and left the {kept} that were there already")
    } else {
        String::new()
    };
    output::finish(writeln!(
        output::stdout()?,
        "Wrote {} to {}{kept}.",
        count(written, "file"),
        escape(&folder.to_string_lossy())
    ))
}
