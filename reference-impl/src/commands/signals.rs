//! Signal handling for a command that runs a host: SIGHUP reloads the config, and SIGTERM and
//! SIGINT shut the host down.

use std::io;

use nix::sys::signal::Signal as Number;
use tokio::signal::unix::{Signal, SignalKind, signal};

use super::CommandError;
use crate::client::Host;

pub(super) struct Signals {
    terminate: Signal,
    interrupt: Signal,
    hangup: Signal,
}

impl Signals {
    /// Call this before the host starts, so that no signal ends the process ahead of its servers.
    pub(super) fn catch() -> io::Result<Self> {
        Ok(Self {
            terminate: signal(SignalKind::terminate())?,
            interrupt: signal(SignalKind::interrupt())?,
            hangup: signal(SignalKind::hangup())?,
        })
    }

    /// Does `work` while reloading `host` on SIGHUP or an edit, and then shuts the host down.
    pub(super) async fn run_host<T>(
        mut self,
        host: &Host,
        work: impl Future<Output = T>,
    ) -> Result<T, CommandError> {
        let on_hangup = async {
            while self.hangup.recv().await.is_some() {
                host.reload_or_warn().await;
            }
        };
        let reloads = async {
            tokio::join!(host.watch_config(), on_hangup);
            std::future::pending().await
        };
        let outcome = tokio::select! {
            outcome = work => Ok(outcome),
            never = reloads => never,
            _ = self.terminate.recv() => Err(CommandError::Stopped(Number::SIGTERM)),
            _ = self.interrupt.recv() => Err(CommandError::Stopped(Number::SIGINT)),
        };
        host.shutdown().await;
        outcome
    }
}
