//! An array that is right, and is printed wrongly or not at all.

use std::collections::BTreeMap;

use super::observation::{Observation, as_code};
use crate::lab::trace::copy::{Holding, LoggedVariable, ProbeId, SourceSpan};
use crate::lab::trace::log::{Filling, Moment, RunTimeline};
use crate::square::{Grid, Place, Square};
use crate::support::text::list;

const RIGHT_ARRAY: &str = "The array is filled rightly";
const MOST_CELLS_NAMED: usize = 4;
/// One is over the rows, and one over the columns.
const PRINTING_LOOPS: usize = 2;

/// `filling` is the whole of the method's walk, and `printed` is the square in the output.
pub(crate) fn wrong_printing(
    timeline: &RunTimeline,
    filling: &Filling,
    printed: Option<&Square>,
) -> Vec<Observation> {
    if is_changed_afterwards(timeline, filling) {
        return Vec::new();
    }
    let reads = reads_for_printing(timeline, filling);
    let is_in_a_loop = reads.len() > 1;
    if is_in_a_loop && let Some(fault) = fault_in_the_reads(timeline, filling, &reads) {
        return wrong_loops(timeline, &reads, &fault);
    }
    let Some(printed) = printed.filter(|square| square.order() == filling.n) else {
        return Vec::from_iter(wrong_layout(timeline, filling));
    };
    if is_blank(printed) {
        return another_array_is_printed(timeline, filling);
    }
    if is_as_filled(printed, filling) {
        return Vec::new();
    }
    Vec::from_iter(wrong_numbers(timeline, filling))
}

/// Whether each number is printed where it was put. Then the run fails for another reason.
fn is_as_filled(square: &Square, filling: &Filling) -> bool {
    filling.puts.iter().all(|put| {
        let cell = put.place.inside(filling.n);
        cell.is_some_and(|cell| square.at(cell) == put.number)
    })
}

/// Whether it is all zeros, as an array that was never filled is.
fn is_blank(square: &Square) -> bool {
    let mut numbers = Vec::new();
    for row in 0..square.order() {
        numbers.extend(square.row(row));
    }
    numbers.iter().all(|&number| number == 0)
}

/// Whether a cell is written after the square is full. Then what is printed is another square.
fn is_changed_afterwards(timeline: &RunTimeline, filling: &Filling) -> bool {
    let mut afterwards = filling.last_put().moment + 1..timeline.end();
    afterwards.any(|moment| timeline.is_store(moment) && filling.is_cell(timeline, moment))
}

/// The reads of the one place in the source that reads most cells after the square is full.
fn reads_for_printing(timeline: &RunTimeline, filling: &Filling) -> Vec<Moment> {
    let mut reads_by_probe: BTreeMap<ProbeId, Vec<Moment>> = BTreeMap::new();
    for moment in filling.last_put().moment + 1..timeline.end() {
        if timeline.is_load(moment) && filling.is_cell(timeline, moment) {
            let probe = timeline.probe_id(moment);
            reads_by_probe.entry(probe).or_default().push(moment);
        }
    }
    reads_by_probe
        .into_values()
        .max_by_key(Vec::len)
        .unwrap_or_default()
}

/// What is wrong with `reads`, which should see each cell and nothing else.
fn fault_in_the_reads(
    timeline: &RunTimeline,
    filling: &Filling,
    reads: &[Moment],
) -> Option<String> {
    let mut places = Vec::new();
    for &read in reads {
        places.extend(filling.place_at(timeline, read));
    }
    reads_too_much(timeline, filling, &places)
        .or_else(|| reads_too_little(timeline, filling, &places))
}

/// `for (j = 0; j <= n; j++) cout << square[i][j];`
fn reads_too_much(timeline: &RunTimeline, filling: &Filling, places: &[Place]) -> Option<String> {
    let outside = places
        .iter()
        .find(|place| place.inside(filling.n).is_none())?;
    let name = as_code(&filling.name_of(timeline, *outside));
    Some(format!("also reads {name}, which is no part of the square"))
}

