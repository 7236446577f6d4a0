//! What a trace proves of a program's variables and arrays: an index outside its array, a value that
//! is used before it is set, and rows that are one and the same list.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::event::{Event, Trace, Value};
use super::last_move::Move;
use super::probe::{Action, Names};
use super::quote::code;
use super::walk::Walk;
use crate::lab::findings::{Fact, Finding, Remark};
use crate::lab::syntax::{Holds, Kind, Language, Node, Variable};

/// What these functions of a library write is not in the log.
const CLEARERS: [&str; 5] = ["memset", "fill", "fill_n", "bzero", "ZeroMemory"];
/// An array is seldom handed on through more functions.
const MOST_CALLS: usize = 3;

/// The first index that is outside its array, or the fraction that Python refuses for one.
///
/// Java and Python stop at such an index, in the line of the `crash`, unless the program has a `try`
/// for it.
pub(super) fn bad_index<'a>(
    trace: &'a Trace,
    walk: Option<&Walk>,
    crash: Option<usize>,
) -> Option<Event<'a>> {
    let square = walk.and_then(Walk::array).map(Node::text);
    let is_bad = |event: &Event| {
        let Some(index) = event.as_index() else {
            return event.action() == Action::Index && matches!(event.value(), Value::Fraction(_));
        };
        match index.size {
            Some(size) => !(0..size).contains(&index.position),
            // `int **square` does not know its size, but a negative index is outside any square.
            None => index.position < 0 && Some(array_of(index.container).text()) == square,
        }
    };
    if trace.language().is_c_or_cpp() {
        return trace.events().find(is_bad);
    }
    let is_in_that_line = |event: &Event| Some(event.node().line()) == crash;
    let mut last_events = trace.events().rev().take_while(is_in_that_line);
    last_events.find(is_bad)
}

