//! What the actions do while an overlay is open.

use tui_input::InputRequest;

use super::file::Origin;
use super::keymap::Action;
use super::overlay::{Overlay, Prompt, PromptQuestion};
use super::picker::{Picker, PickerEntry};
use super::scenes::{Build, Chooser, Scene};
use super::{App, Effect};
use crate::method::{LARGEST_STEPPED, MethodName};
use crate::square::parse_any_order;
use crate::support::text::{capitalize, quote};

const ROWS_IN_A_PAGE: i64 = 10;

impl App {
    pub(super) fn update_overlay(&mut self, action: Action) -> Option<Effect> {
        let overlay = self.overlay.as_mut()?;
        match action {
            Action::WordBack => overlay.edit(InputRequest::GoToPrevWord),
            Action::WordForward => overlay.edit(InputRequest::GoToNextWord),
            Action::Scroll(way) => overlay.scroll_by(way.offset().down),
            Action::ScrollFar(way) => overlay.scroll_by(way.offset().down * ROWS_IN_A_PAGE),
            Action::Leave => self.close_overlay(),
            Action::Confirm => return self.confirm(),
            _ => {}
        }
        None
    }

    /// A load that is cancelled goes back to the picker that it came from.
    fn close_overlay(&mut self) {
        if let Some(Overlay::Loading { picker, .. }) = self.overlay.take() {
            self.overlay = picker.map(Overlay::Picker);
        }
    }

    fn confirm(&mut self) -> Option<Effect> {
        match self.overlay.as_ref()? {
            Overlay::Picker(picker) => return Some(Effect::Open(self.chosen_in(picker))),
            Overlay::Prompt(prompt) => self.answer(prompt.clone()),
            Overlay::Loading { .. } | Overlay::Page { .. } => {}
        }
        None
    }

    fn chosen_in(&self, picker: &Picker) -> Origin {
        match picker.choice(self.home.as_deref()) {
            PickerEntry::File(name) | PickerEntry::Folder(name) => {
                Origin::File(picker.folder.join(name))
            }
            PickerEntry::Sample(sample) => Origin::Sample(sample),
        }
    }

    /// The prompt stays open, with the error, unless the answer is a good one.
    fn answer(&mut self, mut prompt: Prompt) {
        let result = match prompt.question {
            PromptQuestion::Order => self.go_to_order(prompt.input.value()),
            PromptQuestion::Step => self.go_to_step(prompt.input.value().trim()),
        };
        match result {
            Ok(()) => self.overlay = None,
            Err(error) => {
                prompt.error = Some(error);
                self.overlay = Some(Overlay::Prompt(prompt));
            }
        }
    }

    fn go_to_order(&mut self, text: &str) -> Result<(), String> {
        let n = parse_any_order(text).map_err(|error| capitalize(&format!("{error}.")))?;
        let Some(scene) = self.scene_for_order(n) else {
            return Err(format!(
                "{n} is even, and the Siamese method needs an odd order. Try {} or {}. \
                 Other methods are shown up to {LARGEST_STEPPED}.",
                n - 1,
                n + 1
            ));
        };
        self.show(scene);
        Ok(())
    }

    /// The method that the user chose last, if it can build the order. An even order that it cannot
    /// build opens the chooser, with the method that works and the walks that fail.
    fn scene_for_order(&self, n: usize) -> Option<Scene> {
        for method in [self.method, MethodName::Siamese(self.orientation())] {
            if let Some(build) = method.at(n).and_then(Build::new) {
                return Some(Scene::Build(build));
            }
        }
        Chooser::new(n, None, self.scene.clone()).map(Scene::Chooser)
    }

    fn go_to_step(&mut self, text: &str) -> Result<(), String> {
        let last = self.scene.timeline().last;
        let advice = format!("Type a whole number from 0 to {last}.");
        if text.is_empty() {
            return Err(advice);
        }
        match text.parse() {
            Ok(step) if step <= last => self.go_to(step),
            _ => return Err(format!("There is no step {}. {advice}", quote(text))),
        }
        Ok(())
    }
}
