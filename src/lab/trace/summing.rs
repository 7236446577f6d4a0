//! What a checker does with its square: which cells go into each sum, which sums reach a test, and
//! what becomes of the verdict.
//!
//! Only what was seen is told. A sum that a library makes, as Python's `sum` does, is not seen, so
//! nothing is said to be missing unless every sum is made in the open.

use std::collections::{BTreeSet, HashSet};
use std::mem::discriminant;

use itertools::Itertools;

use super::observation::{Observation, as_code};
use super::probes::{Probe, ProbeKind, Update};
use super::timeline::{Moment, RunTimeline};
use crate::square::{Cell, Line, Square};
use crate::support::text::{count, list};

const LIBRARY_SUMS: [&str; 5] = ["sum(", "accumulate", "reduce(", "trace(", "stream("];

/// A number that the checker makes by adding cells.
struct SeenSum {
    /// Each addition, in turn.
    additions: Vec<Moment>,
    /// Those of its terms that are known to be cells.
    cells: Vec<Cell>,
}

impl SeenSum {
    fn last(&self) -> Moment {
        self.additions[self.additions.len() - 1]
    }

    fn is_all_cells(&self) -> bool {
        self.cells.len() == self.additions.len()
    }

    fn line(&self, n: usize) -> Option<Line> {
        line_of(&self.cells, n)
    }
}

fn line_of(cells: &[Cell], n: usize) -> Option<Line> {
    let is_whole = cells.len() == n && BTreeSet::from_iter(cells).len() == n;
    Line::all(n).find(|line| is_whole && cells.iter().all(|&cell| line.contains(cell, n)))
}

fn total_of(square: &Square, line: Line) -> i64 {
    let n = square.order();
    (0..n)
        .filter_map(|position| square.get(line.cell(position, n)))
        .sum()
}

/// `square` is what the checker was given, and gave the wrong verdict on.
pub(super) fn wrong_sums(timeline: &RunTimeline, square: &Square) -> Vec<Observation> {
    if let Some(misread) = misread_square(timeline, square) {
        return vec![misread];
    }
    let n = square.order();
    let sums = sums_in(timeline, square);
    let totals = Line::all(n).map(|line| total_of(square, line)).counts();
    let usual = totals
        .into_iter()
        .max_by_key(|&(total, times)| (times, total));
    let usual = usual.map(|(total, _)| total);
    let wrong_lines: Vec<Line> = Line::all(n)
        .filter(|&line| Some(total_of(square, line)) != usual)
        .collect();

    let mut observations = Vec::new();
    for sum in &sums {
        observations.extend(not_one_line(timeline, sum, n));
    }
    if !observations.is_empty() {
        return observations;
    }
    if wrong_lines.is_empty() {
        return Vec::from_iter(first_refusal(timeline, &sums));
    }
    if let Some(overwritten) = overwritten_verdict(timeline) {
        return vec![overwritten];
    }
    for sum in &sums {
        if let Some(line) = sum.line(n)
            && wrong_lines.contains(&line)
        {
            observations.extend(wrong_line_let_through(timeline, sum, line));
        }
    }
    let is_partial = |moment: Moment| {
        sums.iter()
            .any(|sum| sum.additions.contains(&moment) && sum.last() != moment)
    };
    let is_seen = |line: &Line| {
        let total = total_of(square, *line);
        sums.iter().any(|sum| sum.line(n) == Some(*line))
            || timeline
                .moments()
                .any(|moment| timeline.whole(moment) == Some(total) && !is_partial(moment))
    };
    let texts = || timeline.project.files.iter().map(|file| &file.text);
    let has_hidden_sums = LIBRARY_SUMS
        .iter()
        .any(|name| texts().any(|text| text.contains(name)));
    let name = wrong_lines[0].with_direction();
    if wrong_lines.iter().any(is_seen) {
        return observations;
    }
    if has_hidden_sums {
        let fact = format!("None of its own loops adds up {name}, which is wrong in this square.");
        observations.extend(added_twice(timeline, &sums, &fact, n));
    } else {
        let fact = format!("It never adds up {name}, which is wrong in this square.");
        let twice = added_twice(timeline, &sums, &fact, n);
        observations
            .extend(twice.or_else(|| last_added(timeline, &sums, &fact, wrong_lines[0], n)));
    }
    observations
}

