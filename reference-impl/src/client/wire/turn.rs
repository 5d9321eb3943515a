//! A call's place at a server that takes one call at a time.
//!
//! A modern client that is asked for input may never come back, and has no way to say so. So its
//! call gives its turn up meanwhile, and waits for another before the server gets the answer.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;
use touchstone_support::lock;

const MAX_WAIT: Duration = Duration::from_secs(5);

pub(crate) struct Turn {
    queue: Arc<Semaphore>,
    permits: u32,
    held: Mutex<Option<OwnedSemaphorePermit>>,
    /// Two answers that come together must not both queue.
    resuming: tokio::sync::Mutex<()>,
}

impl Turn {
    pub(crate) fn new(permit: OwnedSemaphorePermit) -> Self {
        let (queue, permits) = (Arc::clone(permit.semaphore()), permit.num_permits() as u32);
        Self { queue, permits, held: Mutex::new(Some(permit)), resuming: Default::default() }
    }

    pub(super) fn suspend(&self) {
        lock(&self.held).take();
    }

    pub(super) fn is_suspended(&self) -> bool {
        lock(&self.held).is_none()
    }

    /// Unless it `is_certain` that the question was this call's, the call that has the turn may be
    /// the one that waits for the answer. So the wait has an end.
    pub(super) async fn resume(&self, is_certain: bool) {
        let _ =
            timeout(if is_certain { Duration::MAX } else { MAX_WAIT }, self.queue_again()).await;
    }

    async fn queue_again(&self) {
        let _resuming = self.resuming.lock().await;
        if self.is_suspended() {
            let permit = Arc::clone(&self.queue).acquire_many_owned(self.permits).await;
            *lock(&self.held) = permit.ok();
        }
    }
}
