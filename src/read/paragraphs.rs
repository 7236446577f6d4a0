//! Stage 4: rows with nothing but borders between them, each with what was said above them.

use std::iter::Peekable;

use super::error::{Problem, ReadError};
use super::limits::{MAX_NUMBERS, MAX_PARTS};
use super::margins;
use super::note::Note;
use super::row::{Beside, Block, Heading, Item, Row};

pub(super) struct Paragraphs<I: Iterator<Item = Item>> {
    items: Peekable<I>,
    /// The heading and notes gathered for the rows to come.
    coming: Block,
    has_content: bool,
    has_reported: bool,
}

impl<I: Iterator<Item = Item>> Iterator for Paragraphs<I> {
    type Item = Result<Block, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.skip_to_rows();
        let is_first = !std::mem::replace(&mut self.has_reported, true);
        match self.items.next() {
            Some(Item::Row(row)) => Some(self.paragraph(row)),
            Some(Item::Error(error)) => Some(Err(error)),
            _ => (is_first && !self.has_content).then(|| Err(Problem::Empty.at(1))),
        }
    }
}

impl<I: Iterator<Item = Item>> Paragraphs<I> {
    pub(super) fn new(items: I) -> Self {
        Self {
            items: items.peekable(),
            coming: Block::default(),
            has_content: false,
            has_reported: false,
        }
    }

    fn skip_to_rows(&mut self) {
        while let Some(item) =
            self.items.next_if(|item| !matches!(item, Item::Row(_) | Item::Error(_)))
        {
            self.has_content |= item != Item::Blank;
            let coming = &mut self.coming;
            match item {
                Item::Heading(heading) => {
                    coming.heading = Some(heading);
                    coming.notes.add(match heading {
                        Heading::Size { .. } => Note::Size,
                        Heading::Order(_) => Note::LoneNumber,
                        Heading::MoreColumns | Heading::Sums => Note::Text,
                    });
                }
                Item::Text(_) => coming.notes.add(Note::Text),
                Item::Skipped => {
                    coming.heading = coming.heading.filter(|&heading| heading != Heading::Sums);
                    coming.notes.add(Note::LoneNumber);
                }
                _ => {}
            }
        }
    }

    fn paragraph(&mut self, first: Row) -> Result<Block, ReadError> {
        let mut block = std::mem::take(&mut self.coming);
        let (line, mut numbers, mut is_ruled_off) = (first.line, first.width(), false);
        // This is the lone number itself, which was not skipped after all.
        if first.width() == 1 {
            block.notes.remove(Note::LoneNumber);
        }
        block.rows.push(first);
        while let Some(item) = self.items.next_if(|item| continues(&block.rows, item)) {
            match item {
                Item::Row(row) | Item::Text(Some(row)) => {
                    numbers += row.width();
                    block.notes.add_if(is_ruled_off, Note::Borders);
                    // Past a limit, the rest of the paragraph is only counted.
                    if numbers <= MAX_NUMBERS && block.rows.len() <= MAX_PARTS {
                        block.rows.push(Row { is_ruled_off, ..row });
                    }
                    is_ruled_off = false;
                }
                _ => is_ruled_off = true,
            }
        }
        if numbers > MAX_NUMBERS || block.rows.len() > MAX_PARTS {
            return Err(Problem::TooManyNumbers.at(line));
        }
        block.notes.add_if(is_ruled_off && !block.rows[0].notes.has(Note::Brackets), Note::Borders);
        // What follows the last paragraph has no other to be noted on.
        self.skip_to_rows();
        if self.items.peek().is_none() {
            block.notes.add_all(self.coming.notes);
        }
        Ok(block)
    }
}

fn continues(rows: &[Row], item: &Item) -> bool {
    let last = &rows[rows.len() - 1];
    match item {
        Item::Border => true,
        // A prompt in front of a row starts the output of another run.
        Item::Row(row) => row.before != Beside::Marked || last.is_labelled(),
        // A line with as many tokens as a row, where a row belongs, is a damaged row.
        Item::Text(Some(row)) => {
            row.width() == last.width()
                && row.fault.is_some()
                && rows.len() < last.width()
                && margins::readings(rows).is_empty()
        }
        _ => false,
    }
}
