//! Random squares, damaged and written out in a random mix of layouts.

use proptest::prelude::*;

pub(super) fn random_square() -> impl Strategy<Value = Vec<Vec<i64>>> {
    let number =
        prop_oneof![8 => -999..9999i64, 1 => any::<i32>().prop_map(|k| i64::from(k) << 20)];
    (3..12usize)
        .prop_flat_map(move |n| prop::collection::vec(prop::collection::vec(number.clone(), n), n))
}

/// A square as text. Each choice picks one way of doing one thing.
pub(super) fn decorate(rows: &[Vec<i64>], choices: [usize; 8]) -> String {
    let cells: Vec<Vec<Option<i64>>> = rows
        .iter()
        .map(|row| row.iter().copied().map(Some).collect())
        .collect();
    decorate_cells(&cells, rows.len(), choices).0
}

/// Also returns every number that stands in a cell, with those of an index and of unmarked sums.
pub(super) fn decorate_cells(
    rows: &[Vec<Option<i64>>],
    order: usize,
    choices: [usize; 8],
) -> (String, Vec<i64>) {
    let mut written = Vec::new();
    let pick = |choice: usize, options: &[&'static str]| options[choices[choice] % options.len()];
    let (open, separator, close) = [
        ("", " ", ""),
        ("  ", "\t", "\t"),
        ("", ",", ""),
        ("", ";", ""),
        ("| ", " | ", " |"),
        ("│", "│", "│"),
        ("[", ", ", "]"),
        ("{", ",", "},"),
        ("", " & ", " \\\\"),
    ][choices[0] % 9];
    let is_open = open.trim().is_empty() && close.trim().is_empty();
    let lines = rows.iter().enumerate().map(|(index, row)| {
        let cells = row.iter().map(|k| {
            pick(1, &["#", "#", "#.0", "\x1b[32m#\x1b[0m", "#e0"])
                .replace('#', &k.map_or("#".into(), |k| k.to_string()))
        });
        let mut cells: Vec<String> = cells
            .map(|cell| {
                if cell.contains('#') {
                    String::new()
                } else {
                    cell
                }
            })
            .collect();
        let (mut label, mut tail, sum) = (
            String::new(),
            String::new(),
            row.iter().flatten().sum::<i64>(),
        );
        match choices[2] % 5 {
            0 => cells.insert(0, (index + 1).to_string()),
            1 => cells.insert(0, format!("r{index}")),
            2 => label = format!("Row {index}: "),
            3 if choices[2].is_multiple_of(2) => label = "[INFO] ".into(),
            _ => {}
        }
        match choices[3] % 4 {
            0 => cells.push(sum.to_string()),
            1 if is_open && separator != ";" => tail = format!(" => {}", sum + 1),
            _ => {}
        }
        written.extend(choices[2].is_multiple_of(5).then_some(index as i64 + 1));
        written.extend(
            row.iter()
                .flatten()
                .copied()
                .chain(choices[3].is_multiple_of(4).then_some(sum)),
        );
        format!("{label}{open}{}{close}{tail}\n", cells.join(separator))
    });
    let body = lines
        .collect::<Vec<_>>()
        .join(pick(4, &["", "", "\n", "+---+---+\n"]));
    let above = pick(
        5,
        &[
            "",
            "Carré magique\n\n",
            "Enter n (1 to 99): #\n",
            "#\n",
            "=====\n",
        ],
    );
    let below = pick(6, &["", "\n\n", "The sum is 65\n", "-1\n"]);
    (
        format!("{}{body}{below}", above.replace('#', &order.to_string())),
        written,
    )
}

pub(super) fn encode(text: &str, choice: usize) -> Vec<u8> {
    let text = text.replace('\n', ["\n", "\r\n", "\r"][choice % 3]);
    let utf16 = format!("\u{feff}{text}");
    match choice / 3 % 5 {
        0 => utf16.into(),
        1 => utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => utf16.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        3 if !text.contains('│') => encoding_rs::WINDOWS_1252.encode(&text).0.into(),
        _ => text.into(),
    }
}

/// The rows after one kind of damage, with `None` for an emptied cell. It is never a square again.
pub(super) fn damage(rows: &[Vec<i64>], kind: usize, at: usize) -> Vec<Vec<Option<i64>>> {
    let (n, extra) = (
        rows.len(),
        rows[0].iter().map(|k| Some(k + 1000)).collect::<Vec<_>>(),
    );
    let mut rows: Vec<Vec<Option<i64>>> = rows
        .iter()
        .map(|row| row.iter().copied().map(Some).collect())
        .collect();
    let (row, column) = (at % n, at / n % n);
    match kind % 9 {
        0 => drop(rows.remove(row)),
        1 => rows.insert(row + column % 2, extra),
        2 => rows.iter_mut().for_each(|row| _ = row.remove(column)),
        3 => rows
            .iter_mut()
            .zip(extra)
            .for_each(|(row, cell)| row.insert(column, cell)),
        4 => _ = rows[row].remove(column),
        5 => rows[row].insert(column, extra[0]),
        6 => rows[row][column] = None,
        7 => rows.iter_mut().for_each(|row| row[column] = None),
        _ => {
            rows.truncate(row + 1);
            rows[row].truncate(if row == 0 {
                column.max(2)
            } else {
                column.max(1)
            });
        }
    }
    rows
}
