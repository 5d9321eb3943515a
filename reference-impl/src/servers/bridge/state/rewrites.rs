//! Follows messages through a rewrite, so that none gives a second event.
//!
//! Hermes' `/retry` deletes a transcript and inserts it again under new ids, and nothing in
//! `state.db` shows that it did. So a digest of each row is kept, in a cache that the bridges of a
//! home share, and a rewritten message keeps its first id as its position. Hermes also merges
//! adjacent messages of one role, so a message may now be only part of a row.

use std::fs::{self, File};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use rusqlite::{Connection, OptionalExtension, Row, params};

use super::normalized::{COLUMNS, NormalizedRow, digest};
use super::{BUSY_TIMEOUT, Database};

const SCHEMA: &str = "
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS seen (
        first_id INTEGER PRIMARY KEY, current_id INTEGER NOT NULL, start INTEGER NOT NULL,
        length INTEGER NOT NULL, digest INTEGER NOT NULL, speaker INTEGER NOT NULL, opening INTEGER NOT NULL);
    CREATE INDEX IF NOT EXISTS seen_by_row ON seen (current_id, start);
    CREATE INDEX IF NOT EXISTS seen_by_opening ON seen (opening);
    CREATE TABLE IF NOT EXISTS progress (only INTEGER PRIMARY KEY, last_id INTEGER NOT NULL);";
/// Hermes keeps far fewer rows in the transcripts that can still be rewritten.
const MAX_ROWS: i64 = 1_000_000;

/// A message that has been seen, and where it is in the text of its row.
struct Part {
    first_id: i64,
    current_id: i64,
    start: u32,
    length: u32,
    digest: i64,
}

impl Part {
    const SELECT: &str = "SELECT first_id, current_id, start, length, digest FROM seen";

    fn from_row(row: &Row<'_>) -> rusqlite::Result<Self> {
        let (first_id, current_id, start, length, digest) = row.try_into()?;
        Ok(Self { first_id, current_id, start, length, digest })
    }
}

/// The earlier messages that a row begins with.
#[derive(Default)]
struct SeenParts {
    /// The first id of each, and where it starts in this row.
    starts: Vec<(i64, usize)>,
    /// Where the text that has not been seen starts.
    end: usize,
}

/// The cache of digests, `cache/mcp-events.db`.
pub(super) struct Rewrites(pub(super) Connection);

impl Rewrites {
    /// Opens the shared cache. Only a new file is created by hand, since closing another handle on
    /// an existing one would drop SQLite's locks.
    pub(super) fn open(path: &Path) -> rusqlite::Result<Self> {
        let _ = path.parent().map(fs::create_dir);
        let _ = File::options().write(true).create_new(true).mode(0o600).open(path);
        Self::prepare(Connection::open(path)?)
    }

    pub(super) fn in_memory() -> rusqlite::Result<Self> {
        Self::prepare(Connection::open_in_memory()?)
    }

    fn prepare(connection: Connection) -> rusqlite::Result<Self> {
        connection.busy_timeout(BUSY_TIMEOUT)?;
        connection.execute_batch(SCHEMA).map(|()| Self(connection))
    }

    /// Records the rows that are new since any bridge last updated the cache.
    pub(super) fn catch_up(&self, state: &Database) -> rusqlite::Result<()> {
        let last = state.last_message_id()?;
        let known: Option<i64> =
            self.0.query_row("SELECT last_id FROM progress", [], |row| row.get(0)).optional()?;
        if known == Some(last) {
            return Ok(());
        }
        // The first time, or for a database that was replaced, only what `/retry` can reach is read.
        let after = known.filter(|known| *known < last);
        if after.is_none() {
            self.0.execute("DELETE FROM seen", [])?;
        }
        let rows = match (after, state.columns.has_keys) {
            (Some(_), _) => "id > ? ORDER BY id",
            (None, true) => {
                "session_id IN (SELECT id FROM sessions WHERE ended_at IS NULL) AND +id > ?"
            }
            (None, false) => "id > ?",
        };
        let after = after.unwrap_or(0);
        let query = format!("SELECT {COLUMNS} FROM messages WHERE {rows}");
        let mut statement = state.connection.prepare_cached(&query)?;
        let mut rows = statement.query([after])?;
        while let Some(row) = rows.next()? {
            let row = NormalizedRow::from_row(row)?;
            let known =
                if after == 0 { SeenParts::default() } else { self.seen_parts(state, &row)? };
            self.record(&row, &known)?;
        }
        self.0.execute("DELETE FROM seen WHERE current_id < ?", [last - MAX_ROWS])?;
        self.0.execute("INSERT OR REPLACE INTO progress VALUES (1, ?)", [last]).map(drop)
    }

