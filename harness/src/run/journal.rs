//! The history while it is being written.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout_at};
use tokio_util::sync::CancellationToken;

use crate::history::{Entry, Event};

/// A subject that causes more events than this is flooding its servers.
const MOST_ENTRIES: usize = 100_000;

#[derive(Clone)]
pub(super) struct Journal(Arc<Inner>);

struct Inner {
    start: Instant,
    entries: Mutex<Vec<Entry>>,
    grown: watch::Sender<()>,
    closed: CancellationToken,
}

impl Journal {
    pub(super) fn new() -> Self {
        Self(Arc::new(Inner {
            start: Instant::now(),
            entries: Mutex::default(),
            grown: watch::Sender::default(),
            closed: CancellationToken::new(),
        }))
    }

    pub(super) fn record(&self, event: Event) {
        self.record_if(|_| true, event);
    }

    /// Records `event` if `condition` holds, with nothing coming between the two.
    pub(super) fn record_if(
        &self,
        condition: impl FnOnce(&[Entry]) -> bool,
        mut event: Event,
    ) -> bool {
        let mut entries = self.entries();
        if self.0.closed.is_cancelled() || !condition(&entries) {
            return false;
        }
        if entries.len() >= MOST_ENTRIES {
            event = Event::Broke {
                how: format!("floods its servers: the history has passed {MOST_ENTRIES} events"),
            };
        }
        if matches!(event, Event::Broke { .. } | Event::HarnessError { .. }) {
            self.0.closed.cancel();
        }
        entries.push(Entry { at: self.0.start.elapsed(), event });
        self.0.grown.send_replace(());
        true
    }

    /// Records that the subject broke, which ends the run.
    pub(super) fn broke(&self, how: String) {
        self.record(Event::Broke { how });
    }

    pub(super) fn read<T>(&self, reader: impl FnOnce(&[Entry]) -> T) -> T {
        reader(&self.entries())
    }

    /// Wakes when an entry has been added.
    pub(super) fn growth(&self) -> watch::Receiver<()> {
        self.0.grown.subscribe()
    }

    /// Returns whether `condition` came true in time.
    pub(super) async fn wait_until(
        &self,
        deadline: Instant,
        condition: impl Fn(&[Entry]) -> bool,
    ) -> bool {
        let mut growth = self.growth();
        while !self.read(&condition) {
            if Instant::now() >= deadline || timeout_at(deadline, growth.changed()).await.is_err() {
                return self.read(&condition);
            }
        }
        true
    }

    /// Waits for an entry that ends the run.
    pub(super) async fn closed(&self) {
        self.0.closed.cancelled().await;
    }

    /// Takes the history. What happens later, in the clean-up, is no part of it.
    pub(super) fn close(&self) -> Vec<Entry> {
        let mut entries = self.entries();
        self.0.closed.cancel();
        std::mem::take(&mut entries)
    }

    /// Records each time that this task is woken more than `tolerance` late. It never returns.
    pub(super) async fn watch_for_stalls(&self, tolerance: Duration) {
        let tick = tolerance / 4;
        loop {
            let before = Instant::now();
            sleep(tick).await;
            let length = before.elapsed().saturating_sub(tick);
            if length > tolerance {
                self.record(Event::Stalled { length });
            }
        }
    }

    fn entries(&self) -> MutexGuard<'_, Vec<Entry>> {
        touchstone_support::lock(&self.0.entries)
    }
}
