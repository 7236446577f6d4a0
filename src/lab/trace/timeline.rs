//! The log of a run, read as a list of *events*, each of which knows the events that it came from.
//!
//! A variable that is read comes from the assignment that last set it, and an assignment comes from
//! the variables in its formula. So any value can be followed back to the lines that made it.

use std::collections::HashMap;
use std::fmt;

use super::copy::MOST_EVENTS;
use super::probes::{Element, Probe, ProbeId, ProbeKind, ProbeMap, Update};
use super::variables::{Holding, VariableId};
use crate::lab::source::{Language, Project};

/// An event's position in the log.
pub(super) type Moment = usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum LoggedValue {
    Whole(i64),
    Fraction(f64),
    Truth(bool),
    /// A list, a string or an object.
    Unknown,
}

impl LoggedValue {
    fn parse(word: &str) -> Self {
        if let Ok(whole) = word.parse() {
            return Self::Whole(whole);
        }
        if let Ok(truth) = word.parse() {
            return Self::Truth(truth);
        }
        match word.parse::<f64>() {
            Ok(fraction) if fraction.is_finite() => Self::Fraction(fraction),
            _ => Self::Unknown,
        }
    }

    pub(super) fn is_truth(self) -> bool {
        matches!(self, Self::Truth(_))
    }

    /// A square of numpy's holds 8.0 for 8, and C takes true for 1.
    pub(super) fn whole(self) -> Option<i64> {
        match self {
            Self::Whole(whole) => Some(whole),
            Self::Truth(truth) => Some(truth.into()),
            Self::Fraction(fraction) if fraction.fract() == 0.0 => Some(fraction as i64),
            Self::Fraction(_) | Self::Unknown => None,
        }
    }
}

impl fmt::Display for LoggedValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Whole(whole) => write!(f, "{whole}"),
            Self::Fraction(fraction) => write!(f, "{fraction:?}"),
            Self::Truth(truth) => write!(f, "{truth}"),
            Self::Unknown => write!(f, "?"),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct LoggedEvent {
    pub(super) probe: ProbeId,
    pub(super) value: LoggedValue,
    /// The earlier events that its value was made from.
    pub(super) inputs: Vec<Moment>,
    /// For an index, itself. For an element, each of its indices.
    pub(super) indices: Vec<UsedIndex>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct UsedIndex {
    pub(super) moment: Moment,
    /// Python's −1 is given as the last index, which is what it means.
    pub(super) position: i64,
    /// A pointer does not know its size.
    pub(super) size: Option<i64>,
    /// The same for the same array or row, under whatever name.
    pub(super) container: u64,
}

impl UsedIndex {
    pub(super) fn is_outside(&self) -> bool {
        self.size
            .is_some_and(|size| !(0..size).contains(&self.position))
    }
}

pub(super) struct RunTimeline<'a> {
    pub(super) project: &'a Project,
    pub(super) map: ProbeMap,
    pub(super) events: Vec<LoggedEvent>,
}

impl<'a> RunTimeline<'a> {
    pub(super) fn read(project: &'a Project, map: ProbeMap, log: &str) -> Self {
        let mut reader = LogReader::new(&map, project.language);
        for line in log.lines().take(MOST_EVENTS) {
            reader.add(line);
        }
        let events = reader.events;
        Self {
            project,
            map,
            events,
        }
    }

    /// Whether the copy was ended because its log was full.
    pub(super) fn is_cut_short(&self) -> bool {
        self.events.len() == MOST_EVENTS
    }

    pub(super) fn probe(&self, moment: Moment) -> &Probe {
        &self.map.probes[self.events[moment].probe]
    }

    pub(super) fn whole(&self, moment: Moment) -> Option<i64> {
        self.events[moment].value.whole()
    }

    pub(super) fn moments(&self) -> std::ops::Range<Moment> {
        0..self.events.len()
    }

    /// The last time before `end` that `probe` ran.
    pub(super) fn last_run(&self, probe: ProbeId, end: Moment) -> Option<Moment> {
        self.events[..end]
            .iter()
            .rposition(|event| event.probe == probe)
    }

    /// Whether a variable is read, and holds a number.
    pub(super) fn is_known_variable(&self, moment: Moment) -> bool {
        matches!(self.probe(moment).kind, ProbeKind::Get(_))
            && self.events[moment].value != LoggedValue::Unknown
    }

    pub(super) fn is_store(&self, moment: Moment) -> bool {
        matches!(self.probe(moment).kind, ProbeKind::Store(..))
    }

    pub(super) fn is_load(&self, moment: Moment) -> bool {
        matches!(self.probe(moment).kind, ProbeKind::Load(_))
    }
}

/// An element of an array in a run.
#[derive(PartialEq, Eq, Hash)]
struct Address {
    array: u64,
    positions: Vec<i64>,
}

impl Address {
    fn of(indices: &[UsedIndex]) -> Self {
        Self {
            array: indices.first().map_or(0, |index| index.container),
            positions: indices.iter().map(|index| index.position).collect(),
        }
    }
}

struct LogReader<'a> {
    map: &'a ProbeMap,
    language: Language,
    events: Vec<LoggedEvent>,
    /// For each probe, those that stand in its formula.
    inner_probes: Vec<Vec<ProbeId>>,
    last_runs: HashMap<ProbeId, Moment>,
    last_sets: HashMap<VariableId, Moment>,
    last_stores: HashMap<Address, Moment>,
    /// For each probe of a size, the array or row that it last saw.
    containers: HashMap<ProbeId, u64>,
    returns: Vec<Moment>,
    /// The assignments through a reference or a pointer.
    alias_sets: Vec<Moment>,
}

