//! The one table of keys. It drives what keys do, the footer, the help and `docs/keys.md`.
//!
//! A key does nothing by itself. A row here turns it into an `Action` in some modes, and the app
//! handles the action. So one key can mean different things in different scenes, and no hint on the
//! screen can disagree with what a key does.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::square::Direction::{self, Down, Left, Right, Up};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Forward,
    Back,
    First,
    Last,
    AskStep,
    NextTurn,
    PreviousTurn,
    Play,
    Faster,
    Slower,
    AskOrder,
    NextMethod,
    Practise,
    Why,
    WhatIf,
    NextField,
    PreviousField,
    Code,
    Zoom,
    Confirm,
    Cursor(Direction),
    CursorFar(Direction),
    Scroll(Direction),
    ScrollFar(Direction),
    Follow,
    Overview,
    Open,
    Reload,
    NextSquare,
    PreviousSquare,
    NextProgram,
    PreviousProgram,
    Replay,
    Details,
    WordBack,
    WordForward,
    Leave,
    Help,
    Redraw,
    Suspend,
    Quit,
}

/// What the keys are being used for. There is one for each scene and each overlay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Building,
    Practising,
    Proving,
    Choosing,
    Checking,
    Replaying,
    /// At a page of a file that has no square.
    Noticing,
    Prompting,
    Picking,
    Loading,
    Reading,
}

impl Mode {
    pub(super) fn has_overview(self) -> bool {
        bindings(self).any(|binding| binding.keys[0].1 == Action::Overview)
    }
}

pub(crate) struct Binding {
    pub(crate) keys: &'static [(&'static str, Action)],
    pub(crate) modes: &'static [Mode],
    /// A word for the footer, if the first key belongs there.
    pub(crate) hint: Option<&'static str>,
    pub(crate) help: &'static str,
}

use Action as A;
use Mode::*;

const STEPPING: &[Mode] = &[Building, Checking, Replaying];
const WALKING: &[Mode] = &[Building, Replaying];
const IN_A_FILE: &[Mode] = &[Checking, Replaying, Noticing];
const SCROLLING: &[Mode] = &[Building, Proving, Checking, Replaying];
const SCENES: &[Mode] = &[
    Building, Practising, Proving, Choosing, Checking, Replaying, Noticing,
];
const ALWAYS: &[Mode] = &[
    Building, Practising, Proving, Choosing, Checking, Replaying, Noticing, Prompting, Picking,
    Loading, Reading,
];

const fn bind(
    keys: &'static [(&'static str, Action)],
    modes: &'static [Mode],
    hint: &'static str,
    help: &'static str,
) -> Binding {
    Binding {
        keys,
        modes,
        hint: if hint.is_empty() { None } else { Some(hint) },
        help,
    }
}

