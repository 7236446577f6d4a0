//! `generate` and `steps`: the method without the screen.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};

use super::output::{self, complain};
use crate::method::Siamese;
use crate::square::Order;
use crate::write::{Format, RecordFormat, write_square, write_steps};

pub(super) fn generate(square: Siamese, format: Format) -> Result<()> {
    output::finish(write_square(output::stdout()?, square, format, progress_bar(square.order)))
}

pub(super) fn steps(square: Siamese, format: RecordFormat) -> Result<()> {
    output::finish(write_steps(output::stdout()?, square, format, progress_bar(square.order)))
}

/// Asks on standard error. A person gets another try; a script gets the error.
pub(super) fn ask_for_order() -> Result<Order> {
    let is_person = io::stdin().is_terminal();
    loop {
        let _ = write!(io::stderr(), "Order of the square (an odd number, such as 5): ");
        let mut answer = Vec::new();
        // No order is this long, and a line from /dev/zero would never end.
        let length = io::stdin()
            .lock()
            .take(4096)
            .read_until(b'\n', &mut answer)
            .context("cannot read the order")?;
        if !is_person || length == 0 {
            let _ = writeln!(io::stderr());
        }
        match String::from_utf8_lossy(&answer).trim_start_matches('\u{feff}').parse() {
            Err(error) if is_person && length > 0 => complain(error),
            order => return Ok(order?),
        }
    }
}

/// Takes the number of cells done. The bar appears once a run has proved long, and only when it
/// cannot get mixed up with the results. It is cleared when this is dropped.
fn progress_bar(order: Order) -> impl FnMut(u64) {
    let is_wanted = io::stderr().is_terminal() && !io::stdout().is_terminal();
    let (started, mut bar) = (Instant::now(), None);
    move |done| {
        if is_wanted && started.elapsed() > Duration::from_millis(500) {
            let new_bar = || {
                let style = ProgressStyle::with_template(
                    "{wide_bar} {percent}% of the numbers, {eta} to go",
                );
                ProgressBar::new(order.cells())
                    .with_style(style.unwrap_or(ProgressStyle::default_bar()))
            };
            bar.get_or_insert_with(new_bar).set_position(done);
        }
    }
}
