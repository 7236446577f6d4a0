//! Keys go in and whole screens come out. `INSTA_UPDATE=always cargo test` renews the snapshots.

use std::ops::Range;

use crossterm::event::{KeyCode, KeyEvent};
use insta::assert_snapshot;
use proptest::prelude::*;
use ratatui::Terminal;
use ratatui::backend::TestBackend;

use super::*;
use crate::method::Orientation;
use crate::report::Requirements;
use crate::square::samples::SAMPLES;
use crate::support::testing::{seeded, siamese};
use crate::visualizer::app::Effect;
use crate::visualizer::app::file::{OpenFile, Origin};
use crate::visualizer::app::picker::{Picker, PickerEntry};
use crate::visualizer::app::scenes::Build;

const TWO_AND_A_BAD_ONE: &str =
    "Order: 3\n8 1 6\n3 5 7\n4 9 2\n\n8 1 6\n3 x 7\n4 9 2\n\n8 1 6\n3 5 7\n4 9 9\n";

fn build(n: usize, keys: &str) -> App {
    pressed(
        App::new(Build::siamese(siamese(Orientation::Siamese, n)), None),
        keys,
    )
}

fn file(text: &str, keys: &str) -> App {
    let mut app = build(5, "");
    app.show_file(Ok(OpenFile::new(
        Origin::File("lab.txt".into()),
        text.as_bytes(),
        Requirements::default(),
    )
    .unwrap()));
    pressed(app, keys)
}

fn sample(name: &str, keys: &str) -> App {
    file(
        SAMPLES
            .iter()
            .find(|sample| sample.name == name)
            .unwrap()
            .text,
        keys,
    )
}

/// Each character is a key. `~` lets a frame of play pass, and every file on disk is missing.
fn pressed(mut app: App, keys: &str) -> App {
    for c in keys.chars() {
        let code = match c {
            '~' => {
                app.tick();
                continue;
            }
            '\n' => KeyCode::Enter,
            '\t' => KeyCode::Tab,
            '⎋' => KeyCode::Esc,
            '⌫' => KeyCode::Backspace,
            '←' => KeyCode::Left,
            '→' => KeyCode::Right,
            '↑' => KeyCode::Up,
            '↓' => KeyCode::Down,
            '⇤' => KeyCode::Home,
            '⇥' => KeyCode::End,
            c => KeyCode::Char(c),
        };
        match app.handle_key(KeyEvent::from(code)) {
            Some(Effect::Open(Origin::Sample(sample))) => {
                let file = OpenFile::new(
                    Origin::Sample(sample),
                    sample.text.as_bytes(),
                    Requirements::default(),
                );
                app.show_file(Ok(file.unwrap()));
            }
            Some(Effect::Open(Origin::File(path))) if path.as_os_str() == "." => {
                let entries = vec![
                    PickerEntry::Folder("old".into()),
                    PickerEntry::File("a\u{202e}\x1b.txt".into()),
                ];
                app.show_folder(Picker::new("lab".into(), entries));
            }
            Some(Effect::Open(_)) => app.show_file(Err("no such file".into())),
            _ => {}
        }
    }
    app
}

/// The screen's text. Below it stands the same screen with a letter for each style, and their key.
fn themed(app: &App, width: u16, height: u16, theme: Theme) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    let mut app = app.clone();
    app.fit_to_window(measure(&app, Size::new(width, height), theme));
    terminal.draw(|frame| draw(frame, &app, theme)).unwrap();
    let (mut text, mut letters, mut styles) = (String::new(), String::new(), Vec::new());
    for row in terminal.backend().buffer().content.chunks(width.into()) {
        let mut letter = |cell: &ratatui::buffer::Cell| {
            let style = format!("{:?} on {:?} {:?}", cell.fg, cell.bg, cell.modifier);
            if style == "Reset on Reset NONE" {
                return ' ';
            }
            if !styles.contains(&style) {
                styles.push(style.clone());
            }
            (b'a' + styles.iter().position(|known| *known == style).unwrap() as u8) as char
        };
        letters += row.iter().map(&mut letter).collect::<String>().trim_end();
        text += row
            .iter()
            .map(|cell| cell.symbol())
            .collect::<String>()
            .trim_end();
        letters.push('\n');
        text.push('\n');
    }
    let key: Vec<String> = ('a'..)
        .zip(styles)
        .map(|(c, style)| format!("{c}: {style}"))
        .collect();
    format!("{text}\n{letters}\n{}", key.join("\n"))
}

const FULL: Theme = Theme {
    has_colour: true,
    is_ascii: false,
};
const POOR: Theme = Theme {
    has_colour: false,
    is_ascii: true,
};

