//! A frame on the walls of a cell. It is as thick as the strokes of the digits.

use ratatui::style::Style;

use super::canvas::Canvas;
use crate::square::Place;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stroke {
    Solid,
    /// For a place that is outside the square.
    Dashed,
}

/// The characters of a frame. A side repeats its characters in turn.
struct Pen {
    level: &'static [char],
    upright: &'static [char],
    /// Top left, top right, bottom left and bottom right.
    corners: [char; 4],
}

const THIN: Pen = Pen {
    level: &['━'],
    upright: &['┃'],
    corners: ['┏', '┓', '┗', '┛'],
};
const THIN_DASHED: Pen = Pen {
    level: &['╍'],
    upright: &['╏'],
    corners: ['╭', '╮', '╰', '╯'],
};
const THICK: Pen = Pen {
    level: &['▀'],
    upright: &['█'],
    corners: ['█', '█', '▀', '▀'],
};
const THICK_DASHED: Pen = Pen {
    level: &[' ', '▀'],
    upright: &['▀'],
    corners: ['▀', '▀', '▀', '▀'],
};

pub(super) fn draw(canvas: &mut Canvas, place: Place, stroke: Stroke, style: Style) {
    let geometry = canvas.geometry;
    let Some(area) = geometry.area_of(place) else {
        return;
    };
    let is_thick = geometry.has_large_digits() && !geometry.needs.theme.is_ascii;
    let pen = match stroke {
        Stroke::Solid if is_thick => THICK,
        Stroke::Solid => THIN,
        Stroke::Dashed if is_thick && area.y.size() > 1 => THICK_DASHED,
        Stroke::Dashed => THIN_DASHED,
    };
    let left = area.x.wall_before();
    let right = area.x.wall_after();
    for (count, y) in area.y.positions().enumerate() {
        let character = pen.upright[count % pen.upright.len()];
        canvas.put(left, y, character, style);
        canvas.put(right, y, character, style);
    }

    // Without grid lines, the rows above and below a cell hold numbers.
    let is_inside = place.inside(geometry.needs.order).is_some();
    if is_inside && !geometry.has_grid_lines() {
        return;
    }
    let top = area.y.wall_before();
    let bottom = area.y.wall_after();
    for (count, x) in area.x.positions().enumerate() {
        let character = pen.level[count % pen.level.len()];
        canvas.put(x, top, character, style);
        canvas.put(x, bottom, character, style);
    }
    let [top_left, top_right, bottom_left, bottom_right] = pen.corners;
    canvas.put(left, top, top_left, style);
    canvas.put(right, top, top_right, style);
    canvas.put(left, bottom, bottom_left, style);
    canvas.put(right, bottom, bottom_right, style);
}
