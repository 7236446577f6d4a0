//! What a line, or one bracketed piece of a line, is: a row with things beside it, or text.

use super::error::Problem;
use super::note::Note;
use super::phrases::starts_with_row_label;
use super::row::{Beside, Item, Row};
use super::tokens::Token;
use crate::text::quote;

/// `prompt` is what came before `tokens` on their line, if anything.
pub(super) fn classify(prompt: &str, tokens: &[Token], line: usize) -> Item {
    let says_something = |token: &Token| match token {
        Token::Word(word) => word.contains(char::is_alphanumeric),
        other => matches!(other, Token::Run(_)),
    };
    let Some((start, end)) = busiest_segment(tokens) else {
        let is_text = !prompt.is_empty() || tokens.iter().any(says_something);
        return if is_text { Item::Text(None) } else { Item::Border };
    };
    let segment = &tokens[start..end];

    let is_word = |token: &&Token| matches!(token, Token::Word(_));
    let (leading, trailing) = (
        segment.iter().take_while(is_word).count(),
        segment.iter().rev().take_while(is_word).count(),
    );
    let (words, numbers) = (segment.iter().filter(is_word).count(), count_numbers(segment));

    // With as many words as numbers it is a sentence, unless it turns out to stand among rows.
    if words >= numbers && (words > leading + trailing || numbers == 1) {
        let is_whole_line = prompt.is_empty() && segment.len() == tokens.len();
        return Item::Text(is_whole_line.then(|| row_of(segment, line)));
    }
    let mut row = row_of(&segment[leading..segment.len() - trailing], line);
    let is_comment = tokens.first() == Some(&Token::Mark) && start == 1;
    row.before = match segment[..leading].last() {
        Some(Token::Word(word)) => Beside::Word((*word).into()),
        _ => marked(
            !prompt.is_empty()
                || is_comment
                || tokens[..start].iter().any(says_something)
                || row.is_labelled(),
        ),
    };
    row.after = match segment[segment.len() - trailing..].first() {
        Some(Token::Word(word)) => Beside::Word((*word).into()),
        _ => marked(tokens[end..].iter().any(says_something) || row.after == Beside::Marked),
    };
    row.notes.add_if(row.is_labelled(), Note::Label);
    row.notes.add_if(row.after != Beside::Nothing, Note::Tail);

    // Two numbers after some words are far more often a position than a row of order 2.
    let words_before = tokens[..start + leading].iter().filter(is_word).count();
    let is_in_matrix = tokens[..start].ends_with(&[Token::Open, Token::Open]);
    let has_words = words_before > 1 || !(prompt.is_empty() || starts_with_row_label(prompt));
    match row.width() {
        1 if row.is_labelled() || row.after != Beside::Nothing => Item::Text(Some(row)),
        1 => Item::Lone(row),
        2 if has_words && !is_in_matrix => Item::Text(None),
        _ => Item::Row(row),
    }
}

fn count_numbers(tokens: &[Token]) -> usize {
    tokens.iter().map(|token| if let Token::Run(run) = token { run.numbers.len() } else { 0 }).sum()
}

/// Where the stretch between marks and brackets that has the most numbers starts and ends.
/// In a tie it is the last, since labels come first.
fn busiest_segment(tokens: &[Token]) -> Option<(usize, usize)> {
    let mut start = 0;
    let segments =
        tokens.split(|token| !matches!(token, Token::Run(_) | Token::Word(_))).map(|segment| {
            let place = (start, start + segment.len());
            start = place.1 + 1;
            (count_numbers(segment), place)
        });
    segments.filter(|&(numbers, _)| numbers > 0).max().map(|(_, place)| place)
}

/// Every token as a cell, so that a word is a fault.
fn row_of(tokens: &[Token], line: usize) -> Row {
    let (mut numbers, mut fault) = (Vec::new(), None);
    for token in tokens {
        match token {
            Token::Run(run) => {
                numbers.extend(&run.numbers);
                fault = fault.or_else(|| run.fault.clone());
            }
            Token::Word(word) => {
                numbers.push(0);
                fault = fault.or_else(|| Some(Box::new(Problem::NotANumber(quote(word)))));
            }
            _ => {}
        }
    }
    let (has_label, has_sum) = match tokens {
        [Token::Run(run)] => barred_off(&run.bars, numbers.len()),
        _ => (false, false),
    };
    let cells = &numbers[usize::from(has_label)..numbers.len() - usize::from(has_sum)];
    Row { fault, before: marked(has_label), after: marked(has_sum), ..Row::new(line, cells) }
}

fn marked(is_marked: bool) -> Beside {
    if is_marked { Beside::Marked } else { Beside::Nothing }
}

/// In `2 | 3 5 7 | 15`, the only bars set the first and the last number apart.
fn barred_off(bars: &[usize], width: usize) -> (bool, bool) {
    let (first, last) = (bars.contains(&1), bars.contains(&(width - 1)));
    let only_those = bars.iter().all(|&at| at == 1 || at + 1 >= width);
    let leaves_a_row = width >= 3 + usize::from(first) + usize::from(last);
    if only_those && leaves_a_row { (first, last) } else { (false, false) }
}
