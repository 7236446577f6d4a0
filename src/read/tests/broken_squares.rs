//! A broken square is never dropped, and never hides or joins a right one.

use super::*;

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
        "8\t\t6\n3\t5\t\t\n\t9\t2",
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
        assert_has_an_error(input);
    }
    assert_reads(&[(
        &format!("{long}\n{long},7"),
        &["line 2: row 2 has an empty cell"],
    )]);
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
fn labels_show_that_numbers_are_the_rows_of_a_broken_square() {
    for input in [
        "Row 1: 8 1 6\nRow 2: 3 5 7\nRow 3: 4 9 2\n\nRow 1: 17",
        "out: 8 1 6\nout: 3 5 7\nout: 4 9 2\n\nout: 17 24 1 8 15",
    ] {
        let results = outcome(input, None);
        assert_eq!(results[0], LO_SHU);
        assert!(results[1].starts_with("line 5: "), "{results:?}");
    }
    assert!(first_message("A: 8 1 6\nB: 3 5 7").contains("2 rows of 3 numbers"));
}

#[test]
fn a_lone_number_between_squares_is_the_size_of_the_next() {
    let short = "line 1: this is 2 rows of 5 numbers, which is not a square";
    let wrong_size = "line 4: the size is given as 4, but what follows is 3 rows of 3 numbers";
    assert_reads(&[
        (
            "17 24 1 8 15\n23 5 7 14 16\n\n3\n8 1 6\n3 5 7\n4 9 2",
            &[short, LO_SHU],
        ),
        (
            "1 1\n2 2\n\n4\n8 1 6\n3 5 7\n4 9 2",
            &["1 1/2 2", wrong_size],
        ),
    ]);
}

#[test]
fn a_repeated_sum_is_not_cut_into_a_square() {
    assert_eq!(outcome("369\n369\n369", None).len(), 1);
    assert!(first_message("369\n369\n369").starts_with("no square found"));
}
