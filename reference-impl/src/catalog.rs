//! Puts each server's tools into the registry under their public names.

use std::sync::Mutex;

use indexmap::IndexMap;
use tokio_util::sync::CancellationToken;

use crate::policy::naming::{NameTable, Naming, ToolKey};
use crate::registry::Tool;
use crate::{Registry, lock};

/// A tool of a server, still under the server's own name for it.
pub(crate) struct Offer {
    pub(crate) key: ToolKey,
    pub(crate) tool: Tool,
}

pub(crate) struct Catalog {
    registry: Registry,
    state: Mutex<State>,
    loaded: CancellationToken,
}

struct State {
    names: NameTable,
    /// In the config's order.
    servers: IndexMap<String, Slot>,
}

struct Slot {
    /// Servers can compete for a name only if they are in the same family.
    family: String,
    /// Whether the server has listed its tools or failed to.
    heard: bool,
    unpublished: Option<Vec<Offer>>,
}

impl Catalog {
    pub(crate) fn new<'a>(
        registry: Registry,
        naming: Naming,
        servers: impl Iterator<Item = &'a str>,
    ) -> Self {
        let prefixes: Vec<(&str, String)> =
            servers.map(|server| (server, naming.prefix(server))).collect();
        let slot = |(server, prefix): &(&str, String)| {
            let relatives =
                prefixes.iter().map(|(_, other)| other).filter(|other| prefix.starts_with(*other));
            let family = relatives.min_by_key(|other| other.len()).unwrap_or(prefix).clone();
            (server.to_string(), Slot { family, heard: false, unpublished: None })
        };
        let state =
            State { names: NameTable::new(naming), servers: prefixes.iter().map(slot).collect() };
        let catalog = Self { registry, state: Mutex::new(state), loaded: CancellationToken::new() };
        catalog.publish_ready(&mut lock(&catalog.state));
        catalog
    }

    /// Replaces the tools of `server`.
    pub(crate) fn set_tools(&self, server: &str, offers: Vec<Offer>) {
        let mut state = lock(&self.state);
        if let Some(slot) = state.servers.get_mut(server) {
            slot.heard = true;
            slot.unpublished = Some(offers);
        }
        self.publish_ready(&mut state);
    }

    /// Stops waiting for the servers that have not been heard from.
    pub(crate) fn finish_loading(&self) {
        let mut state = lock(&self.state);
        for (server, slot) in state.servers.iter_mut().filter(|(_, slot)| !slot.heard) {
            tracing::warn!(
                "MCP server '{server}' is still starting; going on without its tools for now"
            );
            slot.heard = true;
        }
        self.publish_ready(&mut state);
    }

    pub(crate) async fn loaded(&self) {
        self.loaded.cancelled().await;
    }

    /// A family is named all at once, so the config's order decides a collision and not the order
    /// in which the servers happened to connect.
    fn publish_ready(&self, state: &mut State) {
        let State { names, servers } = state;
        let waiting: Vec<String> =
            servers.values().filter(|slot| !slot.heard).map(|slot| slot.family.clone()).collect();
        let ready: Vec<(&String, Vec<Offer>)> = servers
            .iter_mut()
            .filter(|(_, slot)| !waiting.contains(&slot.family))
            .filter_map(|(server, slot)| Some((server, slot.unpublished.take()?)))
            .collect();

        let keys: Vec<&ToolKey> =
            ready.iter().flat_map(|(_, offers)| offers).map(|offer| &offer.key).collect();
        for clash in names.assign(&keys) {
            tracing::warn!("{clash}");
        }
        for (server, offers) in ready {
            let tools = offers
                .into_iter()
                .filter_map(|offer| Some(offer.tool.renamed(names.name_of(&offer.key)?)));
            for refusal in self.registry.set_server_tools(server, tools.collect()) {
                tracing::warn!("MCP server '{server}': a tool is skipped: {refusal}");
            }
        }
        if waiting.is_empty() {
            self.loaded.cancel();
        }
    }
}
