//! What can be on show. Each scene has a file here for its state, and one in `ui/scenes` for its
//! looks. Every match on [`Scene`] is exhaustive, so the compiler lists what a new one must supply.

mod build;
mod checking;
mod chooser;
mod practice;
mod replay;
mod why;

pub(crate) use build::Build;
pub(crate) use checking::Checking;
pub(crate) use chooser::{Chooser, Field};
pub(crate) use practice::{Feedback, Practice};
pub(crate) use replay::Replay;
pub(crate) use why::{Point, Why};

use super::file::{OpenFile, PageContent};
use super::keymap::{Action, Mode};
use crate::method::{MethodName, Orientation};
use crate::square::{Cell, Grid};

#[derive(Clone, Debug)]
pub(crate) enum Scene {
    Build(Build),
    Practice(Practice),
    Why(Why),
    Chooser(Chooser),
    Checking(Checking),
    Replay(Replay),
    Notice(Notice),
}

/// A page of a file that has no square to show.
#[derive(Clone, Debug)]
pub(crate) struct Notice {
    pub(crate) file: OpenFile,
    pub(crate) title: String,
    pub(crate) is_trouble: bool,
    pub(crate) paragraphs: Vec<String>,
}

/// What comes of an action that a scene was given.
pub(super) enum Reaction {
    Stay,
    Show(Box<Scene>),
    Say(String),
}

impl From<Scene> for Reaction {
    fn from(scene: Scene) -> Self {
        Self::Show(Box::new(scene))
    }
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
        self.pause.filter(|&pause| pause > self.step)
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
            Self::Notice(_) => Mode::Noticing,
        }
    }

    pub(crate) fn file(&self) -> Option<&OpenFile> {
        match self {
            Self::Build(_) | Self::Practice(_) | Self::Why(_) | Self::Chooser(_) => None,
            Self::Checking(Checking { file, .. })
            | Self::Replay(Replay { file, .. })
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
            Self::Chooser(_) | Self::Checking(_) | Self::Notice(_) => None,
        }
    }

    /// It is 1 where there is no square at all.
    pub(super) fn order(&self) -> usize {
        match self {
            Self::Build(build) => build.partial.order(),
            Self::Practice(Practice { square, .. }) | Self::Why(Why { square, .. }) => {
                square.order()
            }
            Self::Checking(Checking { checked, .. }) | Self::Replay(Replay { checked, .. }) => {
                checked.report.order()
            }
            Self::Chooser(chooser) => chooser.rules().n,
            Self::Notice(_) => 1,
        }
    }

    /// The cell that the view follows.
    pub(super) fn focus(&self) -> Cell {
        match self {
            Self::Build(build) => build.partial.focus(),
            Self::Practice(practice) => practice.cursor,
            Self::Why(why) => why.focus(),
            Self::Checking(checking) => checking.focus(),
            Self::Replay(replay) => replay.walk().as_ref().unwrap_or(&replay.right).focus(),
            Self::Chooser(_) | Self::Notice(_) => Cell::default(),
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
            Self::Chooser(_) | Self::Notice(_) => Timeline::default(),
        }
    }

    pub(super) fn go_to(&mut self, step: u64) {
        let step = step.min(self.timeline().last);
        match self {
            Self::Build(build) => build.partial.step = step,
            Self::Why(why) => why.step = step as usize,
            Self::Checking(checking) => checking.lines_added = step as usize,
            Self::Replay(replay) => replay.go_to(step),
            Self::Practice(_) | Self::Chooser(_) | Self::Notice(_) => {}
        }
    }

    /// The next step worth jumping to, or a message that there is none.
    pub(super) fn turn(&self, is_forward: bool) -> Result<u64, &'static str> {
        const NO_TURN: &str = "There is no turn further that way.";
        match self {
            Self::Build(Build { partial, .. }) | Self::Replay(Replay { right: partial, .. }) => {
                let turn = if is_forward {
                    partial.steps.next_turn(partial.step)
                } else {
                    partial.steps.previous_turn(partial.step)
                };
                turn.ok_or(NO_TURN)
            }
            Self::Checking(checking) => checking
                .wrong_line(is_forward)
                .ok_or("There is no wrong line further that way."),
            Self::Practice(_) | Self::Why(_) | Self::Chooser(_) | Self::Notice(_) => Err(NO_TURN),
        }
    }

    /// `usual` is the orientation to use where nothing else says which.
    pub(super) fn update(&mut self, action: Action, usual: Orientation) -> Reaction {
        match (action, self.file()) {
            (Action::NextSquare, Some(file)) => return Self::of_file(file.turned(1)).into(),
            (Action::PreviousSquare, Some(file)) => return Self::of_file(file.turned(-1)).into(),
            (Action::NextProgram, Some(file)) => {
                return Self::of_file(file.turned_to_program(1)).into();
            }
            (Action::PreviousProgram, Some(file)) => {
                return Self::of_file(file.turned_to_program(-1)).into();
            }
            _ => {}
        }
        match self {
            Self::Build(build) => build.update(action),
            Self::Practice(practice) => practice.update(action),
            Self::Why(why) => why.update(action),
            Self::Chooser(chooser) => chooser.update(action),
            Self::Checking(checking) => checking.update(action, usual),
            Self::Replay(replay) => replay.update(action),
            Self::Notice(_) => Reaction::Stay,
        }
    }
}
