//! The command line.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};

use crate::method::Method;
use crate::report::Requirements;
use crate::write::{Format, RecordFormat};

const EXAMPLES: &str = "\
Examples:
  magic-square                     watch the method: Space places the next number
  magic-square 7                   the same at order 7
  magic-square output.txt          see where a square went wrong
  ./a.out | magic-square check     check what a program prints
  magic-square generate 9          print the square of order 9
  magic-square check submissions/*.txt --normal --format csv > grades.csv

Exit status: 0 all is well, 1 a square does not pass, 2 trouble.";

/// Step through the Siamese method for magic squares, and find out where a square went wrong.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, allow_negative_numbers = true)]
pub(super) struct Arguments {
    /// An odd order to step through, or a file to look at (- for standard input)
    #[arg(value_name = "ORDER|FILE")]
    pub(super) target: Option<PathBuf>,

    /// The orientation of the method. A checked square passes only if it is that method's
    #[arg(long, global = true, value_name = "NAME", value_parser = methods())]
    pub(super) method: Option<Method>,

    /// Draw the visualizer with ASCII characters alone
    #[arg(long)]
    pub(super) ascii: bool,

    #[command(flatten)]
    pub(super) demands: Demands,

    #[command(subcommand)]
    pub(super) command: Option<Command>,
}

#[derive(Args, Clone, Copy, Default, PartialEq)]
pub(super) struct Demands {
    /// Pass a square only if it holds each of 1 to n² once
    #[arg(long)]
    normal: bool,

    /// Pass a square only if its order is N. Also decides how to read an ambiguous file
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = any_order)]
    order: Option<usize>,

    /// Check only the last square of each input
    #[arg(long)]
    last: bool,
}

impl Demands {
    pub(super) fn or(self, other: Self) -> Self {
        Self {
            normal: self.normal || other.normal,
            order: self.order.or(other.order),
            last: self.last || other.last,
        }
    }

    pub(super) fn with(self, method: Option<Method>) -> Requirements {
        Requirements { normal: self.normal, order: self.order, method, last: self.last }
    }
}

/// A square in a file may have an even order too.
fn any_order(text: &str) -> Result<usize, &'static str> {
    text.parse()
        .ok()
        .filter(|&order| order > 0)
        .ok_or("the order must be a whole number from 1 up, such as 5")
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Print the magic square of an odd order
    #[command(
        allow_negative_numbers = true,
        after_help = "Example:\n  magic-square generate 7 --format latex"
    )]
    Generate {
        /// An odd number from 1 to 999999999. If it is left out, you are asked for it
        order: Option<String>,
        /// How to write the square
        #[arg(long, default_value = "text", value_parser = square_formats())]
        format: Format,
    },
    /// Print each placement: number, row, column and rule
    #[command(
        allow_negative_numbers = true,
        after_help = "Example:\n  magic-square steps 5 --format csv"
    )]
    Steps {
        /// An odd number from 1 to 999999999
        order: String,
        /// How to write the steps
        #[arg(long, default_value = "text", value_parser = record_formats())]
        format: RecordFormat,
    },
    /// Say whether each square in some files is magic, and why not
    #[command(
        after_help = "Examples:\n  ./a.out | magic-square check\n  magic-square check submissions/*.txt --normal --format csv"
    )]
    Check {
        /// Files to check. Standard input is -, and also the default when it is piped
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        demands: Demands,
        /// How to write the results
        #[arg(long, default_value = "text", value_parser = record_formats())]
        format: RecordFormat,
    },
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

fn methods() -> impl TypedValueParser<Value = Method> {
    let name = |method: Method| {
        PossibleValue::new(method.name())
            .aliases((method == Method::Siamese).then_some("top-up-right"))
    };
    one_of(Method::ALL.map(|method| (name(method), method)))
}

fn square_formats() -> impl TypedValueParser<Value = Format> {
    use Format::{Csv, Json, Latex, Markdown, Text};
    one_of([("text", Text), ("csv", Csv), ("json", Json), ("markdown", Markdown), ("latex", Latex)])
}

fn record_formats() -> impl TypedValueParser<Value = RecordFormat> {
    use RecordFormat::{Csv, Json, Text};
    one_of([("text", Text), ("csv", Csv), ("json", Json)])
}

/// Deriving `ValueEnum` would do the same, but would make clap a part of the library's API.
fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(impl Into<PossibleValue>, T); N],
) -> impl TypedValueParser<Value = T> {
    let choices = choices.map(|(name, value)| (name.into(), value));
    PossibleValuesParser::new(choices.clone().map(|(name, _)| name)).try_map(move |typed| {
        let choice = choices.iter().find(|(name, _)| name.matches(&typed, false));
        choice.map(|&(_, value)| value).ok_or("no such choice")
    })
}
