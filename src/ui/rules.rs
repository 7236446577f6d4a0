//! The rules, with how often each was used or, in practice, how often it was got right.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::panel::{draw_box, draw_lines};
use super::theme::{self, POINTER};
use crate::app::scene::Scene;
use crate::siamese::{Construction, Rule};

/// The heights of the box with the rules in one column, and in two.
pub(super) const TALL: u16 = 7;
pub(super) const SHORT: u16 = 5;

/// The width that the longest name and a count need.
const ENTRY: usize = "> ^ wrap bottom".len();

pub(super) fn fits_two_columns(scene: &Scene, width: u16) -> bool {
    let count = if matches!(scene, Scene::Practice(_)) {
        "00/00".len()
    } else {
        scene.last_step().to_string().len()
    };
    usize::from(width) >= 2 * (ENTRY + count) + 2
}

pub(super) fn draw(buffer: &mut Buffer, area: Rect, scene: &Scene, construction: Construction) {
    let title = if matches!(scene, Scene::Practice(_)) { "Right first time" } else { "Rules used" };
    let inner = draw_box(buffer, area, title.into(), "");
    let entry = |rule: Rule, width: u16| {
        let (count, is_current) = match scene {
            Scene::Practice(practice) => {
                let score = practice.score(Some(rule));
                let is_missed = practice
                    .wrong_answer
                    .and(practice.question())
                    .is_some_and(|asked| asked.rule == rule);
                (format!("{}/{}", score.right, score.asked), is_missed)
            }
            _ => (
                construction.uses(rule).to_string(),
                construction.latest().is_some_and(|latest| latest.rule == rule),
            ),
        };
        let label = format!(
            "{}{}",
            if is_current { POINTER } else { ' ' },
            theme::rule_label(rule, construction.square.method)
        );
        let room = usize::from(width).saturating_sub(label.chars().count() + 2);
        let line = Line::styled(format!("{label} {count:>room$}"), theme::rule_style(rule));
        if is_current { line.bold() } else { line }
    };
    let [left, right] = Layout::horizontal([Constraint::Fill(1); 2]).areas(inner);
    let columns = match Rule::MOVES.split_at(3) {
        (wraps, moves) if area.height < TALL => vec![(left, wraps), (right, moves)],
        _ => vec![(inner, &Rule::MOVES[..])],
    };
    for (area, rules) in columns {
        draw_lines(buffer, area, rules.iter().map(|&rule| entry(rule, area.width)));
    }
}
