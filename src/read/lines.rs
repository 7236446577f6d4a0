//! Stage 1: bytes to lines, whatever their encoding and line ends.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::{Problem, ReadError};
use super::limits::MAX_BYTES;
use super::note::{Note, Notes};

const BOM: &[u8] = "\u{feff}".as_bytes();

pub(super) struct Lines<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    line: Vec<u8>,
    bytes_read: u64,
    /// The number of the line last returned.
    pub(super) number: usize,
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
        let input = BufReader::with_capacity(64 * 1024, input);
        Ok(Self { input, line: Vec::new(), bytes_read: 0, number: 0, notes })
    }

    /// The next line without its LF, CRLF or CR.
    pub(super) fn next(&mut self) -> Result<Option<&[u8]>, ReadError> {
        self.line.clear();
        self.number += 1;
        loop {
            let buffer = self.input.fill_buf()?;
            if buffer.is_empty() && self.line.is_empty() {
                return Ok(None);
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let (ending, at_end) = (end.map(|end| buffer[end]), buffer.is_empty());
            let length = end.unwrap_or(buffer.len());
            self.line.extend_from_slice(&buffer[..length]);
            self.consume(length + usize::from(end.is_some()))?;
            if ending == Some(b'\r') && self.input.fill_buf()?.starts_with(b"\n") {
                self.consume(1)?;
            }
            if ending.is_some() || at_end {
                return Ok(Some(self.line.strip_prefix(BOM).unwrap_or(&self.line)));
            }
        }
    }

    fn consume(&mut self, length: usize) -> Result<(), ReadError> {
        self.input.consume(length);
        self.bytes_read += length as u64;
        if self.bytes_read > MAX_BYTES {
            Err(Problem::TooManyBytes.at(self.number))
        } else {
            Ok(())
        }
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
