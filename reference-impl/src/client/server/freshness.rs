//! Lists a server's tools again when they are asked for after their `ttlMs`. Nothing polls.

use std::time::Duration;

use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::Server;
use crate::client::context::RELISTING_TIMEOUT;
use crate::registry::{ListSource, Relisting};

/// A client that gets `list_changed` lists again, so a list that differs each time would be fetched
/// for ever. After this many changes in a row, it counts as fresh for at least [`MIN_TTL`].
const MAX_CHANGES_IN_A_ROW: u32 = 5;
const MIN_TTL: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Freshness {
    expires: Option<Instant>,
    /// Whether the list came with a `ttlMs` above 0.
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
            if self.changes_in_a_row >= MAX_CHANGES_IN_A_ROW { MIN_TTL } else { Duration::ZERO };
        self.has_lifetime = ttl.is_some_and(|ttl| !ttl.is_zero());
        self.expires = ttl.and_then(|ttl| now.checked_add(ttl.max(least)));
    }

    /// Releases those who wait for the listing. It is retried with the reconnect backoff.
    pub(super) fn on_failure(&mut self) {
        self.expires = None;
        self.relisting.take().into_iter().for_each(|relisting| relisting.done.cancel());
    }
}

impl Server {
    /// Refreshes an expired list in the background, for clients that never list again unless they
    /// get `list_changed`. A `ttlMs` of 0 is ignored here, or every call would add a listing.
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
            let (done, deadline) = (CancellationToken::new(), now + RELISTING_TIMEOUT);
            state.freshness.relisting = Some(Relisting { done, deadline });
            self.relist_wanted.notify_one();
        }
        state.freshness.relisting.clone()
    }
}
