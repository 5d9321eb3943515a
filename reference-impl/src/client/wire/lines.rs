//! Reads lines in linear time and bounded memory.

use std::io;

use bytes::BytesMut;
use tokio::io::{AsyncRead, AsyncReadExt};

use crate::json::LARGE_MESSAGE_BYTES;

/// A message's id is within this many bytes of its start or its end.
pub(crate) const ID_WINDOW_BYTES: usize = 256;
const SMALLEST_READ: usize = 8 << 10;

pub(crate) struct LineReader<R> {
    input: R,
    limit: usize,
    /// A line of this length is taken for one that never ends.
    endless: usize,
    /// Kept here and not in a future, since a read may be cancelled at any await.
    unread: BytesMut,
    /// So much of `unread` is known to hold no newline.
    searched: usize,
    /// Past the limit only a line's two edges are kept. This is what has been cut from between them.
    cut: usize,
}

pub(crate) struct Line {
    pub(crate) bytes: BytesMut,
    /// If so, only the first and the last [`ID_WINDOW_BYTES`] bytes can be relied on.
    pub(crate) is_too_long: bool,
}

impl<R: AsyncRead + Unpin> LineReader<R> {
    pub(crate) fn new(input: R, limit: usize, endless: usize) -> Self {
        Self { input, limit, endless, unread: BytesMut::new(), searched: 0, cut: 0 }
    }

    /// An error means that the input is over, or is not lines at all.
    pub(crate) async fn next(&mut self) -> io::Result<Line> {
        loop {
            tokio::task::consume_budget().await;
            if let Some(end) = memchr::memchr(b'\n', &self.unread[self.searched..]) {
                return Ok(self.take(self.searched + end + 1));
            }
            let kept = self.unread.len();
            if self.cut + kept > self.limit && kept > 2 * ID_WINDOW_BYTES {
                self.unread =
                    [&self.unread[..ID_WINDOW_BYTES], &self.unread[kept - ID_WINDOW_BYTES..]]
                        .concat()[..]
                        .into();
                self.cut += kept - 2 * ID_WINDOW_BYTES;
            }
            self.searched = self.unread.len();
            self.unread.reserve(SMALLEST_READ);
            if self.cut > self.endless || self.input.read_buf(&mut self.unread).await? == 0 {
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
            // The rest would keep the large line's memory.
            self.unread = BytesMut::from(&self.unread[..]);
        }
        self.searched = 0;
        Line { bytes, is_too_long: std::mem::take(&mut self.cut) + length > self.limit }
    }
}
