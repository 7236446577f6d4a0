//! Stage 1: bytes to lines of plain text, whatever their encoding, line ends and markup.

mod markup;

use std::borrow::Cow;
use std::io::{Chain, Cursor, Read, Take};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::limits::{MAX_BYTES, MAX_OLD_LINE};
use super::{Note, Notes, Problem, ReadError};

const BOM: &[u8] = "\u{feff}".as_bytes();
/// How much is read at a time. Large enough to share between threads, small enough for the cache.
const BATCH: u64 = 1 << 20;
/// A batch of short lines takes many times its size once they are rows.
const MOST_LINES: usize = 4096;

pub(super) struct Lines<'a> {
    input: Take<Chain<Box<dyn Read + 'a>, &'a [u8]>>,
    buffer: Vec<u8>,
    /// How much of `buffer` has been handed out.
    used: usize,
    /// The number of the last line that was handed out.
    line: usize,
    pub(super) notes: Notes,
}

impl<'a> Lines<'a> {
    pub(super) fn new(mut input: impl Read + 'a) -> Result<Self, ReadError> {
        let mut head = Vec::new();
        input.by_ref().take(1024).read_to_end(&mut head)?;
        let utf16 = sniff(&head).map_err(|problem| problem.at(1))?;
        let mut input: Box<dyn Read> = Box::new(Cursor::new(head).chain(input));
        if utf16.is_some() {
            input = Box::new(DecodeReaderBytesBuilder::new().encoding(utf16).build(input));
        }
        let notes = utf16.map(|_| Notes::only(Note::Utf16)).unwrap_or_default();
        // With a line end added, the last line is like any other.
        let input = input.chain(&b"\n"[..]).take(MAX_BYTES + 2);
        Ok(Self {
            input,
            buffer: Vec::new(),
            used: 0,
            line: 0,
            notes,
        })
    }

    /// The next few lines, each with its number and without its LF, CRLF or CR. None at all means the end.
    pub(super) fn next_batch(&mut self) -> Result<Vec<(usize, &[u8])>, ReadError> {
        let mut searched = 0;
        while line_end(&self.buffer[self.used + searched..]).is_none() {
            self.buffer.drain(..std::mem::take(&mut self.used));
            searched = self.buffer.len().saturating_sub(1);
            self.buffer.reserve(BATCH as usize + 1);
            if self
                .input
                .by_ref()
                .take(BATCH)
                .read_to_end(&mut self.buffer)?
                == 0
            {
                break;
            } else if self.input.limit() == 0 {
                return Err(Problem::TooManyBytes.nowhere());
            }
        }
        let mut lines = Vec::new();
        while lines.len() < MOST_LINES
            && let Some((end, next)) = line_end(&self.buffer[self.used..])
        {
            let (line, rest) = (
                &self.buffer[self.used..][..end],
                &self.buffer[self.used + next..],
            );
            lines.push((self.line + 1, line.strip_prefix(BOM).unwrap_or(line)));
            // One empty line says as much as many.
            let repeats = rest
                .iter()
                .take_while(|&&byte| line.is_empty() && byte == b'\n')
                .count();
            (self.used, self.line) = (self.used + next + repeats, self.line + 1 + repeats);
        }
        Ok(lines)
    }
}

/// Where the first line ends and the next starts. After a final CR, that is not known yet.
fn line_end(bytes: &[u8]) -> Option<(usize, usize)> {
    let end = memchr::memchr2(b'\n', b'\r', bytes)?;
    match bytes[end..] {
        [b'\r'] => None,
        [b'\r', b'\n', ..] => Some((end, end + 2)),
        _ => Some((end, end + 1)),
    }
}

/// Which UTF-16 the input is in, if either, or why it is no text at all.
fn sniff(head: &[u8]) -> Result<Option<&'static Encoding>, Problem> {
    // Without a byte-order mark, it shows in the digits and spaces, and in the lack of control codes.
    let is_utf16 = |unit: fn([u8; 2]) -> u16| {
        let units = || head.as_chunks().0.iter().map(|&pair| unit(pair));
        units().all(|unit| unit > 8) && 6 * units().filter(|&unit| unit < 128).count() > head.len()
    };
    match head {
        [0xff, 0xfe, ..] => Ok(Some(UTF_16LE)),
        [0xfe, 0xff, ..] => Ok(Some(UTF_16BE)),
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => Err(Problem::Workbook),
        _ if head.starts_with(b"%PDF-") || head.starts_with(b"{\\rtf") => Err(Problem::Document),
        _ if is_utf16(u16::from_le_bytes) => Ok(Some(UTF_16LE)),
        _ if is_utf16(u16::from_be_bytes) => Ok(Some(UTF_16BE)),
        _ if head.contains(&0) => Err(Problem::Binary),
        _ => Ok(None),
    }
}

/// A line as plain text: UTF-8 if it can be, else an old code page.
pub(super) fn text<'a>(line: &'a [u8], notes: &mut Notes) -> Result<Cow<'a, str>, Problem> {
    // In code pages 437 and 850, these bytes draw boxes. In Windows-1252, many are letters.
    let is_box = |byte: &u8| matches!(byte, 0xb3..=0xdf);
    let is_no_letter = |byte: &u8| is_box(byte) || (byte.is_ascii() && !byte.is_ascii_alphabetic());
    let mut text: Cow<str> = match std::str::from_utf8(line) {
        _ if line.contains(&0) => return Err(Problem::Binary),
        Ok(text) => text.into(),
        Err(_) if line.len() > MAX_OLD_LINE => return Err(Problem::LongOldLine),
        Err(_) if line.iter().all(is_no_letter) => {
            notes.add(Note::CodePage);
            line.iter()
                .map(|byte| if is_box(byte) { '|' } else { char::from(*byte) })
                .collect()
        }
        Err(_) => {
            notes.add(Note::Windows1252);
            WINDOWS_1252.decode_without_bom_handling(line).0
        }
    };
    // Full-width digits and signs are the ASCII ones, moved up. In UTF-8 they start with 0xef.
    let narrow = |c: char| match c {
        '！'..='～' => char::from(b'!' + (c as u32 - '！' as u32) as u8),
        _ => c,
    };
    if text.as_bytes().contains(&0xef) && text.chars().any(|c| narrow(c) != c) {
        notes.add(Note::Typography);
        text = text.chars().map(narrow).collect();
    }
    Ok(markup::remove(text, notes))
}
