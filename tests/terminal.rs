//! The real binary in a pseudo-terminal.
#![cfg(unix)]

use std::fs;
use std::io::{Read, Write};
use std::process::Child;
use std::time::{Duration, Instant};

use pty_process::Size;
use pty_process::blocking::{Command, Pty, open};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use rustix::termios::{LocalModes, tcgetattr};
use tempfile::TempDir;
use vt100::MouseProtocolMode;

/// Only a test that is going to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(90);
const WRONG: &str = "19 25 1 7 13\n24 5 6 12 18\n4 10 11 17 23\n9 15 16 22 3\n14 20 21 2 8\n";

/// A shell script at work in an 80×24 terminal, in a folder that holds `lab.txt`.
struct Terminal {
    pty: Pty,
    shell: Child,
    folder: TempDir,
    parser: vt100::Parser,
}

impl Terminal {
    /// In `script`, `$MS` is the program.
    fn run(script: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("lab.txt"), WRONG).unwrap();
        let (pty, pts) = open().unwrap();
        pty.resize(Size::new(24, 80)).unwrap();
        let shell = Command::new("sh")
            .args(["-c", &format!("{script}; echo \"status $?\"; read done")])
            .envs([
                ("MS", env!("CARGO_BIN_EXE_magic-square")),
                ("TERM", "xterm-256color"),
                ("NO_COLOR", ""),
            ])
            .env_remove("COLORTERM")
            .env("HOME", folder.path())
            .current_dir(&folder)
            .spawn(pts)
            .unwrap();
        Self {
            pty,
            shell,
            folder,
            parser: vt100::Parser::default(),
        }
    }

    #[track_caller]
    fn until(&mut self, what: &str, holds: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let started = Instant::now();
        while !holds(self.parser.screen()) {
            assert!(
                started.elapsed() < PATIENCE,
                "no {what:?} in:\n{}",
                self.parser.screen().contents()
            );
            self.read_within_a_second();
        }
        self
    }

    /// Reads until nothing has been drawn for a second. Each frame ends by hiding the cursor.
    fn frames_until_quiet(&mut self) -> usize {
        let started = Instant::now();
        let mut output = Vec::new();
        while let Some(bytes) = self.read_within_a_second() {
            assert!(started.elapsed() < PATIENCE, "the screen never rests");
            output.extend(bytes);
        }
        String::from_utf8_lossy(&output)
            .matches("\x1b[?25l")
            .count()
    }

    fn read_within_a_second(&mut self) -> Option<Vec<u8>> {
        let second = Timespec {
            tv_sec: 1,
            tv_nsec: 0,
        };
        if poll(&mut [PollFd::new(&self.pty, PollFlags::IN)], Some(&second)) != Ok(1) {
            return None;
        }
        let mut bytes = [0; 4096];
        let length = self.pty.read(&mut bytes).unwrap();
        self.parser.process(&bytes[..length]);
        Some(bytes[..length].to_vec())
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        self.until(text, |screen| screen.contents().contains(text))
    }

    fn types(&mut self, keys: &str) -> &mut Self {
        self.pty.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Presses and releases the left button on `text`, moved by so many columns and rows.
    #[track_caller]
    fn clicks_beside(&mut self, text: &str, right: isize, down: isize) -> &mut Self {
        let rows: Vec<String> = self.sees(text).parser.screen().rows(0, 80).collect();
        let row = rows.iter().position(|row| row.contains(text)).unwrap();
        let before = rows[row].split(text).next().unwrap();
        let x = before.chars().count() as isize + 1 + right;
        let y = row as isize + 1 + down;
        self.types(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"))
    }

    #[track_caller]
    fn clicks(&mut self, text: &str) -> &mut Self {
        self.clicks_beside(text, 0, 0)
    }

    /// Everything that is written from here on, up to `text`.
    fn output_until(&mut self, text: &str) -> String {
        let started = Instant::now();
        let mut output = Vec::new();
        while !self.parser.screen().contents().contains(text) {
            assert!(started.elapsed() < PATIENCE, "no {text:?}");
            output.extend(self.read_within_a_second().unwrap_or_default());
        }
        String::from_utf8_lossy(&output).into()
    }

    #[track_caller]
    fn assert_restored(&mut self) -> &mut Self {
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), MouseProtocolMode::None);
        let modes = tcgetattr(&self.pty).unwrap().local_modes;
        assert!(modes.contains(LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG));
        self
    }
}

