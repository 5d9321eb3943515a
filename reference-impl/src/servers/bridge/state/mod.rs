//! Read-only access to Hermes' conversations and messages, in `state.db` or the older
//! `sessions.json`. Every method of [`State`] blocks.

mod conversation;
mod copies;
mod history;
mod message;
mod normalized;
mod rewrites;
mod scan;

use std::collections::HashMap;
use std::fmt::Display;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use rusqlite::{Connection, ErrorCode, OpenFlags};
use serde_json::Value;
use touchstone_support::{lock, text};

pub(super) use self::conversation::{Conversation, Time};
pub(super) use self::message::Message;
pub(super) use self::scan::NewMessage;
use crate::config::Home;

const MAX_JSON_BYTES: u64 = 64 << 20;
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Debug, thiserror::Error)]
#[error("{} {problem}", path.display())]
pub(crate) struct StateError {
    path: PathBuf,
    problem: String,
}

impl StateError {
    fn new(path: &Path, problem: impl Display) -> Self {
        Self { path: path.to_owned(), problem: problem.to_string() }
    }

    fn unreadable(path: &Path, error: impl Display) -> Self {
        Self::new(path, format!("cannot be read ({error})"))
    }

    pub(super) fn from_sqlite(path: &Path, error: &rusqlite::Error) -> Self {
        let problem = match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
                "is locked by another process; try again"
            }
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => "is corrupt",
            _ => "cannot be read",
        };
        Self::new(path, format!("{problem} ({error})"))
    }
}

/// A Hermes home's stored state. The database is opened when it is first read.
pub(super) struct State {
    path: PathBuf,
    legacy_index: PathBuf,
    database: Mutex<Option<Database>>,
    rewrites_path: PathBuf,
    /// Used when the shared cache at `rewrites_path` cannot be.
    own_rewrites: Mutex<Option<rewrites::Rewrites>>,
}

/// A file's inode, length and time of change.
type FileStamp = (u64, u64, Option<SystemTime>);

/// An open `state.db`, with what is cached about it.
struct Database {
    connection: Connection,
    /// SQLite does not notice when a restored backup is written over the file.
    file: FileStamp,
    /// The `PRAGMA data_version` at which `columns` and `order` were read.
    version: Option<i64>,
    columns: Columns,
    order: Option<Arc<[i64]>>,
    counts: HashMap<String, history::SessionCount>,
}

/// Which optional columns the database has. The bridge never migrates it, so queries adapt to older
/// schemas.
#[derive(Clone, Copy, Default)]
struct Columns {
    has_messages: bool,
    has_keys: bool,
    has_active: bool,
    has_compacted: bool,
    has_display_kind: bool,
    has_display_metadata: bool,
}

impl Columns {
    /// The condition for a row that is part of the transcript, as Hermes shows it.
    fn is_current(self) -> String {
        format!("{} AND {}", if self.has_active { "active = 1" } else { "1" }, self.is_displayed())
    }

    /// The condition for a row that is not only for the model.
    fn is_displayed(self) -> &'static str {
        match (self.has_display_kind, self.has_display_metadata) {
            (false, _) => "1",
            (true, false) => "display_kind IS NOT 'hidden'",
            (true, true) => {
                "display_kind IS NOT 'hidden' AND CASE WHEN JSON_VALID(display_metadata)
                    THEN COALESCE(display_metadata ->> 'model_only', 0) = 0 ELSE 1 END"
            }
        }
    }
}

impl State {
    pub(super) fn new(home: &Home) -> Self {
        Self {
            path: home.state_database(),
            legacy_index: home.path().join("sessions/sessions.json"),
            database: Mutex::default(),
            rewrites_path: home.path().join("cache/mcp-events.db"),
            own_rewrites: Mutex::default(),
        }
    }