/// `square` for `square[row]`.
fn array_of(container: Node<'_>) -> Node<'_> {
    container.element().map_or(container, |row| row.array)
}

/// Either the index is wrong, or the array is too small for a square of order `n`.
pub(super) fn about_an_index(event: Event, walk: Option<&Walk>, n: usize) -> Finding {
    if let Some(finding) = too_small(event, n) {
        return finding;
    }
    let fact = match event.as_index() {
        Some(index) => Fact::IndexOutside(event.named(), code(index.container), index.size),
        None => Fact::FractionAsIndex(event.named()),
    };
    let last_move = Move::up_to(event, walk, n);
    if let Some(culprit) = last_move.blame_for_an_index(event) {
        return culprit.of(fact, event);
    }
    let mut finding = event.finding(fact);
    let last_formula = last_move.formulas_of(event).first().copied();
    finding.marks.extend(last_formula.map(Event::mark));
    finding
}

/// `int square[9][9];` at order 11. If a constant gives that size, its line is named.
fn too_small(event: Event, n: usize) -> Option<Finding> {
    let names = event.trace.names;
    let index = event.as_index()?;
    let size = index.size?;
    if !(size..n as i64).contains(&index.position) {
        return None;
    }
    let made = made_at(names, array_behind(names, array_of(index.container))?);
    let mut marks = vec![names.mark(made, Remark::MadeHere), event.mark()];
    for part in made.descendants() {
        if let Some(constant) = names.variables.meant_by(part)
            && constant.is_constant()
            && constant.initial_value().and_then(Node::number) == Some(size)
        {
            marks.insert(0, names.point_at(constant.declarator()));
        }
    }
    let fact = Fact::ArrayTooSmall(code(index.container), size, n);
    Some(Finding::new(fact, marks))
}

/// The variable that `name` stands for or, if that is a parameter, the one that is passed to it.
fn array_behind<'a>(names: &Names<'a>, name: Node<'a>) -> Option<Variable<'a>> {
    let mut array = names.variables.meant_by(name)?;
    for _ in 0..MOST_CALLS {
        if !array.is_parameter() {
            return Some(array);
        }
        let arguments = names
            .project
            .nodes()
            .flat_map(|call| names.arguments_of(call));
        let passed = arguments.filter(|&(_, parameter)| parameter == array);
        let mut variables = passed.map(|(argument, _)| names.variables.meant_by(argument));
        array = variables.all_equal_value().ok()??;
    }
    None
}

/// Its declaration, or else the first assignment to it.
fn made_at<'a>(names: &Names<'a>, array: Variable<'a>) -> Node<'a> {
    if array.initial_value().is_some() {
        return array.declaration();
    }
    let assigned = names.uses_of(array).iter().find(|name| name.is_target());
    assigned
        .and_then(|name| name.parent())
        .unwrap_or(array.declarator())
}

/// `square = [[0] * n] * n`
pub(super) fn shared_rows(walk: &Walk) -> Option<Finding> {
    let trace = walk.last().trace;
    // For each row's address, the index under which it was first seen.
    let mut first_indices = HashMap::new();
    for event in trace.events().filter(|&event| walk.is_cell(event)) {
        // C does not say which of two indices it works out first, and numpy's rows are no lists.
        if let [row, column] = event.indices()[..]
            && !trace.language().is_c_or_cpp()
            && row.address != column.address
            && let first = *first_indices.entry(column.address).or_insert(row.position)
            && first != row.position
        {
            let array = array_behind(trace.names, row.container)?;
            let mut uses = trace.names.uses_of(array).iter().copied();
            let made = uses
                .find_map(giving_a_row)
                .unwrap_or(made_at(trace.names, array));
            let rows = [first, row.position].map(|at| format!("{}[{at}]", code(row.container)));
            let fact = Fact::SharedRows(rows, trace.language() == Language::Python);
            let mark = trace.names.mark(made, Remark::MadeHere);
            return Some(Finding::new(fact, vec![mark]));
        }
    }
    None
}

/// The `square.append(row)` or `square[i] = row` that `square` stands in.
fn giving_a_row(array: Node<'_>) -> Option<Node<'_>> {
    let gives_a_row = |outer: &Node| match outer.assignment() {
        Some(assignment) => array.parent() == Some(assignment.target),
        None => outer.kind() == Kind::Call && matches!(outer.name(), "append" | "add"),
    };
    array.ancestors().take(2).find(gives_a_row)
}

/// `int square[n][n];`, and then `if (square[row][column] != 0)` with no loop that clears it.
///
/// It is proved by a cell that holds rubbish before the event `end`. With `even_if_zero`, it is also
/// proved by a source that has no way to clear the array.
pub(super) fn uncleared_cell(walk: &Walk, end: usize, even_if_zero: bool) -> Option<Finding> {
    let trace = walk.last().trace;
    let names = trace.names;
    let array = array_behind(names, walk.array()?)?;
    let made = made_at(names, array);
    let has_a_list = made.descendants().any(|part| part.kind() == Kind::List);
    if !matches!(array.holds(), Holds::Array | Holds::Pointer) || has_a_list {
        return None;
    }
    let sets_an_element = |event: Event| event.assign().is_some() && !event.indices().is_empty();
    let clears =
        |call: Node| CLEARERS.contains(&call.name()) && names.function_called_by(call).is_none();
    let may_be_cleared =
        walk.writes[0].event.earlier().any(sets_an_element) || names.project.nodes().any(clears);
    let is_left_as_it_is = is_a_bare_local(array) && made == array.declarator() && !may_be_cleared;

    let tests = trace
        .between(0..end)
        .filter(|event| event.tested().is_some());
    for read in tests.flat_map(Event::reads) {
        // `memset` can also fill an array with −1.
        let is_rubbish = !matches!(read.whole(), Some(0 | -1));
        let cell = walk.place_of(read).and_then(|place| place.inside(walk.n));
        if cell.is_some()
            && read.origin().is_none()
            && (is_rubbish || (even_if_zero && is_left_as_it_is))
        {
            let marks = vec![
                names.mark(made, Remark::MadeHere),
                names.point_at(read.node()),
            ];
            return Some(Finding::new(Fact::UnclearedCell(read.name()), marks));
        }
    }
    None
}

/// In C and C++, such a variable starts with whatever was in its memory.
fn is_a_bare_local(variable: Variable) -> bool {
    variable.declared.language().is_c_or_cpp()
        && matches!(variable.scope.kind(), Kind::Block | Kind::For)
        && !variable.declaration().has_modifier("static")
        && variable.initial_value().is_none()
}

/// `int sum;`, and then `sum += cell`.
pub(super) fn unset_variable(trace: &Trace) -> Option<Finding> {
    let names = trace.names;
    let logged = trace.logged_nodes();
    // `scanf("%d", &n)`, `cin >> n` and `ask(n)` may set it without a word in the log.
    let is_passed = |name: Node| {
        name.ancestors()
            .nth(1)
            .is_some_and(|call| call.arguments().contains(&name))
    };
    let is_in_sight = |name: &Node| logged.contains(name) && !is_passed(*name);
    let mut seen = HashSet::new();
    for event in trace.events() {
        if let Some(variable) = event.variable()
            && seen.insert(variable)
            && event.assign().is_none_or(|assign| assign.operator != "=")
            && variable.declarator() == variable.declared
            && is_a_bare_local(variable)
            && let mut so_far = names
                .uses_of(variable)
                .iter()
                .filter(|name| name.line() <= event.node().line())
            && so_far.all(is_in_sight)
        {
            let mut marks = [event.subject(), variable.declared].map(|node| names.point_at(node));
            // A sum or a counter is in its right place, and only lacks its start.
            if event.assign().is_some() {
                marks.reverse();
            }
            let fact = Fact::UnsetVariable(event.name());
            return Some(Finding::new(fact, marks.into()));
        }
    }
    None
}
