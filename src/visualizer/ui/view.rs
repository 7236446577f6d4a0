//! What a scene wants shown, before anything has a place.

use super::widgets::{Content, Subject, TextPanel};
use crate::picture::Picture;

#[derive(Default)]
pub(super) struct View<'a> {
    /// A name and then details, which are left out from the end if the line is too short.
    pub(super) title: Vec<String>,
    /// "step 9 of 25".
    pub(super) position: String,
    /// What has just happened. It stands above the squares.
    pub(super) sentence: TextPanel,
    /// Sentences of other steps. Room is kept for the longest, so that the square does not jump.
    pub(super) other_sentences: Vec<TextPanel>,
    /// Side by side. Those that do not fit whole are left out from the end.
    pub(super) squares: Vec<SquarePanel<'a>>,
    /// Whether to show a part of each square rather than leave any out.
    pub(super) needs_all_squares: bool,
    /// From top to bottom.
    pub(super) sidebar: Vec<Panel<'a>>,
    /// It gets the room that the squares leave under them.
    pub(super) below: Option<TextPanel>,
    pub(super) can_zoom: bool,
}

pub(super) struct SquarePanel<'a> {
    pub(super) title: String,
    pub(super) picture: Picture<'a>,
    pub(super) has_labels: bool,
    pub(super) overview: Subject,
}

impl<'a> SquarePanel<'a> {
    pub(super) fn new(title: impl Into<String>, picture: Picture<'a>) -> Self {
        Self {
            title: title.into(),
            picture,
            has_labels: true,
            overview: Subject::Numbers,
        }
    }
}

pub(super) struct Panel<'a> {
    pub(super) priority: Priority,
    pub(super) content: Content<'a>,
}

/// Which panels get room first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Priority {
    /// The user has asked for it, so it stays even at the cost of a second square.
    Asked,
    /// It gets its least height before any panel gets more.
    Essential,
    /// These two get what is left when the others have all they want.
    Useful,
    Spare,
}

impl Priority {
    pub(super) fn of<'a>(self, content: Content<'a>) -> Panel<'a> {
        Panel {
            priority: self,
            content,
        }
    }
}
