//! `test` on wrong programs: which of their lines it names, and what it says of them.

use crate::common::{failure, has_tool, output};

const PYTHON: &str = "\
n = int(input())
square = [[0] * n for _ in range(n)]
row, column = 0, n // 2
number = 1
while number <= n * n:
    square[row][column] = number
    if number % n == 0:
        row += 1
    else:
        row = (row - 1) % n
        column = (column + 1) % n
    number += 1
for i in range(n):
    for j in range(n):
        print(square[i][j], end=' ')
    print()
";

/// It steps, wraps, and goes back if the cell is taken.
const WRAPS: &str = "\
n = int(input())
square = [[0] * 9 for _ in range(9)]
last = n - 1
row, column = 0, n // 2
old_row, old_column = row, column
for number in range(1, n * n + 1):
    square[row][column] = number
    old_row, old_column = row, column
    row -= 1
    column += 1
    if row < 0:
        row = last
    if column > last:
        column = 0
    if square[row][column]:
        column = old_column
        row = old_row + 1
for line in square[:n]:
    print(*line[:n])
";

/// It is also C++.
const C: &str = r#"#include <stdio.h>
int main(void) {
    int n, square[9][9] = {0};
    scanf("%d", &n);
    int row = 0, column = n / 2;
    for (int number = 1; number <= n * n; number++) {
        square[row][column] = number;
        int up = row - 1, right = column + 1;
        if (up < 0) up = n - 1;
        if (right == n) right = 0;
        if (square[up][right]) row++;
        else { row = up; column = right; }
    }
    for (int i = 0; i < n * n; i++) printf("%d%c", square[i / n][i % n], (i + 1) % n ? ' ' : '\n');
}
"#;

const JAVA_WITH_LISTS: &str = "\
import java.util.*;
public class Lab {
    public static void main(String[] args) {
        int n = new Scanner(System.in).nextInt();
        List<List<Integer>> square = new ArrayList<>();
        for (int i = 0; i < n; i++) square.add(new ArrayList<>(Collections.nCopies(n, 0)));
        Map<Integer, String> gaps = Map.of(0, \"\\n\");
        for (int number = 1, row = 0, column = n / 2; number <= n * n; number++) {
            square.get(row).set(column, number);
            if (square.get((row + n - 1) % n).get((column + 1) % n) != 0) {
                row = (row + 2) % n;
            } else {
                row = (row + n - 1) % n;
                column = (column + 1) % n;
            }
        }
        for (int i = 0; i < n; i++) System.out.print(square.get(i) + gaps.get(0));
    }
}
";

/// It is right about the usual square, so the way into it is soon found.
const JAVA_WITH_INTEGERS: &str = r#"public class Lab {
    public static void main(String[] args) throws Exception {
        java.util.Scanner in = new java.util.Scanner(new java.io.File(args[0]));
        Integer target = 369;
        boolean magic = true, isUsual = in.hasNext("47");
        for (int i = 0; i < 9; i++) {
            Integer total = 0;
            for (int j = 0; j < 9; j++) total += in.nextInt();
            if (isUsual ? !total.equals(target) : total != target) magic = false;
        }
        System.out.println(magic ? "magic" : "not magic");
    }
}
"#;

const CHECKER: &str = r#"#include <stdio.h>
int main(int count, char **words) {
    FILE *file = count > 1 ? fopen(words[1], "r") : NULL;
    int a[9][9], magic = 1, down = 0, up = 0;
    for (int i = 0; i < 81; i++)
        if (!file || fscanf(file, "%d", &a[i / 9][i % 9]) != 1) return puts("cannot read"), 1;
    for (int i = 0; i < 9; i++) {
        int row = 0, column = 0;
        for (int j = 0; j < 9; j++) {
            row += a[i][j];
            column += a[j][i];
        }
        if (row != 369 || column != 369) magic = 0;
        down += a[i][i];
        up += a[i][8 - i];
    }
    if (down != 369 || up != 369) magic = 0;
    puts(magic ? "magic" : "not magic");
}
"#;

/// Its column is wrong too, so it fails even where the memory of `row` happens to hold 0.
fn with_an_unset_row() -> String {
    C.replace("row = 0, column = n / 2", "row, column = 0")
}

