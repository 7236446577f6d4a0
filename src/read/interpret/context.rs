//! What stands around a block, for the decisions that its own rows cannot settle.

use std::collections::VecDeque;

use super::previous::Previous;
use crate::read::{Block, Lead, Note, Row, StatedOrder};

#[derive(Default)]
pub(super) struct Context {
    pub(super) wanted_order: Option<usize>,
    pub(super) previous: Option<Previous>,
    /// What has been said and skipped since the last square.
    pub(super) above: Lead,
    /// The next blocks. Decisions look at two of them.
    pub(super) ahead: VecDeque<Block>,
}

impl Context {
    pub(super) fn size_line(&self) -> Option<StatedOrder> {
        self.above.stated.filter(|stated| stated.is_size_line)
    }

    /// The order that a size line, `--order` or the text states, in that order of trust.
    pub(super) fn order(&self) -> Option<usize> {
        let order = |stated: StatedOrder| stated.order;
        self.size_line()
            .map(order)
            .or(self.wanted_order)
            .or(self.above.stated.map(order))
    }

    /// The next block, if it has rows.
    pub(super) fn next(&self) -> Option<&Block> {
        self.ahead.front().filter(|next| !next.rows.is_empty())
    }

    /// The next block, if not even a blank line comes before it.
    pub(super) fn touching(&self) -> Option<&Block> {
        self.next().filter(|next| !next.lead.is_gap)
    }

    /// Whether only blank lines and borders follow.
    pub(super) fn is_at_end(&self) -> bool {
        self.ahead
            .iter()
            .all(|next| next.rows.is_empty() && !next.lead.has_words())
    }

    /// A lone number is a square if the order is stated to be 1, or if nothing else could be meant.
    pub(super) fn allows_order_1(&self, number: i64) -> bool {
        let is_all_there_is = self.previous.is_none() && self.is_at_end();
        let has_company = self.above.has_words() || self.above.notes.has(Note::LoneNumber);
        match self.order() {
            Some(1) => number == 1 || is_all_there_is,
            _ if self.above.stated.is_some() => false,
            _ => is_all_there_is && (number == 1 || !has_company),
        }
    }

    /// Whether a single row is no square, even though it has 1, 4 or 9 numbers.
    pub(super) fn is_stray(&self, rows: &[Row]) -> bool {
        let is_extra_row = |previous: &Previous| previous.has_rows_of(rows[0].width());
        match rows {
            [row] if row.width() == 1 => !self.allows_order_1(row.first()),
            [_] => self.order().is_none() && self.previous.as_ref().is_some_and(is_extra_row),
            _ => false,
        }
    }
}