/// The cell that an element of an array is, if it holds that cell's number.
fn cell_at(timeline: &RunTimeline, moment: Moment, square: &Square) -> Option<Cell> {
    let n = square.order() as i64;
    let readings = match timeline.events[moment].indices[..] {
        [row, column] => [
            (row.position, column.position),
            (row.position - 1, column.position - 1),
        ]
        .to_vec(),
        [only] if only.size.is_none_or(|size| size >= n * n) => {
            vec![(only.position / n, only.position % n)]
        }
        // In `for row in square: total += row[column]`, only the number tells which row it is.
        [only] if only.size == Some(n) && is_never_written(timeline, moment) => {
            (0..n).map(|row| (row, only.position)).collect()
        }
        _ => return None,
    };
    for (row, column) in readings {
        if let (Ok(row), Ok(column)) = (row.try_into(), column.try_into())
            && square.get(Cell::new(row, column)) == timeline.whole(moment)
            && timeline.whole(moment).is_some()
        {
            return Some(Cell::new(row, column));
        }
    }
    None
}

/// An array of sums is written, and a row that was read from a file is not seen to be.
fn is_never_written(timeline: &RunTimeline, load: Moment) -> bool {
    timeline.events[load].inputs.is_empty()
}

/// An array that is filled with the square's numbers, but not with each of them once.
fn misread_square(timeline: &RunTimeline, square: &Square) -> Option<Observation> {
    let n = square.order();
    let mut stores: Vec<Moment> = timeline.moments().collect();
    stores.retain(|&moment| {
        timeline.is_store(moment)
            && timeline.events[moment].indices.len() == 2
            && timeline.whole(moment).is_some_and(|number| number != 0)
    });
    let is_one_reading = stores
        .iter()
        .map(|&moment| timeline.events[moment].probe)
        .all_equal();
    let mut stored: Vec<i64> = stores
        .iter()
        .filter_map(|&moment| timeline.whole(moment))
        .collect();
    let mut given: Vec<i64> = (0..n * n)
        .filter_map(|index| square.get(Cell::new(index / n, index % n)))
        .collect();
    let first_wrong = stored
        .iter()
        .zip(&given)
        .position(|(stored, given)| stored != given)?;
    let expected = given[first_wrong];
    stored.sort_unstable();
    given.sort_unstable();
    if !is_one_reading || stored.len() != given.len() || stored == given {
        return None;
    }
    let moment = stores[first_wrong];
    let text = format!(
        "The array does not get the square that it was given: {} becomes {}, where the square has {expected}.",
        as_code(&timeline.name_at(moment)),
        timeline.events[moment].value,
    );
    Some(Observation::step(text, timeline.mark(moment)))
}

fn is_addition(timeline: &RunTimeline, moment: Moment) -> bool {
    timeline.probe(moment).update() == Some(Update::Addition)
}

/// The addition that this one goes on from.
fn addition_before(timeline: &RunTimeline, moment: Moment) -> Option<Moment> {
    let &old_value = timeline.events[moment].inputs.last()?;
    if is_addition(timeline, old_value) {
        Some(old_value)
    } else {
        None
    }
}

/// Each sum as it stands when something reads it, or when it is left.
fn sums_in(timeline: &RunTimeline, square: &Square) -> Vec<SeenSum> {
    let additions: Vec<Moment> = timeline
        .moments()
        .filter(|&moment| is_addition(timeline, moment))
        .collect();
    let continued: HashSet<Moment> = additions
        .iter()
        .filter_map(|&moment| addition_before(timeline, moment))
        .collect();
    let mut sums = Vec::new();
    for &last in additions
        .iter()
        .filter(|moment| !continued.contains(moment))
    {
        let mut chain: Vec<Moment> =
            std::iter::successors(Some(last), |&moment| addition_before(timeline, moment))
                .collect();
        chain.reverse();
        let mut cells = Vec::new();
        for &addition in &chain {
            let mut loads = timeline
                .values_read(addition)
                .into_iter()
                .filter(|&read| timeline.is_load(read));
            cells.extend(loads.find_map(|load| cell_at(timeline, load, square)));
        }
        if !cells.is_empty() {
            sums.push(SeenSum {
                additions: chain,
                cells,
            });
        }
    }
    sums
}

