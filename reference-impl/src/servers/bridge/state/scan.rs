//! Finds the messages written after a given one, for the event feed. Only ids decide what is new,
//! since clocks can step back.

use std::time::SystemTime;

use rusqlite::{OptionalExtension, Transaction, TransactionBehavior};

use super::message::{COLUMNS, Content};
use super::rewrites::Rewrites;
use super::{Database, Message, State, StateError, text_at};
use touchstone_support::lock;

/// Sessions from these sources never get a session key.
const LOCAL_SOURCES: [&str; 8] =
    ["cli", "tui", "desktop", "acp", "cron", "api_server", "subagent", "tool"];
/// Sessions from these sources always get a key, so a message in one that has none counts as a gap.
const CHAT_SOURCES: [&str; 6] = ["telegram", "discord", "slack", "whatsapp", "signal", "matrix"];
/// How long after a session's start a scan waits for its key. Its first message can be stored a
/// moment before the key.
const KEY_GRACE_SECONDS: f64 = 10.0;

/// SQL for the key of session `s`. A session begun by a compression gets its key only when the turn
/// ends, and a turn may compress several times, so until then the key comes from its ancestors.
const KEY: &str = "COALESCE(s.session_key, (
    WITH RECURSIVE ancestor (key, parent) AS (
        SELECT NULL, s.parent_session_id
        UNION SELECT session_key, parent_session_id FROM sessions JOIN ancestor ON id = parent
              WHERE key IS NULL AND end_reason = 'compression')
    SELECT MAX(key) FROM ancestor))";

pub(crate) struct NewMessage {
    pub(crate) key: String,
    /// The id under which it was first stored, which is its position in the feed.
    pub(crate) first_id: i64,
    pub(crate) message: Message,
}

pub(crate) struct Scan {
    pub(crate) messages: Vec<NewMessage>,
    /// The id up to which every message has been reported or skipped.
    pub(crate) reached: i64,
    /// Whether rows up to `reached` have been deleted, or belong to a chat whose key cannot be
    /// found.
    pub(crate) has_gap: bool,
}

impl State {
    pub(crate) fn last_message_id(&self) -> Result<i64, StateError> {
        self.read(|database| database.last_message_id())
    }

    /// Records the existing messages, so that they are recognised if Hermes rewrites them.
    pub(crate) fn index_history(&self) -> Result<(), StateError> {
        match self.last_message_id()? {
            0 => Ok(()),
            _ => self.read_with_rewrites(|_, _| Ok(())),
        }
    }

    /// The user and assistant messages after id `after`, in all conversations or in the one with
    /// `only_key`.
    pub(crate) fn new_messages(
        &self,
        after: i64,
        only_key: Option<&str>,
        limit: usize,
    ) -> Result<Scan, StateError> {
        let start = || Scan { messages: Vec::new(), reached: after, has_gap: false };
        if self.last_message_id()? <= after {
            return Ok(start());
        }
        let scan = self.read_with_rewrites(|database, rewrites| {
            self.scan(database, rewrites, only_key, limit, start()).map(Some)
        })?;
        Ok(scan.unwrap_or_else(start))
    }

    fn scan(
        &self,
        database: &Database,
        rewrites: &Rewrites,
        only_key: Option<&str>,
        limit: usize,
        mut scan: Scan,
    ) -> rusqlite::Result<Scan> {
        let mut legacy = None;
        let mut legacy_key = |session: &str| {
            let conversations =
                legacy.get_or_insert_with(|| self.legacy_conversations().unwrap_or_default());
            let found =
                conversations.iter().find(|conversation| conversation.session_id == session);
            found.map(|conversation| conversation.key.clone())
        };
        let key = if database.columns.has_keys { KEY } else { "NULL" };
        let mut statement = database.connection.prepare_cached(&format!(
            "SELECT {COLUMNS}, {key}, s.id, s.source, s.started_at
             FROM messages m LEFT JOIN sessions s ON s.id = m.session_id
             WHERE m.id = ? AND m.role IN ('user', 'assistant') AND {}",
            database.columns.is_displayed()
        ))?;
        while scan.messages.len() < limit {
            let Some((first_id, id)) = database.next_message(rewrites, scan.reached)? else {
                let last = database.last_message_id()?;
                scan.has_gap |= last > scan.reached;
                scan.reached = last.max(scan.reached);
                break;
            };
            scan.has_gap |= first_id != id && !database.has_message(id)?;
            let is_new = first_id != id || !rewrites.is_rewritten(id)?;
            if is_new && let Some(row) = statement.query([id])?.next()? {
                let session = text_at(row, 5)?.unwrap_or_default();
                let source = text_at(row, 6)?.unwrap_or_default();
                let is_local = LOCAL_SOURCES.contains(&source.as_str());
                match text_at(row, 4)?.or_else(|| legacy_key(&session)) {
                    None if !is_local && is_recent(row.get(7).unwrap_or_default()) => break,
                    None if CHAT_SOURCES.contains(&source.as_str()) => scan.has_gap = true,
                    Some(key) if only_key.is_none_or(|only| only == key) => {
                        let mut message = Message::from_row(row)?;
                        if let Some(text) = rewrites.merged_text(database, first_id, id)? {
                            message.content = Content::decode(text);
                        }
                        if !message.content.is_empty() && !database.is_copy(id)? {
                            scan.messages.push(NewMessage { key, first_id, message });
                        }
                    }
                    _ => {}
                }
            }
            (scan.has_gap, scan.reached) = (scan.has_gap || first_id != scan.reached + 1, first_id);
        }
        Ok(scan)
    }

    /// Runs `work` with the cache of rewrites up to date. If the shared cache cannot be used, as in
    /// a read-only home, this bridge keeps one in memory.
    fn read_with_rewrites<T: Default>(
        &self,
        work: impl Fn(&Database, &Rewrites) -> rusqlite::Result<T>,
    ) -> Result<T, StateError> {
        let failed = |error| StateError::from_sqlite(&self.rewrites_path, &error);
        let with = |rewrites: &Rewrites| {
            // Lock the cache before taking the snapshot, so that no other bridge has recorded later
            // rows.
            let transaction =
                Transaction::new_unchecked(&rewrites.0, TransactionBehavior::Immediate)
                    .map_err(failed)?;
            let outcome = self.read(|database| {
                rewrites.catch_up(database).and_then(|()| work(database, rewrites))
            })?;
            transaction.commit().map(|()| outcome).map_err(failed)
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
    fn has_message(&self, id: i64) -> rusqlite::Result<bool> {
        self.connection.prepare_cached("SELECT 1 FROM messages WHERE id = ?")?.exists([id])
    }

    /// The first message after position `after`: the id that it first had, and the id that it has
    /// now.
    fn next_message(
        &self,
        rewrites: &Rewrites,
        after: i64,
    ) -> rusqlite::Result<Option<(i64, i64)>> {
        let query = "SELECT id FROM messages WHERE id > ? ORDER BY id LIMIT 1";
        let next = self.connection.prepare_cached(query)?.query_row([after], |row| row.get(0));
        let Some(next) = next.optional()? else { return Ok(None) };
        let moved = if next == after + 1 { None } else { rewrites.first_moved(after, next)? };
        Ok(Some(moved.unwrap_or((next, next))))
    }
}

fn is_recent(timestamp: f64) -> bool {
    let now = SystemTime::UNIX_EPOCH.elapsed();
    now.is_ok_and(|now| (now.as_secs_f64() - timestamp).abs() < KEY_GRACE_SECONDS)
}
