//! Colour escapes, LaTeX, HTML and the like, rewritten as the plain text that they stand for.
//!
//! Where markup ends a row it becomes a line feed, which no line of the input can hold. Each kind
//! is tried only on a line that has its sign, since a pattern takes a while to compile and to run.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use regex::{Regex, regex};

use crate::read::note::{Note, Notes};

/// `！` to `～`. They are `!` to `~` in the same order, as East Asian keyboards type them.
const FULL_WIDTH: RangeInclusive<char> = '！'..='～';

pub(in crate::read) fn remove<'a>(text: Cow<'a, str>, notes: &mut Notes) -> Cow<'a, str> {
    let mut line = Rewriter { text, notes };
    if !line.text.is_ascii() {
        line.narrow_full_width();
    }
    line.decode_entities();
    if line.text.contains('\x1b') {
        line.remove_escapes();
    }
    if line.text.contains('<') {
        line.remove_html();
    }
    if line.text.contains('\\') {
        line.remove_latex();
    }
    if line.text.contains('(') {
        line.remove_numpy_types();
    }
    line.text
}

/// A line that is being rewritten, and the notes on what was done to it.
struct Rewriter<'a, 'b> {
    text: Cow<'a, str>,
    notes: &'b mut Notes,
}

impl Rewriter<'_, '_> {
    fn replace(&mut self, pattern: &Regex, replacement: &str, note: Note) {
        // The result is borrowed if nothing matched.
        if let Cow::Owned(changed) = pattern.replace_all(&self.text, replacement) {
            self.text = Cow::Owned(changed);
            self.notes.insert(note);
        }
    }

    /// `８ １ ６`
    fn narrow_full_width(&mut self) {
        if self.text.contains(|c| FULL_WIDTH.contains(&c)) {
            self.text = self.text.chars().map(narrow).collect();
            self.notes.insert(Note::Typography);
        }
    }

    /// `&minus;8&nbsp;1`
    fn decode_entities(&mut self) {
        if let Cow::Owned(changed) = html_escape::decode_html_entities(&self.text) {
            self.text = Cow::Owned(changed);
            self.notes.insert(Note::Markup);
        }
    }

    /// A colour or a move of the cursor, a window's title, or a choice of characters.
    fn remove_escapes(&mut self) {
        let escape = regex!(
            r"(?x)
            \x1b \[ [\x20-?]* [@-~]                 # ESC [1;31m: any settings, and then a command
            | \x1b \] [^\x07\x1b]* (\x07|\x1b\\)    # ESC ]0;title, up to a bell or ESC backslash
            | \x1b [()] .                           # ESC (B
            "
        );
        self.replace(escape, "", Note::Escapes);
    }

    /// `<tr><td>8</td><td>1</td></tr>` becomes `[&8 &1 ]`.
    fn remove_html(&mut self) {
        let cell_start = regex!(r"(?i)<t[dh]( [^<>]*)?/?>");
        let row_start = regex!(r"(?i)<(tr|table)( [^<>]*)?>");
        let row_end = regex!(r"(?i)</(tr|table)>");
        let break_at_end_of_cell = regex!(r"(?i)<br ?/?></");
        let line_break = regex!(r"(?i)<br ?/?>");
        let tags_after_minus = regex!(r"[-−–](</?[A-Za-z][^<>]*>)+");
        let other_tag = regex!(r"<[/!]?[A-Za-z][^<>. ]*( [^<>]*)?>");

        self.replace(cell_start, "&", Note::Markup);
        self.replace(row_start, "[", Note::Markup);
        self.replace(row_end, "]", Note::Markup);
        self.replace(break_at_end_of_cell, "</", Note::Markup);
        self.replace(line_break, "\n", Note::Markup);
        self.replace(tags_after_minus, "-", Note::Markup);
        self.replace(other_tag, " ", Note::Markup);
    }

    /// `\begin{pmatrix} 8 & \textbf{1} \\` becomes `8 & 1` and a line feed.
    fn remove_latex(&mut self) {
        // `\\ % first row`
        let row_end_and_comment = regex!(r"\\\\ *%.*");
        // `\\`, or `\\[2pt]` with a gap to leave below the row.
        let row_end = regex!(r"\\\\(\[[^\]\\]*[a-z]\])?");
        // `\begin{tabular}[t]{|p{2cm}|c|}`. The last argument describes the columns, and may hold
        // numbers that are no cells.
        let table_start =
            regex!(r"\\begin\{(array|[a-z]*tab[a-z*]*)\}(\[[a-z]\])?\{([^{}]|\{[^{}]*\})*\}");
        // `\end{pmatrix}` or `\cline{1-3}`, whose argument is no cell either.
        let command_and_argument =
            regex!(r"\\(begin|end|cline|cellcolor|color)\{[^{}]*\}(\[[!a-zA-Z]*\])?");
        let minus = regex!(r"\\textminus ?");
        // `\cdots`
        let dots = regex!(r"\\[a-z]*dots");
        // `\textbf{1}`, whose argument is a cell. It is the `$1` below.
        let styled_text = regex!(r"\\(?:text|math)[a-z]*\{([^{}]*)\}");
        // `\hline`, `\[` or a backslash alone. It goes last, as it would match any of the others.
        let other_command = regex!(r"\\([A-Za-z]+|[\[\]()])?");

        self.replace(row_end_and_comment, "\n", Note::Markup);
        self.replace(row_end, "\n", Note::Markup);
        self.replace(table_start, " ", Note::Markup);
        self.replace(command_and_argument, " ", Note::Markup);
        self.replace(minus, "-", Note::Markup);
        self.replace(dots, "...", Note::Markup);
        self.replace(styled_text, "$1", Note::Markup);
        self.replace(other_command, " ", Note::Markup);
    }

    /// `np.int64(8)`
    fn remove_numpy_types(&mut self) {
        let typed_number = regex!(r"np\.(?:u?int|float)[0-9a-z_]*\(([^()]*)\)");
        self.replace(typed_number, "$1", Note::Types);
    }
}

fn narrow(c: char) -> char {
    if !FULL_WIDTH.contains(&c) {
        return c;
    }
    let place = u32::from(c) - u32::from(*FULL_WIDTH.start());
    char::from(b'!' + place as u8)
}
