//! The messages that were written after a given one. Ids say what is new, and timestamps never do.

use std::time::SystemTime;

use rusqlite::{OptionalExtension, Transaction, TransactionBehavior};

use super::content::{COLUMNS, Content};
use super::rewrites::Rewrites;
use super::{Database, Message, State, StateError, text_at};
use touchstone_support::lock;

/// Sessions from these never get a key.
const LOCAL_SOURCES: [&str; 8] =
    ["cli", "tui", "desktop", "acp", "cron", "api_server", "subagent", "tool"];
/// Sessions from these always do, so a message of one that has none is lost.
const CHAT_SOURCES: [&str; 6] = ["telegram", "discord", "slack", "whatsapp", "signal", "matrix"];
/// In seconds from a session's start. Its first message can be stored a moment before its key.
const KEY_PATIENCE: f64 = 10.0;

/// A session that a compression began gets its key only when the turn ends, and a turn may have several.
const KEY: &str = "COALESCE(s.session_key, (
    WITH RECURSIVE ancestor (key, parent) AS (
        SELECT NULL, s.parent_session_id
        UNION SELECT session_key, parent_session_id FROM sessions JOIN ancestor ON id = parent
              WHERE key IS NULL AND end_reason = 'compression')
    SELECT MAX(key) FROM ancestor))";

pub(in crate::servers::bridge) struct Arrival {
    pub(in crate::servers::bridge) key: String,
    /// The id under which it was first stored.
    pub(in crate::servers::bridge) place: i64,
    pub(in crate::servers::bridge) message: Message,
}

pub(in crate::servers::bridge) struct Scan {
    pub(in crate::servers::bridge) arrivals: Vec<Arrival>,
    /// The id up to which nothing is left to tell.
    pub(in crate::servers::bridge) reached: i64,
    /// Rows on the way there have been deleted, or belong to a chat whose key cannot be found.
    pub(in crate::servers::bridge) has_gap: bool,
}

impl State {
    pub(in crate::servers::bridge) fn last_message_id(&self) -> Result<i64, StateError> {
        self.read(|database| database.last_message_id())
    }

    /// Notes what there is now, so that it is known if it is written again.
    pub(in crate::servers::bridge) fn note_history(&self) -> Result<(), StateError> {
        match self.last_message_id()? {
            0 => Ok(()),
            _ => self.read_with_rewrites(|_, _| Ok(())),
        }
    }

    /// What users and the assistant said after message `after`, in any conversation or in one.
    pub(in crate::servers::bridge) fn arrivals(
        &self,
        after: i64,
        only_key: Option<&str>,
        limit: usize,
    ) -> Result<Scan, StateError> {
        let start = || Scan { arrivals: Vec::new(), reached: after, has_gap: false };
        if self.last_message_id()? <= after {
            return Ok(start());
        }
        let scan = self.read_with_rewrites(|database, rewrites| {
            let mut scan = start();
            self.scan(database, rewrites, only_key, limit, &mut scan).map(|()| Some(scan))
        })?;
        Ok(scan.unwrap_or_else(start))
    }

