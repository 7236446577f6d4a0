//! Reading a checker's verdict from its own words.
//!
//! Students word it in every way, and print titles and questions that mention magic too. So the
//! lines are tried from the last one up, and a line that only asks or announces is passed over.

const NEGATIONS: &str = "not no non isnt nope never neither invalid";
/// They show that a line is a title, a question or a definition.
const DOUBTS: &str = "whether if when checking determine determines usage";
const YES: &str = "yes true valid";
const NO: &str = "no false invalid nope";
/// `magic constant` is about a number, not about the square.
const NUMBERS: &str = "constant sum number total value";

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// The last verdict in `text`: `Some(true)` for magic. `None` if no line gives one.
pub(super) fn says_magic(text: &str) -> Option<bool> {
    let lines = || {
        text.lines()
            .rev()
            .filter(|line| !line.trim().is_empty())
            .take(1000)
    };
    // Alone on the first line these words are a title, and alone on the last a verdict.
    let is_bare =
        |line: &str| ["magic square", "a magic square"].contains(&words(line).join(" ").as_str());
    lines()
        .find_map(verdict)
        .or_else(|| lines().next().is_some_and(is_bare).then_some(true))
}

fn words(text: &str) -> Vec<String> {
    let plain = text.to_lowercase().replace(['\'', '’'], "");
    plain
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

fn verdict(line: &str) -> Option<bool> {
    let all = words(line);
    let is_magic_word = |at: &usize| {
        ["magic", "magical", "ismagic"].contains(&all[*at].as_str())
            && !all.get(at + 1).is_some_and(|next| is_in(NUMBERS, next))
    };
    let answer = |word: &String| match word.as_str() {
        _ if is_in(YES, word) => Some(true),
        _ if is_in(NO, word) => Some(false),
        _ => None,
    };
    let Some(magic) = (0..all.len()).find(is_magic_word) else {
        // `True`, or `Result: no`.
        let is_short =
            all.len() == 1 || (all.len() == 2 && is_in("result answer verdict", &all[0]));
        return all.last().and_then(answer).filter(|_| is_short);
    };
    // `Is it magic? No`, or `Magic square: true`.
    if let Some((_, after)) = line
        .rsplit_once(['?', ':', '='])
        .filter(|(before, _)| before.to_lowercase().contains("magic"))
    {
        let after = words(after);
        let digit = || (after.len() == 1 && is_in("0 1", &after[0])).then(|| after[0] == "1");
        if let Some(answer) = after.first().and_then(answer).or_else(digit) {
            return Some(answer);
        } else if line.contains('?') {
            return verdict(&after.join(" "));
        }
    }
    let before = &all[magic.saturating_sub(5)..magic];
    match before {
        _ if all[..magic].iter().any(|word| is_in(DOUBTS, word))
            || all[magic..].iter().any(|word| is_in("if when", word)) =>
        {
            // `Checking input.txt... not magic` still ends in a verdict.
            line.rsplit_once("...")
                .and_then(|(_, after)| verdict(after))
        }
        _ if before.iter().any(|word| is_in(NEGATIONS, word)) => Some(false),
        _ if all[magic..]
            .iter()
            .any(|word| is_in("checker tester program lab", word)) =>
        {
            None
        }
        _ if before
            .iter()
            .any(|word| is_in("is its thats found have forms valid yes", word)) =>
        {
            Some(true)
        }
        _ => (all.last().is_some_and(|last| last == "magic")
            || line.trim_end().ends_with('!') && all.len() <= 3)
            .then_some(true),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verdicts_are_read_past_titles_questions_and_sums() {
        let title = "Magic Square\nWelcome to the magic square checker!\nThis checks if a square is magic.\nThe magic constant is 369\n";
        for yes in [
            "This is a magic square.",
            "MAGIC",
            "It's magic!",
            "Is it magic? Yes",
            "magic: 1",
            "True",
            "Magic square!",
            "Checking input.txt... is magic",
        ] {
            assert_eq!(
                says_magic(&format!("{title}{yes}\nGoodbye")),
                Some(true),
                "{yes}"
            );
        }
        for no in [
            "This is NOT a magic square, as row 3 is 4",
            "It isn't magic",
            "Magic square? No.",
            "false",
            "non-magic",
            "No magic here",
            "Result: no",
        ] {
            assert_eq!(
                says_magic(&format!("{title}{no}\nGoodbye")),
                Some(false),
                "{no}"
            );
        }
        assert_eq!(says_magic(title), None);
        assert_eq!(says_magic("Magic square\nCannot open the file"), None);
    }
}