/// Starts the program so that it leaves its process id in the file `pid`.
const WITH_PID: &str = r#"sh -c 'echo $$ > pid; exec "$MS" "$@"' sh"#;

fn pid_in(folder: &TempDir) -> Pid {
    Pid::from_raw(
        fs::read_to_string(folder.path().join("pid"))
            .unwrap()
            .trim()
            .parse()
            .unwrap(),
    )
    .unwrap()
}

#[test]
fn step_enter_an_order_and_check_a_file() {
    let mut terminal = Terminal::run("$MS");
    terminal
        .sees("step 0 of 25")
        .types("  ")
        .sees("step 2 of 25")
        .sees("Wrap top");
    terminal
        .types("4\r")
        .sees("4 is even")
        .types("3\r")
        .sees("step 0 of 9");
    terminal.types("\x1b[F").sees("This is a magic square");
    terminal
        .types("onowhere.txt\r")
        .sees("no such file")
        .sees("Esc cancel");
    terminal.types("\x1b").sees("q quit").sees("step 9 of 9");
    terminal
        .types("olab\r")
        .sees("This is not a magic square")
        .types(" ")
        .sees("19 + 25 + 1 + 7 + 13 = 65");
    terminal.types("q").sees("status 0").assert_restored();
}

#[test]
fn the_mouse_steps_seeks_answers_and_quits() {
    let mut terminal = Terminal::run("$MS --no-animation");
    terminal.clicks("Space step").sees("step 1 of");
    assert_ne!(
        terminal.parser.screen().mouse_protocol_mode(),
        MouseProtocolMode::None
    );
    let wheel_down = "\x1b[<65;10;10M";
    terminal.types(wheel_down).sees("step 2 of");
    terminal.clicks_beside("step 2 of", -4, 0).sees("What next");
    terminal.clicks("17 ").sees("step 17 of").sees("Wrap right");
    terminal.clicks("try it").sees("Where does 18 go?");
    terminal.clicks("16").sees("That cell already holds 16.");
    terminal
        .clicks_beside("┃  17", 10, 8)
        .sees("Where does 19 go?");
    terminal.clicks("q quit").sees("status 0").assert_restored();

    let mut terminal = Terminal::run("$MS --no-mouse");
    let screen = terminal.sees("q quit").parser.screen();
    assert_eq!(screen.mouse_protocol_mode(), MouseProtocolMode::None);
}

#[test]
fn a_terminal_with_16_colours_and_one_screen_gets_what_it_knows() {
    let mut terminal = Terminal::run("TERM=xterm $MS");
    let opening = terminal.output_until("q quit");
    assert!(opening.contains("\x1b[?1049h\x1b[2J"));
    let wrap = terminal.types("  ").output_until("Wrap top");
    assert!(opening.contains("\x1b[36;49m") && wrap.contains("\x1b[94;49m"));
    assert!(!(opening + &wrap).contains("8;5;"));
}

#[test]
fn a_number_travels_and_then_the_screen_rests() {
    let mut terminal = Terminal::run("$MS");
    terminal.sees("step 0").types("g3\r").sees("step 3 of");
    terminal.frames_until_quiet();
    assert!(terminal.types(" ").frames_until_quiet() > 1);
    terminal.sees("4  ◄");
}

#[test]
fn without_animation_a_step_is_one_frame() {
    let mut terminal = Terminal::run("$MS --no-animation");
    terminal
        .sees("step 0")
        .types("g3\r")
        .sees("step 3 of")
        .frames_until_quiet();
    terminal.types(" ");
    assert_eq!(terminal.frames_until_quiet(), 1);
    terminal.sees("4  ◄");
}

#[test]
fn replay_and_practice() {
    let mut terminal = Terminal::run("$MS lab.txt");
    terminal
        .sees("e replay")
        .types("e+++")
        .sees("The first difference")
        .sees("A program that prints your square")
        .sees("The method");
    terminal
        .types(" ")
        .sees("step 7 of 25")
        .types("3\rt")
        .sees("Where does 1 go?");
    terminal
        .types("\x1b[B\r")
        .sees("Not there")
        .types("\x1b[A\x1b[A\r")
        .sees("Where does 2 go?");
    terminal.types("q").sees("status 0");
}

