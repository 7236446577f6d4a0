//! What the reader did to get a bare grid out of the input.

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
        self.0 >> note as u32 & 1 == 1
    }

    pub(super) fn sentences(self) -> Vec<&'static str> {
        (0..SENTENCES.len())
            .filter(|bit| self.0 >> bit & 1 == 1)
            .map(|bit| SENTENCES[bit])
            .collect()
    }
}

/// The lines that held numbers and were left out: the first few stretches of them, and no more.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Skipped(Vec<(usize, usize)>);

impl Skipped {
    const MOST: usize = 8;

    pub(super) fn add(&mut self, line: usize) {
        self.add_stretch(line, line);
    }

    pub(super) fn add_all(&mut self, other: &Self) {
        other.0.iter().for_each(|&(first, last)| self.add_stretch(first, last));
    }

    fn add_stretch(&mut self, first: usize, last: usize) {
        let is_full = self.0.len() > Self::MOST;
        match self.0.last_mut() {
            Some(stretch) if (stretch.0..=stretch.1 + 1).contains(&first) => {
                stretch.1 = last.max(stretch.1)
            }
            _ if is_full => {}
            _ => self.0.push((first, last)),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn sentence(&self) -> Option<String> {
        let name = |&(first, last): &(usize, usize)| {
            if first == last { first.to_string() } else { format!("{first} to {last}") }
        };
        let more = (self.0.len() > Self::MOST).then(|| "later ones".into());
        let noun = if self.0.len() == 1 && self.0[0].0 == self.0[0].1 { "line" } else { "lines" };
        let lines = crate::text::list(self.0.iter().take(Self::MOST).map(name).chain(more), 0);
        (!self.is_empty()).then(|| format!("left out the numbers on {noun} {lines}"))
    }
}
