//! The bridge's event cursors, across restarts, deletions and compaction.

use serde_json::{Value, json};

use crate::bridge::fixture::{Client, Home, MIRA, contents};

async fn poll(bridge: &Client, cursor: &Value) -> Value {
    bridge.call("events_poll", json!({"after_cursor": cursor})).await
}

#[tokio::test]
async fn a_cursor_brings_what_was_written_while_no_bridge_ran() {
    let home = Home::seeded();
    let cursor = poll(&home.run("serve").await, &json!(0)).await["next_cursor"].take();
    home.writer().say("tg_new", "in between");

    let bridge = home.run("serve").await;
    let resumed = poll(&bridge, &cursor).await;
    assert_eq!(
        (contents(&resumed["events"]), &resumed["gap"]),
        (vec!["in between"], &json!(false))
    );
    assert_eq!(poll(&bridge, &json!(0)).await["events"], json!([]));
}

#[tokio::test]
async fn deleted_rows_and_foreign_cursors_are_a_gap() {
    let home = Home::seeded();
    let (bridge, writer) = (home.run("serve").await, home.writer());
    ["gone", "kept"].into_iter().for_each(|text| writer.say("tg_new", text));
    writer.run("DELETE FROM messages WHERE content = 'gone'");
    for cursor in [0, 14, 1_i64 << 50] {
        let batch = poll(&bridge, &json!(cursor)).await;
        assert_eq!(
            (contents(&batch["events"]), &batch["gap"]),
            (vec!["kept"], &json!(true)),
            "{cursor}"
        );
        assert_eq!(poll(&bridge, &batch["next_cursor"]).await["gap"], false);
    }
}

#[tokio::test]
async fn a_compaction_repeats_nothing_and_a_real_repetition_is_heard() {
    let home = Home::seeded();
    let (bridge, writer) = (home.run("serve").await, home.writer());
    writer.run("UPDATE messages SET active = 0, compacted = 1 WHERE session_id = 'tg_new'");
    writer.say_at("tg_new", "Thanks!", 1784539253.75);
    writer.say_at("tg_new", "Will it rain in Porto tomorrow?", 2e9);
    writer.say_at("tg_new", "A summary.", 2e9 + 1e-6);
    writer.say_at("tg_new", "Thanks!", 2e9 + 30.0);
    let batch = poll(&bridge, &json!(0)).await;
    assert_eq!(contents(&batch["events"]), ["A summary.", "Thanks!"]);
    assert_eq!(batch["events"][1]["timestamp"], "2000000030.0");
}

#[tokio::test]
async fn a_message_that_comes_before_its_sessions_key_is_not_lost() {
    let home = Home::seeded();
    let (bridge, writer) = (home.run("serve").await, home.writer());
    // A little ahead of the clock, so that a slow machine has longer before the bridge gives up.
    writer.run("INSERT INTO sessions (id, source, started_at) VALUES ('fresh', 'telegram', unixepoch() + 9)");
    writer.say("cli_local", "never an event");
    writer.say_at("fresh", "hello", 1.0);
    let early = poll(&bridge, &json!(0)).await;
    assert_eq!(early["events"], json!([]));
    writer.run("UPDATE sessions SET session_key = 'new' WHERE id = 'fresh'");
    assert_eq!(contents(&poll(&bridge, &early["next_cursor"]).await["events"]), ["hello"]);
}

#[tokio::test]
async fn a_message_with_only_an_image_is_an_event() {
    let home = Home::seeded();
    let bridge = home.run("serve").await;
    home.writer().say("tg_new", "\0json:[{\"type\": \"image_url\", \"image_url\": {\"url\": \"https://example.test/a.png\"}}]");
    let event = &poll(&bridge, &json!(0)).await["events"][0];
    assert_eq!((&event["content"], &event["attachments"]), (&json!(""), &json!(1)));
}

#[tokio::test]
async fn a_session_that_a_compression_began_is_heard_under_its_parents_key() {
    let home = Home::seeded();
    let (bridge, writer) = (home.run("serve").await, home.writer());
    writer.run(
        "UPDATE sessions SET ended_at = 2e9, end_reason = 'compression' WHERE id = 'tg_new';
         INSERT INTO sessions (id, source, started_at, parent_session_id) VALUES ('child', 'telegram', 2e9, 'tg_new')",
    );
    for (text, time) in [("A summary.", 2e9), ("Thanks!", 2e9 + 1e-6), ("Go on.", 2e9 + 30.0)] {
        writer.say_at("child", text, time);
    }
    assert_eq!(
        contents(&bridge.call("events_poll", json!({"session_key": MIRA})).await["events"]),
        ["A summary.", "Go on."]
    );
}
