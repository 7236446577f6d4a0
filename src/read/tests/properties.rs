//! What must hold for any square in any layout, and for any bytes at all.

use proptest::prelude::*;

use super::generators::*;
use super::*;
use crate::support::testing::seeded;

#[rustfmt::skip]
const PIECES: [&str; 36] = [
    "0", "1", "2", "3", "17", "-4", "99999999999999999999", "1 2 3", " ", " ", "\n", "\n", "\n\n", "\r", "\t", ",", ";", "[", "]", "(", ")", "|", "---",
    ".", "e", "x", ":", "=", "\\\\", "\"", "sum", "Column 2", "[,2]", "n = 1", "−", "\u{a0}",
];

fn is_part_of(some: &[i64], all: &[i64]) -> bool {
    let mut rest = all.iter();
    some.iter().all(|number| rest.any(|other| other == number))
}

proptest! {
    // Set PROPTEST_CASES for a longer run.
    #![proptest_config(seeded(std::env::var("PROPTEST_CASES").map_or(3000, |cases| cases.parse().unwrap())))]

    #[test]
    fn a_damaged_square_beside_a_right_one_is_read_as_written_or_is_an_error(
        (right, other) in (random_square(), random_square()),
        choices: [usize; 8], other_choices: [usize; 8], shares_layout: bool,
        kind: usize, at: usize, is_first: bool,
    ) {
        let (damaged, written) = decorate_cells(&damage(&other, kind, at), other.len(), if shares_layout { choices } else { other_choices });
        let whole = decorate(&right, choices);
        let text = if is_first { format!("{damaged}\nNext\n{whole}") } else { format!("{whole}\nNext\n{damaged}") };
        // An index or a sum can stand in for a lost column, and four or nine cells are a square on one line.
        if let Ok(readings) = read(text.as_bytes(), None).collect::<Result<Vec<_>, _>>() {
            let numbers: Vec<Vec<i64>> = readings.iter().map(|reading| reading.square().rows().flatten().collect()).collect();
            let cells: Vec<i64> = damage(&other, kind, at).into_iter().flatten().flatten().collect();
            let is_as_written = |read: &Vec<i64>| is_part_of(&cells, read) && is_part_of(read, &written);
            prop_assert!(numbers.len() == 2 && is_as_written(&numbers[usize::from(!is_first)]) && numbers[usize::from(is_first)] == right.concat(), "{}", text);
        }
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_decorated_square_reads_back_exactly(rows in random_square(), choices: [usize; 8]) {
        let text = decorate(&rows, choices);
        prop_assert_eq!(outcome(encode(&text, choices[7]), None), [slashed(&rows)], "{}", text);
    }

    #[test]
    fn no_bytes_cause_a_panic_or_an_unsafe_message(
        bytes in prop_oneof![
            prop::collection::vec(any::<u8>(), 0..80),
            prop::collection::vec(prop::sample::select(&PIECES[..]), 0..60).prop_map(|pieces| pieces.concat().into_bytes()),
        ],
        order in prop::option::of(1..5usize),
    ) {
        let results = outcome(bytes, order);
        prop_assert!(!results.is_empty() && !results.concat().contains(crate::support::text::is_unprintable));
    }

    #[test]
    fn the_fast_path_agrees_with_the_slow_one(line in r"[ ,\t]{0,2}(([0-9]{3} ){0,6}|[-+]?[0-9]{1,20}[ ,\t]{1,2}|[0-9]{7,9}[ ,]|[-.x/:é]){1,6}[0-9]{0,3}") {
        if let Some(fast) = lex::plain::row(1, line.as_bytes(), &mut Vec::new()) {
            let slow = lex::lex_line(1, line.as_bytes(), Notes::default()).unwrap();
            prop_assert_eq!(slow, [lex::Piece { line: 1, item: Item::Row(fast), part: lex::Part::Middle, deepens: 0 }]);
        } else {
            let is_plain = line.split(' ').all(|word| word.is_empty() || word.parse::<i64>().is_ok());
            prop_assert!(!is_plain || line.trim().is_empty());
        }
    }
}
