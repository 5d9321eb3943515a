//! Follows messages through a rewrite. Hermes' `/retry` deletes a transcript and inserts it again
//! under new ids, and nothing in `state.db` shows that it did. So a digest of each row is kept, in a
//! cache that the bridges of a home share, and a rewritten message keeps its first place.

use std::fs::{self, File};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use rusqlite::{Connection, OptionalExtension, Row, params};
use sha2::{Digest, Sha256};

use super::{BUSY_PATIENCE, Database, text_at};

const SCHEMA: &str = "
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS seen (
        first_id INTEGER PRIMARY KEY, current_id INTEGER NOT NULL UNIQUE, digest INTEGER NOT NULL);
    CREATE INDEX IF NOT EXISTS seen_by_digest ON seen (digest);
    CREATE TABLE IF NOT EXISTS progress (only INTEGER PRIMARY KEY, last_id INTEGER NOT NULL);";
/// Hermes keeps far fewer rows in the transcripts that can still be rewritten.
const MAX_ROWS: i64 = 1_000_000;
const DIGESTED_BYTES: usize = 256;

pub(super) struct Rewrites(pub(super) Connection);

impl Rewrites {
    /// Closing any other handle on the file would drop SQLite's locks, so only a new one is opened.
    pub(super) fn open(path: &Path) -> rusqlite::Result<Self> {
        let _ = path.parent().map(fs::create_dir);
        let _ = File::options().write(true).create_new(true).mode(0o600).open(path);
        Self::prepare(Connection::open(path)?)
    }

    pub(super) fn in_memory() -> rusqlite::Result<Self> {
        Self::prepare(Connection::open_in_memory()?)
    }

    fn prepare(connection: Connection) -> rusqlite::Result<Self> {
        connection.busy_timeout(BUSY_PATIENCE)?;
        connection.execute_batch(SCHEMA).map(|()| Self(connection))
    }

    /// Notes the rows that are new since any bridge last looked.
    pub(super) fn catch_up(&self, state: &Database) -> rusqlite::Result<()> {
        let last = state.last_message_id()?;
        let known: Option<i64> =
            self.0.query_row("SELECT last_id FROM progress", [], |row| row.get(0)).optional()?;
        if known == Some(last) {
            return Ok(());
        }
        // The first time, or for a database that was replaced, only what `/retry` can reach is read.
        let (after, rows) = match known.filter(|known| *known < last) {
            Some(known) => (known, "id > ? ORDER BY id"),
            None => {
                self.0.execute("DELETE FROM seen", [])?;
                (
                    0,
                    match state.shape.has_keys {
                        true => {
                            "session_id IN (SELECT id FROM sessions WHERE ended_at IS NULL) AND +id > ?"
                        }
                        false => "id > ?",
                    },
                )
            }
        };
        let query =
            format!("SELECT id, session_id, role, content, timestamp FROM messages WHERE {rows}");
        let mut statement = state.connection.prepare_cached(&query)?;
        let mut rows = statement.query([after])?;
        while let Some(row) = rows.next()? {
            let (id, digest): (i64, _) = (row.get(0)?, digest(row)?);
            let first = if after == 0 { None } else { self.deleted_twin(state, digest)? };
            self.0.prepare_cached("INSERT OR REPLACE INTO seen VALUES (?, ?, ?)")?.execute([
                first.unwrap_or(id),
                id,
                digest,
            ])?;
        }
        self.0.execute("DELETE FROM seen WHERE current_id < ?", [last - MAX_ROWS])?;
        self.0.execute("INSERT OR REPLACE INTO progress VALUES (1, ?)", [last]).map(drop)
    }

    /// Whether the row is an earlier one, written again.
    pub(super) fn is_rewritten(&self, id: i64) -> rusqlite::Result<bool> {
        self.0
            .prepare_cached("SELECT 1 FROM seen WHERE current_id = ?1 AND first_id != ?1")?
            .exists([id])
    }

    /// The first message between two ids that has been rewritten: its place, and its id now.
    pub(super) fn first_moved(
        &self,
        after: i64,
        before: i64,
    ) -> rusqlite::Result<Option<(i64, i64)>> {
        let query = "SELECT first_id, current_id FROM seen
            WHERE first_id > ? AND first_id < ? AND current_id != first_id ORDER BY first_id LIMIT 1";
        self.0
            .prepare_cached(query)?
            .query_row(params![after, before], |row| row.try_into())
            .optional()
    }

    fn deleted_twin(&self, state: &Database, digest: i64) -> rusqlite::Result<Option<i64>> {
        let query = "SELECT first_id, current_id FROM seen WHERE digest = ? ORDER BY first_id";
        for twin in self.0.prepare_cached(query)?.query_map([digest], |row| row.try_into())? {
            let (first, current): (i64, i64) = twin?;
            if !state.has_message(current)? {
                return Ok(Some(first));
            }
        }
        Ok(None)
    }
}

/// Of a row's session, role, content and time. Hermes trims a text when it loads it.
fn digest(row: &Row<'_>) -> rusqlite::Result<i64> {
    let mut hash =
        Sha256::new().chain_update(row.get::<_, f64>(4).unwrap_or_default().to_le_bytes());
    for column in 1..=3 {
        let text = text_at(row, column)?.unwrap_or_default();
        let text = text.trim().as_bytes();
        hash.update((text.len() as u64).to_le_bytes());
        hash.update(&text[..text.len().min(DIGESTED_BYTES)]);
    }
    Ok(hash.finalize().iter().take(8).fold(0, |digest, byte| digest << 8 | i64::from(*byte)))
}
