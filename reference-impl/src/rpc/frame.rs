//! A message that is being written. A large payload is not copied into it, but shared with the
//! message that it came in.

use std::io::Write;

use bytes::Bytes;
use serde::Serialize;

use super::{Message, RpcError};
use crate::json::{self, RawJson};

/// Copying less than this is cheaper than writing it by itself.
const MIN_SHARED_BYTES: usize = 16 << 10;

/// JSON text on one line, in parts.
#[derive(Clone, Default)]
pub(crate) struct Frame {
    parts: Vec<Bytes>,
    tail: Vec<u8>,
}

/// An object that is being added to a frame.
pub(crate) struct Object<'a> {
    frame: &'a mut Frame,
    is_empty: bool,
}

impl Frame {
    /// A frame that begins with `text`, and has room for a usual message.
    pub(crate) fn new(text: &str) -> Self {
        let mut frame = Self::with_capacity(256);
        frame.text(text);
        frame
    }

    pub(crate) fn with_capacity(bytes: usize) -> Self {
        Self { parts: Vec::new(), tail: Vec::with_capacity(bytes) }
    }

    /// A request up to its params, which the caller adds and follows with a `}`.
    pub(crate) fn begin_request(id: u64, method: &str) -> Self {
        let mut frame = Self::new(r#"{"jsonrpc":"2.0","id":"#);
        frame.number(id).text(r#","method":"#).string(method).text(r#","params":"#);
        frame
    }

    pub(crate) fn request(id: u64, method: &str, params: &RawJson) -> Self {
        let mut frame = Self::begin_request(id, method);
        frame.json(params).text("}");
        frame
    }

    pub(crate) fn notification(method: &str, params: &RawJson) -> Self {
        let mut frame = Self::new(r#"{"jsonrpc":"2.0","method":"#);
        frame.string(method);
        if params.as_str() != "{}" {
            frame.text(r#","params":"#).json(params);
        }
        frame.text("}");
        frame
    }

    /// `id` is JSON text.
    pub(crate) fn response(id: &str, reply: Result<Self, &RpcError>) -> Self {
        let mut frame = Self::new(r#"{"jsonrpc":"2.0","id":"#);
        frame.text(id);
        match reply {
            Ok(result) => frame.text(r#","result":"#).append(result).text("}"),
            Err(error) => frame.text(r#","error":"#).error(error).text("}"),
        };
        frame
    }

    pub(crate) fn array(items: impl IntoIterator<Item = RawJson>) -> Self {
        let mut frame = Self::new("[");
        for (index, item) in items.into_iter().enumerate() {
            frame.text(if index > 0 { "," } else { "" }).json(&item);
        }
        frame.text("]");
        frame
    }

    pub(crate) fn text(&mut self, text: &str) -> &mut Self {
        self.tail.extend_from_slice(text.as_bytes());
        self
    }

    pub(crate) fn serialize(&mut self, value: &(impl Serialize + ?Sized)) -> &mut Self {
        // Writing to a vector cannot fail.
        let _ = serde_json::to_writer(&mut self.tail, value);
        self
    }

    /// Adds `text` as a JSON string.
    pub(crate) fn string(&mut self, text: &str) -> &mut Self {
        self.serialize(text)
    }

    pub(crate) fn number(&mut self, number: u64) -> &mut Self {
        self.serialize(&number)
    }

    pub(crate) fn json(&mut self, value: &RawJson) -> &mut Self {
        if value.as_str().len() < MIN_SHARED_BYTES {
            return self.text(value.as_str());
        }
        self.share([Bytes::from_owner(value.clone())])
    }

    pub(crate) fn owned(&mut self, text: String) -> &mut Self {
        if text.len() < MIN_SHARED_BYTES { self.text(&text) } else { self.share([text.into()]) }
    }

    pub(crate) fn object(&mut self) -> Object<'_> {
        Object { frame: self.text("{"), is_empty: true }
    }

    pub(crate) fn append(&mut self, other: Self) -> &mut Self {
        if other.len() >= MIN_SHARED_BYTES {
            return self.share(other.into_parts());
        }
        self.tail.extend_from_slice(&other.tail);
        self
    }

    pub(crate) fn len(&self) -> usize {
        self.slices().map(<[u8]>::len).sum()
    }

    pub(crate) fn slices(&self) -> impl Iterator<Item = &[u8]> {
        self.parts.iter().map(|part| &part[..]).chain([&self.tail[..]])
    }

    pub(crate) fn into_parts(self) -> impl Iterator<Item = Bytes> + use<> {
        self.parts.into_iter().chain([self.tail.into()]).filter(|part| !part.is_empty())
    }

    /// The whole text. It is copied only if it has several parts.
    pub(crate) fn into_bytes(self) -> Vec<u8> {
        if self.parts.is_empty() { self.tail } else { Vec::from_iter(self.slices()).concat() }
    }

    pub(crate) fn into_text(self) -> String {
        // Only text has been added.
        String::from_utf8(self.into_bytes()).unwrap_or_default()
    }

    fn error(&mut self, error: &RpcError) -> &mut Self {
        let _ = write!(self.tail, r#"{{"code":{},"message":"#, error.code.0);
        self.string(&error.message);
        if let Some(data) = &error.data {
            self.text(r#","data":"#).json(data);
        }
        self.text(&error.others).text("}")
    }

    fn share(&mut self, parts: impl IntoIterator<Item = Bytes>) -> &mut Self {
        self.parts.push(std::mem::take(&mut self.tail).into());
        self.parts.extend(parts);
        self
    }
}

impl<'a> Object<'a> {
    /// Begins a member, whose value the caller adds.
    pub(crate) fn key(&mut self, key: &str) -> &mut Frame {
        self.next().string(key).text(":")
    }

    /// The same for a key that has its quotes.
    pub(crate) fn raw_key(&mut self, key: &str) -> &mut Frame {
        self.next().text(key).text(":")
    }

    /// Adds members that each have a comma before them.
    pub(crate) fn members(&mut self, members: &str) -> &mut Self {
        if let Some(members) = members.strip_prefix(',') {
            self.next().text(members);
        }
        self
    }

    pub(crate) fn end(self) -> &'a mut Frame {
        self.frame.text("}")
    }

    fn next(&mut self) -> &mut Frame {
        self.frame.text(if std::mem::take(&mut self.is_empty) { "" } else { "," })
    }
}

impl Message {
    pub(crate) fn into_frame(self) -> Frame {
        match self {
            Self::Request { id, method, params } => {
                let mut frame = Frame::new(r#"{"jsonrpc":"2.0","id":"#);
                frame.json(&id).text(r#","method":"#).string(&method);
                frame.text(r#","params":"#).json(&params).text("}");
                frame
            }
            Self::Notification { method, params } => Frame::notification(&method, &params),
            Self::Response { id, reply } => Frame::response(
                id.as_ref().map_or("null", RawJson::as_str),
                reply.as_ref().map(Frame::from),
            ),
        }
    }
}

impl From<&RawJson> for Frame {
    fn from(value: &RawJson) -> Self {
        let mut frame = Self::default();
        frame.json(value);
        frame
    }
}

impl From<&serde_json::Value> for Frame {
    fn from(value: &serde_json::Value) -> Self {
        Self { parts: Vec::new(), tail: json::to_unmarked_text(value).into_bytes() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_payload_is_shared_and_keeps_its_place() {
        let payload = RawJson::new(json::quote(&"x".repeat(MIN_SHARED_BYTES)));
        let frame = Frame::response("7", Ok(Frame::from(&payload)));
        assert!(frame.slices().any(|part| part.as_ptr() == payload.as_str().as_ptr()));
        let expected = format!(r#"{{"jsonrpc":"2.0","id":7,"result":{payload:?}}}"#);
        assert_eq!(frame.into_text(), expected);
    }
}
