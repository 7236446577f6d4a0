//! Putting the events of a run into words, in the student's own names, and pointing at their code.

use super::event::Moment;
use super::timeline::RunTimeline;
use crate::lab::excerpt::SourceMark;
use crate::lab::findings::SourceLine;
use crate::lab::trace::copy::{ProbeId, ProbeKind, SourceSpan};
use crate::support::text::list;

/// A remark names no more of the values that were read.
const MOST_VALUES: usize = 3;

impl RunTimeline<'_> {
    fn place_of(&self, span: &SourceSpan) -> SourceLine {
        SourceLine {
            file: self.project.files[span.file].name.clone(),
            line: span.line,
        }
    }

    pub(crate) fn line_of(&self, moment: Moment) -> SourceLine {
        self.place_of(&self.probe(moment).span)
    }

    pub(crate) fn source_of(&self, span: &SourceSpan) -> &str {
        &self.project.files[span.file].text[span.bytes.clone()]
    }

    /// `n - 1` for a run of `row = n - 1`.
    pub(crate) fn formula_of(&self, moment: Moment) -> &str {
        self.source_of(&self.probe(moment).formula)
    }

    pub(crate) fn mark_on(&self, span: &SourceSpan, remark: impl Into<String>) -> SourceMark {
        let before = &self.project.files[span.file].text[..span.bytes.start];
        let line_start = before.rfind('\n').map_or(0, |index| index + 1);
        SourceMark {
            place: self.place_of(span),
            bytes: Some(span.bytes.start - line_start..span.bytes.end - line_start),
            remark: remark.into(),
        }
    }

    pub(crate) fn mark_probe(&self, probe: ProbeId, remark: impl Into<String>) -> SourceMark {
        self.mark_on(&self.map.probes[probe].span, remark)
    }

    /// Points at an event, and says what came of it.
    pub(crate) fn mark(&self, moment: Moment) -> SourceMark {
        self.mark_probe(self.probe_id(moment), self.remark(moment))
    }

    /// Points at the events that this one's value was made from.
    pub(crate) fn marks_of_inputs(&self, moment: Moment) -> Vec<SourceMark> {
        let inputs = self.inputs(moment).iter();
        inputs.map(|&input| self.mark(input)).collect()
    }

    /// "false, with row = 2 and n = 3", or "row becomes 2".
    pub(crate) fn remark(&self, moment: Moment) -> String {
        let value = self.value(moment);
        let result = match self.probe(moment).kind {
            ProbeKind::Branch { .. } | ProbeKind::Loop { .. } => value.to_string(),
            ProbeKind::Set(..) | ProbeKind::Store(..) => {
                format!("{} becomes {value}", self.name_at(moment))
            }
            ProbeKind::Return => format!("gives {value}"),
            _ => return format!("{} is {value}", self.name_at(moment)),
        };
        result + &self.with_values(moment)
    }

    /// `row`, or `square[0][2]` with the indices that it had.
    pub(crate) fn name_at(&self, moment: Moment) -> String {
        let probe = self.probe(moment);
        let mut name = probe.name.clone();
        if probe.element().is_some() {
            for index in self.indices(moment) {
                name += &format!("[{}]", self.value(index.moment));
            }
        }
        name
    }

    /// ", with row = 2 and n = 3", for the variables and elements that an event read.
    pub(crate) fn with_values(&self, moment: Moment) -> String {
        let mut values = Vec::new();
        for read in self.values_read(moment) {
            let value = format!("{} = {}", self.name_at(read), self.value(read));
            if values.len() < MOST_VALUES && !values.contains(&value) {
                values.push(value);
            }
        }
        if values.is_empty() {
            return String::new();
        }
        format!(", with {}", list(values, 0))
    }
}
