//! `test --hints fix`: which edits are offered, and which programs are left alone.

use std::fs;

use crate::common::{failure, has_tool, output};

const PYTHON: &str = "\
n = int(input())
square = [[0] * n for _ in range(n)]
row, col = 0, n // 2
for k in range(1, n * n + 1):
    square[row][col] = k
    if k % n == 0:
        row += 1
    else:
        row = (row - 1) % n
        col = (col + 1) % n
for line in square:
    print(*line)
";

const C: &str = r#"#include <stdio.h>
int square[9][9];
int main(void) {
    int n;
    scanf("%d", &n);
    int row = 0, col = n / 2;
    for (int k = 1; k <= n * n; k++) {
        square[row][col] = k;
        if (k % n == 0) row++;
        else { row = (row - 1 + n) % n; col = (col + 1) % n; }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) printf("%4d", square[i][j]);
        printf("\n");
    }
}
"#;

const JAVA: &str = r#"package lab;
public class Lab {
    public static void main(String[] args) {
        int n = Integer.parseInt(javax.swing.JOptionPane.showInputDialog("Order?"));
        int[][] square = new int[n][n];
        int row = 0, col = n / 2;
        for (int k = 1; k <= n * n; k++) {
            square[row][col] = k;
            if (k % n == 0) row++;
            else { row = (row - 1) % n; col = (col + 1) % n; }
        }
        for (int[] line : square) System.out.println(java.util.Arrays.toString(line));
        System.exit(0);
    }
}
"#;

const CHECKER: &str = "\
import sys
try:
    rows = [[int(word) for word in line.split()] for line in open(sys.argv[1])]
    lines = rows + [[rows[r][c] for r in range(9)] for c in range(9)]
except Exception:
    sys.exit('Cannot read that.')
lines.append([rows[i][i] for i in range(9)])
lines.append([rows[i][i] for i in range(9)])
print('It is magic.' if len(set(map(sum, lines))) == 1 else 'It is not magic.')
";

/// With the way in given, no others are tried.
const ORDERS: &str = "--orders 3,5 --input {n}";

/// Each edit as `line: after`. It also checks that each is a finding, and quotes the original.
fn edits(name: &str, text: &str, options: &str) -> Vec<String> {
    let record = failure(name, text, &format!("--hints fix {options}"));
    let mut edits = Vec::new();
    for (index, edit) in record["edits"].as_array().unwrap().iter().enumerate() {
        let line = edit["line"].as_u64().unwrap() as usize;
        assert_eq!(edit["before"], text.lines().nth(line - 1).unwrap());
        assert_eq!(record["findings"][index]["kind"], "edit");
        assert_eq!(record["findings"][index]["line"], line);
        edits.push(format!(
            "{line}: {}",
            edit["after"].as_str().unwrap().trim()
        ));
    }
    edits
}

#[test]
fn rows_that_are_one_list_are_made_apart() {
    if !has_tool("python3") {
        return;
    }
    let wrong = PYTHON.replace(" for _ in range(n)]", "] * n");
    let expected = ["2: square = [[0] * n for _ in range(n)]"];
    assert_eq!(edits("lab.py", &wrong, ORDERS), expected);
}

#[test]
fn two_slips_get_two_edits() {
    if !has_tool("python3") {
        return;
    }
    let wrong = PYTHON
        .replace("n // 2", "n / 2")
        .replace("n * n + 1", "n * n");
    let expected = [
        "3: row, col = 0, n // 2",
        "4: for k in range(1, n * n + 1):",
    ];
    assert_eq!(edits("lab.py", &wrong, ORDERS), expected);
}

#[test]
fn c_and_cpp_are_mended() {
    let wrong = C.replace("k % n == 0) row++", "k % n == 0) row--");
    let expected = ["9: if (k % n == 0) row++;"];
    for (tool, name) in [("cc", "lab.c"), ("c++", "lab.cpp")] {
        if has_tool(tool) {
            assert_eq!(edits(name, &wrong, ORDERS), expected);
        }
    }
}

