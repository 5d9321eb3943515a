//! The gateway on HTTP: its bearer token, and its checks of `Host` and `Origin`.

use hermes_ref::Host;
use serde_json::{Value, json};

use crate::in_time;
use crate::remote::mock;
use crate::remote::setup::{Running, Setup, browser};

const TOKEN: (&str, &str) = ("HERMES_REF_GATEWAY_TOKEN", "open-sesame");
const BEARER: (&str, &str) = ("authorization", "Bearer open-sesame");

/// The gateway, and its URL.
async fn start(setup: &Setup) -> (Running, String) {
    let mut gateway =
        setup.run(&["gateway", "--http", "0", "--allow-host", "tools.test"], &[TOKEN]);
    let url = gateway.after("listening on ").await;
    (gateway, url)
}

/// A second host as the gateway's client, which sees its tools as `mcp__g__NAME`.
async fn client(url: &str, era: &str) -> Host {
    let entry = json!({"url": url, "protocol": era, "headers": {BEARER.0: BEARER.1}});
    Setup::new(json!({"mcp_servers": {"g": entry}})).host().await
}

async fn call_through(client: &Host, server: &str, arguments: Value) -> Value {
    in_time(client.registry().dispatch(&format!("mcp__g__mcp__{server}__act"), arguments)).await
}

pub(crate) async fn status(url: &str, headers: &[(&str, &str)]) -> u16 {
    let client = json!({"name": "test", "version": "1"});
    let params = json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client});
    let message = json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": params});
    let post = browser().post(url).header("accept", "application/json, text/event-stream");
    let post = headers.iter().fold(post, |post, (name, value)| post.header(*name, *value));
    in_time(post.json(&message).send()).await.unwrap().status().as_u16()
}

#[tokio::test]
async fn only_the_right_token_is_let_in() {
    let setup = Setup::new(json!({}));
    let (_gateway, url) = start(&setup).await;
    assert_eq!(status(&url, &[BEARER]).await, 200);
    assert_eq!(status(&url, &[]).await, 401);
    for wrong in ["Bearer open", "Bearer open-sesame2", "Bearer", "Basic open-sesame", TOKEN.1] {
        assert_eq!(status(&url, &[("authorization", wrong)]).await, 401, "{wrong}");
    }
}

#[tokio::test]
async fn other_host_names_and_origins_are_refused_even_with_the_token() {
    let setup = Setup::new(json!({}));
    let (_gateway, url) = start(&setup).await;
    for (header, expected) in [
        (("host", "localhost:1"), 200),
        (("host", "Tools.test"), 200),
        (("host", "other.test"), 403),
        (("host", "localhost.other.test"), 403),
        (("origin", url.strip_suffix("/mcp").unwrap()), 200),
        (("origin", "https://other.test"), 403),
        (("origin", "http://127.0.0.1:1"), 403),
        (("origin", "null"), 403),
    ] {
        assert_eq!(status(&url, &[BEARER, header]).await, expected, "{header:?}");
    }
}

async fn check_calls_and_changes(era: &str) {
    let server = mock::server().await;
    let entry = json!({"url": mock::url(&server)});
    let setup = Setup::with_server(entry.clone());
    let (_gateway, url) = start(&setup).await;
    let client = client(&url, era).await;
    assert_eq!(call_through(&client, "s", json!({"say": era})).await, json!({"result": era}));

    let mut changes = client.registry().changes();
    setup.configure(json!({"mcp_servers": {"s": entry, "late": entry}}));
    while !client.registry().contains("mcp__g__mcp__late__act") {
        in_time(changes.changed()).await.unwrap();
    }
    assert_eq!(call_through(&client, "late", json!({"say": era})).await, json!({"result": era}));
}

#[tokio::test]
async fn a_legacy_client_calls_and_hears_of_changes() {
    check_calls_and_changes("legacy").await;
}

#[tokio::test]
async fn a_modern_client_calls_and_hears_of_changes() {
    check_calls_and_changes("modern").await;
}

#[tokio::test]
async fn a_servers_log_reaches_stderr_without_its_secrets() {
    let server = mock::server().await;
    let setup = Setup::with_server(
        json!({"url": mock::url(&server), "headers": {"X-Api-Key": "plainwords"}}),
    );
    let (mut gateway, url) = start(&setup).await;
    let line = "neither plainwords nor ghp_0123456789abcdef works";
    call_through(&client(&url, "auto").await, "s", json!({"log": line})).await;
    assert_eq!(
        gateway.after("MCP server 's' logs: ").await,
        "neither [REDACTED] nor [REDACTED] works"
    );
}
