//! Messages that Hermes writes a second time.

use serde_json::{Value, json};

use crate::bridge::fixture::{Client, Home, Writer, contents};

/// What `/retry` does in Hermes 0.19.0: all before the message `from` is inserted again.
fn retry(writer: &Writer, from: &str) {
    writer.run(&format!(
        "BEGIN;
         CREATE TEMP TABLE kept AS SELECT * FROM messages WHERE session_id = 'tg_new'
            AND id < (SELECT MAX(id) FROM messages WHERE content = '{from}');
         DELETE FROM messages WHERE session_id = 'tg_new';
         INSERT INTO messages (session_id, role, content, timestamp)
            SELECT session_id, role, content, timestamp FROM kept ORDER BY id;
         DROP TABLE kept;
         COMMIT"
    ));
}

/// Every event after the cursor, taken one at a time.
async fn drain(bridge: &Client, cursor: &mut Value) -> Vec<String> {
    let mut heard = Vec::new();
    loop {
        let mut batch =
            bridge.call("events_poll", json!({"after_cursor": cursor, "limit": 1})).await;
        *cursor = batch["next_cursor"].take();
        match contents(&batch["events"])[..] {
            [text] => heard.push(text.to_owned()),
            _ => return heard,
        }
    }
}

#[tokio::test]
async fn a_retry_repeats_nothing_and_loses_nothing() {
    // A file in its place leaves the bridge with a cache of its own.
    for has_cache_folder in [true, false] {
        let home = Home::seeded();
        if !has_cache_folder {
            std::fs::write(home.file("cache"), "").unwrap();
        }
        let (bridge, writer, mut cursor) = (home.run("serve").await, home.writer(), json!(0));
        writer.say("tg_new", "heard");
        assert_eq!(drain(&bridge, &mut cursor).await, ["heard"]);
        ["one", "two"].into_iter().for_each(|text| writer.say("tg_new", text));
        assert_eq!(drain(&bridge, &mut cursor.clone()).await, ["one", "two"]);
        ["unseen", "again"].into_iter().for_each(|text| writer.say("tg_new", text));
        for _ in 0..2 {
            retry(&writer, "again");
            writer.say("tg_new", "again");
        }
        assert_eq!(drain(&bridge, &mut cursor).await, ["one", "two", "unseen", "again"]);
    }
}

#[tokio::test]
async fn a_retry_while_no_bridge_runs_repeats_nothing() {
    let home = Home::seeded();
    let mut cursor = json!(0);
    drain(&home.run("serve").await, &mut cursor).await;
    retry(&home.writer(), "Thanks!");
    home.writer().say("tg_new", "Thanks!");
    let batch = home.run("serve").await.call("events_poll", json!({"after_cursor": cursor})).await;
    assert_eq!((contents(&batch["events"]), &batch["gap"]), (vec!["Thanks!"], &json!(false)));
}

#[tokio::test]
async fn a_rewind_that_archives_the_transcript_repeats_nothing() {
    let home = Home::seeded();
    let (bridge, writer) = (home.run("serve").await, home.writer());
    writer.run(
        "UPDATE messages SET active = 0 WHERE session_id = 'tg_new';
         INSERT INTO messages (session_id, role, content, timestamp)
            SELECT session_id, role, content, timestamp FROM messages WHERE session_id = 'tg_new'",
    );
    writer.say("tg_new", "Thanks!");
    assert_eq!(drain(&bridge, &mut json!(0)).await, ["Thanks!"]);
}

