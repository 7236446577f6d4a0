//! From an order and the options that choose a method to the square that they describe.

use anyhow::{Context, Result, anyhow, ensure};

use super::args::WalkChanges;
use crate::method::{BuiltSquare, MethodName, NO_ORDER_2};
use crate::square::{Cell, Direction, Offset, OrderError, parse_any_order};

const LARGEST_CHANGED_WALK: usize = 1001;

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) recipe: MethodName,
    pub(super) changes: WalkChanges,
}

impl Choice {
    /// `order` is as it was typed.
    pub(super) fn design(self, order: &str) -> Result<BuiltSquare> {
        let (n, recipe, changes) = (parse_any_order(order)?, self.recipe, self.changes);
        if changes == WalkChanges::default() {
            return recipe.at(n).ok_or_else(|| match recipe {
                MethodName::DoublyEven | MethodName::Strachey | MethodName::Auto if n == 2 => {
                    anyhow!("{NO_ORDER_2} Try 3 or 4.")
                }
                MethodName::DoublyEven | MethodName::Strachey => {
                    anyhow!(
                        "--method {} builds only {}; for order {n}, use --method auto",
                        recipe.name(),
                        recipe.orders()
                    )
                }
                _ => anyhow!(
                    "{}; every even order but 2 can be built with --method auto",
                    OrderError::Even(n as i64)
                ),
            });
        }
        let mut rules = recipe.walk(n).with_context(|| {
            format!("--start, --step and --break change a walk, and the {} method is none; leave out --method", recipe.resolved(n).title())
        })?;
        ensure!(
            n <= LARGEST_CHANGED_WALK,
            "--start, --step and --break work up to order {LARGEST_CHANGED_WALK}; try a smaller one"
        );
        rules.recipe = None;
        rules.start = changes.start.unwrap_or(rules.start);
        rules.step = changes.step.unwrap_or(rules.step);
        rules.when_blocked = changes.when_blocked.unwrap_or(rules.when_blocked);
        ensure!(
            rules.start.row.max(rules.start.column) < n,
            "--start is {}, which is outside the square; each must be from 1 to {n}",
            rules.start
        );
        Ok(BuiltSquare::of_walk(rules))
    }
}

/// `2,3`, counting from 1.
pub(super) fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let index = |text: &str| {
        text.trim()
            .parse::<u32>()
            .ok()?
            .checked_sub(1)
            .map(|index| index as usize)
    };
    let cell = || {
        text.split_once(',')
            .and_then(|(row, column)| Some(Cell::new(index(row)?, index(column)?)))
    };
    cell().ok_or("write the row and the column, counting from 1, as in 1,3")
}

/// `down`, `up,right` or `2up,right`.
pub(super) fn parse_move(text: &str) -> Result<Offset, &'static str> {
    let part = |part: &str| {
        let part = part.trim().to_lowercase();
        let (direction, distance) = Direction::ALL
            .into_iter()
            .find_map(|way| Some((way, part.strip_suffix(way.word())?.trim())))?;
        Some(direction.offset().times(if distance.is_empty() {
            1
        } else {
            distance.parse::<u16>().ok()?.into()
        }))
    };
    let sum = text
        .split(',')
        .try_fold(Offset::default(), |sum, text| Some(sum.plus(part(text)?)));
    sum.ok_or("write a move from up, down, left and right, as in down, or up,right, or 2up,right")
}
