//! The screen on which a square is built, and the panels that other scenes borrow from it.

use ratatui::text::Span;

use super::verdict;
use crate::method::{PartialSquare, StepKind};
use crate::picture::Picture;
use crate::square::Grid;
use crate::support::text::{capitalize, digits};
use crate::visualizer::app::keymap::{Action, key_for};
use crate::visualizer::app::scenes::Build;
use crate::visualizer::ui::theme::{STRONG, move_style};
use crate::visualizer::ui::view::{Circumstances, SquarePanel, View};
use crate::visualizer::ui::widgets::{
    CodePanel, Panel, RuleLine, RulesPanel, SumsPanel, TextPanel,
};

pub(super) fn view(build: &Build, now: Circumstances) -> View<'static> {
    let partial = &build.partial;
    // The last number too travels to its cell, before the square is shown clean.
    let picture = if now.is_animating {
        Picture::moving(partial)
    } else {
        Picture::of(partial)
    };
    let mut panels = vec![legend(partial, picture.movement.is_some())];
    if now.shows_code {
        panels.push(code("Code", partial));
    }
    panels.push(Panel::Sums(SumsPanel::new("Sums", &picture, now)));

    let mut headline = sentence(partial);
    if partial.is_finished() {
        headline = verdict::of_built(build.report(), now.counting());
        headline
            .paragraphs
            .push(partial.steps.explain(partial.step).into());
    }
    View {
        title: title("Magic square", partial),
        position: position(partial),
        headline,
        other_headlines: sample_sentences(partial),
        squares: vec![SquarePanel::new(picture)],
        panels,
        ..View::default()
    }
}

pub(super) fn title(name: &str, partial: &PartialSquare) -> Vec<String> {
    let order = format!("order {}", partial.order());
    vec![name.into(), order, partial.steps.title()]
}

pub(super) fn position(partial: &PartialSquare) -> String {
    format!("step {} of {}", partial.step, partial.steps.last_step())
}

pub(super) fn sentence(partial: &PartialSquare) -> TextPanel {
    let Some(latest) = partial.latest() else {
        return opening(partial.order());
    };
    let rules = partial.steps.rules();
    let name = match rules.iter().find(|rule| rule.kind == latest.kind) {
        Some(rule) => capitalize(&rule.name),
        None => "Start".into(),
    };
    let text = Span::styled(partial.steps.explain(partial.step), STRONG);
    TextPanel::new(Span::styled(name, move_style(latest.kind)), [text])
}

fn opening(n: usize) -> TextPanel {
    let title = format!("Press {} to build it", key_for(Action::Forward));
    let text = format!(
        "A magic square has the same sum in every row, column and diagonal. Its order is its \
         number of rows: {n} here, or type another."
    );
    TextPanel::new(title, [Span::styled(text, STRONG)])
}

/// The opening sentence, and those of the last steps, whose numbers have the most digits.
fn sample_sentences(partial: &PartialSquare) -> Vec<TextPanel> {
    let last = partial.steps.last_step();
    let mut samples = Vec::new();
    for step in [0, last.saturating_sub(1), last] {
        samples.push(sentence(&partial.at_step(step)));
    }
    samples
}

/// The rule of the latest step is lit, as long as its move is on show.
pub(super) fn legend(partial: &PartialSquare, shows_the_move: bool) -> Panel<'static> {
    let current = partial.latest().map(|latest| latest.kind);
    let mut rules = Vec::new();
    for label in partial.steps.legend() {
        rules.push(RuleLine {
            is_current: shows_the_move && current == Some(label.kind),
            note: String::new(),
            label,
        });
    }
    Panel::Rules(RulesPanel {
        title: "Rules",
        rules,
    })
}

pub(super) fn code(title: &str, partial: &PartialSquare) -> Panel<'static> {
    let kind = match partial.latest() {
        Some(latest) => latest.kind,
        None => StepKind::Start,
    };
    Panel::Code(CodePanel {
        title: title.into(),
        lines: partial.steps.listing(partial.step),
        lit: move_style(kind),
        // Values such as `-1, 4` have two indices, and a space on each side.
        values_width: 2 * digits(partial.order() as u64) + " -,  ".len(),
        footnote: "counts from 0".into(),
    })
}
