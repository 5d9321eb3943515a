//! `Host` and `Registry` as a program that embeds them uses them.

use std::env;
use std::process::ExitCode;

use hermes_ref::{Config, Home, Host, Registry};
use serde_json::{Value, json};
use touchstone_fixtures::record::{Inbound, Outbound, ServerEvent};

use crate::fixture::Fixture;

const EMBED: &str = "--embed-the-host";

fn names(host: &Host) -> Vec<String> {
    host.registry().tools().into_iter().map(|tool| tool.name.into_owned()).collect()
}

pub(crate) async fn definitions_are_in_openai_format() {
    let fixture = Fixture::new(
        "my-docs: {capabilities: [tools, resources, prompts], tools: [get-page, list_prompts]}",
        json!({}),
    );
    let host = fixture.discovered_host().await;
    insta::assert_snapshot!(format!("{:#}", Value::from(host.registry().definitions())));
    assert_eq!(
        host.registry().toolset_of("mcp__my_docs__get_page").as_deref(),
        Some("mcp-my-docs")
    );
    host.shutdown().await;
    assert_eq!(names(&host), Vec::<String>::new());
}

pub(crate) async fn the_earlier_naming_is_a_setting() {
    let fixture =
        Fixture::new("github: {tools: [create_issue]}", json!({"mcp_tool_naming": "legacy"}));
    assert_eq!(names(&fixture.discovered_host().await), ["mcp_github_create_issue"]);
}

pub(crate) async fn the_later_server_takes_a_name_whichever_connects_first() {
    for (slow, quick) in [("a-b", "a_b"), ("a_b", "a-b")] {
        let script = "{tools: [t], starts: slow, script: [{when: handshake, during: slow, do: [hold, reply]}]}";
        let fixture = Fixture::new(
            &format!("a-b: {script}\na_b: {script}"),
            json!({"mcp_discovery_timeout": 60}),
        );
        fixture.order(quick, "[{leave: slow}]");
        let host = fixture.start_host();
        fixture
            .wait_for(quick, 1, |event| {
                matches!(event, ServerEvent::Sent { message: Outbound::List { .. }, .. })
            })
            .await;
        fixture.order(slow, "[{leave: slow}, release]");
        host.discovered().await;

        let toolsets: Vec<_> =
            names(&host).iter().map(|name| host.registry().toolset_of(name).unwrap()).collect();
        assert_eq!(
            (names(&host)[0].as_str(), toolsets),
            ("mcp__a_b__t", vec!["mcp-a_b".to_owned(), "mcp-a-b".to_owned()])
        );
    }
}

pub(crate) async fn replies_are_a_result_or_an_error() {
    let servers = "
s:
  capabilities: [tools, resources, prompts]
  tools: [echo, refuse, reject, die]
  script:
    - {when: {call: refuse}, do: tool_error}
    - {when: {call: reject}, do: {rpc_error: -32602}}
    - {when: {call: die}, do: crash}";
    let fixture =
        Fixture::new(servers, json!({"mcp_servers": {"s": {"breaker": {"threshold": 1}}}}));
    let host = fixture.discovered_host().await;
    let tools = [
        "echo",
        "refuse",
        "reject",
        "list_resources",
        "read_resource",
        "list_prompts",
        "get_prompt",
        "die",
        "echo",
    ];
    let replies = host
        .registry()
        .dispatch_batch(
            tools.map(|tool| (format!("mcp__s__{tool}"), json!({"name": "greeting"}))).into(),
        )
        .await;

    let lines: Vec<String> =
        tools.iter().zip(replies).map(|(tool, reply)| format!("{tool}: {reply}")).collect();
    insta::with_settings!({filters => vec![("nonce-[0-9a-f]+", "nonce-N"), (r"~\d+s", "~Ns")]}, { insta::assert_snapshot!(lines.join("\n")) });
}

pub(crate) async fn only_a_repeatable_call_is_sent_again() {
    for (hints, is_repeated) in
        [("read_only", true), ("idempotent", true), ("destructive", false), ("[]", false)]
    {
        let servers = format!(
            "s: {{tools: [{{name: t, hints: {hints}}}], script: [{{when: {{call: t}}, nth: 1, do: [effect, crash]}}]}}"
        );
        let fixture = Fixture::new(&servers, json!({}));
        let host = fixture.discovered_host().await;
        let reply = host.registry().dispatch("mcp__s__t", json!({})).await;
        let effects = fixture.count("s", |event| matches!(event, ServerEvent::Effect { .. }));
        let is_unknown =
            reply["error"].as_str().is_some_and(|error| error.contains("outcome is unknown"));
        assert_eq!(
            (effects, is_unknown),
            if is_repeated { (2, false) } else { (1, true) },
            "{hints}: {reply}"
        );
    }
}

