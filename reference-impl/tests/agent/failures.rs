//! Failed requests to the model: which are retried, and what the error says.

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpListener;
use wiremock::ResponseTemplate;

use crate::agent::setup::{KEY, Setup, call, calls, model, requests, says};

fn error(status: u16, retry_after: &str, error: Value) -> ResponseTemplate {
    ResponseTemplate::new(status)
        .insert_header("retry-after", retry_after)
        .set_body_json(json!({"error": error}))
}

#[tokio::test]
async fn a_retry_waits_as_asked_and_runs_no_tool_again() {
    let model = model(vec![
        calls(&[call("a", "echo", "")]),
        error(200, "0", json!({"code": 502})),
        // Longer than the backoff would be.
        error(429, "4.5", json!({})),
        says("Done."),
    ])
    .await;
    let (setup, start) = (Setup::with_echo(), Instant::now());
    assert_eq!(setup.run(&model).await.unwrap(), "Done.");
    assert!(start.elapsed() >= Duration::from_millis(4500));
    let requests = requests(&model).await;
    assert_eq!((&requests[1], setup.echoed().len()), (&requests[3], 1));
}

#[tokio::test]
async fn only_what_may_pass_is_tried_again_and_no_error_shows_the_key() {
    let message = json!({"message": format!("bad key {KEY}")});
    for (response, attempts, words) in [
        (error(503, "0", message.clone()), 3, "bad key [REDACTED] (tried 3 times)"),
        (error(401, "0", message.clone()), 1, "(HTTP 401 Unauthorized): bad key [REDACTED]"),
        (error(429, "3000", message), 1, "asks for a pause of over"),
        (error(429, "0", json!({"code": "insufficient_quota"})), 1, "insufficient_quota"),
        (ResponseTemplate::new(200).set_body_string("<html>"), 1, "<html>"),
    ] {
        let model = model(vec![response]).await;
        let error = Setup::default().run(&model).await.unwrap_err().to_string();
        assert!(error.contains(words) && !error.contains(KEY), "{error}");
        assert_eq!(requests(&model).await.len(), attempts, "{error}");
    }
}

#[tokio::test]
async fn a_lost_connection_is_tried_again_and_leading_whitespace_is_passed_over() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(async move {
        drop(listener.accept().await.unwrap());
        let (mut stream, _) = listener.accept().await.unwrap();
        stream.read_u8().await.unwrap();
        let body = json!({"choices": [{"message": {"content": "Late."}}]});
        stream.write_all(format!("HTTP/1.1 200 OK\r\n\r\n \n \n{body}").as_bytes()).await.unwrap();
        stream.shutdown().await.unwrap();
        stream.read_to_end(&mut Vec::new()).await
    });
    assert_eq!(Setup::default().run_at(&url).await.unwrap(), "Late.");
}
