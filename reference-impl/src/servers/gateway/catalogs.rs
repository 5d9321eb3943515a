//! Gathers the prompts, resources or templates of all servers. One server that fails or is slow
//! costs only its own, and what it listed last stands in for it.

use std::sync::Arc;
use std::time::Duration;

use futures::future::join_all;
use tokio::time::timeout;
use touchstone_support::text::printable;

use super::request::Request;
use super::state::Gateway;
use crate::client::server::{Catalog, CatalogKind, Server};
use crate::registry::{NoResult, ToolError};
use crate::rpc::Relayed;

/// How long the other servers' lists wait for one.
const LIST_TIMEOUT: Duration = Duration::from_secs(5);

pub(super) type Catalogs = Vec<(Arc<Server>, Arc<Catalog>)>;

/// The servers that have this kind, in the order of the config. One that is down still counts, so
/// that what it has listed does not pass to another.
pub(super) fn servers(gateway: &Gateway, kind: CatalogKind) -> Vec<Arc<Server>> {
    let counts = |server: &&Arc<Server>| server.has(kind) || server.catalog(kind).is_some();
    gateway.host.servers().iter().filter(counts).cloned().collect()
}

/// For a client's listing, which always asks the servers. A lone server's error is the client's.
pub(super) async fn fetch(
    gateway: &Gateway,
    kind: CatalogKind,
    request: &Request,
) -> Result<Catalogs, NoResult> {
    match &servers(gateway, kind)[..] {
        [only] if only.has(kind) => {
            Ok(vec![(Arc::clone(only), only.list(kind, request.relayed.clone()).await?)])
        }
        all => {
            Ok(join_all(all.iter().map(|server| ask(server, kind, request.relayed.clone()))).await)
        }
    }
}

/// For routing. With `is_lazy`, only the servers that have announced a change are asked.
pub(super) async fn known(gateway: &Gateway, kind: CatalogKind, is_lazy: bool) -> Catalogs {
    let load = async |server: Arc<Server>| match server.catalog(kind) {
        Some((catalog, true)) if is_lazy => (server, catalog),
        _ => ask(&server, kind, Relayed::default()).await,
    };
    join_all(servers(gateway, kind).into_iter().map(load)).await
}

/// The members beside the list, which can be passed on only if one server has written them.
pub(super) fn others(catalogs: &Catalogs) -> &str {
    if let [(_, only)] = &catalogs[..] { &only.others } else { "" }
}

async fn ask(
    server: &Arc<Server>,
    kind: CatalogKind,
    relayed: Relayed,
) -> (Arc<Server>, Arc<Catalog>) {
    let is_for_client = relayed.downstream.is_some();
    if server.has(kind) {
        let reason = match timeout(LIST_TIMEOUT, server.list(kind, relayed)).await {
            Ok(Ok(catalog)) => return (Arc::clone(server), catalog),
            Ok(Err(error)) => printable(&ToolError::from(error).to_string()),
            Err(_) => format!("it did not answer within {LIST_TIMEOUT:?}"),
        };
        tracing::warn!(
            "MCP server '{}' keeps its old {} for now: {reason}",
            server.name(),
            kind.key()
        );
    }
    let kept = Some(server.keep_catalog(kind)).filter(|kept| !(is_for_client && kept.is_personal));
    (Arc::clone(server), kept.unwrap_or_default())
}
