//! Has the servers whose tool lists have outlived their `ttlMs` list them again. The registry does
//! not know the client, so it reaches each server through [`ListSource`].

use std::sync::Weak;

use tokio::time::{Instant, timeout_at};
use tokio_util::sync::CancellationToken;
use touchstone_support::lock;

use super::Registry;

/// A server whose tool list can expire.
pub(crate) trait ListSource: Send + Sync {
    /// Starts a `tools/list` if the list has expired. Returns the listing that is under way, if
    /// any.
    fn relist_if_stale(&self) -> Option<Relisting>;
}

/// A `tools/list` that is under way.
#[derive(Clone)]
pub(crate) struct Relisting {
    /// Cancelled when it has ended.
    pub(crate) done: CancellationToken,
    /// From then on the stale list is served.
    pub(crate) deadline: Instant,
}

impl Registry {
    /// Fetches again each server's tool list whose `ttlMs` has passed, and waits up to a second for
    /// that. [`Registry::definitions`] and [`Registry::tools`] start the same, but do not wait.
    pub async fn refresh(&self) {
        for Relisting { done, deadline } in self.start_relistings() {
            let _ = timeout_at(deadline, done.cancelled()).await;
        }
    }

    pub(crate) fn add_source(&self, source: Weak<dyn ListSource>) {
        let mut sources = lock(&self.0.sources);
        sources.retain(|source| source.strong_count() > 0);
        sources.push(source);
    }

    pub(super) fn start_relistings(&self) -> Vec<Relisting> {
        let sources = lock(&self.0.sources).clone();
        sources.iter().filter_map(|source| source.upgrade()?.relist_if_stale()).collect()
    }
}
