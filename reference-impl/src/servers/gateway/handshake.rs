//! `initialize` and `server/discover`. The gateway declares what its servers have, as far as it can
//! carry that.

use rmcp::model::{ProtocolVersion, ServerCapabilities};
use serde_json::{Value, json};

use super::client::Offer;
use super::replies::Answer;
use super::request::{Request, is_legacy_version};
use super::state::Gateway;
use crate::client::server::{CatalogKind, Server};
use crate::config::Era;
use crate::registry::Callers;
use crate::rpc::Frame;
use crate::rpc::names::{IDENTITY, MODERN, SERVER_INFO, TASKS_EXTENSION};

/// MCP Apps need only resources and `_meta`, which both pass.
const APPS_EXTENSION: &str = "io.modelcontextprotocol/ui";

pub(super) async fn initialize(gateway: &Gateway, request: &Request) -> Answer {
    gateway.ready_for_handshake().await;
    let offer = *request.exchange.client.state().offer.insert(offer(gateway, false));
    let mut frame = Frame::default();
    let mut result = frame.object();
    result.key("protocolVersion").string(&agreed_version(request));
    result.key("capabilities").serialize(&capabilities(gateway, offer, false));
    result.key("serverInfo").text(IDENTITY);
    result.members(&instructions(gateway));
    result.end();
    Ok(frame)
}

pub(super) async fn discover(gateway: &Gateway) -> Answer {
    gateway.ready_for_handshake().await;
    let mut frame = Frame::default();
    let mut result = frame.object();
    result.members(r#","resultType":"complete","ttlMs":0,"cacheScope":"private""#);
    result.key("supportedVersions").serialize(&[MODERN]);
    result.key("capabilities").serialize(&capabilities(gateway, offer(gateway, true), true));
    result.key("_meta").text("{").string(SERVER_INFO).text(":").text(IDENTITY).text("}");
    result.members(&instructions(gateway));
    result.end();
    Ok(frame)
}

/// The revision that an `initialize` is answered with.
pub(super) fn agreed_version(request: &Request) -> String {
    let asked = request.raw.text("protocolVersion").filter(|asked| is_legacy_version(asked));
    asked.map_or_else(|| ProtocolVersion::LATEST_WITH_INITIALIZE.to_string(), |it| it.into_owned())
}

/// A server that has not connected yet may have any feature, and a client is told only once.
pub(super) fn offer(gateway: &Gateway, is_modern: bool) -> Offer {
    let mut offer = Offer::default();
    for server in gateway.host.servers().iter() {
        let (listing, is_unknown) = (server.listing(), server.era().is_none());
        let ServerCapabilities { resources, completions, logging, .. } = &listing.capabilities;
        let has = |kind| is_unknown || server.has(kind);
        let (has_prompts, has_resources) = (has(CatalogKind::Prompts), has(CatalogKind::Resources));
        offer.prompts |= has_prompts;
        offer.resources |= has_resources;
        offer.subscriptions |= is_unknown
            || has_resources && resources.as_ref().is_some_and(|it| it.subscribe == Some(true));
        offer.completions |= is_unknown || completions.is_some() && (has_prompts || has_resources);
        offer.logging |= is_unknown || logging.is_some();
        // A task passes only within an era. Across eras the host waits for it.
        offer.tasks |= match server.era() {
            Some(Era::Modern) => is_modern && listing.capabilities.supports_tasks(),
            _ => !is_modern && listing.has_tasks(),
        };
    }
    offer
}

fn capabilities(gateway: &Gateway, offer: Offer, is_modern: bool) -> Value {
    let tools = ServerCapabilities::builder().enable_tools().enable_tool_list_changed().build();
    let mut all = json!(Callers::declare(tools));
    let tasks = json!({"list": {}, "cancel": {}, "requests": {"tools": {"call": {}}}});
    for (key, is_offered, value) in [
        ("prompts", offer.prompts, json!({"listChanged": true})),
        (
            "resources",
            offer.resources,
            json!({"subscribe": offer.subscriptions, "listChanged": true}),
        ),
        ("completions", offer.completions, json!({})),
        ("logging", offer.logging, json!({})),
        ("tasks", offer.tasks && !is_modern, tasks),
    ] {
        if is_offered {
            all[key] = value;
        }
    }
    if offer.tasks && is_modern {
        all["extensions"][TASKS_EXTENSION] = json!({});
    }
    let apps = |server: &Server| {
        server.listing().capabilities.extensions.as_ref()?.get(APPS_EXTENSION).cloned()
    };
    if let Some(apps) = gateway.host.servers().iter().find_map(|server| apps(server)) {
        all["extensions"][APPS_EXTENSION] = apps.into();
    }
    all
}

/// As a member with a comma before it. Of several servers, each one's stand under its name.
fn instructions(gateway: &Gateway) -> String {
    let servers = gateway.host.servers();
    let section = |server: &Server| {
        let text = server.listing().instructions.clone().filter(|text| !text.trim().is_empty())?;
        Some(if servers.len() == 1 {
            text
        } else {
            format!("# MCP server '{}'\n\n{text}", server.name())
        })
    };
    let sections = Vec::from_iter(servers.iter().filter_map(|server| section(server)));
    if sections.is_empty() {
        String::new()
    } else {
        format!(r#","instructions":{}"#, json!(sections.join("\n\n")))
    }
}
