//! Where the messages for a client go.

use std::sync::Arc;

use rmcp::model::ErrorCode;

use super::events::EventStream;
use crate::rpc::{Frame, Outbox, RpcError};

#[derive(Clone)]
pub(super) enum Sink {
    Stdio(Outbox),
    /// The response to one POST, or a session's GET stream.
    Http(Arc<EventStream>),
}

impl Sink {
    pub(super) fn send(&self, frame: Frame) {
        match self {
            Self::Stdio(outbox) => outbox.send(frame),
            Self::Http(stream) => stream.push(frame),
        }
    }

    /// Drops the frame if the client is not reading.
    pub(super) fn offer(&self, frame: Frame) {
        match self {
            Self::Stdio(outbox) => outbox.offer(frame),
            Self::Http(stream) if stream.is_full() => {}
            Self::Http(stream) => stream.push(frame),
        }
    }

    pub(super) fn respond(&self, id: &str, reply: Result<Frame, RpcError>) {
        let code: Option<ErrorCode> = reply.as_ref().err().map(|error| error.code);
        let frame = match reply {
            Ok(result) => Frame::response(id, Ok(result)),
            Err(error) => Frame::response(id, Err(&error)),
        };
        match self {
            Self::Stdio(outbox) => outbox.send(frame),
            Self::Http(stream) => stream.finish(frame, code),
        }
    }

    /// Nothing more comes for the request.
    pub(super) fn close(&self) {
        if let Self::Http(stream) = self {
            stream.close();
        }
    }
}
