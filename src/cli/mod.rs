//! From the command line to a command, and from its outcome to an exit status.
//!
//! `args` declares the options, and each command has a file. A command returns a `Status` for what
//! it found, and an error only when it could not do its work. With no command, the visualizer opens
//! if there is a terminal for it.

mod args;
mod check;
mod completions;
mod design;
mod generate;
mod output;
mod records;
mod samples;
mod test;
mod test_records;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;

use self::args::{Arguments, Command, Demands, SquareFormat, WalkChanges};
use self::design::Choice;
use self::output::{Status, complain};
use crate::method::MethodName;
use crate::report::Requirements;
use crate::square::looks_like_number;
use crate::support::text::escape;
use crate::visualizer::app::scenes::Build;
use crate::visualizer::terminal::{self, Start};
use crate::write::{Format, RecordFormat};

const NO_WALK_TO_CHANGE: &str =
    "--start, --step and --break go with an order, `generate` or `steps`";

/// The whole program. It is public only so that `main` can call it.
#[doc(hidden)]
pub fn run() -> ExitCode {
    // Windows shells leave `*.txt` to the program. Elsewhere these are the arguments as they are.
    let words = wild::args_os();
    let outcome = match Arguments::try_parse_from(words) {
        Ok(arguments) => dispatch(arguments),
        Err(help) if !help.use_stderr() => output::finish(help.print()).map(|()| Status::Fine),
        Err(usage) => {
            // The message repeats what was typed, which may be a file name with anything in it.
            let lines: Vec<String> = usage.render().to_string().lines().map(escape).collect();
            let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
            Ok(Status::Trouble)
        }
    };
    let status = outcome.unwrap_or_else(|error| {
        complain(format_args!("{error:#}"));
        Status::Trouble
    });
    ExitCode::from(status as u8)
}

fn dispatch(arguments: Arguments) -> Result<Status> {
    let Arguments {
        target,
        method,
        changes,
        ascii,
        demands,
        command,
    } = arguments;
    let choice = |more: WalkChanges| Choice {
        recipe: method.unwrap_or(MethodName::USUAL),
        changes: more.or(changes),
    };
    let Some(command) = command else {
        return open(target, choice(changes), demands.with(method), ascii);
    };
    ensure!(
        target.is_none(),
        "the command comes first, as in `magic-square check FILE`"
    );
    let is_check = matches!(command, Command::Check { .. });
    ensure!(
        is_check || demands == Demands::default(),
        "--normal, --order and --last go with `check` or a file"
    );
    let builds = matches!(command, Command::Generate { .. } | Command::Steps { .. });
    ensure!(
        builds || changes == WalkChanges::default(),
        NO_WALK_TO_CHANGE
    );

    match command {
        Command::Generate {
            order,
            format,
            upto,
            changes,
        } => {
            let design = order.map_or_else(
                || generate::ask_for_order(choice(changes)),
                |order| choice(changes).design(&order),
            )?;
            return generate::generate(&design, format, upto);
        }
        Command::Steps {
            order,
            format,
            changes,
        } => generate::steps(&choice(changes).design(&order)?, format)?,
        Command::Check {
            mut files,
            demands: more,
            format,
        } => {
            if files.is_empty() {
                ensure!(
                    !io::stdin().is_terminal(),
                    "check needs a file, or a program's output through a pipe\n\n\
                     Usage: magic-square check [OPTIONS] FILE...\n       ./a.out | magic-square check"
                );
                files.push("-".into());
            }
            return check::run(&files, more.or(demands).with(method), format);
        }
        Command::Test(arguments) => return test::run(arguments, demands.with(method), ascii),
        Command::Samples { folder } => samples::write(&folder)?,
        Command::Completions { shell } => {
            output::finish(output::stdout()?.write_all(completions::script(shell).as_bytes()))?;
        }
    }
    Ok(Status::Fine)
}

/// With no command: the visualizer, or the same as plain text where there is no screen for it.
fn open(
    target: Option<PathBuf>,
    choice: Choice,
    required: Requirements,
    ascii: bool,
) -> Result<Status> {
    let order = target
        .as_deref()
        .and_then(|target| target.to_str())
        .filter(|text| looks_like_number(text));
    let usual_order = match choice.recipe {
        MethodName::DoublyEven => "4",
        MethodName::Strachey => "6",
        _ => "5",
    };
    let start = match (order, &target, terminal::is_available()) {
        (None, Some(_), _) if choice.changes != WalkChanges::default() => bail!(NO_WALK_TO_CHANGE),
        (None, Some(file), true) => Start::File(file.clone()),
        (None, Some(file), false) => {
            return check::run(std::slice::from_ref(file), required, RecordFormat::Text);
        }
        (_, _, true) => Start::Build(
            Build::new(choice.design(order.unwrap_or(usual_order))?)
                .with_context(generate::too_large_to_step)?,
        ),
        (Some(order), _, false) => {
            return generate::generate(
                &choice.design(order)?,
                SquareFormat::Text(Format::Text),
                None,
            );
        }
        (None, None, false) => bail!(
            "the visualizer needs a terminal that can draw; \
             without one, use `magic-square generate ORDER` or `magic-square check FILE`"
        ),
    };
    terminal::run(start, required, ascii)?;
    Ok(Status::Fine)
}
