//! Inputs, each with the squares or the error that it must give.

use std::io::{self, Read};

use super::*;
use crate::method::Orientation;
use crate::support::testing::siamese;
use crate::{Format, write};

const LO_SHU: &str = "8 1 6/3 5 7/4 9 2";

#[track_caller]
fn assert_reads(cases: &[(&str, &[&str])]) {
    for (input, expected) in cases {
        assert_eq!(outcome(input, None), *expected, "{input:?}");
    }
}

#[test]
fn every_example_in_the_docs_reads_back_with_a_note() {
    let blocks = include_str!("../../../docs/layouts.md")
        .split("```text")
        .skip(1);
    let examples: Vec<&str> = blocks
        .map(|block| block.split("```").next().unwrap())
        .collect();
    assert!(examples.len() > 12);
    for example in examples {
        assert_eq!(outcome(example, None), [LO_SHU], "{example}");
        assert!(
            !read(example.as_bytes(), None)
                .next()
                .unwrap()
                .unwrap()
                .notes()
                .is_empty(),
            "{example}"
        );
    }
}

#[test]
fn a_bare_grid_has_a_line_and_no_notes() {
    let reading = read(&b"\n\n8 1 6\r\n3,5,7\r4\t9\t2\n\n"[..], None)
        .next()
        .unwrap()
        .unwrap();
    assert_eq!((reading.line(), reading.notes()), (3, vec![]));
    assert_eq!(
        read(&b"5\n"[..], None).next().unwrap().unwrap().notes(),
        [""; 0]
    );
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
        (
            "1  1002  \n1001011  \n3  4  5  ",
            &["1 100 2/100 101 1/3 4 5"],
        ),
        ("&minus;1&nbsp;2\n3 4", &["-1 2/3 4"]),
        ("r1 1 2\nr2 3 4", &["1 2/3 4"]),
        ("\"1,000\",\"-2,000\"\n3\t4,000", &["1000 -2000/3 4000"]),
        ("100,200\n300,400", &["100 200/300 400"]),
        (
            "−1 2\n3 -9223372036854775808",
            &["-1 2/3 -9223372036854775808"],
        ),
        (
            "-10-11-12\n  1 -2-13\n100200300",
            &["-10 -11 -12/1 -2 -13/100 200 300"],
        ),
        ("8 1 6\n3 5 7\n4 9 2\n1 2\n3 4", &[LO_SHU, "1 2/3 4"]),
        ("8 1 6 3 5 7 4 9 2\n8 1 6 3 5 7 4 9 2", &[LO_SHU, LO_SHU]),
        ("[[1,1],[1,1]]\n[[2,2],[2,2]]", &["1 1/1 1", "2 2/2 2"]),
    ]);
}

#[test]
fn more_that_programs_print_is_read() {
    for input in [
        "8 + 1 + 6 = 15\n3 + 5 + 7 = 15\n4 + 9 + 2 = 15\n8 + 3 + 4 = 15\n1 + 5 + 9 = 15\n6 + 7 + 2 = 15",
        "8 1 6  Row 1 sum = 15\n3 5 7  Row 2 sum = 15\n4 9 2  Row 3 sum = 15",
        "Type n to see its sum: 8 1 6\n3 5 7\n4 9 2",
        "Give n from 1 to 9 here 8 1 6\n3 5 7\n4 9 2",
        "Size? 816\n357\n492",
        "Date: 2031 3 14\n8 1 6\n3 5 7\n4 9 2",
        "Orders: 3 5 7\n8 1 6\n3 5 7\n4 9 2",
        "8 1 6\n3 5 7\n4 9 2\n15 15 15\n15 15 15\n15 15",
        "8 1 6\n3 5 7\n4 9 2\n\n0 15 15\n1 15 15\n2 15 15\n\n15\n15",
        "8 1 6\n3 5 7\n4 9 2\nDiagonal 1: 8 5 2\nDiagonal 2: 6 5 4",
        "８ １ ６\n３　５　７\n４，９，２",
        "<tr><td><p><u>8</u></p><td>&#49;<td>6<br></td></tr><tr><td>3<td>5<td>7</tr><tr><td>4<td>9<td>2</tr>",
    ] {
        assert_reads(&[(input, &[LO_SHU])]);
    }
    assert_eq!(
        outcome(
            b"\xc9\xcd\xbb\n\xba8\xb31\xb36\xba\n\xba3\xb35\xb37\xba\n\xba4\xb39\xb32\xba",
            None
        ),
        [LO_SHU]
    );
    let utf16: Vec<u8> = "魔方陣\n8 1 6\n3 5 7\n4 9 2"
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect();
    assert_eq!(outcome(utf16, None), [LO_SHU]);
    assert_eq!(outcome("n = 5\nResult:\n1", Some(1)), ["1"]);
    assert_reads(&[("&ndash;1&nbsp;&#x2212;2\n3 4", &["-1 -2/3 4"])]);
}

