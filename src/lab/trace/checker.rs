//! What a trace proves of a checker that gives the wrong verdict on a square.
//!
//! A *sum* is a run of additions whose terms are all numbers of the square. It is known by its terms,
//! so it does not matter how the program keeps the square or gets at its cells. A sum that a library
//! makes, as Python's `sum` does, is not seen, and nothing is said of it.

use std::collections::HashSet;

use itertools::Itertools;

use super::event::{Event, Trace, Value};
use super::probe::{Action, print_around};
use crate::lab::findings::{Fact, Finding};
use crate::lab::syntax::{Language, Node};
use crate::square::{Line, Square};

/// A checker's trace, and the square that it was given.
pub(super) struct Checking<'a> {
    trace: &'a Trace<'a>,
    square: &'a Square,
    /// Row by row.
    numbers: Vec<i64>,
    /// Each whole line that was added up, with its last addition.
    line_sums: Vec<(Line, Event<'a>)>,
}

/// One of the additions of a sum.
#[derive(Clone, Copy)]
struct Addition<'a> {
    event: Event<'a>,
    term: i64,
    /// The event that gave the sum its old value.
    before: Option<Event<'a>>,
}

impl<'a> Checking<'a> {
    pub(super) fn new(trace: &'a Trace, square: &'a Square) -> Self {
        let n = square.order();
        let mut checking = Self {
            trace,
            square,
            numbers: Vec::new(),
            line_sums: Vec::new(),
        };
        for row in 0..n {
            checking.numbers.extend(checking.numbers_of(Line::Row(row)));
        }
        for event in trace.events() {
            if let Some(line) = checking.line_of(&checking.sum_up_to(event, n + 1)) {
                checking.line_sums.push((line, event));
            }
        }
        checking
    }

    /// Whether the program was seen to have the square, and not some other part of the input.
    pub(super) fn got_the_square(&self) -> bool {
        let is_a_cell = |event: &Event| match event.action() {
            Action::Read(_) => event.is_from_outside(),
            Action::Assign(assign) => assign.variable.is_none(),
            action => action == Action::Load,
        };
        let cells = self.trace.events().filter(is_a_cell);
        let seen: HashSet<i64> = cells.filter_map(Event::whole).collect();
        let first_row = Some(self.total_of(Line::Row(0)));
        let is_its_total =
            |event: Event| event.action() == Action::Total && event.whole() == first_row;
        !self.line_sums.is_empty()
            || self.trace.events().any(is_its_total)
            || self.numbers.iter().all(|number| seen.contains(number))
    }

    pub(super) fn wrong_verdict(&self) -> Option<Finding> {
        let n = self.square.order();
        let mut wrong: Vec<Line> = Line::all(n).collect();
        let times = wrong.iter().map(|&line| self.total_of(line)).counts();
        let &usual = times.keys().max_by_key(|&total| (times[total], total))?;
        wrong.retain(|&line| self.total_of(line) != usual);
        let mut differences = self.trace.events().filter(|it| it.finds_a_difference());
        if let Some(misread) = self.misread_square() {
            return Some(misread);
        }
        if wrong.is_empty() {
            let alarm = differences.find_map(|compare| self.false_alarm(compare, usual));
            // Sums may be compared out of sight, as in `len(set(sums))`. Those in an array may go on later.
            let sets = self.trace.events().filter(|it| it.variable_set().is_some());
            let mut sums = sets.map(|last| self.sum_up_to(last, n));
            return alarm.or_else(|| sums.find_map(|sum| self.short_sum(&sum)));
        }
        // Either a wrong sum was seen and then forgotten, or it was never compared.
        let totals: Vec<i64> = wrong.iter().map(|&line| self.total_of(line)).collect();
        let has_a_wrong_sum = |compare: &Event| {
            let mut values = sides_of(*compare).into_iter().filter_map(Event::whole);
            values.any(|value| totals.contains(&value))
        };
        match differences.find(has_a_wrong_sum) {
            Some(compare) => overwritten_flag(compare).or_else(|| overruled(compare)),
            None => self
                .missed_line(&wrong)
                .or_else(|| returns_at(usual, self.trace)),
        }
    }

    fn numbers_of(&self, line: Line) -> Vec<i64> {
        let n = self.square.order();
        let cells = (0..n).map(|position| line.cell(position, n));
        cells.filter_map(|cell| self.square.get(cell)).collect()
    }

    fn total_of(&self, line: Line) -> i64 {
        self.numbers_of(line).iter().sum()
    }

