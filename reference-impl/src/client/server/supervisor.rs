//! A server's task. It connects, publishes the tools, watches the connection and closes it, as the
//! lifecycle decides.

use std::future::pending;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;
use touchstone_support::lock;

use super::lifecycle::{Next, RetryDecision};
use super::own_tools::START_TIMEOUT;
use super::{Server, monitors, registry_tools};
use crate::client::context::HostContext;
use crate::client::wire::{Connection, Connector, DisconnectError, Handler, Listing, Owner};
use crate::config::ServerConfig;
use crate::json::RawJson;
use crate::registry::publisher::Publisher;
use crate::rpc::names::{PROMPTS_CHANGED, RESOURCES_CHANGED, TOOLS_CHANGED};

/// For the errors that a server gives if it cannot run as often as it would have to.
pub(super) const HOW_TO_SHARE: &str =
    "`shared: true` in its entry gives all clients one connection";

/// The server, and the future that runs it until `stop` is cancelled.
pub(crate) fn supervise(
    config: ServerConfig,
    publisher: Arc<Publisher>,
    context: &Arc<HostContext>,
    stop: CancellationToken,
) -> (Arc<Server>, impl Future<Output = ()> + use<>) {
    let handler = Handler::new(&config, context, config.redactor().into());
    let connector = Connector::new(&config, context, handler, stop.clone());
    let server = Server::new(config, context, &connector, &publisher, &stop, None);
    let supervisor = Supervisor::new(&server, &server, publisher);
    let run = async move {
        let Supervisor { server, publisher, .. } = &supervisor;
        Box::pin(server.context.approvals.migrate_grants(&server.config)).await;
        publisher.registry().add_source(Arc::<Server>::downgrade(server));
        supervisor.run(connector, stop).await;
        server.instances.clear();
        server.instances.tasks.close();
        server.instances.tasks.wait().await;
    };
    (server, run)
}

/// As [`supervise`], for a further instance of `first`.
pub(super) fn supervise_instance(
    first: &Arc<Server>,
    config: ServerConfig,
    owner: Option<Owner>,
    publisher: Arc<Publisher>,
    stop: CancellationToken,
) -> (Arc<Server>, impl Future<Output = ()> + use<>) {
    let handler = first.handler.sibling(owner);
    let mut connector = Connector::new(&config, &first.context, handler, stop.clone());
    connector.retry_after = first.retry_after.clone();
    let server = Server::new(config, &first.context, &connector, &publisher, &stop, Some(first));
    let supervisor = Supervisor::new(&server, first, publisher);
    (server, async move { supervisor.run(connector, stop).await })
}

struct Supervisor {
    server: Arc<Server>,
    /// The instance through which the registry reaches all. Mostly it is `server`.
    first: Arc<Server>,
    publisher: Arc<Publisher>,
    since: Instant,
}

impl Supervisor {
    fn new(server: &Arc<Server>, first: &Arc<Server>, publisher: Arc<Publisher>) -> Self {
        Self {
            server: Arc::clone(server),
            first: Arc::clone(first),
            publisher,
            since: Instant::now(),
        }
    }

    async fn run(&self, mut connector: Connector, stop: CancellationToken) {
        let mut connection = None;
        loop {
            let serve = self.connect_and_serve(&mut connector, &mut connection);
            let Some(()) = stop.run_until_cancelled(serve).await else { break };
            // The old process goes before a new one comes: it may hold a lock or a port.
            if let Some(ended) = connection.take() {
                ended.close().await;
            }
            if self.server.state().lifecycle.is_asleep() {
                connector.start_standby();
            }
        }
        {
            let mut state = self.server.state();
            state.lifecycle.on_closed();
            (state.session, state.is_renewing) = (None, false);
            state.down_reason = "the host has stopped it".to_owned();
        }
        self.server.connection_changed.notify_waiters();
        self.withdraw_tools();
        if let Some(last) = connection {
            last.close().await;
        }
        connector.stop_standby().await;
    }

    /// Waits until a connection is due, opens it, and returns when it is lost or is to be stopped.
    /// The caller closes what is in `slot`.
    async fn connect_and_serve(&self, connector: &mut Connector, slot: &mut Option<Connection>) {
        self.wait_for_lifecycle().await;
        let server = &self.server;
        // Boxed, so that a server holds that memory only while it connects.
        let (session, listing) = match Box::pin(connector.connect(slot)).await {
            Ok(connected) => connected,
            Err(error) => return self.on_disconnect(DisconnectError::Failure(error.to_string())),
        };
        let Some(connection) = slot else { return };
        // No client has seen anything of a new further instance, unless a listing gave up on it.
        let was_missed = !self.is_first()
            && server.era().is_none()
            && (self.since.elapsed() >= START_TIMEOUT || server.state().failed_attempts > 0);
        let is_news = self.is_first() || server.era().is_some() || was_missed;
        self.publish(listing);
        *lock(&self.first.instances.at_start) = server.listing();
        {
            let mut state = server.state();
            (state.session, state.era) = (Some(Arc::clone(&session)), Some(session.era));
            (state.is_renewing, state.is_restarting) = (false, false);
            state.lifecycle.on_connected(Instant::now());
        }
        server.renew_if_outdated();
        server.connection_changed.notify_waiters();
        if is_news {
            session.announce_changes();
        }
        if was_missed {
            server.handler.announce(TOOLS_CHANGED, RawJson::empty());
        }
        let stay_connected = async {
            session.send_log_level().await;
            self.wait_for_lifecycle().await;
        };

        tokio::select! {
            // If several of these see one disconnect, the earliest branch explains it best.
            biased;
            cause = connection.lost() => self.on_disconnect(cause),
            cause = monitors::keep_alive(server, &session) => self.on_disconnect(cause),
            cause = monitors::check_session(server, &session) => self.on_disconnect(cause),
            never = monitors::relist(server, &session, |listing| self.publish(listing)) => match never {},
            () = stay_connected => self.on_retired(),
        }
    }

