//! What was found out about a file's square, besides the verdict: briefly for the sidebar, and in
//! full for the details.

use super::{verdict, with_details};
use crate::report::{Checked, Report};
use crate::visualizer::ui::widgets::TextPanel;

/// What to do about it comes first, since the student came for that, and the rest may be cut.
pub(super) fn panel(checked: &Checked) -> TextPanel {
    let report = &checked.report;
    let mut paragraphs = Vec::new();
    paragraphs.extend(report.advisable_fix().map(|fix| fix.sentence()));
    paragraphs.extend(causes(report));
    paragraphs.extend(report.one_number_warning());
    if report.causes().is_empty() {
        paragraphs.extend(report.mistake.map(|mistake| mistake.sentence()));
    }
    let mut title = "What went wrong";
    if paragraphs.is_empty() {
        title = "About it";
        paragraphs = report.facts();
    } else {
        paragraphs.extend(report.method_fact());
        paragraphs.extend(report.abnormal_fact());
    }
    if checked.is_in_progress {
        paragraphs.insert(0, Checked::IN_PROGRESS.into());
    }
    if paragraphs.is_empty() {
        paragraphs.push("It is not the square of any method known here.".into());
    }
    with_details(TextPanel::new(title, spaced(paragraphs)))
}

/// With an empty line between each two.
fn spaced(paragraphs: Vec<String>) -> Vec<String> {
    let mut spaced = Vec::new();
    for paragraph in paragraphs {
        if !spaced.is_empty() {
            spaced.push(String::new());
        }
        spaced.push(paragraph);
    }
    spaced
}

/// A paragraph for each cause. Causes often end in the same advice, which is given only once.
pub(super) fn causes(report: &Report) -> Vec<String> {
    let mut said = Vec::new();
    let mut paragraphs = Vec::new();
    for cause in report.cause_sentences() {
        let mut new = Vec::new();
        for sentence in cause.split_inclusive(". ") {
            let sentence = sentence.trim_end().to_string();
            if !said.contains(&sentence) {
                new.push(sentence);
            }
        }
        paragraphs.push(new.join(" "));
        said.extend(new);
    }
    paragraphs
}

pub(crate) fn all_about(checked: &Checked) -> Vec<String> {
    let report = &checked.report;
    let mut paragraphs = verdict::paragraphs(report);
    paragraphs.extend(report.facts());
    paragraphs.extend(checked.reading.how());
    if checked.is_in_progress {
        paragraphs.push(Checked::IN_PROGRESS.into());
    }
    paragraphs.extend(report.mistake.map(|mistake| mistake.sentence()));
    paragraphs.extend(report.advisable_fix().map(|fix| fix.sentence()));
    if !report.causes().is_empty() {
        paragraphs.push(String::new());
        paragraphs.extend(causes(report));
    }
    paragraphs
}
