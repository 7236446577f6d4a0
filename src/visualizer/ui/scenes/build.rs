//! The screen on which a square is built, and the panels that other scenes borrow from it.

use ratatui::text::Span;

use super::verdict;
use crate::method::{PartialSquare, StepKind};
use crate::picture::Picture;
use crate::square::{Grid, magic_constant};
use crate::support::text::{capitalize, count};
use crate::visualizer::app::ViewOptions;
use crate::visualizer::app::keymap::{Action, key_for};
use crate::visualizer::app::scenes::Build;
use crate::visualizer::ui::theme::{STRONG, kind_style};
use crate::visualizer::ui::view::{Panel, Priority, SquarePanel, View};
use crate::visualizer::ui::widgets::{
    CodePanel, Content, RuleCount, RulesPanel, SumsPanel, TextPanel,
};

pub(super) fn view(build: &Build, options: ViewOptions) -> View<'static> {
    let partial = &build.partial;
    let picture = Picture::of(partial);
    let is_opening = partial.step == 0;
    let verdict = match partial.is_finished() {
        true => Priority::Essential.of(Content::Text(verdict::of_built(build.report()))),
        false if options.shows_code() && !options.is_roomy => {
            Priority::Useful.of(progress(partial))
        }
        false => Priority::Essential.of(progress(partial)),
    };
    let sidebar = [
        is_opening.then(|| Priority::Useful.of(Content::Text(introduction(partial)))),
        Some(Priority::Essential.of(Content::Sums(SumsPanel::new(
            "Sums",
            &picture,
            options.looking_at,
        )))),
        code(partial, options),
        Some(verdict),
        (!is_opening).then(|| Priority::Useful.of(Content::Rules(rules_used(partial)))),
        (!is_opening).then(|| {
            let reminder = TextPanel {
                is_all_or_nothing: true,
                ..introduction(partial)
            };
            Priority::Spare.of(Content::Text(reminder))
        }),
    ];
    View {
        title: vec![
            "Magic square".into(),
            format!("order {}", partial.order()),
            partial.steps.title(),
        ],
        position: position(partial),
        sentence: sentence(partial),
        other_sentences: sample_sentences(partial),
        squares: vec![SquarePanel::new("Square", picture)],
        sidebar: sidebar.into_iter().flatten().collect(),
        can_zoom: true,
        ..View::default()
    }
}

pub(super) fn position(partial: &PartialSquare) -> String {
    format!("step {} of {}", partial.step, partial.steps.last_step())
}

pub(super) fn sentence(partial: &PartialSquare) -> TextPanel {
    let Some(latest) = partial.latest() else {
        let text = format!(
            "A magic square has the same sum in every row, column and diagonal. Press {} to build one, or type its order.",
            key_for(Action::Forward)
        );
        return TextPanel::new("Ready", [Span::styled(text, STRONG)]);
    };
    let rule = partial
        .steps
        .rules()
        .into_iter()
        .find(|rule| rule.kind == latest.kind);
    let title = rule.map_or("Start".into(), |rule| {
        format!("{} {}", rule.glyph, capitalize(&rule.name))
    });
    let text = Span::styled(partial.steps.explain(partial.step), STRONG);
    TextPanel::new(Span::styled(title, kind_style(latest.kind)), [text])
}

/// The opening sentence, and those of the last steps, whose numbers have the most digits.
pub(super) fn sample_sentences(partial: &PartialSquare) -> Vec<TextPanel> {
    let last = partial.steps.last_step();
    [0, last.saturating_sub(1), last]
        .map(|step| sentence(&partial.at_step(step)))
        .into()
}

fn introduction(partial: &PartialSquare) -> TextPanel {
    let n = partial.order();
    let rules = partial
        .steps
        .summary()
        .into_iter()
        .map(|(kind, text)| Span::styled(text, kind_style(kind)));
    let target = match n {
        1 => "The only number is 1, so that is the target.".into(),
        _ => format!(
            "The target is 1 + 2 + ... + {}, shared among {n} rows: {}.",
            (n as u64).pow(2),
            magic_constant(n)
        ),
    };
    TextPanel::new("How it works", rules.chain([target.into()]))
}

pub(super) fn progress(partial: &PartialSquare) -> Content<'static> {
    let (step, last) = (partial.step, partial.steps.last_step());
    let label = format!("{} to go", count(last - step, "step"));
    Content::Progress {
        title: "Verdict: not finished",
        label,
        ratio: step as f64 / last as f64,
    }
}

pub(super) fn code(partial: &PartialSquare, options: ViewOptions) -> Option<Panel<'static>> {
    options.shows_code().then(|| {
        let kind = partial
            .latest()
            .map_or(StepKind::Start, |latest| latest.kind);
        let priority = if options.is_roomy {
            Priority::Essential
        } else {
            Priority::Asked
        };
        priority.of(Content::Code(CodePanel {
            lines: partial.steps.listing(partial.step),
            kind,
        }))
    })
}

fn rules_used(partial: &PartialSquare) -> RulesPanel {
    let current = partial
        .latest()
        .filter(|_| !partial.is_finished())
        .map(|latest| latest.kind);
    let counted = partial.steps.rules().into_iter().map(|label| RuleCount {
        count: partial.steps.uses(label.kind, partial.step).to_string(),
        is_current: Some(label.kind) == current,
        label,
    });
    RulesPanel {
        title: "Rules used",
        rules: counted.collect(),
    }
}
