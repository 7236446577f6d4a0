//! Where each part of a view goes. A panel that has no room gets an empty area.
//!
//! The sentence stands above the squares, and the other panels beside them. In a narrow window all
//! are in one column. Either way, panels share a column by their priorities and heights.

use ratatui::layout::{Constraint, Layout, Margin, Rect};

use super::theme::Theme;
use super::view::{Priority, View};
use super::widgets::{Geometry, Heights, Needs};
use crate::visualizer::app::ViewOptions;

/// The widths of the sidebar: the one that reads well, and the one that it shrinks to if that
/// gives the square a better look.
const SIDEBAR: u16 = 34;
const NARROW_SIDEBAR: u16 = 29;
const WIDEST_SIDEBAR: u16 = 60;
/// The least width for the sentence and the square.
const MAIN_COLUMN: u16 = 36;
/// The least height of a box that shows a move in a part of a square.
const PART_OF_A_SQUARE: u16 = 7;

#[derive(Default)]
pub(super) struct Arrangement {
    pub(super) sentence: Rect,
    pub(super) squares: Vec<(Rect, Geometry)>,
    pub(super) sidebar: Vec<Rect>,
    pub(super) below: Rect,
}

pub(super) fn arrange(area: Rect, view: &View, options: ViewOptions, theme: Theme) -> Arrangement {
    let planner = Planner {
        area,
        view,
        options,
        theme,
    };
    if view.squares.is_empty() {
        let height = view.sentence.height(area.width).min(area.height);
        return Arrangement {
            sentence: Rect { height, ..area },
            ..Arrangement::default()
        };
    }
    let is_sidebar_asked = view
        .sidebar
        .iter()
        .any(|panel| panel.priority == Priority::Asked);
    for count in (2..=view.squares.len()).rev() {
        let without_sidebar = (!is_sidebar_asked).then(|| planner.beside(count, 0));
        let shows_moves =
            |choice: &Arrangement| is_sidebar_asked || choice.squares[0].1.has_room_for_arrows();
        let mut choices = planner
            .with_sidebar(count)
            .filter(shows_moves)
            .into_iter()
            .chain(without_sidebar);
        if let Some(choice) = choices.find(|choice| view.needs_all_squares || choice.is_whole()) {
            return choice;
        }
    }
    planner.with_sidebar(1).unwrap_or_else(|| planner.stacked())
}

impl Arrangement {
    fn is_whole(&self) -> bool {
        self.squares.iter().all(|(_, geometry)| geometry.is_whole())
    }
}

struct Planner<'a> {
    area: Rect,
    view: &'a View<'a>,
    options: ViewOptions,
    theme: Theme,
}

