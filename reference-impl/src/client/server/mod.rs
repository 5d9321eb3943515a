//! One configured server: the state that its callers and its task share.
//!
//! The task (`supervisor`) connects, publishes the tools and reconnects, as the `lifecycle` state
//! machine decides. A call does not pass through the task. It goes through `approval`, then the
//! `breaker` and the queue in `call`, takes a `lease` on the session, and is sent again only as
//! `retry` allows. A client that cannot share the connection is served by one of its `instances`.

mod approval;
mod breaker;
mod call;
mod catalog;
mod error;
mod freshness;
mod instances;
mod lease;
mod lifecycle;
mod monitors;
mod output;
mod own_tools;
mod piecewise;
mod queue;
mod registry_tools;
mod relay;
mod results;
mod retry;
mod supervisor;
mod utilities;
mod validation;

use std::sync::{Arc, Mutex, MutexGuard};

use tokio::sync::{Notify, Semaphore};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;
use touchstone_support::text::printable;

use self::breaker::Breaker;
pub(crate) use self::catalog::{Catalog, CatalogKind};
use self::freshness::Freshness;
pub(super) use self::instances::Instance;
use self::instances::Instances;
pub(crate) use self::lease::KeepAwake;
pub(crate) use self::lifecycle::Hold;
use self::lifecycle::Lifecycle;
pub(crate) use self::relay::Caller;
pub(super) use self::supervisor::supervise;
pub(crate) use self::utilities::Utility;
use super::context::HostContext;
use super::wire::{Connector, Handler, Listing, RetryAfter, Session};
use crate::config::secrets::Redactor;
use crate::config::{Era, ServerConfig};
use crate::registry::publisher::Publisher;

pub(crate) struct Server {
    pub(super) config: ServerConfig,
    redactor: Arc<Redactor>,
    pub(super) handler: Arc<Handler>,
    context: Arc<HostContext>,
    retry_after: RetryAfter,
    state: Mutex<State>,
    instances: Instances,
    /// Its permits are handed out first come, first served.
    queue: Arc<Semaphore>,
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
    /// The newest lists of prompts, resources and templates, by [`CatalogKind`].
    catalogs: [Option<Arc<Catalog>>; 3],
    /// Those that the server has and its filter admits.
    utilities: Vec<Utility>,
    /// The era of the newest connection.
    era: Option<Era>,
    /// It is to connect again, to hear what a new client can do.
    is_renewing: bool,
    /// The attempt to connect that is due or under way follows a failure with no pause.
    is_restarting: bool,
    last_answer: Option<Instant>,
    failed_attempts: u64,
    /// Why the server is down, when it is.
    down_reason: String,
}

impl Server {
    fn new(
        config: ServerConfig,
        context: &Arc<HostContext>,
        connector: &Connector,
        publisher: &Arc<Publisher>,
        stop: &CancellationToken,
        first: Option<&Self>,
    ) -> Arc<Self> {
        // Its instances may write the same files, so their calls take turns as on one connection.
        let queue = first.filter(|_| !config.parallel_calls).map(|it| Arc::clone(&it.queue));
        let state = State {
            lifecycle: Lifecycle::new(config.reconnect, config.idle_timeout, config.max_lifetime),
            breaker: Breaker::new(config.breaker),
            ..State::default()
        };
        Arc::new_cyclic(|this| Self {
            redactor: Arc::clone(&connector.redactor),
            handler: Arc::clone(&connector.handler),
            context: Arc::clone(context),
            retry_after: connector.retry_after.clone(),
            state: Mutex::new(state),
            instances: Instances::new(this.clone(), publisher, stop.clone()),
            queue: queue.unwrap_or_else(|| Semaphore::new(queue::PERMITS as usize).into()),
            connection_changed: Notify::new(),
            lifecycle_changed: Notify::new(),
            relist_wanted: Notify::new(),
            config,
        })
    }

    pub(crate) fn name(&self) -> &str {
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
