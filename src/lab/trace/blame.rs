//! Which line a wrong index is owed to.
//!
//! Only the last move is looked at. The right move at the wrong time is owed to a test, and a wrong
//! move to the line that worked it out. A line that only hands a value on is never to blame, and where
//! two lines may be, neither is named. Nor is a line that only stands next to one that is missing.

use std::collections::HashSet;
use std::iter::zip;

use itertools::Itertools;

use super::event::Event;
use super::last_move::Move;
use super::probe::Action;
use super::quote::code;
use super::walk::Walk;
use crate::lab::findings::{Blame, Fact, Finding, Mark, Remark};
use crate::lab::syntax::{Holds, Kind, Node};
use crate::method::{Placement, Rule, Siamese};
use crate::square::{Offset, Place};

/// Why a line is to blame, and what to point at. The first mark is on that line.
pub(super) struct Culprit(pub(super) Blame, pub(super) Vec<Mark>);

impl Culprit {
    /// `shown` is the event in which the fact shows.
    pub(super) fn of(self, fact: Fact, shown: Event) -> Finding {
        let Self(blame, mut marks) = self;
        marks.push(shown.mark());
        let mut finding = Finding::new(fact, marks);
        finding.blame = Some(blame);
        finding
    }

    pub(super) fn computed(event: Event) -> Self {
        Self(Blame::Computed(event.named()), vec![event.mark()])
    }

    fn decided(test: Event, consequence: Event) -> Self {
        let blame = Blame::Decided(test.is_true(), code(consequence.node()));
        Self(blame, vec![test.mark(), consequence.mark()])
    }
}

impl<'a> Move<'a> {
    /// For a write that does not go where `placement` is.
    pub(super) fn blame_for_a_cell(
        &self,
        walk: &Walk,
        method: Siamese,
        placement: Placement,
    ) -> Option<Culprit> {
        let indices = self.end.indices();
        let right = walk.indices_of(placement.cell);
        let mut wrong_axes: Vec<usize> = (0..indices.len()).collect();
        wrong_axes.retain(|&axis| indices[axis].position != right[axis]);
        // An index that has left the square tells more than one that has not.
        wrong_axes.sort_by_key(|&axis| self.is_inside(indices[axis].position));
        let axis = *wrong_axes.first()?;
        let index = indices[axis].event;
        if let [row, column] = indices[..]
            && row.event.name() == column.event.name()
            && row.event.node().number().is_none()
        {
            return Some(Culprit(Blame::SameIndex(index.name()), Vec::new()));
        }
        let formulas = self.formulas_of(index);
        let Some(from) = self.writes.last() else {
            return self.wrong_start(&formulas);
        };
        if self.has_a_stale_start(axis) {
            return None;
        }
        let is_a_break = matches!(placement.rule, Rule::Blocked | Rule::Corner);
        // Where a break is due, a wrap only helps a move that goes on to test the cell.
        if let Some(culprit) = self.failed_wrap(index)
            && (!is_a_break || self.decision().is_some())
        {
            return Some(culprit);
        }
        let has_moved_by = |offset: Offset| {
            let cell = from.place.moved(offset).wrapped(walk.n);
            walk.place_of(self.end) == Some(Place::of(cell))
        };
        if is_a_break {
            if let Some(culprit) = self.wrong_break(&wrong_axes) {
                return Some(culprit);
            }
            // A wrong step leads past the filled cell, so the break is never made.
            let diagonal = method.orientation.diagonal();
            if !has_moved_by(diagonal) {
                let filled = from.place.moved(diagonal).wrapped(walk.n);
                let mut axes = zip(indices, walk.indices_of(filled));
                let spoiler =
                    axes.find_map(|(index, right)| self.spoiler_of(index.event, right))?;
                let is_new = self.new_lines().iter().any(|line| line.id == spoiler.id);
                return self.line_or_its_test(spoiler).filter(|_| !is_new);
            }
            return self.missed_break();
        }
        if has_moved_by(method.orientation.when_blocked().offset()) {
            return self.undue_break(&formulas);
        }
        if self.is_a_plain_step(index) {
            return None;
        }
        let spoiler = self.spoiler_of(index, right[axis]);
        let line = spoiler.or(formulas.into_iter().exactly_one().ok())?;
        // A move that meets a filled cell where none is due has gone wrong before it makes way.
        if let Some(test) = self.decision().filter(|test| test.id < line.id)
            && test.reads().into_iter().any(|read| self.is_filled(read))
        {
            return None;
        }
        self.line_or_its_test(line)
    }

