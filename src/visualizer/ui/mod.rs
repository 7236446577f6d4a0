//! Drawing. Each frame is worked out afresh from the app.
//!
//! The scene on show says what there is to see, as a `View` (`scenes`). `layout` gives each part
//! its place, and the `widgets` draw them. Neither of those two knows any scene or method.

mod bars;
mod counting;
mod help;
mod layout;
mod overlays;
mod pages;
mod scenes;
#[cfg(test)]
mod tests;
mod theme;
mod view;
mod widgets;

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget, Wrap};

pub(crate) use self::theme::Theme;

use self::layout::Arrangement;
use self::theme::STRONG;
use self::view::{Circumstances, SumsPlace, View};
use self::widgets::boxes::{bottom_of, draw_line, top_of};
use self::widgets::{Overview, SquareWidget};
use crate::square::Direction::{Down, Left, Right, Up};
use crate::support::text::count;
use crate::visualizer::app::keymap::{Action, Mode, key_for, key_in};
use crate::visualizer::app::{App, CodeWish, WindowFit};

const SMALLEST: Size = Size::new(24, 10);
/// From this size up, a method's code is shown unasked.
const ROOMY: Size = Size::new(120, 35);

pub(crate) fn draw(frame: &mut Frame, app: &App, theme: Theme) -> WindowFit {
    let screen = frame.area();
    let mut fit = app.fit;
    if is_at_least(screen, SMALLEST) {
        fit = draw_scene(frame.buffer_mut(), app, theme);
        fit.most_scroll = overlays::draw(frame, app, fit, theme);
    } else {
        let Size { width, height } = SMALLEST;
        let quit = key_for(Action::Quit);
        let text = format!("Too small: enlarge the window to {width}×{height}, or press {quit}.");
        frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), screen);
    }
    theme.adapt(frame.buffer_mut());
    fit
}

fn is_at_least(screen: Rect, size: Size) -> bool {
    screen.width >= size.width && screen.height >= size.height
}

fn between_the_bars(screen: Rect) -> Rect {
    screen.inner(Margin::new(0, 1))
}

fn is_zoomed(app: &App) -> bool {
    app.view.is_zoomed && key_in(app.scene.mode(), Action::Zoom).is_some()
}

fn shows_code(app: &App, screen: Rect) -> bool {
    let mode = app.scene.mode();
    if is_zoomed(app) || key_in(mode, Action::Code).is_none() {
        return false;
    }
    match app.view.code {
        CodeWish::Shown => true,
        CodeWish::Hidden => false,
        // A file is opened for its verdict, so the checker's code waits to be asked for.
        CodeWish::IfRoomy => is_at_least(screen, ROOMY) && mode != Mode::Checking,
    }
}

fn draw_scene(buffer: &mut Buffer, app: &App, theme: Theme) -> WindowFit {
    let screen = buffer.area;
    let circumstances = Circumstances {
        shows_code: shows_code(app, screen),
        is_code_asked_for: app.view.code == CodeWish::Shown && shows_code(app, screen),
        shows_overview: app.view.shows_overview,
        is_animating: app.animation.is_running(),
        looking_at: app.view.looking_at,
        theme,
    };
    let mut view = scenes::view(&app.scene, circumstances);
    let mut area = between_the_bars(screen);
    if is_zoomed(app) {
        area = screen;
        view.panels.clear();
        view.sums_place = SumsPlace::AtLineEnds;
    }
    let arrangement = layout::arrange(area, &view, circumstances);
    let fit = WindowFit {
        shows_code: circumstances.shows_code,
        is_square_cut: !arrangement.is_whole(),
        most_scroll: 0,
    };

    let notes = notes_on_the_view(app, &view, fit);
    view.headline.footnotes.extend(notes);
    view.headline.render(arrangement.headline, buffer);
    for placed in &arrangement.panels {
        view.panels[placed.index].render(placed.area, buffer);
    }
    draw_squares(buffer, &view, &arrangement, app, theme);
    if !is_zoomed(app) {
        bars::draw_title(buffer, top_of(screen, 1), &view.title, &view.position);
    }
    if !is_zoomed(app) || app.overlay.is_some() {
        bars::draw_footer(buffer, bottom_of(screen, 1), app, fit, theme);
    }
    fit
}

fn draw_squares(
    buffer: &mut Buffer,
    view: &View,
    arrangement: &Arrangement,
    app: &App,
    theme: Theme,
) {
    for (square, placed) in view.squares.iter().zip(&arrangement.squares) {
        let caption = Line::styled(square.caption, STRONG).centered();
        draw_line(buffer, placed.caption, caption);
        if app.view.shows_overview {
            let overview = Overview {
                picture: &square.picture,
                subject: square.overview,
                in_view: &placed.geometry,
                theme,
            };
            overview.render(placed.area, buffer);
        } else {
            let widget = SquareWidget {
                picture: &square.picture,
                geometry: &placed.geometry,
                looking_at: app.view.looking_at,
                progress: app.animation.progress(),
                theme,
            };
            widget.render(placed.area, buffer);
        }
    }
}

/// What stands just above the square: the speed of play, how to scroll, and the way out of a zoom.
fn notes_on_the_view(app: &App, view: &View, fit: WindowFit) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(speed) = app.playing() {
        let steps = count(speed.steps_a_second, "step");
        let faster = key_for(Action::Faster);
        let slower = key_for(Action::Slower);
        notes.push(format!("{steps} a second ({faster} {slower})"));
    } else if app.view.looking_at.is_some() {
        notes.push(format!("{} comes back", key_for(Action::Follow)));
    } else if fit.is_square_cut && key_in(app.scene.mode(), Action::Follow).is_some() {
        let keys = [Left, Down, Up, Right].map(|way| key_for(Action::Scroll(way)));
        notes.push(format!("in part: {} scroll", keys.join(" ")));
    }
    if is_zoomed(app) {
        notes.push(view.position.clone());
        notes.push(format!("{} goes back", key_for(Action::Zoom)));
    }
    notes
}
