//! Where a run's walk parts from the method: a wrong cell, a wrong number, or a wrong count.

use std::ops::Range;

use super::arrays::array_of;
use super::blame::{WrongValue, explained};
use super::observation::{Observation, as_code};
use crate::lab::excerpt::SourceMark;
use crate::lab::findings::FindingKind;
use crate::lab::trace::copy::Update;
use crate::lab::trace::log::{Filling, Moment, Put, RunTimeline};
use crate::method::{Orientation, Placement, Rule, Siamese};
use crate::square::Place;

/// The first number that goes wrong, and then the other lines that may be to blame.
pub(crate) fn first_wrong_put(
    timeline: &RunTimeline,
    filling: &Filling,
    method: Siamese,
) -> Vec<Observation> {
    let right_puts = filling.right_puts(method);
    let Some(&put) = filling.puts.get(right_puts) else {
        return Vec::new();
    };
    let Some(placement) = method.placements().nth(right_puts) else {
        return Vec::new();
    };
    let since = filling
        .last_put_before(put.moment)
        .map_or(0, |last| last.moment);
    let right_number = placement.number as i64;

    let fault;
    let wrong_values;
    if put.number == right_number {
        fault = wrong_cell(timeline, filling, put, method, placement);
        wrong_values = wrong_indices(timeline, filling, put, Place::of(placement.cell), since);
    } else {
        fault = wrong_number(timeline, put, right_number);
        wrong_values = vec![WrongValue {
            moment: put.moment,
            since,
            right: Some(right_number),
            is_outside: false,
        }];
    }
    if let Some(narrow) = too_narrow(timeline, put, &fault) {
        return vec![narrow];
    }
    let mut observations = explained(timeline, fault, &wrong_values);
    let is_a_break = matches!(placement.rule, Rule::Blocked | Rule::Corner);
    if is_a_break {
        observations.extend(test_of_a_cell(timeline, filling, since..put.moment));
    }
    observations
}

/// `square[row][column] = number;`, with a wrong row or column.
fn wrong_cell(
    timeline: &RunTimeline,
    filling: &Filling,
    put: Put,
    method: Siamese,
    placement: Placement,
) -> Observation {
    let name = match method.orientation {
        Orientation::Siamese => "the method".into(),
        other => format!("the method, in the orientation {},", other.name()),
    };
    let text = format!(
        "It puts {} in {}, but {name} puts it in {}: {}.",
        put.number,
        as_code(&timeline.name_at(put.moment)),
        as_code(&filling.name_of(timeline, Place::of(placement.cell))),
        lower_first(&method.reason(placement)),
    );
    Observation::step(text, mark_of_the_write(timeline, put))
}

/// The row of `put`, or its column, or both.
fn wrong_indices(
    timeline: &RunTimeline,
    filling: &Filling,
    put: Put,
    right_place: Place,
    since: Moment,
) -> Vec<WrongValue> {
    let indices = timeline.indices(put.moment);
    let mut wrong_values = Vec::new();
    for (index, right) in indices.iter().zip(filling.indices_of(right_place)) {
        if index.position != right {
            wrong_values.push(WrongValue {
                moment: index.moment,
                since,
                right: Some(right),
                is_outside: put.place.inside(filling.n).is_none(),
            });
        }
    }
    wrong_values
}

/// `int number = 0;`, or `number += 2;`.
fn wrong_number(timeline: &RunTimeline, put: Put, right: i64) -> Observation {
    let number = put.number;
    let text = if right == 1 {
        format!("The first number that it puts into the square is {number}, not 1.")
    } else {
        format!(
            "After {} it puts {number} into the square, not {right}.",
            right - 1
        )
    };
    Observation::step(text, mark_of_the_write(timeline, put))
}

fn mark_of_the_write(timeline: &RunTimeline, put: Put) -> SourceMark {
    let remark = format!("{} becomes {}", timeline.name_at(put.moment), put.number);
    timeline.mark_probe(timeline.probe_id(put.moment), remark)
}

