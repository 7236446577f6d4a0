//! With no command: the visualizer, or the same as plain text where there is no screen for it.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::args::{NO_WALK_TO_CHANGE, ResultFormat, SquareFormat};
use super::choice::{MethodChoice, too_large_to_step};
use super::output::Status;
use super::{check, generate, test};
use crate::method::BuiltSquare;
use crate::report::Requirements;
use crate::square::looks_like_number;
use crate::visualizer::app::scenes::Build;
use crate::visualizer::terminal::{self, ScreenSettings, Start};

/// What the one argument turned out to be.
enum Target {
    Square(BuiltSquare),
    File(PathBuf),
}

pub(super) fn run(
    argument: Option<PathBuf>,
    choice: MethodChoice,
    required: Requirements,
    settings: ScreenSettings,
) -> Result<Status> {
    if !terminal::is_available() {
        return print_as_text(argument, choice, required);
    }
    let target = match argument {
        Some(argument) => order_or_file(argument, choice)?,
        None => Target::Square(choice.build_at(choice.method.orders().usual())?),
    };
    let start = match target {
        Target::Square(square) => Start::Build(Build::new(square).ok_or_else(too_large_to_step)?),
        Target::File(file) => Start::File(file),
    };
    terminal::run(start, test::usual_request(required)?, settings)?;
    Ok(Status::Fine)
}

/// Without a screen, an order is as for `generate`, and a file as for `check`.
fn print_as_text(
    argument: Option<PathBuf>,
    choice: MethodChoice,
    required: Requirements,
) -> Result<Status> {
    let Some(argument) = argument else {
        bail!(
            "the visualizer needs a terminal that can draw; \
             without one, use `magic-square generate ORDER` or `magic-square check FILE`"
        );
    };
    match order_or_file(argument, choice)? {
        Target::Square(square) => generate::run(&square, SquareFormat::Text, None),
        Target::File(file) => check::run(vec![file], required, ResultFormat::Text),
    }
}

fn order_or_file(argument: PathBuf, choice: MethodChoice) -> Result<Target> {
    if let Some(text) = argument.to_str()
        && looks_like_number(text)
    {
        return Ok(Target::Square(choice.build(text)?));
    }
    ensure!(choice.changes.is_empty(), NO_WALK_TO_CHANGE);
    Ok(Target::File(argument))
}
