//! Records what a subject logs, on stderr or in a file, in whole lines.
//!
//! A line is never cut, since a secret or a warning may be anywhere in it.

use std::collections::VecDeque;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncRead, BufReader};
use tokio::sync::watch;
use tokio::time::timeout;
use touchstone_support::text::clip_bytes;

use crate::history::{Event, Journal};

const MAX_LINES: usize = 5000;
const MAX_BYTES: usize = 32 << 20;
const TAIL_LINES: usize = 20;
const TAIL_CHARS: usize = 300;
/// After this much silence, a line that has no newline yet is recorded as far as it goes.
const FLUSH_AFTER: Duration = Duration::from_millis(50);

/// The start of each of the last lines.
pub(super) type Tail = watch::Sender<VecDeque<Vec<u8>>>;

pub(super) fn lines_of(tail: &Tail) -> Vec<String> {
    tail.borrow().iter().map(|line| clip_bytes(line, TAIL_CHARS)).collect()
}

/// One log of the subject's. It takes any amount, in bounded memory.
pub(super) struct Log {
    journal: Journal,
    tail: Tail,
    line: Vec<u8>,
    /// So much of `line` is in the history already.
    recorded: usize,
    lines: usize,
    bytes: usize,
    has_overflowed: bool,
}

impl Log {
    pub(super) fn new(journal: Journal, tail: Tail) -> Self {
        Self {
            journal,
            tail,
            line: Vec::new(),
            recorded: 0,
            lines: 0,
            bytes: 0,
            has_overflowed: false,
        }
    }

    /// Reads `pipe` to its end.
    pub(super) async fn drain(mut self, pipe: impl AsyncRead + Unpin) {
        let mut pipe = BufReader::with_capacity(64 << 10, pipe);
        loop {
            let has_unrecorded = self.line.len() > self.recorded;
            let read = match has_unrecorded {
                true => timeout(FLUSH_AFTER, pipe.fill_buf()).await.ok(),
                false => Some(pipe.fill_buf().await),
            };
            match read {
                None => self.flush(),
                Some(Ok([]) | Err(_)) => return self.flush(),
                Some(Ok(bytes)) => {
                    let length = memchr::memchr(b'\n', bytes).map_or(bytes.len(), |end| end + 1);
                    self.write(&bytes[..length]);
                    pipe.consume(length);
                }
            }
            // One buffer of a flood holds thousands of lines, and other runs share this thread.
            tokio::task::consume_budget().await;
        }
    }

    pub(super) fn write(&mut self, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|byte| *byte == b'\n') {
            self.line.extend_from_slice(piece);
            if piece.ends_with(b"\n") || self.line.len() > MAX_BYTES {
                self.flush();
                self.line.clear();
                self.recorded = 0;
            }
        }
    }

    /// Records the current line. If more of it comes, all of it is recorded again.
    pub(super) fn flush(&mut self) {
        let is_first = self.recorded == 0;
        let unrecorded = &self.line[std::mem::replace(&mut self.recorded, self.line.len())..];
        if unrecorded.is_empty() || !is_first && unrecorded.trim_ascii().is_empty() {
            return;
        }
        let start = self.line[..self.line.len().min(4 * (TAIL_CHARS + 1))].to_vec();
        self.tail.send_modify(|tail| {
            tail.truncate(tail.len().saturating_sub(usize::from(!is_first)));
            tail.push_back(start);
            tail.drain(..tail.len().saturating_sub(TAIL_LINES));
        });
        if self.has_overflowed {
            return;
        }
        let line = String::from_utf8_lossy(&self.line).trim_end().to_owned();
        (self.lines, self.bytes) = (self.lines + 1, self.bytes + self.line.len());
        self.has_overflowed = self.lines > MAX_LINES || self.bytes > MAX_BYTES;
        self.journal.record(match self.has_overflowed {
            true => Event::StderrOverflowed,
            false => Event::Stderr { line },
        });
    }

    pub(super) fn has_overflowed(&self) -> bool {
        self.has_overflowed
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncWriteExt, duplex};
    use tokio::time::sleep;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_line_is_seen_whole_however_long_it_is_and_however_it_arrives() {
        let (journal, (mut subject, pipe)) = (Journal::new(), duplex(1000));
        tokio::spawn(Log::new(journal.clone(), Tail::default()).drain(pipe));
        let long = "x".repeat(100_000);
        for piece in [&format!("{long}sec"), "ret\nno newline"] {
            subject.write_all(piece.as_bytes()).await.unwrap();
            sleep(2 * FLUSH_AFTER).await;
        }
        let lines = Vec::from_iter(journal.close().into_iter().map(|entry| match entry.event {
            Event::Stderr { line } => line.replace(&long, "LONG"),
            other => other.to_string(),
        }));
        assert_eq!(lines, ["LONGsec", "LONGsecret", "no newline"]);
    }
}
