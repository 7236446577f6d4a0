//! Noticing that a program prints the same text over and over.
//!
//! A C or C++ program that asks again is not stopped by the end of its input. Its `scanf` fails at
//! once, so it prints its question, or its whole square, for ever. Where it gets stopped is chance,
//! so the repeats are cut off, and what is left is the same on every run.

/// The longest text whose repeats are noticed. It holds a square of order 35.
const LONGEST_ROUND: usize = 8 << 10;
/// The output must end in this many equal rounds, and in at least `LEAST_BYTES` of them.
const LEAST_ROUNDS: usize = 4;
const LEAST_BYTES: usize = 2 << 10;
/// Enough to be sure of one whole round, wherever the first is taken to begin.
const ROUNDS_KEPT: usize = 3;

pub(super) fn is_repeating(output: &[u8]) -> bool {
    length_of_a_round(output).is_some()
}

/// Drops all but the first few rounds. Returns whether there were any to drop.
pub(super) fn cut_short(output: &mut Vec<u8>) -> bool {
    let Some(round) = length_of_a_round(output) else {
        return false;
    };
    let mut start = output.len() - round;
    while start > 0 && output[start - 1] == output[start - 1 + round] {
        start -= 1;
    }
    output.truncate(start + ROUNDS_KEPT * round);
    true
}

/// The length of the shortest text that the output ends in many copies of.
fn length_of_a_round(output: &[u8]) -> Option<usize> {
    for round in 1..=LONGEST_ROUND {
        let span = (LEAST_ROUNDS * round).max(LEAST_BYTES);
        let start = output.len().checked_sub(span)?;
        let tail = &output[start..];
        // Text repeats just if it stays the same when it is moved along by one round.
        if tail[round..] == tail[..span - round] {
            return Some(round);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_left_does_not_depend_on_where_the_program_was_stopped() {
        let endless = format!("8 1 6\n{}", "Again? ".repeat(2000));
        for stopped_at in [5000, 5001, 9999, endless.len()] {
            let mut output = endless.as_bytes()[..stopped_at].to_vec();
            assert!(cut_short(&mut output));
            assert_eq!(output, b"8 1 6\nAgain? Again? Again? ");
        }
    }

    #[test]
    fn counting_is_no_repetition() {
        let counting: String = (0..9000).map(|number| format!("{number}\n")).collect();
        assert!(!is_repeating(counting.as_bytes()));
    }
}
