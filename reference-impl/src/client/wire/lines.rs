//! Splits a stream into lines, in linear time and bounded memory. Of a line over the limit it keeps
//! only the two ends, where the id of the message is.

use std::io;

use bytes::BytesMut;
use tokio::io::{AsyncRead, AsyncReadExt};

use crate::json::LARGE_MESSAGE_BYTES;

/// A message's id is within this many bytes of its start or its end.
pub(crate) const ID_WINDOW_BYTES: usize = 256;
const MIN_READ_BYTES: usize = 8 << 10;

pub(crate) struct LineReader<R> {
    input: R,
    limit: usize,
    /// Once this much of one line has been discarded, the input counts as broken.
    max_discarded: usize,
    /// Kept here and not in a future, since a read may be cancelled at any await.
    unread: BytesMut,
    /// How many bytes of `unread` are known to hold no newline.
    searched: usize,
    /// How many bytes have been discarded from the middle of the current line.
    discarded: usize,
}

pub(crate) struct Line {
    pub(crate) bytes: BytesMut,
    /// If so, only the first and the last [`ID_WINDOW_BYTES`] bytes can be relied on.
    pub(crate) is_too_long: bool,
}

impl<R: AsyncRead + Unpin> LineReader<R> {
    pub(crate) fn new(input: R, limit: usize, max_discarded: usize) -> Self {
        Self { input, limit, max_discarded, unread: BytesMut::new(), searched: 0, discarded: 0 }
    }

    /// An error means that the input has ended, or that a line never does.
    pub(crate) async fn next(&mut self) -> io::Result<Line> {
        loop {
            tokio::task::consume_budget().await;
            if let Some(end) = memchr::memchr(b'\n', &self.unread[self.searched..]) {
                return Ok(self.take(self.searched + end + 1));
            }
            let kept = self.unread.len();
            if self.discarded + kept > self.limit && kept > 2 * ID_WINDOW_BYTES {
                self.unread =
                    [&self.unread[..ID_WINDOW_BYTES], &self.unread[kept - ID_WINDOW_BYTES..]]
                        .concat()[..]
                        .into();
                self.discarded += kept - 2 * ID_WINDOW_BYTES;
            }
            self.searched = self.unread.len();
            self.unread.reserve(MIN_READ_BYTES);
            if self.discarded > self.max_discarded
                || self.input.read_buf(&mut self.unread).await? == 0
            {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
    }

    /// What followed the last newline, once the input is over.
    pub(crate) fn take_rest(&mut self) -> Option<Line> {
        (!self.unread.is_empty()).then(|| self.take(self.unread.len()))
    }

    fn take(&mut self, length: usize) -> Line {
        let bytes = self.unread.split_to(length);
        if length >= LARGE_MESSAGE_BYTES {
            // Copied, or the remainder would keep the large line's allocation alive.
            self.unread = BytesMut::from(&self.unread[..]);
        }
        self.searched = 0;
        Line { bytes, is_too_long: std::mem::take(&mut self.discarded) + length > self.limit }
    }
}
