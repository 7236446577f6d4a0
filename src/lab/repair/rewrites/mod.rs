//! The kinds of edit, and the order in which they are worth trying.
//!
//! A kind is a function. It is shown each node of the parse, and offers the rewrites that would undo
//! one sort of slip there. It knows nothing of whether the slip was made: running decides that.

mod declarations;
mod errors;
mod grammar;
mod insertions;
mod layout;
mod moves;
mod numbers;
mod operators;
mod printing;
mod statements;
mod view;

use itertools::Itertools;

pub(super) use self::errors::for_error;

use self::view::CodeView;
use super::draft::{Draft, Rewrite, Splice, row_of};
use super::hazards::has_console_command;
use crate::lab::findings::SourceLine;
use crate::lab::request::Request;
use crate::lab::source::syntax::{Node, ancestors, parse};

/// The doubt of a rewrite. Code like this is hardly ever right.
const SURE: usize = 0;
/// Code like this is often right, and the slip is common, less so, or rare.
const COMMON: usize = 2;
const UNCOMMON: usize = 4;
const RARE: usize = 6;

/// What is added to the doubt for the place of a rewrite.
const OUTSIDE_THE_FIRST_SUSPECTS: usize = 1;
const NOT_SUSPECTED: usize = 2;
const IN_THE_DIALOGUE: usize = 4;
const FIRST_SUSPECTS: usize = 3;

/// Rows and columns are handled by lines so near each other, and a slip in one is often in both.
const FARTHEST_TWIN: usize = 5;
const MOST_TWINS: usize = 150;
/// What is added to the doubt, so that each of the two is tried alone first.
const FOR_TWINS: usize = 2;

type EditKind = fn(&CodeView, Node, &mut Offers);

const KINDS: &[EditKind] = &[
    operators::neighbouring_operator,
    operators::assignment_for_comparison,
    operators::whole_division,
    operators::power,
    operators::parentheses,
    operators::step_before_use,
    operators::opposite_truth,
    operators::keep_the_flag,
    numbers::off_by_one,
    numbers::wrap_around,
    numbers::other_variable,
    numbers::other_loop_variable,
    numbers::other_end,
    numbers::exchange_indices,
    numbers::other_cell,
    numbers::mirror_index,
    statements::stray_semicolon,
    statements::chain_or_unchain,
    statements::missing_braces,
    statements::reverse_assignment,
    statements::drop_statement,
    moves::indentation,
    moves::into_a_block,
    moves::out_of_a_block,
    moves::within_a_loop,
    insertions::reset_total,
    insertions::missing_step,
    insertions::save_or_restore,
    insertions::step_back_when_blocked,
    insertions::missing_jump,
    insertions::missing_return,
    insertions::unused_result,
    declarations::hidden_variable,
    declarations::unstored_parameter,
    declarations::missing_global,
    declarations::never_cleared,
    declarations::too_small,
    declarations::passed_by_value,
    declarations::shared_rows,
    declarations::wrong_type,
    declarations::misspelt_name,
    printing::separator,
    printing::line_ends,
];

/// The rewrites that the kinds have offered for one file.
struct Offers {
    file: usize,
    rewrites: Vec<Rewrite>,
}

impl Offers {
    fn add(&mut self, doubt: usize, splices: Vec<Splice>, why: impl Into<String>) {
        self.rewrites.push(Rewrite {
            file: self.file,
            splices,
            why: why.into(),
            doubt,
        });
    }

    fn replace(&mut self, doubt: usize, node: Node, text: &str, why: impl Into<String>) {
        self.add(doubt, vec![Splice::replace(node.byte_range(), text)], why);
    }
}

/// Every rewrite of a draft that compiles, the likeliest first.
pub(super) fn for_logic(draft: &Draft, request: &Request, suspects: &[SourceLine]) -> Vec<Rewrite> {
    let mut rewrites = Vec::new();
    for (file, source) in draft.project.files.iter().enumerate() {
        let tree = parse(draft.project.language, &source.text);
        let code = CodeView::of(draft.project.language, &source.text, &tree, request);
        let mut of_this_file = offers_in(&code, file);
        of_this_file.extend(twins(&of_this_file, &source.text));
        rewrites.extend(of_this_file);
    }
    for rewrite in &mut rewrites {
        let places = rewrite.splices.iter();
        let lines = places.map(|splice| draft.origin(rewrite.file, splice.span.start));
        let least = lines.map(|line| doubt_of_line(&line, suspects)).min();
        rewrite.doubt += least.unwrap_or_default();
    }
    ranked(rewrites, draft)
}

