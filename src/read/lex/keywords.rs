//! The few words that the reader knows.

use crate::read::row::Says;
use crate::text::quote_line;

const SUM_WORDS: &str = "sum sums total totals constant diagonal diagonals rows cols columns summe summen somme sommes suma soma Σ ∑";
const PROMPT_WORDS: &str = "enter input type give please";
const ORDER_WORDS: &str = "n size order dimension";
/// They introduce a list of orders, which is no row.
const LIST_WORDS: &str = "orders sizes";
const CRASHES: &str = "Traceback (most|Exception|Error:|AssertionError|Assertion `|what():|Segmentation fault|core dumped|terminate called|panicked at|stack smashing|Bus error";
const CODE: &str = "#include|import |def |public class|int main|fn main|using namespace|System.out|printf(|print(|input(|scanf(|cout <<|in range(";

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

pub(super) fn is_sum_word(word: &str) -> bool {
    is_in(SUM_WORDS, word)
}

pub(super) fn is_prompt_word(word: &str) -> bool {
    is_in(PROMPT_WORDS, word)
}

pub(super) fn is_list_word(word: &str) -> bool {
    is_in(LIST_WORDS, word)
}

pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '∑').filter(|word| !word.is_empty())
}

/// The line's opening words up to a colon or a question mark, and the rest. Numbers in a prompt,
/// as in `Order (3, 5, 7):`, are no row.
pub(super) fn split_prompt(line: &str) -> (&str, &str) {
    let end = line
        .trim_start()
        .starts_with(char::is_alphabetic)
        .then(|| memchr::memchr2(b':', b'?', line.as_bytes()));
    let (prompt, rest) = line.split_at(end.flatten().map_or(0, |end| end + 1));
    let follows_a_row = prompt.contains("]]") || words(prompt).next_back().is_some_and(is_sum_word);
    if follows_a_row { ("", line) } else { (prompt, rest) }
}

/// The first column of a block, from the heading that R, Octave or MATLAB puts above it.
fn first_column(line: &str) -> Option<usize> {
    let line =
        Some(line.trim()).filter(|line| line.starts_with("Column") || line.starts_with("[,"))?;
    match words(line).take(5).collect::<Vec<&str>>()[..] {
        [first, ..] if line.starts_with(&format!("[,{first}]")) => first.parse().ok(),
        ["Column", first] | ["Columns", first, "through" | "and" | "to", _] => first.parse().ok(),
        _ => None,
    }
}

pub(super) fn is_column_heading(line: &str) -> bool {
    first_column(line).is_some()
}

fn has_any(line: &str, list: &str) -> bool {
    list.split('|').any(|sign| line.contains(sign))
}

/// The line, safe to show, if it says how a program died.
pub(crate) fn crash_line(line: &str) -> Option<String> {
    // `Error: the order must be odd` is a program's own message, but `IndexError:` is a crash.
    let is_own_message = line.trim_start().starts_with("Error:") || line.contains(" Error:");
    let without_prompt = line.find("Exception in thread").map_or(line, |start| &line[start..]);
    let is_in_a_trace = line.starts_with(['\t', ' ']) && !line.contains("what():");
    (has_any(line, CRASHES) && !is_own_message && !is_in_a_trace)
        .then(|| quote_line(without_prompt))
}

pub(super) fn says(line: &str) -> Option<Says> {
    let is_digit = |c: char| c.is_ascii_digit();
    match first_column(line) {
        Some(first) => (first > 1).then_some(Says::MoreColumns),
        None if has_any(line, CODE) => Some(Says::SourceCode),
        None if has_any(line, CRASHES) => crash_line(line).map(Says::Crash),
        None if line.contains(is_digit) => stated_order(line).map(Says::Order),
        None => (line.trim_end().ends_with(':') && words(line).any(is_sum_word))
            .then_some(Says::SumsFollow),
    }
}

/// `n = 5` at the end of a line, or `5 x 5` anywhere in it.
fn stated_order(line: &str) -> Option<usize> {
    let line = line.replace('×', " x ");
    let words: Vec<&str> = words(&line).collect();
    let if_equal = |(rows, columns): (&str, &str)| rows.parse().ok().filter(|_| rows == columns);
    let spaced = words
        .windows(3)
        .filter(|three| ["x", "X", "by"].contains(&three[1]))
        .map(|three| (three[0], three[2]));
    let sides =
        spaced.chain(words.iter().filter_map(|word| word.split_once('x'))).find_map(if_equal);
    match words[..] {
        [.., name, order] if is_in(ORDER_WORDS, name) => order.parse().ok().or(sides),
        _ => sides,
    }
}