#[test]
fn java_with_a_package_and_a_dialog_is_traced_and_mended() {
    if !has_tool("javac") {
        return;
    }
    let record = failure("Lab.java", JAVA, "--hints fix --orders 3 --input {n}");
    let after = record["edits"][0]["after"].as_str().unwrap().trim();
    assert_eq!(
        after,
        "else { row = (row - 1 + n) % n; col = (col + 1) % n; }"
    );
    let crash = record["findings"][1]["text"].as_str().unwrap();
    assert!(crash.contains("The index `row` is -1"), "{crash}");
}

#[test]
fn a_name_that_holds_the_letter_of_the_order_is_wrapped_too() {
    if has_tool("cc") {
        let wrong = C
            .replace("(col + 1) % n", "col + 1")
            .replace("col", "column");
        let found = edits("lab.c", &wrong, ORDERS);
        assert!(found[0].contains("column = (column + 1) % n"), "{found:?}");
    }
}

#[test]
fn one_slip_in_both_the_row_and_the_column_is_mended() {
    if has_tool("python3") {
        let wrong = PYTHON.replace("1) % n", "1) % (n + 1)");
        assert_eq!(edits("lab.py", &wrong, ORDERS).len(), 2);
    }
}

#[test]
fn a_checker_that_adds_one_diagonal_twice_is_mended() {
    if !has_tool("python3") {
        return;
    }
    let found = edits("check.py", CHECKER, "--checker");
    assert_eq!(found.len(), 1);
    assert!(found[0].contains("rows[i][8 - i]"), "{found:?}");
}

#[test]
fn an_unconfined_program_that_could_delete_a_file_is_not_edited() {
    if !has_tool("python3") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let kept = folder.path().join("kept.txt");
    fs::write(&kept, "").unwrap();
    let deleting = format!("import os\nif 1 == 0:\n    os.remove({kept:?})\n");
    let wrong = deleting + &PYTHON.replace("n * n + 1", "n * n");
    let text = output("lab.py", &wrong, "--orders 3 --unconfined");
    assert!(text.contains("since it can run a command"), "{text}");
    assert!(kept.exists());
}

#[test]
fn a_skeleton_is_not_searched() {
    if !has_tool("python3") {
        return;
    }
    let skeleton = "n = int(input())\nfor row in [[0] * n] * n:\n    print(*row)\n";
    let text = output("lab.py", skeleton, "--orders 3");
    assert!(text.contains("not started yet"), "{text}");
}

#[test]
fn a_checker_that_fails_only_on_bad_input_is_not_searched() {
    if !has_tool("python3") {
        return;
    }
    let careless = CHECKER
        .replacen("rows[i][i]", "rows[i][8 - i]", 1)
        .replace("sys.exit('Cannot read that.')", "raise");
    let text = output("check.py", &careless, "--checker");
    assert!(text.contains("right about every square"), "{text}");
}

#[test]
fn an_edit_that_puts_a_branch_out_of_reach_is_no_fix() {
    if !has_tool("python3") {
        return;
    }
    // With `k < 1` the program passes, but only because it never gets to the wrong line.
    let crashing = "    if k <= 1:\n        raise ValueError\n    if k % n";
    let wrong = PYTHON.replace("    if k % n", crashing);
    // With no orders given, 4 is tried too, and it is refused before the test is reached.
    let refusing = wrong.replace(
        "square = ",
        "if n % 2 == 0: exit('Only odd orders.')\nsquare = ",
    );
    let text = output("lab.py", &refusing, "--input {n}");
    assert!(text.contains("No small edit was found"), "{text}");
}