fn offers_in(code: &CodeView, file: usize) -> Vec<Rewrite> {
    let mut offers = Offers {
        file,
        rewrites: Vec::new(),
    };
    for &node in &code.nodes {
        let first_new = offers.rewrites.len();
        for kind in KINDS {
            kind(code, node, &mut offers);
        }
        if offers.rewrites.len() > first_new && is_in_the_dialogue(code, node) {
            for rewrite in &mut offers.rewrites[first_new..] {
                rewrite.doubt += IN_THE_DIALOGUE;
            }
        }
    }
    offers.rewrites
}

/// Code that is in no loop and touches no array, such as a prompt or a test of the order.
fn is_in_the_dialogue(code: &CodeView, node: Node) -> bool {
    for outer in std::iter::once(node).chain(ancestors(node)) {
        let text = code.text_of(outer);
        let is_output = grammar::is_simple_statement(outer) && printing::prints(text);
        let is_test_of_order = outer.kind() == "if_statement"
            && code
                .field(outer, "condition")
                .replace(' ', "")
                .contains("%2");
        if (is_output || is_test_of_order)
            && !text.contains('[')
            && grammar::loop_around(outer).is_none()
        {
            return true;
        }
    }
    false
}

fn doubt_of_line(line: &SourceLine, suspects: &[SourceLine]) -> usize {
    match suspects.iter().position(|suspect| suspect == line) {
        Some(rank) if rank < FIRST_SUSPECTS => 0,
        Some(_) => OUTSIDE_THE_FIRST_SUSPECTS,
        None => NOT_SUSPECTED,
    }
}

/// A likely rewrite of one place, which may have a twin.
struct Single<'a> {
    rewrite: &'a Rewrite,
    row: usize,
    idea: String,
}

impl Single<'_> {
    fn has_as_twin(&self, other: &Single) -> bool {
        let is_after = other.rewrite.splices[0].span.start > self.rewrite.splices[0].span.end;
        is_after && other.idea == self.idea && other.row.abs_diff(self.row) <= FARTHEST_TWIN
    }
}

/// Likely rewrites that differ only in their names, made together.
fn twins(rewrites: &[Rewrite], text: &str) -> Vec<Rewrite> {
    let mut singles = Vec::new();
    for rewrite in rewrites {
        if rewrite.doubt < UNCOMMON && rewrite.splices.len() == 1 {
            singles.push(Single {
                rewrite,
                row: row_of(text, rewrite.splices[0].span.start),
                idea: without_names(&rewrite.why),
            });
        }
    }
    let mut twins = Vec::new();
    for single in &singles {
        if let Some(twin) = singles.iter().find(|other| single.has_as_twin(other)) {
            let first = single.rewrite;
            let second = twin.rewrite;
            twins.push(Rewrite {
                file: first.file,
                splices: [first.splices.clone(), second.splices.clone()].concat(),
                why: [&first.why, &second.why].into_iter().unique().join(" "),
                doubt: first.doubt.max(second.doubt) + FOR_TWINS,
            });
        }
    }
    twins.truncate(MOST_TWINS);
    twins
}

/// The sentence without the names and numbers in the code that it quotes.
fn without_names(why: &str) -> String {
    let mut idea = String::new();
    for (index, part) in why.split('`').enumerate() {
        let is_code = index % 2 == 1;
        if is_code {
            idea.extend(part.chars().filter(char::is_ascii_punctuation));
        } else {
            idea += part;
        }
    }
    idea
}

/// Sorts them, and drops repeats and those that touch a line with a command.
fn ranked(mut rewrites: Vec<Rewrite>, draft: &Draft) -> Vec<Rewrite> {
    rewrites.retain(|rewrite| {
        let text = &draft.project.files[rewrite.file].text;
        let is_off_limits =
            |splice: &Splice| has_console_command(layout::line_at(text, splice.span.start));
        !rewrite.splices.is_empty() && !rewrite.splices.iter().any(is_off_limits)
    });
    rewrites.sort_by_key(|rewrite| rewrite.doubt);
    let all = rewrites.into_iter();
    all.unique_by(|rewrite| (rewrite.file, rewrite.splices.clone()))
        .collect()
}
