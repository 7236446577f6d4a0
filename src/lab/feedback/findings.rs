//! A finding in words, and its lines of source.

use super::fix::excerpt_of;
use crate::lab::excerpt::lay_out;
use crate::lab::findings::{Blame, Fact, Finding, Lint, Mark, Named, Remark};
use crate::method::Orientation;
use crate::support::text::{count, escape, list, shorten};

const LONGEST_CODE: usize = 50;
const ONLY_SHOWS: &str = "The fault shows here, but its cause may be in another line.";
const FILLED: &str = "The array is filled rightly";
const NEW_ROWS: &str = ", as `[[0] * n for _ in range(n)]` does";
const BY_VALUE: &str = " A parameter without `&` is only a copy of the caller's array.";

/// Words in a diagnostic of Java or Python, and what they mean.
const DIAGNOSTICS: [(&str, &str); 13] = [
    ("by zero", "it divides by zero"),
    ("NullPointer", "it uses something that is still `null`"),
    ("InputMismatch", NO_NUMBER),
    ("invalid literal", NO_NUMBER),
    ("NoSuchElement", "there is nothing left to read"),
    ("FileNotFound", "the file is not there"),
    ("'float' object cannot be", FRACTION),
    ("not all arguments converted", TEXT),
    ("'str' object cannot be", TEXT),
    ("'int' and 'str'", TEXT),
    ("NameError", "it uses a name that has no value"),
    ("UnboundLocal", "it uses a variable before it sets it"),
    ("NoneType", "it uses something that is `None`"),
];
const NO_NUMBER: &str = "what it reads is no whole number, and nothing catches that";
const FRACTION: &str = "a count is a fraction. `/` always gives one, and `//` gives a whole number";
const TEXT: &str = "it uses text as a number. What is read is text until it goes through `int`";

impl Finding {
    /// A sentence or two, safe to show.
    pub(crate) fn text(&self) -> String {
        let fact = about_a_fact(&self.fact);
        match &self.blame {
            Some(blame) => format!("{fact} {}", about_blame(blame)),
            None if self.is_a_symptom() && !matches!(self.fact, Fact::Crash(_)) => {
                format!("{fact} {ONLY_SHOWS}")
            }
            None => fact,
        }
    }

    /// The lines of source that it is about, laid out with their marks and values, safe to show.
    pub(crate) fn excerpt(&self) -> Vec<String> {
        match &self.fact {
            Fact::Edits(_, edits) => edits.iter().flat_map(excerpt_of).collect(),
            Fact::CompilerError(lines, _) => lines[1..].to_vec(),
            _ => lay_out(&self.marks, remark_on),
        }
    }
}

