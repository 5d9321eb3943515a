//! The bridge's read tools, against Hermes' recorded answers and against damaged databases.

use std::fs;

use serde_json::{Value, json};

use crate::bridge::fixture::{Home, MIRA, contents, seed, text_of};

/// `ours` without the fields that Hermes does not have.
fn as_hermes_has_it(ours: &Value, theirs: &Value) -> Value {
    match (ours, theirs) {
        (Value::Object(fields), Value::Object(known)) => {
            let shared = fields.iter().filter_map(|(name, value)| {
                Some((name.clone(), as_hermes_has_it(value, known.get(name)?)))
            });
            shared.collect()
        }
        (Value::Array(items), Value::Array(known)) if items.len() == known.len() => {
            items.iter().zip(known).map(|(item, known)| as_hermes_has_it(item, known)).collect()
        }
        _ => ours.clone(),
    }
}

#[tokio::test]
async fn every_recorded_case_gets_hermes_answer_and_changes_nothing() {
    let home = Home::seeded();
    let bridge = home.run("serve").await;
    let cases: Vec<Value> =
        serde_json::from_slice(&fs::read(seed("bridge-golden.json")).unwrap()).unwrap();
    assert_eq!(cases.len(), 72);
    for case in cases {
        let (tool, arguments, mut expected) =
            (case["tool"].as_str().unwrap(), &case["arguments"], case["result"].clone());
        let result = bridge.result(tool, arguments.clone()).await;
        // The deliberate differences: a search is for the text as it is, and old messages are not events.
        let is_literal_search = ["null", "[1]"].iter().any(|text| arguments["search"] == *text);
        match tool {
            _ if is_literal_search => expected = json!({"count": 0, "conversations": []}),
            "events_poll" if expected.is_object() => expected = json!({"events": []}),
            "events_wait" => expected = json!({"event": null, "reason": "timeout"}),
            _ => {}
        }
        let text = text_of(&result);
        assert_eq!(result.is_error == Some(true), expected.is_null(), "{case}: {text}");
        if expected.is_null() {
            assert!(
                case["invalid"]
                    .as_object()
                    .into_iter()
                    .flatten()
                    .all(|(name, _)| text.contains(name)),
                "{case}: {text}"
            );
            continue;
        }
        let answer: Value = serde_json::from_str(&text).unwrap();
        assert_eq!(result.structured_content, Some(json!({"result": text})));
        match expected.get("error") {
            Some(_) => assert!(answer["error"].is_string(), "{case}: {text}"),
            None => {
                assert_eq!(as_hermes_has_it(&answer, &expected), expected, "{tool} {arguments}")
            }
        }
    }
    assert_eq!(fs::read(home.file("state.db")).unwrap(), fs::read(seed("state.db")).unwrap());
}

#[tokio::test]
async fn a_second_read_follows_new_rows_and_a_rewind() {
    let home = Home::seeded();
    let (bridge, writer) = (home.run("serve").await, home.writer());
    let read =
        async || bridge.call("messages_read", json!({"session_key": MIRA, "limit": 2})).await;
    assert_eq!(read().await["total_in_session"], 3);

    writer.say_at("tg_new", "fourth", 1.0);
    let after_write = read().await;
    assert_eq!(
        (contents(&after_write["messages"]), &after_write["total_in_session"]),
        (vec!["Thanks!", "fourth"], &json!(4))
    );

    writer.run("UPDATE messages SET active = 0 WHERE id >= 8 AND session_id = 'tg_new'");
    writer.say("tg_new", "instead");
    let after_rewind = read().await;
    assert_eq!(
        (contents(&after_rewind["messages"])[1], &after_rewind["total_in_session"]),
        ("instead", &json!(3))
    );
}

