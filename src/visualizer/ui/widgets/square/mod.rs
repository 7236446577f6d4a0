//! The square itself: its cells, its labels, the sums at the ends of its lines, and the latest move.
//!
//! It is given a `Picture`, which says what each cell holds, and a `Geometry`, which says what
//! fits. It asks only for the cells in view, so a frame takes as long at any order.
//!
//! It is drawn in layers. Shade lies under the numbers, and frames and arrowheads stand on the walls
//! between them, so nothing that stands still ever covers a number.

mod axis;
mod canvas;
mod cells;
mod font;
mod frames;
mod geometry;
mod margins;
mod moves;
mod needs;
mod route;
mod walls;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

pub(crate) use self::geometry::Geometry;
pub(crate) use self::needs::Needs;

use self::axis::Track;
use self::canvas::Canvas;
use self::frames::Stroke;
use self::geometry::CellArea;
use crate::picture::{CellView, Picture, Role};
use crate::square::{Cell, Place};
use crate::visualizer::ui::theme::{FAINT, STRONG, Theme, role_style};

pub(crate) struct SquareWidget<'a> {
    pub(crate) picture: &'a Picture<'a>,
    pub(crate) geometry: &'a Geometry,
    /// The cell that the user has scrolled to.
    pub(crate) looking_at: Option<Cell>,
    /// How far the newest number has travelled, from 0 to 1. `None` once it has landed.
    pub(crate) progress: Option<f64>,
    pub(crate) theme: Theme,
}

impl Widget for SquareWidget<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        if self.geometry.rows.tracks.is_empty() || self.geometry.columns.tracks.is_empty() {
            if !area.is_empty() {
                buffer.set_stringn(
                    area.x,
                    area.y,
                    " No room for a cell",
                    area.width.into(),
                    FAINT,
                );
            }
            return;
        }
        let mut canvas = Canvas::new(buffer, area, self.geometry);
        walls::draw(&mut canvas);
        margins::draw_labels(&mut canvas, self.looking_at);
        margins::draw_sums(&mut canvas, &self.picture.sums);
        if let Some(movement) = self.picture.movement {
            moves::draw_lanes(&mut canvas, movement, self.picture);
            moves::draw_ghosts(&mut canvas, movement);
        }
        if let Some(framed) = self.picture.framed {
            frames::draw(&mut canvas, framed, Stroke::Solid, STRONG);
        }
        if let Some(movement) = self.picture.movement {
            moves::draw_blocker(&mut canvas, movement);
        }
        self.draw_cells(&mut canvas);
        if let Some(movement) = self.picture.movement {
            moves::draw_marks(&mut canvas, movement);
        }
        self.draw_traveller(&mut canvas);
    }
}

impl SquareWidget<'_> {
    fn draw_cells(&self, canvas: &mut Canvas) {
        let on_its_way = self.cell_not_yet_reached();
        for row in &self.geometry.rows.tracks {
            for column in &self.geometry.columns.tracks {
                let area = CellArea {
                    x: column.stretch,
                    y: row.stretch,
                };
                let Some(cell) = cell_at(row, column) else {
                    continue;
                };
                if on_its_way == Some(Place::of(cell)) {
                    continue;
                }
                let view = self.view_of(cell);
                let mut style = role_style(view.role);
                if self.looking_at == Some(cell) {
                    style = style.underlined();
                }
                cells::draw(canvas, area, view, style);
            }
        }
    }

    /// Where there are colours, they are enough to say which rule placed a number.
    fn view_of(&self, cell: Cell) -> CellView {
        let mut view = (self.picture.cell)(cell);
        if self.theme.has_colour && matches!(view.role, Role::Placed(_)) {
            view.mark = None;
        }
        view
    }

    /// The cell that the newest number is travelling to. It is left empty until then.
    fn cell_not_yet_reached(&self) -> Option<Place> {
        let movement = self.picture.movement?;
        route::position(self.geometry, movement, self.progress?)?;
        Some(movement.step.place)
    }

    fn draw_traveller(&self, canvas: &mut Canvas) {
        if let Some(progress) = self.progress
            && let Some(movement) = self.picture.movement
            && let Some(area) = route::position(self.geometry, movement, progress)
        {
            let view = CellView::new(movement.step.number, Role::Current(movement.step.kind));
            cells::draw(
                canvas,
                area.kept_within(canvas.bounds),
                view,
                role_style(view.role),
            );
        }
    }
}

/// `None` in the gap of a split view.
fn cell_at(row: &Track, column: &Track) -> Option<Cell> {
    Some(Cell::new(row.index?, column.index?))
}
