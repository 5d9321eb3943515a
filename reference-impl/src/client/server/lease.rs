//! Gives a call the server's session, and waits for a connection if there is none. The lifecycle
//! counts waiting and running calls through guards, since a caller may drop the call at any await.

use std::pin::pin;
use std::sync::Arc;

use tokio::time::{Instant, timeout_at};

use super::Server;
use super::error::AttemptError;
use super::lifecycle::{Admission, Hold};
use crate::client::wire::{Listing, Session};

impl Server {
    /// Waits for a connection, but gives up when one attempt to connect has failed.
    pub(super) async fn lease(&self, deadline: Instant) -> Result<Lease<'_>, AttemptError> {
        let mut waiting: Option<Waiting<'_>> = None;
        loop {
            let connection_changed = pin!(self.connection_changed.notified());
            let mut ask_again = deadline;
            {
                let mut state = self.state();
                // The server's task may not have heard yet that the session is broken.
                if !state.session.as_ref().is_some_and(|session| session.is_broken()) {
                    let admission = state.lifecycle.admit(Instant::now(), deadline);
                    if let (Admission::Go, Some(session)) = (admission, state.session.clone()) {
                        let listing = Arc::clone(&state.listing);
                        return Ok(Lease { server: self, session, listing, answered: false });
                    }
                    if let Admission::WaitUntil(until) = admission {
                        ask_again = until;
                    }
                    let failed_before = waiting.as_ref().map(|since| since.failed_attempts);
                    let attempt_failed =
                        failed_before.is_some_and(|it| it != state.failed_attempts);
                    if admission == Admission::Refuse || attempt_failed {
                        return Err(AttemptError::Down(state.down_reason.clone()));
                    }
                }
                if waiting.is_none() {
                    state.lifecycle.on_wait_start();
                    waiting =
                        Some(Waiting { server: self, failed_attempts: state.failed_attempts });
                    self.lifecycle_changed.notify_one();
                }
            }
            if timeout_at(ask_again, connection_changed).await.is_err() && ask_again == deadline {
                return Err(AttemptError::StartTimeout(self.config.timeout));
            }
        }
    }
}

/// Keeps a server from being stopped for idleness, and starts it again after any other stop. A
/// subscription or a task needs that.
pub(crate) struct KeepAwake(Arc<Server>, Hold);

impl KeepAwake {
    pub(crate) fn new(server: &Arc<Server>, hold: Hold) -> Self {
        server.state().lifecycle.on_hold_start(hold);
        server.lifecycle_changed.notify_one();
        Self(Arc::clone(server), hold)
    }
}

impl Drop for KeepAwake {
    fn drop(&mut self) {
        self.0.state().lifecycle.on_hold_end(self.1, Instant::now());
        self.0.lifecycle_changed.notify_one();
    }
}

struct Waiting<'a> {
    server: &'a Server,
    failed_attempts: u64,
}

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        self.server.state().lifecycle.on_wait_end();
        self.server.lifecycle_changed.notify_one();
    }
}

/// Keeps the server from being stopped for idleness or age while a call uses its session.
pub(super) struct Lease<'a> {
    server: &'a Server,
    pub(super) session: Arc<Session>,
    pub(super) listing: Arc<Listing>,
    pub(super) answered: bool,
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        let (mut state, now) = (self.server.state(), Instant::now());
        state.lifecycle.on_call_end(now, self.answered);
        if self.answered {
            state.last_answer = Some(now);
        }
        if state.lifecycle.has_limits() {
            self.server.lifecycle_changed.notify_one();
        }
    }
}
