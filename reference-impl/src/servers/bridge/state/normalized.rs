//! A message row as Hermes loads it before it rewrites it: trimmed, and without recalled memory.
//! `rewrites` compares rows in this form.

use std::sync::LazyLock;

use regex::Regex;
use rusqlite::Row;
use sha2::{Digest, Sha256};

use super::text_at;

pub(super) const COLUMNS: &str = "id, session_id, role, content, timestamp";

/// What Hermes' `sanitize_context` removes, in its order.
static MEMORY: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let patterns = [
        r"(?i-u:<\s*memory-context\s*>)(?s:.*?)(?i-u:</\s*memory-context\s*>)",
        r"(?i-u)\[System note:\s*The following is recalled memory context,\s*NOT new user input\.\s*Treat as (?:informational background data|authoritative reference data(?u-i:[^\]]*))\.\]\s*",
        r"(?i-u)</?\s*memory-context\s*>",
    ];
    patterns.into_iter().filter_map(|pattern| Regex::new(pattern).ok()).collect()
});

pub(super) struct NormalizedRow {
    pub(super) id: i64,
    /// A digest of the session and the role. Only rows that share it are ever merged.
    pub(super) speaker: i64,
    time: f64,
    /// Empty for a row that is never an event, such as a tool's result.
    pub(super) text: String,
}

impl NormalizedRow {
    pub(super) fn from_row(row: &Row<'_>) -> rusqlite::Result<Self> {
        let session = text_at(row, 1)?.unwrap_or_default();
        let role = text_at(row, 2)?.unwrap_or_default();
        let is_chat_message = matches!(role.as_str(), "user" | "assistant");
        let mut text =
            if is_chat_message { text_at(row, 3)?.unwrap_or_default() } else { String::new() };
        if text.contains(['<', '[']) {
            for pattern in MEMORY.iter() {
                text = pattern.replace_all(&text, "").into_owned();
            }
        }
        Ok(Self {
            id: row.get(0)?,
            speaker: digest(&[session.as_bytes(), b"\0", role.as_bytes()]),
            time: row.get(4).unwrap_or_default(),
            text: text.trim_matches(is_space).to_owned(),
        })
    }

    /// A digest of the speaker, the time and the first line of `text`: what a merged row keeps of
    /// its first message.
    pub(super) fn opening_digest(&self, text: &str) -> i64 {
        let line = text.split('\n').next().unwrap_or_default();
        digest(&[&self.speaker.to_le_bytes(), &self.time.to_le_bytes(), line.as_bytes()])
    }

    /// Where the next message starts, if the one with this length and digest is at `start`.
    pub(super) fn after(&self, start: usize, length: usize, wanted: i64) -> Option<usize> {
        let (part, rest) = self.text.get(start..)?.split_at_checked(length)?;
        let is_whole = part.is_empty() || rest.is_empty() || rest.starts_with('\n');
        (is_whole && digest(&[part.as_bytes()]) == wanted)
            .then(|| self.text.len() - rest.trim_start_matches(is_space).len())
    }
}

pub(super) fn digest(pieces: &[&[u8]]) -> i64 {
    let hash = pieces.iter().fold(Sha256::new(), |hash, piece| hash.chain_update(piece));
    hash.finalize().iter().take(8).fold(0, |digest, byte| digest << 8 | i64::from(*byte))
}

/// Python's `str.isspace`.
fn is_space(character: char) -> bool {
    character.is_whitespace() || ('\x1c'..='\x1f').contains(&character)
}
