//! Bytes to text.
//!
//! `encoding_rs` does the decoding. This file only chooses the encoding, where a wrong choice would
//! lose a minus sign or make a border into a word, and names the files that are no text at all.

use std::borrow::Cow;
use std::io::{Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::read::limits::MAX_OLD_LINE;
use crate::read::note::{Note, Notes};
use crate::read::{Problem, ReadError};

/// How much of the input is looked at to tell what it is.
const SAMPLE_BYTES: u64 = 1024;

/// How files start that people take for text.
const SIGNATURES: [(&[u8], Problem); 4] = [
    (b"PK\x03\x04", Problem::Workbook),
    (b"\xd0\xcf\x11\xe0", Problem::Workbook),
    (b"%PDF-", Problem::Document),
    (b"{\\rtf", Problem::Document),
];

const BYTES_IN_A_UTF16_CHARACTER: usize = 2;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The input as it is, or as UTF-8 if it is UTF-16. Either way a line end is then a single byte.
pub(super) fn without_utf16<'a>(
    mut input: impl Read + 'a,
    notes: &mut Notes,
) -> Result<Box<dyn Read + 'a>, ReadError> {
    let mut sample = Vec::new();
    (&mut input).take(SAMPLE_BYTES).read_to_end(&mut sample)?;
    for (signature, problem) in SIGNATURES {
        if sample.starts_with(signature) {
            return Err(problem.at(1));
        }
    }
    let utf16 = kind_of_utf16(&sample);
    let whole_input = Cursor::new(sample).chain(input);
    if utf16.is_none() {
        return Ok(Box::new(whole_input));
    }
    notes.insert(Note::Utf16);
    let decoded = DecodeReaderBytesBuilder::new()
        .encoding(utf16)
        .build(whole_input);
    Ok(Box::new(decoded))
}

fn kind_of_utf16(sample: &[u8]) -> Option<&'static Encoding> {
    [UTF_16LE, UTF_16BE]
        .into_iter()
        .find(|&encoding| is_written_in(encoding, sample))
}

/// A byte-order mark says so. Without one, the sample is tried in that encoding. If that is the
/// wrong one, pairs of digits and spaces come out as signs and letters that are far from ASCII.
fn is_written_in(utf16: &'static Encoding, sample: &[u8]) -> bool {
    if let Some((marked, _length_of_mark)) = Encoding::for_bom(sample) {
        return marked == utf16;
    }
    let (text, _had_errors) = utf16.decode_without_bom_handling(sample);
    // The codes below that of the tab are in binary files, and never in text.
    let is_binary = text.contains(|c| c < '\t');
    let characters = sample.len() / BYTES_IN_A_UTF16_CHARACTER;
    let ascii_characters = text.chars().filter(char::is_ascii).count();
    let over_a_third_is_ascii = 3 * ascii_characters > characters;
    !is_binary && over_a_third_is_ascii
}

/// A line as text. Files that were joined may each have their own encoding and byte-order mark.
pub(in crate::read) fn text_of<'a>(
    line: &'a [u8],
    notes: &mut Notes,
) -> Result<Cow<'a, str>, Problem> {
    let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
    let has_nul = memchr::memchr(0, line).is_some();
    match str::from_utf8(line) {
        Ok(text) if has_nul => without_nul(text).map(Cow::Owned),
        Ok(text) => Ok(Cow::Borrowed(text)),
        Err(_) if has_nul => Err(Problem::Binary),
        Err(_) => old_text_of(line, notes),
    }
}

/// A C program may print the NUL that ends a string, and a terminal shows nothing for it. Among
/// other codes that no text holds, it is a sign of binary data.
fn without_nul(text: &str) -> Result<String, Problem> {
    let text = text.replace('\0', "");
    if text.contains(|c: char| c.is_control() && !matches!(c, '\t' | '\x1b')) {
        return Err(Problem::Binary);
    }
    Ok(text)
}

/// A line that is not UTF-8, as Excel or the Windows console writes it.
fn old_text_of<'a>(line: &'a [u8], notes: &mut Notes) -> Result<Cow<'a, str>, Problem> {
    if line.len() > MAX_OLD_LINE {
        return Err(Problem::LongOldLine);
    }
    if let Some(text) = with_console_borders_as_bars(line) {
        notes.insert(Note::CodePage);
        return Ok(Cow::Owned(text));
    }
    notes.insert(Note::Windows1252);
    let (text, _) = WINDOWS_1252.decode_without_bom_handling(line);
    Ok(text)
}

/// `║8│1│6║` in code page 437 or 850, which Windows-1252 would show as `º8³1³6º`. `None` for a line
/// with letters, since the same bytes are then likely to be letters too.
fn with_console_borders_as_bars(line: &[u8]) -> Option<String> {
    const BOX_DRAWING: std::ops::RangeInclusive<u8> = 0xb3..=0xdf;
    let mut text = String::new();
    for &byte in line {
        if BOX_DRAWING.contains(&byte) {
            text.push('|');
        } else if byte.is_ascii() && !byte.is_ascii_alphabetic() {
            text.push(char::from(byte));
        } else {
            return None;
        }
    }
    Some(text)
}