    /// Waits until the lifecycle says to connect or, while connected, to retire.
    async fn wait_for_lifecycle(&self) {
        loop {
            let Next::Wait(until) = self.server.state().lifecycle.poll(Instant::now()) else {
                return;
            };
            tokio::select! {
                () = self.server.lifecycle_changed.notified() => {}
                () = async { match until { Some(until) => sleep_until(until).await, None => pending().await } } => {}
            }
        }
    }

    fn on_retired(&self) {
        let mut state = self.server.state();
        state.session = None;
        if state.is_outdated {
            state.lifecycle.on_retired_unlisted();
        }
    }

    fn on_disconnect(&self, cause: DisconnectError) {
        let (name, mut reason) = (self.server.name(), self.server.sanitize(&cause.to_string()));
        // The first instance may hold a lock or a port.
        if !self.is_first() && self.server.era().is_none() {
            reason += &format!(" (this was a further connection; {HOW_TO_SHARE})");
        }
        let (decision, has_tools) = {
            let mut state = self.server.state();
            // The calls that wait see one more attempt after the one that had no pause.
            if state.session.take().is_none() && !state.is_restarting {
                state.failed_attempts += 1;
            }
            state.down_reason.clone_from(&reason);
            let decision = match cause {
                DisconnectError::Failure(_) => {
                    state.lifecycle.on_failure(Instant::now(), fastrand::f64())
                }
                DisconnectError::SessionExpired => {
                    state.lifecycle.on_expiry(Instant::now(), fastrand::f64())
                }
            };
            (state.is_restarting, state.is_renewing) = (decision == RetryDecision::Restart, false);
            (decision, *state.listing != Listing::default())
        };
        self.server.connection_changed.notify_waiters();
        match decision {
            RetryDecision::Restart => {
                tracing::warn!("MCP server '{name}' is down: {reason}; trying again at once")
            }
            RetryDecision::RetryIn(pause) if pause.is_zero() => {
                tracing::info!("MCP server '{name}' gets a new session, since {reason}")
            }
            RetryDecision::RetryIn(pause) => {
                tracing::warn!("MCP server '{name}' is down: {reason}; trying again in {pause:.1?}")
            }
            RetryDecision::ParkFor(pause) => {
                tracing::warn!(
                    "MCP server '{name}' is down: {reason}; its tools are withdrawn, and the next try is in {pause:.0?}"
                );
            }
        }
        // Reporting no tools also tells start-up not to wait for this server's retries.
        let is_parked = matches!(decision, RetryDecision::ParkFor(_));
        // The tools of all instances go with the first's.
        let serves_others =
            || self.server.instances.listings().iter().any(|it| !it.tools.is_empty());
        if is_parked && !serves_others() || !has_tools {
            self.withdraw_tools();
        }
    }

    fn is_first(&self) -> bool {
        Arc::ptr_eq(&self.server, &self.first)
    }

    fn withdraw_tools(&self) {
        if !self.is_first() {
            self.publish(Listing::default());
            return;
        }
        let _publishing = lock(&self.first.instances.publishing);
        let had_utilities = {
            let mut state = self.server.state();
            state.listing = Arc::default();
            !std::mem::take(&mut state.utilities).is_empty()
        };
        for method in [PROMPTS_CHANGED, RESOURCES_CHANGED].into_iter().filter(|_| had_utilities) {
            self.server.handler.announce(method, RawJson::empty());
        }
        self.publisher.set_tools(self.server.name(), Vec::new());
    }

    /// Returns whether the list differs from the one before.
    fn publish(&self, mut listing: Listing) -> bool {
        let (ttl, listing) = (listing.ttl.take(), Arc::new(listing));
        let before = {
            let mut state = self.server.state();
            state.is_outdated = false;
            std::mem::replace(&mut state.listing, Arc::clone(&listing))
        };
        let changed = before != listing;
        let _publishing = lock(&self.first.instances.publishing);
        let (common, further) = (self.first.listing(), self.first.instances.listings());
        let was_running = self.server.session().is_some();
        let are_listed =
            |one: &Listing, other: &Listing| ![one, other].contains(&&Listing::default());
        let differs =
            !self.is_first() && are_listed(&common, &listing) && common.tools != listing.tools;
        if changed && was_running || differs {
            self.first.instances.may_differ.store(true, Ordering::Relaxed);
        }
        // The registry has the tools of every instance, unless the first has withdrawn its own.
        let adds_tools =
            |it: &Listing| it.tools.keys().any(|name| !common.tools.contains_key(name));
        let is_due = match self.is_first() {
            true => changed || listing.tools.is_empty(),
            false => {
                changed
                    && *common != Listing::default()
                    && (adds_tools(&before) || adds_tools(&listing))
            }
        };
        if is_due {
            let joined = common.joined_with(&further);
            let earlier = self.publisher.offers_of(self.server.name());
            let tools =
                registry_tools::build(&self.first, joined.as_ref().unwrap_or(&common), &earlier);
            self.publisher.set_tools(self.server.name(), tools);
        }
        // Another instance may keep the registry as it was.
        if changed && are_listed(&before, &listing) && !further.is_empty() {
            self.server.handler.announce(TOOLS_CHANGED, RawJson::empty());
        }
        self.server.state().freshness.on_listed(ttl, changed);
        changed
    }
}
