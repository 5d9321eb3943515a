//! One configured server: the state that its callers and its task share.
//!
//! The task (`supervisor`) connects, publishes the tools and reconnects, as the `lifecycle` state
//! machine decides. A call does not pass through the task. It goes through `approval`, then the
//! `breaker` and the queue in `call`, takes a `lease` on the session, and is sent again only as
//! `retry` allows.

mod approval;
mod breaker;
mod call;
mod error;
mod freshness;
mod lease;
mod lifecycle;
mod monitors;
mod output;
mod registry_tools;
mod results;
mod retry;
mod supervisor;
mod utilities;
mod validation;

use std::sync::{Arc, Mutex, MutexGuard};

use tokio::sync::{Notify, Semaphore};
use tokio::time::Instant;
use touchstone_support::text::printable;

use self::breaker::Breaker;
use self::freshness::Freshness;
use self::lifecycle::Lifecycle;
pub(super) use self::supervisor::supervise;
pub(crate) use self::utilities::Utility;
use super::context::HostContext;
use super::wire::{Connector, Listing, RetryAfter, Session};
use crate::config::ServerConfig;
use crate::config::secrets::Redactor;

struct Server {
    config: ServerConfig,
    redactor: Arc<Redactor>,
    context: Arc<HostContext>,
    retry_after: RetryAfter,
    state: Mutex<State>,
    /// One permit, handed out first come, first served. `None` if calls may run in parallel.
    queue: Option<Semaphore>,
    /// Tells waiting callers that a connection came or an attempt failed.
    connection_changed: Notify,
    /// Tells the server's task that callers have changed what the lifecycle will say.
    lifecycle_changed: Notify,
    /// Tells the server's task that somebody wants the tool list, whose `ttlMs` has passed.
    relist_wanted: Notify,
}

#[derive(Default)]
struct State {
    lifecycle: Lifecycle,
    breaker: Breaker,
    session: Option<Arc<Session>>,
    /// The newest tool list. It outlasts the session.
    listing: Arc<Listing>,
    /// The server has announced a change that is not in `listing` yet.
    is_outdated: bool,
    freshness: Freshness,
    last_answer: Option<Instant>,
    failed_attempts: u64,
    /// Why the server is down, when it is.
    down_reason: String,
}

impl Server {
    fn new(config: ServerConfig, context: Arc<HostContext>, connector: &Connector) -> Self {
        let state = State {
            lifecycle: Lifecycle::new(config.reconnect, config.idle_timeout, config.max_lifetime),
            breaker: Breaker::new(config.breaker),
            ..State::default()
        };
        Self {
            redactor: Arc::clone(&connector.redactor),
            context,
            retry_after: connector.retry_after.clone(),
            state: Mutex::new(state),
            queue: (!config.parallel_calls).then(|| Semaphore::new(1)),
            connection_changed: Notify::new(),
            lifecycle_changed: Notify::new(),
            relist_wanted: Notify::new(),
            config,
        }
    }

    fn name(&self) -> &str {
        &self.config.name
    }

    /// Redacts secrets and control characters from the server's text, for an error or a log.
    fn sanitize(&self, text: &str) -> String {
        printable(&self.redactor.redact(text))
    }

    fn warn(&self, what: &str) {
        tracing::warn!("MCP server '{}': {}", self.name(), self.sanitize(what));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        touchstone_support::lock(&self.state)
    }
}