    fn scan(
        &self,
        database: &Database,
        rewrites: &Rewrites,
        only_key: Option<&str>,
        limit: usize,
        scan: &mut Scan,
    ) -> rusqlite::Result<()> {
        let mut legacy = None;
        let mut legacy_key = |session: &str| {
            let conversations =
                legacy.get_or_insert_with(|| self.legacy_conversations().unwrap_or_default());
            let found =
                conversations.iter().find(|conversation| conversation.session_id == session);
            found.map(|conversation| conversation.key.clone())
        };
        let key = if database.shape.has_keys { KEY } else { "NULL" };
        let mut said = database.connection.prepare_cached(&format!(
            "SELECT {COLUMNS}, {key}, s.id, s.source, s.started_at
             FROM messages m LEFT JOIN sessions s ON s.id = m.session_id
             WHERE m.id = ? AND m.role IN ('user', 'assistant') AND {}",
            database.shape.is_displayed()
        ))?;
        while scan.arrivals.len() < limit {
            let Some((place, id)) = database.next_place(rewrites, scan.reached)? else {
                let last = database.last_message_id()?;
                scan.has_gap |= last > scan.reached;
                scan.reached = last.max(scan.reached);
                break;
            };
            scan.has_gap |= place != id && !database.has_message(id)?;
            let is_new = place != id || !rewrites.is_rewritten(id)?;
            if is_new && let Some(row) = said.query([id])?.next()? {
                let session = text_at(row, 5)?.unwrap_or_default();
                let source = text_at(row, 6)?.unwrap_or_default();
                let is_local = LOCAL_SOURCES.contains(&source.as_str());
                match text_at(row, 4)?.or_else(|| legacy_key(&session)) {
                    None if !is_local && is_recent(row.get(7).unwrap_or_default()) => break,
                    None if CHAT_SOURCES.contains(&source.as_str()) => scan.has_gap = true,
                    Some(key) if only_key.is_none_or(|only| only == key) => {
                        let mut message = Message::from_row(row)?;
                        if let Some(text) = rewrites.merged_text(database, place, id)? {
                            message.content = Content::decode(text);
                        }
                        if !message.content.is_empty() && !database.is_copy(id)? {
                            scan.arrivals.push(Arrival { key, place, message });
                        }
                    }
                    _ => {}
                }
            }
            (scan.has_gap, scan.reached) = (scan.has_gap || place != scan.reached + 1, place);
        }
        Ok(())
    }

    /// If the shared cache cannot be used, as in a read-only home, this bridge keeps one of its own.
    fn read_with_rewrites<T: Default>(
        &self,
        work: impl Fn(&Database, &Rewrites) -> rusqlite::Result<T>,
    ) -> Result<T, StateError> {
        let failed = |error| StateError::of_sqlite(&self.rewrites_path, &error);
        let with = |rewrites: &Rewrites| {
            // The lock comes before the snapshot, so that no other bridge has noted later rows.
            let noting = Transaction::new_unchecked(&rewrites.0, TransactionBehavior::Immediate)
                .map_err(failed)?;
            let outcome = self.read(|database| {
                rewrites.catch_up(database).and_then(|()| work(database, rewrites))
            })?;
            noting.commit().map(|()| outcome).map_err(failed)
        };
        let mut own = lock(&self.own_rewrites);
        let shared = Rewrites::open(&self.rewrites_path).map_err(failed);
        shared.and_then(|shared| with(&shared)).or_else(|error| {
            tracing::debug!("{error}");
            match &mut *own {
                Some(own) => with(own),
                none => with(none.insert(Rewrites::in_memory().map_err(failed)?)),
            }
        })
    }
}

impl Database {
    /// Of any that there has ever been.
    pub(super) fn last_message_id(&self) -> rusqlite::Result<i64> {
        let query = "SELECT COALESCE(MAX(seq), 0) FROM sqlite_sequence WHERE name = 'messages'";
        self.connection.prepare_cached(query)?.query_row([], |row| row.get(0))
    }

    /// Whether the row is neither deleted nor archived.
    pub(super) fn is_active(&self, id: i64) -> rusqlite::Result<bool> {
        let active = if self.shape.has_active { "active = 1" } else { "1" };
        let query = format!("SELECT 1 FROM messages WHERE id = ? AND {active}");
        self.connection.prepare_cached(&query)?.exists([id])
    }

    fn has_message(&self, id: i64) -> rusqlite::Result<bool> {
        self.connection.prepare_cached("SELECT 1 FROM messages WHERE id = ?")?.exists([id])
    }

    /// The next place after `after` that has a message, and the id that this message has now.
    fn next_place(&self, rewrites: &Rewrites, after: i64) -> rusqlite::Result<Option<(i64, i64)>> {
        let query = "SELECT id FROM messages WHERE id > ? ORDER BY id LIMIT 1";
        let next = self.connection.prepare_cached(query)?.query_row([after], |row| row.get(0));
        let Some(next) = next.optional()? else { return Ok(None) };
        let moved = if next == after + 1 { None } else { rewrites.first_moved(after, next)? };
        Ok(Some(moved.unwrap_or((next, next))))
    }
}

fn is_recent(timestamp: f64) -> bool {
    SystemTime::now()
        .duration_since(SystemTime::UNIX_EPOCH)
        .is_ok_and(|now| (now.as_secs_f64() - timestamp).abs() < KEY_PATIENCE)
}
