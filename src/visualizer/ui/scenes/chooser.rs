//! The what-if screen: the choices, beside the square that they give and its verdict.

use ratatui::text::Span;

use super::{build, verdict};
use crate::method::{NO_ORDER_2, StepKind};
use crate::picture::{Picture, Role};
use crate::square::Cell;
use crate::support::text::capitalize;
use crate::visualizer::app::keymap::{Action, key_for};
use crate::visualizer::app::scenes::{Chooser, Field};
use crate::visualizer::ui::theme::{ACCENT, FAINT, POINTER, STRONG, spotlight};
use crate::visualizer::ui::view::{Circumstances, SquarePanel, View};
use crate::visualizer::ui::widgets::{Panel, SumsPanel, TextPanel};

pub(super) fn view(chooser: &Chooser, now: Circumstances) -> View<'static> {
    let preview = &chooser.preview;
    let picture = picture(chooser);
    let mut verdict = verdict::of_built(preview.report(), now.counting());
    if let Some(stuck) = preview.square.stuck() {
        verdict.paragraphs = vec![Span::styled(stuck, STRONG)];
    }
    // The panel is too narrow for the verdict's own title.
    let is_magic = preview.report().is_some_and(|report| report.passes());
    verdict.title = verdict::short_title(is_magic);
    View {
        title: build::title("What if", &preview.partial),
        headline: sentence(chooser, chooser.field),
        other_headlines: vec![sentence(chooser, Field::Method)],
        panels: vec![
            Panel::Text(choices(chooser)),
            Panel::Text(verdict),
            Panel::Sums(SumsPanel::new("Sums", &picture, now)),
        ],
        needs_panels: true,
        squares: vec![SquarePanel::new(picture)],
        ..View::default()
    }
}

/// The finished square, with an example of the rule that is being changed.
fn picture(chooser: &Chooser) -> Picture<'static> {
    let finished = &chooser.preview.partial;
    let at_rest = Picture::at_rest(finished);
    let Some(step) = example_step(chooser) else {
        return at_rest;
    };
    let example = Picture::moving(&finished.at_step(step));
    let finished_cell = at_rest.cell;
    let cell = move |cell: Cell| {
        let view = finished_cell(cell);
        if cell == example.focus {
            view.with_role(Role::Selected)
        } else {
            view
        }
    };
    Picture {
        cell: Box::new(cell),
        sums: at_rest.sums,
        ..example
    }
}

/// The first step that follows the rule that is being changed.
fn example_step(chooser: &Chooser) -> Option<u64> {
    chooser.preview.square.walk_rules()?;
    let steps = &chooser.preview.partial.steps;
    let is_blocked = |step: u64| steps.step(step).kind == StepKind::Blocked;
    let mut moves = 2..=steps.last_step();
    match chooser.field {
        Field::Method => None,
        Field::Start => Some(1),
        Field::Step => moves.find(|&step| !is_blocked(step)),
        Field::Blocked => moves.find(|&step| is_blocked(step)),
    }
}

fn sentence(chooser: &Chooser, field: Field) -> TextPanel {
    let n = chooser.rules().n;
    let text = match field {
        Field::Method if n == 2 => NO_ORDER_2.into(),
        Field::Method if n.is_multiple_of(2) => format!(
            "{n} is even, and the Siamese method needs an odd order. Take the {} method, or \
             choose a walk and watch it fail.",
            chooser.methods[0].title()
        ),
        Field::Method => format!(
            "Choose a method with the arrow keys, or press {} to change a rule. Type 4 or 6 for \
             an even order.",
            key_for(Action::NextField)
        ),
        Field::Start => "Move the cell of 1 with the arrow keys.".into(),
        Field::Step => "Change the step with the arrow keys.".into(),
        Field::Blocked => {
            "Change the break: the move that is made when the step is blocked.".into()
        }
    };
    let mut panel = TextPanel::new("What if", [Span::styled(text, STRONG)]);
    panel
        .footnotes
        .push(format!("{} starts", key_for(Action::Confirm)));
    panel
}

fn choices(chooser: &Chooser) -> TextPanel {
    let current = chooser.preview.square.method();
    let mut lines = Vec::new();
    for &method in &chooser.methods {
        let name = format!("{} method", capitalize(method.title()));
        if current == Some(method) {
            lines.push(current_method(chooser, &name));
        } else {
            lines.push(Span::raw(format!("  {name}")));
        }
    }
    if current.is_none() {
        lines.push(current_method(chooser, "Your own walk"));
    }
    let rules = chooser.rules();
    lines.push(Span::raw(""));
    lines.push(rule(
        chooser,
        Field::Start,
        &format!("Start: {}", rules.start),
    ));
    lines.push(rule(chooser, Field::Step, &format!("Step: {}", rules.step)));
    lines.push(rule(
        chooser,
        Field::Blocked,
        &format!("Break: {}", rules.when_blocked),
    ));
    TextPanel::new("Method", lines)
}

fn current_method(chooser: &Chooser, name: &str) -> Span<'static> {
    let style = match chooser.field {
        Field::Method => spotlight(ACCENT),
        Field::Start | Field::Step | Field::Blocked => STRONG,
    };
    Span::styled(format!("{POINTER} {name}"), style)
}

fn rule(chooser: &Chooser, field: Field, text: &str) -> Span<'static> {
    if field == chooser.field {
        return Span::styled(format!("{POINTER} {text}"), spotlight(ACCENT));
    }
    let is_a_walk = chooser.preview.square.walk_rules().is_some();
    let line = Span::raw(format!("  {text}"));
    if is_a_walk { line } else { line.style(FAINT) }
}