fn sized(app: &App, width: u16, height: u16) -> String {
    themed(app, width, height, FULL)
}

/// The lines of the screen's text alone.
fn lines(app: &App, width: u16, height: u16) -> Vec<String> {
    sized(app, width, height)
        .lines()
        .take(height.into())
        .map(String::from)
        .collect()
}

/// The words of the panel at the top left, on one line.
fn sentence(app: &App) -> String {
    let lines = lines(app, 160, 48);
    let inside = lines[2..].iter().take_while(|line| line.starts_with('│'));
    inside
        .flat_map(|line| line.split('│').nth(1).unwrap().split_whitespace())
        .collect::<Vec<_>>()
        .join(" ")
}

fn screen(app: &App) -> String {
    sized(app, 80, 24)
}

#[test]
fn each_rule() {
    assert_snapshot!("first_screen", screen(&build(5, "")));
    for (name, step) in [
        ("start", 1),
        ("diagonal", 3),
        ("wrap_right", 4),
        ("move_down", 6),
        ("wrap_top", 9),
        ("corner", 16),
    ] {
        assert_snapshot!(name, screen(&build(5, &" ".repeat(step))));
    }
    assert_snapshot!("another_orientation", screen(&build(5, "mmmmmmm  ")));
}

#[test]
fn finished_squares() {
    assert_snapshot!("finished_order_1", screen(&build(1, " ")));
    assert_snapshot!("finished_order_9", screen(&build(9, "⇥")));
    assert_snapshot!("finished_huge", screen(&build(999_999_999, "⇥")));
}

#[test]
fn large_squares_and_other_sizes() {
    assert_snapshot!("far_wrap", screen(&build(101, "g5000\n]")));
    assert_snapshot!("overview", screen(&build(101, "g3000\nv")));
    assert_snapshot!("large_terminal", sized(&build(5, "g9\n"), 160, 48));
    assert_snapshot!("projector", sized(&build(5, "g4\n"), 120, 35));
    assert_snapshot!("zoom", sized(&build(5, "g16\nz"), 100, 32));
    assert_snapshot!("code", screen(&build(5, "g6\ns")));
    assert_snapshot!(
        "ascii_without_colour",
        themed(&build(5, "g17\n"), 80, 24, POOR)
    );
    assert_snapshot!(
        "overview_without_colour",
        themed(&build(101, "⇥v"), 80, 24, POOR)
    );
    assert_snapshot!("narrow_terminal", sized(&build(5, "g9\n"), 40, 20));
    assert_snapshot!("too_small", sized(&build(5, ""), 20, 5));
}

#[test]
fn digits_are_large_where_a_room_would_read_them() {
    let is_large = |n, width, height| sized(&build(n, "  "), width, height).contains('█');
    assert!(is_large(5, 120, 35) && is_large(7, 160, 48) && !is_large(5, 80, 24));
}

#[test]
fn the_code_is_shown_unasked_only_on_a_large_screen() {
    let has_code = |keys, width, height| sized(&build(5, keys), width, height).contains("╭ Code");
    assert!(has_code("", 120, 35) && !has_code("", 119, 35) && !has_code("", 120, 34));
    assert!(has_code("s", 80, 24) && !has_code("ss", 80, 24));
}

#[test]
fn no_mark_touches_a_number_and_the_square_never_shifts() {
    for (n, turns) in [
        (3, ""),
        (5, ""),
        (5, "mmm"),
        (7, "mmmmmm"),
        (9, ""),
        (9, "mmmmm"),
    ] {
        let mut app = build(n, turns);
        let frame = |app: &App| {
            lines(app, 80, 24)
                .iter()
                .position(|line| line.starts_with("╭ Square "))
        };
        let top = frame(&app).unwrap();
        for _ in 0..n * n {
            app = pressed(app, " ");
            assert_eq!(frame(&app), Some(top));
            for line in &lines(&app, 80, 24)[top + 1..22] {
                let panel: Vec<char> = line.split("││").next().unwrap().chars().collect();
                let is_mark = |c: char| "↗↖↘↙↑↓←→▲▼◄►×╱╲()".contains(c);
                let touch = |a: char, b: char| a.is_ascii_digit() && is_mark(b);
                assert!(
                    !panel
                        .windows(2)
                        .any(|pair| touch(pair[0], pair[1]) || touch(pair[1], pair[0])),
                    "{line}"
                );
            }
        }
    }
}

#[test]
fn why_it_is_magic() {
    assert_snapshot!("why", screen(&build(5, "w    ")));
    assert!(sentence(&build(5, "w⇥")).ends_with("here 65. That is n(n²+1)/2."));
    assert!(sentence(&build(9, "w⇥←")).contains(
        "three times each, but their average is the same: 1 + 4 + 7 + 1 + 4 + 7 + 1 + 4 + 7 = 36"
    ));
    assert_eq!(screen(&build(5, "   w  w")), screen(&build(5, "   ")));
}

