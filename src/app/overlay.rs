//! What can lie over the scene and take the keys: a prompt, the picker, a page to read.

use tui_input::{Input, InputRequest};

use super::picker::Picker;
use crate::text::is_unprintable;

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
    pub(super) fn edit(&mut self) -> Option<&mut Input> {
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
