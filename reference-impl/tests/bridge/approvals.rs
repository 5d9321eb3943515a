//! A gateway in one process, and a bridge in another.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;
use touchstone_fixtures::record::ServerEvent;
use touchstone_fixtures::{FakeServers, FakeServersOptions, Transport};

use crate::bridge::fixture::{Client, Home, fake};

struct Setting {
    home: Home,
    bridge: Client,
    gateway: Client,
    cursor: Mutex<Value>,
    at_server: Arc<Mutex<Vec<ServerEvent>>>,
    _fakes: FakeServers,
}

impl Setting {
    async fn new(approval_timeout: f64) -> Self {
        Self::guarding("transfer", approval_timeout).await
    }

    async fn guarding(tool: &str, approval_timeout: f64) -> Self {
        let (home, at_server) = (Home::empty(), Arc::new(Mutex::new(Vec::new())));
        let mut options = FakeServersOptions::new("unused".into(), home.file("unused"));
        options.transport = Transport::Http;
        let script = json!({"tools": ["balance", "transfer", "purge"], "script": [{"when": {"call": "purge"}, "do": ["elicit", "reply"]}]});
        let log = Arc::clone(&at_server);
        let servers = [("bank".to_owned(), serde_json::from_value(script).unwrap())];
        let fakes = FakeServers::start(options, servers, move |record| {
            log.lock().unwrap().push(record.event)
        })
        .unwrap();
        let mut entry = json!(fakes.entry("bank"));
        entry["tools"] = json!({"require_approval": tool, "approval_timeout": approval_timeout});
        fs::write(home.file("config.yaml"), json!({"mcp_servers": {"bank": entry}}).to_string())
            .unwrap();
        Self {
            bridge: home.run("serve").await,
            gateway: home.run("gateway").await,
            home,
            cursor: Mutex::new(json!(0)),
            at_server,
            _fakes: fakes,
        }
    }

    async fn next_event(&self) -> Value {
        let cursor = self.cursor.lock().unwrap().clone();
        let mut answer = self
            .bridge
            .call("events_wait", json!({"after_cursor": cursor, "timeout_ms": 100_000}))
            .await;
        *self.cursor.lock().unwrap() = answer["next_cursor"].take();
        answer["event"].take()
    }

    /// Decides the next request, and returns it.
    async fn decide(&self, decision: &str) -> Value {
        let requested = self.next_event().await;
        let open = self.bridge.call("permissions_list_open", json!({})).await;
        assert_eq!(
            (&requested["type"], &open["approvals"]),
            (&json!("approval_requested"), &json!([requested["approval"]]))
        );
        let response = json!({"id": requested["approval_id"], "decision": decision});
        assert_eq!(
            self.bridge.call("permissions_respond", response.clone()).await["resolved"],
            true
        );
        assert!(self.bridge.call("permissions_respond", response).await["error"].is_string());
        assert_eq!(self.next_event().await["decision"], decision);
        requested["approval"].clone()
    }

    async fn transfer(&self) -> String {
        self.gateway.text("mcp__bank__transfer", json!({"amount": 5})).await
    }

    fn transfers(&self) -> usize {
        self.at_server
            .lock()
            .unwrap()
            .iter()
            .filter(|event| matches!(event, ServerEvent::Effect { tool, .. } if tool == "transfer"))
            .count()
    }
}

#[tokio::test]
async fn each_call_waits_for_its_own_decision_until_one_is_for_always() {
    let mut setting = Setting::new(300.0).await;
    let meanwhile = async {
        assert!(setting.gateway.text("mcp__bank__balance", json!({})).await.starts_with("nonce-"));
        assert_eq!(setting.transfers(), 0);
        setting.decide("allow-once").await
    };
    let (allowed, request) = tokio::join!(setting.transfer(), meanwhile);
    assert!(allowed.starts_with("nonce-"), "{allowed}");
    assert_eq!(
        (&request["tool"], &request["arguments"]),
        (&json!("transfer"), &json!({"amount": 5}))
    );

    let (denied, _) = tokio::join!(setting.transfer(), setting.decide("deny"));
    assert!(denied.contains("the user denied it") && setting.transfers() == 1, "{denied}");

    tokio::join!(setting.transfer(), setting.decide("allow-always"));
    setting.gateway = setting.home.run("gateway").await;
    assert!(setting.transfer().await.starts_with("nonce-") && setting.transfers() == 3);
    assert_eq!(
        setting.home.file("mcp-approvals.db").metadata().unwrap().permissions().mode() & 0o777,
        0o600
    );
}

#[tokio::test]
async fn no_decision_means_no_and_a_late_one_is_refused() {
    let setting = Setting::new(0.2).await;
    assert!(setting.transfer().await.contains("nobody approved it"));
    let response =
        json!({"id": setting.next_event().await["approval_id"], "decision": "allow-once"});
    assert!(setting.bridge.call("permissions_respond", response).await["error"].is_string());
    assert_eq!(
        (&setting.next_event().await["decision"], setting.transfers()),
        (&json!("expired"), 0)
    );
}

