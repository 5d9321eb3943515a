//! Reads the stored messages of one session, for `messages_read` and `attachments_fetch`.

use std::collections::VecDeque;

use rusqlite::{OptionalExtension, params};

use super::message::{COLUMNS, Content, JSON_PREFIX};
use super::{Database, Message, State, StateError};

const MAX_LATEST: usize = 200;
const MAX_CACHED_COUNTS: usize = 64;

/// A cache of a session's visible messages. Counting them reads every row, so after the first time
/// only new rows are read.
#[derive(Default)]
pub(super) struct SessionCount {
    version: Option<i64>,
    /// The highest id of the active rows that were read, their number, and the sum of their ids.
    /// A rewind or a compaction changes the last two.
    rows: (i64, i64, i64),
    visible: usize,
    latest: VecDeque<i64>,
}

impl State {
    /// The number of visible messages, and the last `limit` of them.
    pub(crate) fn latest_messages(
        &self,
        session: &str,
        limit: usize,
    ) -> Result<(usize, Vec<Message>), StateError> {
        self.read(|database| {
            let counted = database.counts.remove(session).unwrap_or_default();
            let counted = database.update_count(session, counted)?;
            let ids = counted.latest.iter().skip(counted.latest.len().saturating_sub(limit));
            let messages = ids
                .filter_map(|id| database.message(session, *id).transpose())
                .collect::<Result<_, _>>()?;
            if database.counts.len() >= MAX_CACHED_COUNTS {
                database.counts.clear();
            }
            let total = counted.visible;
            database.counts.insert(session.to_owned(), counted);
            Ok((total, messages))
        })
    }

    /// An active message of any role.
    pub(crate) fn message(&self, session: &str, id: i64) -> Result<Option<Message>, StateError> {
        self.read(|database| database.message(session, id))
    }
}

impl Database {
    fn message(&self, session: &str, id: i64) -> rusqlite::Result<Option<Message>> {
        let query = format!(
            "SELECT {COLUMNS} FROM messages m WHERE id = ? AND session_id = ? AND {}",
            self.columns.is_current()
        );
        let mut statement = self.connection.prepare_cached(&query)?;
        statement.query_row(params![id, session], Message::from_row).optional()
    }

    fn update_count(
        &self,
        session: &str,
        mut counted: SessionCount,
    ) -> rusqlite::Result<SessionCount> {
        if counted.version == self.version {
            return Ok(counted);
        }
        let rows = format!("FROM messages WHERE session_id = ?1 AND {}", self.columns.is_current());
        let (last, count, sum) = counted.rows;
        if count > 0 {
            let query = format!("SELECT COUNT(*), COALESCE(SUM(id), 0) {rows} AND +id <= ?2");
            let mut statement = self.connection.prepare_cached(&query)?;
            if statement.query_row(params![session, last], |row| <(i64, i64)>::try_from(row))?
                != (count, sum)
            {
                counted = SessionCount::default();
            }
        }
        // The first read uses the session's index. Later ones use the range of new ids, which `+`
        // forces.
        let rows =
            if counted.rows.1 > 0 { rows.replace("session_id", "+session_id") } else { rows };
        let mut statement = self.connection.prepare_cached(&format!(
            "SELECT id, role IN ('user', 'assistant'), content {rows} AND id > ?2"
        ))?;
        let (mut new, mut visible) =
            (statement.query(params![session, counted.rows.0])?, Vec::new());
        while let Some(row) = new.next()? {
            let id: i64 = row.get(0)?;
            counted.rows =
                (counted.rows.0.max(id), counted.rows.1 + 1, counted.rows.2.wrapping_add(id));
            let has_text = match row.get_ref(2)?.as_bytes_or_null() {
                Ok(Some(bytes)) if bytes.starts_with(JSON_PREFIX.as_bytes()) => {
                    !Content::decode(String::from_utf8_lossy(bytes).into_owned()).text.is_empty()
                }
                Ok(bytes) => bytes.is_some_and(|bytes| !bytes.is_empty()),
                Err(_) => true,
            };
            visible.extend((has_text && row.get(1)?).then_some(id));
        }
        // The index is in order of time, and clocks step back.
        visible.sort_unstable();
        counted.visible += visible.len();
        counted.latest.extend(&visible[visible.len().saturating_sub(MAX_LATEST)..]);
        counted.latest.drain(..counted.latest.len().saturating_sub(MAX_LATEST));
        Ok(SessionCount { version: self.version, ..counted })
    }
}
