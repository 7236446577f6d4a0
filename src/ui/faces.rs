//! What each cell of the grid shows in each scene.

use ratatui::style::Style;

use super::theme::{
    self, ACCENT, CROSS, FAINT, PLAIN, REPEATED, RIGHT, STRONG, TICK, WRONG, spotlight,
};
use crate::app::file::{Replay, Stage};
use crate::app::practice::Practice;
use crate::app::scene::Scene;
use crate::checked::Checked;
use crate::siamese::{Construction, Rule};
use crate::square::{Cell, Grid, Line};

/// A cell's text, with a mark on either side of it.
#[derive(Default)]
pub(super) struct Face {
    pub(super) text: String,
    pub(super) left: Option<char>,
    pub(super) right: Option<char>,
    /// The rule that placed the number. It is shown further left, if there is room.
    pub(super) glyph: Option<char>,
    pub(super) style: Style,
}

impl Face {
    pub(super) fn new(text: impl ToString, style: Style) -> Self {
        Self { text: text.to_string(), style, ..Self::default() }
    }

    pub(super) fn between(self, left: char, right: char) -> Self {
        Self { left: Some(left), right: Some(right), ..self }
    }
}

pub(super) fn face(scene: &Scene, cell: Cell) -> Face {
    match scene {
        Scene::Build(construction) => built(*construction, cell),
        Scene::Practice(practice) => practised(practice, cell),
        Scene::File(file) => match (file.current(), file.stage) {
            (Ok(checked), Stage::Replay(replay)) => replayed(checked, replay, cell),
            (Ok(checked), Stage::Adding(_)) => checked_face(checked, file.lit_line(), cell),
            (Err(_), _) => Face::default(),
        },
    }
}

/// A placed number keeps its rule's colour and glyph, so the finished square shows the pattern.
fn placed(construction: Construction, cell: Cell) -> Face {
    let Some(number) = construction.number_at(cell) else { return Face::default() };
    let rule = construction.square.placement(number).rule;
    let glyph = theme::rule_glyph(rule, construction.square.method);
    let glyph = Some(glyph).filter(|_| !matches!(rule, Rule::Start | Rule::Diagonal));
    Face { glyph, ..Face::new(number, theme::rule_style(rule)) }
}

/// The latest move: where it came from, what was in its way, and where it landed.
fn built(construction: Construction, cell: Cell) -> Face {
    let (face, square) = (placed(construction, cell), construction.square);
    let (Some(number), Some(latest)) = (construction.number_at(cell), construction.latest()) else {
        return face;
    };
    let style = theme::rule_style(latest.rule);
    if number == latest.number {
        Face { style: spotlight(style), ..face }.between('[', ']')
    } else if number + 1 == latest.number {
        Face {
            right: Some(theme::rule_glyph(Rule::Diagonal, square.method)),
            ..Face::new(number, face.style.bold())
        }
    } else if latest.rule == Rule::Blocked && square.blocked_cell(latest.number) == Some(cell) {
        Face::new(number, style.bold()).between('(', ')')
    } else {
        face
    }
}

fn practised(practice: &Practice, cell: Cell) -> Face {
    let face = placed(practice.construction, cell);
    let text = |empty: char| if face.text.is_empty() { empty.into() } else { face.text.clone() };
    let is_wrong = practice.wrong_answer == Some(cell);
    match practice.question() {
        Some(_) if cell == practice.cursor => {
            let (empty, style) = if is_wrong { (CROSS, WRONG) } else { ('?', ACCENT) };
            Face::new(text(empty), spotlight(style)).between('[', ']')
        }
        Some(_) if is_wrong => Face::new(text(CROSS), WRONG),
        Some(next) if practice.construction.number_at(cell) == Some(next.number - 1) => {
            Face { style: face.style.bold().underlined(), ..face }
        }
        _ => face,
    }
}

/// The method's numbers so far, laid over the student's own.
fn replayed(checked: &Checked, replay: Replay, cell: Cell) -> Face {
    let (construction, theirs) = (replay.construction, checked.reading.square().at(cell));
    if replay.at_mistake().is_some_and(|mistake| mistake.found == Some(cell)) {
        return Face::new(theirs, spotlight(WRONG)).between(CROSS, CROSS);
    }
    let Some(number) = construction.number_at(cell) else { return Face::new(theirs, FAINT) };
    let face = Face { glyph: None, ..built(construction, cell) };
    match (face.right, number as i64 == theirs) {
        (Some(_), _) => face,
        (None, true) => Face { right: Some(TICK), style: RIGHT, ..face },
        (None, false) => Face { style: STRONG, ..face },
    }
}

fn checked_face(Checked { reading, report }: &Checked, lit: Option<Line>, cell: Cell) -> Face {
    let (n, number) = (report.order(), reading.square().at(cell));
    let is_repeated = report.census.times(number) > 1;
    let face =
        |style: Style| Face { right: is_repeated.then_some('*'), ..Face::new(number, style) };
    if let Some(line) = lit {
        let style = if report.is_wrong(line) { WRONG } else { RIGHT };
        return face(if line.contains(cell, n) { spotlight(style) } else { PLAIN });
    }
    if report.fix.is_some_and(|fix| fix.changes().iter().any(|&(changed, ..)| changed == cell)) {
        return face(spotlight(WRONG)).between('[', ']');
    }
    match Line::through(cell, n).filter(|&line| report.is_wrong(line)).count() {
        0 if is_repeated => face(REPEATED),
        0 => face(PLAIN),
        1 => face(WRONG),
        _ => face(WRONG.bold()),
    }
}

/// The other cell that belongs in the picture with the scene's focus.
pub(super) fn partner(scene: &Scene) -> Option<Cell> {
    if let Some(found) = scene.replay().and_then(|replay| replay.at_mistake()?.found) {
        return Some(found);
    }
    match (scene, scene.construction()) {
        (Scene::Practice(_), construction) => construction?.latest().map(|latest| latest.cell),
        (_, Some(construction)) => {
            (construction.step > 1).then(|| construction.square.cell_of(construction.step - 1))
        }
        (_, None) => {
            Some(scene.checked()?.report.fix.filter(|_| scene.step() == 0)?.changes().last()?.0)
        }
    }
}
