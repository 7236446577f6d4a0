//! The one table of keys. It drives what keys do, the footer, the help and `docs/keys.md`.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::siamese::Direction::{self, Down, Left, Right, Up};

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
    Confirm,
    Move(Direction),
    Leap(Direction),
    Follow,
    Overview,
    Open,
    Reload,
    NextSquare,
    PreviousSquare,
    Replay,
    Details,
    Leave,
    Help,
    Redraw,
    Suspend,
    Quit,
}

/// What the keys are being used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Building,
    Practising,
    Checking,
    Replaying,
    /// At a square of a file that could not be read.
    Unreadable,
}

pub(crate) struct Binding {
    pub(crate) keys: &'static [(&'static str, Action)],
    pub(crate) modes: &'static [Mode],
    /// A word for the footer, if the first key belongs there.
    pub(crate) hint: Option<&'static str>,
    pub(crate) help: &'static str,
}

use Action as A;
use Mode::{Building, Checking, Practising, Replaying, Unreadable};

const STEPPING: &[Mode] = &[Building, Checking, Replaying];
const WALKING: &[Mode] = &[Building, Replaying];
const IN_A_FILE: &[Mode] = &[Checking, Replaying, Unreadable];
const ON_A_GRID: &[Mode] = &[Building, Practising, Checking, Replaying];
const ALWAYS: &[Mode] = &[Building, Practising, Checking, Replaying, Unreadable];

const fn bind(
    keys: &'static [(&'static str, Action)],
    modes: &'static [Mode],
    hint: &'static str,
    help: &'static str,
) -> Binding {
    Binding { keys, modes, hint: if hint.is_empty() { None } else { Some(hint) }, help }
}

/// The footer shows hints in this order, as far as they fit.
#[rustfmt::skip]
pub(crate) const KEYMAP: &[Binding] = &[
    bind(&[("Space", A::Forward), ("→", A::Forward)], WALKING, "step", "Place the next number"),
    bind(&[("Space", A::Forward), ("→", A::Forward)], &[Checking], "add up", "Add up the next line"),
    bind(&[("←", A::Back), ("Backspace", A::Back)], STEPPING, "back", "One step back"),
    bind(&[("←", A::Move(Left)), ("↓", A::Move(Down)), ("↑", A::Move(Up)), ("→", A::Move(Right))], &[Practising], "", "Move the cursor"),
    bind(&[("Enter", A::Confirm), ("Space", A::Confirm)], &[Practising], "place it here", "Place the number at the cursor"),
    bind(&[("Esc", A::Leave)], &[Practising, Replaying], "leave", "Leave the practice or the replay"),
    bind(&[("Tab", A::NextSquare), ("Shift-Tab", A::PreviousSquare)], IN_A_FILE, "next square", "Next or previous square in the file"),
    bind(&[("e", A::Replay)], &[Checking], "replay", "Replay the method up to the first mistake"),
    bind(&[("p", A::Play)], WALKING, "play", "Play or pause"),
    bind(&[("p", A::Play)], &[Checking], "", "Play or pause the adding up"),
    bind(&[("+", A::Faster), ("=", A::Faster), ("-", A::Slower)], STEPPING, "", "Play faster or slower"),
    bind(&[("Home", A::First), ("End", A::Last)], STEPPING, "", "First or last step"),
    bind(&[("g", A::AskStep)], STEPPING, "", "Go to a step by its number"),
    bind(&[("]", A::NextTurn), ("[", A::PreviousTurn)], WALKING, "", "Next or previous step that is not a diagonal"),
    bind(&[("]", A::NextTurn), ("[", A::PreviousTurn)], &[Checking], "", "Next or previous line with a wrong sum"),
    bind(&[("r", A::Reload)], IN_A_FILE, "reload", "Read the file again"),
    bind(&[("n", A::AskOrder), ("0-9", A::AskOrder)], &[Building, Practising], "order", "Enter an order"),
    bind(&[("o", A::Open)], ALWAYS, "open", "Open a file or a sample"),
    bind(&[("n", A::AskOrder), ("0-9", A::AskOrder)], IN_A_FILE, "order", "Enter an order, to build its square"),
    bind(&[("t", A::Practise)], &[Building], "practise", "Try it yourself: practise the method"),
    bind(&[("m", A::NextMethod)], WALKING, "", "Next of the eight orientations"),
    bind(&[("i", A::Details)], IN_A_FILE, "", "Everything found out about this square"),
    bind(&[("v", A::Overview)], ON_A_GRID, "overview", "Overview of the whole square, on or off"),
    bind(&[("h", A::Move(Left)), ("j", A::Move(Down)), ("k", A::Move(Up)), ("l", A::Move(Right))], ON_A_GRID, "", "Move the view (or cursor) left, down, up or right"),
    bind(&[("H", A::Leap(Left)), ("J", A::Leap(Down)), ("K", A::Leap(Up)), ("L", A::Leap(Right))], ON_A_GRID, "", "The same, by a tenth of the square"),
    bind(&[("↓", A::Move(Down)), ("↑", A::Move(Up)), ("PgDn", A::Leap(Down)), ("PgUp", A::Leap(Up))], STEPPING, "", "The same as j, k, J and K"),
    bind(&[("c", A::Follow)], STEPPING, "", "Come back to the current cell"),
    bind(&[("Ctrl-L", A::Redraw), ("Ctrl-Z", A::Suspend)], ALWAYS, "", "Redraw the screen, or suspend (on Unix)"),
    bind(&[("?", A::Help)], ALWAYS, "help", "Help"),
    bind(&[("q", A::Quit), ("Ctrl-C", A::Quit)], ALWAYS, "quit", "Quit"),
];

impl Binding {
    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.keys.iter().map(|&(name, _)| name)
    }
}

pub(crate) fn bindings(mode: Mode) -> impl Iterator<Item = &'static Binding> {
    KEYMAP.iter().filter(move |binding| binding.modes.contains(&mode))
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
    let bindings = bindings(Building).chain(KEYMAP);
    bindings
        .flat_map(|binding| binding.keys)
        .find(|(_, bound)| *bound == action)
        .map_or("", |(name, _)| name)
}

fn name(key: KeyEvent) -> Option<String> {
    // Windows reports AltGr, which some keyboards need for [ and ], as Ctrl with Alt.
    let is_control =
        key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
    let name = match key.code {
        KeyCode::Char(c) if is_control => return Some(format!("Ctrl-{}", c.to_ascii_uppercase())),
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
            assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None, "{mode:?}");
        }
    }

    #[test]
    fn the_documented_keys_are_the_keymap() {
        let row = |binding: &Binding| {
            let keys: Vec<String> = binding.names().map(|name| format!("`{name}`")).collect();
            let word = |mode: &Mode| ["build", "practice", "file", "replay", ""][*mode as usize];
            let modes: Vec<&str> =
                binding.modes.iter().map(word).filter(|word| !word.is_empty()).collect();
            let modes = if modes.len() == 4 { "all".into() } else { modes.join(", ") };
            format!("| {} | {} | {modes} |", keys.join(" "), binding.help)
        };
        let table: Vec<String> = KEYMAP.iter().map(row).collect();
        let page = include_str!("../../docs/keys.md").lines();
        let documented: Vec<&str> = page
            .skip_while(|line| !line.starts_with("| `"))
            .take_while(|line| !line.is_empty())
            .collect();
        assert!(
            documented == table,
            "the table in docs/keys.md should be:\n{}\n",
            table.join("\n")
        );
    }
}