impl Planner<'_> {
    /// All the squares of a view get the same needs, so that they look alike.
    fn needs(&self) -> Needs {
        let first = &self.view.squares[0];
        let pictures = || self.view.squares.iter().map(|square| &square.picture);
        Needs {
            order: first.picture.order,
            digits: pictures().map(|picture| picture.widest).fold(1, usize::max),
            sum_digits: pictures()
                .map(|picture| picture.sums.widest)
                .fold(1, usize::max),
            exits: pictures()
                .flat_map(|picture| picture.exits.clone())
                .collect(),
            has_labels: first.has_labels,
            must_have_sums: self.options.is_zoomed && self.view.can_zoom,
            theme: self.theme,
        }
    }

    /// `None` if the window is too narrow for a sidebar.
    fn with_sidebar(&self, count: usize) -> Option<Arrangement> {
        if self.view.sidebar.is_empty() {
            return Some(self.beside(count, 0));
        }
        let main_width = (self.needs().least_width() as u16 + 2).max(MAIN_COLUMN);
        let room = self.area.width.checked_sub(main_width)?;
        let widths = || self.view.sidebar.iter().map(|panel| panel.content.widths());
        let least = widths()
            .map(|widths| widths.least)
            .fold(NARROW_SIDEBAR, u16::max);
        let wanted = widths()
            .map(|widths| widths.wanted)
            .fold(NARROW_SIDEBAR, u16::max);
        if least > room {
            return None;
        }
        let narrow = if wanted <= room { wanted } else { least };
        let usual = narrow
            .max(SIDEBAR)
            .max((self.area.width / 10 * 3).min(WIDEST_SIDEBAR))
            .min(room);
        let [usual, narrow] = [usual, narrow].map(|width| self.beside(count, width));
        let quality = |choice: &Arrangement| choice.squares[0].1.quality();
        Some(if quality(&narrow) > quality(&usual) {
            narrow
        } else {
            usual
        })
    }

    /// The first `count` squares under the sentence, beside a sidebar of this width.
    fn beside(&self, count: usize, sidebar_width: u16) -> Arrangement {
        let columns = [Constraint::Fill(1), Constraint::Length(sidebar_width)];
        let [main, side] = Layout::horizontal(columns).areas(self.area);
        let sentence = allot(main.height, &self.main_panels(main))[0];
        let rest = Rect {
            y: main.y + sentence,
            height: main.height - sentence,
            ..main
        };
        let squares = self.squares(rest, count);
        let bottom = squares[0].0.bottom();
        let wanted_below = self
            .view
            .below
            .as_ref()
            .map_or(0, |below| below.height(main.width));
        Arrangement {
            sentence: Rect {
                height: sentence,
                ..main
            },
            squares,
            sidebar: column(side, &allot(side.height, &self.side_panels(sidebar_width))),
            below: Rect {
                y: bottom,
                height: wanted_below.min(main.bottom() - bottom),
                ..main
            },
        }
    }

    fn stacked(&self) -> Arrangement {
        let panels = [
            self.main_panels(self.area),
            self.side_panels(self.area.width),
        ]
        .concat();
        let mut heights = allot(self.area.height, &panels);
        heights[1] += self.area.height - heights.iter().sum::<u16>();
        let areas = column(self.area, &heights);
        let squares = self.squares(areas[1], 1);
        Arrangement {
            sentence: areas[0],
            squares,
            sidebar: areas[2..].into(),
            below: Rect::ZERO,
        }
    }

    /// The sentence and the square. The square is whole if that leaves a few lines for the sentence.
    fn main_panels(&self, area: Rect) -> Vec<(Priority, Heights)> {
        let sentences = self
            .view
            .other_sentences
            .iter()
            .chain([&self.view.sentence]);
        let sentence = sentences
            .map(|panel| panel.height(area.width))
            .fold(3, u16::max);
        let whole = self.needs().least_whole_height().saturating_add(2);
        let fits_whole = whole + usize::from(sentence.min(5)) <= area.height.into();
        let square = if fits_whole {
            whole as u16
        } else {
            PART_OF_A_SQUARE.min(area.height - 3)
        };
        vec![
            (Priority::Asked, Heights::between(3, sentence)),
            (Priority::Asked, Heights::between(square, square)),
        ]
    }

    fn side_panels(&self, width: u16) -> Vec<(Priority, Heights)> {
        self.view
            .sidebar
            .iter()
            .map(|panel| (panel.priority, panel.content.heights(width)))
            .collect()
    }

    fn squares(&self, area: Rect, count: usize) -> Vec<(Rect, Geometry)> {
        let width = area.width / count as u16;
        let inner = Rect { width, ..area }.inner(Margin::new(1, 1)).as_size();
        let picture = &self.view.squares[0].picture;
        let geometry = match self.options.looking_at {
            Some(cell) => Geometry::new(self.needs(), inner, cell, None),
            None => Geometry::new(self.needs(), inner, picture.focus, picture.partner),
        };
        // A box that is much taller than its square would be mostly blank.
        let snug = geometry.height() as u16 + 2;
        let is_too_tall = snug + 4 < area.height && !self.options.shows_overview;
        let height = if is_too_tall { snug } else { area.height };
        let boxes =
            Layout::horizontal(vec![Constraint::Fill(1); count]).split(Rect { height, ..area });
        boxes.iter().map(|&area| (area, geometry.clone())).collect()
    }
}

/// The height of each panel in a column that is `room` high.
fn allot(mut room: u16, panels: &[(Priority, Heights)]) -> Vec<u16> {
    let mut heights = vec![0; panels.len()];
    let mut by_priority: Vec<usize> = (0..panels.len()).collect();
    by_priority.sort_by_key(|&index| panels[index].0);
    let (first, later): (Vec<usize>, Vec<usize>) = by_priority
        .iter()
        .partition(|&&index| panels[index].0 <= Priority::Essential);

    // Gives a panel the height that `choose` picks, knowing the most that it can have.
    let mut offer = |index: usize, choose: fn(&Heights, u16) -> Option<u16>| {
        let most = heights[index] + room;
        if let Some(height) =
            choose(&panels[index].1, most).filter(|&height| height > heights[index])
        {
            (heights[index], room) = (height, most - height);
        }
    };
    let least = |heights: &Heights, most: u16| (heights.least <= most).then_some(heights.least);
    let wanted =
        |heights: &Heights, most: u16| (heights.least <= most).then(|| heights.wanted.min(most));
    let roomy = |heights: &Heights, most: u16| {
        heights
            .roomy
            .iter()
            .copied()
            .rfind(|&height| height <= most)
    };
    first.iter().for_each(|&index| offer(index, least));
    first
        .iter()
        .chain(&later)
        .for_each(|&index| offer(index, wanted));
    by_priority.iter().for_each(|&index| offer(index, roomy));
    heights
}

fn column(area: Rect, heights: &[u16]) -> Vec<Rect> {
    let mut y = area.y;
    let place = |&height: &u16| {
        y += height;
        Rect {
            y: y - height,
            height,
            ..area
        }
    };
    heights.iter().map(place).collect()
}
