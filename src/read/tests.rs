use std::io::{self, Read};

use proptest::prelude::*;

use super::note::Notes;
use super::row::Item;
use super::scan::Rows;
use super::*;
use crate::square::Grid;
use crate::testing::{seeded, siamese};
use crate::{Format, Method, write};

const LO_SHU: &str = "8 1 6/3 5 7/4 9 2";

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
    row.iter().map(i64::to_string).collect::<Vec<_>>().join(separator)
}

fn slashed(rows: &[Vec<i64>]) -> String {
    rows.iter().map(|row| joined(row, " ")).collect::<Vec<_>>().join("/")
}

#[track_caller]
fn assert_reads(cases: &[(&str, &[&str])]) {
    for (input, expected) in cases {
        assert_eq!(outcome(input, None), *expected, "{input:?}");
    }
}

#[test]
fn every_example_in_the_docs_reads_back_with_a_note() {
    let blocks = include_str!("../../docs/layouts.md").split("```text").skip(1);
    let examples: Vec<&str> = blocks.map(|block| block.split("```").next().unwrap()).collect();
    assert!(examples.len() > 12);
    for example in examples {
        assert_eq!(outcome(example, None), [LO_SHU], "{example}");
        assert!(
            !read(example.as_bytes(), None).next().unwrap().unwrap().notes().is_empty(),
            "{example}"
        );
    }
}

#[test]
fn a_bare_grid_has_a_line_and_no_notes() {
    let reading = read(&b"\n\n8 1 6\r\n3,5,7\r4\t9\t2\n\n"[..], None).next().unwrap().unwrap();
    assert_eq!((reading.line(), reading.notes()), (3, vec![]));
    assert_eq!(read(&b"5\n"[..], None).next().unwrap().unwrap().notes(), [""; 0]);
}

#[test]
fn margins_that_are_kept_are_pointed_out() {
    for (input, doubt) in [
        ("0 1 2\n1 2 0\n2 0 1", "count up"),
        ("1 2 3 15\n4 5 6 15\n7 8 9 15\n15 15 15 15", "as sums"),
    ] {
        let reading = read(input.as_bytes(), None).next().unwrap().unwrap();
        assert_eq!(reading.square().order(), input.lines().count());
        assert!(reading.notes()[0].contains(doubt));
    }
}

#[test]
fn other_languages_and_tools() {
    for input in [
        "[[8 1 6] [3 5 7] [4 9 2]]",
        "#2A((8 1 6) (3 5 7) (4 9 2))",
        "{{8, 1, 6}, {3, 5, 7}, {4, 9, 2}}",
        "- : int array array =\n[|[|8; 1; 6|]; [|3; 5; 7|]; [|4; 9; 2|]|]",
        "List(List(8, 1, 6), List(3, 5, 7), List(4, 9, 2))",
        "3×3 Matrix{Int64}:\n 8  1  6\n 3  5  7\n 4  9  2",
        "int a[3][3] = {\n  {8, 1, 6},\n  {3, 5, 7},\n  {4, 9, 2}\n};",
        "[3,3]((8,1,6),(3,5,7),(4,9,2))",
        "[[8, 1, 6],\n [3, 5, 7],\n [4, 9, 2]], shape=[3, 3], strides=[3, 1], const ndim=2",
        "{\"n\": 3, \"rows\": [\n[\n8,\n1,\n6\n],\n[\n3,\n5,\n7\n],\n[\n4,\n9,\n2\n]\n]}",
        "[[np.int64(8), np.int64(1), np.int64(6)], [3, 5, 7], ['4', '9', '2']]",
        "⎡8  1  6⎤\n⎢       ⎥\n⎢3  5  7⎥\n⎢       ⎥\n⎣4  9  2⎦",
        "[8][1][6]\n[3][5][7]\n[4][9][2]",
        "#############\n# 8 # 1 # 6 #\n# 3 # 5 # 7 #\n# 4 # 9 # 2 #\n#############",
        "2026-01-02 12:00:01 INFO 8 1 6\n2026-01-02 12:00:01 INFO 3 5 7\n2026-01-02 12:00:01 INFO 4 9 2",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",8,1,6\n\"2\",3,5,7\n\"3\",4,9,2",
        "   0  1  \\\n0  8  1\n1  3  5\n2  4  9\n\n   2\n0  6\n1  7\n2  2",
        " Columns 1 and 2:\n\n 8 1\n 3 5\n 4 9\n\n Column 3:\n\n 6\n 7\n 2",
        "8.0e+00 1.000 006\n0.3e1 +5 70e-1\n4. 9 2",
        "8,0;1,0;6,0\n3,0;5,0;7,0\n4,0;9,0;2,0",
        "\x1b[1;31m8\x1b[0m\u{a0}1 6\n3 5 7\n4 9 2\x1a",
    ] {
        assert_reads(&[(input, &[LO_SHU])]);
    }
}

