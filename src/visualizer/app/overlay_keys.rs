//! What the actions do while an overlay is open.

use tui_input::InputRequest;

use super::file::Origin;
use super::keymap::Action;
use super::overlay::{Overlay, Prompt, Question};
use super::picker::PickerEntry;
use super::scenes::{Build, Chooser, Scene};
use super::{App, Effect};
use crate::method::{LARGEST_STEPPED, MethodName};
use crate::square::parse_any_order;
use crate::support::text::{capitalize, quote};

const ROWS_IN_A_PAGE: i64 = 10;

impl App {
    pub(super) fn update_overlay(&mut self, action: Action) -> Option<Effect> {
        let rows = match action {
            Action::Scroll(direction) => direction.offset().down,
            Action::ScrollFar(direction) => direction.offset().down * ROWS_IN_A_PAGE,
            _ => 0,
        } as isize;
        match (self.overlay.as_mut()?, action) {
            (Overlay::Loading { picker, .. }, Action::Leave) => {
                self.overlay = picker.take().map(Overlay::Picker);
            }
            (_, Action::Leave) => self.overlay = None,
            (overlay, Action::WordBack) => overlay.edit(InputRequest::GoToPrevWord),
            (overlay, Action::WordForward) => overlay.edit(InputRequest::GoToNextWord),
            (Overlay::Prompt(prompt), Action::Confirm) => {
                let prompt = prompt.clone();
                self.overlay = None;
                if let Err(error) = self.answer(prompt.question, prompt.input.value()) {
                    self.overlay = Some(Overlay::Prompt(Prompt {
                        error: Some(error),
                        ..prompt
                    }));
                }
            }
            (Overlay::Picker(picker), Action::Confirm) => {
                return Some(Effect::Open(match picker.choice(self.home.as_deref()) {
                    PickerEntry::File(name) | PickerEntry::Folder(name) => {
                        Origin::File(picker.folder.join(name))
                    }
                    PickerEntry::Sample(sample) => Origin::Sample(sample),
                }));
            }
            (Overlay::Picker(picker), _) => picker.select_by(rows),
            (Overlay::Page { scroll, .. }, _) => *scroll = scroll.saturating_add_signed(rows),
            (Overlay::Prompt(_) | Overlay::Loading { .. }, _) => {}
        }
        None
    }

    /// The method that the user chose last, if it can build the order. An even order that it cannot
    /// build opens the chooser, with the method that works and the walks that fail.
    fn scene_for_order(&self, n: usize) -> Option<Scene> {
        let build = |method: MethodName| Build::new(method.at(n)?).map(Scene::Build);
        let scene = build(self.method).or_else(|| build(MethodName::Siamese(self.orientation())));
        scene.or_else(|| Chooser::new(n, None, self.scene.clone()).map(Scene::Chooser))
    }

    fn answer(&mut self, question: Question, text: &str) -> Result<(), String> {
        match question {
            Question::Order => {
                let n = parse_any_order(text).map_err(|error| capitalize(&format!("{error}.")))?;
                self.show(self.scene_for_order(n).ok_or_else(|| {
                    format!("{n} is even, and even orders are shown up to {LARGEST_STEPPED}. Try {} or {}.", n - 1, n + 1)
                })?);
            }
            Question::Step => {
                let (text, last) = (text.trim(), self.scene.timeline().last);
                let advice = format!("Type a whole number from 0 to {last}.");
                match text.parse() {
                    Ok(step) if step <= last => self.go_to(step),
                    _ if text.is_empty() => return Err(advice),
                    _ => return Err(format!("There is no step {}. {advice}", quote(text))),
                }
            }
        }
        Ok(())
    }
}
