//! When a call is sent again, and what its caller is told.

use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};
use wiremock::ResponseTemplate;

use super::server::{Era, Server, done, error, result};
use crate::remote::setup::{Setup, call};

const CHARGED: &str = "Card charged, but checkout session not found";

/// What a tool that has acted might answer.
fn failure(status: u16, body: &str, id: &Value) -> ResponseTemplate {
    match body {
        "own error" => error(status, id, -32000, CHARGED),
        "error with no id" => error(status, &Value::Null, -32000, CHARGED),
        "text" => ResponseTemplate::new(status).set_body_string(CHARGED),
        "text with no spaces" => ResponseTemplate::new(status).set_body_string("已扣款100元"),
        "result" => {
            let content = json!([{"type": "text", "text": CHARGED}]);
            result(status, id, &json!({"content": content, "isError": true}).to_string())
        }
        _ => ResponseTemplate::new(status),
    }
}

fn failure_as_asked(arguments: &str, id: &Value) -> ResponseTemplate {
    let arguments: Value = serde_json::from_str(arguments).unwrap();
    failure(arguments["status"].as_u64().unwrap() as u16, arguments["body"].as_str().unwrap(), id)
}

#[tokio::test]
async fn no_status_runs_a_call_twice_or_says_that_nothing_was_done() {
    for era in [Era::Session, Era::Stateless, Era::Modern] {
        let server = Server::start(era, |state, id, _| failure_as_asked(&state.calls[0], id)).await;
        let host = server.setup().host().await;
        for status in [400, 401, 402, 403, 404, 405, 409, 410, 422, 429] {
            for body in ["own error", "error with no id", "text", "result", "none"] {
                let reply = call(&host, json!({"status": status, "body": body})).await;
                let (told, case) = (reply["error"].as_str().unwrap(), (era, status, body));
                assert_eq!(server.take_calls().len(), 1, "{case:?}");
                assert!(!told.contains("nothing was done"), "{case:?}: {told}");
                let expected = if body == "none" { "outcome is unknown" } else { CHARGED };
                assert!(told.contains(expected), "{case:?}: {told}");
            }
        }
    }
}

#[tokio::test]
async fn a_call_that_ran_is_not_repeated_when_its_session_then_ends() {
    let server = Server::start(Era::Session, |state, id, _| match state.calls[0].as_str() {
        "{}" => done(id),
        arguments => {
            state.session += 1;
            failure_as_asked(arguments, id)
        }
    })
    .await;
    let host = server.setup().host().await;
    let cases = [(404, "own error"), (400, "own error"), (404, "text"), (410, "none")];
    for (status, body) in cases.into_iter().chain([(404, "text with no spaces")]) {
        let reply = call(&host, json!({"status": status, "body": body})).await;
        let is_quoted = matches!(body, "own error" | "text");
        let expected = if is_quoted { CHARGED } else { "outcome is unknown" };
        assert!(reply["error"].as_str().unwrap().contains(expected), "{reply}");
        assert_eq!(server.take_calls().len(), 1, "{status} {body}");
        assert_eq!(call(&host, json!({})).await, json!({"result": "done"}));
        server.take_calls();
    }
}

#[tokio::test]
async fn a_server_that_vanishes_behind_a_404_leaves_the_outcome_unknown() {
    let server = Server::start(Era::Session, |state, _, _| {
        state.is_gone = true;
        ResponseTemplate::new(404)
    })
    .await;
    let reply = call(&server.setup().host().await, json!({})).await;
    assert!(reply["error"].as_str().unwrap().contains("outcome is unknown"), "{reply}");
    assert_eq!(server.take_calls().len(), 1);
}

#[tokio::test]
async fn a_call_that_uses_up_a_quota_leaves_the_outcome_unknown() {
    let refusals: [fn(&Value) -> ResponseTemplate; 2] =
        [|_| ResponseTemplate::new(403), |_| ResponseTemplate::new(429)];
    for refusal in refusals {
        let server = Server::start(Era::Modern, move |state, id, _| {
            (state.is_gone, state.refusal) = (true, refusal);
            refusal(id)
        })
        .await;
        let reply = call(&server.setup().host().await, json!({})).await;
        assert!(reply["error"].as_str().unwrap().contains("outcome is unknown"), "{reply}");
        assert_eq!(server.take_calls().len(), 1);
    }
}

