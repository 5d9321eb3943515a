//! A request that cannot be read gets an error with its id and its cause, and a line in the log.

use serde_json::{Value, json};

use super::server::{Client, Era, Server, done};

fn cases() -> Vec<(Vec<u8>, &'static str)> {
    // With the id last, as the TypeScript SDK writes it, and a decoy before it.
    let call = |value: &[u8]| {
        let start =
            br#"{"method":"tools/call","params":{"name":"mcp__s__act","arguments":{"id":1,"a":"#;
        [start, value, br#"}},"jsonrpc":"2.0","id":"mine"}"#].concat()
    };
    let request = |members: &str| format!(r#"{{"id":"mine",{members}}}"#).into_bytes();
    let with = |method: &str, params: &str| {
        request(&format!(r#""jsonrpc":"2.0","method":"{method}","params":{params}"#))
    };
    vec![
        (call(br#""\ud83d""#), "half a surrogate pair"),
        (call(br#"{"\uDE00":1}"#), "half a surrogate pair"),
        (call(b"-1e400"), "-1e400 at byte 78 is out of range"),
        (call(b"NaN"), "NaN at byte 78"),
        (call(b"\"caf\xe9\""), "not valid UTF-8"),
        (call(b"\"a\tb\""), "control character"),
        (call(b"\"a"), "not valid JSON"),
        (call(("[".repeat(129) + &"]".repeat(129)).as_bytes()), "too deep"),
        (call("[".repeat(300_000).as_bytes()), "too deep"),
        (call(format!("\"{}\"", "x".repeat(64 << 20)).as_bytes()), "limit of 64 MiB"),
        (with("tools/call", r#"{"name":5}"#), "`name` must be a string"),
        (with("tools/call", r#"{"name":"a","arguments":[]}"#), "`arguments` must be an object"),
        (with("tools/call", r#"{"name":"a","_meta":1}"#), "`_meta` must be an object"),
        (with("tools/call", "{}"), "missing field `name`"),
        (with("tools/call", "5"), "`params` must be an object"),
        (with("tools/list", r#"{"_meta":{"a":"\ud83d"}}"#), "half a surrogate pair"),
        (with("initialize", "{}"), "missing field `protocolVersion`"),
        (request(r#""method":"ping""#), "`jsonrpc` must be"),
        (request(r#""jsonrpc":"2.0","method":1"#), "`method` must be a string"),
        (request(r#""jsonrpc":"2.0""#), "`method` must be a string"),
    ]
}

async fn check(listener: &[&str]) {
    let server = Server::start(Era::Modern, |_, id, _| done(id)).await;
    let setup = server.setup();
    let mut client = Client::start(&setup, listener, false).await;
    for (request, cause) in cases() {
        let reply: Value = serde_json::from_str(&client.ask("", &request).await).unwrap();
        let message = reply["error"]["message"].as_str().unwrap_or_default();
        assert!(reply["id"] == "mine" && message.contains(cause), "{cause}: {reply}");
        assert!(client.logged("request \"mine\" from the client").await.contains(cause));
    }
    let ping = |id| format!(r#"{{"jsonrpc":"2.0","id":{id},"method":"ping"}}"#);
    let reply = client.ask("", ping("25000000000000000001").as_bytes()).await;
    assert!(reply.contains(r#""id":25000000000000000001,"error""#), "{reply}");
    let reply = client.ask("", format!("[{},{}]", ping("1"), ping("2")).as_bytes()).await;
    assert_eq!(serde_json::from_str::<Value>(&reply).unwrap()[1]["id"], 2);
    assert!(client.ask("", b"hello").await.contains(r#""id":null,"error":{"code":-32700"#));

    let reply: Value = serde_json::from_str(&client.request("ping", "").await).unwrap();
    assert_eq!((&reply["result"], server.take_calls().len()), (&json!({}), 0));
}

#[tokio::test]
async fn the_gateway_on_stdio_names_the_cause() {
    check(&["gateway"]).await;
}

#[tokio::test]
async fn the_gateway_on_http_names_the_cause() {
    check(&["gateway", "--http", "0"]).await;
}

#[tokio::test]
async fn the_bridge_names_the_cause() {
    check(&["serve"]).await;
}
