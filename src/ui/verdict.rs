//! The verdict: progress while a square is built, and then what the checker says.

use ratatui::text::Span;

use super::panel::TextPanel;
use super::theme::{CROSS, RIGHT, STRONG, TICK, WRONG};
use crate::app::scene::Scene;
use crate::check::{Report, Requirements};
use crate::siamese::Construction;
use crate::square::Line;
use crate::text::count;

/// Up to this order, checking every cell is quick enough to do for each frame.
const LARGEST_CHECKED: usize = 301;

const NOT_CHECKED: &str = "Magic by the method, not checked cell by cell: only the sums shown were worked out, by formula.";

pub(super) fn panel(scene: &Scene) -> TextPanel {
    match (scene.checked(), scene.construction()) {
        (Some(checked), None) => of_report(&checked.report),
        // The sums beside it are the method's now, so say whose verdict this is.
        (Some(checked), Some(_)) => {
            let mut panel = of_report(&checked.report);
            panel.title.content += " on the file";
            panel
        }
        (None, Some(construction)) if !construction.is_finished() => progress(construction),
        (None, Some(construction)) if scene.order() <= LARGEST_CHECKED => {
            of_report(&Report::of(&construction.square, Requirements::default()))
        }
        (None, Some(_)) => TextPanel::new(title(true), [NOT_CHECKED]),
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
    let verdict = report.verdict().into_iter().map(|sentence| Span::styled(sentence, STRONG));
    let reasons = report.reasons().into_iter().map(|reason| Span::raw(format!("• {reason}")));
    let properties = report.properties.iter().map(|property| property.name());
    let tags: Vec<&str> =
        report.is_normal().then_some("normal").into_iter().chain(properties).collect();
    let abnormality = report.abnormal_fact().map(Span::raw);
    TextPanel {
        footnote: tags.join(", "),
        keeps_last: abnormality.is_some(),
        ..TextPanel::new(title, verdict.chain(reasons).chain(abnormality))
    }
}

fn progress(construction: Construction) -> TextPanel {
    let to_go = count(construction.last_step() - construction.step, "number");
    let (full, lines) = (construction.full_lines(), Line::count(construction.square.order.get()));
    let done = (u128::from(construction.step) * 20 / u128::from(construction.last_step())) as usize;
    let bar = "━".repeat(done) + &"┄".repeat(20 - done);
    let sentences = [format!("{to_go} to go."), format!("Lines complete: {full} of {lines}.")];
    TextPanel { footnote: bar, ..TextPanel::new("Verdict: not finished", sentences) }
}
