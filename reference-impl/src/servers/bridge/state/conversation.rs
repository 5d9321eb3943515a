//! The open conversations: for each session key its latest session, unless that has ended.
//! `sessions.json` is read only if `state.db` has none.

use std::cmp::Reverse;
use std::fmt;
use std::sync::{Arc, OnceLock};

use chrono::{DateTime, Local};
use rusqlite::{OptionalExtension, Row};
use serde_json::{Value, json};

use super::{Database, State, StateError, read_json, text_at};

const IS_OPEN: &str = "session_key != '' AND ended_at IS NULL
    AND NOT EXISTS (SELECT 1 FROM sessions WHERE session_key = s.session_key AND started_at > s.started_at)";
const LAST_ACTIVE: &str =
    "COALESCE((SELECT MAX(timestamp) FROM messages WHERE session_id = s.id), started_at)";

#[derive(Clone)]
pub(crate) struct Conversation {
    pub(crate) key: String,
    pub(crate) session_id: String,
    pub(crate) platform: String,
    pub(crate) created_at: Time,
    pub(crate) updated_at: Time,
    /// The counts of input and output tokens.
    pub(crate) tokens: [i64; 2],
    chat_type: Option<String>,
    display_name: Option<String>,
    chat_id: Option<String>,
    thread_id: Option<String>,
    origin_json: Option<String>,
    /// Parsed when it is first needed, since a filter passes over most conversations.
    origin: OnceLock<Box<Value>>,
}

#[derive(Clone)]
pub(crate) enum Time {
    Epoch(f64),
    /// As `sessions.json` has it.
    Written(String),
}

/// In local time, as Python's `isoformat` writes it.
impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let micros = match self {
            Self::Written(text) => return f.write_str(text),
            Self::Epoch(seconds) => (seconds.trunc() as i64)
                .saturating_mul(1_000_000)
                .saturating_add((seconds.fract() * 1e6).round_ties_even() as i64),
        };
        let layout =
            if micros % 1_000_000 == 0 { "%Y-%m-%dT%H:%M:%S" } else { "%Y-%m-%dT%H:%M:%S%.6f" };
        match DateTime::from_timestamp_micros(micros).filter(|_| micros != 0) {
            Some(time) => time.with_timezone(&Local).format(layout).fmt(f),
            None => Ok(()),
        }
    }
}

impl Conversation {
    /// A field of the session's origin, which describes its chat. Null stays null, and a missing
    /// field is empty.
    pub(crate) fn origin(&self, field: &str) -> Value {
        self.whole_origin().get(field).cloned().unwrap_or("".into())
    }

    pub(crate) fn thread_id(&self) -> Value {
        self.whole_origin()["thread_id"].clone()
    }

    pub(crate) fn chat_type(&self) -> Value {
        let own = self.chat_type.as_deref().filter(|kind| !kind.is_empty());
        own.map_or_else(|| self.origin("chat_type"), Value::from)
    }

    pub(crate) fn display_name(&self) -> Value {
        let own = self.display_name.as_deref().filter(|name| !name.is_empty());
        own.or_else(|| self.whole_origin()["chat_name"].as_str()).unwrap_or_default().into()
    }

    fn whole_origin(&self) -> &Value {
        self.origin.get_or_init(|| {
            let stored = self.origin_json.as_deref().and_then(|text| serde_json::from_str::<Value>(text).ok());
            let stored = stored.filter(|origin| origin.as_object().is_some_and(|fields| !fields.is_empty()));
            stored.unwrap_or_else(|| json!({"chat_id": self.chat_id, "chat_type": self.chat_type, "thread_id": self.thread_id})).into()
        })
    }

    fn from_row(row: &Row<'_>) -> rusqlite::Result<Self> {
        let text = |column| text_at(row, column);
        let time = |column| Time::Epoch(row.get(column).unwrap_or_default());
        Ok(Self {
            key: text(0)?.unwrap_or_default(),
            session_id: text(1)?.unwrap_or_default(),
            platform: text(2)?.unwrap_or_default(),
            chat_type: text(3)?,
            display_name: text(4)?,
            chat_id: text(5)?,
            thread_id: text(6)?,
            origin_json: text(7)?,
            created_at: time(8),
            updated_at: time(9),
            tokens: [10, 11].map(|column| row.get(column).unwrap_or_default()),
            origin: OnceLock::new(),
        })
    }