impl<'a> LogReader<'a> {
    fn new(map: &'a ProbeMap, language: Language) -> Self {
        let mut inner_probes = Vec::new();
        for probe in &map.probes {
            let mut inner = Vec::new();
            for (id, other) in map.probes.iter().enumerate() {
                if probe.formula.contains(&other.stretch) && other.kind != ProbeKind::Size {
                    inner.push(id);
                }
            }
            inner_probes.push(inner);
        }
        Self {
            map,
            language,
            events: Vec::new(),
            inner_probes,
            last_runs: HashMap::new(),
            last_sets: HashMap::new(),
            last_stores: HashMap::new(),
            containers: HashMap::new(),
            returns: Vec::new(),
            alias_sets: Vec::new(),
        }
    }

    /// A line is a probe's number and its value. A size is followed by its container.
    fn add(&mut self, line: &str) -> Option<()> {
        let mut words = line.split(' ');
        let id: ProbeId = words.next()?.parse().ok()?;
        let probe = self.map.probes.get(id)?;
        let now = self.events.len();
        let mut event = LoggedEvent {
            probe: id,
            value: self.stored_value(probe, LoggedValue::parse(words.next()?)),
            inputs: Vec::new(),
            indices: Vec::new(),
        };
        event.inputs = self.inputs_of(id, event.value);
        match &probe.kind {
            ProbeKind::Size => {
                self.containers.insert(id, words.next()?.parse().ok()?);
            }
            ProbeKind::Index { size } => event.indices.extend(self.used_index(*size, event.value)),
            ProbeKind::Get(variable) => {
                event.inputs = Vec::from_iter(self.origin(*variable, event.value));
            }
            ProbeKind::Set(variable, update) => {
                let earlier = self.last_sets.insert(*variable, now);
                if update.uses_old_value() {
                    event.inputs.extend(earlier);
                }
                if self.map.variables[*variable].is_alias() && *update != Update::Argument {
                    self.alias_sets.push(now);
                }
            }
            ProbeKind::Load(element) => {
                event.indices = self.indices_of(element);
                let stored = self.last_stores.get(&Address::of(&event.indices));
                event.inputs = Vec::from_iter(stored.copied());
            }
            ProbeKind::Store(element, update) => {
                event.indices = self.indices_of(element);
                let earlier = self.last_stores.insert(Address::of(&event.indices), now);
                if update.uses_old_value() {
                    event.inputs.extend(earlier);
                }
            }
            ProbeKind::Return => self.returns.push(now),
            ProbeKind::Branch { .. } | ProbeKind::Loop { .. } => {}
        }
        self.last_runs.insert(id, now);
        self.events.push(event);
        Some(())
    }

    /// What a variable holds after `row++`, or after `int middle = 2.5`.
    fn stored_value(&self, probe: &Probe, logged: LoggedValue) -> LoggedValue {
        let variable = probe.variable_set().map(|id| &self.map.variables[id]);
        let is_whole = variable.is_some_and(|variable| variable.holds == Holding::Whole);
        match (probe.update(), logged) {
            (Some(Update::Afterwards(step)), LoggedValue::Whole(old)) => {
                LoggedValue::Whole(old.wrapping_add(step))
            }
            (_, LoggedValue::Fraction(fraction)) if is_whole => LoggedValue::Whole(fraction as i64),
            _ => logged,
        }
    }

    /// What ran in a probe's formula since its last time, and what a function gave back meanwhile.
    fn inputs_of(&self, probe: ProbeId, value: LoggedValue) -> Vec<Moment> {
        let last_time = self.last_runs.get(&probe);
        let mut inputs = Vec::new();
        for inner in &self.inner_probes[probe] {
            let ran = self.last_runs.get(inner);
            if ran > last_time {
                inputs.extend(ran);
            }
        }
        inputs.sort_unstable();
        let began = inputs.first().copied().unwrap_or(self.events.len());
        let recent_returns = self.returns.iter().rev().take_while(|&&at| at + 1 >= began);
        let same_value = |at: &&Moment| self.events[**at].value == value;
        inputs.extend(recent_returns.take(2).find(same_value));
        inputs
    }

    /// The assignment that gave a variable this value. There is none if the value was typed.
    fn origin(&self, variable: VariableId, value: LoggedValue) -> Option<Moment> {
        const MOST_LOOKED_AT: usize = 8;
        let own = self.last_sets.get(&variable);
        let through_aliases = self.alias_sets.iter().rev().take(MOST_LOOKED_AT);
        let mut candidates = own.into_iter().chain(through_aliases).copied();
        candidates.find(|&at| self.events[at].value.whole() == value.whole())
    }

    fn used_index(&self, size_probe: ProbeId, value: LoggedValue) -> Option<UsedIndex> {
        let LoggedValue::Whole(mut position) = value else {
            return None;
        };
        let logged_size = self.events[*self.last_runs.get(&size_probe)?]
            .value
            .whole()?;
        if self.language == Language::Python && (-logged_size.max(0)..0).contains(&position) {
            position += logged_size;
        }
        Some(UsedIndex {
            moment: self.events.len(),
            position,
            size: if logged_size < 0 {
                None
            } else {
                Some(logged_size)
            },
            container: *self.containers.get(&size_probe)?,
        })
    }

    /// There are none unless all are whole numbers.
    fn indices_of(&self, element: &Element) -> Vec<UsedIndex> {
        let mut indices = Vec::new();
        for probe in &element.indices {
            if let Some(&moment) = self.last_runs.get(probe) {
                indices.extend(&self.events[moment].indices);
            }
        }
        if indices.len() < element.indices.len() {
            indices.clear();
        }
        indices
    }
}
