//! The visualizer as a state machine.
//!
//! It touches no file, clock or terminal. It is told what happened, and may answer with an
//! [`Effect`] for `terminal` to carry out. What is on show is one [`Scene`], and an [`Overlay`] may
//! lie over that and take the keys.

pub(crate) mod file;
pub(crate) mod keymap;
pub(crate) mod overlay;
mod overlay_keys;
pub(crate) mod picker;
pub(crate) mod scenes;
mod speed;
mod update;

use std::path::PathBuf;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use self::file::{OpenFile, Origin};
use self::keymap::{Action, Mode};
use self::overlay::{Overlay, Question};
use self::picker::Picker;
use self::scenes::{Build, Scene};
use self::speed::Speed;
use crate::method::{MethodName, Orientation};
use crate::square::Cell;

#[derive(Clone, Debug)]
pub(crate) struct App {
    pub(crate) scene: Scene,
    pub(crate) overlay: Option<Overlay>,
    /// Shown until the next key.
    pub(crate) message: Option<String>,
    pub(crate) view: ViewOptions,
    is_playing: bool,
    speed: Speed,
    /// The method that the user chose last.
    method: MethodName,
    /// What `~` stands for.
    home: Option<PathBuf>,
}

/// How the user wants to see whatever scene is on show.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ViewOptions {
    /// The cell that the user has scrolled to. Without one, the view follows the scene.
    pub(crate) looking_at: Option<Cell>,
    pub(crate) shows_overview: bool,
    pub(crate) is_zoomed: bool,
    /// Whether the window is large enough to show the code unasked.
    pub(crate) is_roomy: bool,
    wants_code: Option<bool>,
}

impl ViewOptions {
    pub(crate) fn shows_code(self) -> bool {
        self.wants_code.unwrap_or(self.is_roomy)
    }
}

/// How what is on show fits the window.
pub(crate) struct WindowFit {
    pub(crate) is_roomy: bool,
    /// How many lines of an open page do not fit.
    pub(crate) most_scroll: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// Read a file and call `show_file`, or list a folder and call `show_folder`.
    Open(Origin),
    Redraw,
    Suspend,
    Quit,
}

impl App {
    pub(crate) fn new(build: Build, home: Option<PathBuf>) -> Self {
        Self {
            method: build.square.method().unwrap_or(MethodName::USUAL),
            scene: Scene::Build(build),
            overlay: None,
            message: None,
            view: ViewOptions::default(),
            is_playing: false,
            speed: Speed::DEFAULT,
            home,
        }
    }

    /// The orientation to use where a scene has none.
    fn orientation(&self) -> Orientation {
        self.method.orientation().unwrap_or_default()
    }

    pub(crate) fn fit_to_window(&mut self, fit: WindowFit) {
        self.view.is_roomy = fit.is_roomy;
        if let Some(Overlay::Page { scroll, .. }) = &mut self.overlay {
            *scroll = fit.most_scroll.min(*scroll);
        }
    }

    /// What the keys are being used for.
    pub(crate) fn mode(&self) -> Mode {
        self.overlay
            .as_ref()
            .map_or(self.scene.mode(), Overlay::mode)
    }

    pub(crate) fn handle_key(&mut self, key: KeyEvent) -> Option<Effect> {
        let action = keymap::action(key, self.mode());
        // A terminal cannot tell Esc and then quickly a letter from that letter with Alt.
        if let (None, KeyModifiers::ALT, KeyCode::Char(_)) = (action, key.modifiers, key.code) {
            self.handle_key(KeyCode::Esc.into());
            return self.handle_key(key.code.into());
        }
        self.message = None;
        match (action, key.code) {
            (Some(Action::Quit), _) => Some(Effect::Quit),
            (Some(Action::Redraw), _) => Some(Effect::Redraw),
            (Some(Action::Suspend), _) => Some(Effect::Suspend),
            (Some(action), _) if self.overlay.is_some() => self.update_overlay(action),
            (Some(Action::AskOrder), KeyCode::Char(digit @ '0'..='9')) => {
                self.overlay = Some(Overlay::prompt(Question::Order, digit.into()));
                None
            }
            (Some(action), _) => self.update(action),
            (None, _) => {
                self.overlay.as_mut()?.type_key(key);
                None
            }
        }
    }

    /// Text was pasted, or a file was dropped on the window.
    pub(crate) fn handle_paste(&mut self, text: &str) {
        let is_order = text.trim().parse::<u64>().is_ok();
        let asks = || match is_order {
            true => Overlay::prompt(Question::Order, String::new()),
            false => Overlay::Picker(Picker::new(".".into(), Vec::new())),
        };
        self.overlay.get_or_insert_with(asks).paste(text);
    }

    /// The speed of play, or `None` while nothing moves by itself.
    pub(crate) fn playing(&self) -> Option<Speed> {
        // However far away the mistake is, a replay gets there in a few seconds.
        let far = self.scene.timeline().pause_ahead().unwrap_or(0);
        let speed = self.speed.max(Speed(far / 4));
        (self.is_playing && self.overlay.is_none()).then_some(speed)
    }

    /// One frame of play has passed.
    pub(crate) fn tick(&mut self) {
        let Some(speed) = self.playing() else { return };
        let timeline = self.scene.timeline();
        let step = timeline
            .next_stop()
            .min(timeline.step + speed.steps_per_frame());
        self.scene.go_to(step);
        self.is_playing = step < timeline.next_stop();
    }

    pub(crate) fn show_folder(&mut self, picker: Picker) {
        self.overlay = Some(Overlay::Picker(picker));
    }

    pub(crate) fn show_progress(&mut self, name: String, percent: u16) {
        self.overlay = Some(Overlay::Loading {
            name,
            percent,
            picker: self.take_picker(),
        });
    }

    /// A file that could not be read changes nothing but the message.
    pub(crate) fn show_file(&mut self, result: Result<OpenFile, String>) {
        match (result, self.take_picker()) {
            (Ok(mut file), _) => {
                let before = self
                    .scene
                    .file()
                    .filter(|before| before.origin == file.origin);
                if let Some(before) = before {
                    file.index = before.index.min(file.pages.len() - 1);
                    self.message = Some(
                        if matches!(file.origin, Origin::Tests(_)) {
                            "Built and run again."
                        } else {
                            "Read again."
                        }
                        .into(),
                    );
                }
                if file.is_cut_short {
                    let kept = file.pages.len();
                    self.message = Some(format!(
                        "Only the first {kept} squares are shown; `check` reads all."
                    ));
                }
                self.show(Scene::of_file(file));
            }
            (Err(error), Some(mut picker)) => {
                picker.error = Some(error);
                self.show_folder(picker);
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
        // A replay plays by itself up to the mistake.
        self.is_playing = scene.mode() == Mode::Replaying && scene.timeline().step == 0;
        self.view.shows_overview &= scene.mode().has_overview();
        self.view.looking_at = None;
        self.method = scene.method().unwrap_or(self.method);
        self.scene = scene;
    }

    /// A step taken by hand stops play, and brings the view back.
    fn go_to(&mut self, step: u64) {
        self.scene.go_to(step);
        (self.is_playing, self.view.looking_at) = (false, None);
    }
}
