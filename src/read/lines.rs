//! Stage 1: bytes to lines, whatever their encoding and line ends.

use std::borrow::Cow;
use std::io::{Cursor, Read, Take};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::{Problem, ReadError};
use super::limits::MAX_BYTES;
use super::note::{Note, Notes};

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
            notes,
        })
    }

    /// The next few lines, each without its LF, CRLF or CR. None at all means the end.
    pub(super) fn next_batch(&mut self) -> Result<Vec<&[u8]>, ReadError> {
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
            lines.push(rest[..end].strip_prefix(BOM).unwrap_or(&rest[..end]));
            self.used += next;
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
    match head {
        [0xff, 0xfe, ..] | [1..=127, 0, 1..=127, 0, ..] => Ok(Some(UTF_16LE)),
        [0xfe, 0xff, ..] | [0, 1..=127, 0, 1..=127, ..] => Ok(Some(UTF_16BE)),
        _ if starts(&[b"PK\x03\x04", b"\xd0\xcf\x11\xe0"]) => Err(Problem::Workbook),
        _ if starts(&[b"%PDF-", b"{\\rtf"]) => Err(Problem::Document),
        _ if head.contains(&0) => Err(Problem::Binary),
        _ => Ok(None),
    }
}

/// A line as text: UTF-8 if it can be, else Windows-1252.
pub(super) fn decode<'a>(line: &'a [u8], notes: &mut Notes) -> Result<Cow<'a, str>, Problem> {
    match std::str::from_utf8(line) {
        _ if line.contains(&0) => Err(Problem::Binary),
        Ok(text) => Ok(text.into()),
        // Decoding can triple a line, and nobody's title is this long.
        Err(_) if line.len() > 1 << 20 => Err(Problem::Binary),
        Err(_) => {
            notes.add(Note::Windows1252);
            Ok(WINDOWS_1252.decode_without_bom_handling(line).0)
        }
    }
}
