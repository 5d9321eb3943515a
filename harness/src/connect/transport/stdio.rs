//! The stdio transport: one message a line, on a process's stdin and stdout.

use bytes::{Buf, Bytes, BytesMut};
use futures::FutureExt;
use futures::future::{BoxFuture, OptionFuture};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{ChildStdin, ChildStdout};

use super::{MAX_MESSAGE_BYTES, Transport, TransportError};

/// No scenario queues this much, but a benchmark at a fixed rate can.
const MAX_BACKLOG_BYTES: usize = MAX_MESSAGE_BYTES / 2;

pub(crate) struct Stdio {
    /// Each of these is `None` once it is closed. The other goes on working.
    stdin: Option<ChildStdin>,
    stdout: Option<ChildStdout>,
    is_closing: bool,
    unwritten: BytesMut,
    unread: BytesMut,
    /// So much of `unread` is known to hold no newline.
    searched: usize,
    /// Whether the backlog is over its limit, and that has been reported.
    is_backed_up: bool,
}

impl Stdio {
    pub(crate) fn new(stdin: ChildStdin, stdout: ChildStdout) -> Self {
        Self {
            stdin: Some(stdin),
            stdout: Some(stdout),
            is_closing: false,
            unwritten: BytesMut::new(),
            unread: BytesMut::new(),
            searched: 0,
            is_backed_up: false,
        }
    }

    /// Writes and reads at once, or a full pipe would stop both sides.
    async fn next_line(&mut self) -> Result<Bytes, TransportError> {
        loop {
            // A flood must not keep the caller from looking at its deadline.
            tokio::task::consume_budget().await;
            if let Some(line) = self.take_line()? {
                return Ok(line);
            }
            let was_backed_up = self.is_backed_up;
            self.is_backed_up = self.unwritten.len() > MAX_BACKLOG_BYTES;
            if self.is_backed_up && !was_backed_up {
                return Err(TransportError::Backlog(MAX_BACKLOG_BYTES));
            }
            self.stdin.take_if(|_| self.is_closing && self.unwritten.is_empty());
            self.unread.reserve(64 << 10);
            let stdin = self.stdin.as_mut().filter(|_| !self.unwritten.is_empty());
            let write = OptionFuture::from(stdin.map(|stdin| stdin.write(&self.unwritten)));
            let read = self.stdout.as_mut().map(|stdout| stdout.read_buf(&mut self.unread));
            tokio::select! {
                biased;
                Some(written) = write => match written {
                    Ok(length) => self.unwritten.advance(length),
                    Err(_) => {
                        self.abort();
                        return Err(TransportError::InputClosed);
                    }
                },
                Some(read) = OptionFuture::from(read) => match read {
                    Ok(1..) => {}
                    // The last line needs no newline.
                    _ if !self.unread.is_empty() => {
                        self.searched = 0;
                        return Ok(self.unread.split().freeze());
                    }
                    _ => {
                        self.stdout = None;
                        return Err(TransportError::OutputClosed);
                    }
                },
                else => std::future::pending().await,
            }
        }
    }

    fn take_line(&mut self) -> Result<Option<Bytes>, TransportError> {
        let newline = memchr::memchr(b'\n', &self.unread[self.searched..]);
        self.searched = newline.map_or(self.unread.len(), |at| self.searched + at + 1);
        if self.searched >= MAX_MESSAGE_BYTES {
            return Err(TransportError::MessageTooLong);
        }
        Ok(newline.map(|_| self.unread.split_to(std::mem::take(&mut self.searched)).freeze()))
    }
}

impl Transport for Stdio {
    fn send(&mut self, bytes: Vec<u8>) {
        if self.stdin.is_some() && !self.is_closing {
            self.unwritten.extend_from_slice(&bytes);
        }
    }

    fn close(&mut self) {
        self.is_closing = true;
    }

    fn abort(&mut self) {
        self.stdin = None;
        self.unwritten.clear();
    }

    fn receive(&mut self) -> BoxFuture<'_, Result<Bytes, TransportError>> {
        self.next_line().boxed()
    }
}
