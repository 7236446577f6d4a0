//! What a square looks like, apart from how it is drawn.
//!
//! A [`Picture`] gives each cell its number and its [`Role`], each line its sum, and lists the
//! arrows of the latest move. The screen and the SVG each map roles to looks, so they always agree.
//! Cells are asked for one at a time, so only those in view are ever worked out.

mod colours;
mod partial_square;

pub(crate) use colours::Colour;

use std::rc::Rc;

use crate::method::StepKind;
use crate::square::{Cell, Direction, Line, Place};

pub(crate) struct Picture<'a> {
    pub(crate) order: usize,
    /// How many characters the longest number has.
    pub(crate) widest: usize,
    pub(crate) cell: Box<dyn Fn(Cell) -> CellView + 'a>,
    pub(crate) sums: LineSums<'a>,
    /// The latest move, if there is one to draw.
    pub(crate) movement: Option<Movement>,
    /// The edges that a move may leave by. Room is kept there, so that the square never shifts.
    pub(crate) exits: Vec<Direction>,
    /// The cell to keep in view, and another that belongs with it.
    pub(crate) focus: Cell,
    pub(crate) partner: Option<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellView {
    pub(crate) number: Option<i64>,
    /// Says without colour what the role says with it.
    pub(crate) mark: Option<char>,
    pub(crate) role: Role,
}

impl CellView {
    pub(crate) const EMPTY: Self = Self {
        number: None,
        mark: None,
        role: Role::Plain,
    };

    pub(crate) fn new(number: i64, role: Role) -> Self {
        Self {
            number: Some(number),
            mark: None,
            role,
        }
    }

    pub(crate) fn marked(self, mark: char) -> Self {
        Self {
            mark: Some(mark),
            ..self
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    /// It is there, but is not what this step is about.
    Faint,
    Placed(StepKind),
    /// It has just been placed.
    Current(StepKind),
    /// The latest move came from it, or found it in the way.
    Involved(StepKind),
    Wrong,
    /// The one wrong cell to look at.
    Suspect,
    /// It is on the line that is being added up, or under the cursor.
    Selected,
    /// It belongs to this run of the method.
    Run {
        run: u64,
        is_selected: bool,
    },
}

#[derive(Clone)]
pub(crate) struct LineSums<'a> {
    pub(crate) target: i128,
    /// How many characters the longest sum has.
    pub(crate) widest: usize,
    pub(crate) line: Rc<dyn Fn(Line) -> LineSum + 'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LineSum {
    pub(crate) sum: i128,
    pub(crate) standing: Standing,
    /// Whether this step changed the line, or added it up.
    pub(crate) is_current: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Incomplete,
    Right,
    /// Wrong, and worth looking at.
    Wrong,
    /// Wrong, like most other lines, so that pointing at it would not help.
    WrongLikeMost,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Movement {
    pub(crate) kind: StepKind,
    /// A wrap has two: one out across an edge, and one in across the opposite edge.
    pub(crate) arrows: Vec<Arrow>,
    /// The number, drawn outside the square where it first tried to go.
    pub(crate) ghost: Option<(Place, i64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arrow {
    pub(crate) from: Place,
    pub(crate) to: Place,
    /// The move was tried, and could not be made.
    pub(crate) is_refused: bool,
}
