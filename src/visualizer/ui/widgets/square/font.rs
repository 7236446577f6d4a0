//! Large digits, drawn from half blocks: two pixels to a character, one above the other.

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Font {
    bitmap: &'static [&'static str],
    /// Each dot of the bitmap is so many pixels wide and high.
    scale: usize,
}

impl Font {
    /// From the largest down. ASCII has no half blocks, so there a dot must be whole characters high.
    pub(super) fn all(is_ascii: bool) -> impl Iterator<Item = Self> {
        let sizes = [
            (LARGE, 4),
            (LARGE, 3),
            (LARGE, 2),
            (SMALL, 2),
            (LARGE, 1),
            (SMALL, 1),
        ];
        let fonts = sizes
            .into_iter()
            .map(|(bitmap, scale)| Self { bitmap, scale });
        fonts.filter(move |font| !is_ascii || font.scale % 2 == 0)
    }

    /// A glyph's width in dots, with the space after it.
    fn advance(self) -> usize {
        (self.bitmap[0].len() + 1) / GLYPHS.len()
    }

    pub(super) fn width(self, digits: usize) -> usize {
        (digits * self.advance() - 1) * self.scale
    }

    pub(super) fn height(self) -> usize {
        (self.bitmap.len() * self.scale).div_ceil(2)
    }

    /// The lines of `number`, each `width` characters long.
    pub(super) fn render(self, number: &str) -> Vec<String> {
        let glyphs: Vec<usize> = number.chars().filter_map(|c| GLYPHS.find(c)).collect();
        let advance = self.advance();
        let is_set = |x: usize, y: usize| {
            let (x, y) = (x / self.scale, y / self.scale);
            let at = glyphs[x / advance] * advance + x % advance;
            self.bitmap.get(y).and_then(|row| row.as_bytes().get(at)) == Some(&b'#')
        };
        let character = |x: usize, line: usize| match (is_set(x, 2 * line), is_set(x, 2 * line + 1))
        {
            (true, true) => '█',
            (true, false) => '▀',
            (false, true) => '▄',
            (false, false) => ' ',
        };
        let line = |line: usize| {
            (0..self.width(glyphs.len()))
                .map(|x| character(x, line))
                .collect()
        };
        (0..self.height()).map(line).collect()
    }
}
