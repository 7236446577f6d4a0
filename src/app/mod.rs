//! The visualizer as a state machine. It touches no file, clock or terminal: it is told what
//! happened, and may answer with an [`Effect`] for `terminal` to carry out.

pub(crate) mod file;
pub(crate) mod keymap;
pub(crate) mod overlay;
pub(crate) mod picker;
pub(crate) mod practice;
pub(crate) mod samples;
pub(crate) mod scene;
mod speed;
mod typing;
mod update;

use std::path::PathBuf;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use self::file::{MOST_SQUARES, OpenFile, Origin, Replay};
use self::keymap::Action;
use self::overlay::{Overlay, Question};
use self::picker::Picker;
use self::scene::Scene;
use self::speed::Speed;
use crate::siamese::{Construction, Method, Siamese};
use crate::square::Cell;

#[derive(Clone, Debug)]
pub(crate) struct App {
    pub(crate) scene: Scene,
    pub(crate) overlay: Option<Overlay>,
    /// Shown until the next key.
    pub(crate) message: Option<String>,
    /// The cell that the user has scrolled to. Without one, the view follows the scene.
    pub(crate) looking_at: Option<Cell>,
    pub(crate) shows_overview: bool,
    is_playing: bool,
    speed: Speed,
    /// The orientation to use where the scene has none.
    method: Method,
    /// What `~` stands for.
    home: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// Read a file and call `loaded`, or list a folder and call `listed`.
    Open(Origin),
    Redraw,
    Suspend,
    Quit,
}

impl App {
    pub(crate) fn new(square: Siamese, home: Option<PathBuf>) -> Self {
        Self {
            scene: Scene::Build(Construction::new(square)),
            overlay: None,
            message: None,
            looking_at: None,
            shows_overview: false,
            is_playing: false,
            speed: Speed::DEFAULT,
            method: square.method,
            home,
        }
    }

    pub(crate) fn key(&mut self, key: KeyEvent) -> Option<Effect> {
        // A terminal cannot tell Esc and then quickly a letter from that letter with Alt.
        if let (KeyModifiers::ALT, KeyCode::Char(_)) = (key.modifiers, key.code) {
            self.key(KeyCode::Esc.into());
            return self.key(key.code.into());
        }
        self.message = None;
        let action = keymap::action(key, self.scene.mode());
        // The few keys with Ctrl work inside a prompt too.
        let is_global = action.is_some() && key.modifiers == KeyModifiers::CONTROL;
        if self.overlay.is_some() && !is_global {
            return self.key_in_overlay(key);
        }
        if let (Some(Action::AskOrder), KeyCode::Char(digit @ '0'..='9')) = (action, key.code) {
            self.overlay = Some(Overlay::prompt(Question::Order, digit.into()));
            return None;
        }
        self.update(action?)
    }

    /// Text was pasted, or a file was dropped on the window.
    pub(crate) fn paste(&mut self, text: &str) {
        let is_order = text.trim().parse::<u64>().is_ok();
        let asks = || match is_order {
            true => Overlay::prompt(Question::Order, String::new()),
            false => Overlay::Picker(Picker::new(".".into(), Vec::new())),
        };
        self.overlay.get_or_insert_with(asks).paste(text);
    }

    /// The cell that the view is centred on.
    pub(crate) fn focus(&self) -> Cell {
        self.looking_at.unwrap_or_else(|| self.scene.focus())
    }

    /// The speed of play, or `None` while nothing moves by itself.
    pub(crate) fn playing(&self) -> Option<Speed> {
        // However far away the mistake is, a replay gets there in a few seconds.
        let far = self.scene.replay().and_then(Replay::mistake_ahead).unwrap_or(0);
        let speed = self.speed.max(Speed(far / 4));
        (self.is_playing && self.overlay.is_none()).then_some(speed)
    }

    /// One frame of play has passed.
    pub(crate) fn tick(&mut self) {
        let Some(speed) = self.playing() else { return };
        let stop = self.scene.next_stop();
        self.scene.go_to(stop.min(self.scene.step() + speed.steps_per_frame()));
        self.is_playing = self.scene.step() < stop;
    }

    /// Only the screen knows how far a page can scroll.
    pub(crate) fn limit_scroll(&mut self, limit: usize) {
        if let Some(Overlay::Page { scroll, .. }) = &mut self.overlay {
            *scroll = limit.min(*scroll);
        }
    }

    pub(crate) fn listed(&mut self, picker: Picker) {
        self.overlay = Some(Overlay::Picker(picker));
    }

    pub(crate) fn loading(&mut self, name: String, percent: u16) {
        self.overlay = Some(Overlay::Loading { name, percent, picker: self.take_picker() });
    }

    pub(crate) fn is_loading(&self) -> bool {
        matches!(self.overlay, Some(Overlay::Loading { .. }))
    }

    /// A file that could not be read changes nothing but the message.
    pub(crate) fn loaded(&mut self, result: Result<OpenFile, String>) {
        match (result, self.take_picker()) {
            (Ok(mut file), _) => {
                if let Some(before) =
                    self.scene.file().filter(|before| before.origin == file.origin)
                {
                    file.show(before.index.min(file.squares.len() - 1));
                    self.message = Some("Read again.".into());
                }
                if file.squares.len() == MOST_SQUARES {
                    self.message = Some(format!(
                        "Only the first {MOST_SQUARES} squares are shown; `check` reads all."
                    ));
                }
                self.show(Scene::File(Box::new(file)));
            }
            (Err(error), Some(mut picker)) => {
                picker.error = Some(error);
                self.listed(picker);
            }
            (Err(error), None) => self.message = Some(error),
        }
    }

    /// Closes the overlay, and returns the picker if it was one or came from one.
    fn take_picker(&mut self) -> Option<Picker> {
        match self.overlay.take()? {
            Overlay::Picker(picker) => Some(picker),
            Overlay::Loading { picker, .. } => picker,
            Overlay::Prompt(_) | Overlay::Page { .. } => None,
        }
    }

    fn show(&mut self, scene: Scene) {
        self.scene = scene;
        self.go_to(self.scene.step());
    }

    /// A step taken by hand stops play, and brings the view back.
    fn go_to(&mut self, step: u64) {
        self.scene.go_to(step);
        (self.is_playing, self.looking_at) = (false, None);
    }
}
