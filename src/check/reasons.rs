//! Why a square does not pass: which lines to blame, and what to compare each with.

use super::Report;
use crate::method::Method;
use crate::square::Line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    WrongSum(Line, Witness),
    DiagonalsDiffer,
    NotNormal,
    WrongOrder(usize),
    WrongMethod(Method),
}

/// What shows that a line's sum is wrong, by having the target sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Witness {
    /// All the other rows, or all the other columns.
    AllOthers,
    MostOthers,
    One(Line),
    /// The formula for a square of 1 to n².
    Formula,
}

pub(super) fn of(report: &Report) -> Vec<Reason> {
    let mut reasons = Vec::new();
    if !report.is_magic() {
        reasons.extend(wrong_parallels(report, Line::Row));
        reasons.extend(wrong_parallels(report, Line::Column));
        reasons.extend(wrong_diagonals(report));
    }
    let required = report.required;
    if required.normal && !report.is_normal() {
        reasons.push(Reason::NotNormal);
    }
    reasons.extend(required.order.filter(|&order| order != report.order()).map(Reason::WrongOrder));
    reasons.extend(
        required.method.filter(|&method| report.method != Some(method)).map(Reason::WrongMethod),
    );
    reasons
}

/// The wrong rows, or the wrong columns.
fn wrong_parallels(report: &Report, line: fn(usize) -> Line) -> impl Iterator<Item = Reason> {
    let lines = (0..report.order()).map(line);
    let (wrong, right): (Vec<Line>, Vec<Line>) = lines.partition(|&line| report.is_wrong(line));
    let witness = match right.len() {
        2.. if wrong.len() == 1 => Witness::AllOthers,
        2.. if right.len() >= wrong.len() => Witness::MostOthers,
        _ if report.is_normal() => Witness::Formula,
        _ => right.first().copied().map_or_else(|| any_witness(report), Witness::One),
    };
    wrong.into_iter().map(move |line| Reason::WrongSum(line, witness))
}

fn wrong_diagonals(report: &Report) -> Vec<Reason> {
    if report.sums.forward != report.sums.backward {
        return vec![Reason::DiagonalsDiffer];
    }
    let wrong = [Line::Forward, Line::Backward].into_iter().filter(|&line| report.is_wrong(line));
    wrong.map(|line| Reason::WrongSum(line, any_witness(report))).collect()
}

/// Only a normal square can have a target that none of its lines has.
fn any_witness(report: &Report) -> Witness {
    Line::all(report.order())
        .find(|&line| !report.is_wrong(line))
        .map_or(Witness::Formula, Witness::One)
}
