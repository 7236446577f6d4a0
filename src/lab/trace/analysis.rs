//! Going through one trace, and saying what went wrong first. What comes after a fault mostly follows
//! from it, so only one is told.

use std::sync::Arc;

use itertools::Itertools;

use super::checker::{Checking, compared_objects};
use super::copy::CopyRun;
use super::ending::{about_a_stuck_loop, crash_at, stuck_loop, unheeded_test};
use super::event::{Event, Trace};
use super::generator::{too_few_writes, too_many_writes, wrong_output, wrong_write};
use super::last_move::Move;
use super::memory::{about_an_index, bad_index, shared_rows, uncleared_cell, unset_variable};
use super::probe::Action;
use super::quote::code;
use super::record::{line_of, record};
use super::walk::{Walk, Write};
use crate::lab::cases::CheckerCase;
use crate::lab::findings::{Finding, SourceLine, TracedRun};
use crate::lab::request::Case;
use crate::lab::results::Outcome;
use crate::method::Siamese;
use crate::recording::RunEnd;

pub(super) struct Analysis<'a> {
    run: &'a CopyRun<'a>,
    trace: &'a Trace<'a>,
    /// Whether the trace shows that the order or the square arrived as it was meant.
    pub(super) got_its_input: bool,
    checking: Option<Checking<'a>>,
    walk: Option<Walk<'a>>,
    /// What the walk is compared with.
    method: Option<Siamese>,
    bad_index: Option<Event<'a>>,
    stuck: Option<Event<'a>>,
}

impl<'a> Analysis<'a> {
    pub(super) fn of(run: &'a CopyRun) -> Self {
        let trace = &run.trace;
        let n = run.original.order;
        let checking = run.given.as_ref().map(|given| Checking::new(trace, given));
        let mut got_its_input =
            run.needs_no_input || checking.as_ref().is_some_and(Checking::got_the_square);
        let mut walk = None;
        let is_the_order = |event: &Event| {
            run.has_a_fixed_order || (event.whole() == Some(n as i64) && event.is_from_outside())
        };
        if run.original.case.order().is_some()
            && let Some(input) = trace.events().find(is_the_order)
        {
            got_its_input = true;
            walk = Walk::find(input, n);
        }
        let method = match &walk {
            Some(walk) if run.may_be_siamese => walk.closest_method(),
            _ => None,
        };
        let mut stuck = None;
        if matches!(run.original.outcome(), Outcome::Timeout | Outcome::Flood) {
            stuck = stuck_loop(trace, method.is_some());
        }
        let crash_line = run.diagnostic.as_ref().map(|crash| crash.place.line);
        Self {
            run,
            trace,
            got_its_input,
            checking,
            bad_index: bad_index(trace, walk.as_ref(), crash_line),
            walk,
            method,
            stuck,
        }
    }