#[test]
fn every_addition_in_the_argument_is_true() {
    let mut additions = 0;
    for (n, turns) in [3, 5, 7, 9]
        .into_iter()
        .flat_map(|n| (0..8).map(move |turns| (n, turns)))
    {
        for point in 1..8 {
            let text = sentence(&build(
                n,
                &format!("{}w{}", "m".repeat(turns), " ".repeat(point)),
            ));
            for (at, _) in text.match_indices(" = ") {
                let left = text[..at]
                    .rsplit(|c: char| !c.is_ascii_digit() && !" +×".contains(c))
                    .next()
                    .unwrap();
                let product = |term: &str| {
                    term.split('×')
                        .map(|k| k.trim().parse::<i64>().unwrap())
                        .product::<i64>()
                };
                let right: String = text[at + 3..]
                    .chars()
                    .take_while(char::is_ascii_digit)
                    .collect();
                assert_eq!(
                    left.split('+').map(product).sum::<i64>().to_string(),
                    right,
                    "{text}"
                );
                additions += 1;
            }
        }
    }
    assert!(additions > 300);
}

#[test]
fn practice_gives_the_answer_only_at_the_second_miss() {
    assert!(!sentence(&build(5, "     t→\n")).contains("below"));
    assert!(sentence(&build(5, "     t→\n→\n")).contains("6 goes below 5: row 3, column 2"));
    assert_eq!(
        screen(&build(5, "     t  ↓ ")),
        screen(&build(5, "     t↓ "))
    );
}

#[test]
fn overlays() {
    assert_snapshot!("bad_order", screen(&build(5, "   4.5\n")));
    assert_snapshot!("help", screen(&build(5, "?")));
    assert_snapshot!("picker", screen(&build(5, "o")));
}

#[test]
fn what_if() {
    assert_snapshot!("chooser_with_a_step_changed", screen(&build(5, "x\t\t↑")));
    assert_snapshot!("even_order", screen(&build(5, "4\n")));
    assert_snapshot!(
        "siamese_walk_at_an_even_order",
        screen(&build(5, "4\n↓\n⇥"))
    );
    assert_snapshot!("knight", screen(&build(5, "x↑\n      ")));
    assert_snapshot!("stuck_walk", screen(&build(5, "x\t\t\t↑\n⇥")));
    assert_snapshot!("doubly_even", screen(&build(5, "4\n\ng8\n")));
    assert_snapshot!("strachey", screen(&build(5, "6\n\ng7\n")));
    assert!(screen(&build(5, "1002\n\n⇥")).contains("This is a magic square"));
}

#[test]
fn files() {
    assert_snapshot!("failing_file", screen(&sample("nine-wrong-row", "")));
    assert_snapshot!(
        "adding_a_wrong_line",
        screen(&sample("nine-wrong-row", "]"))
    );
    assert_snapshot!("unreadable_square", screen(&file(TWO_AND_A_BAD_ONE, "\t")));
    assert_snapshot!("repeated_number", screen(&file(TWO_AND_A_BAD_ONE, "\t\t")));
    assert_snapshot!("details", screen(&sample("five-student-bug", "i")));
}

#[test]
fn replay_stops_at_the_mistake_and_goes_on_from_there() {
    let played = sample("five-student-bug", &format!("e{}", "~".repeat(20)));
    assert_eq!(screen(&played), screen(&sample("five-student-bug", "e⇥")));
    assert_snapshot!("replay_at_the_mistake", screen(&played));
    let outside = file(
        "19 25 1 7 13\n24 0 6 12 18\n0 5 11 17 23\n4 10 16 22 0\n9 15 21 0 3",
        "e⇥",
    );
    assert_snapshot!("replay_of_a_write_outside", sized(&outside, 120, 35));
    let overwriting = file(
        "0 0 21 0 0\n0 25 0 0 0\n24 0 0 0 0\n0 0 0 0 23\n0 0 0 22 0",
        "e⇥",
    );
    assert!(sentence(&overwriting).starts_with(
        "Your program writes 6 in row 1, column 3, over 1. Later it writes 21 there."
    ));
    assert_snapshot!("replay_of_a_swap", screen(&sample("nine-wrong-row", "e⇥")));
    assert_snapshot!("replay_going_on", screen(&pressed(played, "  ")));
}