/// The tests that a value reaches, through whatever it is copied to.
fn tests_reached(timeline: &RunTimeline, value: Moment) -> Vec<Moment> {
    let mut reached = HashSet::from([value]);
    let mut tests = Vec::new();
    for moment in timeline.moments().skip(value + 1) {
        if timeline.events[moment]
            .inputs
            .iter()
            .any(|input| reached.contains(input))
            && !is_addition(timeline, moment)
        {
            reached.insert(moment);
            let is_truth = timeline.events[moment].value.is_truth();
            if is_truth && !matches!(timeline.probe(moment).kind, ProbeKind::Get(_)) {
                tests.push(moment);
            }
        }
    }
    tests
}

/// A sum that runs on into the next line, or stops short of its line's end.
fn not_one_line(timeline: &RunTimeline, sum: &SeenSum, n: usize) -> Option<Observation> {
    if !sum.is_all_cells() || sum.line(n).is_some() {
        return None;
    }
    let name = as_code(&timeline.probe(sum.last()).name);
    let cells = &sum.cells;
    if cells.len() > n {
        let first = line_of(&cells[..n], n)?;
        // The total of the whole square, divided by n, is a sound way to the sum of a line.
        let is_divided = |probe: &Probe| {
            let source = timeline.source_of(&probe.formula);
            source.contains('/') && source.contains(&timeline.probe(sum.last()).name)
        };
        if timeline.map.probes.iter().any(is_divided) {
            return None;
        }
        let next = sum.additions[n];
        let text = format!(
            "{name} is not set back to 0 after {first}, so the next line is added on top of it. It ends as {}, the sum of {} cells.",
            timeline.events[sum.last()].value,
            cells.len()
        );
        let loops = timeline.map.loops_around(timeline.events[next].probe);
        let is_same_loop = timeline.events[next].probe == timeline.events[sum.additions[0]].probe;
        let observation = match loops.get(1) {
            Some(&outer) if is_same_loop => Observation::step(
                text,
                timeline.mark_probe(outer, "each round goes on from the last sum"),
            ),
            _ => Observation::step(text, timeline.mark(next)),
        };
        return Some(observation.with([timeline.mark(next)]));
    }
    let mut lines = Line::all(n).filter(|line| cells.iter().all(|&cell| line.contains(cell, n)));
    let text = match lines.next() {
        Some(line) if cells.len() > 1 && cells.len() < n => {
            let all = (0..n).map(|position| line.cell(position, n));
            let missed = all.filter(|cell| !cells.contains(cell));
            format!(
                "{name} adds only {} of {line}. It leaves out {}.",
                count(cells.len(), "cell"),
                list(missed.take(2), n - cells.len())
            )
        }
        _ if cells.len() == n => {
            format!("The cells that {name} adds are no row, column or diagonal.")
        }
        _ => return None,
    };
    let around = timeline.map.loops_around(timeline.events[sum.last()].probe);
    let test = around.first().and_then(|&test| {
        (sum.last()..timeline.events.len()).find(|&moment| timeline.events[moment].probe == test)
    });
    let marks: Vec<_> = test
        .into_iter()
        .chain([sum.last()])
        .map(|moment| timeline.mark(moment))
        .collect();
    Some(Observation::step(text, marks[0].clone()).with(marks))
}

/// In a magic square every comparison of sums comes out alike, unless it is with something else.
fn first_refusal(timeline: &RunTimeline, sums: &[SeenSum]) -> Option<Observation> {
    for sum in sums {
        for test in tests_reached(timeline, sum.last()) {
            let read = timeline.values_read(test);
            let numbers = read
                .iter()
                .filter(|&&moment| !timeline.events[moment].value.is_truth());
            let differ = !numbers.map(|&moment| timeline.whole(moment)).all_equal();
            if differ && read.len() == 2 && !timeline.probe(test).name.contains(['*', '/', '%']) {
                let text = "Every line of this square has the same sum, but the two numbers that this test compares differ.";
                let origins = read
                    .iter()
                    .flat_map(|&moment| &timeline.events[moment].inputs);
                return Some(
                    Observation::step(text, timeline.mark(test))
                        .with(origins.map(|&set| timeline.mark(set))),
                );
            }
        }
    }
    None
}

