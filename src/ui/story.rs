//! The panel that says, in a sentence or two, what has just happened.

use ratatui::text::Span;

use super::panel::TextPanel;
use super::theme::{self, CROSS, FAINT, RIGHT, STRONG, TICK, WRONG};
use crate::app::file::{Replay, Stage};
use crate::app::keymap::{Action, key_for};
use crate::app::practice::Practice;
use crate::app::scene::Scene;
use crate::checked::Checked;
use crate::siamese::{Construction, Offset, Placement, Rule};
use crate::square::{Cell, Grid, Line};
use crate::text::capitalize;

pub(super) fn panel(scene: &Scene) -> TextPanel {
    match scene {
        Scene::Build(construction) => building(*construction),
        Scene::Practice(practice) => practising(practice),
        Scene::File(file) => match (file.current(), file.stage, file.lit_line()) {
            (Err(error), ..) => TextPanel::new(
                Span::styled("This square cannot be read", WRONG),
                [error.in_file(&file.origin.name())],
            ),
            (Ok(checked), Stage::Replay(replay), _) => replaying(checked, replay),
            (Ok(checked), _, Some(line)) => addition(checked, line),
            (Ok(checked), _, None) => findings(checked),
        },
    }
}

/// The height to keep for the panel, so that the grid above it does not jump from step to step.
pub(super) fn height(scene: &Scene, current: &TextPanel, width: u16) -> u16 {
    let longest = match (scene.construction(), scene.checked()) {
        // The last number has the most digits, and wraps.
        (Some(construction), _) => building(construction.at_step(u64::MAX)).height(width),
        // A square that scrolls anyway has better use for the room.
        (None, Some(checked)) if scene.order() <= 15 => findings(checked).height(width),
        (None, _) => 0,
    };
    let kept = if matches!(scene, Scene::Build(_)) { longest } else { longest.max(7) };
    let mistake = scene.replay().and_then(|replay| replay.mistake);
    let at_mistake =
        mistake.map_or(0, |mistake| TextPanel::new("", mistake.sentences()).height(width));
    kept.max(at_mistake).max(current.height(width))
}

fn rule_title(rule: Rule, construction: Construction) -> Span<'static> {
    let method = construction.square.method;
    let name = capitalize(&rule.name(method).replace('-', " "));
    let also = if rule == Rule::Corner {
        format!(": move {}", method.retreat().word())
    } else {
        String::new()
    };
    Span::styled(
        format!("{} {name}{also}", theme::rule_glyph(rule, method)),
        theme::rule_style(rule),
    )
}

fn building(construction: Construction) -> TextPanel {
    let square = construction.square;
    match construction.latest() {
        Some(latest) => {
            TextPanel::new(rule_title(latest.rule, construction), [square.explain(latest)])
        }
        None => {
            let (key, place) = (key_for(Action::Forward), square.destination(square.placement(1)));
            TextPanel::new(
                "Ready",
                [format!("Press {key} to place 1 {place}, or type an odd order.")],
            )
        }
    }
}

fn practising(practice: &Practice) -> TextPanel {
    let construction = practice.construction;
    match (practice.question(), practice.wrong_answer) {
        (None, _) => final_score(practice),
        (Some(question), Some(answer)) => {
            let rule = rule_title(question.rule, construction);
            let hint = Span::styled(
                format!("{}. {}.", rule.content, construction.square.reason(question)),
                rule.style,
            );
            let why_not = Span::raw(why_not(construction, question, answer));
            TextPanel::new(Span::styled(format!("{CROSS} Not there"), WRONG), [why_not, hint])
        }
        (Some(question), None) => {
            let is_answered = practice.score(None).asked > 0;
            let praise = construction.latest().filter(|_| is_answered).map(|latest| {
                Span::styled(
                    format!(
                        "{TICK} Right: {}.",
                        theme::rule_label(latest.rule, construction.square.method)
                    ),
                    RIGHT,
                )
            });
            let how = format!("Move with the arrow keys, then press {}.", key_for(Action::Confirm));
            TextPanel::new(
                format!("Where does {} go?", question.number),
                praise.into_iter().chain([how.into()]),
            )
        }
    }
}

