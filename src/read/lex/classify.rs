//! What a line, or one bracketed piece of a line, is: a row with things beside it, or words.

use super::keywords::{self, is_list_word, is_prompt_word, is_sum_word};
use super::tokens::Token;
use crate::read::error::Problem;
use crate::read::note::Note;
use crate::read::row::{Item, Label, Row, RowKind, Tail, Words};
use crate::text::quote;

/// `prompt` is what came before `tokens` on their line, if anything.
pub(super) fn classify(prompt: &str, tokens: &[Token], line: usize) -> Item {
    let words = || Item::Words(Words { line, has_numbers: count_numbers(tokens) > 0, says: None });
    let (start, end) = busiest_segment(tokens);
    let segment = &tokens[start..end];
    if count_numbers(segment) == 0 {
        let is_text = !prompt.is_empty() || tokens.iter().any(says_something);
        return if is_text { words() } else { Item::Border };
    }
    let is_whole_line =
        prompt.is_empty() && !tokens[..start].iter().chain(&tokens[end..]).any(says_something);
    let stand_ins = segment
        .iter()
        .filter(|token| matches!(token, Token::Word(word) if is_stand_in(word)))
        .count();
    if is_whole_line && stand_ins == count_words(segment) && stand_ins >= count_numbers(segment) {
        return Item::Row(Box::new(Row { kind: RowKind::Sketch, ..row_of(segment, line) }));
    }

    let cells = cells_of(segment, tokens.len() > end);
    let (before, after) = (&tokens[..start + cells.start], &tokens[start + cells.end..]);
    let mut row = row_of(&segment[cells.clone()], line);
    if cells.start > 0
        || !prompt.is_empty()
        || before.iter().any(says_something)
        || before == [Token::Mark]
    {
        let is_in_matrix =
            before.ends_with(&[Token::Open, Token::Open]) || after.last() == Some(&Token::RowEnd);
        let Some(label) = label(prompt, before, is_in_matrix) else { return words() };
        // Two numbers in a sentence are far more often a position than a row of order 2.
        let is_set_apart = matches!(before.last(), None | Some(Token::Mark));
        let is_sentence = (count_words(before) > 1 || !prompt.is_empty()) && !is_set_apart;
        if row.width() == 2
            && is_sentence
            && !is_in_matrix
            && !label.is_prompt
            && !label.names_a_row()
        {
            return words();
        }
        row.label = Some(Box::new(label));
    }
    match after.first() {
        Some(Token::Word(word)) if count_numbers(&segment[cells.end..]) == 0 => {
            row.tail = Tail::Word((*word).into())
        }
        _ if after.iter().any(says_something) => row.tail = Tail::Marked,
        _ => {}
    }
    // Words among the numbers are damaged cells, unless they are as many as the numbers.
    let from_the_first_number = &segment[cells.start..];
    let is_mostly_words = count_words(&segment[cells]) > 0
        && count_words(from_the_first_number) >= count_numbers(from_the_first_number);
    if is_mostly_words
        || (row.label.is_some() && is_date(&row))
        || (row.width() == 1 && row.tail != Tail::Nothing)
    {
        return words();
    }
    let is_a_row_too = |tokens: &[Token]| {
        row.width() > 2 && count_words(tokens) == 0 && count_numbers(tokens) >= row.width()
    };
    if is_a_row_too(before) || is_a_row_too(after) {
        row.fault = Some(Box::new(Problem::SideBySide));
    }
    row.notes.add_if(row.label.is_some(), Note::Label);
    row.notes.add_if(row.tail != Tail::Nothing, Note::Tail);
    Item::Row(Box::new(row))
}

fn says_something(token: &Token) -> bool {
    match token {
        Token::Word(word) => word.contains(char::is_alphanumeric),
        other => matches!(other, Token::Run(_) | Token::SumWord),
    }
}

/// What a program might print for a cell that has no number yet.
fn is_stand_in(word: &str) -> bool {
    word.chars().count() == 1 || !word.contains(char::is_alphanumeric)
}

fn count_words(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| matches!(token, Token::Word(_))).count()
}

fn count_numbers(tokens: &[Token]) -> usize {
    tokens.iter().map(|token| if let Token::Run(run) = token { run.numbers.len() } else { 0 }).sum()
}

/// Where the stretch between marks and brackets that has the most numbers starts and ends.
/// In a tie it is the last, since labels come first.
fn busiest_segment(tokens: &[Token]) -> (usize, usize) {
    let mut start = 0;
    let segments =
        tokens.split(|token| !matches!(token, Token::Run(_) | Token::Word(_))).map(|segment| {
            let place = (start, start + segment.len());
            start = place.1 + 1;
            (count_numbers(segment), place)
        });
    segments.max().map_or((0, 0), |(_, place)| place)
}

