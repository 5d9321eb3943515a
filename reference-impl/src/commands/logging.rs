//! The command's log on stderr. A thread of its own writes it, and lines are dropped when its queue
//! is full, since a client that never reads our stderr would otherwise block every call.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use tracing_subscriber::EnvFilter;

const MAX_QUEUED_LINES: usize = 1024;

enum Job {
    Write(Vec<u8>),
    Flush(SyncSender<()>),
}

pub(crate) struct Log(SyncSender<Job>);

impl Log {
    pub(crate) fn start(verbose: bool) -> Arc<Self> {
        let (sender, jobs) = sync_channel(MAX_QUEUED_LINES);
        thread::spawn(move || {
            for job in jobs {
                match job {
                    Job::Write(line) => drop(io::stderr().write_all(&line)),
                    Job::Flush(done) => drop(done.send(())),
                }
            }
        });
        let log = Arc::new(Self(sender));
        let filter = EnvFilter::try_from_env("HERMES_REF_LOG").unwrap_or_else(|_| {
            EnvFilter::new(if verbose { "hermes_ref=debug" } else { "hermes_ref=warn" })
        });
        let logger =
            tracing_subscriber::fmt().with_env_filter(filter).with_writer(Arc::clone(&log));
        let _ = logger.with_ansi(false).with_target(false).try_init();
        log
    }
}

impl Write for &Log {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let _ = self.0.try_send(Job::Write(line.to_vec()));
        Ok(line.len())
    }

    /// Waits up to two seconds for the queue to be written.
    fn flush(&mut self) -> io::Result<()> {
        let (done, confirmed) = sync_channel(1);
        if self.0.try_send(Job::Flush(done)).is_ok() {
            let _ = confirmed.recv_timeout(Duration::from_secs(2));
        }
        Ok(())
    }
}
