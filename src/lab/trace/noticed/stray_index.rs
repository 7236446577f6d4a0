//! An index that is outside its array. Either the index is wrong, or the array is too small.

use super::arrays::array_of;
use super::blame::{WrongValue, explained};
use super::observation::{Observation, as_code};
use crate::lab::findings::FindingKind;
use crate::lab::trace::copy::{Holding, ProbeKind, SourceSpan};
use crate::lab::trace::log::{Filling, Moment, RunTimeline, UsedIndex};
use crate::support::text::count;

/// An index that is outside its array.
#[derive(Clone, Copy)]
pub(crate) struct StrayIndex {
    pub(crate) index: UsedIndex,
    /// As far as the program may use it.
    pub(crate) size: i64,
}

/// `square[row][column]`, when `row` is -1 or `n`.
pub(crate) fn first_stray_index(
    timeline: &RunTimeline,
    filling: Option<&Filling>,
) -> Option<StrayIndex> {
    for moment in timeline.moments() {
        for &index in timeline.indices(moment) {
            if let Some(size) = index.size
                && index.is_outside()
                && !was_caught(timeline, moment)
            {
                return Some(StrayIndex { index, size });
            }
            if let Some(filling) = filling
                && is_before_the_square(timeline, filling, moment, &index)
            {
                let size = filling.n as i64;
                return Some(StrayIndex { index, size });
            }
        }
    }
    None
}

/// Java and Python stop at a stray index. If they go on, the program has a `try` for that.
fn was_caught(timeline: &RunTimeline, moment: Moment) -> bool {
    let goes_on = moment + 1 < timeline.end();
    goes_on && !timeline.project.language.is_c_or_cpp()
}

/// `int **square` does not know its size, but a negative index is outside any square.
fn is_before_the_square(
    timeline: &RunTimeline,
    filling: &Filling,
    moment: Moment,
    index: &UsedIndex,
) -> bool {
    let is_of_the_square = filling.is_cell(timeline, moment) || filling.is_indexed_by(index);
    timeline.project.language.is_c_or_cpp() && index.position < 0 && is_of_the_square
}

/// `n` is the order of the square.
pub(crate) fn about_a_stray_index(
    timeline: &RunTimeline,
    stray: StrayIndex,
    filling: Option<&Filling>,
    n: usize,
) -> Vec<Observation> {
    let index = stray.index;
    let fault = index_and_limits(timeline, stray, filling);
    let array = array_of(timeline, &index);
    let would_fit_the_square = (0..n as i64).contains(&index.position);
    if let Some(array) = array
        && would_fit_the_square
        && stray.size < n as i64
    {
        return too_small(timeline, fault, &array.declared, n);
    }
    let wrong = WrongValue::index_outside(index.moment, filling);
    let mut observations = explained(timeline, fault, &[wrong]);
    // An array with no room for index n may have been meant to count from 1.
    if let Some(array) = array
        && index.position == stray.size
    {
        let text = format!("{} is made here.", as_code(&array.name));
        observations.push(Observation::step(text, timeline.mark_on(&array.declared, "")).minor());
    }
    observations
}

/// "After 2 is placed, the index `column` is 3, but `square[1]` has 3 elements, numbered 0 to 2."
fn index_and_limits(
    timeline: &RunTimeline,
    stray: StrayIndex,
    filling: Option<&Filling>,
) -> Observation {
    let moment = stray.index.moment;
    let value = timeline.value(moment);
    let mut subject = "The index".to_string();
    if let Some(filling) = filling
        && let Some(last) = filling.last_put_before(moment)
    {
        subject = format!("After {} is placed, the index", last.number);
    }
    let written = &timeline.probe(moment).name;
    let is_written_as_a_number = *written == value.to_string();
    if !is_written_as_a_number {
        subject += &format!(" {}", as_code(written));
    }
    let text = format!(
        "{subject} is {value}, but {}.",
        limits(timeline, &stray.index)
    );
    let mark = timeline.mark_probe(timeline.probe_id(moment), format!("this is {value}"));
    Observation::new(FindingKind::Crash, text, mark)
}

fn limits(timeline: &RunTimeline, index: &UsedIndex) -> String {
    let container = container_name(timeline, index);
    match index.size {
        Some(0) => format!("{container} is empty"),
        Some(size) => format!(
            "{container} has {}, numbered 0 to {}",
            count(size, "element"),
            size - 1
        ),
        None => format!("{container} starts at 0"),
    }
}

/// `square`, or `square[row]` for a column.
fn container_name(timeline: &RunTimeline, index: &UsedIndex) -> String {
    match timeline.probe(index.moment).kind {
        ProbeKind::Index { size } => as_code(&timeline.map.probes[size].name),
        _ => "the array".into(),
    }
}

/// `int square[9][9];` at order 11.
fn too_small(
    timeline: &RunTimeline,
    fault: Observation,
    declared: &SourceSpan,
    n: usize,
) -> Vec<Observation> {
    let text = format!("{} It is too small for a square of order {n}.", fault.text);
    let declaration = timeline.mark_on(declared, "made here");
    let made = Observation::new(FindingKind::Crash, text, declaration).with(fault.marks);
    let Some(size) = small_size_read_in(timeline, declared, n) else {
        let mut observations = vec![made];
        observations.extend(small_constant_in(timeline, declared, n));
        return observations;
    };
    let mut observations = vec![made.with([timeline.mark(size)])];
    observations.extend(origin_of_a_size(timeline, size));
    observations
}

/// `#define MAX 9`, for `int square[MAX][MAX];` at order 11.
fn small_constant_in(
    timeline: &RunTimeline,
    declared: &SourceSpan,
    n: usize,
) -> Option<Observation> {
    let is_no_part_of_a_name = |letter: char| !letter.is_alphanumeric() && letter != '_';
    for word in timeline.source_of(declared).split(is_no_part_of_a_name) {
        if let Some(variable) = timeline.map.variable_at(word, declared)
            && let Holding::Constant(size) = variable.holds
            && size < n as i64
        {
            let text = format!("The size {} is set to {size} here.", as_code(word));
            let mark = timeline.mark_on(&variable.declared, format!("less than {n}"));
            return Some(Observation::step(text, mark));
        }
    }
    None
}

/// The read of `size` in `square = new int[size][size]`, if that was less than `n` then.
fn small_size_read_in(timeline: &RunTimeline, declared: &SourceSpan, n: usize) -> Option<Moment> {
    for moment in timeline.moments() {
        let is_read_there =
            timeline.is_get(moment) && declared.contains(&timeline.probe(moment).span);
        let is_small = timeline.whole(moment).is_some_and(|size| size < n as i64);
        if is_read_there && is_small {
            return Some(moment);
        }
    }
    None
}

/// `size = 3;`, or `int size;` if no line was seen to set it.
fn origin_of_a_size(timeline: &RunTimeline, read: Moment) -> Option<Observation> {
    let ProbeKind::Get(id) = timeline.probe(read).kind else {
        return None;
    };
    let variable = &timeline.map.variables[id];
    let mark = match timeline.inputs(read).first() {
        Some(&assignment) => timeline.mark(assignment),
        None => timeline.mark_on(&variable.declared, ""),
    };
    let text = format!("The size {} gets its value here.", as_code(&variable.name));
    Some(Observation::step(text, mark))
}
