//! The students of `test --class --show`, of whom one is chosen.

use super::Scene;
use crate::square::Direction;
use crate::visualizer::app::file::OpenFile;
use crate::visualizer::app::keymap::Action;

const STUDENTS_IN_A_PAGE: i64 = 10;

#[derive(Clone, Debug)]
pub(crate) struct ClassList {
    /// It is open at a page of the chosen student.
    pub(crate) file: OpenFile,
}

impl ClassList {
    pub(super) fn update(&mut self, action: Action) -> Option<Scene> {
        match action {
            Action::Confirm => return Some(Scene::of_file(self.file.clone())),
            Action::Cursor(way) => self.move_by(way, 1),
            Action::CursorFar(way) => self.move_by(way, STUDENTS_IN_A_PAGE),
            _ => {}
        }
        None
    }

    pub(super) fn choose(&mut self, student: usize) {
        self.file = self.file.opened_at_program(student);
    }

    fn move_by(&mut self, way: Direction, students: i64) {
        let rows = (way.offset().down * students) as isize;
        let wanted = self.file.program().saturating_add_signed(rows);
        self.choose(wanted.min(self.file.programs() - 1));
    }
}
