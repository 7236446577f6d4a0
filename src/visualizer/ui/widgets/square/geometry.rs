//! How large a square's cells are, and which rows and columns have room.
//!
//! Every cell has a wall on its left and one above it, which are drawn if the square is boxed. The
//! *pitch* is the distance from one wall to the next. Looks are tried from the best down, and the
//! first that fits is taken. If none does, a window on the square is shown.

use ratatui::layout::Size;

use super::font::Font;
use crate::square::{Cell, Direction};
use crate::support::text::digits;
use crate::visualizer::ui::theme::Theme;
use crate::visualizer::ui::widgets::window::window;

/// The room that the ellipsis takes between the two parts of a split view.
const GAP: usize = 3;
/// A wall with a space on each side, so that an arrow on it touches no number.
const AIRY: usize = 3;
/// That, and room for a mark and a space beside the number.
const MARKED: usize = 5;
/// An arrow's head outside the edge, and the space after it.
pub(super) const HEAD: usize = 2;
/// `( 9 )` is so much wider than its number.
pub(super) const PARENTHESES: usize = 4;
/// A ghost with more digits would take the room of a whole column, and is left out.
const LONGEST_GHOST: usize = 6;
/// In a lower panel, sums at the ends of the lines would crowd the square even where they fit.
const ROOM_FOR_SUMS: u16 = 20;

/// What a square's picture needs room for.
#[derive(Clone, Debug)]
pub(crate) struct Needs {
    pub(crate) order: usize,
    pub(crate) digits: usize,
    pub(crate) sum_digits: usize,
    /// The edges that moves leave by. There are none if the square has no moves.
    pub(crate) exits: Vec<Direction>,
    pub(crate) has_labels: bool,
    /// Whether sums at the ends of the lines matter more than large cells.
    pub(crate) must_have_sums: bool,
    pub(crate) theme: Theme,
}

/// What stands around the cells, from the least up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Trimmings {
    Labels,
    Ghosts,
    Sums,
}

/// How the cells are drawn.
#[derive(Clone, Copy, Debug)]
enum Look {
    Large(Font),
    Boxed,
    /// No walls are drawn, and `gap` spaces part the numbers.
    Bare {
        gap: usize,
    },
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Margins {
    pub(super) left: usize,
    pub(super) right: usize,
    pub(super) top: usize,
    pub(super) bottom: usize,
    /// How much of the left or right margin is for a ghost.
    pub(super) ghost: usize,
    pub(super) has_sums: bool,
}

impl Needs {
    /// `r12`.
    pub(super) fn label_width(&self) -> usize {
        if self.has_labels {
            1 + digits(self.order as u64)
        } else {
            0
        }
    }

    /// The width of a number, or of the label or sum in its column if that is wider.
    fn text_width(&self, has_sums: bool) -> usize {
        let sum = if has_sums { self.sum_digits } else { 0 };
        // A label or a sum may reach into the spaces beside the number.
        self.digits
            .max(self.label_width())
            .max(sum.saturating_sub(1))
    }

    /// The least width that shows a move: two cells and a gap.
    pub(crate) fn least_width(&self) -> usize {
        self.margins(Trimmings::Labels).left
            + self.order.min(2) * (self.text_width(false) + AIRY)
            + 1
            + GAP
    }

    pub(crate) fn least_whole_height(&self) -> usize {
        let margins = self.margins(Trimmings::Labels);
        margins.top + self.order + margins.bottom
    }

