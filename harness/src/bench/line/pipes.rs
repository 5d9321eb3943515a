//! Lines on a process's stdin and stdout, with no task between them and the caller.

use std::io;

use bytes::{Buf, Bytes, BytesMut};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{ChildStdin, ChildStdout};

use crate::run::LONGEST_LINE;

pub(in crate::bench) struct Pipes {
    input: ChildStdin,
    output: ChildStdout,
    unwritten: BytesMut,
    unread: BytesMut,
    /// So much of `unread` is known to hold no newline.
    searched: usize,
}

impl Pipes {
    pub(super) fn new(input: ChildStdin, output: ChildStdout) -> Self {
        Self { input, output, unwritten: BytesMut::new(), unread: BytesMut::new(), searched: 0 }
    }

    pub(super) fn write(&mut self, frame: Vec<u8>) {
        self.unwritten.extend_from_slice(&frame);
    }

    /// It writes and reads at once, or a full pipe would stop both sides.
    pub(super) async fn receive(&mut self) -> io::Result<Bytes> {
        loop {
            // A flood must not keep the caller's deadline from being looked at.
            tokio::task::consume_budget().await;
            if let Some(end) = memchr::memchr(b'\n', &self.unread[self.searched..]) {
                return Ok(self
                    .unread
                    .split_to(std::mem::take(&mut self.searched) + end + 1)
                    .freeze());
            }
            self.searched = self.unread.len();
            if self.searched as u64 > LONGEST_LINE {
                return Err(io::Error::other(format!(
                    "it wrote a line of over {} MiB",
                    LONGEST_LINE >> 20
                )));
            }
            if self.unwritten.len() as u64 > LONGEST_LINE / 2 {
                return Err(io::Error::other(format!(
                    "it has left over {} MiB of its stdin unread",
                    LONGEST_LINE >> 21
                )));
            }
            self.unread.reserve(32 << 10);
            tokio::select! {
                biased;
                written = self.input.write(&self.unwritten), if !self.unwritten.is_empty() => {
                    self.unwritten.advance(written.map_err(|_| io::Error::other("it closed its stdin"))?);
                }
                read = self.output.read_buf(&mut self.unread) => if read? == 0 {
                    return Err(io::Error::other("it closed its stdout"));
                },
            }
        }
    }
}
