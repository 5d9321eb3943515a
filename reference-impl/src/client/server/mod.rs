//! One configured server: the state that its callers and its task share.

mod breaker;
mod call;
mod consent;
mod freshness;
mod lifecycle;
mod offers;
mod output;
mod resend;
mod results;
mod supervisor;
mod upkeep;
mod utilities;
mod validation;

use std::sync::{Arc, Mutex, MutexGuard};

use tokio::sync::{Notify, Semaphore};
use tokio::time::Instant;
use touchstone_support::text::printable;

use self::breaker::Breaker;
use self::freshness::Freshness;
use self::lifecycle::Lifecycle;
pub(crate) use self::supervisor::supervise;
pub(crate) use self::utilities::Utility;
use super::context::HostContext;
use super::wire::{Listing, Pause, Session};
use crate::config::ServerConfig;
use crate::config::secrets::Redactor;

struct Server {
    config: ServerConfig,
    redactor: Arc<Redactor>,
    context: Arc<HostContext>,
    pause: Pause,
    state: Mutex<State>,
    /// One permit, handed out first come, first served. `None` if calls may run in parallel.
    turn: Option<Semaphore>,
    /// Tells waiting callers that a connection came or an attempt failed.
    news: Notify,
    /// Tells the server's task that callers have changed what the lifecycle will say.
    demand: Notify,
    /// Tells it that somebody wants the tool list, which has expired.
    stale: Notify,
}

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
    trouble: String,
}

impl Server {
    fn new(
        config: ServerConfig,
        context: Arc<HostContext>,
        redactor: Arc<Redactor>,
        pause: Pause,
    ) -> Self {
        let state = State {
            lifecycle: Lifecycle::new(config.reconnect, config.idle_timeout, config.max_lifetime),
            breaker: Breaker::new(config.breaker),
            session: None,
            listing: Arc::default(),
            is_outdated: false,
            freshness: Freshness::default(),
            last_answer: None,
            failed_attempts: 0,
            trouble: String::new(),
        };
        let turn = (!config.parallel_calls).then(|| Semaphore::new(1));
        Self {
            config,
            redactor,
            context,
            pause,
            state: Mutex::new(state),
            turn,
            news: Notify::new(),
            demand: Notify::new(),
            stale: Notify::new(),
        }
    }

    fn name(&self) -> &str {
        &self.config.name
    }

    /// Text from the server, made fit for an error or a log.
    fn presentable(&self, text: &str) -> String {
        printable(&self.redactor.redact(text))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        touchstone_support::lock(&self.state)
    }
}