#[test]
fn a_sorted_list_beside_a_square_is_no_square() {
    assert_reads(&[
        (
            "Numbers used: 1 2 3 4 5 6 7 8 9\n8 1 6\n3 5 7\n4 9 2\n",
            &[LO_SHU],
        ),
        ("8 1 6\n3 5 7\n4 9 2\nSorted 1 2 3 4 5 6 7 8 9\n", &[LO_SHU]),
        ("Square: 1 2 3 4 5 6 7 8 9\n", &["1 2 3/4 5 6/7 8 9"]),
    ]);
}

#[test]
fn nothing_that_looks_like_a_row_is_dropped() {
    let long = "7,".repeat(5000);
    for input in [
        "Enter n: 8 1\n3 5\n4 9",
        "Enter n: 0 0 0\n8 1 6\n3 5 7\n4 9 2",
        "8 1 6\n3 5 7\n4 9 2\nRow 4: 1 1 1",
        "0 4 0\n0 0 0\n1 5 1\n5 0 0",
        "0 0 3\n\n0 0 0\n\n1 1 4\n\n5 0 0",
        "n? 8 1 6\n3 5 7\n4 9 2\nn? 17 24 1",
        "log: 8 1 6\nlog: 3 5 7\nlog: 4 9 2\n\nlog: 8 1 6\nlog: 3 5 7",
        "8 1 6\n3 5 7\n4 9 2\n\n- 1 -\n3 - -\n- - 2",
        "8 1 6\n3 5 7\n4 9 2\nn = 5\nHere it is:\n1",
        "8 1 6 -> 6 1 8\n3 5 7 -> 7 5 3\n4 9 2 -> 2 9 4",
        "8\t\t1\t6\n3\t5\t\t7\n4\t9\t2",
        "8 & & 1 & 6 \\\\ 3 & 5 & & 7 \\\\ 4 & 9 & 2 &",
        "<table>\n<tr>\n<td>1</td>\n<td></td>\n<td>2</td>\n</tr>\n<tr>\n<td>3</td>\n<td>4</td>\n</tr>\n</table>",
        "8,1,6,\n,3,5,7\n4,9,2,",
        "8 1 6\n3 5 7\n4 9 2\n\n[, 1, 6]\n[, 5, 7]\n[, 9, 2]",
        "16 2 3 13\n6\nThe sum is 65\n\n8 1 6\n3 5 7\n4 9 2",
        "8 1 6\n3 5 7\n4 9 2\nNext\n[INFO] 17 24 1 8 15",
        "8 1 | 9\n3 5 7 | 15\n4 9 2 | 15",
        "&shy;8 1 6\n3 5 7\n4 9 2",
        "size 5\nHere it is:\n1",
    ] {
        assert!(
            read(input.as_bytes(), None).any(|result| result.is_err()),
            "{input:?}"
        );
    }
    assert_reads(&[(
        &format!("{long}\n{long},7"),
        &["line 2: row 2 has an empty cell"],
    )]);
}

#[test]
fn notes_name_the_lines_that_were_left_out_and_another_order() {
    let text = "Lab 4\nn = 5\n\n8 1 6\n3 5 7\n4 9 2\nThat is all\nTook 3 ms";
    let notes = read(text.as_bytes(), None)
        .next()
        .unwrap()
        .unwrap()
        .all_notes();
    assert_eq!(
        notes[1..],
        [
            "left out the numbers on lines 1 to 2 and 8",
            "line 2 states order 5, but the square has order 3"
        ]
    );
}

#[test]
fn a_crash_and_source_code_are_named() {
    let message = |text: &str| {
        read(text.as_bytes(), None)
            .next()
            .unwrap()
            .unwrap_err()
            .to_string()
    };
    let traceback = "Traceback (most recent call last):\n  File \"a.py\", line 2\n    print(a[9])\nIndexError: too far";
    assert!(message(traceback).contains("the program crashed: IndexError: too far;"));
    assert!(
        message("def f(n):\n    m = [1, 2, 3]\n    0, 1, 2\n    print(m)").contains("source code")
    );
    assert!(message("Error: it must be odd").contains("no line is a row"));
}

