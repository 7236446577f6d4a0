//! The what-if screen: the choices, beside the square that they give and its verdict.

use ratatui::text::Span;

use super::verdict;
use crate::method::{MethodName, NO_ORDER_2, StepKind};
use crate::picture::{CellView, Picture, Role};
use crate::square::Cell;
use crate::support::text::capitalize;
use crate::visualizer::app::keymap::{Action, key_for};
use crate::visualizer::app::scenes::{Chooser, Field};
use crate::visualizer::ui::theme::{ACCENT, FAINT, PLAIN, POINTER, STRONG, spotlight};
use crate::visualizer::ui::view::{Priority, SquarePanel, View};
use crate::visualizer::ui::widgets::{Content, SumsPanel, TextPanel};

pub(super) fn view(chooser: &Chooser) -> View<'static> {
    let (preview, picture) = (&chooser.preview, picture(chooser));
    let mut verdict = verdict::of_built(preview.report());
    if let Some(stuck) = preview.square.stuck() {
        verdict.paragraphs.insert(0, Span::styled(stuck, STRONG));
    }
    View {
        title: vec![
            "What if".into(),
            format!("order {}", picture.order),
            preview.partial.steps.title(),
        ],
        sentence: sentence(chooser, chooser.field),
        other_sentences: vec![sentence(chooser, Field::Method)],
        sidebar: vec![
            Priority::Asked.of(Content::Text(TextPanel {
                is_all_or_nothing: true,
                ..choices(chooser)
            })),
            Priority::Essential.of(Content::Text(verdict)),
            Priority::Spare.of(Content::Sums(SumsPanel::new("Sums", &picture, None))),
        ],
        squares: vec![SquarePanel::new("Preview", picture)],
        ..View::default()
    }
}

/// The finished square, with an example of the rule that is being changed.
fn picture(chooser: &Chooser) -> Picture<'static> {
    let finished = &chooser.preview.partial;
    let (picture, steps) = (Picture::at_rest(finished), &finished.steps);
    let first = |is_blocked: bool| {
        (2..=steps.last_step())
            .find(|&step| (steps.step(step).kind == StepKind::Blocked) == is_blocked)
    };
    let example = match chooser.field {
        _ if chooser.preview.square.walk_rules().is_none() => None,
        Field::Method => None,
        Field::Start => Some(1),
        Field::Step => first(false),
        Field::Blocked => first(true),
    };
    let Some(example) = example.map(|step| finished.at_step(step)) else {
        return picture;
    };
    let (moving, at_rest) = (Picture::moving(&example), picture.cell);
    let cell = move |cell: Cell| {
        if cell == moving.focus {
            CellView {
                role: Role::Selected,
                ..at_rest(cell)
            }
        } else {
            at_rest(cell)
        }
    };
    Picture {
        cell: Box::new(cell),
        movement: moving.movement,
        focus: moving.focus,
        partner: moving.partner,
        ..picture
    }
}

fn sentence(chooser: &Chooser, field: Field) -> TextPanel {
    let (n, enter) = (chooser.rules().n, key_for(Action::Confirm));
    let text = match field {
        Field::Method if n == 2 => format!("{NO_ORDER_2} {enter} shows a walk fail."),
        Field::Method if n.is_multiple_of(2) => {
            format!(
                "{n} is even. Take the {} method, which works, or choose a walk and watch it fail. {enter} starts.",
                chooser.methods[0].title()
            )
        }
        Field::Method => format!(
            "Choose a method with the arrow keys, or press {} to change a rule. {enter} starts. Type 4 or 6 for an even order.",
            key_for(Action::NextField)
        ),
        Field::Start => format!("Move the cell of 1 with the arrow keys. {enter} starts the walk."),
        Field::Step => format!("Change the step with the arrow keys. {enter} starts the walk."),
        Field::Blocked => format!(
            "Change the move that is made when the step is blocked. {enter} starts the walk."
        ),
    };
    TextPanel::new("What if", [Span::styled(text, STRONG)])
}

fn choices(chooser: &Chooser) -> TextPanel {
    let (rules, current) = (chooser.rules(), chooser.preview.square.method());
    let method = |method: Option<MethodName>| {
        let name = method.map_or("Your own walk".into(), |method| {
            format!("{} method", capitalize(method.title()))
        });
        match (method == current, chooser.field) {
            (true, Field::Method) => Span::styled(format!("{POINTER} {name}"), spotlight(ACCENT)),
            (true, _) => Span::styled(format!("{POINTER} {name}"), STRONG),
            (false, _) => Span::raw(format!("  {name}")),
        }
    };
    let rule = |field: Field, text: String| match field == chooser.field {
        true => Span::styled(format!("{POINTER} {text}"), spotlight(ACCENT)),
        false => Span::styled(
            format!("  {text}"),
            if chooser.preview.square.walk_rules().is_some() {
                PLAIN
            } else {
                FAINT
            },
        ),
    };
    let methods = chooser
        .methods
        .iter()
        .copied()
        .map(Some)
        .chain(current.is_none().then_some(None))
        .map(method);
    let rules = [
        rule(Field::Start, format!("Start: {}", rules.start)),
        rule(Field::Step, format!("Step: {}", rules.step)),
        rule(Field::Blocked, format!("Break: {}", rules.when_blocked)),
    ];
    TextPanel::new("Method", methods.chain([Span::raw("")]).chain(rules))
}
