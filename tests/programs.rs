//! `test` on real programs. They are shell scripts, and C, whose compiler Rust needs anyway.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

#[cfg(target_os = "linux")]
use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use serde_json::Value;
use tempfile::TempDir;

const OURS: &str = env!("CARGO_BIN_EXE_magic-square");

const C_WITH_A_SLIP: &str = r#"
#include <stdio.h>
int a[40][40], n;
int main(void) {
    scanf("%d", &n);
    if (n % 2 == 0) { puts("Odd, please."); return 1; }
    int r = 0, c = n / 2;
    for (int k = 1; k < n * n; k++) {
        a[r][c] = k;
        if (k % n) { r = (r + n - 1) % n; c = (c + 1) % n; } else r++;
    }
    for (r = 0; r < n; r++) { for (c = 0; c < n; c++) printf("%4d", a[r][c]); puts(""); }
}"#;

/// A folder of programs. Any name without an extension is a shell script, in which `$MS` is ours.
fn class(programs: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in programs {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(
            &path,
            if name.contains('.') {
                text.to_string()
            } else {
                format!("#!/bin/sh\n{text}\n")
            },
        )
        .unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }
    folder
}

fn command(folder: &TempDir, arguments: &[&str]) -> Command {
    let mut command = Command::new(OURS);
    command
        .args(arguments)
        .current_dir(folder)
        .env("MS", OURS)
        .env("HERE", folder.path());
    command
}

