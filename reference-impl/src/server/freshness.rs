//! Lists a server's tools again when they are asked for after their `ttlMs`. Nothing polls.

use std::time::Duration;

use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::Server;
use crate::host::RELISTING_PATIENCE;
use crate::registry::{ListSource, Relisting};

/// A client that hears of a change lists again. That must not start another round, or a list that
/// differs each time would be fetched for ever.
const FRESH_AFTER_A_CHANGE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Freshness {
    expires: Option<Instant>,
    relisting: Option<Relisting>,
}

impl Freshness {
    pub(super) fn on_listed(&mut self, expires: Option<Instant>, has_changed: bool) {
        let earliest = (has_changed && self.relisting.is_some())
            .then(|| Instant::now() + FRESH_AFTER_A_CHANGE);
        self.on_failure();
        self.expires = expires.map(|expires| earliest.map_or(expires, |it| it.max(expires)));
    }

    /// The listing is retried with the reconnect backoff, and nobody waits for that.
    pub(super) fn on_failure(&mut self) {
        self.expires = None;
        self.relisting.take().into_iter().for_each(|relisting| relisting.done.cancel());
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
