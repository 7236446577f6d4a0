//! `examples` names a result for each input. `properties` tries what `generators` writes.

mod examples;
mod generators;
mod properties;

use super::*;
use crate::square::Grid;

/// Each square as "8 1 6/3 5 7/4 9 2", and each error as its line and cause.
fn outcome(input: impl AsRef<[u8]>, order: Option<usize>) -> Vec<String> {
    let show = |result: Result<Reading, ReadError>| match result {
        Ok(reading) => slashed(&reading.square().rows().collect::<Vec<_>>()),
        Err(error) => format!(
            "line {}: {}",
            error.line().unwrap_or(0),
            error.to_string().split(';').next().unwrap()
        ),
    };
    read(input.as_ref(), order).map(show).collect()
}

fn joined(row: &[i64], separator: &str) -> String {
    row.iter()
        .map(i64::to_string)
        .collect::<Vec<_>>()
        .join(separator)
}

fn slashed(rows: &[Vec<i64>]) -> String {
    rows.iter()
        .map(|row| joined(row, " "))
        .collect::<Vec<_>>()
        .join("/")
}
