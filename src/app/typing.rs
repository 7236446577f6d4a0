//! What keys do while an overlay is open.

use crossterm::event::{Event, KeyCode, KeyEvent};
use tui_input::backend::crossterm::EventHandler;

use super::file::Origin;
use super::overlay::{Overlay, Question};
use super::picker::Entry;
use super::scene::Scene;
use super::{App, Effect};
use crate::siamese::{Construction, Siamese};
use crate::text::{capitalize, is_unprintable, quote};

impl App {
    pub(super) fn key_in_overlay(&mut self, key: KeyEvent) -> Option<Effect> {
        let rows = match key.code {
            KeyCode::Up | KeyCode::BackTab => -1,
            KeyCode::Down | KeyCode::Tab => 1,
            KeyCode::PageUp => -10,
            KeyCode::PageDown => 10,
            _ => 0,
        };
        match (self.overlay.as_mut()?, key.code) {
            (Overlay::Loading { picker, .. }, KeyCode::Esc) => {
                self.overlay = picker.take().map(Overlay::Picker)
            }
            (Overlay::Loading { .. } | Overlay::Page { .. }, KeyCode::Char('q')) => {
                return Some(Effect::Quit);
            }
            (_, KeyCode::Esc)
            | (Overlay::Page { .. }, KeyCode::Enter | KeyCode::Char('?' | 'i' | ' ')) => {
                self.overlay = None;
            }
            (Overlay::Page { scroll, .. }, KeyCode::Char('j')) => *scroll += 1,
            (Overlay::Page { scroll, .. }, KeyCode::Char('k')) => {
                *scroll = scroll.saturating_sub(1)
            }
            (Overlay::Page { scroll, .. }, _) => *scroll = scroll.saturating_add_signed(rows),
            (Overlay::Picker(picker), KeyCode::Enter) => {
                return Some(match picker.choice(self.home.as_deref()) {
                    Entry::File(name) | Entry::Folder(name) => {
                        Effect::Open(Origin::File(picker.folder.join(name)))
                    }
                    Entry::Sample(sample) => Effect::Open(Origin::Sample(sample)),
                });
            }
            (Overlay::Picker(picker), _) if rows != 0 => picker.select_by(rows),
            (Overlay::Prompt(prompt), KeyCode::Enter) => {
                let mut prompt = prompt.clone();
                prompt.error = self.answer(prompt.question, prompt.input.value()).err();
                self.overlay = prompt.error.is_some().then_some(Overlay::Prompt(prompt));
            }
            (_, KeyCode::Char(c)) if is_unprintable(c) => {}
            (overlay, _) => _ = overlay.edit()?.handle_event(&Event::Key(key)),
        }
        None
    }

    fn answer(&mut self, question: Question, text: &str) -> Result<(), String> {
        match question {
            Question::Order => {
                let order = text.parse().map_err(|error| capitalize(&format!("{error}.")))?;
                let method =
                    self.scene.construction().map_or(self.method, |built| built.square.method);
                self.show(Scene::Build(Construction::new(Siamese::new(method, order))));
            }
            Question::Step => {
                let (text, last) = (text.trim(), self.scene.last_step());
                let step = text.parse().ok().filter(|&step| step <= last);
                let typed = if text.is_empty() {
                    String::new()
                } else {
                    format!("There is no step {}. ", quote(text))
                };
                self.go_to(step.ok_or(format!("{typed}Type a whole number from 0 to {last}."))?);
            }
        }
        Ok(())
    }
}