fn about_a_fact(fact: &Fact) -> String {
    match fact {
        Fact::Edits(why, _) => escape(why),
        Fact::CompilerError(lines, Some(advice)) => format!("{}. {advice}", lines[0]),
        Fact::CompilerError(lines, None) => lines[0].clone(),
        Fact::Lint(lint) => about_a_lint(lint),

        Fact::Crash(diagnostic) => {
            match DIAGNOSTICS.iter().find(|row| diagnostic.contains(row.0)) {
                Some((_, meaning)) => format!("It stops in this line: {meaning}."),
                None => "It stops in this line.".into(),
            }
        }
        Fact::BadMemory(element) => format!("It crashes as it uses {}.", code(element)),
        Fact::GoesOnWithoutAFile => {
            "This test holds, but it only leads to a message, and the program goes on.".into()
        }
        Fact::IndexOutside(index, array, size) => {
            format!("{}, but {}.", about_an_index(index), limits(array, *size))
        }
        Fact::FractionAsIndex(index) => format!("{}, and no whole number.", about_an_index(index)),
        Fact::ArrayTooSmall(array, size, n) => format!(
            "At order {n} the array is too small: {}.",
            limits(array, Some(*size))
        ),
        Fact::SharedRows([one, other], is_python) => format!(
            "{} and {} are one and the same row, so a number that is put into one shows in both. \
             Make a new row each time{}.",
            code(one),
            code(other),
            if *is_python { NEW_ROWS } else { "" }
        ),
        Fact::UnclearedCell(element) => format!(
            "It tests {} before that has been set. A new array holds whatever was in its memory, so \
             set every cell to 0 first.",
            code(element)
        ),
        Fact::UnsetVariable(name) => format!("It uses {} before it gives it a value.", code(name)),
        Fact::ComparesObjects(operator, number) => format!(
            "Both sides are {number}, but `{operator}` finds them different: between two `Integer`s \
             it asks whether they are one object. Use `equals`, or `int`."
        ),

        Fact::StuckLoop(names) => {
            let verb = if names.len() == 1 { "stays" } else { "stay" };
            let names = list(names.iter().map(|name| code(name)), 0);
            format!("It never leaves this loop: {names} {verb} the same, so its test stays true.")
        }
        Fact::CountsOutside(line) => format!(
            "{} would change that, but it is outside the loop.",
            code(line)
        ),
        Fact::TooFewWrites(last, cells) => format!(
            "The square has {cells} cells, but the loop that fills it ends here, after {last}."
        ),
        Fact::TooManyWrites(cells) => {
            format!("All {cells} numbers are in their cells, but this loop goes round again.")
        }
        Fact::WrongNumber(number, 1) => {
            format!("The first number that it puts into the square is {number}, not 1.")
        }
        Fact::WrongNumber(number, right) => {
            format!("Where {right} is next, it puts {number} into the square.")
        }
        Fact::WrongCell(elements, method, placement) => {
            let [wrong, right] = elements.each_ref().map(|element| code(element));
            let name = match method.orientation {
                Orientation::Siamese => "the method".into(),
                other => format!("the method, in the orientation {},", other.name()),
            };
            let mut reason = method.reason(*placement);
            reason[..1].make_ascii_lowercase();
            let number = placement.number;
            format!("It puts {number} in {wrong}, but {name} puts it in {right}: {reason}.")
        }

        Fact::PrintsZeros(array, is_a_copy) => format!(
            "This {} is filled rightly, but the square that is printed has only zeros.{}",
            code(array),
            if *is_a_copy { BY_VALUE } else { "" }
        ),
        Fact::PrintsOtherCells(rows, columns) => {
            let cells = list([count(rows, "row"), count(columns, "column")], 0);
            format!("{FILLED}, but {cells} of it are printed.")
        }
        Fact::PrintsOtherNumbers => {
            format!("{FILLED}, but this does not print each cell in its turn.")
        }
        Fact::PrintsNoSquare => format!(
            "{FILLED}, but what is printed here does not read as that square. Print each row on a \
             line of its own, with a space between its numbers."
        ),

        Fact::MisreadSquare(cell, right) => format!(
            "In the array {}, where the square has {right}.",
            becomes(cell)
        ),
        Fact::SumNotReset(sum, line, terms) => format!(
            "{} is not set back to 0 after {line}. When it is compared it is {}, the sum of \
             {terms} cells.",
            code(&sum.name),
            sum.value
        ),
        Fact::SumStopsShort(name, line, terms) => {
            format!("{} adds only {terms} cells of {line}.", code(name))
        }
        Fact::NotTheSum(other, sum) => format!(
            "Every line of this square adds up to {sum}, but {} is {} when it is compared.",
            code(&other.name),
            other.value
        ),
        Fact::LineAddedTwice(line, missed) => format!(
            "This adds up {}, as other code does too, and no loop adds up {}, which is wrong in \
             this square.",
            line.with_direction(),
            missed.with_direction()
        ),
        Fact::ReturnsAtARightSum => "One right sum is enough for this to return, so the lines \
            after it are never looked at."
            .into(),
        Fact::FlagOverwritten(flag) => format!(
            "A wrong sum was found, but then {} again, so that is lost.",
            becomes(flag)
        ),
        Fact::DifferenceOverruled(operator) => {
            format!("One side of `{operator}` finds a wrong sum, but that counts only if both do.")
        }
    }
}

