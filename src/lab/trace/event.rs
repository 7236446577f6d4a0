//! A run as a list of events, each of which knows where its value came from.
//!
//! A line of the log says only that a probe had a value. An event's *operands* are the events in its
//! own expression. Its *origin* is the assignment that last set what it reads, or the `return` that
//! gave its value. So any value can be followed back to the lines that made it.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt;
use std::ops::Range;

use super::probe::{Action, Assign, Names, Probe, ProbeId};
use crate::lab::syntax::{Holds, Kind, Language, Node, Variable};

/// A copy ends itself when it has logged so much. That is also what cuts a hang short.
pub(super) const MOST_EVENTS: usize = 200_000;
/// A variable's value is looked for in so many of the last assignments through a reference.
const MOST_ALIASES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Value {
    Whole(i64),
    Fraction(f64),
    Truth(bool),
    /// A list, a string or an object.
    Unknown,
}

impl Value {
    fn parse(word: &str) -> Self {
        // An unsigned number that has gone below 0 is shown as what it was meant to be.
        let whole = word.parse().or(word.parse().map(u64::cast_signed));
        match (whole, word.parse(), word.parse::<f64>()) {
            (Ok(whole), ..) => Self::Whole(whole),
            (_, Ok(truth), _) => Self::Truth(truth),
            (.., Ok(fraction)) if fraction.is_finite() => Self::Fraction(fraction),
            _ => Self::Unknown,
        }
    }

    /// A square of numpy's holds 8.0 for 8, and C takes true for 1.
    fn whole(self) -> Option<i64> {
        match self {
            Self::Whole(whole) => Some(whole),
            Self::Truth(truth) => Some(truth.into()),
            Self::Fraction(fraction) if fraction.fract() == 0.0 => Some(fraction as i64),
            Self::Fraction(_) | Self::Unknown => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Whole(whole) => write!(f, "{whole}"),
            Self::Fraction(fraction) => write!(f, "{fraction:?}"),
            Self::Truth(truth) => write!(f, "{truth}"),
            Self::Unknown => write!(f, "?"),
        }
    }
}

/// What is kept of an event.
struct Entry {
    probe: ProbeId,
    value: Value,
    /// Beside a size stands a number for its array or row, which is the same under any name.
    address: u64,
    operands: Vec<usize>,
}

pub(super) struct Trace<'a> {
    pub(super) names: &'a Names<'a>,
    pub(super) probes: &'a [Probe<'a>],
    entries: Vec<Entry>,
    origins: Vec<Option<usize>>,
}

/// What has a value that a later event may read.
#[derive(PartialEq, Eq, Hash)]
enum Location<'a> {
    Variable(Variable<'a>),
    Element(Vec<(u64, i64)>),
    Returned(usize),
}

impl<'a> Trace<'a> {
    pub(super) fn read(names: &'a Names<'a>, probes: &'a [Probe<'a>], log: &str) -> Self {
        let lines = log.lines().take(MOST_EVENTS);
        let mut entries: Vec<Entry> = lines.filter_map(|line| entry_in(line, probes)).collect();
        // For each probe, the events that its next value will be made from.
        let mut waiting = vec![Vec::new(); probes.len()];
        for (id, entry) in entries.iter_mut().enumerate() {
            entry.operands = std::mem::take(&mut waiting[entry.probe]);
            if let Some(user) = probes[entry.probe].user {
                waiting[user].push(id);
            }
        }
        let mut trace = Self {
            names,
            probes,
            entries,
            origins: Vec::new(),
        };
        trace.origins = trace.find_origins();
        trace
    }

    fn find_origins(&self) -> Vec<Option<usize>> {
        let mut origins = Vec::new();
        let mut last_sets = HashMap::new();
        let mut aliases = Vec::new();
        for event in self.events() {
            origins.push(event.find_origin(&last_sets, &aliases));
            if event.gives_a_value() {
                last_sets.extend(event.location().map(|location| (location, event.id)));
                let holds = event.variable().map(Variable::holds);
                if matches!(holds, Some(Holds::Reference | Holds::Pointer)) && !event.is_argument()
                {
                    aliases.push(event.id);
                }
            }
        }
        origins
    }

    /// The assignments to variables that have no event among these.
    pub(super) fn skipped_among<'e>(
        &self,
        events: impl Iterator<Item = Event<'e>>,
    ) -> Vec<(Node<'a>, Assign<'a>)> {
        let ran: HashSet<ProbeId> = events.map(Event::probe).collect();
        let mut skipped = Vec::new();
        for (id, probe) in self.probes.iter().enumerate() {
            if let Action::Assign(assign) = probe.action
                && assign.variable.is_some()
                && !ran.contains(&id)
            {
                skipped.push((probe.node, assign));
            }
        }
        skipped
    }

    /// All the code that is read or set under the eyes of a probe.
    pub(super) fn logged_nodes(&self) -> HashSet<Node<'a>> {
        self.probes.iter().map(|probe| probe.subject()).collect()
    }

    pub(super) fn language(&self) -> Language {
        self.names.project.language
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    fn at(&self, id: usize) -> Event<'_> {
        Event { trace: self, id }
    }

    pub(super) fn between(&self, ids: Range<usize>) -> impl DoubleEndedIterator<Item = Event<'_>> {
        ids.map(|id| self.at(id))
    }

    pub(super) fn events(&self) -> impl DoubleEndedIterator<Item = Event<'_>> {
        self.between(0..self.len())
    }
}