    fn record(&self, row: &NormalizedRow, known: &SeenParts) -> rusqlite::Result<()> {
        for (first_id, start) in &known.starts {
            self.0
                .prepare_cached("UPDATE seen SET current_id = ?, start = ? WHERE first_id = ?")?
                .execute([row.id, *start as i64, *first_id])?;
        }
        let new = &row.text[known.end..];
        if known.starts.is_empty() || !new.is_empty() {
            let insert = "INSERT OR REPLACE INTO seen VALUES (?1, ?1, ?2, ?3, ?4, ?5, ?6)";
            self.0.prepare_cached(insert)?.execute([
                row.id,
                known.end as i64,
                new.len() as i64,
                digest(&[new.as_bytes()]),
                row.speaker,
                row.opening_digest(new),
            ])?;
        }
        Ok(())
    }

    /// Whether the row holds only earlier messages, written again.
    pub(super) fn is_rewritten(&self, id: i64) -> rusqlite::Result<bool> {
        let query = "SELECT COALESCE(MAX(first_id) != ?1, 0) FROM seen WHERE current_id = ?1";
        self.0.prepare_cached(query)?.query_row([id], |row| row.get(0))
    }

    /// The text of the message `first_id`, if row `id` has merged it with others.
    pub(super) fn merged_text(
        &self,
        state: &Database,
        first_id: i64,
        id: i64,
    ) -> rusqlite::Result<Option<String>> {
        let query = format!(
            "{} WHERE first_id = ?1 AND current_id = ?2 AND (?1 != ?2 OR start > 0)",
            Part::SELECT
        );
        let part = self.0.prepare_cached(&query)?.query_row([first_id, id], Part::from_row);
        let Some(part) = part.optional()? else { return Ok(None) };
        let query = format!("SELECT {COLUMNS} FROM messages WHERE id = ?");
        let row =
            state.connection.prepare_cached(&query)?.query_row([id], NormalizedRow::from_row)?;
        let own = row.text.get(part.start as usize..).and_then(|it| it.get(..part.length as usize));
        Ok(own.filter(|own| own.len() < row.text.len()).map(str::to_owned))
    }

    /// The first message between two ids that has been rewritten: its first id, and its id now.
    pub(super) fn first_moved(
        &self,
        after: i64,
        before: i64,
    ) -> rusqlite::Result<Option<(i64, i64)>> {
        let query = "SELECT first_id, current_id FROM seen
            WHERE first_id > ? AND first_id < ? AND current_id != first_id ORDER BY first_id LIMIT 1";
        self.0.prepare_cached(query)?.query_row([after, before], |row| row.try_into()).optional()
    }

    /// Finds the earlier messages that `row` begins with. A rewritten row has the time of its first
    /// message, which may have had no text.
    fn seen_parts(&self, state: &Database, row: &NormalizedRow) -> rusqlite::Result<SeenParts> {
        let query = format!("{} WHERE opening IN (?, ?) ORDER BY first_id", Part::SELECT);
        let openings = [row.opening_digest(&row.text), row.opening_digest("")];
        let mut best = SeenParts::default();
        for first in self.0.prepare_cached(&query)?.query_map(openings, Part::from_row)? {
            let first = first?;
            let Some(end) = row.after(0, first.length as usize, first.digest) else { continue };
            if state.is_active(first.current_id)? {
                continue;
            }
            let known = self.with_merged(state, row, &first, end)?;
            if known.end == row.text.len() {
                return Ok(known);
            }
            if known.end >= best.end {
                best = known;
            }
        }
        Ok(best)
    }

    /// Adds the later messages that were merged into `first`. Hermes leaves some out, as after `/undo`.
    fn with_merged(
        &self,
        state: &Database,
        row: &NormalizedRow,
        first: &Part,
        end: usize,
    ) -> rusqlite::Result<SeenParts> {
        let mut known = SeenParts { starts: vec![(first.first_id, 0)], end };
        let mut statement = self.0.prepare_cached(&format!(
            "{} WHERE (current_id, start) >= (?, ?) AND first_id != ? AND speaker = ?
             ORDER BY current_id, start",
            Part::SELECT
        ))?;
        let after = params![first.current_id, first.start, first.first_id, row.speaker];
        let mut later = statement.query_map(after, Part::from_row)?;
        while known.end < row.text.len()
            && let Some(part) = later.next().transpose()?
        {
            if let Some(end) = row.after(known.end, part.length as usize, part.digest)
                && !state.is_active(part.current_id)?
            {
                known.starts.push((part.first_id, known.end));
                known.end = end;
            }
        }
        Ok(known)
    }
}
