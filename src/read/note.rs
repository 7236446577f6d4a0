//! What the reader did to get a bare grid out of the input.

use std::ops::Range;

use crate::support::text::list;

/// The variants and their sentences come from one list, so that neither can be forgotten.
macro_rules! notes {
    ($($name:ident => $sentence:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Note { $($name),* }

        const SENTENCES: &[&str] = &[$($sentence),*];
    };
}

notes! {
    Utf16 => "decoded as UTF-16",
    Windows1252 => "decoded as Windows-1252",
    CodePage => "read box borders in code page 437 or 850",
    Sums => "skipped the sums printed after it",
    Escapes => "removed colour escapes",
    Markup => "removed LaTeX or HTML markup",
    Types => "removed type names from around numbers",
    Typography => "read typographic spaces and minus signs as plain ones",
    Text => "skipped lines of text",
    LoneNumber => "skipped a number that is no part of a row",
    Size => "took the order from a size line",
    Borders => "ignored borders",
    Brackets => "ignored brackets",
    Semicolons => "read semicolons as the ends of rows",
    Gaps => "joined rows across blank lines or text",
    Wrapped => "joined rows that were wrapped inside their brackets",
    ColumnBlocks => "joined blocks of columns side by side",
    FixedWidth => "cut numbers that ran together into fields of equal width",
    Decimals => "read decimals as the whole numbers that they equal",
    Thousands => "read separators inside numbers as marking thousands",
    Label => "dropped labels or prompts before rows",
    Tail => "dropped sums or remarks after rows",
    Header => "dropped a header of column numbers",
    Index => "dropped a column of row numbers",
    RowSums => "dropped the last column, which holds the row sums",
    ColumnSums => "dropped the last row, which holds the column sums",
    KeptMargins => "kept every number, though the first row and column count up like a header and an index (--order can drop them)",
    KeptSums => "kept every number, though the last row and column all hold the same one (as sums they would be wrong)",
    OneLine => "read one line as a whole square, row by row",
    Stacked => "split squares that have no break between them",
}

/// A set of notes, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Notes(u64);

impl Notes {
    pub(super) fn only(note: Note) -> Self {
        Self(1 << note as u32)
    }

    pub(super) fn add(&mut self, note: Note) {
        self.add_if(true, note);
    }

    pub(super) fn add_if(&mut self, applies: bool, note: Note) {
        self.0 |= u64::from(applies) << note as u32;
    }

    pub(super) fn add_all(&mut self, other: Self) {
        self.0 |= other.0;
    }

    pub(super) fn has(self, note: Note) -> bool {
        self.0 & Self::only(note).0 != 0
    }

    pub(super) fn sentences(self) -> Vec<&'static str> {
        let bits = (0..SENTENCES.len()).filter(|bit| self.0 >> bit & 1 == 1);
        bits.map(|bit| SENTENCES[bit]).collect()
    }
}

/// The lines that held numbers and were left out. Only the first few stretches are kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Skipped(pub(super) Vec<Range<usize>>);

const MOST_STRETCHES: usize = 8;

impl Skipped {
    pub(super) fn add(&mut self, stretches: impl IntoIterator<Item = Range<usize>>) {
        for lines in stretches {
            match self.0.last_mut() {
                Some(last) if lines.start <= last.end => last.end = lines.end,
                _ => self.0.push(lines),
            }
            self.0.truncate(MOST_STRETCHES + 1);
        }
    }

    pub(super) fn sentence(&self) -> Option<String> {
        let name = |(index, lines): (usize, &Range<usize>)| match lines.len() {
            _ if index == MOST_STRETCHES => "later ones".into(),
            1 => lines.start.to_string(),
            _ => format!("{} to {}", lines.start, lines.end - 1),
        };
        let noun = if self.0.first()?.len() == 1 && self.0.len() == 1 {
            "line"
        } else {
            "lines"
        };
        let lines = list(self.0.iter().enumerate().map(name), 0);
        Some(format!("left out the numbers on {noun} {lines}"))
    }
}