#[test]
fn what_programs_print_around_a_square_is_skipped() {
    for input in [
        "Enter size (3, 5, 7): 3\n8 1 6\n3 5 7\n4 9 2\nexit code 0",
        "Enter the order:\n4\nIt must be odd:\n3\n8 1 6\n3 5 7\n4 9 2",
        "Placing 1 at (0, 1)\nPlacing 2 at (2, 2)\n8 1 6\n3 5 7\n4 9 2",
        "8 1 6\n3 5 7\n4 9 2\nRow sums: 15 15 15\nColumn sums:\n15 15 15\n8 + 1 + 6 = 15",
        "Row 1:\n8 1 6\nRow 2:\n3 5 7\nRow 3:\n4 9 2",
        "8 1 6 | 14\n3 5 7 | 14\n4 9 2 | 14\n------\n14 14 14",
        "The magic constant is:\n15\n8 1 6\n3 5 7\n4 9 2\nRows: 15 15 15\nCols: 15 15 15",
        "8 1 6\n3 5 7\n4 9 2\n\n150\n150\n150",
        "Square with sum: [[8, 1, 6], [3, 5, 7], [4, 9, 2]]",
        "|_8_|_1_|_6_|\n|_3_|_5_|_7_|\n|_4_|_9_|_2_|",
        ",8,1,6,,15\n,3,5,7,,15\n,4,9,2,,15",
        "3 x 3\n8 1 6\n3 5 7\n4 9 2\n15",
        "Sizes: 3 5 7 9 11\n8 1 6\n3 5 7\n4 9 2 Done",
    ] {
        assert_reads(&[(input, &[LO_SHU])]);
    }
}

#[test]
fn shapes_that_are_easy_to_misread() {
    assert_reads(&[
        ("7", &["7"]),
        ("Order?\n1\n1\n", &["1"]),
        ("0 0 0\n0 0 0\n0 0 0", &["0 0 0/0 0 0/0 0 0"]),
        ("0 1 2\n1 2 0\n2 0 1", &["0 1 2/1 2 0/2 0 1"]),
        ("1 2 3\n1 2 3\n1 2 3", &["1 2 3/1 2 3/1 2 3"]),
        ("Result: [[1, 2], [3, 4]]", &["1 2/3 4"]),
        ("1  1002  \n1001011  \n3  4  5  ", &["1 100 2/100 101 1/3 4 5"]),
        ("&minus;1&nbsp;2\n3 4", &["-1 2/3 4"]),
        ("r1 1 2\nr2 3 4", &["1 2/3 4"]),
        ("\"1,000\",\"-2,000\"\n3\t4,000", &["1000 -2000/3 4000"]),
        ("100,200\n300,400", &["100 200/300 400"]),
        ("−1 2\n3 -9223372036854775808", &["-1 2/3 -9223372036854775808"]),
        ("-10-11-12\n  1 -2-13\n100200300", &["-10 -11 -12/1 -2 -13/100 200 300"]),
        ("8 1 6\n3 5 7\n4 9 2\n1 2\n3 4", &[LO_SHU, "1 2/3 4"]),
        ("8 1 6 3 5 7 4 9 2\n8 1 6 3 5 7 4 9 2", &[LO_SHU, LO_SHU]),
        ("[[1,1],[1,1]]\n[[2,2],[2,2]]", &["1 1/1 1", "2 2/2 2"]),
    ]);
}

