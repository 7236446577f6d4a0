//! What a trace shows of one *move*: all that ran since the last right write. What ran before it did
//! no harm then.

use std::collections::HashSet;

use itertools::Itertools;

use super::event::{Event, Value};
use super::probe::{Action, Assign, is_print};
use super::walk::{Walk, Write};
use crate::lab::syntax::{Kind, Node};

/// What ran between a right write and the event `end`.
pub(super) struct Move<'a> {
    pub(super) end: Event<'a>,
    /// The writes before it.
    pub(super) writes: &'a [Write<'a>],
    /// Its first event.
    pub(super) start: usize,
    pub(super) n: i64,
    /// How many values an index may have. In a flat array, one index serves all the cells.
    pub(super) span: i64,
    pub(super) first_index: i64,
}

impl<'a> Move<'a> {
    pub(super) fn up_to(end: Event<'a>, walk: Option<&'a Walk>, n: usize) -> Self {
        let writes = walk.map_or(&[][..], |walk| walk.writes_before(end.id));
        let is_flat = walk.is_some_and(|walk| walk.dimensions == 1);
        Self {
            end,
            writes,
            start: writes.last().map_or(0, |write| write.event.id + 1),
            n: n as i64,
            span: if is_flat { n * n } else { n } as i64,
            first_index: walk.map_or(0, |walk| walk.first_index),
        }
    }