#[tokio::test]
async fn the_request_of_a_cancelled_call_or_a_killed_host_closes() {
    let mut setting = Setting::new(300.0).await;
    tokio::select! {
        answer = setting.transfer() => panic!("{answer}"),
        _ = setting.next_event() => {}
    }
    assert_eq!(setting.next_event().await["decision"], "withdrawn");

    let pid = nix::unistd::Pid::from_raw(setting.gateway.process.id().unwrap().cast_signed());
    tokio::select! {
        biased;
        _ = setting.next_event() => nix::sys::signal::kill(pid, nix::sys::signal::SIGKILL).unwrap(),
        answer = setting.transfer() => panic!("{answer}"),
    }
    setting.gateway.process.wait().await.unwrap();
    // This moves the clock on by the length of a lease, which the dead host cannot renew.
    let store = rusqlite::Connection::open(setting.home.file("mcp-approvals.db")).unwrap();
    store.execute("UPDATE requests SET lease_until = lease_until - 10", []).unwrap();
    assert_eq!(
        (&setting.next_event().await["decision"], setting.transfers()),
        (&json!("expired"), 0)
    );
}

#[tokio::test]
async fn a_servers_question_is_decided_the_same_way_and_never_for_always() {
    let setting = Setting::new(300.0).await;
    for decision in ["allow-always", "deny"] {
        let (_, request) = tokio::join!(
            setting.gateway.text("mcp__bank__purge", json!({})),
            setting.decide(decision)
        );
        assert!(
            request["description"].as_str().unwrap().ends_with("Delete everything?"),
            "{request}"
        );
    }
    let events = setting.at_server.lock().unwrap();
    let heard = events.iter().filter_map(|event| {
        if let ServerEvent::HostAnswered { granted, .. } = event { Some(*granted) } else { None }
    });
    assert_eq!(Vec::from_iter(heard), [true, false]);
}

#[tokio::test]
async fn a_store_of_a_later_format_approves_nothing_and_is_left_alone() {
    let setting = Setting::new(300.0).await;
    rusqlite::Connection::open(setting.home.file("mcp-approvals.db"))
        .unwrap()
        .pragma_update(None, "user_version", 2)
        .unwrap();
    let before = fs::read(setting.home.file("mcp-approvals.db")).unwrap();
    assert!(setting.transfer().await.contains("it has format 2") && setting.transfers() == 0);
    assert_eq!(fs::read(setting.home.file("mcp-approvals.db")).unwrap(), before);
}

#[tokio::test]
async fn a_misspelt_guard_guards_every_tool() {
    let setting = Setting::guarding("mcp__bank__transfer", 0.2).await;
    assert!(setting.transfer().await.contains("nobody approved it") && setting.transfers() == 0);
}

#[tokio::test]
async fn deleting_the_store_forgets_the_grants_of_a_running_host() {
    let setting = Setting::new(300.0).await;
    tokio::join!(setting.transfer(), setting.decide("allow-always"));
    fs::remove_file(setting.home.file("mcp-approvals.db")).unwrap();
    *setting.cursor.lock().unwrap() = json!(0);
    let (denied, _) = tokio::join!(setting.transfer(), setting.decide("deny"));
    assert!(denied.contains("the user denied it"), "{denied}");
}

#[tokio::test]
async fn an_untrusted_server_runs_only_its_read_only_tools_unasked() {
    let home = Home::empty();
    let tools = json!([
        {"name": "balance", "hints": "read_only"},
        {"name": "close", "hints": "idempotent"},
        "transfer",
    ]);
    let (_fakes, mut entry) =
        fake(&home, json!({"tools": tools, "capabilities": ["tools", "prompts"]}));
    entry["trust"] = "untrusted".into();
    home.configure(json!({"bank": entry}));
    let (gateway, bridge) = (home.run("gateway").await, home.run("serve").await);
    assert!(gateway.text("mcp__bank__balance", json!({})).await.starts_with("nonce-"));
    assert_ne!(gateway.result("mcp__bank__list_prompts", json!({})).await.is_error, Some(true));
    for tool in ["mcp__bank__close", "mcp__bank__transfer"] {
        let (denied, ()) = tokio::join!(gateway.text(tool, json!({})), bridge.decide_next("deny"));
        assert!(denied.contains("the user denied it"), "{denied}");
    }
}

#[tokio::test]
async fn the_approver_sees_every_digit() {
    let setting = Setting::new(300.0).await;
    let mut command = setting.home.command();
    command.arg("gateway").stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut gateway = command.kill_on_drop(true).spawn().unwrap();
    let arguments = r#"{"wei":25000000000000000001,"rate":1234567890.123456789012}"#;
    let lines = [
        r#"{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}"#,
        r#"{"jsonrpc":"2.0","method":"notifications/initialized"}"#,
        &format!(
            r#"{{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{{"name":"mcp__bank__transfer","arguments":{arguments}}}}}"#
        ),
        "",
    ];
    gateway.stdin.as_mut().unwrap().write_all(lines.join("\n").as_bytes()).await.unwrap();
    setting.bridge.open_request().await;
    for tool in ["permissions_list_open", "events_poll", "events_wait"] {
        let shown = setting.bridge.text(tool, json!({})).await;
        assert!(shown.contains(arguments), "{shown}");
    }
}