#[tokio::test]
async fn a_corrupt_or_locked_database_is_an_error_that_says_so_until_it_is_mended() {
    let home = Home::empty();
    fs::write(home.file("state.db"), "not a database, ".repeat(1000)).unwrap();
    let bridge = home.run("serve").await;
    for tool in ["conversations_list", "events_poll", "channels_list"] {
        let result = bridge.result(tool, json!({})).await;
        assert!(
            result.is_error == Some(true) && text_of(&result).contains("state.db is corrupt"),
            "{result:?}"
        );
    }

    fs::write(home.file("state.db"), fs::read(seed("state.db")).unwrap()).unwrap();
    let writer = home.writer();
    writer.run("PRAGMA journal_mode = DELETE; BEGIN EXCLUSIVE");
    assert!(
        bridge.text("conversations_list", json!({})).await.contains("is locked by another process")
    );
    writer.run("COMMIT");
    assert_eq!(bridge.call("conversations_list", json!({})).await["count"], 7);
}

#[tokio::test]
async fn a_home_with_no_database_is_empty_and_gets_none() {
    let home = Home::empty();
    assert_eq!(home.run("serve").await.call("conversations_list", json!({})).await["count"], 0);
    assert!(!home.file("state.db").exists());
}

#[tokio::test]
async fn a_database_from_before_session_keys_is_read_through_the_index_file() {
    let home = Home::empty();
    let writer = home.writer();
    writer.run(
        "CREATE TABLE sessions (id TEXT PRIMARY KEY, source TEXT, started_at REAL);
         CREATE TABLE messages (id INTEGER PRIMARY KEY AUTOINCREMENT, session_id TEXT, role TEXT, content TEXT, timestamp REAL);
         INSERT INTO sessions VALUES ('old', 'telegram', 1)",
    );
    writer.say("old", "first");
    let entry = json!({"session_id": "old", "display_name": "Ann", "origin": {"platform": "telegram", "chat_id": "5", "chat_name": null}});
    fs::create_dir(home.file("sessions")).unwrap();
    fs::write(
        home.file("sessions/sessions.json"),
        format!("\u{feff}{}", json!({"_note": {}, "key": entry})),
    )
    .unwrap();

    let bridge = home.run("serve").await;
    writer.say("old", "second");
    assert_eq!(bridge.call("conversations_list", json!({"search": "ann"})).await["count"], 1);
    assert_eq!(
        bridge.call("channels_list", json!({})).await["channels"][0]["target"],
        "telegram:5"
    );
    assert_eq!(
        contents(&bridge.call("messages_read", json!({"session_key": "key"})).await["messages"]),
        ["first", "second"]
    );
    assert_eq!(
        contents(&bridge.call("events_poll", json!({"session_key": "key"})).await["events"]),
        ["second"]
    );
}

#[tokio::test]
async fn rows_that_a_later_hermes_hides_are_neither_read_nor_events() {
    let home = Home::seeded();
    let (bridge, writer) = (home.run("serve").await, home.writer());
    writer.run(
        "ALTER TABLE messages ADD display_kind TEXT; ALTER TABLE messages ADD display_metadata TEXT;
         UPDATE schema_version SET version = 33",
    );
    ["hidden", "merged", "steered"].into_iter().for_each(|text| writer.say("tg_new", text));
    writer.run(
        r#"UPDATE messages SET display_kind = 'hidden' WHERE content = 'hidden';
           UPDATE messages SET display_metadata = '{"model_only": true}' WHERE content = 'merged';
           UPDATE messages SET display_kind = 'steer', display_metadata = '{' WHERE content = 'steered'"#,
    );
    let batch = bridge.call("events_poll", json!({})).await;
    assert_eq!((contents(&batch["events"]), &batch["gap"]), (vec!["steered"], &json!(false)));
    let read =
        async || bridge.call("messages_read", json!({"session_key": MIRA, "limit": 2})).await;
    assert_eq!(contents(&read().await["messages"]), ["Thanks!", "steered"]);
    writer.run("UPDATE messages SET display_kind = 'hidden' WHERE content = 'steered'");
    assert_eq!(read().await["total_in_session"], 3);
}
