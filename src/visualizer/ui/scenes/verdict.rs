//! The verdict panel: what the checker says of a finished square or a file.

use ratatui::text::Span;

use crate::report::Report;
use crate::visualizer::ui::theme::{CROSS, RIGHT, STRONG, TICK, WRONG};
use crate::visualizer::ui::widgets::TextPanel;

const NOT_CHECKED: &str = "Magic by the method, not checked cell by cell: only the sums shown were worked out, by formula.";

/// There is no report on a square that is too large to check.
pub(super) fn of_built(report: Option<&Report>) -> TextPanel {
    report.map_or_else(|| TextPanel::new(title(true), [NOT_CHECKED]), of_report)
}

pub(super) fn of_report(report: &Report) -> TextPanel {
    let verdict = report
        .headline()
        .into_iter()
        .map(|sentence| Span::styled(sentence, STRONG));
    // The screen also demands a normal square of its own accord, when nobody has typed the option.
    let bullet = |reason: String| {
        Span::raw(format!(
            "• {}",
            reason.replace("--normal asks for", "it should hold")
        ))
    };
    let reasons = report.reasons().into_iter().map(bullet);
    let abnormality = report.abnormal_fact().map(Span::raw);
    TextPanel {
        keeps_last: abnormality.is_some(),
        ..TextPanel::new(
            title(report.passes()),
            verdict.chain(reasons).chain(abnormality),
        )
    }
}

fn title(passes: bool) -> Span<'static> {
    match passes {
        true => Span::styled(format!("Verdict {TICK}"), RIGHT),
        false => Span::styled(format!("Verdict {CROSS}"), WRONG),
    }
}
