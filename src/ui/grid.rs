//! The square itself, with its labels and the ghost of a move that leaves it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use super::faces::{Face, face};
use super::geometry::Geometry;
use super::theme::{self, CROSS, FAINT, STRONG, WRONG};
use crate::app::App;
use crate::app::scene::Scene;
use crate::siamese::{Direction, Method, Rule};
use crate::square::{Cell, Line};

/// Places are counted from the top left of the cells, so the margins have negative ones.
struct Painter<'a> {
    buffer: &'a mut Buffer,
    area: Rect,
    origin: (isize, isize),
    geometry: &'a Geometry,
}

pub(super) fn draw(buffer: &mut Buffer, area: Rect, app: &App, geometry: &Geometry) {
    let method = app.scene.construction().map(|construction| construction.square.method);
    let leaves_by = |edge: Direction| {
        method.is_some_and(|method| [method.outward(), method.sideways()].contains(&edge))
    };
    let (needs, (width, height)) = (geometry.needs, geometry.size());
    let left = needs.label + 1 + if leaves_by(Direction::Left) { needs.ghost } else { 0 };
    let top = 1 + usize::from(leaves_by(Direction::Up));
    let spare = |room: u16, used: usize| usize::from(room).saturating_sub(used) / 2;
    let x = usize::from(area.x) + spare(area.width, width + needs.margins().0) + left;
    let y = usize::from(area.y) + spare(area.height, height + needs.margins().1) + top;

    let mut painter = Painter { buffer, area, origin: (x as isize, y as isize), geometry };
    if geometry.is_boxed {
        painter.boxes();
    }
    painter.labels(app, -(left as isize), -(top as isize));
    painter.cells(app);
    if let Some(method) = method {
        painter.ghost(&app.scene, method);
    }
}

