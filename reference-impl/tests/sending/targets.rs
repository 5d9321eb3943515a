//! How the `target` argument is resolved to a chat.

use serde_json::json;

use crate::sending::setup::{Bridge, FERN};

#[tokio::test]
async fn each_form_of_target_reaches_its_chat() {
    let mut bridge = Bridge::start().await;
    let aliases =
        json!({"signal": {"0b5f8a52-uuid": "Robin"}, "slack": {"C01ENGINEER": "builders"}});
    bridge.file("hermes/channel_aliases.json", aliases.to_string());
    bridge.file("hermes/.env", "SIGNAL_HOME_CHANNEL=+15555550999");
    for (target, chat) in [
        (" Telegram : @some_channel ", "@some_channel"),
        ("telegram:book club", "-1001000000001"),
        ("discord:moss garden/#General", "900000000000000020"),
        ("slack:#engineering (channel)", "C01ENGINEER"),
        ("slack:eng-leads", "G01ENGLEADS"),
        ("slack:Builders", "C01ENGINEER"),
        ("whatsapp:家族", "120363000000000001@g.us"),
        ("signal:robin", "0b5f8a52-uuid"),
        ("signal:group:YWJj/+==", "group:***"),
        ("matrix:équipe ops", "!ops:example.test"),
    ] {
        let result = bridge.send(target, "hello").await;
        assert_eq!(
            (&result["success"], &result["chat_id"]),
            (&json!(true), &json!(chat)),
            "{result}"
        );
    }
    let bodies = bridge.bodies().await;
    assert_eq!(bodies[1]["message_thread_id"], 42);
    assert_eq!(bodies[7]["params"]["recipient"], json!(["0b5f8a52-uuid"]));
    assert_eq!(bodies[8]["params"]["groupId"], "YWJj/+==");
}

#[tokio::test]
async fn a_doubtful_target_is_refused_with_the_candidates() {
    let mut bridge = Bridge::start().await;
    bridge.file("hermes/.env", "SIGNAL_HOME_CHANNEL=+15555550999");
    let both = "discord:900000000000000010 (Lantern Works/general), discord:900000000000000020 (Moss Garden/general)";
    bridge.refuses("discord:#general", "hello", both).await;
    bridge.refuses("telegram:Mir", "hello", "Did you mean telegram:700100200").await;
    bridge.refuses("slack:eng", "hello", "ambiguous").await;
    for unknown in ["signal:nobody", "signal:#", "signal:group:"] {
        bridge.refuses(unknown, "hello", FERN).await;
    }
    bridge.refuses("slack:U01STRANGER", "hello", "Could not resolve").await;
    bridge.refuses("matrix:@noor:example.test", "hello", "rooms, not users").await;
    bridge.refuses("pigeon:1", "hello", "Unknown platform: pigeon").await;
    bridge.refuses("matrix", "hello", "MATRIX_HOME_ROOM").await;
    bridge.refuses("whatsapp:+15555550101", " \n", "required").await;
    bridge.refuses("whatsapp:+15555550101", "[[as_document]]", "no text").await;
    assert!(bridge.posts().await.is_empty());
}

#[tokio::test]
async fn settings_are_read_for_each_message() {
    let mut bridge = Bridge::start().await;
    bridge.file(
        "hermes/.env",
        "SLACK_BOT_TOKEN=\nWHATSAPP_ENABLED=\nWHATSAPP_BASE_URL=\nSIGNAL_HTTP_URL=ftp://a",
    );
    bridge.refuses("slack", "hello", "set SLACK_BOT_TOKEN").await;
    bridge.refuses("whatsapp", "hello", "set WHATSAPP_ENABLED").await;
    bridge.refuses(FERN, "hello", "SIGNAL_HTTP_URL is not").await;

    let port = bridge.mock.address().port();
    let config = format!(
        "platforms:
          slack: {{token: slack-key, home_channel: {{chat_id: C01ENGINEER, thread_id: 17.10}}}}
          whatsapp: {{enabled: true, extra: {{bridge_port: {port}}}}}
          telegram: {{enabled: false}}"
    );
    bridge.file("hermes/config.yaml", &config);
    assert!(bridge.send("slack", "hello").await["note"].as_str().unwrap().contains("home channel"));
    assert_eq!(bridge.last_body().await["thread_ts"], "17.10");
    assert_eq!(bridge.send("whatsapp:+15555550101", "hello").await["message_id"], "3EB0");
    bridge.refuses("telegram:1", "hello", "switched off").await;

    bridge.file("hermes/config.yaml", "platforms: [");
    bridge.refuses("telegram:1", "hello", "not valid YAML").await;
}
