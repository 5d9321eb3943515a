//! The tools that one client has at a server whose instances do not all list the same. The registry
//! has those of all instances.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use tokio::time::{Duration, timeout};
use touchstone_support::lock;

use super::output::OutputCheck;
use super::{Server, registry_tools};
use crate::client::wire::{Listing, Owner, Request};
use crate::registry::Tool;

/// How long a client's listing waits for its instance to start.
pub(super) const START_TIMEOUT: Duration = Duration::from_secs(5);

impl Server {
    /// By their public names. `None` if the registry's will do.
    pub(crate) async fn own_tools(
        self: &Arc<Self>,
        request: &Request,
    ) -> Option<HashMap<String, Tool>> {
        if !self.may_differ() || self.goes_by_roots(request) {
            return None;
        }
        let listing = self.wait_for_listing(self.owner_needed_by(request)).await;
        let listing = listing.unwrap_or_else(|| Arc::clone(&lock(&self.instances.at_start)));
        Some(self.instances.publisher.upgrade()?.named(registry_tools::view(self, &listing)))
    }

    /// The check for the result of `request`. `usual` is that of the registry's tool.
    pub(super) fn own_output_check(
        &self,
        request: &Request,
        usual: Option<Arc<OutputCheck>>,
    ) -> Option<Arc<OutputCheck>> {
        let own = || self.instances.listing_of(&self.owner_needed_by(request));
        let Some(listing) = self.may_differ().then(own).flatten() else { return usual };
        let schema = listing.definition(request.tool()?)?.output_schema.clone()?;
        usual.filter(|check| check.is_of(&schema)).or_else(|| Some(OutputCheck::new(schema)))
    }

    fn may_differ(&self) -> bool {
        self.instances.may_differ.load(Ordering::Relaxed) && self.has_instances()
    }

    /// No instance is closed for a list, since its client would be told to list in its turn.
    async fn wait_for_listing(&self, owner: Option<Owner>) -> Option<Arc<Listing>> {
        let has_room = *self.owner() == owner || self.instances.has_room_for(&owner);
        let instance = has_room.then(|| self.instance_of(owner))?.ok()?;
        let server = instance.as_ref().map_or(self, |instance| &instance.server);
        if server.era().is_none() || server.state().lifecycle.must_renew() {
            timeout(START_TIMEOUT, server.lease(server.deadline())).await.ok()?.ok()?;
        }
        Some(server.listing()).filter(|it| **it != Listing::default())
    }
}
