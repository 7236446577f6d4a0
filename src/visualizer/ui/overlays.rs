//! Prompts, the picker, the progress of a load, and messages: boxes over the scene.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{List, ListState};
use tui_input::Input;

use super::pages::PageWidget;
use super::theme::{ACCENT, FAINT, PLAIN, Theme, WRONG, spotlight};
use super::widgets::TextPanel;
use super::widgets::boxes::{draw_box, draw_line, draw_lines, gauge, padded};
use crate::support::text::escape;
use crate::visualizer::app::App;
use crate::visualizer::app::overlay::{Overlay, Prompt, Question};
use crate::visualizer::app::picker::{Picker, PickerEntry};

const WIDTH: u16 = 80;

pub(super) fn draw(frame: &mut Frame, area: Rect, app: &App, theme: Theme) {
    let column = area.centered_horizontally(Constraint::Length(WIDTH.min(area.width)));
    match &app.overlay {
        Some(Overlay::Prompt(prompt)) => {
            draw_prompt(frame, area, prompt, app.scene.timeline().last)
        }
        Some(Overlay::Picker(picker)) => draw_picker(frame, column, picker),
        Some(Overlay::Page { page, scroll }) => {
            PageWidget::new(*page, &app.scene, area, theme).render(frame.buffer_mut(), *scroll);
        }
        Some(Overlay::Loading { name, percent, .. }) => {
            let title = Span::styled(name.clone(), ACCENT);
            let inner = draw_box(frame.buffer_mut(), middle(column, 3), title, "");
            frame.render_widget(
                gauge(format!("{percent}%"), f64::from(*percent) / 100.0),
                padded(inner),
            );
        }
        None => {}
    }
    if let Some(message) = &app.message {
        let panel = TextPanel::new("", [Span::styled(message.clone(), ACCENT)]);
        frame.render_widget(&panel, bottom(area, panel.height(area.width)));
    }
}

/// How many lines the page on show can be scrolled by.
pub(super) fn most_scroll(area: Rect, app: &App, theme: Theme) -> usize {
    match &app.overlay {
        Some(Overlay::Page { page, .. }) => {
            PageWidget::new(*page, &app.scene, area, theme).hidden_lines()
        }
        _ => 0,
    }
}

fn middle(area: Rect, height: u16) -> Rect {
    area.centered_vertically(Constraint::Length(height.min(area.height)))
}

fn bottom(area: Rect, height: u16) -> Rect {
    let height = height.min(area.height);
    Rect {
        y: area.bottom() - height,
        height,
        ..area
    }
}

/// At the foot of the screen, so that the square stays in sight.
fn draw_prompt(frame: &mut Frame, area: Rect, prompt: &Prompt, last_step: u64) {
    let (title, hint) = match prompt.question {
        Question::Order => (
            "Order",
            "An odd number from 1 to 999999999, or an even one up to 1002.".into(),
        ),
        Question::Step => ("Go to step", format!("A number from 0 to {last_step}.")),
    };
    let note = prompt
        .error
        .clone()
        .map_or(Span::styled(hint, FAINT), |error| {
            Span::styled(error, WRONG)
        });
    let panel = TextPanel::new(Span::styled(title, ACCENT), [Span::raw(""), note]);
    let area = bottom(area, panel.height(area.width));
    frame.render_widget(&panel, area);
    draw_input(
        frame,
        Rect {
            y: area.y + 1,
            height: 1,
            ..padded(padded(area))
        },
        &prompt.input,
    );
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
    draw_line(
        frame.buffer_mut(),
        area,
        Line::from(vec![lead, visible.into()]),
    );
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
    let title = Span::styled(
        format!("Open from {}", escape(&picker.folder.to_string_lossy())),
        ACCENT,
    );
    let position = if matches.is_empty() {
        String::new()
    } else {
        format!("{} of {}", picker.selected + 1, matches.len())
    };
    // The box keeps its height while typing shortens the list.
    let area = middle(area, picker.entries.len().min(22) as u16 + 5);
    let inner = padded(draw_box(frame.buffer_mut(), area, title, &position));
    let heights = [
        Constraint::Length(1),
        Constraint::Length(note.len().min(8) as u16),
        Constraint::Fill(1),
    ];
    let [input_area, note_area, list_area] = Layout::vertical(heights).areas(inner);

    let list = List::new(matches.into_iter().map(entry_line)).highlight_style(spotlight(PLAIN));
    let mut state = ListState::default().with_selected(Some(picker.selected));
    draw_lines(frame.buffer_mut(), note_area, note);
    frame.render_stateful_widget(list.scroll_padding(2), list_area, &mut state);
    draw_input(frame, input_area, &picker.input);
}

fn entry_line(entry: &PickerEntry) -> Line<'static> {
    match entry {
        PickerEntry::Sample(sample) => {
            let about = Span::styled(format!("sample: {}", sample.about), FAINT);
            Line::from(vec![format!("{:24}", sample.name).into(), about])
        }
        PickerEntry::File(_) | PickerEntry::Folder(_) => entry.label().into(),
    }
}