#[test]
fn the_stated_order_decides_between_readings() {
    let lines = "1 1 1 1\n2 2 2 2\n3 3 3 3\n4 4 4 5";
    assert_eq!(outcome(lines, None).len(), 1);
    assert_eq!(outcome(lines, Some(2))[3], "4 4/4 5");
    assert_eq!(
        outcome("0 1 2 3\n1 8 8 8\n2 8 8 8\n3 8 8 8", Some(3)),
        ["8 8 8/8 8 8/8 8 8"]
    );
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
        (
            "Row 1: 8 1 6\nRow 2: x 5 7\nRow 3: 4 9 2",
            &["line 2: 'x' is not a number"],
        ),
        ("x 1 6\n3 5 7\n4 9 2", &["line 1: 'x' is not a number"]),
        ("8 1 6\n3 5 7\n4 9 2O", &["line 3: '2O' is not a number"]),
        ("8 1 6\n3 5 7 x\n4 9 2", &["line 2: 'x' is not a number"]),
        ("8 1 6\n3 5 7\nx y 2", &["line 3: 'x' is not a number"]),
        (
            "8 1 6\n3 5 7\n4 9 2\n1O 2 3",
            &["line 4: '1O' is not a number"],
        ),
        (
            "r1: 8 1 6\nr2: 3 5 7\nr3: 4 9 2\nr4: 1 2.5 3",
            &["line 4: '2.5' is not a whole number"],
        ),
        (
            "[\n[\n\"n/a\",\n1\n],\n[\n2,\n3\n]\n]",
            &["line 3: 'n/a' is not a number"],
        ),
        (
            "8,,1,6\n3,5,,7\n4,9,2,",
            &["line 1: row 1 has an empty cell"],
        ),
        (
            "Enter n:\n1\nSegmentation fault",
            &["line 1: no square found, because the program crashed: Segmentation fault"],
        ),
        (
            "n = 5\n65",
            &["line 1: no square found: no line is a row of numbers"],
        ),
        (
            "5\n1",
            &["line 1: no square found: no line is a row of numbers"],
        ),
        (
            "Order: 4\n16 3 2 13",
            &["line 2: this is 1 row of 4 numbers, which is not a square"],
        ),
        (
            "Square: 8 1 6 3 5 7 4 9",
            &["line 1: this is 1 row of 8 numbers, which is not a square"],
        ),
        (
            "8 1 6\n3 5 7\n4 9 2\n---\n1 2 3",
            &["line 1: this is 4 rows of 3 numbers, which is not a square"],
        ),
        ("8 1 6\nx y 7\n4 9 2", &["line 2: 'x' is not a number"]),
        (
            "[[8, 1, 6], [3, None, 7], [4, 9, 2]]",
            &["line 1: 'None' is not a number"],
        ),
        (
            "8 1 6\n3 5.01 7\n4 9 2",
            &["line 2: '5.01' is not a whole number"],
        ),
        (
            "1 9223372036854775808\n1 1e999999",
            &["line 1: '9223372036854775808' is too large"],
        ),
        (
            "500;1.000\n2;3",
            &["line 1: the point in '1.000' could mark thousands or decimals"],
        ),
        (
            "[[1 ... 3]\n ...\n [7 ... 9]]",
            &["line 1: '...' stands for numbers that were left out"],
        ),
        ("8,1,6\n3,,7\n4,9,2", &["line 2: row 2 has an empty cell"]),
        (
            "8 1 6\n3\n4 9 2",
            &["line 2: row 2 has 1 number, but the other rows have 3"],
        ),
        (
            "8 1\n6 3 5 7\n4 9 2",
            &["line 1: row 1 has 2 numbers, but row 3 has 3"],
        ),
        (
            "[[8, 1], [6, 3, 5, 7], [4, 9, 2]]",
            &["line 1: row 1 has 2 numbers, but row 3 has 3"],
        ),
        (
            "4\n8 1 6\n3 5 7\n4 9 2",
            &["line 1: the size is given as 4, but what follows is 3 rows of 3 numbers"],
        ),
        (
            "1 8 6\n2 5 7",
            &["line 1: this is 2 rows of 3 numbers, which is not a square"],
        ),
        (
            "8 1 6\n3 5 7\nSums: 11 6 13",
            &["line 1: this is 2 rows of 3 numbers, which is not a square"],
        ),
        (
            "8\n1\n6\n3\n5\n7\n4\n9\n2",
            &["line 1: each line holds just one number"],
        ),
        (
            "PK\x03\x04",
            &["line 1: this is a spreadsheet workbook or another archive, not text"],
        ),
        ("\u{89}PNG\0\0", &["line 1: this is binary data, not text"]),
        (
            &"[".repeat(1_000_000),
            &["line 1: brackets are nested more than 10000 deep"],
        ),
    ]);
}