pub(crate) async fn a_slow_server_holds_up_discovery_only_for_the_bound() {
    let fixture = Fixture::new(
        "slow: {tools: [t], script: [{when: handshake, do: [hold, reply]}]}",
        json!({"mcp_discovery_timeout": 0.05}),
    );
    let host = fixture.discovered_host().await;
    let mut changes = host.registry().changes();
    assert_eq!(names(&host), Vec::<String>::new());

    fixture.wait_for("slow", 1, |event| matches!(event, ServerEvent::Fault { .. })).await;
    fixture.order("slow", "[release]");
    changes.changed().await.unwrap();
    assert_eq!(names(&host), ["mcp__slow__t"]);
}

pub(crate) async fn a_frozen_server_is_replaced_and_one_that_ignores_ping_is_not() {
    let servers = "
frozen: {tools: [t], script: [{when: ping, nth: 1, do: [stop_reading, hang]}]}
aloof: {tools: [t], script: [{when: ping, do: hang}]}";
    let settings = json!({"keepalive_interval": 0.05, "connect_timeout": 2});
    let fixture =
        Fixture::new(servers, json!({"mcp_servers": {"frozen": settings, "aloof": settings}}));
    let host = fixture.discovered_host().await;
    let is_spawn = |event: &ServerEvent| matches!(event, ServerEvent::Spawned { .. });

    fixture.wait_for("frozen", 2, is_spawn).await;
    fixture
        .wait_for("aloof", 2, |event| {
            matches!(event, ServerEvent::Received { message: Inbound::Ping, .. })
        })
        .await;
    assert!(host.registry().dispatch("mcp__frozen__t", json!({})).await["result"].is_string());
    assert_eq!(fixture.count("aloof", is_spawn), 1);
}

/// A program that uses the library and never calls `keeper::run_if_requested`.
pub(crate) fn embed_if_requested() -> Option<ExitCode> {
    env::args().nth(1).filter(|flag| flag == EMBED)?;
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let home = Home::from_env().unwrap();
        let _host = Host::start(Config::load(&home).unwrap(), &home, Registry::new());
        std::future::pending().await
    })
}

pub(crate) async fn a_killed_embedder_leaves_no_process() {
    let script = "[{when: list, do: [{child: stubborn}, reply]}, {when: eof, do: ignore}, {when: sigterm, do: ignore}]";
    let fixture = Fixture::new(&format!("s: {{script: {script}}}"), json!({}));
    let mut command = tokio::process::Command::new(env::current_exe().unwrap());
    let mut embedder = command
        .arg(EMBED)
        .env("HERMES_HOME", fixture.home.path())
        .kill_on_drop(true)
        .spawn()
        .unwrap();
    fixture.wait_for("s", 1, |event| matches!(event, ServerEvent::ChildStarted { .. })).await;

    embedder.kill().await.unwrap();
    let has_ended = |event: &ServerEvent| {
        matches!(event, ServerEvent::Exited { scripted: false } | ServerEvent::ChildExited { .. })
    };
    fixture.wait_for("s", 2, has_ended).await;
    assert_eq!(fixture.count("s", has_ended), 2);
}

pub(crate) async fn a_reload_names_afresh_and_keeps_what_it_cannot_read() {
    let fixture = Fixture::new("{a-b: {tools: [t]}, a_b: {tools: [t]}}", json!({}));
    let host = fixture.discovered_host().await;
    let holder = || host.registry().toolset_of("mcp__a_b__t").unwrap();

    fixture.edit_config(|config| config["mcp_servers"]["a_b"]["timeout"] = "soon".into());
    host.reload().await.unwrap();
    assert_eq!((names(&host).len(), holder()), (2, "mcp-a_b".to_owned()));

    fixture.edit_config(|config| config["mcp_servers"]["a_b"] = json!({"enabled": false}));
    host.reload().await.unwrap();
    assert_eq!((names(&host).len(), holder()), (1, "mcp-a-b".to_owned()));

    std::fs::write(fixture.home.path().join("config.yaml"), "").unwrap();
    assert!(host.reload().await.is_err());
    std::fs::remove_file(fixture.home.path().join("config.yaml")).unwrap();
    assert!(host.reload().await.is_err());
    assert!(host.registry().dispatch("mcp__a_b__t", json!({})).await["result"].is_string());
    let spawns =
        |server| fixture.count(server, |event| matches!(event, ServerEvent::Spawned { .. }));
    assert_eq!(["a-b", "a_b"].map(spawns), [1, 1]);
}

pub(crate) async fn tools_that_look_the_same_after_a_reload_call_the_new_process() {
    let fixture = Fixture::new("s: {tools: [t]}", json!({}));
    let host = fixture.discovered_host().await;
    let before = host.registry().definitions();

    fixture.edit_config(|config| config["mcp_servers"]["s"]["timeout"] = 77.into());
    host.reload().await.unwrap();
    assert_eq!(host.registry().definitions(), before);
    assert!(host.registry().dispatch("mcp__s__t", json!({})).await["result"].is_string());
    assert_eq!(fixture.count("s", |event| matches!(event, ServerEvent::Spawned { .. })), 2);
}
