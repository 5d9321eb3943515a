//! The messages of one session.

use std::collections::VecDeque;

use rusqlite::{OptionalExtension, params};

use super::content::{COLUMNS, Content, JSON_PREFIX};
use super::{Database, Message, State, StateError};

const MAX_LATEST: usize = 200;
const MAX_TALLIES: usize = 64;

/// What is known of a session's visible messages. Counting them reads every one, so it is done once
/// and then only for those that are new.
#[derive(Default)]
pub(super) struct Tally {
    version: Option<i64>,
    /// The highest id of the active rows that were read, their number, and the sum of their ids.
    /// A rewind or a compaction changes the last two.
    rows: (i64, i64, i64),
    visible: usize,
    latest: VecDeque<i64>,
}

impl State {
    /// The number of visible messages, and the last `limit` of them.
    pub(in crate::servers::bridge) fn latest_messages(
        &self,
        session: &str,
        limit: usize,
    ) -> Result<(usize, Vec<Message>), StateError> {
        self.read(|database| {
            let tally = database.tallies.remove(session).unwrap_or_default();
            let tally = database.bring_up_to_date(session, tally)?;
            let ids = tally.latest.iter().skip(tally.latest.len().saturating_sub(limit));
            let messages = ids
                .filter_map(|id| database.message(session, *id).transpose())
                .collect::<Result<_, _>>()?;
            if database.tallies.len() >= MAX_TALLIES {
                database.tallies.clear();
            }
            let total = tally.visible;
            database.tallies.insert(session.to_owned(), tally);
            Ok((total, messages))
        })
    }

    /// An active message of any role.
    pub(in crate::servers::bridge) fn message(
        &self,
        session: &str,
        id: i64,
    ) -> Result<Option<Message>, StateError> {
        self.read(|database| database.message(session, id))
    }
}

impl Database {
    fn message(&self, session: &str, id: i64) -> rusqlite::Result<Option<Message>> {
        let query = format!(
            "SELECT {COLUMNS} FROM messages m WHERE id = ? AND session_id = ? AND {}",
            self.shape.is_current()
        );
        self.connection
            .prepare_cached(&query)?
            .query_row(params![id, session], Message::from_row)
            .optional()
    }

    fn bring_up_to_date(&self, session: &str, mut tally: Tally) -> rusqlite::Result<Tally> {
        if tally.version == self.version {
            return Ok(tally);
        }
        let rows = format!("FROM messages WHERE session_id = ?1 AND {}", self.shape.is_current());
        let (last, count, sum) = tally.rows;
        if count > 0 {
            let query = format!("SELECT COUNT(*), COALESCE(SUM(id), 0) {rows} AND +id <= ?2");
            if self
                .connection
                .prepare_cached(&query)?
                .query_row(params![session, last], |row| Ok((row.get(0)?, row.get(1)?)))?
                != (count, sum)
            {
                tally = Tally::default();
            }
        }
        // The first time by the session's index, and after that by the range of new ids.
        let rows = if tally.rows.1 > 0 { rows.replace("session_id", "+session_id") } else { rows };
        let mut statement = self.connection.prepare_cached(&format!(
            "SELECT id, role IN ('user', 'assistant'), content {rows} AND id > ?2"
        ))?;
        let (mut new, mut visible) = (statement.query(params![session, tally.rows.0])?, Vec::new());
        while let Some(row) = new.next()? {
            let id: i64 = row.get(0)?;
            tally.rows = (tally.rows.0.max(id), tally.rows.1 + 1, tally.rows.2.wrapping_add(id));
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
        tally.visible += visible.len();
        tally.latest.extend(&visible[visible.len().saturating_sub(MAX_LATEST)..]);
        tally.latest.drain(..tally.latest.len().saturating_sub(MAX_LATEST));
        Ok(Tally { version: self.version, ..tally })
    }
}
