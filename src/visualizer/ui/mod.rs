//! Drawing. Each frame is worked out afresh from the app.
//!
//! The scene on show says what there is to see, as a `View` (`scenes`). `layout` gives each part
//! its place, and the `widgets` draw them. Neither of those two knows any scene or method.

mod bars;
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
use ratatui::layout::{Margin, Position, Rect, Size};
use ratatui::widgets::{Paragraph, Widget, Wrap};

pub(crate) use self::theme::Theme;

use self::layout::Arrangement;
use self::view::View;
use self::widgets::boxes::{draw_box, padded};
use self::widgets::{Overview, SquareWidget};
use crate::square::Direction::{Down, Left, Right, Up};
use crate::support::text::count;
use crate::visualizer::app::keymap::{Action, key_for};
use crate::visualizer::app::{App, WindowFit};

const SMALLEST: Size = Size::new(24, 10);
/// From this size up, the code is shown unasked.
const ROOMY: Size = Size::new(120, 35);

/// What the app must know of the window, and only drawing can tell it.
pub(crate) fn measure(app: &App, size: Size, theme: Theme) -> WindowFit {
    let screen = Rect::from((Position::ORIGIN, size));
    WindowFit {
        is_roomy: is_at_least(screen, ROOMY),
        most_scroll: overlays::most_scroll(between_the_bars(screen), app, theme),
    }
}

fn is_at_least(screen: Rect, size: Size) -> bool {
    screen.width >= size.width && screen.height >= size.height
}

fn between_the_bars(screen: Rect) -> Rect {
    screen.inner(Margin::new(0, 1))
}

pub(crate) fn draw(frame: &mut Frame, app: &App, theme: Theme) {
    let screen = frame.area();
    if is_at_least(screen, SMALLEST) {
        draw_everything(frame, app, theme);
    } else {
        let (Size { width, height }, quit) = (SMALLEST, key_for(Action::Quit));
        let text = format!("Too small: enlarge the window to {width}×{height}, or press {quit}.");
        frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), screen);
    }
    theme.adapt(frame.buffer_mut());
}

fn draw_everything(frame: &mut Frame, app: &App, theme: Theme) {
    let screen = frame.area();
    let line = |y: u16| {
        padded(Rect {
            y,
            height: 1,
            ..screen
        })
    };
    let between_the_bars = between_the_bars(screen);

    let mut view = scenes::view(app, theme);
    let is_zoomed = app.view.is_zoomed && view.can_zoom;
    if is_zoomed {
        view.sidebar.clear();
        view.sentence.footnote = format!("{}, {} goes back", view.position, key_for(Action::Zoom))
            .trim_start_matches(", ")
            .into();
    }
    let area = if is_zoomed { screen } else { between_the_bars };
    let arrangement = layout::arrange(area, &view, app.view, theme);
    draw_view(frame.buffer_mut(), &view, &arrangement, app, theme);
    if !is_zoomed {
        bars::draw_title(
            frame.buffer_mut(),
            line(screen.top()),
            &view.title,
            &view.position,
        );
    }
    if !is_zoomed || app.overlay.is_some() {
        let is_whole = arrangement
            .squares
            .iter()
            .all(|(_, geometry)| geometry.is_whole());
        bars::draw_footer(
            frame.buffer_mut(),
            line(screen.bottom() - 1),
            app,
            is_whole,
            theme,
        );
    }
    overlays::draw(frame, between_the_bars, app, theme);
}

fn draw_view(buffer: &mut Buffer, view: &View, arrangement: &Arrangement, app: &App, theme: Theme) {
    view.sentence.render(arrangement.sentence, buffer);
    for (panel, &area) in view.sidebar.iter().zip(&arrangement.sidebar) {
        panel.content.render(area, buffer);
    }
    if let Some(below) = &view.below {
        below.render(arrangement.below, buffer);
    }
    for (index, (square, (area, geometry))) in
        view.squares.iter().zip(&arrangement.squares).enumerate()
    {
        let title = match geometry.is_whole() {
            _ if app.view.shows_overview => format!("{}, overview", square.title),
            true => square.title.clone(),
            false if geometry.columns.is_empty() => "Too narrow for a number".into(),
            false => format!("{}, in part", square.title),
        };
        let footnote = if index == 0 {
            footnote(app, geometry.is_whole())
        } else {
            String::new()
        };
        let inner = draw_box(buffer, *area, title.into(), &footnote);
        let (picture, looking_at) = (&square.picture, app.view.looking_at);
        if app.view.shows_overview {
            Overview {
                picture,
                subject: square.overview,
                view: geometry,
                theme,
            }
            .render(inner, buffer);
        } else {
            SquareWidget {
                picture,
                geometry,
                looking_at,
            }
            .render(inner, buffer);
        }
    }
}

/// What stands under the square: the speed of play, or how to move the view.
fn footnote(app: &App, is_whole: bool) -> String {
    match (app.playing(), app.view.looking_at) {
        (Some(speed), _) => {
            let (faster, slower) = (key_for(Action::Faster), key_for(Action::Slower));
            format!("{} a second ({faster} {slower})", count(speed.0, "step"))
        }
        (None, Some(_)) => format!("{} comes back", key_for(Action::Follow)),
        (None, None) if is_whole => String::new(),
        (None, None) => {
            let keys = [Left, Down, Up, Right].map(|way| key_for(Action::Scroll(way)));
            format!("{} scroll", keys.join(" "))
        }
    }
}
