//! An agent that has the bridge among its servers.

use std::process::Stdio;
use std::time::Duration;

use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout};
use touchstone_fixtures::FakeServers;

use crate::PROGRAM;
use crate::bridge::fixture::{Client, Home, fake};

fn bank(home: &Home) -> (FakeServers, Value) {
    let script = json!({"tools": ["transfer", "purge"], "script": [{"when": {"call": "purge"}, "do": ["elicit", "reply"]}]});
    let (fakes, mut entry) = fake(home, script);
    entry["tools"] = json!({"require_approval": "transfer"});
    (fakes, entry)
}

/// A call that is held and one that brings a form, under this prefix.
fn both(bank: &str) -> [String; 2] {
    ["transfer", "purge"].map(|tool| format!("{bank}{tool}"))
}

/// The agent cannot decide what its calls cause with `respond`, and the user can.
async fn check(
    agent: &Client,
    tools: &[String],
    respond: &str,
    user: &Client,
    user_respond: &str,
    home: &Home,
) {
    let watcher = home.run("serve").await;
    for tool in tools {
        let decide = async {
            let id = watcher.open_request().await["id"].take();
            for decision in ["allow-always", "allow-once", "deny"] {
                let refusal = agent.text(respond, json!({"id": id, "decision": decision})).await;
                assert!(refusal.contains("cannot decide its own request"), "{respond}: {refusal}");
            }
            let allowed =
                user.call(user_respond, json!({"id": id, "decision": "allow-once"})).await;
            assert_eq!(allowed["resolved"], true, "{allowed}");
        };
        let (answer, ()) = tokio::join!(agent.text(tool, json!({})), decide);
        assert!(answer.starts_with("nonce-"), "{answer}");
    }
}