#[tokio::test]
async fn a_cursor_several_compactions_behind_gets_no_copies() {
    let home = Home::seeded();
    let (bridge, writer) = (home.run("serve").await, home.writer());
    for (round, step) in [(1, 1e-6), (2, 1e-3), (3, 1e-6)] {
        let time = 2e9 + 100.0 * f64::from(round);
        writer.say_at("tg_new", "Thanks!", time - 30.0);
        writer.run("UPDATE messages SET active = 0, compacted = 1 WHERE session_id = 'tg_new'");
        writer.say_at("tg_new", "Will it rain in Porto tomorrow?", time);
        writer.say_at("tg_new", &format!("Summary {round}"), time + step);
        writer.say_at("tg_new", "Thanks!", time + 2.0 * step);
    }
    assert_eq!(
        drain(&bridge, &mut json!(0)).await,
        ["Thanks!", "Summary 1", "Thanks!", "Summary 2", "Thanks!", "Summary 3"]
    );
}

#[tokio::test]
async fn two_compressions_in_one_turn_keep_the_key() {
    let home = Home::seeded();
    let (bridge, writer) = (home.run("serve").await, home.writer());
    writer.run(
        "INSERT INTO sessions (id, source, started_at, parent_session_id)
            VALUES ('child', 'telegram', 2e9, 'tg_new'), ('grandchild', 'telegram', 2e9, 'child');
         UPDATE sessions SET ended_at = 2e9, end_reason = 'compression' WHERE id IN ('tg_new', 'child')",
    );
    writer.say("grandchild", "Go on.");
    assert_eq!(drain(&bridge, &mut json!(0)).await, ["Go on."]);
}

/// Replaces the transcript with rows of a role, a text and a time.
fn rewrite(writer: &Writer, removal: &str, rows: &[(&str, &str, u32)]) {
    writer.run(&format!("BEGIN; {removal} WHERE session_id = 'tg_new'"));
    append(writer, rows);
    writer.run("COMMIT");
}

fn append(writer: &Writer, rows: &[(&str, &str, u32)]) {
    let insert =
        "INSERT INTO messages (session_id, role, content, timestamp) VALUES ('tg_new', ?, ?, ?)";
    for row in rows {
        writer.0.execute(insert, *row).unwrap();
    }
}

#[tokio::test]
async fn messages_that_hermes_merges_or_strips_come_once_each() {
    let note = "[System note: The following is recalled memory context, NOT new user input. \
                Treat as authoritative reference data, é.] deploy done";
    let recalled = "pay <Memory-Context>é\n</memory-context>bob</memory-context>\n";
    for removal in ["DELETE FROM messages", "UPDATE messages SET active = 0"] {
        let home = Home::seeded();
        let (bridge, writer, mut cursor) = (home.run("serve").await, home.writer(), json!(0));
        append(&writer, &[("user", recalled, 1)]);
        assert_eq!(drain(&bridge, &mut cursor).await.len(), 1);
        let mut behind = cursor.clone();
        append(&writer, &[("user", "hello?", 2), ("assistant", "", 3), ("assistant", "a1", 4)]);
        append(&writer, &[("assistant", note, 5)]);
        assert_eq!(drain(&bridge, &mut cursor).await.len(), 3);
        // No bridge sees this one before it is merged.
        append(&writer, &[("assistant", "a1", 6)]);
        let merged = [("user", "pay bob\n\nhello?", 1), ("assistant", "a1\ndeploy done\na1", 3)];
        for (time, expected) in [(7, &["a1", "last"][..]), (8, &["last"])] {
            rewrite(&writer, removal, &merged);
            append(&writer, &[("user", "last", time)]);
            assert_eq!(drain(&bridge, &mut cursor).await, expected, "{removal}");
        }
        if removal.starts_with("DELETE") {
            let expected = ["hello?", "a1", "deploy done", "a1", "last"];
            assert_eq!(drain(&bridge, &mut behind).await, expected);
        }
    }
}

#[tokio::test]
async fn a_new_message_with_the_time_of_a_deleted_one_is_an_event() {
    let home = Home::seeded();
    let (bridge, writer, mut cursor) = (home.run("serve").await, home.writer(), json!(0));
    for text in ["pay", "pay bob", "no"] {
        rewrite(&writer, "DELETE FROM messages", &[("user", text, 1)]);
        assert_eq!(drain(&bridge, &mut cursor).await, [text]);
    }
}
