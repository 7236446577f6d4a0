//! Opening a file or standard input for the reader, and refusing early what is too large.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use super::limits::{MAX_BYTES, MEBIBYTE};
use super::{Problem, ReadError};
use crate::support::text::is_stdin;

/// An input that is known to be within the size limit.
pub(crate) struct Source {
    pub(crate) bytes: Box<dyn Read>,
    pub(crate) size: u64,
}

impl Source {
    /// Opens a file, or standard input for `-`.
    pub(crate) fn open(path: &Path) -> Result<Self, ReadError> {
        if is_stdin(path) {
            return Self::from_stream(io::stdin().lock());
        }
        let metadata = path.metadata()?;
        if metadata.is_dir() {
            return Err(Problem::Folder.nowhere());
        }
        if !metadata.is_file() {
            return Self::from_stream(File::open(path)?);
        }
        if metadata.len() > MAX_BYTES as u64 {
            return Err(Problem::TooManyBytes.nowhere());
        }
        Ok(Self {
            bytes: Box::new(File::open(path)?),
            size: metadata.len(),
        })
    }

    /// A pipe or a device has no size to ask for. Taking all of it before any is parsed refuses
    /// an endless one in a moment, not after millions of verdicts.
    fn from_stream(mut input: impl Read) -> Result<Self, ReadError> {
        let mut chunks = VecDeque::new();
        let mut size = 0;
        loop {
            let mut chunk = Vec::with_capacity(MEBIBYTE);
            let length = (&mut input).take(MEBIBYTE as u64).read_to_end(&mut chunk)?;
            chunks.push_back(Cursor::new(chunk));
            size += length;
            if size > MAX_BYTES {
                return Err(Problem::TooManyBytes.nowhere());
            }
            if length < MEBIBYTE {
                return Ok(Self {
                    bytes: Box::new(StoredStream { chunks }),
                    size: size as u64,
                });
            }
        }
    }
}

/// Bytes in memory. Each chunk is freed once it is read, which makes room for its numbers.
struct StoredStream {
    chunks: VecDeque<Cursor<Vec<u8>>>,
}

impl Read for StoredStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(chunk) = self.chunks.front_mut() {
            let length = chunk.read(buffer)?;
            // Getting no bytes shows that the chunk is used up, unless none were asked for.
            let is_used_up = length == 0 && !buffer.is_empty();
            if !is_used_up {
                return Ok(length);
            }
            self.chunks.pop_front();
        }
        Ok(0)
    }
}