/// The tokens of a segment that are cells. A word among them is a damaged cell.
fn cells_of(segment: &[Token], has_more: bool) -> std::ops::Range<usize> {
    let is_run = |token: &Token| matches!(token, Token::Run(_));
    let (first, last) = (
        segment.iter().position(is_run).unwrap_or(0),
        segment.iter().rposition(is_run).unwrap_or(0),
    );
    match &segment[..=last] {
        // `8 1 6  Row 1 sum = 15`
        [.., Token::Run(row), Token::Word(name), Token::Run(index)]
            if has_more
                && row.numbers.len() > 1
                && index.numbers.len() == 1
                && name.eq_ignore_ascii_case("row") =>
        {
            first..last - 1
        }
        // `Enter 1 to 99 here 8 1 6`
        [Token::Word(opening), ..]
            if !is_stand_in(opening) && !opening.contains(char::is_numeric) =>
        {
            last..last + 1
        }
        _ => first..last + 1,
    }
}

/// `None` if the words introduce a list of orders.
fn label(prompt: &str, tokens: &[Token], is_in_matrix: bool) -> Option<Label> {
    let mut label = Label { mentions_sums: tokens.contains(&Token::SumWord), ..Label::default() };
    let word_of = |token: &Token| match token {
        Token::Word(word) => Some(word.to_string()),
        Token::Run(run) => run.numbers.last().map(i64::to_string),
        _ => None,
    };
    let text = [prompt.to_string()]
        .into_iter()
        .chain(tokens.iter().take(100).filter_map(word_of))
        .collect::<Vec<_>>()
        .join(" ");
    let words = || keywords::words(&text);
    let named = if prompt.is_empty() { &text } else { prompt };
    label.letters =
        named.chars().filter(|c| c.is_alphabetic()).take(100).collect::<String>().to_lowercase();
    label.number =
        text.rsplit(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse().ok());
    let is_prompt = words().any(is_prompt_word) || prompt.ends_with('?');
    label.is_prompt = is_prompt;
    label.mentions_sums =
        (label.mentions_sums || words().any(is_sum_word)) && !is_prompt && !is_in_matrix;
    if let Some(Token::Word(word)) = tokens.last() {
        label.bare_word = (count_words(tokens) == 1).then(|| word.to_string());
    }
    (is_prompt || !words().any(is_list_word)).then_some(label)
}

/// A day, a month and a year, in either order.
fn is_date(row: &Row) -> bool {
    let is_date = |year: i64, a: i64, b: i64| {
        (1990..2100).contains(&year) && a.min(b) >= 1 && a.min(b) <= 12 && a.max(b) <= 31
    };
    let at = |index: usize| row.numbers.at(index);
    row.width() == 3
        && !row.label_is(Label::names_a_row)
        && (is_date(at(0), at(1), at(2)) || is_date(at(2), at(0), at(1)))
}

/// Every token as a cell, so that a word is a fault.
fn row_of(tokens: &[Token], line: usize) -> Row {
    if let [Token::Run(run)] = tokens {
        let (has_label, has_sum) = barred_off(&run.bars, run.numbers.len());
        let cells = &run.numbers[usize::from(has_label)..run.numbers.len() - usize::from(has_sum)];
        return Row {
            fault: run.fault.clone(),
            empties: run.empties.clone(),
            label: has_label
                .then(|| Box::new(Label { number: Some(run.numbers[0]), ..Label::default() })),
            tail: if has_sum { Tail::Marked } else { Tail::Nothing },
            kind: if run.is_addition { RowKind::Addition } else { RowKind::Numbers },
            ..Row::new(line, cells)
        };
    }
    let (mut numbers, mut fault) = (Vec::new(), None);
    for token in tokens {
        if let Token::Run(run) = token {
            numbers.extend(&run.numbers);
            fault = fault.or_else(|| run.fault.clone());
        } else if let Token::Word(word) = token {
            numbers.push(0);
            fault = fault.or_else(|| Some(Box::new(Problem::NotANumber(quote(word)))));
        }
    }
    Row { fault, ..Row::new(line, &numbers) }
}

/// In `2 | 3 5 7 | 15`, the only bars set the first and the last number apart.
fn barred_off(bars: &[usize], width: usize) -> (bool, bool) {
    let (first, last) = (bars.contains(&1), bars.contains(&(width - 1)));
    let only_those = bars.iter().all(|&at| at == 1 || at + 1 >= width);
    let leaves_a_row = width >= 2 + usize::from(first) + usize::from(last);
    if only_those && leaves_a_row { (first, last) } else { (false, false) }
}
