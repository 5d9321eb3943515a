//! `mcp-approvals.db` in the home: requests, what became of them, and lasting grants.

use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use rusqlite::{Connection, OptionalExtension, Row, Transaction, TransactionBehavior, params};
use serde_json::{Value, json};

use super::fingerprint::Fingerprint;
use super::request::{Decision, Request};
use crate::config::{Home, ServerConfig};
use crate::json;
use touchstone_support::lock;

/// `PRAGMA user_version`
const FORMAT: i64 = 1;
const SCHEMA: &str = "
    CREATE TABLE requests (
        id TEXT PRIMARY KEY, request TEXT NOT NULL, created_at REAL NOT NULL, expires_at REAL NOT NULL,
        lease_until REAL NOT NULL, decision TEXT, content TEXT);
    CREATE TABLE events (number INTEGER PRIMARY KEY AUTOINCREMENT, request_id TEXT NOT NULL, resolves INTEGER NOT NULL);
    CREATE TABLE grants (server TEXT NOT NULL, tool TEXT NOT NULL, fingerprint TEXT NOT NULL, PRIMARY KEY (server, tool));
";
/// In seconds. A waiting host renews it, so the request of a killed one soon closes.
const LEASE_SECONDS: f64 = 10.0;
/// In seconds. A request holds a call's arguments, so it is not kept for ever.
const RETENTION_SECONDS: f64 = 7.0 * 24.0 * 60.0 * 60.0;

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub(crate) struct StoreError {
    path: PathBuf,
    cause: String,
}

pub(crate) struct Entry {
    pub(crate) id: String,
    pub(crate) request: Request,
    pub(crate) created_at: f64,
    pub(crate) expires_at: f64,
    pub(crate) decision: Option<Decision>,
}

pub(crate) struct Event {
    pub(crate) number: i64,
    /// Whether it is the request's end, and not its beginning.
    pub(crate) resolves: bool,
    pub(crate) entry: Entry,
}

pub(crate) struct Store {
    path: PathBuf,
    /// With the inode of its file, by which one that has been deleted and made anew is told.
    connection: Mutex<Option<(Connection, u64)>>,
}

impl Store {
    pub(crate) fn new(home: &Home) -> Self {
        Self { path: home.approvals(), connection: Mutex::default() }
    }

    /// Returns whether it was opened, which it is not if a lasting grant covers it.
    pub(crate) fn open_request(
        &self,
        id: &str,
        request: &Request,
        timeout: Duration,
    ) -> Result<bool, StoreError> {
        self.create().map_err(|error| self.error(error))?;
        // By way of a `Value` the arguments would lose digits.
        let text = serde_json::to_string(request).map_err(|error| self.error(error))?;
        let is_granted = self.write(|store| {
            let grant = "SELECT 1 FROM grants WHERE server = ? AND tool = ? AND fingerprint = ?";
            if store.prepare(grant)?.exists(params![
                request.server,
                request.tool,
                request.fingerprint
            ])? {
                return Ok(true);
            }
            store.execute(
                "DELETE FROM requests WHERE expires_at < ?",
                [now() - RETENTION_SECONDS],
            )?;
            store.execute(
                "DELETE FROM events WHERE request_id NOT IN (SELECT id FROM requests)",
                [],
            )?;
            let row =
                params![id, text, now(), now() + timeout.as_secs_f64(), now() + LEASE_SECONDS];
            store.execute("INSERT INTO requests VALUES (?, ?, ?, ?, ?, NULL, NULL)", row)?;
            store.execute("INSERT INTO events (request_id, resolves) VALUES (?, 0)", [id])?;
            Ok(false)
        })?;
        Ok(!is_granted)
    }

