//! The screen that steps through a method, or shows a file.
//!
//! It has three parts, and each imports only from those before it. `app` is the state, and what a
//! key does to it. `ui` draws that state. `terminal` is the loop that joins both to a real terminal.

pub(crate) mod app;
pub(crate) mod terminal;
mod ui;