fn run(folder: &TempDir, arguments: &[&str]) -> (i32, String) {
    let output = command(folder, arguments).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

/// The outcome of each run of one script, and its feedback.
fn outcomes(script: &str, options: &[&str]) -> (Vec<String>, String) {
    let (_, json) = run(
        &class(&[("lab", script)]),
        &[&["test", "lab", "--format", "json"], options].concat(),
    );
    let record: Value = serde_json::from_str(&json).unwrap();
    let runs = record["runs"].as_array().unwrap().iter();
    (
        runs.map(|run| run["outcome"].as_str().unwrap().into())
            .collect(),
        record["feedback"].as_str().unwrap().into(),
    )
}

#[test]
fn each_way_to_end_has_its_outcome_and_its_words() {
    for (script, outcome, words) in [
        (
            "read n; test -t 0 && $MS generate $n; exit 9",
            "pass",
            "Every run passes",
        ),
        (
            "printf 'From 1 to 99 '; read n; $MS generate $n",
            "pass",
            "",
        ),
        (
            "read n; $MS generate $n; while :; do read n; echo Again; done",
            "pass",
            "",
        ),
        (
            "read n; $MS generate $n | tr 8 7; while :; do read n; done",
            "wrong",
            "not magic",
        ),
        ("n=$(cat); sleep 0.8; $MS generate $n", "pass", ""),
        ("$MS generate 5", "wrong-order", "--orders 5"),
        ("read n", "no-square", "ended without printing a square"),
        ("read choice; read n; echo Bye", "no-square", "--input"),
        ("echo 8 1 6; kill -SEGV $$", "crash", "segmentation fault"),
        (
            "echo 'IndexError: too far'; exit 1",
            "crash",
            "uncaught exception: IndexError: too far",
        ),
        ("yes Working", "flood", "8 MiB"),
    ] {
        let (found, feedback) = outcomes(script, &["--orders", "3", "--timeout", "60"]);
        assert!(
            found == [outcome] && feedback.contains(words),
            "{script}: {found:?} {feedback}"
        );
    }
    assert_eq!(
        outcomes("sleep 60", &["--orders", "3", "--timeout", "0.3"]).0,
        ["timeout"]
    );
}

#[test]
fn the_trial_of_4_may_be_refused_or_solved_but_not_got_wrong() {
    let trial = |script: &str| outcomes(script, &["--timeout", "60"]).0.pop().unwrap();
    assert_eq!(trial("read n; $MS generate $n"), "pass");
    assert_eq!(trial("read n; $MS generate $n --method auto"), "pass");
    assert_eq!(
        trial("read n; while [ $n = 4 ]; do read m; done; $MS generate $n"),
        "pass"
    );
    assert_eq!(trial("read n; $MS generate $n --break down"), "wrong");
}

#[test]
fn input_and_run_say_how_a_program_gets_its_order() {
    let menu = "read choice; read n; [ $choice = b ] && $MS generate $n";
    assert_eq!(
        outcomes(menu, &["--orders", "3", "--input", r"b\n{n}"]).0,
        ["pass"]
    );
    assert_eq!(
        outcomes(
            "$MS generate $1",
            &["--orders", "5", "--run", "sh {file} {n}"]
        )
        .0,
        ["pass"]
    );
    assert_eq!(
        outcomes(
            "read n; $MS generate $n",
            &["--orders", "5", "--method", "bachet"]
        )
        .0,
        ["wrong"]
    );
}

#[test]
fn a_class_gets_a_row_each_in_the_order_given() {
    let right = C_WITH_A_SLIP.replace("k < n", "k <= n");
    let folder = class(&[
        ("=a; touch x.c", &right),
        ("b/lab.c", C_WITH_A_SLIP),
        ("c.c", "int main() { oops }"),
    ]);
    let arguments = [
        "test",
        "=a; touch x.c",
        "b",
        "c.c",
        "d.c",
        "--orders",
        "3,5",
    ];
    let (status, csv) = run(&folder, &[&arguments[..], &["--format", "excel"]].concat());
    let rows: Vec<&str> = csv.lines().collect();
    assert_eq!(
        (status, rows[0]),
        (2, "\u{feff}program,passed,total,order 3,order 5,feedback")
    );
    assert_eq!(rows[1], "'=a; touch x.c,2,2,pass,pass,Every run passes.");
    assert!(
        rows[2].starts_with("b,0,2,wrong,wrong,")
            && rows[2].contains("ends its loop one number early")
    );
    assert!(rows[3].starts_with("c.c,0,2,build-error,build-error,") && rows[3].contains("c.c:1:"));
    assert_eq!(
        rows[4],
        "d.c,0,2,,,It could not be tested: no such file; check the name and the folder."
    );
    assert!(
        run(&folder, &arguments)
            .1
            .contains("   1  a slip in the loop's first or last number\n")
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);

    let results: Value =
        serde_json::from_str(&run(&folder, &["test", "b", "--format", "gradescope"]).1).unwrap();
    assert_eq!(
        (&results["score"], &results["tests"][6]["max_score"]),
        (&1.into(), &1.into())
    );
    let without_compilers = command(&folder, &["test", "b"])
        .env("PATH", "/nowhere")
        .output()
        .unwrap();
    assert!(
        String::from_utf8_lossy(&without_compilers.stderr)
            .contains("cc was not found; install a C compiler")
    );
}

#[test]
fn what_a_program_prints_stays_text() {
    let (_, text) = run(
        &class(&[("lab", r"printf '\033[2Joops\n'")]),
        &["test", "lab", "--orders", "3"],
    );
    assert!(text.contains(r"\u{1b}[2Joops") && !text.contains('\x1b'));
}

#[test]
fn a_checker_is_told_its_omission() {
    let right = r#"echo Magic square checker; $MS check --order 9 "$1" > /dev/null && echo It is magic || echo It is not magic"#;
    assert!(
        outcomes(right, &["--checker"])
            .0
            .iter()
            .all(|outcome| outcome == "pass")
    );
    let without_columns = r#"$MS check "$1" | grep -qE '^  (row|the)' && echo Not magic || { $MS check "$1" | grep -q This && echo Magic; }"#;
    let (found, feedback) = outcomes(without_columns, &["--checker"]);
    assert_eq!(found.iter().filter(|outcome| *outcome != "pass").count(), 1);
    assert!(feedback.contains("not to check the columns"));
}

#[test]
fn samples_are_written_and_nothing_is_overwritten() {
    let folder = class(&[("out/durer.txt", "mine")]);
    assert_eq!(
        run(&folder, &["samples", "out"]),
        (
            0,
            "Wrote 22 files to out, and left the 1 that were there already.\n".into()
        )
    );
    assert_eq!(
        fs::read_to_string(folder.path().join("out/durer.txt")).unwrap(),
        "mine"
    );
    assert_eq!(run(&folder, &["check", "out/checker-another-sum.txt"]).0, 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_child_that_the_shell_started_is_left_alone() {
    let folder = class(&[("lab", "read n; $MS generate $n")]);
    let line = r#"sleep 60 >/dev/null 2>&1 & echo $!; exec "$0" test lab --orders 3 >/dev/null"#;
    let mut shell = Command::new("sh");
    shell
        .args(["-c", line, env!("CARGO_BIN_EXE_magic-square")])
        .current_dir(&folder);
    let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap();
    let sleeper = Pid::from_raw(printed.trim().parse().unwrap()).unwrap();
    assert!(kill_process(sleeper, Signal::KILL).is_ok());
}

#[cfg(target_os = "linux")]
#[test]
fn no_child_outlives_its_run_or_ctrl_c() {
    let leaves = r#"setsid sh -c 'trap "" HUP; echo $$ > "$HERE/new"; mv "$HERE/new" "$HERE/pid"; exec sleep 60' & until [ -e "$HERE/pid" ]; do sleep 0.01; done"#;
    let child_of = |folder: &TempDir| {
        Pid::from_raw(
            fs::read_to_string(folder.path().join("pid"))
                .ok()?
                .trim()
                .parse()
                .ok()?,
        )
    };

    let folder = class(&[("lab", leaves)]);
    run(
        &folder,
        &["test", "lab", "--orders", "3", "--timeout", "60"],
    );
    assert!(test_kill_process(child_of(&folder).unwrap()).is_err());

    let (folder, scratch) = (
        class(&[("lab", &format!("{leaves}; sleep 60"))]),
        tempfile::tempdir().unwrap(),
    );
    let mut testing = command(
        &folder,
        &["test", "lab", "--orders", "3", "--timeout", "60"],
    );
    let mut testing = testing
        .env("TMPDIR", scratch.path())
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    while child_of(&folder).is_none() && testing.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    kill_process(Pid::from_child(&testing), Signal::INT).unwrap();
    testing.wait().unwrap();
    assert!(test_kill_process(child_of(&folder).unwrap()).is_err());
    assert_eq!(fs::read_dir(&scratch).unwrap().count(), 0);
}
