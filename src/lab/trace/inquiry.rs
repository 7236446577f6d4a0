//! Going through one recorded run, and saying first what went wrong first.

use super::arrays::{
    StrayIndex, about_a_stray_index, first_stray_index, first_uncleared_read, shared_rows,
};
use super::blame::WrongValue;
use super::copy::{CopyRun, Runnable, Unfollowable};
use super::crash::{from_the_sanitizers, from_the_traceback, odd_index};
use super::filling::Filling;
use super::followed_run::{FollowedRun, RunEnd, RunOutline, named_value};
use super::hang::StuckLoop;
use super::observation::{Observation, as_code};
use super::printing::wrong_printing;
use super::summing::wrong_sums;
use super::timeline::RunTimeline;
use super::walking::{explained, first_wrong_put, goes_on_when_full, wrong_count};
use crate::lab::driver::Driver;
use crate::lab::request::Case;
use crate::lab::results::{Outcome, Run, Tested};
use crate::method::{MethodName, Siamese};
use crate::square::Order;

/// What a recorded run shows.
pub(super) struct Conclusion {
    /// The surest first.
    pub(super) observations: Vec<Observation>,
    /// A checker has none.
    pub(super) run: Option<FollowedRun>,
}

/// A recorded run, and what has been made out in it.
pub(super) struct Inquiry<'a> {
    program: Runnable<'a>,
    tested: &'a Tested,
    /// The same case, as the program itself did it.
    original: &'a Run,
    timeline: RunTimeline<'a>,
    copy_run: CopyRun,
    filling: Option<Filling>,
    stray: Option<StrayIndex>,
}

impl<'a> Inquiry<'a> {
    pub(super) fn open(
        program: Runnable<'a>,
        tested: &'a Tested,
        original: &'a Run,
    ) -> Result<Self, Unfollowable> {
        let (timeline, copy_run) = program.record(original.case)?;
        let filling = original
            .case
            .order()
            .and_then(|n| Filling::find(&timeline, n));
        let stray = first_stray_index(&timeline, filling.as_ref());
        Ok(Self {
            program,
            tested,
            original,
            timeline,
            copy_run,
            filling,
            stray,
        })
    }

    pub(super) fn conclude(&self) -> Result<Conclusion, Unfollowable> {
        // In a log that is cut short, a long search looks just like a loop that is stuck.
        if self.tested.may_be_slow() && !self.starts_the_walk() {
            return Err(Unfollowable::MayBeSlow);
        }
        let filling = self.filling.as_ref();
        let uncleared = filling.and_then(|filling| first_uncleared_read(&self.timeline, filling));
        // After a stray index or an uncleared cell, two runs of C may well differ. Up to there, they
        // are the same.
        let is_undefined = self.stray.is_some() || uncleared.is_some();
        if !is_undefined && !self.ends_like_the_original() {
            return self.with_the_sanitizers_alone();
        }
        let mut observations = Vec::new();
        let mut end = self.end_without_a_crash();
        if !self.original.passes() {
            if let Some(uncleared) = uncleared {
                observations.push(uncleared);
            }
            observations.extend(filling.and_then(|filling| shared_rows(&self.timeline, filling)));
            if observations.is_empty() {
                observations = self.faults();
            }
            if self.stray.is_none() && self.has_crashed() {
                // The sanitizers cost a build, and a fault that came before the crash says more.
                let is_explained =
                    !observations.is_empty() && self.program.project.language.is_c_or_cpp();
                let crash = if is_explained { None } else { self.crash() };
                end = RunEnd::Crashed(crash.as_ref().map(|crash| crash.place().clone()));
                let position = observations.len().min(1);
                observations.splice(
                    position..position,
                    crash.map_or(Vec::new(), |crash| self.with_its_cause(crash)),
                );
            }
        }
        let is_a_generator = self.original.case.order().is_some();
        if is_a_generator && filling.is_none() && observations.is_empty() {
            return Err(Unfollowable::NoWalk);
        }
        Ok(Conclusion {
            observations,
            run: self.followed_run(end),
        })
    }

