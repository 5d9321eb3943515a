//! Records whether a request was written, which decides whether it is safe to send again.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};

const QUEUED: u8 = 0;
const WRITTEN: u8 = 1;
const WITHDRAWN: u8 = 2;

/// The writer and a caller who gives up race to change its state, so a request that was reported as
/// never sent cannot be written later.
#[derive(Clone, Debug, Default)]
pub(crate) struct Delivery(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    state: AtomicU8,
    was_requeued: AtomicBool,
}

impl Delivery {
    /// Marks it as written, and returns false if the caller has already withdrawn it.
    pub(crate) fn claim(&self) -> bool {
        self.settle(WRITTEN)
    }

    /// For a writer that claimed the request and then got none of it out.
    pub(crate) fn mark_unwritten(&self) {
        self.0.state.store(WITHDRAWN, Ordering::Release);
    }

    /// For a request that the server refused without acting on it, so that it may be written again.
    pub(crate) fn requeue(&self) {
        self.0.was_requeued.store(true, Ordering::Release);
        let _ = self.0.state.compare_exchange(WRITTEN, QUEUED, Ordering::AcqRel, Ordering::Acquire);
    }

    pub(crate) fn was_requeued(&self) -> bool {
        self.0.was_requeued.load(Ordering::Acquire)
    }

    /// Returns true if the request has not been written. It then never will be.
    pub(crate) fn withdraw(&self) -> bool {
        self.settle(WITHDRAWN)
    }

    fn settle(&self, outcome: u8) -> bool {
        match self.0.state.compare_exchange(QUEUED, outcome, Ordering::AcqRel, Ordering::Acquire) {
            Ok(_) => true,
            Err(settled) => settled == outcome,
        }
    }
}
