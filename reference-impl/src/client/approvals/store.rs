//! `mcp-approvals.db`, the SQLite file in the home through which hosts and bridges share requests,
//! decisions and `allow-always` grants. Every method blocks.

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

/// The format of the file, kept in `PRAGMA user_version`.
const FORMAT: i64 = 1;
const SCHEMA: &str = "
    CREATE TABLE requests (
        id TEXT PRIMARY KEY, request TEXT NOT NULL, created_at REAL NOT NULL, expires_at REAL NOT NULL,
        lease_until REAL NOT NULL, decision TEXT, content TEXT);
    CREATE TABLE events (number INTEGER PRIMARY KEY AUTOINCREMENT, request_id TEXT NOT NULL, resolves INTEGER NOT NULL);
    CREATE TABLE grants (server TEXT NOT NULL, tool TEXT NOT NULL, fingerprint TEXT NOT NULL, PRIMARY KEY (server, tool));
";
/// A waiting host keeps renewing its lease, so the request of a killed host soon expires.
const LEASE_SECONDS: f64 = 10.0;
/// How long an expired request is kept. It holds a call's arguments, so it must not stay for ever.
const RETENTION_SECONDS: f64 = 7.0 * 24.0 * 60.0 * 60.0;

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub(crate) struct StoreError {
    path: PathBuf,
    cause: String,
}

/// A stored request. Its times are seconds since the Unix epoch.
pub(crate) struct Entry {
    pub(crate) id: String,
    pub(crate) request: Request,
    pub(crate) created_at: f64,
    pub(crate) expires_at: f64,
    pub(crate) decision: Option<Decision>,
}

/// The opening or the closing of a request, numbered in order.
pub(crate) struct Event {
    pub(crate) number: i64,
    /// Whether the request was closed, rather than opened.
    pub(crate) resolves: bool,
    pub(crate) entry: Entry,
}

pub(crate) struct Store {
    path: PathBuf,
    /// The connection and the inode of its file, which shows when the file has been replaced.
    connection: Mutex<Option<(Connection, u64)>>,
}

impl Store {
    pub(crate) fn new(home: &Home) -> Self {
        Self { path: home.approvals(), connection: Mutex::default() }
    }

    /// Stores a new request. Returns false, and stores nothing, if a grant already covers it.
    pub(crate) fn open_request(
        &self,
        id: &str,
        request: &Request,
        timeout: Duration,
    ) -> Result<bool, StoreError> {
        self.create().map_err(|error| self.error(error))?;
        // Serialized directly, since a `Value` would round the numbers in the arguments.
        let text = serde_json::to_string(request).map_err(|error| self.error(error))?;
        let is_granted = self.write(|store| {
            let grant = "SELECT 1 FROM grants WHERE server = ? AND tool = ? AND fingerprint = ?";
            let values = params![request.server, request.tool, request.fingerprint];
            if store.prepare(grant)?.exists(values)? {
                return Ok(true);
            }
            store.execute(
                "DELETE FROM requests WHERE expires_at < ?",
                [now() - RETENTION_SECONDS],
            )?;
            let orphans = "DELETE FROM events WHERE request_id NOT IN (SELECT id FROM requests)";
            store.execute(orphans, [])?;
            let row =
                params![id, text, now(), now() + timeout.as_secs_f64(), now() + LEASE_SECONDS];
            store.execute("INSERT INTO requests VALUES (?, ?, ?, ?, ?, NULL, NULL)", row)?;
            store.execute("INSERT INTO events (request_id, resolves) VALUES (?, 0)", [id])?;
            Ok(false)
        })?;
        Ok(!is_granted)
    }

    /// Returns the server's fingerprint, and moves to it the grants and requests that have a legacy
    /// one.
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
                store.execute(grants, values)?;
                store.execute(requests, values).map(drop)
            })
        })?;
        Ok(current)
    }

    pub(super) fn exists(&self) -> bool {
        self.path.exists()
    }

    /// The request's decision and form values, once it is closed. While it is open, this renews its
    /// lease.
    pub(crate) fn poll_decision(
        &self,
        id: &str,
    ) -> Result<Option<(Decision, Option<Value>)>, StoreError> {
        let query = "SELECT decision, content, lease_until FROM requests WHERE id = ?";
        let columns = |row: &Row<'_>| Ok((decision(row, 0)?, row.get(1)?, row.get(2)?));
        let found = self.read(|store| store.query_row(query, [id], columns).optional())?;
        let (decision, content, lease_until): (_, Option<String>, f64) =
            found.ok_or_else(|| self.error("the request has been deleted"))?;
        if decision.is_none() && lease_until < now() + LEASE_SECONDS * 0.8 {
            let renew = "UPDATE requests SET lease_until = ? WHERE id = ?";
            self.write(|store| store.execute(renew, params![now() + LEASE_SECONDS, id]))?;
        }
        let content = content.and_then(|text| json::to_marked_value(&text).ok());
        Ok(decision.map(|decision| (decision, content)))
    }

    /// Records the decision, and for `allow-always` a grant. Returns false if the request was not
    /// open.
    pub(crate) fn close(
        &self,
        id: &str,
        decision: Decision,
        content: Option<&Value>,
    ) -> Result<bool, StoreError> {
        let update = format!(
            "UPDATE requests SET decision = ?, content = ? WHERE id = ? AND decision IS NULL RETURNING {ENTRY_COLUMNS}"
        );
        let word = json!(decision);
        let values = params![word.as_str(), content.map(json::to_unmarked_text), id];
        self.write(|store| {
            let Some(Entry { request, .. }) = store.query_row(&update, values, entry).optional()?
            else {
                return Ok(false);
            };
            store.execute("INSERT INTO events (request_id, resolves) VALUES (?, 1)", [id])?;
            if let (Decision::AllowAlways, Some(tool)) = (decision, &request.tool) {
                let grant = [&request.server, tool, &request.fingerprint];
                store.execute("INSERT OR REPLACE INTO grants VALUES (?, ?, ?)", grant)?;
            }
            Ok(true)
        })
    }

    /// Drops every `allow-always` of a server, so that a new entry under its name inherits none.
    pub(crate) fn forget_grants(&self, server: &str) -> Result<(), StoreError> {
        self.write(|store| store.execute("DELETE FROM grants WHERE server = ?", [server]).map(drop))
    }

    /// The requests that wait for a decision, oldest first.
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
        let query = "SELECT COALESCE(MAX(seq), 0) FROM sqlite_sequence";
        self.read(|store| store.query_row(query, [], |row| row.get(0)))
    }

    /// Takes a shared lock that tells hosts that a bridge is running, until the file is dropped.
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

    /// Creates the file with mode 0600. An existing one is not opened, since closing any handle on
    /// it would drop this process's SQLite locks.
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

    /// Runs `work`, or returns the default if no host has created the file yet.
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

/// Reads a decision. An unknown one counts as a denial.
fn decision(row: &Row<'_>, column: usize) -> rusqlite::Result<Option<Decision>> {
    let word: Option<String> = row.get(column)?;
    Ok(word.map(|word| serde_json::from_value(word.into()).unwrap_or(Decision::Deny)))
}

fn create_private(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::options().create(true).append(true).mode(0o600).open(path)
}

fn now() -> f64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64()
}
