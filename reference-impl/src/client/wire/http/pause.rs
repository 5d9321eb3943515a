use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use touchstone_support::lock;

/// The time for which a server has asked, with `Retry-After`, to be left alone.
#[derive(Clone, Default)]
pub(crate) struct Pause(Arc<Mutex<Option<Instant>>>);

impl Pause {
    /// When it ends, if that is still to come.
    pub(crate) fn until(&self) -> Option<Instant> {
        lock(&self.0).filter(|end| *end > Instant::now())
    }

    pub(crate) async fn over(&self) {
        while let Some(end) = self.until() {
            sleep_until(end).await;
        }
    }

    pub(super) fn extend(&self, length: Duration) {
        let mut end = lock(&self.0);
        *end = Option::max(*end, Some(Instant::now() + length));
    }
}