    fn from_legacy(key: &str, entry: &Value) -> Self {
        let text = |value: &Value| value.as_str().map(str::to_owned);
        let time = |field: &str| Time::Written(text(&entry[field]).unwrap_or_default());
        Self {
            key: key.to_owned(),
            session_id: text(&entry["session_id"]).unwrap_or_default(),
            platform: text(&entry["platform"])
                .or_else(|| text(&entry["origin"]["platform"]))
                .unwrap_or_default(),
            chat_type: text(&entry["chat_type"]),
            display_name: text(&entry["display_name"]),
            chat_id: None,
            thread_id: None,
            origin_json: None,
            created_at: time("created_at"),
            updated_at: time("updated_at"),
            tokens: ["input_tokens", "output_tokens"]
                .map(|field| entry[field].as_i64().unwrap_or_default()),
            origin: OnceLock::from(Box::new(entry["origin"].clone())),
        }
    }
}

impl State {
    /// The first `limit` conversations for which `is_wanted` holds, the most recently active first.
    pub(crate) fn find_conversations(
        &self,
        is_wanted: impl Fn(&Conversation) -> bool,
        limit: usize,
    ) -> Result<Vec<Conversation>, StateError> {
        let stored = self.read(|database| {
            let order = database.order()?;
            let all =
                order.iter().filter_map(|row| database.session("rowid = ?", [row]).transpose());
            let wanted = all
                .filter(|conversation| conversation.as_ref().map_or(true, &is_wanted))
                .take(limit);
            (!order.is_empty()).then(|| wanted.collect()).transpose()
        })?;
        let legacy =
            || Ok(self.legacy_conversations()?.into_iter().filter(is_wanted).take(limit).collect());
        stored.map_or_else(legacy, Ok)
    }

    pub(crate) fn conversation(&self, key: &str) -> Result<Option<Conversation>, StateError> {
        let (found, has_any) = self.read(|database| {
            let found = database.session(&format!("session_key = ? AND {IS_OPEN}"), [key])?;
            let has_any = found.is_some() || !database.order()?.is_empty();
            Ok((found, has_any))
        })?;
        if has_any {
            return Ok(found);
        }
        Ok(self.legacy_conversations()?.into_iter().find(|conversation| conversation.key == key))
    }

    pub(super) fn legacy_conversations(&self) -> Result<Vec<Conversation>, StateError> {
        let index = read_json(&self.legacy_index)?;
        let entries = index.as_object().into_iter().flatten();
        let entries = entries.filter(|(key, entry)| !key.starts_with('_') && entry.is_object());
        let mut conversations: Vec<_> =
            entries.map(|(key, entry)| Conversation::from_legacy(key, entry)).collect();
        conversations
            .sort_by_cached_key(|conversation| Reverse(conversation.updated_at.to_string()));
        Ok(conversations)
    }
}

impl Database {
    /// The rows of the open sessions, the most recently active first.
    fn order(&mut self) -> rusqlite::Result<Arc<[i64]>> {
        if self.order.is_none() && self.columns.has_keys {
            let query =
                format!("SELECT rowid FROM sessions s WHERE {IS_OPEN} ORDER BY {LAST_ACTIVE} DESC");
            let mut statement = self.connection.prepare_cached(&query)?;
            self.order =
                Some(statement.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?);
        }
        Ok(self.order.clone().unwrap_or_default())
    }

    fn session(
        &self,
        condition: &str,
        values: impl rusqlite::Params,
    ) -> rusqlite::Result<Option<Conversation>> {
        if !self.columns.has_keys {
            return Ok(None);
        }
        let query = format!(
            "SELECT session_key, id, source, chat_type, display_name, chat_id, thread_id, origin_json,
                    started_at, {LAST_ACTIVE}, input_tokens, output_tokens
             FROM sessions s WHERE {condition}"
        );
        self.connection.prepare_cached(&query)?.query_row(values, Conversation::from_row).optional()
    }
}