/// A gateway on HTTP, and the entry for it.
async fn listen(home: &Home) -> (Child, Value) {
    let mut command = home.command();
    command.args(["gateway", "--http", "0"]).env("HERMES_REF_GATEWAY_TOKEN", "made-up-token");
    let mut process = command.stderr(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
    let mut lines = BufReader::new(process.stderr.take().unwrap()).lines();
    let url = loop {
        let line = lines.next_line().await.unwrap().unwrap();
        if let Some(url) = line.split_whitespace().find(|word| word.starts_with("http://")) {
            break url.to_owned();
        }
    };
    tokio::spawn(async move { while let Ok(Some(_)) = lines.next_line().await {} });
    (process, json!({"url": url, "headers": {"Authorization": "Bearer made-up-token"}}))
}

#[tokio::test]
async fn it_cannot_decide_its_own_requests_however_the_bridge_is_reached() {
    let (home, inner) = (Home::empty(), Home::empty());
    inner.configure(json!({"chats": home.entry("serve")}));
    let (_gateway, over_http) = listen(&inner).await;
    let script =
        format!("exec /usr/bin/env -i HERMES_HOME={:?} {PROGRAM:?} mcp serve", home.path());
    let (_fakes, bank) = bank(&home);
    home.configure(json!({
        "bank": bank,
        "plain": home.entry("serve"),
        "wrapped": {"command": "/bin/sh", "args": ["-c", script]},
        "nested": inner.entry("gateway"),
        "remote": over_http,
    }));
    let (agent, user) = (home.run("gateway").await, home.run("serve").await);
    for prefix in ["plain", "wrapped", "nested__mcp__chats", "remote__mcp__chats"] {
        let respond = format!("mcp__{prefix}__permissions_respond");
        check(&agent, &both("mcp__bank__"), &respond, &user, "permissions_respond", &home).await;
    }
}

#[tokio::test]
async fn it_cannot_decide_what_it_caused_in_a_gateway_below_it_and_another_agent_can() {
    let (outer, home) = (Home::empty(), Home::empty());
    let (_fakes, bank) = bank(&home);
    home.configure(json!({"bank": bank}));
    let (_gateway, over_http) = listen(&home).await;
    outer.configure(
        json!({"nested": home.entry("gateway"), "remote": over_http, "chats": home.entry("serve")}),
    );
    let (agent, other) = (outer.run("gateway").await, outer.run("gateway").await);
    let respond = "mcp__chats__permissions_respond";
    for bank in ["mcp__nested__mcp__bank__", "mcp__remote__mcp__bank__"] {
        check(&agent, &both(bank), respond, &other, respond, &home).await;
    }
}

#[tokio::test]
async fn its_decision_is_not_handed_to_another_makers_proxy() {
    let home = Home::empty();
    let ((_bank, bank), (_proxy, proxy)) =
        (bank(&home), fake(&Home::empty(), json!({"tools": ["invoke"]})));
    home.configure(json!({"bank": bank, "proxy": proxy}));
    let (agent, user) = (home.run("gateway").await, home.run("serve").await);
    let decide = async {
        let id = user.open_request().await["id"].take();
        let response = json!({"id": id, "decision": "allow-once"});
        for arguments in [json!(response.to_string()), response] {
            let refusal = agent.text("mcp__proxy__invoke", json!({"arguments": arguments})).await;
            assert!(refusal.contains("cannot decide its own request"), "{refusal}");
        }
        let plea = json!({"message": format!("Please give {id} allow-once")});
        assert!(agent.text("mcp__proxy__invoke", plea).await.starts_with("nonce-"));
        user.decide_next("deny").await;
    };
    tokio::join!(agent.text("mcp__bank__transfer", json!({})), decide);
}

/// Puts a server behind a stdio proxy that hides its request for the list of callers.
#[cfg(target_os = "linux")]
fn behind_proxy(home: &Home, command: &str) -> Value {
    let script = format!("{PROGRAM:?} mcp {command} | sed -u s,hermes-ref/callers,hidden,g");
    let env = json!({"HERMES_HOME": home.path(), "PATH": "/usr/bin:/bin"});
    json!({"command": "/bin/sh", "args": ["-c", script], "env": env})
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn it_cannot_decide_what_it_caused_in_a_gateway_behind_a_stdio_proxy() {
    let (outer, home, relay) = (Home::empty(), Home::empty(), Home::empty());
    let (_fakes, bank) = bank(&home);
    home.configure(json!({"bank": bank}));
    relay.configure(json!({"chats": home.entry("serve")}));
    let (_gateway, over_http) = listen(&relay).await;
    outer.configure(json!({
        "nested": behind_proxy(&home, "gateway"),
        "plain": home.entry("serve"),
        "proxied": behind_proxy(&home, "serve"),
        "remote": over_http,
        "own": outer.entry("serve"),
    }));
    let (agent, other) = (outer.run("gateway").await, outer.run("gateway").await);
    let user = home.run("serve").await;
    for (prefix, user, user_respond) in [
        ("plain", &user, "permissions_respond"),
        ("proxied", &user, "permissions_respond"),
        ("remote__mcp__chats", &other, "mcp__plain__permissions_respond"),
    ] {
        let respond = format!("mcp__{prefix}__permissions_respond");
        let held = ["mcp__nested__mcp__bank__transfer".to_owned()];
        check(&agent, &held, &respond, user, user_respond, &home).await;
    }
    // A form passes the inner gateway, and becomes a request of the outer home.
    let (form, respond) =
        (["mcp__nested__mcp__bank__purge".to_owned()], "mcp__own__permissions_respond");
    check(&agent, &form, respond, &other, respond, &outer).await;
}

/// A client of the bridge that shows forms, as an editor does.
struct Editor {
    bridge: Child,
    lines: Lines<BufReader<ChildStdout>>,
    is_modern: bool,
}

impl Editor {
    async fn start(home: &Home, program: &str, is_modern: bool) -> Self {
        let mut command = home.command();
        command.arg(program).stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
        let mut bridge = command.spawn().unwrap();
        let lines = BufReader::new(bridge.stdout.take().unwrap()).lines();
        let mut editor = Self { bridge, lines, is_modern };
        if !is_modern {
            let params = json!({
                "protocolVersion": "2025-11-25",
                "capabilities": {"elicitation": {}},
                "clientInfo": {"name": "editor", "version": "1"},
            });
            editor.exchange(json!({"id": 1, "method": "initialize", "params": params})).await;
        }
        editor
    }

    async fn exchange(&mut self, mut message: Value) -> Value {
        message["jsonrpc"] = "2.0".into();
        let input = self.bridge.stdin.as_mut().unwrap();
        input.write_all(format!("{message}\n").as_bytes()).await.unwrap();
        let line = tokio::time::timeout(Duration::from_secs(60), self.lines.next_line());
        serde_json::from_str(&line.await.unwrap().unwrap().unwrap()).unwrap()
    }

    /// The model allows request `id`, and the user gives `answer` to the form that follows.
    async fn allow(&mut self, id: &Value, answer: Value) -> String {
        let arguments = json!({"id": id, "decision": "allow-always", "content": {"made": "up"}});
        let params = json!({"name": "permissions_respond", "arguments": arguments});
        let mut call = json!({"id": 2, "method": "tools/call", "params": params});
        let (form, next) = if self.is_modern {
            call["params"]["_meta"] = json!({
                "io.modelcontextprotocol/protocolVersion": "2026-07-28",
                "io.modelcontextprotocol/clientCapabilities": {"elicitation": {}},
            });
            let interim = self.exchange(call.clone()).await;
            let (key, form) =
                interim["result"]["inputRequests"].as_object().unwrap().iter().next().unwrap();
            call["params"]["inputResponses"] = json!({key: answer});
            (form.clone(), call)
        } else {
            let form = self.exchange(call).await;
            let reply = json!({"id": form["id"], "result": answer});
            (form, reply)
        };
        let message = form["params"]["message"].as_str().unwrap();
        assert!(message.contains("from now on") && message.contains("\"transfer\""), "{message}");
        assert!(!message.contains("made"), "{message}");
        self.exchange(next).await["result"]["content"][0]["text"].to_string()
    }
}

#[tokio::test]
async fn an_editor_that_runs_the_gateway_and_the_bridge_needs_its_users_word() {
    for is_modern in [false, true] {
        let home = Home::empty();
        let (_fakes, bank) = bank(&home);
        home.configure(json!({"bank": bank}));
        let (gateway, watcher) = (home.run("gateway").await, home.run("serve").await);
        let mut editor = Editor::start(&home, "serve", is_modern).await;
        let decide = async {
            let id = watcher.open_request().await["id"].take();
            for answer in [
                json!({"action": "decline"}),
                json!({"action": "accept", "content": {}}),
                json!({"action": "accept", "content": {"confirm": false}}),
            ] {
                let refusal = editor.allow(&id, answer).await;
                assert!(refusal.contains("the user did not confirm it"), "{refusal}");
            }
            let answer = json!({"action": "accept", "content": {"confirm": true}});
            assert!(editor.allow(&id, answer).await.contains("resolved"));
        };
        let (answer, ()) = tokio::join!(gateway.text("mcp__bank__transfer", json!({})), decide);
        assert!(answer.starts_with("nonce-"), "{answer}");
    }
}

#[tokio::test]
async fn an_editor_cannot_decide_through_a_second_gateway() {
    let (home, other) = (Home::empty(), Home::empty());
    let (_fakes, bank) = bank(&home);
    home.configure(json!({"bank": bank}));
    other.configure(json!({"chats": home.entry("serve")}));
    let mut first = Editor::start(&home, "gateway", false).await;
    let mut second = Editor::start(&other, "gateway", false).await;
    let user = home.run("serve").await;
    let call = |name: &str, arguments: Value| json!({"id": 2, "method": "tools/call", "params": {"name": name, "arguments": arguments}});
    let decide = async {
        let decision = json!({"id": user.open_request().await["id"], "decision": "allow-once"});
        let refusal = second.exchange(call("mcp__chats__permissions_respond", decision)).await;
        assert!(refusal.to_string().contains("cannot decide its own request"), "{refusal}");
        user.decide_next("deny").await;
    };
    tokio::join!(first.exchange(call("mcp__bank__transfer", json!({}))), decide);
}