#[test]
fn the_fix_is_the_same_with_any_number_of_jobs() {
    if !has_tool("python3") {
        return;
    }
    let wrong = PYTHON
        .replace("for k in range(1, n * n + 1):", "k = 1\nwhile k < n * n:")
        .replace("% n\nfor", "% n\n    k += 1\nfor");
    for jobs in ["1", "3"] {
        let found = edits("lab.py", &wrong, &format!("--orders 5 --jobs {jobs}"));
        assert_eq!(found, ["5: while k <= n * n:"]);
    }
}

#[test]
fn a_number_that_suits_the_only_order_is_no_fix() {
    if !has_tool("python3") {
        return;
    }
    let wrong = PYTHON.replace("0, n // 2", "0, 0");
    let expected = ["3: row, col = 0, n // 2"];
    assert_eq!(edits("lab.py", &wrong, "--orders 3"), expected);
}

#[test]
fn a_program_whose_order_is_in_its_source_is_mended_at_that_order() {
    if has_tool("python3") {
        // `row - 2` would also give a magic square at this order, by chance.
        let wrong = PYTHON
            .replace("int(input())", "5")
            .replace("row, col = 0, n // 2", "row = n - 1\ncol = 0");
        let expected = ["3: row = 0", "4: col = n // 2"];
        assert_eq!(edits("lab.py", &wrong, "--orders 5"), expected);
        let text = output("lab.py", &wrong, ORDERS);
        assert!(text.contains("tested at its own order"), "{text}");
    }
}

#[test]
fn an_edit_that_leaves_a_checker_failing_on_bad_input_is_only_a_finding() {
    if has_tool("python3") {
        let careless = CHECKER.replace("sys.exit('Cannot read that.')", "raise");
        let record = failure("check.py", &careless, "--hints fix --checker --args {file}");
        assert_eq!(record["findings"][0]["kind"], "edit");
        assert_eq!(record["findings"][0]["line"], 8);
        assert_eq!(record["edits"], serde_json::json!([]));
    }
}

#[test]
fn an_edit_that_leaves_the_trial_failing_is_only_a_finding() {
    if has_tool("python3") {
        let wrong = PYTHON.replace("n // 2", "n / 2");
        let record = failure("lab.py", &wrong, "--hints fix --input {n}");
        assert_eq!(record["findings"][0]["kind"], "edit");
        assert_eq!(record["edits"], serde_json::json!([]));
        let text = output("lab.py", &wrong, "--input {n}");
        assert!(text.contains("| row, col = 0, n // 2"), "{text}");
        for words in [text, record["feedback"].to_string()] {
            assert!(words.contains("still has to refuse an even one"), "{words}");
        }
    }
}

#[test]
fn a_wrap_that_sets_the_wrong_variable_is_mended_and_no_second_one_is_added() {
    if has_tool("python3") {
        let wrap = "col = col + 1\n        if col == n:\n            row = 0";
        let wrong = PYTHON.replace("col = (col + 1) % n", wrap);
        assert_eq!(edits("lab.py", &wrong, ORDERS), ["12: col = 0"]);
    }
}

#[test]
fn a_helper_or_a_flag_that_is_there_is_not_passed_over() {
    if has_tool("python3") {
        let (start, _) = PYTHON.split_once("    if k % n").unwrap();
        let step = "    row = (row - 1) % n\n    col = (col + 1) % n\n";
        let end = "for line in square:\n    print(*line)\n";
        for when_blocked in [
            "    if square[row][col] != 0:\n        print(end='')\n",
            "    if isinstance(k, str):\n        break\n",
        ] {
            let wrong = format!("{start}{step}{when_blocked}{end}");
            let text = output("lab.py", &wrong, "--orders 3 --input {n}");
            assert!(text.contains("No small edit was found"), "{text}");
        }
    }
}

