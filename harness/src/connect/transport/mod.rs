//! How bytes get to a subject and back. A transport knows where a message ends, and nothing of what
//! is in it.

mod http;
mod stdio;

use std::io;

use bytes::Bytes;
use futures::future::BoxFuture;

pub(crate) use self::http::Http;
pub(crate) use self::stdio::Stdio;

/// The size limit of one message from a subject.
pub(crate) const MAX_MESSAGE_BYTES: usize = 128 << 20;

/// One connection to an MCP server. It has no task of its own: all I/O, writing included, happens
/// while [`Transport::receive`] is polled.
pub(crate) trait Transport: Send {
    /// Queues bytes. They need not be a valid message, since scenarios send broken ones.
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
    #[error("it wrote a line of over {} MiB", MAX_MESSAGE_BYTES >> 20)]
    MessageTooLong,
    #[error("it has left over {} MiB of its stdin unread", .0 >> 20)]
    Backlog(usize),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Http(#[from] hyper::Error),
}
