//! Stage 4: blocks to squares.
//!
//! Each block is asked, in this order: does it have a role other than a square's (`roles`)? Does
//! the next block continue it (`joins`)? What is its shape (`shape`)? If that is no square, it is
//! an error (`faults`). There is no other way for a row to leave this module.

mod context;
mod faults;
mod joins;
mod margins;
mod previous;
mod roles;
mod shape;

use std::collections::VecDeque;

use self::{context::Context, previous::Previous, roles::Role, shape::Outcome};
use super::{Block, Lead, Note, Notes, Problem, ReadError, Reading, StatedOrder};
use crate::square::Numbers;

struct Squares<I> {
    blocks: I,
    context: Context,
    /// The last result is held back, since what follows it may add to its notes.
    results: VecDeque<Result<Reading, ReadError>>,
    /// The first error in what may be source code. It stands only if a square turns up after all.
    maybe_code: Option<ReadError>,
}

pub(super) fn squares(
    blocks: impl Iterator<Item = Block>,
    wanted_order: Option<usize>,
) -> impl Iterator<Item = Result<Reading, ReadError>> {
    let context = Context {
        wanted_order,
        ..Context::default()
    };
    let mut squares = Squares {
        blocks,
        context,
        results: VecDeque::new(),
        maybe_code: None,
    };
    std::iter::from_fn(move || {
        while squares.results.len() < 2
            && let Some(block) = squares.take_block()
        {
            squares.interpret(block);
        }
        squares.results.pop_front()
    })
}

impl<I: Iterator<Item = Block>> Squares<I> {
    fn take_block(&mut self) -> Option<Block> {
        let ahead = &mut self.context.ahead;
        ahead.extend(
            self.blocks
                .by_ref()
                .take(3_usize.saturating_sub(ahead.len())),
        );
        ahead
            .pop_front()
            .inspect(|block| self.context.above.absorb(&block.lead))
    }

    /// The rows from `first` on are a block of their own.
    fn put_back(&mut self, block: &mut Block, first: usize) {
        let rows = block.rows.split_off(first);
        self.context.ahead.push_front(Block {
            rows,
            lead: Lead::default(),
        });
    }

    fn interpret(&mut self, mut block: Block) {
        if block.rows.is_empty() {
            return self.finish();
        }
        let mut more = Vec::new();
        while joins::has_more_columns(&block, &more, &self.context) {
            joins::add_columns(
                &mut block,
                &mut more,
                &self.take_block().unwrap_or_default(),
            );
        }
        for (row, more) in block.rows.iter_mut().zip(more) {
            row.numbers = Numbers::new(&[row.numbers.to_vec(), more].concat());
        }
        if roles::starts_with_a_lone_number(&block, &self.context) {
            self.put_back(&mut block, 1);
        }
        if let Some(role) = roles::role(&block, &self.context) {
            return self.leave_out(&block, role);
        }
        while joins::is_continued(&block, &self.context)
            && let Some(mut next) = self.take_block()
        {
            self.context
                .above
                .notes
                .add_if(next.lead.is_gap, Note::Gaps);
            block.rows.append(&mut next.rows);
        }
        self.read_squares(block);
    }

    fn read_squares(&mut self, mut block: Block) {
        let (order, size) = (self.context.order(), self.context.size_line());
        if let Some(rows) = previous::rows_above_sums(&block.rows, order) {
            self.put_back(&mut block, rows);
        }
        let agrees = |found: &Reading| size.is_none_or(|size| size.order == found.square.order());
        let is_code = self.context.above.why_no_square == Some(Problem::SourceCode);
        if let Some(results) = shape::squares_in(&block.rows, order)
            && results.iter().flatten().all(agrees)
            && !self.context.is_stray(&block.rows)
        {
            let last = results
                .iter()
                .flatten()
                .last()
                .map(|last| Previous::new(last, &block.rows));
            self.context.previous = last.or(self.context.previous.take());
            self.emit(results);
        } else if is_code && self.results.is_empty() {
            self.maybe_code
                .get_or_insert(faults::diagnose(&block.rows, size));
        } else {
            self.emit(vec![Err(faults::diagnose(&block.rows, size))]);
        }
    }

    /// The one place where rows are left out.
    fn leave_out(&mut self, block: &Block, role: Role) {
        let (above, first) = (&mut self.context.above, &block.rows[0]);
        above.stated = match (role, usize::try_from(first.first())) {
            (Role::Size | Role::Answer, Ok(order @ 1..)) => Some(StatedOrder {
                order,
                line: first.line,
                is_size_line: role == Role::Size,
            }),
            _ => above.stated.filter(|stated| !stated.is_size_line),
        };
        let (notes, skipped) = match self.results.back_mut() {
            Some(Ok(reading)) if role == Role::Sums => (&mut reading.notes, &mut reading.skipped),
            _ => (&mut above.notes, &mut above.skipped),
        };
        notes.add(match role {
            Role::Size => Note::Size,
            Role::Answer => Note::LoneNumber,
            Role::Sums => Note::Sums,
            Role::Header => Note::Header,
            Role::Prose => Note::Text,
        });
        skipped.add(block.rows.iter().map(|row| row.line..row.line + 1));
    }

    fn emit(&mut self, mut results: Outcome) {
        let above = std::mem::take(&mut self.context.above);
        results
            .iter_mut()
            .flatten()
            .for_each(|reading| reading.notes.add_all(above.notes));
        if let Some(first) = results.iter_mut().flatten().next() {
            (first.stated, first.skipped) = (above.stated, above.skipped);
        }
        self.results
            .extend(self.maybe_code.take().map(Err).into_iter().chain(results));
    }

    /// What follows the last square is noted on it. If there was none, it says why.
    fn finish(&mut self) {
        let above = std::mem::take(&mut self.context.above);
        if let Some(Ok(last)) = self.results.back_mut() {
            last.notes.add_all(above.notes);
            last.skipped.add(above.skipped.0);
        }
        let lack = if above.notes == Notes::default() {
            Problem::Empty
        } else {
            Problem::NoSquare
        };
        let no_square = self
            .results
            .is_empty()
            .then(|| above.why_no_square.unwrap_or(lack).at(1));
        self.results.extend(above.error.or(no_square).map(Err));
    }
}
