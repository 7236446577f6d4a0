//! Opening a file or standard input for the reader, and refusing early what is too large.

use std::io::{self, Read};
use std::{collections::VecDeque, fs::File, path::Path};

use super::limits::MAX_BYTES;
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
            return Self::spool(io::stdin().lock());
        }
        let metadata = path.metadata()?;
        match metadata.len() {
            _ if metadata.is_dir() => Err(Problem::Folder.nowhere()),
            _ if !metadata.is_file() => Self::spool(File::open(path)?),
            size if size > MAX_BYTES => Err(Problem::TooManyBytes.nowhere()),
            size => Ok(Self {
                bytes: Box::new(File::open(path)?),
                size,
            }),
        }
    }

    /// A pipe or a device has no size to ask for. Taking all of it before any is parsed refuses
    /// an endless one in a moment, not after millions of verdicts.
    fn spool(mut input: impl Read) -> Result<Self, ReadError> {
        const CHUNK: u64 = 1 << 20;
        let (mut chunks, mut size) = (VecDeque::new(), 0);
        loop {
            let mut chunk = Vec::with_capacity(CHUNK as usize);
            let length = input.by_ref().take(CHUNK).read_to_end(&mut chunk)? as u64;
            chunks.push_back(chunk.into());
            size += length;
            if size > MAX_BYTES {
                return Err(Problem::TooManyBytes.nowhere());
            } else if length < CHUNK {
                return Ok(Self {
                    bytes: Box::new(Spool(chunks)),
                    size,
                });
            }
        }
    }
}

/// Bytes in memory, which are freed as they are read.
struct Spool(VecDeque<VecDeque<u8>>);

impl Read for Spool {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.retain(|chunk| !chunk.is_empty());
        self.0.front_mut().map_or(Ok(0), |chunk| chunk.read(buffer))
    }
}
