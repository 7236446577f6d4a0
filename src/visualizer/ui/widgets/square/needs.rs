//! What a square needs room for, and how much that is in each of its looks.

use super::axis::Outside;
use super::font::Font;
use crate::square::Direction;
use crate::visualizer::ui::counting::Counting;
use crate::visualizer::ui::theme::Theme;

/// A ghost whose number has more digits is drawn narrow and empty.
const MOST_DIGITS_IN_A_GHOST: usize = 6;
/// The room of the narrowest ghost: two characters and a wall.
const NARROWEST_GHOST: i32 = 3;
/// That, and a space on each side of the two characters.
const NARROWEST_LINED_GHOST: i32 = 5;
/// A space and a tick after a sum.
pub(super) const MARK_WIDTH: i32 = 2;

/// How the cells are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    /// Large digits between grid lines.
    Large(Font),
    /// Ordinary digits between grid lines.
    Lined,
    /// No lines but the square's edge. Each number has so many spaces beside it.
    Bare { padding: i32 },
}

impl Look {
    /// From the best down.
    pub(super) fn all(theme: Theme) -> Vec<Self> {
        let mut looks: Vec<Self> = Font::all(theme).into_iter().map(Self::Large).collect();
        looks.push(Self::Lined);
        for padding in [2, 1, 0] {
            looks.push(Self::Bare { padding });
        }
        looks
    }

    pub(super) fn has_grid_lines(self) -> bool {
        !matches!(self, Self::Bare { .. })
    }

    /// The height of what parts two rows. Two columns are always parted, if only by a space.
    pub(super) fn wall_height(self) -> i32 {
        if self.has_grid_lines() { 1 } else { 0 }
    }

    pub(super) fn least_cell_height(self) -> i32 {
        match self {
            Self::Large(font) => font.height(),
            Self::Lined | Self::Bare { .. } => 1,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Needs {
    pub(crate) order: usize,
    /// How many characters the longest number has, and the longest sum.
    pub(crate) digits: usize,
    pub(crate) sum_digits: usize,
    /// The edges that moves leave by. There are none if the square has no moves.
    pub(crate) exits: Vec<Direction>,
    /// `None` if the rows and columns have no labels.
    pub(crate) labels: Option<Counting>,
    /// Whether the sums stand at the ends of the lines.
    pub(crate) has_sums: bool,
    pub(crate) theme: Theme,
}

impl Needs {
    fn label_width(&self) -> i32 {
        match self.labels {
            Some(counting) => counting.widest_label(self.order) as i32,
            None => 0,
        }
    }

    /// A cell is as wide as its number, or as the label or the sum of its column if that is wider.
    pub(super) fn least_cell_width(&self, look: Look) -> i32 {
        let for_the_number = match look {
            Look::Large(font) => font.width(self.digits) + font.padding(),
            Look::Lined => self.digits as i32 + 2,
            Look::Bare { padding } => self.digits as i32 + padding,
        };
        let for_the_sum = if self.has_sums { self.sum_digits } else { 0 };
        for_the_number
            .max(self.label_width())
            .max(for_the_sum as i32)
    }

    /// So much `room` at each of two opposite edges, if moves leave by it.
    pub(super) fn at_exits(&self, first_edge: Direction, room: i32) -> Outside {
        let mut outside = Outside::default();
        if self.exits.contains(&first_edge) {
            outside.before = room;
        }
        if self.exits.contains(&first_edge.opposite()) {
            outside.after = room;
        }
        outside
    }

    /// The least room for a ghost beside the square. It hides the label of its row, all of it.
    pub(super) fn least_ghost_width(&self, look: Look) -> i32 {
        let mut width = NARROWEST_GHOST;
        if look.has_grid_lines() && self.digits <= MOST_DIGITS_IN_A_GHOST {
            width = (self.digits as i32 + 1).max(NARROWEST_LINED_GHOST);
        }
        if self.exits.contains(&Direction::Left) {
            width = width.max(self.label_width() + 1);
        }
        width
    }

    /// The room to the left and the right of the square. The labels share theirs with the ghosts.
    pub(super) fn side_margins(&self, ghosts: Outside) -> Outside {
        let mut margins = ghosts;
        if self.labels.is_some() {
            margins.before = margins.before.max(self.label_width() + 1);
        }
        if self.has_sums {
            // One diagonal's sum stands at the bottom left.
            let sum = self.sum_digits as i32 + MARK_WIDTH + 1;
            margins.before = margins.before.max(sum);
            margins.after += sum;
        }
        margins
    }

    /// The room above and below the square, for cells of this width.
    pub(super) fn end_margins(&self, ghosts: Outside, cell_width: i32) -> Outside {
        let mut margins = ghosts;
        if self.labels.is_some() {
            margins.before = margins.before.max(1);
        }
        if self.has_sums {
            margins.after += if self.has_marks_beside_sums(cell_width) {
                1
            } else {
                2
            };
        }
        margins
    }

    /// Under a narrow column, the mark goes below the sum, or "70 × 75" would read as a product.
    pub(super) fn has_marks_beside_sums(&self, cell_width: i32) -> bool {
        self.sum_digits as i32 + MARK_WIDTH < cell_width
    }

    /// The least width that shows a move: two cells, the gap of a split view, and their walls.
    pub(crate) fn least_width(&self) -> u16 {
        let look = Look::Bare { padding: 1 };
        let ghosts = self.at_exits(Direction::Left, self.least_ghost_width(look));
        (self.side_margins(ghosts).total() + 2 * self.least_cell_width(look) + 5) as u16
    }

    /// The least height that shows every row, and both edges.
    pub(crate) fn least_whole_height(&self) -> usize {
        let margins = self.end_margins(self.at_exits(Direction::Up, 1), 0);
        margins.total() as usize + self.order + 2
    }
}
