//! Makes the resource links in a result lead to the server that wrote them, where the URI is
//! another server's too.

use super::state::Gateway;
use super::uris::Claims;
use crate::client::server::{CatalogKind, Server};
use crate::json::{self, RawJson};

pub(super) async fn in_blocks(gateway: &Gateway, server: &Server, blocks: RawJson) -> RawJson {
    with_aliases(gateway, server, &blocks, json::items(blocks.as_str()).filter_map(link)).await
}

pub(super) async fn in_prompt(gateway: &Gateway, server: &Server, prompt: RawJson) -> RawJson {
    let messages = json::items(prompt.get("messages").unwrap_or_default());
    with_aliases(gateway, server, &prompt, messages.filter_map(link_of_message)).await
}

fn link_of_message(message: &str) -> Option<&str> {
    link(json::member(message, "content")?)
}

/// The URI of a block that is a link, as JSON text.
fn link(block: &str) -> Option<&str> {
    let [kind, uri] = json::pick(block, ["type", "uri"]);
    uri.filter(|_| kind == Some("\"resource_link\""))
}

async fn with_aliases<'a>(
    gateway: &Gateway,
    server: &Server,
    whole: &'a RawJson,
    links: impl Iterator<Item = &'a str>,
) -> RawJson {
    let mut links = links.peekable();
    if links.peek().is_none() || !server.has(CatalogKind::Resources) {
        return whole.clone();
    }
    let claims = Claims::load(gateway).await;
    let alias = |uri| Some((uri, json::quote(&claims.alias_of_link(server, &json::string(uri)?)?)));
    whole.edited(links.filter_map(alias))
}