    /// `square[i][j] = numbers[j];`, which gives every row the numbers of the first.
    fn misread_square(&self) -> Option<Finding> {
        let assignments = self.trace.events().filter(|it| it.assign().is_some());
        let mut stores: Vec<Event> = assignments.collect();
        // A 0 only clears the array.
        stores.retain(|store| store.indices().len() == 2 && store.is_true());
        let stored: Vec<i64> = stores.iter().filter_map(|store| store.whole()).collect();
        let is_by_one_line = stores.iter().map(|store| store.probe()).all_equal();
        // To read the square column by column does no harm.
        let has_the_numbers = stored.iter().sorted().eq(self.numbers.iter().sorted());
        if !is_by_one_line || stored.len() != self.numbers.len() || has_the_numbers {
            return None;
        }
        let wrong = (0..stored.len()).find(|&at| stored[at] != self.numbers[at])?;
        let fact = Fact::MisreadSquare(stores[wrong].named(), self.numbers[wrong]);
        Some(stores[wrong].finding(fact))
    }

    /// The sum that `last` completes, as far back as its `most` last terms. It is empty if there is none.
    fn sum_up_to(&self, last: Event<'a>, most: usize) -> Vec<Addition<'a>> {
        let mut sum: Vec<Addition> = additions_up_to(last).take(most).collect();
        sum.reverse();
        let is_of_cells = sum.iter().all(|it| self.numbers.contains(&it.term));
        // A counter adds the same number each time.
        let is_a_counter = sum.iter().map(|addition| addition.term).all_equal();
        if !is_of_cells || is_a_counter {
            sum.clear();
        }
        sum
    }

    /// The line that has all these terms, each as often as the sum has it.
    fn line_through(&self, sum: &[Addition]) -> Option<Line> {
        let terms = sum.iter().map(|addition| addition.term).counts();
        Line::all(self.square.order()).find(|&line| {
            let numbers = self.numbers_of(line).into_iter().counts();
            terms
                .iter()
                .all(|(term, times)| numbers.get(term) >= Some(times))
        })
    }

    fn line_of(&self, sum: &[Addition]) -> Option<Line> {
        if sum.len() != self.square.order() {
            return None;
        }
        self.line_through(sum)
    }

    /// In a magic square all lines have the same sum, so a sum that differs may be of no line.
    fn false_alarm(&self, compare: Event<'a>, right: i64) -> Option<Finding> {
        for side in sides_of(compare) {
            let sum = self.sum_up_to(side.copies().last()?, usize::MAX);
            if let Some(mut finding) = self.long_sum(&sum).or_else(|| self.short_sum(&sum)) {
                finding.marks.push(compare.mark());
                return Some(finding);
            }
        }
        self.other_than_the_sum(compare, right)
    }

    /// Unless one side is the `right` sum, a comparison may be about something else.
    fn other_than_the_sum(&self, compare: Event<'a>, right: i64) -> Option<Finding> {
        let value_of = |side: Node<'a>| side.number().or_else(|| compare.operand_at(side)?.whole());
        let mut sides = compare.node().children().into_iter();
        sides.find(|&side| value_of(side) == Some(right))?;
        let is_wrong = |side: &Event| side.whole().is_some_and(|value| value != right);
        let wrong = sides_of(compare).into_iter().find(is_wrong)?;
        let cause = self.cause_of(maker_of(wrong)?, compare)?;
        let marks = vec![cause.mark(), compare.mark()];
        Some(Finding::new(Fact::NotTheSum(wrong.named(), right), marks))
    }

    /// Why the value that is `made` there is wrong when it is compared.
    fn cause_of(&self, made: Event<'a>, compare: Event<'a>) -> Option<Event<'a>> {
        let n = self.square.order();
        if as_addition(made).is_none() {
            // A sum is right to start at 0, and a formula may only be given a wrong order.
            let reads = made.reads();
            let is_sound =
                |read: &Event| read.action() == Action::Load || read.whole() == Some(n as i64);
            let has_sound_input = reads.is_empty() || reads.iter().any(is_sound);
            if made.whole() == Some(0) || !has_sound_input {
                return None;
            }
            return Some(made);
        }
        // Additions that keep to one line are right, so the sum starts wrongly or is compared too soon.
        let sum = self.sum_up_to(made, usize::MAX);
        if self.line_of(&sum).is_some() {
            return sum[0].before;
        }
        let own_loop = *made.node().loops_around().first()?;
        if own_loop.contains(compare.node()) && self.line_through(&sum).is_some() {
            return Some(compare);
        }
        // A test lets too few or too many cells through.
        if additions_up_to(made).count() != n {
            return guard_of(made);
        }
        // Code that adds up other lines rightly may only be given the wrong numbers.
        let is_proven = self.line_sums.iter().any(|it| it.1.probe() == made.probe());
        if is_proven { None } else { Some(made) }
    }

