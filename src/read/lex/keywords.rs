//! The few words that the reader knows.

use regex::regex;

use crate::read::{Heading, Lead, Note, Notes, Problem, StatedOrder};
use crate::support::text::quote_line;

pub(super) fn is_sum_word(word: &str) -> bool {
    let english = regex!("(?i)^(sums?|totals?|constant|diagonals?|rows|cols|columns)$");
    english.is_match(word) || regex!("(?i)^(summen?|sommes?|suma|soma|Σ|∑)$").is_match(word)
}

pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '∑')
        .filter(|word| !word.is_empty())
}

/// The line's opening words up to a colon or a question mark, and the rest. Numbers in a prompt,
/// as in `Order (3, 5, 7):`, are no row.
pub(super) fn split_prompt(line: &str) -> (&str, &str) {
    let starts_with_a_word = line.trim_start().starts_with(char::is_alphabetic);
    let end = memchr::memchr2(b':', b'?', line.as_bytes()).filter(|_| starts_with_a_word);
    let (prompt, rest) = line.split_at(end.map_or(0, |end| end + 1));
    let ends_in_sum = words(prompt).next_back().is_some_and(is_sum_word);
    if ends_in_sum || prompt.contains("]]") {
        ("", line)
    } else {
        (prompt, rest)
    }
}

/// What R, Octave or MATLAB puts above a block of columns.
pub(super) fn is_column_heading(line: &str) -> bool {
    regex!(r"^ *(\[,[0-9]+\]|Columns? [0-9]+( (through|and|to) [0-9]+)?:? *$)").is_match(line)
}

/// The line, safe to show, if it says how a program died.
pub(crate) fn crash_line(line: &str) -> Option<String> {
    let crashes = regex!(
        r"Traceback \(most|[a-z]Exception|Exception(:| in thread)|KeyboardInterrupt|Error:|AssertionError|Assertion `|what\(\):|Segmentation fault|core dumped|terminate called|panicked at|stack smashing|Bus error"
    );
    // `Error: the order must be odd` is a program's own message, but `IndexError:` is a crash.
    let is_own_message = || line.starts_with("Error:") || line.contains(" Error:");
    let is_in_a_trace = line.starts_with(['\t', ' ']) && !line.contains("what():");
    let is_crash = crashes.is_match(line) && !is_own_message() && !is_in_a_trace;
    is_crash.then(|| quote_line(&line[line.find("Exception in thread").unwrap_or(0)..]))
}

/// All that the reader understands in a line of words. An empty one stands for words beside a row.
pub(super) fn facts(text: &str, line: usize, notes: Notes) -> Lead {
    let code = regex!(
        r"#include|import |def |public class|int main|fn main|using namespace|System\.out|(printf?|=.*input|scanf|in range)\(|cout <<"
    );
    let mut lead = Lead {
        is_gap: true,
        notes,
        ..Lead::default()
    };
    lead.notes.add(Note::Text);
    // After `>` it is a command that was typed in a session, above its output.
    let source_code =
        (code.is_match(text) && !text.starts_with('>')).then_some(Problem::SourceCode);
    lead.why_no_square = source_code.or_else(|| crash_line(text).map(Problem::Crashed));
    if text.is_empty() || text.contains(|c: char| c.is_ascii_digit()) {
        lead.skipped.add(Some(line..line + 1));
        lead.stated = order_in(text).map(|order| StatedOrder {
            order,
            line,
            is_size_line: false,
        });
        let is_past_column_1 = is_column_heading(text) && !words(text).any(|word| word == "1");
        lead.heading = is_past_column_1.then_some(Heading::MoreColumns);
    } else if text.trim_end().ends_with(':') && words(text).any(is_sum_word) {
        lead.heading = Some(Heading::Sums);
    }
    lead
}

/// `n = 5` at the end of a line, or `5 x 5` anywhere in it.
fn order_in(line: &str) -> Option<usize> {
    let named = regex!(r"(?i)(?-u:\b)(?:n|size|order|dimension)[^a-z0-9]+([0-9]+)[^a-z0-9]*$");
    let sides = regex!(r"([0-9]+) *(?:[xX×]|by) *([0-9]+)").captures(line);
    named
        .captures(line)
        .or(sides.filter(|sides| sides[1] == sides[2]))?[1]
        .parse()
        .ok()
}