/// What is wrong with putting the number in the cell `answer`.
fn why_not(construction: Construction, question: Placement, answer: Cell) -> String {
    let (method, n) = (construction.square.method, construction.square.order.get());
    let Some(last) = construction.latest() else {
        return format!("{} is not where the walk starts.", capitalize(&answer.to_string()));
    };
    let (moved, retreat) = (Offset::between(last.cell, answer, n), method.retreat());
    match (construction.number_at(answer), question.rule) {
        (Some(number), _) => format!("That cell already holds {number}."),
        (None, Rule::Blocked) if moved == method.sideways().offset() => {
            format!("Move {} from {}, not from the filled cell.", retreat.word(), last.number)
        }
        _ if moved == retreat.offset() => {
            format!("Move {} only when blocked, or at the corner.", retreat.word())
        }
        _ => format!("That cell is reached from {} by going {moved}.", last.number),
    }
}

fn final_score(practice: &Practice) -> TextPanel {
    let total = practice.score(None);
    let misses =
        |rule: &Rule| practice.score(Some(*rule)).asked - practice.score(Some(*rule)).right;
    let worst = Rule::MOVES
        .into_iter()
        .chain([Rule::Start])
        .max_by_key(misses)
        .filter(|rule| misses(rule) > 0);
    let advice = worst.map_or("You missed no rule.".into(), |rule| {
        let (label, asked) = (
            theme::rule_label(rule, practice.construction.square.method),
            practice.score(Some(rule)).asked,
        );
        format!("Missed most: {label} ({} of {asked}).", misses(&rule))
    });
    let score = format!("{} of {} right first time.", total.right, total.asked);
    TextPanel::new(Span::styled("Finished", RIGHT), [score, advice])
}

fn replaying(checked: &Checked, replay: Replay) -> TextPanel {
    let construction = replay.construction;
    if let Some(mistake) = replay.at_mistake() {
        let panel = TextPanel::new(
            Span::styled(format!("{CROSS} The first mistake"), WRONG),
            mistake.sentences(),
        );
        let footnote = format!("{} goes on with the right square", key_for(Action::Forward));
        return TextPanel {
            footnote: if construction.is_finished() { String::new() } else { footnote },
            ..panel
        };
    }
    let Some(latest) = construction.latest() else {
        return TextPanel::new(
            "Replay",
            ["The method is stepped over this square, a number at a time."],
        );
    };
    let mut panel = building(construction);
    panel.paragraphs.push(match checked.reading.square().at(latest.cell) {
        theirs if theirs == latest.number as i64 => {
            Span::styled(format!("{TICK} The file has it there too."), RIGHT)
        }
        theirs if replay.mistake.is_some_and(|mistake| mistake.expected.number > latest.number) => {
            Span::raw(format!("? The file has {theirs} there, which may have overwritten it."))
        }
        theirs => Span::styled(format!("{CROSS} The file has {theirs} there."), WRONG),
    });
    panel
}

/// `8 + 1 + 6 = 15`, without its middle if it is long.
fn addition(Checked { reading, report }: &Checked, line: Line) -> TextPanel {
    let (n, sum) = (report.order(), report.sums.line(line));
    let term = |position: usize| match reading.square().at(line.cell(position, n)) {
        negative @ ..0 => format!("({negative})"),
        number => number.to_string(),
    };
    let terms: Vec<String> = match n * (report.census.widest() + 3) {
        length if length <= 70 || n <= 4 => (0..n).map(term).collect(),
        _ => vec![term(0), term(1), "…".into(), term(n - 1)],
    };
    let judgement = match sum - report.target {
        0 => Span::styled(format!("{TICK} That is the target."), RIGHT),
        by => {
            let way = if by > 0 { "more" } else { "less" };
            Span::styled(
                format!("{CROSS} That is {} {way} than {}.", by.abs(), report.target),
                WRONG,
            )
        }
    };
    TextPanel::new(
        capitalize(&line.to_string()),
        [Span::styled(format!("{} = {sum}", terms.join(" + ")), STRONG), judgement],
    )
}

fn findings(checked: &Checked) -> TextPanel {
    let report = &checked.report;
    let how = checked.reading.how().map(|how| Span::styled(how, FAINT));
    let fix = report.fix.map(|fix| Span::styled(fix.sentence(), STRONG));
    let mistake = report.mistake.into_iter().flat_map(|mistake| mistake.sentences());
    let mut sentences: Vec<String> = mistake.chain(report.method_fact()).collect();
    if sentences.is_empty() {
        sentences.push(format!("Press {} to add up one line at a time.", key_for(Action::Forward)));
    }
    let title = if report.fix.is_some() || report.mistake.is_some() {
        "What went wrong"
    } else {
        "This square"
    };
    let keeps_last = how.is_some();
    TextPanel {
        keeps_last,
        ..TextPanel::new(
            title,
            fix.into_iter().chain(sentences.into_iter().map(Span::raw)).chain(how),
        )
    }
}