/// `7 3` says that probe 7 had the value 3. `None` for a broken line, such as a crash may leave.
fn entry_in(line: &str, probes: &[Probe]) -> Option<Entry> {
    let mut words = line.split(' ');
    let id: ProbeId = words.next()?.parse().ok()?;
    let probe = probes.get(id)?;
    let mut value = Value::parse(words.next()?);
    if let Action::Assign(assign) = probe.action {
        // What is logged is the value of `row++`, or the 2.5 of `int middle = 2.5`.
        let is_postfix = probe.is_postfix();
        value = match (value, assign.operator) {
            (Value::Whole(old), "++") if is_postfix => Value::Whole(old.wrapping_add(1)),
            (Value::Whole(old), "--") if is_postfix => Value::Whole(old.wrapping_sub(1)),
            (Value::Fraction(cut), _)
                if assign.variable.map(Variable::holds) == Some(Holds::Whole) =>
            {
                Value::Whole(cut as i64)
            }
            _ => value,
        };
    }
    Some(Entry {
        probe: id,
        value,
        address: words.next().and_then(|word| word.parse().ok()).unwrap_or(0),
        operands: Vec::new(),
    })
}

/// One thing that a run did.
#[derive(Clone, Copy)]
pub(super) struct Event<'a> {
    pub(super) trace: &'a Trace<'a>,
    /// Its position in the log.
    pub(super) id: usize,
}

/// An index as it was used.
#[derive(Clone, Copy)]
pub(super) struct Index<'a> {
    pub(super) event: Event<'a>,
    /// Python's −1 is given as the last index, which is what it means.
    pub(super) position: i64,
    /// A pointer does not know its size.
    pub(super) size: Option<i64>,
    pub(super) container: Node<'a>,
    pub(super) address: u64,
}

