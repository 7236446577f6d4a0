//! What programs print around a square, and the notes that say what was left out.

use super::*;

#[test]
fn a_bare_grid_has_a_line_and_no_notes() {
    let reading = first_reading("\n\n8 1 6\r\n3,5,7\r4\t9\t2\n\n");
    assert_eq!((reading.line(), reading.notes()), (3, vec![]));
    assert_eq!(first_reading("5\n").notes(), [""; 0]);
}

#[test]
fn margins_that_are_kept_are_pointed_out() {
    for (input, doubt) in [
        ("0 1 2\n1 2 0\n2 0 1", "count up"),
        ("1 2 3 15\n4 5 6 15\n7 8 9 15\n15 15 15 15", "as sums"),
    ] {
        let reading = first_reading(input);
        assert_eq!(reading.square().order(), input.lines().count());
        assert!(reading.notes()[0].contains(doubt));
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
        assert_lo_shu(input);
    }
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
fn notes_name_the_lines_that_were_left_out_and_another_order() {
    let text = "Lab 4\nn = 5\n\n8 1 6\n3 5 7\n4 9 2\nThat is all\nTook 3 ms";
    let notes = first_reading(text).all_notes();
    assert_eq!(
        notes[1..],
        [
            "left out the numbers on lines 1 to 2 and 8",
            "line 2 states order 5, but the square has order 3"
        ]
    );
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

#[test]
fn what_a_printing_function_gave_back_is_skipped() {
    for result in [
        "None",
        "null",
        "undefined",
        "=> nil",
        "NULL",
        "()",
        "Result: None",
        "None\nNone",
        "[None, None, None]",
        "[ undefined, undefined, undefined ]",
    ] {
        assert_lo_shu(&format!("8 1 6\n3 5 7\n4 9 2\n{result}"));
        assert_lo_shu(&format!("8 1 6\n3 5 7\n4 9 2\n\nDone\n{result}"));
    }
    assert_lo_shu("None\n8 1 6\nNone\n3 5 7\nNone\n4 9 2\nNone");
    assert_lo_shu("8 1 6\n3 5 7\n4 9 2 None");
}

#[test]
fn a_column_of_missing_values_beside_a_square_is_dropped_with_a_note() {
    for input in [
        "8;1;6;#VALUE!\n3;5;7;#N/A\n4;9;2;#DIV/0!",
        "8 1 6 None\n3 5 7 None\n4 9 2 None",
        "8,1,6,#REF!\n3,5,7,#REF!\n4,9,2,#REF!\n#REF!,#REF!,#REF!",
    ] {
        assert_lo_shu(input);
        assert!(
            first_reading(input)
                .how()
                .unwrap()
                .contains("missing value")
        );
    }
}

#[test]
fn the_constant_above_a_square_is_not_its_size() {
    for input in [
        "15\n8 1 6\n3 5 7\n4 9 2",
        "3\n15\n8 1 6\n\n3 5 7\n\n4 9 2",
        "15\n8 1 6 15\n3 5 7 15\n4 9 2 15",
        "The constant is:\n15\n8 1 6\n3 5 7\n4 9 2",
    ] {
        assert_lo_shu(input);
        assert!(!first_reading(input).how().unwrap().contains("states order"));
    }
    assert_reads(&[
        ("12\n7 0 5\n2 4 6\n3 8 1", &["7 0 5/2 4 6/3 8 1"]),
        ("15\n1 2 3\n4 5 6\n7 8 9", &["1 2 3/4 5 6/7 8 9"]),
    ]);
    assert!(first_message("9\n8 1 6\n3 5 7\n4 9 2").contains("size is given as 9"));
}

#[test]
fn the_time_that_a_run_took_is_skipped() {
    assert_lo_shu("8 1 6\n3 5 7\n4 9 2\n0.0012");
    assert_lo_shu("2.5e-05\n8 1 6\n3 5 7\n4 9 2");
    assert!(first_message("8 1 6\n2.5\n4 9 2").contains("'2.5' is not a whole number"));
    assert!(first_message("2.5").contains("'2.5' is not a whole number"));
}

#[test]
fn a_size_may_be_given_twice() {
    assert_lo_shu("3 3\n=====\n3 3\n8 1 6\n3 5 7\n4 9 2");
    assert_lo_shu("3 3\n3 3\n8 1 6\n3 5 7\n4 9 2");
    assert_reads(&[("3 3\n3 3\n\n8 1 6\n3 5 7\n4 9 2", &["3 3/3 3", LO_SHU])]);
}

#[test]
fn a_header_may_follow_a_prompt() {
    let mut text = "Size: 0 1 2 3 4 5 6 7 8\n".to_string();
    let rows: Vec<Vec<i64>> = (0..9).map(|row| vec![20 + row; 9]).collect();
    for (index, row) in rows.iter().enumerate() {
        text += &format!("{index} {}\n", joined(row, " "));
    }
    assert_eq!(outcome(text, None), [slashed(&rows)]);
}

#[test]
fn a_crash_beside_a_square_is_quoted_in_its_notes() {
    for (report, cause) in [
        (
            "Traceback (most recent call last):\n  File \"C:\\lab\\m.py\", line 9, in <module>\n    a[3][0] = 1\n    ~^^^\nKeyError: 3",
            "KeyError: 3",
        ),
        (
            "Exception in thread \"main\" java.lang.ArithmeticException: / by zero\n\tat Lab.<init>(Lab.java:12)",
            "by zero",
        ),
        (
            "TypeError: row is undefined\n    at Object.<anonymous> (/lab/m.js:12:5)",
            "TypeError",
        ),
        (
            "panic: runtime error: index out of range [3] with length 3\n\ngoroutine 1 [running]:\nmain.main()\n\t/lab/m.go:12 +0x1d\nexit status 2",
            "out of range",
        ),
        (
            "m.rb:4:in `/': divided by 0 (ZeroDivisionError)",
            "divided by 0",
        ),
        ("thread 'main' panicked at src/main.rs:5:9:", "panicked"),
        ("Segmentation fault (core dumped)", "Segmentation fault"),
    ] {
        for text in [
            format!("8 1 6\n3 5 7\n4 9 2\n{report}"),
            format!("{report}\n8 1 6\n3 5 7\n4 9 2"),
        ] {
            assert_lo_shu(&text);
            let how = first_reading(&text).how().unwrap();
            assert!(how.contains("traceback") && how.contains(cause), "{how}");
            assert!(!how.contains("LaTeX"), "{how}");
        }
    }
}

#[test]
fn sums_that_are_announced_or_repeated_are_skipped_even_if_they_are_wrong() {
    assert_lo_shu("8 1 6\n3 5 7\n4 9 2\nRow sums:\n14 16 17");
    assert_lo_shu("8 1 6\n3 5 7\n4 9 2\nSums:\n24\n26\n27\n24\n22\n21");
    assert_lo_shu("8 1 6\n3 5 7\n4 9 2\n\n99\n99\n99\n99\n99\n99");
    assert_reads(&[(
        "8 1 6\n3 5 7\n4 9 2\nAnother, with the same sums:\n2 7 6\n\n9 5 1\n\n4 3 8",
        &[LO_SHU, "2 7 6/9 5 1/4 3 8"],
    )]);
}

#[test]
fn positions_in_sentences_are_no_rows() {
    assert_lo_shu("Starting at cell 0 1\nMoving to cell 2 2\n8 1 6\n3 5 7\n4 9 2");
}

#[test]
fn numbered_pairs_after_a_square_of_order_2_are_rows() {
    assert_reads(&[(
        "1 2\n3 4\n\nZeile 1: 4 3\nZeile 2: 2 1",
        &["1 2/3 4", "4 3/2 1"],
    )]);
}

#[test]
fn a_size_line_may_equal_the_sum_of_the_square_before() {
    let row = format!("{}\n", "7 ".repeat(15));
    let text = format!("8 1 6\n3 5 7\n4 9 2\n\n15\n{}", row.repeat(15));
    let second = read(text.as_bytes(), None).nth(1).unwrap().unwrap();
    assert_eq!(second.notes(), ["took the order from a size line"]);
}

#[test]
fn a_sum_after_a_row_end_belongs_to_its_row() {
    for tail in [r"\\ = 15", r"\\ Row 1 sum = 15", "; sum = 15"] {
        assert_lo_shu(&format!("8 1 6 {tail}\n3 5 7 {tail}\n4 9 2 {tail}"));
    }
}

#[test]
fn two_prompts_may_share_a_line() {
    assert_lo_shu("Name: Enter n (1 to 99): 3\n8 1 6\n3 5 7\n4 9 2");
    assert_lo_shu("Name: Enter n (3, 5, 7, 9): 8 1 6\n3 5 7\n4 9 2");
}

#[test]
fn a_heading_of_columns_may_follow_a_prompt() {
    assert_lo_shu("n?  Columns 1 through 2:\n\n8 1\n3 5\n4 9\n\n Column 3:\n\n6\n7\n2");
}

#[test]
fn a_size_after_a_prompt_is_not_one_of_the_numbered_rows() {
    assert_lo_shu("Size: 3 x 3\nRow 1: 8 1 6\nRow 2: 3 5 7\nRow 3: 4 9 2");
}

#[test]
fn diagonals_may_touch_labelled_rows() {
    assert_lo_shu("Row 1: 8 1 6\nRow 2: 3 5 7\nRow 3: 4 9 2\nDiagonal 1: 8 5 2");
}

#[test]
fn a_time_may_be_as_long_as_a_row() {
    assert_lo_shu("8 1 6\n3 5 7\n4 9 2\n0.012");
}

#[test]
fn a_square_of_order_1_may_have_its_sum_below_it() {
    assert_reads(&[("1\n1\nRow sums: 1", &["1"])]);
}
