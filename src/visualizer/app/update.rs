//! The actions that work alike in every scene. Any other is handed to the scene.
//!
//! Every scene has a timeline of steps, so stepping, playing and jumping are written once, here.

use super::file::Origin;
use super::keymap::Action;
use super::overlay::{Overlay, Question, Topic};
use super::scenes::Reaction;
use super::speed::Speed;
use super::{App, Effect};
use crate::square::{Direction, Place};
use crate::support::text::{count, is_stdin};

impl App {
    pub(super) fn update(&mut self, action: Action) -> Option<Effect> {
        let timeline = self.scene.timeline();
        let (step, last, orientation) = (timeline.step, timeline.last, self.orientation());
        match action {
            Action::Forward => self.go_to(step + 1),
            Action::Back => self.go_to(step.saturating_sub(1)),
            Action::First => self.go_to(0),
            // A replay stops at the first mistake, so a jump forward goes no further than that.
            Action::Last => self.go_to(timeline.next_stop()),
            Action::NextTurn | Action::PreviousTurn => {
                match self.scene.turn(action == Action::NextTurn) {
                    Ok(turn) => self.go_to(turn.min(timeline.next_stop())),
                    Err(message) => self.message = Some(message.into()),
                }
            }
            Action::Play => {
                let was_playing = self.is_playing;
                self.go_to(if step == last { 0 } else { step });
                self.is_playing = !was_playing;
            }
            Action::Faster => self.set_speed(self.speed.faster(last)),
            Action::Slower => self.set_speed(self.speed.slower(last)),

            Action::Scroll(direction) => self.move_view(direction, 1),
            Action::ScrollFar(direction) => {
                self.move_view(direction, self.scene.order().div_ceil(10))
            }
            Action::Follow => self.view.looking_at = None,
            Action::Overview => self.view.shows_overview = !self.view.shows_overview,
            Action::Zoom => self.view.is_zoomed = !self.view.is_zoomed,
            Action::Code => {
                self.view.wants_code = Some(self.view.is_zoomed || !self.view.shows_code());
                self.view.is_zoomed = false;
            }

            Action::AskOrder => {
                self.overlay = Some(Overlay::prompt(Question::Order, String::new()))
            }
            Action::AskStep => self.overlay = Some(Overlay::prompt(Question::Step, String::new())),
            Action::Help => {
                self.overlay = Some(Overlay::Page {
                    page: Topic::Help,
                    scroll: 0,
                })
            }
            Action::Details => {
                self.overlay = Some(Overlay::Page {
                    page: Topic::Details,
                    scroll: 0,
                })
            }

            Action::Open => return Some(Effect::Open(Origin::File(".".into()))),
            Action::Reload => return self.reload(),
            // `App::handle_key` and the overlays take these first.
            Action::Redraw
            | Action::Suspend
            | Action::Quit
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
            | Action::Leave => match self.scene.update(action, orientation) {
                Reaction::Stay => {}
                Reaction::Show(scene) => self.show(*scene),
                Reaction::Say(message) => self.message = Some(message),
            },
        }
        None
    }

    fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        self.message =
            (!self.is_playing).then(|| format!("Play takes {} a second.", count(speed.0, "step")));
    }

    fn move_view(&mut self, direction: Direction, cells: usize) {
        let from = Place::of(self.view.looking_at.unwrap_or_else(|| self.scene.focus()));
        let to = from.moved(direction.offset().times(cells as i64));
        self.view.looking_at = Some(to.nearest_cell(self.scene.order()));
    }

    fn reload(&mut self) -> Option<Effect> {
        let origin = self.scene.file()?.origin.clone();
        if matches!(&origin, Origin::File(path) if is_stdin(path)) {
            self.message = Some(
                "A pipe cannot be read twice. Send the output to a file, and open that.".into(),
            );
            return None;
        }
        Some(Effect::Open(origin))
    }
}
