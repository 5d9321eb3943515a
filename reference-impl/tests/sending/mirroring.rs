//! A sent message is also written to the transcript of its chat in `state.db`.

use std::time::Duration;

use rusqlite::Connection;
use serde_json::json;

use crate::sending::setup::{Bridge, FERN, PNG, reply};

fn database(bridge: &Bridge) -> Connection {
    Connection::open(bridge.path("hermes/state.db")).unwrap()
}

/// What the full-text index finds among the assistant's messages, as `session: text`.
fn found(bridge: &Bridge, word: &str) -> Vec<String> {
    let query =
        "SELECT session_id || ': ' || content FROM messages WHERE role = 'assistant' AND active
        AND id IN (SELECT rowid FROM messages_fts WHERE messages_fts MATCH ?) ORDER BY id";
    let database = database(bridge);
    let mut query = database.prepare(query).unwrap();
    query.query_map([word], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

#[tokio::test]
async fn a_message_joins_the_open_session_of_its_chat_and_thread() {
    let mut bridge = Bridge::start().await;
    bridge.file("a.png", PNG);
    let count = |bridge: &Bridge| -> i64 {
        database(bridge)
            .query_row("SELECT SUM(message_count) FROM sessions", [], |row| row.get(0))
            .unwrap()
    };
    let before = count(&bridge);
    for (target, is_mirrored) in [
        ("telegram:700100200", true),
        ("discord:900000000000000010:900000000000000011", true),
        ("telegram:-1001000000001:43", false),
        ("discord:900000000000000099", false),
    ] {
        let result = bridge.send(target, "**zeppelin** MEDIA:~/a.png").await;
        assert_eq!(
            (result["success"] == true, result["mirrored"] == true),
            (true, is_mirrored),
            "{target}"
        );
    }
    assert_eq!(found(&bridge, "zeppelin"), ["tg_new: **zeppelin**", "dc_thread: **zeppelin**"]);
    assert_eq!(count(&bridge), before + 2);
    bridge.send(FERN, "MEDIA:~/a.png").await;
    assert_eq!(found(&bridge, "sent attachment"), ["sg_bare: [Sent image attachment]"]);
}

#[tokio::test]
async fn only_what_went_out_is_mirrored() {
    let mut bridge = Bridge::start().await;
    let refusal = reply(400, json!({"error": "No"}));
    bridge.answer_next([refusal.clone(), reply(200, json!({"messageId": "1"})), refusal]).await;
    let first = format!("zeppelin {}", "a".repeat(3000));
    for _ in 0..2 {
        bridge
            .send("whatsapp:120363000000000001@g.us", &format!("{first}\n{}", "b".repeat(3000)))
            .await;
    }
    assert_eq!(found(&bridge, "zeppelin"), [format!("wa_group: {first}")]);
}

#[tokio::test]
async fn a_shared_chat_or_an_unknown_schema_is_left_alone() {
    let mut bridge = Bridge::start().await;
    let second_user = "UPDATE sessions SET ended_at = NULL, user_id = 'other' WHERE id = 'tg_old'";
    database(&bridge).execute(second_user, []).unwrap();
    let result = bridge.send("telegram:700100200", "zeppelin").await;
    assert!(result["success"] == true && result["mirrored"].is_null());

    database(&bridge).execute("UPDATE schema_version SET version = 34", []).unwrap();
    let result = bridge.send(FERN, "zeppelin").await;
    assert!(result["success"] == true && result["mirrored"].is_null());
    assert!(result["warnings"][0].as_str().unwrap().contains("schema version 34"));
    assert!(found(&bridge, "zeppelin").is_empty());
}

#[tokio::test]
async fn later_schemas_are_mirrored_into() {
    let mut bridge = Bridge::start().await;
    for version in [25, 26, 33] {
        database(&bridge).execute("UPDATE schema_version SET version = ?", [version]).unwrap();
        assert_eq!(bridge.send(FERN, "zeppelin").await["mirrored"], true, "{version}");
    }
    assert_eq!(found(&bridge, "zeppelin").len(), 3);
}

#[tokio::test]
async fn what_a_cancelled_call_has_sent_is_mirrored() {
    let mut bridge = Bridge::start().await;
    let sent = reply(200, json!({"messageId": "1"}));
    bridge.answer_next([sent.clone(), sent.set_delay(Duration::from_secs(25))]).await;
    let first = format!("zeppelin {}", "a".repeat(3000));
    let message = format!("{first}\n{}", "b".repeat(3000));
    let arguments = json!({"target": "whatsapp:120363000000000001@g.us", "message": message});
    bridge.write(json!({"id": "long", "method": "tools/call", "params": {"name": "messages_send", "arguments": arguments}})).await;
    let second_part = async {
        while bridge.posts().await.len() < 2 {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(60), second_part).await.unwrap();
    bridge
        .write(json!({"method": "notifications/cancelled", "params": {"requestId": "long"}}))
        .await;
    bridge.request("tools/call", json!({"name": "events_wait", "arguments": {}})).await;
    assert_eq!(found(&bridge, "zeppelin"), [format!("wa_group: {first}")]);
}
