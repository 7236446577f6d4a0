//! What a screen would show of output that moves the cursor.
//!
//! A program with `gotoxy` often prints 1, 2, 3 and so on, each at its own place, so its square
//! exists only on the screen. The stand-ins print a terminal's codes for moving and for clearing,
//! and here they are obeyed.

use std::borrow::Cow;

use regex::regex;

const MOST_ROWS: usize = 1000;
const MOST_COLUMNS: usize = 2000;
/// Keeps a flood of far moves from taking much time or memory.
const MOST_CELLS: usize = 8 << 20;
const TAB_WIDTH: usize = 8;

/// Output that never moves the cursor is left as it is. A screen that was cleared stays in the
/// result, above the next.
pub(crate) fn as_on_a_screen(output: &[u8]) -> Cow<'_, [u8]> {
    if !output.contains(&b'\x1b') {
        return Cow::Borrowed(output);
    }
    let text = String::from_utf8_lossy(output);
    let a_move = regex!(r"\x1b\[([0-9]{1,9});([0-9]{1,9})[Hf]");
    let Some(first_move) = a_move.find(&text) else {
        return Cow::Borrowed(output);
    };
    // The questions come before the drawing, which must not run into them.
    let mut shown = format!("{}\n", &text[..first_move.start()]);
    let mut screen = DrawnScreen::default();
    let code_or_character = regex!(r"(?s)\x1b\[[ -?]*[@-~]|.");
    for piece in code_or_character.find_iter(&text[first_move.start()..]) {
        let piece = piece.as_str();
        if piece == "\x1b[2J" {
            shown.push_str(&screen.clear());
        } else if !piece.starts_with('\x1b') {
            piece.chars().for_each(|character| screen.print(character));
        } else if let Some(place) = a_move.captures(piece) {
            screen.row = from_zero(&place[1]);
            screen.column = from_zero(&place[2]);
        }
        let is_off_the_screen = screen.row > MOST_ROWS || screen.column > MOST_COLUMNS;
        if is_off_the_screen || screen.cells_used > MOST_CELLS {
            return Cow::Borrowed(output);
        }
    }
    shown.push_str(&screen.clear());
    Cow::Owned(shown.into_bytes())
}

fn from_zero(counted_from_one: &str) -> usize {
    counted_from_one
        .parse()
        .unwrap_or(1_usize)
        .saturating_sub(1)
}

#[derive(Default)]
struct DrawnScreen {
    rows: Vec<Vec<char>>,
    row: usize,
    column: usize,
    /// On this screen and on those before it.
    cells_used: usize,
}

impl DrawnScreen {
    fn print(&mut self, character: char) {
        match character {
            '\n' => {
                self.row += 1;
                self.column = 0;
            }
            '\r' => self.column = 0,
            '\t' => self.column = (self.column + 1).next_multiple_of(TAB_WIDTH),
            _ => self.put(character),
        }
    }

    fn put(&mut self, character: char) {
        while self.rows.len() <= self.row {
            self.rows.push(Vec::new());
            self.cells_used += 1;
        }
        let row = &mut self.rows[self.row];
        while row.len() <= self.column {
            row.push(' ');
            self.cells_used += 1;
        }
        row[self.column] = character;
        self.column += 1;
    }

    /// Gives what was on it, without the empty rows by which a drawing is spread out.
    fn clear(&mut self) -> String {
        let mut text = String::new();
        for row in self.rows.drain(..).filter(|row| !row.is_empty()) {
            text.extend(row);
            text.push('\n');
        }
        self.row = 0;
        self.column = 0;
        text
    }
}

#[cfg(test)]
mod tests {
    use super::as_on_a_screen;

    #[test]
    fn numbers_stand_where_they_were_put() {
        let output = b"n? \x1b[5;4H1\x1b[2;1H\x1b[31m2\x1b[5;1H3\x1b[2;4H4\x1b[2Jbye";
        assert_eq!(*as_on_a_screen(output), *b"n? \n2  4\n3  1\nbye\n");
    }

    #[test]
    fn other_output_is_left_alone() {
        for output in [&b"8 1\n\n\xff"[..], b"\x1b[2J8", b"\x1b[999999999;1H8"] {
            assert_eq!(*as_on_a_screen(output), *output);
        }
    }
}
