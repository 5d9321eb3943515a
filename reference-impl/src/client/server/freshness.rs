//! Lists a server's tools again when they are asked for after their `ttlMs`. Nothing polls.

use std::time::Duration;

use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::Server;
use crate::client::host::RELISTING_PATIENCE;
use crate::registry::{ListSource, Relisting};

/// A client that hears of a change lists again, so a list that differs each time would be fetched
/// for ever. After this many changes in a row, it counts as fresh for a moment.
const MAX_CHANGES_IN_A_ROW: u32 = 5;
const MOMENT: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Freshness {
    expires: Option<Instant>,
    /// False for a list that was stale when it came.
    has_lifetime: bool,
    changes_in_a_row: u32,
    relisting: Option<Relisting>,
}

impl Freshness {
    pub(super) fn on_listed(&mut self, ttl: Option<Duration>, has_changed: bool) {
        let (now, was_wanted) = (Instant::now(), self.relisting.is_some());
        self.on_failure();
        self.changes_in_a_row =
            if has_changed && was_wanted { self.changes_in_a_row.saturating_add(1) } else { 0 };
        let least =
            if self.changes_in_a_row >= MAX_CHANGES_IN_A_ROW { MOMENT } else { Duration::ZERO };
        self.has_lifetime = ttl.is_some_and(|ttl| !ttl.is_zero());
        self.expires = ttl.and_then(|ttl| now.checked_add(ttl.max(least)));
    }

    /// The listing is retried with the reconnect backoff, and nobody waits for that.
    pub(super) fn on_failure(&mut self) {
        self.expires = None;
        self.relisting.take().into_iter().for_each(|relisting| relisting.done.cancel());
    }
}

impl Server {
    /// A client that keeps its list until it hears of a change only calls. It is not held up, and a
    /// `ttlMs` of 0 does not add a listing to every call.
    pub(super) fn relist_after_call(&self) {
        if self.state().freshness.has_lifetime {
            self.relist_if_stale();
        }
    }
}

impl ListSource for Server {
    fn relist_if_stale(&self) -> Option<Relisting> {
        let (mut state, now) = (self.state(), Instant::now());
        // A server that is down or idle is listed when it connects.
        state.session.as_ref()?;
        if state.freshness.expires.take_if(|expires| *expires <= now).is_some() {
            let (done, deadline) = (CancellationToken::new(), now + RELISTING_PATIENCE);
            state.freshness.relisting = Some(Relisting { done, deadline });
            self.stale.notify_one();
        }
        state.freshness.relisting.clone()
    }
}
