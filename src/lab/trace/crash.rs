//! The line of a crash that no index explains. Java and Python name it themselves. For C and C++, a
//! copy is built with the sanitizers, which stop it at the first thing that the language forbids.

use regex::regex;

use super::copy::Runnable;
use super::observation::Observation;
use super::probes::ProbeKind;
use super::timeline::{LoggedValue, Moment, RunTimeline};
use crate::lab::build::Extras;
use crate::lab::excerpt::SourceMark;
use crate::lab::findings::{FindingKind, SourceLine};
use crate::lab::request::Case;
use crate::lab::source::java::JavaNames;
use crate::lab::source::{Language, Project};

const SANITIZERS: [&str; 3] = [
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
];

/// Words of a report, and what they mean.
const MEANINGS: [(&str, &str); 26] = [
    ("by zero", "it divides by zero"),
    ("FPE on", "it divides by zero"),
    (
        "heap-buffer-overflow",
        "it uses memory past the end of what `new`, `malloc` or a vector gave it",
    ),
    ("buffer-overflow", "it uses memory past the end of an array"),
    (
        "buffer-underflow",
        "it uses memory before the start of an array",
    ),
    ("out of bounds for type", "an index is outside its array"),
    (
        "use-after-free",
        "it uses memory that it has already given back",
    ),
    (
        "stack-use-after",
        "it uses a variable of a function or block that has ended",
    ),
    ("double-free", "it gives back the same memory twice"),
    (
        "stack-overflow",
        "it runs out of stack: an array is too large, or a function calls itself without end",
    ),
    (
        "variable length array bound",
        "an array is made before its size is known",
    ),
    (
        "null pointer",
        "it uses an array or a pointer that was never given any memory",
    ),
    ("SEGV on", "it uses memory that is not its own"),
    (
        "signed integer overflow",
        "a number grows too large for its type",
    ),
    (
        "without returning a value",
        "a function ends without a `return`",
    ),
    (
        "NullPointer",
        "it uses an array or an object that was never made with `new`",
    ),
    (
        "InputMismatch",
        "what it reads is no number, and nothing catches that",
    ),
    (
        "invalid literal",
        "what it reads is no whole number, and nothing catches that",
    ),
    (
        "NoSuchElement",
        "there is nothing left to read, and nothing catches that",
    ),
    (
        "FileNotFound",
        "the file is not there, and nothing catches that",
    ),
    (
        "not float",
        "an index is a fraction. `/` always gives one, and `//` gives a whole number",
    ),
    (
        "'float' object cannot be",
        "a count is a fraction. `/` always gives one, and `//` gives a whole number",
    ),
    (
        "'str'",
        "it uses text as a number. What `input` gives is text until it goes through `int`",
    ),
    ("NameError", "it uses a name that has no value"),
    (
        "UnboundLocalError",
        "it uses a variable that this function has not set",
    ),
    (
        "NoneType",
        "it uses `None`, which is what a function without `return` gives",
    ),
];

fn meaning_in(report: &str) -> Option<&'static str> {
    let found = MEANINGS.iter().find(|(sign, _)| report.contains(sign));
    found.map(|&(_, meaning)| meaning)
}

/// `output` is what the copy printed, and `message` the verdict on it.
pub(super) fn from_the_traceback(
    timeline: &RunTimeline,
    output: &str,
    message: &str,
) -> Option<Observation> {
    let project = timeline.project;
    let place = if project.language == Language::Python {
        let frames = regex!(r#"File "([^"]+)", line ([0-9]+)"#).captures_iter(output);
        frames
            .filter_map(|frame| own_line(project, &frame[1], &frame[2]))
            .last()?
    } else {
        let mut frames = regex!(r"at [^ (]+\(([^():]+):([0-9]+)\)").captures_iter(output);
        frames.find_map(|frame| own_line(project, &frame[1], &frame[2]))?
    };
    let text = match meaning_in(message) {
        Some(meaning) => format!("It stops in this line: {meaning}."),
        None => "It stops in this line.".into(),
    };
    let mut values = Vec::new();
    for moment in timeline.moments().rev() {
        if timeline.line_of(moment) != place {
            break;
        }
        if timeline.is_known_variable(moment) {
            values.push(moment);
        }
    }
    let mut observation =
        Observation::new(FindingKind::Crash, text, SourceMark::whole_line(&place, ""));
    for &moment in values.iter().take(2) {
        observation = observation.with([timeline.mark(moment)]);
        observation = observation.with(
            timeline.events[moment]
                .inputs
                .iter()
                .map(|&set| timeline.mark(set)),
        );
    }
    Some(observation)
}

pub(super) fn from_the_sanitizers(program: &Runnable, case: Case) -> Option<Observation> {
    let extras = Extras {
        options: SANITIZERS.map(Into::into).into(),
        files: Vec::new(),
    };
    let copy_run = program.run_copy(program.project, &extras, case).ok()?;
    let output = &copy_run.response.text;
    let heading = regex!(r"[^ \n]*: runtime error: .*|ERROR: AddressSanitizer.*").find(output)?;
    let meaning = meaning_in(heading.as_str())?;
    let mut places = regex!(r"([^ \n:]+):([0-9]+)").captures_iter(&output[heading.start()..]);
    let place = places.find_map(|found| own_line(program.project, &found[1], &found[2]))?;
    let text = format!("With the compiler's checks turned on, it stops in this line: {meaning}.");
    Some(Observation::new(
        FindingKind::Crash,
        text,
        SourceMark::whole_line(&place, ""),
    ))
}

/// `None` for a line of a library.
pub(super) fn own_line(project: &Project, path: &str, line: &str) -> Option<SourceLine> {
    let path = path.replace('\\', "/");
    for file in &project.files {
        let mut names = vec![file.name.clone()];
        if project.language == Language::Java {
            names.extend(
                JavaNames::of(&file.text)
                    .public_class
                    .map(|class| class + ".java"),
            );
        }
        // A report may leave out the folder, and a name with a space in it is cut there.
        let is_meant = |name: &String| {
            *name == path
                || name.ends_with(&format!("/{path}"))
                || name.ends_with(&format!(" {path}"))
        };
        if names.iter().any(is_meant) {
            return Some(SourceLine {
                file: file.name.clone(),
                line: line.parse().ok()?,
            });
        }
    }
    None
}

/// The last index in the line of a crash that is no row or column of a square of order `n`.
pub(super) fn odd_index(timeline: &RunTimeline, place: &SourceLine, n: usize) -> Option<Moment> {
    let mut in_that_line = timeline
        .moments()
        .rev()
        .take_while(|&moment| timeline.line_of(moment) == *place);
    in_that_line.find(|&moment| {
        let is_odd = match timeline.events[moment].value {
            LoggedValue::Whole(index) => !(0..n as i64).contains(&index),
            LoggedValue::Fraction(_) => true,
            LoggedValue::Truth(_) | LoggedValue::Unknown => false,
        };
        is_odd && matches!(timeline.probe(moment).kind, ProbeKind::Index { .. })
    })
}