    /// Whether the first few numbers go where the method puts them, as in no search they would.
    fn starts_the_walk(&self) -> bool {
        const FIRST_FEW: usize = 3;
        match (&self.filling, self.method()) {
            (Some(filling), Some(method)) => filling.right_puts(method) >= FIRST_FEW,
            _ => false,
        }
    }

    fn ends_like_the_original(&self) -> bool {
        let copy = &self.copy_run.run;
        let square_of = |run: &Run| {
            run.square
                .as_ref()
                .map(|checked| checked.reading.square().clone())
        };
        let is_same =
            copy.outcome == self.original.outcome && square_of(copy) == square_of(self.original);
        is_same || self.timeline.is_cut_short()
    }

    /// A copy of C that goes its own way has mostly used memory that is not its own.
    fn with_the_sanitizers_alone(&self) -> Result<Conclusion, Unfollowable> {
        if !self.program.project.language.is_c_or_cpp() || self.original.passes() {
            return Err(Unfollowable::CopyDiffers);
        }
        let report = from_the_sanitizers(&self.program, self.original.case);
        Ok(Conclusion {
            observations: vec![report.ok_or(Unfollowable::CopyDiffers)?],
            run: None,
        })
    }

    fn has_crashed(&self) -> bool {
        matches!(self.original.outcome, Outcome::Crash | Outcome::BuildError)
    }

    fn crash(&self) -> Option<Observation> {
        if self.program.project.language.is_c_or_cpp() {
            return from_the_sanitizers(&self.program, self.original.case);
        }
        from_the_traceback(
            &self.timeline,
            &self.copy_run.response.text,
            &self.copy_run.run.message,
        )
    }

    /// If the line of a crash has an index that no square has, the lines behind that index follow.
    fn with_its_cause(&self, crash: Observation) -> Vec<Observation> {
        let Some(moment) = odd_index(&self.timeline, crash.place(), self.order()) else {
            return vec![crash];
        };
        let mut puts = self.filling.iter().flat_map(|filling| &filling.puts);
        let since = puts
            .rfind(|put| put.moment < moment)
            .map_or(0, |put| put.moment);
        let wrong = WrongValue {
            moment,
            since,
            right: None,
            is_outside: true,
        };
        let mut observations = explained(
            &self.timeline,
            Observation::step(
                format!(
                    "The index {} is {}.",
                    as_code(&self.timeline.name_at(moment)),
                    self.timeline.events[moment].value
                ),
                self.timeline.mark(moment),
            ),
            &[wrong],
        );
        observations.insert(0, crash);
        observations
    }

    /// A program that tries every arrangement is busy, and not stuck.
    fn stuck_loop(&self) -> Option<StuckLoop> {
        if !matches!(self.original.outcome, Outcome::Timeout | Outcome::Flood) {
            return None;
        }
        StuckLoop::find(&self.timeline)
    }

    /// What to compare the walk with. There is nothing if the program is of another method.
    fn method(&self) -> Option<Siamese> {
        let filling = self.filling.as_ref()?;
        for run in &self.tested.runs {
            if let Some(checked) = &run.square
                && matches!(run.case, Case::Order(5..))
                && run.passes()
                && checked.report.method().is_none()
            {
                return None;
            }
        }
        let is_magic = self
            .original
            .square
            .as_ref()
            .is_some_and(|checked| checked.report.is_magic() && checked.report.is_normal());
        match self.program.request.required.method {
            Some(MethodName::Other(_)) => None,
            Some(MethodName::Siamese(wanted)) if is_magic && !self.original.passes() => {
                Some(Siamese::new(wanted, Order::new(filling.n as i64).ok()?))
            }
            _ => filling.closest_method(&self.timeline),
        }
    }

