//! The verdict: progress while a square is built, and then what the checker says.

use ratatui::text::Span;

use super::panel::TextPanel;
use super::theme::{CROSS, RIGHT, TICK, WRONG};
use crate::app::scene::Scene;
use crate::check::{Report, Requirements};
use crate::siamese::Construction;
use crate::square::{Line, magic_constant};
use crate::text::count;

/// Up to this order, checking every cell is quick enough to do for each frame.
const LARGEST_CHECKED: usize = 301;

pub(super) fn panel(scene: &Scene) -> TextPanel {
    match (scene.checked(), scene.construction()) {
        (Some(checked), _) => of_report(&checked.report),
        (None, Some(construction)) if !construction.is_finished() => progress(construction),
        (None, Some(construction)) if scene.order() <= LARGEST_CHECKED => {
            of_report(&Report::of(&construction.square, Requirements::default()))
        }
        (None, Some(construction)) => by_formula(construction),
        (None, None) => TextPanel::default(),
    }
}

fn title(passes: bool) -> Span<'static> {
    if passes {
        Span::styled(format!("Verdict {TICK}"), RIGHT)
    } else {
        Span::styled(format!("Verdict {CROSS}"), WRONG)
    }
}

fn of_report(report: &Report) -> TextPanel {
    let title = title(report.passes());
    let verdict = report.verdict().into_iter().map(|sentence| Span::styled(sentence, title.style));
    let reasons = report.reasons().into_iter().map(|reason| Span::raw(format!("• {reason}")));
    let properties = report.properties.iter().map(|property| property.name());
    let tags: Vec<&str> =
        report.is_normal().then_some("normal").into_iter().chain(properties).collect();
    let abnormality = report.abnormal_fact().map(Span::raw);
    TextPanel {
        footnote: tags.join(", "),
        keeps_last: abnormality.is_some(),
        ..TextPanel::new(title.clone(), verdict.chain(reasons).chain(abnormality))
    }
}

fn progress(construction: Construction) -> TextPanel {
    let to_go = count(construction.last_step() - construction.step, "number");
    let (full, lines) = (construction.full_lines(), Line::count(construction.square.order.get()));
    let done = (u128::from(construction.step) * 20 / u128::from(construction.last_step())) as usize;
    let bar = "█".repeat(done) + &"░".repeat(20 - done);
    let sentences = [format!("{to_go} to go."), format!("Lines complete: {full} of {lines}.")];
    TextPanel { footnote: bar, ..TextPanel::new("Verdict: not finished", sentences) }
}

/// Says only what was really worked out.
fn by_formula(construction: Construction) -> TextPanel {
    let n = construction.square.order.get();
    let sampled = [Line::Row(0), Line::Column(0), Line::Forward, Line::Backward];
    let agree = sampled.into_iter().all(|line| construction.running(line).sum == magic_constant(n));
    let sentence = if agree {
        "Magic by the method, not checked cell by cell: only the sums shown were worked out, by formula."
    } else {
        "The sums that were worked out by formula miss the target."
    };
    TextPanel::new(title(agree), [sentence])
}