#[test]
fn reload_shows_the_new_square_and_survives_a_broken_one() {
    let mut terminal = Terminal::run("$MS lab.txt");
    let path = terminal.sees("order 5").folder.path().join("lab.txt");
    fs::write(&path, "1 2\n3 y\n").unwrap();
    terminal
        .types("r")
        .sees("'y' is not a number")
        .sees("3 y")
        .types("\x1b")
        .sees("order 5");
    fs::write(&path, "8 1 6\n3 5 7\n4 9 2\n").unwrap();
    terminal
        .types("r")
        .sees("order 3")
        .sees("This is a magic square");
}

#[test]
fn a_pipe_a_dropped_path_and_another_folder() {
    let mut terminal =
        Terminal::run("mkdir 'my lab'; $MS 7 > 'my lab/seven'; $MS generate 3 | $MS -");
    terminal
        .sees("standard input, order 3")
        .types("\x1b[200~~/my\\ lab/seven \x1b[201~\r")
        .sees("seven, order 7");
    terminal
        .types("omy\r")
        .sees("/my lab")
        .types("..\r")
        .sees("my lab/")
        .types("durer\r")
        .sees("durer, order 4");
}

#[test]
fn a_file_argument_that_cannot_be_read_is_trouble_however_large() {
    Terminal::run("$MS nowhere")
        .sees("no such file")
        .sees("status 2")
        .assert_restored();
    Terminal::run("yes words | head -n 60000 > big; $MS big")
        .sees("no square found")
        .sees("status 2")
        .assert_restored();
}

#[test]
fn a_slow_file_shows_progress_and_can_be_cancelled() {
    let mut terminal = Terminal::run("mkfifo slow; $MS 301 > big; $MS big");
    terminal
        .sees("big, order 301")
        .types("oslow\r")
        .sees("Reading slow")
        .types("\x1b")
        .sees("Open from");
    terminal
        .types("\r")
        .sees("Reading slow")
        .types("q")
        .sees("status 0");
}

#[test]
fn ctrl_c_quits_from_inside_a_prompt() {
    Terminal::run("$MS")
        .sees("step 0")
        .types("n")
        .sees("an odd number")
        .types("\x03")
        .sees("status 0")
        .assert_restored();
}

#[test]
fn escape_and_a_key_that_arrive_together_are_both_taken() {
    Terminal::run("$MS")
        .sees("step 0")
        .types("n")
        .sees("an odd number")
        .types("\x1bq")
        .sees("status 0");
}

#[test]
fn signals_leave_the_terminal_as_it_was() {
    for (signal, status) in [(Signal::TERM, "status 143"), (Signal::INT, "status 130")] {
        let mut terminal = Terminal::run(&format!("trap : INT; {WITH_PID}"));
        kill_process(pid_in(&terminal.sees("step 0").folder), signal).unwrap();
        terminal.sees(status).assert_restored();
    }
}

