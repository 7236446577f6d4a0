//! What each scene shows. A scene's file builds its whole [`View`], and nothing else knows of it.
//!
//! A view is plain data: squares, sums, sentences and panels, with no places yet. The `match` here
//! has no default arm, so a new scene cannot be forgotten.

mod build;
mod checking;
mod chooser;
mod practice;
mod replay;
mod verdict;
mod why;

use ratatui::text::Span;

use super::theme::{RIGHT, Theme, WRONG};
use super::view::View;
use super::widgets::TextPanel;
use crate::visualizer::app::App;
use crate::visualizer::app::scenes::{Notice, Scene};

pub(super) fn view(app: &App, theme: Theme) -> View<'_> {
    match &app.scene {
        Scene::Build(build) => build::view(build, app.view),
        Scene::Practice(practice) => practice::view(practice, app.view),
        Scene::Why(why) => why::view(*why, theme),
        Scene::Chooser(chooser) => chooser::view(chooser),
        Scene::Checking(checking) => checking::view(checking, app.view),
        Scene::Replay(replay) => replay::view(replay, app.view),
        Scene::Notice(Notice {
            file,
            title,
            is_trouble,
            paragraphs,
        }) => View {
            title: file.page_name(),
            sentence: checking::with_details(TextPanel::new(
                Span::styled(title.clone(), if *is_trouble { WRONG } else { RIGHT }),
                paragraphs.clone(),
            )),
            ..View::default()
        },
    }
}
