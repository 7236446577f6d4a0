//! How large the grid's cells are, and which rows and columns have room.

use ratatui::layout::Size;

use super::faces::partner;
use super::window::window;
use crate::app::App;
use crate::app::scene::Scene;
use crate::text::digits;

/// The room that the ellipsis takes between the two parts of a split view.
pub(super) const GAP: usize = 2;

/// What a scene's grid needs besides its cells.
#[derive(Clone, Copy)]
pub(super) struct Needs {
    n: usize,
    /// The width of a number.
    pub(super) digits: usize,
    /// The width of the row labels.
    pub(super) label: usize,
    /// The width of a move that leaves the square. 0 if the scene has no such moves.
    pub(super) ghost: usize,
}

impl Needs {
    pub(super) fn of(scene: &Scene) -> Self {
        let n = scene.order();
        let number = scene
            .checked()
            .map_or(digits((n as u64).pow(2)), |checked| checked.report.census.widest());
        let is_walk = scene.construction().is_some();
        let ghost = match number {
            _ if !is_walk => 0,
            // A longer number gives way to its rule's glyph.
            7.. => 3,
            _ => number + 2,
        };
        // Only lines that are added up can be marked as wrong.
        Self { n, digits: number, label: digits(n as u64) + if is_walk { 0 } else { 1 }, ghost }
    }

    /// The room for labels and ghosts, across and down.
    pub(super) fn margins(self) -> (usize, usize) {
        (self.label + 1 + self.ghost, 1 + usize::from(self.ghost > 0))
    }

    /// The least width that shows a move: two cells and a gap.
    pub(super) fn least_width(self) -> usize {
        self.margins().0 + self.n.min(3) * (self.digits + 1) + 1 + GAP
    }

    /// The height that shows every row.
    pub(super) fn full_height(self) -> usize {
        self.margins().1 + self.n
    }
}

pub(super) struct Geometry {
    pub(super) needs: Needs,
    /// From one cell to the next, across and down.
    pub(super) pitch: (usize, usize),
    pub(super) is_boxed: bool,
    pub(super) rows: Vec<Option<usize>>,
    pub(super) columns: Vec<Option<usize>>,
}

impl Geometry {
    /// The roomiest cells with which the whole square fits. If none do, a window on it.
    pub(super) fn new(app: &App, size: Size) -> Self {
        let needs = Needs::of(&app.scene);
        let (n, d) = (needs.n, needs.digits);
        let width = usize::from(size.width).saturating_sub(needs.margins().0);
        let height = usize::from(size.height).saturating_sub(needs.margins().1);
        let boxed = [(d + 11, 6), (d + 7, 4), (d + 5, 2), (d + 4, 2), (d + 3, 2)]
            .map(|pitch| (pitch, true));
        let bare = [(d + 3, 2), (d + 2, 2), (d + 3, 1), (d + 2, 1), (d + 1, 1)]
            .map(|pitch| (pitch, false));
        let fits = |&((across, down), is_boxed): &((usize, usize), bool)| {
            let (extra_across, tall) =
                (usize::from(is_boxed || across == d + 1), n.saturating_mul(down));
            n.saturating_mul(across) <= width.saturating_sub(extra_across)
                && if is_boxed { tall < height } else { tall - (down - 1) <= height }
        };
        if let Some((pitch, is_boxed)) = boxed.into_iter().chain(bare).find(fits) {
            let all: Vec<_> = (0..n).map(Some).collect();
            return Self { needs, pitch, is_boxed, rows: all.clone(), columns: all };
        }

        let across = if width >= n.min(5) * (d + 2) { d + 2 } else { d + 1 };
        let width = width.saturating_sub(usize::from(across == d + 1));
        let focus = app.focus();
        let also = partner(&app.scene).filter(|_| app.looking_at.is_none());
        let (other_row, other_column) = (also.map(|cell| cell.row), also.map(|cell| cell.column));
        let mut columns = window(n, width / across, focus.column, other_column);
        // The gap is narrower than a cell, so a split view may have room for one more slot.
        let wider = window(n, width.saturating_sub(GAP) / across + 1, focus.column, other_column);
        if wider.contains(&None) && (!columns.contains(&other_column) || columns.contains(&None)) {
            columns = wider;
        }
        Self {
            needs,
            pitch: (across, 1),
            is_boxed: false,
            rows: window(n, height, focus.row, other_row),
            columns,
        }
    }

    pub(super) fn is_whole(&self) -> bool {
        self.rows.len() == self.needs.n && self.columns.iter().flatten().count() == self.needs.n
    }

    /// Whether a single place parts each number from the next.
    pub(super) fn is_tight(&self) -> bool {
        self.pitch.0 == self.needs.digits + 1
    }

    /// How far from the left the column in `slot` starts.
    pub(super) fn left_of(&self, slot: usize) -> usize {
        self.columns[..slot]
            .iter()
            .map(|column| if column.is_some() { self.pitch.0 } else { GAP })
            .sum()
    }

    /// The room that the cells take, without the margins.
    pub(super) fn size(&self) -> (usize, usize) {
        let (across, down) = (self.left_of(self.columns.len()), self.rows.len() * self.pitch.1);
        match self.is_boxed {
            true => (across + 1, down + 1),
            // Tight cells share the places of their marks, so the last one needs another.
            false => {
                (across + usize::from(self.is_tight()), (down + 1).saturating_sub(self.pitch.1))
            }
        }
    }
}
