//! The pause that a server has asked for with `Retry-After`. Every request to the server waits for
//! it, on this connection and the next.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::time::{Instant, sleep_until};
use touchstone_support::lock;

/// When the pause ends. Clones share it.
#[derive(Clone, Default)]
pub(crate) struct RetryAfter(Arc<Mutex<Option<Instant>>>);

impl RetryAfter {
    /// When it ends, if that is still to come.
    pub(crate) fn until(&self) -> Option<Instant> {
        lock(&self.0).filter(|end| *end > Instant::now())
    }

    pub(crate) async fn wait(&self) {
        while let Some(end) = self.until() {
            sleep_until(end).await;
        }
    }

    pub(super) fn extend(&self, length: Duration) {
        let mut end = lock(&self.0);
        *end = Option::max(*end, Some(Instant::now() + length));
    }
}
