//! The `--events` file: one JSON object a line. It also carries a script's state from one launch of
//! a stdio server to the next, so that deleting it is all that a fresh start takes.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use serde::Deserialize;
use serde_json::{Map, Value, json};
use touchstone_fixtures::record::Record;
use touchstone_fixtures::standalone::Progress;
use touchstone_support::text::printable;

use crate::types::InputError;

/// How every line begins.
const LINE_START: &[u8] = br#"{"event":"#;

pub(super) struct EventFile {
    file: File,
    path: PathBuf,
    /// A digest of the script, so that no other takes up its state.
    script: String,
    pub(super) saved: Option<Progress>,
    has_failed: AtomicBool,
}

#[derive(Deserialize)]
struct StateLine {
    script: String,
    state: Progress,
}

impl EventFile {
    pub(super) fn open(path: &Path, script: String) -> Result<Self, InputError> {
        let failed =
            |error: io::Error| InputError::new(format!("--events {}: {error}", path.display()));
        let mut file =
            File::options().create(true).append(true).mode(0o600).open(path).map_err(failed)?;
        let mut saved = None;
        if path.is_file() {
            let (mut lines, mut line) =
                (BufReader::new(File::open(path).map_err(failed)?), Vec::new());
            let start = lines.fill_buf().map_err(failed)?.trim_ascii_start();
            if !start.is_empty() && !start.starts_with(LINE_START) {
                return Err(failed(io::Error::other(
                    "the file holds something other than events; name a new one",
                )));
            }
            while lines.read_until(b'\n', &mut line).map_err(failed)? > 0 {
                let state = serde_json::from_slice::<StateLine>(&line).ok();
                saved = state.filter(|it| it.script == script).map(|it| it.state).or(saved);
                // A process that was killed in a write must not spoil the next line too.
                if !line.ends_with(b"\n") {
                    file.write_all(b"\n").map_err(failed)?;
                    break;
                }
                line.clear();
            }
        }
        Ok(Self { file, path: path.to_owned(), script, saved, has_failed: AtomicBool::new(false) })
    }

    pub(super) fn record(&self, record: &Record) {
        let whole = json!(record);
        let mut line = Map::from_iter([("event".to_owned(), whole["what"].clone())]);
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        line.insert("time".to_owned(), (now.as_millis() as f64 / 1e3).into());
        let message = &whole["message"];
        let fields = [
            ("server", &whole["server"]),
            ("process", &whole["process"]),
            ("kind", &message["kind"]),
            ("id", &whole["id"]),
            ("tool", whole.get("tool").unwrap_or(&message["tool"])),
            ("call", whole.get("token").unwrap_or(&message["token"])),
            ("text", &record.event.to_string().into()),
            ("frame", &whole["frame"]),
        ];
        let given = fields.into_iter().filter(|(_, value)| !value.is_null() && **value != "");
        line.extend(given.map(|(key, value)| (key.to_owned(), value.clone())));
        self.append(&line.into());
    }

    /// Appends each state that differs from the last.
    pub(super) fn saver(self: Arc<Self>) -> Box<dyn FnMut(Progress) + Send> {
        let mut last = self.saved.clone();
        Box::new(move |state| {
            if last.as_ref() != Some(&state) {
                self.append(&json!({"event": "state", "script": self.script, "state": state}));
                last = Some(state);
            }
        })
    }

    /// In one write, so that the lines of two processes do not mix.
    fn append(&self, line: &Value) {
        if let Err(error) = (&self.file).write_all(format!("{line}\n").as_bytes())
            && !self.has_failed.swap(true, Ordering::Relaxed)
        {
            let path = printable(&self.path.display().to_string());
            let _ = writeln!(io::stderr(), "--events {path}: {error}. Events are being lost.");
        }
    }
}
