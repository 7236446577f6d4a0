//! Where each panel goes. A panel that has no room gets an empty area.

use ratatui::layout::{Constraint, Layout, Rect};

use super::geometry::Needs;
use super::panel::TextPanel;
use super::sums::Sums;
use super::{rules, story};
use crate::app::scene::Scene;

/// The narrowest that a panel of text still reads well.
const READABLE: u16 = 36;

pub(super) struct Areas {
    pub(super) grid: Rect,
    pub(super) story: Rect,
    pub(super) sums: Rect,
    pub(super) rules: Rect,
    pub(super) verdict: Rect,
}

pub(super) fn arrange(
    area: Rect,
    scene: &Scene,
    story: &TextPanel,
    sums: &Sums,
    verdict: &TextPanel,
) -> Areas {
    let grid_width = (Needs::of(scene).least_width() as u16 + 2).max(READABLE);
    let (one_sum, two_sums) = (sums.entry_width() as u16 + 2, 2 * sums.entry_width() as u16 + 2);
    let Some(side) = [two_sums, one_sum]
        .map(|width| width.max(READABLE))
        .into_iter()
        .find(|side| side + grid_width <= area.width)
    else {
        return stacked(area, scene, story, sums, verdict);
    };
    // A wide terminal gives most of its room to the grid.
    let side = side.max((area.width / 10 * 3).min(60)).min(area.width - grid_width);
    let [left, right] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(side)]).areas(area);

    let story_height = story::height(scene, story, left.width)
        .min(left.height.saturating_sub(grid_height(scene, left.height.saturating_sub(5))));
    let [grid, story] = cut(left, [left.height - story_height, story_height]);
    let [sums, rules, verdict] = cut(right, sidebar(right, scene, sums, verdict));
    Areas { grid, story, sums, rules, verdict }
}

/// The height of the grid's box: the whole square if that is within `limit`, else enough for a move.
fn grid_height(scene: &Scene, limit: u16) -> u16 {
    let whole = Needs::of(scene).full_height() + 2;
    if whole <= limit.into() { whole as u16 } else { limit.min(9) }
}

/// The heights of the sums, the rules and the verdict.
fn sidebar(area: Rect, scene: &Scene, sums: &Sums, verdict: &TextPanel) -> [u16; 3] {
    let (all_sums, few_sums) = (sums.height(area.width, usize::MAX), sums.height(area.width, 1));
    let is_file = scene.checked().is_some();
    // A file's reasons can be read in full elsewhere, so they give way to the sums.
    let verdict_height = verdict.height(area.width).clamp(5, if is_file { 10 } else { 8 });
    let room = area.height.saturating_sub(verdict_height);
    let rules_height = match scene {
        Scene::File(_) => 0,
        _ if room >= all_sums + rules::TALL => rules::TALL,
        _ if rules::fits_two_columns(scene, area.width) => rules::SHORT,
        _ => rules::TALL,
    };
    let rules_height = if room >= few_sums + rules_height { rules_height } else { 0 };
    let sums_height = if room >= few_sums { all_sums.min(room - rules_height) } else { 0 };
    [sums_height, rules_height, area.height - sums_height - rules_height]
}

/// One column, in which the less important panels are the first to go.
fn stacked(
    area: Rect,
    scene: &Scene,
    story: &TextPanel,
    sums: &Sums,
    verdict: &TextPanel,
) -> Areas {
    let mut room = area.height;
    let mut take = |wanted: u16, least: u16| {
        let height = if room >= least { wanted.min(room) } else { 0 };
        room -= height;
        height
    };
    let grid = take(
        grid_height(scene, (area.height / 3 * 2).max(5)).min(if scene.order() > 31 {
            7
        } else {
            u16::MAX
        }),
        0,
    );
    let verdict_height = verdict.height(area.width).min(8);
    let story_height = story::height(scene, story, area.width);
    // A file opens on its verdict. After that, what has just happened matters more.
    let early_verdict =
        if scene.checked().is_some() && scene.step() == 0 { take(verdict_height, 3) } else { 0 };
    let story = take(story_height, 3);
    let verdict = if early_verdict > 0 { early_verdict } else { take(verdict_height, 3) };
    let sums = take(
        sums.height(area.width, if scene.order() > 31 { 3 } else { 31 }),
        sums.height(area.width, 1),
    );
    let rules = if scene.file().is_some() { 0 } else { take(rules::TALL, rules::TALL) };
    let [grid, story, sums, rules, verdict] = cut(area, [grid + room, story, sums, rules, verdict]);
    Areas { grid, story, sums, rules, verdict }
}

fn cut<const N: usize>(area: Rect, heights: [u16; N]) -> [Rect; N] {
    Layout::vertical(heights.map(Constraint::Length)).areas(area)
}
