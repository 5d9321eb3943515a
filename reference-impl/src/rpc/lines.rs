//! Splits a stream into lines, in linear time and bounded memory. Of a line over the limit it keeps
//! only the two ends, where the id of the message is.

use std::io;

use tokio::io::{AsyncRead, AsyncReadExt};

use super::buffer::reserve;

/// A message's id is within this many bytes of its start or its end.
pub(crate) const ID_WINDOW_BYTES: usize = 256;
const MIN_READ_BYTES: usize = 8 << 10;
/// A line of this length takes the buffer with it, and is not copied out of it.
const MIN_MOVED_BYTES: usize = 64 << 10;

/// A reader pauses after this many lines that came together. The peer can then work on what they
/// have caused while the next are read.
const MAX_BURST_LINES: usize = 32;

pub(crate) struct LineReader<R> {
    input: R,
    limit: usize,
    /// Once this much of one line has been discarded, the input counts as broken.
    max_discarded: usize,
    /// Kept here and not in a future, since a read may be cancelled at any await.
    buffer: Vec<u8>,
    /// Where the current line begins in `buffer`.
    start: usize,
    /// Up to here, `buffer` is known to hold no newline after `start`.
    searched: usize,
    /// How many bytes have been discarded from the middle of the current line.
    discarded: usize,
    /// How many lines have been taken since the last read or pause.
    taken: usize,
}

pub(crate) struct Line {
    /// Without the newline.
    pub(crate) bytes: Vec<u8>,
    /// If so, only the first and the last [`ID_WINDOW_BYTES`] bytes can be relied on.
    pub(crate) is_too_long: bool,
}

impl<R: AsyncRead + Unpin> LineReader<R> {
    pub(crate) fn new(input: R, limit: usize, max_discarded: usize) -> Self {
        let buffer = Vec::new();
        Self { input, limit, max_discarded, buffer, start: 0, searched: 0, discarded: 0, taken: 0 }
    }

    /// An error means that the input has ended, or that a line never does.
    pub(crate) async fn next(&mut self) -> io::Result<Line> {
        loop {
            tokio::task::consume_budget().await;
            if self.taken >= MAX_BURST_LINES {
                self.taken = 0;
                tokio::task::yield_now().await;
            }
            if let Some(end) = memchr::memchr(b'\n', &self.buffer[self.searched..]) {
                return Ok(self.take(self.searched + end));
            }
            self.buffer.drain(..std::mem::take(&mut self.start));
            let kept = self.buffer.len();
            if self.discarded + kept > self.limit && kept > 2 * ID_WINDOW_BYTES {
                self.buffer.drain(ID_WINDOW_BYTES..kept - ID_WINDOW_BYTES);
                self.buffer.shrink_to(MIN_MOVED_BYTES);
                self.discarded += kept - 2 * ID_WINDOW_BYTES;
            }
            (self.searched, self.taken) = (self.buffer.len(), 0);
            reserve(&mut self.buffer, MIN_READ_BYTES);
            if self.discarded > self.max_discarded
                || self.input.read_buf(&mut self.buffer).await? == 0
            {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
    }

    /// What followed the last newline, once the input is over.
    pub(crate) fn take_rest(&mut self) -> Option<Line> {
        (self.start < self.buffer.len()).then(|| self.take(self.buffer.len()))
    }

    fn take(&mut self, end: usize) -> Line {
        let next = self.buffer.len().min(end + 1);
        let bytes = if self.start == 0 && end >= MIN_MOVED_BYTES {
            let rest = self.buffer[next..].to_vec();
            self.buffer.truncate(end);
            std::mem::replace(&mut self.buffer, rest)
        } else {
            self.buffer[std::mem::replace(&mut self.start, next)..end].to_vec()
        };
        (self.searched, self.taken) = (self.start, self.taken + 1);
        let is_too_long = std::mem::take(&mut self.discarded) + bytes.len() >= self.limit;
        Line { bytes, is_too_long }
    }
}