/// The footer shows hints in this order, as far as they fit.
#[rustfmt::skip]
pub(crate) const KEYMAP: &[Binding] = &[
    bind(&[("Space", A::Forward), ("→", A::Forward)], WALKING, "step", "Take the next step"),
    bind(&[("Space", A::Forward), ("→", A::Forward)], &[Checking], "add up", "Add up the next line"),
    bind(&[("Space", A::Forward), ("→", A::Forward)], &[Proving], "next", "Go on with the argument"),
    bind(&[("←", A::Back), ("Backspace", A::Back)], SCROLLING, "back", "One step back"),
    bind(&[("←", A::Cursor(Left)), ("↓", A::Cursor(Down)), ("↑", A::Cursor(Up)), ("→", A::Cursor(Right))], &[Practising], "", "Move the cursor"),
    bind(&[("h", A::Cursor(Left)), ("j", A::Cursor(Down)), ("k", A::Cursor(Up)), ("l", A::Cursor(Right))], &[Practising], "", "The same"),
    bind(&[("H", A::CursorFar(Left)), ("J", A::CursorFar(Down)), ("K", A::CursorFar(Up)), ("L", A::CursorFar(Right))], &[Practising], "", "The same, by a tenth of the square"),
    bind(&[("Enter", A::Confirm), ("Space", A::Confirm)], &[Practising], "place it here", "Place the number at the cursor"),
    bind(&[("↓", A::Cursor(Down)), ("↑", A::Cursor(Up)), ("←", A::Cursor(Left)), ("→", A::Cursor(Right))], &[Choosing], "change", "Choose a method, or change the rule"),
    bind(&[("Tab", A::NextField), ("Shift-Tab", A::PreviousField)], &[Choosing], "next rule", "Go to the method, the start, the step or the break"),
    bind(&[("Enter", A::Confirm), ("Space", A::Confirm)], &[Choosing], "start", "Step through it"),
    bind(&[("Esc", A::Leave), ("x", A::Leave)], &[Choosing], "leave", "Go back, changing nothing"),
    bind(&[("Esc", A::Leave)], &[Practising, Replaying], "leave", "Leave the practice or the replay"),
    bind(&[("Esc", A::Leave), ("w", A::Leave)], &[Proving], "leave", "Go back to the square"),
    bind(&[("Tab", A::NextSquare), ("Shift-Tab", A::PreviousSquare)], IN_A_FILE, "next", "Next or previous square, or run of `test`"),
    bind(&[(".", A::NextProgram), (",", A::PreviousProgram)], IN_A_FILE, "next program", "Next or previous program, after `test --show`"),
    bind(&[("e", A::Replay)], &[Checking], "replay", "Replay the walk up to the first mistake"),
    bind(&[("p", A::Play)], WALKING, "play", "Play or pause"),
    bind(&[("p", A::Play)], &[Checking], "", "Play or pause the adding up"),
    bind(&[("+", A::Faster), ("=", A::Faster), ("-", A::Slower)], STEPPING, "", "Play faster or slower"),
    bind(&[("Home", A::First), ("End", A::Last)], SCROLLING, "", "First or last step"),
    bind(&[("g", A::AskStep)], STEPPING, "", "Go to a step by its number"),
    bind(&[("]", A::NextTurn), ("[", A::PreviousTurn)], WALKING, "", "Next or previous step that is not a plain one"),
    bind(&[("]", A::NextTurn), ("[", A::PreviousTurn)], &[Checking], "", "Next or previous line with a wrong sum"),
    bind(&[("r", A::Reload)], IN_A_FILE, "reload", "Read the file again, or build and run again"),
    bind(&[("n", A::AskOrder), ("0-9", A::AskOrder)], &[Building, Practising], "order", "Enter an order"),
    bind(&[("o", A::Open)], &[Building, Practising, Checking, Noticing], "open", "Open a file or a sample"),
    bind(&[("t", A::Practise)], &[Building], "practise", "Try it yourself: practise the method"),
    bind(&[("w", A::Why)], &[Building], "why", "Why it is magic"),
    bind(&[("x", A::WhatIf)], &[Building], "what if", "What if: another method, or your own start, step and break"),
    bind(&[("s", A::Code)], WALKING, "code", "Show or hide the code"),
    bind(&[("o", A::Open)], &[Proving, Choosing, Replaying], "", "Open a file or a sample"),
    bind(&[("n", A::AskOrder), ("0-9", A::AskOrder)], &[Proving, Choosing, Checking, Replaying, Noticing], "", "Enter an order, to build its square"),
    bind(&[("i", A::Details)], IN_A_FILE, "details", "Everything found out about this square"),
    bind(&[("z", A::Zoom)], &[Building, Practising, Checking, Replaying], "zoom", "Zoom: only the square, its sums and the sentence"),
    bind(&[("m", A::NextMethod)], WALKING, "", "Next of the eight orientations"),
    bind(&[("v", A::Overview)], STEPPING, "overview", "Overview of the whole square, on or off"),
    bind(&[("h", A::Scroll(Left)), ("j", A::Scroll(Down)), ("k", A::Scroll(Up)), ("l", A::Scroll(Right))], SCROLLING, "", "Move the view left, down, up or right"),
    bind(&[("H", A::ScrollFar(Left)), ("J", A::ScrollFar(Down)), ("K", A::ScrollFar(Up)), ("L", A::ScrollFar(Right))], SCROLLING, "", "The same, by a tenth of the square"),
    bind(&[("↓", A::Scroll(Down)), ("↑", A::Scroll(Up)), ("PgDn", A::ScrollFar(Down)), ("PgUp", A::ScrollFar(Up))], SCROLLING, "", "The same as j, k, J and K"),
    bind(&[("c", A::Follow)], SCROLLING, "", "Come back to the current cell"),
    bind(&[("↓", A::Scroll(Down)), ("↑", A::Scroll(Up)), ("Tab", A::Scroll(Down)), ("Shift-Tab", A::Scroll(Up)), ("PgDn", A::ScrollFar(Down)), ("PgUp", A::ScrollFar(Up))], &[Picking, Reading], "down", "Move down or up"),
    bind(&[("j", A::Scroll(Down)), ("k", A::Scroll(Up))], &[Reading], "", "The same"),
    bind(&[("Enter", A::Confirm)], &[Prompting, Picking], "confirm", "Confirm"),
    bind(&[("Alt-B", A::WordBack), ("Alt-F", A::WordForward)], &[Prompting, Picking], "", "A word back or forward (Option-← and Option-→ on macOS)"),
    bind(&[("Esc", A::Leave)], &[Prompting, Picking, Loading], "cancel", "Cancel"),
    bind(&[("Esc", A::Leave), ("Enter", A::Leave), ("Space", A::Leave), ("?", A::Leave), ("i", A::Leave)], &[Reading], "close", "Close the page"),
    bind(&[("Ctrl-L", A::Redraw), ("Ctrl-Z", A::Suspend), ("Ctrl-C", A::Quit)], ALWAYS, "", "Redraw the screen, suspend (on Unix), or quit"),
    bind(&[("?", A::Help)], SCENES, "help", "Help"),
    bind(&[("q", A::Quit)], &[Building, Practising, Proving, Choosing, Checking, Replaying, Noticing, Loading, Reading], "quit", "Quit"),
];