/// `char square[15][15];`, in which 128 changes as it is stored.
fn too_narrow(timeline: &RunTimeline, put: Put, fault: &Observation) -> Option<Observation> {
    let [read] = timeline.values_read(put.moment)[..] else {
        return None;
    };
    let is_a_plain_copy = timeline.probe(put.moment).update() == Some(Update::Copy);
    let has_changed = timeline.whole(read) != Some(put.number);
    if !is_a_plain_copy || !has_changed {
        return None;
    }
    let array = array_of(timeline, &timeline.indices(put.moment)[0])?;
    let text = format!(
        "{} The type of {} is too small for that number.",
        fault.text,
        as_code(&array.name)
    );
    let declaration = timeline.mark_on(&array.declared, "made here");
    Some(Observation::step(text, declaration).with(fault.marks.clone()))
}

/// The last test such as `if (square[row][column] != 0)`.
fn test_of_a_cell(
    timeline: &RunTimeline,
    filling: &Filling,
    moments: Range<Moment>,
) -> Option<Observation> {
    for moment in moments.rev() {
        let inputs = timeline.inputs(moment);
        let reads_a_cell = inputs.iter().any(|&input| filling.is_cell(timeline, input));
        if timeline.probe(moment).is_branch() && reads_a_cell {
            let text = format!(
                "This is its test for a cell that is taken. It is {}.",
                timeline.remark(moment)
            );
            return Some(Observation::step(text, timeline.mark(moment)));
        }
    }
    None
}

/// `while (number <= n * n + 1)`, which is still going round at `moment`, with every cell full.
pub(crate) fn goes_on_when_full(
    timeline: &RunTimeline,
    filling: &Filling,
    moment: Moment,
) -> Option<Observation> {
    let last = filling.last_put();
    let test = last_test_of_the_filling(timeline, filling, moment)?;
    let has_ended = timeline.whole(test) == Some(0);
    if test < last.moment || has_ended {
        return None;
    }
    let text = format!(
        "All {} numbers are in their cells, but this loop goes round again.",
        last.number
    );
    Some(Observation::new(
        FindingKind::Loop,
        text,
        timeline.mark(test),
    ))
}

/// `for (k = 1; k <= n * n + 1; k++)`
pub(crate) fn too_many_numbers(timeline: &RunTimeline, filling: &Filling) -> Option<Observation> {
    let cells = filling.cells();
    let extra = filling.puts.get(cells)?;
    if !counts_rightly(filling) {
        return None;
    }
    let test = last_test_of_the_filling(timeline, filling, extra.moment)?;
    let text = format!(
        "The square has {cells} cells, but this loop goes on, and puts {} in {}.",
        extra.number,
        as_code(&timeline.name_at(extra.moment))
    );
    Some(Observation::new(
        FindingKind::Loop,
        text,
        timeline.mark(test),
    ))
}

/// `for (k = 1; k < n * n; k++)`, in a run that ended by itself.
pub(crate) fn too_few_numbers(timeline: &RunTimeline, filling: &Filling) -> Option<Observation> {
    let cells = filling.cells();
    if filling.puts.len() >= cells || !counts_rightly(filling) {
        return None;
    }
    let test = last_test_of_the_filling(timeline, filling, timeline.end())?;
    let text = format!(
        "The square has {cells} cells, but the last number that this loop puts into it is {}.",
        filling.last_put().number
    );
    Some(Observation::new(
        FindingKind::Loop,
        text,
        timeline.mark(test),
    ))
}

/// Whether the numbers are 1, 2, 3 and so on, wherever they go.
fn counts_rightly(filling: &Filling) -> bool {
    let mut numbered = filling.puts.iter().zip(1..);
    numbered.all(|(put, number)| put.number == number)
}

/// The last time before `end` that the loop which fills the square was tested.
fn last_test_of_the_filling(
    timeline: &RunTimeline,
    filling: &Filling,
    end: Moment,
) -> Option<Moment> {
    let loops = timeline.loops_around(filling.last_put().moment);
    timeline.last_run(*loops.first()?, end)
}

fn lower_first(sentence: &str) -> String {
    let mut letters = sentence.chars();
    match letters.next() {
        Some(first) => format!("{}{}", first.to_ascii_lowercase(), letters.as_str()),
        None => String::new(),
    }
}
