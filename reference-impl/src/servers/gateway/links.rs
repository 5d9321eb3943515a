//! Makes the resource links in a result lead to the server that wrote them, where the URI is
//! another server's too.

use super::state::Gateway;
use super::uris::Claims;
use crate::client::server::{CatalogKind, Server};
use crate::json::{self, RawJson};

pub(super) async fn in_blocks(gateway: &Gateway, server: &Server, blocks: RawJson) -> RawJson {
    let edits =
        edits(gateway, server, json::items(blocks.as_str()).filter_map(link).collect()).await;
    blocks.edited(&edits)
}

pub(super) async fn in_prompt(gateway: &Gateway, server: &Server, prompt: RawJson) -> RawJson {
    let messages = json::items(prompt.get("messages").unwrap_or_default());
    let links = messages.filter_map(|message| link(json::member(message, "content")?));
    prompt.edited(&edits(gateway, server, links.collect()).await)
}

/// The URI of a block that is a link, as JSON text.
fn link(block: &str) -> Option<&str> {
    let [kind, uri] = json::pick(block, ["type", "uri"]);
    uri.filter(|_| kind == Some("\"resource_link\""))
}

async fn edits<'a>(
    gateway: &Gateway,
    server: &Server,
    links: Vec<&'a str>,
) -> Vec<(&'a str, String)> {
    if links.is_empty() || !server.has(CatalogKind::Resources) {
        return Vec::new();
    }
    let claims = Claims::load(gateway).await;
    let edit = |uri| Some((uri, json::quote(&claims.alias_of_link(server, &json::string(uri)?)?)));
    links.into_iter().filter_map(edit).collect()
}
