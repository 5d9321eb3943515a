//! Whether a connection is broken, and why. The transport, the session and the connection share
//! this, since any of them may be the first to find out.

use std::sync::{Arc, OnceLock};

use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;

use super::error::DisconnectError;

#[derive(Clone, Default)]
pub(super) struct Health {
    /// Cancelled once the connection can take no more requests.
    pub(super) broken: CancellationToken,
    /// Holds a permit after an HTTP error which may mean that the server has lost the session.
    pub(super) suspect: Arc<Notify>,
    cause: Arc<OnceLock<DisconnectError>>,
}

impl Health {
    /// Marks the connection as broken. The first cause is kept.
    pub(super) fn report(&self, cause: DisconnectError) {
        let _ = self.cause.set(cause);
        self.broken.cancel();
    }

    pub(super) fn cause(&self) -> Option<DisconnectError> {
        self.cause.get().cloned()
    }
}
