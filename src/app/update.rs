//! What each action does to the state.

use super::file::{OpenFile, Origin, Stage};
use super::keymap::Action;
use super::overlay::{Overlay, Page, Question};
use super::practice::Practice;
use super::scene::Scene;
use super::speed::Speed;
use super::{App, Effect};
use crate::siamese::{Direction, Method, Offset};
use crate::text::{count, is_stdin};

impl App {
    pub(super) fn update(&mut self, action: Action) -> Option<Effect> {
        let (step, last) = (self.scene.step(), self.scene.last_step());
        match action {
            Action::Forward => self.go_to(step + 1),
            Action::Back => self.go_to(step.saturating_sub(1)),
            Action::First => self.go_to(0),
            Action::Last => self.go_to(self.scene.next_stop()),
            Action::NextTurn => {
                self.jump(self.scene.turns().into_iter().filter(|&turn| turn > step).min())
            }
            Action::PreviousTurn => {
                self.jump(self.scene.turns().into_iter().filter(|&turn| turn < step).max())
            }
            Action::Play => {
                let was_playing = self.is_playing;
                self.go_to(if step == last { 0 } else { step });
                self.is_playing = !was_playing;
            }
            Action::Faster => self.set_speed(self.speed.faster(last)),
            Action::Slower => self.set_speed(self.speed.slower(last)),

            Action::Move(direction) => self.look(direction, 1),
            Action::Leap(direction) => self.look(direction, self.scene.order().div_ceil(10)),
            Action::Follow => self.looking_at = None,
            Action::Overview => self.shows_overview = !self.shows_overview,

            Action::AskOrder => {
                self.overlay = Some(Overlay::prompt(Question::Order, String::new()))
            }
            Action::AskStep => self.overlay = Some(Overlay::prompt(Question::Step, String::new())),
            Action::Help => self.overlay = Some(Overlay::Page { page: Page::Help, scroll: 0 }),
            Action::Details => {
                self.overlay = Some(Overlay::Page { page: Page::Details, scroll: 0 })
            }

            Action::Open => return Some(Effect::Open(Origin::File(".".into()))),
            Action::Reload => return self.reload(),
            Action::Redraw => return Some(Effect::Redraw),
            Action::Suspend => return Some(Effect::Suspend),
            Action::Quit => return Some(Effect::Quit),

            Action::NextMethod => self.next_method(),
            Action::Practise => self.practise(),
            Action::Confirm => self.confirm(),
            Action::Replay => {
                self.replay(self.scene.file().and_then(OpenFile::method).unwrap_or(self.method))
            }
            Action::Leave => self.leave(),
            Action::NextSquare => self.turn_page(1),
            Action::PreviousSquare => self.turn_page(-1),
        }
        None
    }

    fn next_method(&mut self) {
        let Some(mut construction) = self.scene.construction() else { return };
        self.method = construction.square.method.next();
        construction.square.method = self.method;
        match self.scene {
            Scene::File(_) => self.replay(self.method),
            _ => self.show(Scene::Build(construction)),
        }
    }

    fn practise(&mut self) {
        let Some(construction) = self.scene.construction() else { return };
        self.show(Scene::Practice(Practice::new(construction)));
        self.shows_overview = false;
    }

    fn confirm(&mut self) {
        if let Scene::Practice(practice) = &mut self.scene {
            practice.confirm();
        }
    }

    fn replay(&mut self, method: Method) {
        let Scene::File(file) = &mut self.scene else { return };
        match file.replay(method) {
            Some(replay) => {
                (file.stage, self.is_playing, self.looking_at) = (Stage::Replay(replay), true, None)
            }
            None => {
                self.message =
                    Some("The method builds only odd orders, so there is nothing to replay.".into())
            }
        }
    }

    fn leave(&mut self) {
        match &self.scene {
            Scene::Practice(practice) => self.show(Scene::Build(practice.construction)),
            _ => self.turn_page(0),
        }
    }

    /// Shows the verdict of the square that is so many further on in the file.
    fn turn_page(&mut self, by: isize) {
        let Scene::File(file) = &mut self.scene else { return };
        file.show((file.index + file.squares.len()).saturating_add_signed(by));
        self.go_to(0);
    }

    fn jump(&mut self, turn: Option<u64>) {
        match turn {
            Some(turn) => self.go_to(turn.min(self.scene.next_stop())),
            None if self.scene.construction().is_some() => {
                self.message = Some("There is no turn further that way.".into())
            }
            None => self.message = Some("There is no wrong line further that way.".into()),
        }
    }

    fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        self.message =
            (!self.is_playing).then(|| format!("Play takes {} a second.", count(speed.0, "step")));
    }

    /// Moves the practice cursor, which wraps as the method does, or else the view.
    fn look(&mut self, direction: Direction, cells: usize) {
        let (n, unit, cells) = (self.scene.order(), direction.offset(), cells as isize);
        let offset = Offset { down: unit.down * cells, right: unit.right * cells };
        match &mut self.scene {
            Scene::Practice(practice) => practice.cursor = offset.wrapping(practice.cursor, n),
            _ => self.looking_at = Some(offset.clamping(self.focus(), n)),
        }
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
