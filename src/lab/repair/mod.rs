//! Searching for the smallest edit that makes a program pass.

use std::io;

use super::failing::FailingProgram;
use super::findings::{Mend, MendingProgress, SourceLine};

/// An error from `report` ends the search.
pub(super) fn mend(
    _program: &FailingProgram,
    _suspects: &[SourceLine],
    _report: &mut dyn FnMut(MendingProgress) -> io::Result<()>,
) -> io::Result<Option<Mend>> {
    Ok(None)
}