    /// The first write that differs from the method's, or is one too many.
    fn first_wrong_write(&self) -> Option<Write<'a>> {
        let walk = self.walk.as_ref().filter(|walk| !walk.is_magic())?;
        walk.writes.get(walk.right_writes(self.method?)).copied()
    }

    /// Whether it fills its square in any other way than one of the method's orientations.
    pub(super) fn leaves_the_method(&self) -> bool {
        self.walk.as_ref().is_some_and(|walk| {
            self.method.map(|method| walk.right_writes(method)) != Some(walk.cells())
        })
    }

    /// The wrong write or the bad index, whichever comes first.
    fn first_fault(&self) -> Option<Event<'a>> {
        let write = self.first_wrong_write().map(|write| write.event);
        let faults = write.into_iter().chain(self.bad_index);
        faults.min_by_key(|event| event.id)
    }

    /// With memory that was never set even right code goes wrong, and only by luck goes right.
    pub(super) fn unset_memory(&self) -> Option<Finding> {
        // An index outside its array may have put anything anywhere.
        let end = self.bad_index.map_or(self.trace.len(), |index| index.id);
        // If the copy did better than the original, it may have found zeros by luck.
        let even_if_zero = !self.run.ends_like_the_original();
        let walk = self.walk.as_ref();
        unset_variable(self.trace).or_else(|| uncleared_cell(walk?, end, even_if_zero))
    }

    /// After a bad index, two runs of C may well differ. Up to there, they are alike.
    fn can_be_trusted(&self) -> bool {
        self.run.ends_like_the_original() || self.bad_index.is_some()
    }

    pub(super) fn findings(&self) -> Vec<Finding> {
        if !self.can_be_trusted() {
            return Vec::new();
        }
        let of_the_rows = self.walk.as_ref().and_then(shared_rows);
        let finding = of_the_rows.or_else(|| compared_objects(self.trace));
        match finding.or_else(|| self.about_the_logic()) {
            Some(finding) => vec![finding],
            None => self.stuck.map_or(Vec::new(), about_a_stuck_loop),
        }
    }

    fn about_the_logic(&self) -> Option<Finding> {
        let original = self.run.original;
        let has_ended = !self.run.is_cut_short() && original.outcome() != Outcome::Crash;
        let Some(walk) = &self.walk else {
            return match self.bad_index {
                Some(index) => Some(about_an_index(index, None, original.order)),
                None if has_ended => self.checking.as_ref()?.wrong_verdict(),
                None => None,
            };
        };
        let Some(fault) = self.first_fault() else {
            return match self.method {
                _ if !has_ended => None,
                _ if walk.is_magic() => wrong_output(walk, self.run.printed()),
                Some(_) => too_few_writes(walk),
                None => None,
            };
        };
        if let Some(finding) = too_many_writes(walk, fault.id) {
            return Some(finding);
        }
        let Some(write) = self
            .first_wrong_write()
            .filter(|write| write.event.id == fault.id)
        else {
            // Only in a walk that has been right so far is the last move to blame.
            return Some(about_an_index(fault, self.method.and(Some(walk)), walk.n));
        };
        // A number that comes twice is no news if it is a stuck loop that fails to count.
        let is_repeated = write.number == walk.writes_before(fault.id).len() as i64;
        if is_repeated && self.stuck.is_some() {
            return None;
        }
        wrong_write(walk, write, self.method?, self.run.printed())
    }

    pub(super) fn crash(&self) -> Option<Finding> {
        let has_crashed = self.run.original.outcome() == Outcome::Crash;
        if self.trace.language().is_c_or_cpp() && has_crashed && self.run.outcome == Outcome::Crash
        {
            if self.run.original.case == Case::Checker(CheckerCase::NoFile) {
                return unheeded_test(self.trace);
            }
            return crash_at(self.trace.events().next_back()?);
        }
        self.run.diagnostic.clone()
    }

    /// The lines that tested or set something on the way to the first fault, the latest first. Then
    /// come those that chose the first cell, since a right move is wrong after a wrong start.
    pub(super) fn suspects(&self) -> Vec<SourceLine> {
        let Some(fault) = self.first_fault().or(self.stuck) else {
            return Vec::new();
        };
        let last_move = Move::up_to(fault, self.walk.as_ref(), self.run.original.order);
        let acts = |event: &Event| {
            event.gives_a_value() || matches!(event.action(), Action::Test(_) | Action::Compare)
        };
        let mut events = vec![fault];
        events.extend(last_move.events().rev().filter(acts));
        if let Some(walk) = &self.walk {
            for index in walk.writes[0].event.indices() {
                events.extend(index.event.slice(0).into_iter().filter(acts));
            }
        }
        let nodes = events.into_iter().map(Event::node).unique();
        nodes.map(|node| self.trace.names.place_of(node)).collect()
    }

    pub(super) fn traced_run(&self) -> Option<TracedRun> {
        let walk = self.walk.as_ref()?;
        if !self.can_be_trusted() && self.unset_memory().is_none() {
            return None;
        }
        let names = self.trace.names;
        let original = self.run.original;
        let line_at = |event: Event| line_of(names, &names.place_of(event.node()));
        let mut stop = self.trace.len();
        let end = if let Some(index) = self.bad_index.and_then(Event::as_index)
            && !original.passes()
        {
            stop = index.event.id;
            RunEnd::IndexOutside {
                line: line_at(index.event),
                index: code(index.event.node()),
                value: index.position,
                size: index.size.unwrap_or(walk.n as i64),
            }
        } else if let Some(test) = self.stuck {
            RunEnd::Stuck(line_at(test))
        } else if original.outcome() == Outcome::Crash {
            RunEnd::Crashed(self.crash().map(|crash| line_of(names, &crash.place)))
        } else if self.run.is_cut_short() && walk.writes.len() != walk.cells() {
            RunEnd::CutShort
        } else {
            RunEnd::Finished
        };
        Some(TracedRun {
            recording: Arc::new(record(walk, end, stop)),
            method: self.method,
        })
    }
}
