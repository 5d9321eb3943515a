//! One connection to a server, with rmcp as the wire layer. What rmcp leaves out is added here:
//! deadlines, and knowing whether a request was ever written.

mod breakage;
mod changes;
mod connection;
mod delivery;
mod dialer;
mod frames;
mod handshake;
mod http;
mod link;
mod listener;
mod listing;
mod pipes;
mod progress;
mod rounds;
mod session;
mod usual;

pub(crate) use breakage::Loss;
pub(crate) use connection::Connection;
pub(crate) use dialer::Dialer;
pub(crate) use frames::{FrameReader, mend};
pub(crate) use http::{Pause, events_in};
pub(crate) use listing::{Listing, MOST_PAGES};
pub(crate) use progress::WantsProgress;
pub(crate) use session::{RequestError, Session};

/// The size limit of one message.
pub(crate) const LONGEST_FRAME: usize = 64 << 20;
/// A message of this size is decoded or encoded on another thread, so that it holds up no other.
pub(crate) const BULKY: usize = 256 << 10;
