use std::sync::{Arc, OnceLock};

use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;

/// Why a connection can take no more requests.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Loss {
    #[error("{0}")]
    Failure(String),
    /// The server ended the session, and is probably ready for another.
    #[error("it ended the session")]
    Expiry,
}

/// Shared by all that use one connection, any of which may be the first to find it broken.
#[derive(Clone, Default)]
pub(super) struct Breakage {
    pub(super) token: CancellationToken,
    /// Holds a permit after an HTTP error that may mean that the session is no good.
    pub(super) doubt: Arc<Notify>,
    loss: Arc<OnceLock<Loss>>,
}

impl Breakage {
    pub(super) fn report(&self, loss: Loss) {
        let _ = self.loss.set(loss);
        self.token.cancel();
    }

    pub(super) fn loss(&self) -> Option<Loss> {
        self.loss.get().cloned()
    }
}
