//! The agent with stdio servers whose tools change during a conversation.

use std::process::Stdio;

use hermes_ref::Agent;
use hermes_ref::config::ModelConfig;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::{Value, json};
use tokio::process::Command;
use tokio::sync::watch;
use touchstone_fixtures::markers::nonces_in;
use touchstone_fixtures::record::ServerEvent;
use wiremock::matchers::any;
use wiremock::{Mock, MockServer, Request, ResponseTemplate};

use crate::fixture::Fixture;

async fn model(say: impl Fn(&Value) -> Value + Send + Sync + 'static) -> MockServer {
    let model = MockServer::builder().start().await;
    let respond = move |request: &Request| {
        let message = say(&request.body_json().unwrap());
        ResponseTemplate::new(200).set_body_json(json!({"choices": [{"message": message}]}))
    };
    Mock::given(any()).respond_with(respond).mount(&model).await;
    model
}

fn call(name: &str) -> Value {
    json!({"tool_calls": [{"function": {"name": name}}]})
}

pub(crate) async fn a_tool_that_a_call_adds_is_in_the_next_request() {
    let servers = "s: {tools: [login, {name: orders, hidden: true}], script: [{when: {call: login}, do: [{add: orders}, notify, reply]}]}";
    let fixture = Fixture::new(servers, json!({}));
    let model = model(|request| match request["messages"].as_array().unwrap().as_slice() {
        [_] => call("mcp__s__login"),
        [_, _, _] => call("mcp__s__orders"),
        messages => json!({"content": messages[4]["content"]}),
    })
    .await;
    let endpoint = ModelConfig::new(model.uri().parse().unwrap());
    let answer = Agent::new(fixture.start_host(), endpoint, "m").run("Go.").await.unwrap();
    assert_eq!(nonces_in(&answer).len(), 1, "{answer}");
}

pub(crate) async fn a_reload_reaches_the_model_and_a_signal_leaves_no_process() {
    let servers = "s: {tools: [echo, other], script: [{when: eof, do: ignore}]}";
    let fixture = Fixture::new(servers, json!({}));
    let (report, mut offered) = watch::channel(0);
    let model = model(move |request| {
        report.send_replace(request["tools"].as_array().map_or(0, Vec::len));
        call("mcp__s__echo")
    })
    .await;
    let mut command = Command::new(env!("CARGO_BIN_EXE_hermes-ref"));
    command.args(["run", "--base-url", &model.uri(), "--model=m", "--max-turns=100000", "Go."]);
    command.env_clear().env("HERMES_HOME", fixture.home.path()).kill_on_drop(true);
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let pid = Pid::from_raw(child.id().unwrap().try_into().unwrap());
    offered.wait_for(|tools| *tools == 2).await.unwrap();

    fixture
        .edit_config(|config| config["mcp_servers"]["s"]["tools"] = json!({"exclude": ["other"]}));
    kill(pid, Signal::SIGHUP).unwrap();
    offered.wait_for(|tools| *tools == 1).await.unwrap();

    kill(pid, Signal::SIGTERM).unwrap();
    let output = child.wait_with_output().await.unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(143), 0), "{output:?}");
    fixture.wait_for("s", 2, |event| matches!(event, ServerEvent::Exited { .. })).await;
    assert_eq!(fixture.count("s", |event| matches!(event, ServerEvent::Spawned { .. })), 2);
}
