//! Parses server-sent events for both HTTP transports, in linear time and bounded memory.

use std::time::Duration;

use bytes::{Buf, Bytes};
use reqwest::Response;

use crate::client::net;
use crate::client::wire::frames;
use crate::rpc::{MAX_MESSAGE_BYTES, Message, buffer};

#[derive(Debug, Default, PartialEq)]
pub(super) struct Event {
    pub(super) kind: String,
    pub(super) data: Vec<u8>,
}

pub(super) enum StreamError {
    Ended(String),
    TooLarge,
    /// An `endpoint` event, where a message was expected. The stream can be read on.
    Endpoint,
}

pub(super) struct Events {
    response: Response,
    unread: Bytes,
    parser: Parser,
    /// The id of the last event that came whole.
    pub(super) last_id: Option<String>,
    pub(super) retry: Option<Duration>,
}

impl Events {
    pub(super) fn new(response: Response) -> Self {
        let (unread, parser) = Default::default();
        Self { response, unread, parser, last_id: None, retry: None }
    }

    /// Continues with the response that resumes this stream.
    pub(super) fn resume_with(&mut self, response: Response) {
        *self = Self { last_id: self.last_id.take(), retry: self.retry, ..Self::new(response) };
    }

    pub(super) async fn next_message(&mut self) -> Result<Message, StreamError> {
        loop {
            let Event { kind, data } = self.next().await?;
            if kind == "endpoint" {
                return Err(StreamError::Endpoint);
            }
            if matches!(kind.as_str(), "" | "message")
                && let Some(message) = frames::decode_offloaded(data).await
            {
                return Ok(message);
            }
        }
    }

    pub(super) async fn next(&mut self) -> Result<Event, StreamError> {
        loop {
            tokio::task::consume_budget().await;
            let event = self.parser.read(&mut self.unread);
            self.retry = self.parser.retry.or(self.retry);
            if self.parser.line.len() + self.parser.event.data.len() > MAX_MESSAGE_BYTES
                || event.as_ref().is_some_and(|event| event.data.len() > MAX_MESSAGE_BYTES)
            {
                return Err(StreamError::TooLarge);
            }
            if let Some(event) = event {
                if let Some(id) = self.parser.id.take() {
                    self.last_id = Some(id).filter(|id| !id.is_empty());
                }
                return Ok(event);
            }
            let chunk = self.response.chunk().await;
            let chunk = chunk.map_err(|error| StreamError::Ended(net::cause(&error)))?;
            self.unread = chunk.ok_or_else(|| StreamError::Ended("the stream ended".to_owned()))?;
        }
    }
}

/// The kind and data of each whole event in a stream that comes in these chunks.
pub(crate) fn events_in<'a>(chunks: impl Iterator<Item = &'a [u8]>) -> Vec<(String, Vec<u8>)> {
    let (mut events, mut parser) = (Vec::new(), Parser::default());
    for mut chunk in chunks.map(Bytes::copy_from_slice) {
        events.extend(std::iter::from_fn(|| parser.read(&mut chunk)).map(|it| (it.kind, it.data)));
    }
    events
}

#[derive(Default)]
struct Parser {
    line: Vec<u8>,
    /// The last line ended in a carriage return, so a line feed that follows belongs to it.
    after_return: bool,
    has_data: bool,
    event: Event,
    id: Option<String>,
    retry: Option<Duration>,
}

impl Parser {
    /// Takes from `input` up to the end of an event, or else all of it.
    fn read(&mut self, input: &mut Bytes) -> Option<Event> {
        while !input.is_empty() {
            if std::mem::take(&mut self.after_return) && input[0] == b'\n' {
                input.advance(1);
            }
            let end = memchr::memchr2(b'\n', b'\r', input);
            buffer::append(&mut self.line, &input.split_to(end.unwrap_or(input.len())));
            end?;
            self.after_return = input.get_u8() == b'\r';
            if self.line.is_empty() {
                self.has_data = false;
                return Some(std::mem::take(&mut self.event));
            }
            self.end_line();
        }
        None
    }

    fn end_line(&mut self) {
        let mut line = std::mem::take(&mut self.line);
        let start = if line.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        let colon = memchr::memchr(b':', &line).unwrap_or(line.len());
        let value = line.len().min(colon + if line.get(colon + 1) == Some(&b' ') { 2 } else { 1 });
        let text = || String::from_utf8_lossy(&line[value..]).into_owned();
        match &line[start..colon] {
            b"data" if std::mem::replace(&mut self.has_data, true) => {
                self.event.data.push(b'\n');
                buffer::append(&mut self.event.data, &line[value..]);
            }
            b"data" => {
                line.drain(..value);
                self.event.data = line;
            }
            b"event" => self.event.kind = text(),
            b"id" => self.id = Some(text()),
            b"retry" => {
                let millis = text().parse::<u32>().ok().map(u64::from);
                self.retry = millis.map(Duration::from_millis).or(self.retry);
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn every_line_ending_and_field_is_read() {
        let input = "\u{feff}event: endpoint\r\ndata:a\r\n\r\n: comment\rid: 7\rretry: 250\rdata: b\ndata\ndata:  c\n\ndata: cut";
        let event = |kind: &str, data: &str| (kind.to_owned(), data.into());
        assert_eq!(
            events_in(input.as_bytes().chunks(1)),
            [event("endpoint", "a"), event("", "b\n\n c")]
        );
        let (mut parser, mut rest) = (Parser::default(), Bytes::from(input));
        while parser.read(&mut rest).is_some() {}
        assert_eq!(
            (parser.id.as_deref(), parser.retry),
            (Some("7"), Some(Duration::from_millis(250)))
        );
    }

    proptest! {
        #[test]
        fn chunks_make_no_difference(input in "(data|id|event|retry|:| |\r|\n|\u{feff}|é|1)*", size in 1..9usize) {
            prop_assert_eq!(events_in(input.as_bytes().chunks(size)), events_in(input.as_bytes().chunks(usize::MAX)));
        }
    }
}
