//! The one table of keys. Of several keys for an action, the first is the usual one.

use super::Action::{self, *};
use super::Mode::{self, *};
use super::{Binding, KeyGroup, Shortcut};
use crate::square::Direction::{Down, Left, Right, Up};

const WALKING: &[Mode] = &[Building, Replaying, Following];
const IN_STEPS: &[Mode] = &[Building, Proving, Checking, Replaying, Following];
const PLAYING: &[Mode] = &[Building, Checking, Replaying, Following];
const STEPPING: &[Mode] = &[Building, Checking, Replaying];
const SCROLLING: &[Mode] = &[Building, Proving, Checking, Replaying];
const IN_A_FILE: &[Mode] = &[Checking, Replaying, Following, Noticing];
pub(super) const SCENES: &[Mode] = &[
    Building, Practising, Proving, Choosing, Checking, Replaying, Following, Noticing, Listing,
];
const NOT_TYPING: &[Mode] = &[
    Building, Practising, Proving, Choosing, Checking, Replaying, Following, Noticing, Listing,
    Loading, Reading,
];
pub(super) const ALWAYS: &[Mode] = &[
    Building, Practising, Proving, Choosing, Checking, Replaying, Following, Noticing, Listing,
    Prompting, Picking, Loading, Reading,
];

/// The help has two columns at 80×24, so each text is at most 20 characters long.
#[rustfmt::skip]
pub(crate) const KEYMAP: &[KeyGroup] = &[
    group("Steps", &[
        bind("Next step", WALKING, &[key("Space", Forward), key("→", Forward), key("PgDn", PageDown)]),
        bind("Add up the next line", &[Checking], &[key("Space", Forward), key("→", Forward), key("PgDn", PageDown)]),
        bind("Next point", &[Proving], &[key("Space", Forward), key("→", Forward), key("PgDn", PageDown)]),
        bind("Back", IN_STEPS, &[key("←", Back), key("Backspace", Back), key("PgUp", PageUp)]),
        bind("First, last", IN_STEPS, &[key("Home", First), key("End", Last)]),
        bind("Play or pause", PLAYING, &[key("p", Play)]),
        bind("Play faster, slower", PLAYING, &[key("+", Faster), key("=", Faster), key("-", Slower)]),
        bind("Go to a step", PLAYING, &[key("g", AskStep)]),
        bind("Skip the plain steps", WALKING, &[key("]", NextTurn), key("[", PreviousTurn)]),
        bind("Skip the right sums", &[Checking], &[key("]", NextTurn), key("[", PreviousTurn)]),
    ]),
    group("Answer", &[
        bind("Place the number", &[Practising], &[key("Enter", Confirm), key("Space", Confirm)]),
        bind("Move the cursor", &[Practising], &[key("←", Cursor(Left)), key("↓", Cursor(Down)), key("↑", Cursor(Up)), key("→", Cursor(Right)), key("h", Cursor(Left)), key("j", Cursor(Down)), key("k", Cursor(Up)), key("l", Cursor(Right))]),
        bind("Move it far", &[Practising], &[key("H", CursorFar(Left)), key("J", CursorFar(Down)), key("K", CursorFar(Up)), key("L", CursorFar(Right))]),
    ]),
    group("Choose", &[
        bind("Change the choice", &[Choosing], &[key("↓", Cursor(Down)), key("↑", Cursor(Up)), key("←", Cursor(Left)), key("→", Cursor(Right))]),
        bind("Next, previous rule", &[Choosing], &[key("Tab", NextField), key("Shift-Tab", PreviousField)]),
        bind("Step through it", &[Choosing], &[key("Enter", Confirm), key("Space", Confirm)]),
        bind("Leave, as it was", &[Choosing], &[key("Esc", Leave), key("x", Leave)]),
    ]),
    group("Class", &[
        bind("Choose a student", &[Listing], &[key("↓", Cursor(Down)), key("↑", Cursor(Up)), key("j", Cursor(Down)), key("k", Cursor(Up))]),
        bind("Move by ten students", &[Listing], &[key("PgDn", CursorFar(Down)), key("PgUp", CursorFar(Up))]),
        bind("First, last", &[Listing], &[key("Home", First), key("End", Last)]),
        bind("Open their runs", &[Listing], &[key("Enter", Confirm)]),
        bind("Grade again", &[Listing], &[key("r", Reload)]),
    ]),
    group("Learn", &[
        bind("Show or hide code", STEPPING, &[key("s", Code)]),
        bind("Close the code", &[Building], &[key("Esc", CloseCode)]),
        bind("Close code or runs", &[Checking, Following, Noticing], &[key("Esc", Leave)]),
        bind("Try it yourself", &[Building], &[key("t", Practise)]),
        bind("Why it is magic", &[Building], &[key("w", Why)]),
        bind("What if: other rules", &[Building], &[key("x", WhatIf)]),
        bind("Replay the mistake", &[Checking], &[key("e", Replay)]),
        bind("Next orientation", &[Building, Replaying], &[key("m", NextMethod)]),
        bind("Leave", &[Practising, Replaying], &[key("Esc", Leave)]),
        bind("Leave", &[Proving], &[key("Esc", Leave), key("w", Leave)]),
    ]),
    group("Squares", &[
        bind("Build another order", SCENES, &[key("n", AskOrder), key("0-9", AskOrder)]),
        bind("Open a file", SCENES, &[key("o", Open)]),
        bind("All about the square", IN_A_FILE, &[key("i", Details)]),
        bind("Read or run it again", IN_A_FILE, &[key("r", Reload)]),
        bind("Other squares", IN_A_FILE, &[key("Tab", NextSquare), key("Shift-Tab", PreviousSquare)]),
        bind("Other programs", IN_A_FILE, &[key(".", NextProgram), key(",", PreviousProgram)]),
    ]),
    group("View", &[
        bind("Zoom for a projector", &[Building, Practising, Checking, Replaying], &[key("z", Zoom)]),
        bind("Overview, in pixels", STEPPING, &[key("v", Overview)]),
        bind("Scroll", SCROLLING, &[key("h", Scroll(Left)), key("j", Scroll(Down)), key("k", Scroll(Up)), key("l", Scroll(Right)), key("↓", Scroll(Down)), key("↑", Scroll(Up))]),
        bind("Scroll the source", &[Following], &[key("↓", Cursor(Down)), key("↑", Cursor(Up)), key("j", Cursor(Down)), key("k", Cursor(Up))]),
        bind("Scroll far", SCROLLING, &[key("H", ScrollFar(Left)), key("J", ScrollFar(Down)), key("K", ScrollFar(Up)), key("L", ScrollFar(Right))]),
        bind("Scroll back again", SCROLLING, &[key("c", Follow)]),
    ]),
    group("Boxes", &[
        bind("Move down, up", &[Picking, Reading], &[key("↓", Scroll(Down)), key("↑", Scroll(Up)), key("Tab", Scroll(Down)), key("Shift-Tab", Scroll(Up))]),
        bind("Move down, up", &[Reading], &[key("j", Scroll(Down)), key("k", Scroll(Up))]),
        bind("Move by ten lines", &[Picking, Reading], &[key("PgDn", ScrollFar(Down)), key("PgUp", ScrollFar(Up))]),
        bind("Confirm", &[Prompting, Picking], &[key("Enter", Confirm)]),
        bind("A word back, forward", &[Prompting, Picking], &[key("Alt-B", WordBack), key("Alt-F", WordForward)]),
        bind("Cancel", &[Prompting, Picking, Loading], &[key("Esc", Leave)]),
        bind("Close the page", &[Reading], &[key("Esc", Leave), key("Enter", Leave), key("Space", Leave), key("?", Leave), key("i", Leave)]),
    ]),
    group("Program", &[
        bind("Help", SCENES, &[key("?", Help)]),
        bind("Quit", NOT_TYPING, &[key("q", Quit)]),
        bind("Quit, even in a box", ALWAYS, &[key("Ctrl-C", Quit)]),
        bind("Redraw, suspend", ALWAYS, &[key("Ctrl-L", Redraw), key("Ctrl-Z", Suspend)]),
    ]),
];

const fn group(title: &'static str, bindings: &'static [Binding]) -> KeyGroup {
    KeyGroup { title, bindings }
}

const fn bind(
    help: &'static str,
    modes: &'static [Mode],
    shortcuts: &'static [Shortcut],
) -> Binding {
    Binding {
        help,
        modes,
        shortcuts,
    }
}

const fn key(key: &'static str, action: Action) -> Shortcut {
    Shortcut { key, action }
}
