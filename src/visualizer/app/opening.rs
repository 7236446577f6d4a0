//! What `terminal` tells the app while it opens a file or a folder.

use super::App;
use super::file::{OpenFile, Origin};
use super::keymap::Mode;
use super::overlay::Overlay;
use super::picker::Picker;
use super::scenes::{ClassList, Scene};

impl App {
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
        let picker = self.take_picker();
        match result {
            Ok(file) => self.show_open_file(file),
            Err(error) => self.show_error(error, picker),
        }
    }

    fn show_open_file(&mut self, mut file: OpenFile) {
        let mut shows_the_class = file.is_a_class();
        if let Some(before) = self.scene.file()
            && before.origin == file.origin
        {
            file = file.at_the_place_of(before);
            shows_the_class = self.scene.mode() == Mode::Listing;
            let message = match file.origin {
                Origin::Tests(_) if file.is_a_class() => "Graded again.",
                Origin::Tests(_) => "Built and run again.",
                Origin::File(_) | Origin::Sample(_) | Origin::Program(_) => "Read again.",
            };
            self.message = Some(message.into());
        }
        if file.is_cut_short {
            let kept = file.pages.len();
            self.message = Some(format!(
                "Only the first {kept} squares are shown; `check` reads all."
            ));
        }
        if shows_the_class {
            self.show(Scene::ClassList(ClassList { file }));
        } else {
            self.show(Scene::of_file(file));
        }
    }

    /// It goes into the picker, if the file was chosen from one.
    fn show_error(&mut self, error: String, picker: Option<Picker>) {
        match picker {
            Some(mut picker) => {
                picker.error = Some(error);
                self.show_folder(picker);
            }
            None => self.message = Some(error),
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
}
