//! Drawing. Everything here is worked out afresh from the app for each frame.

mod bars;
mod faces;
mod geometry;
mod grid;
mod help;
mod layout;
mod overlays;
mod overview;
mod panel;
mod rules;
mod story;
mod sums;
#[cfg(test)]
mod tests;
mod theme;
mod verdict;
mod window;

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::widgets::{Paragraph, Widget, Wrap};

pub(crate) use self::theme::Colours;

use self::geometry::Geometry;
use self::panel::{draw_box, padded};
use self::sums::Sums;
use crate::app::App;
use crate::app::keymap::{Action, Mode, key_for};
use crate::app::overlay::Overlay;
use crate::siamese::Direction::{Down, Left, Right, Up};
use crate::text::count;

const SMALLEST: Size = Size::new(24, 10);

pub(crate) fn draw(frame: &mut Frame, app: &App, colours: Colours) {
    let area = frame.area();
    if area.width < SMALLEST.width || area.height < SMALLEST.height {
        let Size { width, height } = SMALLEST;
        let text = format!(
            "Too small: enlarge the window to {width}×{height}, or press {}.",
            key_for(Action::Quit)
        );
        return Paragraph::new(text).wrap(Wrap { trim: true }).render(area, frame.buffer_mut());
    }
    let line = |y: u16| padded(Rect { y, height: 1, ..area });
    let is_whole = draw_scene(frame.buffer_mut(), body(area), app);
    bars::draw_title(frame.buffer_mut(), line(area.top()), &app.scene);
    bars::draw_footer(frame.buffer_mut(), line(area.bottom() - 1), app, is_whole);
    overlays::draw(frame, body(area), app);
    if colours == Colours::Off {
        theme::remove_colours(frame.buffer_mut());
    }
}

/// How many lines of the open page have no room on a screen of this size.
pub(crate) fn page_overflow(screen: Rect, app: &App) -> usize {
    match app.overlay {
        Some(Overlay::Page { page, .. }) => help::overflow(body(screen), &app.scene, page),
        _ => 0,
    }
}

/// Between the title and the footer.
fn body(screen: Rect) -> Rect {
    screen.inner(Margin::new(0, 1))
}

/// Returns whether the whole square is in view.
fn draw_scene(buffer: &mut Buffer, area: Rect, app: &App) -> bool {
    let scene = &app.scene;
    let when_cut = if scene.file().is_some() {
        format!("{} shows more", key_for(Action::Details))
    } else {
        "…".into()
    };
    let story = story::panel(scene);
    if scene.mode() == Mode::Unreadable {
        story.draw(buffer, area, &when_cut);
        return true;
    }
    let (sums, verdict) = (Sums::new(app), verdict::panel(scene));
    let areas = layout::arrange(area, scene, &story, &sums, &verdict);
    story.draw(buffer, areas.story, &when_cut);
    verdict.draw(buffer, areas.verdict, &when_cut);
    sums.draw(buffer, areas.sums);
    if let Some(construction) = scene.construction() {
        rules::draw(buffer, areas.rules, scene, construction);
    }
    draw_square(buffer, areas.grid, app)
}

fn draw_square(buffer: &mut Buffer, area: Rect, app: &App) -> bool {
    let geometry = Geometry::new(app, area.inner(Margin::new(1, 1)).as_size());
    let title = match geometry.is_whole() {
        _ if app.shows_overview => "Overview",
        true => "Square",
        false if geometry.columns.is_empty() => "Too narrow for a number",
        false => "Part of the square",
    };
    let footnote = match (app.playing(), app.looking_at) {
        (Some(speed), _) => {
            format!(
                "▶ {} a second ({} {})",
                count(speed.0, "step"),
                key_for(Action::Faster),
                key_for(Action::Slower)
            )
        }
        (None, Some(_)) => format!("{} comes back", key_for(Action::Follow)),
        (None, None) if app.shows_overview && !geometry.is_whole() => "▶ ▼ mark the view".into(),
        (None, None) if !geometry.is_whole() => {
            let keys = [Left, Down, Up, Right].map(|way| key_for(Action::Move(way)));
            format!("{} scroll", keys.join(" "))
        }
        (None, None) => String::new(),
    };
    let inner = draw_box(buffer, area, title.into(), &footnote);
    if app.shows_overview {
        overview::draw(buffer, inner, &app.scene, &geometry);
    } else {
        grid::draw(buffer, inner, app, &geometry);
    }
    geometry.is_whole()
}
