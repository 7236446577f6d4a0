//! What each scene shows. A scene's file builds its whole [`View`], and nothing else knows of it.
//!
//! A view is plain data: squares, sums, sentences and panels, with no places yet. The `match` here
//! has no default arm, so a new scene cannot be forgotten.

mod build;
mod checker_code;
mod checking;
mod chooser;
mod class_list;
mod findings;
mod following;
mod own_source;
mod practice;
mod replay;
mod verdict;
mod why;
mod why_words;

use ratatui::text::Span;

pub(super) use self::findings::all_about;

use super::theme::{RIGHT, WRONG};
use super::view::{Circumstances, View};
use super::widgets::TextPanel;
use crate::visualizer::app::keymap::{Action, key_for};
use crate::visualizer::app::scenes::{Notice, Scene};

pub(super) fn view(scene: &Scene, now: Circumstances) -> View<'_> {
    let mut view = match scene {
        Scene::Build(build) => build::view(build, now),
        Scene::Practice(practice) => practice::view(practice, now),
        Scene::Why(why) => why::view(*why, now),
        Scene::Chooser(chooser) => chooser::view(chooser, now),
        Scene::Checking(checking) => checking::view(checking, now),
        Scene::Replay(replay) => replay::view(replay, now),
        Scene::Following(following) => following::view(following),
        Scene::Notice(notice) => notice_view(notice),
        Scene::ClassList(list) => class_list::view(list),
    };
    view.needs_panels |= now.is_code_asked_for;
    view
}

fn notice_view(notice: &Notice) -> View<'static> {
    let style = if notice.is_trouble { WRONG } else { RIGHT };
    let title = Span::styled(notice.title.clone(), style);
    View {
        title: notice.file.page_name(),
        headline: with_details(TextPanel::new(title, notice.paragraphs.clone())),
        ..View::default()
    }
}

/// If the panel is cut, it says which key shows the rest.
fn with_details(mut panel: TextPanel) -> TextPanel {
    panel.footnote_when_cut = format!("{} shows more", key_for(Action::Details));
    panel
}