#[test]
fn closing_the_window_ends_the_process_even_if_the_shell_ignores_it() {
    let mut terminal = Terminal::run(&format!("trap '' HUP; {WITH_PID}"));
    terminal.sees("step 0");
    let Terminal {
        pty,
        mut shell,
        folder,
        ..
    } = terminal;
    drop(pty);
    // The shell ends once the program has.
    let started = Instant::now();
    while shell.try_wait().unwrap().is_none() {
        if started.elapsed() > PATIENCE {
            kill_process(pid_in(&folder), Signal::KILL).unwrap();
            panic!("the program outlived its terminal");
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn ctrl_z_suspends_and_fg_redraws() {
    let mut terminal = Terminal::run("set -m; $MS; echo stopped here; read go; fg");
    terminal
        .sees("step 0")
        .types("   \x1a")
        .sees("stopped here")
        .assert_restored();
    terminal
        .types("\n")
        .sees("step 3 of 25")
        .sees("Rules")
        .types(" ")
        .sees("step 4 of 25");
    terminal.types("q").sees("status 0").assert_restored();
}

#[test]
fn a_flood_of_keys_is_taken_whole_and_a_resize_redraws() {
    let mut terminal = Terminal::run("$MS 999999999");
    terminal
        .sees("step 0")
        .types(&" ".repeat(3000))
        .sees("step 3000 of");
    terminal.pty.resize(Size::new(5, 20)).unwrap();
    terminal.sees("Too small");
}

fn cells(screen: &vt100::Screen) -> Vec<vt100::Cell> {
    let mut cells = Vec::new();
    for row in 0..24 {
        for column in 0..80 {
            cells.push(screen.cell(row, column).unwrap().clone());
        }
    }
    cells
}

#[test]
fn no_color_keeps_reverse_video_and_underlines_wrong_lines() {
    let is_coloured = |cell: &vt100::Cell| cell.fgcolor() != vt100::Color::Default;
    assert!(
        cells(Terminal::run("$MS").sees("q quit").parser.screen())
            .iter()
            .any(is_coloured)
    );

    let mut terminal = Terminal::run("$MS 5 | sed s/13/14/ > lab.txt; NO_COLOR=1 $MS lab.txt");
    terminal
        .sees("✗")
        .sees("q quit")
        .until("underline", |screen| {
            cells(screen).iter().any(|cell| cell.underline())
        });
    terminal
        .types("5\rg9\r")
        .sees("↑ 2")
        .sees("→ 4")
        .sees("↓ 6");
    let cells = cells(terminal.parser.screen());
    assert!(
        cells
            .iter()
            .any(|cell| cell.contents() == "9" && cell.inverse())
            && !cells.iter().any(is_coloured)
    );
}

#[test]
fn the_linux_console_and_the_flag_get_ascii_alone() {
    for script in ["TERM=linux $MS", "$MS --ascii"] {
        let mut terminal = Terminal::run(script);
        terminal
            .sees("step 0")
            .types("    ")
            .sees("Wrap right")
            .sees("q quit");
        assert!(terminal.parser.screen().contents().is_ascii());
    }
}

#[test]
fn a_report_is_wrapped_between_words_in_a_terminal() {
    Terminal::run("$MS check lab.txt")
        .sees("not from the last\nnumber, prints")
        .sees("status 1");
}

#[test]
fn play_goes_on_after_bytes_that_are_no_key() {
    Terminal::run("$MS 3")
        .sees("step 0")
        .types("++p")
        .sees("pause")
        .types("\x1b[E")
        .sees("step 9 of 9");
}

#[test]
fn option_arrows_move_by_words_in_a_prompt() {
    Terminal::run("$MS")
        .sees("step 0")
        .types("omy lab")
        .sees("> my lab")
        .types("\x1bbnew ")
        .sees("> my new lab");
}

#[test]
fn show_opens_the_results_and_runs_them_again() {
    let mut terminal = Terminal::run(
        "echo cat $PWD/lab.txt > a; echo true > b; $MS test a b --run 'sh {file}' --orders 3,5 --unconfined --show",
    );
    terminal
        .sees("a, no score")
        .sees("whatever is typed")
        .types("\t")
        .sees("a, order 3: wrong-order")
        .types("\t")
        .sees("a, order 5: wrong")
        .types("e+++")
        .sees("The first difference");
    terminal
        .types(".")
        .sees("b, order 5: no-square")
        .types(",")
        .sees("a, order 5: wrong");
    fs::write(terminal.folder.path().join("a"), "$MS generate 5").unwrap();
    terminal
        .types("r")
        .sees("a, order 5: pass")
        .types("q")
        .sees("status 1")
        .assert_restored();
}

/// It goes up where it should go down.
const GOES_UP: &str = r#"#include <stdio.h>
int a[15][15];
int main(void) {
    int n;
    if (scanf("%d", &n) != 1 || n % 2 == 0) { puts("The order must be odd."); return 0; }
    int r = 0, c = n / 2;
    for (int k = 1; k <= n * n; k++) {
        a[r][c] = k;
        if (k % n == 0) {
            r = (r + n - 1) % n;
        } else {
            r = (r + n - 1) % n;
            c = (c + 1) % n;
        }
    }
    for (r = 0; r < n; r++) {
        for (c = 0; c < n; c++) printf("%4d", a[r][c]);
        puts("");
    }
}
"#;

#[test]
fn where_nothing_confines_a_source_that_is_said_before_it_runs() {
    let mut terminal = Terminal::run("MAGIC_SQUARE_NO_LANDLOCK=1 $MS");
    fs::write(terminal.folder.path().join("lab.c"), GOES_UP).unwrap();
    terminal
        .sees("step 0")
        .types("+++olab.c\r")
        .sees("Nothing has been run yet")
        .sees("cannot confine programs")
        .types("q");
}

#[test]
fn a_source_is_run_when_asked_stepped_through_and_run_again_after_an_edit() {
    let mut terminal = Terminal::run("$MS");
    let source = terminal.folder.path().join("lab.c");
    fs::write(&source, GOES_UP).unwrap();
    terminal
        .sees("step 0")
        .types("+++olab.c\r")
        .sees("This is a program")
        .sees("int a[15][15];")
        .types("r")
        .sees("The first difference")
        .sees("Line 8 writes 4 to [0][0].")
        .sees("The method puts 4 in [2][0].")
        .sees("a[r][c] = k;");
    fs::write(&source, GOES_UP.replacen("r + n - 1", "r + 1", 1)).unwrap();
    terminal
        .types("r")
        .sees("7 of 7 passed")
        .types("  ")
        .sees("Line 8 writes 2 to [4][3].")
        .types("7\r")
        .sees("lab.c, order 7")
        .types("  ")
        .sees("Line 8 writes 2 to [6][4].")
        .types("\x1b")
        .sees("Line 8 writes 2 to [4][3].")
        .types("q")
        .sees("status 0")
        .assert_restored();
}

#[test]
fn a_right_formula_is_told_why_it_cannot_be_stepped_through() {
    let formula = r#"#include <stdio.h>
int main(void) {
    int n;
    scanf("%d", &n);
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < n; c++) printf("%4d", (r + c + 1 + n / 2) % n * n + (r + 2 * c + 1) % n + 1);
        puts("");
    }
}
"#;
    let mut terminal = Terminal::run("read saved; $MS test lab.c --orders 5 --show");
    fs::write(terminal.folder.path().join("lab.c"), formula).unwrap();
    terminal
        .types("\r")
        .sees("Every run passes")
        .sees("it was not seen to put 1, 2, 3");
}

#[test]
fn a_class_opens_on_its_students_and_is_graded_again() {
    let mut terminal = Terminal::run(
        "mkdir class; echo true > class/ann.py; echo true > class/bo.py; \
         $MS test --class class --run 'sh {file}' --orders 3 --unconfined --show",
    );
    terminal.sees("student 1 of 2").types("j");
    fs::write(terminal.folder.path().join("class/bo.py"), "$MS generate 3").unwrap();
    terminal
        .types("r")
        .sees("2 students: 1 passed")
        .types("\r")
        .sees("order 3: pass")
        .types("5\r")
        .sees("bo.py, no score")
        .types("\x1b")
        .sees("order 3: pass")
        .types("\x1b")
        .sees("student 2 of 2");
}

#[test]
fn escape_ends_a_program_that_is_running_and_it_can_be_run_again() {
    let mut terminal = Terminal::run(
        "echo true > a; $MS test a --run 'sh {file}' --orders 3 --timeout 100 --unconfined --show",
    );
    let folder = terminal.sees("no-square").folder.path().to_owned();
    let stuck = format!("echo $$ > '{}/pid'; exec sleep 100", folder.display());
    fs::write(folder.join("a"), stuck).unwrap();
    let has_started = |_: &_| fs::read(folder.join("pid")).is_ok_and(|id| !id.is_empty());
    terminal.types("r").until("its start", has_started);
    let program = pid_in(&terminal.folder);
    terminal
        .sees("Esc cancel")
        .types("\x1b")
        .sees("r run again");
    terminal.until("its end", |_| test_kill_process(program).is_err());
    fs::write(folder.join("a"), "$MS generate 3").unwrap();
    terminal.types("r").sees("order 3: pass");
}

#[test]
fn a_dumb_terminal_gets_plain_text() {
    Terminal::run("TERM=dumb $MS 3")
        .sees("3 5 7")
        .sees("status 0");
    Terminal::run("TERM=dumb $MS")
        .sees("needs a terminal")
        .sees("status 2");
}

#[test]
fn the_headless_commands_know_when_a_person_is_there() {
    Terminal::run("$MS generate")
        .sees("Order")
        .types("4\n")
        .sees("4 is even")
        .types("3\n")
        .sees("3 5 7");
    Terminal::run("$MS check").sees("Usage").sees("status 2");
    let mut terminal = Terminal::run(&format!("{WITH_PID} generate 999999999 > /dev/null"));
    kill_process(
        pid_in(&terminal.sees("% of the numbers").folder),
        Signal::KILL,
    )
    .unwrap();
}