#[test]
fn the_stated_order_decides_between_readings() {
    let lines = "1 1 1 1\n2 2 2 2\n3 3 3 3\n4 4 4 5";
    assert_eq!(outcome(lines, None).len(), 1);
    assert_eq!(outcome(lines, Some(2))[3], "4 4/4 5");
    assert_eq!(outcome("0 1 2 3\n1 8 8 8\n2 8 8 8\n3 8 8 8", Some(3)), ["8 8 8/8 8 8/8 8 8"]);
}

#[test]
fn refusals_name_the_cause_and_the_line() {
    assert_reads(&[
        (" \n", &["line 1: the input is empty"]),
        (
            "Enter the order:\n4\nIt must be odd.",
            &["line 1: no square found: no line is a row of numbers"],
        ),
        ("8 1 6\n3 x 7\n4 9 2", &["line 2: 'x' is not a number"]),
        ("Row 1: 8 1 6\nRow 2: x 5 7\nRow 3: 4 9 2", &["line 2: 'x' is not a number"]),
        ("x 1 6\n3 5 7\n4 9 2", &["line 1: 'x' is not a number"]),
        ("8 1 6\n3 5 7\n4 9 2O", &["line 3: '2O' is not a number"]),
        ("8 1 6\n3 5 7 x\n4 9 2", &["line 2: 'x' is not a number"]),
        ("8 1 6\n3 5 7\nx y 2", &["line 3: 'x' is not a number"]),
        ("8 1 6\n3 5 7\n4 9 2\n1O 2 3", &["line 4: '1O' is not a number"]),
        ("r1: 8 1 6\nr2: 3 5 7\nr3: 4 9 2\nr4: 1 2.5 3", &["line 4: '2.5' is not a whole number"]),
        ("[\n[\n\"n/a\",\n1\n],\n[\n2,\n3\n]\n]", &["line 3: 'n/a' is not a number"]),
        ("8,,1,6\n3,5,,7\n4,9,2,", &["line 1: row 1 has an empty cell"]),
        (
            "Enter n:\n1\nSegmentation fault",
            &["line 1: no square found: no line is a row of numbers"],
        ),
        ("n = 5\n65", &["line 1: no square found: no line is a row of numbers"]),
        ("5\n1", &["line 1: no square found: no line is a row of numbers"]),
        ("Order: 4\n16 3 2 13", &["line 2: this is 1 row of 4 numbers, which is not a square"]),
        ("Square: 8 1 6 3 5 7 4 9", &["line 1: this is 1 row of 8 numbers, which is not a square"]),
        (
            "8 1 6\n3 5 7\n4 9 2\n---\n1 2 3",
            &["line 1: this is 4 rows of 3 numbers, which is not a square"],
        ),
        ("8 1 6\nx y 7\n4 9 2", &["line 2: 'x' is not a number"]),
        ("[[8, 1, 6], [3, None, 7], [4, 9, 2]]", &["line 1: 'None' is not a number"]),
        ("8 1 6\n3 5.01 7\n4 9 2", &["line 2: '5.01' is not a whole number"]),
        ("1 9223372036854775808\n1 1e999999", &["line 1: '9223372036854775808' is too large"]),
        ("500;1.000\n2;3", &["line 1: the point in '1.000' could mark thousands or decimals"]),
        ("[[1 ... 3]\n ...\n [7 ... 9]]", &["line 1: '...' stands for numbers that were left out"]),
        ("8,1,6\n3,,7\n4,9,2", &["line 2: row 2 has an empty cell"]),
        ("8 1 6\n3\n4 9 2", &["line 2: row 2 has 1 number, but the other rows have 3"]),
        ("8 1\n6 3 5 7\n4 9 2", &["line 1: row 1 has 2 numbers, but row 3 has 3"]),
        ("[[8, 1], [6, 3, 5, 7], [4, 9, 2]]", &["line 1: row 1 has 2 numbers, but row 3 has 3"]),
        (
            "4\n8 1 6\n3 5 7\n4 9 2",
            &["line 1: the size is given as 4, but what follows is 3 rows of 3 numbers"],
        ),
        ("1 8 6\n2 5 7", &["line 1: this is 2 rows of 3 numbers, which is not a square"]),
        (
            "8 1 6\n3 5 7\nSums: 11 6 13",
            &["line 1: this is 2 rows of 3 numbers, which is not a square"],
        ),
        ("8\n1\n6\n3\n5\n7\n4\n9\n2", &["line 1: each line holds just one number"]),
        ("PK\x03\x04", &["line 1: this is a spreadsheet workbook or another archive, not text"]),
        ("\u{89}PNG\0\0", &["line 1: this is binary data, not text"]),
        (&"[".repeat(1_000_000), &["line 1: brackets are nested more than 10000 deep"]),
    ]);
}

