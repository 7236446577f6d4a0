//! What a scene wants shown, before anything has a place.

use super::counting::Counting;
use super::theme::Theme;
use super::widgets::{OverviewSubject, Panel, TextPanel};
use crate::picture::Picture;
use crate::square::Cell;

/// What a scene is told, besides its own state.
#[derive(Clone, Copy)]
pub(crate) struct Circumstances {
    pub(super) shows_code: bool,
    pub(super) is_code_asked_for: bool,
    pub(super) shows_overview: bool,
    pub(super) is_animating: bool,
    /// The cell that the user has scrolled to.
    pub(super) looking_at: Option<Cell>,
    pub(super) theme: Theme,
}

impl Circumstances {
    pub(super) fn counting(self) -> Counting {
        if self.shows_code {
            Counting::AsCode
        } else {
            Counting::FromOne
        }
    }
}

#[derive(Default)]
pub(super) struct View<'a> {
    /// A name and then details, which are left out from the end if the line is too short.
    pub(super) title: Vec<String>,
    /// "step 9 of 25".
    pub(super) position: String,
    /// What has just happened, or the verdict.
    pub(super) headline: TextPanel,
    /// Headlines of other steps. Room is kept for the longest, so that the square does not jump.
    pub(super) other_headlines: Vec<TextPanel>,
    /// Side by side. Those that do not fit whole are left out from the end.
    pub(super) squares: Vec<SquarePanel<'a>>,
    /// Whether to show a part of each square rather than leave any out.
    pub(super) needs_all_squares: bool,
    /// From top to bottom. Those that have no room are left out from the end.
    pub(super) panels: Vec<Panel<'a>>,
    /// Whether the panels stay even at the cost of a square.
    pub(super) needs_panels: bool,
    pub(super) sums_place: SumsPlace,
    /// `None` unless the scene counts in a way of its own.
    pub(super) counting: Option<Counting>,
}

/// Where the sums had best stand. They go to the other place if there is no room, never to both.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum SumsPlace {
    #[default]
    InTheirPanel,
    AtLineEnds,
}

pub(super) struct SquarePanel<'a> {
    /// It is empty where a square needs no name.
    pub(super) caption: &'static str,
    pub(super) picture: Picture<'a>,
    pub(super) has_labels: bool,
    pub(super) overview: OverviewSubject,
}

impl<'a> SquarePanel<'a> {
    pub(super) fn new(picture: Picture<'a>) -> Self {
        Self::named("", picture)
    }

    pub(super) fn named(caption: &'static str, picture: Picture<'a>) -> Self {
        Self {
            caption,
            picture,
            has_labels: true,
            overview: OverviewSubject::Numbers,
        }
    }
}
