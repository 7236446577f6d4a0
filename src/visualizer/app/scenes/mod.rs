//! What can be on show. Each scene has a file here for its state, and one in `ui/scenes` for its
//! looks. Every match on [`Scene`] is exhaustive, so the compiler lists what a new one must supply.

mod build;
mod checking;
mod chooser;
mod class_list;
mod following;
mod practice;
mod replay;
mod why;

pub(crate) use build::Build;
pub(crate) use checking::Checking;
pub(crate) use chooser::{Chooser, Field};
pub(crate) use class_list::ClassList;
pub(crate) use following::{FollowedProgram, Following};
pub(crate) use practice::{Practice, PracticeFeedback};
pub(crate) use replay::Replay;
pub(crate) use why::{Point, Why};

use super::file::{OpenFile, PageContent};
use super::keymap::{Action, Mode};
use crate::method::{MethodName, Orientation, Steps};
use crate::square::{Cell, Grid};

#[derive(Clone, Debug)]
pub(crate) enum Scene {
    Build(Build),
    Practice(Practice),
    Why(Why),
    Chooser(Chooser),
    Checking(Checking),
    Replay(Replay),
    Following(Following),
    Notice(Notice),
    ClassList(ClassList),
}

/// A page of a file that has no square to show.
#[derive(Clone, Debug)]
pub(crate) struct Notice {
    pub(crate) file: OpenFile,
    pub(crate) title: String,
    pub(crate) is_trouble: bool,
    pub(crate) paragraphs: Vec<String>,
}

/// The steps that Space goes through.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Timeline {
    pub(crate) step: u64,
    pub(crate) last: u64,
    /// A step at which play waits: a replay's mistake.
    pause: Option<u64>,
}

impl Timeline {
    fn new(step: u64, last: u64) -> Self {
        Self {
            step,
            last,
            pause: None,
        }
    }

    pub(super) fn pause_ahead(self) -> Option<u64> {
        let pause = self.pause?;
        if pause > self.step { Some(pause) } else { None }
    }

    pub(super) fn next_stop(self) -> u64 {
        self.pause_ahead().unwrap_or(self.last)
    }
}

impl Scene {
    /// The scene for the page that `file` is open at.
    pub(super) fn of_file(file: OpenFile) -> Self {
        match file.content().clone() {
            PageContent::Square(checked) => Self::Checking(Checking {
                file,
                checked,
                lines_added: 0,
            }),
            PageContent::Followed(program) => Self::Following(Following::new(file, program)),
            PageContent::Text {
                title,
                is_trouble,
                paragraphs,
            } => Self::Notice(Notice {
                file,
                title,
                is_trouble,
                paragraphs,
            }),
        }
    }

    pub(crate) fn mode(&self) -> Mode {
        match self {
            Self::Build(_) => Mode::Building,
            Self::Practice(_) => Mode::Practising,
            Self::Why(_) => Mode::Proving,
            Self::Chooser(_) => Mode::Choosing,
            Self::Checking(_) => Mode::Checking,
            Self::Replay(_) => Mode::Replaying,
            Self::Following(_) => Mode::Following,
            Self::Notice(_) => Mode::Noticing,
            Self::ClassList(_) => Mode::Listing,
        }
    }

    /// Whether it is what `of_file` gives, and not something that was entered from there.
    pub(super) fn is_a_page(&self) -> bool {
        matches!(
            self,
            Self::Checking(_) | Self::Following(_) | Self::Notice(_)
        )
    }

    pub(crate) fn file(&self) -> Option<&OpenFile> {
        match self {
            Self::Build(_) | Self::Practice(_) | Self::Why(_) | Self::Chooser(_) => None,
            Self::Checking(Checking { file, .. })
            | Self::Replay(Replay { file, .. })
            | Self::Following(Following { file, .. })
            | Self::ClassList(ClassList { file })
            | Self::Notice(Notice { file, .. }) => Some(file),
        }
    }

    /// The method that the user has chosen in this scene.
    pub(super) fn method(&self) -> Option<MethodName> {
        match self {
            Self::Build(build) => build.square.method(),
            Self::Practice(Practice { square, .. })
            | Self::Why(Why { square, .. })
            | Self::Replay(Replay { square, .. }) => Some(MethodName::Siamese(square.orientation)),
            Self::Chooser(_)
            | Self::Checking(_)
            | Self::Following(_)
            | Self::Notice(_)
            | Self::ClassList(_) => None,
        }
    }

    /// It is 1 where there is no square at all.
    pub(super) fn order(&self) -> usize {
        match self {
            Self::Build(build) => build.square.order(),
            Self::Practice(Practice { square, .. }) | Self::Why(Why { square, .. }) => {
                square.order.get()
            }
            Self::Checking(Checking { checked, .. }) | Self::Replay(Replay { checked, .. }) => {
                checked.report.order()
            }
            Self::Chooser(chooser) => chooser.rules().n,
            Self::Following(following) => following.run().order,
            Self::Notice(_) | Self::ClassList(_) => 1,
        }
    }

