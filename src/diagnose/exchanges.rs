//! A square of even order that was laid out rightly, and then had the wrong cells changed.
//!
//! Both methods for even orders fill the square in a plain way and then change some cells. If every
//! cell is either changed or unchanged, the two sets can be compared, and the cause is exact.

use super::{Cause, Part};
use crate::method::{DoublyEven, Strachey};
use crate::square::{Cell, Grid};
use crate::support::text::list;

const MOST_NAMED: usize = 4;

/// The cells that should have been changed and were not, and the reverse.
#[derive(Default)]
struct Errors {
    missing: Vec<Cell>,
    extra: Vec<Cell>,
}

impl Errors {
    /// `None` if some cell is neither changed nor unchanged, or if there is no error.
    fn among(
        rows: usize,
        columns: usize,
        is_changed: impl Fn(Cell) -> Option<bool>,
        should_be: impl Fn(Cell) -> bool,
    ) -> Option<Self> {
        let mut errors = Self::default();
        for cell in (0..rows).flat_map(|row| (0..columns).map(move |column| Cell::new(row, column)))
        {
            match (is_changed(cell)?, should_be(cell)) {
                (false, true) => errors.missing.push(cell),
                (true, false) => errors.extra.push(cell),
                _ => {}
            }
        }
        (!errors.missing.is_empty() || !errors.extra.is_empty()).then_some(errors)
    }

    /// `rows` cells make a whole column.
    fn cause(&self, noun: &str, rows: usize, advice: &str) -> Cause {
        let sentence = |label: &str, cells: &[Cell]| {
            let mut cells = cells.to_vec();
            cells.sort_by_key(|cell| cell.column);
            let name = |column: &[Cell]| match column.len() == rows {
                true => vec![format!("all of column {}", column[0].column + 1)],
                false => column.iter().map(|cell| format!("({cell})")).collect(),
            };
            let places: Vec<String> = cells
                .chunk_by(|a, b| a.column == b.column)
                .flat_map(name)
                .collect();
            (!places.is_empty()).then(|| {
                format!(
                    "{label} {noun}: {}. ",
                    list(places.iter().take(MOST_NAMED), places.len())
                )
            })
        };
        let errors: String = [
            sentence("Missing", &self.missing),
            sentence("Extra", &self.extra),
        ]
        .into_iter()
        .flatten()
        .collect();
        let text =
            format!("A program with the wrong {noun} prints exactly this square. {errors}{advice}");
        Cause {
            part: Part::Swap,
            is_exact: true,
            text,
            reproduction: None,
        }
    }
}

pub(super) fn wrong_changes(actual: &impl Grid) -> Option<Cause> {
    Strachey::new(actual.order()).map_or_else(
        || wrong_complements(actual),
        |strachey| wrong_exchanges(actual, strachey),
    )
}

/// The quarters may be any one magic square, since courses turn the Siamese method in different ways.
fn wrong_exchanges(actual: &impl Grid, strachey: Strachey) -> Option<Cause> {
    let (p, k, size) = (
        strachey.p(),
        strachey.k(),
        (strachey.p() * strachey.p()) as i64,
    );
    let base = |cell: Cell| {
        actual
            .at(Cell::new(cell.row % p, cell.column % p))
            .saturating_sub(1)
            .rem_euclid(size)
            + 1
    };
    let laid_out = |cell: Cell| base(cell) + strachey.quarter_of(cell) as i64 * size;
    let is_exchanged = |upper: Cell| {
        let lower = strachey.partner(upper);
        let holds = |one: Cell, other: Cell| {
            actual.at(upper) == laid_out(one) && actual.at(lower) == laid_out(other)
        };
        if holds(upper, lower) {
            Some(false)
        } else {
            holds(lower, upper).then_some(true)
        }
    };
    let errors = Errors::among(p, 2 * p, is_exchanged, |cell| strachey.is_exchanged(cell))?;
    let quarter = crate::square::Square::from_rows(
        (0..p).map(|row| Vec::from_iter((0..p).map(|column| base(Cell::new(row, column))))),
    )?;
    crate::check::Sums::of(&quarter).constant()?;

    let is_unshifted =
        errors.missing.contains(&Cell::new(k, k)) && errors.extra.contains(&Cell::new(k, 0));
    let has_one_more = errors
        .extra
        .iter()
        .filter(|cell| cell.column == 2 * p - k)
        .count()
        == p;
    let shift = format!(
        "In the middle row of a quarter, row {}, the exchanges must start one column further in.",
        k + 1
    );
    let right = format!(
        "On the right, exchange one column fewer than on the left: {} here, not {k}.",
        k - 1
    );
    let advice = match (is_unshifted, has_one_more) {
        (true, true) => format!(
            "The middle row is not shifted, and there is one right column too many. {shift} {right}"
        ),
        (true, false) => format!("The middle row is not shifted. {shift}"),
        (false, true) => format!("There is one right column too many. {right}"),
        (false, false) => format!(
            "In each upper row, exchange the first {k} and the last {} with the row {p} below. {shift}",
            k - 1
        ),
    };
    Some(errors.cause("exchanges", p, &advice))
}

fn wrong_complements(actual: &impl Grid) -> Option<Cause> {
    let n = actual.order();
    let is_complemented = |cell: Cell| {
        let counted = (cell.row * n + cell.column + 1) as i64;
        if actual.at(cell) == counted {
            Some(false)
        } else {
            (actual.at(cell) == (n * n) as i64 + 1 - counted).then_some(true)
        }
    };
    let errors = Errors::among(n, n, is_complemented, DoublyEven::is_on_the_pattern)?;
    // Plain counting shows no sign of the method.
    let has_changed_any = errors.missing.len() < n * n / 2 || !errors.extra.is_empty();
    let advice = "Write n * n + 1 - k for k on both diagonals of every 4 by 4 block: where row % 4 equals column % 4, or the two add up to 3.";
    has_changed_any.then(|| errors.cause("complements", n, advice))
}
