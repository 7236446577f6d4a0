//! From the command line to a command, and from its outcome to an exit status.

mod args;
mod check;
mod generate;
mod output;
mod records;
mod test;
mod test_records;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use clap::{CommandFactory, Parser};

use self::args::{Arguments, Command, Demands};
use self::output::{Status, complain};
use crate::app::scenes::Build;
use crate::method::Siamese;
use crate::report::Requirements;
use crate::square::{Order, looks_like_number};
use crate::terminal::{self, Start};
use crate::text::escape;
use crate::write::{Format, RecordFormat};

/// The whole program. It is public only so that `main` can call it.
#[doc(hidden)]
pub fn run() -> ExitCode {
    let outcome = match Arguments::try_parse() {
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

fn dispatch(Arguments { target, method, ascii, demands, command }: Arguments) -> Result<Status> {
    let Some(command) = command else { return open(target, demands.with(method), ascii) };
    ensure!(target.is_none(), "the command comes first, as in `magic-square check FILE`");
    let is_check = matches!(command, Command::Check { .. });
    ensure!(
        is_check || demands == Demands::default(),
        "--normal, --order and --last go with `check` or a file"
    );

    let square = |order: Order| Siamese::new(method.unwrap_or_default(), order);
    match command {
        Command::Generate { order: Some(order), format } => {
            generate::generate(square(order.parse()?), format)?
        }
        Command::Generate { order: None, format } => {
            generate::generate(square(generate::ask_for_order()?), format)?
        }
        Command::Steps { order, format } => generate::steps(square(order.parse()?), format)?,
        Command::Check { mut files, demands: more, format } => {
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
        Command::Samples { folder } => test::write_samples(&folder)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "magic-square", &mut script);
            output::finish(output::stdout()?.write_all(&script))?;
        }
    }
    Ok(Status::Fine)
}

/// With no command: the visualizer, or the same as plain text where there is no screen for it.
fn open(target: Option<PathBuf>, required: Requirements, ascii: bool) -> Result<Status> {
    let square = |order: Order| Siamese::new(required.method.unwrap_or_default(), order);
    let order =
        target.as_deref().and_then(|target| target.to_str()).filter(|text| looks_like_number(text));
    match (order.map(str::parse).transpose()?, target, terminal::is_available()) {
        (Some(order), _, true) => {
            terminal::run(Start::Build(Build::new(square(order))), required, ascii)?
        }
        (Some(order), _, false) => generate::generate(square(order), Format::Text)?,
        (None, Some(file), true) => terminal::run(Start::File(file), required, ascii)?,
        (None, None, true) => {
            terminal::run(Start::Build(Build::new(square(Order::DEFAULT))), required, ascii)?
        }
        (None, Some(file), false) => return check::run(&[file], required, RecordFormat::Text),
        (None, None, false) => bail!(
            "the visualizer needs a terminal that can draw; \
             without one, use `magic-square generate ORDER` or `magic-square check FILE`"
        ),
    }
    Ok(Status::Fine)
}
