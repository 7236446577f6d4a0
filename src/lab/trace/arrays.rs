//! What can be wrong with an array itself: an index outside it, its size, rows that are one and the
//! same list, and cells that were never cleared.

use std::collections::HashMap;

use super::blame::WrongValue;
use super::filling::Filling;
use super::observation::{Observation, as_code};
use super::probes::{ProbeKind, SourceSpan};
use super::timeline::{Moment, RunTimeline, UsedIndex};
use super::variables::{Holding, LoggedVariable};
use super::walking::explained;
use crate::lab::findings::FindingKind;
use crate::lab::source::Language;
use crate::support::text::count;

/// An index that is outside its array.
#[derive(Clone, Copy)]
pub(super) struct StrayIndex {
    pub(super) index: UsedIndex,
    /// As far as the program may use it.
    pub(super) size: i64,
}

/// A pointer does not know its size, but a negative index is outside any square.
pub(super) fn first_stray_index(
    timeline: &RunTimeline,
    filling: Option<&Filling>,
) -> Option<StrayIndex> {
    let is_checked = !timeline.project.language.is_c_or_cpp();
    for moment in timeline.moments() {
        for &index in &timeline.events[moment].indices {
            // Java and Python stop at such an index. If they go on, the program has caught that.
            let was_caught = is_checked && moment + 1 < timeline.events.len();
            if let Some(size) = index.size
                && index.is_outside()
                && !was_caught
            {
                return Some(StrayIndex { index, size });
            }
            if let Some(filling) = filling
                && !is_checked
                && index.position < 0
                && (filling.is_cell(timeline, moment) || filling.is_indexed_by(&index))
            {
                return Some(StrayIndex {
                    index,
                    size: filling.n as i64,
                });
            }
        }
    }
    None
}

/// The variable that an index is used on.
pub(super) fn array_of<'a>(
    timeline: &'a RunTimeline,
    index: &UsedIndex,
) -> Option<&'a LoggedVariable> {
    let probe = timeline.events[index.moment].probe;
    let mut elements = timeline
        .map
        .probes
        .iter()
        .filter_map(|other| other.element());
    let element = elements.find(|element| element.indices.contains(&probe))?;
    let variable = &timeline.map.variables[element.array?];
    if variable.parameter.is_none() {
        return Some(variable);
    }
    // A parameter is made elsewhere, and mostly under the same name.
    let mut namesakes = timeline.map.variables.iter();
    namesakes.find(|other| other.name == variable.name && other.parameter.is_none())
}

/// `square`, or `square[row]` for a column.
fn container_name(timeline: &RunTimeline, index: &UsedIndex) -> String {
    match timeline.probe(index.moment).kind {
        ProbeKind::Index { size } => as_code(&timeline.map.probes[size].name),
        _ => "the array".into(),
    }
}

/// `n` is the order of the square.
pub(super) fn about_a_stray_index(
    timeline: &RunTimeline,
    stray: StrayIndex,
    filling: Option<&Filling>,
    n: usize,
) -> Vec<Observation> {
    let StrayIndex { index, size } = stray;
    let value = timeline.events[index.moment].value;
    let container = container_name(timeline, &index);
    let mut since = 0;
    let mut when = String::new();
    if let Some(filling) = filling
        && let Some(last) = filling.puts.iter().rfind(|put| put.moment < index.moment)
    {
        since = last.moment;
        when = format!("After {} is placed, ", last.number);
    }
    let limits = match index.size {
        Some(0) => format!("{container} is empty"),
        Some(_) => format!(
            "{container} has {}, numbered 0 to {}",
            count(size, "element"),
            size - 1
        ),
        None => format!("{container} starts at 0"),
    };
    let the = if when.is_empty() { "The" } else { "the" };
    let written = &timeline.probe(index.moment).name;
    let text = if *written == value.to_string() {
        format!("{when}{the} index is {value}, but {limits}.")
    } else {
        format!(
            "{when}{the} index {} is {value}, but {limits}.",
            as_code(written)
        )
    };
    let fault = Observation::new(
        FindingKind::Crash,
        text,
        timeline.mark_probe(
            timeline.events[index.moment].probe,
            format!("this is {value}"),
        ),
    );

    let is_too_small = size < n as i64 && (0..n as i64).contains(&index.position);
    if is_too_small && let Some(array) = array_of(timeline, &index) {
        return too_small(timeline, fault, &array.declared, n);
    }
    let wrong = WrongValue {
        moment: index.moment,
        since,
        right: None,
        is_outside: true,
    };
    let mut observations = explained(timeline, fault, &[wrong]);
    // An array with no room for index n may have been meant to count from 1.
    if index.position == size
        && let Some(array) = array_of(timeline, &index)
    {
        let text = format!("{} is made here.", as_code(&array.name));
        observations.push(Observation::step(text, timeline.mark_on(&array.declared, "")).minor());
    }
    observations
}