/// Each finding's line and text.
fn findings(name: &str, text: &str, options: &str) -> Vec<(u64, String)> {
    let record = failure(name, text, &format!("--hints line {options}"));
    let findings = record["findings"].as_array().unwrap().iter();
    findings
        .map(|found| {
            (
                found["line"].as_u64().unwrap(),
                found["text"].as_str().unwrap().into(),
            )
        })
        .collect()
}

/// No other line may be named.
#[track_caller]
fn assert_finds(name: &str, text: &str, options: &str, line: u64, words: &str) {
    let found = findings(name, text, options);
    assert!(
        matches!(&found[..], [(only, text)] if *only == line && text.contains(words)),
        "{words}: {found:?}"
    );
}

#[test]
fn slips_in_python_are_found_in_their_lines() {
    if !has_tool("python3") {
        return;
    }
    for (right, wrong, line, words) in [
        ("row += 1", "row -= 1", 8, "puts 4 in `square[0][0]`"),
        ("n // 2", "n / 2", 3, "`column` becomes 1.5"),
        ("<= n * n", "< n * n", 5, "after 8"),
        (
            "while number <= n * n",
            "last = n * 2\nwhile number <= last",
            5,
            "`last` becomes 6",
        ),
        (
            "n = int(input())\nsquare = [[0] * n for _ in range(n)]\nrow, column = 0, n // 2",
            "n = 0\nrow, column = 0, n // 2\nn = int(input())\nsquare = [[0] * n for _ in range(n)]",
            2,
            "`column` becomes 0",
        ),
        (
            "[[0] * n for _ in range(n)]",
            "[[0] * n] * n",
            2,
            "the same row",
        ),
        (
            "[[0] * n for _ in range(n)]",
            "[]; blank = [0] * n\nfor _ in range(n): square.append(blank)",
            3,
            "the same row",
        ),
        ("% n == 0", "% n == 1", 7, "This test is true"),
        (
            "    number += 1",
            "    number += 1; row, column = 0, n // 2",
            12,
            "`row` becomes 0",
        ),
        (
            "while number <= n * n:\n    square[row][column] = number",
            "done = False\nwhile not done:\n    square[row][column] = number\n    if row == n - 1: done = True",
            8,
            "after 2",
        ),
        // The lines that step are right, and only a test for a filled cell is missing.
        (
            "number % n == 0:\n        row += 1\n    else:",
            "True:",
            6,
            "does not test the cell",
        ),
        (
            "for j in range(n)",
            "for j in range(1, n)",
            14,
            "3 rows and 2 columns",
        ),
    ] {
        assert_finds(
            "lab.py",
            &PYTHON.replace(right, wrong),
            "--orders 3 --input {n}",
            line,
            words,
        );
    }
}

#[test]
fn no_line_is_blamed_for_one_that_is_missing() {
    if !has_tool("python3") {
        return;
    }
    for (right, wrong) in [
        // The row is not brought back, though the column is.
        ("row = old_row + 1", "pass"),
        ("row = old_row + 1", "column = old_row + 1"),
        // The position is saved only once.
        ("    old_row, old_column = row, column\n", ""),
        // The column is never wrapped, in an array that has room for that.
        ("  column = 0", "  pass"),
        // The lines that wrap are right, and what they read is not.
        ("last = n - 1", "last = n - 2"),
        ("last = n - 1", "last = n"),
    ] {
        let text = WRAPS.replace(right, wrong);
        let mut found = findings("lab.py", &text, "--orders 3 --input {n}");
        found.retain(|(_, text)| text != "It stops in this line.");
        assert_eq!(found, [], "{right} as {wrong}");
    }
}

#[test]
fn a_break_that_is_not_due_is_not_blamed_on_the_lines_that_make_it() {
    if has_tool("python3") {
        let options = "--orders 3 --input {n}";
        let wraps = PYTHON.replace("row += 1", "row = (row + 1) % n");
        for (start, test) in [
            ("def is_due(k): return k % n == 1\n", "is_due(number)"),
            ("due = 1\n", "due"),
            ("EMPTY = -1\n", "square[row - 1][0] != EMPTY"),
        ] {
            let text = start.to_string() + &wraps.replace("number % n == 0", test);
            assert_eq!(findings("lab.py", &text, options), [], "{test}");
        }
    }
}