impl<'a> Event<'a> {
    fn entry(self) -> &'a Entry {
        &self.trace.entries[self.id]
    }

    pub(super) fn probe(self) -> ProbeId {
        self.entry().probe
    }

    pub(super) fn action(self) -> Action<'a> {
        self.trace.probes[self.probe()].action
    }

    pub(super) fn node(self) -> Node<'a> {
        self.trace.probes[self.probe()].node
    }

    pub(super) fn value(self) -> Value {
        self.entry().value
    }

    pub(super) fn whole(self) -> Option<i64> {
        self.value().whole()
    }

    pub(super) fn is_true(self) -> bool {
        self.whole() != Some(0)
    }

    pub(super) fn assign(self) -> Option<Assign<'a>> {
        match self.action() {
            Action::Assign(assign) => Some(assign),
            _ => None,
        }
    }

    /// The `if`, choice or loop that it is the test of.
    pub(super) fn tested(self) -> Option<Node<'a>> {
        match self.action() {
            Action::Test(statement) => Some(statement),
            _ => None,
        }
    }

    pub(super) fn finds_a_difference(self) -> bool {
        self.action() == Action::Compare && self.is_true() == (self.node().operator() == "!=")
    }

    pub(super) fn is_test_of_a_loop(self) -> bool {
        self.tested().is_some_and(|tested| tested.kind().is_loop())
    }

    /// Whether it is the test of a statement that has `node` in it.
    pub(super) fn governs(self, node: Node) -> bool {
        self.tested().is_some_and(|tested| tested.contains(node))
    }

    pub(super) fn is_an_if_around(self, node: Node) -> bool {
        self.governs(node) && !self.is_test_of_a_loop()
    }

    /// Whether it is an assignment or a `return`.
    pub(super) fn gives_a_value(self) -> bool {
        matches!(self.action(), Action::Assign(_) | Action::Return(_))
    }

    /// `ok = false;`, or C's `ok = 0;`.
    pub(super) fn sets_a_flag(self) -> bool {
        let is_written_out = |value: Node| value.kind() == Kind::Truth || value.number().is_some();
        self.assign()
            .is_some_and(|assign| assign.operator == "=" && is_written_out(assign.formula))
    }

    pub(super) fn is_postfix(self) -> bool {
        self.trace.probes[self.probe()].is_postfix()
    }

    /// The events before it, the latest first.
    pub(super) fn earlier(self) -> impl Iterator<Item = Self> {
        self.trace.between(0..self.id).rev()
    }

    pub(super) fn later(self) -> impl DoubleEndedIterator<Item = Self> {
        self.trace.between(self.id + 1..self.trace.len())
    }

    /// The event that it is an operand of.
    pub(super) fn user(self) -> Option<Self> {
        let user = self.trace.probes[self.probe()].user?;
        self.later().find(|event| event.probe() == user)
    }

    pub(super) fn variable_set(self) -> Option<Variable<'a>> {
        self.assign()?.variable
    }

    /// The one that it reads or sets.
    pub(super) fn variable(self) -> Option<Variable<'a>> {
        match self.action() {
            Action::Read(variable) => Some(variable),
            _ => self.variable_set(),
        }
    }

    /// What it reads or sets, as the source has it.
    pub(super) fn subject(self) -> Node<'a> {
        self.trace.probes[self.probe()].subject()
    }

    /// Whether it is a call that sets a parameter.
    pub(super) fn is_argument(self) -> bool {
        self.assign()
            .is_some_and(|assign| assign.operator == "=" && assign.formula == self.node())
    }

    pub(super) fn origin(self) -> Option<Self> {
        Some(self.trace.at(self.trace.origins[self.id]?))
    }

    /// The events in its expression, but not those of its own indices.
    pub(super) fn operands(self) -> Vec<Self> {
        let mut operands: Vec<Self> = self.all_operands().collect();
        operands.retain(|operand| !matches!(operand.action(), Action::Index | Action::Size));
        operands
    }

    fn all_operands(self) -> impl DoubleEndedIterator<Item = Self> {
        let ids = self.entry().operands.iter();
        ids.map(|&id| self.trace.at(id))
    }

    /// The operand that is all of `expression`.
    pub(super) fn operand_at(self, expression: Node<'a>) -> Option<Self> {
        let mut operands = self.operands().into_iter();
        operands.find(|operand| operand.node() == expression.without_parentheses())
    }

    /// `None` unless it is an index, and a whole number.
    pub(super) fn as_index(self) -> Option<Index<'a>> {
        let mut operands = self.all_operands();
        let measured = operands.rfind(|operand| operand.action() == Action::Size)?;
        let Value::Whole(mut position) = self.value() else {
            return None;
        };
        // A size that is not known is logged as a negative one.
        let size = measured.whole().filter(|&size| size >= 0);
        let counts_from_the_end = (-size.unwrap_or(0)..0).contains(&position);
        if counts_from_the_end && self.trace.language() == Language::Python {
            position += size?;
        }
        Some(Index {
            event: self,
            position,
            size,
            container: measured.node(),
            address: measured.entry().address,
        })
    }

    /// Those of the element that it reads or sets. The row comes before the column.
    pub(super) fn indices(self) -> Vec<Index<'a>> {
        let mut indices: Vec<Index> = self.all_operands().filter_map(Self::as_index).collect();
        indices.sort_by_key(|index| index.event.probe());
        indices
    }

    /// The event whose value it only hands on, as `row = next`, `return row` and `int(row)` do.
    pub(super) fn copied(self) -> Option<Self> {
        let formula = match self.action() {
            Action::Read(_) | Action::Load | Action::Call => return self.origin(),
            Action::Assign(assign) if assign.unpacks.is_some() => return self.origin(),
            Action::Assign(assign) if assign.operator == "=" => assign.formula,
            Action::Return(_) | Action::Index => self.node(),
            _ => return None,
        };
        let converted = match (formula.kind(), &formula.arguments()[..]) {
            (Kind::Cast, _) => formula.operand()?,
            (Kind::Call, &[only]) => only,
            _ => formula,
        };
        let unchanged = self
            .operand_at(converted)
            .filter(|operand| operand.whole() == self.whole());
        self.operand_at(formula).or(unchanged)
    }

    /// It, and each event through which its value was handed on, back to where that was made.
    pub(super) fn copies(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |event| event.copied())
    }

    /// Whether it works its value out, and does not merely read it or hand it on.
    pub(super) fn computes(self) -> bool {
        let has_a_formula = match self.action() {
            Action::Assign(assign) => assign.unpacks.is_none(),
            action => matches!(action, Action::Return(_) | Action::Index),
        };
        let is_a_number = self.value() != Value::Unknown;
        has_a_formula && is_a_number && self.copied().is_none() && !self.is_from_outside()
    }

    /// Whether no line was seen to work its value out, as after `cin >> n` or `n = int(input())`.
    pub(super) fn is_from_outside(self) -> bool {
        let formula = match self.action() {
            Action::Read(_) => return self.origin().is_none(),
            Action::Assign(assign) if assign.operator == "=" => assign.formula,
            Action::Return(_) => self.node(),
            _ => return false,
        };
        let is_asked_for = |part: Node| matches!(part.kind(), Kind::Call | Kind::Member);
        let has_numbers = self.operands().iter().any(|it| it.whole().is_some());
        !has_numbers && formula.descendants().any(is_asked_for)
    }

    /// It, and all that its value was made from since the event `start`. The latest comes first.
    pub(super) fn slice(self, start: usize) -> Vec<Self> {
        let mut slice = Vec::new();
        let mut waiting = BTreeSet::from([self.id]);
        while let Some(id) = waiting.pop_last()
            && id >= start
        {
            let event = self.trace.at(id);
            slice.push(event);
            // The test of a choice only picks the formula.
            let values = event
                .operands()
                .into_iter()
                .filter(|operand| operand.tested().is_none());
            waiting.extend(values.chain(event.origin()).map(|source| source.id));
        }
        slice
    }

    fn location(self) -> Option<Location<'a>> {
        if let Action::Return(position) = self.action() {
            return Some(Location::Returned(position));
        }
        if let Some(variable) = self.variable() {
            return Some(Location::Variable(variable));
        }
        let indices = self.indices();
        let array = indices.first()?.address;
        let positions = indices.iter().map(|index| (array, index.position));
        Some(Location::Element(positions.collect()))
    }

    fn find_origin(
        self,
        last_sets: &HashMap<Location<'a>, usize>,
        aliases: &[usize],
    ) -> Option<usize> {
        let gave_this_value = |&id: &usize| self.trace.at(id).whole() == self.whole();
        let last_set = |location| last_sets.get(&location).copied();
        match self.action() {
            Action::Load => last_set(self.location()?).filter(gave_this_value),
            Action::Call => last_set(Location::Returned(0)).filter(gave_this_value),
            Action::Assign(assign) => match (assign.unpacks, assign.operator) {
                (Some(position), _) => {
                    last_set(Location::Returned(position)).filter(gave_this_value)
                }
                (_, "=" | "in") => None,
                // `row += 2` goes on from the old value.
                _ => last_set(self.location()?),
            },
            Action::Read(_) => {
                // After `void up(int &r) { r--; }` and `up(row)`, `row` was set under another name.
                let others = aliases.iter().rev().take(MOST_ALIASES).copied();
                last_set(self.location()?)
                    .into_iter()
                    .chain(others)
                    .find(gave_this_value)
            }
            _ => None,
        }
    }
}