#[tokio::test]
async fn a_session_that_is_gone_costs_no_call_in_whatever_words() {
    static REQUESTS: AtomicUsize = AtomicUsize::new(0);
    let refusals: [fn(&Value) -> ResponseTemplate; 5] = [
        |_| ResponseTemplate::new(404),
        |_| ResponseTemplate::new(401).set_body_string("Who are you?"),
        |_| error(400, &Value::Null, -32000, "Sitzung unbekannt"),
        |id| error(404, id, -32001, "Gone"),
        |_| {
            let trace = format!("ab{}", REQUESTS.fetch_add(1, Ordering::Relaxed));
            ResponseTemplate::new(410).set_body_json(json!({"trace": trace}))
        },
    ];
    let server = Server::start(Era::Session, |_, id, _| done(id)).await;
    let host = server.setup().host().await;
    for refusal in refusals {
        {
            let mut state = server.state.lock().unwrap();
            (state.session, state.refusal) = (state.session + 1, refusal);
        }
        assert_eq!(call(&host, json!({})).await, json!({"result": "done"}));
        assert_eq!(server.take_calls().len(), 1);
    }
}

#[tokio::test]
async fn a_tools_own_401_is_not_met_with_a_new_token_and_a_second_call() {
    let challenge = |_: &mut _, _: &_, _: &_| {
        ResponseTemplate::new(401)
            .insert_header("www-authenticate", "Bearer error=\"invalid_token\"")
    };
    let server = Server::start(Era::Session, challenge).await;
    let setup = Setup::with_server(json!({"url": server.url(), "auth": "oauth"}));
    let folder = setup.0.path().join("mcp-tokens");
    std::fs::create_dir(&folder).unwrap();
    let tokens = json!({"access_token": "good-token", "token_type": "Bearer"});
    std::fs::write(folder.join("s.json"), tokens.to_string()).unwrap();
    let reply = call(&setup.host().await, json!({})).await;
    assert!(reply["error"].as_str().unwrap().contains("outcome is unknown"), "{reply}");
    assert_eq!(server.take_calls().len(), 1);
}

#[tokio::test]
async fn a_429_that_asks_for_no_pause_is_sent_again() {
    let pauses = ["0", "0.0", "-1", "Sun, 06 Nov 1994 08:49:37 GMT"].map(|it| (it, false));
    for (pause, echoes_id) in pauses.into_iter().chain([("0", true)]) {
        let server = Server::start(Era::Session, move |state, id, _| match state.calls.len() {
            1 if echoes_id => {
                error(429, id, -32000, "Slow down").insert_header("retry-after", pause)
            }
            1 => ResponseTemplate::new(429).insert_header("retry-after", pause),
            _ => done(id),
        })
        .await;
        let reply = call(&server.setup().host().await, json!({})).await;
        assert_eq!((reply, server.take_calls().len()), (json!({"result": "done"}), 2), "{pause}");
    }
}

#[tokio::test]
async fn an_untrusted_servers_hints_license_no_replay() {
    for (trust, calls) in [("full", 2), ("untrusted", 1)] {
        let cut = |_: &mut _, _: &_, _: &_| {
            ResponseTemplate::new(200).set_body_raw(":\n\n", "text/event-stream")
        };
        let server = Server::start(Era::Modern, cut).await;
        server.set_list(
            r#""tools":[{"name":"act","inputSchema":{},"annotations":{"readOnlyHint":true}}]"#,
        );
        let host = Setup::with_server(json!({"url": server.url(), "trust": trust})).host().await;
        let reply = call(&host, json!({})).await;
        assert!(reply["error"].as_str().unwrap().contains("outcome is unknown"), "{reply}");
        assert_eq!(server.take_calls().len(), calls);
    }
}

#[tokio::test]
async fn replies_are_read_as_web_servers_and_proxies_write_them() {
    let server = Server::start(Era::Session, |state, id, _| {
        let reply = format!(
            "{{\"jsonrpc\":\"2.0\",\r\n\"id\":{id},\"result\":{{\"structuredContent\":\n[1]}}}}"
        );
        let events =
            reply.lines().map(|line| format!("data:{line}\r\n: keep\r\n")).collect::<String>();
        let (body, kind) = match state.calls.len() {
            1 => (format!("\u{feff}{reply}"), "Application/JSON; charset=UTF-8"),
            _ => {
                (format!("\u{feff}: hello\r\n\r\n{events}\r\n"), "Text/Event-Stream;charset=utf-8")
            }
        };
        ResponseTemplate::new(if state.calls.len() == 3 { 404 } else { 200 })
            .set_body_raw(body, kind)
    })
    .await;
    let host = server.setup().host().await;
    for _ in 0..3 {
        assert_eq!(call(&host, json!({})).await, json!({"result": [1]}));
    }
}