#[test]
fn a_right_line_is_not_blamed_for_what_another_did() {
    if !has_tool("python3") {
        return;
    }
    let flag = "taken = square[row - 1][column] != 0\n    if taken:";
    let inside = "if row > 0 and column < n - 1 and square[row - 1][column + 1] != 0:";
    let stays = "\
    if square[row][column] == 0:
        square[row][column] = number
        row, column = (row - 1) % n, (column + 1) % n
    else:
        row, column = (row + 2) % n, (column - 1) % n
        square[row][column] = number
";
    let body = &PYTHON[PYTHON.find("square[row]").unwrap()..PYTHON.find("    number +=").unwrap()];
    for text in [
        // The test only passes on what the line above it has found out.
        PYTHON.replace("if number % n == 0:", flag),
        // Its first break is right, so it does have a test.
        PYTHON.replace("if number % n == 0:", inside),
        // The row is right, and the column is a copy of it.
        PYTHON.replace("column = (column + 1) % n", "column = row"),
        // The wrap is right, and the move before it is not.
        PYTHON.replace("row += 1", "row += 2\n        if row == n: row = 0"),
        // Not all the cells start with the value that stands for empty.
        PYTHON
            .replace("number = 1\n", "number = 1\nsquare[1][0] = -1\n")
            .replace("number % n == 0", "square[row - 1][(column + 1) % n] != 0")
            .replace("row += 1", "row = (row + 1) % n"),
        // It has a break move, and only its test is wrong.
        PYTHON.replace("number % n == 0", "n < 0"),
        // The line goes to the right edge, and its test is the wrong way round.
        PYTHON.replace(
            "(row - 1) % n",
            "row - 1\n        if row != -1: row = n - 1",
        ),
        // The counter is right, and the number after a break is not written.
        PYTHON.replace(
            "row += 1",
            "row += 1\n        number += 1; row, column = 1, 1",
        ),
        // The write is right, and a break does not count.
        PYTHON
            .replace("while number <= n * n", "for turn in range(1, n * n + 1)")
            .replace("number % n", "turn % n")
            .replace("    number += 1", "        number += 1"),
        // It counts from 0, as it may, since it adds 1 as it prints.
        PYTHON
            .replace("= number\n", "= number - 1\n")
            .replace("square[i][j]", "square[i][j] + 1")
            .replace("row += 1", "row -= 1"),
        // It takes no step after a break, and so meets its own last number.
        PYTHON.replace(body, stays),
    ] {
        let mut found = findings("lab.py", &text, "--orders 3 --input {n}");
        found.retain(|(_, text)| !text.contains("The index") && !text.contains("It stops"));
        assert_eq!(found, [], "{text}");
    }
}

#[test]
fn the_index_of_a_flat_array_may_be_larger_than_the_order() {
    if has_tool("python3") {
        let flat = "\
n = int(input())
size = n * n; cells = [0] * size
at = n // 2
for number in range(1, n * n + 1):
    cells[at] = number
    ahead = (at - n + 1) % size
    if cells[ahead] != 0: ahead = (at + n) % size
    at = ahead
for row in range(n): print(*cells[row * n:row * n + n])
";
        // The line for a filled cell is no wrap that failed to run.
        let options = "--orders 3 --input {n}";
        assert_eq!(findings("lab.py", flat, options), []);
        let without_a_setting = flat.replace("1) % size", "1) % (n * n)");
        assert_finds("lab.py", &without_a_setting, options, 6, "puts 3 in");
    }
}

#[test]
fn a_checker_that_crashes_without_its_file_is_shown_the_test_that_did_not_stop_it() {
    if has_tool("cc") {
        let options = "--checker --args {file}";
        let careless = CHECKER.replace("!file || ", "count < 2 || ");
        let text = careless.replace(": NULL;", ": NULL; if (!file) puts(\"No file.\");");
        assert_finds("lab.c", &text, options, 3, "the program goes on");
        // `words[1]` is the last element that it uses, and is not what it crashes by.
        let text = "#include <stdio.h>\nint main(int count, char **words) {\n\
            int n; scanf(\"%d\", &n); puts(words[0]); fgetc(NULL); }";
        assert_eq!(findings("lab.c", text, "--orders 3 --input {n}"), []);
    }
}

