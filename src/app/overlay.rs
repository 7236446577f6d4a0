//! What can lie over the scene and take the keys: a prompt, the picker, a page to read.

use crossterm::event::{Event, KeyCode, KeyEvent};
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};

use super::file::Origin;
use super::picker::{Entry, Picker};
use super::scene::Scene;
use super::{App, Effect};
use crate::siamese::{Construction, Siamese};
use crate::text::{capitalize, is_unprintable, quote};

#[derive(Clone, Debug)]
pub(crate) enum Overlay {
    Prompt(Prompt),
    Picker(Picker),
    /// A file is being read. If it fails, the picker that it was chosen from comes back.
    Loading {
        name: String,
        percent: u16,
        picker: Option<Picker>,
    },
    Page {
        page: Page,
        scroll: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Page {
    Help,
    Details,
}

#[derive(Clone, Debug)]
pub(crate) struct Prompt {
    pub(crate) question: Question,
    pub(crate) input: Input,
    pub(crate) error: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Order,
    Step,
}

impl Overlay {
    pub(super) fn prompt(question: Question, text: String) -> Self {
        Self::Prompt(Prompt { question, input: Input::new(text), error: None })
    }

    /// The text that is being typed. To ask for it is to change it, which outdates any complaint.
    fn edit(&mut self) -> Option<&mut Input> {
        match self {
            Self::Prompt(Prompt { input, error, .. }) => {
                *error = None;
                Some(input)
            }
            Self::Picker(picker) => {
                (picker.error, picker.selected) = (None, 0);
                Some(&mut picker.input)
            }
            Self::Loading { .. } | Self::Page { .. } => None,
        }
    }

    pub(super) fn paste(&mut self, text: &str) {
        let Some(input) = self.edit() else { return };
        // No path is longer, and a whole file pasted by mistake should not freeze the screen.
        for c in text.trim().chars().filter(|&c| !is_unprintable(c)).take(4096) {
            input.handle(InputRequest::InsertChar(c));
        }
    }
}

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
