//! `prompts/list` and `prompts/get`. A prompt is named as a tool of its server would be.

use std::sync::Arc;

use touchstone_support::lock;
use touchstone_support::text::clip;

use super::catalogs::{self, Catalogs};
use super::links;
use super::replies::{self, Answer};
use super::request::Request;
use super::state::Gateway;
use crate::client::server::{CatalogKind, Server, Utility};
use crate::json;
use crate::registry::policy::naming::{NameTable, ToolKey};
use crate::rpc::names::GET_PROMPT;
use crate::rpc::{Frame, RpcError};

pub(super) async fn list(gateway: &Gateway, request: &Request) -> Answer {
    let all = match catalogs::fetch(gateway, CatalogKind::Prompts, request).await {
        Ok(all) => all,
        Err(error) => return replies::relayed(request, Err(error)),
    };
    let listed = with_names(gateway, &all, |names| {
        let shown = all.iter().filter(|(server, _)| server.offers_freely(Utility::ListPrompts));
        let prompts = shown
            .flat_map(|(server, catalog)| catalog.items.iter().map(move |item| (server, item)));
        Frame::array(prompts.filter_map(|(server, (name, prompt))| {
            Some(prompt.replaced(&["name"], &json::quote(names.name_of(&key(server, name))?)))
        }))
    });
    replies::list(request, "prompts", listed, catalogs::others(&all))
}

pub(super) async fn get(gateway: &Gateway, request: &Request) -> Answer {
    let (server, own) = find(gateway, &request.target).await?;
    let outcome = match server
        .relay_as(Utility::GetPrompt, request.upstream(GET_PROMPT, &own), &request.caller)
        .await
    {
        Ok(result) => Ok(links::in_prompt(gateway, &server, result).await),
        failed => failed,
    };
    replies::relayed(request, outcome)
}

/// The server of the prompt with this public name, and its own name for it.
pub(super) async fn find(gateway: &Gateway, name: &str) -> Result<(Arc<Server>, String), RpcError> {
    let look_up = |all: &Catalogs| with_names(gateway, all, |names| names.key_of(name).cloned());
    let key = match look_up(&Vec::new()) {
        None => look_up(&catalogs::known(gateway, CatalogKind::Prompts, false).await),
        found => found,
    };
    let found =
        key.and_then(|ToolKey { server, tool, .. }| Some((gateway.host.server(&server)?, tool)));
    let unknown = || RpcError::invalid_params(format!("Unknown prompt: {}", clip(name, 200)));
    found.filter(|(server, _)| server.offers(Utility::GetPrompt)).ok_or_else(unknown)
}

/// Names the prompts of `all` that have no name yet. A reload gives out all names afresh.
fn with_names<T>(gateway: &Gateway, all: &Catalogs, read: impl FnOnce(&NameTable) -> T) -> T {
    let (mut table, servers) = (lock(&gateway.prompt_names), gateway.host.servers());
    table.take_if(|(named_for, _)| !Arc::ptr_eq(named_for, &servers));
    let (_, names) = table.get_or_insert_with(|| (servers, NameTable::new(gateway.host.naming())));
    let keys =
        all.iter().flat_map(|(server, catalog)| catalog.items.keys().map(|name| key(server, name)));
    names.assign(&Vec::from_iter(&Vec::from_iter(keys)));
    read(names)
}

fn key(server: &Server, name: &str) -> ToolKey {
    ToolKey { server: server.name().to_owned(), tool: name.to_owned(), utility: false }
}