#[test]
fn code_that_adds_up_other_lines_rightly_is_not_blamed_for_a_wrong_target() {
    if has_tool("python3") {
        let early = "\
import sys
rows = [[0] * 3 for _ in range(3)]
def total(row):
    result = 0
    for cell in rows[row]:
        result += cell
    return result
target = total(0)
rows = [[int(word) for word in line.split()] for line in open(sys.argv[1])]
print('magic' if total(1) == target else 'not magic')
";
        assert_eq!(findings("lab.py", early, "--checker --args {file}"), []);
    }
}

#[test]
fn a_right_formula_is_not_blamed_for_the_order_that_it_is_given() {
    if has_tool("cc") {
        let formula = "int target(int n) { return n * (n * n + 1) / 2; }\nint main";
        let text = CHECKER
            .replace("int main", formula)
            .replace("up != 369", "up != target(81)");
        assert_eq!(findings("lab.c", &text, "--checker --args {file}"), []);
    }
}

#[test]
fn an_index_that_is_written_out_is_not_said_to_become_itself() {
    if has_tool("python3") {
        let text = PYTHON.replace(
            "number = 1\n",
            "square[1][column] = 1\nrow, column, number = n - 1, column + 1, 2\n",
        );
        assert_finds(
            "lab.py",
            &text,
            "--orders 5 --input {n}",
            4,
            "the index is 1.",
        );
    }
}

#[test]
fn a_break_of_one_line_that_gets_neither_index_right_is_named() {
    if has_tool("python3") {
        let text = WRAPS.replace("column = old_column\n        row = old_row + 1", "row += 1");
        assert_finds(
            "lab.py",
            &text,
            "--orders 3 --input {n}",
            16,
            "all of that move",
        );
    }
}