impl Binding {
    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.keys.iter().map(|&(name, _)| name)
    }
}

pub(crate) fn bindings(mode: Mode) -> impl Iterator<Item = &'static Binding> {
    KEYMAP
        .iter()
        .filter(move |binding| binding.modes.contains(&mode))
}

pub(super) fn action(key: KeyEvent, mode: Mode) -> Option<Action> {
    let pressed = name(key)?;
    bindings(mode)
        .flat_map(|binding| binding.keys)
        .find(|(name, _)| *name == pressed)
        .map(|&(_, action)| action)
}

/// The usual key for `action`, for sentences that say what to press.
pub(crate) fn key_for(action: Action) -> &'static str {
    let mut keys = bindings(Building)
        .chain(KEYMAP)
        .flat_map(|binding| binding.keys);
    let is_usual = |name: &str| !name.starts_with("Ctrl");
    keys.find(|(name, bound)| *bound == action && is_usual(name))
        .map_or("", |(name, _)| name)
}

fn name(key: KeyEvent) -> Option<String> {
    // Windows reports AltGr, which some keyboards need for [ and ], as Ctrl with Alt.
    let is_control =
        key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
    let name = match key.code {
        KeyCode::Char(c) if is_control => return Some(format!("Ctrl-{}", c.to_ascii_uppercase())),
        KeyCode::Char(c) if key.modifiers == KeyModifiers::ALT => {
            return Some(format!("Alt-{}", c.to_ascii_uppercase()));
        }
        KeyCode::Char(' ') => "Space",
        KeyCode::Char('0'..='9') => "0-9",
        KeyCode::Char(c) => return Some(c.into()),
        KeyCode::Left => "←",
        KeyCode::Right => "→",
        KeyCode::Up => "↑",
        KeyCode::Down => "↓",
        KeyCode::PageUp => "PgUp",
        KeyCode::PageDown => "PgDn",
        KeyCode::Home => "Home",
        KeyCode::End => "End",
        KeyCode::Enter => "Enter",
        KeyCode::Esc => "Esc",
        KeyCode::Tab => "Tab",
        KeyCode::BackTab => "Shift-Tab",
        KeyCode::Backspace => "Backspace",
        _ => return None,
    };
    Some(name.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_meanings_at_once() {
        for &mode in ALWAYS {
            let mut names: Vec<&str> = bindings(mode).flat_map(Binding::names).collect();
            names.sort_unstable();
            assert_eq!(
                names.windows(2).find(|pair| pair[0] == pair[1]),
                None,
                "{mode:?}"
            );
        }
    }

    #[test]
    fn the_documented_keys_are_the_keymap() {
        let row = |binding: &Binding| {
            let keys: Vec<String> = binding.names().map(|name| format!("`{name}`")).collect();
            let word = |mode: &Mode| match mode {
                Building => Some("build"),
                Practising => Some("practice"),
                Proving => Some("why"),
                Choosing => Some("what if"),
                Checking => Some("file"),
                Replaying => Some("replay"),
                Prompting => Some("prompt"),
                Picking => Some("open"),
                Reading => Some("help"),
                Noticing | Loading => None,
            };
            let modes: Vec<&str> = binding.modes.iter().filter_map(word).collect();
            let is_everywhere = SCENES.iter().all(|mode| binding.modes.contains(mode));
            let modes = if is_everywhere {
                "all".into()
            } else {
                modes.join(", ")
            };
            format!("| {} | {} | {modes} |", keys.join(" "), binding.help)
        };
        let table: Vec<String> = KEYMAP.iter().map(row).collect();
        let page = include_str!("../../../docs/keys.md").lines();
        let documented: Vec<&str> = page
            .skip_while(|line| !line.starts_with("| `"))
            .take_while(|line| !line.is_empty())
            .collect();
        for (index, row) in table.iter().enumerate() {
            assert_eq!(
                documented.get(index),
                Some(&row.as_str()),
                "row {} of docs/keys.md",
                index + 1
            );
        }
        assert_eq!(
            documented.len(),
            table.len(),
            "docs/keys.md lists a key that is gone"
        );
    }
}
