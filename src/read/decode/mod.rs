//! Stage 1: bytes to lines of plain text, whatever their encoding, line ends and markup.

mod markup;

use std::borrow::Cow;
use std::io::{Cursor, Read, Take};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::read::error::{Problem, ReadError};
use crate::read::limits::{MAX_BYTES, MAX_OLD_LINE};
use crate::read::note::{Note, Notes};

pub(super) use self::markup::ROW_END;

const BOM: &[u8] = "\u{feff}".as_bytes();

/// How much is read at a time. Large enough to share between threads, small enough for the cache.
const BATCH: u64 = 1 << 20;
/// A batch of short lines takes many times its size once they are rows.
const MOST_LINES: usize = 4096;

pub(super) struct Lines<'a> {
    input: Take<Box<dyn Read + 'a>>,
    buffer: Vec<u8>,
    /// How much of `buffer` has been handed out.
    used: usize,
    is_at_end: bool,
    /// The number of the last line that was handed out.
    line: usize,
    pub(super) notes: Notes,
}

impl<'a> Lines<'a> {
    pub(super) fn new(mut input: impl Read + 'a) -> Result<Self, ReadError> {
        let mut head = Vec::new();
        input.by_ref().take(1024).read_to_end(&mut head)?;
        let utf16 = sniff(&head).map_err(|problem| problem.at(1))?;
        let input = Cursor::new(head).chain(input);
        let input: Box<dyn Read> = match utf16 {
            Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(utf16).build(input)),
            None => Box::new(input),
        };
        let mut notes = Notes::default();
        notes.add_if(utf16.is_some(), Note::Utf16);
        Ok(Self {
            input: input.take(MAX_BYTES + 1),
            buffer: Vec::new(),
            used: 0,
            is_at_end: false,
            line: 0,
            notes,
        })
    }

    /// The next few lines, each with its number and without its LF, CRLF or CR. None at all means the end.
    pub(super) fn next_batch(&mut self) -> Result<Vec<(usize, &[u8])>, ReadError> {
        let mut searched = 0;
        while !self.is_at_end && line_end(&self.buffer[self.used + searched..]).is_none() {
            self.buffer.drain(..std::mem::take(&mut self.used));
            searched = self.buffer.len().saturating_sub(1);
            self.buffer.reserve(BATCH as usize + 1);
            self.is_at_end =
                (self.input.by_ref().take(BATCH).read_to_end(&mut self.buffer)? as u64) < BATCH;
            if self.input.limit() == 0 {
                return Err(Problem::TooManyBytes.nowhere());
            }
        }
        let mut lines = Vec::new();
        while lines.len() < MOST_LINES && self.used < self.buffer.len() {
            let rest = &self.buffer[self.used..];
            let last_line = || (rest.len() - usize::from(rest.ends_with(b"\r")), rest.len());
            let Some((end, next)) = line_end(rest).or(self.is_at_end.then(last_line)) else {
                break;
            };
            self.line += 1;
            lines.push((self.line, rest[..end].strip_prefix(BOM).unwrap_or(&rest[..end])));
            // One empty line says as much as many.
            let empty = if end == 0 {
                rest[next..].iter().take_while(|&&byte| byte == b'\n').count()
            } else {
                0
            };
            (self.used, self.line) = (self.used + next + empty, self.line + empty);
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
    let starts = |signatures: &[&[u8]]| signatures.iter().any(|start| head.starts_with(start));
    // Without a byte-order mark, it shows in the line ends and digits, and in the lack of control codes.
    let is_utf16 = |low_first: fn(&[u8]) -> [u8; 2]| {
        let units = || head.chunks_exact(2).map(|pair| u16::from_le_bytes(low_first(pair)));
        units().all(|unit| unit > 8)
            && 3 * units().filter(|&unit| unit < 128).count() > head.len() / 2
    };
    match head {
        [0xff, 0xfe, ..] => Ok(Some(UTF_16LE)),
        [0xfe, 0xff, ..] => Ok(Some(UTF_16BE)),
        _ if starts(&[b"PK\x03\x04", b"\xd0\xcf\x11\xe0"]) => Err(Problem::Workbook),
        _ if starts(&[b"%PDF-", b"{\\rtf"]) => Err(Problem::Document),
        _ if is_utf16(|pair| [pair[0], pair[1]]) => Ok(Some(UTF_16LE)),
        _ if is_utf16(|pair| [pair[1], pair[0]]) => Ok(Some(UTF_16BE)),
        _ if head.contains(&0) => Err(Problem::Binary),
        _ => Ok(None),
    }
}

/// A line as plain text: UTF-8 if it can be, else an old code page.
pub(super) fn text<'a>(line: &'a [u8], notes: &mut Notes) -> Result<Cow<'a, str>, Problem> {
    // In code pages 437 and 850, these bytes draw boxes. In Windows-1252, many are letters.
    let is_box = |byte: &u8| matches!(byte, 0xb3..=0xdf);
    let mut text: Cow<str> = match std::str::from_utf8(line) {
        _ if line.contains(&0) => return Err(Problem::Binary),
        Ok(text) => text.into(),
        Err(_) if line.len() > MAX_OLD_LINE => return Err(Problem::LongOldLine),
        Err(_)
            if line
                .iter()
                .all(|byte| is_box(byte) || (byte.is_ascii() && !byte.is_ascii_alphabetic())) =>
        {
            notes.add(Note::CodePage);
            line.iter().map(|byte| if is_box(byte) { '|' } else { char::from(*byte) }).collect()
        }
        Err(_) => {
            notes.add(Note::Windows1252);
            WINDOWS_1252.decode_without_bom_handling(line).0
        }
    };
    // Full-width digits and signs are the ASCII ones, moved up by a fixed amount.
    const FULL_WIDTH: u32 = '！' as u32 - '!' as u32;
    if memchr::memchr(0xef, text.as_bytes()).is_some() {
        let narrow = |c: char| {
            char::from_u32(u32::from(c).wrapping_sub(FULL_WIDTH))
                .filter(char::is_ascii_graphic)
                .unwrap_or(c)
        };
        notes.add_if(text.chars().any(|c| narrow(c) != c), Note::Typography);
        text = text.chars().map(narrow).collect();
    }
    Ok(markup::remove(text, notes))
}
