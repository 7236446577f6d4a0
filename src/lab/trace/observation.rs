//! Putting the events of a run into words, in the student's own names.

use itertools::Itertools;

use super::probes::{ProbeId, ProbeKind, SourceSpan};
use super::timeline::{LoggedValue, Moment, RunTimeline};
use crate::lab::excerpt::{SourceMark, lay_out};
use crate::lab::findings::{Finding, FindingKind, SourceLine};
use crate::lab::source::Project;
use crate::support::text::{escape, list, shorten};

const LONGEST_CODE: usize = 50;
const MOST_VALUES: usize = 3;

/// A finding that is yet to be laid out.
#[derive(Clone, Debug)]
pub(super) struct Observation {
    pub(super) kind: FindingKind,
    pub(super) text: String,
    /// The first is on the line that it is about, so there is always one.
    pub(super) marks: Vec<SourceMark>,
    /// Whether it is worth an edit, but not worth telling.
    pub(super) is_minor: bool,
}

impl Observation {
    pub(super) fn new(kind: FindingKind, text: impl Into<String>, chief: SourceMark) -> Self {
        Self {
            kind,
            text: text.into(),
            marks: vec![chief],
            is_minor: false,
        }
    }

    pub(super) fn step(text: impl Into<String>, chief: SourceMark) -> Self {
        Self::new(FindingKind::Step, text, chief)
    }

    pub(super) fn with(mut self, more: impl IntoIterator<Item = SourceMark>) -> Self {
        for mark in more {
            let is_same = |old: &SourceMark| old.place == mark.place && old.bytes == mark.bytes;
            if !self.marks.iter().any(is_same) {
                self.marks.push(mark);
            }
        }
        self
    }

    pub(super) fn minor(self) -> Self {
        Self {
            is_minor: true,
            ..self
        }
    }

    pub(super) fn place(&self) -> &SourceLine {
        &self.marks[0].place
    }

    pub(super) fn finding(&self, project: &Project) -> Finding {
        Finding {
            place: self.place().clone(),
            kind: self.kind,
            text: escape(&self.text),
            excerpt: lay_out(project, &self.marks),
        }
    }
}

/// A piece of the student's source, for a sentence.
pub(super) fn as_code(text: &str) -> String {
    format!("`{}`", shorten(text, LONGEST_CODE))
}

impl RunTimeline<'_> {
    pub(super) fn place_of(&self, stretch: &SourceSpan) -> SourceLine {
        SourceLine {
            file: self.project.files[stretch.file].name.clone(),
            line: stretch.line,
        }
    }

    pub(super) fn line_of(&self, moment: Moment) -> SourceLine {
        self.place_of(&self.probe(moment).stretch)
    }

    pub(super) fn source_of(&self, stretch: &SourceSpan) -> &str {
        &self.project.files[stretch.file].text[stretch.bytes.clone()]
    }

    pub(super) fn mark_on(&self, stretch: &SourceSpan, remark: impl Into<String>) -> SourceMark {
        let before = &self.project.files[stretch.file].text[..stretch.bytes.start];
        let line_start = before.rfind('\n').map_or(0, |index| index + 1);
        SourceMark {
            place: self.place_of(stretch),
            bytes: Some(stretch.bytes.start - line_start..stretch.bytes.end - line_start),
            remark: remark.into(),
        }
    }

    pub(super) fn mark_probe(&self, probe: ProbeId, remark: impl Into<String>) -> SourceMark {
        self.mark_on(&self.map.probes[probe].stretch, remark)
    }

    /// Points at an event, and says what came of it.
    pub(super) fn mark(&self, moment: Moment) -> SourceMark {
        self.mark_probe(self.events[moment].probe, self.remark(moment))
    }

    /// "false, with row = 2 and n = 3", or "row becomes 2".
    pub(super) fn remark(&self, moment: Moment) -> String {
        let value = self.events[moment].value;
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
    pub(super) fn name_at(&self, moment: Moment) -> String {
        let probe = self.probe(moment);
        let mut name = probe.name.clone();
        if probe.element().is_some() {
            for index in &self.events[moment].indices {
                name += &format!("[{}]", self.events[index.moment].value);
            }
        }
        name
    }

    /// ", with row = 2 and n = 3", for the variables and elements that an event read.
    pub(super) fn with_values(&self, moment: Moment) -> String {
        let mut values = Vec::new();
        for input in self.values_read(moment) {
            values.push(format!(
                "{} = {}",
                self.name_at(input),
                self.events[input].value
            ));
        }
        let values: Vec<String> = values.into_iter().unique().take(MOST_VALUES).collect();
        if values.is_empty() {
            return String::new();
        }
        format!(", with {}", list(values, 0))
    }

    /// The variables and elements that an event read. An element's own indices are left out.
    pub(super) fn values_read(&self, moment: Moment) -> Vec<Moment> {
        let inputs = &self.events[moment].inputs;
        let mut read = Vec::new();
        for &input in inputs {
            let probe = self.probe(input);
            let is_read = matches!(probe.kind, ProbeKind::Get(_) | ProbeKind::Load(_));
            let is_an_index = inputs.iter().any(|&other| {
                other != input
                    && self.is_load(other)
                    && self.probe(other).stretch.contains(&probe.stretch)
            });
            if is_read && !is_an_index && self.events[input].value != LoggedValue::Unknown {
                read.push(input);
            }
        }
        read
    }
}