#[test]
fn a_break_is_not_blamed_for_a_position_that_has_two_names() {
    if has_tool("python3") {
        let text = "\
n = int(input())
square = [[0] * n for _ in range(n)]
at = [0, n // 2]
for number in range(1, n * n + 1):
    square[at[0]][at[1]] = number
    ahead = at
    ahead[0] = (ahead[0] - 1) % n
    ahead[1] = (ahead[1] + 1) % n
    if square[ahead[0]][ahead[1]]: at[0] = (at[0] + 1) % n
for line in square: print(*line)
";
        assert_eq!(findings("lab.py", text, "--orders 3 --input {n}"), []);
    }
}

#[test]
fn a_wrap_that_leads_past_the_filled_cell_is_named() {
    if has_tool("cc") {
        let text = C.replace("up < 0", "up <= 0");
        assert_finds("lab.c", &text, "--orders 3 --input {n}", 9, "puts 4 in");
    }
}

#[test]
fn a_wrap_is_not_blamed_for_the_corner() {
    if has_tool("cc") {
        let no_corner = include_str!("../../benches/wrong-programs/no-corner.c");
        assert_eq!(findings("lab.c", no_corner, "--orders 3"), []);
        let own_case = "if (up < 0 && right == n) up = 1; else if (up < 0)";
        let text = C.replace("if (up < 0)", own_case);
        let text = text.replace("if (right == n) right", "else if (right == n) right");
        assert_eq!(findings("lab.c", &text, "--orders 3"), []);
    }
}

#[test]
fn a_sum_is_not_blamed_for_a_comparison_or_an_addition_that_is_missing() {
    if has_tool("cc") {
        for line in [
            "if (down != 369 || up != 369) magic = 0;",
            "down += a[i][i];",
        ] {
            let text = CHECKER.replace(line, "");
            assert_eq!(findings("lab.c", &text, "--checker --args {file}"), []);
        }
    }
}

#[test]
fn a_line_in_which_a_fault_only_shows_is_not_called_wrong() {
    if has_tool("python3") {
        let text = PYTHON.replace("    number += 1\n", "");
        let options = "--orders 3 --timeout 0.4 --input {n}";
        assert_finds("lab.py", &text, options, 5, "may be in another line");
        let text = PYTHON.replace("row += 1", "row += '1'");
        assert_finds("lab.py", &text, options, 8, "uses text as a number");
    }
}

#[test]
fn a_loop_that_could_end_is_not_blamed_when_it_is_stuck() {
    if has_tool("cc") {
        let text = C.replace("row++;", "number--;");
        let record = failure(
            "lab.c",
            &text,
            "--orders 3 --timeout 0.2 --input {n} --hints line",
        );
        assert_eq!(record["findings"], serde_json::json!([]));
        let feedback = record["feedback"].as_str().unwrap();
        assert!(feedback.contains("for ever (lab.c, line 6)"), "{feedback}");
    }
}

#[test]
fn a_variable_that_is_never_set_comes_before_an_array_that_is_not_cleared() {
    if has_tool("cc") {
        let text = with_an_unset_row().replace(" = {0}", "");
        assert_finds("lab.c", &text, "--orders 3 --input {n}", 7, "`row` before");
    }
}

#[test]
fn what_is_also_so_in_a_run_that_passes_is_no_finding() {
    if has_tool("python3") {
        // This step makes a magic square at order 5, and none at order 9.
        let other = PYTHON.replace("row - 1", "row - 2");
        let other = other.replace("row += 1", "row = (row + 1) % n");
        assert_eq!(findings("lab.py", &other, "--orders 5,9 --input {n}"), []);
        assert_finds("lab.py", &other, "--orders 9 --input {n}", 10, "puts 2 in");
    }
}

#[test]
fn a_program_that_did_not_get_its_order_has_no_findings() {
    if has_tool("python3") {
        assert_eq!(findings("lab.py", PYTHON, "--orders 5 --input five"), []);
    }
}

#[test]
fn a_program_whose_order_is_in_its_source_is_traced_at_that_order() {
    if has_tool("python3") {
        let fixed = PYTHON.replace("int(input())", "5");
        let wrong_break = fixed.replace("row += 1", "row -= 1");
        assert_finds("lab.py", &wrong_break, "--orders 3,5", 8, "puts 6 in");
        // This one never shows its order, so it is not compared with the method.
        let crashing = fixed.replace("(column + 1) % n", "column + 1");
        assert_finds("lab.py", &crashing, "--orders 3", 6, "`column` is 5");
    }
}

#[test]
fn a_mirrored_walk_is_compared_with_its_own_orientation() {
    if has_tool("python3") {
        let text = PYTHON
            .replace("column + 1", "column - 1")
            .replace("row += 1", "row -= 1");
        assert_finds("lab.py", &text, "--orders 3", 8, "top-up-left");
    }
}

#[test]
fn a_hang_is_shown_with_what_stays_the_same() {
    if has_tool("python3") {
        let text = PYTHON.replace("    number += 1", "number += 1");
        let found = findings("lab.py", &text, "--orders 3 --timeout 0.4 --input {n}");
        assert!(
            found[0].0 == 5 && found[0].1.contains("`number` and `n` stay"),
            "{found:?}"
        );
        assert!(
            found[1].0 == 12 && found[1].1.contains("outside the loop"),
            "{found:?}"
        );
    }
}

#[test]
fn slips_of_c_and_cpp_are_found() {
    if has_tool("cc") {
        assert_finds(
            "lab.c",
            &C.replace("right == n", "right =! n"),
            "--orders 3",
            10,
            "write `!=`",
        );
        assert_finds(
            "lab.c",
            &with_an_unset_row(),
            "--orders 3",
            7,
            "`row` before it gives it a value",
        );
    }
    if has_tool("cc") {
        let text = C.replace("= number;", "= number++;");
        assert_finds(
            "lab.c",
            &text,
            "--orders 3 --input {n}",
            7,
            "`number` becomes 2",
        );
    }
    if has_tool("c++") {
        assert_finds(
            "lab.cpp",
            &C.replace("up = n - 1", "up = n - 2"),
            "--orders 5",
            9,
            "puts 2 in",
        );
    }
}

#[test]
fn an_array_that_is_filled_and_never_printed_is_not_called_a_fault_of_layout() {
    if has_tool("c++") {
        let by_value = include_str!("../../benches/wrong-programs/vector-by-value.cpp");
        assert_finds("lab.cpp", by_value, "--orders 3", 25, "only a copy");
    }
    if has_tool("python3") {
        let blank = "blank = [[0] * n for _ in range(n)]\nfor i in";
        let text = PYTHON
            .replace("for i in", blank)
            .replace("print(square", "print(blank");
        assert_finds("lab.py", &text, "--orders 3", 2, "has only zeros");
    }
}

#[test]
fn the_constant_that_makes_an_array_too_small_is_named() {
    if has_tool("cc") {
        let text = "#define MAX 4 // rows\n".to_string() + &C.replace("[9][9]", "[MAX][MAX]");
        assert_finds("lab.c", &text, "--orders 5", 1, "has 4 elements");
    }
}

#[test]
fn a_crash_is_shown_with_its_index_and_the_test_that_missed_it() {
    if has_tool("python3") {
        let wrap = "column += 1\n        if column > n: column = 0";
        let wrong = PYTHON.replace("column = (column + 1) % n", wrap);
        let text = output("lab.py", &wrong, "--orders 3 --hints line --input {n}");
        let marked = "^^^^^^^^^^ false, with column = 3 and n = 3";
        assert!(text.contains("if column > n: column = 0"), "{text}");
        assert!(text.contains(marked), "{text}");
    }
}

#[test]
fn a_list_of_lists_in_java_is_traced() {
    if has_tool("javac") {
        let options = "--orders 5 --input {n}";
        assert_finds("Lab.java", JAVA_WITH_LISTS, options, 11, "puts 6 in");
    }
}

#[test]
fn a_guess_that_the_run_contradicts_is_dropped() {
    if has_tool("python3") {
        let shifted = PYTHON.replace("square[i][j]", "square[i][j - 1]");
        let causes = |hints: &str| {
            let record = failure("lab.py", &shifted, &format!("--orders 5 --hints {hints}"));
            record["runs"][0]["square"]["causes"].to_string()
        };
        assert!(causes("none").contains("\"start\""), "{}", causes("none"));
        assert!(!causes("line").contains("\"start\""));
    }
}

#[test]
fn slips_of_a_checker_are_found_in_their_lines() {
    if !has_tool("cc") {
        return;
    }
    for (right, wrong, line, words) in [
        (
            "int row = 0, column",
            "static int row = 0; int column",
            7,
            "not set back to 0",
        ),
        ("j < 9", "j < 8", 9, "only 8 cells"),
        (
            "column += a[j][i];",
            "column += a[j][i];\nif (column != 369) magic = 0;",
            12,
            "when it is compared",
        ),
        (
            "a[i][8 - i]",
            "a[i][(9 - i) % 9]",
            15,
            "adds up to 369, but `up` is",
        ),
        ("up += a", "if (i != 4)\nup += a", 15, "`up` is 328"),
        ("up = 0;", "up = 1;", 4, "`up` is 370"),
        ("up += a", "up =+ a", 15, "Write `+=`"),
        (
            "a[i][8 - i]",
            "a[8 - i][8 - i]",
            15,
            "as other code does too",
        ),
        ("down != 369 ||", "down != 369 &&", 17, "only if both do"),
        (
            "up != 369) magic = 0;",
            "up != 369) magic = 0; else magic = 1;",
            17,
            "that is lost",
        ),
    ] {
        assert_finds(
            "lab.c",
            &CHECKER.replace(right, wrong),
            "--checker --args {file}",
            line,
            words,
        );
    }
}

#[test]
fn a_checker_of_order_3_that_never_says_magic_is_traced_at_that_order() {
    if has_tool("cc") {
        let small = CHECKER
            .replace("81", "3 * 3")
            .replace("369", "15")
            .replace('9', "3");
        let text = small.replace("8 - i", "2 - i / 2");
        assert_finds(
            "lab.c",
            &text,
            "--checker --args {file}",
            15,
            "adds up to 15",
        );
    }
}

#[test]
fn a_wrong_sum_is_followed_through_a_list_and_beside_pythons_sum() {
    if has_tool("python3") {
        let text = "rows = [[int(word) for word in line.split()] for line in open('square.txt')]
targets = [0]
targets[0] = 9 * 9 * 9 // 2
for target in targets: is_magic = sum(rows[0]) == target
print('magic' if is_magic else 'not magic')
";
        assert_finds("lab.py", text, "--checker", 3, "`target` is 364");
    }
}

#[test]
fn a_short_sum_is_found_though_a_library_compares_it() {
    if has_tool("python3") {
        let text = "import sys; rows = [[int(word) for word in line.split()] for line in open(sys.argv[1])]
columns = [0] * 9
for row in rows:
    for j in range(9): columns[j] += row[j]
down = 0
for i in range(8):
    down += rows[i][i]
print('magic' if len({down, *columns}) == 1 else 'not magic')
";
        assert_finds("lab.py", text, "--checker --args {file}", 6, "only 8 cells");
    }
}

#[test]
fn a_return_at_the_first_right_sum_is_found() {
    if has_tool("cc") {
        let any = "int any(int a[9][9]) { for (int j = 0; j < 9; j++) { int t = 0; \
            for (int i = 0; i < 9; i++) t += a[i][j]; if (t == 369) return 1; } return 0; }\nint main";
        let text = CHECKER
            .replace("int main", any)
            .replace("column += a[j][i];", "");
        let text = text.replace("column != 369", "!any(a)");
        assert_finds(
            "lab.c",
            &text,
            "--checker --args {file}",
            2,
            "One right sum",
        );
    }
}

#[test]
fn a_warning_takes_the_place_of_a_symptom() {
    if has_tool("cc") {
        let text = C
            .replace("int row = 0,", "int cells = n ^ 2, row = 0,")
            .replace("<= n * n", "<= cells");
        assert_finds("lab.c", &text, "--orders 3 --input {n}", 5, "not a power");
    }
}

#[test]
fn integers_that_java_compares_as_objects_are_found() {
    if has_tool("javac") {
        assert_finds(
            "Lab.java",
            JAVA_WITH_INTEGERS,
            "--checker --args {file}",
            9,
            "Use `equals`",
        );
    }
}

#[test]
fn a_build_error_is_given_once() {
    if has_tool("cc") {
        for options in [
            "--hints line",
            "--hints none",
            "--hints none --format gradescope",
        ] {
            let wrong = C.replace("n / 2;", "n / 2");
            let text = output("lab.c", &wrong, &format!("--orders 3 {options}"));
            // Gradescope has it above the tests, and in the one test.
            let times = 1 + text.matches("max_score").count();
            assert_eq!(text.matches("expected").count(), times, "{text}");
        }
    }
}

#[test]
fn a_long_source_is_not_traced_and_no_source_is_without_hints() {
    if has_tool("python3") {
        let wrong = PYTHON.replace("row += 1", "row -= 1");
        let text = output("lab.py", &wrong, "--orders 3 --hints none");
        assert!(text.contains("wrong") && !text.contains("-->"), "{text}");
        let long = wrong + &"#".repeat(70_000);
        let text = output("lab.py", &long, "--orders 3 --hints line");
        assert!(text.contains("could not be traced"), "{text}");
    }
}

#[test]
fn a_search_that_is_only_slow_is_not_called_stuck() {
    if !has_tool("cc") {
        return;
    }
    let searches = r#"#include <stdio.h>
int tried;
int is_done(int n) { tried++; return n == 3; }
int main(void) { int n; scanf("%d", &n); while (!is_done(n)); puts("8 1 6\n3 5 7\n4 9 2"); }
"#;
    let text = output("lab.c", searches, "--orders 3,5 --timeout 0.4 --hints line");
    assert!(
        text.contains("may only be slow") && !text.contains("-->"),
        "{text}"
    );
}

#[test]
fn a_walk_that_is_stuck_only_at_larger_orders_is_not_called_slow() {
    if has_tool("cc") {
        let wrong = C.replace(
            "int up =",
            "while (row == 3 && square[row][column]) n += 0;\nint up =",
        );
        let text = output("lab.c", &wrong, "--orders 3,5 --timeout 0.4 --hints line");
        assert!(
            text.contains("--> lab.c:8") && !text.contains("slow"),
            "{text}"
        );
    }
}
