//! The practice screen: a cursor on the square, a question, and the score for each rule.

use ratatui::text::Span;

use super::build;
use crate::method::{Placement, Rule, Steps};
use crate::picture::{CellView, Picture, Role};
use crate::square::{Cell, Offset};
use crate::support::text::capitalize;
use crate::visualizer::app::ViewOptions;
use crate::visualizer::app::keymap::{Action, key_for};
use crate::visualizer::app::scenes::{Feedback, Practice};
use crate::visualizer::ui::theme::{CROSS, FAINT, RIGHT, STRONG, TICK, WRONG, kind_style};
use crate::visualizer::ui::view::{Priority, SquarePanel, View};
use crate::visualizer::ui::widgets::{Content, RuleCount, RulesPanel, SumsPanel, TextPanel};

pub(super) fn view(practice: &Practice, options: ViewOptions) -> View<'_> {
    let (partial, picture) = (&practice.partial, picture(practice));
    let last_question = practice.square.placement(partial.steps.last_step());
    let mut sidebar = vec![
        Priority::Essential.of(Content::Sums(SumsPanel::new(
            "Sums",
            &picture,
            options.looking_at,
        ))),
        Priority::Essential.of(Content::Rules(scores(practice))),
    ];
    sidebar.extend((!partial.is_finished()).then(|| Priority::Useful.of(build::progress(partial))));
    View {
        title: vec![
            "Practice".into(),
            format!("order {}", picture.order),
            practice.square.title(),
        ],
        position: build::position(partial),
        sentence: sentence(practice),
        other_sentences: vec![TextPanel::new(
            "",
            ["".into(), answer(practice, last_question)],
        )],
        squares: vec![SquarePanel::new("Square", picture)],
        sidebar,
        can_zoom: true,
        ..View::default()
    }
}

fn picture(practice: &Practice) -> Picture<'_> {
    let (partial, plain) = (&practice.partial, Picture::at_rest(&practice.partial));
    if partial.is_finished() {
        return plain;
    }
    let missed = match practice.feedback() {
        Feedback::WhyNot(cell) | Feedback::Answer(cell) => Some(cell),
        Feedback::None | Feedback::MoveFirst => None,
    };
    let placed = plain.cell;
    let cell = move |cell: Cell| {
        let (view, is_cursor) = (placed(cell), cell == practice.cursor);
        match partial.entry(cell) {
            _ if missed == Some(cell) => CellView {
                role: if is_cursor {
                    Role::Suspect
                } else {
                    Role::Wrong
                },
                ..view
            }
            .marked(CROSS),
            None if is_cursor => CellView {
                role: Role::Selected,
                ..view
            }
            .marked('?'),
            Some(_) if is_cursor => CellView {
                role: Role::Selected,
                ..view
            },
            Some(entry) if entry.step == partial.step => {
                CellView::new(entry.number, Role::Involved(entry.kind)).marked('•')
            }
            _ => view,
        }
    };
    let partner = partial.latest().map(|_| partial.focus());
    Picture {
        cell: Box::new(cell),
        focus: practice.cursor,
        partner,
        ..plain
    }
}

fn sentence(practice: &Practice) -> TextPanel {
    let Some(question) = practice.question() else {
        return final_score(practice);
    };
    let (asks, enter) = (
        format!("Where does {} go?", question.number),
        key_for(Action::Confirm),
    );
    let not_there = Span::styled(format!("{CROSS} Not there"), WRONG);
    match practice.feedback() {
        Feedback::None => {
            let how = format!("Move with the arrow keys, then press {enter}.");
            TextPanel::new(asks, praise(practice).into_iter().chain([how.into()]))
        }
        Feedback::MoveFirst => {
            let how = format!(
                "The cursor only starts here. Move it with the arrow keys to the cell for {}, then press {enter}.",
                question.number
            );
            TextPanel::new(asks, [Span::styled(how, STRONG)])
        }
        Feedback::WhyNot(cell) => {
            let again = Span::styled("Try again. Another miss shows the answer.", FAINT);
            TextPanel::new(not_there, [why_not(practice, question, cell).into(), again])
        }
        Feedback::Answer(cell) => TextPanel::new(
            not_there,
            [
                why_not(practice, question, cell).into(),
                answer(practice, question),
            ],
        ),
    }
}

fn praise(practice: &Practice) -> Option<Span<'static>> {
    let has_answered = practice.score(None).asked > 0;
    has_answered.then(|| {
        let rule = practice.square.placement(practice.partial.step).rule;
        Span::styled(
            format!("{TICK} Right: {}.", practice.square.label(rule).name),
            RIGHT,
        )
    })
}

fn answer(practice: &Practice, question: Placement) -> Span<'static> {
    Span::styled(
        practice.square.explain(question.number),
        kind_style(question.rule.kind()).bold(),
    )
}

/// What is wrong with the cell `tried`, without saying which cell is right.
fn why_not(practice: &Practice, question: Placement, tried: Cell) -> String {
    let (square, last) = (practice.square, question.number - 1);
    if last == 0 {
        return format!(
            "{} is not where the walk starts.",
            capitalize(&tried.to_string())
        );
    }
    let moved = Offset::between(square.cell_of(last), tried, square.order());
    let when_blocked = square.orientation.when_blocked();
    match practice.partial.entry(tried) {
        Some(entry) => format!("That cell already holds {}.", entry.number),
        None if question.rule == Rule::Blocked
            && moved == square.orientation.sideways().offset() =>
        {
            format!("That moves from the filled cell, not from {last}.")
        }
        None if moved == when_blocked.offset() => format!("Nothing blocks the step from {last}."),
        None => format!("No rule goes {moved} from {last} here."),
    }
}

fn scores(practice: &Practice) -> RulesPanel {
    let is_answer_shown = matches!(practice.feedback(), Feedback::Answer(_));
    let asked = practice
        .question()
        .filter(|_| is_answer_shown)
        .map(|question| question.rule);
    let scored = Rule::MOVES.map(|rule| {
        let score = practice.score(Some(rule));
        let count = format!("{}/{}", score.right, score.asked);
        RuleCount {
            label: practice.square.label(rule),
            count,
            is_current: asked == Some(rule),
        }
    });
    RulesPanel {
        title: "Right first time",
        rules: scored.into(),
    }
}

fn final_score(practice: &Practice) -> TextPanel {
    let asked = |rule: Rule| practice.score(Some(rule)).asked;
    let misses = |rule: &Rule| asked(*rule) - practice.score(Some(*rule)).right;
    let worst = Rule::MOVES
        .into_iter()
        .chain([Rule::Start])
        .max_by_key(misses);
    let advice = match worst.filter(|rule| misses(rule) > 0) {
        Some(rule) => {
            format!(
                "Missed most: {} ({} of {}).",
                practice.square.label(rule).name,
                misses(&rule),
                asked(rule)
            )
        }
        None => "You missed no rule.".into(),
    };
    let total = practice.score(None);
    let score = format!("{} of {} right first time.", total.right, total.asked);
    TextPanel::new(Span::styled("Finished", RIGHT), [score, advice])
}
