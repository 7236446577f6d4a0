//! The visualizer as a state machine.
//!
//! It touches no file, clock or terminal. It is told what happened, and may answer with an
//! [`Effect`] for `terminal` to carry out. What is on show is one [`Scene`], and an [`Overlay`] may
//! lie over that and take the keys.

mod animation;
mod availability;
pub(crate) mod file;
mod followed_steps;
pub(crate) mod keymap;
mod opening;
pub(crate) mod overlay;
mod overlay_keys;
pub(crate) mod picker;
pub(crate) mod scenes;
mod speed;
pub(crate) mod test_results;
mod update;

use std::path::PathBuf;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use self::animation::Animation;
use self::file::Origin;
use self::keymap::{Action, Mode, key_for};
use self::overlay::{Overlay, PromptQuestion};
use self::picker::Picker;
use self::scenes::{Build, Scene};
use self::speed::Speed;
use crate::method::{MethodName, Orientation};
use crate::square::{Cell, Direction};
use crate::support::text::escape;

/// However far away the mistake is, a replay gets there in about this long.
const SECONDS_TO_THE_MISTAKE: u64 = 4;

#[derive(Clone, Debug)]
pub(crate) struct App {
    pub(crate) scene: Scene,
    pub(crate) overlay: Option<Overlay>,
    /// Shown until the next key.
    pub(crate) message: Option<String>,
    pub(crate) view: ViewOptions,
    pub(crate) animation: Animation,
    /// How the last frame fitted the window.
    pub(crate) fit: WindowFit,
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
    pub(crate) code: CodeWish,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum CodeWish {
    /// The user has not said. A method's code is shown if the window is roomy.
    #[default]
    IfRoomy,
    Shown,
    Hidden,
}

/// What the app must know of the window, and only drawing can tell it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct WindowFit {
    pub(crate) shows_code: bool,
    /// Whether some rows or columns of the square are out of view.
    pub(crate) is_square_cut: bool,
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
            animation: Animation::default(),
            fit: WindowFit::default(),
            is_playing: false,
            speed: Speed::DEFAULT,
            home,
        }
    }

    /// The orientation to use where a scene has none.
    fn orientation(&self) -> Orientation {
        self.method.orientation().unwrap_or_default()
    }

    /// A frame has been drawn.
    pub(crate) fn fit_to_window(&mut self, fit: WindowFit) {
        self.fit = fit;
        if let Some(Overlay::Page { scroll, .. }) = &mut self.overlay {
            *scroll = fit.most_scroll.min(*scroll);
        }
    }

    /// What the keys are being used for.
    pub(crate) fn mode(&self) -> Mode {
        match &self.overlay {
            Some(overlay) => overlay.mode(),
            None => self.scene.mode(),
        }
    }

    /// Several keys may come between two frames, so the user's wish counts before the last frame.
    pub(crate) fn is_code_open(&self) -> bool {
        match self.view.code {
            CodeWish::IfRoomy => self.fit.shows_code,
            CodeWish::Shown => !self.view.is_zoomed,
            CodeWish::Hidden => false,
        }
    }

    pub(crate) fn handle_key(&mut self, key: KeyEvent) -> Option<Effect> {
        self.message = None;
        self.animation.stop();
        let Some(action) = keymap::action(key, self.mode()) else {
            return self.handle_unbound_key(key);
        };
        match action {
            Action::Quit => return Some(Effect::Quit),
            Action::Redraw => return Some(Effect::Redraw),
            Action::Suspend => return Some(Effect::Suspend),
            _ => {}
        }
        if self.overlay.is_some() {
            return self.update_overlay(action);
        }
        if let KeyCode::Char(digit @ '0'..='9') = key.code {
            // The digit that asks for an order is also its first.
            self.overlay = Some(Overlay::prompt(PromptQuestion::Order, digit.into()));
            return None;
        }
        let action = self.meaning_of(action);
        if let Some(reason) = self.why_not(action) {
            self.message = Some(reason);
            return None;
        }
        self.update(action)
    }

    fn handle_unbound_key(&mut self, key: KeyEvent) -> Option<Effect> {
        // A terminal cannot tell Esc and then quickly a letter from that letter with Alt.
        if key.modifiers == KeyModifiers::ALT && key.code.as_char().is_some() {
            self.handle_key(KeyCode::Esc.into());
            return self.handle_key(key.code.into());
        }
        if let Some(overlay) = &mut self.overlay {
            overlay.type_key(key);
        } else if let Some(name) = keymap::name(key) {
            let name = escape(&name);
            let help = key_for(Action::Help);
            self.message = Some(format!("{name} does nothing here. {help} lists the keys."));
        }
        None
    }

    /// A few actions stand for others, depending on what is on the screen.
    pub(crate) fn meaning_of(&self, action: Action) -> Action {
        let can_scroll = self.fit.is_square_cut && self.mode() != Mode::Following;
        let can_have_code = matches!(self.mode(), Mode::Checking | Mode::Replaying);
        let has_opened_code = can_have_code && self.view.code == CodeWish::Shown;
        match action {
            Action::PageDown if can_scroll => Action::ScrollFar(Direction::Down),
            Action::PageUp if can_scroll => Action::ScrollFar(Direction::Up),
            Action::PageDown => Action::Forward,
            Action::PageUp => Action::Back,
            Action::Leave if has_opened_code && self.is_code_open() => Action::CloseCode,
            _ => action,
        }
    }

    /// Text was pasted, or a file was dropped on the window.
    pub(crate) fn handle_paste(&mut self, text: &str) {
        let is_order = text.trim().parse::<u64>().is_ok();
        let overlay = if is_order {
            Overlay::prompt(PromptQuestion::Order, String::new())
        } else {
            Overlay::Picker(Picker::new(".".into(), Vec::new()))
        };
        self.overlay.get_or_insert(overlay).paste(text);
    }

    /// The speed of play, or `None` while no step is taken by itself.
    pub(crate) fn playing(&self) -> Option<Speed> {
        if !self.is_playing || self.overlay.is_some() {
            return None;
        }
        let mistake = self.scene.timeline().pause_ahead().unwrap_or(0);
        Some(self.speed.max(Speed::new(mistake / SECONDS_TO_THE_MISTAKE)))
    }

    /// It is time for the next step of play.
    pub(crate) fn tick(&mut self) {
        let Some(speed) = self.playing() else { return };
        let timeline = self.scene.timeline();
        let stop = timeline.next_stop();
        let step = stop.min(timeline.step + speed.steps_per_frame());
        self.scene.go_to(step);
        self.is_playing = step < stop;
        if speed.interval() > Animation::LENGTH {
            self.animate();
        }
    }

    fn animate(&mut self) {
        if self.scene.has_a_move() {
            self.animation.start();
        }
    }

    fn show(&mut self, scene: Scene) {
        let mode = scene.mode();
        // A replay plays by itself up to the mistake, and so does a wrong program.
        let timeline = scene.timeline();
        let has_a_fault_ahead = mode == Mode::Following && timeline.pause_ahead().is_some();
        self.is_playing = (mode == Mode::Replaying || has_a_fault_ahead) && timeline.step == 0;
        // A file opens on its verdict, and not on the checker's code.
        if mode == Mode::Checking && self.view.code == CodeWish::Shown {
            self.view.code = CodeWish::IfRoomy;
        }
        if keymap::key_in(mode, Action::Overview).is_none() {
            self.view.shows_overview = false;
        }
        self.view.looking_at = None;
        self.fit = WindowFit::default();
        self.method = scene.method().unwrap_or(self.method);
        self.scene = scene;
    }

    /// A step taken by hand stops play, and brings the view back.
    fn go_to(&mut self, step: u64) {
        self.scene.go_to(step);
        self.is_playing = false;
        self.view.looking_at = None;
    }
}