#[test]
fn a_bad_square_does_not_hide_or_join_the_good_ones() {
    let short = "this is 2 rows of 3 numbers, which is not a square";
    assert_reads(&[
        (
            "1 1 1\n1 1 1\n\n8 1 6\n3 5 7\n4 9 2",
            &[&format!("line 1: {short}"), LO_SHU],
        ),
        (
            "8 1 6\n3 5 7\n4 9 2\n\n1 1 1\n1 1 1",
            &[LO_SHU, &format!("line 5: {short}")],
        ),
        (
            "3\n8 1 6 3 5 x 4 9 2\n8 1 6 3 5 7 4 9 2",
            &["line 2: 'x' is not a number", LO_SHU],
        ),
    ]);
}

#[test]
fn endless_and_oversized_input_is_refused() {
    let first_error =
        |input: Box<dyn Read>| read(input, None).next().unwrap().unwrap_err().to_string();
    assert!(first_error(Box::new(io::repeat(b'1'))).contains("256 MiB"));
    let error = |text: Vec<u8>| first_error(Box::new(io::Cursor::new(text)));
    assert!(error("1 ".repeat(5004).into()).contains("order 5001"));
    assert!(error("a ".repeat(2_000_002).into()).contains("2000000 words"));
    assert!(error(vec![0xe9; 1 << 21]).contains("not UTF-8"));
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
    for format in [
        Format::Text,
        Format::Csv,
        Format::Json,
        Format::Markdown,
        Format::Latex,
    ] {
        for (method, n) in Orientation::ALL
            .into_iter()
            .zip([1, 3, 5, 9, 11, 33, 101, 521])
        {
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

#[test]
fn a_line_is_a_whole_square_unless_a_row_breaks_off_below_it() {
    const FLAT: &str = "0 1 0/3 0 0/0 0 2";
    let short = "row 2 has 1 number, but row 1 has 4";
    assert_reads(&[
        ("0 1 0 3 0 0 0 0 2\n15", &[FLAT]),
        ("0 1 0 3 0 0 0 0 2\n-1", &[FLAT]),
        ("Cells: 0 1 0 3 0 0 0 0 2\nRow 1: 1\nRow 2: 3", &[FLAT]),
        (
            "Cells: 0 1 0 3 0 0 0 0 2\n\n3\nOrder 3 is:\n8 1 6\n3 5 7\n4 9 2",
            &[FLAT, LO_SHU],
        ),
        ("16 2 3 13\n7\n-1", &[&format!("line 2: {short}")]),
        ("[INFO] 16 2 3 13\n[INFO] 7", &[&format!("line 2: {short}")]),
        (
            "Row 1: 16 2 3 13",
            &["line 1: this is 1 row of 4 numbers, which is not a square"],
        ),
    ]);
}

#[test]
fn a_first_row_is_not_joined_to_the_square_after_the_next_words() {
    for gap in ["\n", "\n\n"] {
        let text = format!(
            "Row 1: 5 6 7 8\nAgain\n{}",
            ["8 1 6 15", "3 5 7 15", "4 9 2 15"].join(gap)
        );
        assert_eq!(outcome(text, None)[1..], [LO_SHU]);
    }
}

#[test]
fn fields_may_run_together_after_a_prompt_and_between_blank_lines() {
    let square = "16 8 4 7/12 15 11 1/3 13 2 6/14 10 5 9";
    assert_reads(&[
        (
            "16 8 4 7\n\n121511 1\n\n 313 2 6\n\n1410 5 9\n34",
            &[square],
        ),
        ("n> 16 8 4 7\n121511 1\n 313 2 6\n1410 5 9", &[square]),
        (
            "4\n-----\n16 8 4 7\n121511 1\n 313 2 6\n1410 5 9",
            &[square],
        ),
    ]);
}

#[test]
fn a_table_or_a_list_may_give_each_cell_its_own_lines() {
    let table = |cells: [&str; 2]| {
        let row = |cells: [&str; 2]| {
            format!(
                "<tr>\n<td>\n{}\n</td>\n</tr>\n",
                cells.join("\n</td>\n<td>\n")
            )
        };
        format!("<table>\n{}{}</table>", row(["1", "2"]), row(cells))
    };
    assert_reads(&[
        (&table(["3", "4"]), &["1 2/3 4"]),
        (&table(["3", "x"]), &["line 15: 'x' is not a number"]),
        (
            "[[[1,1],\n[1,1]],\n[[2,2],\n[2,2]]]",
            &["1 1/1 1", "2 2/2 2"],
        ),
    ]);
}

#[test]
fn a_lone_number_after_a_square_is_noted_with_its_line() {
    let results: Vec<_> = read(&b"8 1 6\n3 5 7\n4 9 2\n\n42"[..], None).collect();
    let [Ok(reading)] = &results[..] else {
        panic!("{results:?}")
    };
    assert_eq!(reading.all_notes()[1], "left out the numbers on line 5");
}

#[test]
fn a_broken_square_after_a_prompt_is_an_error_beside_a_right_one() {
    for broken in [
        "Enter n: Row 1: 8 1 6\nRow 2: 3 5 7\nRow 3: 4",
        "Size? 1 6\n3 5 7\n4 9 2\n\n15 15 15",
        "Size? 17 24 1 8 15",
    ] {
        let results = outcome(format!("{broken}\n\nOnce more\n8 1 6\n3 5 7\n4 9 2"), None);
        assert!(
            results[0].starts_with("line ") && results.last().unwrap() == LO_SHU,
            "{results:?}"
        );
    }
}

#[test]
fn a_broken_square_is_not_taken_for_code_prose_or_sums() {
    const RIGHT: &str = "8 1 6\n3 5 7\n4 9 2\n";
    for broken in [
        ">>> print(a)\n8 1 6\n3 5\n4 9 2\n",
        "import numpy\n8 1 6\n3 5 7\n",
        "Row 1 (sum 15): 8 1 6\nRow 2 (sum 14): 3 4 7\n",
        "Square (all rows add up):\n17 24 1 8 15\n",
        "8-1-6\n3-5-7\n4-2-9\n",
        "2,7,#REF!\n9,5,#REF!\n",
    ] {
        for text in [
            format!("{broken}\nThen\n{RIGHT}"),
            format!("{RIGHT}\n{broken}"),
        ] {
            let results = outcome(&text, None);
            let has_an_error = results.iter().any(|result| result.starts_with("line "));
            assert!(
                has_an_error && results.contains(&LO_SHU.into()),
                "{text:?} {results:?}"
            );
        }
    }
}

#[test]
fn a_label_that_sounds_like_an_aside_may_still_stand_before_rows() {
    let after_lo_shu = |text: &str| outcome(format!("8 1 6\n3 5 7\n4 9 2\n\n{text}"), None);
    assert_eq!(
        after_lo_shu("Square: 0 0 0 0 0 0 0 0 1")[1],
        "0 0 0/0 0 0/0 0 1"
    );
    assert_eq!(
        after_lo_shu("A: 2000 1 6\nB: 3 5 7\nC: 4 9 2020")[1],
        "2000 1 6/3 5 7/4 9 2020"
    );
    for prompt in ["Number of rows:", "Columns?", "Size (odd orders only):"] {
        assert_eq!(
            outcome(format!("{prompt} 8 1 6\n3 5 7\n4 9 2"), None),
            [LO_SHU]
        );
    }
    assert_reads(&[
        ("8&1&6 \\\\ % row 1\n3&5&7 \\\\ % row 2\n4&9&2", &[LO_SHU]),
        (
            "n: 8 1 6\n3 5\n4 9 2",
            &["line 2: row 2 has 2 numbers, but the other rows have 3"],
        ),
        (
            "Exception handling lab",
            &["line 1: no square found: no line is a row of numbers"],
        ),
        (
            "Traceback (most recent call last):\n    print(x)\nKeyboardInterrupt",
            &["line 1: no square found, because the program crashed: KeyboardInterrupt"],
        ),
    ]);
}