    /// The chief line of each fault comes before the lesser suspects of any.
    fn faults(&self) -> Vec<Observation> {
        let timeline = &self.timeline;
        let mut faults = Vec::new();
        if let Some(found) = self.stuck_loop() {
            faults.push(found.observations(timeline));
        }
        faults.extend(self.faults_of_the_walk());
        if let Some(stray) = self.stray {
            faults.push(about_a_stray_index(
                timeline,
                stray,
                self.filling.as_ref(),
                self.order(),
            ));
        }
        faults.push(self.faults_of_a_checker());

        let mut chief = Vec::new();
        let mut lesser = Vec::new();
        for fault in faults {
            let mut observations = fault.into_iter();
            // What goes wrong after the first two faults mostly follows from them.
            if chief.len() < 2 {
                chief.extend(observations.next());
            }
            lesser.extend(observations);
        }
        chief.extend(lesser);
        chief
    }

    fn faults_of_the_walk(&self) -> Vec<Vec<Observation>> {
        let timeline = &self.timeline;
        let Some(filling) = &self.filling else {
            return Vec::new();
        };
        let Some(method) = self.method() else {
            return Vec::new();
        };
        let cells = filling.n.pow(2);
        let right_puts = filling.right_puts(method);
        let ends_by_itself =
            self.stray.is_none() && !self.has_crashed() && !timeline.is_cut_short();
        if right_puts == cells && filling.puts.len() == cells {
            if let Some(stray) = self.stray {
                return vec![Vec::from_iter(goes_on_when_full(
                    timeline,
                    filling,
                    stray.index.moment,
                ))];
            }
            if ends_by_itself {
                return vec![wrong_printing(timeline, filling)];
            }
        }

        let mut faults = Vec::new();
        let is_stuck = self.stuck_loop().is_some();
        if let Some(put) = filling.puts.get(right_puts) {
            let comes_first = self
                .stray
                .is_none_or(|stray| put.moment < stray.index.moment);
            // Where the count stands still, the loop has said so already.
            let is_told = is_stuck && put.number != right_puts as i64 + 1;
            if comes_first && !is_told {
                faults.push(first_wrong_put(timeline, filling, method));
            }
        }
        if !is_stuck && (ends_by_itself || filling.puts.len() > cells) {
            faults.push(Vec::from_iter(wrong_count(timeline, filling)));
        }
        faults
    }

    fn faults_of_a_checker(&self) -> Vec<Observation> {
        if let Driver::Checker(way) = self.program.driver
            && let Case::Checker(case) = self.original.case
            && let Some(square) = way.square_of(case)
            && self.original.outcome == Outcome::Wrong
            && !self.timeline.is_cut_short()
        {
            return wrong_sums(&self.timeline, &square);
        }
        Vec::new()
    }

    fn order(&self) -> usize {
        match self.program.driver {
            Driver::Checker(way) => way.order(),
            Driver::Generator(_) => self.original.case.order().unwrap_or(0),
        }
    }

    fn end_without_a_crash(&self) -> RunEnd {
        let timeline = &self.timeline;
        if let Some(stray) = self.stray
            && !self.original.passes()
        {
            return RunEnd::IndexOutside {
                line: timeline.line_of(stray.index.moment),
                index: named_value(timeline, stray.index.moment),
                size: stray.size,
            };
        }
        if let Some(found) = self.stuck_loop() {
            return RunEnd::Stuck(timeline.line_of(found.tests[0]));
        }
        let is_full = self
            .filling
            .as_ref()
            .is_some_and(|filling| filling.puts.len() == filling.n.pow(2));
        if timeline.is_cut_short() && !is_full {
            return RunEnd::CutShort;
        }
        RunEnd::Finished
    }

    fn followed_run(&self, end: RunEnd) -> Option<FollowedRun> {
        let mut last_moment = self.timeline.events.len();
        if let Some(stray) = self.stray
            && matches!(end, RunEnd::IndexOutside { .. })
        {
            last_moment = stray.index.moment;
        }
        let outline = RunOutline {
            order: self.original.case.order()?,
            filling: self.filling.as_ref(),
            method: self.method(),
            end,
            last_moment,
        };
        Some(FollowedRun::new(&self.timeline, outline))
    }
}
