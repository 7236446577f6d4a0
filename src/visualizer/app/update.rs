//! The actions that work alike in every scene. Any other is handed to the scene.
//!
//! Every scene has a timeline of steps, so stepping, playing and jumping are written once, here.

use super::file::Origin;
use super::keymap::{Action, Mode};
use super::overlay::{Overlay, PromptQuestion, Topic};
use super::speed::Speed;
use super::{App, CodeWish, Effect};
use crate::square::{Direction, Place};
use crate::support::text::count;

impl App {
    pub(super) fn update(&mut self, action: Action) -> Option<Effect> {
        let timeline = self.scene.timeline();
        match action {
            Action::Forward => {
                self.go_to(timeline.step + 1);
                self.animate();
            }
            Action::Back => self.go_to(timeline.step.saturating_sub(1)),
            Action::First => self.go_to(0),
            // A replay stops at the first mistake, so a jump forward goes no further than that.
            Action::Last => self.go_to(timeline.next_stop()),
            Action::NextTurn => self.go_to_turn(self.scene.next_turn()),
            Action::PreviousTurn => self.go_to_turn(self.scene.previous_turn()),
            Action::Play => self.play_or_pause(),
            Action::Faster => self.set_speed(self.speed.faster(timeline.last)),
            Action::Slower => self.set_speed(self.speed.slower(timeline.last)),

            Action::Scroll(direction) => self.scroll(direction, 1),
            Action::ScrollFar(direction) => self.scroll(direction, self.scene.order().div_ceil(10)),
            Action::Follow => self.view.looking_at = None,
            Action::Overview => self.view.shows_overview = !self.view.shows_overview,
            Action::Zoom => self.view.is_zoomed = !self.view.is_zoomed,
            Action::Code => self.show_or_hide_code(),
            Action::CloseCode => self.view.code = CodeWish::Hidden,

            Action::AskOrder => self.ask(PromptQuestion::Order),
            Action::AskStep => self.ask(PromptQuestion::Step),
            Action::Help => self.overlay = Some(Overlay::page(Topic::Help)),
            Action::Details => self.overlay = Some(Overlay::page(Topic::Details)),

            Action::Open => return Some(Effect::Open(Origin::File(".".into()))),
            Action::Reload => return Some(Effect::Open(self.scene.file()?.origin.again())),
            // `App::handle_key` and the overlays take these first.
            Action::Redraw
            | Action::Suspend
            | Action::Quit
            | Action::PageDown
            | Action::PageUp
            | Action::WordBack
            | Action::WordForward => {}
            // These are listed, so that a new action does not compile until it is handled.
            Action::NextMethod
            | Action::Practise
            | Action::Why
            | Action::WhatIf
            | Action::NextField
            | Action::PreviousField
            | Action::Confirm
            | Action::Cursor(_)
            | Action::CursorFar(_)
            | Action::NextSquare
            | Action::PreviousSquare
            | Action::NextProgram
            | Action::PreviousProgram
            | Action::Replay
            | Action::Leave => self.update_scene(action),
        }
        None
    }

    fn update_scene(&mut self, action: Action) {
        let usual = self.orientation();
        if let Some(next_scene) = self.scene.update(action, usual) {
            self.show(next_scene);
        }
    }

    fn go_to_turn(&mut self, turn: Option<u64>) {
        if let Some(step) = turn {
            self.go_to(step.min(self.scene.timeline().next_stop()));
        } else if self.mode() == Mode::Checking {
            self.message = Some("There is no wrong line further that way.".into());
        } else {
            self.message = Some("There are only plain steps further that way.".into());
        }
    }

    /// At the last step, play starts again from the first.
    fn play_or_pause(&mut self) {
        let timeline = self.scene.timeline();
        if timeline.step == timeline.last {
            self.scene.go_to(0);
        }
        self.view.looking_at = None;
        self.is_playing = !self.is_playing;
    }

    fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        // During play the speed is on the screen anyway.
        if !self.is_playing {
            let steps = count(speed.steps_a_second, "step");
            self.message = Some(format!("Play takes {steps} a second."));
        }
    }

    fn scroll(&mut self, direction: Direction, cells: usize) {
        let from = self.view.looking_at.unwrap_or(self.scene.focus());
        let to = Place::of(from).moved(direction.offset().times(cells as i64));
        self.view.looking_at = Some(to.nearest_cell(self.scene.order()));
    }

    fn show_or_hide_code(&mut self) {
        if self.is_code_open() {
            self.view.code = CodeWish::Hidden;
        } else {
            self.view.code = CodeWish::Shown;
            self.view.is_zoomed = false;
        }
    }

    fn ask(&mut self, question: PromptQuestion) {
        self.overlay = Some(Overlay::prompt(question, String::new()));
    }
}
