//! Stage 3: what each lone number is: a size, a row, a square of order 1, or nothing much.

use std::collections::VecDeque;
use std::iter::Peekable;

use super::error::Problem;
use super::limits::MAX_SIDE;
use super::row::{Heading, Item, Row};

/// An answer or two that a program echoed, an end mark and a size. More is a column of numbers.
const MOST_IN_A_RUN: usize = 4;

pub(super) struct Sizes<I: Iterator<Item = Item>> {
    items: Peekable<I>,
    ready: VecDeque<Item>,
    above: Above,
    has_rows: bool,
    has_text: bool,
    has_size_lines: bool,
    /// The only lone number so far, which is the square if nothing else turns up.
    only_number: Option<Row>,
}

/// The rows directly above, and their heading.
#[derive(Default)]
struct Above {
    heading: Option<Heading>,
    rows: usize,
    width: usize,
    text_length: usize,
}

impl<I: Iterator<Item = Item>> Iterator for Sizes<I> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        while self.ready.is_empty() {
            let in_columns = self.above.heading == Some(Heading::MoreColumns);
            match self.items.next() {
                Some(Item::Lone(row) | Item::Text(Some(row)))
                    if in_columns && row.fault.is_none() =>
                {
                    self.pass(Item::Row(row));
                }
                Some(Item::Lone(row)) => self.run_of_numbers(row),
                Some(Item::Row(row)) if self.is_size_pair(&row) => self.last_number(row),
                Some(item) => self.pass(item),
                None => {
                    let row = self.only_number.take()?;
                    // After text, any other number is more likely an answer that was echoed.
                    let is_square = !self.has_rows && (!self.has_text || row.numbers.at(0) == 1);
                    return is_square.then_some(Item::Row(row));
                }
            }
        }
        self.ready.pop_front()
    }
}

impl<I: Iterator<Item = Item>> Sizes<I> {
    pub(super) fn new(items: I) -> Self {
        Self {
            items: items.peekable(),
            ready: VecDeque::new(),
            above: Above::default(),
            has_rows: false,
            has_text: false,
            has_size_lines: false,
            only_number: None,
        }
    }

    fn pass(&mut self, item: Item) {
        match &item {
            Item::Row(row) => {
                self.has_rows = true;
                let rows = self.above.rows + 1;
                self.above =
                    Above { rows, width: row.width(), text_length: row.text.len(), ..self.above };
            }
            Item::Heading(heading) => {
                self.above = Above { heading: Some(*heading), ..Above::default() }
            }
            Item::Border => {}
            Item::Blank if self.above.rows == 0 => {}
            _ => self.above = Above::default(),
        }
        if matches!(item, Item::Text(_) | Item::Heading(Heading::Sums)) {
            // A number with text after it was an answer, to a program that then failed.
            (self.has_text, self.only_number) = (true, None);
        }
        self.ready.push_back(item);
    }

    fn row_below(&mut self) -> Option<&Row> {
        if let Some(Item::Row(row)) = self.items.peek() { Some(row) } else { None }
    }

    /// `3 3` or `3 x 3` above rows of another width gives the size twice.
    fn is_size_pair(&mut self, row: &Row) -> bool {
        let is_pair = row.width() == 2 || (row.width() == 3 && row.text.contains(['x', 'X', '×']));
        let (order, above) = (row.numbers.at(0), &self.above);
        is_pair
            && order > 2
            && order == row.numbers.at(row.width() - 1)
            && (above.rows == 0 || (above.width > 2 && above.rows >= above.width))
            && self.row_below().is_none_or(|below| below.width() != 2)
    }

    /// Deals with `first` and the lone numbers directly under it.
    fn run_of_numbers(&mut self, first: Row) {
        let mut run = vec![first];
        while let Some(Item::Lone(row)) = self.items.next_if(|item| matches!(item, Item::Lone(_))) {
            if run.len() < MAX_SIDE {
                run.push(row);
            }
        }
        if self.ran_together(&run) || (run.len() == 1 && self.is_short_row(&run[0])) {
            return run.into_iter().for_each(|row| self.pass(Item::Row(row)));
        }

        let are_sums = self.above.heading == Some(Heading::Sums) && self.above.rows == 0;
        if are_sums
            || (self.has_rows && run.len() > 2 && run.iter().all(|row| row.text == run[0].text))
        {
            return self.pass(Item::Skipped);
        }
        if run.len() > MOST_IN_A_RUN {
            return self.pass(Item::Error(Problem::OneNumberPerLine.at(run[0].line)));
        }

        let is_whole_file = !self.has_rows && self.items.peek().is_none();
        let mut run = VecDeque::from(run);
        while let Some(row) = run.pop_front() {
            let says_one =
                matches!(self.above.heading, Some(Heading::Order(1))) && self.above.rows == 0;
            if says_one && (row.numbers.at(0) == 1 || is_whole_file) {
                self.pass(Item::Row(row));
                self.pass(Item::Blank);
            } else if run.is_empty() {
                self.last_number(row);
            } else {
                self.has_text = true;
                self.pass(
                    order_of(&row)
                        .map_or(Item::Skipped, |order| Item::Heading(Heading::Order(order))),
                );
            }
        }
    }

    /// Whether these are rows whose numbers have no space between them, as in `816`.
    fn ran_together(&mut self, run: &[Row]) -> bool {
        let length = run[0].text.len();
        // The same number again and again is a list of sums.
        let is_square =
            run.len() >= 3 && length.is_multiple_of(run.len()) && run[0].text != run[1].text;
        let matches_neighbour = run[0].text.trim().len() > 4
            && (self.above.text_length == length
                || self.row_below().is_some_and(|row| row.text.len() == length));
        length > 0
            && run.iter().all(|row| row.text.len() == length)
            && (is_square || matches_neighbour)
    }

    /// Whether the number stands in the middle of a square's rows.
    fn is_short_row(&mut self, row: &Row) -> bool {
        let Above { rows, width, .. } = self.above;
        let Some(below) = self.row_below().map(Row::width) else { return false };
        let fits_below = order_of(row)
            .is_some_and(|order| order == below || order.checked_mul(order) == Some(below));
        let is_size = rows == width || (fits_below && (self.has_size_lines || rows + 1 >= width));
        rows > 0 && !is_size
    }

    fn last_number(&mut self, row: Row) {
        let (line, is_above_rows) = (row.line, self.row_below().is_some());
        let item = match order_of(&row) {
            Some(order) if is_above_rows => Item::Heading(Heading::Size { order, line }),
            Some(order) => Item::Heading(Heading::Order(order)),
            None => Item::Skipped,
        };
        self.has_size_lines |= is_above_rows;
        self.has_text |= self.only_number.is_some() || row.width() > 1;
        let follows_other_order = matches!(self.above.heading, Some(Heading::Order(2..)));
        self.only_number = Some(row).filter(|_| !follows_other_order);
        self.pass(item);
    }
}

fn order_of(row: &Row) -> Option<usize> {
    usize::try_from(row.numbers.at(0)).ok().filter(|&order| order > 0)
}
