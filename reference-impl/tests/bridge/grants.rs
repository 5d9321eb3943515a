//! For how long an `allow-always` holds.

use std::fs;
use std::process::Stdio;

use rusqlite::Connection;
use serde_json::{Value, json};
use wiremock::{Mock, MockServer, Request, ResponseTemplate};

use crate::bridge::fixture::{Client, Home};

const TOOL: &str = "conversations_list";

fn guard(home: &Home, mut entry: Value) {
    entry["tools"] = json!({"require_approval": true});
    home.configure(json!({"chats": entry}));
}

/// Whether a new host asks before it calls the tool. If so, it is allowed always.
async fn is_asked(home: &Home, user: &Client, tool: &str) -> bool {
    let (gateway, tool) = (home.run("gateway").await, format!("mcp__chats__{tool}"));
    let mut call = std::pin::pin!(gateway.call(&tool, json!({})));
    let (answer, was_asked) = tokio::select! {
        answer = &mut call => (answer, false),
        _ = user.open_request() => (tokio::join!(call, user.decide_next("allow-always")).0, true),
    };
    assert_eq!(answer["count"], 0);
    was_asked
}

#[tokio::test]
async fn a_grant_ends_when_the_environment_or_the_folder_changes() {
    let home = Home::empty();
    let (user, mut entry) = (home.run("serve").await, home.entry("serve"));
    entry["env"]["API_KEY"] = "${KEY}".into();
    guard(&home, entry.clone());
    for (key, is_new) in
        [("sk-test-made-up", true), ("sk-test-made-up", false), ("sk-live-made-up", true)]
    {
        fs::write(home.file(".env"), format!("KEY={key}")).unwrap();
        assert_eq!(is_asked(&home, &user, TOOL).await, is_new, "{key}");
    }
    entry["timeout"] = 99.into();
    entry["env"].as_object_mut().unwrap().sort_keys();
    guard(&home, entry.clone());
    assert!(!is_asked(&home, &user, TOOL).await);
    entry["cwd"] = json!(home.path());
    guard(&home, entry);
    assert!(is_asked(&home, &user, TOOL).await);

    // Without the key, the database alone does not even confirm a right guess.
    assert!(
        !String::from_utf8_lossy(&fs::read(home.file("mcp-approvals.db")).unwrap())
            .contains("made-up")
    );
    fs::remove_file(home.file("mcp-approvals.key")).unwrap();
    assert!(is_asked(&home, &user, TOOL).await);
}

#[tokio::test]
async fn a_grant_ends_when_a_header_or_the_sign_in_changes() {
    let (home, server) = (Home::empty(), MockServer::builder().start().await);
    let answer = |request: &Request| {
        let message: Value = request.body_json().unwrap();
        let result = json!({
            "protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": {"name": "s", "version": "1"},
        });
        let result = match message["method"].as_str().unwrap() {
            "initialize" => result,
            "tools/list" => json!({"tools": [{"name": TOOL, "inputSchema": {"type": "object"}}]}),
            "tools/call" => json!({"content": [{"type": "text", "text": r#"{"count": 0}"#}]}),
            _ => return ResponseTemplate::new(202),
        };
        ResponseTemplate::new(200)
            .set_body_json(json!({"jsonrpc": "2.0", "id": message["id"], "result": result}))
    };
    Mock::given(wiremock::matchers::method("POST")).respond_with(answer).mount(&server).await;
    let user = home.run("serve").await;
    fs::create_dir(home.file("mcp-tokens")).unwrap();
    for (tenant, person, is_new) in [
        ("test", "ann", true),
        ("test", "ann", false),
        ("live", "ann", true),
        ("live", "bob", true),
    ] {
        let tokens =
            json!({"access_token": format!("a-{person}"), "refresh_token": format!("r-{person}")});
        fs::write(home.file("mcp-tokens/chats.json"), tokens.to_string()).unwrap();
        let headers = json!({"X-Tenant": tenant});
        guard(
            &home,
            json!({"url": server.uri(), "protocol": "legacy", "auth": "oauth", "headers": headers}),
        );
        assert_eq!(is_asked(&home, &user, TOOL).await, is_new, "{tenant} {person}");
    }
}

#[tokio::test]
async fn a_grant_ends_with_mcp_remove_and_with_mcp_add() {
    let home = Home::empty();
    let user = home.run("serve").await;
    let add = ["add", "chats", "--command", crate::PROGRAM, "--args", "mcp", "serve"];
    for command in [&["list"][..], &["remove", "chats"], &add] {
        let mut process = home.command();
        process.args(command).env("HOME", home.path()).stdin(Stdio::null());
        let output = process.output().await.unwrap();
        assert!(output.status.success(), "{output:?}");
        guard(&home, home.entry("serve"));
        assert!(is_asked(&home, &user, TOOL).await, "{command:?}");
        if command[0] == "remove" {
            home.configure(json!({}));
        }
    }
}

#[tokio::test]
async fn the_store_of_the_first_release_opens_whole_and_its_grants_become_bound() {
    let home = Home::empty();
    let store = Connection::open(home.file("mcp-approvals.db")).unwrap();
    store.execute_batch(include_str!("approvals-0.1.0.sql")).unwrap();
    store.execute_batch("UPDATE requests SET expires_at = 4e9, lease_until = 4e9").unwrap();
    let user = home.run("serve").await;
    // The cursor before the first approval event.
    let history = user.call("events_poll", json!({"after_cursor": 1 << 22})).await;
    assert_eq!((history["events"].as_array().unwrap().len(), &history["gap"]), (5, &json!(false)));
    let open = user.open_request().await;
    assert_eq!((&open["tool"], &open["arguments"]), (&json!("events_poll"), &json!({"limit": 5})));
    user.decide_next("deny").await;

    let mut entry = home.entry("serve");
    guard(&home, entry.clone());
    assert!(!is_asked(&home, &user, TOOL).await);
    assert!(!is_asked(&home, &user, TOOL).await);
    entry["env"]["ACCOUNT"] = "live".into();
    guard(&home, entry);
    // This one has not been called since the upgrade.
    assert!(is_asked(&home, &user, "channels_list").await);
    assert!(is_asked(&home, &user, TOOL).await);
}
