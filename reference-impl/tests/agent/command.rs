//! `hermes-ref run`: its input, its output, and which endpoint gets which API key.

use std::process::{ExitCode, Stdio};

use hermes_ref::Registry;
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;
use tokio::process::Command;
use wiremock::MockServer;

use crate::agent::setup::{KEY, call, calls, model, requests, says};
use crate::{PROGRAM, in_time};

/// The status, stdout and stderr of `hermes-ref run`. With no `input`, stdin stays open and silent.
/// The config's `dotenv` is written to `.env`.
async fn run(config: &Value, arguments: &[&str], input: Option<&str>) -> (i32, String, String) {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("config.yaml"), config.to_string()).unwrap();
    if let Some(dotenv) = config["dotenv"].as_str() {
        std::fs::write(home.path().join(".env"), dotenv).unwrap();
    }
    let mut command = Command::new(PROGRAM);
    command.arg("run").args(arguments).kill_on_drop(true);
    command.env_clear().env("HERMES_HOME", home.path()).env("OPENAI_API_KEY", "other");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take();
    if let Some(input) = input {
        stdin.take().unwrap().write_all(input.as_bytes()).await.unwrap();
    }
    let output = in_time(child.wait_with_output()).await.unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn config(model: &MockServer) -> Value {
    json!({"model": {"base_url": model.uri(), "api_key": KEY, "default": "m"}})
}

/// The key and the model's name in each request.
async fn asked(model: &MockServer) -> Vec<String> {
    let describe = |request: &wiremock::Request| {
        let name = &request.body_json::<Value>().unwrap()["model"];
        format!("{} {}", request.headers["authorization"].to_str().unwrap(), name.as_str().unwrap())
    };
    model.received_requests().await.unwrap().iter().map(describe).collect()
}

#[tokio::test]
async fn the_answer_alone_is_printed_and_a_dash_reads_the_prompt() {
    let model = model(vec![says("One.\nTwo.")]).await;
    let printed = (0, "One.\nTwo.\n".to_owned(), String::new());
    assert_eq!(run(&config(&model), &["Go."], None).await, printed);
    assert_eq!(run(&config(&model), &["-"], Some("Piped.")).await, printed);
    assert_eq!(requests(&model).await[1]["messages"][0]["content"], "Piped.");
}

#[tokio::test]
async fn the_configured_key_stays_with_its_origin() {
    let (own, other) = (model(vec![says("A.")]).await, model(vec![says("B.")]).await);
    run(&config(&own), &["--model", "n", "Go."], None).await;
    for url in [own.uri(), other.uri()] {
        run(&config(&own), &["--base-url", &url, "Go."], None).await;
    }
    assert_eq!(asked(&own).await, [format!("Bearer {KEY} n"), format!("Bearer {KEY} m")]);
    assert_eq!(asked(&other).await, ["Bearer other m"]);
}

#[tokio::test]
async fn a_key_in_dotenv_goes_only_to_the_endpoint_that_it_is_for() {
    let model = model(vec![says("A.")]).await;
    for named in [String::new(), format!("OPENAI_BASE_URL={}/v1", model.uri())] {
        let config = json!({"dotenv": format!("OPENAI_API_KEY=stored\n{named}")});
        run(&config, &["--base-url", &model.uri(), "--model", "m", "Go."], None).await;
    }
    assert_eq!(asked(&model).await, ["Bearer other m", "Bearer stored m"]);
}

#[tokio::test]
async fn the_turn_limit_comes_from_the_flag_or_else_the_config() {
    let model = model(vec![calls(&[call("a", "nothing", "")])]).await;
    let mut config = config(&model);
    config["agent"] = json!({"max_turns": 2});
    for (arguments, limit) in [(&["Go."][..], 2), (&["--max-turns=3", "Go."], 3)] {
        let (status, stdout, stderr) = run(&config, arguments, None).await;
        assert_eq!((status, stdout.as_str()), (1, ""));
        assert!(stderr.contains(&format!("turn limit of {limit}")), "{stderr}");
    }
    assert_eq!(requests(&model).await.len(), 5);
}

#[tokio::test]
async fn what_is_missing_is_named_before_anything_is_sent() {
    let model = model(vec![says("A.")]).await;
    for (config, arguments, words) in [
        (json!({"model": "m"}), &["Go."][..], "set model.base_url"),
        (json!({}), &["--base-url", &model.uri(), "Go."], "set model.default"),
        (json!({"model": {"base_url": "${UNSET}"}}), &["Go."], "UNSET is not set"),
        (config(&model), &["--base-url", "nonsense", "Go."], "expected a URL"),
        (config(&model), &[" "], "the prompt is empty"),
    ] {
        let (status, _, stderr) = run(&config, arguments, None).await;
        assert!(status == 2 && stderr.contains(words), "{stderr}");
    }
    assert!(requests(&model).await.is_empty());
}

#[test]
fn bad_arguments_do_not_end_a_program_that_embeds_the_command() {
    let status =
        hermes_ref::cli::run_agent(Registry::new(), ["--max-turns=0".into(), "Go.".into()]);
    assert_eq!(status, ExitCode::from(2));
}
