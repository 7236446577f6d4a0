//! `generate` and `steps`: the methods without the screen.
//!
//! Both write to standard output as they go. Questions, complaints and the progress bar go to
//! standard error, so the output can be piped.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::args::SquareFormat;
use super::design::Choice;
use super::output::{self, Status, complain};
use crate::method::{BuiltSquare, LARGEST_STEPPED, MethodName, PartialSquare};
use crate::picture::Picture;
use crate::report::Report;
use crate::square::Grid;
use crate::write::{Drawing, Holes, LARGEST_DRAWN, RecordFormat, write_square, write_steps};

/// Above this order, an arrow for every move would hide the numbers.
const LARGEST_WITH_A_TRAIL: usize = 11;

pub(super) fn generate(
    design: &BuiltSquare,
    format: SquareFormat,
    upto: Option<u64>,
) -> Result<Status> {
    let (n, cells) = (design.order(), (design.order() as u64).pow(2));
    ensure!(
        upto.is_none_or(|last| last <= cells),
        "a square of order {n} has {cells} numbers; give --upto a number from 0 to {cells}"
    );
    let holes = match (upto, design) {
        (Some(last), _) => Holes::Above(last as i64),
        (None, BuiltSquare::Walk(_)) => Holes::Zeros,
        (None, _) => Holes::None,
    };
    output::finish(match format {
        SquareFormat::Text(format) => write_square(
            output::stdout()?,
            design,
            format,
            holes,
            progress_bar(cells),
        ),
        SquareFormat::Svg => drawing(design, upto)?.write(output::stdout()?),
    })?;
    let Some(why) = why_not_magic(design) else {
        return Ok(Status::Fine);
    };
    complain(why);
    Ok(Status::DoesNotPass)
}

fn why_not_magic(design: &BuiltSquare) -> Option<String> {
    match design {
        BuiltSquare::Walk(walk) => {
            let first_reason = || Report::of_construction(design).reasons().into_iter().next();
            let stuck = walk.stuck().map(|stuck| format!("this is not a magic square. {stuck}"));
            stuck.or_else(|| Some(format!("this is not a magic square, because {}", first_reason()?)))
        }
        _ if design.recipe() == Some(MethodName::Knight) && design.order().is_multiple_of(3) => {
            Some("this is not a magic square, because the knight's move fails when 3 divides the order; try --method siamese".into())
        }
        _ => None,
    }
}

fn drawing(design: &BuiltSquare, upto: Option<u64>) -> Result<Drawing<'static>> {
    let n = design.order();
    let steps = Some(design)
        .filter(|_| n <= LARGEST_DRAWN)
        .and_then(BuiltSquare::steps);
    let steps = steps.with_context(|| {
        format!(
            "--format svg draws up to order {LARGEST_DRAWN}; try a smaller order, or another format"
        )
    })?;
    let (title, rules, start) = (
        format!("Order {n}, {}", steps.title()),
        steps.rules(),
        PartialSquare::new(steps),
    );
    if let BuiltSquare::DoublyEven(_) | BuiltSquare::Strachey(_) = design {
        // Their steps do not place the numbers in turn, so a stage is taken from the finished square.
        let picture =
            Picture::of(&start.at_step(u64::MAX)).up_to(upto.map_or(i64::MAX, |last| last as i64));
        let rules = rules
            .into_iter()
            .filter(|rule| rule.kind == crate::method::StepKind::Changed)
            .collect();
        return Ok(Drawing {
            title,
            picture,
            trail: Vec::new(),
            rules,
        });
    }
    let stage = start.at_step(upto.unwrap_or(u64::MAX));
    let picture = Picture::of(&stage);
    let drawn_apart = u64::from(picture.movement.is_some());
    let earlier = (1..=stage.step - drawn_apart).filter(|_| n <= LARGEST_WITH_A_TRAIL);
    Ok(Drawing {
        title,
        picture,
        trail: earlier
            .filter_map(|step| Picture::moving(&stage.at_step(step)).movement)
            .collect(),
        rules,
    })
}

pub(super) fn steps(design: &BuiltSquare, format: RecordFormat) -> Result<()> {
    let steps = design.steps().with_context(too_large_to_step)?;
    output::finish(write_steps(
        output::stdout()?,
        &*steps,
        format,
        progress_bar(steps.last_step()),
    ))?;
    if let BuiltSquare::Walk(walk) = design {
        walk.stuck().into_iter().for_each(complain);
    }
    Ok(())
}

pub(super) fn too_large_to_step() -> String {
    format!(
        "this method is stepped through up to order {LARGEST_STEPPED}; try a smaller order, or `generate`"
    )
}

/// Asks on standard error. A person gets another try; a script gets the error.
pub(super) fn ask_for_order(choice: Choice) -> Result<BuiltSquare> {
    let is_person = io::stdin().is_terminal();
    loop {
        let _ = write!(
            io::stderr(),
            "Order of the square (an odd number, such as 5): "
        );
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
        match choice.design(String::from_utf8_lossy(&answer).trim_start_matches('\u{feff}')) {
            Err(error) if is_person && length > 0 => complain(error),
            design => return design,
        }
    }
}

/// Takes the number of cells done. The bar appears once a run has proved long, and only when it
/// cannot get mixed up with the results. It is cleared when this is dropped.
fn progress_bar(total: u64) -> impl FnMut(u64) {
    let is_wanted = io::stderr().is_terminal() && !io::stdout().is_terminal();
    let (started, mut bar) = (Instant::now(), None);
    move |done| {
        if is_wanted && started.elapsed() > Duration::from_millis(500) {
            let new_bar = || {
                let style = ProgressStyle::with_template(
                    "{wide_bar} {percent}% of the numbers, {eta} to go",
                );
                ProgressBar::new(total).with_style(style.unwrap_or(ProgressStyle::default_bar()))
            };
            bar.get_or_insert_with(new_bar).set_position(done);
        }
    }
}
