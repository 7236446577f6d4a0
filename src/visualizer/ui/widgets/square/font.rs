//! Large digits and arrowheads, drawn from half blocks: two pixels to a character, one above the
//! other.

use crate::square::Direction;
use crate::visualizer::ui::theme::Theme;

/// The digits 0 to 9 and a minus sign, side by side with a space between them.
const SMALL: &[&str] = &[
    "### .#. ### ### #.# ### ### ### ### ### ...",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ...",
    "#.# .#. ### .## ### ### ### ..# ### ### ###",
    "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# ...",
    "### ### ### ### ..# ### ### ..# ### ### ...",
];
const LARGE: &[&str] = &[
    ".###. ..#.. .###. .###. ...#. ##### .###. ##### .###. .###. .....",
    "#...# .##.. #...# #...# ..##. #.... #.... ....# #...# #...# .....",
    "#...# ..#.. ....# ....# .#.#. ####. #.... ...#. #...# #...# .....",
    "#...# ..#.. ...#. ..##. #..#. ....# ####. ..#.. .###. .#### .###.",
    "#...# ..#.. ..#.. ....# ##### ....# #...# ..#.. #...# ....# .....",
    "#...# ..#.. .#... #...# ...#. #...# #...# ..#.. #...# ....# .....",
    ".###. .###. ##### .###. ...#. .###. .###. ..#.. .###. .###. .....",
];
const GLYPHS: &str = "0123456789-";
const SMALLEST: Font = Font::new(SMALL, 1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Font {
    bitmap: &'static [&'static str],
    /// Each dot of the bitmap is so many pixels wide and high.
    scale: usize,
}

impl Font {
    const fn new(bitmap: &'static [&'static str], scale: usize) -> Self {
        Self { bitmap, scale }
    }

    /// From the largest down. ASCII has no half blocks, so there a dot must be whole characters high.
    pub(super) fn all(theme: Theme) -> Vec<Self> {
        let mut fonts = vec![
            Self::new(LARGE, 4),
            Self::new(LARGE, 3),
            Self::new(LARGE, 2),
            Self::new(SMALL, 2),
            Self::new(LARGE, 1),
            SMALLEST,
        ];
        if theme.is_ascii {
            fonts.retain(|font| font.fills_its_last_line());
        }
        fonts
    }

    /// A glyph's width in dots, with the space after it.
    fn advance(self) -> usize {
        (self.bitmap[0].len() + 1) / GLYPHS.len()
    }

    pub(super) fn width(self, digits: usize) -> i32 {
        ((digits * self.advance() - 1) * self.scale) as i32
    }

    pub(super) fn height(self) -> i32 {
        (self.bitmap.len() * self.scale).div_ceil(2) as i32
    }

    /// The least room that a cell has besides its digits. With less, a lit number is hard to read.
    /// Only the smallest font makes do with less, since ordinary digits would be next.
    pub(super) fn padding(self) -> i32 {
        if self == SMALLEST { 2 } else { 4 }
    }

    /// A font that is an odd number of pixels high leaves the lower half of that line empty.
    pub(super) fn fills_its_last_line(self) -> bool {
        self.scale.is_multiple_of(2)
    }

    /// `number` in the middle of so many `lines`, which must be enough for it.
    pub(super) fn render(self, number: &str, lines: i32) -> Vec<String> {
        let glyphs: Vec<usize> = number.chars().filter_map(|c| GLYPHS.find(c)).collect();
        let spare_pixels = 2 * lines - (self.bitmap.len() * self.scale) as i32;
        let mut top = spare_pixels / 2;
        if self.fills_its_last_line() {
            // Its dots are whole characters, and stay so.
            top -= top % 2;
        }
        let is_set = |x: i32, y: i32| y >= top && self.has_pixel(&glyphs, x, y - top);
        half_blocks(self.width(glyphs.len()), lines, is_set)
    }

    fn has_pixel(self, glyphs: &[usize], x: i32, y: i32) -> bool {
        let dot_x = x as usize / self.scale;
        let dot_y = y as usize / self.scale;
        let Some(row) = self.bitmap.get(dot_y) else {
            return false;
        };
        let glyph = glyphs[dot_x / self.advance()];
        let column = glyph * self.advance() + dot_x % self.advance();
        row.as_bytes().get(column) == Some(&b'#')
    }
}

/// A triangle that points in `direction`, and is `length` pixels from its base to its tip.
pub(super) fn triangle(direction: Direction, length: i32) -> Vec<String> {
    let base = 2 * length - 1;
    let is_inside = |from_base: i32, along_base: i32| {
        let from_middle = (along_base - base / 2).abs();
        from_base >= 0 && from_base + from_middle < length
    };
    let lines_if_upright = (length + 1) / 2;
    match direction {
        Direction::Down => half_blocks(base, lines_if_upright, |x, y| is_inside(y, x)),
        Direction::Up => half_blocks(base, lines_if_upright, |x, y| is_inside(length - 1 - y, x)),
        Direction::Right => half_blocks(length, length, is_inside),
        Direction::Left => half_blocks(length, length, |x, y| is_inside(length - 1 - x, y)),
    }
}

/// The lines of characters that show the pixels for which `is_set` holds.
fn half_blocks(width: i32, lines: i32, is_set: impl Fn(i32, i32) -> bool) -> Vec<String> {
    let mut drawing = Vec::new();
    for line in 0..lines {
        let mut text = String::new();
        for x in 0..width {
            let upper = is_set(x, 2 * line);
            let lower = is_set(x, 2 * line + 1);
            text.push(match (upper, lower) {
                (true, true) => '█',
                (true, false) => '▀',
                (false, true) => '▄',
                (false, false) => ' ',
            });
        }
        drawing.push(text);
    }
    drawing
}