#[test]
fn practice() {
    assert_snapshot!("practice_question", screen(&build(5, "     t↑")));
    assert_snapshot!("practice_wrong_answer", screen(&build(5, "     t→\n")));
    assert_snapshot!("practice_second_miss", screen(&build(5, "     t→\n→\n")));
    assert_snapshot!(
        "practice_score",
        screen(&build(3, "t↑\n↑→\n↑→\n→\n←↓\n↑→\n↑→\n↓\n↑→\n↑→\n"))
    );
}

#[test]
fn ways_to_one_step_give_one_screen() {
    let seventh = screen(&build(5, "       "));
    for keys in [
        "g7\n",
        "⇥⇤→→→→→→→→←",
        "p~~~~~~~p",
        "]]]] ",
        "g7\n4\n⎋",
        "g7\nx↓\t→⎋",
        "g7\ng99\n⎋",
        "g7\njjc",
        "g7\nonothing\n⎋",
    ] {
        assert_eq!(screen(&build(5, keys)), seventh, "{keys:?}");
    }
}

#[test]
fn play_can_finish_order_101_in_seconds_and_then_rests() {
    let mut app = build(101, "p++++++++++");
    let mut time = std::time::Duration::ZERO;
    while let Some(speed) = app.playing() {
        time += speed.interval();
        app.tick();
    }
    assert_eq!((app.scene.timeline().step, time.as_secs()), (10_201, 2));
}

#[test]
fn the_samples_are_what_their_names_say() {
    let first_reason = |name| {
        let text = SAMPLES
            .iter()
            .find(|sample| sample.name == name)
            .unwrap()
            .text;
        let reading = crate::read(text.as_bytes(), None).next().unwrap().unwrap();
        crate::check(reading.square())
            .reasons()
            .into_iter()
            .next()
            .unwrap_or_default()
    };
    for name in ["lo-shu", "durer", "nine-siamese", "nine-composite"] {
        assert_eq!(first_reason(name), "");
    }
    assert!(first_reason("nine-wrong-row").starts_with("row 3"));
    assert!(first_reason("nine-wrong-column").starts_with("column 2"));
    assert!(first_reason("nine-diagonals-differ").contains("but the backward diagonal"));
    assert_eq!(
        first_reason("nine-diagonals-agree"),
        "the forward diagonal has sum 378, but row 1 has sum 369"
    );
}

fn any_app() -> impl Strategy<Value = App> {
    let huge = format!("{0} {1} 0\n1 {0} 2\n{1} {1} {1}", i64::MAX, i64::MIN);
    let wide = "7 ".repeat(40 * 40);
    let starts = vec![
        build(1, ""),
        build(5, ""),
        build(101, ""),
        build(5, "x\t"),
        build(5, "6\n\n"),
        build(5, "2\n"),
        file(
            "0 0 21 0 0\n0 25 0 0 0\n24 0 0 0 0\n0 0 0 0 23\n0 0 0 22 0",
            "e",
        ),
        build(999_999_999, ""),
        file(TWO_AND_A_BAD_ONE, ""),
        file("0", ""),
        file(&huge, ""),
        file(&wide, ""),
        sample("five-student-bug", ""),
    ];
    prop::sample::select(starts)
}

fn any_size(columns: Range<u16>) -> impl Strategy<Value = (u16, u16)> {
    prop_oneof![(columns.clone(), 1..14u16), (columns, 10..60u16)]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_keys_at_no_size_cause_a_panic(
        mut app in any_app(),
        turns in prop::collection::vec(("[ \n\t⎋⌫←→↑↓⇤⇥~\\[\\]+?a-zHJKL0-9界-]{1,4}", any_size(1..170)), 1..20),
    ) {
        for (keys, (width, height)) in turns {
            app = pressed(app, &keys);
            let text = sized(&app, width, height);
            prop_assert!(!text.replace('\n', "").contains(crate::support::text::is_unprintable));
            prop_assert!(themed(&app, width, height, POOR).is_ascii());
            prop_assert!(app.scene.timeline().step <= app.scene.timeline().last);
        }
    }

}

#[test]
fn a_sum_is_shown_whole_or_with_an_ellipsis() {
    let (mut whole, mut cut) = (0, 0);
    for width in 24..130 {
        let text = sized(&build(999_999_999, "⇥"), width, 30);
        for (at, _) in text.match_indices(" 4999999985") {
            let shown: String = text[at + 1..]
                .chars()
                .take_while(|&c| c.is_ascii_digit() || c == '…')
                .collect();
            match shown.ends_with('…') {
                true => cut += 1,
                false => whole += 1,
            }
            assert!(
                shown.ends_with('…') || shown.len() == 27 || shown.len() == 18,
                "{text}"
            );
        }
    }
    assert!(whole > 0 && cut > 0);
}