    /// The server's fingerprint. A grant that has its legacy one is bound to this from now on.
    pub(super) fn bind_grants(
        &self,
        home: &Home,
        server: &ServerConfig,
    ) -> Result<String, StoreError> {
        let key_file = self.path.with_extension("key");
        let Fingerprint { current, legacy } = Fingerprint::of(home, server, &key_file)
            .map_err(|error| StoreError { path: key_file, cause: error.to_string() })?;
        self.write(|store| {
            let grants =
                "UPDATE grants SET fingerprint = ?1 WHERE fingerprint = ?2 AND server = ?3";
            let requests = "UPDATE requests SET request = REPLACE(request, ?2, ?1)
                WHERE CASE WHEN INSTR(request, ?2) THEN request ->> 'server' = ?3 END";
            legacy.iter().try_for_each(|legacy| {
                let values = [&current, legacy, &server.name];
                store
                    .execute(grants, values)
                    .and_then(|_| store.execute(requests, values))
                    .map(drop)
            })
        })?;
        Ok(current)
    }

    pub(super) fn exists(&self) -> bool {
        self.path.exists()
    }

    /// The decision and what was filled in, once there is one. Until then it renews the lease.
    pub(crate) fn poll_decision(
        &self,
        id: &str,
    ) -> Result<Option<(Decision, Option<Value>)>, StoreError> {
        let found = self.read(|store| {
            let query = "SELECT decision, content, lease_until FROM requests WHERE id = ?";
            store
                .query_row(query, [id], |row| {
                    Ok((decision(row, 0)?, row.get::<_, Option<String>>(1)?, row.get::<_, f64>(2)?))
                })
                .optional()
        })?;
        let (decision, content, lease_until) =
            found.ok_or_else(|| self.error("the request has been deleted"))?;
        if decision.is_none() && lease_until < now() + LEASE_SECONDS * 0.8 {
            self.write(|store| {
                store.execute(
                    "UPDATE requests SET lease_until = ? WHERE id = ?",
                    params![now() + LEASE_SECONDS, id],
                )
            })?;
        }
        Ok(decision
            .map(|decision| (decision, content.and_then(|text| json::to_marked_value(&text).ok()))))
    }

    /// Returns whether the request was open.
    pub(crate) fn close(
        &self,
        id: &str,
        decision: Decision,
        content: Option<&Value>,
    ) -> Result<bool, StoreError> {
        self.write(|store| close(store, id, decision, content))
    }

    pub(super) fn forget_grants(&self, server: &str) -> Result<(), StoreError> {
        self.write(|store| store.execute("DELETE FROM grants WHERE server = ?", [server]).map(drop))
    }

    /// Oldest first.
    pub(crate) fn open_requests(&self) -> Result<Vec<Entry>, StoreError> {
        self.expire_abandoned()?;
        self.read(|store| {
            let query = format!(
                "SELECT {ENTRY_COLUMNS} FROM requests WHERE decision IS NULL ORDER BY created_at"
            );
            store.prepare(&query)?.query_map([], entry)?.collect()
        })
    }

    pub(crate) fn events_after(&self, number: i64, limit: usize) -> Result<Vec<Event>, StoreError> {
        self.expire_abandoned()?;
        self.read(|store| {
            let query = format!("SELECT {ENTRY_COLUMNS}, number, resolves FROM events JOIN requests ON id = request_id WHERE number > ? ORDER BY number LIMIT ?");
            let event = |row: &Row<'_>| Ok(Event { entry: entry(row)?, number: row.get(5)?, resolves: row.get(6)? });
            store.prepare_cached(&query)?.query_map([number, limit as i64], event)?.collect()
        })
    }

    pub(crate) fn last_event(&self) -> Result<i64, StoreError> {
        self.read(|store| {
            store.query_row("SELECT COALESCE(MAX(seq), 0) FROM sqlite_sequence", [], |row| {
                row.get(0)
            })
        })
    }

    /// Shows hosts that a bridge is running, until the file is dropped.
    pub(crate) fn register_bridge(&self) -> io::Result<File> {
        let file = create_private(&self.path.with_extension("lock"))?;
        file.lock_shared().map(|()| file)
    }

    pub(super) fn has_bridge(&self) -> bool {
        File::open(self.path.with_extension("lock"))
            .is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
    }

    pub(super) fn error(&self, cause: impl Display) -> StoreError {
        StoreError { path: self.path.clone(), cause: cause.to_string() }
    }