#[test]
fn a_bad_square_does_not_hide_or_join_the_good_ones() {
    let short = "this is 2 rows of 3 numbers, which is not a square";
    assert_reads(&[
        ("1 1 1\n1 1 1\n\n8 1 6\n3 5 7\n4 9 2", &[&format!("line 1: {short}"), LO_SHU]),
        ("8 1 6\n3 5 7\n4 9 2\n\n1 1 1\n1 1 1", &[LO_SHU, &format!("line 5: {short}")]),
        ("3\n8 1 6 3 5 x 4 9 2\n8 1 6 3 5 7 4 9 2", &["line 2: 'x' is not a number", LO_SHU]),
    ]);
}

#[test]
fn endless_and_oversized_input_is_refused() {
    let first_error =
        |input: Box<dyn Read>| read(input, None).next().unwrap().unwrap_err().to_string();
    assert!(first_error(Box::new(io::repeat(b'1'))).contains("256 MiB"));
    assert!(first_error(Box::new(io::Cursor::new("1 ".repeat(5004)))).contains("order 5001"));
}

#[test]
fn a_line_end_may_fall_between_two_reads() {
    for padding in (1 << 20) - 8..(1 << 20) + 2 {
        let input = format!("{}1 2\r\n3 x\r", " ".repeat(padding));
        assert_eq!(outcome(input, None), ["line 2: 'x' is not a number"]);
    }
}

#[test]
fn everything_that_is_written_reads_back() {
    for format in [Format::Text, Format::Csv, Format::Json, Format::Markdown, Format::Latex] {
        for (method, n) in Method::ALL.into_iter().zip([1, 3, 5, 9, 11, 33, 101, 521]) {
            let (square, mut text) = (siamese(method, n), Vec::new());
            write(&mut text, square, format).unwrap();
            assert_eq!(
                outcome(text, None),
                [slashed(&square.rows().collect::<Vec<_>>())],
                "{format:?} {n}"
            );
        }
    }
}

fn random_square() -> impl Strategy<Value = Vec<Vec<i64>>> {
    let number =
        prop_oneof![8 => -999..9999i64, 1 => any::<i32>().prop_map(|k| i64::from(k) << 20)];
    (3..12usize)
        .prop_flat_map(move |n| prop::collection::vec(prop::collection::vec(number.clone(), n), n))
}

