//! An array that is right, and is printed wrongly.

use itertools::Itertools;

use super::filling::Filling;
use super::observation::{Observation, as_code};
use super::probes::SourceSpan;
use super::timeline::{Moment, RunTimeline};
use crate::square::Place;
use crate::support::text::list;

const RIGHT_ARRAY: &str = "The array is filled rightly";
const MOST_CELLS_NAMED: usize = 4;

/// `filling` is the whole of the method's walk.
pub(super) fn wrong_printing(timeline: &RunTimeline, filling: &Filling) -> Vec<Observation> {
    let filled = filling.puts[filling.puts.len() - 1].moment;
    let afterwards = filled + 1..timeline.events.len();
    let mut reads: Vec<Moment> = afterwards.clone().collect();
    reads.retain(|&moment| timeline.is_load(moment) && filling.is_cell(timeline, moment));
    let is_changed = afterwards
        .clone()
        .any(|moment| timeline.is_store(moment) && filling.is_cell(timeline, moment));
    if is_changed {
        return Vec::new();
    }

    let mut observations = Vec::new();
    let busiest = reads
        .iter()
        .map(|&read| timeline.events[read].probe)
        .counts()
        .into_iter();
    let busiest = busiest.max_by_key(|&(probe, times)| (times, probe));
    if let Some((probe, times)) = busiest
        && times > 1
    {
        reads.retain(|&read| timeline.events[read].probe == probe);
        observations.extend(wrong_cells(timeline, filling, &reads));
    }
    if let Some(print) = busiest_print(timeline, filled) {
        let text = format!(
            "{RIGHT_ARRAY}, so the fault is in how it is printed. Print each row on a line of its own, with a space between its numbers."
        );
        if observations.is_empty() {
            observations.push(Observation::step(
                text,
                timeline.mark_on(print, "prints the numbers"),
            ));
        }
    }
    observations
}

/// `reads` are those of one place in the source, which should see each cell once.
fn wrong_cells(timeline: &RunTimeline, filling: &Filling, reads: &[Moment]) -> Vec<Observation> {
    let places: Vec<Place> = reads
        .iter()
        .filter_map(|&read| filling.place_at(timeline, read))
        .collect();
    let mut missed = Vec::new();
    for put in &filling.puts {
        if !places.contains(&put.place) {
            missed.push(put.place);
        }
    }
    missed.sort_by_key(|place| (place.row, place.column));
    let outside = places
        .iter()
        .find(|place| place.inside(filling.n).is_none());
    let fault = if let Some(&outside) = outside {
        format!(
            "also reads {}, which is no part of the square",
            as_code(&filling.name_of(timeline, outside))
        )
    } else if !missed.is_empty() {
        let first_few = missed.iter().take(MOST_CELLS_NAMED);
        let names = first_few.map(|&place| as_code(&filling.name_of(timeline, place)));
        format!("leaves out {}", list(names, missed.len()))
    } else {
        return Vec::new();
    };
    let probe = timeline.events[reads[0]].probe;
    let text = format!("{RIGHT_ARRAY}, but afterwards this line {fault}.");
    let mut observations = vec![Observation::step(
        text,
        timeline.mark_probe(probe, format!("read {} times", reads.len())),
    )];
    for around in timeline.map.loops_around(probe).into_iter().take(2) {
        let text = "This loop chooses the cells that are read.";
        observations.push(Observation::step(text, timeline.mark_probe(around, "")));
    }
    observations
}

/// The statement that prints most values after the square is full.
fn busiest_print<'a>(timeline: &'a RunTimeline, filled: Moment) -> Option<&'a SourceSpan> {
    let mut busiest = None;
    let mut most = 0;
    for print in &timeline.map.prints {
        let afterwards = filled..timeline.events.len();
        let values = afterwards
            .filter(|&moment| print.contains(&timeline.probe(moment).stretch))
            .count();
        if values > most {
            busiest = Some(print);
            most = values;
        }
    }
    busiest
}