fn about_a_lint(lint: &Lint) -> String {
    match lint {
        Lint::AssignsInATest(meant) => format!(
            "`=` stores a value, so this test changes the variable. To compare, write `{meant}`."
        ),
        Lint::UnusedComparison => "`==` only compares. To store a value, use `=`.".into(),
        Lint::ChainedComparison => "This compares the first two, and then that true or false \
            with the third. Write two comparisons, with `&&` or `||` between them."
            .into(),
        Lint::EmptyBody => "The `;` ends this statement, so what follows is no part of it.".into(),
        Lint::MissingBraces => "Without braces, only one statement belongs to this.".into(),
        Lint::CounterReused(name) => format!(
            "This loop and one around it both count with {}.",
            code(name)
        ),
        Lint::ReturnsInTheFirstRound => "This always returns, so the loop has one round.".into(),
        Lint::UnusedNamesake(name) => format!(
            "This makes a new {0}, which nothing uses. The other {0} stays as it was.",
            code(name)
        ),
        Lint::CaretForPower => "`^` is not a power. Multiply the number by itself.".into(),
        Lint::PlusAfterEquals => "`=+` stores the value, and does not add it. Write `+=`.".into(),
        Lint::StepUndone => "This gives the variable its old value back after the step.".into(),
        Lint::ReadsIntoACopy(name) => format!("`scanf` needs `&` before {}.", code(name)),
        Lint::FallsThrough => "With no `break` after this, the next case runs too.".into(),
        Lint::ResultUnused(name) => format!("What {} returns is thrown away.", code(name)),
        Lint::NeverReached(test) => format!(
            "This is never reached when it holds, since {} is tested before it.",
            code(test)
        ),
        Lint::NotCalled(name) => format!("Without parentheses, {} is not called.", code(name)),
    }
}

fn about_blame(blame: &Blame) -> String {
    match blame {
        Blame::Lint(lint) => about_a_lint(lint),
        Blame::Computed(made) if made.name == made.value => {
            format!("In this line, the index is {}.", made.value)
        }
        Blame::Computed(made) => format!("In this line, {}.", becomes(made)),
        Blame::Decided(result, line) => format!("This test is {result}, so {} runs.", code(line)),
        Blame::Steps(result) => format!("This test is {result}, and it takes a step as usual."),
        Blame::Skipped(line, test, result) => {
            let [line, test] = [code(line), code(test)];
            format!(
                "{line} would have wrapped it round, but did not run, since {test} is {result}."
            )
        }
        Blame::SetsACopy(copy) => format!(
            "{}, but it is only a copy of what this function was given, so the caller's variable \
             stays as it was.",
            becomes(copy)
        ),
        Blame::SavesAnother(save, right) => format!(
            "{} in this line, but the last number is at {right}.",
            becomes(save)
        ),
        Blame::NotBroughtBack(Named { name, value }) => format!(
            "This line is all of that move, and leaves {} at {value}.",
            code(name)
        ),
        Blame::SameIndex(index) => format!("Its row and its column are both {}.", code(index)),
        Blame::NoTest => "It takes a step as usual, and does not test the cell first.".into(),
    }
}

/// "false, with row = 2 and n = 3", or "row becomes 2".
fn remark_on(mark: &Mark) -> String {
    let with = |values: &[Named]| {
        let equations = values
            .iter()
            .map(|read| format!("{} = {}", read.name, read.value));
        match values {
            [] => String::new(),
            _ => format!(", with {}", list(equations, 0)),
        }
    };
    match &mark.remark {
        Remark::None => String::new(),
        Remark::Is(value) => format!("this is {value}"),
        Remark::Tested(result, values) => format!("{result}{}", with(values)),
        Remark::Set(set, values) => format!("{} becomes {}{}", set.name, set.value, with(values)),
        Remark::MadeHere => "made here".into(),
        Remark::NotRun => "does not run".into(),
    }
}

fn becomes(set: &Named) -> String {
    format!("{} becomes {}", code(&set.name), set.value)
}

fn about_an_index(index: &Named) -> String {
    if index.name == index.value {
        return format!("The index is {}", index.value);
    }
    format!("The index {} is {}", code(&index.name), index.value)
}

fn limits(array: &str, size: Option<i64>) -> String {
    let array = code(array);
    match size {
        None => format!("{array} starts at 0"),
        Some(0) => format!("{array} is empty"),
        Some(size) => format!(
            "{array} has {}, numbered 0 to {}",
            count(size, "element"),
            size - 1
        ),
    }
}

/// A piece of the student's source, safe to show in a sentence.
fn code(text: &str) -> String {
    format!("`{}`", escape(&shorten(text, LONGEST_CODE)))
}
