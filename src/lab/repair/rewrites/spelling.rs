//! Which name was meant by one that is misspelt.

use super::view::CodeView;

/// Names of the languages' own. A program may misspell one each time, and so never have it right.
const USUAL_NAMES: [&str; 16] = [
    "True", "False", "true", "false", "print", "range", "println", "printf", "System", "String",
    "Scanner", "length", "nextInt", "cout", "endl", "boolean",
];

/// One letter in so many may be wrong.
const LETTERS_FOR_A_SLIP: usize = 4;

/// The names that `name` may be a slip for, the most similar first.
pub(super) fn similar_names<'a>(code: &CodeView<'a>, name: &str) -> Vec<&'a str> {
    let mut known = Vec::new();
    for &node in &code.nodes {
        if node.kind().ends_with("identifier") {
            known.push(code.text_of(node));
        }
    }
    known.extend(USUAL_NAMES);

    let mut similar = Vec::new();
    for other in known {
        if may_be_a_slip_for(name, other) && !similar.contains(&other) {
            similar.push(other);
        }
    }
    similar.sort_by_key(|other| slips_between(name, other));
    similar
}

fn may_be_a_slip_for(name: &str, other: &str) -> bool {
    let slips = slips_between(name, other);
    let are_few = slips <= name.len().div_ceil(LETTERS_FOR_A_SLIP);
    // Otherwise `i` would be a slip for every other letter.
    let leave_a_letter = slips < name.len();
    other != name && are_few && leave_a_letter
}

/// A slip is a letter that is added, dropped, changed or swapped with the next. Case does not count.
fn slips_between(name: &str, other: &str) -> usize {
    strsim::damerau_levenshtein(&other.to_lowercase(), &name.to_lowercase())
}