fn too_small(
    timeline: &RunTimeline,
    fault: Observation,
    declared: &SourceSpan,
    n: usize,
) -> Vec<Observation> {
    let text = format!("{} It is too small for a square of order {n}.", fault.text);
    let mut made = Observation::new(
        FindingKind::Crash,
        text,
        timeline.mark_on(declared, "made here"),
    )
    .with(fault.marks);
    let mut observations = Vec::new();
    for moment in timeline.moments() {
        let probe = timeline.probe(moment);
        if let ProbeKind::Get(id) = probe.kind
            && declared.contains(&probe.stretch)
            && timeline.whole(moment).is_some_and(|size| size < n as i64)
        {
            made = made.with([timeline.mark(moment)]);
            let origin = timeline.events[moment]
                .inputs
                .first()
                .map(|&set| timeline.mark(set));
            let variable = &timeline.map.variables[id];
            let text = format!("The size {} gets its value here.", as_code(&variable.name));
            let mark = origin.unwrap_or_else(|| timeline.mark_on(&variable.declared, ""));
            observations.push(Observation::step(text, mark));
            break;
        }
    }
    observations.insert(0, made);
    observations
}

/// As after Python's `[[0] * n] * n`.
pub(super) fn shared_rows(timeline: &RunTimeline, filling: &Filling) -> Option<Observation> {
    // C does not say in which order it works out two indices, so its rows cannot be told apart.
    if timeline.project.language == Language::C || filling.is_flat {
        return None;
    }
    let array = array_of(
        timeline,
        &timeline.events[filling.puts[0].moment].indices[0],
    )?;
    let is_numpy = timeline
        .project
        .files
        .iter()
        .any(|file| file.text.contains("numpy"));
    if is_numpy {
        return None;
    }
    let mut rows: HashMap<u64, i64> = HashMap::new();
    for put in &filling.puts {
        let [row, column] = timeline.events[put.moment].indices[..] else {
            continue;
        };
        let first = *rows.entry(column.container).or_insert(row.position);
        if first != row.position {
            let name = &timeline.probe(put.moment).name;
            let mut text = format!(
                "{} and {} are one and the same row, so a number that is put into one shows in both. Make a new row each time",
                as_code(&format!("{name}[{first}]")),
                as_code(&format!("{name}[{}]", row.position)),
            );
            text += if timeline.project.language == Language::Python {
                ", as `[[0] * n for _ in range(n)]` does."
            } else {
                "."
            };
            return Some(Observation::step(
                text,
                timeline.mark_on(&array.declared, "made here"),
            ));
        }
    }
    None
}

/// The first time that a test looks at a cell that holds whatever was in memory.
pub(super) fn first_uncleared_read(
    timeline: &RunTimeline,
    filling: &Filling,
) -> Option<Observation> {
    const CLEARERS: [&str; 4] = ["memset", "fill(", "fill_n(", "bzero"];
    let first_put = filling.puts[0].moment;
    let array = array_of(timeline, &timeline.events[first_put].indices[0])?;
    let mut texts = timeline.project.files.iter().map(|file| &file.text);
    let may_be_cleared_unseen = texts.any(|text| CLEARERS.iter().any(|name| text.contains(name)));
    if array.holds != Holding::UnclearedArray || may_be_cleared_unseen {
        return None;
    }
    let is_cleared_otherwise = (0..first_put).any(|moment| {
        timeline.is_store(moment)
            && timeline.whole(moment).is_some()
            && !filling.is_cell(timeline, moment)
    });
    let is_tested = |load: Moment| {
        let stretch = &timeline.probe(load).stretch;
        let mut tests = timeline
            .map
            .probes
            .iter()
            .filter(|probe| probe.governs().is_some());
        tests.any(|test| test.stretch.contains(stretch))
    };
    let read = timeline.moments().find(|&moment| {
        timeline.is_load(moment)
            && filling.is_cell(timeline, moment)
            && timeline.events[moment].inputs.is_empty()
            && filling
                .place_at(timeline, moment)
                .is_some_and(|place| place.inside(filling.n).is_some())
            && is_tested(moment)
    })?;
    if is_cleared_otherwise && timeline.whole(read) == Some(0) {
        return None;
    }
    let text = format!(
        "It tests {} before anything was put there. A new array holds whatever was in its memory, so set every cell to 0 first.",
        as_code(&timeline.name_at(read))
    );
    let observation = Observation::step(text, timeline.mark_on(&array.declared, "not cleared"))
        .with([timeline.mark_probe(timeline.events[read].probe, "tested here")]);
    Some(observation)
}
