//! JSON-RPC messages whose params and results stay text, and the means to read and write them. The
//! client and the gateway both use these, so a payload crosses the host as the bytes that it came in.

pub(crate) mod buffer;
mod capabilities;
mod delivery;
mod downstream;
mod frame;
mod lines;
mod message;
pub(crate) mod names;
mod outbox;
mod pipe;

pub(crate) use self::capabilities::{Capabilities, Capability};
pub(crate) use self::delivery::Delivery;
pub(crate) use self::downstream::{ClientId, Downstream, Identity, LogLevel, Peer, Relayed};
pub(crate) use self::frame::Frame;
pub(crate) use self::lines::{ID_WINDOW_BYTES, Line, LineReader};
pub(crate) use self::message::{Message, Reply, RpcError};
pub(crate) use self::outbox::Outbox;
pub(crate) use self::pipe::Pipe;

/// The size limit of one message, on any transport.
pub(crate) const MAX_MESSAGE_BYTES: usize = 64 << 20;