/// A square as text. Each choice picks one way of doing one thing.
fn decorate(rows: &[Vec<i64>], choices: [usize; 8]) -> String {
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
            pick(1, &["#", "#", "#.0", "\x1b[32m#\x1b[0m", "#e0"]).replace('#', &k.to_string())
        });
        let mut cells: Vec<String> = cells.collect();
        let (mut label, mut tail, sum) = (String::new(), String::new(), row.iter().sum::<i64>());
        match choices[2] % 5 {
            0 => cells.insert(0, (index + 1).to_string()),
            1 => cells.insert(0, format!("r{index}")),
            2 => label = format!("Row {index}: "),
            _ => {}
        }
        match choices[3] % 4 {
            0 => cells.push(sum.to_string()),
            1 if is_open && separator != ";" => tail = format!(" => {}", sum + 1),
            _ => {}
        }
        format!("{label}{open}{}{close}{tail}\n", cells.join(separator))
    });
    let body = lines.collect::<Vec<_>>().join(pick(4, &["", "", "\n", "+---+---+\n"]));
    let above = pick(5, &["", "Carré magique\n\n", "Enter n (1 to 99): #\n", "#\n", "=====\n"]);
    let below = pick(6, &["", "\n\n", "The sum is 65\n", "-1\n"]);
    format!("{}{body}{below}", above.replace('#', &rows.len().to_string()))
}

fn encode(text: &str, choice: usize) -> Vec<u8> {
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

const PIECES: [&str; 36] = [
    "0",
    "1",
    "2",
    "3",
    "17",
    "-4",
    "99999999999999999999",
    "1 2 3",
    " ",
    " ",
    "\n",
    "\n",
    "\n\n",
    "\r",
    "\t",
    ",",
    ";",
    "[",
    "]",
    "(",
    ")",
    "|",
    "---",
    ".",
    "e",
    "x",
    ":",
    "=",
    "\\\\",
    "\"",
    "sum",
    "Column 2",
    "[,2]",
    "n = 1",
    "−",
    "\u{a0}",
];

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_decorated_square_reads_back_exactly(rows in random_square(), choices: [usize; 8]) {
        let text = decorate(&rows, choices);
        prop_assert_eq!(outcome(encode(&text, choices[7]), None), [slashed(&rows)], "{}", text);
    }

    #[test]
    fn a_decorated_square_with_a_cell_missing_is_refused(mut rows in random_square(), choices: [usize; 8], at: usize) {
        let n = rows.len();
        rows[at % n].remove(at / n % n);
        let text = decorate(&rows, choices);
        prop_assert!(read(text.as_bytes(), None).any(|result| result.is_err()), "{}", text);
    }

    #[test]
    fn no_bytes_cause_a_panic_or_an_unsafe_message(
        bytes in prop_oneof![
            prop::collection::vec(any::<u8>(), 0..80),
            prop::collection::vec(prop::sample::select(&PIECES[..]), 0..60).prop_map(|pieces| pieces.concat().into_bytes()),
        ],
        order in prop::option::of(1..5usize),
    ) {
        let results = outcome(bytes, order);
        prop_assert!(!results.is_empty() && !results.concat().contains(crate::text::is_unprintable));
    }

    #[test]
    fn the_fast_path_agrees_with_the_slow_one(line in r"(([0-9]{3} ){0,6}|[-+]?[0-9]{1,20}[ ,\t]{1,2}|[0-9]{7,9}[ ,]|[-.x/:é]){1,6}[0-9]{0,3}") {
        if let Some(fast) = plain::rows(&[line.as_bytes()]).remove(0) {
            let mut slow = Rows::default();
            slow.scan(line.as_bytes(), Notes::default()).unwrap();
            prop_assert_eq!(slow.out.ready, [Item::of(fast)]);
        } else {
            let is_plain = line.split([' ', ',']).all(|word| word.is_empty() || word.parse::<i64>().is_ok());
            prop_assert!(!is_plain || line.trim().is_empty());
        }
    }
}
