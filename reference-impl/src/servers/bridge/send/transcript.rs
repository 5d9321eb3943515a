//! Adds a sent message to its chat's open session in `state.db`, so that the agent knows what was
//! sent in its name. This is the only write to that database.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, TransactionBehavior, params};

use super::platforms::whatsapp;
use super::{Chat, PlatformKind, SendError, SendResult};
use crate::servers::bridge::state::StateError;

/// The schema versions in which a default or a trigger fills in all else that a message needs.
/// Another version may need more than is written here.
const KNOWN_SCHEMAS: RangeInclusive<i64> = 22..=33;
const BUSY_TIMEOUT: Duration = Duration::from_secs(5);

/// With no thread given, a session outside any thread is preferred.
const OPEN_SESSIONS: &str = "
    SELECT id, TRIM(COALESCE(user_id, '')) FROM sessions
    WHERE LOWER(source) = ?1 AND session_key IS NOT NULL AND ended_at IS NULL
      AND (chat_id = ?2 OR ?1 = 'discord' AND chat_id = ?3) AND (?3 IS NULL OR thread_id = ?3)
    ORDER BY COALESCE(thread_id, '') != '', started_at DESC";

/// Returns whether the chat had one session to add `text` to.
pub(super) fn append(path: &Path, kind: PlatformKind, chat: &Chat, text: &str) -> SendResult<bool> {
    if !path.exists() {
        return Ok(false);
    }
    let id = if kind == PlatformKind::WhatsApp { whatsapp::jid(&chat.id) } else { chat.id.clone() };
    let attempt = || {
        let mut database = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        database.busy_timeout(BUSY_TIMEOUT)?;
        // The lock comes first, so that no migration falls between the check and the write.
        let transaction = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let version: i64 =
            transaction
                .query_row("SELECT MAX(version) FROM schema_version", [], |row| row.get(0))?;
        if !KNOWN_SCHEMAS.contains(&version) {
            return Ok(Err(SendError::UnknownSchema(version, KNOWN_SCHEMAS)));
        }
        let sessions: Vec<(String, String)> = transaction
            .prepare(OPEN_SESSIONS)?
            .query_map(params![kind.name(), id, chat.thread], |row| row.try_into())?
            .collect::<Result<_, _>>()?;
        // Where each member of a group has a session, none of them is the right one.
        let users: HashSet<_> =
            sessions.iter().map(|(_, user)| user).filter(|user| !user.is_empty()).collect();
        let Some((session, _)) = sessions.first().filter(|_| users.len() < 2) else {
            return Ok(Ok(false));
        };
        // A leading NUL would mark the text as multi-part content. In a database that Hermes has
        // migrated, `active` may have no default.
        transaction.execute(
            "INSERT INTO messages (session_id, role, content, timestamp, active) VALUES (?, 'assistant', ?, ?, 1)",
            params![session, text.trim_start_matches('\0'), chrono::Utc::now().timestamp_micros() as f64 / 1e6],
        )?;
        let count = "UPDATE sessions SET message_count = message_count + 1 WHERE id = ?";
        transaction.execute(count, [session])?;
        transaction.commit().map(|()| Ok(true))
    };
    attempt().map_err(|error| StateError::from_sqlite(path, &error))?
}
