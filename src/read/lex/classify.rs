//! Finds the row in a line's tokens: its cells, the label before them and the tail after them.

use std::{mem::replace, ops::Range};

use itertools::Itertools;

use super::keywords::{is_sum_word, words};
use super::tokens::Token::{self, Mark, Open, RowEnd, Run, SumWord, Word};
use crate::read::{Label, Note, Problem, Row, Tail};
use crate::support::text::quote;

/// `prompt` is what came before `tokens` on their line. `None` if they are words, or a border.
pub(super) fn row(prompt: &str, tokens: &[Token], line: usize) -> Option<Row> {
    let segment = busiest_segment(tokens);
    let is_said = |tokens: &[Token]| tokens.iter().any(Token::says_something);
    let cells = cells_of(tokens, segment.clone())?;
    let is_alone = !is_said(&tokens[..segment.start]) && !is_said(&tokens[segment.end..]);
    let has_words = tokens
        .iter()
        .any(|token| matches!(token, Word(word) if !is_stand_in(word)));
    if prompt.is_empty() && is_alone && !has_words && count_words(tokens) >= count_numbers(tokens) {
        return Some(Row {
            is_sketch: true,
            ..row_of(&tokens[segment], line)
        });
    }

    let (before, after) = (&tokens[..cells.start], &tokens[cells.end..]);
    let mut row = row_of(&tokens[cells.clone()], line);
    if cells.start > segment.start || !prompt.is_empty() || is_said(before) || before == [Mark] {
        let is_in_matrix = before.ends_with(&[Open, Open]) || after.ends_with(&[RowEnd]);
        row.label = Some(Box::new(label(prompt, before, &row, is_in_matrix)?));
    }
    let is_last = count_numbers(&tokens[cells.end..segment.end]) == 0;
    let remark = after.first().and_then(Token::word).filter(|_| is_last);
    row.tail = remark
        .map(Tail::Word)
        .or(is_said(after).then_some(Tail::Marked))
        .or(row.tail);
    let is_a_row = |side: &[Token]| count_words(side) == 0 && count_numbers(side) >= row.width();
    if row.width() > 2 && (is_a_row(before) || is_a_row(after)) {
        row.fault = Some(Box::new(Problem::SideBySide));
    }
    row.notes.add_if(row.label.is_some(), Note::Label);
    row.notes.add_if(row.tail.is_some(), Note::Tail);

    // Words among the numbers are damaged cells, unless they are as many as the numbers.
    let rest = &tokens[cells.start..segment.end];
    let is_mostly_words = cells.len() > 1 && count_words(rest) >= count_numbers(rest);
    let is_a_quantity = row.width() == 1 && row.tail.is_some();
    (!is_mostly_words && !is_a_quantity).then_some(row)
}

fn count_words(tokens: &[Token]) -> usize {
    tokens
        .iter()
        .filter(|token| matches!(token, Word(_)))
        .count()
}

fn count_numbers(tokens: &[Token]) -> usize {
    tokens
        .iter()
        .map(|token| {
            if let Run(run) = token {
                run.numbers.len()
            } else {
                0
            }
        })
        .sum()
}

/// What a program might print for a cell that has no number yet.
fn is_stand_in(word: &str) -> bool {
    word.chars().count() == 1 || !word.contains(char::is_alphanumeric)
}

/// The stretch between marks and brackets with the most numbers. In a tie it is the last, since
/// labels come first.
fn busiest_segment(tokens: &[Token]) -> Range<usize> {
    let ends = tokens
        .iter()
        .positions(|token| !matches!(token, Run(_) | Word(_)));
    let mut start = 0;
    let segments = ends
        .chain([tokens.len()])
        .map(|end| replace(&mut start, end + 1)..end);
    segments
        .max_by_key(|segment| count_numbers(&tokens[segment.clone()]))
        .unwrap_or_default()
}

