//! Keys go in and whole screens come out. `INSTA_UPDATE=always cargo test` renews the snapshots.

use std::ops::Range;

use crossterm::event::{KeyCode, KeyEvent};
use insta::assert_snapshot;
use proptest::prelude::*;
use ratatui::Terminal;
use ratatui::backend::TestBackend;

use super::*;
use crate::Method;
use crate::app::Effect;
use crate::app::file::{OpenFile, Origin};
use crate::app::picker::{Entry, Picker};
use crate::app::samples::SAMPLES;
use crate::check::Requirements;
use crate::testing::{seeded, siamese};

const TWO_AND_A_BAD_ONE: &str =
    "Order: 3\n8 1 6\n3 5 7\n4 9 2\n\n8 1 6\n3 x 7\n4 9 2\n\n8 1 6\n3 5 7\n4 9 9\n";

fn build(n: usize, keys: &str) -> App {
    pressed(App::new(siamese(Method::Siamese, n), None), keys)
}

fn file(text: &str, keys: &str) -> App {
    let mut app = build(5, "");
    app.loaded(Ok(OpenFile::new(
        Origin::File("lab.txt".into()),
        text.as_bytes(),
        Requirements::default(),
    )
    .unwrap()));
    pressed(app, keys)
}

fn sample(name: &str, keys: &str) -> App {
    file(SAMPLES.iter().find(|sample| sample.name == name).unwrap().text, keys)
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
        match app.key(KeyEvent::from(code)) {
            Some(Effect::Open(Origin::Sample(sample))) => {
                let file = OpenFile::new(
                    Origin::Sample(sample),
                    sample.text.as_bytes(),
                    Requirements::default(),
                );
                app.loaded(Ok(file.unwrap()));
            }
            Some(Effect::Open(Origin::File(path))) if path.as_os_str() == "." => {
                let entries =
                    vec![Entry::Folder("old".into()), Entry::File("a\u{202e}\x1b.txt".into())];
                app.listed(Picker::new("lab".into(), entries));
            }
            Some(Effect::Open(_)) => app.loaded(Err("no such file".into())),
            _ => {}
        }
    }
    app
}

/// The screen's text. Below it stands the same screen with a letter for each style, and their key.
fn sized(app: &App, width: u16, height: u16) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| draw(frame, app, Colours::On)).unwrap();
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
        text += row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end();
        letters.push('\n');
        text.push('\n');
    }
    let key: Vec<String> = ('a'..).zip(styles).map(|(c, style)| format!("{c}: {style}")).collect();
    format!("{text}\n{letters}\n{}", key.join("\n"))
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
    assert_snapshot!("narrow_terminal", sized(&build(5, "g9\n"), 40, 20));
    assert_snapshot!("too_small", sized(&build(5, ""), 20, 5));
}

#[test]
fn a_finished_overview_has_no_holes_without_colour() {
    let app = build(101, "⇥v");
    let mut terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
    terminal.draw(|frame| draw(frame, &app, Colours::Off)).unwrap();
    let has = |pixel| terminal.backend().buffer().content.iter().any(|cell| cell.symbol() == pixel);
    assert!(has("█") && !has("▀"));
}

#[test]
fn overlays() {
    assert_snapshot!("even_order", screen(&build(5, "   4\n")));
    assert_snapshot!("help", screen(&build(5, "?")));
    assert_snapshot!("picker", screen(&build(5, "o")));
}

#[test]
fn files() {
    assert_snapshot!("failing_file", screen(&sample("nine-wrong-row", "")));
    assert_snapshot!("adding_a_wrong_line", screen(&sample("nine-wrong-row", "]")));
    assert_snapshot!("unreadable_square", screen(&file(TWO_AND_A_BAD_ONE, "\t")));
    assert_snapshot!("repeated_number", screen(&file(TWO_AND_A_BAD_ONE, "\t\t")));
    assert_snapshot!("details", screen(&sample("five-student-bug", "i")));
}

#[test]
fn replay_stops_at_the_mistake_and_goes_on_from_there() {
    let played = sample("five-student-bug", &format!("e{}", "~".repeat(20)));
    assert_eq!(screen(&played), screen(&sample("five-student-bug", "e⇥")));
    assert_snapshot!("replay_at_the_mistake", screen(&played));
    assert_snapshot!("replay_going_on", screen(&pressed(played, "  ")));
}

#[test]
fn practice() {
    assert_snapshot!("practice_question", screen(&build(5, "     t↑")));
    assert_snapshot!("practice_wrong_answer", screen(&build(5, "     t→\n")));
    assert_snapshot!("practice_score", screen(&build(3, "t↑\n↑→\n↑→\n→\n←↓\n↑→\n↑→\n↓\n↑→\n↑→\n")));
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
    assert_eq!((app.scene.step(), time.as_secs()), (10_201, 2));
}

#[test]
fn the_samples_are_what_their_names_say() {
    let first_reason = |name| {
        sample(name, "").scene.report().unwrap().reasons().into_iter().next().unwrap_or_default()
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
            prop_assert!(!text.replace('\n', "").contains(crate::text::is_unprintable));
            prop_assert!(app.scene.step() <= app.scene.last_step());
        }
    }

    #[test]
    fn a_sum_is_shown_whole_or_with_an_ellipsis((width, height) in any_size(24..130)) {
        let text = sized(&build(999_999_999, "⇥"), width, height);
        for (at, _) in text.match_indices(" 4999999985") {
            let shown: String = text[at + 1..].chars().take_while(|&c| c.is_ascii_digit() || c == '…').collect();
            prop_assert!(shown.ends_with('…') || shown.len() == 27 || shown.len() == 18, "{}", text);
        }
    }
}
