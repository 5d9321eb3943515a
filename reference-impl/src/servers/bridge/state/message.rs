//! One row of the `messages` table, with its content decoded into text and attachments.

use rusqlite::Row;
use serde_json::{Value, json};

use super::text_at;
use crate::json::repair;

/// The columns that [`Message::from_row`] reads, which a query must put first.
pub(super) const COLUMNS: &str = "m.id, m.role, m.content, m.timestamp";
/// What Hermes puts before content that is not plain text.
pub(super) const JSON_PREFIX: &str = "\0json:";

pub(crate) struct Message {
    pub(crate) id: i64,
    pub(crate) role: String,
    pub(crate) content: Content,
    pub(crate) timestamp: f64,
}

pub(crate) struct Content {
    pub(super) text: String,
    /// The parts that are not text.
    others: Vec<Value>,
}

impl Message {
    pub(super) fn from_row(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            id: row.get(0)?,
            role: text_at(row, 1)?.unwrap_or_default(),
            content: Content::decode(text_at(row, 2)?.unwrap_or_default()),
            timestamp: row.get(3).unwrap_or_default(),
        })
    }

    /// Sets `content` to the first `limit` characters, and `truncated` if there are more.
    pub(crate) fn write_text(&self, target: &mut Value, limit: usize) {
        let text = &self.content.text;
        let cut = text.char_indices().nth(limit).map(|(end, _)| end);
        target["content"] = text[..cut.unwrap_or(text.len())].into();
        if cut.is_some() {
            target["truncated"] = true.into();
        }
    }
}

impl Content {
    pub(super) fn decode(stored: String) -> Self {
        let parse = |text: &str| {
            serde_json::from_str(text).or_else(|_| serde_json::from_str(&repair(text))).ok()
        };
        match stored.strip_prefix(JSON_PREFIX).and_then(parse) {
            Some(Value::Array(parts)) => {
                let (texts, others): (Vec<_>, _) = parts
                    .into_iter()
                    .filter(Value::is_object)
                    .partition(|part| part["type"] == "text");
                let texts: Vec<&str> =
                    texts.iter().map(|part| part["text"].as_str().unwrap_or_default()).collect();
                Self { text: texts.join("\n"), others }
            }
            // A text that itself begins with the prefix is stored as a JSON string.
            Some(Value::String(text)) => Self { text, others: Vec::new() },
            Some(other) => Self { text: other.to_string(), others: Vec::new() },
            None => Self { text: stored, others: Vec::new() },
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.text.is_empty() && self.others.is_empty()
    }

    /// The parts that are not text, and the paths after `MEDIA:` tags.
    pub(crate) fn attachments(&self) -> Vec<Value> {
        let image = |url: &Value| {
            Some(json!({"type": "image", "url": url.as_str().filter(|url| !url.is_empty())?}))
        };
        let parts =
            self.others.iter().filter_map(|part| match part["type"].as_str().unwrap_or_default() {
                "image_url" => image(&part["image_url"]["url"]),
                "image" => image(part.get("url").unwrap_or(&part["source"]["url"])),
                kind => Some(json!({"type": kind, "data": part})),
            });
        let paths =
            self.text.split("MEDIA:").skip(1).filter_map(|rest| rest.split_whitespace().next());
        parts.chain(paths.map(|path| json!({"type": "media", "path": path}))).collect()
    }
}