    fn wrong_start(&self, formulas: &[Event<'a>]) -> Option<Culprit> {
        // A program that seems to count from 1 may count from 0, and go past the far edge.
        let has_a_zero = self.end.indices().iter().any(|index| index.position == 0);
        if self.first_index == 1 && has_a_zero {
            return None;
        }
        // If it wraps another start, that may be the one that is wrong.
        let &only = formulas.iter().exactly_one().ok()?;
        let test = self.test_around(only);
        if test.is_some_and(|test| mentions(test.node(), only.subject())) {
            return None;
        }
        Some(Culprit::computed(only))
    }

    /// It takes a step where a break is due.
    fn missed_break(&self) -> Option<Culprit> {
        // Code that is new may have led to the same cell by chance.
        if !self.new_lines().is_empty() {
            return None;
        }
        match self.decision() {
            Some(test) if self.is_second_hand(test) => None,
            Some(test) => Some(Culprit(Blame::Steps(test.is_true()), vec![test.mark()])),
            None if self.has_no_break() => Some(Culprit(Blame::NoTest, Vec::new())),
            None => None,
        }
    }

    /// The lines that made this break are right. It is only that none was due.
    fn undue_break(&self, formulas: &[Event<'a>]) -> Option<Culprit> {
        let test = self.decision()?;
        let &line = formulas.iter().find(|line| test.governs(line.node()))?;
        // The test may be right, and the cells not have the value that stands for empty.
        let expects_another = test.operands().into_iter().any(Event::finds_a_difference);
        let is_a_false_mark = |read: Event<'a>| {
            let is_empty = read.action() == Action::Load && !self.is_filled(read);
            is_empty && (read.is_true() || expects_another)
        };
        if self.is_second_hand(test) || test.reads().into_iter().any(is_a_false_mark) {
            return None;
        }
        Some(Culprit::decided(test, line))
    }

    /// For an index that is outside its array. `None` if it only lacks a wrap.
    pub(super) fn blame_for_an_index(&self, index: Event<'a>) -> Option<Culprit> {
        let formulas = self.formulas_of(index);
        let last = *formulas.first()?;
        let counts_a_loop = last.node().parent()?.kind().is_loop();
        if counts_a_loop {
            return Some(Culprit::computed(last));
        }
        if self.writes.is_empty() && formulas.len() > 1 {
            return None;
        }
        let culprit = self.failed_wrap(index);
        if culprit.is_some() || self.is_a_plain_step(index) {
            return culprit;
        }
        let new_line = self.first_new_line_of(index).filter(|line| line.computes());
        let line = new_line.or(self.only_line_outside(index))?;
        if line.id == index.id {
            return None;
        }
        Some(Culprit::computed(line))
    }

    /// `None` for a line that only wraps, or that is used for both indices and may be right for one.
    fn worked_out_by(&self, line: Event<'a>) -> Option<Culprit> {
        let wrapped = self.value_before(line).map(|before| self.wrapped(before));
        let mut indices = self.end.indices();
        indices.retain(|index| index.event.slice(line.id).iter().any(|it| it.id == line.id));
        if wrapped == line.whole() || indices.len() > 1 {
            return None;
        }
        Some(Culprit::computed(line))
    }

    /// A line would have brought `index` back inside, but did not run, or ran in vain.
    fn failed_wrap(&self, index: Event<'a>) -> Option<Culprit> {
        let position = index.as_index()?.position;
        let inside = self.wrapped(position);
        if position == inside {
            return None;
        }
        let names = self.end.trace.names;
        let carriers: Vec<_> = index.copies().filter_map(Event::variable).collect();
        for (node, assign) in self.end.trace.skipped_among(self.events()) {
            if carriers.iter().any(|&it| assign.variable == Some(it))
                && let Some(own_test) = node.enclosing(Kind::If).and_then(Node::test)
                && is_a_test_of_one_edge(own_test, assign.target)
                && self.would_give(assign) == Some(inside)
                && let Some(test) = self.events().rfind(|test| test.is_an_if_around(node))
                // The corner's own case is meant to keep the wraps from running.
                && !test.node().is_joined()
                && self.settings_read_by(test).is_empty()
            {
                let mut marks = vec![test.mark(), names.mark(node, Remark::NotRun)];
                if test.node() != own_test {
                    marks.insert(0, names.mark(own_test, Remark::NotRun));
                }
                let blame = Blame::Skipped(code(node), code(test.node()), test.is_true());
                return Some(Culprit(blame, marks));
            }
        }
        // `void wrap(int row) { if (row < 0) row = n - 1; }` gives the right value to a mere copy.
        let origins = self.events().filter_map(Event::origin);
        let read: HashSet<usize> = origins.map(|origin| origin.id).collect();
        for event in self.events() {
            if let Some(variable) = event.variable_set()
                && variable.is_parameter()
                && matches!(variable.holds(), Holds::Whole | Holds::Anything)
                && !event.is_argument()
                && event.whole() == Some(inside)
                && !read.contains(&event.id)
            {
                let marks = vec![names.point_at(variable.declarator()), event.mark()];
                return Some(Culprit(Blame::SetsACopy(event.named()), marks));
            }
        }
        None
    }

    fn wrong_break(&self, wrong_axes: &[usize]) -> Option<Culprit> {
        let indices = self.end.indices();
        for &axis in wrong_axes {
            let index = indices[axis].event;
            if self.first_new_line_of(index).is_none() {
                // A line is missing. One that is there is only wrong if it is all of the move, and
                // gets neither index right.
                let test = self.decision()?;
                let mut lines = self.new_lines();
                lines.retain(|line| test.governs(line.node()));
                let ([only], [_, _]) = (&lines[..], wrong_axes) else {
                    return None;
                };
                // An element or a field may have been moved on under another name.
                if only.subject().kind() != Kind::Name {
                    return None;
                }
                let blame = Blame::NotBroughtBack(index.named());
                return Some(Culprit(blame, vec![only.mark()]));
            }
        }
        let index = indices[wrong_axes[0]].event;
        let line = self.first_new_line_of(index)?;
        // In `row = old_row + 1`, the fault is with `old_row = row` if that came after the step.
        let position = self.writes.last()?.event.indices()[wrong_axes[0]].position;
        for save in line.reads().into_iter().filter_map(Event::origin) {
            let saved = save.copied().and_then(Event::variable);
            let is_a_save = saved.is_some() && saved == line.variable() && !save.is_argument();
            if is_a_save && save.whole() != Some(position) {
                let blame = Blame::SavesAnother(save.named(), position);
                return Some(Culprit(blame, vec![save.mark(), line.mark()]));
            }
        }
        self.worked_out_by(line)
    }

    /// A wrap that was not due is owed to its test.
    fn line_or_its_test(&self, line: Event<'a>) -> Option<Culprit> {
        if let Some(test) = self.test_around(line) {
            let before = self.value_before(line);
            if let Some(before) = before
                && mentions(test.node(), line.subject())
                && (self.is_inside(before) || !is_a_test_of_one_edge(test.node(), line.subject()))
            {
                if !self.settings_read_by(test).is_empty() {
                    return None;
                }
                return Some(Culprit::decided(test, line));
            }
            // A line that goes to an edge may be a right wrap, unless one was seen to be due.
            let edges = [self.first_index, self.first_index + self.span - 1];
            let is_due = [edges[0] - 1, edges[1] + 1].map(Some).contains(&before);
            let is_fixed = line.reads().iter().all(|read| read.whole() == Some(self.n));
            if is_fixed && edges.map(Some).contains(&line.whole()) && !is_due {
                return None;
            }
        }
        if !self.settings_read_by(line).is_empty() {
            return None;
        }
        self.worked_out_by(line)
    }
}

/// `row < 0` is one for `row`, and `row < 0 && column == n` is none.
fn is_a_test_of_one_edge(test: Node, variable: Node) -> bool {
    mentions(test, variable) && !test.is_joined()
}

pub(super) fn mentions(expression: Node, name: Node) -> bool {
    expression
        .descendants()
        .any(|part| part.text() == name.text())
}
