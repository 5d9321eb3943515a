//! One connection to a server, with rmcp as the wire layer. What rmcp leaves out is added here:
//! deadlines, and knowing whether a request was ever written.

mod arguments;
mod breakage;
mod changes;
mod connection;
mod delivery;
mod dialer;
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
pub(crate) use dialer::Dialer;
pub(crate) use frames::{FrameReader, error_data, mend};
pub(crate) use http::{Pause, events_in};
pub(crate) use lines::{EDGE, Line, LineReader};
pub(crate) use listing::{Listing, MAX_PAGES};
pub(crate) use progress::{WantsProgress, restore_digits};
pub(crate) use session::{RequestError, Session};

/// The size limit of one message.
pub(crate) const LONGEST_FRAME: usize = 64 << 20;
/// A message of this size is decoded or encoded on another thread, so that it holds up no other.
pub(crate) const BULKY: usize = 256 << 10;

/// Runs work on `size` bytes, on another thread if that is [`BULKY`].
pub(crate) async fn apart_if_bulky<T: Send + 'static>(
    size: usize,
    work: impl FnOnce() -> T + Send + 'static,
) -> T {
    if size < BULKY {
        return work();
    }
    match tokio::task::spawn_blocking(work).await.map_err(tokio::task::JoinError::try_into_panic) {
        Ok(done) => done,
        Err(Ok(panic)) => std::panic::resume_unwind(panic),
        // The runtime is shutting down, and drops this task next.
        Err(Err(_)) => std::future::pending().await,
    }
}
