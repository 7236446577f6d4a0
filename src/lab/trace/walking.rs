//! Where a run's walk parts from the method: a wrong cell, a wrong number, or a wrong count.

use std::ops::Range;

use super::arrays::array_of;
use super::blame::{Culprit, WrongValue, chain_of, culprits};
use super::filling::{Filling, Put};
use super::observation::{Observation, as_code};
use super::probes::Update;
use super::timeline::{Moment, RunTimeline};
use crate::lab::findings::FindingKind;
use crate::method::{Orientation, Placement, Rule, Siamese};
use crate::square::Place;

/// The first number that goes wrong, and then the other lines that may be to blame.
pub(super) fn first_wrong_put(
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
    let since = filling.puts[..right_puts]
        .last()
        .map_or(0, |last| last.moment);
    let mut wrong_values = Vec::new();
    let fact;
    if put.number == placement.number as i64 {
        fact = wrong_cell(timeline, filling, put, method, placement);
        let right = Place::of(placement.cell);
        let right_indices = if filling.is_flat {
            vec![right.row * filling.n as i64 + right.column]
        } else {
            vec![
                right.row + filling.first_index,
                right.column + filling.first_index,
            ]
        };
        for (index, right) in timeline.events[put.moment]
            .indices
            .iter()
            .zip(right_indices)
        {
            if index.position != right {
                wrong_values.push(WrongValue {
                    moment: index.moment,
                    since,
                    right: Some(right),
                    is_outside: put.place.inside(filling.n).is_none(),
                });
            }
        }
    } else {
        fact = match right_puts {
            0 => format!(
                "The first number that it puts into the square is {}, not 1.",
                put.number
            ),
            last => format!(
                "After {last} it puts {} into the square, not {}.",
                put.number,
                last + 1
            ),
        };
        wrong_values.push(WrongValue {
            moment: put.moment,
            since,
            right: Some(placement.number as i64),
            is_outside: false,
        });
    }
    let write = timeline.mark_probe(
        timeline.events[put.moment].probe,
        format!("{} becomes {}", timeline.name_at(put.moment), put.number),
    );
    let fault = Observation::step(fact, write);
    if let Some(narrow) = too_narrow(timeline, put, &fault) {
        return vec![narrow];
    }
    let mut observations = explained(timeline, fault, &wrong_values);
    if matches!(placement.rule, Rule::Blocked | Rule::Corner) {
        observations.extend(test_of_a_cell(timeline, filling, since..put.moment));
    }
    observations
}

/// A number that changes as it is stored does not fit the array's type.
fn too_narrow(timeline: &RunTimeline, put: Put, fault: &Observation) -> Option<Observation> {
    let store = timeline.probe(put.moment);
    let [read] = timeline.values_read(put.moment)[..] else {
        return None;
    };
    let is_stored_as_it_is = store.update() == Some(Update::Copy);
    if !is_stored_as_it_is || timeline.whole(read) == Some(put.number) {
        return None;
    }
    let array = array_of(timeline, &timeline.events[put.moment].indices[0])?;
    let text = format!(
        "{} The type of {} is too small for that number.",
        fault.text,
        as_code(&array.name)
    );
    Some(
        Observation::step(text, timeline.mark_on(&array.declared, "made here"))
            .with(fault.marks.clone()),
    )
}

/// The last test that looked at a cell of the square.
fn test_of_a_cell(
    timeline: &RunTimeline,
    filling: &Filling,
    moments: Range<Moment>,
) -> Option<Observation> {
    for moment in moments.rev() {
        let mut inputs = timeline.events[moment].inputs.iter();
        if timeline.probe(moment).is_branch()
            && inputs.any(|&input| filling.is_cell(timeline, input))
        {
            let text = format!(
                "This is its test for a cell that is taken. It is {}.",
                timeline.remark(moment)
            );
            return Some(Observation::step(text, timeline.mark(moment)));
        }
    }
    None
}

