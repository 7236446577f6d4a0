//! The help: the keys that can do something just now, in titled groups.

use ratatui::text::{Line, Span};
use textwrap::core::display_width;

use super::theme::{ACCENT, CROSS, STRONG, TICK, Theme};
use crate::visualizer::app::keymap::{Action, Binding, KEYMAP, Mode};
use crate::visualizer::app::{App, WindowFit};

/// The least room between two columns.
const SPACING: usize = 2;
/// A longer list of keys pushes its own text aside, and not the whole column's.
const WIDEST_KEYS: usize = 16;

struct HelpGroup {
    title: &'static str,
    entries: Vec<HelpEntry>,
}

struct HelpEntry {
    keys: String,
    text: &'static str,
}

/// In two columns if those fit in `width`, and else in one.
pub(super) fn lines(app: &App, fit: WindowFit, width: usize, theme: Theme) -> Vec<Line<'static>> {
    let mut groups = key_groups(app, fit, theme);
    groups.extend(marks(app.scene.mode()));

    let (first, second) = groups.split_at(most_even_split(&groups));
    let left = column(first);
    let right = column(second);
    if widest(&left) + SPACING + widest(&right) <= width {
        let spare = width - widest(&left) - widest(&right);
        return side_by_side(&left, &right, widest(&left) + spare.div_ceil(2));
    }
    let single = column(&groups);
    if widest(&single) <= width {
        return single;
    }
    narrow_column(&groups)
}

fn key_groups(app: &App, fit: WindowFit, theme: Theme) -> Vec<HelpGroup> {
    let mut groups = Vec::new();
    for group in KEYMAP {
        let mut entries = Vec::new();
        for binding in group.bindings {
            if is_of_use(binding, app, fit) {
                entries.push(entry(binding, theme));
            }
        }
        if !entries.is_empty() {
            let title = group.title;
            groups.push(HelpGroup { title, entries });
        }
    }
    groups
}

fn is_of_use(binding: &Binding, app: &App, fit: WindowFit) -> bool {
    if !binding.modes.contains(&app.scene.mode()) {
        return false;
    }
    binding
        .shortcuts
        .iter()
        .any(|shortcut| match shortcut.action {
            Action::Scroll(_) | Action::ScrollFar(_) => fit.is_square_cut,
            Action::PageDown | Action::PageUp => false,
            action => app.why_not(action).is_none(),
        })
}

fn entry(binding: &Binding, theme: Theme) -> HelpEntry {
    let mut keys = Vec::new();
    for shortcut in binding.shortcuts {
        keys.push(theme.key_name(shortcut.key));
    }
    HelpEntry {
        keys: keys.join(" "),
        text: binding.help,
    }
}

/// The marks in the square that no panel explains.
fn marks(mode: Mode) -> Option<HelpGroup> {
    let mark = |keys: String, text: &'static str| HelpEntry { keys, text };
    let entries = match mode {
        Mode::Checking => vec![
            mark("*".into(), "A repeated number"),
            mark("lit".into(), "Look here first"),
        ],
        Mode::Replaying => vec![mark(format!("{TICK} {CROSS}"), "In its cell, or not")],
        _ => return None,
    };
    Some(HelpGroup {
        title: "Marks",
        entries,
    })
}

/// How many groups go in the first of two columns, so that the longer column is as short as can be.
fn most_even_split(groups: &[HelpGroup]) -> usize {
    let longer_column = |&split: &usize| height(&groups[..split]).max(height(&groups[split..]));
    (0..=groups.len()).min_by_key(longer_column).unwrap_or(0)
}

/// Each group has its title and an empty line, besides its entries.
fn height(groups: &[HelpGroup]) -> usize {
    groups.iter().map(|group| group.entries.len() + 2).sum()
}

fn widest(lines: &[Line]) -> usize {
    lines.iter().map(Line::width).max().unwrap_or(0)
}

fn column(groups: &[HelpGroup]) -> Vec<Line<'static>> {
    let mut keys_width = 0;
    for group in groups {
        for entry in &group.entries {
            keys_width = keys_width.max(display_width(&entry.keys));
        }
    }
    keys_width = keys_width.min(WIDEST_KEYS);
    let mut lines = Vec::new();
    for group in groups {
        if !lines.is_empty() {
            lines.push(Line::default());
        }
        lines.push(Span::styled(group.title, STRONG).into());
        for entry in &group.entries {
            let keys = Span::styled(format!("{:keys_width$} ", entry.keys), ACCENT);
            lines.push(Line::from(vec![keys, entry.text.into()]));
        }
    }
    lines
}

/// The keys get a line of their own.
fn narrow_column(groups: &[HelpGroup]) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for group in groups {
        lines.push(Line::styled(group.title, STRONG));
        for entry in &group.entries {
            lines.push(Line::styled(entry.keys.clone(), ACCENT));
            lines.push(Line::raw(entry.text));
        }
        lines.push(Line::default());
    }
    lines
}

fn side_by_side(
    left: &[Line<'static>],
    right: &[Line<'static>],
    left_width: usize,
) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for index in 0..left.len().max(right.len()) {
        let mut line = left.get(index).cloned().unwrap_or_default();
        if let Some(beside) = right.get(index) {
            line.push_span(" ".repeat(left_width - line.width()));
            line.spans.extend(beside.spans.clone());
        }
        lines.push(line);
    }
    lines
}
