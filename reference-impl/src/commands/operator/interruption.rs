//! Defers SIGINT, SIGTERM and SIGHUP, so that a command can undo what it has begun before it exits.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::flag;

/// The user has cancelled the command, by a signal or at a prompt.
#[derive(Debug, thiserror::Error)]
#[error("cancelled; nothing is changed")]
pub(crate) struct Cancelled;

static WAS_RECEIVED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// A signal handler cannot be removed, so ours acts as the default one while this is true.
static IS_FATAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let is_fatal = Arc::new(true.into());
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        let _ = flag::register_conditional_default(signal, Arc::clone(&is_fatal));
        let _ = flag::register(signal, Arc::clone(&WAS_RECEIVED));
    }
    is_fatal
});

/// While this exists, a signal only sets a flag. Ctrl-C still reaches child processes.
pub(crate) struct SignalGuard {
    was_fatal: bool,
}

impl SignalGuard {
    pub(crate) fn begin() -> Self {
        Self { was_fatal: IS_FATAL.swap(false, SeqCst) }
    }

    pub(crate) fn check(&self) -> Result<(), Cancelled> {
        if WAS_RECEIVED.load(SeqCst) { Err(Cancelled) } else { Ok(()) }
    }

    /// Runs `work`, and drops it if a signal comes.
    pub(crate) async fn watch<T>(&self, work: impl Future<Output = T>) -> Result<T, Cancelled> {
        let signal = async {
            while self.check().is_ok() {
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
        };
        tokio::select! {
            outcome = work => self.check().map(|()| outcome),
            () = signal => Err(Cancelled),
        }
    }
}

impl Drop for SignalGuard {
    fn drop(&mut self) {
        IS_FATAL.store(self.was_fatal, SeqCst);
    }
}
