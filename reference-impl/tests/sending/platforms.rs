//! The requests and the markup that each platform gets.

use serde_json::json;

use crate::sending::setup::{Bridge, FERN, reply};

const MARKDOWN: &str = "😀 **bold _both_** `a*b` [site](https://example.test/?a&b)";

#[tokio::test]
async fn telegram_gets_entities_or_html_and_falls_back_to_plain_text() {
    let mut bridge = Bridge::start().await;
    let result = bridge.send("telegram:-100:1", MARKDOWN).await;
    assert_eq!(
        result,
        json!({"success": true, "platform": "telegram", "chat_id": "-100", "message_id": "7"})
    );
    let entities = json!([
        {"type": "bold", "offset": 3, "length": 9},
        {"type": "italic", "offset": 8, "length": 4},
        {"type": "code", "offset": 13, "length": 3},
        {"type": "text_link", "offset": 17, "length": 4, "url": "https://example.test/?a&b"},
    ]);
    assert_eq!(
        bridge.last_body().await,
        json!({"chat_id": -100, "text": "😀 bold both a*b site", "entities": entities})
    );

    let refusal = json!({"ok": false, "error_code": 400, "description": "Bad Request: can't parse entities: Unsupported start tag"});
    bridge.answer_next([reply(400, refusal)]).await;
    assert!(bridge.send("telegram:5", "<b>a</b> <c>").await["warnings"].is_array());
    let plain = json!({"chat_id": 5, "text": "<b>a</b> <c>"});
    let html = json!({"chat_id": 5, "text": "<b>a</b> <c>", "parse_mode": "HTML"});
    assert_eq!(bridge.bodies().await[1..], [html, plain]);

    let many_links = "[a](https://example.test) ".repeat(101);
    bridge.send("telegram:5", &many_links).await;
    assert_eq!(bridge.last_body().await["text"], many_links.trim());
}

#[tokio::test]
async fn discord_starts_one_thread_in_a_forum_and_pings_no_crowd() {
    let mut bridge = Bridge::start().await;
    let result =
        bridge.send("discord:ideas", &format!("# Plan\n{}", "@everyone ".repeat(250))).await;
    assert_eq!(result["thread_id"], "72");
    bridge.send("discord:10:11", "@here").await;
    let places = ["900000000000000030/threads", "72/messages", "11/messages"];
    assert_eq!(bridge.paths().await, places.map(|place| format!("/api/v10/channels/{place}")));
    let bodies = bridge.bodies().await;
    assert_eq!(bodies[0]["name"], "Plan");
    for message in [&bodies[0]["message"], &bodies[1], &bodies[2]] {
        assert_eq!(message["allowed_mentions"], json!({"parse": ["users"]}));
    }
}

#[tokio::test]
async fn slack_gets_mrkdwn_without_mass_mentions_and_opens_a_direct_chat() {
    let mut bridge = Bridge::start().await;
    bridge.file("hermes/channel_aliases.json", r#"{"slack": {"U01PRIYA00": "Priya"}}"#);
    let message = format!("{MARKDOWN}\n\n> <@U01PRIYA00> <!channel> <!subteam^S1> [all](!here)");
    assert_eq!(bridge.send("slack:priya", &message).await["chat_id"], "D01OPENED");
    let text = "😀 *bold _both_* `a*b` <https://example.test/?a&amp;b|site>\n\n> <@U01PRIYA00> &lt;!channel&gt; &lt;!subteam^S1&gt; [all](!here)";
    let posted = json!({"channel": "D01OPENED", "text": text, "mrkdwn": true, "link_names": false});
    assert_eq!(bridge.bodies().await, [json!({"users": "U01PRIYA00"}), posted]);
}

#[tokio::test]
async fn signal_gets_style_ranges_and_whatsapp_the_text_as_written() {
    let mut bridge = Bridge::start().await;
    let result =
        bridge.send(FERN, "# 😀 Hi\n\n- ~~no~~ 2 * 3\n```sh\nls\n```\n[a](https://b)").await;
    assert_eq!(
        result,
        json!({"success": true, "platform": "signal", "chat_id": "+15555550123", "mirrored": true})
    );
    let styles = ["0:5:BOLD", "9:2:STRIKETHROUGH", "18:2:MONOSPACE"];
    let params = json!({"account": "+15555550100", "recipient": ["+15555550123"], "message": "😀 Hi\n\n- no 2 * 3\nls\n[a](https://b)", "textStyles": styles});
    assert_eq!(bridge.last_body().await["params"], params);
    bridge.send("whatsapp:+15555550101", MARKDOWN).await;
    assert_eq!(
        bridge.last_body().await,
        json!({"chatId": "15555550101@s.whatsapp.net", "message": MARKDOWN})
    );
}

#[tokio::test]
async fn matrix_signs_in_and_posts_html_in_a_thread_without_waking_the_room() {
    let mut bridge = Bridge::start().await;
    bridge.file(
        "hermes/.env",
        "MATRIX_ACCESS_TOKEN=\nMATRIX_USER_ID=@bot:example.test\nMATRIX_PASSWORD=sesame",
    );
    assert_eq!(
        bridge.send("matrix:!ops:example.test:$root", "**Hi** @Room <hr>").await["message_id"],
        "$sent"
    );
    let bodies = bridge.bodies().await;
    assert_eq!(bodies[0]["password"], "sesame");
    assert_eq!(bodies[1]["formatted_body"], "<strong>Hi</strong> @\u{2060}Room &lt;hr&gt;");
    assert_eq!(bodies[1]["m.mentions"], json!({}));
    assert_eq!(bodies[1]["m.relates_to"]["event_id"], "$root");
}

#[tokio::test]
async fn an_encrypted_matrix_room_gets_no_plain_text() {
    let mut bridge = Bridge::start().await;
    let state = "/_matrix/client/v3/rooms/!ops:example.test/state/m.room.encryption/";
    bridge.answer_at(state, reply(200, json!({"algorithm": "m.megolm.v1.aes-sha2"}))).await;
    bridge.refuses("matrix:!ops:example.test", "hello", "encrypted").await;
    assert!(bridge.posts().await.is_empty());
}

#[tokio::test]
async fn a_text_is_cut_just_past_each_platforms_limit() {
    for (target, field, character, most) in [
        ("telegram:5", "/text", "😀", 2048),
        ("discord:5", "/content", "a", 2000),
        ("slack:C01ENGINEER", "/text", "a", 39_000),
        ("whatsapp:5", "/message", "😀", 4096),
        (FERN, "/params/message", "é", 32_000),
        ("matrix:!a:b", "/body", "é", 8000),
    ] {
        let mut bridge = Bridge::start().await;
        for length in [most, most + 1] {
            assert_eq!(bridge.send(target, &character.repeat(length)).await["success"], true);
        }
        let bodies = bridge.bodies().await;
        let texts = Vec::from_iter(
            bodies.iter().map(|body| body.pointer(field).unwrap().as_str().unwrap()),
        );
        let [whole, first, second] = texts[..] else { panic!("{target}: {} posts", texts.len()) };
        assert_eq!(whole, character.repeat(most));
        assert!(first.len() <= whole.len());
        let joined =
            [first.strip_suffix(" (1/2)").unwrap(), second.strip_suffix(" (2/2)").unwrap()];
        assert_eq!(joined.concat(), character.repeat(most + 1));
    }
}
