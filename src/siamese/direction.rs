//! Moves between cells, and the words for them.

use std::fmt;

use crate::square::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

use Direction::{Down, Left, Right, Up};

impl Direction {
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
}

/// A move by some rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Offset {
    pub(crate) down: isize,
    pub(crate) right: isize,
}

impl Offset {
    /// The shortest move between two cells of a square whose edges wrap around.
    pub(crate) fn between(from: Cell, to: Cell, n: usize) -> Self {
        let shortest = |from: usize, to: usize| {
            let forward = (to + n - from) % n;
            forward as isize - if forward > n / 2 { n as isize } else { 0 }
        };
        Self { down: shortest(from.row, to.row), right: shortest(from.column, to.column) }
    }

    /// Where this move from `cell` ends, going in again at the opposite edge if it leaves.
    pub(crate) fn wrapping(self, cell: Cell, n: usize) -> Cell {
        let wrap = |at: usize, by: isize| (at as isize + by).rem_euclid(n as isize) as usize;
        Cell::new(wrap(cell.row, self.down), wrap(cell.column, self.right))
    }

    /// Where this move from `cell` ends, if that is inside the square.
    pub(crate) fn inside(self, cell: Cell, n: usize) -> Option<Cell> {
        let row = cell.row.checked_add_signed(self.down)?;
        let column = cell.column.checked_add_signed(self.right)?;
        (row < n && column < n).then_some(Cell::new(row, column))
    }

    /// Where this move from `cell` ends if it stops at the edges.
    pub(crate) fn clamping(self, cell: Cell, n: usize) -> Cell {
        let clamp = |at: usize, by: isize| at.saturating_add_signed(by).min(n - 1);
        Cell::new(clamp(cell.row, self.down), clamp(cell.column, self.right))
    }
}

/// "right", "up and right", "2 up and 1 right".
impl fmt::Display for Offset {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let is_short = self.down.abs() <= 1 && self.right.abs() <= 1;
        let part = |by: isize, back: Direction| {
            let word = if by < 0 { back.word() } else { back.opposite().word() };
            match by.abs() {
                0 => None,
                _ if is_short => Some(word.to_string()),
                distance => Some(format!("{distance} {word}")),
            }
        };
        let parts: Vec<String> =
            part(self.down, Up).into_iter().chain(part(self.right, Left)).collect();
        f.write_str(&parts.join(" and "))
    }
}