/// The loop that fills the square, if it is still going round at `moment`, with every cell full.
pub(super) fn goes_on_when_full(
    timeline: &RunTimeline,
    filling: &Filling,
    moment: Moment,
) -> Option<Observation> {
    let last = filling.puts.last()?;
    let &around = timeline
        .map
        .loops_around(timeline.events[last.moment].probe)
        .first()?;
    let test = timeline.last_run(around, moment)?;
    if test < last.moment || timeline.whole(test) == Some(0) {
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

fn wrong_cell(
    timeline: &RunTimeline,
    filling: &Filling,
    put: Put,
    method: Siamese,
    placement: Placement,
) -> String {
    let name = match method.orientation {
        Orientation::Siamese => "the method".into(),
        other => format!("the method, in the orientation {},", other.name()),
    };
    format!(
        "It puts {} in {}, but {name} puts it in {}: {}.",
        put.number,
        as_code(&timeline.name_at(put.moment)),
        as_code(&filling.name_of(timeline, Place::of(placement.cell))),
        lower_first(&method.reason(placement)),
    )
}

fn lower_first(sentence: &str) -> String {
    let mut letters = sentence.chars();
    let first = letters.next().map(|c| c.to_ascii_lowercase());
    first.into_iter().chain(letters).collect()
}

/// Joins a fault to the line that is likeliest to be its cause. The other lines follow.
pub(super) fn explained(
    timeline: &RunTimeline,
    fault: Observation,
    wrong_values: &[WrongValue],
) -> Vec<Observation> {
    let mut observations: Vec<Observation> = culprits(timeline, wrong_values)
        .into_iter()
        .map(Culprit::into_observation)
        .collect();
    let mut last_sets = Vec::new();
    for wrong in wrong_values {
        last_sets.extend(
            chain_of(timeline, wrong)
                .first()
                .map(|&set| timeline.mark(set)),
        );
    }
    if let Some(likeliest) = observations.first_mut() {
        *likeliest = likeliest.clone().with(last_sets).with(fault.marks.clone());
        likeliest.kind = fault.kind;
        likeliest.is_minor = false;
        likeliest.text = format!("{} {}", fault.text, likeliest.text);
        let own_line = fault.marks[0].clone();
        let text = "This line works out an index of its own.";
        let own_line = Observation::new(fault.kind, text, own_line);
        let is_worked_out = |wrong: &WrongValue| {
            timeline
                .probe(wrong.moment)
                .name
                .contains(['+', '-', '*', '%'])
        };
        if wrong_values.iter().any(is_worked_out) {
            observations.insert(observations.len().min(2), own_line);
        } else {
            observations.push(own_line.minor());
        }
    } else {
        observations.push(fault);
    }
    observations
}

/// A run that ended by itself, with more or fewer numbers than cells.
pub(super) fn wrong_count(timeline: &RunTimeline, filling: &Filling) -> Option<Observation> {
    let cells = filling.n * filling.n;
    let last = filling.puts.last()?;
    let counts_rightly = filling
        .puts
        .iter()
        .zip(1..)
        .all(|(put, number)| put.number == number);
    if filling.puts.len() == cells || !counts_rightly {
        return None;
    }
    let loops = timeline
        .map
        .loops_around(timeline.events[last.moment].probe);
    let &nearest = loops.first()?;
    let test;
    let text;
    if let Some(extra) = filling.puts.get(cells) {
        test = timeline.last_run(nearest, extra.moment)?;
        text = format!(
            "The square has {cells} cells, but this loop goes on, and puts {} in {}.",
            extra.number,
            as_code(&timeline.name_at(extra.moment))
        );
    } else {
        test = timeline.last_run(nearest, timeline.events.len())?;
        text = format!(
            "The square has {cells} cells, but the last number that this loop puts into it is {}.",
            last.number
        );
    }
    Some(Observation::new(
        FindingKind::Loop,
        text,
        timeline.mark(test),
    ))
}