impl Painter<'_> {
    /// Text is drawn whole or not at all.
    fn put(&mut self, x: isize, y: isize, text: &str, style: Style) {
        let (x, y, area) = (self.origin.0 + x, self.origin.1 + y, self.area);
        let end = x + text.chars().count() as isize;
        if x >= area.left() as isize
            && end <= area.right() as isize
            && (area.top() as isize..area.bottom() as isize).contains(&y)
        {
            self.buffer.set_string(x as u16, y as u16, text, Style::reset().patch(style));
        }
    }

    /// Where the numbers in a column's slot end.
    fn number_end(&self, slot: usize) -> isize {
        let (pitch, digits) = (self.geometry.pitch.0, self.geometry.needs.digits);
        let walls = usize::from(self.geometry.is_boxed);
        (self.geometry.left_of(slot) + walls + (pitch - walls - digits).div_ceil(2) + digits)
            as isize
    }

    fn line_of(&self, slot: usize) -> isize {
        let pitch = self.geometry.pitch.1;
        (slot * pitch + if self.geometry.is_boxed { pitch / 2 } else { 0 }) as isize
    }

    fn boxes(&mut self) {
        let ((across, down), (_, height)) = (self.geometry.pitch, self.geometry.size());
        for y in 0..height {
            let [first, fill, joint, last] = match y {
                0 => ["┌", "─", "┬", "┐"],
                _ if y + 1 == height => ["└", "─", "┴", "┘"],
                _ if y % down == 0 => ["├", "─", "┼", "┤"],
                _ => ["│", " ", "│", "│"],
            };
            let middle = vec![fill.repeat(across - 1); self.geometry.columns.len()].join(joint);
            self.put(0, y as isize, &format!("{first}{middle}{last}"), FAINT);
        }
    }

    fn labels(&mut self, app: &App, left: isize, top: isize) {
        let scene = &app.scene;
        let report = scene.report();
        let label = |index: usize, line: Line| match app.looking_at {
            _ if report.is_some_and(|report| report.is_wrong(line)) => {
                (format!("{CROSS}{}", index + 1), WRONG.bold())
            }
            Some(cell) if line.contains(cell, scene.order()) => ((index + 1).to_string(), STRONG),
            _ => ((index + 1).to_string(), FAINT),
        };
        for (slot, row) in self.geometry.rows.iter().enumerate() {
            let (text, style) = row.map_or(("┊".into(), FAINT), |row| label(row, Line::Row(row)));
            self.put(
                left,
                self.line_of(slot),
                &format!("{text:>0$}", self.geometry.needs.label),
                style,
            );
        }
        for (slot, column) in self.geometry.columns.iter().enumerate() {
            match column.map(|column| label(column, Line::Column(column))) {
                Some((text, style)) => self.put(
                    self.number_end(slot) - text.chars().count() as isize,
                    top,
                    &text,
                    style,
                ),
                None => self.put(self.geometry.left_of(slot) as isize + 1, top, "…", FAINT),
            }
        }
    }

    fn cells(&mut self, app: &App) {
        let geometry = self.geometry;
        for (row_slot, row) in geometry.rows.iter().enumerate() {
            for (column_slot, column) in geometry.columns.iter().enumerate() {
                let (end, y) = (self.number_end(column_slot), self.line_of(row_slot));
                let start =
                    (geometry.left_of(column_slot) + usize::from(geometry.is_boxed)) as isize;
                match (*row, *column) {
                    (Some(row), Some(column)) => {
                        let mut face = face(&app.scene, Cell::new(row, column));
                        if face.text.is_empty() && !geometry.is_boxed {
                            face = Face::new('·', FAINT);
                        }
                        if app.looking_at == Some(Cell::new(row, column)) {
                            face.style = face.style.underlined();
                        }
                        if geometry.is_boxed && face.style.has_modifier(Modifier::REVERSED) {
                            self.fill(start, y, face.style);
                        }
                        self.face(&face, start, end, y);
                    }
                    (None, Some(_)) => self.put(end - 1, y, "┊", FAINT),
                    (_, None) => self.put(start + 1, y, "…", FAINT),
                }
            }
        }
    }

    /// Lights a whole box, which can be seen from the back of a room.
    fn fill(&mut self, start: isize, middle: isize, style: Style) {
        let (across, reach) = (self.geometry.pitch.0, self.geometry.pitch.1 as isize / 2 - 1);
        for y in middle - reach..=middle + reach {
            self.put(start, y, &" ".repeat(across - 1), style);
        }
    }

    /// Draws the face with its number ending at `end`, and its glyph if that is right of `start`.
    fn face(&mut self, face: &Face, start: isize, end: isize, y: isize) {
        let text: String =
            face.left.into_iter().chain(face.text.chars()).chain(face.right).collect();
        let x = end + isize::from(face.right.is_some()) - text.chars().count() as isize;
        // In tight cells the first place is all that parts a number from its neighbour.
        let is_tight = self.geometry.is_tight();
        if let Some(glyph) = face.glyph.filter(|_| x > start + isize::from(is_tight)) {
            self.put(x - 1, y, &glyph.to_string(), face.style);
        }
        self.put(x, y, &text, face.style);
    }

    /// The number just outside the edge, where it tried to go.
    fn ghost(&mut self, scene: &Scene, method: Method) -> Option<()> {
        let construction = scene.construction().filter(|_| !matches!(scene, Scene::Practice(_)))?;
        let latest = construction.latest()?;
        if !matches!(latest.rule, Rule::WrapOutward | Rule::WrapSideways | Rule::Corner) {
            return None;
        }
        let (from, step, geometry) =
            (construction.square.cell_of(latest.number - 1), method.diagonal(), self.geometry);
        let (n, ghost, (width, height)) =
            (scene.order(), geometry.needs.ghost as isize, geometry.size());
        let slot = |slots: &[Option<usize>], index: usize| {
            slots.iter().position(|&slot| slot == Some(index))
        };
        // Without the cell that it left from, a ghost would be on the wrong edge.
        slot(&geometry.rows, from.row).and(slot(&geometry.columns, from.column))?;

        let y = match from.row.checked_add_signed(step.down) {
            None => -1,
            Some(row) if row == n => height as isize,
            Some(row) => self.line_of(slot(&geometry.rows, row)?),
        };
        let end = match from.column.checked_add_signed(step.right) {
            None => -1,
            Some(column) if column == n => width as isize + ghost - 1,
            Some(column) => self.number_end(slot(&geometry.columns, column)?),
        };
        let fits = geometry.needs.ghost == geometry.needs.digits + 2;
        let text = if fits {
            latest.number.to_string()
        } else {
            theme::rule_glyph(latest.rule, method).into()
        };
        self.face(
            &Face::new(text, theme::rule_style(latest.rule).bold()).between('(', ')'),
            end,
            end,
            y,
        );
        Some(())
    }
}