/// Which tokens of the segment are cells, if it has any numbers.
fn cells_of(tokens: &[Token], segment: Range<usize>) -> Option<Range<usize>> {
    let mut runs = segment.clone().filter(|&at| matches!(tokens[at], Run(_)));
    let (first, last) = (runs.clone().next()?, runs.next_back()?);
    let is_row = |name: &str| name.eq_ignore_ascii_case("row") && segment.end < tokens.len();
    let is_real_word = |word: &str| !is_stand_in(word) && !word.contains(char::is_numeric);
    Some(match &tokens[segment.start..=last] {
        // `8 1 6  Row 1 sum = 15`
        [Run(_), Word(name), Run(n)] if is_row(name) && n.numbers.len() == 1 => first..last - 1,
        // `Enter 1 to 99 here 8 1 6`
        [Word(opening), ..] if is_real_word(opening) => last..last + 1,
        _ => first..last + 1,
    })
}

/// `None` if the words and the numbers after them are one sentence.
fn label(prompt: &str, before: &[Token], row: &Row, is_in_matrix: bool) -> Option<Label> {
    let spelled = before.iter().take(100).filter_map(|token| match token {
        Run(run) => run.numbers.last().map(i64::to_string),
        other => other.word(),
    });
    let text = format!("{prompt} {}", spelled.format(" "));
    let has = |known: &[&str]| words(&text.to_lowercase()).any(|word| known.contains(&word));
    let is_prompt = has(&["enter", "input", "type", "give", "please"]) || prompt.ends_with('?');
    let mut names = text
        .split(|c: char| !c.is_alphabetic())
        .filter(|name| !name.is_empty());
    let name = if text.starts_with("Row") {
        names.next()
    } else {
        names.next_back()
    };
    let has_sum_word = before.contains(&SumWord) || words(prompt).any(is_sum_word);
    let year = row
        .cells()
        .filter(|number| !(1..=31).contains(number))
        .exactly_one();
    let is_date = row.width() == 3 && matches!(year, Ok(1990..2100));
    let is_list = has(&["orders", "sizes", "used", "sorted"]) && row.cells().is_sorted();
    let label = Label {
        name: name
            .unwrap_or_default()
            .chars()
            .take(100)
            .collect::<String>()
            .to_lowercase(),
        number: text
            .rsplit(|c: char| !c.is_ascii_digit())
            .find_map(|digits| digits.parse().ok()),
        bare_word: before
            .last()
            .and_then(Token::word)
            .filter(|_| count_words(before) == 1),
        mentions_sums: has_sum_word && !is_prompt && !is_in_matrix,
        is_prompt,
        is_aside: is_date || is_list,
    };
    // Two numbers in a sentence are far more often a position than a row of order 2.
    let is_long = count_words(before) > 1 || !prompt.is_empty();
    let runs_on = is_long && !matches!(before.last(), None | Some(Mark)) && !is_in_matrix;
    let is_position = row.width() == 2 && runs_on && !is_prompt;
    (label.names_a_row() || !is_position).then_some(label)
}

/// Every token as a cell, so that a word is a fault.
fn row_of(tokens: &[Token], line: usize) -> Row {
    if let [Run(run)] = tokens {
        let (has_label, has_sum) = barred_off(&run.bars, run.numbers.len());
        let cells = &run.numbers[usize::from(has_label)..run.numbers.len() - usize::from(has_sum)];
        let label = || {
            Box::new(Label {
                number: Some(run.numbers[0]),
                ..Label::default()
            })
        };
        return Row {
            fault: run.fault.clone(),
            empties: run.empties.clone(),
            label: has_label.then(label),
            tail: has_sum.then_some(Tail::Marked),
            is_addition: run.is_addition,
            ..Row::new(line, cells)
        };
    }
    let cells = |token: &Token| {
        if let Run(run) = token {
            run.numbers.clone()
        } else {
            vec![0]
        }
    };
    let fault = tokens.iter().find_map(|token| match token {
        Run(run) => run.fault.clone(),
        other => Some(Box::new(Problem::NotANumber(quote(&other.word()?)))),
    });
    Row {
        fault,
        ..Row::new(line, &tokens.iter().flat_map(cells).collect_vec())
    }
}

/// In `2 | 3 5 7 | 15`, the only bars set the first and the last number apart.
fn barred_off(bars: &[usize], width: usize) -> (bool, bool) {
    let (first, last) = (bars.contains(&1), bars.contains(&(width - 1)));
    let only_those = bars.iter().all(|&at| at == 1 || at + 1 >= width);
    let leaves_a_row = width >= 2 + usize::from(first) + usize::from(last);
    if only_those && leaves_a_row {
        (first, last)
    } else {
        (false, false)
    }
}
