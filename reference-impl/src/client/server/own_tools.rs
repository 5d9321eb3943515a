//! The tools that one client has at a server whose instances do not all list the same. The registry
//! has those of all instances.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use tokio::time::{Duration, Instant, timeout_at};

use super::{Server, registry_tools};
use crate::client::wire::{Listing, Request};
use crate::registry::Tool;

/// How long a client's tool list waits for its instance to start.
const START_TIMEOUT: Duration = Duration::from_secs(5);

impl Server {
    /// By their public names. `None` if the registry's will do, or if nothing better is known.
    pub(crate) async fn own_tools(
        self: &Arc<Self>,
        request: &Request,
    ) -> Option<HashMap<String, Tool>> {
        if !self.has_instances()
            || !self.instances.may_differ.load(Ordering::Relaxed)
            || self.goes_by_roots(request)
        {
            return None;
        }
        let instance = self.instance_of(self.owner_needed_by(request)).ok()?;
        let server = instance.as_ref().map_or(self, |instance| &instance.server);
        if server.era().is_none() || server.state().lifecycle.must_renew() {
            let deadline = Instant::now() + START_TIMEOUT;
            timeout_at(deadline, server.lease(server.deadline())).await.ok()?.ok()?;
        }
        let listing = Some(server.listing()).filter(|it| **it != Listing::default())?;
        Some(self.instances.publisher.upgrade()?.named(registry_tools::view(self, &listing)))
    }
}
