//! One connection to a server, with rmcp as the wire layer. What rmcp leaves out is added here:
//! deadlines, and knowing whether a request was ever written.

mod connection;
mod delivery;
mod frames;
mod listener;
mod listing;
mod pipes;
mod progress;
mod session;

pub(crate) use connection::Connection;
pub(crate) use listing::{Listing, MOST_PAGES};
pub(crate) use progress::WantsProgress;
pub(crate) use session::{RequestError, Session};

/// The size limit of one message.
pub(crate) const LONGEST_FRAME: usize = 64 << 20;
