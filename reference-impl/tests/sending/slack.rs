//! Slack's file uploads, and the choice among several tokens.

use serde_json::json;
use wiremock::matchers::{any, header};
use wiremock::{Mock, MockServer, ResponseTemplate};

use crate::sending::setup::{Bridge, PNG, reply};

const CHANNEL: &str = "slack:C01ENGINEER";

#[tokio::test]
async fn a_file_is_uploaded_into_its_thread_and_the_token_stays_with_the_api() {
    let (mut bridge, store) = (Bridge::start().await, MockServer::builder().start().await);
    let stored = ResponseTemplate::new(200).set_body_string("OK - 14");
    Mock::given(any()).respond_with(stored).mount(&store).await;
    let ticket =
        json!({"ok": true, "file_id": "F1", "upload_url": format!("{}/v1/?k=1", store.uri())});
    bridge.answer_at("/api/files.getUploadURLExternal", reply(200, ticket)).await;
    bridge.file("a&b.png", PNG);
    let result = bridge.send("slack:C01ENGINEER:17.01", "**Look** MEDIA:~/a&b.png").await;
    assert!(result["success"] == true && result["warnings"].is_null(), "{result}");

    assert_eq!(bridge.posts().await[0].body, b"filename=a%26b.png&length=14");
    let [upload] = &store.received_requests().await.unwrap()[..] else { panic!("not one upload") };
    assert_eq!(
        (&upload.body[..], upload.url.path(), upload.url.query()),
        (PNG, "/v1/", Some("k=1"))
    );
    assert!(!upload.headers.contains_key("authorization"));
    let files = json!([{"id": "F1", "title": "a&b.png"}]);
    assert_eq!(
        bridge.last_body().await,
        json!({"files": files, "channel_id": "C01ENGINEER", "initial_comment": "*Look*", "thread_ts": "17.01"})
    );
}

#[tokio::test]
async fn a_failure_at_any_step_of_an_upload_is_an_error() {
    let refusal = || reply(200, json!({"ok": false, "error": "missing_scope"}));
    for (place, answer, words) in [
        ("/api/files.getUploadURLExternal", refusal(), "missing_scope"),
        ("/upload/v1/F1", ResponseTemplate::new(500), "HTTP 500"),
        ("/upload/v1/F1", ResponseTemplate::new(302), "HTTP 302"),
        ("/api/files.completeUploadExternal", refusal(), "missing_scope"),
    ] {
        let mut bridge = Bridge::start().await;
        bridge.file("a.png", PNG);
        bridge.answer_at(place, answer).await;
        assert!(!bridge.refuses(CHANNEL, "Here MEDIA:~/a.png", words).await.contains("may have"));
        assert_eq!(bridge.paths().await.last().unwrap(), place);
    }
}

#[tokio::test]
async fn of_several_tokens_the_one_that_reaches_the_chat_is_used() {
    let mut bridge = Bridge::start().await;
    let elsewhere = reply(200, json!({"ok": false, "error": "channel_not_found"}));
    let other = Mock::given(header("authorization", "Bearer otherword"));
    other.respond_with(elsewhere).mount(&bridge.mock).await;
    bridge.file("hermes/.env", "SLACK_BOT_TOKEN=otherword, slack-key");
    bridge.file("a.png", PNG);
    assert_eq!(bridge.send(CHANNEL, "hello").await["message_id"], "17.01");
    assert_eq!(bridge.send(CHANNEL, "MEDIA:~/a.png").await["success"], true);
    let tried = ["/api/chat.postMessage", "/api/chat.postMessage", "/api/conversations.info"];
    let paths = bridge.paths().await;
    assert!(paths[..3] == tried && paths.len() == 6, "{paths:?}");

    bridge.answer_next([ResponseTemplate::new(502).set_body_string("for otherword")]).await;
    let error = bridge.refuses(CHANNEL, "hello", "may have been delivered").await;
    assert!(!error.contains("otherword") && bridge.paths().await.len() == 7, "{error}");
}
