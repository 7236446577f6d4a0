//! Moves between cells, and the words for them.
//!
//! A [`Cell`] is always inside its square. A move may leave the square, so it ends at a [`Place`],
//! whose row and column may be negative or too large.

use std::fmt;

use super::Cell;

use Direction::{Down, Left, Right, Up};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Up, Down, Left, Right];

    pub(crate) fn offset(self) -> Offset {
        let (down, right) = self.pick([(-1, 0), (1, 0), (0, -1), (0, 1)]);
        Offset { down, right }
    }

    /// This direction's entry in a table for up, down, left and right.
    pub(crate) fn pick<T: Copy>(self, table: [T; 4]) -> T {
        table[self as usize]
    }

    pub(crate) fn opposite(self) -> Self {
        self.pick([Down, Up, Right, Left])
    }

    pub(crate) fn is_vertical(self) -> bool {
        matches!(self, Up | Down)
    }

    pub(crate) fn word(self) -> &'static str {
        self.pick(["up", "down", "left", "right"])
    }

    /// The edge that lies this way.
    pub(crate) fn edge(self) -> &'static str {
        self.pick(["top", "bottom", "left", "right"])
    }

    /// The last row or column this way.
    pub(crate) fn last_line(self) -> &'static str {
        self.pick(["top row", "bottom row", "left column", "right column"])
    }

    /// Where a place is that has left the square this way.
    pub(crate) fn beyond(self) -> &'static str {
        self.pick([
            "above the top row",
            "below the bottom row",
            "past the left edge",
            "past the right edge",
        ])
    }
}

/// A move by some rows and columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Offset {
    pub(crate) down: i64,
    pub(crate) right: i64,
}

impl Offset {
    /// The shortest move between two cells of a square whose edges wrap around.
    pub(crate) fn between(from: Cell, to: Cell, n: usize) -> Self {
        let shortest = |from: usize, to: usize| {
            let forward = (to + n - from) % n;
            forward as i64 - if forward > n / 2 { n as i64 } else { 0 }
        };
        Self {
            down: shortest(from.row, to.row),
            right: shortest(from.column, to.column),
        }
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self {
            down: self.down + other.down,
            right: self.right + other.right,
        }
    }

    pub(crate) fn times(self, factor: i64) -> Self {
        Self {
            down: self.down * factor,
            right: self.right * factor,
        }
    }

    /// The ways that this move goes, the vertical one first.
    pub(crate) fn directions(self) -> impl Iterator<Item = Direction> {
        let goes = move |way: &Direction| {
            way.pick([self.down < 0, self.down > 0, self.right < 0, self.right > 0])
        };
        Direction::ALL.into_iter().filter(goes)
    }

    /// The arrow that points most nearly this way.
    pub(crate) fn arrow(self) -> char {
        const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', '•', '→'], ['↙', '↓', '↘']];
        ARROWS[(self.down.signum() + 1) as usize][(self.right.signum() + 1) as usize]
    }
}

/// "right", "up and right", "2 up and 1 right".
impl fmt::Display for Offset {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let is_short = self.down.abs() <= 1 && self.right.abs() <= 1;
        let part = |way: Direction| {
            let distance = if way.is_vertical() {
                self.down.abs()
            } else {
                self.right.abs()
            };
            if is_short {
                way.word().to_string()
            } else {
                format!("{distance} {}", way.word())
            }
        };
        let parts: Vec<String> = self.directions().map(part).collect();
        f.write_str(&if parts.is_empty() {
            "nowhere".into()
        } else {
            parts.join(" and ")
        })
    }
}

/// A row and a column that may lie outside the square. Both count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub(crate) row: i64,
    pub(crate) column: i64,
}

impl Place {
    pub(crate) fn of(cell: Cell) -> Self {
        Self {
            row: cell.row as i64,
            column: cell.column as i64,
        }
    }

    pub(crate) fn moved(self, by: Offset) -> Self {
        Self {
            row: self.row + by.down,
            column: self.column + by.right,
        }
    }

    pub(crate) fn offset_to(self, other: Self) -> Offset {
        Offset {
            down: other.row - self.row,
            right: other.column - self.column,
        }
    }

    /// This place's cell, if it is inside a square of order `n`.
    pub(crate) fn inside(self, n: usize) -> Option<Cell> {
        let range = 0..n as i64;
        let is_inside = range.contains(&self.row) && range.contains(&self.column);
        is_inside.then_some(Cell::new(self.row as usize, self.column as usize))
    }

    /// The cell that this is when each edge is joined to the opposite one.
    pub(crate) fn wrapped(self, n: usize) -> Cell {
        let wrap = |index: i64| index.rem_euclid(n as i64) as usize;
        Cell::new(wrap(self.row), wrap(self.column))
    }

    pub(crate) fn nearest_cell(self, n: usize) -> Cell {
        let clamp = |index: i64| index.clamp(0, n as i64 - 1) as usize;
        Cell::new(clamp(self.row), clamp(self.column))
    }

    /// The edges that this place lies beyond: none, one, or two at a corner.
    pub(crate) fn edges_passed(self, n: usize) -> impl Iterator<Item = Direction> {
        Self::of(self.nearest_cell(n)).offset_to(self).directions()
    }
}
