//! Where each part of a view goes.
//!
//! First the window is cut into three `regions`: for the headline, the squares and the panels. Then
//! the `panels` share theirs, and the squares are fitted to theirs.

mod beside_source;
mod panels;
mod regions;

use ratatui::layout::{Constraint, Layout, Rect, Size};

use self::panels::PlacedPanel;
use super::view::{Circumstances, SumsPlace, View};
use super::widgets::boxes::{bottom_of, top_of};
use super::widgets::{Geometry, Needs, Panel};

/// Sums at the ends of the lines are not worth it if they leave fewer columns of a large square.
const FEWEST_COLUMNS_WITH_SUMS: usize = 3;

#[derive(Default)]
pub(super) struct Arrangement {
    pub(super) headline: Rect,
    /// The first squares of the view, as many as there is room for.
    pub(super) squares: Vec<PlacedSquare>,
    pub(super) panels: Vec<PlacedPanel>,
}

pub(super) struct PlacedSquare {
    pub(super) caption: Rect,
    pub(super) area: Rect,
    pub(super) geometry: Geometry,
}

impl Arrangement {
    pub(super) fn is_whole(&self) -> bool {
        self.squares.iter().all(|square| square.geometry.is_whole())
    }

    fn has_grid_lines(&self) -> bool {
        self.squares
            .iter()
            .all(|square| square.geometry.has_grid_lines())
    }
}

/// Several squares are shown together if they can be. The panels give way to that, unless the view
/// needs them.
pub(super) fn arrange(area: Rect, view: &View, now: Circumstances) -> Arrangement {
    if view.squares.is_empty() {
        return without_squares(area, view);
    }
    let mut planner = Planner {
        area,
        view,
        now,
        squares: view.squares.len(),
        panels: &view.panels,
    };
    if let Some(Panel::Source(_)) = view.panels.first() {
        return planner.beside_source();
    }
    while planner.squares > 1 {
        let with_panels = planner.arrangement();
        if with_panels.is_whole() && with_panels.has_grid_lines() {
            return with_panels;
        }
        if !view.needs_panels {
            let without_panels = Planner {
                panels: &[],
                ..planner
            }
            .arrangement();
            if without_panels.is_whole() || view.needs_all_squares {
                return without_panels;
            }
        }
        planner.squares -= 1;
    }
    planner.arrangement()
}

/// A panel, if there is one, stands above the headline and leaves it a third of the height.
fn without_squares(area: Rect, view: &View) -> Arrangement {
    let mut arrangement = Arrangement::default();
    let mut rest = area;
    if let Some(panel) = view.panels.first() {
        let height = panel.height(area.width).min(area.height - area.height / 3);
        let area = top_of(area, height);
        arrangement.panels.push(PlacedPanel { index: 0, area });
        rest = bottom_of(rest, rest.height - height);
    }
    arrangement.headline = top_of(rest, view.headline.height(area.width));
    arrangement
}

/// One try at a layout, with some of the view's squares and either all or none of its panels.
#[derive(Clone, Copy)]
struct Planner<'a> {
    area: Rect,
    view: &'a View<'a>,
    now: Circumstances,
    squares: usize,
    panels: &'a [Panel<'a>],
}

impl Planner<'_> {
    fn arrangement(self) -> Arrangement {
        let regions = self.regions();
        let mut panels = panels::place(regions.panels, self.panels);
        let is_sums = |placed: &PlacedPanel| matches!(self.panels[placed.index], Panel::Sums(_));

        let size = regions.squares.as_size();
        let mut geometry = self.geometry(size);
        let are_sums_shown = geometry.has_sums() || panels.iter().any(is_sums);
        // Two squares with their sums around them would be too much at once.
        if !are_sums_shown && self.squares == 1 {
            geometry = self.with_sums_if_free(size, geometry);
        }
        if geometry.has_sums() {
            panels.retain(|placed| !is_sums(placed));
        }
        Arrangement {
            headline: regions.headline,
            squares: self.side_by_side(regions.squares, &geometry),
            panels,
        }
    }

    /// All the squares of a view have the same needs, so that they look alike.
    fn needs(self) -> Needs {
        let first = &self.view.squares[0];
        let mut needs = Needs {
            order: first.picture.order,
            digits: 1,
            sum_digits: 1,
            exits: Vec::new(),
            labels: None,
            has_sums: false,
            theme: self.now.theme,
        };
        if first.has_labels {
            needs.labels = Some(self.view.counting.unwrap_or(self.now.counting()));
        }
        for square in &self.view.squares {
            needs.digits = needs.digits.max(square.picture.widest);
            needs.sum_digits = needs.sum_digits.max(square.picture.sums.widest);
            needs.exits.extend(&square.picture.exits);
        }
        needs
    }

    fn needs_with_sums(self) -> Needs {
        Needs {
            has_sums: true,
            ..self.needs()
        }
    }

    /// The geometry of each square, if together they have a region of this size.
    fn geometry(self, region: Size) -> Geometry {
        let plain = self.fitted(&self.needs(), region);
        if self.view.sums_place == SumsPlace::InTheirPanel {
            return plain;
        }
        let with_sums = self.fitted(&self.needs_with_sums(), region);
        // Of a square that is cut either way, the panel shows the sums better, if there is one.
        let is_the_only_place = !plain.is_whole()
            && self.panels.is_empty()
            && with_sums.columns_in_view().len() >= FEWEST_COLUMNS_WITH_SUMS;
        if with_sums.is_whole() || is_the_only_place {
            with_sums
        } else {
            plain
        }
    }

    /// The sums may stand at the ends of the lines, as long as the square looks no worse for it.
    fn with_sums_if_free(self, region: Size, plain: Geometry) -> Geometry {
        let with_sums = self.fitted(&self.needs_with_sums(), region);
        if with_sums.is_whole() && with_sums.looks_like(&plain) {
            with_sums
        } else {
            plain
        }
    }

    fn fitted(self, needs: &Needs, region: Size) -> Geometry {
        let count = self.squares as u16;
        // A space parts two squares.
        let width = region.width.saturating_sub(count - 1) / count;
        let height = region.height.saturating_sub(self.caption_height());
        let size = Size::new(width, height);
        let picture = &self.view.squares[0].picture;
        match self.now.looking_at {
            Some(cell) => Geometry::new(needs, size, cell, None),
            None => Geometry::new(needs, size, picture.focus, picture.partner),
        }
    }

    fn caption_height(self) -> u16 {
        if self.view.squares[0].caption.is_empty() {
            0
        } else {
            1
        }
    }

    /// Each caption stands just above its square, which is in the middle of the region.
    fn side_by_side(self, region: Rect, geometry: &Geometry) -> Vec<PlacedSquare> {
        let below_captions = region.height.saturating_sub(self.caption_height());
        let spare = below_captions.saturating_sub(geometry.height() as u16);
        let shares = vec![Constraint::Fill(1); self.squares];
        let mut placed = Vec::new();
        for &share in Layout::horizontal(shares).spacing(1).split(region).iter() {
            let mut caption = top_of(share, self.caption_height());
            if !self.now.shows_overview {
                caption.y += spare / 2;
            }
            placed.push(PlacedSquare {
                caption,
                area: bottom_of(share, below_captions),
                geometry: geometry.clone(),
            });
        }
        placed
    }
}
