//! Rate limits, ambiguous answers and cancellation while a message is sent.

use std::time::Duration;

use serde_json::{Value, json};
use tokio::io::AsyncReadExt;
use tokio::net::TcpListener;
use wiremock::ResponseTemplate;

use crate::sending::setup::{Bridge, FERN, TELEGRAM_TOKEN, reply};

/// A target on each platform, and that platform's way of asking for a wait.
fn rate_limits(seconds: u64) -> [(&'static str, ResponseTemplate); 6] {
    let with_header = |body| reply(429, body).insert_header("retry-after", seconds.to_string());
    let results = json!([{"type": "RATE_LIMIT_FAILURE", "retryAfterSeconds": seconds}]);
    [
        (
            "telegram:5",
            reply(
                429,
                json!({"ok": false, "error_code": 429, "parameters": {"retry_after": seconds}}),
            ),
        ),
        (
            "discord:5",
            reply(
                429,
                json!({"message": "You are being rate limited.", "retry_after": seconds as f64, "global": false}),
            ),
        ),
        ("slack:C01ENGINEER", with_header(json!({"ok": false, "error": "ratelimited"}))),
        ("whatsapp:5", with_header(Value::Null)),
        (
            FERN,
            reply(200, json!({"error": {"code": -5, "data": {"response": {"results": results}}}})),
        ),
        (
            "matrix:!a:b",
            reply(429, json!({"errcode": "M_LIMIT_EXCEEDED", "retry_after_ms": seconds * 1000})),
        ),
    ]
}

#[tokio::test]
async fn a_short_rate_limit_is_waited_out_and_a_long_or_lasting_one_is_reported() {
    for ((target, short), (_, long)) in rate_limits(0).into_iter().zip(rate_limits(900)) {
        let mut bridge = Bridge::start().await;
        bridge.answer_next([short.clone()]).await;
        assert_eq!(bridge.send(target, "hello").await["success"], true, "{target}");
        bridge.answer_next([long]).await;
        bridge.refuses(target, "hello", "Try again in 900 s").await;
        bridge.answer_next(vec![short; 3]).await;
        bridge.refuses(target, "hello", "rate limiting").await;
        assert_eq!(bridge.posts().await.len(), 2 + 1 + 3, "{target}");
    }
}

#[tokio::test]
async fn a_doubtful_answer_is_neither_a_success_nor_sent_again() {
    let mut bridge = Bridge::start().await;
    for target in ["telegram:5", "discord:ideas", "slack:C01ENGINEER", "whatsapp:5", FERN] {
        for status in [502, 200] {
            bridge.answer_next([ResponseTemplate::new(status).set_body_string("<html>")]).await;
            let error = bridge.refuses(target, "hello", "may have been delivered").await;
            assert!(error.contains(&format!("HTTP {status}")), "{error}");
        }
    }
    assert_eq!(bridge.posts().await.len(), 10);
    bridge.answer_next([reply(200, json!({"ok": false, "error": "not_in_channel"}))]).await;
    assert!(
        !bridge.refuses("slack:C01ENGINEER", "hello", "not_in_channel").await.contains("may have")
    );
}

#[tokio::test]
async fn matrix_repeats_a_request_under_the_same_transaction() {
    let mut bridge = Bridge::start().await;
    bridge.answer_next([ResponseTemplate::new(502)]).await;
    for _ in 0..2 {
        assert_eq!(bridge.send("matrix:!a:b", "hello").await["success"], true);
    }
    let paths = bridge.paths().await;
    assert!(paths[0] == paths[1] && paths[1] != paths[2], "{paths:?}");
}

#[tokio::test]
async fn matrix_stays_in_doubt_when_a_repeat_is_refused() {
    let mut bridge = Bridge::start().await;
    let [.., (target, long)] = rate_limits(900);
    for refusal in [long, reply(403, json!({"errcode": "M_FORBIDDEN", "error": "Not in room"}))] {
        bridge.answer_next([ResponseTemplate::new(502), refusal]).await;
        bridge.refuses(target, "hello", "may have been delivered").await;
    }
}

#[tokio::test]
async fn signal_says_whom_it_did_not_reach() {
    let mut bridge = Bridge::start().await;
    let outcomes = |kinds: &[&str]| {
        let results = Value::from_iter(kinds.iter().map(|kind| json!({"type": kind})));
        reply(200, json!({"result": {"timestamp": 1, "results": results}}))
    };
    bridge
        .answer_next([
            outcomes(&["UNREGISTERED_FAILURE"]),
            outcomes(&["SUCCESS", "RATE_LIMIT_FAILURE"]),
        ])
        .await;
    bridge.refuses(FERN, "hello", "UNREGISTERED_FAILURE").await;
    let result = bridge.send("signal:group:abc", "hello").await;
    bridge.answer_next([outcomes(&["NETWORK_FAILURE"])]).await;
    bridge.refuses(FERN, "hello", "may have been delivered").await;
    assert_eq!(
        result["warnings"],
        json!(["Signal did not reach 1 of 2 recipients: RATE_LIMIT_FAILURE"])
    );
    assert_eq!(bridge.posts().await.len(), 3);
}

#[tokio::test]
async fn a_partial_send_says_what_went_out() {
    let mut bridge = Bridge::start().await;
    let [a, b, c] = ["a", "b", "c"].map(|letter| letter.repeat(1500));
    bridge
        .answer_next([
            reply(200, json!({"id": "1"})),
            reply(403, json!({"message": "Missing Permissions", "code": 50013})),
        ])
        .await;
    let expected = json!({
        "error": "Only 1 of 3 parts went out. Part 2: Discord answered HTTP 403: Missing Permissions",
        "partial": true, "parts_sent": 1, "parts_total": 3, "message_ids": ["1"], "unsent": format!("{b}\n{c}"),
        "platform": "discord", "chat_id": "5", "message_id": "1",
    });
    assert_eq!(bridge.send("discord:5", &format!("{a}\n{b}\n{c}")).await, expected);
    assert_eq!(bridge.posts().await.len(), 2);
}

#[tokio::test]
async fn no_error_holds_the_token() {
    let mut bridge = Bridge::start().await;
    let page = format!("Cannot POST /bot{TELEGRAM_TOKEN}/sendMessage");
    bridge.answer_next([ResponseTemplate::new(404).set_body_string(page)]).await;
    assert!(!bridge.refuses("telegram:5", "hello", "Cannot POST").await.contains("plainword"));

    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    bridge.file(
        "hermes/.env",
        format!("TELEGRAM_BASE_URL=http://{}", listener.local_addr().unwrap()),
    );
    let hang_up = async { listener.accept().await.unwrap().0.read_u8().await.unwrap() };
    let (error, _) =
        tokio::join!(bridge.refuses("telegram:5", "hello", "may have been delivered"), hang_up);
    assert!(!error.contains("plainword"));
}

#[tokio::test]
async fn a_cancelled_call_sends_no_further_chunk() {
    let mut bridge = Bridge::start().await;
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    bridge.file(
        "hermes/.env",
        format!("WHATSAPP_BASE_URL=http://{}", listener.local_addr().unwrap()),
    );
    let arguments = json!({"target": "whatsapp:5", "message": "word ".repeat(2000)});
    bridge.write(json!({"id": "long", "method": "tools/call", "params": {"name": "messages_send", "arguments": arguments}})).await;
    let (mut connection, _) = listener.accept().await.unwrap();
    let mut received = Vec::new();
    while !received.ends_with(b"(1/3)\"}") {
        assert_ne!(connection.read_buf(&mut received).await.unwrap(), 0);
    }
    bridge
        .write(json!({"method": "notifications/cancelled", "params": {"requestId": "long"}}))
        .await;
    // The hang-up has to come from the cancellation, and so before the request's own deadline.
    let rest = tokio::time::timeout(Duration::from_secs(20), connection.read_to_end(&mut received));
    assert_eq!(rest.await.unwrap().unwrap(), 0);
    assert_eq!(bridge.send(FERN, "hello").await["success"], true);
    assert!(listener.into_std().unwrap().accept().is_err());
}

#[tokio::test]
async fn discord_repeats_a_message_under_the_same_nonce_and_knows_us_as_a_bot() {
    let mut bridge = Bridge::start().await;
    bridge.answer_next([ResponseTemplate::new(502)]).await;
    for _ in 0..2 {
        assert_eq!(bridge.send("discord:5", "hello").await["success"], true);
    }
    let bodies = bridge.bodies().await;
    assert!(bodies[0] == bodies[1] && bodies[1]["nonce"] != bodies[2]["nonce"], "{bodies:?}");
    assert!(bodies[0]["enforce_nonce"] == true && bodies[0]["nonce"].as_str().unwrap().len() <= 25);
    for request in bridge.mock.received_requests().await.unwrap() {
        assert!(
            request.headers["user-agent"].to_str().unwrap().starts_with("DiscordBot (https://")
        );
    }
}

#[tokio::test]
async fn a_local_daemons_error_is_in_doubt_unless_it_comes_before_any_send() {
    let mut bridge = Bridge::start().await;
    let rpc = |code: i32| reply(200, json!({"error": {"code": code, "message": "Oops"}}));
    for (target, answer, is_in_doubt) in [
        (FERN, rpc(-32603), true),
        (FERN, rpc(-3), true),
        (FERN, rpc(-1), true),
        (FERN, rpc(-32602), false),
        ("whatsapp:5", reply(500, json!({"error": "Oops"})), true),
        ("whatsapp:5", reply(503, json!({"error": "Oops, not connected"})), false),
    ] {
        bridge.answer_next([answer]).await;
        let error = bridge.refuses(target, "hello", "Oops").await;
        assert_eq!(error.contains("may have been delivered"), is_in_doubt, "{error}");
    }
    assert_eq!(bridge.posts().await.len(), 6);
}