    pub(super) fn events(&self) -> impl DoubleEndedIterator<Item = Event<'a>> {
        self.end.trace.between(self.start..self.end.id)
    }

    /// The lines of this move that worked out `value`, the latest first.
    pub(super) fn formulas_of(&self, value: Event<'a>) -> Vec<Event<'a>> {
        let mut formulas = value.slice(self.start);
        // `n = 5` is the input of a program that has its order in its source, and `n = 0` waits for it.
        let gives_the_order = |event: &Event| {
            let holds_it =
                |it: Event| it.variable() == event.variable() && it.whole() == Some(self.n);
            self.writes.is_empty() && event.sets_a_flag() && self.events().any(holds_it)
        };
        formulas.retain(|event| event.computes() && !gives_the_order(event));
        formulas
    }

    pub(super) fn is_inside(&self, index: i64) -> bool {
        index == self.wrapped(index)
    }

    pub(super) fn wrapped(&self, index: i64) -> i64 {
        index.saturating_sub(self.first_index).rem_euclid(self.span) + self.first_index
    }

    /// Whether it reads a number that the walk has put into the square.
    pub(super) fn is_filled(&self, read: Event<'a>) -> bool {
        let origin = read.origin().map(|origin| origin.id);
        let mut writes = self.writes.iter();
        writes.any(|write| Some(write.event.id) == origin)
    }

    /// Whether a test only passes on what a function, or another line, has found out.
    pub(super) fn is_second_hand(&self, test: Event<'a>) -> bool {
        let finds_out = |event: &Event| matches!(event.action(), Action::Load | Action::Compare);
        test.reads().into_iter().any(|read| match read.action() {
            Action::Read(_) => read.slice(self.start).iter().any(finds_out),
            action => action == Action::Call,
        })
    }

    /// The one line of this move that gave `index` a value outside the square.
    pub(super) fn only_line_outside(&self, index: Event<'a>) -> Option<Event<'a>> {
        let mut lines = self.formulas_of(index);
        lines.retain(|line| !matches!(line.value(), Value::Whole(at) if self.is_inside(at)));
        lines.into_iter().exactly_one().ok()
    }

    /// Whether it went one past the edge by a line such as `row--`, which does not try to wrap.
    pub(super) fn is_a_plain_step(&self, index: Event<'a>) -> bool {
        let Some(step) = self.only_line_outside(index) else {
            return false;
        };
        // Python takes an index from −n on.
        let past_the_end = self.first_index + self.span;
        let just_outside = [self.first_index - 1, past_the_end, -self.span - 1].map(Some);
        let wraps = |part: Node| part.operator().starts_with('%') || part.kind() == Kind::Choice;
        let tries_to_wrap = step.node().descendants().any(wraps);
        just_outside.contains(&index.whole()) && !tries_to_wrap && !self.writes.is_empty()
    }

    /// What an assignment would give if it ran at the end of the move.
    pub(super) fn would_give(&self, assign: Assign<'a>) -> Option<i64> {
        let value = self.evaluate(assign.formula)?;
        match assign.operator.strip_suffix('=')? {
            "" => Some(value),
            operator => apply(self.evaluate(assign.target)?, operator, value),
        }
    }

    fn evaluate(&self, expression: Node<'a>) -> Option<i64> {
        let expression = expression.without_parentheses();
        if let Some((left, right)) = expression.sides() {
            let operator = expression.operator();
            return apply(self.evaluate(left)?, operator, self.evaluate(right)?);
        }
        let Some(variable) = self.end.trace.names.variables.meant_by(expression) else {
            return expression.number();
        };
        let mut earlier = self.end.earlier();
        match earlier.find(|event| event.variable() == Some(variable)) {
            Some(last_seen) => last_seen.whole(),
            None => variable.initial_value()?.number(),
        }
    }

    /// Whether the index on `axis` is worked out from where the walk began, and not from where it is.
    /// Then the line that should keep that position up to date is missing.
    pub(super) fn has_a_stale_start(&self, axis: usize) -> bool {
        let loops = self.end.node().loops_around();
        let (Some(filling), [first, .., last]) = (loops.first(), self.writes) else {
            return false;
        };
        let position_of = |write: &Write| write.event.indices()[axis].position;
        let began = position_of(first);
        let is_stale = |origin: Event| {
            let is_from_before = origin.id < self.start && !filling.contains(origin.node());
            is_from_before && origin.whole() == Some(began) && !origin.is_argument()
        };
        let slice = self.end.indices()[axis].event.slice(self.start);
        began != position_of(last) && slice.into_iter().filter_map(Event::origin).any(is_stale)
    }

    /// Lines such as `last = n - 1`, which work out a value before the walk that never changes. No
    /// move may have put such a line to the test yet, so it may be the wrong one.
    pub(super) fn settings_read_by(&self, line: Event<'a>) -> Vec<Event<'a>> {
        let start_of_the_walk = self.writes.first().map_or(0, |first| first.event.id);
        let is_a_setting = |set: &Event| {
            let is_set_again = |later: Event| later.variable_set() == set.variable_set();
            set.id < start_of_the_walk
                && set.variable_set().is_some()
                && set.computes()
                && set.whole() != Some(self.n)
                && !set.later().any(is_set_again)
        };
        let sources = line.reads().into_iter().flat_map(Event::copies);
        sources.filter(is_a_setting).collect()
    }

    /// The test that chooses between a step and a break. It looks at a cell, or at the number.
    pub(super) fn decision(&self) -> Option<Event<'a>> {
        let number = self.writes.last()?.event.copied().and_then(Event::variable);
        let acts = |part: Node| match part.kind() {
            Kind::Assignment | Kind::Declarator | Kind::Step | Kind::Choice => true,
            Kind::Return | Kind::Continue | Kind::Break => true,
            kind => kind == Kind::Call && !is_print(part),
        };
        for test in self.events().rev() {
            let Some(statement) = test.tested() else {
                continue;
            };
            for source in test.slice(self.start) {
                let is_the_number = number.is_some() && source.variable() == number;
                let is_telling = source.action() == Action::Load
                    || (is_the_number && !statement.kind().is_loop());
                if is_telling
                    && statement.kind() != Kind::ForEach
                    && statement.descendants().any(acts)
                {
                    return Some(test);
                }
            }
        }
        None
    }

    /// Whether the first break is due, and the loop has no line left that might make it.
    pub(super) fn has_no_break(&self) -> bool {
        let trace = self.end.trace;
        let skipped = trace.skipped_among(trace.between(0..self.end.id));
        let loops = self.end.node().loops_around();
        let is_in_the_loop = |node| loops.iter().any(|filling| filling.contains(node));
        self.writes.len() as i64 == self.n && !skipped.iter().any(|it| is_in_the_loop(it.0))
    }

    /// The right moves did without the lines that run for the first time, so those make the break.
    pub(super) fn new_lines(&self) -> Vec<Event<'a>> {
        let before = self.end.trace.between(0..self.start);
        let proven: HashSet<_> = before.map(Event::probe).collect();
        let mut lines: Vec<Event> = self.events().filter(|it| it.gives_a_value()).collect();
        lines.retain(|line| !line.is_argument() && !proven.contains(&line.probe()));
        lines
    }

    /// `None` too if no move has been right, since then every line is new.
    pub(super) fn first_new_line_of(&self, index: Event<'a>) -> Option<Event<'a>> {
        self.writes.get(1)?;
        let slice: HashSet<usize> = index.slice(self.start).iter().map(|it| it.id).collect();
        let mut lines = self.new_lines();
        lines.retain(|line| slice.contains(&line.id));
        let first_formula = lines.iter().find(|line| line.computes());
        first_formula.or(lines.last()).copied()
    }

    /// What the variable that `line` sets had been given earlier in this move.
    pub(super) fn value_before(&self, line: Event<'a>) -> Option<i64> {
        if line.is_argument() {
            return None;
        }
        let variable = line.variable_set()?;
        let mut earlier = line.trace.between(self.start..line.id);
        earlier
            .rfind(|event| event.variable_set() == Some(variable))?
            .whole()
    }

    /// A variable had the right value, or only needed a wrap, until this line gave it a wrong one.
    pub(super) fn spoiler_of(&self, index: Event<'a>, right: i64) -> Option<Event<'a>> {
        // In `row * n + column`, no variable should have the value of the index.
        if self.span != self.n && index.computes() {
            return None;
        }
        let is_right = |value: Option<i64>| value.is_some_and(|value| self.wrapped(value) == right);
        let mut lines = index.slice(self.start).into_iter();
        lines.find(|&line| is_right(self.value_before(line)) && !is_right(line.whole()))
    }

    /// The test of the nearest `if` that let `line` run.
    pub(super) fn test_around(&self, line: Event<'a>) -> Option<Event<'a>> {
        let mut earlier = line.trace.between(self.start..line.id);
        earlier.rfind(|test| test.is_an_if_around(line.node()))
    }
}

fn apply(left: i64, operator: &str, right: i64) -> Option<i64> {
    match operator {
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "%" => left.checked_rem(right),
        _ => None,
    }
}
