//! Prompts, the picker, the progress of a load, and messages: boxes over the scene.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use tui_input::Input;

use super::help;
use super::panel::{TextPanel, bar, draw_box, draw_line, draw_lines, padded};
use super::theme::{ACCENT, FAINT, PLAIN, WRONG, spotlight};
use super::window::window;
use crate::app::App;
use crate::app::overlay::{Overlay, Prompt, Question};
use crate::app::picker::{Entry, Picker};
use crate::text::escape;

const WIDTH: u16 = 80;

pub(super) fn draw(frame: &mut Frame, area: Rect, app: &App) {
    let column = area.centered_horizontally(Constraint::Length(WIDTH.min(area.width)));
    match &app.overlay {
        Some(Overlay::Prompt(prompt)) => draw_prompt(frame, area, prompt, app.scene.last_step()),
        Some(Overlay::Picker(picker)) => draw_picker(frame, middle(column, 26), picker),
        Some(Overlay::Page { page, scroll }) => {
            help::draw(frame.buffer_mut(), area, &app.scene, *page, *scroll)
        }
        Some(Overlay::Loading { name, percent, .. }) => {
            let title = Span::styled(format!("Reading {name}"), ACCENT);
            let inner = padded(draw_box(
                frame.buffer_mut(),
                middle(column, 3),
                title,
                &format!("{percent}%"),
            ));
            draw_line(
                frame.buffer_mut(),
                inner,
                Line::from_iter(bar((*percent).into(), 100, inner.width.into(), ACCENT)),
            );
        }
        None => {}
    }
    if let Some(message) = &app.message {
        let panel = TextPanel::new("", [Span::styled(message.clone(), ACCENT)]);
        panel.draw(frame.buffer_mut(), bottom(area, panel.height(area.width)), "…");
    }
}

fn middle(area: Rect, height: u16) -> Rect {
    area.centered_vertically(Constraint::Length(height.min(area.height)))
}

fn bottom(area: Rect, height: u16) -> Rect {
    let height = height.min(area.height);
    Rect { y: area.bottom() - height, height, ..area }
}

/// At the foot of the screen, so that the square stays in sight.
fn draw_prompt(frame: &mut Frame, area: Rect, prompt: &Prompt, last_step: u64) {
    let (title, hint) = match prompt.question {
        Question::Order => ("Order", "An odd number from 1 to 999999999.".into()),
        Question::Step => ("Go to step", format!("A number from 0 to {last_step}.")),
    };
    let note =
        prompt.error.clone().map_or(Span::styled(hint, FAINT), |error| Span::styled(error, WRONG));
    let panel = TextPanel::new(Span::styled(title, ACCENT), [Span::raw(""), note]);
    let area = bottom(area, panel.height(area.width).max(5));
    panel.draw(frame.buffer_mut(), area, "…");
    draw_input(frame, Rect { y: area.y + 1, height: 1, ..padded(padded(area)) }, &prompt.input);
}

fn draw_input(frame: &mut Frame, area: Rect, input: &Input) {
    let room = usize::from(area.width).saturating_sub(3);
    let scroll = input.visual_scroll(room);
    let mut skipped = 0;
    let is_scrolled_off = |c: &char| {
        let is_off = skipped < scroll;
        skipped += Span::raw(c.to_string()).width();
        is_off
    };
    let visible: String = input.value().chars().skip_while(is_scrolled_off).collect();
    let lead = Span::styled(if scroll > 0 { "… " } else { "> " }, ACCENT);
    draw_line(frame.buffer_mut(), area, Line::from(vec![lead, visible.into()]));
    frame.set_cursor_position((
        area.x + 2 + input.visual_cursor().saturating_sub(scroll) as u16,
        area.y,
    ));
}

fn draw_picker(frame: &mut Frame, area: Rect, picker: &Picker) {
    let matches = picker.matches();
    let note = match &picker.error {
        Some(error) => Span::styled(error.clone(), WRONG),
        None if matches.is_empty() => {
            Span::styled("Nothing here matches. Enter opens it as a path.", FAINT)
        }
        None => Span::styled("Type to filter the list, or type or drop a path.", FAINT),
    };
    let note = TextPanel::new("", [note]).lines(area.width);
    let title =
        Span::styled(format!("Open from {}", escape(&picker.folder.to_string_lossy())), ACCENT);
    let position = if matches.is_empty() {
        String::new()
    } else {
        format!("{} of {}", picker.selected + 1, matches.len())
    };
    let inner = padded(draw_box(frame.buffer_mut(), area, title, &position));
    let heights =
        [Constraint::Length(1), Constraint::Length(note.len().min(8) as u16), Constraint::Fill(1)];
    let [input_area, note_area, list_area] = Layout::vertical(heights).areas(inner);

    let entry = |index: usize| {
        let style = if index == picker.selected { spotlight(PLAIN) } else { PLAIN };
        let label = matches[index].label();
        let about = match matches[index] {
            Entry::Sample(sample) => {
                format!("{:1$}sample: {2}", "", 22_usize.saturating_sub(label.len()), sample.about)
            }
            Entry::File(_) | Entry::Folder(_) => String::new(),
        };
        Line::from(vec![Span::styled(label, style), Span::styled(about, FAINT)])
    };
    let shown = window(matches.len(), list_area.height.into(), picker.selected, None);
    draw_lines(frame.buffer_mut(), note_area, note);
    draw_lines(frame.buffer_mut(), list_area, shown.into_iter().flatten().map(entry));
    draw_input(frame, input_area, &picker.input);
}