/// `for (j = 1; j < n; j++) cout << square[i][j];`
fn reads_too_little(timeline: &RunTimeline, filling: &Filling, places: &[Place]) -> Option<String> {
    let mut missed = Vec::new();
    for put in &filling.puts {
        if !places.contains(&put.place) {
            missed.push(put.place);
        }
    }
    if missed.is_empty() {
        return None;
    }
    missed.sort_by_key(|place| (place.row, place.column));
    let mut names = Vec::new();
    for &place in missed.iter().take(MOST_CELLS_NAMED) {
        names.push(as_code(&filling.name_of(timeline, place)));
    }
    Some(format!("leaves out {}", list(names, missed.len())))
}

/// The line that reads the wrong cells, and then the loops around it.
fn wrong_loops(timeline: &RunTimeline, reads: &[Moment], fault: &str) -> Vec<Observation> {
    let probe = timeline.probe_id(reads[0]);
    let text = format!("{RIGHT_ARRAY}, but afterwards this line {fault}.");
    let mark = timeline.mark_probe(probe, format!("read {} times", reads.len()));
    let mut observations = vec![Observation::step(text, mark)];
    for around in timeline
        .map
        .loops_around(probe)
        .into_iter()
        .take(PRINTING_LOOPS)
    {
        let text = "This loop chooses the cells that are read.";
        observations.push(Observation::step(text, timeline.mark_probe(around, "")));
    }
    observations
}

/// `void fill(vector<vector<int>> square)` fills a copy, and so does a function that makes a
/// `square` of its own.
fn another_array_is_printed(timeline: &RunTimeline, filling: &Filling) -> Vec<Observation> {
    let mut observations = Vec::new();
    let mut marks = Vec::new();
    if let Some(print) = busiest_print(timeline, filling.last_put().moment) {
        marks.push(timeline.mark_on(print, "prints another array"));
    }
    if let Some(array) = filled_variable(timeline, filling) {
        let name = as_code(&array.name);
        let mut text = format!("This {name} is filled rightly, but another array is printed.");
        if array.holds == Holding::CopiedArgument {
            text += " A parameter without `&` is only a copy of the caller's array.";
        }
        let declaration = timeline.mark_on(&array.declared, "only this is filled");
        observations.push(Observation::step(text, declaration).with(marks));
    }
    observations
}

/// The variable as the code that fills it knows it, which may be a parameter.
fn filled_variable<'a>(timeline: &'a RunTimeline, filling: &Filling) -> Option<&'a LoggedVariable> {
    let element = timeline.probe(filling.last_put().moment).element()?;
    Some(&timeline.map.variables[element.array?])
}

/// `print(square[i][j - 1])`, or `print(square[i][j] + 1)`.
fn wrong_numbers(timeline: &RunTimeline, filling: &Filling) -> Option<Observation> {
    let print = busiest_print(timeline, filling.last_put().moment)?;
    let text = format!("{RIGHT_ARRAY}, but this line does not print each cell in its turn.");
    Some(Observation::step(
        text,
        timeline.mark_on(print, "prints the numbers"),
    ))
}

/// `System.out.print(square[i][j]);`, with no space after it.
fn wrong_layout(timeline: &RunTimeline, filling: &Filling) -> Option<Observation> {
    let print = busiest_print(timeline, filling.last_put().moment)?;
    let text = format!(
        "{RIGHT_ARRAY}, so the fault is in how it is printed. Print each row on a line of its own, with a space between its numbers."
    );
    Some(Observation::step(
        text,
        timeline.mark_on(print, "prints the numbers"),
    ))
}

/// The statement that prints most values after the square is full.
fn busiest_print<'a>(timeline: &'a RunTimeline, filled: Moment) -> Option<&'a SourceSpan> {
    let mut busiest = None;
    let mut most = 0;
    for print in &timeline.map.prints {
        let mut values = 0;
        for moment in filled..timeline.end() {
            if print.contains(&timeline.probe(moment).span) {
                values += 1;
            }
        }
        if values > most {
            busiest = Some(print);
            most = values;
        }
    }
    busiest
}
