//! Random squares, damaged and written out in a random mix of layouts.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

/// Rows in which a cell may be empty.
pub(super) type TestSheet = Vec<Vec<Option<i64>>>;

pub(super) fn random_square() -> impl Strategy<Value = Vec<Vec<i64>>> {
    (3..12_usize, vec(any::<i32>(), 11 * 11)).prop_map(|(n, dice)| {
        let numbers: Vec<i64> = dice.into_iter().map(number_from).collect();
        numbers.chunks(n).take(n).map(<[i64]>::to_vec).collect()
    })
}

/// Mostly a number from -999 to 9998, and one time in nine a huge one.
fn number_from(die: i32) -> i64 {
    let die = i64::from(die);
    if die % 9 == 0 {
        die << 20
    } else {
        die.rem_euclid(10_998) - 999
    }
}

pub(super) fn sheet_of(rows: &[Vec<i64>]) -> TestSheet {
    let mut sheet = TestSheet::new();
    for row in rows {
        sheet.push(row.iter().copied().map(Some).collect());
    }
    sheet
}

/// One way of writing a square. In each pattern, `#` stands for a number.
#[derive(Clone, Debug)]
pub(super) struct WritingStyle {
    /// What opens a row, parts its cells and closes it.
    punctuation: [&'static str; 3],
    cell: &'static str,
    start: RowStart,
    end: RowFinish,
    between_rows: &'static str,
    above: &'static str,
    below: &'static str,
}

#[derive(Clone, Copy, Debug)]
enum RowStart {
    Nothing,
    Index,
    NamedCell,
    Label(&'static str),
}

#[derive(Clone, Copy, Debug)]
enum RowFinish {
    Nothing,
    TrueSum,
    MarkedWrongSum,
}

pub(super) fn random_style() -> impl Strategy<Value = WritingStyle> {
    let punctuation = select(vec![
        ["", " ", ""],
        ["  ", "\t", "\t"],
        ["", ",", ""],
        ["", ";", ""],
        ["| ", " | ", " |"],
        ["│", "│", "│"],
        ["[", ", ", "]"],
        ["{", ",", "},"],
        ["", " & ", " \\\\"],
    ]);
    let cell = select(vec!["#", "#", "#.0", "\x1b[32m#\x1b[0m", "#e0"]);
    let start = select(vec![
        RowStart::Nothing,
        RowStart::Nothing,
        RowStart::Index,
        RowStart::NamedCell,
        RowStart::Label("Row #: "),
        RowStart::Label("[INFO] "),
    ]);
    let end = select(vec![
        RowFinish::Nothing,
        RowFinish::Nothing,
        RowFinish::TrueSum,
        RowFinish::MarkedWrongSum,
    ]);
    let between_rows = select(vec!["", "", "\n", "+---+---+\n"]);
    let above = select(vec![
        "",
        "Carré magique\n\n",
        "Enter n (1 to 99): #\n",
        "#\n",
        "=====\n",
    ]);
    let below = select(vec!["", "\n\n", "The sum is 65\n", "-1\n"]);
    (punctuation, cell, start, end, between_rows, above, below).prop_map(
        |(punctuation, cell, start, end, between_rows, above, below)| WritingStyle {
            punctuation,
            cell,
            start,
            end,
            between_rows,
            above,
            below,
        },
    )
}

impl WritingStyle {
    /// The sheet as text, under a heading that may state `order`.
    pub(super) fn write(&self, sheet: &TestSheet, order: usize) -> String {
        let mut lines = Vec::new();
        for (place, row) in sheet.iter().enumerate() {
            lines.push(self.line(place, row));
        }
        let above = fill(self.above, order);
        format!("{above}{}{}", lines.join(self.between_rows), self.below)
    }

