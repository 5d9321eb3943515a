//! One connection to a server, with rmcp as the wire layer. What rmcp leaves out is added here:
//! deadlines, and knowing whether a request was ever written.

mod arguments;
mod breakage;
mod changes;
mod connection;
mod connector;
mod delivery;
mod frames;
mod handshake;
mod http;
mod lines;
mod link;
mod listener;
mod listing;
mod pipes;
mod progress;
mod request_headers;
mod rounds;
mod session;

pub(crate) use arguments::RawArguments;
pub(crate) use breakage::Loss;
pub(crate) use connection::Connection;
pub(crate) use connector::Connector;
pub(crate) use frames::{FrameReader, error_data};
pub(crate) use http::{Pause, events_in};
pub(crate) use lines::{ID_WINDOW_BYTES, Line, LineReader};
pub(crate) use listing::{Listing, MAX_PAGES};
pub(crate) use progress::{WantsProgress, restore_digits};
pub(crate) use session::{RequestError, Session};

/// The size limit of one message.
pub(crate) const MAX_MESSAGE_BYTES: usize = 64 << 20;
