//! Writes the servers' stderr to one rotated file, and keeps each process's last lines for error
//! messages.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::io::AsyncRead;
use tokio::sync::watch;
use touchstone_support::lock;
use touchstone_support::text::clip;

use super::stderr_lines::Lines;
use crate::config::secrets::Redactor;

/// At this size the file is renamed to `NAME.1` and begun again.
const MAX_LOG_BYTES: u64 = 2 << 20;
const MAX_BATCH_BYTES: usize = 64 << 10;

/// Enough for most tracebacks.
const LINES_IN_TAIL: usize = 20;

/// The last lines that one process has logged. The channel closes with its stderr.
pub(super) type Tail = watch::Receiver<VecDeque<String>>;

pub(crate) struct StderrLog {
    path: PathBuf,
    newest: Mutex<Option<Tail>>,
}

impl StderrLog {
    pub(crate) fn new(path: PathBuf) -> Self {
        Self { path, newest: Mutex::default() }
    }

    /// What the process that was started last has logged, once it has ended.
    pub(crate) async fn last_lines(&self) -> Vec<String> {
        let Some(mut tail) = lock(&self.newest).take() else {
            return Vec::new();
        };
        let read_out = async { while tail.changed().await.is_ok() {} };
        let _ = tokio::time::timeout(Duration::from_secs(2), read_out).await;
        tail.borrow().iter().cloned().collect()
    }

    /// Copies `stderr` to the log until it closes.
    pub(super) fn follow(
        self: &Arc<Self>,
        server: &str,
        redactor: &Arc<Redactor>,
        stderr: impl AsyncRead + Send + Unpin + 'static,
    ) -> Tail {
        let (tail, receiver) = watch::channel(VecDeque::new());
        *lock(&self.newest) = Some(receiver.clone());
        let (log, server, redactor) = (Arc::clone(self), server.to_owned(), Arc::clone(redactor));
        tokio::spawn(async move {
            let (mut lines, mut batch) = (Lines::new(stderr), String::new());
            while let Some(text) = lines.next(&redactor).await {
                if !text.is_empty() {
                    batch.extend(["[", &server, "] ", &text, "\n"]);
                    tail.send_modify(|tail| {
                        if tail.len() == LINES_IN_TAIL {
                            tail.pop_front();
                        }
                        tail.push_back(clip(&text, 300));
                    });
                }
                if (!lines.has_more() || batch.len() >= MAX_BATCH_BYTES) && !batch.is_empty() {
                    let (log, batch) = (Arc::clone(&log), std::mem::take(&mut batch));
                    // A log that cannot be written must not block the server, so reading goes on.
                    let _ = tokio::task::spawn_blocking(move || log.append(&batch)).await;
                }
            }
        });
        receiver
    }

    /// Opens the file anew each time, since other hosts on this home write and rotate it too.
    fn append(&self, text: &str) -> io::Result<()> {
        match fs::metadata(&self.path) {
            Ok(file) if file.len() + text.len() as u64 > MAX_LOG_BYTES => {
                fs::rename(&self.path, self.path.with_extension("log.1"))?
            }
            Ok(_) => {}
            Err(_) => self.path.parent().map_or(Ok(()), fs::create_dir_all)?,
        }
        let mut file = File::options().create(true).append(true).mode(0o600).open(&self.path)?;
        file.write_all(text.as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::AsyncReadExt;

    use super::*;

    #[tokio::test]
    async fn a_flood_leaves_two_files_of_bounded_size_and_the_newest_line() {
        let folder = tempfile::tempdir().unwrap();
        let log = Arc::new(StderrLog::new(folder.path().join("logs/stderr.log")));
        let mut latest = log.follow(
            "s",
            &Arc::default(),
            tokio::io::repeat(b'x')
                .take(5 * MAX_LOG_BYTES)
                .chain(&b"\n-----BEGIN PRIVATE KEY-----\nbody\nthe end, token=hunter2\n"[..]),
        );
        while latest.changed().await.is_ok() {}

        let sizes: Vec<u64> = fs::read_dir(folder.path().join("logs"))
            .unwrap()
            .map(|file| file.unwrap().metadata().unwrap().len())
            .collect();
        assert!(sizes.len() == 2 && sizes.iter().all(|size| *size <= MAX_LOG_BYTES), "{sizes:?}");
        assert!(
            fs::read_to_string(&log.path)
                .unwrap()
                .ends_with("[s] [REDACTED]\n[s] the end, token=[REDACTED]\n")
        );
    }
}
