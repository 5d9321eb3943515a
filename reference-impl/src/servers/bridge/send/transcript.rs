//! Adds a sent message to its chat's open session, so that the agent knows what it has "said".

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, TransactionBehavior, params};

use super::platforms::whatsapp;
use super::{Chat, PlatformKind, SendError, SendResult, StateError};

/// In these, whatever else a message needs is filled in by a default or a trigger. Another version
/// may keep more about one than is written here.
const KNOWN_SCHEMAS: RangeInclusive<i64> = 22..=33;
const BUSY_TIMEOUT: Duration = Duration::from_secs(5);

/// With no thread given, a session outside any thread is preferred.
const OPEN_SESSIONS: &str = "
    SELECT id, TRIM(COALESCE(user_id, '')) FROM sessions
    WHERE LOWER(source) = ?1 AND session_key IS NOT NULL AND ended_at IS NULL
      AND (chat_id = ?2 OR ?1 = 'discord' AND chat_id = ?3) AND (?3 IS NULL OR thread_id = ?3)
    ORDER BY COALESCE(thread_id, '') != '', started_at DESC";

/// Whether there was one session to add it to.
pub(super) fn append(path: &Path, kind: PlatformKind, chat: &Chat, text: &str) -> SendResult<bool> {
    if !path.exists() {
        return Ok(false);
    }
    let id = if kind == PlatformKind::WhatsApp { whatsapp::jid(&chat.id) } else { chat.id.clone() };
    let attempt = || {
        let mut database = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        database.busy_timeout(BUSY_TIMEOUT)?;
        // The lock comes first, so that no migration falls between the check and the write.
        let writing = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let version: i64 =
            writing.query_row("SELECT MAX(version) FROM schema_version", [], |row| row.get(0))?;
        if !KNOWN_SCHEMAS.contains(&version) {
            let (first, last) = KNOWN_SCHEMAS.into_inner();
            return Ok(Err(SendError::Failed(format!(
                "state.db has schema version {version}, and only {first} to {last} are written to"
            ))));
        }
        let sessions: Vec<(String, String)> = writing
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
        writing.execute(
            "INSERT INTO messages (session_id, role, content, timestamp, active) VALUES (?, 'assistant', ?, ?, 1)",
            params![session, text.trim_start_matches('\0'), chrono::Utc::now().timestamp_micros() as f64 / 1e6],
        )?;
        writing.execute(
            "UPDATE sessions SET message_count = message_count + 1 WHERE id = ?",
            [session],
        )?;
        writing.commit().map(|()| Ok(true))
    };
    attempt().map_err(|error| StateError::from_sqlite(path, &error))?
}
