//! Stage 4: blocks to squares.
//!
//! Each block is asked, in this order: does it have a role other than a square's (`roles`)? Does
//! the next block continue it (`joins`)? What is its shape (`shape`)? If that is no square, it is
//! an error (`faults`). There is no other way for a row to leave this module.

mod faults;
mod joins;
mod margins;
mod roles;
mod shape;

use std::collections::VecDeque;

use self::roles::{Context, Previous, Role};
use self::shape::Shape;
use super::error::{Problem, ReadError};
use super::note::Note;
use super::reading::Reading;
use super::row::{Block, Lead};

pub(super) struct Squares<I> {
    blocks: I,
    /// The next blocks. Decisions look at two of them.
    ahead: VecDeque<Block>,
    wanted_order: Option<usize>,
    /// What has been said and skipped since the last square.
    said: Lead,
    /// A size line just above the next block, which that block must agree with.
    size: Option<(usize, usize)>,
    previous: Option<Previous>,
    /// The last result is held back, since what follows it may add to its notes.
    results: VecDeque<Result<Reading, ReadError>>,
    has_results: bool,
}

impl<I: Iterator<Item = Block>> Iterator for Squares<I> {
    type Item = Result<Reading, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.results.len() < 2 {
            let Some(block) = self.take_block() else { break };
            self.interpret(block);
        }
        self.results.pop_front()
    }
}

impl<I: Iterator<Item = Block>> Squares<I> {
    pub(super) fn new(blocks: I, wanted_order: Option<usize>) -> Self {
        let (ahead, results) = (VecDeque::new(), VecDeque::new());
        Self {
            blocks,
            ahead,
            wanted_order,
            said: Lead::default(),
            size: None,
            previous: None,
            results,
            has_results: false,
        }
    }

    fn take_block(&mut self) -> Option<Block> {
        self.ahead.extend(self.blocks.by_ref().take(3_usize.saturating_sub(self.ahead.len())));
        self.ahead.pop_front()
    }

    fn interpret(&mut self, mut block: Block) {
        self.said.absorb(&block.lead);
        if let Some(error) = block.error {
            return self.emit(vec![Err(error)]);
        } else if block.rows.is_empty() {
            return self.finish();
        }
        while let Some(next) =
            self.ahead.front_mut().filter(|next| joins::has_more_columns(&block, next))
        {
            joins::add_columns(&mut block, next);
            self.take_block();
        }
        let stated = self
            .size
            .map(|size| size.0)
            .or(self.wanted_order)
            .or(self.said.order.map(|order| order.0));
        let context = Context {
            previous: self.previous.as_ref(),
            ahead: &self.ahead,
            stated,
            said: &self.said,
        };
        if let Some(role) = roles::role(&block, &context) {
            return self.leave_out(block, role);
        }
        let is_stray = block.width() == 1 && !roles::is_of_order_1(&block, &context);
        while joins::is_continued(&block, &self.ahead, stated) {
            let Some(mut next) = self.take_block() else { break };
            self.said.absorb(&next.lead);
            self.said.notes.add_if(next.lead.is_gap, Note::Gaps);
            block.rows.append(&mut next.rows);
        }
        if is_stray && block.rows.len() == 1 {
            let error = faults::first_fault(&block.rows)
                .unwrap_or(Problem::StrayNumber.at(block.rows[0].line));
            return self.emit(vec![Err(error)]);
        }
        self.read_squares(block, stated);
    }

    fn read_squares(&mut self, mut block: Block, stated: Option<usize>) {
        let mut shape = shape::judge(&block.rows, stated, false);
        if !matches!(shape, Shape::Complete(_))
            && let Some((rows, square)) = roles::square_above_sums(&block.rows, stated)
        {
            self.ahead.push_front(Block { rows: block.rows.split_off(rows), ..Block::default() });
            shape = square;
        }
        let is_extra_row = stated.is_none()
            && self.previous.as_ref().is_some_and(|previous| previous.is_extended_by(&block));
        let has_the_size =
            |reading: &Reading| self.size.is_none_or(|(size, _)| size == reading.square.order());
        match shape {
            Shape::Complete(results)
                if !is_extra_row && results.iter().flatten().all(has_the_size) =>
            {
                if let Some(last) = results.iter().flatten().last() {
                    self.previous = Some(Previous::new(last.square.clone(), &block));
                }
                self.emit(results);
            }
            // What looks like rows in a program's source is no square, and needs no error each.
            _ if self.said.is_source_code && self.said.crash.is_none() && !self.has_results => {}
            _ => self.emit(vec![Err(faults::diagnose(&block.rows, self.size))]),
        }
    }

    /// The one place where rows are left out.
    fn leave_out(&mut self, mut block: Block, role: Role) {
        let last = block.rows.len() - 1;
        let (line, number) =
            (block.rows[last].line, usize::try_from(block.rows[last].numbers.at(0)).ok());
        self.size = None;
        match role {
            Role::Size => self.size = number.map(|size| (size, line)),
            Role::Answer => {
                self.said.order =
                    number.filter(|&order| order > 0).map(|order| (order, line)).or(self.said.order)
            }
            Role::Echo => {
                self.said.order = Some((1, line));
                self.ahead.push_front(Block { rows: block.rows.split_off(1), ..Block::default() });
            }
            Role::Sums | Role::Header | Role::Prose => {}
        }
        let note = role.note();
        match self.results.back_mut() {
            Some(Ok(reading)) if role == Role::Sums => {
                reading.notes.add(note);
                block.rows.iter().for_each(|row| reading.skipped.add(row.line));
            }
            _ => {
                self.said.notes.add(note);
                block.rows.iter().for_each(|row| self.said.skipped.add(row.line));
            }
        }
        self.said.has_words |= role == Role::Prose;
    }

    fn emit(&mut self, mut results: Vec<Result<Reading, ReadError>>) {
        let said = std::mem::take(&mut self.said);
        results.iter_mut().flatten().for_each(|reading| reading.notes.add_all(said.notes));
        if let Some(first) = results.iter_mut().flatten().next() {
            let is_other_order =
                |&(order, _): &(usize, usize)| order != first.square.order() && self.size.is_none();
            (first.stated, first.skipped) = (said.order.filter(is_other_order), said.skipped);
        }
        self.results.extend(results);
        (self.size, self.has_results) = (None, true);
    }

    /// What follows the last square is noted on it. If there was none, it says why.
    fn finish(&mut self) {
        let said = std::mem::take(&mut self.said);
        if let Some(Ok(last)) = self.results.back_mut() {
            last.notes.add_all(said.notes);
            last.skipped.add_all(&said.skipped);
        }
        let problem = match said.crash {
            _ if self.has_results => return,
            Some(how) => Problem::Crashed(how),
            None if said.is_source_code => Problem::SourceCode,
            None if said.has_words
                || !said.skipped.is_empty()
                || said.notes.has(Note::Borders)
                || said.notes.has(Note::Brackets) =>
            {
                Problem::NoSquare
            }
            None => Problem::Empty,
        };
        self.emit(vec![Err(problem.at(1))]);
    }
}

impl Lead {
    fn absorb(&mut self, later: &Self) {
        self.has_words |= later.has_words;
        self.is_source_code |= later.is_source_code;
        self.order = later.order.or(self.order);
        self.crash = later.crash.clone().or(self.crash.take());
        self.skipped.add_all(&later.skipped);
        self.notes.add_all(later.notes);
    }
}