    /// Closing any handle on the file drops this process's SQLite locks, so one that exists is not opened.
    fn create(&self) -> io::Result<()> {
        let _idle = lock(&self.connection);
        if self.path.exists() { Ok(()) } else { create_private(&self.path).map(drop) }
    }

    fn expire_abandoned(&self) -> Result<(), StoreError> {
        let abandoned: Vec<String> = self.read(|store| {
            let query = "SELECT id FROM requests WHERE decision IS NULL AND MIN(lease_until, expires_at) < ?";
            store.prepare_cached(query)?.query_map([now()], |row| row.get(0))?.collect()
        })?;
        abandoned.iter().try_for_each(|id| self.close(id, Decision::Expired, None).map(drop))
    }

    fn write<T: Default>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        self.read(|store| in_transaction(store, work))
    }

    /// Until a host has asked for something there is no file, and nothing to find.
    fn read<T: Default>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        let mut slot = lock(&self.connection);
        let Ok(inode) = self.path.metadata().map(|file| file.ino()) else {
            *slot = None;
            return Ok(T::default());
        };
        let (connection, _) = match &mut *slot {
            Some(open) if open.1 == inode => open,
            stale => stale.insert((self.connect()?, inode)),
        };
        work(connection).map_err(|error| self.error(error))
    }

    fn connect(&self) -> Result<Connection, StoreError> {
        let connection = Connection::open(&self.path).map_err(|error| self.error(error))?;
        let format = in_transaction(&connection, |store| {
            match store.pragma_query_value(None, "user_version", |row| row.get(0))? {
                0 => store
                    .execute_batch(&format!("{SCHEMA} PRAGMA user_version = {FORMAT};"))
                    .map(|()| FORMAT),
                found => Ok(found),
            }
        });
        match format.map_err(|error| self.error(error))? {
            FORMAT => Ok(connection),
            other => Err(self.error(format!(
                "it has format {other}, and this version of hermes-ref reads {FORMAT}"
            ))),
        }
    }
}

fn in_transaction<T>(
    store: &Connection,
    work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
) -> rusqlite::Result<T> {
    let transaction = Transaction::new_unchecked(store, TransactionBehavior::Immediate)?;
    let outcome = work(&transaction)?;
    transaction.commit().map(|()| outcome)
}

fn close(
    store: &Connection,
    id: &str,
    decision: Decision,
    content: Option<&Value>,
) -> rusqlite::Result<bool> {
    let update = format!(
        "UPDATE requests SET decision = ?, content = ? WHERE id = ? AND decision IS NULL RETURNING {ENTRY_COLUMNS}"
    );
    let word = json!(decision);
    let values = params![word.as_str(), content.map(json::to_unmarked_text), id];
    let Some(Entry { request, .. }) = store.query_row(&update, values, entry).optional()? else {
        return Ok(false);
    };
    store.execute("INSERT INTO events (request_id, resolves) VALUES (?, 1)", [id])?;
    if let (Decision::AllowAlways, Some(tool)) = (decision, &request.tool) {
        store.execute(
            "INSERT OR REPLACE INTO grants VALUES (?, ?, ?)",
            [&request.server, tool, &request.fingerprint],
        )?;
    }
    Ok(true)
}

const ENTRY_COLUMNS: &str = "id, request, created_at, expires_at, decision";

fn entry(row: &Row<'_>) -> rusqlite::Result<Entry> {
    let request = serde_json::from_str(&row.get::<_, String>(1)?);
    let request = request.map_err(|error| {
        rusqlite::Error::FromSqlConversionFailure(1, rusqlite::types::Type::Text, error.into())
    })?;
    Ok(Entry {
        id: row.get(0)?,
        request,
        created_at: row.get(2)?,
        expires_at: row.get(3)?,
        decision: decision(row, 4)?,
    })
}

/// A word that is not known here grants nothing.
fn decision(row: &Row<'_>, column: usize) -> rusqlite::Result<Option<Decision>> {
    Ok(row
        .get::<_, Option<String>>(column)?
        .map(|word| serde_json::from_value(word.into()).unwrap_or(Decision::Deny)))
}

fn create_private(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::options().create(true).append(true).mode(0o600).open(path)
}

fn now() -> f64 {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs_f64()
}
