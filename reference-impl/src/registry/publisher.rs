//! Puts each server's tools into the registry under their public names. The host calls
//! [`Publisher::load`] for each config, and each server's task calls [`Publisher::set_tools`].

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use indexmap::IndexMap;
use tokio::sync::watch;
use touchstone_support::lock;

use super::policy::naming::{NameTable, ToolKey};
use super::{Registry, Tool};
use crate::config::naming::Naming;

/// A tool of a server, still under the server's own name for it.
pub(crate) struct Offer {
    pub(crate) key: ToolKey,
    pub(crate) tool: Tool,
}

pub(crate) struct Publisher {
    registry: Registry,
    state: Mutex<State>,
    all_listed: watch::Sender<bool>,
}

struct State {
    names: NameTable,
    /// In the config's order.
    servers: IndexMap<String, Slot>,
}

struct Slot {
    /// The shortest prefix of any server that this server's prefix starts with. Only servers of one
    /// family can compete for a name.
    family: String,
    /// `None` until the server has listed its tools or failed to.
    offers: Option<Vec<Arc<Offer>>>,
    published: bool,
}

impl Publisher {
    pub(crate) fn new(registry: Registry) -> Self {
        let state = State { names: NameTable::new(Naming::default()), servers: IndexMap::new() };
        Self { registry, state: Mutex::new(state), all_listed: watch::Sender::new(false) }
    }

    pub(crate) fn registry(&self) -> &Registry {
        &self.registry
    }

    pub(crate) fn naming(&self) -> Naming {
        lock(&self.state).names.naming
    }

    /// Gives out all names afresh. `servers` pairs each name with whether the server runs already;
    /// the others are waited for.
    pub(crate) fn load<'a>(&self, naming: Naming, servers: impl Iterator<Item = (&'a str, bool)>) {
        let mut state = lock(&self.state);
        let mut earlier = std::mem::take(&mut state.servers);
        let servers: Vec<_> =
            servers.map(|(server, runs)| (server, runs, naming.prefix(server))).collect();
        for (server, runs, prefix) in &servers {
            let relatives =
                servers.iter().map(|(.., other)| other).filter(|other| prefix.starts_with(*other));
            let family = relatives.min_by_key(|other| other.len()).unwrap_or(prefix).clone();
            let offers =
                earlier.swap_remove(*server).filter(|_| *runs).and_then(|slot| slot.offers);
            state.servers.insert(server.to_string(), Slot { family, offers, published: false });
        }
        state.names = NameTable::new(naming);
        self.publish_ready(&mut state);
    }

    /// What [`Publisher::set_tools`] was last given for `server`.
    pub(crate) fn offers_of(&self, server: &str) -> Vec<Arc<Offer>> {
        let servers = &lock(&self.state).servers;
        servers.get(server).and_then(|slot| slot.offers.clone()).unwrap_or_default()
    }

    /// Replaces the tools of `server`.
    pub(crate) fn set_tools(&self, server: &str, offers: Vec<Arc<Offer>>) {
        let mut state = lock(&self.state);
        // Withdrawing needs no names, so it never waits for the rest of a family.
        let is_withdrawal = offers.is_empty();
        if is_withdrawal {
            self.registry.set_server_tools(vec![(server, Vec::new())]);
        }
        if let Some(slot) = state.servers.get_mut(server) {
            (slot.offers, slot.published) = (Some(offers), is_withdrawal);
        }
        self.publish_ready(&mut state);
    }

    /// Those of `offers` that have been given a name, by that name.
    pub(crate) fn named(&self, offers: Vec<Offer>) -> HashMap<String, Tool> {
        let names = &lock(&self.state).names;
        let named = |Offer { key, tool }| {
            names.name_of(&key).map(|name| (name.to_owned(), tool.renamed(name)))
        };
        offers.into_iter().filter_map(named).collect()
    }

    /// Stops waiting for the servers that have not been heard from.
    pub(crate) fn finish_loading(&self) {
        let mut state = lock(&self.state);
        for (server, slot) in state.servers.iter_mut().filter(|(_, slot)| slot.offers.is_none()) {
            tracing::warn!(
                "MCP server '{server}' is still starting; going on without its tools for now"
            );
            slot.offers = Some(Vec::new());
        }
        self.publish_ready(&mut state);
    }

    /// Waits until every server has listed its tools, has failed to, or is no longer waited for.
    pub(crate) async fn loaded(&self) {
        let _ = self.all_listed.subscribe().wait_for(|all_listed| *all_listed).await;
    }

    /// A family is named all at once, so the config's order decides a collision and not the order
    /// in which the servers happened to connect.
    fn publish_ready(&self, state: &mut State) {
        let State { names, servers } = state;
        let unlisted = servers.values().filter(|slot| slot.offers.is_none());
        let waiting = Vec::from_iter(unlisted.map(|slot| slot.family.clone()));
        let is_ready = |slot: &Slot| !slot.published && !waiting.contains(&slot.family);
        let mut ready: Vec<(&str, &[Arc<Offer>])> = Vec::new();
        for (server, slot) in servers.iter_mut().filter(|(_, slot)| is_ready(slot)) {
            slot.published = true;
            ready.push((server, slot.offers.as_deref().unwrap_or_default()));
        }

        let keys: Vec<&ToolKey> =
            ready.iter().flat_map(|(_, offers)| *offers).map(|offer| &offer.key).collect();
        for clash in names.assign(&keys) {
            tracing::warn!("{clash}");
        }
        let tools = ready.iter().map(|(server, offers)| {
            let named = offers.iter().filter_map(|it| Some((names.name_of(&it.key)?, &it.tool)));
            (*server, named.collect())
        });
        for refusal in self.registry.set_server_tools(tools.collect()) {
            tracing::warn!("an MCP tool is skipped: {refusal}");
        }
        self.all_listed.send_replace(waiting.is_empty());
    }
}