/// A flag that starts one way, is turned, and is turned back.
fn overwritten_verdict(timeline: &RunTimeline) -> Option<Observation> {
    for variable in 0..timeline.map.variables.len() {
        let mut sets: Vec<Moment> = timeline.moments().collect();
        sets.retain(|&moment| timeline.probe(moment).variable_set() == Some(variable));
        let is_flag = sets.iter().all(|&set| {
            let written = timeline.source_of(&timeline.probe(set).formula);
            timeline.events[set].value.is_truth() || matches!(written, "0" | "1")
        });
        let Some(&last) = sets.last() else { continue };
        let Some(position) = sets
            .iter()
            .rposition(|&set| timeline.whole(set) != timeline.whole(last))
        else {
            continue;
        };
        let turned = sets[position];
        let turned_back = sets[position + 1];
        let is_declared_anew =
            timeline.probe(turned_back).stretch == timeline.map.variables[variable].declared;
        let is_read_between = (turned..turned_back).any(|moment| {
            timeline.events[moment].inputs.contains(&turned)
                && !is_read_beside_a_sum(timeline, moment)
        });
        let is_only_the_start = position == 0;
        if is_flag && !is_declared_anew && !is_only_the_start && !is_read_between {
            let text = format!(
                "{} became {} in line {}, and this line makes it {} again. So what was found before is lost.",
                as_code(&timeline.probe(turned).name),
                timeline.events[turned].value,
                timeline.line_of(turned).line,
                timeline.events[turned_back].value,
            );
            return Some(
                Observation::step(text, timeline.mark(turned_back)).with([timeline.mark(turned)]),
            );
        }
    }
    None
}

/// As in `sum != target && isMagic`, where the flag is read only to report one fault and no more.
fn is_read_beside_a_sum(timeline: &RunTimeline, read: Moment) -> bool {
    let stretch = &timeline.probe(read).stretch;
    let mut tests = timeline
        .map
        .probes
        .iter()
        .filter(|probe| probe.governs().is_some());
    tests.any(|test| {
        test.stretch.contains(stretch)
            && test.stretch.bytes.len() > stretch.bytes.len() + "not ".len()
    })
}

fn wrong_line_let_through(
    timeline: &RunTimeline,
    sum: &SeenSum,
    line: Line,
) -> Option<Observation> {
    let total = timeline.events[sum.last()].value;
    let Some(&test) = tests_reached(timeline, sum.last()).first() else {
        let text = format!(
            "This line adds up {line}, whose sum of {total} is wrong, but no test was seen to look at that sum."
        );
        return Some(Observation::step(text, timeline.mark(sum.last())));
    };
    let text = format!(
        "The sum of {line} is {total}, which is wrong. This is the test that looks at it, and still the square is called magic."
    );
    Some(Observation::step(text, timeline.mark(test)))
}

/// A sum that has been made already was meant for something else. The first sum of all is left out,
/// since it is mostly made again.
fn added_twice(
    timeline: &RunTimeline,
    sums: &[SeenSum],
    fact: &str,
    n: usize,
) -> Option<Observation> {
    for (index, sum) in sums.iter().enumerate().rev() {
        let Some(line) = sum.line(n) else { continue };
        if sums[..index]
            .iter()
            .skip(1)
            .any(|earlier| earlier.line(n) == Some(line))
        {
            let text = format!(
                "{fact} This adds up {} a second time.",
                line.with_direction()
            );
            return Some(Observation::step(text, timeline.mark(sum.last())));
        }
    }
    None
}

/// Where the adding stops, if possible among the lines of the same kind as the `wrong` one.
fn last_added(
    timeline: &RunTimeline,
    sums: &[SeenSum],
    fact: &str,
    wrong: Line,
    n: usize,
) -> Option<Observation> {
    let is_same_kind = |line: Line| discriminant(&line) == discriminant(&wrong);
    let of_its_kind = sums
        .iter()
        .rfind(|sum| sum.line(n).is_some_and(is_same_kind));
    let sum = of_its_kind.or(sums.last())?;
    let text = format!(
        "{fact} The last line that is added up here is {}.",
        sum.line(n)?
    );
    let addition = timeline.mark(sum.last());
    let loops = timeline.map.loops_around(timeline.events[sum.last()].probe);
    Some(match loops.get(1) {
        Some(&outer) => Observation::step(text, timeline.mark_probe(outer, "")).with([addition]),
        None => Observation::step(text, addition),
    })
}
