//! Reads a response's body: event by event if it is a stream, and else whole. Libraries for
//! server-sent events do not keep the bytes of an event, which a proxy must pass on as they came.

use std::time::Duration;

use bytes::{Bytes, BytesMut};
use hyper::header::CONTENT_TYPE;

use super::EVENT_STREAM;
use super::endpoint::HttpError;
use crate::connect::MAX_MESSAGE_BYTES;

/// One event, or all of a body that is no stream.
#[derive(Debug, Default)]
pub(crate) struct Piece {
    pub(crate) raw: Bytes,
    /// What a client would read as a message. It is never blank.
    pub(crate) message: Option<Bytes>,
    pub(crate) event_id: Option<String>,
    pub(crate) retry: Option<Duration>,
}

pub(crate) struct Body {
    response: reqwest::Response,
    /// Without its parameters, in lower case.
    pub(crate) content_type: String,
    events: Events,
}

impl Body {
    pub(crate) fn new(response: reqwest::Response) -> Self {
        let header = response.headers().get(CONTENT_TYPE).and_then(|it| it.to_str().ok());
        let content_type = header.and_then(|it| it.split(';').next()).unwrap_or_default();
        Self {
            content_type: content_type.trim().to_lowercase(),
            response,
            events: Events::default(),
        }
    }

    pub(crate) fn is_stream(&self) -> bool {
        self.content_type == EVENT_STREAM
    }

    /// `None` at its end. It can be cancelled at any await.
    pub(crate) async fn next(&mut self) -> Result<Option<Piece>, HttpError> {
        loop {
            tokio::task::consume_budget().await;
            if let Some(event) = self.is_stream().then(|| self.events.next()).flatten() {
                return Ok(Some(event));
            } else if self.events.unread.len() > MAX_MESSAGE_BYTES {
                return Err(HttpError::TooLarge);
            }
            let Some(chunk) = self.response.chunk().await? else { break };
            self.events.unread.extend_from_slice(&chunk);
        }
        // An event that breaks off is no message.
        let raw = std::mem::take(&mut self.events).unread.freeze();
        let message =
            Some(raw.clone()).filter(|it| !self.is_stream() && !it.trim_ascii().is_empty());
        Ok((!raw.is_empty()).then(|| Piece { raw, message, ..Piece::default() }))
    }
}

/// Splits a stream into events, as the HTML standard says.
#[derive(Default)]
struct Events {
    unread: BytesMut,
    /// So much of `unread` is known to hold no end of an event.
    searched: usize,
    is_in_line: bool,
    /// The last byte was a CR, so an LF belongs to the same line ending.
    is_after_cr: bool,
}

impl Events {
    fn next(&mut self) -> Option<Piece> {
        while let Some(skipped) = memchr::memchr2(b'\r', b'\n', &self.unread[self.searched..]) {
            let is_cr = self.unread[self.searched + skipped] == b'\r';
            let was_after_cr = std::mem::replace(&mut self.is_after_cr, is_cr);
            self.searched += skipped + 1;
            if !is_cr && was_after_cr && skipped == 0 {
                continue;
            }
            if !std::mem::take(&mut self.is_in_line) && skipped == 0 {
                if is_cr && self.unread.get(self.searched) == Some(&b'\n') {
                    (self.searched, self.is_after_cr) = (self.searched + 1, false);
                }
                return Some(event(
                    self.unread.split_to(std::mem::take(&mut self.searched)).freeze(),
                ));
            }
        }
        if self.searched < self.unread.len() {
            (self.searched, self.is_in_line, self.is_after_cr) = (self.unread.len(), true, false);
        }
        None
    }
}

fn event(raw: Bytes) -> Piece {
    let (mut piece, mut data, mut is_message) = (Piece::default(), Vec::new(), true);
    let (text, mut start) = (raw.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&raw), 0);
    for end in memchr::memchr2_iter(b'\r', b'\n', text) {
        let mut parts =
            text[std::mem::replace(&mut start, end + 1)..end].splitn(2, |it| *it == b':');
        let (field, value) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        let value = value.strip_prefix(b" ").unwrap_or(value);
        match field {
            b"data" => data.push(value),
            b"event" => is_message = matches!(value, b"" | b"message"),
            b"id" if !value.is_empty() => {
                piece.event_id = Some(String::from_utf8_lossy(value).into())
            }
            b"retry" => {
                piece.retry = String::from_utf8_lossy(value).parse().ok().map(Duration::from_millis)
            }
            _ => {}
        }
    }
    let data = match data[..] {
        [line] => raw.slice_ref(line),
        _ => data.join(&b'\n').into(),
    };
    Piece { message: (is_message && !data.trim_ascii().is_empty()).then_some(data), raw, ..piece }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_reads_the_same_in_chunks_of_any_size_and_no_byte_is_lost() {
        let stream = "\u{feff}id: 1\r\ndata:\r\n\r\n: hi\n\ndata: {\rdata:}\r\revent: other\ndata: x\n\ndata: 2\r\nid: b\r\n\r\n";
        for size in 1..=stream.len() {
            let (mut events, mut pieces) = (Events::default(), Vec::new());
            for chunk in stream.as_bytes().chunks(size) {
                events.unread.extend_from_slice(chunk);
                pieces.extend(std::iter::from_fn(|| events.next()));
            }
            let messages = Vec::from_iter(pieces.iter().filter_map(|it| it.message.clone()));
            let ids = Vec::from_iter(pieces.iter().filter_map(|it| it.event_id.as_deref()));
            assert_eq!(
                (messages, ids),
                (vec!["{\n}".into(), "2".into()], vec!["1", "b"]),
                "{size}"
            );
            let raw = pieces.iter().flat_map(|it| it.raw.to_vec()).chain(events.unread);
            assert_eq!(Vec::from_iter(raw), stream.as_bytes());
        }
    }
}
