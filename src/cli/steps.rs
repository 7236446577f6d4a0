//! `steps`: each placement of a method, as a list.

use anyhow::Result;

use super::choice::too_large_to_step;
use super::output::{self, Status, complain};
use super::progress::NumbersWritten;
use crate::method::BuiltSquare;
use crate::write::{StepsFormat, write_steps};

pub(super) fn run(square: &BuiltSquare, format: StepsFormat) -> Result<Status> {
    let steps = square.steps().ok_or_else(too_large_to_step)?;
    let progress = NumbersWritten::out_of(steps.last_step());
    let out = output::stdout()?;
    let written = write_steps(out, steps.as_ref(), format, move |done| progress.set(done));
    output::finish(written)?;
    if let Some(stuck) = square.stuck() {
        complain(stuck);
    }
    Ok(Status::Fine)
}