#[test]
fn a_wrong_diagonal_is_not_covered_up_by_adding_another() {
    if has_tool("python3") {
        // No rewrite undoes this slip, but code that adds up both diagonals anew would pass.
        let sums = "\
top = down = up = 0
for cell in rows[0]:
    top += cell
for line in rows:
    down += line[rows.index(line)]
for line in rows:
    up += line[rows.index(line)]
sums = set(map(sum, lines)) | {top, down, up}
if len(sums) == 1:
    print('It is magic.')
else:
    print('It is not magic.')
";
        let (reading, _) = CHECKER.split_once("lines.append").unwrap();
        let wrong = format!("{reading}{sums}");
        let record = failure("check.py", &wrong, "--hints fix --checker --args {file}");
        assert_eq!(record["edits"], serde_json::json!([]));
        assert_eq!(record["findings"][0]["line"], 13);
    }
}

#[test]
fn an_array_that_is_too_small_grows_in_both_directions() {
    if has_tool("cc") {
        // With only longer rows it would pass too, by writing past its end.
        let found = edits("lab.c", &C.replace("[9][9]", "[4][4]"), ORDERS);
        assert_eq!(found, ["2: int square[5][5];"]);
        // This one reads past the end of a row at every order, and that is not what it fails by.
        let straying = C
            .replace("[9][9]", "[4][4]")
            .replace("= k;", "= k + 0 * square[0][n + 1];");
        assert_eq!(edits("lab.c", &straying, ORDERS).len(), 1);
    }
}

#[test]
fn a_program_that_hangs_right_after_its_prompt_is_mended() {
    if has_tool("python3") {
        let wrong = PYTHON
            .replace("input()", "input('Order')")
            .replace("for k in range(1, n * n + 1):", "k = 1\nwhile k <= n * n:")
            .replace("% n\nfor", "% n\nk += 1\nfor");
        let found = edits("lab.py", &wrong, "--orders 3 --timeout 0.4 --input {n}");
        assert_eq!(found, ["12: k += 1"]);
    }
}

#[test]
fn a_checker_is_not_mended_by_looking_at_just_the_column_that_is_wrong() {
    if has_tool("python3") {
        // Column 1 would pass every case, since that column is wrong wherever only columns are.
        let wrong = CHECKER
            .replacen("rows[i][i]", "rows[i][8 - i]", 1)
            .replace("for c in range(9)]", "for c in [0]]");
        let record = failure("check.py", &wrong, "--hints fix --checker --args {file}");
        assert_eq!(record["findings"], serde_json::json!([]));
    }
}

#[test]
fn a_wrong_count_is_not_mended_by_turning_right_tests_round() {
    if has_tool("python3") {
        // With `!=` for both diagonals, only two wrong rows and two wrong diagonals give 18 again.
        let wrong = "\
import sys
rows = [[int(word) for word in line.split()] for line in open(sys.argv[1])]
goal = sum(rows[4])
count = [sum(line) for line in rows + list(zip(*rows))].count(goal)
if sum(rows[i][i] for i in range(9)) == goal: count += 1
up = sum(rows[i][8 - i] for i in range(9))
if up == goal: count += 1
print('It is magic.' if count == 18 else 'It is not magic.')
";
        let text = output("check.py", wrong, "--checker --args {file}");
        assert!(text.contains("No small edit was found"), "{text}");
    }
}

#[test]
fn a_checker_is_not_mended_by_switching_a_check_off() {
    if has_tool("python3") {
        // `==`, `return True` and `or` are likelier, and each lets every case pass.
        let repeats = "def is_fresh(cells):\n    if len(set(cells)) != 80:\n        return False\n    return True\nprint(";
        let wrong = CHECKER
            .replacen("rows[i][i]", "rows[i][8 - i]", 1)
            .replace("print(", repeats)
            .replace(
                "if len(set(map",
                "if is_fresh(sum(rows, [])) and len(set(map",
            );
        let found = edits("check.py", &wrong, "--checker --args {file}");
        assert_eq!(found, ["10: if len(set(cells)) != 81:"]);
    }
}
