//! `test --class` on downloads like those of Canvas, Moodle and GitHub Classroom.

use std::fs;
use std::io::{BufRead, BufReader, Cursor, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use crate::common::magic_square;

const RIGHT: &str = r#"#include <stdio.h>
int main(void) {
    int n;
    scanf("%d", &n);
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < n; c++) printf("%4d", (r + c + 1 + n / 2) % n * n + (r + 2 * c + 1) % n + 1);
        puts("");
    }
}
"#;

const CHECKER: &str = r#"#include <stdio.h>
int main(int count, char **words) { puts(count > 1 ? "It is a magic square" : "Give a file"); }
"#;

fn wrong() -> String {
    RIGHT.replace("% n + 1)", "% n + 2)")
}

fn with_header(name: &str) -> String {
    RIGHT.replace("<stdio.h>", &format!("\"{name}\""))
}

/// Each file is a minute later than the one before it.
fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (minute, (name, bytes)) in files.iter().enumerate() {
        let time = DateTime::from_date_and_time(2024, 1, 1, 9, minute as u8, 0).unwrap();
        zip.start_file(*name, SimpleFileOptions::default().last_modified_time(time))
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A zip whose one file is marked as encrypted, in both of its headers.
fn encrypted_zip() -> Vec<u8> {
    let mut bytes = zip_of(&[("lab.c", RIGHT.as_bytes())]);
    let directory = bytes
        .windows(4)
        .position(|four| four == b"PK\x01\x02")
        .unwrap();
    bytes[6] |= 1;
    bytes[directory + 8] |= 1;
    bytes
}

fn folder_of(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn test(folder: &TempDir, arguments: &[&str]) -> Command {
    let mut command = magic_square();
    command.args([
        "test",
        "--orders",
        "3,5",
        "--timeout",
        "60",
        "--hints",
        "none",
    ]);
    command.args(arguments).current_dir(folder);
    command
}

fn text_of(folder: &TempDir, arguments: &[&str]) -> String {
    let output = test(folder, arguments).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn graded(folder: &TempDir, download: &str) -> Vec<Value> {
    let json = text_of(folder, &["--class", download, "--format", "json"]);
    json.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn graded_zip(files: &[(&str, &[u8])]) -> Vec<Value> {
    graded(&folder_of(&[("class.zip", &zip_of(files))]), "class.zip")
}

/// "ada 2 lab.c" for each student. A dash stands for no score.
fn scores(records: &[Value]) -> Vec<String> {
    let mut lines = Vec::new();
    for record in records {
        let passed = record["passed"]
            .as_u64()
            .map_or("-".into(), |passed| passed.to_string());
        let files = record["files"].as_array().unwrap().iter();
        let files: Vec<&str> = files.map(|file| file.as_str().unwrap()).collect();
        let student = record["student"].as_str().unwrap();
        lines.push(
            format!("{student} {passed} {}", files.join(", "))
                .trim_end()
                .into(),
        );
    }
    lines
}

fn look(record: &Value) -> &str {
    record["needs_a_look"].as_str().unwrap_or_default()
}

#[test]
fn canvas_gives_a_row_for_each_student_with_their_own_names() {
    let own_zip = zip_of(&[
        ("Lab 4/src/main.c", RIGHT.as_bytes()),
        ("__MACOSX/Lab 4/src/._main.c", b"\0\x05"),
        ("Lab 4/a.out", b"\x7fELF"),
    ]);
    let records = graded_zip(&[
        ("ada_11_101_lab-1.c", with_header("sq.h").as_bytes()),
        ("ada_11_102_sq-1.h", b"#include <stdio.h>\n"),
        ("ada_11_103_report.pdf", b"%PDF"),
        ("bo_LATE_12_104_lab.c.txt", RIGHT.as_bytes()),
        ("cy_13_105_work.zip", &own_zip),
        ("di_14_106_lab.c", with_header("part-2.h").as_bytes()),
        ("di_14_107_part-2.h", b"#include <stdio.h>\n"),
        ("di_15_108_lab.c", wrong().as_bytes()),
    ]);
    let expected = [
        "ada 2 lab.c, sq.h",
        "bo 2 lab.c",
        "cy 2 Lab 4/src/main.c",
        "di 2 lab.c, part-2.h",
        "di 0 lab.c",
    ];
    assert_eq!(scores(&records), expected);
    assert_eq!(records[1]["id"], "12");
    assert_eq!(records[1]["late"], true);
    assert_eq!(records[0]["late"], false);
    assert!(records.iter().all(|record| look(record).is_empty()));
}

#[test]
fn the_later_of_two_versions_is_taken() {
    let records = graded_zip(&[
        ("ada_11_202_lab-1.c", RIGHT.as_bytes()),
        ("ada_11_201_lab.c", wrong().as_bytes()),
        ("bo_12_203_main.c", wrong().as_bytes()),
        ("bo_12_204_second_try.c", RIGHT.as_bytes()),
        ("Cy Young_13_assignsubmission_file/lab.c", RIGHT.as_bytes()),
        (
            "Cy Young_13_assignsubmission_file/lab (1).c",
            wrong().as_bytes(),
        ),
    ]);
    let expected = [
        "ada 2 lab.c (the later version, from lab-1.c)",
        "bo 2 second_try.c (the later version)",
        "Cy Young 0 lab (1).c (the later version)",
    ];
    assert_eq!(scores(&records), expected);
}

#[test]
fn of_two_programs_the_one_that_builds_squares_is_taken() {
    let folder = folder_of(&[
        ("class/ada/main.c", CHECKER.as_bytes()),
        ("class/ada/build.c", RIGHT.as_bytes()),
    ]);
    assert_eq!(scores(&graded(&folder, "class")), ["ada 2 build.c"]);
}

#[test]
fn moodle_is_read_as_a_zip_or_a_folder() {
    let files: [(&str, &[u8]); 4] = [
        (
            "Lab/Zoë O'Neil_21_assignsubmission_file_/lab.c",
            RIGHT.as_bytes(),
        ),
        (
            "Lab/Zoë O'Neil_21_assignsubmission_onlinetext_/onlinetext.html",
            b"Hi",
        ),
        ("Lab/Li Na_22_assignsubmission_file_lab.c", RIGHT.as_bytes()),
        ("Lab/Li Na_22_assignsubmission_file_run.png", b"\x89PNG"),
    ];
    let expected = ["Li Na 2 lab.c", "Zoë O'Neil 2 lab.c"];
    assert_eq!(scores(&graded_zip(&files)), expected);
    assert_eq!(scores(&graded(&folder_of(&files), ".")), expected);
}

#[test]
fn in_a_plain_folder_each_folder_zip_or_source_is_a_student() {
    let folder = folder_of(&[
        ("class/lab-ada/lab.c", RIGHT.as_bytes()),
        ("class/lab-ada/.git/hooks/x.py", b"print(1)"),
        (
            "class/bo.zip",
            &zip_of(&[("inner.zip", &zip_of(&[("lab.c", RIGHT.as_bytes())]))]),
        ),
        ("class/cy.c", with_header("given.h").as_bytes()),
        ("class/given.h", b"#include <stdio.h>\n"),
        ("class/grades.csv", b"name,grade"),
    ]);
    let records = graded(&folder, "class");
    assert_eq!(
        scores(&records),
        ["bo.zip 2 lab.c", "cy.c 2 cy.c, given.h", "lab-ada 2 lab.c"]
    );
    assert_eq!(records[0]["id"], "");
}

#[test]
fn work_that_cannot_be_tested_has_no_score_and_a_reason() {
    let records = graded_zip(&[
        ("a_1_1_report.pdf", b"%PDF"),
        ("b_2_2_lab.zip", b"PK\x03\x04 cut short"),
        ("c_3_3_lab.zip", &encrypted_zip()),
        ("d_4_4_lab.rar", b"Rar!"),
        ("e_5_link.html", b"<a>"),
        (
            "f_6_5_lab.c",
            b"#include <stdio.h>\nint main() { puts(\"Hello\"); }",
        ),
        ("g_7_6_lab.c", b"#include <ncursesx/menu.h>\nint main() {}"),
        ("h_8_7_lab.c", RIGHT.as_bytes()),
    ]);
    let reasons = [
        "report.pdf",
        "damaged",
        "encrypted",
        "ordinary zip",
        "link.html",
        "No way",
        "lacks",
    ];
    for (record, reason) in records.iter().zip(reasons) {
        assert!(
            record["passed"].is_null() && look(record).contains(reason),
            "{record}"
        );
        assert!(
            !record["feedback"].as_str().unwrap().contains("--"),
            "{record}"
        );
    }
    assert_eq!(records[7]["passed"], 2);
}

#[test]
fn feedback_has_the_students_own_names_and_rows_are_text() {
    let folder = folder_of(&[(
        "class.zip",
        &zip_of(&[
            ("=cmd\x1b[2J_1_1_lab-2.c", b"int main() { oops }"),
            ("bo_2_2_lab.c", RIGHT.as_bytes()),
        ]),
    )]);
    let csv = text_of(&folder, &["--class", "class.zip", "--format", "csv"]);
    let rows: Vec<&str> = csv.lines().collect();
    assert_eq!(
        rows[0],
        "student,id,late,files,passed,total,order 3,order 5,feedback,needs_a_look"
    );
    assert!(rows[1].starts_with(r"'=cmd\u{1b}[2J,1,false,lab.c,0,2,build-error,build-error,"));
    assert!(rows[1].contains(" lab.c:1:") && !rows[1].contains('/'));
    assert_eq!(rows[2], "bo,2,false,lab.c,2,2,pass,pass,Every run passes.,");
}

#[test]
fn the_text_ends_with_who_needs_a_look_and_the_commonest_faults() {
    let folder = folder_of(&[
        ("class/ada/notes.docx", b""),
        ("class/bo.c", b"int main() { oops }"),
        ("class/cy.c", RIGHT.as_bytes()),
    ]);
    let ending = "Graded 3 students: 1 passed, 1 did not, 1 without a score.\n\
        Who needs a look:\n  ada: It could not be tested: it holds no C, C++, Java or Python program, \
        but notes.docx.\nThe commonest causes:\n   1  it does not compile\n";
    let text = text_of(&folder, &["--class", "class"]);
    assert!(text.ends_with(ending), "{text}");
}

#[test]
fn without_the_option_a_class_is_named_as_one_and_a_zip_is_a_program() {
    let class: [(&str, &[u8]); 2] = [
        ("a_1_1_lab.c", RIGHT.as_bytes()),
        ("b_2_2_lab.c", RIGHT.as_bytes()),
    ];
    assert!(text_of(&folder_of(&class), &["."]).contains("--class"));
    assert!(text_of(&folder_of(&[("all.zip", &zip_of(&class))]), &["all.zip"]).contains("--class"));

    let folders: [(&str, &[u8]); 2] =
        [("a/lab.c", RIGHT.as_bytes()), ("b/lab.c", RIGHT.as_bytes())];
    assert!(text_of(&folder_of(&folders), &["."]).contains("--class"));

    let own = folder_of(&[("mine.zip", &zip_of(&[("lab/main.c", RIGHT.as_bytes())]))]);
    assert!(text_of(&own, &["mine.zip"]).contains("Passed 2 of 2."));
}

#[test]
fn nothing_leaves_the_scratch_folder_and_no_link_is_followed() {
    let folder = folder_of(&[
        ("outside/secret.c", RIGHT.as_bytes()),
        ("scratch/.keep", b""),
    ]);
    let outside = folder.path().join("outside");
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default();
    zip.add_symlink("lab.c", outside.join("secret.c").to_str().unwrap(), options)
        .unwrap();
    for name in ["../../../../outside/new.c", r"..\..\..\..\outside\new.c"] {
        zip.start_file(name, options).unwrap();
        zip.write_all(RIGHT.as_bytes()).unwrap();
    }
    fs::create_dir_all(folder.path().join("class/bo")).unwrap();
    fs::write(
        folder.path().join("class/ada.zip"),
        zip.finish().unwrap().into_inner(),
    )
    .unwrap();
    std::os::unix::fs::symlink(&outside, folder.path().join("class/bo/src")).unwrap();
    std::os::unix::fs::symlink(outside.join("secret.c"), folder.path().join("class/cy.c")).unwrap();

    let mut command = test(&folder, &["--class", "class"]);
    let output = command
        .env("TMPDIR", folder.path().join("scratch"))
        .output()
        .unwrap();
    assert!(
        String::from_utf8_lossy(&output.stdout).contains("0 passed, 0 did not, 3 without a score")
    );
    let entries = |path: &Path| fs::read_dir(path).unwrap().count();
    assert_eq!(entries(&outside), 1);
    assert_eq!(entries(&folder.path().join("scratch")), 1);
}

#[test]
fn work_past_a_limit_is_refused_alone() {
    let mut deep = zip_of(&[("lab.c", RIGHT.as_bytes())]);
    for _ in 0..3 {
        deep = zip_of(&[("in.zip", &deep)]);
    }
    let records = graded_zip(&[
        ("a_1_1_deep.zip", &deep),
        ("b_2_2_large.c", &vec![b' '; 9 << 20]),
        ("c_3_3_lab.c", RIGHT.as_bytes()),
    ]);
    assert!(look(&records[0]).contains("nested more than 3 deep"));
    assert!(look(&records[1]).contains("8 MiB"));
    assert_eq!(records[2]["passed"], 2);
}

#[test]
fn rows_that_are_done_survive_ctrl_c() {
    use rustix::process::{Pid, Signal, kill_process};
    let sleeps = "#include <unistd.h>\nint main() { sleep(60); }";
    // With two jobs, the last student is begun only when the one before is done.
    let signals = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n\
        int main() { fclose(fopen(getenv(\"BEGUN\"), \"w\")); sleep(60); }";
    let folder = folder_of(&[
        ("class/a.c", sleeps.as_bytes()),
        ("class/b.c", RIGHT.as_bytes()),
        ("class/c.c", signals.as_bytes()),
    ]);
    let begun = folder.path().join("begun");
    let mut command = test(
        &folder,
        &["--class", "class", "--format", "csv", "--jobs", "2"],
    );
    let mut grading = command
        .env("BEGUN", &begun)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    while !begun.exists() && grading.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    kill_process(Pid::from_child(&grading), Signal::INT).unwrap();

    let mut rows = BufReader::new(grading.stdout.take().unwrap());
    let mut rest = String::new();
    rows.skip_until(b'\n').unwrap();
    rows.read_to_string(&mut rest).unwrap();
    grading.wait().unwrap();
    assert_eq!(rest, "b.c,,,b.c,2,2,pass,pass,Every run passes.,\n");
}