    /// Every number that stands in a cell, with those of an index and of unmarked sums.
    pub(super) fn numbers_written(&self, sheet: &TestSheet) -> Vec<i64> {
        let mut numbers = Vec::new();
        for (place, row) in sheet.iter().enumerate() {
            if let RowStart::Index = self.start {
                numbers.push(place as i64 + 1);
            }
            numbers.extend(row.iter().flatten());
            if let RowFinish::TrueSum = self.end {
                numbers.push(row.iter().flatten().sum());
            }
        }
        numbers
    }

    fn line(&self, place: usize, row: &[Option<i64>]) -> String {
        let [open, separator, close] = self.punctuation;
        let mut label = String::new();
        let mut cells = Vec::new();
        match self.start {
            RowStart::Nothing => {}
            RowStart::Index => cells.push((place + 1).to_string()),
            RowStart::NamedCell => cells.push(format!("r{place}")),
            RowStart::Label(pattern) => label = fill(pattern, place),
        }
        for cell in row {
            match cell {
                Some(number) => cells.push(fill(self.cell, number)),
                None => cells.push(String::new()),
            }
        }
        let sum: i64 = row.iter().flatten().sum();
        let has_room_for_a_tail = close.trim().is_empty() && separator != ";";
        let mut tail = String::new();
        match self.end {
            RowFinish::TrueSum => cells.push(sum.to_string()),
            RowFinish::MarkedWrongSum if has_room_for_a_tail => tail = format!(" => {}", sum + 1),
            _ => {}
        }
        format!("{label}{open}{}{close}{tail}\n", cells.join(separator))
    }
}

fn fill(pattern: &str, number: impl ToString) -> String {
    pattern.replace('#', &number.to_string())
}

/// The text in each encoding that can hold it.
pub(super) fn in_each_encoding(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    let mut files = vec![
        text.as_bytes().to_vec(),
        marked.as_bytes().to_vec(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let (bytes, _, has_lost_characters) = encoding_rs::WINDOWS_1252.encode(text);
    if !has_lost_characters {
        files.push(bytes.to_vec());
    }
    files
}

#[derive(Clone, Copy, Debug)]
pub(super) enum SheetDamage {
    LostRow,
    ExtraRow,
    LostColumn,
    ExtraColumn,
    LostCell,
    ExtraCell,
    EmptyCell,
    EmptyColumn,
    BreaksOff,
}

impl SheetDamage {
    pub(super) const ALL: &[Self] = &[
        Self::LostRow,
        Self::ExtraRow,
        Self::LostColumn,
        Self::ExtraColumn,
        Self::LostCell,
        Self::ExtraCell,
        Self::EmptyCell,
        Self::EmptyColumn,
        Self::BreaksOff,
    ];

    /// The rows after this damage, at the cell that `place` picks. They are never a square again.
    pub(super) fn done_to(self, rows: &[Vec<i64>], place: usize) -> TestSheet {
        let n = rows.len();
        let row = place % n;
        let column = place / n % n;
        let extra: Vec<_> = rows[0].iter().map(|number| Some(number + 1000)).collect();
        let mut sheet = sheet_of(rows);
        match self {
            Self::LostRow => {
                sheet.remove(row);
            }
            Self::ExtraRow => sheet.insert(row + column % 2, extra),
            Self::LostColumn => {
                for row in &mut sheet {
                    row.remove(column);
                }
            }
            Self::ExtraColumn => {
                for (row, cell) in sheet.iter_mut().zip(extra) {
                    row.insert(column, cell);
                }
            }
            Self::LostCell => {
                sheet[row].remove(column);
            }
            Self::ExtraCell => sheet[row].insert(column, extra[0]),
            Self::EmptyCell => sheet[row][column] = None,
            Self::EmptyColumn => {
                for row in &mut sheet {
                    row[column] = None;
                }
            }
            Self::BreaksOff => {
                // A single number would be no sign of a square at all.
                let fewest_cells = if row == 0 { 2 } else { 1 };
                sheet.truncate(row + 1);
                sheet[row].truncate(column.max(fewest_cells));
            }
        }
        sheet
    }
}
