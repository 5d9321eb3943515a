//! Splits a server's stderr into lines for the log, and redacts secrets from them, even where a
//! long line has to be split.

use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader};

use crate::config::secrets::{MASK, Redactor};

/// A longer line is given out in pieces.
const MAX_PIECE_BYTES: usize = 64 << 10;
/// At least this much of the line on each side of a piece is searched for secrets that reach into it.
const MIN_CONTEXT_BYTES: usize = 16 << 10;

pub(super) struct Lines<R> {
    reader: BufReader<R>,
    /// The current line: `given` bytes that were already returned, kept as context, and then the
    /// rest.
    line: Vec<u8>,
    given: usize,
    in_private_key: bool,
}

impl<R: AsyncRead + Unpin> Lines<R> {
    pub(super) fn new(stderr: R) -> Self {
        let reader = BufReader::with_capacity(MAX_PIECE_BYTES, stderr);
        Self { reader, line: Vec::new(), given: 0, in_private_key: false }
    }

    /// Whether the next line can be had without waiting.
    pub(super) fn has_more(&self) -> bool {
        self.reader.buffer().contains(&b'\n')
    }

    /// `None` once stderr has closed.
    pub(super) async fn next(&mut self, redactor: &Redactor) -> Option<String> {
        let context = redactor.max_escaped_bytes().max(MIN_CONTEXT_BYTES);
        let full = self.given + MAX_PIECE_BYTES + context;
        let room = full.saturating_sub(self.line.len()).max(1) as u64;
        // An error ends the line as the end of the stream does.
        let _ = (&mut self.reader).take(room).read_until(b'\n', &mut self.line).await;
        if self.line.is_empty() {
            return None;
        }
        if self.line.len() < full || self.line.ends_with(b"\n") {
            let piece = self.redacted(self.line.trim_ascii_end().len().max(self.given), redactor);
            self.line.clear();
            self.given = 0;
            return Some(piece);
        }
        // No character is split, if the line is UTF-8.
        let end = self.given + MAX_PIECE_BYTES;
        let end = (end - 3..=end).rfind(|at| self.line[*at] & 0xc0 != 0x80).unwrap_or(end);
        let piece = self.redacted(end, redactor);
        self.given = end.min(context);
        self.line.drain(..end - self.given);
        Some(piece)
    }

    /// The bytes of `line` from `given` to `end`, with secrets masked.
    fn redacted(&mut self, end: usize, redactor: &Redactor) -> String {
        let [before, piece, after] = [0..self.given, self.given..end, end..self.line.len()]
            .map(|part| String::from_utf8_lossy(&self.line[part]));
        if piece.is_empty() {
            return String::new();
        }
        // A private key spans lines, and only its first and last say what it is.
        let is_key = self.in_private_key && !piece.trim().contains(' ');
        self.in_private_key =
            is_key || piece.ends_with("PRIVATE KEY-----") && piece.contains("BEGIN");
        if is_key {
            return MASK.to_owned();
        }
        let text = [&before, &piece, after.trim_ascii_end()].concat();
        redactor.redact_part(&text, before.len()..before.len() + piece.len()).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_secret_is_hidden_wherever_a_long_line_is_split() {
        let redactor = Redactor::new(&[("API_KEY".to_owned(), "ZZZZéZZZZ".to_owned())]);
        for secret in ["ZZZZéZZZZ", "ZZZZ%C3%A9ZZZZ", "password=ZZZZ"] {
            for start in [16 << 10, MAX_PIECE_BYTES, 2 * MAX_PIECE_BYTES] {
                for overhang in [5, 9] {
                    let (before, after) = (".".repeat(start - overhang), ".".repeat(20 << 10));
                    let line = format!("{before}{secret} {after}\nnext");
                    let (mut lines, mut read) = (Lines::new(line.as_bytes()), String::new());
                    while let Some(piece) = lines.next(&redactor).await {
                        read += &piece;
                    }
                    assert!(!read.contains('Z') && read.ends_with("next"), "{secret} at {start}");
                    assert_eq!(read.matches('.').count(), before.len() + after.len());
                }
            }
        }
    }
}
