//! Completion scripts, mended where clap_complete gets this command line wrong.

use clap::CommandFactory;
use clap_complete::Shell;

use super::args::Arguments;

pub(super) fn script(shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(
        shell,
        &mut Arguments::command(),
        "magic-square",
        &mut script,
    );
    let script = String::from_utf8_lossy(&script);
    match shell {
        // It spells the hyphen in our name one way where it sets the command, and another where it tests it.
        Shell::Bash => script.replace("magic__subcmd__square", "magic__square"),
        // It takes the subcommand for ORDER|FILE. So the first word is made either a command or a file.
        Shell::Zsh => {
            let lines: Vec<&str> = script
                .lines()
                .filter(|line| !line.starts_with("'::target"))
                .collect();
            let either = ":{_magic-square_commands; _files}\"";
            lines
                .join("\n")
                .replace("$line[2]", "$line[1]")
                .replace(":_magic-square_commands\"", either)
                + "\n"
        }
        _ => script.into(),
    }
}
