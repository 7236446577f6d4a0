//! Brackets across lines: they join a row that a printer wrapped, and they end a matrix.

use itertools::Itertools;

use crate::read::lex::{Part, Piece, Pieces};
use crate::read::limits::{MAX_DEPTH, MAX_NUMBERS, MAX_SIDE};
use crate::read::{Item, Note, Problem, Row};
use crate::square::Numbers;

/// The next piece, or all the lines of a bracket that it leaves open. `depth` counts open brackets.
pub(super) fn next_items(pieces: &mut Pieces, depth: &mut usize) -> Option<Vec<Item>> {
    let (mut lines, mut joined) = (vec![pieces.next()?], None);
    *depth = depth.saturating_add_signed(lines[0].deepens);
    // The end of a matrix parts it from the next as a blank line would. `1)` ends nothing.
    let is_labelled = row_in(&lines[0]).is_some_and(|row| row.label.is_some());
    let mut ends_matrix = lines[0].deepens < 0 && !is_labelled;
    if *depth > MAX_DEPTH {
        return Some(vec![Item::error(Problem::TooDeep.at(lines[0].line))]);
    } else if lines[0].part == Part::First {
        // No more is held than a square has. An HTML cell may take three lines.
        let mut numbers = 0;
        let is_inside = |piece: &Piece| {
            numbers += row_in(piece).map_or(0, Row::width);
            !matches!(piece.part, Part::First | Part::Last | Part::None) && numbers <= MAX_NUMBERS
        };
        lines.extend(pieces.peeking_take_while(is_inside).take(3 * MAX_SIDE));
        if let Some(last) = pieces.next_if(|piece| piece.part == Part::Last) {
            let closes = last.deepens;
            lines.push(last);
            // The lines are one row, or else the bracket went round a whole matrix.
            joined = join(&lines).filter(|_| *depth > 1 || looks_wrapped(&lines));
            ends_matrix = joined.is_none() || closes < -1;
            *depth = depth.saturating_add_signed(closes);
        }
    }
    // Of joined lines, only the words before the bracket are left.
    if joined.is_some() {
        lines.truncate(if row_in(&lines[0]).is_none() { 1 } else { 0 });
    }
    let items = lines
        .into_iter()
        .map(|piece| piece.item)
        .chain(joined.map(Item::Row));
    Some(items.chain(ends_matrix.then(Item::blank)).collect())
}

fn row_in(piece: &Piece) -> Option<&Row> {
    if let Item::Row(row) = &piece.item {
        Some(row)
    } else {
        None
    }
}

/// A printer fills each line but the last, or gives every number a line.
fn looks_wrapped(lines: &[Piece]) -> bool {
    let widths = lines
        .iter()
        .filter_map(row_in)
        .map(Row::width)
        .collect_vec();
    // As many lines as numbers on the first is a matrix whose last row is short.
    let ends_short = widths.last() < widths.first() && widths.first() != Some(&widths.len());
    ends_short || widths.iter().all(|&width| width == 1)
}

/// The lines as one row, if they hold any numbers.
fn join(lines: &[Piece]) -> Option<Row> {
    let mut row = lines.iter().find_map(row_in)?.clone();
    let (mut numbers, mut cell_is_open) = (Vec::new(), false);
    for piece in lines {
        let (more, is_tag) = (row_in(piece), piece.part == Part::CellStart);
        let starts_a_cell = is_tag || more.is_some_and(|it| it.empties.before > 0);
        if cell_is_open && starts_a_cell && !numbers.is_empty() {
            row.empties.inside.push(numbers.len());
        }
        cell_is_open = (cell_is_open || starts_a_cell) && more.is_none();
        if let Some(more) = more {
            row.fault = row.fault.or_else(|| more.fault.clone());
            row.empties
                .inside
                .extend(more.empties.inside.iter().map(|at| at + numbers.len()));
            numbers.extend(more.cells());
        } else if let Part::Word(word) = &piece.part {
            (row.line, row.fault) = (piece.line, Some(Problem::NotANumber(word.clone()).into()));
            numbers.push(0);
        }
    }
    row.notes.add_if(numbers.len() > row.width(), Note::Wrapped);
    row.empties.before = 0;
    Some(Row {
        numbers: Numbers::new(&numbers),
        text: Box::default(),
        ..row
    })
}
