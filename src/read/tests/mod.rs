//! The reader's tests. Most name the result for an input; `properties` tries what `generators` writes.

mod broken_squares;
mod combinations;
mod generators;
mod layouts;
mod limits;
mod notes;
mod properties;
mod rare_rules;
mod refusals;
mod surroundings;

use itertools::Itertools;

use super::{Reading, read};
use crate::square::Grid;

const LO_SHU: &str = "8 1 6/3 5 7/4 9 2";

/// Each square as "8 1 6/3 5 7/4 9 2", and each error as its line and cause.
fn outcome(input: impl AsRef<[u8]>, order: Option<usize>) -> Vec<String> {
    let mut results = Vec::new();
    for result in read(input.as_ref(), order) {
        match result {
            Ok(reading) => results.push(slashed(&reading.square().rows().collect_vec())),
            Err(error) => {
                let line = error.line().unwrap_or(0);
                let message = error.to_string();
                let (cause, _advice) = message.split_once(';').unwrap();
                results.push(format!("line {line}: {cause}"));
            }
        }
    }
    results
}

fn first_reading(input: impl AsRef<[u8]>) -> Reading {
    read(input.as_ref(), None).next().unwrap().unwrap()
}

fn first_message(input: impl AsRef<[u8]>) -> String {
    let first = read(input.as_ref(), None).next().unwrap();
    first.unwrap_err().to_string()
}

/// Each case is an input and its whole outcome.
#[track_caller]
fn assert_reads(cases: &[(&str, &[&str])]) {
    for (input, expected) in cases {
        assert_eq!(outcome(input, None), *expected, "{input:?}");
    }
}

#[track_caller]
fn assert_lo_shu(input: &str) {
    assert_reads(&[(input, &[LO_SHU])]);
}

/// The input must not pass: at least one of its results is an error.
#[track_caller]
fn assert_has_an_error(input: &str) {
    let has_an_error = read(input.as_bytes(), None).any(|result| result.is_err());
    assert!(has_an_error, "{input:?} gave {:?}", outcome(input, None));
}

fn joined(row: &[i64], separator: &str) -> String {
    row.iter().join(separator)
}

fn slashed(rows: &[Vec<i64>]) -> String {
    rows.iter().map(|row| joined(row, " ")).join("/")
}