    /// The cell that the view follows.
    pub(super) fn focus(&self) -> Cell {
        match self {
            Self::Build(build) => build.partial.focus(),
            Self::Practice(practice) => practice.cursor,
            Self::Why(why) => why.focus(),
            Self::Checking(checking) => checking.focus(),
            Self::Replay(replay) => replay.focus(),
            Self::Following(following) => following.theirs().focus(),
            Self::Chooser(_) | Self::Notice(_) | Self::ClassList(_) => Cell::default(),
        }
    }

    pub(crate) fn timeline(&self) -> Timeline {
        match self {
            Self::Build(Build { partial, .. }) | Self::Practice(Practice { partial, .. }) => {
                Timeline::new(partial.step, partial.steps.last_step())
            }
            Self::Why(why) => Timeline::new(why.step as u64, Point::ALL.len() as u64 - 1),
            Self::Checking(checking) => checking.timeline(),
            Self::Replay(replay) => replay.timeline(),
            Self::Following(following) => following.timeline(),
            Self::ClassList(ClassList { file }) => {
                Timeline::new(file.program() as u64, file.programs() as u64 - 1)
            }
            Self::Chooser(_) | Self::Notice(_) => Timeline::default(),
        }
    }

    pub(super) fn go_to(&mut self, step: u64) {
        let step = step.min(self.timeline().last);
        match self {
            Self::Build(build) => build.partial.step = step,
            Self::Why(why) => why.step = step as usize,
            Self::Checking(checking) => checking.lines_added = step as usize,
            Self::Replay(replay) => replay.step = step,
            Self::Following(following) => following.go_to(step),
            Self::ClassList(list) => list.choose(step as usize),
            Self::Practice(_) | Self::Chooser(_) | Self::Notice(_) => {}
        }
    }

    /// Whether the latest step has a number that travels.
    pub(super) fn has_a_move(&self) -> bool {
        let latest = match self {
            Self::Build(build) => build.partial.latest(),
            Self::Replay(replay) => replay.theirs().unwrap_or(replay.right()).latest(),
            Self::Following(following) => following.write().and(following.theirs().latest()),
            Self::Practice(_)
            | Self::Why(_)
            | Self::Chooser(_)
            | Self::Checking(_)
            | Self::ClassList(_)
            | Self::Notice(_) => None,
        };
        latest.is_some_and(|step| step.travel.is_some())
    }

    /// The next step that is worth jumping to: one that is not plain, or has a wrong sum.
    pub(super) fn next_turn(&self) -> Option<u64> {
        match self {
            Self::Build(build) => build.partial.steps.next_turn(build.partial.step),
            Self::Replay(replay) => replay.square.next_turn(replay.right().step),
            Self::Following(following) => following.steps.next_turn(following.step),
            Self::Checking(checking) => checking.next_wrong_line(),
            Self::Practice(_)
            | Self::Why(_)
            | Self::Chooser(_)
            | Self::Notice(_)
            | Self::ClassList(_) => None,
        }
    }

    pub(super) fn previous_turn(&self) -> Option<u64> {
        match self {
            Self::Build(build) => build.partial.steps.previous_turn(build.partial.step),
            Self::Replay(replay) => replay.square.previous_turn(replay.right().step),
            Self::Following(following) => following.steps.previous_turn(following.step),
            Self::Checking(checking) => checking.previous_wrong_line(),
            Self::Practice(_)
            | Self::Why(_)
            | Self::Chooser(_)
            | Self::Notice(_)
            | Self::ClassList(_) => None,
        }
    }

    /// Returns the scene to show next, if that is another. `usual` is the orientation to use where
    /// nothing else says which.
    pub(super) fn update(&mut self, action: Action, usual: Orientation) -> Option<Self> {
        if let Some(file) = self.other_page(action) {
            return Some(Self::of_file(file));
        }
        if action == Action::Leave && self.is_a_page() {
            let file = self.file()?.opened_at_program(self.file()?.program());
            return Some(Self::ClassList(ClassList { file }));
        }
        match self {
            Self::Build(build) => build.update(action),
            Self::Practice(practice) => practice.update(action),
            Self::Why(why) => why.update(action),
            Self::Chooser(chooser) => chooser.update(action),
            Self::Checking(checking) => checking.update(action, usual),
            Self::Replay(replay) => replay.update(action),
            Self::Following(following) => {
                following.update(action);
                None
            }
            Self::ClassList(list) => list.update(action),
            Self::Notice(_) => None,
        }
    }

    /// The file at the page that `action` turns to, if it is such an action.
    fn other_page(&self, action: Action) -> Option<OpenFile> {
        let file = self.file()?;
        match action {
            Action::NextSquare => Some(file.turned(1)),
            Action::PreviousSquare => Some(file.turned(-1)),
            Action::NextProgram => Some(file.turned_to_program(1)),
            Action::PreviousProgram => Some(file.turned_to_program(-1)),
            _ => None,
        }
    }
}
