//! The forms of the gateway's responses on HTTP.

use hermes_ref::gateway::{self, Access};
use reqwest::{RequestBuilder, Response};
use serde_json::{Value, json};
use tokio::net::TcpListener;

use super::rig::{Era, META, Rig, call, initialize, merged, text};
use crate::in_time;
use crate::remote::setup::browser;

pub(super) async fn listen(rig: &Rig) -> String {
    let (listener, mut access) =
        (TcpListener::bind("127.0.0.1:0").await.unwrap(), Access::default());
    let url = format!("http://{}/mcp", listener.local_addr().unwrap());
    access.allow_no_token = true;
    tokio::spawn(gateway::serve_http(rig.host.clone(), listener, access));
    url
}

fn post(url: &str, message: Value) -> RequestBuilder {
    browser().post(url).json(&merged(json!({"jsonrpc": "2.0"}), &message))
}

async fn send(request: RequestBuilder) -> Response {
    in_time(request.send()).await.unwrap()
}

async fn open_session(url: &str, capabilities: Value) -> String {
    let response = send(post(
        url,
        json!({"id": 0, "method": "initialize", "params": initialize(capabilities)}),
    ))
    .await;
    response.headers()["mcp-session-id"].to_str().unwrap().to_owned()
}

/// The id and the message of the next event that has one.
async fn next_event(response: &mut Response) -> (String, Value) {
    let mut text = String::new();
    loop {
        let event =
            text.split_inclusive("\n\n").find(|it| it.ends_with("\n\n") && it.contains("data: {"));
        if let Some((id, data)) = event.and_then(|event| event.split_once("data: ")) {
            return (
                id.trim().trim_start_matches("id: ").to_owned(),
                serde_json::from_str(data).unwrap(),
            );
        }
        text += str::from_utf8(&in_time(response.chunk()).await.unwrap().unwrap()).unwrap();
    }
}

#[tokio::test]
async fn a_call_that_needs_no_stream_gets_json_and_one_with_a_question_can_be_resumed() {
    let (rig, [mut server]) = Rig::start([("s", Era::Legacy, json!({}))]);
    let url = listen(&rig).await;
    let session = open_session(&url, json!({"elicitation": {}})).await;
    let in_session = |request: RequestBuilder| send(request.header("mcp-session-id", &session));
    let calling = || {
        in_session(post(
            &url,
            json!({"id": 1, "method": "tools/call", "params": call("mcp__s__act")}),
        ))
    };
    let (response, _) = tokio::join!(calling(), server.serve("tools/call", text("Plain.")));
    assert_eq!(response.json::<Value>().await.unwrap()["result"], text("Plain."));

    let (mut response, request) = tokio::join!(calling(), async {
        let request = server.expect("tools/call").await;
        server.request("elicitation/create", json!({"message": "Sure?"}));
        request
    });
    let (last_event, question) = next_event(&mut response).await;
    drop(response);
    let accepted =
        in_session(post(&url, json!({"id": question["id"], "result": {"action": "accept"}}))).await;
    assert_eq!(
        (accepted.status().as_u16(), server.response().await["result"].take()),
        (202, json!({"action": "accept"}))
    );
    server.reply(&request, text("Resumed."));
    let mut resumed = in_session(browser().get(&url).header("last-event-id", last_event)).await;
    assert_eq!(next_event(&mut resumed).await.1["result"], text("Resumed."));
}

#[tokio::test]
async fn a_modern_call_must_repeat_its_marked_argument_and_is_cancelled_by_a_hang_up() {
    let schema = json!({"type": "object", "properties": {"zone": {"type": "integer", "x-mcp-header": "Zone"}}});
    let (rig, [mut server]) = Rig::start([(
        "s",
        Era::Legacy,
        json!({"tools/list": {"tools": [{"name": "act", "inputSchema": schema}]}}),
    )]);
    let url = listen(&rig).await;
    let meta = json!({format!("{META}protocolVersion"): "2026-07-28", format!("{META}clientCapabilities"): {}});
    let calling = |zone| {
        let params = json!({"name": "mcp__s__act", "arguments": {"zone": 7}, "_meta": meta});
        let request = post(&url, json!({"id": 1, "method": "tools/call", "params": params}));
        let headers = [
            ("mcp-protocol-version", "2026-07-28"),
            ("mcp-method", "tools/call"),
            ("mcp-name", "mcp__s__act"),
            ("mcp-param-zone", zone),
        ];
        send(
            headers.into_iter().fold(request, |request, (name, value)| request.header(name, value)),
        )
    };
    // This comes before the tool is known, as from a client that remembers it.
    let refusal = calling("8").await;
    assert_eq!(
        (refusal.status().as_u16(), refusal.json::<Value>().await.unwrap()["error"]["code"].take()),
        (400, json!(-32020))
    );
    let request = tokio::select! {
        response = calling("7.0") => panic!("{response:?}"),
        request = server.expect("tools/call") => request,
    };
    assert_eq!(
        server.expect("notifications/cancelled").await["params"]["requestId"],
        request["id"]
    );
}
