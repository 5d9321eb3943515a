//! How bytes get to a subject and back. A transport knows where a message ends, and of what is in
//! it only what its own headers repeat.

mod plain_http;
mod stdio;
mod streamable;

use std::io;

use bytes::Bytes;
use futures::future::BoxFuture;

pub(crate) use self::plain_http::PlainHttp;
pub(crate) use self::stdio::Stdio;
pub(crate) use self::streamable::Streamable;
use super::MAX_MESSAGE_BYTES;

/// One connection to an MCP server. Writing too may happen only while [`Transport::receive`] is polled.
pub(crate) trait Transport: Send {
    /// Queues bytes. They need not be a valid message, since scenarios send broken ones. Over
    /// HTTP each call makes one POST.
    fn send(&mut self, bytes: Vec<u8>);

    /// Tells the server that nothing more will come, once the queue has been written.
    fn close(&mut self);

    /// The same at once, dropping the queue.
    fn abort(&mut self);

    /// The next message. It can be cancelled at any await, and called again after an error.
    fn receive(&mut self) -> BoxFuture<'_, Result<Bytes, TransportError>>;
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum TransportError {
    #[error("it closed its stdin")]
    InputClosed,
    #[error("it closed its stdout")]
    OutputClosed,
    /// The error that stands for its reply comes next.
    #[error("request {id} failed at the level of HTTP")]
    RequestFailed { id: serde_json::Value, was_refused: bool },
    #[error("it has ended the session")]
    SessionEnded,
    #[error("it wrote a line of over {} MiB", MAX_MESSAGE_BYTES >> 20)]
    MessageTooLong,
    #[error("it has left over {} MiB of its stdin unread", .0 >> 20)]
    Backlog(usize),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Http(#[from] hyper::Error),
}