    /// It goes on after it has all of a line.
    fn long_sum(&self, sum: &[Addition<'a>]) -> Option<Finding> {
        let n = self.square.order();
        let one_too_many = sum.get(n)?.event;
        let last = sum.last()?.event;
        let fact = Fact::SumNotReset(last.named(), self.line_of(&sum[..n])?, sum.len());
        let mut marks = vec![one_too_many.mark()];
        if one_too_many.probe() == sum[0].event.probe() {
            let outer_loop = *last.node().loops_around().get(1)?;
            marks.insert(0, self.trace.names.point_at(outer_loop.heading()));
        }
        Some(Finding::new(fact, marks))
    }

    /// Its loop ends before it has all of a line.
    fn short_sum(&self, sum: &[Addition<'a>]) -> Option<Finding> {
        let last = sum.last()?.event;
        let own_loop = *last.node().loops_around().first()?;
        let end = last.later().find(|it| it.tested() == Some(own_loop))?;
        let is_whole = sum.len() >= self.square.order();
        if is_whole || end.is_true() || guard_of(last).is_some() {
            return None;
        }
        let fact = Fact::SumStopsShort(last.name(), self.line_through(sum)?, sum.len());
        Some(Finding::new(fact, vec![end.mark(), last.mark()]))
    }

    /// Another line is added up in the place of a wrong one.
    fn missed_line(&self, wrong: &[Line]) -> Option<Finding> {
        // If the wrong line is added up too, it is a comparison that is missing, and that has no line.
        if self.line_sums.iter().any(|(line, _)| wrong.contains(line)) {
            return None;
        }
        // The first line to be added up is mostly the target, and is added up again on purpose.
        let (target, _) = *self.line_sums.first()?;
        for &(line, sum) in self.line_sums.iter().rev() {
            let is_of_that_sort = line != target && line.is_diagonal() == wrong[0].is_diagonal();
            // Code that also adds up a line that no other does is needed, and is not the one to blame.
            let mut by_this_code = self
                .line_sums
                .iter()
                .filter(|(_, other)| other.probe() == sum.probe());
            let is_needless = by_this_code.all(|&(line, sum)| self.twin_of(line, sum).is_some());
            if is_of_that_sort && is_needless && may_be_used(sum) {
                let marks = vec![sum.mark(), self.twin_of(line, sum)?.mark()];
                return Some(Finding::new(Fact::LineAddedTwice(line, wrong[0]), marks));
            }
        }
        None
    }

    /// A sum of the same line that other code makes.
    fn twin_of(&self, line: Line, sum: Event) -> Option<Event<'a>> {
        let mut sums = self.line_sums.iter();
        let (_, twin) = sums.find(|(same, it)| *same == line && it.probe() != sum.probe())?;
        Some(*twin)
    }
}

/// The test of an `if` in its loop, which lets an addition run.
fn guard_of(addition: Event<'_>) -> Option<Event<'_>> {
    let mut round = addition.earlier().take_while(|it| !it.is_test_of_a_loop());
    round.find(|test| test.governs(addition.node()))
}

/// Those that have made a sum, the `last` first.
fn additions_up_to(last: Event<'_>) -> impl Iterator<Item = Addition<'_>> {
    std::iter::successors(as_addition(last), |later| as_addition(later.before?))
}

/// `sum += cell`, or `sum = sum + cell`.
fn as_addition(event: Event<'_>) -> Option<Addition<'_>> {
    let assign = event.assign()?;
    let mut term = assign.formula;
    let mut before = event.origin();
    if assign.operator != "+=" {
        if term.operator() != "+" {
            return None;
        }
        let (left, right) = term.sides()?;
        let old = [left, right]
            .into_iter()
            .find(|side| side.text() == assign.target.text())?;
        term = if old == left { right } else { left };
        before = event.operand_at(old)?.origin();
    }
    let term = match event.operand_at(term) {
        Some(operand) => operand.whole()?,
        None => event.whole()?.checked_sub(before?.whole()?)?,
    };
    Some(Addition {
        event,
        term,
        before,
    })
}

/// Where a value was worked out. One that has gone through a list is known again only by its number.
fn maker_of(value: Event<'_>) -> Option<Event<'_>> {
    let makes = |event: &Event| match event.assign() {
        Some(assign) => assign.operator != "in" && event.copied().is_none(),
        None => matches!(event.action(), Action::Total | Action::Return(_)),
    };
    let source = value.copies().last()?;
    let mut backwards = [source].into_iter().chain(source.earlier());
    backwards.find(|event| makes(event) && event.whole() == value.whole())
}

/// Those sides of a comparison that are one variable, element or call.
fn sides_of(compare: Event<'_>) -> Vec<Event<'_>> {
    let sides = compare.node().children().into_iter();
    sides.filter_map(|side| compare.operand_at(side)).collect()
}

/// `total != target`, where both are Java's `Integer`s, and both are 369.
pub(super) fn compared_objects(trace: &Trace) -> Option<Finding> {
    for compare in trace.events().filter(|event| event.finds_a_difference()) {
        if trace.language() == Language::Java
            && let [left, right] = sides_of(compare)[..]
            && let Value::Whole(number) = left.value()
            && left.value() == right.value()
        {
            let operator = compare.node().operator().into();
            return Some(compare.finding(Fact::ComparesObjects(operator, number)));
        }
    }
    None
}

/// `if (sum == target) return true;` in the loop over the lines.
fn returns_at(right: i64, trace: &Trace) -> Option<Finding> {
    for compare in trace.events().filter(|it| it.action() == Action::Compare) {
        let is_about_a_sum = sides_of(compare).iter().any(|it| it.whole() == Some(right));
        if is_about_a_sum
            && !compare.finds_a_difference()
            && let Some(test) = compare.user()
            && test.node() == compare.node()
            && let Some(exit) = test.later().next()
            && matches!(exit.action(), Action::Return(_))
            && test.governs(exit.node())
            && !exit.node().loops_around().is_empty()
        {
            let marks = vec![exit.mark(), test.mark()];
            return Some(Finding::new(Fact::ReturnsAtARightSum, marks));
        }
    }
    None
}

/// `is_magic = sum == target;` for each line, so that only the last line counts.
fn overwritten_flag(compare: Event) -> Option<Finding> {
    let user = compare.user()?;
    let mut turned = user;
    if user.tested().is_some() {
        let mut branch = user.later().take_while(|event| user.governs(event.node()));
        turned = branch.find(|event| event.sets_a_flag())?;
    }
    let flag = turned.variable_set()?;
    for event in turned.later().filter(|it| it.variable() == Some(flag)) {
        // In `sum != target && is_magic`, the flag is read only to report one fault and no more.
        let is_beside_a_test = matches!(event.node().parent()?.operator(), "&&" | "and");
        if event.assign().is_none() && !is_beside_a_test {
            return None;
        }
        if event.assign().is_some() && event.whole() != turned.whole() {
            let marks = vec![event.mark(), turned.mark()];
            return Some(Finding::new(Fact::FlagOverwritten(event.named()), marks));
        }
    }
    None
}

/// `if (down != target && up != target)`, which lets one wrong diagonal through.
fn overruled(compare: Event) -> Option<Finding> {
    let test = compare.user()?;
    let (left, right) = test.node().sides()?;
    let operators = [left, right].map(|side| side.without_parentheses().operator());
    if operators != [compare.node().operator(); 2] || test.is_true() == compare.is_true() {
        return None;
    }
    Some(test.finding(Fact::DifferenceOverruled(test.node().operator().into())))
}

/// Whether anything but a print uses the value of `set`, in the log or out of its sight.
fn may_be_used(set: Event) -> bool {
    let names = set.trace.names;
    let is_printed = |node: Node| print_around(node).is_some();
    let reads_it = |event: Event| event.origin().is_some_and(|origin| origin.id == set.id);
    let element = set.subject().element();
    let name = element
        .as_ref()
        .map_or(set.subject(), |element| element.array);
    let Some(variable) = names.variables.meant_by(name) else {
        return true;
    };
    let logged = set.trace.logged_nodes();
    let is_in_sight = |name: Node| match element {
        Some(_) => name.parent().and_then(Node::element).is_some(),
        None => logged.contains(&name),
    };
    let escapes = names
        .uses_of(variable)
        .iter()
        .any(|&name| !is_in_sight(name) && !is_printed(name));
    escapes
        || variable.is_parameter()
        || set
            .later()
            .any(|event| reads_it(event) && !is_printed(event.node()))
}