    fn margins(&self, trimmings: Trimmings) -> Margins {
        let has_sums = trimmings == Trimmings::Sums;
        let ghost = match trimmings {
            _ if self.exits.is_empty() || self.digits > LONGEST_GHOST => 0,
            Trimmings::Labels => 0,
            Trimmings::Ghosts => HEAD + self.digits,
            // Beside sums, a ghost needs its parentheses.
            Trimmings::Sums => HEAD + self.digits + PARENTHESES,
        };
        let room_at =
            |edge: Direction, room: usize| if self.exits.contains(&edge) { room } else { 0 };
        let has_moves = usize::from(!self.exits.is_empty() && trimmings > Trimmings::Labels);
        let label = if self.has_labels {
            self.label_width() + 1 + has_moves
        } else {
            0
        };
        let sum = if has_sums { self.sum_digits + 3 } else { 0 };
        Margins {
            left: (label + room_at(Direction::Left, ghost)).max(sum),
            right: room_at(Direction::Right, ghost) + sum,
            top: usize::from(self.has_labels) + room_at(Direction::Up, 1),
            bottom: room_at(Direction::Down, 1) + usize::from(has_sums),
            ghost,
            has_sums,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Geometry {
    pub(super) needs: Needs,
    pub(super) margins: Margins,
    pub(super) font: Option<Font>,
    pub(super) is_boxed: bool,
    /// The width that numbers are aligned in.
    pub(super) text_width: usize,
    pub(super) across: usize,
    pub(super) down: usize,
    /// The rows and columns in view. `None` is the gap in a split view.
    pub(crate) rows: Vec<Option<usize>>,
    pub(crate) columns: Vec<Option<usize>>,
}

impl Geometry {
    /// If only a part fits, it is the part around `focus`, split if need be to show `partner` too.
    pub(crate) fn new(needs: Needs, size: Size, focus: Cell, partner: Option<Cell>) -> Self {
        let bare = [AIRY, 2, 1].map(|gap| Look::Bare { gap });
        let looks: Vec<Look> = Font::all(needs.theme.is_ascii)
            .map(Look::Large)
            .chain([Look::Boxed])
            .chain(bare)
            .collect();
        let fit = |look: Look, trimmings: Trimmings| Self::whole(&needs, size, look, trimmings);
        let with_sums = || looks.iter().find_map(|&look| fit(look, Trimmings::Sums));
        let best = || {
            let sums = (size.height >= ROOM_FOR_SUMS).then_some(Trimmings::Sums);
            let choices = || {
                sums.into_iter()
                    .chain([Trimmings::Ghosts, Trimmings::Labels])
            };
            looks
                .iter()
                .find_map(|&look| choices().find_map(|trimmings| fit(look, trimmings)))
        };
        let whole = if needs.must_have_sums {
            with_sums().or_else(best)
        } else {
            best()
        };
        whole.unwrap_or_else(|| Self::part(needs, size, focus, partner))
    }

    /// The whole square with this look, as large as it goes. `None` if it does not fit.
    fn whole(needs: &Needs, size: Size, look: Look, trimmings: Trimmings) -> Option<Self> {
        let (n, margins) = (needs.order, needs.margins(trimmings));
        let width = usize::from(size.width).checked_sub(margins.left + margins.right + 1)?;
        let height = usize::from(size.height).checked_sub(margins.top + margins.bottom)?;
        let (most_across, most_down) = (width / n, height.saturating_sub(1) / n);

        let (font, is_boxed) = match look {
            Look::Large(font) => (Some(font), true),
            Look::Boxed => (None, true),
            Look::Bare { .. } => (None, false),
        };
        let small_width = needs.text_width(margins.has_sums);
        let text_width = font.map_or(small_width, |font| font.width(needs.digits));
        let (across, down) = match look {
            Look::Bare { gap } => {
                let gap = gap.max(if margins.has_sums { 2 } else { 1 });
                (
                    text_width + gap,
                    if gap > 1 && most_down >= 2 { 2 } else { 1 },
                )
            }
            Look::Large(_) | Look::Boxed => {
                let least_down = font.map_or(1, Font::height) + 1;
                // A character is about twice as high as it is wide.
                let down = most_down.min(most_across * 2 / 3).max(least_down);
                let least_across = text_width.max(small_width) + AIRY;
                (
                    most_across
                        .min((3 * down).max(text_width + MARKED))
                        .max(least_across),
                    down,
                )
            }
        };
        let fits = across <= most_across
            && if down == 1 {
                n <= height
            } else {
                down <= most_down
            };
        let all = || (0..n).map(Some).collect();
        fits.then(|| Self {
            needs: needs.clone(),
            margins,
            font,
            is_boxed,
            text_width,
            across,
            down,
            rows: all(),
            columns: all(),
        })
    }

    fn part(needs: Needs, size: Size, focus: Cell, partner: Option<Cell>) -> Self {
        let n = needs.order;
        let room_with = |trimmings: Trimmings| {
            let margins = needs.margins(trimmings);
            usize::from(size.width).saturating_sub(margins.left + margins.right + 1)
        };
        let leaves_two_columns = |&trimmings: &Trimmings| {
            room_with(trimmings)
                >= 2 * (needs.text_width(trimmings == Trimmings::Sums) + AIRY) + GAP
        };
        let wanted = [
            needs.must_have_sums.then_some(Trimmings::Sums),
            Some(Trimmings::Ghosts),
        ];
        let trimmings = wanted
            .into_iter()
            .flatten()
            .find(leaves_two_columns)
            .unwrap_or(Trimmings::Labels);
        let (margins, width) = (needs.margins(trimmings), room_with(trimmings));
        let height = usize::from(size.height).saturating_sub(margins.top + margins.bottom);

        let text_width = needs.text_width(margins.has_sums);
        let has_room_for_arrows = !needs.exits.is_empty() && leaves_two_columns(&trimmings);
        let across = text_width + if has_room_for_arrows { AIRY } else { 2 };
        let (other_row, other_column) = (
            partner.map(|cell| cell.row),
            partner.map(|cell| cell.column),
        );
        let mut columns = window(n, width / across, focus.column, other_column);
        // The gap is narrower than a cell, so a split view may have room for one more slot.
        let wider = window(
            n,
            width.saturating_sub(GAP) / across + 1,
            focus.column,
            other_column,
        );
        if wider.contains(&None) && (!columns.contains(&other_column) || columns.contains(&None)) {
            columns = wider;
        }
        let rows = window(n, height, focus.row, other_row);
        Self {
            needs,
            margins,
            font: None,
            is_boxed: false,
            text_width,
            across,
            down: 1,
            rows,
            columns,
        }
    }

    pub(crate) fn is_whole(&self) -> bool {
        let n = self.needs.order;
        self.rows.iter().flatten().count() == n && self.columns.iter().flatten().count() == n
    }

    pub(crate) fn has_room_for_arrows(&self) -> bool {
        self.across >= self.text_width + AIRY
    }

    /// The greater, the better the square looks.
    pub(crate) fn quality(&self) -> impl Ord + use<> {
        let has_room_for_arrows = self.has_room_for_arrows();
        let (has_ghost, has_sums) = (self.margins.ghost > 0, self.margins.has_sums);
        (
            self.is_whole(),
            self.font.map(Font::height),
            self.is_boxed,
            has_room_for_arrows,
            has_ghost,
            has_sums && self.font.is_some(),
        )
    }

    /// How far the wall on the left of a slot is from the first wall.
    pub(super) fn wall_x(&self, slot: usize) -> usize {
        let gaps = self.columns[..slot]
            .iter()
            .filter(|column| column.is_none())
            .count();
        (slot - gaps) * self.across + gaps * GAP
    }

    /// The room that the cells and their walls take. At a pitch of 1 there are no walls across.
    pub(super) fn grid_size(&self) -> (usize, usize) {
        let last_wall = usize::from(self.down > 1);
        (
            self.wall_x(self.columns.len()) + 1,
            self.rows.len() * self.down + last_wall,
        )
    }

    pub(crate) fn height(&self) -> usize {
        self.margins.top + self.grid_size().1 + self.margins.bottom
    }
}