    /// Runs `work` on one snapshot. A home that has no database yet has nothing to find.
    fn read<T: Default>(
        &self,
        work: impl FnOnce(&mut Database) -> rusqlite::Result<T>,
    ) -> Result<T, StateError> {
        let file = match self.path.metadata() {
            Ok(file) => (file.ino(), file.len(), file.modified().ok()),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(T::default()),
            Err(error) => return Err(StateError::unreadable(&self.path, error)),
        };
        let mut slot = lock(&self.database);
        // After an error the connection is dropped, and the next read starts afresh.
        let attempt = || {
            let cached = slot.take().filter(|database| database.file == file);
            let mut database = cached.map_or_else(|| Database::open(&self.path, file), Ok)?;
            database.connection.execute_batch("BEGIN")?;
            database.catch_up()?;
            let outcome =
                if database.columns.has_messages { work(&mut database)? } else { T::default() };
            database.connection.execute_batch("COMMIT")?;
            *slot = Some(database);
            Ok(outcome)
        };
        attempt().map_err(|error| StateError::from_sqlite(&self.path, &error))
    }
}

impl Database {
    fn open(path: &Path, file: FileStamp) -> rusqlite::Result<Self> {
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = Connection::open_with_flags(path, flags)?;
        connection.busy_timeout(BUSY_TIMEOUT)?;
        let (columns, counts) = Default::default();
        Ok(Self { connection, file, version: None, columns, order: None, counts })
    }

    /// The highest message id that was ever given out, even if its row has been deleted.
    fn last_message_id(&self) -> rusqlite::Result<i64> {
        let query = "SELECT COALESCE(MAX(seq), 0) FROM sqlite_sequence WHERE name = 'messages'";
        self.connection.prepare_cached(query)?.query_row([], |row| row.get(0))
    }

    /// Whether the row is neither deleted nor archived.
    fn is_active(&self, id: i64) -> rusqlite::Result<bool> {
        let active = if self.columns.has_active { "active = 1" } else { "1" };
        let query = format!("SELECT 1 FROM messages WHERE id = ? AND {active}");
        self.connection.prepare_cached(&query)?.exists([id])
    }

    /// Refreshes what is cached, if another process has written to the database.
    fn catch_up(&mut self) -> rusqlite::Result<()> {
        let mut statement = self.connection.prepare_cached("PRAGMA data_version")?;
        let version = Some(statement.query_row([], |row| row.get(0))?);
        if std::mem::replace(&mut self.version, version) != version {
            let query = "SELECT 1 FROM pragma_table_info(?) WHERE name = ?";
            let has =
                |table, column| self.connection.prepare_cached(query)?.exists([table, column]);
            self.columns = Columns {
                has_messages: has("messages", "id")?,
                has_keys: has("sessions", "origin_json")?,
                has_active: has("messages", "active")?,
                has_compacted: has("messages", "compacted")?,
                has_display_kind: has("messages", "display_kind")?,
                has_display_metadata: has("messages", "display_metadata")?,
            };
            self.order = None;
        }
        Ok(())
    }
}

/// Reads a JSON file. A missing or empty one is null.
pub(super) fn read_json(path: &Path) -> Result<Value, StateError> {
    match text::read(path, MAX_JSON_BYTES) {
        Ok(text) if text.trim().is_empty() => Ok(Value::Null),
        Ok(text) => serde_json::from_str(&text)
            .map_err(|error| StateError::new(path, format!("is not valid JSON ({error})"))),
        Err(error) if error.is_not_found() => Ok(Value::Null),
        Err(error) => Err(StateError::unreadable(path, error)),
    }
}

/// A column as text, whatever it holds. One odd row must not cost a whole list.
fn text_at(row: &rusqlite::Row<'_>, column: usize) -> rusqlite::Result<Option<String>> {
    use rusqlite::types::ValueRef::{Blob, Integer, Null, Real, Text};
    Ok(match row.get_ref(column)? {
        Null => None,
        Integer(number) => Some(number.to_string()),
        Real(number) => Some(number.to_string()),
        Text(bytes) | Blob(bytes) => Some(String::from_utf8_lossy(bytes).into_owned()),
    })
}
