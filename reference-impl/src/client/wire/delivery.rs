use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};

use super::RequestError;

const QUEUED: u8 = 0;
const WRITTEN: u8 = 1;
const WITHDRAWN: u8 = 2;

/// Travels with a request and settles whether it is written. The writer and a caller who gives up
/// race to claim it, so "never sent" is a fact and stays one.
#[derive(Clone, Debug, Default)]
pub(super) struct Delivery(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    state: AtomicU8,
    was_taken_back: AtomicBool,
}

impl Delivery {
    /// Whether the writer may go ahead.
    pub(super) fn claim(&self) -> bool {
        self.settle(WRITTEN)
    }

    /// For a writer that claimed the request and then got none of it out.
    pub(super) fn disclaim(&self) {
        self.0.state.store(WITHDRAWN, Ordering::Release);
    }

    /// For a request that the server refused untouched, and that may be written again.
    pub(super) fn take_back(&self) {
        self.0.was_taken_back.store(true, Ordering::Release);
        let _ = self.0.state.compare_exchange(WRITTEN, QUEUED, Ordering::AcqRel, Ordering::Acquire);
    }

    /// What the loss of the connection means for the request.
    pub(super) fn loss(&self) -> RequestError {
        match self.withdraw() {
            true if self.0.was_taken_back.load(Ordering::Acquire) => RequestError::Expired,
            is_unwritten => RequestError::Lost { written: !is_unwritten },
        }
    }

    /// Whether the request has not been written and now never will be.
    pub(super) fn withdraw(&self) -> bool {
        self.settle(WITHDRAWN)
    }

    fn settle(&self, outcome: u8) -> bool {
        match self.0.state.compare_exchange(QUEUED, outcome, Ordering::AcqRel, Ordering::Acquire) {
            Ok(_) => true,
            Err(settled) => settled == outcome,
        }
    }
}
