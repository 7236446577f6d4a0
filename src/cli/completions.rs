//! Completion scripts, mended where clap_complete gets this command line wrong.

use clap::CommandFactory;
use clap_complete::Shell;

use super::args::Arguments;

pub(super) fn script(shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "magic-square", &mut script);
    String::from_utf8_lossy(&script).into()
}
